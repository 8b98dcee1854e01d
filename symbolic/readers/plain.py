"""Text files that hold what could be typed on the command line, were it not so long."""

import re

from certificates.errors import InputError
from symbolic.language.objects import require_base


def predicate_text(text: str, hexadecimal: bool) -> str:
    """Without comment lines. A table may run over several lines, and in a .hex file it needs no 0x."""
    words = " ".join(line for line in text.split("\n") if not line.lstrip().startswith("#")).split()
    joined = "".join(words)
    if not words:
        raise InputError("the file holds only comments")
    if re.fullmatch(r"0[xX][\da-fA-F_]*|0[bB][01_]{3,}", joined):
        return joined
    if not hexadecimal:
        require_base(joined)
        return " ".join(words)
    if len(words) > 1:
        raise InputError(
            f"found {len(words)} words: a .hex file holds one table; if they are one, start it with 0x"
        )
    if not joined.strip("01"):
        raise InputError(
            "the digits are all 0 and 1: start the table with 0x if it is hexadecimal, 0b if binary"
        )
    return joined if joined[:2].lower() == "0x" else "0x" + joined
