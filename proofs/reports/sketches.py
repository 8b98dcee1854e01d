"""Pictures in block characters, for the terminal and for Markdown."""

from collections.abc import Sequence
from itertools import pairwise, zip_longest
from typing import TYPE_CHECKING

from proofs.explanations.exhibits import Balance, Drawing, Figures, Networks, Regions, Walk
from proofs.notation import Span, Style, Text, clip, counted, listed, plain

if TYPE_CHECKING:
    from proofs.reports.charts import Chart

ASCII = {
    "█": "#",
    "░": ".",
    "─": "-",
    "│": "|",
    "┤": "|",
    "└": "+",
    "┬": "+",
    "●": "*",
    "○": "o",
    "•": ".",
}
ASCII |= {"∙": ".", "►": ">", "◄": "<", "▲": "^", "▼": "v"}
ARROWS = {(1, 0): "►", (-1, 0): "◄", (0, -1): "▲", (0, 1): "▼"}
LOOKS = {"accepted": "●", "rejected": "○", "ink": "•", "faint": "─"}
GAP = 2  # columns between pictures
TALLEST = 24  # rows of a picture: a terminal's screen
CHART_ROWS, CHART_COLUMNS = 13, 60
FEW_PICTURES = 12  # More than these cannot all be shown, and so get half as many shelves.


def sketch(exhibit: Drawing, width: int) -> tuple[Text, list[Text]]:
    """The caption, and rows of at most `width` characters."""
    match exhibit:
        case Figures():
            return exhibit.caption, [*shelves(exhibit, width, 4)]
        case Balance():
            return "", balance(exhibit, width)
        case Walk():
            return exhibit.caption, [*walk(exhibit, width)]
        case Regions():
            return exhibit.caption, [*regions(exhibit, width)]
        case Networks():
            return exhibit.caption, [*edge_lists(exhibit, width)]
    from proofs.reports.charts import chart

    drawn = chart(exhibit)
    return drawn.caption, [*plot(drawn, width)]


def cells(picture: str, width: int) -> list[str]:
    """Each cell is two characters wide in a narrow picture. One that is too large is cropped."""
    rows = picture.split("/")
    each = 2 if len(rows[0]) <= min(20, width // 2) else 1
    looks = {"#": "█" * each, ".": "░" * each}
    cropped = [row if len(row) <= width else [*row[: width - 3], "…"] for row in rows[:TALLEST]]
    lines = ["".join(looks.get(cell, cell.ljust(each)) for cell in row) for row in cropped]
    return [*lines, "…"] if len(rows) > TALLEST else lines


def beside(columns: Sequence[Sequence[str]], gap: int) -> list[str]:
    widths = [max(map(len, column), default=0) + gap for column in columns]
    rows = zip_longest(*columns, fillvalue="")
    return ["".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def shelves(figures: Figures, width: int, most: int) -> list[str]:
    """Labelled pictures from left to right, on at most this many shelves."""
    from textwrap import wrap

    if len(figures.pictures) > FEW_PICTURES:
        most //= 2
    filled: list[list[tuple[list[str], list[str]]]] = [[]]
    room, shown = width + GAP, 0
    for label, picture in figures.pictures:
        rows = cells(picture, width)
        words = wrap(label, max(len(rows[0]), 18), break_long_words=False)
        needed = max(map(len, rows + words)) + GAP
        if needed > room and filled[-1]:
            if len(filled) == most:
                break
            filled.append([])
            room = width + GAP
        filled[-1].append((rows, words))
        room, shown = room - needed, shown + 1
    lines = []
    for shelf in filled:
        height = max((len(rows) for rows, _ in shelf), default=0)
        columns = [[""] * (height - len(rows)) + rows + words for rows, words in shelf]
        lines += ["", *beside(columns, GAP)]
    if shown < len(figures.pictures):
        lines.append(f"… and {len(figures.pictures) - shown:,} more")
    return lines[1:]


def balance(exhibit: Balance, width: int) -> list[Text]:
    sides: tuple[tuple[Style, Figures], ...] = (
        ("good", exhibit.accepted),
        ("bad", exhibit.rejected),
    )
    drawn = [
        (style, [plain(side.caption), *shelves(side, width, 2)])
        for style, side in sides
        if side.pictures
    ]
    widths = [max(map(len, rows)) for _, rows in drawn]
    if len(drawn) == 2 and sum(widths) + 5 <= width:
        pairs = zip_longest(drawn[0][1], drawn[1][1], fillvalue="")
        return [
            listed([Span("good", a.ljust(widths[0])), Span("bad", b)], between="  │  ")
            for a, b in pairs
        ]
    return [*[Span(style, row) for style, rows in drawn for row in ["", *rows]][1:]]


def walk(exhibit: Walk, width: int) -> list[str]:
    """The picture, and beside it the last move out of each place."""
    rows = exhibit.picture.split("/")
    left, top = (min([0, *(place[i] for place in exhibit.path)]) for i in (0, 1))
    right = max([len(rows[0]) - 1, *(x for x, _ in exhibit.path)])
    bottom = max([len(rows) - 1, *(y for _, y in exhibit.path)])
    moves = {
        a: ARROWS.get((b[0] - a[0], b[1] - a[1]), "•") for a, b in pairwise(exhibit.path) if a != b
    }
    moves |= dict.fromkeys(exhibit.path[:1], "S") | dict.fromkeys(exhibit.path[-1:], "E")
    figure = {(x, y): cell for y, row in enumerate(rows) for x, cell in enumerate(row)}
    layers = [
        "/".join(
            "".join(layer.get((x, y), blank) for x in range(left, right + 1))
            for y in range(top, bottom + 1)
        )
        for layer, blank in ((figure, " "), (moves, "∙"))
    ]
    label = f"{counted(max(0, len(exhibit.path) - 1), 'move')}, S to E"
    return shelves(Figures("", (("the figure", layers[0]), (label, layers[1]))), width, 2)


def edge_lists(exhibit: Networks, width: int) -> list[str]:
    """Each graph's label, and then its edges: characters are too coarse to draw them."""
    from textwrap import wrap

    shown = [(clip(label, width // 3), edges) for label, edges in exhibit.graphs[:FEW_PICTURES]]
    margin = max(len(label) for label, _ in shown) + GAP
    lines = []
    for label, edges in shown:
        text = " ".join(f"{a}-{b}" for a, b in edges) or "no edges"
        first = label.rjust(margin - GAP).ljust(margin)
        lines += wrap(text, width, initial_indent=first, subsequent_indent=" " * margin)
    if len(shown) < len(exhibit.graphs):
        lines.append(f"… and {len(exhibit.graphs) - len(shown):,} more")
    return lines


def regions(exhibit: Regions, width: int) -> list[str]:
    """Only the rows and columns that hold a mark."""
    columns, rows = (sorted({mark[k] for mark in exhibit.marks}) for k in (0, 1))
    margin = max(len(exhibit.names[1]), *(len(str(y)) for y in exhibit.ys))
    each = 1 + max(2, *(len(str(exhibit.xs[i])) for i in columns))
    if margin + each * len(columns) + len(exhibit.names[0]) + 4 > width or len(rows) > TALLEST:
        return ["(The picture is too large for text: the HTML and LaTeX reports draw it.)"]

    def look(i: int, j: int) -> str:
        return (" ●○" if (i, j) in exhibit.marks else " +-")[exhibit.signs[j][i]].rjust(each)

    lines = [
        f"{exhibit.ys[j]:>{margin}} │" + "".join(look(i, j) for i in columns)
        for j in reversed(rows)
    ]
    ticks = "".join(f"{exhibit.xs[i]:>{each}}" for i in columns)
    foot = f"{'':{margin}}  {ticks}  {exhibit.names[0]}"
    key = "+ accepted   - rejected   ● ○ the witness's points"
    return [
        exhibit.names[1].rjust(margin),
        *lines,
        f"{'':{margin}} └" + "─" * each * len(columns),
        foot,
        key,
    ]


def traced(corners: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """The places on the straight lines from each corner to the next."""
    places = [*corners]
    for (a, b), (c, d) in pairwise(corners):
        steps = max(abs(c - a), abs(d - b), 1)
        for k in range(steps):
            places.append((a + round((c - a) * k / steps), b + round((d - b) * k / steps)))
    return places


def plot(chart: "Chart", width: int) -> list[str]:
    x, y = chart.x, chart.y
    margin = max(len(label) for _, label in y.ticks)
    columns = min(CHART_COLUMNS, width - margin - 2)

    def column(value: float) -> int:
        return round(x.share(value) * (columns - 1))

    def row(value: float) -> int:
        return round((y.high - value) / (y.high - y.low) * (CHART_ROWS - 1))

    ink: dict[tuple[int, int], str] = {}
    key = []
    for series in (series for series in chart.layers if series.shape != "trace"):
        spots = [(column(a), row(b)) for a, b in series.points]
        ink |= dict.fromkeys(traced(spots) if series.shape == "line" else spots, LOOKS[series.tone])
        if series.label:
            key.append(f"{LOOKS[series.tone]} {series.label}")
    labels = {row(value): label for value, label in y.ticks}
    used = [*labels, *(j for _, j in ink)]
    lines = [y.name] if y.name else []
    for j in range(min(used), max(used) + 1):
        edge = f"{labels.get(j, ''):>{margin}} {'┤' if j in labels else '│'}"
        lines.append(edge + "".join(ink.get((i, j), " ") for i in range(columns)))
    ticks = {column(value): label for value, label in x.ticks}
    lines.append(f"{'':{margin}} └" + "".join("┬" if i in ticks else "─" for i in range(columns)))
    lines += footing({margin + 2 + i: label for i, label in ticks.items()}, x.name, width)
    return [*lines, "   ".join(key)] if key else lines


def footing(labels: dict[int, str], name: str, width: int) -> list[str]:
    """Each label centred at its column, unless it would touch the last; then the axis's name."""
    foot = ""
    for middle, label in labels.items():
        if (start := middle - len(label) // 2) > len(foot):
            foot = foot.ljust(start) + label
    if len(line := f"{foot}   {name}") <= width:
        return [line]
    return [foot, name.rjust(len(foot))]
