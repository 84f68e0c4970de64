"""How time grows with ten times the input, through each interface. Start-up is not timed."""

import csv
import json
from collections import deque
from collections.abc import Callable
from contextlib import chdir
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import pyarrow as pa
import pyarrow.parquet as pq
import typer
from measuring import SAMPLE, in_turns, ratios, read_texts, spread
from typer.testing import CliRunner

import spacy_absa
from spacy_absa.cli.main import app


def command(*arguments: str) -> Callable[[], object]:
    def run() -> None:
        done = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert done.exit_code == 0, done.stderr

    return run


def cases_for(texts: list[str], name: str) -> dict[str, Callable[[], object]]:
    """Later cases read what earlier ones write."""
    nlp, whole = spacy_absa.load(), " ".join(texts)[: 300 * len(texts)]
    endless = "".join(c for c in whole if c.isalnum() or c == " ")
    with Path(f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([["id", "text"], *enumerate(texts)])
    Path(f"{name}.json").write_text(json.dumps([{"text": text} for text in texts]))
    pq.write_table(pa.table({"text": texts}), f"{name}.parquet")
    results = f"{name}-results.jsonl"
    return {
        "nlp.pipe and to_dict": lambda: deque(map(spacy_absa.to_dict, nlp.pipe(texts)), maxlen=0),
        "one long text, and render": lambda: spacy_absa.render(nlp(whole)),
        "one text without stops": lambda: spacy_absa.to_dict(nlp(endless)),
        "analyze CSV to JSON Lines": command("analyze", f"{name}.csv", "-o", results),
        "analyze JSON to CSV": command("analyze", f"{name}.json", "-o", "out.csv"),
        "analyze Parquet to Parquet": command("analyze", f"{name}.parquet", "-o", "out.parquet"),
        "report, with topics": command("report", results, "-o", "out.html"),
        "convert": command("convert", results, "out.spacy", "--skip-bad"),
        "evaluate": command("evaluate", results, "--errors", "out.html"),
    }


def main(
    file: Annotated[Path, typer.Argument()] = SAMPLE, rows: int = 200, rounds: int = 3
) -> None:
    """Time ROWS texts of FILE, and ten times as many. A number makes each copy a new text."""
    texts = [f"{text} {i}" for i, text in enumerate(islice(cycle(read_texts(file)), 10 * rows))]
    print(f"| interface | seconds for {10 * rows:,} | times those for {rows:,} |\n|---|---|---|")
    with TemporaryDirectory() as scratch, chdir(scratch):
        small, large = cases_for(texts[::10], "small"), cases_for(texts, "large")
        for name in small:
            small[name]()
            pair = {
                "small": partial(small.__getitem__, name),
                "large": partial(large.__getitem__, name),
            }
            timings = in_turns(pair, rounds)
            growth = spread(ratios(timings, "large", "small"), ".1f")
            print(f"| {name} | {spread(timings['large'], '.2f')} | {growth} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
