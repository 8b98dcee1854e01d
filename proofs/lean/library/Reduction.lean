import Switch

/-!
# Every figure is like some dots

Erase a figure from the bottom up. Each cell is simple, or is a dot, or can be cut at the price of a
dot. So any figure with enough dots below it is like dots alone. Below a figure that is not empty, a
dot can be cancelled by a figure with two holes.
-/

namespace Perceptrons.Rows

variable {A B C : List Row} {a b : Row}

/-- Dots one below another, with a blank row after each. -/
def dots : Nat → List Row
  | 0 => []
  | i + 1 => point 0 :: blank :: dots i

theorem dots_add (i j : Nat) : dots (i + j) = dots i ++ dots j := by
  induction i <;> simp_all [dots, Nat.succ_add]

def withDots (A : List Row) (i : Nat) : List Row := A ++ blank :: dots i

theorem Alike.more_dots {i j : Nat} (h : withDots A i ≃ withDots B j) (m : Nat) :
    withDots A (i + m) ≃ withDots B (j + m) := by
  simpa [withDots, dots_add] using h.over (dots m)

/-- Alike, once each has some dots below it. -/
def Stable (A B : List Row) : Prop := ∃ i j, withDots A i ≃ withDots B j

theorem Stable.symm (h : Stable A B) : Stable B A := let ⟨i, j, h⟩ := h; ⟨j, i, h.symm⟩

theorem Stable.trans (first : Stable A B) (second : Stable B C) : Stable A C := by
  obtain ⟨i, j, first⟩ := first
  obtain ⟨k, l, second⟩ := second
  exact ⟨_, _, (first.more_dots k).trans (Nat.add_comm k j ▸ second.more_dots j)⟩

theorem Stable.under (h : Stable A B) (C : List Row) : Stable (C ++ A) (C ++ B) :=
  let ⟨i, j, h⟩ := h; ⟨i, j, by simpa [withDots] using h.under C⟩

theorem stable_single {x : Int} (alone : ¬b (x - 1) ∧ ¬b (x + 1)) : Stable [a, b] [a, cut b x] := by
  by_cases hangs : b x → a x
  · exact ⟨0, 0, show [a, b, blank] ≃ [a, cut b x, blank] by shrink downward⟩
  refine ⟨0, 1, ?_⟩
  calc [a, b, blank]
    _ ≃ [a, b, point x, blank] := by grow inserted
    _ ≃ [a, cut b x, point x, blank] := by shrink upward
    _ ≃ [a, cut b x, blank, point x, blank] := by grow inserted
    _ ≃ _ := (slide x 0).under [_, _]

theorem stable_last {x : Int} (last : ¬b (x + 1)) : Stable [a, b] [a, cut b x] ∨
    Stable [a, b] [a, cut (cut b (x - 1)) x] := by
  by_cases alone : ¬b (x - 1)
  · exact .inl (stable_single ⟨alone, last⟩)
  by_cases simple : b x → a x → a (x - 1)
  · exact .inl ⟨0, 0, show [a, b, blank] ≃ [a, cut b x, blank] by shrink rightward x x⟩
  refine .inr (.trans (B := [a, cut b (x - 1)]) ?_ (stable_single (by cells)))
  by_cases bar : b (x - 1 - 1)
  · exact ⟨1, 0, cut_dot (x - 1) (by cells) (by cells)⟩
  · exact ⟨0, 0, show [a, b, blank] ≃ [a, cut b (x - 1), blank] by shrink leftward (x - 1) (x - 1)⟩

theorem stable_row (finite : Finite b) : Stable [a, b] [a] := by
  obtain ⟨N, bound⟩ := finite
  suffices ∀ (n : Nat) (b : Row), (∀ z, b z → -N ≤ z ∧ z < n - N) → Stable [a, b] [a] from
    this (2 * N) b fun z black => by have := bound z black; omega
  clear bound
  intro n
  induction n with
  | zero => exact fun b within => ⟨0, 0, show [a, b, blank] ≃ [a, blank] by shrink inserted⟩
  | succ n ih =>
    intro b within
    rcases stable_last (a := a) (b := b) (x := n - N) (by clear ih; cells) with h | h <;>
      exact h.trans (ih _ (by clear ih; cells))

theorem stable_all (finite : ∀ r ∈ A, Finite r) (a : Row) : Stable (a :: A) [a] := by
  induction A generalizing a with
  | nil => exact ⟨0, 0, .refl⟩
  | cons b A ih =>
    rw [List.forall_mem_cons] at finite
    exact ((ih finite.2 b).under [a]).trans (stable_row finite.1)

abbrev prongs (c : Int) : Row := union (point c) (legs (c + 2) (c + 4))

abbrev ring : List Row := [blank, span 2 4, legs 2 4, span 2 4, blank]

/-- One component with two holes, and a blank row. -/
abbrev eight : List Row := [span 2 6, prongs 2, span 2 6, blank]

/-- A hook that ends in a ring can be cut at the hook or at the ring. -/
theorem sprout_ring : [point 0, blank] ≃ point 0 :: ring := by
  calc [point 0, blank]
    _ ≃ [point 0, point 0, point 0, point 0, blank] := (repeated.trans (repeated.trans repeated)).symm
    _ ≃ [point 0, point 0, point 0, span 0 2, blank] := by grow rightward 1 2
    _ ≃ [point 0, point 0, legs 0 2, span 0 2, blank] := by grow upward
    _ ≃ [point 0, legs 0 2, legs 0 2, span 0 2, blank] := by grow upward
    _ ≃ [point 0, cut (span 0 4) 1, legs 0 2, span 0 2, blank] := by grow rightward 3 4
    _ ≃ [point 0, cut (span 0 4) 1, prongs 0, span 0 2, blank] := by grow downward
    _ ≃ [point 0, cut (span 0 4) 1, prongs 0, cut (span 0 4) 3, blank] := by grow downward
    _ ≃ [point 0, cut (span 0 4) 1, prongs 0, cut (span 0 4) 1, blank] :=
      ((cut_dot 3 (by cells) (by cells)).symm.trans (cut_dot 1 (by cells) (by cells))).under [_, _]
    _ ≃ [point 0, cut (span 0 4) 1, prongs 0, span 2 4, blank] := by shrink downward
    _ ≃ [point 0, cut (span 0 4) 1, legs 2 4, span 2 4, blank] := by shrink downward
    _ ≃ [point 0, span 2 4, legs 2 4, span 2 4, blank] := by shrink downward
    _ ≃ [point 0, blank, span 2 4, legs 2 4, span 2 4, blank] := by grow inserted

theorem dot_eight : dot ++ eight ≃ ring :=
  Alike.upside_down (A := [blank, span 2 6, prongs 2, span 2 6] ++ dot) (B := ring) <|
    calc _ ≃ [blank, span 2 6, prongs 2, cut (span 2 6) 5, blank] :=
        (cut_dot 5 (by cells) (by cells)).under [_, _]
      _ ≃ [blank, span 2 6, prongs 2, span 2 4, blank] := by shrink downward
      _ ≃ [blank, span 2 6, legs 2 4, span 2 4, blank] := by shrink downward
      _ ≃ [blank, span 2 4, legs 2 4, span 2 4, blank] := by shrink rightward 5 6

def Inked (A : List Row) : Prop := ∃ r ∈ A, ∃ z, r z

theorem blank_rows (empty : ¬Inked A) (rest : List Row) : A ++ blank :: rest ≃ blank :: rest := by
  induction A with
  | nil => exact .refl
  | cons a A ih =>
    obtain rfl : a = blank := Row.ext fun z => iff_false_intro (fun h => empty ⟨a, by simp, z, h⟩)
    exact ((ih fun ⟨r, mem, h⟩ => empty ⟨r, by simp [mem], h⟩).under [blank]).trans repeated

/-- A stalk grows from the lowest black row to where a ring can sprout. -/
theorem cancel_dot (inked : Inked A) : withDots A 1 ++ eight ≃ withDots A 0 := by
  suffices A ++ ring ≃ A ++ [blank] by simpa [withDots, dots] using (dot_eight.under A).trans this
  induction A with
  | nil => exact nomatch inked
  | cons a A ih =>
    by_cases lower : Inked A
    · exact (ih lower).under [a]
    obtain ⟨x, black⟩ : ∃ x, a x := by
      obtain ⟨r, mem, h⟩ := inked
      exact (List.mem_cons.1 mem).elim (· ▸ h) fun mem => (lower ⟨r, mem, h⟩).elim
    refine ((blank_rows lower _).under [a]).trans (.trans ?_ ((blank_rows lower []).under [a]).symm)
    clear ih inked lower
    have stalk (rest) :
        a :: blank :: rest ≃ a :: point x :: span (min x 0) (max x 0) :: point 0 :: blank :: rest :=
      calc _ ≃ a :: point x :: blank :: rest := by grow inserted
        _ ≃ a :: point x :: point x :: blank :: rest := repeated.symm.under [_]
        _ ≃ a :: point x :: span (min x 0) (max x 0) :: blank :: rest :=
          (widen (fun _ h => h) (by omega)).under [_]
        _ ≃ _ := by grow inserted
    exact (stalk _).trans ((sprout_ring.symm.under [_, _, _]).trans (stalk []).symm)

theorem cancel_dots (first : Inked A) (second : Inked B) {i : Nat} (h : withDots A i ≃ withDots B i) :
    withDots A 0 ≃ withDots B 0 := by
  induction i generalizing A B with
  | zero => exact h
  | succ i ih =>
    have inked (A : List Row) : Inked (A ++ [blank, point 0]) := ⟨point 0, by simp, 0, rfl⟩
    have one : withDots A 1 ≃ withDots B 1 := by
      simpa [withDots, dots] using ih (inked A) (inked B) (by simpa [withDots, dots] using h)
    exact (cancel_dot first).symm.trans ((one.over eight).trans (cancel_dot second))

end Perceptrons.Rows
