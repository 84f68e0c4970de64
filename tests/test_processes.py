"""What only a new process can show."""

import multiprocessing
import os
import subprocess
import sys

import pytest

from tests.helpers import ROOT, joint_pipeline, train

WORKERS = """
import multiprocessing, sys, spacy
from tests.helpers import REVIEWS, pairs, results

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    for path, compare in zip(sys.argv[2:], (results, lambda docs: list(map(pairs, docs)))):
        nlp = spacy.load(path)
        expected = compare(nlp.pipe(REVIEWS))
        assert compare(nlp.pipe(REVIEWS, n_process=2, batch_size=16)) == expected
        print(len(expected))
"""

NO_IMPORT = """
import os, sys

def refuse_network(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        os._exit(3)

sys.addaudithook(refuse_network)
import spacy

print([a.text for a in spacy.load(sys.argv[1])("The pizza was great.")._.aspects])
print(os.environ["ORT_DISABLE_TELEMETRY"], "transformers.models.bert.modeling_bert" in sys.modules)
"""


def run(script, tmp_path, *arguments):
    (tmp_path / "script.py").write_text(script)
    # With one thread, a fork could not hang.
    environment = {**os.environ, "OMP_NUM_THREADS": "2", "PYTHONPATH": str(ROOT)}
    environment.pop("ORT_DISABLE_TELEMETRY", None)
    command = [sys.executable, tmp_path / "script.py", *arguments]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_agree_with_a_parent_that_has_predicted(method, nlp, tiny_encoder, tmp_path):
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip(f"this platform cannot {method}")
    nlp.to_disk(tmp_path / "int8")
    train(joint_pipeline(tiny_encoder)).to_disk(tmp_path / "float")
    assert run(WORKERS, tmp_path, method, tmp_path / "int8", tmp_path / "float") == ["200", "200"]


def test_spacy_loads_a_saved_pipeline_with_no_import_and_no_network(nlp, tmp_path):
    nlp.to_disk(tmp_path / "saved")
    assert run(NO_IMPORT, tmp_path, tmp_path / "saved") == ["['pizza']", "1 False"]
