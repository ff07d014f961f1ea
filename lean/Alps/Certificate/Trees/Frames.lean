import Alps.Certificate.Trees.Nesting
import Alps.Certificate.Trees.State

/-! The steps that make frames, split them into cases, and close a case by its marks. -/

namespace Alps.Trees

def Pattern.triple (a b c : Pattern) : Pattern := .node (nat_lit 0) a (.node (nat_lit 0) b c)

/-- The hit in `slot` is an instance of the first of its rules, or of a later one. The frame of the
first gets the number of its new block. -/
noncomputable def invert (slot block : Nat) (careful : Bool) (ifFirst ifLater : Refuter) :
    Refuter :=
  fun last bindings hits frames => both (Nat.ble (Nat.succ last) block) <|
    given (hits slot) fun hit => Hit.rec
      (fun a b c load below rules => List.rec true
        (fun rule later _ => Rule.rec
          (fun products head gaps => both
            (unify careful fuel
              (.triple (instantiate (.var block) head.left) (instantiate (.var block) head.right)
                (instantiate (.var block) head.value))
              (.triple a b c) (bindings.upTo last) fun bindings => ifFirst block bindings hits <|
                frames.set block ⟨products, gaps, .var block, nat_lit 0, nat_lit 0, below⟩)
            (List.rec true
              (fun _ _ _ => ifLater last bindings (hits.set slot ⟨a, b, c, load, below, later⟩) frames)
              later))
          rule)
        rules)
      hit

/-- A product of a frame is free, or it is a hit, which goes in `slot`. -/
noncomputable def split (rules : List Rule) (number index slot : Nat) (careful : Bool)
    (ifFree ifHit : Refuter) : Refuter :=
  fun last bindings hits frames => given (frames number) fun frame => Frame.rec
    (fun products gaps patterns knownHits knownFrees load =>
      given (nth products index) fun product => Product.rec
        (fun left right value barred => both
          (unify careful fuel (patterns value)
            (.node (nat_lit 0) (instantiate patterns left) (instantiate patterns right)) bindings
            fun bindings => ifFree last bindings hits <|
              frames.set number ⟨products, gaps, patterns, knownHits, mark knownFrees index, load⟩)
          (ifHit last bindings
            (hits.set slot ⟨instantiate patterns left, instantiate patterns right, patterns value,
              load, load, barring rules barred⟩)
            (frames.set number ⟨products, gaps, patterns, mark knownHits index, knownFrees, load⟩)))
        product)
    frame

def covers (marks wanted : Nat) : Bool := Nat.beq (Nat.land marks wanted) wanted

/-- The marks of a frame show that it meets one of its gaps. -/
noncomputable def meetsGap (number index : Nat) : Refuter :=
  fun _ _ _ frames => given (frames number) fun frame => Frame.rec
    (fun _ gaps _ hits frees _ => given (nth gaps index) fun gap =>
      both (covers hits gap.hits) (covers frees gap.frees))
    frame

/-- A product of a frame is marked both as a hit and as free. -/
noncomputable def markedTwice (number index : Nat) : Refuter :=
  fun _ _ _ frames => given (frames number) fun frame =>
    both (frame.hits.testBit index) (frame.frees.testBit index)

variable {context : Context} {number index slot block : Nat}

theorem Marks.Met.none {products : List Product} {values : Values} : Met ⟨0, 0⟩ products values :=
  ⟨fun _ set => by simp at set, fun _ set => by simp at set⟩

theorem invert_sound {careful : Bool} {ifFirst ifLater : Refuter}
    (firstSound : ifFirst.Sound context) (laterSound : ifLater.Sound context) :
    (invert slot block careful ifFirst ifLater).Sound context := by
  intro weights world bindings hits frames state checked
  have ⟨new, checked⟩ := of_both checked
  obtain ⟨⟨_, _, _, _, _, rules⟩, listed, checked⟩ := of_given checked
  have ⟨_, _, _, weight, a, b, c, code, ⟨rule, among, derived⟩, heavy, below⟩ :=
    state.hits slot _ listed
  cases among with
  | head =>
    obtain ⟨values, lighter, light, unmet, coded, rfl, rfl, rfl⟩ := derived
    have state := state.open new values
    have reads := World.reads_instance (World.reads_new (world := world) (block := block)
      (values := values))
    have ⟨_, obeys, checked⟩ := of_unify state.obeys (.node (reads _) (.node (reads _) (reads _)))
      ((World.Reads.node a (.node b c)).open (Nat.le_of_ble_eq_true new)) (of_both checked).1
    refine firstSound { state with obeys, frames := state.frames.set ⟨values, lighter, ?_⟩ } checked
    exact ⟨World.reads_new, coded, Nat.le_trans (Nat.le_of_lt light) below, unmet, .none⟩
  | @tail _ later among =>
    cases later with
    | nil => cases among
    | cons =>
      refine laterSound { state with hits := state.hits.set ?_ } (of_both checked).2
      exact ⟨_, _, _, weight, a, b, c, code, ⟨rule, among, derived⟩, heavy, below⟩

theorem split_sound {careful : Bool} {ifFree ifHit : Refuter} (freeSound : ifFree.Sound context)
    (hitSound : ifHit.Sound context) :
    (split context.theory.rules number index slot careful ifFree ifHit).Sound context := by
  intro weights world bindings hits frames state checked
  have ⟨frame, listed, checked⟩ := of_given checked
  have ⟨values, weight, ⟨reads, coded, light, unmet, marked⟩⟩ := state.frames number frame listed
  have ⟨product, found, checked⟩ := of_given (entry := nth frame.products index) checked
  have ⟨freeCase, hitCase⟩ := of_both checked
  by_cases free : product.Free values
  · have ⟨_, obeys, checked⟩ := of_unify state.obeys (reads product.value)
      (free ▸ .node (World.reads_instance reads _) (World.reads_instance reads _)) freeCase
    refine freeSound { state with obeys, frames := state.frames.set ?_ } checked
    refine ⟨values, weight, reads, coded, light, unmet, marked.hits, of_mark marked.frees ?_⟩
    exact fun _ same => Option.some.inj (found.symm.trans same) ▸ free
  · refine hitSound { state with hits := state.hits.set ?_, frames := state.frames.set ?_ } hitCase
    · have code := coded product (mem_of_nth found) free
      exact ⟨_, _, _, weight, World.reads_instance reads _, World.reads_instance reads _, reads _,
        code.plain, code.barring, light, Nat.le_trans (Nat.le_mul_of_pos_left _ (by decide)) light⟩
    · exact ⟨values, weight, reads, coded, light, unmet,
        of_mark marked.hits fun freeAt => free (freeAt product found), marked.frees⟩

theorem of_covers {marks wanted : Nat} (checked : covers marks wanted = true)
    (set : wanted.testBit index) : marks.testBit index := by
  have same : marks &&& wanted = wanted := Nat.eq_of_beq_eq_true checked
  rw [← same, Nat.testBit_and, Bool.and_eq_true] at set
  exact set.1

theorem meetsGap_sound : (meetsGap number index).Sound context := by
  intro weights world bindings hits frames state checked
  have ⟨frame, listed, checked⟩ := of_given checked
  have ⟨_, _, holds⟩ := state.frames number frame listed
  have ⟨gap, found, checked⟩ := of_given (entry := nth frame.gaps index) checked
  exact holds.unmet gap (mem_of_nth found)
    ⟨fun _ set => holds.marked.hits _ (of_covers (of_both checked).1 set),
      fun _ set => holds.marked.frees _ (of_covers (of_both checked).2 set)⟩

theorem markedTwice_sound : (markedTwice number index).Sound context := by
  intro weights world bindings hits frames state checked
  have ⟨frame, listed, checked⟩ := of_given checked
  have ⟨_, _, holds⟩ := state.frames number frame listed
  exact holds.marked.hits _ (of_both checked).1 (holds.marked.frees _ (of_both checked).2)

end Alps.Trees
