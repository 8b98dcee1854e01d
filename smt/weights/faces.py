"""Integer points on a face through a vertex, by lattice reduction.

Where the order is barely possible, the weights are large, and so is the group of the fractions: no
few steps cancel them. So keep most held forms as they are, and let the cheapest take any number of
steps. The numbers that cancel every fraction make a coset of a lattice. Once its basis is reduced,
Babai's nearest planes give points of it near a centre of the face.
"""

from collections.abc import Iterator
from math import inf

import numpy as np

from certificates.arrays import Array
from smt.weights.lattice import reducing
from smt.weights.tableau import Program, Tableau, Vertex

MOVING = 64  # held forms: with more, the reduction takes longer and gives no nearer points
LENGTH = 0.5  # how much a step's length counts against it, beside its cost
COMBINATIONS = 8  # of the free forms, which stand for them all
FACTOR = 16  # in those, at most
# In the reduction a fraction must outweigh the start's mark, and that any useful number of steps.
FRACTION, MARK = 2.0**26, 2.0**10
BARRIERS = 2 ** np.arange(-4, 2, 0.5)  # in mean costs of a step: from near the vertex to far inside
NEWTON_STEPS, CENTRED = 30, 0.1  # the most, and the decrement at which they end
SAMPLES = 2**11  # near each centre
NOISE = 0.075  # of the widest distance between planes, so that the samples differ


def inside_face(tableau: Tableau, program: Program, vertex: Vertex) -> Iterator[Array]:
    """Every form's value at points that should be integer, in batches ever further inside."""
    corner, random = tableau.move(program, vertex), np.random.default_rng(0)
    costs, lengths = tableau.step_costs(program, vertex), np.linalg.norm(tableau.entries, axis=0)
    sides, costs = np.where(costs[0] < costs[1], -1, 1), costs.min(axis=0)
    mean = costs.mean() or 1
    moving = (costs / mean + LENGTH * lengths / lengths.mean()).argsort()[:MOVING]
    held = np.eye(len(costs))[moving] * sides
    edges = tableau.of_forms(held, held @ tableau.entries.T)
    start = tableau.of_forms(corner.values, corner.levels)

    factors = random.integers(-FACTOR, FACTOR, (len(start), COMBINATIONS))
    basis, origin = cancelling(edges @ factors, start @ factors)
    # Steps go one way, floors hold, and weights keep their signs: each to within a unit.
    has_floor, signs = program.lows > -inf, np.sign(start) * (program.costs > 0)
    rows = np.hstack([np.eye(len(moving)), edges[:, has_floor], edges * signs])
    slacks = 1 + np.concatenate([0 * moving, (start - program.lows)[has_floor], start * signs])
    centre = np.zeros(len(moving))
    for barrier in BARRIERS:
        centre, norm = centred(costs[moving] / (mean * barrier), rows, slacks, centre)
        basis = reducing(basis @ norm, norm.diagonal().min()).astype(float) @ basis
        steps = origin + nearest_planes(basis @ norm, (centre - origin) @ norm, random) @ basis
        yield start + steps @ edges


def cancelling(moves: Array, start: Array) -> tuple[Array, Array]:
    """A basis of the numbers of steps that move by integers; and some that make the start one."""
    count = len(moves)
    fractions = np.vstack([moves % 1, start % 1, np.eye(COMBINATIONS)])
    numbers = np.eye(len(fractions), count + 1) * np.append(np.ones(count), MARK)
    steps = reducing(np.hstack([numbers, FRACTION * fractions]), shortest=1).astype(float)
    return steps[:count, :count], steps[count, :count] * steps[count, count]


def centred(costs: Array, rows: Array, slacks: Array, steps: Array) -> tuple[Array, Array]:
    """The minimum of the cost with a logarithmic barrier, by Newton's method; and its norm."""
    for _ in range(NEWTON_STEPS):
        scaled = rows / (slacks + steps @ rows)
        gradient, hessian = costs - scaled.sum(axis=1), scaled @ scaled.T
        direction = np.linalg.solve(hessian, gradient)
        decrement = np.sqrt(gradient @ direction)
        steps = steps - direction / (1 + decrement)
        if decrement < CENTRED:
            break
    return steps, np.linalg.cholesky(hessian)


def nearest_planes(basis: Array, target: Array, random: np.random.Generator) -> Array:
    """Integer combinations of the basis's rows that are near the target, one in each row."""
    rotation, triangle = np.linalg.qr(basis.T)
    noise = NOISE * np.abs(triangle.diagonal()).max()
    targets = random.normal(target @ rotation, noise, (SAMPLES, len(basis)))
    combinations = np.zeros_like(targets)
    for i in reversed(range(len(basis))):
        combinations[:, i] = np.rint((targets[:, i] - combinations @ triangle[i]) / triangle[i, i])
    return combinations
