"""Charts as SVG, whose colours follow the page's theme. All lengths are in pixels."""

from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement, tostring

from certificates.errors import printable
from proofs.reports.charts import Chart, Point, Series

COLOURS = {"accepted": "#1f7a4d", "rejected": "#c2410c", "ink": "#22262b", "faint": "#9aa0a6"}
FONT, CHARACTER, LINE = 13, 7.5, 20  # the font's size, a character's usual width, a line's height
TICK, GAP = 4, 8
PANEL = 110
CROWD = 100  # So many points get smaller marks.


@dataclass(frozen=True)
class Frame:
    """The rectangle between a chart's axes."""

    chart: Chart
    left: float
    top: float
    width: float
    height: float

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def x(self, value: float) -> float:
        return self.left + self.width * self.chart.x.share(value)

    def y(self, value: float) -> float:
        return self.bottom - self.height * self.chart.y.share(value)


def svg(chart: Chart, background: str = "transparent") -> str:
    width, height = size(chart)
    label_width = CHARACTER * max((len(label) for _, label in chart.y.ticks), default=0)
    frame = Frame(chart, LINE + label_width + 2 * GAP, LINE + GAP, width, height)
    full_width, full_height = frame.left + width + LINE, frame.bottom + 2 * LINE + GAP
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img", fill=colour("ink"))
    root.set("viewBox", f"0 0 {full_width:g} {full_height:g}")
    root.set("width", f"{full_width:g}")
    root.set("style", f"font: {FONT}px system-ui, sans-serif; background: {background}")
    for series in chart.layers:
        draw(root, series, [(frame.x(x), frame.y(y)) for x, y in series.points])
    for (x, y), label in chart.panels:
        write(root, label, frame.x(x), frame.y(y))
    if not chart.panels:
        draw_axes(root, frame)
    draw_legend(root, frame)
    return tostring(root, encoding="unicode")


def size(chart: Chart) -> tuple[float, float]:
    if chart.panels:
        return PANEL * (chart.x.high - chart.x.low), PANEL * (chart.y.high - chart.y.low)
    return (330, 330) if chart.square else (400, 220)


def colour(tone: str) -> str:
    return f"var(--{tone}, {COLOURS[tone]})"


def add(parent: Element, tag: str, **attributes: str | float) -> Element:
    """A child element. An underscore in an attribute's name stands for a hyphen."""
    element = SubElement(parent, tag)
    for name, value in attributes.items():
        element.set(name.replace("_", "-"), value if isinstance(value, str) else f"{value:.1f}")
    return element


def write(parent: Element, text: str, x: float, y: float, anchor: str = "middle") -> Element:
    element = add(parent, "text", x=x, y=y, text_anchor=anchor, dominant_baseline="central")
    element.text = printable(text)
    return element


def stroke(parent: Element, tone: str, points: list[Point]) -> None:
    places = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    width = 1 if tone == "faint" else 2
    add(parent, "polyline", points=places, fill="none", stroke=colour(tone), stroke_width=width)


def draw(parent: Element, series: Series, points: list[Point]) -> None:
    """The series in its style, at these places on the page."""
    tint = colour(series.tone)
    if series.shape == "area":
        corners = zip(points[::2], points[1::2], strict=True)
        outline = "".join(
            f"M{a:.1f} {b:.1f}H{c:.1f}V{d:.1f}H{a:.1f}z" for (a, b), (c, d) in corners
        )
        add(parent, "path", d=outline, fill=tint, fill_opacity=0.2)
    elif series.shape == "points":
        fill = "none" if series.tone == "rejected" else tint
        marks = add(parent, "g", fill=fill, stroke=tint, stroke_width=1.8)
        for x, y in points:
            add(marks, "circle", cx=x, cy=y, r=4 if len(points) < CROWD else 2)
    else:
        stroke(parent, series.tone, points)


def draw_axes(parent: Element, frame: Frame) -> None:
    left, bottom = frame.left, frame.bottom
    stroke(parent, "faint", [(left, frame.top), (left, bottom), (left + frame.width, bottom)])
    for value, label in frame.chart.x.ticks:
        x = frame.x(value)
        stroke(parent, "faint", [(x, bottom), (x, bottom + TICK)])
        write(parent, label, x, bottom + TICK + LINE / 2)
    for value, label in frame.chart.y.ticks:
        y = frame.y(value)
        stroke(parent, "faint", [(left - TICK, y), (left, y)])
        write(parent, label, left - GAP, y, "end")
    write(parent, frame.chart.x.name, left + frame.width / 2, bottom + TICK + 1.5 * LINE)
    upright = write(parent, frame.chart.y.name, -(frame.top + frame.height / 2), LINE / 2)
    upright.set("transform", "rotate(-90)")


def draw_legend(parent: Element, frame: Frame) -> None:
    """In one line above the frame, flush right."""
    x, y = frame.left + frame.width, LINE / 2 + TICK
    for series in reversed([series for series in frame.chart.layers if series.label]):
        x -= CHARACTER * len(series.label)
        write(parent, series.label, x, y, "start")
        sample = [(x - 10, y)] if series.shape == "points" else [(x - LINE, y), (x - TICK, y)]
        draw(parent, series, sample)
        x -= LINE + GAP
