"""The names in a text, and the retina that they make."""

import re
from collections.abc import Iterable, Mapping, Sequence

from certificates import limits
from certificates.errors import InputError, brief
from certificates.meaning.predicate import Block


def natural(block: Block) -> tuple[list[str], str]:
    """A key that sorts x2 before x10, and x02 before x2."""
    parts = re.split(r"(\d+)", block.name)
    return [part.zfill(20) if part.isdigit() else part for part in parts], block.name


class Cells:
    """What is known so far of the blocks, grids and indexed cells. Any other name is one cell."""

    def __init__(self, declared: Mapping[str, Block]) -> None:
        self.blocks: dict[str, Block] = {}
        self.sizes: dict[str, int] = {}  # of the blocks that are no grids
        self.members: dict[str, dict[str, None]] = {}  # x[0], x[1], ... under their stem x
        self.listed: dict[str, None] = {}  # names whose order the text gives
        for block in declared.values():
            self.declare(block)

    def declare(self, block: Block) -> None:
        if self.blocks.setdefault(block.name, block) != block:
            raise InputError(f"{brief(block.name)} has two different sizes")
        if block.width:
            return
        self.sizes[block.name] = block.size
        stem, bracket, indices = block.name.partition("[")
        if bracket and indices != "]":
            self.members.setdefault(stem, {})[block.name] = None

    def enlist(self, blocks: Iterable[Block]) -> None:
        """Declare blocks that come first in the retina, in this order."""
        for block in blocks:
            self.declare(block)
            self.listed[block.name] = None

    def member(self, stem: str, indices: Sequence[int]) -> str:
        """A grid's cell; or x[3], a cell of its own, or a block if x has a size."""
        name = f"{stem}[{','.join(map(str, indices))}]"
        if name in self.blocks:
            return name
        owner = self.blocks.get(stem) or self.blocks.get(f"{stem}[]")
        if owner and owner.width:
            if name not in owner.axes:
                first, last = f"{stem}[0,0]", next(reversed(owner.axes))
                raise InputError(f"{stem} has no cell {name}: its cells are {first} to {last}")
            return name
        if not all(0 <= index < limits.AXES for index in indices):
            raise InputError(f"an index is a constant in 0..{limits.AXES - 1}, found {name[:60]}")
        limits.require("blocks and grid cells", len(self.blocks) + 1, 2 * limits.AXES)
        self.declare(Block(name, owner.size if owner else 1))
        return name

    def family(self, stem: str) -> list[str]:
        """The names x[0], x[1], ... in their natural order."""
        members = (self.blocks[name] for name in self.members.get(stem, ()))
        return [block.name for block in sorted(members, key=natural)]

    def retina(self, used: set[str]) -> tuple[Block, ...]:
        """The declared blocks but for the stems of indexed ones, and a cell for any other name."""
        blocks = [
            block
            for name, block in self.blocks.items()
            if name in used or name.removesuffix("[]") not in self.members
        ]
        cells = map(Block, used.difference(*(block.axes for block in blocks)))
        others = (block for block in (*blocks, *cells) if block.name not in self.listed)
        return (*(self.blocks[name] for name in self.listed), *sorted(others, key=natural))
