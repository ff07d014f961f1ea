import Alps.Certificate.Trees.Code

/-! What a product's `barred` list says of its hit, as further gaps of the rules that derive it. -/

namespace Alps.Trees

def mark (marks index : Nat) : Nat := Nat.lor marks (Nat.shiftLeft (nat_lit 1) index)

def withGap (gap : Marks) (rules : List Rule) : List Rule :=
  rules.map fun rule => { rule with gaps := rule.gaps ++ [gap] }

/-- The gap of the last barred product comes first, after the rule's own. -/
noncomputable def barring (rules : List Rule) (barred : List Nat) : List Rule :=
  List.rec rules (fun index _ => withGap ⟨mark 0 index, 0⟩) barred

/-- The same products, with none barred. -/
noncomputable def plain (products : List Product) : List Product :=
  List.rec [] (fun product _ rest => { product with barred := [] } :: rest) products

variable {theory : Theory} {rules : List Rule} {rule : Rule} {values : Values} {gap : Marks}
  {barred : List Nat} {weight index : Nat} {a b c : Tree} {products : List Product}

theorem of_mark {marks : Nat} {claim : Nat → Prop}
    (old : ∀ index, marks.testBit index → claim index) (new : claim index) (wanted : Nat)
    (set : (mark marks index).testBit wanted) : claim wanted := by
  have set : (marks ||| 1 <<< index).testBit wanted := set
  rw [Nat.testBit_or, Nat.one_shiftLeft, Nat.testBit_two_pow, Bool.or_eq_true] at set
  exact set.elim (old wanted) fun same => of_decide_eq_true same ▸ new

theorem is_marked : (mark 0 index).testBit index := by
  show (0 ||| 1 <<< index).testBit index
  simp [Nat.one_shiftLeft]

theorem Rule.Derives.withGap (derives : rule.Derives theory values weight a b c)
    (listed : rule ∈ rules) (new : ¬ gap.Met rule.products values) :
    ∃ other ∈ withGap gap rules, other.products = rule.products ∧
      other.Derives theory values weight a b c :=
  have ⟨lighter, light, unmet, rest⟩ := derives
  ⟨_, List.mem_map_of_mem listed, rfl, lighter, light,
    List.forall_mem_append.2 ⟨unmet, List.forall_mem_singleton.2 new⟩, rest⟩

theorem Rule.Derives.barring (derives : rule.Derives theory values weight a b c)
    (listed : rule ∈ rules) (free : ∀ index ∈ barred, FreeAt rule.products values index) :
    ∃ other ∈ barring rules barred, other.products = rule.products ∧
      other.Derives theory values weight a b c := by
  induction barred with
  | nil => exact ⟨rule, listed, rfl, derives⟩
  | cons index _ ih =>
    have ⟨first, rest⟩ := List.forall_mem_cons.1 free
    have ⟨_, listed, same, derives⟩ := ih rest
    exact same ▸ derives.withGap listed fun met => met.hits index is_marked (same ▸ first)

theorem Derivable.barring (code : Derivable theory barred weight a b c) :
    Derived theory (barring theory.rules barred) weight a b c := by
  cases code with
  | intro rule listed values light unmet premises _ free =>
    have ⟨other, listed, _, derives⟩ :=
      Rule.Derives.barring ⟨_, light, unmet, premises, rfl, rfl, rfl⟩ listed free
    exact ⟨other, listed, values, derives⟩

/-- Products may be barred if no derivation has a hit at any of them. -/
theorem Derivable.bar (code : Code theory weight a b c)
    (never : ∀ index ∈ barred,
      ¬ Derived theory (withGap ⟨0, mark 0 index⟩ theory.rules) weight a b c) :
    Derivable theory barred weight a b c := by
  cases code with
  | intro rule listed values light unmet premises normal =>
    refine .intro rule listed values light unmet premises normal fun index among => ?_
    refine Classical.byContradiction fun hit => never index among ?_
    have ⟨other, listed, _, derives⟩ := Rule.Derives.withGap (gap := ⟨0, mark 0 index⟩)
      ⟨_, light, unmet, premises, rfl, rfl, rfl⟩ listed fun met => hit (met.frees index is_marked)
    exact ⟨other, listed, values, derives⟩

/-- Each product is free or in `Code`, whatever it bars. -/
def Settled (theory : Theory) (weight : Nat) (products : List Product) (values : Values) : Prop :=
  ∀ product ∈ products, ¬ product.Free values →
    Code theory weight (product.left.tree values) (product.right.tree values) (values product.value)

theorem Settled.plain (settled : Settled theory weight products values) :
    Coded theory weight (plain products) values := by
  induction products with
  | nil => nofun
  | cons _ _ ih =>
    have ⟨first, rest⟩ := List.forall_mem_cons.1 settled
    exact List.forall_mem_cons.2 ⟨first, ih rest⟩

end Alps.Trees
