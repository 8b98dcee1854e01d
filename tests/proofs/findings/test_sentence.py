"""A sentence is plain text to programs, and keeps its mathematics for reports."""

import json
import pickle

from proofs.findings.sentence import Sentence


def test_the_marks_survive_a_worker_but_stay_out_of_json():
    sentence = pickle.loads(pickle.dumps(Sentence("On the $4×4$ grid, $x$ is a cell.")))
    assert json.dumps(sentence) == '"On the 4x4 grid, x is a cell."'
    assert [span.text for span in sentence.prose.spans if span.style == "math"] == ["4×4", "x"]
