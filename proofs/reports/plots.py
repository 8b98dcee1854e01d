"""Charts as SVG, whose colours follow the page's theme."""

import re
import warnings
from io import StringIO
from pathlib import Path
from typing import Any

from matplotlib import style
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from proofs.reports.charts import Chart
from proofs.reports.document import visible

COLOURS = {"accepted": "#1f7a4d", "rejected": "#c2410c", "ink": "#22262b", "faint": "#9aa0a6"}
SETTINGS = {
    "svg.fonttype": "none",
    "svg.hashsalt": "proofs",
    "text.parse_math": False,
    "font.size": 9.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": COLOURS["faint"],
    **dict.fromkeys(
        ("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), COLOURS["ink"]
    ),
}


def draw(chart: Chart) -> Figure:
    square = any(series.shape == "area" for series in chart.series)
    figure = Figure(figsize=(4.2, 4) if square else (4.8, 3), layout="constrained")
    axes = figure.add_subplot(xlim=chart.x[1:3], ylim=chart.y[1:3])
    for side, axis in ((axes.xaxis, chart.x), (axes.yaxis, chart.y)):
        side.set_label_text(visible(axis.name))
        side.set_ticks([place for place, _ in axis.ticks], [label for _, label in axis.ticks])
    for shape, tone, points, label in (series for series in chart.series if series.points):
        colour, (xs, ys) = COLOURS[tone], zip(*points, strict=True)
        if shape in ("line", "trace"):
            axes.plot(xs, ys, color=colour, linewidth=0.8 if tone == "faint" else 1.5, label=label)
        elif shape == "points":
            face, size = "none" if tone == "rejected" else colour, 6 if len(points) < 100 else 3
            axes.plot(
                xs,
                ys,
                "o",
                color=colour,
                markerfacecolor=face,
                markeredgewidth=1.4,
                markersize=size,
                label=label,
            )
        else:
            for (a, b), (c, d) in zip(points[::2], points[1::2], strict=True):
                axes.add_patch(
                    Rectangle((a, b), c - a, d - b, facecolor=colour, alpha=0.18, linewidth=0)
                )
    if any(series.label and series.points for series in chart.series):
        figure.legend(
            loc="outside upper right", ncols=4, frameon=False, handletextpad=0.4, columnspacing=1
        )
    return figure


def save(chart: Chart, file: Path | StringIO, **options: Any) -> None:
    with style.context(["default", SETTINGS]), warnings.catch_warnings():
        warnings.filterwarnings(
            "ignore", "Glyph"
        )  # A browser draws the text of an SVG, in its own fonts.
        draw(chart).savefig(file, **options)


def svg(chart: Chart) -> str:
    file = StringIO()
    save(
        chart,
        file,
        format="svg",
        transparent=True,
        metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")),
    )
    text = file.getvalue()
    text = re.sub(
        r'<style.*?</style>| id="[a-z0-9.]+_\d+"(?=[^<>]*>)',
        "",
        text[text.index("<svg") :],
        flags=re.DOTALL,
    )
    for tone, colour in COLOURS.items():
        text = re.sub(f"{colour}(?=[^<>]*>)", f"var(--{tone}, {colour})", text)
    return text
