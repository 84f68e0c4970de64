"""Running an int8 graph in ONNX Runtime: the fast path."""

import multiprocessing
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import torch

from spacy_absa.features.pieces import Floats, Rows

# ONNX Runtime reports usage over the network unless this is set before it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
import onnxruntime

INPUT_NAME = "inputs"


class OnnxRunner:
    """Runs one window a call, on several threads.

    The graph scales its activations by their range over the whole call, so windows that shared a
    call would change each other's results. The session has no threads of its own, which also
    makes it safe to inherit through a fork.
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
        outputs: dict[int, Floats] = {}
        queue = enumerate(windows)
        n_helpers = min(_thread_count(), len(windows)) - 1
        with ThreadPoolExecutor(max(1, n_helpers)) as pool:
            helpers = [pool.submit(self._drain, queue, outputs) for _ in range(n_helpers)]
            self._drain(queue, outputs)
            for helper in helpers:
                helper.result()
        return [outputs[i] for i in range(len(windows))]

    def _drain(self, queue: Iterator[tuple[int, Rows]], outputs: dict[int, Floats]) -> None:
        for i, window in queue:
            outputs[i] = self._session.run(None, {INPUT_NAME: window[None]})[0][0]


def _thread_count() -> int:
    """As many threads as PyTorch would use, or one in a worker process, whose peers need theirs."""
    return 1 if multiprocessing.parent_process() else torch.get_num_threads()


def _has_vnni() -> bool:
    features = torch.cpu.get_capabilities()
    return bool(features.get("avx512_vnni") or features.get("avx_vnni"))
