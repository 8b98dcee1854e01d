"""Reports on verified results."""

from proofs.results import Result


def show(result: Result) -> None:
    print(f"verified  {result.statement}")
