import Connectedness
import MachineDefinitions

/-!
# Diameter-limited machines

Take three black rows. At each end, one link joins the middle row to the top or to the bottom. The
figure is connected when the two links differ, but a unit that misses an end sees one link at most.
-/

namespace Perceptrons

variable {width height : Nat}

/-- Rows 0, 2 and 4 are black. A link lies in row 1 if it is `true`, and otherwise in row 3. -/
def links (left right : Bool) : Figure (Fin width × Fin height) := fun c =>
  c.2.val = 0 ∨ c.2.val = 2 ∨ c.2.val = 4 ∨
    (c.1.val = 0 ∧ c.2.val = if left then 1 else 3) ∨
    (c.1.val + 1 = width ∧ c.2.val = if right then 1 else 3)

theorem links_split (wide : 2 ≤ width) (tall : 5 ≤ height) (link : Bool) :
    ¬connected width height (links link link) := fun joined => by
  have path := joined (⟨0, by omega⟩, ⟨0, by omega⟩) (⟨0, by omega⟩, ⟨4, by omega⟩)
    (by simp [links]) (by simp [links])
  have := path.stays_above (if link then 3 else 1)
    (fun c black => by cases link <;> simp [links] at black ⊢ <;> omega) (by cases link <;> simp)
  cases link <;> simp at this

theorem links_joined (wide : 2 ≤ width) (tall : 5 ≤ height) (link : Bool) :
    connected width height (links link !link) := by
  let X : Figure (Fin width × Fin height) := links link !link
  let centre : Fin width × Fin height := (⟨0, by omega⟩, ⟨2, by omega⟩)
  have rail (row : Fin height) (even : row.val = 0 ∨ row.val = 2 ∨ row.val = 4) (i : Fin width) :
      X (i, row) = true := decide_eq_true (by simp only; omega)
  have rung (i : Fin width) (row : Fin height) (odd : row.val = 1 ∨ row.val = 3)
      (black : X (i, row) = true) : Path X (i, row) centre :=
    .step (b := (i, centre.2)) black (by simp only [Adjacent, centre, true_and]; omega)
      (.along (rail _ (by simp [centre])) ..)
  have outer (row next : Fin height) (rows : row.val = 0 ∧ next.val = 1 ∨ row.val = 4 ∧ next.val = 3)
      (i : Fin width) : Path X (i, row) centre := by
    obtain ⟨j, black⟩ : ∃ j, X (j, next) = true := by
      by_cases left : next.val = if link then 1 else 3
      · exact ⟨⟨0, by omega⟩, by simp [X, links, left]⟩
      · exact ⟨⟨width - 1, by omega⟩, by cases link <;> simp [X, links] at left ⊢ <;> omega⟩
    exact (Path.along (rail row (by omega)) i j).trans
      (.step (rail row (by omega) j) (by simp only [Adjacent, true_and]; omega)
        (rung j next (by omega) black))
  have home (c : Fin width × Fin height) (black : X c = true) : Path X c centre := by
    have rows : c.2.val = 0 ∨ c.2.val = 4 ∨ c.2.val = 2 ∨ c.2.val = 1 ∨ c.2.val = 3 := by
      have := of_decide_eq_true black
      cases link <;> simp only [Bool.not_true, Bool.not_false, Bool.false_eq_true, if_true,
        if_false] at this <;> omega
    rcases rows with top | bottom | middle | odd
    · exact outer c.2 ⟨1, by omega⟩ (.inl ⟨top, rfl⟩) c.1
    · exact outer c.2 ⟨3, by omega⟩ (.inr ⟨bottom, rfl⟩) c.1
    · have same : c = (c.1, centre.2) := Prod.ext rfl (Fin.ext middle)
      exact same ▸ .along (rail _ (by simp [centre])) ..
    · exact rung c.1 c.2 odd black
  exact fun a b ha hb => (home a ha).trans (home b hb).symm

/-- No machine decides connectedness if each of its units misses the first column or the last. -/
theorem diameter_limited_ends (width height : Nat) (wide : 2 ≤ width) (tall : 5 ≤ height) :
    ¬DecidedByUnits (fun cells => (∀ c ∈ cells, c.1.val ≠ 0) ∨ (∀ c ∈ cells, c.1.val + 1 ≠ width))
      (connected width height) := by
  intro ⟨M, threshold, misses, decides⟩
  have balance : response M (links true true) + response M (links false false) =
      response M (links true false) + response M (links false true) := by
    clear decides
    induction M with
    | nil => rfl
    | cons term M ih =>
      rw [List.forall_mem_cons] at misses
      have rest := ih misses.2
      simp only [response, List.map_cons, List.sum_cons] at rest ⊢
      rcases misses.1 with blind | blind
      · have same (right : Bool) := term.2.sees_only (links true right) (links false right)
          fun c mem => by simp only [links, blind c mem, false_and]
        rw [same, same]
        omega
      · have same (left : Bool) := term.2.sees_only (links left true) (links left false)
          fun c mem => by simp only [links, blind c mem, false_and]
        rw [same, same]
        omega
  have := mt (decides _).1 (links_split wide tall true)
  have := mt (decides _).1 (links_split wide tall false)
  have := (decides (links true false)).2 (links_joined wide tall true)
  have := (decides (links false true)).2 (links_joined wide tall false)
  omega

/-- No machine decides connectedness if the columns that a unit sees are at most `d` apart, and the
first and last columns are further apart than that. -/
theorem diameter_limited (d width height : Nat) (wide : d + 2 ≤ width) (tall : 5 ≤ height) :
    ¬DecidedByUnits (fun cells => ∀ a ∈ cells, ∀ b ∈ cells, a.1.val ≤ b.1.val + d)
      (connected width height) := by
  intro ⟨M, threshold, narrow, decides⟩
  refine diameter_limited_ends width height (by omega) tall ⟨M, threshold, fun term mem => ?_, decides⟩
  refine Classical.or_iff_not_imp_right.2 fun sees b hb first => sees fun a ha last => ?_
  have := narrow term mem a ha b hb
  omega

end Perceptrons
