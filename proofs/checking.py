"""The claims of the two texts: finding them, and checking one or many."""

import pickle
import pkgutil
import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import partial
from importlib import import_module
from numbers import Integral
from typing import Any

import proofs.claims
from certificates.errors import InputError, Rejected, brief
from proofs.findings.finding import Checked, Claim, Finding
from proofs.workers import running

# The order of the texts. A claim that is not named here follows those that are.
READING_ORDER = """
    thm1_5_1 thm2_3 thm3_1 thm3_2 thm4_0 thm5_4_1 thm5_1 thm5_8_1 thm5_9
    spectra circle context stratification stratification_growth translates diameter_limited robots
    thm10_1 thm10_4_1 thm11_1 parity_learning cycling bounded_fan_in gamba
    gates convex_regions sigmoid_posterior basis_functions gradient_descent single_minimum
    error_count flat_error delta_rule worked_epochs xor
"""

# How a claim's error begins, and the exit status for it.
STATUSES = {"rejected": 1, "error": 2, "internal error": 4}


def ids() -> list[str]:
    """One for each module of proofs.claims, in reading order."""
    places = {name: place for place, name in enumerate(READING_ORDER.split())}
    found = [
        module.name
        for module in pkgutil.iter_modules(proofs.claims.__path__)
        if module.name[0] != "_"
    ]
    return sorted(found, key=lambda name: (places.get(name, len(places)), name))


def claim(id: str) -> Claim:
    """A module that does not load gives a claim that fails when it is checked."""
    if id not in (known := ids()):
        close = get_close_matches(re.sub(r"[ .-]", "_", str(id).lower()), known, 1, 0.5)
        advice = f"did you mean {close[0]}? " if close else ""
        raise InputError(f"unknown claim {brief(id)}; {advice}`proofs list` names them all")
    try:
        found: Claim = import_module(f"proofs.claims.{id}").CLAIM
    except Exception as error:
        return Claim("(its module does not load)", "", "", partial(_fail, error))
    return found


def _fail(error: Exception) -> Iterator[Finding]:
    raise error


def claims() -> dict[str, Claim]:
    return {id: claim(id) for id in ids()}


def read_settings(text: str) -> dict[str, int]:
    """n=200,m=3"""
    settings: dict[str, int] = {}
    for item in filter(None, re.split(r"[\s,;]+", re.sub(r"\s*=\s*", "=", text))):
        if not (parts := re.fullmatch(r"([\w.]+)=([+-]?[0-9]{1,30})", item)):
            raise InputError(
                f"expected a size and a whole number, as in n=200, found {brief(item)}"
            )
        if settings.setdefault(parts[1], int(parts[2])) != int(parts[2]):
            raise InputError(f"the size {parts[1]} is given two values")
    return settings


def settings_text(sizes: Mapping[str, int]) -> str:
    return ", ".join(f"{name}={value}" for name, value in sizes.items())


def sizes_of(id: str, chosen: Mapping[str, Any]) -> dict[str, int]:
    """All of the claim's sizes: these, and the defaults for the rest."""
    sizes = claim(id).sizes
    for name, value in chosen.items():
        if name not in sizes:
            raise InputError(f"{id} has no size {brief(name)}; it has {', '.join(sizes) or 'none'}")
        size = sizes[name]
        if (
            isinstance(value, bool)
            or not isinstance(value, Integral)
            or not size.least <= int(value) <= size.most
        ):
            wanted = f"a whole number from {size.least:,} to {size.most:,}"
            raise InputError(f"{id}: {name} ({size.meaning}) is {wanted}, found {brief(value)}")
    return {name: int(chosen.get(name, size.default)) for name, size in sizes.items()}


def plan(chosen: Sequence[str], settings: Mapping[str, int]) -> dict[str, dict[str, int]]:
    """Each claim's sizes. A setting n goes to every claim that has an n, and ID.n to one claim."""
    names = {id: list(claim(id).sizes) for id in chosen}
    plain = {name for id in names for name in names[id]}
    qualified = {f"{id}.{name}" for id in names for name in names[id]}
    if unknown := settings.keys() - plain - qualified:
        owner = f"{chosen[0]} has no size" if len(names) == 1 else "none of these claims has a size"
        listed = ", ".join(sorted(plain)) or "none"
        raise InputError(f"{owner} {brief(min(unknown))}; the sizes are: {listed}")
    return {id: sizes_of(id, _own_settings(id, names[id], settings)) for id in names}


def _own_settings(id: str, names: Sequence[str], settings: Mapping[str, int]) -> dict[str, int]:
    general = {name: settings[name] for name in names if name in settings}
    particular = {name: settings[f"{id}.{name}"] for name in names if f"{id}.{name}" in settings}
    return general | particular


def check(id: str, /, *, lean: bool = False, **sizes: int) -> Checked:
    """Check one claim. A bad id or size raises InputError; a failure is in the result's `error`."""
    (checked,) = check_many({id: sizes}, lean=lean)
    return checked


def check_many(
    planned: Mapping[str, Mapping[str, int]], *, lean: bool = False
) -> Iterator[Checked]:
    """Check claims at these sizes, in workers on all cores. The results keep their order."""
    chosen = {id: sizes_of(id, sizes) for id, sizes in planned.items()}
    _need_lean(list(chosen) if lean else [])
    calls = [partial(_pickled_findings, id, sizes, lean) for id, sizes in chosen.items()]
    for (id, sizes), outcome in zip(chosen.items(), running.results(calls), strict=True):
        if isinstance(outcome, Exception):
            yield Checked(id, claim(id), sizes, (), f"internal error: {outcome}")
        else:
            yield Checked(id, claim(id), sizes, *_unpickled_findings(outcome))


def _pickled_findings(id: str, sizes: Mapping[str, int], lean: bool) -> bytes:
    """Exhibits hold SymPy functions that are made on the spot, which only cloudpickle can send."""
    import cloudpickle  # type: ignore[import-untyped, unused-ignore]

    return bytes(cloudpickle.dumps(_findings(id, sizes, lean)))


def _unpickled_findings(pickled: bytes) -> tuple[tuple[Finding, ...], str]:
    from sympy import evaluate

    with evaluate(False):  # Otherwise SymPy would simplify the formulas that a claim set out.
        findings, error = pickle.loads(pickled)
    return findings, error


def _findings(id: str, sizes: Mapping[str, int], lean: bool) -> tuple[tuple[Finding, ...], str]:
    """The findings up to the first failure, and what that was."""
    found: list[Finding] = []
    try:
        found.extend(claim(id).findings(**sizes))
        if not found or len({finding.name for finding in found}) < len(found):
            raise ValueError("a claim needs findings, with distinct names")
        if lean:
            found.extend(_lean_findings(id))
    except Rejected as error:
        return tuple(found), f"rejected: {error}"
    except InputError as error:
        return tuple(found), f"error: {error}"
    except Exception as error:
        return tuple(found), f"internal error: {type(error).__name__}: {error}"
    return tuple(found), ""


def _need_lean(chosen: Sequence[str]) -> None:
    """A missing Lean is reported once, before any work."""
    if chosen:
        from proofs.lean import audit, toolchain

        if audit.THEOREMS.keys() & chosen:
            toolchain.find()


def _lean_findings(id: str) -> Iterator[Finding]:
    from proofs.lean import audit

    for theorem in audit.prove(id) if id in audit.THEOREMS else ():
        axioms = f"the axioms {', '.join(theorem.axioms)}" if theorem.axioms else "no axioms"
        yield Finding(
            f"lean_{theorem.name}", " ".join(theorem.statement.split()), "proved", "lean"
        ).because(f"Lean {theorem.version} has checked this for all sizes. It rests on {axioms}.")


def status(checked: Checked) -> int:
    return 0 if checked.ok else STATUSES.get(checked.error.partition(":")[0], 1)


def summary(checked: Checked) -> dict[str, Any]:
    """The object that --json prints."""
    results = [
        {"name": f.name, "statement": f.statement, "verdict": f.verdict, "evidence": f.evidence}
        | {"certified": [verified.text for verified in f.verified]}
        for f in checked.results
    ]
    head = {
        "id": checked.id,
        "ok": checked.ok,
        "title": checked.claim.title,
        "sizes": dict(checked.sizes),
    }
    return head | {"results": results, "erratum": checked.claim.erratum, "error": checked.error}
