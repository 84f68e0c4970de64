"""`nlp.pipe` with the network running in the background."""

import threading
from itertools import count, islice

import pytest

import spacy_absa
from spacy_absa.components import tagger
from tests.helpers import REVIEWS


@pytest.mark.parametrize("batch_size", [1, 40])
def test_an_endless_stream_is_read_only_so_far_ahead(nlp, batch_size):
    taken, before = count(), threading.active_count()
    docs = nlp.pipe((REVIEWS[0] for _ in taken), batch_size=batch_size)
    assert len(list(islice(docs, 3))) == 3
    assert next(taken) <= 3 * batch_size
    docs.close()
    assert threading.active_count() == before


@pytest.mark.parametrize("step", ["start_tagging", "decode_spans"])
def test_errors_reach_the_pipelines_handler(monkeypatch, step):
    nlp, failed = spacy_absa.load(), []
    monkeypatch.setattr(tagger, step, lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        list(nlp.pipe(REVIEWS))
    nlp.set_error_handler(lambda name, pipe, docs, error: failed.extend(docs))
    assert (list(nlp.pipe(REVIEWS)), len(failed)) == ([], len(REVIEWS))
