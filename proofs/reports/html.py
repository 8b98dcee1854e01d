"""A report as one HTML page that needs no network and no script."""

import re
from base64 import b64encode
from functools import cache, lru_cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from latex2mathml.converter import convert
from markupsafe import Markup

from certificates.errors import printable
from proofs.explanations.exhibits import Plot
from proofs.notation import Text, counted, plain, spans
from proofs.reports.charts import chart
from proofs.reports.document import Section, abridged, black_runs, numeric, shown_rows
from proofs.reports.plots import svg
from proofs.reports.typesetting import pieces, typeset

UNBROKEN_TEX = 32  # characters: a formula this short fits any line
# A minus sign that follows a relation, a bracket or a comma is no subtraction.
NEGATION = "(<mo[^>]*>&#x0(?:003[CDE]|226[045]|0028|002C);</mo>)<mo>(?=&#x02212;)"


def render(section: Section) -> str:
    return templates().get_template("page.html.jinja").render(report=section)


def fragment(section: Section) -> str:
    return templates().get_template("fragment.html.jinja").render(report=section)


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("proofs.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    layout = (abridged, black, data_address, numeric, plot, shown_rows)
    wording = (counted, mathml, plain, printable, spans, typeset)
    environment.globals |= {function.__name__: function for function in (*layout, *wording)}
    environment.globals["kind"] = lambda block: type(block).__name__
    return environment


@lru_cache(2**12)
def mathml(tex: str, display: bool = False) -> Markup:
    """Browsers break no line inside MathML, so a long formula is several.

    The TeX holds no text of a user's.
    """
    parts = pieces(tex) if len(tex) > UNBROKEN_TEX else [tex]
    if not re.search(r"\\(frac|binom|sum|begin)", tex):  # Brackets that may grow get too much room.
        parts = [re.sub(r"\\(left|right)(?=[()])", "", part) for part in parts]
    # An empty group before a later part keeps its leading sign a binary one.
    parts = [*parts[:1], *("{}" + part for part in parts[1:])]
    style = r"\displaystyle " if display else ""
    text = re.sub("<math [^>]*>", "<math>", "<wbr>".join(convert(style + part) for part in parts))
    text = text.replace("<mo>&#x0002F;", '<mo lspace="0" rspace="0">&#x0002F;')
    return Markup(re.sub(NEGATION, r'\1<mo form="prefix">', text))


def black(rows: list[str]) -> str:
    """An SVG path over a picture's black cells."""
    return "".join(f"M{x} {y}h{length}v1h-{length}z" for x, y, length in black_runs(rows))


def plot(exhibit: Plot) -> tuple[Text, Markup]:
    drawn = chart(exhibit)
    return drawn.caption, Markup(svg(drawn))


def data_address(text: str) -> str:
    return "data:application/json;base64," + b64encode(text.encode()).decode()
