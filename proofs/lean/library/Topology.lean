import EulerOrder
import Masks
import Reduction

/-!
# Bounded order sees only the Euler number

Carry a predicate on grids over to the plane and to lists of rows. Any two figures are alike once each
has some dots below it. Likeness keeps the Euler number, which is itself of bounded order, so figures
of equal Euler number need equally many dots, and those cancel.
-/

namespace Perceptrons

open Classical Rows

variable {width height : Nat} {ψ : ∀ width height, Predicate (Fin width × Fin height)} {Z : Site → Prop}
  {X : Figure (Fin width × Fin height)} {A B L : List Row}

/-! ## From grids to the plane -/

/-- `X` is the region `Z`, moved into a grid. -/
def Shows (X : Figure (Fin width × Fin height)) (Z : Site → Prop) : Prop :=
  ∃ dx dy : Int, Z = fun p => isBlack X (p.1 + dx, p.2 + dy) = true

theorem Shows.bounded (shows : Shows X Z) : Bounded Z :=
  let ⟨dx, dy, same⟩ := shows; same ▸ (bounded_of_inside (isBlack_inside (X := X))).shift dx dy

theorem Shows.eulerNumber (shows : Shows X Z) : eulerNumber X = localSum Z := by
  obtain ⟨dx, dy, rfl⟩ := shows
  exact (eulerNumber_eq X).trans (localSum_shift (bounded_of_inside isBlack_inside) dx dy).symm

/-- The part of `Z` within `N` cells of the origin. -/
noncomputable def window (N : Nat) (Z : Site → Prop) : Figure (Fin (2 * N) × Fin (2 * N)) :=
  fun c => Z (c.1.val - N, c.2.val - N)

theorem isBlack_window {N : Nat} (bound : ∀ p, Z p → p.1.natAbs < N ∧ p.2.natAbs < N) (p : Site) :
    isBlack (window N Z) p ↔ Z (p.1 - N, p.2 - N) := by
  unfold isBlack
  split
  · rename_i inside
    simp only [window, decide_eq_true_eq, Int.toNat_of_nonneg inside.1,
      Int.toNat_of_nonneg inside.2.2.1]
  · exact iff_of_false nofun fun black => by have := bound _ black; omega

theorem shows_window {N : Nat} (bound : ∀ p, Z p → p.1.natAbs < N ∧ p.2.natAbs < N) :
    Shows (window N Z) Z := ⟨N, N, by simp only [isBlack_window bound, Int.add_sub_cancel]⟩

def OnPlane (ψ : ∀ width height, Predicate (Fin width × Fin height)) (Z : Site → Prop) : Prop :=
  ∃ width height X, Shows X Z ∧ ψ width height X

theorem OnPlane.bounded : OnPlane ψ Z → Bounded Z := fun ⟨_, _, _, shows, _⟩ => shows.bounded

theorem Topological.onPlane (topological : Topological ψ) (shows : Shows X Z) :
    OnPlane ψ Z ↔ ψ _ _ X := by
  refine ⟨fun ⟨_, _, Y, ⟨ex, ey, other⟩, holds⟩ => ?_, fun holds => ⟨_, _, X, shows, holds⟩⟩
  obtain ⟨dx, dy, rfl⟩ := shows
  refine (topological.move X Y (ex - dx) (ey - dy) fun x y => Bool.eq_iff_iff.2 ?_).2 holds
  have swap (a d e : Int) : a - d + e = a + (e - d) := by omega
  simpa only [Int.sub_add_cancel, swap x dx ex, swap y dy ey] using
    iff_of_eq (congrFun other (x - dx, y - dy))

theorem onPlane_lower : OnPlane ψ (fun p => Z (p.1, p.2 - 1)) ↔ OnPlane ψ Z := by
  refine exists_congr fun _ => exists_congr fun _ => exists_congr fun X => and_congr_left fun _ => ?_
  refine exists_congr fun dx =>
    ⟨fun ⟨dy, same⟩ => ⟨1 + dy, funext fun p => ?_⟩, fun ⟨dy, same⟩ => ⟨dy - 1, ?_⟩⟩
  · simpa only [Int.add_sub_cancel, Int.add_assoc] using congrFun same (p.1, p.2 + 1)
  · have swap (a : Int) : a - 1 + dy = a + (dy - 1) := by omega
    simp only [same, swap]

theorem Topological.erase_simple (topological : Topological ψ) {x y : Int} (simple : SimpleAt Z x y) :
    OnPlane ψ Z ↔ OnPlane ψ (erase Z (x, y)) := by
  by_cases white : ¬Z (x, y)
  · rw [erase_white white]
  have black := not_not.1 white
  by_cases unbounded : ¬Bounded Z
  · refine iff_of_false (mt OnPlane.bounded unbounded) fun holds => unbounded ?_
    have one : Bounded (· = (x, y)) :=
      ⟨x.natAbs + y.natAbs + 1, fun p h => by subst h; simp only; omega⟩
    exact (one.union holds.bounded).mono fun p h => (em _).imp_right (And.intro h)
  obtain ⟨N, bound⟩ := not_not.1 unbounded
  have bound' (p) (h : erase Z (x, y) p) := bound p h.1
  have within := bound _ black
  have same : components (window N Z) = components (window N (erase Z (x, y))) := by
    have swap (a : Int) : a + N - 1 - N = a - 1 ∧ a + N + 1 - N = a + 1 := by omega
    refine (SimpleAt.pieces (x := x + N) (y := y + N) ?_ isBlack_inside ?_).trans ?_
    · simpa only [SimpleAt, isBlack_window bound, swap, Int.add_sub_cancel] using simple
    · simpa only [isBlack_window bound, Int.add_sub_cancel] using black
    · refine congrArg (fun Z => pieces (Linked ShareSide Z) _) (funext fun p => propext ?_)
      rw [isBlack_window bound']
      exact and_congr (isBlack_window bound p) (by simp only [Ne, Prod.ext_iff]; omega)
  have euler := simple.localSum ⟨N, bound⟩ black
  rw [← (shows_window bound).eulerNumber, ← (shows_window bound').eulerNumber] at euler
  rw [topological.onPlane (shows_window bound), topological.onPlane (shows_window bound')]
  refine topological.deform _ _ (⟨(x + N).toNat, by omega⟩, ⟨(y + N).toNat, by omega⟩)
    (fun c other => ?_) same
    (by unfold eulerNumber at euler; omega)
  refine decide_eq_decide.2 (and_iff_left ?_).symm
  simp only [Ne, Prod.ext_iff, Fin.ext_iff] at other ⊢
  omega

/-! ## From the plane to rows -/

def drawing : List Row → Site → Prop
  | [], _ => False
  | r :: L, p => if p.2 = 0 then r p.1 else drawing L (p.1, p.2 - 1)

theorem drawing_range {p : Site} (black : drawing L p) : 0 ≤ p.2 ∧ p.2 < L.length ∧ ∃ r ∈ L, r p.1 := by
  induction L generalizing p with
  | nil => contradiction
  | cons r L ih =>
    simp only [drawing] at black
    split at black
    · exact ⟨by omega, by simp; omega, r, by simp, black⟩
    · obtain ⟨_, _, r, mem, h⟩ := ih black
      exact ⟨by omega, by simp only [List.length_cons] at *; omega, r, by simp [mem], h⟩

theorem drawing_append (x y : Int) :
    drawing (A ++ B) (x, y) ↔
        if y < A.length then drawing A (x, y) else drawing B (x, y - A.length) := by
  induction A generalizing y with
  | nil => have := @drawing_range B (x, y); simp [drawing]; grind
  | cons r A ih => simp only [List.cons_append, drawing, ih, List.length_cons]; clear ih; grind

theorem drawing_row {r : Row} (mem : r ∈ L) : ∃ y, ∀ x, r x → drawing L (x, y) := by
  obtain ⟨A, B, rfl⟩ := List.append_of_mem mem
  exact ⟨A.length, by simp [drawing_append, drawing]⟩

theorem drawing_blank : drawing (L ++ [blank]) = drawing L := funext fun (x, y) => propext (by
  have := @drawing_range L (x, y)
  simp only [drawing_append, drawing, blank]
  grind)

theorem drawing_local {n : Nat} {rows : List (Figure (Fin (n + 1)) → Row)} (each :
    ∀ r ∈ rows, Local r) :
    (∃ N : Nat, ∀ X p, drawing (rows.map (· X)) p → p.1.natAbs < N ∧ p.2.natAbs < N) ∧
      ∀ p, ∃ v, ∀ X Y, X v = Y v → (drawing (rows.map (· X)) p ↔ drawing (rows.map (· Y)) p) := by
  induction rows with
  | nil => exact ⟨⟨0, nofun⟩, fun _ => ⟨0, fun _ _ _ => .rfl⟩⟩
  | cons r rows ih =>
    rw [List.forall_mem_cons] at each
    obtain ⟨⟨N, lower⟩, single⟩ := ih each.2
    obtain ⟨M, first⟩ := each.1.bounded
    simp only [List.map, drawing]
    refine ⟨⟨M + N + 1, fun X p black => ?_⟩, fun p => ?_⟩
    · split at black
      · have := first X _ black; omega
      · have := lower X _ black; omega
    · by_cases top : p.2 = 0 <;> simp only [top, if_true, if_false]
      · exact each.1.single _
      · exact single _

theorem Topological.invariant (topological : Topological ψ) {k : Nat}
    (order : ∀ width height, OrderAtMost (ψ width height) k) :
    Invariant fun L => OnPlane ψ (drawing L) where
  finite L holds r mem :=
    let ⟨y, row⟩ := drawing_row mem
    holds.bounded.imp fun _ bound x black => (bound _ (row x black)).1
  above L := by
    refine .trans (iff_of_eq (congrArg _ (funext fun p => propext ?_))) onPlane_lower
    have := @drawing_range L (p.1, p.2 - 1)
    simp only [drawing, blank]
    grind
  below L := by rw [drawing_blank]
  flip top bottom a b b' c x same simple := by
    have simple' : Simple (a (x - 1)) (a x) (a (x + 1)) (b' (x - 1)) (b' (x + 1)) (c (x - 1)) (c x)
        (c (x + 1)) := by
      rwa [← same _ (by omega), ← same _ (by omega)]
    have rows (m : Int) : ¬m + 1 < m ∧ ¬m + 1 + 1 < m ∧ m + 1 - m = 1 ∧ m + 1 + 1 - m = 2 := by omega
    rw [topological.erase_simple (x := x) (y :=
      top.length + 1) (by simpa [SimpleAt, drawing_append, drawing, rows] using simple),
      topological.erase_simple (Z := drawing (top ++ a :: b' :: c :: bottom)) (x := x) (y :=
        top.length + 1)
        (by simpa [SimpleAt, drawing_append, drawing, rows] using simple')]
    refine iff_of_eq (congrArg _ (funext fun (u, v) => propext ?_))
    simp only [erase, drawing_append, drawing, Ne, Prod.ext_iff]
    clear simple simple' rows
    grind
  order := ⟨k, fun n rows each => by
    obtain ⟨⟨N, bound⟩, single⟩ := drawing_local each
    obtain ⟨P, small, computes⟩ := order (2 * N) (2 * N)
    refine ((degree_value fun term mem => Int.ofNat_le.2 (small term mem)).affine
      (fun X => window N (drawing (rows.map (· X)))) fun c => ?_).orderAtMost fun X =>
        (computes _).trans (topological.onPlane (shows_window (bound X))).symm
    obtain ⟨v, sees⟩ := single (c.1.val - N, c.2.val - N)
    exact degree_local [v] _ fun X Y same => by
      simp only [cell, window, decide_eq_true_eq, sees X Y (same v (by simp))]⟩

theorem rows_of_figure (X : Figure (Fin width × Fin height)) :
    ∃ L, (∀ r ∈ L, Finite r) ∧ Shows X (drawing (blank :: L)) := by
  let row (y : Nat) : Row := fun x => isBlack X (x, y)
  refine ⟨(List.range height).map row, List.forall_mem_map.2 fun y _ =>
    ⟨width, fun x black => ?_⟩, 0, -1, ?_⟩
  · have := mem_sites.1 (isBlack_inside _ black)
    omega
  have first (n : Nat) (x y : Int) :
      drawing ((List.range n).map row) (x, y) ↔ 0 ≤ y ∧ y < n ∧ isBlack X (x, y) := by
    induction n with
    | zero => simp [drawing]; omega
    | succ n ih =>
      simp only [List.range_succ, List.map_append, drawing_append, ih, List.map, drawing,
        List.length_map, List.length_range]
      grind
  refine funext fun p => propext ?_
  have := fun black => mem_sites.1 (isBlack_inside (X := X) (p.1, p.2 - 1) black)
  simp only [drawing, first, blank, Int.add_zero, ← Int.sub_eq_add_neg]
  clear first
  grind

/-! ## The Euler number counts the dots -/

theorem topological_of_eulerNumber (f : Int → Prop) : Topological fun _ _ X => f (eulerNumber X) where
  move X Y dx dy same := by
    rw [eulerNumber_eq X, Shows.eulerNumber (X := Y) ⟨dx, dy, rfl⟩]
    simp only [← same]
  deform X Y _ _ components holes := by simp only [eulerNumber, components, holes]

theorem Rows.Alike.localSum_eq (alike : A ≃ B) (first : Bounded (drawing A)) (second :
    Bounded (drawing B)) :
    localSum (drawing A) = localSum (drawing B) := by
  obtain ⟨_, first⟩ := first
  obtain ⟨_, second⟩ := second
  have agree (t : Int) : t ≤ localSum (drawing A) ↔ t ≤ localSum (drawing B) := by
    have topological := topological_of_eulerNumber (t ≤ ·)
    have := alike.agree _ (topological.invariant (thm5_8_1_order · · t)) [] []
    simpa only [List.nil_append, List.append_nil, topological.onPlane (shows_window first),
      topological.onPlane (shows_window second), (shows_window first).eulerNumber,
      (shows_window second).eulerNumber] using this
  exact Int.le_antisymm ((agree _).1 (Int.le_refl _)) ((agree _).2 (Int.le_refl _))

theorem localSum_dots (bounded : Bounded (drawing A)) (i : Nat) :
    Bounded (drawing (withDots A i)) ∧ localSum (drawing (withDots A i)) =
        localSum (drawing A) + i := by
  induction i generalizing A with
  | zero => simpa [withDots, dots, drawing_blank] using bounded
  | succ i ih =>
    have range {x y : Int} (black : drawing A (x, y)) : y < A.length := (drawing_range black).2.1
    have dotted (x y : Int) :
        drawing (A ++ [blank, point 0]) (x, y) ↔ drawing A (x, y) ∨ x = 0 ∧ y = A.length + 1 := by
      simp only [drawing_append, drawing, blank, point]
      clear ih
      grind
    have one : Bounded fun p => p.1 = 0 ∧ p.2 = A.length + 1 := ⟨A.length + 2, fun _ _ => by omega⟩
    have bounded' : Bounded (drawing (A ++ [blank, point 0])) :=
      (bounded.union one).mono fun p => (dotted p.1 p.2).1
    have change := localSum_erase bounded' ((dotted 0 _).2 (.inr ⟨rfl, rfl⟩))
    have old : erase (drawing (A ++ [blank, point 0])) (0, A.length + 1) = drawing A :=
      funext fun (x, y) => propext (by simp only [erase, dotted]; clear ih change dotted; grind)
    have white (x y : Int) (low : A.length ≤ y) (other : x ≠ 0 ∨ y ≠ A.length + 1) :
        drawing (A ++ [blank, point 0]) (x, y) = False :=
      eq_false fun black => by have := ((dotted x y).1 black).imp_left range; omega
    simp (disch := omega) only [old, white, false_and, indicator, if_false] at change
    have same : withDots A (i + 1) = withDots (A ++ [blank, point 0]) i := by simp [withDots, dots]
    obtain ⟨bounded, sum⟩ := ih bounded'
    exact same ▸ ⟨bounded, by omega⟩

theorem Shows.inked (shows : Shows X (drawing L)) (nonempty : ∃ c, X c = true) : Inked L := by
  obtain ⟨c, black⟩ := nonempty
  obtain ⟨dx, dy, same⟩ := shows
  have : drawing L (c.1.val - dx, c.2.val - dy) := by
    simpa only [same, Int.sub_add_cancel, isBlack_cell] using black
  exact (drawing_range this).2.2.imp fun _ h => ⟨h.1, _, h.2⟩

/-- On figures that are not empty, a topological predicate of bounded order is a function of the Euler
number. -/
theorem thm5_9 (ψ : ∀ width height, Predicate (Fin width × Fin height)) (k : Nat)
    (topological : Topological ψ) (order : ∀ width height, OrderAtMost (ψ width height) k) :
    ∃ f : Int → Prop, ∀ width height X, (∃ c, X c = true) → (ψ width height X ↔ f (eulerNumber X)) := by
  refine ⟨fun e =>
    ∃ w h Y, (∃ c, Y c = true) ∧ eulerNumber Y = e ∧ ψ w h Y, fun width height X inkedX =>
    ⟨fun holds => ⟨_, _, X, inkedX, rfl, holds⟩, fun ⟨_, _, Y, inkedY, same, holds⟩ => ?_⟩⟩
  obtain ⟨A, finiteA, showsX⟩ := rows_of_figure X
  obtain ⟨B, finiteB, showsY⟩ := rows_of_figure Y
  obtain ⟨i, j, alike⟩ := (stable_all finiteA blank).trans (stable_all finiteB blank).symm
  obtain ⟨boundedA, sumA⟩ := localSum_dots showsX.bounded i
  obtain ⟨boundedB, sumB⟩ := localSum_dots showsY.bounded j
  have equal := alike.localSum_eq boundedA boundedB
  rw [showsX.eulerNumber, showsY.eulerNumber] at same
  obtain rfl : i = j := by omega
  have agree := (cancel_dots (showsX.inked inkedX) (showsY.inked inkedY) alike).agree _
    (topological.invariant order) [] []
  simp only [List.nil_append, List.append_nil, withDots, dots, drawing_blank] at agree
  exact (topological.onPlane showsX).1 (agree.2 ((topological.onPlane showsY).2 holds))

/-! ## The empty figure is an exception -/

theorem nonempty_iff (X : Figure (Fin width × Fin height)) :
    (∃ c, X c = true) ↔ ∃ p, isBlack X p = true := by
  refine ⟨fun ⟨c, black⟩ => ⟨_, (isBlack_cell X c).trans black⟩, fun ⟨p, black⟩ => ?_⟩
  rw [isBlack, dif_pos (mem_sites.1 (isBlack_inside p black))] at black
  exact ⟨_, black⟩

theorem components_positive (X : Figure (Fin width × Fin height)) :
    (∃ c, X c = true) ↔ components X ≠ 0 := by
  rw [nonempty_iff, components]
  refine ⟨fun ⟨p, black⟩ => ?_, fun some => byContradiction fun none =>
    some (pieces_none fun p path => none ⟨p, path.start⟩)⟩
  rw [(partition_linked isBlack_inside).pieces_omitting (.stay black)]
  omega

/-- "Some cell is black" is topological and has order at most 1, but it is no function of the Euler
number: that is 0 for the empty figure and for a ring. -/
theorem thm5_9_empty :
    Topological (fun _ _ X => ∃ c, X c = true) ∧
    (∀ width height, OrderAtMost (fun X : Figure (Fin width × Fin height) => ∃ c, X c = true) 1) ∧
    ¬∃ f : Int → Prop, ∀ X : Figure (Fin 3 × Fin 3), (∃ c, X c = true) ↔ f (eulerNumber X) := by
  refine ⟨⟨fun X Y dx dy same => ?_, fun X Y _ _ same _ => ?_⟩, fun width height =>
    ?_, fun ⟨f, decides⟩ => ?_⟩
  · rw [nonempty_iff, nonempty_iff]
    exact ⟨fun ⟨p, black⟩ => ⟨_, (same p.1 p.2).symm.trans black⟩,
      fun ⟨p, black⟩ => ⟨(p.1 - dx, p.2 - dy), by simpa only [same, Int.sub_add_cancel] using black⟩⟩
  · rw [components_positive, components_positive, same]
  · refine Degree.orderAtMost (k := 1) ((degree_copies [(0, 0)]).sub (.const 1 (by decide))) fun X => ?_
    have : (∃ p, isBlack X p = true) ↔ 0 < copies [(0, 0)] X := by
      rw [copies, Int.natCast_pos, List.countP_pos_iff]
      exact exists_congr fun (x, y) => by simpa using isBlack_inside (x, y)
    rw [nonempty_iff, this]
    omega
  · have ring := (decides fun c => c ≠ (1, 1)).1 ⟨(0, 0), rfl⟩
    have same : eulerNumber (fun c : Fin 3 × Fin 3 => c ≠ (1, 1)) = eulerNumber fun _ :
        Fin 3 × Fin 3 => false := by
      rw [thm5_8_1, thm5_8_1]
      decide +kernel
    exact nomatch (decides fun _ => false).2 (same ▸ ring)

end Perceptrons
