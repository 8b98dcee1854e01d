"""Remake the README's terminal report and picture: python docs/showcase.py [FOLDER]"""

import sys
from pathlib import Path

import proofs
from proofs.explanations.exhibits import Regions
from proofs.explanations.order import explain
from proofs.reports.charts import chart
from proofs.reports.plots import svg


def main(folder: Path) -> None:
    proofs.report(proofs.order("connectedness(3, 3)"), out=folder / "report.txt", format="terminal")
    argument = explain(proofs.order("two_majorities(12)").verified).argument
    (plane,) = (step for step in argument if isinstance(step, Regions))
    picture = svg(chart(plane), background="white")
    (folder / "two_majorities.svg").write_text(picture + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent / "images")
