import Parity
import Rows

/-!
# Bounded order cannot tell a cut from a dot

Wires run down the figure, and one cell in its middle row is white. Above that row each of some bits,
if it is set, shifts the wires near the middle by one place, and below it the shifts are undone. So each
cell depends on one bit, but which wire is cut depends on their sum. Join the wires so that cutting
one of them breaks a loop or a bridge, and cutting another only detaches a dot, by turns. A predicate
that told the two apart would compute parity, which has unbounded order.
-/

namespace Perceptrons.Rows

variable {n : Nat} {f g : Figure (Fin (n + 1)) → List Row} {R T : Figure (Fin (n + 1)) → Row}

/-- The wires `r`, of which the one at `s` is cut. -/
abbrev severed (r : Row) (s : Int) : List Row := [r, cut r s, r]

/-- The wire at `p` moves left to `q` along the row `t`, and back below the cut. -/
theorem detour {r t r' : Row} {q p s s' : Int} (order : q < p) (wire : r p)
    (clear : ∀ z, q - 1 ≤ z → z ≤ p + 1 → r z → z = p) (ht : ∀ z, t z ↔ r z ∨ q ≤ z ∧ z ≤ p)
    (hr : ∀ z, r' z ↔ r z ∧ z ≠ p ∨ z = q) (follows : s = p ∧ s' = q ∨ s' = s ∧ (s < q ∨ p < s)) :
    severed r s ≃ [r, t, r', cut r' s', r', t, r] :=
  calc [r, cut r s, r]
    _ ≃ [r, r, cut r s, r, r] := (repeated.symm.under [r, cut r s]).trans repeated.symm
    _ ≃ [r, t, cut r s, r, r] := by grow leftward q p
    _ ≃ [r, t, cut r s, t, r] := by grow leftward q p
    _ ≃ [r, t, cut r' s', t, r] := by
      rcases follows with ⟨rfl, rfl⟩ | ⟨rfl, _⟩
      · rw [show cut r s = cut r' s' from Row.ext (by cells)]
        exact .refl
      · calc _ ≃ [r, t, cut t s', t, r] := by grow leftward q p
          _ ≃ _ := by shrink rightward q p
    _ ≃ [r, t, r', cut r' s', t, r] := by grow inserted
    _ ≃ _ := by grow inserted

/-- Up to likeness, the figure can be drawn so that each cell depends on one bit. -/
def Drawable (f : Figure (Fin (n + 1)) → List Row) : Prop :=
  ∃ rows : List (Figure (Fin (n + 1)) → Row), (∀ r ∈ rows, Local r) ∧ ∀ X, f X ≃ rows.map (· X)

theorem Drawable.alike (drawable : Drawable g) (same : ∀ X, f X ≃ g X) : Drawable f :=
  drawable.imp fun _ h => ⟨h.1, fun X => (same X).trans (h.2 X)⟩

theorem Drawable.append (first : Drawable f) (second : Drawable g) : Drawable fun X => f X ++ g X := by
  obtain ⟨upper, each, first⟩ := first
  obtain ⟨lower, each', second⟩ := second
  refine ⟨upper ++ lower, List.forall_mem_append.2 ⟨each, each'⟩, fun X => ?_⟩
  simpa using ((first X).over _).trans ((second X).under _)

theorem Local.drawable (row : Local R) : Drawable fun X => [R X] := ⟨[R], by simpa, fun _ => .refl⟩

theorem Local.around (row : Local R) (inner : Drawable f) : Drawable fun X => R X :: (f X ++ [R X]) :=
  row.drawable.append (inner.append row.drawable)

theorem Finite.fixed {r : Row} (finite : Finite r) : Local fun _ : Figure (Fin (n + 1)) => r :=
  ⟨finite.imp fun _ bound _ => bound, fun _ => ⟨0, fun _ _ _ => .rfl⟩⟩

theorem drawable_fixed {L : List Row} (finite : ∀ r ∈ L, Finite r) :
    Drawable fun _ : Figure (Fin (n + 1)) => L :=
  ⟨L.map fun r _ => r, List.forall_mem_map.2 fun r mem => (finite r mem).fixed,
    fun _ => by simpa [Function.comp_def] using Alike.refl⟩

/-- A row that is fixed between `low` and `high` may be changed there by one bit. -/
theorem Local.edit (row : Local R) (v : Fin (n + 1)) (low high : Int)
    (outside : ∀ X z, z < low ∨ high < z → (T X z ↔ R X z))
    (inside : ∀ X Y z, low ≤ z → z ≤ high → X v = Y v → (T X z ↔ T Y z)) : Local T := by
  obtain ⟨N, bound⟩ := row.bounded
  refine ⟨⟨N + low.natAbs + high.natAbs + 1, fun X z black => ?_⟩, fun z => ?_⟩
  · have := fun out => bound X z ((outside X z out).1 black)
    omega
  · by_cases out : z < low ∨ high < z
    · simpa only [outside _ z out] using row.single z
    · exact ⟨v, fun X Y => inside X Y z (by omega) (by omega)⟩

theorem no_detour (r : Row) (s : Int) : severed r s ≃ [r, r, r, cut r s, r, r, r] :=
  have twice {rest} : r :: rest ≃ r :: r :: r :: rest := repeated.symm.trans repeated.symm
  (twice.under [r, cut r s]).trans twice

/-- The bits choose which wire is cut. The wires lie two cells apart from `c` on, with room on the left.
A set bit moves the first wire into that room, and then each of the others into the gap left. -/
theorem drawable_severed (c : Int) (bits : List (Fin (n + 1))) (row : Local R)
    (wires : ∀ X z, c - 2 * bits.length - 1 ≤ z → z ≤ c + 2 * bits.length + 1 →
      (R X z ↔ c ≤ z ∧ (z - c) % 2 = 0)) :
    Drawable fun X => severed (R X) (c + 2 * (bits.countP X : Nat)) := by
  induction bits generalizing R with
  | nil =>
    exact row.around (row.edit (T := fun X => cut (R X) (c + 2 * (0 : Nat))) 0 c c
      (by clear wires; cells) (by clear wires; cells)).drawable
  | cons v bits ih =>
    simp only [List.length_cons, List.countP_cons] at wires ⊢
    have few (X : Figure (Fin (n + 1))) : bits.countP X ≤ bits.length := List.countP_le_length
    generalize bits.length = m at *
    let room := c - 2 * m - 2
    let edited (add : Row) (gap : Int) (X : Figure (Fin (n + 1))) : Row := fun z =>
      if X v then R X z ∧ z ≠ gap ∨ add z else R X z
    have edits (add : Row) (gap : Int) (near : ∀ z, add z ∨ z = gap → room ≤ z ∧ z ≤ c + 2 * m + 2) :
        Local (edited add gap) := by
      clear ih few
      exact row.edit v room (c + 2 * m + 2) (by grind) (by grind)
    have idle {X} (unset : X v = false) (add gap) : edited add gap X = R X := by simp [edited, unset]
    let place (gap : Nat) (X : Figure (Fin (n + 1))) : Int :=
      c + 2 * (bits.countP X + if X v ∧ gap ≤ bits.countP X then 1 else 0 : Nat)
    have shifted :=
      ih (R := edited (point room) (c + 2 * (m + 1 : Nat))) (edits _ _ (by clear ih edits; cells))
      (by clear ih edits idle; simp only [edited]; cells)
    clear ih
    suffices moves : ∀ gap : Nat, gap ≤ m + 1 →
        Drawable (fun X => severed (edited (point room) (c + 2 * gap) X) (place gap X)) → Drawable _ by
      refine moves (m + 1) (Nat.le_refl _) (shifted.alike fun X => ?_)
      simp only [place, show ¬m + 1 ≤ bits.countP X from Nat.not_le.2 (Nat.lt_succ_of_le (few X)),
        and_false, if_false]
      exact .refl
    clear shifted few
    intro gap
    induction gap with
    | zero =>
      refine fun _ inner =>
        (row.around ((edits (span room c) c (by clear edits; cells)).around inner)).alike
        fun X => ?_
      cases bit : X v
      · simpa [idle bit, place, bit] using no_detour ..
      · have wires := wires X
        clear inner edits idle
        apply detour (q := room) (p := c) <;> (try simp only [edited, place, bit]) <;> cells
    | succ gap ih =>
      refine fun _ inner => ih (by omega) ?_
      clear ih
      have before := edits (point room) (c + 2 * gap) (by clear edits; cells)
      have during := edits (union (point room) (span (c + 2 * gap) (c + 2 * gap + 2))) room
        (by clear edits; cells)
      refine (before.around (during.around inner)).alike fun X => ?_
      cases bit : X v
      · simpa [idle bit, place, bit] using no_detour ..
      · have wires := wires X
        clear inner edits idle before during
        apply detour (q := c + 2 * gap) (p := c + 2 * gap + 2) <;>
          (try simp only [edited, place, bit]) <;> cells

/-- Two stacks are alike if the parity of any number of bits can choose between them. -/
theorem alike_of_parity {A B : List Row} (switch : ∀ n, ∃ f : Figure (Fin (n + 1)) → List Row,
    Drawable f ∧ ∀ X, (parity _ X → f X ≃ A) ∧ (¬parity _ X → f X ≃ B)) : A ≃ B := by
  refine ⟨fun Ψ invariant top bottom => Classical.byContradiction fun differ => ?_⟩
  obtain ⟨k, order⟩ := invariant.order
  obtain ⟨f, drawable, choice⟩ := switch k
  obtain ⟨C, holds⟩ : ∃ C, Ψ (top ++ (C ++ bottom)) := Classical.byContradiction fun none =>
    differ (iff_of_false (not_exists.1 none A) (not_exists.1 none B))
  have finite := invariant.finite _ holds
  obtain ⟨rows, each, drawn⟩ := (drawable_fixed (L := top) fun r mem => finite r (by simp [mem])).append
    (drawable.append (drawable_fixed (L := bottom) fun r mem => finite r (by simp [mem])))
  obtain ⟨p, degree, signs⟩ := (order k rows each).strict
  have shown {X C} (same : f X ≃ C) : Ψ (rows.map (· X)) ↔ Ψ (top ++ (C ++ bottom)) := by
    simpa using ((drawn X).symm.trans ((same.over bottom).under top)).agree Ψ invariant [] []
  have odd (X) (h : parity _ X) := propext (shown ((choice X).1 h)) ▸ signs X
  have even (X) (h : ¬parity _ X) := propext (shown ((choice X).2 h)) ▸ signs X
  suffices OrderAtMost (parity (k + 1)) k by have := (thm3_1 (k + 1)).1 k this; omega
  clear shown signs drawn choice order switch finite each
  by_cases Ψ (top ++ (A ++ bottom))
  · exact degree.orderAtMost fun X => by have := odd X; have := even X; grind
  · exact (degree.scale (-1)).orderAtMost fun X => by have := odd X; have := even X; grind

abbrev legs (left right : Int) : Row := union (point left) (point right)

/-- A dot on a line of its own. -/
abbrev dot : List Row := [blank, point 0, blank]

section Meander

/-! A bar from `c` to `e` has `wires` hanging from it. At each of the `dips`, which lie between two
wires, it runs along the bottom and not the top. Any other wire is a stalk. -/

variable (c e : Int) (wires dips : Row)

abbrev roofs : Row := fun z => c ≤ z ∧ z ≤ e ∧ ¬dips z

abbrev meander (s : Int) : List Row :=
  [legs c e, roofs c e dips] ++ (severed wires s ++ [union wires dips, blank])

variable {c e wires dips} {s : Int} (within : ∀ z, wires z → c ≤ z ∧ z ≤ e)
  (between : ∀ z, dips z → wires (z - 1) ∧ ¬wires z ∧ wires (z + 1))

include within between

theorem meander_thin :
    meander c e wires dips s ≃ [legs c e, roofs c e dips, cut wires s, union wires dips, blank] :=
  calc [legs c e, roofs c e dips, wires, cut wires s, wires, union wires dips, blank]
    _ ≃ [legs c e, roofs c e dips, cut wires s, wires, union wires dips, blank] := by shrink inserted
    _ ≃ _ := by shrink inserted

theorem meander_stalk (stalk : wires s) (left : ¬wires (s - 1) ∧ ¬dips (s - 1))
    (right : ¬wires (s + 1) ∧ ¬dips (s + 1)) : meander c e wires dips s ≃ [legs c e, span c e] ++ dot :=
  calc _ ≃ _ := meander_thin within between
    _ ≃ [legs c e, roofs c e dips, cut (union wires dips) s, union wires dips, blank] := by grow upward
    _ ≃ [legs c e, span c e, cut (union wires dips) s, union wires dips, blank] := by grow upward
    _ ≃ [legs c e, span c e, cut (union wires dips) s, point s, blank] := by shrink downward
    _ ≃ [legs c e, span c e, blank, point s, blank] := by shrink downward
    _ ≃ _ := (slide s 0).under [_, _]

theorem meander_dip (dip : dips (s + 1)) (left : ¬wires (s - 1) ∧ ¬dips (s - 1)) :
    meander c e wires dips s ≃ [legs c e, blank] :=
  let rest := cut (cut (union wires dips) s) (s + 1)
  calc _ ≃ _ := meander_thin within between
    _ ≃ [legs c e, roofs c e dips, rest, union wires dips, blank] := by unfold rest; grow upward
    _ ≃ [legs c e, cut (span c e) (s + 1), rest, union wires dips, blank] := by unfold rest; grow upward
    _ ≃ [legs c e, cut (span c e) (s + 1), rest, rest, blank] := by
      unfold rest; shrink leftward s (s + 1)
    _ ≃ [legs c e, cut (span c e) (s + 1), rest, blank] := repeated.under [_, _]
    _ ≃ [legs c e, cut (span c e) (s + 1), blank] := by unfold rest; shrink inserted
    _ ≃ [legs c e, union (point c) (span (s + 2) e), blank] := by shrink rightward c s
    _ ≃ [legs c e, legs c e, blank] := by shrink leftward s e
    _ ≃ _ := repeated

end Meander

/-- A second leg may stretch out to the right, and the bar below with it. -/
theorem stretch {c e : Int} (far : c + 2 ≤ e) :
    [legs c (c + 2), cut (span c e) (c + 1), legs c e, span c e, blank] ≃
      [legs c (c + 2), span c (c + 2), blank] :=
  calc _ ≃ [legs c (c + 2), cut (span c e) (c + 1), cut (span c e) (c + 1), span c e, blank] := by
        grow leftward (c + 2) e
    _ ≃ [legs c (c + 2), cut (span c e) (c + 1), span c e, blank] := repeated.under [_]
    _ ≃ [legs c (c + 2), span c e, blank] := by shrink inserted
    _ ≃ _ := by shrink rightward c e

theorem stretch_open {c e : Int} (far : c + 2 ≤ e) :
    [legs c (c + 2), cut (span c e) (c + 1), legs c e, blank] ≃ [legs c (c + 2), blank] :=
  calc _ ≃ [legs c (c + 2), cut (span c e) (c + 1), blank] := by shrink inserted
    _ ≃ [legs c (c + 2), legs c (c + 2), blank] := by shrink rightward c e
    _ ≃ _ := repeated

/-- Breaking the bar between two legs is like adding a dot. Every fourth wire starts a dip, and each
bit shifts the wires twice. -/
theorem bar_dot (c : Int) : [legs c (c + 2), span c (c + 2)] ++ dot ≃ [legs c (c + 2), blank] := by
  refine alike_of_parity fun n => ?_
  let e := c + 8 * n + 6
  let wires : Row := fun z => c ≤ z ∧ z ≤ e ∧ (z - c) % 2 = 0
  let dips : Row := fun z => c ≤ z ∧ z ≤ e ∧ (z - c) % 8 = 1
  let top := [legs c (c + 2), cut (span c e) (c + 1), legs c e, roofs c e dips]
  let bits := List.finRange (n + 1)
  have finite {r : Row} (within : ∀ z, r z → c ≤ z ∧ z ≤ e) : Finite r :=
    ⟨c.natAbs + e.natAbs + 1, fun z black => by have := within z black; omega⟩
  have within (z) (wire : wires z) : c ≤ z ∧ z ≤ e := ⟨wire.1, wire.2.1⟩
  have between (z) : dips z → wires (z - 1) ∧ ¬wires z ∧ wires (z + 1) := by
    simp only [wires, dips]; omega
  have middle := drawable_severed c (bits ++ bits) (R := fun _ => wires) (finite within).fixed
    (by simp [bits, wires]; omega)
  refine ⟨_, (drawable_fixed (L := top) ?_).append
    (middle.append (drawable_fixed (L := [union wires dips, blank]) ?_)), fun X => ?_⟩
  iterate 2
    simp only [top, List.forall_mem_cons, List.not_mem_nil, false_implies, implies_true, and_true]
    and_intros <;> refine finite fun z => ?_ <;>
      simp only [union, point, span, cut, roofs, blank, wires, dips, false_implies] <;> omega
  have few : size X ≤ n + 1 := Nat.le_trans List.countP_le_length (by simp)
  have twice : (bits ++ bits).countP X = size X + size X := List.countP_append
  simp only [twice, parity]
  refine ⟨fun odd => ((meander_stalk within between ?_ ?_ ?_).under [_, _]).trans
      ((stretch (by omega)).over [point 0, blank]),
    fun even => ((meander_dip within between ?_ ?_).under [_, _]).trans (stretch_open (by omega))⟩
  all_goals simp only [wires, dips]; omega

/-- So is cutting the last row anywhere between two black cells and under a white one. -/
theorem cut_dot {a b : Row} (x : Int) (bar : b (x - 1) ∧ b x ∧ b (x + 1)) (white : ¬a x) :
    [a, b] ++ dot ≃ [a, cut b x, blank] := by
  obtain ⟨c, rfl⟩ : ∃ c, x = c + 1 := ⟨x - 1, by omega⟩
  calc [a, b, blank, point 0, blank]
    _ ≃ [a, b, span c (c + 2), blank, point 0, blank] := by grow inserted
    _ ≃ [a, cut b (c + 1), span c (c + 2), blank, point 0, blank] := by shrink upward
    _ ≃ [a, cut b (c + 1), legs c (c + 2), span c (c + 2), blank, point 0, blank] := by grow inserted
    _ ≃ [a, cut b (c + 1), legs c (c + 2), blank] := (bar_dot c).under [_, _]
    _ ≃ _ := by shrink inserted

end Perceptrons.Rows
