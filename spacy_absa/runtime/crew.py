"""Sharing out work that needs no GIL, with no more busy threads than there are cores."""

import multiprocessing
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Self

import torch


class Crew:
    """The caller's thread is one of the crew: whenever it waits, it takes a job itself.

    So it keeps a core of its own for Python work, such as the pipeline's other pipes.
    """

    def __init__(self) -> None:
        # A worker process leaves the other cores to its peers.
        self.size = 1 if multiprocessing.parent_process() else torch.get_num_threads()
        self._helpers = ThreadPoolExecutor(self.size - 1) if self.size > 1 else None
        self._jobs: deque[tuple[Callable, Future]] = deque()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._jobs.clear()
        if self._helpers:
            self._helpers.shutdown(cancel_futures=True)

    def start[Result](self, job: Callable[[], Result]) -> Callable[[], Result]:
        """Returns a function that waits for the job's result."""
        future: Future[Result] = Future()
        self._jobs.append((job, future))
        if self._helpers:
            self._helpers.submit(self._do_oldest)

        def wait() -> Result:
            while not future.done() and self._do_oldest():
                pass
            return future.result()

        return wait

    def _do_oldest(self) -> bool:
        try:
            job, future = self._jobs.popleft()
        except IndexError:
            return False
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)
        return True
