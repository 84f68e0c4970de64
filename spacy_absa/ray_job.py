"""The same job on Ray Data."""

import json
import logging
import os
from collections.abc import Iterable, Iterator
from typing import Any

from spacy.util import minibatch

from spacy_absa import job
from spacy_absa.errors import AbsaError
from spacy_absa.records import Record

# Batches that are handed to the cluster at a time, about 200 MB of text.
_BATCHES_AT_ONCE = 500


class _Worker:
    def __init__(self, model: str | None) -> None:
        self.nlp = job.load_model(model)

    def __call__(self, row: dict[str, str]) -> dict[str, str]:
        return {"batch": json.dumps(list(job.analyze(self.nlp, json.loads(row["batch"]))))}


def analyze_on_ray(
    model: str | None, reviews: Iterable[Record], address: str | None
) -> Iterator[Record]:
    """On the cluster at `address`, or on a new local one: a worker for each CPU."""
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    try:
        import ray.data
    except ImportError as error:
        raise AbsaError('--ray needs Ray: pip install "spacy-absa[ray]".') from error

    local: dict[str, Any] = {"include_dashboard": False, "_node_ip_address": "127.0.0.1"}
    try:
        ray.init(address or "local", logging_level=logging.ERROR, **({} if address else local))
    except (ConnectionError, ValueError) as error:
        raise AbsaError(f"cannot reach Ray at {address}: {error}") from error
    try:
        logging.getLogger("ray.data").setLevel(logging.ERROR)
        context = ray.data.DataContext.get_current()
        context.execution_options.preserve_order = True
        context.enable_progress_bars = False
        for batches in minibatch(job.batches(reviews), _BATCHES_AT_ONCE):
            items = [{"batch": json.dumps(batch)} for batch in batches]
            n_workers = min(len(items), max(1, int(ray.cluster_resources().get("CPU", 1))))
            results = ray.data.from_items(items, override_num_blocks=len(items)).map(
                _Worker,
                fn_constructor_args=[model],
                compute=ray.data.ActorPoolStrategy(min_size=1, max_size=n_workers),
                num_cpus=1,
            )
            for row in results.iter_rows():
                yield from json.loads(row["batch"])
    finally:
        ray.shutdown()
