import Collapsing
import OneInABox

/-!
# Connectedness

Fill the even rows of the grid and take the odd rows as boxes. The figure is then connected exactly
when no box is empty.
-/

namespace Perceptrons

section

variable {width height : Nat} {X : Figure (Fin width × Fin height)} {a b c : Fin width × Fin height}

theorem Path.start (path : Path X a b) : X a = true := by
  cases path <;> assumption

theorem Path.trans (first : Path X a b) (second : Path X b c) : Path X a c := by
  induction first with
  | stay _ => exact second
  | step black adjacent _ ih => exact .step black adjacent (ih second)

theorem Path.symm (path : Path X a b) : Path X b a := by
  induction path with
  | stay black => exact .stay black
  | step black adjacent rest ih =>
    exact ih.trans (.step rest.start (by unfold Adjacent at *; omega) (.stay black))

/-- No path crosses a white row. -/
theorem Path.stays_above (path : Path X a b) (row : Nat)
    (white : ∀ c, X c = true → c.2.val ≠ row) (above : a.2.val < row) : b.2.val < row := by
  induction path with
  | stay _ => exact above
  | step _ adjacent rest ih =>
    have := white _ rest.start
    exact ih (by unfold Adjacent at adjacent; omega)

/-- A black row joins its cells. -/
theorem Path.along {row : Fin height} (black : ∀ column, X (column, row) = true) (i j : Fin width) :
    Path X (i, row) (j, row) := by
  have home (column : Nat) (inside : column < width) :
      Path X (⟨column, inside⟩, row) (⟨0, by omega⟩, row) := by
    induction column with
    | zero => exact .stay (black _)
    | succ column ih => exact .step (black _) (by simp [Adjacent]) (ih (by omega))
  exact (home i i.isLt).trans (home j j.isLt).symm

end

variable {m n : Nat}

/-- Even rows are black, and row `2i + 1` is box `i`. -/
def ladder (X : Figure (Fin m × Fin n)) : Figure (Fin n × Fin (2 * m + 1)) := fun c =>
  if odd : c.2.val % 2 = 1 then X (⟨c.2.val / 2, by omega⟩, c.1) else true

theorem ladder_substitution : Substitution (ladder (m := m) (n := n)) := fun c => by
  by_cases odd : c.2.val % 2 = 1
  · exact .inr (.inl ⟨_, fun _ => dif_pos odd⟩)
  · exact .inl ⟨true, fun _ => dif_neg odd⟩

theorem ladder_rail (X : Figure (Fin m × Fin n)) {row : Fin (2 * m + 1)} (even : row.val % 2 = 0)
    (column : Fin n) : ladder X (column, row) = true :=
  dif_neg (by simp [even])

theorem ladder_rung (X : Figure (Fin m × Fin n)) (i : Fin m) {row : Fin (2 * m + 1)}
    (odd : row.val = 2 * i.val + 1) (column : Fin n) : ladder X (column, row) = X (i, column) := by
  have half : (2 * i.val + 1) / 2 = i.val := by omega
  simp [ladder, odd, half]

theorem ladder_connected (first : Fin n) (X : Figure (Fin m × Fin n)) :
    connected n (2 * m + 1) (ladder X) ↔ oneInABox m n X := by
  constructor
  · intro joined i
    refine Classical.byContradiction fun empty => ?_
    have path := joined (first, ⟨0, by omega⟩) (first, ⟨2 * m, by omega⟩)
      (ladder_rail X rfl _) (ladder_rail X (by simp) _)
    have : 2 * m < 2 * i.val + 1 := path.stays_above _
      (fun c black odd => empty ⟨c.1, ladder_rung X i odd c.1 ▸ black⟩) (Nat.succ_pos _)
    omega
  · intro full
    have home (row : Nat) (inside : row < 2 * m + 1) (column : Fin n)
        (black : ladder X (column, ⟨row, inside⟩) = true) :
        Path (ladder X) (column, ⟨row, inside⟩) (first, ⟨0, by omega⟩) := by
      induction row generalizing column with
      | zero => exact .along (ladder_rail X rfl) ..
      | succ row ih =>
        by_cases even : row % 2 = 0
        · exact .step black (by simp [Adjacent]) (ih (by omega) column (ladder_rail X even _))
        · obtain ⟨rung, link⟩ := full ⟨row / 2, by omega⟩
          have rail := ladder_rail X (row := ⟨row + 1, inside⟩) (by simp only; omega)
          refine (Path.along rail column rung).trans
            (.step (rail rung) (by simp [Adjacent]) (ih (by omega) rung ?_))
          exact (ladder_rung X _ (by simp only; omega) rung).trans link
    exact fun a b ha hb => (home _ a.2.isLt a.1 ha).trans (home _ b.2.isLt b.1 hb).symm

/-- Connectedness on the grid of `4m^2` columns and `2m + 1` rows has order at least `m`. -/
theorem thm5_1 (m : Nat) : OrderAtLeast (connected (4 * m ^ 2) (2 * m + 1)) m := by
  intro k order
  rcases Nat.eq_zero_or_pos m with zero | positive
  · omega
  have first : Fin (4 * m ^ 2) := ⟨0, Nat.mul_pos (by omega) (Nat.pow_pos positive)⟩
  obtain ⟨P, small, computes⟩ := thm5_4_1 ladder _ k ladder_substitution order
  exact oneInABox_lower (Nat.le_refl _) k
    ⟨P, small, fun X => (computes X).trans (ladder_connected first X)⟩

end Perceptrons
