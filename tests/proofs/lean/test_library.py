"""The Lean library and its audit. These tests need Lean 4."""

import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from certificates.errors import InputError, Rejected
from proofs.lean import toolchain
from proofs.lean.audit import LIBRARY, THEOREMS, prove
from proofs.lean.build import build, cache_folder
from tests.paths import DOCS, ROOT
from tests.proofs.lean.conftest import use_cache

pytestmark = pytest.mark.needs("lean")

OTHER_RELEASE = 'exec echo "Lean (version 4.3.0, Release)"'

STATEMENTS = {
    "thm1_5_1": "(k : Nat) : DecidedByUnits (fun cells => cells.length ≤ k) ψ ↔ OrderAtMost ψ k",
    "thm2_3": "∀ (A : List Cell), weight P (List.map g A) = weight P A",
    "diameter_limited": "↑a.fst ≤ ↑b.fst + d) (connected width height)",
    "thm5_8_1": "eulerNumber X = copies [(0, 0)] X - copies [(0, 0), (1, 0)] X"
    " - copies [(0, 0), (0, 1)] X + copies [(0, 0), (1, 0), (0, 1), (1, 1)] X",
    "thm5_9": "(∃ c, X c = true) → (ψ width height X ↔ f (eulerNumber X))",
    "cycling": "have w := learned (fun t i => ↑(x t i)) label T; dot w w ≤ bound",
    "thm3_1": "(n : Nat) : HasOrder (parity n) n",
    "thm3_2": "(m n : Nat) (large : 4 * m ^ 2 ≤ n) : HasOrder (oneInABox m n) m",
    "thm4_0": "(n : Nat) (nonempty : 0 < n) :"
    " HasOrder (majority n 0) 1 ∧ HasOrder (majority n 1) 1",
    "thm5_1": "(m : Nat) : OrderAtLeast (connected (4 * m ^ 2) (2 * m + 1)) m",
    "thm5_4_1": "(substitution : Substitution F) (order : OrderAtMost ψ k) :"
    " OrderAtMost (fun X => ψ (F X)) k",
    "thm10_1": "(distinct : A.Nodup) (length : A.length = M + 1) : (-1) ^ M * weight P A ≥ 2 ^ M",
    "thm11_1": "(T : Nat) : ↑(updates x label T) * γ ^ 2 ≤ R2 * dot u u",
}

# The definitions on cases small enough to work out on paper, and hypotheses that can be met.
EXAMPLES = """
import Duality
import Learning
open Perceptrons

def figure (cells : List (Fin 2)) : Figure (Fin 2) := fun c => c ∈ cells

example : value [(-1, []), (2, [0]), (5, [0, 1])] (figure [0]) = 1 := by decide
example : weight [(3, [0, 1]), (4, [1, 0, 1]), (9, [0]), (20, [0, 1, 2])] [0, 1] = 7 := by
  decide
example : parity 2 (figure [1]) ∧ ¬parity 2 (figure [0, 1]) := by unfold parity; decide
example : oneInABox 2 3 (fun c => c.2 = 0) ∧ ¬oneInABox 2 3 (fun c => c.1 = 0) := by
  unfold oneInABox; decide
example : majority 2 0 (fun c => c.1 = 0) ∧ ¬majority 2 1 (fun c => c.1 = 0) := by
  unfold majority; decide

example : ¬connected 2 2 fun c => c.1 = c.2 := fun joined => by
  cases joined (0, 0) (1, 1) rfl rfl with
  | @step _ b _ _ adjacent rest =>
    have black : b.1 = b.2 := by cases rest <;> simp_all
    simp [Adjacent, black] at adjacent
    omega

example : connected 2 1 fun _ => true := fun a b _ _ => by
  by_cases same : a = b
  · exact same ▸ .stay rfl
  · exact .step rfl (by rw [Prod.ext_iff] at same; unfold Adjacent; omega) (.stay rfl)

example : OrderAtLeast (parity 2) 2 :=
  dual_witness [(-1, figure []), (1, figure [0]), (1, figure [1]), (-1, figure [0, 1])] _ _
    ⟨by decide, by simp only [List.forall_mem_cons, parity]
                   exact ⟨by decide, by decide, by decide, by simp; decide⟩,
      fun | [], _ | [0], _ | [1], _ => by decide⟩

example : updates (n := 1) (fun _ _ => 1) (fun t => t % 2 = 1) 6 = 6 := by decide +kernel
example : updates (n := 1) (fun _ _ => 1) (fun _ => false) 6 = 1 := by decide +kernel
example (T : Nat) : updates (n := 1) (fun _ _ => 1) (fun _ => false) T * (1 : Rat) ^ 2
    ≤ 1 * dot (n := 1) (fun _ => -1) fun _ => -1 :=
  thm11_1 _ _ _ 1 1 (by decide) (fun _ => by decide +kernel) (fun _ => by decide +kernel) T
"""


@pytest.fixture
def library(tmp_path):
    return Path(shutil.copytree(LIBRARY, tmp_path / "library"))


@pytest.fixture
def tiny(tmp_path, monkeypatch):
    """A one-line library with an empty cache of its own."""
    use_cache(monkeypatch, tmp_path / "cache folder é")
    (tmp_path / "Collapsing.lean").write_text("theorem Perceptrons.thm5_4_1 : True := trivial\n")
    return tmp_path


def plant(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert text.count(old) == 1
    file.write_text(text.replace(old, new), encoding="utf-8")


def wrap_lean(tmp_path, monkeypatch, script, version='exec "$LEAN" "$@"'):
    """Put a shell script, which finds the real Lean in $LEAN, in Lean's place."""
    program = tmp_path / "lean"
    program.write_text(f'#!/bin/sh\n[ "$1" = --version ] && {version}\n{script}\n')
    program.chmod(0o755)
    monkeypatch.setenv("LEAN", str(toolchain.find().program))
    monkeypatch.setenv("PROOFS_LEAN", str(program))


@pytest.mark.parametrize("claim", THEOREMS)
def test_every_claim_is_proved_as_stated(claim):
    theorems = prove(claim)
    assert tuple(theorem.name for theorem in theorems) == THEOREMS[claim]
    assert " ".join(theorems[0].statement.split()).endswith(STATEMENTS[claim])
    for theorem in theorems:
        assert theorem.statement.startswith(f"Perceptrons.{theorem.name} ")
        assert {"propext"} <= set(theorem.axioms) <= {"propext", "Classical.choice", "Quot.sound"}
        assert theorem.version.startswith("4.")


def test_every_numbered_theorem_is_audited_and_documented():
    sources = "".join(file.read_text(encoding="utf-8") for file in LIBRARY.iterdir())
    audited = {name for names in THEOREMS.values() for name in names}
    assert set(re.findall(r"^theorem (thm\w+)", sources, re.MULTILINE)) <= audited
    page = (DOCS / "lean.md").read_text(encoding="utf-8")
    assert [name for name in audited if f"`{name}`" not in page] == []


def test_definitions_mean_what_they_say(tmp_path):
    lean = toolchain.find()
    source = tmp_path / "Examples.lean"
    source.write_text(EXAMPLES, encoding="utf-8")
    assert (
        toolchain.run(
            lean, source, build(lean, LIBRARY, "Duality") + build(lean, LIBRARY, "Learning")
        )
        == ()
    )


@pytest.mark.parametrize(
    ("declaration", "proof", "reason"),
    [
        ("", "by sorry", r"Collapsing.lean, line \d+: declaration uses .sorry"),
        ("theorem unused : False := sorry", "h", "declaration uses .sorry"),
        ("set_option warn.sorry false", "by sorry", "thm5_4_1 rests on sorryAx"),
        ("axiom planted : False", "planted.elim", "thm5_4_1 rests on Perceptrons.planted"),
        (
            "theorem native : 2 < 3 := by native_decide",
            "(fun _ => h) native",
            "thm5_4_1 rests on .*(native|ofReduce)",
        ),
        ("", "order", r"Collapsing.lean, line \d+: .*mismatch"),
    ],
)
def test_a_planted_gap_is_rejected(library, declaration, proof, reason):
    prove("thm5_4_1", library)  # A good build in the cache must not hide the change.
    file = library / "Collapsing.lean"
    plant(file, "namespace Perceptrons\n", f"namespace Perceptrons\n{declaration}\n")
    plant(
        file,
        "k := by\n",
        "k := by\n  refine (fun (h : OrderAtMost (fun X => ψ (F X)) k) => ?_) ?_\n  · exact ?!\n",
    )
    plant(file, "?!", proof)
    with pytest.raises(Rejected, match=reason):
        prove("thm5_4_1", library)


def test_a_change_to_an_imported_module_is_noticed(library):
    prove("thm5_4_1", library)
    plant(library / "Definitions.lean", "if A.all X then 1 else 0", "sorry")
    with pytest.raises(Rejected, match="Definitions.lean.*sorry"):
        prove("thm5_4_1", library)


def test_a_missing_theorem_is_rejected(tiny):
    plant(tiny / "Collapsing.lean", "thm5_4_1", "renamed")
    with pytest.raises(Rejected, match="Unknown.*thm5_4_1"):
        prove("thm5_4_1", tiny)


def test_a_claim_builds_only_its_modules_and_only_once(tiny):
    (tiny / "Parity.lean").write_text("broken")
    (theorem,) = prove("thm5_4_1", tiny)
    assert theorem.axioms == ()
    (compiled,) = cache_folder().glob("*/*")
    before = compiled.stat()
    assert prove("thm5_4_1", tiny) == (theorem,)
    assert (compiled.stat().st_ino, compiled.stat().st_mtime_ns) == (
        before.st_ino,
        before.st_mtime_ns,
    )


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ('"$LEAN" "$@"; exit 3', "exited with status 3"),
        ("echo '{\"pos\": '", "cannot be read"),
        ("exit 0", "expected 2 answers from Lean about thm5_4_1, found 0"),
        ('"$LEAN" "$@" | sed s/axioms/things/', "expected Lean's list of its axioms"),
    ],
)
def test_lean_must_answer_even_when_the_build_is_cached(tiny, monkeypatch, script, reason):
    prove("thm5_4_1", tiny)
    wrap_lean(tiny, monkeypatch, script)
    with pytest.raises(InputError, match=f"no verdict: .*{reason}"):
        prove("thm5_4_1", tiny)


def test_a_killed_build_leaves_nothing_in_use(tiny, monkeypatch):
    with monkeypatch.context() as patch:
        wrap_lean(tiny, patch, 'while [ "$1" != -o ]; do shift; done; echo part > "$2"; kill -9 $$')
        with pytest.raises(InputError, match="status -9"):
            prove("thm5_4_1", tiny)
    assert list(cache_folder().glob("*/*")) == []
    assert len(prove("thm5_4_1", tiny)) == 1


@pytest.mark.parametrize(
    "script",
    [
        """echo '{"pos": {"line": 1}, "severity": "error", "data": "unknown tactic"}'; exit 1""",
        "echo 'unrecognized option' >&2; exit 1",
    ],
)
def test_another_release_is_an_error_with_advice(tmp_path, monkeypatch, cli, script):
    wrap_lean(tmp_path, monkeypatch, script, OTHER_RELEASE)
    status, out, err = cli("check", "thm5_4_1", "--lean")
    assert status == 2
    said = " ".join((out + err).split())
    assert "written for Lean 4.33" in said
    assert "Install it with" in said
    assert not re.search("rejected:|rejects the proof", said)


def test_another_release_may_accept(tiny, monkeypatch):
    wrap_lean(tiny, monkeypatch, 'exec "$LEAN" "$@"', OTHER_RELEASE)
    assert prove("thm5_4_1", tiny)[0].version == "4.3.0"


@pytest.mark.parametrize("option", ["maxHeartbeats 1", "maxRecDepth 8"])
def test_a_lean_that_gives_up_rejects_nothing(tiny, option):
    theorem = "theorem Perceptrons.thm5_4_1 : ∀ a b : Fin 9, a.1 + b.1 < 99 := by decide"
    (tiny / "Collapsing.lean").write_text(f"set_option {option}\n{theorem}\n", encoding="utf-8")
    with pytest.raises(InputError, match="no verdict"):
        prove("thm5_4_1", tiny)


def test_lean_stays_in_the_process_group_of_its_caller(tiny, monkeypatch):
    record = f"{sys.executable} -c 'import os; print(os.getpgrp())' > '{tiny}/group'"
    wrap_lean(tiny, monkeypatch, f'{record}; exec "$LEAN" "$@"')
    prove("thm5_4_1", tiny)
    assert int((tiny / "group").read_text()) == os.getpgrp()


def test_concurrent_builds_agree(tiny):
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(lambda _: prove("thm5_4_1", tiny), range(3)))) == 1
    assert [file.name for file in cache_folder().glob("*/*")] == ["Collapsing.olean"]


def test_a_damaged_cache_is_named(tiny):
    prove("thm5_4_1", tiny)
    (compiled,) = cache_folder().glob("*/*")
    compiled.write_bytes(b"")
    with pytest.raises(InputError, match=f"delete {re.escape(str(cache_folder()))}"):
        prove("thm5_4_1", tiny)


def test_an_unwritable_cache_is_named(tiny, monkeypatch):
    use_cache(monkeypatch, tiny / "Collapsing.lean")
    with pytest.raises(InputError, match="cannot write to the cache folder"):
        prove("thm5_4_1", tiny)


def test_the_library_is_read_as_package_data(tmp_path):
    archive = shutil.make_archive(tmp_path / "packages", "zip", ROOT, "proofs")
    script = (
        "from proofs.lean.audit import LIBRARY, prove; print(LIBRARY, prove('thm11_1')[0].name)"
    )
    search = os.pathsep.join([archive, str(ROOT)])
    environment = {**os.environ, "PYTHONPATH": search, "XDG_CACHE_HOME": str(tmp_path)}
    output = subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path, env=environment, text=True
    )
    assert output.startswith(archive)
    assert output.endswith(" thm11_1\n")


@pytest.mark.parametrize(
    ("chosen", "cause"),
    [
        ("", "there is no `lean` on PATH"),
        ("nowhere/lean", "PROOFS_LEAN is 'nowhere/lean', which is not a program"),
        (sys.executable, "--version` says 'Python 3"),
    ],
)
def test_without_lean_the_message_says_how_to_install_it(tmp_path, monkeypatch, chosen, cause):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PROOFS_LEAN", chosen)
    with pytest.raises(InputError, match=f"{cause}.*Install it with `micromamba"):
        prove("thm3_1")


def test_a_claim_without_a_lean_proof_is_refused():
    with pytest.raises(InputError, match="thm3_1.*no Lean proof of 'xor'"):
        prove("xor")
