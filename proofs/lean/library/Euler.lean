import Jordan

/-!
# The Euler number

Add the black cells in reading order. A new cell has black neighbours only to its left and above. It
starts a component, or is simple, or has both neighbours and a white corner between them. In the last
case it merges two components or closes a hole, and never both.
-/

namespace Perceptrons

open Classical

variable {width height : Nat} {Z : Site → Prop} {x y : Int}

def SameHole (width height : Nat) (Z : Site → Prop) (a b : Site) : Prop :=
  WhitePath Z a b ∧ Enclosed width height Z a

theorem partition_holes : Partition (SameHole width height Z) (sites width height) where
  symm h := ⟨h.1.symm, h.2.along h.1⟩
  trans h h' := ⟨h.1.trans h'.1, h.2⟩
  listed h := h.2 _ (.stay h.1.start)

/-- Erasing the last cell opens the holes that it touches. -/
theorem sameHole_erase (last : EndsAt Z x y) (black : Z (x, y)) (a b : Site) :
    SameHole width height (erase Z (x, y)) a b ↔
      SameHole width height Z a b ∧ ¬Near ShareCorner (¬Z ·) (x, y) a := by
  have wider {a b} (path : WhitePath Z a b) : WhitePath (erase Z (x, y)) a b :=
    path.mono fun _ white h => white h.1
  have through {b} (path : WhitePath (erase Z (x, y)) a b) :=
    path.through (Z := (¬Z ·)) (p := (x, y)) fun _ white other black => white ⟨black, other⟩
  have erased : ¬erase Z (x, y) (x, y) := fun h => h.2 rfl
  constructor
  · intro ⟨path, enclosed⟩
    have cut_off : ¬WhitePath (erase Z (x, y)) a (x, y) := fun path =>
      last.escapes (u := x) (v := y + 1) (by omega) fun c rest =>
        enclosed c (path.trans (.step erased (by simp only [ShareCorner]; omega) (wider rest)))
    have far : ¬Near ShareCorner (¬Z ·) (x, y) a :=
      fun ⟨n, path, near⟩ => cut_off ((wider path).snoc near erased)
    refine ⟨⟨(through path).resolve_right fun h => ?_, fun c path => enclosed c (wider path)⟩, far⟩
    obtain rfl := h.1.resolve_right far
    exact cut_off (.stay erased)
  · intro ⟨⟨path, enclosed⟩, far⟩
    refine ⟨wider path, fun c rest => enclosed c ((through rest).resolve_right fun h => ?_)⟩
    exact path.start (h.1.resolve_right far ▸ black)

/-- A hole can touch the last cell only at its upper left corner, between two black cells. -/
theorem hole_corner (last : EndsAt Z x y) {n : Site} (near : ShareCorner n (x, y))
    (white : ¬Z n) (enclosed : Enclosed width height Z n) :
    n = (x - 1, y - 1) ∧ Z (x - 1, y) ∧ Z (x, y - 1) := by
  have corner (n : Site) (near : ShareCorner n (x, y)) (white : ¬Z n) (enclosed :
      Enclosed width height Z n) :
      n = (x - 1, y - 1) := by
    have apart (u v : Int) (later : y < v ∨ (v = y ∧ x < u)) : ¬ShareCorner n (u, v) := fun touch =>
      last.escapes later (enclosed.along (.step white touch (.stay (last.white later))))
    have right := apart (x + 1) y (by omega)
    have below := apart x (y + 1) (by omega)
    simp only [ShareCorner, Prod.ext_iff] at *
    omega
  obtain rfl := corner n near white enclosed
  refine ⟨rfl, ?_, ?_⟩ <;>
  · refine byContradiction fun gap => ?_
    have := corner _ (by simp only [ShareCorner]; omega) gap
      (enclosed.along (.step white (by simp only [ShareCorner]; omega) (.stay gap)))
    simp only [Prod.ext_iff] at this
    omega

theorem holes_erase (last : EndsAt Z x y) (black : Z (x, y)) :
    pieces (SameHole width height Z) (sites width height) =
      pieces (SameHole width height (erase Z (x, y))) (sites width height) +
        indicator (¬Z (x - 1, y - 1) ∧ Enclosed width height Z (x - 1, y - 1)) := by
  have rest :
      SameHole width height (erase Z (x, y)) = Omitting (SameHole width height Z) (x - 1, y - 1) := by
    refine funext fun a => funext fun b => propext ((sameHole_erase last black a b).trans ?_)
    refine and_congr_right fun hole => not_congr ⟨fun ⟨n, path, near⟩ => ?_, fun h => ?_⟩
    · exact (hole_corner last near path.finish (hole.2.along path)).1 ▸ ⟨path, hole.2⟩
    · exact ⟨_, h.1, by simp only [ShareCorner]; omega⟩
  rw [rest, indicator]
  split
  · rename_i hole
    rw [partition_holes.pieces_omitting ⟨.stay hole.1, hole.2⟩]
    omega
  · rename_i none
    have : Omitting (SameHole width height Z) (x - 1, y - 1) = SameHole width height Z :=
      funext fun a => funext fun b => propext (and_iff_left fun h => none ⟨h.1.finish, h.2.along h.1⟩)
    rw [this, Int.add_zero]

/-- Components less holes less the local sum. -/
noncomputable def defect (width height : Nat) (Z : Site → Prop) : Int :=
  pieces (Linked ShareSide Z) (sites width height) -
    pieces (SameHole width height Z) (sites width height) -
    localSum Z

theorem defect_erase (inside : ∀ q, Z q → q ∈ sites width height) (last : EndsAt Z x y) (black :
    Z (x, y)) :
    defect width height Z = defect width height (erase Z (x, y)) := by
  have right : ¬Z (x + 1, y) := last.white
  have below : ¬Z (x, y + 1) := last.white
  have two (n) (near : ShareSide n (x, y)) (there : Z n) : n = (x - 1, y) ∨ n = (x, y - 1) := by
    rcases near.cases with rfl | rfl | rfl | rfl <;> simp_all
  have holes := holes_erase (width := width) (height := height) last black
  have sum := localSum_erase (bounded_of_inside inside) black
  unfold defect
  by_cases gap : Z (x - 1, y) ∧ Z (x, y - 1) ∧ ¬Z (x - 1, y - 1)
  · obtain ⟨left, above, white⟩ := gap
    have left' : erase Z (x, y) (x - 1, y) := ⟨left, by simp; omega⟩
    have above' : erase Z (x, y) (x, y - 1) := ⟨above, by simp; omega⟩
    simp [indicator, left, above, white, right, below] at sum
    by_cases loop : Linked ShareSide (erase Z (x, y)) (x - 1, y) (x, y - 1)
    · rw [indicator, if_pos ⟨white, loop_encloses inside last black loop⟩] at holes
      have := pieces_attached inside black (by simp [ShareSide]) above' fun n near there =>
        (two n near there.1).elim (· ▸ loop) fun h => by rw [h]; exact .stay above'
      omega
    · rw [indicator, if_neg fun h => loop (enclosure_loops inside last left white h.2)] at holes
      have := pieces_bridge inside black (by simp [ShareSide])
        (by simp [ShareSide]) left' above' two loop
      omega
  rw [indicator, if_neg fun ⟨white, enclosed⟩ => gap (and_assoc.1
    ⟨(hole_corner last (by simp only [ShareCorner]; omega) white enclosed).2, white⟩)] at holes
  by_cases alone : ¬Z (x - 1, y) ∧ ¬Z (x, y - 1)
  · simp [indicator, alone, right, below] at sum
    have := pieces_isolated inside black fun n near there =>
      (two n near there).elim (alone.1 <| · ▸ there) (alone.2 <| · ▸ there)
    omega
  · have simple : SimpleAt Z x y := by clear sum holes two; unfold SimpleAt Simple; grind
    have := simple.pieces inside black
    have := simple.localSum (bounded_of_inside inside) black
    omega

theorem defect_empty (empty : ∀ q, ¬Z q) : defect width height Z = 0 := by
  rw [defect, pieces_none fun a path => empty a path.start, pieces_none, localSum,
    total_eq (l := []) ⟨.nil, fun q h => (empty q (density_support q h)).elim⟩]
  · rfl
  · exact fun a hole =>
      EndsAt.escapes (x := 0) (y := a.2 - 1) (fun q h => (empty q h).elim) (by omega) hole.2

theorem defect_zero (inside : ∀ q, Z q → q ∈ sites width height) : defect width height Z = 0 := by
  have within (y x : Nat) (Z : Site → Prop) (inside : ∀ q, Z q → q ∈ sites width height)
      (before : ∀ q, Z q → q.2 + 1 < y ∨ (q.2 + 1 = y ∧ q.1 < x)) : defect width height Z = 0 := by
    have range (q) (h : Z q) := And.intro (mem_sites.1 (inside q h)) (before q h)
    induction y generalizing x Z with
    | zero => exact defect_empty fun q h => by have := range q h; omega
    | succ y rows =>
      clear before
      induction x generalizing Z with
      | zero => apply rows width Z inside <;> intro q h <;> have := range q h <;> omega
      | succ x ih =>
        have rest := ih (erase Z (x, y)) (fun q h => inside q h.1) fun q ⟨h, other⟩ => by
          have := range q h
          simp only [Ne, Prod.ext_iff] at other
          omega
        by_cases black : Z (x, y)
        · rwa [defect_erase inside (fun q h => by have := range q h; omega) black]
        · rwa [erase_white black] at rest
  exact within (height + 1) 0 Z inside fun q h => by have := mem_sites.1 (inside q h); omega

theorem eulerNumber_eq (X : Figure (Fin width × Fin height)) : eulerNumber X = localSum (isBlack X ·) :=
  Int.eq_of_sub_eq_zero (defect_zero isBlack_inside)

/-- Components less holes is cells less adjacent pairs plus full squares, on every grid. -/
theorem thm5_8_1 (width height : Nat) (X : Figure (Fin width × Fin height)) :
    eulerNumber X = copies [(0, 0)] X - copies [(0, 0), (1, 0)] X - copies [(0, 0), (0, 1)] X +
      copies [(0, 0), (1, 0), (0, 1), (1, 1)] X :=
  (eulerNumber_eq X).trans (localSum_copies X)

end Perceptrons
