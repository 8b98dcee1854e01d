import Pieces

/-!
# Closing a loop makes a hole, and nothing else does

Let `(x, y)` be the last black cell in reading order, with black cells to its left and above and a
white one between them. That white cell is enclosed exactly when the two black ones are linked without
`(x, y)`.
-/

namespace Perceptrons

open Classical

variable {width height : Nat} {Z : Site → Prop} {a b c : Site} {x y : Int}

abbrev WhitePath (Z : Site → Prop) := Linked ShareCorner (¬Z ·)

def Enclosed (width height : Nat) (Z : Site → Prop) (a : Site) : Prop :=
  ∀ c, WhitePath Z a c → c ∈ sites width height

theorem Enclosed.along (enclosed : Enclosed width height Z a) (path : WhitePath Z a b) :
    Enclosed width height Z b := fun c rest => enclosed c (path.trans rest)

/-- No black cell comes after `(x, y)` in reading order. -/
def EndsAt (Z : Site → Prop) (x y : Int) : Prop := ∀ q, Z q → q.2 < y ∨ (q.2 = y ∧ q.1 ≤ x)

theorem EndsAt.white (last : EndsAt Z x y) {u v : Int} (later : y < v ∨ (v = y ∧ x < u) := by omega) :
    ¬Z (u, v) := fun black => by have := last _ black; omega

/-- From a later cell, a white path leads straight down and out. -/
theorem EndsAt.escapes (last : EndsAt Z x y) {u v : Int} (later : y < v ∨ (v = y ∧ x < u)) :
    ¬Enclosed width height Z (u, v) := fun enclosed => by
  have down (n : Nat) : WhitePath Z (u, v) (u, v + n) := by
    induction n with
    | zero => simpa using Linked.stay (region := (¬Z ·)) (last.white later)
    | succ n ih => exact ih.snoc (by simp only [ShareCorner]; omega) last.white
  have := mem_sites.1 (enclosed _ (down (height + v.natAbs)))
  omega

/-! ## A loop encloses: count its crossings of the ray down from each white cell -/

/-- The signed crossing, by the step from `a` to `b`, of the ray down from just right of `q`. -/
def crossing (a b q : Site) : Int :=
  if q.2 < a.2 ∧ a.1 = q.1 ∧ b.1 = q.1 + 1 then 1
  else if q.2 < a.2 ∧ b.1 = q.1 ∧ a.1 = q.1 + 1 then -1 else 0

/-- Whether `a` lies between the rays of `q` and of its neighbour `r`. -/
def between (q r a : Site) : Int := if q.1 + 1 = r.1 ∧ a.1 = r.1 ∧ r.2 < a.2 then 1 else 0

/-- Whether `q` lies above the grid, and `a` to the right of its ray. -/
def beyond (q a : Site) : Int := if q.2 < 0 ∧ q.1 < a.1 then 1 else 0

/-- What the number of crossings by a black path from `a` to `b` satisfies. -/
structure Winding (width height : Nat) (Z : Site → Prop) (a b : Site) (turns : Site → Int) : Prop where
  jump : ∀ q r, ¬Z q → ¬Z r → ShareCorner q r → q.1 ≤ r.1 →
    turns q - turns r = between q r b - between q r a
  outside : ∀ q, q ∉ sites width height → turns q = beyond q b - beyond q a

theorem crossing_left (q : Site) :
    crossing (x - 1, y) (x, y) q = if q.2 < y ∧ x = q.1 + 1 then 1 else 0 := by
  simp only [crossing]; omega

theorem crossing_right (q : Site) :
    crossing (x + 1, y) (x, y) q = if q.2 < y ∧ x = q.1 then -1 else 0 := by
  simp only [crossing]; omega

theorem crossing_vertical (v : Int) (q : Site) : crossing (x, v) (x, y) q = 0 := by
  simp only [crossing]; omega

theorem Winding.step {turns : Site → Int} (rest : Winding width height Z b c turns)
    (inside : ∀ q, Z q → q ∈ sites width height) (ha : Z a) (hb : Z b) (near : ShareSide a b) :
    Winding width height Z a c fun q => crossing a b q + turns q where
  jump q r hq hr touch order := by
    suffices crossing a b q - crossing a b r = between q r b - between q r a by
      have := rest.jump q r hq hr touch order
      omega
    have apart : a ≠ q ∧ b ≠ q ∧ a ≠ r ∧ b ≠ r := by grind
    clear rest inside ha hb hq hr
    obtain ⟨x, y⟩ := b
    rcases near.cases with rfl | rfl | rfl | rfl <;>
    · simp only [crossing_left, crossing_right, crossing_vertical, between, ShareCorner, Ne,
        Prod.ext_iff] at apart touch ⊢
      clear near
      (repeat' split) <;> omega
  outside q out := by
    suffices crossing a b q = beyond q b - beyond q a by
      have := rest.outside q out
      omega
    have := mem_sites.1 (inside a ha)
    have := mem_sites.1 (inside b hb)
    rw [mem_sites] at out
    obtain ⟨x, y⟩ := b
    rcases near.cases with rfl | rfl | rfl | rfl <;>
    · simp only [crossing_left, crossing_right, crossing_vertical, beyond]
      omega

theorem loop_encloses (inside : ∀ q, Z q → q ∈ sites width height) (last : EndsAt Z x y)
    (black : Z (x, y)) (loop : Linked ShareSide (erase Z (x, y)) (x - 1, y) (x, y - 1)) :
    Enclosed width height Z (x - 1, y - 1) := by
  have wind {a b} (path : Linked ShareSide (erase Z (x, y)) a b) (top : b = (x, y - 1)) :
      ∃ turns, Winding width height Z a (x, y) turns ∧ turns (x - 1, y - 1) = 0 := by
    induction path with
    | stay here =>
      subst top
      have none : Winding width height Z (x, y) (x, y) fun _ => 0 := ⟨by simp, by simp⟩
      exact ⟨_, none.step inside here.1 black (by simp [ShareSide]), by simp [crossing]⟩
    | @step a n _ here near rest ih =>
      obtain ⟨turns, winding, zero⟩ := ih top
      refine ⟨_, winding.step inside here.1 rest.start.1 near, ?_⟩
      have := last a here.1
      have := last n rest.start.1
      have apart := And.intro here.2 rest.start.2
      obtain ⟨u, v⟩ := n
      rcases near.cases with rfl | rfl | rfl | rfl <;>
      · simp only [crossing_left, crossing_right, crossing_vertical, zero, Ne, Prod.ext_iff] at apart ⊢
        omega
  obtain ⟨turns, winding, zero⟩ := wind loop rfl
  have closed := winding.step inside black loop.start.1 (by simp [ShareSide])
  have constant {q r} (path : WhitePath Z q r) :
      crossing (x, y) (x - 1, y) q + turns q = crossing (x, y) (x - 1, y) r + turns r := by
    induction path with
    | stay _ => rfl
    | @step q n _ white touch rest ih =>
      have := closed.jump q n white rest.start touch
      have := closed.jump n q rest.start white (Std.Symm.symm _ _ touch)
      omega
  refine fun q path => byContradiction fun out => ?_
  have := (constant path).trans (closed.outside q out)
  have once : crossing (x, y) (x - 1, y) (x - 1, y - 1) = -1 := by simp [crossing]; omega
  omega

/-! ## An enclosure has a loop: its boundary is a flow, which leaves a component if it enters -/

/-- The flow round the level sets of `level`, summed against the changes of `side`, is zero. -/
theorem circulation (side : Site → Int) (level : Int → Int → Int) (bounded : Bounded (side · ≠ 0)) :
    total (fun (u, v) =>
      (side (u, v) - side (u - 1, v)) * (level (u - 1) v - level (u - 1) (v - 1)) -
      (side (u, v) - side (u, v - 1)) * (level u (v - 1) - level (u - 1) (v - 1))) = 0 := by
  have telescope (flow : Site → Int) (dx dy : Int) :
      let change (q : Site) := side q * flow q - side (q.1 + dx, q.2 + dy) * flow (q.1 + dx, q.2 + dy)
      Bounded (change · ≠ 0) ∧ total change = 0 := by
    have product : Bounded fun q => side q * flow q ≠ 0 :=
      bounded.mono fun q h zero => h (by simp [zero])
    refine ⟨(product.union (product.shift dx dy)).mono fun q => by simp only; omega, ?_⟩
    rw [total_sub product (product.shift dx dy), total_shift product, Int.sub_self]
  have across := telescope (fun q => level q.1 q.2 - level q.1 (q.2 - 1)) (-1) 0
  have down := telescope (fun q => level q.1 q.2 - level (q.1 - 1) q.2) 0 (-1)
  have sum := total_sub across.1 down.1
  rw [across.2, down.2] at sum
  refine Eq.trans (congrArg total (funext fun (u, v) => ?_)) sum
  simp only [Int.add_zero, ← Int.sub_eq_add_neg]
  grind

theorem enclosure_loops (inside : ∀ q, Z q → q ∈ sites width height) (last : EndsAt Z x y)
    (left : Z (x - 1, y)) (white : ¬Z (x - 1, y - 1)) (enclosed :
    Enclosed width height Z (x - 1, y - 1)) :
    Linked ShareSide (erase Z (x, y)) (x - 1, y) (x, y - 1) := by
  refine byContradiction fun split => ?_
  let side (q : Site) := indicator (Linked ShareSide (erase Z (x, y)) (x - 1, y) q)
  -- Whether the square of four cells from `(u, v)` to `(u + 1, v + 1)` meets the hole.
  let Square (u v : Int) (q : Site) := u ≤ q.1 ∧ q.1 ≤ u + 1 ∧ v ≤ q.2 ∧ q.2 ≤ v + 1
  let level (u v : Int) := indicator (∃ q, Square u v q ∧ WhitePath Z (x - 1, y - 1) q)
  have level_eq {q : Site} (white : ¬Z q) (u v : Int) (mem : Square u v q) :
      level u v = indicator (WhitePath Z (x - 1, y - 1) q) :=
    congrArg indicator (propext ⟨fun ⟨r, _, path⟩ =>
      path.snoc (by simp only [ShareCorner, Square] at *; omega) white, fun path => ⟨q, mem, path⟩⟩)
  -- Along any other edge, the side stays or the levels on its two banks are equal.
  have still (q r : Site) (u v u' v' : Int) (near : ShareSide q r) (other : r ≠ (x, y))
      (order : q.1 ≤ r.1 ∧ q.2 ≤ r.2) (banks :
      Square u v q ∧ Square u v r ∧ Square u' v' q ∧ Square u' v' r) :
      (side r - side q) * (level u v - level u' v') = 0 := by
    by_cases hq : ¬Z q
    · simp [level_eq hq u v banks.1, level_eq hq u' v' banks.2.2.1]
    by_cases hr : ¬Z r
    · simp [level_eq hr u v banks.2.1, level_eq hr u' v' banks.2.2.2]
    have hr := not_not.1 hr
    have earlier : q ≠ (x, y) := by
      have := last r hr
      simp only [Ne, Prod.ext_iff] at other ⊢
      omega
    have : side r = side q := congrArg indicator (propext
      ⟨(·.snoc (Std.Symm.symm _ _ near) ⟨not_not.1 hq, earlier⟩), (·.snoc near ⟨hr, other⟩)⟩)
    simp [this]
  have zero := circulation side level ((bounded_of_inside inside).mono fun q h =>
    byContradiction fun white => h (if_neg fun path => white path.finish.1))
  rw [total_single (x, y)] at zero
  · have here : side (x, y) = 0 := if_neg fun path => path.finish.2 rfl
    have above : side (x, y - 1) = 0 := if_neg split
    have before : side (x - 1, y) = 1 := if_pos (.stay ⟨left, by simp; omega⟩)
    have hole : level (x - 1) (y - 1) = 1 :=
      (level_eq white _ _ (by simp only [Square]; omega)).trans (if_pos (.stay white))
    have open_air : level (x - 1) y = 0 :=
      (level_eq (q := (x, y + 1)) last.white _ _ (by simp only [Square]; omega)).trans
        (if_neg fun path => last.escapes (by omega) (enclosed.along path))
    simp [here, above, before, hole, open_air] at zero
  · intro (u, v) other
    simp only
    rw [still (other := other), still (other := other)]
    · rfl
    all_goals simp only [ShareSide, Square, true_and]; omega

end Perceptrons
