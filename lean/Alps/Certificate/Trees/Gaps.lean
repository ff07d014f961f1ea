import Alps.Certificate.Trees.Lemmas

/-! The conditions on a rule, its gaps and its barred products, always hold. Their proofs come after
the induction, and may use every lemma. -/

namespace Alps.Trees

/-- One frame, to be refuted with every lemma at hand. -/
noncomputable def frameGoal (theory : Theory) (lemmas : List Lemma) (products : List Product)
    (gaps : List Marks) (patterns : Nat → Pattern) (marks : Marks) (left right : Nat) : Goal where
  context := ⟨theory, lemmas, fun _ _ => true, .absurd⟩
  hits := .empty
  frames := Table.empty.set 0 ⟨products, gaps, patterns, marks.hits, marks.frees, ⟨1, 0, 0⟩⟩
  first := patterns left
  second := patterns right

noncomputable def gapGoal (theory : Theory) (lemmas : List Lemma) (products : List Product)
    (gap : Marks) (rest : List Marks) : Goal :=
  frameGoal theory lemmas products rest (.var (nat_lit 0)) gap 0 0

/-- Each gap has a proof that it is never met, which may use the gaps after it in the list. -/
inductive Excluded (theory : Theory) (lemmas : List Lemma) (products : List Product) :
    List Marks → Prop where
  | nil : Excluded theory lemmas products []
  | cons (gap : Marks) (rest : List Marks) : Refuted (gapGoal theory lemmas products gap rest) [] →
    Excluded theory lemmas products rest → Excluded theory lemmas products (gap :: rest)

/-- One of the products is a hit, by a rule whose product `index` is not free. -/
noncomputable def nestingGoal (theory : Theory) (lemmas : List Lemma) (products : List Product)
    (product : Product) (index : Nat) : Goal :=
  let patterns := Pattern.var (nat_lit 0)
  { gapGoal theory lemmas (plain products) ⟨0, 0⟩ [] with
    hits := Table.empty.set 0
      ⟨instantiate patterns product.left, instantiate patterns product.right,
        patterns product.value, ⟨1, 0, 0⟩, ⟨1, 0, 0⟩, withGap ⟨0, mark 0 index⟩ theory.rules⟩ }

noncomputable def nestingGoals (theory : Theory) (lemmas : List Lemma) (products : List Product) :
    List Goal :=
  products.flatMap fun product => product.barred.map (nestingGoal theory lemmas products product)

inductive AllRefuted : List Goal → Prop where
  | nil : AllRefuted []
  | cons (goal : Goal) (rest : List Goal) : Refuted goal [] → AllRefuted rest →
    AllRefuted (goal :: rest)

inductive AllExcluded (theory : Theory) (lemmas : List Lemma) : List Rule → Prop where
  | nil : AllExcluded theory lemmas []
  | cons (rule : Rule) (rest : List Rule) : Excluded theory lemmas rule.products rule.gaps →
    AllRefuted (nestingGoals theory lemmas rule.products) →
    AllExcluded theory lemmas rest → AllExcluded theory lemmas (rule :: rest)

variable {theory : Theory} {lemmas : List Lemma} {products : List Product} {values : Values}
  {weight : Nat}

theorem of_frameGoal (proved : Proved theory lemmas lemmas) {gaps : List Marks}
    {patterns : Nat → Pattern} {marks : Marks} {left right : Nat}
    (refuted : Refuted (frameGoal theory lemmas products gaps patterns marks left right) [])
    (reads : ∀ index, (World.start values).Reads (patterns index) (values index))
    (coded : Coded theory weight products values) (unmet : ∀ gap ∈ gaps, ¬ gap.Met products values)
    (met : marks.Met products values) : values left ≠ values right := by
  refine fun same => refuted.sound (weights := fun _ => 4 * weight) (reads left)
    (same ▸ reads right) ⟨?_, id, fun _ _ => .var, .empty, .set .empty ?_⟩
  · exact fun lemma listed _ total _ _ => proved.hold lemma listed total
  · exact ⟨values, weight, reads, coded, by simp [Load.quarters], unmet, met⟩

theorem Excluded.unmet {gaps : List Marks} (excluded : Excluded theory lemmas products gaps)
    (proved : Proved theory lemmas lemmas) (coded : Coded theory weight products values) :
    ∀ gap ∈ gaps, ¬ gap.Met products values := by
  induction excluded with
  | nil => nofun
  | cons _ _ refuted _ ih =>
    refine List.forall_mem_cons.2 ⟨fun met => ?_, ih⟩
    exact of_frameGoal proved refuted (fun _ => .var (Nat.le_refl _)) coded ih met rfl

theorem AllRefuted.each {goals : List Goal} (all : AllRefuted goals) :
    ∀ goal ∈ goals, Refuted goal [] := by
  induction all with
  | nil => nofun
  | cons _ _ first _ ih => exact List.forall_mem_cons.2 ⟨first, ih⟩

theorem Settled.coded (settled : Settled theory weight products values)
    (proved : Proved theory lemmas lemmas) (all : AllRefuted (nestingGoals theory lemmas products)) :
    Coded theory weight products values := by
  intro product listed hit
  have code := settled product listed hit
  refine code.bar fun index among derived => ?_
  have refuted := all.each _ (List.mem_flatMap.2 ⟨product, listed, List.mem_map_of_mem among⟩)
  have reads (index : Nat) : (World.start values).Reads (.var 0 index) (values index) :=
    .var (Nat.le_refl _)
  have light : 4 * weight ≤ Load.quarters ⟨1, 0, 0⟩ fun _ => 4 * weight := by simp [Load.quarters]
  refine refuted.sound (weights := fun _ => 4 * weight) (reads 0) (reads 0)
    ⟨fun lemma listed _ total _ _ => proved.hold lemma listed total, id, fun _ _ => .var,
      .set .empty ?_, .set .empty ⟨values, weight, reads, settled.plain, light, nofun, .none⟩⟩
  exact ⟨_, _, _, weight, World.reads_goal _, World.reads_goal _, reads _, code, derived, light,
    Nat.le_trans (Nat.le_mul_of_pos_left _ (by decide)) light⟩

theorem AllExcluded.each {rules : List Rule} (all : AllExcluded theory lemmas rules) :
    ∀ rule ∈ rules, Excluded theory lemmas rule.products rule.gaps ∧
      AllRefuted (nestingGoals theory lemmas rule.products) := by
  induction all with
  | nil => nofun
  | cons _ _ gaps nestings _ ih => exact List.forall_mem_cons.2 ⟨⟨gaps, nestings⟩, ih⟩

end Alps.Trees
