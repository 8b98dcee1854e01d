import Plane

/-! # Paths, and how one more cell changes the number of pieces -/

namespace Perceptrons

open Classical

variable {next R R' : Site → Site → Prop} {Z Z' : Site → Prop} {a b c p : Site} {l : List Site}

instance : Std.Symm ShareSide := ⟨fun _ _ => by unfold ShareSide; omega⟩

instance : Std.Symm ShareCorner := ⟨fun _ _ => by unfold ShareCorner; omega⟩

namespace Linked

theorem start (path : Linked next Z a b) : Z a := by cases path <;> assumption

theorem finish (path : Linked next Z a b) : Z b := by induction path <;> assumption

theorem trans (first : Linked next Z a b) (second : Linked next Z b c) : Linked next Z a c := by
  induction first with
  | stay _ => exact second
  | step here near _ ih => exact .step here near (ih second)

theorem snoc (path : Linked next Z a b) (near : next b c) (there : Z c) : Linked next Z a c :=
  path.trans (.step path.finish near (.stay there))

theorem symm [Std.Symm next] (path : Linked next Z a b) : Linked next Z b a := by
  induction path with
  | stay here => exact .stay here
  | step here near _ ih => exact ih.snoc (Std.Symm.symm _ _ near) here

theorem mono (path : Linked next Z a b) (part : ∀ q, Z q → Z' q) : Linked next Z' a b := by
  induction path with
  | stay here => exact .stay (part _ here)
  | step here near _ ih => exact .step (part _ here) near ih

end Linked

/-- Within `Z`, a path leads from `a` to a neighbour of `p`. -/
def Near (next : Site → Site → Prop) (Z : Site → Prop) (p a : Site) : Prop :=
  ∃ n, Linked next Z a n ∧ next n p

/-- A path in a region with one more cell avoids that cell, or leads to it and from it. -/
theorem Linked.through [Std.Symm next] (path : Linked next Z' a b) (extra : ∀ q, Z' q → q ≠ p → Z q) :
    Linked next Z a b ∨ ((a = p ∨ Near next Z p a) ∧ (b = p ∨ Near next Z p b)) := by
  induction path with
  | @stay a here =>
    by_cases h : a = p
    · exact .inr ⟨.inl h, .inl h⟩
    · exact .inl (.stay (extra a here h))
  | @step a n b here near _ ih =>
    by_cases h : a = p
    · refine .inr ⟨.inl h, ih.elim (fun rest => ?_) And.right⟩
      exact .inr ⟨n, rest.symm, Std.Symm.symm _ _ (h ▸ near)⟩
    have here := extra a here h
    rcases ih with rest | ⟨rfl | ⟨m, rest, last⟩, far⟩
    · exact .inl (.step here near rest)
    · exact .inr ⟨.inr ⟨a, .stay here, near⟩, far⟩
    · exact .inr ⟨.inr ⟨m, .step here near rest, last⟩, far⟩

/-- `R` divides some of the cells of `l` into pieces. -/
structure Partition (R : Site → Site → Prop) (l : List Site) : Prop where
  symm : ∀ {a b}, R a b → R b a
  trans : ∀ {a b c}, R a b → R b c → R a c
  listed : ∀ {a b}, R a b → a ∈ l

/-- All pieces but that of `c`. -/
def Omitting (R : Site → Site → Prop) (c a b : Site) : Prop := R a b ∧ ¬R a c

theorem Partition.omitting (parts : Partition R l) (c : Site) : Partition (Omitting R c) l where
  symm h := ⟨parts.symm h.1, fun bc => h.2 (parts.trans h.1 bc)⟩
  trans h h' := ⟨parts.trans h.1 h'.1, h.2⟩
  listed h := parts.listed h.1

theorem pieces_none (empty : ∀ a, ¬R a a) : pieces R l = 0 := by
  induction l <;> simp_all [pieces]

theorem Partition.pieces_omitting (parts : Partition R l) (own : R c c) :
    pieces R l = pieces (Omitting R c) l + 1 := by
  suffices ∀ l : List Site, pieces R l = pieces (Omitting R c) l + if ∃ b ∈ l, R b c then 1 else 0 by
    rw [this, if_pos ⟨c, parts.listed own, own⟩]
  intro l
  induction l with
  | nil => simp [pieces]
  | cons a later ih =>
    by_cases ac : R a c
    · have same (b) : R a b ↔ R b c :=
        ⟨fun ab => parts.trans (parts.symm ab) ac, fun bc => parts.trans ac (parts.symm bc)⟩
      rw [pieces, pieces, ih, if_neg (c := Omitting R c a a ∧ _) fun h => h.1.2 ac,
        if_pos (c := ∃ b ∈ a :: later, R b c) ⟨a, List.mem_cons_self, ac⟩]
      by_cases more : ∃ b ∈ later, R b c
      · rw [if_pos more, if_neg fun h => more.elim fun b hb => h.2 b hb.1 ((same b).2 hb.2)]
      · rw [if_neg more, if_pos ⟨(same a).2 ac, fun b mem ab => more ⟨b, mem, (same b).1 ab⟩⟩]
    · simp [pieces, ih, Omitting, ac]
      omega

/-- Pieces that only grow, and never merge, keep their number. -/
theorem pieces_grow (parts : Partition R l) (parts' : Partition R' l) (grow : ∀ a b, R a b → R' a b)
    (apart : ∀ a b, R a a → R b b → R' a b → R a b) (old : ∀ a, R' a a → ∃ b, R b b ∧ R' a b) :
    pieces R' l = pieces R l := by
  induction count : pieces R l using Nat.strongRecOn generalizing R R' with | ind n ih
  by_cases some : ∃ c, R c c
  · obtain ⟨c, own⟩ := some
    rw [parts.pieces_omitting own] at count
    rw [parts'.pieces_omitting (grow c c own), ← count]
    refine congrArg (· + 1) (ih _ (by omega) (parts.omitting c) (parts'.omitting c) ?_ ?_ ?_ rfl)
    · exact fun a b h => ⟨grow a b h.1, mt (apart a c (parts.trans h.1 (parts.symm h.1)) own) h.2⟩
    · exact fun a b ha hb h => ⟨apart a b ha.1 hb.1 h.1, ha.2⟩
    · intro a h
      obtain ⟨b, hb, ab⟩ := old a h.1
      exact ⟨b, ⟨hb, fun bc => h.2 (parts'.trans ab (grow b c bc))⟩, ab, h.2⟩
  · rw [← count, pieces_none (R := R) (not_exists.1 some),
      pieces_none fun a h => some ((old a h).imp fun _ => And.left)]

theorem partition_linked (inside : ∀ q, Z q → q ∈ l) : Partition (Linked ShareSide Z) l :=
  ⟨Linked.symm, Linked.trans, fun path => inside _ path.start⟩

theorem Linked.unerase (path : Linked next (erase Z p) a b) : Linked next Z a b :=
  path.mono fun _ => And.left

/-- Between cells other than `p`. -/
theorem Linked.around (path : Linked ShareSide Z a b) (ha : a ≠ p) (hb : b ≠ p) :
    Linked ShareSide (erase Z p) a b ∨
        (Near ShareSide (erase Z p) p a ∧ Near ShareSide (erase Z p) p b) :=
  (path.through (Z := erase Z p) fun _ => And.intro).imp_right fun h =>
    ⟨h.1.resolve_left ha, h.2.resolve_left hb⟩

section

variable (inside : ∀ q, Z q → q ∈ l) (black : Z p)

include inside black

/-- A cell with no black neighbour is a component. -/
theorem pieces_isolated (alone : ∀ n, ShareSide n p → ¬Z n) :
    pieces (Linked ShareSide Z) l = pieces (Linked ShareSide (erase Z p)) l + 1 := by
  have far (a) : ¬Near ShareSide (erase Z p) p a := fun ⟨n, path, near⟩ => alone n near path.finish.1
  rw [(partition_linked inside).pieces_omitting (.stay black)]
  congr 2
  refine funext fun a => funext fun b =>
    propext ⟨fun ⟨path, other⟩ => ?_, fun path => ⟨path.unerase, fun ap => ?_⟩⟩
  · refine (path.through (Z := erase Z p) fun _ => And.intro).resolve_right fun h => other ?_
    exact h.1.resolve_right (far a) ▸ .stay path.start
  · rcases ap.through (Z := erase Z p) fun _ => And.intro with avoids | h
    · exact avoids.finish.2 rfl
    · exact path.start.2 (h.1.resolve_right (far a))

/-- A cell whose black neighbours all lie in one component changes nothing. -/
theorem pieces_attached (near : ShareSide p c) (there : erase Z p c)
    (one : ∀ n, ShareSide n p → erase Z p n → Linked ShareSide (erase Z p) n c) :
    pieces (Linked ShareSide Z) l = pieces (Linked ShareSide (erase Z p)) l := by
  have home (a) : Near ShareSide (erase Z p) p a → Linked ShareSide (erase Z p) a c :=
    fun ⟨n, path, near⟩ => path.trans (one n near path.finish)
  refine pieces_grow (partition_linked fun q h => inside q h.1) (partition_linked inside)
    (fun _ _ => Linked.unerase) (fun a b ha hb path => ?_) fun a ha => ?_
  · exact (path.around ha.start.2 hb.start.2).elim id fun h => (home a h.1).trans (home b h.2).symm
  · by_cases h : a = p
    · exact ⟨c, .stay there, h ▸ .step black near (.stay there.1)⟩
    · exact ⟨a, .stay ⟨ha.start, h⟩, ha⟩

/-- A cell whose two black neighbours lie in different components merges them. -/
theorem pieces_bridge {d : Site} (near : ShareSide p c) (near' : ShareSide d p)
    (there : erase Z p c) (there' : erase Z p d) (two : ∀ n, ShareSide n p → Z n → n = c ∨ n = d)
    (split : ¬Linked ShareSide (erase Z p) c d) :
    pieces (Linked ShareSide Z) l + 1 = pieces (Linked ShareSide (erase Z p)) l := by
  have parts := partition_linked (Z := erase Z p) fun q h => inside q h.1
  have home (a) (other : ¬Linked ShareSide (erase Z p) a d) :
      Near ShareSide (erase Z p) p a → Linked ShareSide (erase Z p) a c := fun ⟨n, path, near⟩ =>
    (two n near path.finish.1).elim (· ▸ path) fun h => (other (h ▸ path)).elim
  have pc : Linked ShareSide Z p c := .step black near (.stay there.1)
  rw [parts.pieces_omitting (.stay there')]
  refine congrArg (· + 1) (pieces_grow (parts.omitting d) (partition_linked inside)
    (fun _ _ h => h.1.unerase) (fun a b ha hb path => ⟨?_, ha.2⟩) fun a ha => ?_)
  · exact (path.around ha.1.start.2 hb.1.start.2).elim id fun h =>
      (home a ha.2 h.1).trans (home b hb.2 h.2).symm
  · by_cases h : a = p
    · exact ⟨c, ⟨.stay there, split⟩, h ▸ pc⟩
    by_cases ad : Linked ShareSide (erase Z p) a d
    · exact ⟨c, ⟨.stay there, split⟩, (ad.unerase.snoc near' black).trans pc⟩
    · exact ⟨a, ⟨.stay ⟨ha.start, h⟩, ad⟩, ha⟩

end

theorem ShareSide.cases {x y : Int} (near : ShareSide a (x, y)) :
    a = (x - 1, y) ∨ a = (x, y - 1) ∨ a = (x + 1, y) ∨ a = (x, y + 1) := by
  simp only [ShareSide, Prod.ext_iff] at near ⊢
  omega

/-- Of a cell's neighbours, one is black and the opposite one white, and each black one at the sides
joins the first through a black corner. Such a cell is called simple. -/
def Simple (nw n ne w e sw s se : Prop) : Prop :=
  (n ∧ ¬s ∧ (w → nw) ∧ (e → ne)) ∨ (s ∧ ¬n ∧ (w → sw) ∧ (e → se)) ∨
  (w ∧ ¬e ∧ (n → nw) ∧ (s → sw)) ∨ (e ∧ ¬w ∧ (n → ne) ∧ (s → se))

def SimpleAt (Z : Site → Prop) (x y : Int) : Prop :=
  Simple (Z (x - 1, y - 1)) (Z (x, y - 1)) (Z (x + 1, y - 1)) (Z (x - 1, y)) (Z (x + 1, y))
    (Z (x - 1, y + 1)) (Z (x, y + 1)) (Z (x + 1, y + 1))

theorem SimpleAt.pieces {x y : Int} (simple : SimpleAt Z x y) (inside : ∀ q, Z q → q ∈ l)
    (black : Z (x, y)) :
    pieces (Linked ShareSide Z) l = pieces (Linked ShareSide (erase Z (x, y))) l := by
  have other {u v : Int} (h : Z (u, v)) (apart : u ≠ x ∨ v ≠ y) : erase Z (x, y) (u, v) :=
    ⟨h, by simp only [Ne, Prod.ext_iff]; omega⟩
  rcases simple with h | h | h | h <;>
  · obtain ⟨front, back, one, two⟩ := h
    have front := other front (by omega)
    refine pieces_attached inside black (by simp [ShareSide]) front fun n near there => ?_
    rcases near.cases with rfl | rfl | rfl | rfl <;> first
      | exact .stay there
      | exact (back there.1).elim
      | first | have corner := one there.1 | have corner := two there.1
        exact .step there (by simp [ShareSide])
          (.step (other corner (by omega)) (by simp [ShareSide]) (.stay front))

theorem SimpleAt.localSum {x y : Int} (simple : SimpleAt Z x y) (bounded : Bounded Z) (black :
    Z (x, y)) :
    localSum Z = localSum (erase Z (x, y)) := by
  have change := localSum_erase bounded black
  have : indicator True = 1 ∧ indicator False = 0 := by simp [indicator]
  rcases simple with h | h | h | h <;>
  · obtain ⟨front, back, one, two⟩ := h
    simp only [front, back, true_and, and_true, false_and, and_false, this, and_iff_left_of_imp one,
      and_iff_left_of_imp two, and_iff_right_of_imp one, and_iff_right_of_imp two] at change
    omega

end Perceptrons
