import Alps.Certificate.Trees.Steps

/-! Checking a large proof in parts.

The kernel keeps all its work until the end of a theorem. So a large proof becomes one theorem for
each of its branches, which first follows the route from the goal to that branch.
-/

namespace Alps.Trees

/-- A state to refute, in which `first` and `second` stand for the same tree. -/
structure Goal where
  context : Context
  hits : Table Hit
  frames : Table Frame
  (first second : Pattern)

/-- One case of a step. -/
inductive Move where
  | first (slot block : Nat) (careful : Bool)
  | later (slot block : Nat) (careful : Bool)
  /-- The first rule, where there is no later one. -/
  | only (slot block : Nat) (careful : Bool)
  | apply (lemma : Nat) (slots : List Nat) (block : Nat) (careful : Bool)
  | free (frame product slot : Nat) (careful : Bool)
  | hit (frame product slot : Nat) (careful : Bool)

def elsewhere : Refuter := fun _ _ _ _ => true

noncomputable def Move.run (context : Context) (next : Refuter) : Move → Refuter
  | .first slot block careful => invert slot block careful next elsewhere
  | .later slot block careful => invert slot block careful elsewhere next
  | .only slot block careful => invert slot block careful next (Step.absurd.run context)
  | .apply lemma slots block careful => applyLemma context lemma slots block careful next
  | .free frame product slot careful =>
    split context.theory.rules frame product slot careful next elsewhere
  | .hit frame product slot careful =>
    split context.theory.rules frame product slot careful elsewhere next

/-- `next` accepts the state at the end of a route, which lists its last move first. -/
noncomputable def Goal.follow (goal : Goal) (route : List Move) : Refuter → Bool :=
  List.rec
    (fun next => unify true fuel goal.first goal.second .var fun bindings =>
      next (nat_lit 0) bindings goal.hits goal.frames)
    (fun move _ follow next => follow (move.run goal.context next)) route

noncomputable def Goal.check (goal : Goal) (route : List Move) (proof : Step) : Bool :=
  goal.follow route (proof.run goal.context)

def Refuted (goal : Goal) (route : List Move) : Prop := ∃ proof, goal.check route proof = true

/-- If the test passes with two refuters, it passes with one that accepts whatever both do. -/
def Joins (test : Refuter → Bool) : Prop :=
  ∀ one two joined : Refuter,
    (∀ last bindings hits frames, one last bindings hits frames = true →
      two last bindings hits frames = true → joined last bindings hits frames = true) →
    test one = true → test two = true → test joined = true

namespace Joins

theorem const {answer : Bool} : Joins fun _ => answer := fun _ _ _ _ same _ => same

theorem call {last : Nat} {bindings : Bindings} {hits : Table Hit} {frames : Table Frame} :
    Joins fun next => next last bindings hits frames :=
  fun _ _ _ joined => joined _ _ _ _

theorem both {first second : Refuter → Bool} (joinsFirst : Joins first)
    (joinsSecond : Joins second) : Joins fun next => both (first next) (second next) := by
  intro _ _ _ joined one two
  show Trees.both _ _ = true
  rw [joinsFirst _ _ _ joined (of_both one).1 (of_both two).1]
  exact joinsSecond _ _ _ joined (of_both one).2 (of_both two).2

theorem choice {no yes : Refuter → Bool} {test : Bool} (joinsNo : Joins no) (joinsYes : Joins yes) :
    Joins fun next => Bool.rec (no next) (yes next) test := by
  cases test <;> assumption

theorem given {α : Type} {entry : Option α} {test : Refuter → α → Bool}
    (joins : ∀ value, Joins (test · value)) : Joins fun next => given entry (test next) := by
  cases entry
  · exact const
  · exact joins _

theorem unify {careful : Bool} {fuel : Nat} {first second : Pattern} {bindings : Bindings}
    {test : Refuter → Bindings → Bool} (joins : ∀ bindings, Joins (test · bindings)) :
    Joins fun next => unify careful fuel first second bindings (test next) := by
  induction fuel generalizing first second bindings test with
  | zero => exact const
  | succ fuel ih =>
    dsimp only [Trees.unify]
    cases walk bindings first <;> cases walk bindings second
    case var.var => exact choice (joins _) (joins _)
    case var.leaf | leaf.var => exact joins _
    case var.node | node.var => exact choice (joins _) const
    case leaf.leaf => exact choice const (joins _)
    case leaf.node | node.leaf => exact const
    case node.node => exact choice const (ih fun _ => ih joins)

theorem matchForm {bindings : Bindings} {form : Form} {pattern : Pattern} {found : Matches}
    {test : Refuter → Matches → Bool} (joins : ∀ found, Joins (test · found)) :
    Joins fun next => matchForm bindings form pattern found (test next) := by
  induction form generalizing pattern found test <;> dsimp only [Trees.matchForm]
  case var index =>
    cases found index
    · exact joins _
    · exact both const (joins _)
  case leaf => exact both const (joins _)
  case node left right =>
    cases walk bindings pattern with
    | var | leaf => exact const
    | node => exact both const (left fun _ => right joins)

theorem matchPremises {bindings : Bindings} {hits : Table Hit} {atoms : List Atom}
    {slots : List Nat} {found : Matches} {load : Load} {test : Refuter → Matches → Load → Bool}
    (joins : ∀ found load, Joins (test · found load)) :
    Joins fun next => matchPremises bindings hits (test next) atoms slots found load := by
  induction atoms generalizing slots found load with
  | nil => exact joins _ _
  | cons _ _ ih =>
    cases slots with
    | nil => exact const
    | cons => exact given fun ⟨_, _, _, _, _, _⟩ =>
      matchForm fun _ => matchForm fun _ => matchForm fun _ => ih

theorem move {context : Context} {last : Nat} {bindings : Bindings} {hits : Table Hit}
    {frames : Table Frame} (move : Move) :
    Joins fun next => move.run context next last bindings hits frames := by
  cases move with
  | first | only =>
    refine both const <| given fun ⟨_, _, _, _, _, rules⟩ => ?_
    rcases rules with _ | ⟨⟨_, _, _⟩, _⟩
    · exact const
    · exact both (unify fun _ => call) const
  | later =>
    refine both const <| given fun ⟨_, _, _, _, _, rules⟩ => ?_
    rcases rules with _ | ⟨⟨_, _, _⟩, _ | _⟩
    · exact const
    · exact both const const
    · exact both const call
  | apply =>
    refine given fun ⟨_, conclusion⟩ => matchPremises fun _ _ => both const ?_
    cases conclusion with
    | absurd | bound => exact const
    | shape => exact both const (unify fun _ => call)
  | free =>
    exact given fun ⟨_, _, _, _, _, _⟩ => given fun ⟨_, _, _, _⟩ => both (unify fun _ => call) const
  | hit => exact given fun ⟨_, _, _, _, _, _⟩ => given fun ⟨_, _, _, _⟩ => both const call

theorem follow (goal : Goal) (route : List Move) : Joins (goal.follow route) := by
  induction route with
  | nil => dsimp only [Goal.follow]; exact unify fun _ => call
  | cons first _ ih => exact fun _ _ _ joined => ih _ _ _ fun _ _ _ _ => move first _ _ _ joined

end Joins

namespace Refuted
variable (goal : Goal) (route : List Move)

theorem checked (proof : Step) (checked : goal.check route proof = true) : Refuted goal route :=
  ⟨proof, checked⟩

theorem invert (slot block : Nat) (careful : Bool) :
    Refuted goal (.first slot block careful :: route) →
    Refuted goal (.later slot block careful :: route) → Refuted goal route := by
  intro ⟨ifFirst, firstChecked⟩ ⟨ifLater, laterChecked⟩
  refine ⟨.invert slot block careful ifFirst ifLater,
    Joins.follow goal route _ _ _ (fun _ _ hits _ one two => ?_) firstChecked laterChecked⟩
  have ⟨new, one⟩ := of_both one
  obtain ⟨⟨_, _, _, _, _, rules⟩, listed, one⟩ := of_given (entry := hits slot) one
  simp only [Move.run, Step.run, Trees.invert, listed, new, given] at two ⊢
  rcases rules with _ | ⟨⟨_, _, _⟩, _⟩
  · rfl
  · exact (congrArg (both · _) (of_both one).1).trans (of_both (of_both two).2).2

theorem invertLast (slot block : Nat) (careful : Bool) :
    Refuted goal (.only slot block careful :: route) → Refuted goal route
  | ⟨proof, checked⟩ => ⟨.invert slot block careful proof .absurd, checked⟩

theorem apply (lemma : Nat) (slots : List Nat) (block : Nat) (careful : Bool) :
    Refuted goal (.apply lemma slots block careful :: route) → Refuted goal route
  | ⟨proof, checked⟩ => ⟨.apply lemma slots block careful proof, checked⟩

theorem split (frame product slot : Nat) (careful : Bool) :
    Refuted goal (.free frame product slot careful :: route) →
    Refuted goal (.hit frame product slot careful :: route) → Refuted goal route := by
  intro ⟨ifFree, freeChecked⟩ ⟨ifHit, hitChecked⟩
  refine ⟨.split frame product slot careful ifFree ifHit,
    Joins.follow goal route _ _ _ (fun _ _ _ frames one two => ?_) freeChecked hitChecked⟩
  have ⟨found, listed, one⟩ := of_given (entry := frames frame) one
  have ⟨_, numbered, one⟩ := of_given (entry := nth found.products product) one
  simp only [Move.run, Step.run, Trees.split, listed, numbered, given] at two ⊢
  exact (congrArg (both · _) (of_both one).1).trans (of_both two).2

theorem sound {goal : Goal} (refuted : Refuted goal []) {weights : Nat → Nat} {values : Values}
    {tree : Tree} (first : (World.start values).Reads goal.first tree)
    (second : (World.start values).Reads goal.second tree)
    (state : Arises goal.context weights (.start values) .var goal.hits goal.frames) : False := by
  have ⟨proof, checked⟩ := refuted
  dsimp only [Goal.check, Goal.follow] at checked
  have ⟨_, obeys, checked⟩ := of_unify state.obeys first second checked
  exact proof.sound goal.context { state with obeys } checked

end Refuted

end Alps.Trees
