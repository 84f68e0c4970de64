import json
import shutil

import pytest
import spacy

from spacy_absa.runtime.checkpoint import FORMAT_VERSION, SPEC_FILE, TOKENIZER_FILE


@pytest.fixture
def network(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    (folder,) = tmp_path.glob("*/network-*")
    return folder


def test_a_newer_format_asks_for_an_upgrade(network, tmp_path):
    (network / SPEC_FILE).write_text(json.dumps({"format_version": FORMAT_VERSION + 1}))
    with pytest.raises(ValueError, match="Upgrade spacy-absa"):
        spacy.load(tmp_path)


def test_damaged_files_are_noticed(network, tmp_path):
    (network / TOKENIZER_FILE).write_text("{}")
    with pytest.raises(ValueError, match="are damaged"):
        spacy.load(tmp_path)


def test_missing_weights_are_never_replaced_by_the_bundle(network, tmp_path):
    shutil.rmtree(network)
    with pytest.raises(ValueError, match="weights of absa_aspect_tagger are missing"):
        spacy.load(tmp_path)
