"""Running an int8 graph in ONNX Runtime: the fast path."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, pairwise

import numpy as np
import torch

from spacy_absa.features.pieces import Floats, Rows
from spacy_absa.runtime.crew import Crew

# ONNX Runtime reports usage over the network unless this is set before it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
import onnxruntime

ROWS, LENGTHS = "rows", "lengths"
# About the most rows in a call. Threads that are done share out what is left.
_CALL_ROWS = 400


class OnnxRunner:
    """Runs several windows a call, on several threads.

    The graph scales activations by their range, so it loops over its windows: in one batch, they
    would change each other's results. The session has no threads of its own, which also makes it
    safe to inherit through a fork.
    """

    def __init__(self, graph: bytes) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.inter_op_num_threads = 1
        if not _has_vnni():
            # Without this slower mode, int8 sums overflow on older x86 processors.
            options.add_session_config_entry("session.x64quantprecision", "1")
        self._session = onnxruntime.InferenceSession(
            graph,
            options,
            providers=["CPUExecutionProvider"],
            disabled_optimizers=["SkipLayerNormFusion"],  # three times slower than its two parts
        )

    def predict(self, windows: Sequence[Rows]) -> list[Floats]:
        if len(windows) == 1:
            return self._run(windows)
        with Crew() as crew:
            return self.start(windows, crew, crew.size)()

    def start(
        self, windows: Sequence[Rows], crew: Crew, fewest_calls: int = 1
    ) -> Callable[[], list[Floats]]:
        """Returns a function that waits for the outputs."""
        waits = [crew.start(partial(self._run, own)) for own in _calls(windows, fewest_calls)]
        return lambda: [output for wait in waits for output in wait()]

    def _run(self, windows: Sequence[Rows]) -> list[Floats]:
        lengths = list(map(len, windows))
        inputs = {ROWS: np.concatenate(windows)[None], LENGTHS: np.array(lengths, dtype=np.int64)}
        outputs = self._session.run(None, inputs)[0][0]
        return [outputs[first:last] for first, last in pairwise(accumulate(lengths, initial=0))]


def _calls(windows: Sequence[Rows], fewest: int) -> list[Sequence[Rows]]:
    """Runs of windows with about as many rows each."""
    ends = np.cumsum([0, *map(len, windows)])
    n_calls = fewest * -(-ends[-1] // (fewest * _CALL_ROWS))
    cuts = sorted(set(ends.searchsorted(np.arange(n_calls + 1) * ends[-1] // max(1, n_calls))))
    return [windows[first:last] for first, last in pairwise(cuts)]


def _has_vnni() -> bool:
    features = torch.cpu.get_capabilities()
    return bool(features.get("avx512_vnni") or features.get("avx_vnni"))
