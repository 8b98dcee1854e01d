"""Pages as their readers' programs see them: Chromium, pdflatex and a Markdown parser."""

import html
import json
import re
import runpy
import subprocess
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor, wait
from xml.etree import ElementTree

import mpmath
import pytest
from markdown_it import MarkdownIt

import proofs
from certificates.checker import verify_text
from proofs import reports
from proofs.reports.book import book
from tests.paths import DOCS
from tests.proofs.reports import samples

# Opens the page in frames of two widths, unfolds everything, and reports what a reader would get.
PROBE = """<meta charset="utf-8"><pre id="found"></pre>
<iframe width="360" srcdoc="{page}"></iframe><iframe width="1200" srcdoc="{page}"></iframe>
<script>onload = () => {{
  found.textContent = JSON.stringify([...document.querySelectorAll("iframe")].map(frame => {{
    const page = frame.contentDocument, all = selector => [...page.querySelectorAll(selector)];
    all("details").forEach(details => details.open = true);
    return {{
      overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
      background: getComputedStyle(page.body).backgroundColor,
      headings: all("h2").map(heading => heading.textContent),
      labels: all("svg text").map(label => label.textContent),
      cells: all("td").map(cell => cell.textContent),
      foreign: all("script, link, img, iframe, [src]").length,
      dead: all("a:not([download])")
        .filter(a => !page.getElementById(a.getAttribute("href").slice(1))).length,
      formulas: all("math").filter(formula => formula.getBoundingClientRect().width > 0).length,
      unconverted: all("math").filter(formula => formula.textContent.includes("\\\\")).length,
    }};
  }}));
}}</script>"""


@pytest.fixture(scope="module")
def whole():
    named = [reports.explained(name, samples.gallery(name)) for name in samples.NAMES[3:6]]
    named += [reports.describe(samples.xor(name, title=name)) for name in samples.NAMES]
    parts = [*map(reports.describe, samples.results()), *named]
    return book(
        samples.claims(), [part._replace(anchor=f"part-{i}") for i, part in enumerate(parts)]
    )


def in_chromium(page, folder, dark):
    (folder / "probe.html").write_text(PROBE.format(page=html.escape(page)), encoding="utf-8")
    options = [
        "--headless",
        "--no-sandbox",
        "--disable-gpu",
        "--disable-background-networking",
        "--dump-dom",
    ]
    options += [
        f"--user-data-dir={folder / 'profile'}",
        f"--blink-settings=preferredColorScheme={int(not dark)}",
    ]
    command = ["chromium", *options, (folder / "probe.html").as_uri()]
    shown = subprocess.run(
        command, capture_output=True, encoding="utf-8", check=True, timeout=180
    ).stdout
    return json.loads(html.unescape(re.search('<pre id="found">(.*?)</pre>', shown)[1]))


@pytest.mark.needs("chromium")
def test_html_in_chromium(whole, tmp_path):
    for seen in in_chromium(reports.render(whole, "html"), tmp_path, dark=True):
        assert [seen[fault] for fault in ("overflow", "foreign", "dead", "unconverted")] == [0] * 4
        assert seen["background"] == "rgb(22, 24, 27)"
        assert seen["formulas"] > 100
        assert {*samples.NAMES, "Errata", "Which claim uses which"} <= set(seen["headings"])
        assert set(samples.NAMES[3:6]) <= set(seen["labels"]) & set(seen["cells"])
        # C(40, 20), from the part of a witness that is folded away
        assert "-137846528820" in seen["cells"]


def test_a_page_carries_its_certificate():
    page = proofs.report(samples.xor(), format="html")
    (data,) = re.findall('href="data:application/json;base64,(.*?)"', page)
    assert verify_text(b64decode(html.unescape(data))).text == samples.xor().statement


def test_a_notebook_gets_a_fragment_whose_style_stays_inside():
    fragment = samples.xor()._repr_html_()
    assert "The order is 2." in fragment
    assert re.findall(r"^\S.*\{$|<body|<html", fragment, re.MULTILINE) == [".proofs-report {"]


@pytest.mark.needs("pdflatex", "pdftotext")
def test_latex_compiles_and_names_are_text(whole, tmp_path):
    (tmp_path / "report.tex").write_text(reports.render(whole, "latex"), "utf-8")
    command = [
        "pdflatex",
        "-interaction=nonstopmode",
        "-halt-on-error",
        "-no-shell-escape",
        "report.tex",
    ]
    done = subprocess.run(
        command, cwd=tmp_path, capture_output=True, encoding="latin-1", timeout=180
    )
    assert done.returncode == 0, done.stdout[-2000:]
    assert not re.search(r"Overfull \\hbox \(\d\d", done.stdout)
    command = ["pdftotext", "report.pdf", "-"]
    text = subprocess.run(
        command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=True
    ).stdout
    assert [name for name in samples.NAMES if name not in text.splitlines()] == []


def test_markdown_keeps_names_as_text(whole):
    parsed = MarkdownIt("commonmark").enable("table").render(reports.render(whole, "markdown"))
    for name in samples.NAMES:
        assert f"<h2>{html.escape(name)}</h2>" in parsed
    for name in samples.NAMES[3:6]:
        assert f"<td>{html.escape(name)}</td>" in parsed
        assert f"<p>{html.escape(name)}</p>" in parsed
    assert "script>" not in parsed
    assert '<code class="language-math">P = -1 + x + y - 2\\,x\\,y\n' in parsed


def test_the_same_report_gives_the_same_page():
    first, second = (
        reports.render(reports.explained("title", samples.gallery()), "html") for _ in range(2)
    )
    assert first == second


def test_reports_in_threads_are_the_serial_ones_and_leave_the_host_alone():
    section = reports.explained("title", samples.gallery())
    forms = ["html", "latex", "markdown", "terminal"]
    serial = [reports.render(section, form) for form in forms]
    precisions = set()
    with ThreadPoolExecutor(4) as pool:
        jobs = [pool.submit(reports.render, section, form) for form in forms * 2]
        while wait(jobs, timeout=0.001).not_done:
            precisions.add(mpmath.mp.prec)
    assert [job.result() for job in jobs] == serial * 2
    assert precisions == {mpmath.mp.prec}


def test_the_showcase_script_makes_a_report_and_a_picture(tmp_path):
    runpy.run_path(str(DOCS / "showcase.py"))["main"](tmp_path)
    assert "The order is 3." in (tmp_path / "report.txt").read_text(encoding="utf-8")
    assert "accepted" in ElementTree.parse(tmp_path / "two_majorities.svg").getroot().itertext()
