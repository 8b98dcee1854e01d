"""Lower bounds on a large retina, from a few cells with the others fixed or tied to them."""

from __future__ import annotations  # so that numpy.random loads on first use

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import TypeAlias

import numpy as np

from certificates.arrays import Array
from certificates.costs.groups import term_count
from certificates.meaning.box import Box
from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Block, Predicate
from certificates.meaning.ranges import names_in
from certificates.order.lower import Dual
from certificates.order.reductions import Restriction, restriction
from smt.order.bound import Bound
from smt.order.row_generation import RowGeneration
from smt.order.sampling import landmarks
from symbolic.language.tables import from_signs
from symbolic.symmetry.group import Columns, Symmetry

Shape: TypeAlias = tuple[int, int]

SAMPLES, LEAST_SAMPLES = 512, 64  # random figures, among which both signs are looked for
BOUNDARY_WORK = 2**29  # to evaluate those, and as much to bring them together; a moment
DIVES = 32  # figures that are built cell by cell
DIVE_PARTS = 2**17  # cells times parts of the formula; a second or two
MOST_AXES = 2**10  # Each step of a walk looks at every neighbour of its figures.

LARGEST_PARITY = 10
WALK_FIGURES = 2**14  # looked at in one step, by all the walkers together
FEWEST_WALKERS = 2
PATIENCE = 150  # steps that bring no walker nearer to a parity
LONG_WALK, SHORT_WALK = 2**30, 2**27  # the work of those steps: about a second, or a moment
STEP_OVERHEAD = 2**11  # NumPy's calls for one part of the formula, in the same units
NOISE = 1.5  # added to the gain of each move, at most; a figure put right gains 2

# The sides of each window on a grid. Elsewhere it has as many cells.
SMALL_WINDOWS = ((3, 2), (3, 3), (4, 3), (3, 4))
LARGE_WINDOWS = ((5, 3), (4, 4), (3, 5), (6, 3))
WINDOW_UNKNOWNS = 1000  # A larger linear program takes several seconds.
WINDOW_WORK = 2**31  # to probe one window and list its table
BACKGROUNDS, PROBES = 24, 128  # A window is probed on several backgrounds, and one is kept.
CLOSE_PART = 12  # A part with more cells does not make them neighbours.


# Figures next to the boundary


def dives(predicate: Predicate, free: Array, random: np.random.Generator) -> Array:
    """Figures whose cells outside `free` were fixed in turn, so that both signs seem possible."""
    high = np.tile(predicate.box.sizes, (DIVES, 1))
    low = np.zeros_like(high)
    if len(predicate.axes) * len(predicate.parts) > DIVE_PARTS:
        return low[:0]
    density = random.random(DIVES)
    for axis in np.flatnonzero(~free):
        size = predicate.box.sizes[axis]
        low[:, axis] = high[:, axis] = counts = random.binomial(size, density)
        is_open = np.logical_and(*predicate.over(low, high))
        low[:, axis] = high[:, axis] = np.where(is_open, counts, size * (counts == 0))
    return np.asarray(low[np.argsort(~np.logical_and(*predicate.over(low, high)), kind="stable")])


def by_solver(predicate: Predicate, bits: int) -> Array | None:
    from smt.order.satisfying import parity_codes

    return parity_codes(predicate, bits)


def rare_figures(predicate: Predicate) -> Array:
    """One of each sign from Z3; or, for a formula that it cannot read, some guesses."""
    codes = by_solver(predicate, 1)
    if codes is None:
        return dives(predicate, np.zeros(len(predicate.axes), bool), np.random.default_rng(0))
    return np.asarray(colourings(1)[codes].T)


def boundary(predicate: Predicate, random: np.random.Generator) -> Array:
    """Accepted figures and rejected ones that are a cell apart, or as near as the promise lets.

    A costly formula gets fewer pairs, or none.
    """
    cells = len(predicate.axes)
    halvings, affordable = 2 * cells.bit_length(), BOUNDARY_WORK // predicate.work
    if cells > MOST_AXES or affordable < LEAST_SAMPLES:
        return np.zeros((0, 2, cells), np.int64)
    count = min(SAMPLES // 2, affordable // max(halvings, 1))
    plain = np.repeat([[0], [1]], cells, axis=1)
    figures = np.concatenate([plain, landmarks(predicate, random, min(SAMPLES, affordable))])
    signs = predicate.at(figures)
    if not (signs > 0).any() or not (signs < 0).any():
        figures = np.concatenate([figures, rare_figures(predicate)])
        signs = predicate.at(figures)
    if not (signs > 0).any() or not (signs < 0).any():
        return figures[:0]
    accepted, rejected = (random.choice(figures[signs == sign], count) for sign in (1, -1))
    for _ in range(halvings):
        between = np.where(random.random(accepted.shape) < 0.5, accepted, rejected)
        signs = predicate.at(between)[:, None]
        accepted = np.where(signs > 0, between, accepted)
        rejected = np.where(signs < 0, between, rejected)
    return np.stack([accepted, rejected], axis=1)


def fixing(predicate: Predicate, free: Array, background: Array) -> Restriction:
    axes = list(zip(predicate.axes.items(), free, background.tolist(), strict=True))
    retina = tuple(Block(name, size) for (name, size), is_free, _ in axes if is_free)
    return Restriction(retina, tuple(name if is_free else n for (name, _), is_free, n in axes))


def isolating(predicate: Predicate, names: set[str]) -> tuple[Restriction, Predicate] | None:
    """The other counts fixed so that these seem to matter, and the predicate that is left."""
    free = np.array([name in names for name in predicate.axes])
    backgrounds = dives(predicate, free, np.random.default_rng(0))
    if not len(backgrounds):
        return None
    step = fixing(predicate, free, backgrounds[0])
    return step, restriction(predicate, step)


# Parities


def parities(predicate: Predicate, lower: int, upper: int, work: int) -> Iterator[Bound]:
    """Ever larger parities that are left when each cell is fixed, or tied to one of a few bits.

    Where a long walk fails, Z3 has a try.
    """
    if lower >= min(upper, LARGEST_PARITY):
        return
    if step_work(predicate, FEWEST_WALKERS, lower + 1) > LONG_WALK:
        return
    random = np.random.default_rng(0)
    pairs = boundary(predicate, random)
    if not len(pairs):
        return
    last = None
    for bits in range(lower + 1, min(upper, LARGEST_PARITY) + 1):
        codes = starts(pairs, bits, last, random)
        last = walk(predicate, codes, bits, random, work)
        if last is None and work == LONG_WALK:
            last = by_solver(predicate, bits)
        if last is None:
            return
        yield parity_bound(predicate, last, bits)


def colourings(bits: int) -> Array:
    """A cell's colour under each code (a row) at each value of the bits (a column).

    Codes 0 and 1 are white and black, 2 + 2k is bit k, and 3 + 2k is its negation.
    """
    plain = np.arange(2**bits) * 2 >> np.arange(bits + 1)[:, None] & 1
    return np.stack([plain, 1 - plain], axis=1).reshape(-1, 2**bits).astype(np.int8)


def starts(pairs: Array, bits: int, last: Array | None, random: np.random.Generator) -> Array:
    """A code for each cell of each walker.

    A walker starts on the boundary, with the bits on cells that often matter; or from the last
    parity. Its last bit is what crosses the boundary.
    """
    cells = pairs.shape[2]
    walkers = min(len(pairs), cells, max(FEWEST_WALKERS, WALK_FIGURES // (cells << bits)))
    accepted, rejected = pairs[:walkers, 0], pairs[:walkers, 1]
    influence = (pairs[:, 0] != pairs[:, 1]).mean(axis=0) + 1 / len(pairs)
    codes = np.where(accepted == rejected, accepted, 2 * bits + accepted)
    for walker, own in enumerate(codes):
        if walker % 3 == 0:
            chosen = np.argsort(-influence * random.uniform(0.7, 1, cells))[: bits - 1]
            own[chosen] = 2 + 2 * np.arange(len(chosen))
        elif walker % 3 == 1 and last is not None:
            own[:] = last
    return codes


def step_work(predicate: Predicate, walkers: int, bits: int) -> int:
    figures = walkers * (len(predicate.axes) + 1 << bits)
    return figures * predicate.work + len(predicate.parts) * STEP_OVERHEAD


def walk(
    predicate: Predicate, codes: Array, bits: int, random: np.random.Generator, work: int
) -> Array | None:
    """Each walker changes one cell's code at a time, to agree with parity at more figures."""
    colours = colourings(bits)
    parity = 1 - 2 * (colours[2::2].sum(axis=0) % 2)
    walkers, cells = codes.shape
    flips = np.eye(cells + 1, cells, dtype=np.int8)  # The last row flips nothing.
    each_step = step_work(predicate, walkers, bits)
    patience, nearest = min(PATIENCE, 1 + work // each_step), 0
    while patience > 0 and each_step <= LONG_WALK:
        figures = colours[codes]  # by walker, cell and value of the bits
        near = figures.transpose(1, 0, 2)[:, :, None, :] ^ flips.T[:, None, :, None]
        agree = predicate.at(near.reshape(cells, -1).T).reshape(walkers, cells + 1, -1) * parity
        scores = agree[:, -1].sum(axis=1)
        if abs(scores).max() == 2**bits:
            return np.asarray(codes[abs(scores).argmax()])
        if abs(scores).max() > nearest:
            nearest = abs(scores).max()
        else:
            patience -= 1
        # What each cell gains by being black, at each value of the bits.
        to_black = ((agree[:, :-1] - agree[:, -1:]) * (1 - 2 * figures)).astype(np.float32)
        gains = to_black @ colours.T - (to_black * figures).sum(axis=2, keepdims=True)
        moves = abs(scores[:, None, None] + gains) + NOISE * random.random(gains.shape)
        moves[np.arange(walkers)[:, None], np.arange(cells), codes] = -1
        cell, code = np.divmod(moves.reshape(walkers, -1).argmax(axis=1), len(colours))
        codes[np.arange(walkers), cell] = code
    return None


def parity_bound(predicate: Predicate, codes: Array, bits: int) -> Bound:
    names = [chr(ord("a") + k) for k in range(bits)]
    values: list[Formula] = [0, 1]
    for name in names:
        values += [name, ("add", 1, ("mul", -1, name))]
    step = Restriction(tuple(map(Block, names)), tuple(values[code] for code in codes))
    signs = predicate.at(colourings(bits)[codes].T)
    return Bound("lower", bits, (step, Dual(tuple(range(2**bits)), tuple(signs.tolist()))))


# Windows


def in_windows(predicate: Predicate, lower: int, shapes: Sequence[Shape]) -> Iterator[Bound]:
    """Duals on a few neighbouring cells. The others are all alike, or next to the boundary."""
    random = np.random.default_rng(0)
    pairs = boundary(predicate, random)
    if not len(pairs):
        return
    plain = np.repeat([[0], [1]], len(predicate.axes), axis=1)
    for shape, is_plain in product(shapes, (True, False)):
        accepted, rejected = random.choice(pairs)
        free = window(predicate, int((accepted != rejected).argmax()), shape, random)
        cells = int(free.sum())
        probes = PROBES * (len(plain) if is_plain else BACKGROUNDS + 1)
        if predicate.work * (2**cells + probes) > WINDOW_WORK:
            return
        nearby = np.concatenate([[accepted], random.choice(pairs[:, 0], BACKGROUNDS)])
        background = liveliest(predicate, free, plain if is_plain else nearby, random)
        figures = np.tile(background.astype(np.int8), (2**cells, 1))
        figures[:, free] = Box((1,) * cells).points(np.arange(2**cells))
        for bound in duals(predicate.at(figures), lower):
            lower = bound.order
            yield bound.after((fixing(predicate, free, background),))


def duals(signs: Array, degree: int) -> Iterator[Bound]:
    """For a truth table, from this degree on, while the programs are small."""
    if not signs.min() < 0 < signs.max():
        return
    table = from_signs(signs)
    no_symmetry = Symmetry(table.box)
    rows = RowGeneration(table, no_symmetry)
    while term_count(table.box, degree) <= WINDOW_UNKNOWNS:
        bound = rows.decide(Columns(no_symmetry, degree))
        if bound.side == "upper":
            return
        degree = bound.order
        yield bound


def window(predicate: Predicate, seed: int, shape: Shape, random: np.random.Generator) -> Array:
    """Which cells are free: a rectangle of a grid, or else a cluster, that holds the seed."""
    match predicate.retina:
        case [grid] if shape[0] <= grid.width and shape[1] * grid.width <= grid.size:
            free = np.zeros((grid.size // grid.width, grid.width), bool)
            sides = np.array(shape[::-1])
            centred = np.array(divmod(seed, grid.width)) - sides // 2
            top, left = np.clip(centred, 0, free.shape - sides)
            free[top : top + shape[1], left : left + shape[0]] = True
            return free.ravel()
    closeness = affinities(predicate)
    free = np.arange(len(closeness)) == seed
    for _ in range(shape[0] * shape[1] - 1):  # Add the closest cell. Chance breaks ties.
        pull = (closeness[free].sum(axis=0) + 1e-9) * random.uniform(0.8, 1, len(free))
        free[np.where(free, -1, pull).argmax()] = True
    return np.asarray(free)


@lru_cache(maxsize=1)
def affinities(predicate: Predicate) -> Array:
    """For two cells: how often they share a small part of the formula."""
    place = {name: axis for axis, name in enumerate(predicate.axes)}
    closeness = np.zeros((len(place), len(place)))
    for names in map(names_in, dict.fromkeys(predicate.parts)):
        if 1 < len(names) <= CLOSE_PART:
            axes = [place[name] for name in names]
            closeness[np.ix_(axes, axes)] += 1 / len(axes) ** 2
    return closeness


def liveliest(
    predicate: Predicate, free: Array, backgrounds: Array, random: np.random.Generator
) -> Array:
    """The background on which random colourings of the window have both signs most evenly."""
    probes = landmarks(predicate, random, PROBES)
    figures = np.where(free, probes, backgrounds[:, None, :])
    signs = predicate.at(figures.reshape(-1, len(free))).reshape(len(backgrounds), PROBES)
    rarer = np.minimum((signs > 0).sum(axis=1), (signs < 0).sum(axis=1))
    return np.asarray(backgrounds[rarer.argmax()])
