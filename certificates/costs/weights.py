"""What it costs to check a lower bound on weights."""

from collections.abc import Sequence
from itertools import chain

from certificates import limits
from certificates.arithmetic.binomial import term_bound, terms_up_to
from certificates.arrays import Array, exact_type
from certificates.costs.arithmetic import ENTRIES, FEWEST_ROWS
from certificates.costs.groups import GENERATORS
from certificates.meaning.box import Box
from certificates.weights.parts import masks
from certificates.weights.tree import Branch, Leaf, Pinned, Tree

LOWER_ORDER = "try fewer cells, or a lower order"
PASSES = 8  # over a leaf's rows, where its sums fit in machine integers


def tree(box: Box, step: Tree, order: int) -> None:
    numbers = terms_up_to(box, order)
    room = ENTRIES // (1 + term_bound(box, order).bit_length() // 512)
    equal_parts = sum(
        sizes[i] == sizes[i - 1] for sizes in step.parts.sizes for i in range(1, len(sizes))
    )
    at_root, branches = len(step.figures) + equal_parts, depth(step.nodes)
    at_last_branch = at_root + branches - 1 if branches else 0
    rows = max(len(step.figures), FEWEST_ROWS, at_last_branch)
    limits.require("entries of the inequalities", rows * len(numbers), room, LOWER_ORDER)
    longest_leaf = max((len(node.rows) for node in step.nodes if isinstance(node, Leaf)), default=0)
    limits.require("rows of a leaf", longest_leaf, max(at_root + branches, room // len(numbers)))
    limits.require("symmetries of a tree", len(step.symmetries), GENERATORS)
    on_terms = limits.BIG * len(numbers) * len(box.sizes)
    # Each branch applies every live symmetry to its row, even if that gives no new image.
    all_branches = sum(isinstance(node, Branch) for node in step.nodes)
    at_branches = all_branches * (limits.CALL + limits.BIG * len(numbers))
    renaming = len(step.symmetries) * (on_terms + at_branches)
    limits.require("work to apply the symmetries", renaming, limits.WORK, LOWER_ORDER)
    work = tree_work(step.nodes, masks(box, box.points(numbers)))
    limits.require("work to check the tree", work, limits.WORK, LOWER_ORDER)


def depth(nodes: Sequence[Branch | Leaf | Pinned]) -> int:
    """The most branches above a node, of a tree in preorder."""
    deepest, pending = 0, [0]
    for node in nodes:
        if not pending:
            break
        above = pending.pop()
        if isinstance(node, Branch):
            pending += [above + 1, above + 1]
            deepest = max(deepest, above + 1)
    return deepest


def tree_work(nodes: Sequence[Branch | Leaf | Pinned], counts: Array) -> int:
    """For each term: a product for each multiplier, and at each node a division of long sums."""
    branches = [node for node in nodes if isinstance(node, Branch)]
    factors = [abs(n) for node in branches for n in (*node.factors, node.cut)]
    leaves = [[*map(abs, node.multipliers)] for node in nodes if isinstance(node, Leaf)]
    largest_count = max(*counts, 1)
    entry_words = 1 + (largest_count * max([*factors, 1])).bit_length() // 512
    multiplier_words = 1 + max(chain(*leaves), default=1).bit_length() // 512
    long_product = limits.BIG * entry_words * multiplier_words
    # A branch may repeat a term, and then its factors add up.
    largest_entry = largest_count * max([1, *(sum(map(abs, node.factors)) for node in branches)])
    products = sum(
        len(leaf) * (long_product if exact_type(sum(leaf) * largest_entry) is object else PASSES)
        for leaf in leaves
    )
    divisions = limits.BIG * len(nodes) * (entry_words + multiplier_words) ** 2
    return int(len(counts) * (products + divisions))
