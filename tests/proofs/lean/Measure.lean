/-!
A flood fill that can be run, and the proof that it gives `components` and `holes`.
The tests put an import of the library before this text.
-/

open Perceptrons

variable {width height : Nat} (X : Figure (Fin width × Fin height))

instance (a b : Site) : Decidable (ShareSide a b) := by unfold ShareSide; infer_instance

def flood : Nat → List Site → Option (List Site)
  | 0, _ => none
  | fuel + 1, seen =>
    match (sites width height).find? fun q => isBlack X q ∧ q ∉ seen ∧ seen.any (ShareSide · q) with
    | none => some seen
    | some q => flood fuel (q :: seen)

theorem flood_linked {fuel : Nat} {seen all : List Site} {a : Site} (ends :
    flood X fuel seen = some all)
    (seed : a ∈ seen) (sound : ∀ q ∈ seen, Linked ShareSide (isBlack X ·) a q) (b : Site) :
    Linked ShareSide (isBlack X ·) a b ↔ b ∈ all := by
  induction fuel generalizing seen with
  | zero => contradiction
  | succ fuel ih =>
    rw [flood] at ends
    split at ends <;> rename_i search
    · cases ends
      refine ⟨fun path => ?_, sound b⟩
      clear sound ih
      induction path with
      | stay _ => exact seed
      | step _ near rest ih =>
        exact ih (Decidable.byContradiction fun unseen =>
          List.find?_eq_none.1 search _ (isBlack_inside _ rest.start)
            (decide_eq_true ⟨rest.start, unseen, List.any_eq_true.2 ⟨_, seed, decide_eq_true near⟩⟩))
    · have next := List.find?_some search
      simp only [decide_eq_true_eq, List.any_eq_true] at next
      obtain ⟨black, _, p, mem, near⟩ := next
      exact ih ends (.tail _ seed) (List.forall_mem_cons.2 ⟨(sound p mem).snoc near black, sound⟩)

def countPieces : List Site → Option Nat
  | [] => some 0
  | a :: later => (countPieces later).bind fun n =>
    if isBlack X a then (flood X (width * height) [a]).map fun all =>
      n + if ∀ b ∈ later, b ∉ all then 1 else 0
    else some n

theorem countPieces_eq {l : List Site} {n : Nat} (counted : countPieces X l = some n) :
    pieces (Linked ShareSide (isBlack X ·)) l = n := by
  induction l generalizing n with
  | nil => exact Option.some.inj counted
  | cons a later ih =>
    obtain ⟨m, rest, counted⟩ := Option.bind_eq_some_iff.1 counted
    rw [pieces, ih rest]
    split at counted <;> rename_i colour
    · obtain ⟨all, ends, rfl⟩ := Option.map_eq_some_iff.1 counted
      have own : Linked ShareSide (isBlack X ·) a a := .stay colour
      have linked := flood_linked X ends (.head _) (List.forall_mem_singleton.2 own)
      simp only [linked, (linked a).1 own, true_and]
    · rw [if_neg fun h => colour h.1.start]
      exact Option.some.inj counted

def componentsAndHoles : Option (Nat × Int) :=
  (countPieces X (sites width height)).map fun n =>
    (n, n - (copies [(0, 0)] X - copies [(0, 0), (1, 0)] X - copies [(0, 0), (0, 1)] X +
      copies [(0, 0), (1, 0), (0, 1), (1, 1)] X))

theorem componentsAndHoles_eq {c : Nat} {h : Int} (measured : componentsAndHoles X = some (c, h)) :
    components X = c ∧ holes X = h := by
  obtain ⟨n, counted, same⟩ := Option.map_eq_some_iff.1 measured
  cases same
  have : components X = c := countPieces_eq X counted
  rw [← thm5_8_1, eulerNumber]
  omega

/-- The figure whose cells, row by row, are the bits of `code`. -/
def measureCode (width height code : Nat) : List Int :=
  match componentsAndHoles fun c :
    Fin width × Fin height => code.testBit (c.2.val * width + c.1.val) with
  | some (c, h) => [c, h]
  | none => []
