"""Talking to SetFit in a process of its own."""

import json
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from spacy_absa.mentions import LabelledText


class SetFit:
    def __init__(self, process: Any) -> None:
        self._process = process
        self.last: dict[str, Any] = {}

    def send(self, message: Any) -> None:
        print(json.dumps(message), file=self._process.stdin, flush=True)

    def predict(self, texts: list[str]) -> list[list[dict[str, str]]]:
        self.send(texts)
        self.last = json.loads(self._process.stdout.readline())
        return self.last["found"]


@contextmanager
def setfit(
    python: Path, texts: Iterable[LabelledText], contrastive_steps: int = 0
) -> Iterator[SetFit]:
    rows = [
        {
            **{
                "text": text.text,
                "span": (term := text.text[m.start : m.end]),
                "label": m.polarity,
            },
            "ordinal": sum(text.text.startswith(term, i) for i in range(m.start)),
        }
        for text in texts
        for m in text.mentions
        if m.has_polarity
    ]
    command = [python, Path(__file__).with_name("setfit_peer.py")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as own:
        peer = SetFit(own)
        peer.send({"rows": rows, "contrastive_steps": contrastive_steps})
        peer.predict(["The soup was good.", "The waiter was not."])
        yield peer
