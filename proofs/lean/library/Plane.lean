import TopologyDefinitions

/-! # Finite sums over the plane, and the local count of cells, pairs and squares -/

namespace Perceptrons

open Classical

variable {width height : Nat} {f g : Site → Int} {Z Z' : Site → Prop} {l : List Site}

theorem mem_sites {p : Site} :
    p ∈ sites width height ↔ 0 ≤ p.1 ∧ p.1 < width ∧ 0 ≤ p.2 ∧ p.2 < height := by
  simp only [sites, List.mem_flatMap, List.mem_map, List.mem_range, Prod.ext_iff]
  exact ⟨fun ⟨_, _, _, _⟩ => by omega, fun _ => ⟨p.2.toNat, by omega, p.1.toNat, by omega⟩⟩

theorem sites_distinct : (sites width height).Nodup := by
  refine List.pairwise_flatMap.2 ⟨fun _ _ => ?_, List.nodup_range.imp ?_⟩
  · exact List.pairwise_map.2 (List.nodup_range.imp (by simp [Int.natCast_inj]))
  · simp +contextual [Int.natCast_inj]

theorem isBlack_inside {X : Figure (Fin width × Fin height)} (p : Site) (black : isBlack X p) :
    p ∈ sites width height :=
  mem_sites.2
    (byContradiction fun outside => by simp only [isBlack, dif_neg outside] at black; contradiction)

theorem isBlack_cell (X : Figure (Fin width × Fin height)) (c : Fin width × Fin height) :
    isBlack X (c.1.val, c.2.val) = X c := by
  simp [isBlack]

/-- The region lies in some square. -/
def Bounded (Z : Site → Prop) : Prop := ∃ N : Nat, ∀ p, Z p → p.1.natAbs < N ∧ p.2.natAbs < N

theorem Bounded.mono (bounded : Bounded Z) (part : ∀ p, Z' p → Z p) : Bounded Z' :=
  bounded.imp fun _ inside p h => inside p (part p h)

theorem Bounded.union (first : Bounded Z) (second : Bounded Z') : Bounded fun p => Z p ∨ Z' p := by
  obtain ⟨M, first⟩ := first
  obtain ⟨N, second⟩ := second
  exact ⟨M + N, fun p h => by have := h.imp (first p) (second p); omega⟩

theorem Bounded.shift (bounded : Bounded Z) (dx dy : Int) :
    Bounded fun p => Z (p.1 + dx, p.2 + dy) := by
  obtain ⟨N, inside⟩ := bounded
  exact ⟨N + dx.natAbs + dy.natAbs, fun p h => by have := inside _ h; omega⟩

theorem bounded_of_inside (inside : ∀ p, Z p → p ∈ sites width height) : Bounded Z :=
  ⟨width + height, fun p h => by have := mem_sites.1 (inside p h); omega⟩

/-- `l` lists the region, and perhaps more, with no cell twice. -/
def Covers (l : List Site) (Z : Site → Prop) : Prop := l.Nodup ∧ ∀ p, Z p → p ∈ l

theorem Covers.shift (covers : Covers l Z) (dx dy : Int) :
    Covers (l.map fun p => (p.1 - dx, p.2 - dy)) fun p => Z (p.1 + dx, p.2 + dy) :=
  ⟨List.pairwise_map.2 (covers.1.imp (by simp only [Ne, Prod.ext_iff]; omega)),
    fun p h => List.mem_map.2 ⟨_, covers.2 _ h, by simp⟩⟩

theorem Bounded.covered (bounded : Bounded Z) : ∃ l, Covers l Z := by
  obtain ⟨N, inside⟩ := bounded
  have := Covers.shift (l := sites (2 * N) (2 * N)) ⟨sites_distinct, fun _ h => h⟩ N N
  exact ⟨_, this.1, fun p h => this.2 p (mem_sites.2 (by have := inside p h; omega))⟩

/-- The sum of a function that is zero outside a bounded region. -/
noncomputable def total (f : Site → Int) : Int :=
  if finite : ∃ l, Covers l (f · ≠ 0) then (finite.choose.map f).sum else 0

theorem total_eq (covers : Covers l (f · ≠ 0)) : total f = (l.map f).sum := by
  have finite : ∃ l, Covers l (f · ≠ 0) := ⟨l, covers⟩
  have nonzero (l : List Site) : (l.map f).sum = ((l.filter (f · ≠ 0)).map f).sum := by
    induction l with
    | nil => rfl
    | cons a l ih => by_cases h : f a = 0 <;> simp [h, ih]
  have other := finite.choose_spec
  rw [total, dif_pos finite, nonzero, nonzero l]
  refine List.Perm.foldr_eq' (.map f ?_) (by omega) 0
  refine (List.perm_ext_iff_of_nodup (other.1.filter _) (covers.1.filter _)).2 fun p => ?_
  simp only [List.mem_filter, decide_eq_true_eq]
  exact ⟨fun h => ⟨covers.2 p h.2, h.2⟩, fun h => ⟨other.2 p h.2, h.2⟩⟩

theorem total_sub (hf : Bounded (f · ≠ 0)) (hg : Bounded (g · ≠ 0)) :
    total (fun p => f p - g p) = total f - total g := by
  obtain ⟨l, distinct, covers⟩ := (hf.union hg).covered
  rw [total_eq ⟨distinct, fun p _ => covers p (by omega)⟩,
    total_eq (f := f) ⟨distinct, fun p h => covers p (.inl h)⟩,
    total_eq (f := g) ⟨distinct, fun p h => covers p (.inr h)⟩]
  clear distinct covers
  induction l <;> simp only [List.map, List.sum_cons, List.sum_nil] <;> omega

theorem total_shift (bounded : Bounded (f · ≠ 0)) (dx dy : Int) :
    total (fun p => f (p.1 + dx, p.2 + dy)) = total f := by
  obtain ⟨l, covers⟩ := bounded.covered
  rw [total_eq covers, total_eq (covers.shift dx dy)]
  simp [Function.comp_def]

theorem total_single (p : Site) (zero : ∀ q ≠ p, f q = 0) : total f = f p := by
  rw [total_eq (l := [p]) ⟨by simp, fun q h => by simpa using Decidable.not_imp_comm.1 (zero q) h⟩]
  simp

noncomputable def indicator (P : Prop) : Int := if P then 1 else 0

/-- Cells less pairs plus squares, each counted at its lower right cell. -/
noncomputable def density (Z : Site → Prop) (p : Site) : Int :=
  indicator (Z p) - indicator (Z p ∧ Z (p.1 - 1, p.2)) - indicator (Z p ∧ Z (p.1, p.2 - 1)) +
    indicator (Z p ∧ Z (p.1 - 1, p.2) ∧ Z (p.1, p.2 - 1) ∧ Z (p.1 - 1, p.2 - 1))

noncomputable def localSum (Z : Site → Prop) : Int := total (density Z)

theorem density_support (p : Site) (nonzero : density Z p ≠ 0) : Z p :=
  byContradiction fun white => nonzero (by simp [density, indicator, white])

theorem localSum_shift (bounded : Bounded Z) (dx dy : Int) :
    localSum (fun p => Z (p.1 + dx, p.2 + dy)) = localSum Z := by
  refine Eq.trans (congrArg total (funext fun p => ?_))
    (total_shift (bounded.mono density_support) dx dy)
  have swap (a d : Int) : a - 1 + d = a + d - 1 := by omega
  simp only [density, swap]

def erase (Z : Site → Prop) (p : Site) : Site → Prop := fun q => Z q ∧ q ≠ p

theorem erase_white {p : Site} (white : ¬Z p) : erase Z p = Z :=
  funext fun _ => propext (and_iff_left_of_imp fun black same => white (same ▸ black))

/-- What one cell adds: itself, less its pairs, plus its squares. -/
theorem localSum_erase (bounded : Bounded Z) {x y : Int} (black : Z (x, y)) :
    localSum Z - localSum (erase Z (x, y)) = 1
      - indicator (Z (x - 1, y)) - indicator (Z (x, y - 1))
      - indicator (Z (x + 1, y)) - indicator (Z (x, y + 1))
      + indicator (Z (x - 1, y) ∧ Z (x, y - 1) ∧ Z (x - 1, y - 1))
      + indicator (Z (x + 1, y) ∧ Z (x + 1, y - 1) ∧ Z (x, y - 1))
      + indicator (Z (x, y + 1) ∧ Z (x - 1, y + 1) ∧ Z (x - 1, y))
      + indicator (Z (x + 1, y + 1) ∧ Z (x, y + 1) ∧ Z (x + 1, y)) := by
  have apart (a : Int) : a + 1 ≠ a ∧ a - 1 ≠ a ∧ a ≠ a + 1 := by omega
  rw [localSum, localSum, ← total_sub (bounded.mono density_support)
      (bounded.mono fun p h => (density_support (Z := erase Z (x, y)) p h).1),
    total_eq (l := [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]) ⟨by simp [apart], ?_⟩]
  · have : indicator True = 1 ∧ indicator False = 0 := by simp [indicator]
    simp [density, erase, apart, black, this]
    omega
  · refine fun (a, b) changed => byContradiction fun far => changed ?_
    have : (a, b) ≠ (x, y) ∧ (a - 1, b) ≠ (x, y) ∧ (a, b - 1) ≠ (x, y) ∧ (a - 1, b - 1) ≠ (x, y) := by
      simp only [List.mem_cons, List.not_mem_nil, or_false, Ne, Prod.ext_iff] at far ⊢
      omega
    simp only [density, erase, Ne, this, not_false_eq_true, and_true, Int.sub_self]

theorem localSum_copies (X : Figure (Fin width × Fin height)) :
    localSum (isBlack X ·) = copies [(0, 0)] X - copies [(0, 0), (1, 0)] X - copies [(0, 0), (0, 1)] X +
      copies [(0, 0), (1, 0), (0, 1), (1, 1)] X := by
  rw [localSum, total_eq ⟨sites_distinct, fun p h => isBlack_inside (X := X) p (density_support p h)⟩]
  unfold copies
  induction sites width height with
  | nil => rfl
  | cons p l ih =>
    have cast (b : Bool) : ((if b then 1 else 0 : Nat) : Int) = indicator b := by
      cases b <;> simp [indicator]
    obtain ⟨x, y⟩ := p
    rw [List.map, List.sum_cons, ih, density]
    simp only [List.countP_cons, Int.natCast_add, cast]
    simp only [List.all_cons, List.all_nil, Int.sub_zero, Bool.and_true, Bool.and_eq_true]
    omega

end Perceptrons
