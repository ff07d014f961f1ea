import Alps.Certificate.Trees.Model

/-! Tree models: the magma of normal trees, the law that it satisfies, and laws that it fails.
`docs/tree-models.md` describes the method. -/

namespace Alps.Trees

def Element (theory : Theory) := { tree : Tree // tree.Normal theory.redexes }

def Element.leaf (theory : Theory) (label : Nat) : Element theory := ⟨.leaf label, trivial⟩

/-- A leaf for each variable. Leaf 0 is left to the rules, as their constant. -/
def generator (theory : Theory) (index : Nat) : Element theory := .leaf theory (index + 1)

noncomputable def product (theory : Theory) (lemmas : List Lemma) (model : Model theory lemmas)
    (a b : Element theory) : Element theory :=
  ⟨theory.op a.1 b.1, model.op_normal a.2 b.2⟩

/-- An instance of the rule numbered `rule`, used as an equation from left to right. -/
structure Rewrite where
  rule : Nat
  meanings : List Form

/-- The rewrites, each made wherever it fits, turn the two sides into one term. -/
noncomputable def checkLaw (theory : Theory) (rewrites : List Rewrite) : Form → Form → Bool :=
  List.rec sameForm
    (fun rewrite _ rest lhs rhs =>
      withHead theory.rules rewrite.rule rewrite.meanings fun left right value =>
        rest (replace (.node 0 left right) value lhs) (replace (.node 0 left right) value rhs))
    rewrites

noncomputable def atLeaves (meanings : List Form) (index : Nat) : Pattern :=
  Form.rec (fun index => .leaf (Nat.succ index)) .leaf (fun _ _ _ _ _ => .var (nat_lit 0) index)
    (meaning meanings index)

/-- The terms that `left` and `right` stand for are equal when each variable is its own leaf. -/
noncomputable def separationGoal (theory : Theory) (lemmas : List Lemma) (meanings : List Form)
    (products : List Product) (left right : Nat) : Goal :=
  frameGoal theory lemmas (plain products) [] (atLeaves meanings) ⟨0, 0⟩ left right

noncomputable def checkSides (meanings : List Form) (products : List Product) (left right : Nat)
    (lhs rhs : Term) : Bool :=
  both (checkProducts meanings products) <|
    both (sameForm (meaning meanings left) (.ofTerm lhs))
      (sameForm (meaning meanings right) (.ofTerm rhs))

variable (theory : Theory) (lemmas : List Lemma) (model : Model theory lemmas)

theorem eval_ofTerm (value : Nat → Element theory) (term : Term) :
    (Form.ofTerm term).eval theory.op (fun index => (value index).1) =
      (term.eval (product theory lemmas model) value).1 := by
  induction term with
  | var => rfl
  | op _ _ left right => exact congr (congrArg theory.op left) right

include model in
theorem of_checkLaw {rewrites : List Rewrite} {lhs rhs : Form} {values : Values}
    (normal : ∀ index, (values index).Normal theory.redexes)
    (checked : checkLaw theory rewrites lhs rhs = true) :
    lhs.eval theory.op values = rhs.eval theory.op values := by
  induction rewrites generalizing lhs rhs with
  | nil => rw [of_sameForm (form := lhs) checked]
  | cons rewrite _ ih =>
    dsimp only [checkLaw] at checked
    have ⟨left, right, value, rest, rule, listed, _, evaluated, isLeft, isRight, isValue⟩ :=
      of_withHead theory.op values checked
    have ⟨_, settled⟩ := evaluated.settled
    have isNormal := model.eval_normal normal
    have same : (Form.node 0 left right).eval theory.op values = value.eval theory.op values :=
      model.op_eq <| model.code listed settled isLeft isRight isValue
        ⟨isNormal _, isNormal _, isNormal _⟩
    exact (eval_replace same).symm.trans ((ih rest).trans (eval_replace same))

theorem holds (rewrites : List Rewrite) (lhs rhs : Term)
    (checked : checkLaw theory rewrites (.ofTerm lhs) (.ofTerm rhs) = true) :
    Holds (product theory lemmas model) lhs rhs := by
  refine fun value => Subtype.ext ?_
  rw [← eval_ofTerm, ← eval_ofTerm]
  exact of_checkLaw theory lemmas model (fun index => (value index).2) checked

theorem fails (meanings : List Form) (products : List Product) (left right : Nat) (lhs rhs : Term)
    (checked : checkSides meanings products left right lhs rhs = true)
    (refuted : Refuted (separationGoal theory lemmas meanings products left right) []) :
    lhs.eval (product theory lemmas model) (generator theory) ≠
      rhs.eval (product theory lemmas model) (generator theory) := by
  let values := meant theory.op (fun index => (generator theory index).1) meanings
  have reads (index : Nat) :
      (World.start values).Reads (atLeaves meanings index) (values index) := by
    unfold atLeaves
    cases form : meaning meanings index with
    | var | leaf => simp only [values, meant, form]; exact .leaf
    | node => exact .var (Nat.le_refl _)
  have ⟨_, settled⟩ : ∃ weight, Settled theory weight products values :=
    (of_checkProducts (of_both checked).1).settled
  have ⟨isLhs, isRhs⟩ := of_both (of_both checked).2
  refine fun same => of_frameGoal model.proved refuted reads settled.plain (gaps := [])
    nofun .none ?_
  simp only [values, meant, of_sameForm isLhs, of_sameForm isRhs, eval_ofTerm theory lemmas model,
    same]

theorem austin (law : (M : Type) → (M → M → M) → Prop)
    (op : Element theory → Element theory → Element theory) (holds : law (Element theory) op) :
    ∃ (M : Type) (op : M → M → M), (∃ a b : M, a ≠ b) ∧ law M op :=
  ⟨_, op, ⟨.leaf theory 0, .leaf theory 1, fun same => nomatch congrArg Subtype.val same⟩, holds⟩

end Alps.Trees
