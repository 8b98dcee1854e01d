"""Tables in text: CSV files and their kin, and tables that are drawn with bars and rules."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from certificates.errors import InputError
from symbolic.readers.grids import Grid, from_rows
from symbolic.readers.truth_words import is_entry

SEPARATORS = "\t;,|"  # On a tie the earlier wins, as commas may be decimal marks.
SAMPLE = 200  # lines that show the separator
DECLARATION = re.compile(r'"?sep=([^"])"?[,;\t ]*', re.IGNORECASE)
DECORATION = re.compile(
    r"""\s*+(?:
        ```\w*\s*                                        # a code fence
      | (?=[-=~_+|:\s─-╿]++$) .*?(?:[-=~_]{3}|[─═]|:-|-:|-\+).*  # a rule
      | \#(?:[ ][^"]*)?                                  # a comment
    )""",
    re.VERBOSE,
)


def read_grid(text: str) -> Grid:
    lines = undecorated(text.replace("│", "|").replace("║", "||").split("\n"))
    sample = list(islice((line for line in lines if line.strip()), SAMPLE))
    if sample and (declared := DECLARATION.fullmatch(sample[0])):
        separator = declared[1]
        lines[lines.index(sample[0])] = ""
    else:
        separator = likely_separator(sample)
    if separator == " " and any("|" in line or "#" in line for line in sample):
        lines = [line.replace("|", " | ").replace("# ", "#\xa0") for line in lines]
    return from_rows(records(lines, separator), separator)


def undecorated(lines: list[str]) -> list[str]:
    """Fences, rules and comments are blanked. The comment just above the rows may be a header."""
    kept = [line if line[:1].isalnum() or not DECORATION.fullmatch(line) else "" for line in lines]
    first = next((i for i, line in enumerate(kept) if line.strip()), 0)
    above = next((i for i in reversed(range(first)) if lines[i].strip()), None)
    if above is not None and lines[above].lstrip().startswith("#"):
        kept[above] = lines[above]
    return kept


def likely_separator(lines: list[str]) -> str:
    """The one that splits the most lines into the same number of fields; failing that, blanks."""
    unquoted = re.sub(r'"[^"]*"', "", "\n".join(lines)).split("\n")

    def agreement(separator: str) -> int:
        widths = Counter(line.count(separator) for line in unquoted)
        return max((rows for width, rows in widths.items() if width), default=0)

    best = max(SEPARATORS, key=agreement)
    if 2 * agreement(best) < min(agreement(" "), len(unquoted)) or not agreement(best):
        return " "
    return " " if best == "|" and is_divided_row(unquoted[-1]) else best


def is_divided_row(line: str) -> bool:
    """Whether blanks separate the entries and a bar only divides them, as in 0 1 | 1."""
    groups = [field.split() for field in line.split("|")]
    return any(len(group) > 1 and all(map(is_entry, group[1:])) for group in groups)


def records(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's first line and its fields. A quoted field may hold a line break."""
    ended = (line.strip(" ") + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True)
    lines_read = 0
    try:
        for row in reader:
            start, lines_read = lines_read, reader.line_num
            if lines_read > start + 1 and swallows_rows(lines[start:lines_read], row, separator):
                raise InputError(f"line {start + 1}: a quotation mark is left open")
            yield start + 1, row
    except csv.Error as error:
        raise InputError(
            f"line {lines_read + 1}: {error}; is a quotation mark left open?"
        ) from None


def swallows_rows(lines: list[str], row: list[str], separator: str) -> bool:
    """Whether the lines of one row are rather rows of their own, joined by stray quotes."""
    if "".join(lines).count('"') % 2:
        return True
    counts = {line.count(separator) for line in lines if line.strip()}
    return len(counts) == 1 and counts.pop() + 1 >= len(row)
