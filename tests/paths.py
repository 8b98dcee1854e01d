"""The project's own files that tests read."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DOCS = ROOT / "docs"
STORED = ROOT / "tests" / "certificates" / "stored"
BASELINE = ROOT / "tests" / "baseline.json"
