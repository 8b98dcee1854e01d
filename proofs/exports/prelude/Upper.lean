import Order
import Sets

/-!
# Upper bounds

A polynomial in the counts is a perceptron. Its values at all points of the box are computed as one number, with a
lane of `L` bits for each point, and raised by half a lane's range, so that each lane's top bit tells the sign.
-/

namespace Perceptrons

noncomputable section

variable {sizes : List Nat} {t : Nat → Nat} {L : Nat}

def Inside (sizes : List Nat) (t : Nat → Nat) : Prop := ∀ i, t i ≤ sizes.getD i 0

theorem counts_inside (X : Figure (Retina sizes)) : Inside sizes (counts X) :=
  fun _ => Nat.le_trans List.countP_le_length (by simp)

theorem degree_counts (i : Nat) : Degree cell 1 fun X : Figure (Retina sizes) => counts X i :=
  degree_countP _ fun j => (⟨i, j⟩ : Retina sizes)

theorem Degree.orderAtMostGiven {Cell : Type} {promise ψ : Predicate Cell} {f : Figure Cell → Int} {k : Nat}
    (h : Degree cell k f) (signs : ∀ X, promise X → (0 ≤ f X ↔ ψ X)) : OrderAtMostGiven promise ψ k := by
  obtain ⟨P, small, hP⟩ := h.perceptron
  exact ⟨P, fun term mem => Int.ofNat_le.1 (small term mem), fun X => hP X ▸ signs X⟩

theorem OrderAtMostGiven.total {ψ : Predicate (Retina sizes)} {k : Nat}
    (h : OrderAtMostGiven ((Formula.number 1).holds sizes) ψ k) : OrderAtMost ψ k :=
  have ⟨P, small, signs⟩ := h
  ⟨P, small, fun X => signs X (by simp [Formula.holds, Formula.value])⟩

/-! ## No order is above the number of cells -/

def cellsIn (sizes : List Nat) (blocks : Nat) : List (Retina sizes) :=
  (List.range blocks).flatMap fun i => (List.finRange (sizes.getD i 0)).map fun j => ⟨i, j⟩

theorem mem_cellsIn (c : Retina sizes) : c ∈ cellsIn sizes sizes.length := by
  have : c.1 < sizes.length := Nat.lt_of_not_le fun h => by have := c.2.2; simp [h] at this
  exact List.mem_flatMap.2 ⟨c.1, by simpa, List.mem_map.2 ⟨c.2, by simp, rfl⟩⟩

theorem degree_all {Cell : Type} [DecidableEq Cell] (cells : List Cell) (f : Figure Cell → Int) :
    Degree cell cells.length fun X => f fun c => c ∈ cells && X c := by
  induction cells generalizing f with
  | nil => exact (Degree.const (f fun _ => false) (by simp)).congr (by simp)
  | cons c cells ih =>
    have white := ih fun X => f (paint c false X)
    have black := ih fun X => f (paint c true X)
    refine ((white.mono (by simp; omega)).add (.times c ((black.sub white).mono (by simp)))).congr fun X => ?_
    have : (fun x => x ∈ c :: cells && X x) = paint c (X c) fun x => x ∈ cells && X x := by
      funext x; by_cases h : x = c <;> simp [paint, h]
    rw [this]
    cases h : X c <;> simp [cell, h] <;> omega

open Classical in
theorem atMost_cells (promise ψ : Predicate (Retina sizes)) {k : Nat}
    (enough : ((List.range sizes.length).map (sizes.getD · 0)).sum ≤ k) : OrderAtMostGiven promise ψ k := by
  have all := degree_all (cellsIn sizes sizes.length) fun X => if ψ X then 0 else -1
  refine (all.mono (Int.ofNat_le.2 (by simpa [cellsIn] using enough))).orderAtMostGiven fun X _ => ?_
  by_cases h : ψ X <;> simp [mem_cellsIn, h]

/-! ## One inequality between polynomials -/

def Formula.degree : Formula → Option Nat
  | .number _ => some 0
  | .block _ => some 1
  | .apply .add a b => a.degree.bind fun d => b.degree.map (max d)
  | .apply .mul a b => a.degree.bind fun d => b.degree.map (d + ·)
  | .apply .pow a (.number n) => a.degree.map (· * n.toNat)
  | _ => none

theorem degree_formula (formula : Formula) {d : Nat} (h : formula.degree = some d) :
    Degree cell d fun X : Figure (Retina sizes) => formula.value (counts X) := by
  fun_induction Formula.degree formula generalizing d with
  | case1 n => exact .const n (by omega)
  | case2 i => cases h; exact degree_counts i
  | case3 a b ha hb =>
    obtain ⟨x, hx, y, hy, rfl⟩ := by simpa only [Option.bind_eq_some_iff, Option.map_eq_some_iff] using h
    exact ((ha hx).mono (by omega)).add ((hb hy).mono (by omega))
  | case4 a b ha hb =>
    obtain ⟨x, hx, y, hy, rfl⟩ := by simpa only [Option.bind_eq_some_iff, Option.map_eq_some_iff] using h
    exact (ha hx).mul (hb hy)
  | case5 a n ha =>
    obtain ⟨x, hx, rfl⟩ := Option.map_eq_some_iff.1 h
    show Degree cell _ fun X => a.value (counts X) ^ n.toNat
    induction n.toNat with
    | zero => exact (Degree.const 1 (by omega)).congr (by simp)
    | succ n ih => exact ((ih.mul (ha hx)).mono (by rw [Nat.mul_succ]; omega)).congr fun _ => Int.pow_succ ..
  | case6 => cases h

def comparison (k : Nat) : Formula → Bool
  | .apply operator a b => operator matches .lt | .le | .gt | .ge && a.degree.any (· ≤ k) && b.degree.any (· ≤ k)
  | _ => false

theorem atMost_comparison (promise : Predicate (Retina sizes)) {formula : Formula} {k : Nat}
    (h : comparison k formula) : OrderAtMostGiven promise (formula.holds sizes) k := by
  cases formula <;> simp only [comparison, Bool.and_eq_true, Option.any_eq_true, decide_eq_true_eq, reduceCtorEq] at h
  rename_i operator a b
  obtain ⟨⟨kind, x, hx, _⟩, y, hy, _⟩ := h
  have ha := (degree_formula (sizes := sizes) a hx).mono (e := k) (by omega)
  have hb := (degree_formula (sizes := sizes) b hy).mono (e := k) (by omega)
  have one : Degree cell k fun _ : Figure (Retina sizes) => 1 := .const 1 (by omega)
  have signs (X : Figure (Retina sizes)) : (Formula.apply operator a b).holds sizes X ↔
      operator.value (a.value (counts X)) (b.value (counts X)) ≠ 0 := .rfl
  cases operator <;> simp [Operator.value, bit] at kind signs
  · exact ((hb.sub ha).sub one).orderAtMostGiven fun X _ => by rw [signs]; omega
  · exact (hb.sub ha).orderAtMostGiven fun X _ => by rw [signs]; omega
  · exact ((ha.sub hb).sub one).orderAtMostGiven fun X _ => by rw [signs]; omega
  · exact (ha.sub hb).orderAtMostGiven fun X _ => by rw [signs]; omega

/-! ## Polynomials -/

def later (t : Nat → Nat) (i : Nat) : Nat := t (i + 1)

def prepend (a : Nat) (t : Nat → Nat) : Nat → Nat
  | 0 => a
  | i + 1 => t i

/-- Horner's form: `split p q` is `p + t 0 * q`, where `p` sees only the later counts, as in `skip p`. -/
inductive Polynomial
  | term (weight : Int)
  | skip (p : Polynomial)
  | split (p q : Polynomial)

namespace Polynomial

def degree : Polynomial → Nat
  | term _ => 0
  | skip p => p.degree
  | split p q => max p.degree (q.degree + 1)

/-- The value with `f` applied to each weight. -/
def part (f : Int → Nat) : Polynomial → (Nat → Nat) → Nat
  | term w, _ => f w
  | skip p, t => p.part f (later t)
  | split p q, t => p.part f (later t) + t 0 * q.part f t

theorem degree_part {Cell : Type} (f) (P : Polynomial) (t : Figure Cell → Nat → Nat)
    (linear : ∀ i, Degree cell 1 fun X => t X i) : Degree cell P.degree fun X => P.part f (t X) := by
  induction P generalizing t with
  | term w => exact .const (f w) (by omega)
  | skip p hp => exact hp (fun X => later (t X)) fun _ => linear _
  | split p q hp hq =>
    exact ((hp (fun X => later (t X)) fun _ => linear _).mono (by simp only [degree]; omega)).add
      (((linear 0).mul (hq t linear)).mono (by simp only [degree]; omega))

/-- The largest value of a part on the box. -/
def peak (f : Int → Nat) : Polynomial → List Nat → Nat
  | term w, _ => f w
  | skip p, sizes => p.peak f sizes.tail
  | split p q, sizes => p.peak f sizes.tail + sizes.headD 0 * q.peak f sizes

theorem part_le_peak (f) (P : Polynomial) (h : Inside sizes t) : P.part f t ≤ P.peak f sizes := by
  induction P generalizing t sizes with
  | term => exact Nat.le_refl _
  | skip p hp => exact hp fun i => by simpa [later] using h (i + 1)
  | split p q hp hq =>
    refine Nat.add_le_add (hp fun i => by simpa [later] using h (i + 1)) (Nat.mul_le_mul ?_ (hq h))
    have := h 0
    cases sizes <;> simpa

end Polynomial

/-! ## Lanes -/

def volume : List Nat → Nat
  | [] => 1
  | s :: rest => volume rest * (s + 1)

def row (width : Nat) (g : Nat → Nat) (n : Nat) : Nat := n.rec 0 fun a rest => g a <<< (width * a) + rest

theorem row_succ (width g n) : row width g (n + 1) = 2 ^ (width * n) * g n + row width g n := by
  rw [Nat.mul_comm, ← Nat.shiftLeft_eq]; rfl

@[simp] theorem row_zero (width g) : row width g 0 = 0 := rfl

def pack (L : Nat) : List Nat → ((Nat → Nat) → Nat) → Nat
  | [], f => f fun _ => 0
  | s :: rest, f => row (L * volume rest) (fun a => pack L rest fun t => f (prepend a t)) (s + 1)

def place (L : Nat) : List Nat → (Nat → Nat) → Nat
  | [], _ => 0
  | _ :: rest, t => L * volume rest * t 0 + place L rest (later t)

theorem row_bits {width n : Nat} {g : Nat → Nat} (fits : ∀ a < n, g a < 2 ^ width) :
    row width g n < 2 ^ (width * n) ∧
      ∀ a < n, ∀ b < width, (row width g n).testBit (width * a + b) = (g a).testBit b := by
  induction n with
  | zero => simp
  | succ n ih =>
    obtain ⟨small, bits⟩ := ih fun a _ => fits a (by omega)
    rw [row_succ]
    refine ⟨?_, fun a _ b _ => ?_⟩
    · have := Nat.mul_le_mul_left (2 ^ (width * n)) (fits n (by omega))
      rw [Nat.mul_succ] at this
      rw [Nat.mul_succ, Nat.pow_add]; omega
    · rw [Nat.testBit_two_pow_mul_add _ small]
      by_cases h : a = n
      · rw [h, if_neg (by omega)]; simp
      · have := Nat.mul_le_mul_left width (show a + 1 ≤ n by omega)
        rw [Nat.mul_succ] at this
        rw [if_pos (by omega), bits a (by omega) b ‹_›]

theorem Inside.prepend {a s : Nat} (h : Inside sizes t) (fits : a < s + 1) : Inside (s :: sizes) (prepend a t)
  | 0 => Nat.le_of_lt_succ fits
  | i + 1 => h i

theorem pack_bits {f : (Nat → Nat) → Nat} (fits : ∀ t, Inside sizes t → f t < 2 ^ L) :
    pack L sizes f < 2 ^ (L * volume sizes) ∧ ∀ t, Inside sizes t → ∀ b < L,
      place L sizes t + b < L * volume sizes ∧ (pack L sizes f).testBit (place L sizes t + b) = (f t).testBit b := by
  induction sizes generalizing f with
  | nil =>
    refine ⟨by simpa [volume, pack] using fits _ fun _ => Nat.zero_le _, fun t h b _ => ?_⟩
    rw [show t = fun _ => 0 from funext fun i => by simpa using h i]
    simpa [volume, pack, place]
  | cons s rest ih =>
    have inner (a) (h : a < s + 1) := ih (f := fun t => f (prepend a t)) fun t inside => fits _ (inside.prepend h)
    obtain ⟨small, bits⟩ := row_bits fun a h => (inner a h).1
    rw [volume, ← Nat.mul_assoc]
    refine ⟨small, fun t h b low => ?_⟩
    have first : t 0 < s + 1 := Nat.lt_succ_of_le (h 0)
    obtain ⟨near, same⟩ := (inner _ first).2 (later t) (fun i => h (i + 1)) b low
    have := Nat.mul_le_mul_left (L * volume rest) (show t 0 + 1 ≤ s + 1 from first)
    rw [Nat.mul_succ] at this
    rw [place, Nat.add_assoc, pack, bits _ first _ near, same]
    exact ⟨by omega, by congr 2; funext i; cases i <;> rfl⟩

theorem pack_linear (c : Nat) (f g : (Nat → Nat) → Nat) :
    pack L sizes (fun t => c * f t + g t) = c * pack L sizes f + pack L sizes g := by
  induction sizes generalizing f g with
  | nil => rfl
  | cons s rest ih =>
    simp only [pack, ih]
    induction s + 1 <;> grind [row_succ, row_zero]

theorem pack_add (f g : (Nat → Nat) → Nat) :
    pack L sizes (fun t => f t + g t) = pack L sizes f + pack L sizes g := by simpa using pack_linear 1 f g

theorem pack_scale (c : Nat) (f : (Nat → Nat) → Nat) : pack L sizes (fun t => c * f t) = c * pack L sizes f := by
  have : pack L sizes (fun _ => 0) = 0 := by simpa using pack_add (L := L) (sizes := sizes) (fun _ => 0) fun _ => 0
  simpa [this] using pack_linear (L := L) (sizes := sizes) c f fun _ => 0

theorem pack_congr {f g : (Nat → Nat) → Nat} (same : ∀ t, Inside sizes t → f t = g t) :
    pack L sizes f = pack L sizes g := by
  induction sizes generalizing f g with
  | nil => exact same _ fun _ => Nat.zero_le _
  | cons s rest ih =>
    have inner (a) (h : a < s + 1) := ih fun t (inside : Inside rest t) => same _ (inside.prepend h)
    simp only [pack]
    generalize s + 1 = n at inner
    induction n with
    | zero => rfl
    | succ n ih => rw [row_succ, row_succ, inner n (by omega), ih fun a _ => inner a (by omega)]

theorem pack_product (s : Nat) (g : Nat → Nat) (f : (Nat → Nat) → Nat) :
    pack L (s :: sizes) (fun t => g (t 0) * f (later t)) = pack L sizes f * row (L * volume sizes) g (s + 1) := by
  show row _ (fun a => pack L sizes fun t => g a * f t) _ = _
  simp only [pack_scale]
  induction s + 1 <;> grind [row_succ, row_zero]

/-- A first count's powers, one in each stretch of lanes. -/
def powers (L s : Nat) (rest : List Nat) (k : Nat) : Nat := row (L * volume rest) (· ^ k) (s + 1)

def ones (L : Nat) : List Nat → Nat
  | [] => 1
  | s :: rest => ones L rest * powers L s rest 0

theorem ones_eq : ones L sizes = pack L sizes fun _ => 1 := by
  induction sizes with
  | nil => rfl
  | cons s rest ih => rw [ones, ih, powers, ← pack_product]; simp

def Polynomial.lanes (L : Nat) (f : Int → Nat) : Polynomial → List Nat → Nat → Nat
  | P, [], k => 0 ^ k * P.part f fun _ => 0
  | term w, s :: rest, k => cond ((f w).beq 0) 0 (f w * (ones L rest * powers L s rest k))
  | skip p, s :: rest, k => p.lanes L f rest 0 * powers L s rest k
  | split p q, s :: rest, k => p.lanes L f rest 0 * powers L s rest k + q.lanes L f (s :: rest) (k + 1)
termination_by structural P => P

theorem lanes_eq (f) (P : Polynomial) (k : Nat) :
    P.lanes L f sizes k = pack L sizes fun t => t 0 ^ k * P.part f t := by
  fun_induction Polynomial.lanes L f P sizes k with
  | case1 => rfl
  | case2 w s rest k zero =>
    simpa [Polynomial.part, Nat.eq_of_beq_eq_true zero] using (pack_scale 0 fun _ => 0).symm
  | case3 w s rest k =>
    refine .trans ?_ (pack_product s (· ^ k) fun _ => f w).symm
    have := pack_scale (L := L) (sizes := rest) (f w) fun _ => 1
    rw [← ones_eq, Nat.mul_one] at this
    rw [this, Nat.mul_assoc, powers]
  | case4 p s rest k hp => rw [hp, powers, ← pack_product]; simp [Polynomial.part]
  | case5 p q s rest k hp hq =>
    rw [hp, hq, powers, ← pack_product, ← pack_add]
    congr 1; funext t; simp only [Polynomial.part]; grind

/-- Where count `i` is `v`. -/
def slice (L : Nat) : List Nat → Nat → Nat → Nat
  | [], _, _ => 1
  | _ :: rest, 0, v => ones L rest <<< (L * volume rest * v)
  | s :: rest, i + 1, v => slice L rest i v * powers L s rest 0

theorem slice_eq {i v : Nat} (fits : v ≤ sizes.getD i 0) :
    slice L sizes i v = pack L sizes fun t => if t i = v then 1 else 0 := by
  fun_induction slice L sizes i v with
  | case1 => simp_all [pack]
  | case2 s rest v =>
    have one (n) : row (L * volume rest) (fun a => if a = v then 1 else 0) n =
        if v < n then 2 ^ (L * volume rest * v) else 0 := by induction n <;> grind [row_succ, row_zero]
    have := pack_product (L := L) (sizes := rest) s (fun a => if a = v then 1 else 0) fun _ => 1
    rw [one, if_pos (Nat.lt_succ_of_le (by simpa using fits)), ← ones_eq, ← Nat.shiftLeft_eq] at this
    simpa using this.symm
  | case3 s rest i v ih => rw [ih (by simpa using fits), powers, ← pack_product]; simp [later]; rfl

def slices (L : Nat) (sizes : List Nat) (i : Nat) : Levels :=
  (List.range (sizes.getD i 0 + 1)).map fun v : Nat => (v, slice L sizes i v)

def negative (w : Int) : Nat := (-w).toNat

/-- The polynomial has degree at most `k`, fits lanes of `top + 1` bits, and is at least 0 just where it should be. -/
def represents (sizes : List Nat) (promise formula : Formula) (k : Nat) (P : Polynomial) (top : Nat) : Bool :=
  let L := top + 1
  let values := 2 ^ top * ones L sizes + P.lanes L Int.toNat sizes 0 - P.lanes L negative sizes 0
  let truth (f : Formula) := support (f.levels (ones L sizes) (slices L sizes))
  P.degree ≤ k && P.peak Int.toNat sizes < 2 ^ top && P.peak negative sizes < 2 ^ top &&
    (truth promise &&& (values >>> top ^^^ truth formula)).beq 0

theorem atMost_polynomial {promise formula : Formula} {k top : Nat} {P : Polynomial}
    (h : represents sizes promise formula k P top) :
    OrderAtMostGiven (promise.holds sizes) (formula.holds sizes) k := by
  simp only [represents, Bool.and_eq_true, decide_eq_true_eq, Nat.beq_eq] at h
  obtain ⟨⟨⟨low, plus⟩, minus⟩, agree⟩ := h
  have degree (f) := (P.degree_part f (counts (sizes := sizes)) degree_counts).mono (Int.ofNat_le.2 low)
  refine ((degree Int.toNat).sub (degree negative)).orderAtMostGiven fun X kept => ?_
  have inside := counts_inside X
  have range : 2 ^ (top + 1) = 2 * 2 ^ top := Nat.pow_succ'
  have bits (f : (Nat → Nat) → Nat) (fits) (b) (h) := ((pack_bits (L := top + 1) (f := f) fits).2 _ inside b h).2
  have full : (ones (top + 1) sizes).testBit (place (top + 1) sizes (counts X)) := by
    rw [ones_eq]; exact bits (fun _ => 1) (fun _ _ => by omega) 0 (by omega)
  have known (i) : Takes (slices (top + 1) sizes i) (place (top + 1) sizes (counts X)) (counts X i) := fun u => by
    have (v) (fits : v ≤ sizes.getD i 0) :
        (slice (top + 1) sizes i v).testBit (place (top + 1) sizes (counts X)) ↔ counts X i = v := by
      rw [slice_eq fits, ← Nat.add_zero (place ..), bits _ (fun _ _ => by split <;> omega) 0 (by omega)]
      split <;> simp [*]
    simp only [Among, slices, List.mem_map, List.mem_range]
    exact ⟨by grind, fun h => ⟨_, ⟨_, Nat.lt_succ_of_le (inside i), rfl⟩, h.symm, (this _ (inside i)).2 rfl⟩⟩
  let raised (t : Nat → Nat) := 2 ^ top + P.part Int.toNat t - P.part negative t
  have values : 2 ^ top * ones (top + 1) sizes + P.lanes (top + 1) Int.toNat sizes 0 =
      pack (top + 1) sizes raised + P.lanes (top + 1) negative sizes 0 := by
    rw [lanes_eq, lanes_eq, ones_eq, ← pack_linear, ← pack_add]
    exact pack_congr fun t h => by have := P.part_le_peak negative h; simp [raised]; omega
  have fits (t) (h : Inside sizes t) : raised t < 2 ^ (top + 1) := by
    have := P.part_le_peak Int.toNat h; simp only [raised]; omega
  have sign : (raised (counts X)).testBit top = decide (2 ^ top ≤ raised (counts X)) := by
    by_cases h : 2 ^ top ≤ raised (counts X)
    · simp [h, Nat.testBit_of_two_pow_le_and_two_pow_add_one_gt h (fits _ inside)]
    · simp [h, Nat.testBit_lt_two_pow (Nat.lt_of_not_le h)]
  have here := congrArg (·.testBit (place (top + 1) sizes (counts X))) agree
  simp only [values, Nat.add_sub_cancel, Nat.testBit_and, Nat.testBit_xor, Nat.testBit_shiftRight, Nat.zero_testBit,
    (takes_levels full known _).support, Nat.add_comm top (place ..), bits raised fits top (by omega), sign] at here
  simp only [Formula.holds, raised] at kept here ⊢
  grind

end

end Perceptrons
