import threading
from functools import partial

import pytest
import torch

from spacy_absa.runtime.crew import Crew


@pytest.fixture(params=[1, 3])
def crew(request, monkeypatch):
    monkeypatch.setattr(torch, "get_num_threads", lambda: request.param)
    with Crew() as crew:
        yield crew


def test_each_job_gets_its_own_result_or_error(crew):
    failing, *waits = [crew.start(partial(divmod, 100, n)) for n in range(50)]
    assert [wait() for wait in reversed(waits)] == [divmod(100, n) for n in range(49, 0, -1)]
    with pytest.raises(ZeroDivisionError):
        failing()


def test_the_waiting_thread_makes_up_the_crew(crew):
    everyone = threading.Barrier(crew.size, timeout=10)

    def job():
        everyone.wait()
        return threading.get_ident()

    waits = [crew.start(job) for _ in range(crew.size)]
    threads = {wait() for wait in waits}
    assert len(threads) == crew.size
    assert threading.get_ident() in threads
