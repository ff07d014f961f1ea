import Alps.Certificate.Trees.Table
import Alps.Certificate.Trees.Tree

/-! The relation `Code` that some rules define on trees, and what a lemma says about it. -/

namespace Alps.Trees

/-- `left ◇ right = value`, where `value` is a variable. If it is a hit, then the `barred` products
of the rule that derives it are free. -/
structure Product where
  (left right : Form)
  value : Nat
  barred : List Nat

/-- A product that is not free is a hit. -/
def Product.Free (product : Product) (values : Values) : Prop :=
  values product.value = .pair (product.left.tree values) (product.right.tree values)

/-- Some products are hits and some are free. Bit `k` of each number is about product `k`. -/
structure Marks where
  (hits frees : Nat)

def FreeAt (products : List Product) (values : Values) (index : Nat) : Prop :=
  ∀ product, nth products index = some product → product.Free values

structure Marks.Met (marks : Marks) (products : List Product) (values : Values) : Prop where
  hits : ∀ index, marks.hits.testBit index → ¬ FreeAt products values index
  frees : ∀ index, marks.frees.testBit index → FreeAt products values index

/-- `Code left right value` -/
structure Atom where
  (left right value : Form)

structure Rule where
  products : List Product
  head : Atom
  gaps : List Marks

structure Theory where
  rules : List Rule
  redexes : List Redex

/-- A rule derives `a ◇ b = c`, with its `barred` products free. A premise weighs less than a quarter
of its conclusion, so the weight falls when a hit is replaced by up to three of its premises. -/
inductive Derivable (theory : Theory) :
    (barred : List Nat) → (weight : Nat) → (a b c : Tree) → Prop where
  | intro {barred : List Nat} {weight lighter : Nat} (rule : Rule) (listed : rule ∈ theory.rules)
    (values : Values) (light : 4 * lighter < weight)
    (unmet : ∀ gap ∈ rule.gaps, ¬ gap.Met rule.products values)
    (premises : ∀ product ∈ rule.products, ¬ product.Free values →
      Derivable theory product.barred lighter
        (product.left.tree values) (product.right.tree values) (values product.value))
    (normal : ∀ form ∈ [rule.head.left, rule.head.right, rule.head.value],
      (form.tree values).Normal theory.redexes)
    (free : ∀ index ∈ barred, FreeAt rule.products values index) :
    Derivable theory barred weight (rule.head.left.tree values) (rule.head.right.tree values)
      (rule.head.value.tree values)

abbrev Code (theory : Theory) := Derivable theory []

/-- Each product is free, or derived with its barred products free. -/
def Coded (theory : Theory) (weight : Nat) (products : List Product) (values : Values) : Prop :=
  ∀ product ∈ products, ¬ product.Free values → Derivable theory product.barred weight
    (product.left.tree values) (product.right.tree values) (values product.value)

def Rule.Derives (rule : Rule) (theory : Theory) (values : Values) (weight : Nat) (a b c : Tree) :
    Prop :=
  ∃ lighter, 4 * lighter < weight ∧ (∀ gap ∈ rule.gaps, ¬ gap.Met rule.products values) ∧
    Coded theory lighter rule.products values ∧ rule.head.left.tree values = a ∧
    rule.head.right.tree values = b ∧ rule.head.value.tree values = c

/-- The last step of a derivation used one of these rules. -/
def Derived (theory : Theory) (rules : List Rule) (weight : Nat) (a b c : Tree) : Prop :=
  ∃ rule ∈ rules, ∃ values, rule.Derives theory values weight a b c

namespace Derivable
variable {theory : Theory} {barred : List Nat} {weight more : Nat} {a b c : Tree}
  (code : Derivable theory barred weight a b c)
include code

theorem plain : Code theory weight a b c := by
  cases code with
  | intro rule listed values light unmet premises normal =>
    exact .intro rule listed values light unmet premises normal nofun

theorem derived : Derived theory theory.rules weight a b c := by
  cases code with
  | intro rule listed values light unmet premises =>
    exact ⟨rule, listed, values, _, light, unmet, premises, rfl, rfl, rfl⟩

theorem heavier (le : weight ≤ more) : Derivable theory barred more a b c := by
  cases code with
  | intro rule listed values light unmet premises normal free =>
    exact .intro rule listed values (Nat.lt_of_lt_of_le light le) unmet premises normal free

theorem positive : 0 < weight := by
  cases code with
  | intro _ _ _ light => exact Nat.zero_lt_of_lt light

theorem normal : a.Normal theory.redexes ∧ b.Normal theory.redexes ∧ c.Normal theory.redexes := by
  cases code with
  | intro _ _ _ _ _ _ normal => simpa using normal

end Derivable

def Atom.Holds (atom : Atom) (theory : Theory) (weight : Nat) (values : Values) : Prop :=
  Code theory weight (atom.left.tree values) (atom.right.tree values) (atom.value.tree values)

inductive Conclusion where
  | absurd
  | shape (subject pattern : Form)
  | bound (lower upper : Form) (gain loss : Nat)

def Conclusion.Holds (values : Values) : Conclusion → Prop
  | .absurd => False
  | .shape subject pattern => ∃ own, subject.tree values = pattern.tree own
  | .bound lower upper gain loss =>
    (lower.tree values).depth + gain ≤ (upper.tree values).depth + loss

structure Lemma where
  premises : List Atom
  conclusion : Conclusion

/-- The atoms hold, with weights that add up to the given total. -/
inductive Premises (theory : Theory) (values : Values) : List Atom → Nat → Prop where
  | nil : Premises theory values [] 0
  | cons {atom atoms weight total} : Atom.Holds atom theory weight values →
    Premises theory values atoms total → Premises theory values (atom :: atoms) (weight + total)

def Lemma.HoldsAt (lemma : Lemma) (theory : Theory) (total : Nat) : Prop :=
  ∀ values, Premises theory values lemma.premises total → lemma.conclusion.Holds values

end Alps.Trees
