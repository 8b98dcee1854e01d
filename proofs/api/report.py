"""Reports on certificate files, results and claims. All is verified before it is rendered."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

from certificates import checker
from certificates.errors import InputError, brief
from proofs import checking, reports
from proofs.api.order import OrderResult
from proofs.api.prove import ProveResult
from proofs.api.results import Result
from proofs.api.verify import verify
from proofs.findings.finding import Checked
from proofs.notation import counted
from proofs.reports import FORMATS
from proofs.reports.answers import answer
from proofs.reports.book import book
from proofs.reports.document import Section, contents
from proofs.reports.theorem import verdict_section
from proofs.storage import files, kinds
from proofs.witnesses.display import tables

Source: TypeAlias = str | os.PathLike[str] | Result | Checked


class Report(NamedTuple):
    section: Section
    claims: Sequence[Checked]


def report(
    *sources: Source,
    out: str | os.PathLike[str] | None = None,
    format: str | None = None,
    sizes: Mapping[str, int] | None = None,
    lean: bool = False,
    witnesses: bool = False,
    form: str | None = None,
    force: bool = False,
) -> str:
    """The text of one report on all the sources, which is also written to `out`.

    A source is a certificate file, a folder of them, a claim's id, a theorem file, a result or a
    checked claim. The format is terminal, html, markdown or latex; by default, `out`'s name
    decides. A claim that fails is reported as failed. With `witnesses` or their `form`, an order's
    are listed in full.
    """
    markup = chosen_format(out, format)
    file = report_target(out, sources, force)
    made = compose(sources, sizes or {}, lean, form=listed_form(witnesses, form))
    text = reports.render(made.section, markup)
    if file:
        file.write(text)
    return text


def listed_form(witnesses: bool, form: str | None) -> str | None:
    """The form in which witnesses are to be listed; None if they are not."""
    return "boolean" if witnesses and form is None else form


def report_target(
    out: files.Place | None, sources: Sequence[Source], force: bool
) -> files.Target | None:
    if out is None:
        return None
    inputs = [source for source in sources if isinstance(source, str | os.PathLike)]
    return files.target(out, kinds.REPORT, inputs, force)


def chosen_format(out: files.Place | None, markup: str | None) -> str:
    if out is not None and files.names_folder(out):
        raise InputError(f"{out}: expected a file to write, found a folder")
    if markup is not None and markup not in FORMATS:
        raise InputError(f"the format is one of {', '.join(FORMATS)}, found {brief(markup)}")
    return markup or ("terminal" if out is None else reports.format_of(out))


def compose(
    sources: Sequence[Source],
    sizes: Mapping[str, int],
    lean: bool,
    progress: Callable[[str], None] = lambda _: None,
    form: str | None = None,
) -> Report:
    """Verify the sources and describe them."""
    if not sources:
        raise InputError(
            "name the certificate files or claims to report on; `proofs list` names the claims"
        )
    named = [source for source in sources if names_claims(source)]
    ids = [str(source) for source in named]
    if sizes and not ids:
        raise InputError("sizes are set for claims, but no claim is named")
    planned = checking.plan(ids, sizes)
    others = [source for source in sources if source not in named]
    parts = [part for source in others for part in certificates(source, form)]
    if form is not None and not parts:
        raise InputError("witnesses are listed for certificates of an order, but none is named")
    claims = [source for source in sources if isinstance(source, Checked)]
    for done, checked in enumerate(checking.check_many(planned, lean=lean), 1):
        claims.append(checked)
        progress(f"{counted(done, 'claim')} checked")
    return Report(assembled(claims, parts), claims)


def names_claims(word: Source) -> bool:
    """A word that cannot be a path is taken for a claim, if need be a misspelt one."""
    if checking.is_theorem_file(word):
        return True
    if not isinstance(word, str):
        return False
    is_path = os.path.exists(word) or os.sep in word or word.lower().endswith(".json")
    return word in checking.ids() or not is_path


def certificates(source: Source, form: str | None) -> list[Section]:
    if isinstance(source, Checked):
        return []
    if isinstance(source, Result):
        return [described(source, None, form)]
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"expected a file, a claim's id or a result, found {brief(source)}")
    return [described(verify(path), path, form) for path in checker.files([Path(source)])]


def described(result: Result, path: Path | None, form: str | None) -> Section:
    if isinstance(result, ProveResult):
        return verdict_section(result, path)
    if form is None:
        return answer(result, path)
    if not isinstance(result, OrderResult):
        return answer(result, path, ["Witnesses are listed in full only for an order."])
    return answer(result, path, tables(result.witnesses(form)))


def assembled(claims: Sequence[Checked], parts: Sequence[Section]) -> Section:
    if len(claims) + len(parts) == 1:
        return reports.describe(claims[0]) if claims else parts[0]
    parts = [part._replace(anchor=f"certificate-{number}") for number, part in enumerate(parts, 1)]
    if claims:
        return book(claims, parts)
    return Section(counted(len(parts), "certificate"), [contents(parts), *parts])
