"""Tables in Parquet."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from spacy_absa.data.table import Row, Table, cell_text
from spacy_absa.errors import AbsaError

_BATCH_ROWS = 1000


def open_parquet(path: Path) -> Table:
    def read() -> Iterator[Row]:
        for number, row in enumerate(parquet_rows(path), start=1):
            yield Row(number, list(map(cell_text, row.values())))

    return Table(list(next(parquet_rows(path), ())), read)


def parquet_rows(path: Path) -> Iterator[dict[str, Any]]:
    try:
        with pq.ParquetFile(path) as file:
            for batch in file.iter_batches(_BATCH_ROWS):
                yield from batch.to_pylist()
    except pa.ArrowException as error:
        raise AbsaError(f"cannot read it as Parquet ({error}).") from error
