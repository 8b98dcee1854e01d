import Order

/-!
# Symmetrisation

Averaging a polynomial in the cells over the figures with given counts gives a polynomial in the
counts, of no higher degree. The average is taken one cell at a time: in a box of `n` cells of which
`t` are black, the first is black in `t` cases out of `n`. Denominators are cleared throughout.
-/

namespace Perceptrons

section

variable {Cell Box : Type} [DecidableEq Cell] [DecidableEq Box] (box : Cell → Box)

/-- How many of `cells` lie in box `i` and are black. -/
def black (cells : List Cell) (X : Figure Cell) (i : Box) : Nat :=
  cells.countP fun c => box c = i && X c

/-- How many of `cells` lie in box `i`. -/
def room (cells : List Cell) (i : Box) : Nat := cells.countP fun c => box c = i

/-- A multiple of the mean of `f` over the figures within `cells` that have the counts `t`. -/
def average : List Cell → (Figure Cell → Int) → (Box → Int) → Int
  | [], f, _ => f fun _ => false
  | c :: cells, f, t =>
    t (box c) * average cells (fun X => f (paint c true X)) (fun i => t i - if box c = i then 1 else 0)
      + (room box cells (box c) + 1 - t (box c)) * average cells (fun X => f (paint c false X)) t

theorem average_sub (cells : List Cell) (f g : Figure Cell → Int) (t : Box → Int) :
    average box cells (fun X => f X - g X) t = average box cells f t - average box cells g t := by
  induction cells generalizing f g t with
  | nil => rfl
  | cons c cells ih => simp only [average, ih, Int.mul_sub]; omega

theorem average_neg (cells : List Cell) (f : Figure Cell → Int) (t : Box → Int) :
    average box cells (fun X => -f X) t = -average box cells f t := by
  induction cells generalizing f t with
  | nil => rfl
  | cons c cells ih => simp only [average, ih, Int.mul_neg]; omega

theorem degree_average (cells : List Cell) {d : Int} {f : Figure Cell → Int} (h : Degree cell d f) :
    Degree coordinate d (average box cells f) := by
  induction cells generalizing d f with
  | nil =>
    by_cases negative : d < 0
    · exact Degree.zero.congr fun _ => h.vanishes negative _
    · exact .const _ (by omega)
  | cons c cells ih =>
    let step (i : Box) : Int := if box c = i then 1 else 0
    have white := ih (h.painted c false)
    have change := (ih (h.flip c)).affine (w := coordinate) (fun (t : Box → Int) i => t i - step i)
      fun i => (Degree.var i).sub (.const _ (by omega))
    refine ((Degree.times (box c) (change.add (white.shift step))).add
      (white.scale (room box cells (box c) + 1))).congr fun t => ?_
    simp only [average, average_sub, coordinate, step, Int.mul_add, Int.mul_sub, Int.sub_mul]
    omega

theorem mixture_positive {p q a b : Int} (hp : 0 ≤ p) (hq : 0 ≤ q) (total : 0 < p + q)
    (ha : 0 < p → 0 < a) (hb : 0 < q → 0 < b) : 0 < p * a + q * b := by
  have := fun h => Int.mul_pos h (ha h)
  have := fun h => Int.mul_pos h (hb h)
  by_cases p = 0 <;> by_cases q = 0 <;> grind

theorem black_paint {c : Cell} {cells : List Cell} (absent : c ∉ cells) (colour : Bool)
    (X : Figure Cell) (i : Box) :
    black box (c :: cells) (paint c colour X) i =
      black box cells X i + if box c = i ∧ colour then 1 else 0 := by
  simp only [black, List.countP_cons, countP_paint absent fun x b => box x = i && b]
  simp [paint]

theorem average_positive {cells : List Cell} (distinct : cells.Nodup) {f : Figure Cell → Int}
    {t : Box → Int} (fits : ∀ i, 0 ≤ t i ∧ t i ≤ room box cells i)
    (positive : ∀ X, (∀ i, black box cells X i = t i) → 0 < f X) : 0 < average box cells f t := by
  induction cells generalizing f t with
  | nil => exact positive _ fun i => by have := fits i; simp [room, black] at *; omega
  | cons c cells ih =>
    obtain ⟨absent, distinct⟩ := List.nodup_cons.1 distinct
    have fits (i : Box) : 0 ≤ t i ∧ t i ≤ room box cells i + if box c = i then 1 else 0 := by
      have := fits i
      by_cases h : box c = i <;> simpa [room, h] using this
    have here := fits (box c)
    rw [if_pos rfl] at here
    refine mixture_positive here.1 (by omega) (by omega) ?_ ?_ <;>
    · refine fun _ => ih distinct (fun i => ?_) fun X counts => positive _ fun i => ?_
      · have := fits i
        by_cases h : box c = i <;> simp only [h, if_true, if_false] at * <;> omega
      · have := counts i
        rw [black_paint box absent]
        by_cases h : box c = i <;> simp [h] at this ⊢ <;> omega

end

/-- The cells of the given boxes, each of `n` cells. -/
def cellsOf {m : Nat} (boxes : List (Fin m)) (n : Nat) : List (Fin m × Fin n) :=
  boxes.flatMap fun i => (List.finRange n).map fun j => (i, j)

theorem cellsOf_distinct {m : Nat} (n : Nat) : (cellsOf (List.finRange m) n).Nodup := by
  refine List.pairwise_flatMap.2 ⟨fun i _ => ?_, (List.nodup_finRange m).imp ?_⟩
  · exact List.pairwise_map.2 ((List.nodup_finRange n).imp (by simp))
  · simp +contextual

theorem black_cellsOf {m n : Nat} (boxes : List (Fin m)) (X : Figure (Fin m × Fin n)) (i : Fin m) :
    black Prod.fst (cellsOf boxes n) X i = boxes.count i * count X i := by
  induction boxes with
  | nil => simp [black, cellsOf]
  | cons j boxes ih =>
    simp only [black, cellsOf, List.flatMap_cons, List.countP_append] at ih ⊢
    by_cases h : j = i <;> simp [ih, h, Function.comp_def, count, size, Nat.add_mul, Nat.add_comm]

/-- A predicate of the counts that has order `k` has the signs of a polynomial in the counts. -/
theorem symmetrise {m n k : Nat} {ψ : Predicate (Fin m × Fin n)} (φ : (Fin m → Int) → Prop)
    (symmetric : ∀ X, ψ X ↔ φ fun i => count X i) (order : OrderAtMost ψ k) :
    ∃ g, Degree coordinate k g ∧
      ∀ t : Fin m → Int, (∀ i, 0 ≤ t i ∧ t i ≤ n) → (φ t → 0 < g t) ∧ (¬φ t → g t < 0) := by
  obtain ⟨f, degree, signs⟩ := order.strict
  let cells := cellsOf (List.finRange m) n
  have counts (X i) : black Prod.fst cells X i = count X i := by
    simp [cells, black_cellsOf, (List.nodup_finRange m).count]
  have rooms (i) : room Prod.fst cells i = n := by
    simpa [black, room, count, size] using counts (fun _ => true) i
  refine ⟨_, degree_average Prod.fst cells degree, fun t fits => ?_⟩
  have positive (f : Figure (Fin m × Fin n) → Int) (h : ∀ X, (ψ X ↔ φ t) → 0 < f X) :
      0 < average Prod.fst cells f t :=
    average_positive _ (cellsOf_distinct n) (fun i => by rw [rooms i]; exact fits i) fun X same =>
      h X (by rw [symmetric, ← funext same]; simp only [← counts, cells])
  refine ⟨fun holds => positive f fun X same => (signs X).1 (same.2 holds), fun fails => ?_⟩
  have := positive (fun X => -f X) fun X same => Int.neg_pos_of_neg ((signs X).2 (mt same.1 fails))
  rw [average_neg] at this
  omega

end Perceptrons
