"""Mutation testing: plant one small fault at a time in a copy of the checker, and run its tests.

    python -m tests.hunts.mutants [MODULE...]

A MODULE is a file or folder of certificates/, such as order.lower or meaning. The default is all
that has to be trusted. Each mutant runs in a fork, against the tests that reach its lines.
A survivor is a missing test, unless equivalents/MODULE.txt names it and, indented, says why not.
"""

import argparse
import compileall
import gc
import os
import pickle
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import CodeType, FunctionType

import pytest
from _pytest.runner import runtestprotocol

from tests.hunts.faults import mutants
from tests.paths import ROOT

PACKAGES = ("certificates", "symbolic", "smt", "proofs", "tests")
TESTS = "tests/certificates"
UNTRUSTED = ("costs", "messages", "numerals")
PYTEST = ["-x", "-qq", "--assert=plain", "--tb=no", "-pno:cacheprovider", "-pno:faulthandler"]
MEMORY = 3 << 30
SURVEY_SECONDS = 600
IMPORT_SECONDS = 10
OWN_TEST_FAVOUR = 10  # A module's own tests are about so much likelier to kill its mutants.


def modules_named(names):
    """The dotted names of the modules in these files and folders."""
    package = ROOT / "certificates"
    paths = sorted(path for path in package.rglob("*.py") if path.stem != "__init__")
    every = [".".join(path.relative_to(package).with_suffix("").parts) for path in paths]
    if not names:
        return [module for module in every if not module.startswith(UNTRUSTED)]
    chosen = []
    for name in names:
        inside = [module for module in every if f"{module}.".startswith(f"{name}.")]
        if not inside:
            sys.exit(f"certificates/ has no module or folder {name}")
        chosen += inside
    return chosen


def listed_equivalents(module):
    path = ROOT / "tests/hunts/equivalents" / f"{module}.txt"
    lines = path.read_text().splitlines() if path.exists() else []
    return {line for line in lines if line and not line.startswith(" ")}


def own_tests(module):
    """The file of tests that mirrors a module."""
    *folders, name = module.split(".")
    return "/".join([TESTS, *folders, f"test_{name.strip('_')}.py"])


def forked(job, seconds):
    """Whether the job returns true within so much processor time, and within the memory."""
    child = os.fork()
    if child == 0:
        try:
            os.setpgid(0, 0)
            for stream in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
            resource.setrlimit(resource.RLIMIT_CPU, (int(seconds) + 1, int(seconds) + 1))
            # The alarm ends a job that waits for ever. It is late, so that load kills no mutant.
            signal.signal(signal.SIGALRM, lambda *_: os.killpg(0, signal.SIGKILL))
            signal.alarm(60 + int(20 * seconds))
            os._exit(0 if job() else 1)
        finally:
            os._exit(1)
    return os.waitpid(child, 0)[1] == 0


def passes(item):
    return not any(report.failed for report in runtestprotocol(item, log=False))


def processor_time():
    """That of this process, and of the commands that its tests have run."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def code_objects(code):
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from code_objects(constant)


@dataclass(frozen=True)
class Trace:
    """One test as it runs without a mutant."""

    number: int
    file: str
    seconds: float
    reached: set  # pairs of a source file, and a line number or a function's name


class Hunt:
    """A pytest plugin that takes over once the tests are collected."""

    def __init__(self, options):
        self.options, self.succeeded = options, False
        self.output = os.fdopen(os.dup(1), "w", buffering=1)
        self.killer = ROOT / "killer"  # A fork writes here which test killed its mutant.
        self.killers = []  # the latest first: a neighbouring mutant's killer is the likeliest

    def pytest_runtestloop(self, session):
        self.items = session.items
        if session.testsfailed or not forked(self.survey, SURVEY_SECONDS):
            return True
        self.traces = pickle.loads((ROOT / "survey").read_bytes())
        modules = modules_named(self.options.modules)
        for module in modules:
            import_module(f"certificates.{module}")
        functions = (own for own in gc.get_objects() if type(own) is FunctionType)
        self.functions = {(f.__code__.co_filename, f.__code__.co_qualname): f for f in functions}
        gc.freeze()
        self.succeeded = sum(map(self.hunt, modules)) == 0
        return True

    def survey(self):
        """Run the tests as they are, and save their traces."""
        traces, reached, package = [], set(), str(ROOT / "certificates")

        def trace(frame, event, _):
            file = frame.f_code.co_filename
            if not file.startswith(package):
                return None
            reached.add((file, frame.f_code.co_qualname if event == "call" else frame.f_lineno))
            return trace

        for number, item in enumerate(self.items):
            reached.clear()
            start = processor_time()
            sys.settrace(trace)
            passed = passes(item)
            sys.settrace(None)
            if not passed:
                print(f"{item.nodeid} fails without a mutant", file=self.output)
                return False
            file = item.nodeid.partition("::")[0]
            traces.append(Trace(number, file, processor_time() - start, set(reached)))
        return (ROOT / "survey").write_bytes(pickle.dumps(traces))

    def hunt(self, module):
        """Try each mutant of a module. Returns how many survive without a reason."""
        path = ROOT.joinpath("certificates", *module.split(".")).with_suffix(".py")
        source, listed, outcomes = path.read_text(), listed_equivalents(module), Counter()
        every = list(mutants(source))
        for name in sorted(listed - {mutant.name for mutant in every}):
            print(f"{module}: listed, but no longer a mutant: {name}", file=self.output)
        if self.options.only:
            saved = self.options.only.read_text().splitlines()
            wanted = {line.partition("  ")[2] for line in saved if line.startswith(f"{module}:")}
            every = [mutant for mutant in every if mutant.name in wanted]
        on_import = any(not mutant.function for mutant in every)
        if on_import and not self.survives_on_import(module, str(path)):
            print(
                f"{module}: its tests fail without a mutant, when imported again", file=self.output
            )
            return 1
        for mutant in every:
            path.write_text(mutant.source)
            if mutant.name in listed and not self.options.all:
                outcomes["listed"] += 1
            elif not self.survives(module, str(path), mutant):
                outcomes["killed"] += 1
            elif mutant.name in listed:
                outcomes["listed"] += 1
            else:
                outcomes["survived"] += 1
                print(f"{module}:{mutant.lines[0]}  {mutant.name}", file=self.output)
        path.write_text(source)
        tally = ", ".join(f"{outcomes[own]} {own}" for own in ("killed", "listed", "survived"))
        print(f"== {module}: {outcomes.total()} mutants, {tally}", file=self.output)
        return outcomes["survived"]

    def survives(self, module, path, mutant):
        if not any((path, mutant.function) in trace.reached for trace in self.traces):
            return self.survives_on_import(module, path)
        lines = {(path, line) for line in mutant.lines}
        traces = self.likeliest(module, (t for t in self.traces if not lines.isdisjoint(t.reached)))

        def job():
            codes = code_objects(compile(mutant.source, path, "exec"))
            code = next(own for own in codes if own.co_qualname == mutant.function)
            self.functions[path, mutant.function].__code__ = code
            for trace in traces:
                self.killer.write_text(str(trace.number))
                if not passes(self.items[trace.number]):
                    return False
            return True

        self.killer.write_text("-1")
        if forked(job, 1 + sum(trace.seconds for trace in traces)):
            return True
        self.killers = [int(self.killer.read_text() or -1), *self.killers[:20]]
        return False

    def survives_on_import(self, module, path):
        """A fault outside a function needs everything imported again."""
        users = (t for t in self.traces if any(file == path for file, _ in t.reached))
        own = (trace for trace in self.traces if trace.file == own_tests(module))
        traces = self.likeliest(module, {t.number: t for t in (*own, *users)}.values())
        names = [self.items[trace.number].nodeid for trace in traces]

        def job():
            for name in [name for name in sys.modules if name.partition(".")[0] in PACKAGES]:
                del sys.modules[name]
            files = dict.fromkeys(trace.file for trace in traces)
            return all(pytest.main([*PYTEST, file], [Selection(set(names))]) == 0 for file in files)

        return forked(job, IMPORT_SECONDS + sum(trace.seconds for trace in traces))

    def likeliest(self, module, traces):
        """Recent killers, and then the quickest tests, for as long as the time lasts."""
        mirror, chosen, spent = own_tests(module), [], 0

        def rank(trace):
            favour = OWN_TEST_FAVOUR if trace.file == mirror else 1
            return trace.number not in self.killers, trace.seconds / favour

        for trace in sorted(traces, key=rank):
            if not chosen or spent + trace.seconds <= self.options.seconds:
                chosen.append(trace)
                spent += trace.seconds
        return chosen


@dataclass(eq=False)
class Selection:
    """A pytest plugin that keeps only the tests with these names."""

    names: set

    def pytest_collection_modifyitems(self, items):
        items[:] = [item for item in items if item.nodeid in self.names] or items


def arguments():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("modules", nargs="*", metavar="MODULE")
    parser.add_argument("--only", type=Path, help="retry the survivors in this saved output")
    parser.add_argument("--all", action="store_true", help="run the listed equivalents too")
    parser.add_argument(
        "--seconds",
        type=float,
        default=SURVEY_SECONDS,
        help="the most testing for each mutant; less is quicker, but may show false survivors",
    )
    parser.add_argument("--in-copy", action="store_true", help=argparse.SUPPRESS)
    return parser.parse_args()


def main():
    options = arguments()
    modules_named(options.modules)
    if options.in_copy:
        os.chdir(ROOT)
        hunt = Hunt(options)
        pytest.main([*PYTEST, f"--basetemp={ROOT / 'tmp'}", TESTS], [hunt])
        return 0 if hunt.succeeded else 1
    os.nice(5)
    with tempfile.TemporaryDirectory() as name:
        copy = Path(name).resolve()
        for part in (*PACKAGES, "docs"):
            shutil.copytree(ROOT / part, copy / part, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "pyproject.toml", copy)
        for part in PACKAGES[1:]:  # All but the checker, whose source is to change.
            compileall.compile_dir(copy / part, quiet=2)
        settings = {
            "PYTHONPATH": str(copy),
            "PYTHONDONTWRITEBYTECODE": "1",
            "OPENBLAS_NUM_THREADS": "1",
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        }
        only = ["--only", str(options.only.resolve())] if options.only else []
        command = [sys.executable, "-m", "tests.hunts.mutants", *sys.argv[1:], *only, "--in-copy"]
        return subprocess.run(command, cwd=copy, env=os.environ | settings).returncode


if __name__ == "__main__":
    sys.exit(main())
