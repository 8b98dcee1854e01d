"""Print each of the package's dependencies, pinned at its declared floor."""

import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
for requirement in project["dependencies"]:
    name, floor = requirement.split(">=")
    print(f"{name}=={floor}")
