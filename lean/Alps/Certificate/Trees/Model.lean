import Alps.Certificate.Trees.Gaps
import Alps.Certificate.Trees.Meanings

/-! The operation that some rules define. It obeys the rules, and keeps trees normal. -/

namespace Alps.Trees

open Classical in
/-- The value that the rules derive, and the pair if they derive none. -/
noncomputable def Theory.op (theory : Theory) (a b : Tree) : Tree :=
  if derived : ∃ c weight, Code theory weight a b c then choose derived else .pair a b

/-- `Code a b c` and `Code a b d` make `(c, d)` an instance of `(x, x)`. -/
def functional : Lemma :=
  ⟨[⟨.var 0, .var 1, .var 2⟩, ⟨.var 0, .var 1, .var 3⟩],
    .shape (.node 0 (.var 2) (.var 3)) (.node 0 (.var 0) (.var 0))⟩

noncomputable def isPart (part whole : Form) : Bool :=
  Form.rec (fun index => sameForm part (.var index)) (fun _ => false)
    (fun tag left right inLeft inRight =>
      either (sameForm part (.node tag left right)) (either inLeft inRight))
    whole

/-- The form is made of parts of the two others, with leaves and hidden operations. -/
noncomputable def isBuiltFrom (first second form : Form) : Bool :=
  let isOld (part : Form) := either (isPart part first) (isPart part second)
  Form.rec (fun index => isOld (.var index)) (fun _ => true)
    (fun tag left right builtLeft builtRight =>
      either (isOld (.node tag left right)) (both (Nat.ble 1 tag) (both builtLeft builtRight)))
    form

/-- With all its products free, a rule gives the redex a value that is normal if its parts are. -/
noncomputable def checkRedexes (theory : Theory) : Bool :=
  every theory.redexes fun redex =>
    withHead theory.rules redex.rule redex.meanings fun left right value =>
      both (both (sameForm left redex.left) (sameForm right redex.right))
        (isBuiltFrom left right value)

structure Model (theory : Theory) (lemmas : List Lemma) : Prop where
  hasFunctional : List.Mem functional lemmas
  proved : Proved theory lemmas lemmas
  excluded : AllExcluded theory lemmas theory.rules
  redexes : checkRedexes theory = true

variable {theory : Theory} {lemmas : List Lemma} {products : List Product} {values : Values}
  {weight : Nat} {redexes : List Redex} {a b c : Tree}

theorem Theory.op_coded (theory : Theory) (hit : theory.op a b ≠ .pair a b) :
    ∃ weight, Code theory weight a b (theory.op a b) := by
  by_cases derived : ∃ c weight, Code theory weight a b c
  · rw [op, dif_pos derived]
    exact Classical.choose_spec derived
  · exact absurd (dif_neg derived) hit

theorem Evaluated.settled (evaluated : Evaluated theory.op products values) :
    ∃ weight, Settled theory weight products values := by
  induction products with
  | nil => exact ⟨0, nofun⟩
  | cons product rest ih =>
    have ⟨same, others⟩ := List.forall_mem_cons.1 evaluated
    have ⟨weight, settled⟩ := ih others
    by_cases free : product.Free values
    · exact ⟨weight, List.forall_mem_cons.2 ⟨absurd free, settled⟩⟩
    · have ⟨more, code⟩ := theory.op_coded fun pair => free (same.trans pair)
      exact ⟨weight + more, List.forall_mem_cons.2
        ⟨fun _ => same ▸ code.heavier (Nat.le_add_left _ _), fun other listed hit =>
          (settled other listed hit).heavier (Nat.le_add_right _ _)⟩⟩

theorem Tree.Normal.hidden {tag : Nat} (left : a.Normal redexes) (right : b.Normal redexes) :
    (Tree.node (tag + 1) a b).Normal redexes :=
  ⟨left, right, fun _ _ _ same => nomatch same⟩

theorem of_isPart {part whole : Form} (checked : isPart part whole = true)
    (normal : (whole.tree values).Normal redexes) : (part.tree values).Normal redexes := by
  induction whole with
  | var => rwa [of_sameForm (form := part) checked]
  | leaf => cases checked
  | node _ _ _ left right =>
    obtain same | inside := of_either checked
    · rwa [of_sameForm same]
    · exact (of_either inside).elim (left · normal.1) (right · normal.2.1)

theorem of_isBuiltFrom {first second form : Form} (checked : isBuiltFrom first second form = true)
    (one : (first.tree values).Normal redexes) (two : (second.tree values).Normal redexes) :
    (form.tree values).Normal redexes := by
  have old {part : Form} (checked : either (isPart part first) (isPart part second) = true) :=
    (of_either checked).elim (of_isPart · one) (of_isPart · two)
  induction form with
  | var => exact old checked
  | leaf => trivial
  | node tag _ _ left right =>
    refine (of_either checked).elim old fun built => ?_
    have ⟨hidden, parts⟩ := of_both built
    cases tag with
    | zero => cases hidden
    | succ => exact .hidden (left (of_both parts).1) (right (of_both parts).2)

namespace Model
variable (model : Model theory lemmas)
include model

theorem op_eq (code : Code theory weight a b c) : theory.op a b = c := by
  have derived : ∃ c weight, Code theory weight a b c := ⟨c, weight, code⟩
  have ⟨_, chosen⟩ := Classical.choose_spec derived
  have ⟨_, same⟩ := model.proved.hold functional model.hasFunctional _
    (valuation a [a, b, Classical.choose derived, c]) (.cons chosen (.cons code .nil))
  have ⟨_, first, second⟩ := Tree.node.inj same
  exact (dif_pos derived).trans (first.trans second.symm)

/-- The gaps and barred products are no condition, as they always hold. -/
theorem code {rule : Rule} (listed : rule ∈ theory.rules)
    (settled : Settled theory weight rule.products values) (left : rule.head.left.tree values = a)
    (right : rule.head.right.tree values = b) (value : rule.head.value.tree values = c)
    (normal : a.Normal theory.redexes ∧ b.Normal theory.redexes ∧ c.Normal theory.redexes) :
    Code theory (4 * weight + 1) a b c := by
  subst left right value
  have ⟨gaps, nestings⟩ := model.excluded.each rule listed
  have coded := settled.coded model.proved nestings
  exact .intro rule listed values (Nat.lt_succ_self _) (gaps.unmet model.proved coded) coded
    (by simpa using normal) nofun

theorem op_normal (left : a.Normal theory.redexes) (right : b.Normal theory.redexes) :
    (theory.op a b).Normal theory.redexes := by
  by_cases derived : ∃ c weight, Code theory weight a b c
  · have ⟨_, _, code⟩ := derived
    exact model.op_eq code ▸ code.normal.2.2
  · rw [Theory.op, dif_neg derived]
    refine ⟨left, right, fun redex known values same => derived ?_⟩
    obtain ⟨-, rfl, rfl⟩ := Tree.node.inj same
    have ⟨_, _, value, checked, rule, listed, own, free, isLeft, isRight, isValue⟩ :=
      of_withHead .pair values (of_every model.redexes redex known)
    have ⟨sides, built⟩ := of_both checked
    cases of_sameForm (of_both sides).1
    cases of_sameForm (of_both sides).2
    rw [Form.eval_pair] at isLeft isRight isValue
    exact ⟨_, _, model.code (weight := 0) listed (fun product listed => absurd (free product listed))
      isLeft isRight isValue ⟨left, right, of_isBuiltFrom built left right⟩⟩

theorem eval_normal (normal : ∀ index, (values index).Normal theory.redexes) (form : Form) :
    (form.eval theory.op values).Normal theory.redexes := by
  induction form with
  | var index => exact normal index
  | leaf => trivial
  | node tag _ _ left right =>
    cases tag
    · exact model.op_normal left right
    · exact .hidden left right

end Model

end Alps.Trees
