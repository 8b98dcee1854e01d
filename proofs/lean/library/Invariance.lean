import MachineDefinitions

/-!
# Group invariance

Add up the images of a perceptron under the group. Each image computes the predicate, so their sum
does, and a member of the group only permutes the images.
-/

namespace Perceptrons

variable {Cell : Type} {G : List (Cell → Cell)} {g : Cell → Cell}

def image (g : Cell → Cell) (P : Perceptron Cell) : Perceptron Cell :=
  P.map fun term => (term.1, term.2.map g)

theorem value_image (P : Perceptron Cell) (X : Figure Cell) :
    value (image g P) X = value P (X ∘ g) := by
  simp only [value, image, mask, List.map_map, Function.comp_def, List.all_map]

theorem weight_image [DecidableEq Cell] (injective : ∀ a b, g a = g b ↔ a = b) (P : Perceptron Cell)
    (A : List Cell) : weight (image g P) (A.map g) = weight P A := by
  have mem (c : Cell) (B : List Cell) : g c ∈ B.map g ↔ c ∈ B := by simp [injective]
  simp only [weight, image, List.map_map, Function.comp_def, List.forall_mem_map, mem]

theorem computes_sum {α : Type} {ψ : Predicate Cell} {P : α → Perceptron Cell} {members : List α}
    (nonempty : members ≠ []) (each : ∀ a ∈ members, Computes (P a) ψ) :
    Computes (members.flatMap P) ψ := by
  induction members with
  | nil => contradiction
  | cons a rest ih =>
    rw [List.forall_mem_cons] at each
    by_cases last : rest = []
    · simpa [last] using each.1
    intro X
    have agree := (each.1 X).trans (ih last each.2 X).symm
    have : value ((a :: rest).flatMap P) X = value (P a) X + value (rest.flatMap P) X := by
      simp [value]
    rw [← each.1 X]
    omega

theorem PermutationGroup.injective (group : PermutationGroup G) (mem : g ∈ G) (a b : Cell) :
    g a = g b ↔ a = b := by
  obtain ⟨h, _, _, undoes⟩ := group.inverse g mem
  exact ⟨fun same => (congrFun undoes a).symm.trans ((congrArg h same).trans (congrFun undoes b)),
    congrArg g⟩

/-- Multiplying by a member permutes the group. -/
theorem PermutationGroup.translate (group : PermutationGroup G) (mem : g ∈ G) :
    (G.map (g ∘ ·)).Perm G := by
  have distinct : (G.map (g ∘ ·)).Nodup :=
    List.pairwise_map.2 (group.distinct.imp fun differ same =>
      differ (funext fun c => (group.injective mem _ _).1 (congrFun same c)))
  refine (List.perm_ext_iff_of_nodup distinct group.distinct).2 fun f =>
    ⟨fun product => ?_, fun own => ?_⟩
  · obtain ⟨h, other, rfl⟩ := List.mem_map.1 product
    exact group.product g mem h other
  · obtain ⟨h, other, undoes, _⟩ := group.inverse g mem
    exact List.mem_map.2 ⟨h ∘ f, group.product h other f own, congrArg (· ∘ f) undoes⟩

/-- If a finite group leaves a predicate unchanged, the weights can be made equal on masks that the
group exchanges, at no cost in order. -/
theorem thm2_3 [DecidableEq Cell] (G : List (Cell → Cell)) (ψ : Predicate Cell) (k : Nat)
    (group : PermutationGroup G) (invariant : ∀ g ∈ G, ∀ X, ψ (X ∘ g) ↔ ψ X)
    (order : OrderAtMost ψ k) :
    ∃ P : Perceptron Cell, (∀ term ∈ P, term.2.length ≤ k) ∧ Computes P ψ ∧
      ∀ g ∈ G, ∀ A : List Cell, weight P (A.map g) = weight P A := by
  obtain ⟨P, small, computes⟩ := order
  refine ⟨G.flatMap (image · P), ?_, ?_, fun g mem A => ?_⟩
  · exact List.forall_mem_flatMap.2 fun g _ => List.forall_mem_map.2 fun term mem => by
      simpa using small term mem
  · refine computes_sum (List.ne_nil_of_mem group.identity) fun g mem X => ?_
    rw [value_image, computes, invariant g mem]
  · have moved : image g (G.flatMap (image · P)) = (G.map (g ∘ ·)).flatMap (image · P) := by
      simp [image, List.map_flatMap, List.flatMap_map, Function.comp_def]
    rw [← weight_image (group.injective mem) _ A, moved]
    exact (((group.translate mem).flatMap_right _).map _).symm.foldr_eq' (by omega) 0

end Perceptrons
