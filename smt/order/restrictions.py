"""Lower bounds on a large retina, from a few cells with the others fixed or tied to them."""

from __future__ import annotations  # so that numpy.random loads on first use

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from certificates.arrays import Array
from certificates.errors import InputError
from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Block, Predicate
from certificates.meaning.ranges import names_in
from certificates.meaning.topology import MEASURES
from certificates.order.lower import Dual
from certificates.order.reductions import Restriction, restriction
from smt.order.bound import Bound, Search
from smt.order.sampling import landmarks

SAMPLES = 512  # random figures, among which both signs are looked for
DIVES = 32  # figures that are built cell by cell, if the samples have only one sign
DIVE_PARTS = 2**19  # cells times parts of the formula; a few seconds
MOST_AXES = 2**10  # Each step of a walk looks at every neighbour of its figures.

LARGEST_PARITY = 10
WALK_FIGURES = 2**15  # looked at in one step, by all the walkers together
WALK_STEPS = 150
WALK_WORK, INNER_WALK_WORK = 2**31, 2**27  # for one size of parity; a second, or a moment
STEP_OVERHEAD = 2**12  # NumPy's calls for one part of the formula, in the same units
NOISE = 1.5  # added to the gain of each move, at most; a figure put right gains 2

WINDOW_CELLS = (6, 8, 9, 10, 12, 12, 14, 16)  # The window grows when it stops giving more.
WINDOW_TRIES = 3  # of each size
WINDOW_WORK = 2**32  # to list the tables of all the windows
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


def boundary(predicate: Predicate, random: np.random.Generator, count: int) -> Array:
    """Accepted figures and rejected ones that are a cell apart, or as near as the promise lets."""
    cells = len(predicate.axes)
    plain = np.repeat([[0], [1]], cells, axis=1)
    figures = np.concatenate([plain, landmarks(predicate, random, SAMPLES)])
    signs = predicate.at(figures)
    if not (signs > 0).any() or not (signs < 0).any():
        figures = np.concatenate([figures, dives(predicate, np.zeros(cells, bool), random)])
        signs = predicate.at(figures)
    if not (signs > 0).any() or not (signs < 0).any():
        return figures[:0]
    accepted, rejected = (random.choice(figures[signs == sign], count) for sign in (1, -1))
    for _ in range(2 * cells.bit_length()):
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


def parities(predicate: Predicate, lower: int, upper: int, thorough: bool) -> Iterator[Bound]:
    """Ever larger parities that are left when each cell is fixed, or tied to one of a few bits."""
    if len(predicate.axes) > MOST_AXES or lower >= min(upper, LARGEST_PARITY):
        return
    random = np.random.default_rng(0)
    pairs = boundary(predicate, random, SAMPLES // 2)
    if not len(pairs):
        return
    last = None
    for bits in range(lower + 1, min(upper, LARGEST_PARITY) + 1):
        codes = starts(pairs, bits, last, random)
        last = walk(predicate, codes, bits, random, WALK_WORK if thorough else INNER_WALK_WORK)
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
    walkers = min(len(pairs), cells, max(2, WALK_FIGURES // (cells << bits)))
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


def walk(
    predicate: Predicate, codes: Array, bits: int, random: np.random.Generator, work: int
) -> Array | None:
    """Each walker changes one cell's code at a time, to agree with parity at more figures."""
    colours = colourings(bits)
    parity = 1 - 2 * (colours[2::2].sum(axis=0) % 2)
    walkers, cells = codes.shape
    flips = np.eye(cells + 1, cells, dtype=np.int8)  # The last row flips nothing.
    each_step = walkers * (cells + 1 << bits) * predicate.work
    each_step += len(predicate.parts) * STEP_OVERHEAD
    for _ in range(min(WALK_STEPS, work // each_step)):
        figures = colours[codes]  # by walker, cell and value of the bits
        near = figures.transpose(1, 0, 2)[:, :, None, :] ^ flips.T[:, None, :, None]
        agree = predicate.at(near.reshape(cells, -1).T).reshape(walkers, cells + 1, -1) * parity
        scores = agree[:, -1].sum(axis=1)
        if abs(scores).max() == 2**bits:
            return np.asarray(codes[abs(scores).argmax()])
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


def in_windows(predicate: Predicate, search: Search, lower: int) -> Iterator[Bound]:
    """The orders of a few neighbouring cells, with the others fixed next to the boundary."""
    if len(predicate.axes) > MOST_AXES:
        return
    random = np.random.default_rng(0)
    pairs = boundary(predicate, random, SAMPLES // 2)
    if not len(pairs):
        return
    closeness, work = affinities(predicate), WINDOW_WORK
    for cells in np.repeat(WINDOW_CELLS, WINDOW_TRIES).tolist():
        work -= (2**cells + BACKGROUNDS * PROBES + 8 * STEP_OVERHEAD) * predicate.work
        if work < 0:
            return
        accepted, rejected = random.choice(pairs)
        free = window(closeness, int((accepted != rejected).argmax()), cells, random)
        backgrounds = np.concatenate([[accepted], random.choice(pairs[:, 0], BACKGROUNDS - 1)])
        step = fixing(predicate, free, liveliest(predicate, free, backgrounds, random))
        with suppress(InputError):  # A limit, or a promise that holds nowhere in the window.
            for bound in search(restriction(predicate, step)):
                if bound.side == "upper" and bound.order <= lower:
                    break
                if bound.side == "lower" and bound.order > lower:
                    lower = bound.order
                    yield bound.after((step,))


def affinities(predicate: Predicate) -> Array:
    """For two cells: how often they share a small part of the formula, or a square of a picture."""
    place = {name: axis for axis, name in enumerate(predicate.axes)}
    closeness = np.zeros((len(place), len(place)))
    for part in dict.fromkeys(predicate.parts):
        groups = [part]
        if isinstance(part, tuple) and part[0] in MEASURES:
            _, width, *cells = part
            corners = [i for i in range(len(cells) - width) if (i + 1) % width]
            groups = [
                ("and", *cells[i : i + 2], *cells[i + width : i + width + 2]) for i in corners
            ]
        for names in map(names_in, groups):
            if 1 < len(names) <= CLOSE_PART:
                axes = [place[name] for name in names]
                closeness[np.ix_(axes, axes)] += 1 / len(axes) ** 2
    return closeness


def window(closeness: Array, seed: int, cells: int, random: np.random.Generator) -> Array:
    """From the seed, add the cell that is closest to those taken. Chance breaks ties."""
    free = np.arange(len(closeness)) == seed
    for _ in range(cells - 1):
        pull = (closeness[free].sum(axis=0) + 1e-9) * random.uniform(0.8, 1, len(free))
        free[np.where(free, -1, pull).argmax()] = True
    return np.asarray(free)


def liveliest(
    predicate: Predicate, free: Array, backgrounds: Array, random: np.random.Generator
) -> Array:
    """The background on which random colourings of the window have both signs most evenly."""
    probes = landmarks(predicate, random, PROBES)
    figures = np.where(free, probes, backgrounds[:, None, :])
    signs = predicate.at(figures.reshape(-1, len(free))).reshape(len(backgrounds), PROBES)
    rarer = np.minimum((signs > 0).sum(axis=1), (signs < 0).sum(axis=1))
    return np.asarray(backgrounds[rarer.argmax()])
