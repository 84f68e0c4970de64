"""A network at rest: its description, tokenizer and weights, as files that hold no pickle."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from spacy_absa.errors import AbsaError

FORMAT_VERSION = 2
SPEC_FILE = "network.json"
TOKENIZER_FILE = "tokenizer.json"
FLOAT_WEIGHTS_FILE = "weights.safetensors"
INT8_GRAPH_FILE = "int8.onnx"
BUNDLE_DIR = Path(__file__).parent.parent / "bundled"


class Kind(StrEnum):
    JOINT = "joint"
    TAG_PAIR = "tag_pair"
    TWO_TOWER = "two_tower"
    ASPECT_PAIR = "aspect_pair"
    BILSTM = "bilstm"
    SENTENCE = "sentence"
    MEAN_VECTOR = "mean_vector"
    TREE_CNN = "tree_cnn"


@dataclass(frozen=True)
class NetworkSpec:
    """All that it takes to rebuild a network without a model hub."""

    kind: Kind
    encoder: dict[str, Any] = field(default_factory=dict)  # a Hugging Face config, if it has one
    window: int = 0
    encoder_rate_share: float = 0.0
    syntax_tags: list[str] = field(default_factory=list)
    n_polarities: int = 0
    options: dict[str, Any] = field(default_factory=dict)  # what only this kind of network takes
    tune_words: bool = True  # whether training changes the table of word pieces
    has_opinion_heads: bool = False
    # The slope and offset that calibrate the log-odds of a term.
    term_calibration: list[float] | None = None
    format_version: int = FORMAT_VERSION

    @property
    def serves_both_pipes(self) -> bool:
        """Whether its outputs are the term tags and then those for polarity."""
        return self.kind is Kind.JOINT or self.options.get("tags_terms", False)

    def to_bytes(self) -> bytes:
        return json.dumps(asdict(self), indent=2, sort_keys=True).encode() + b"\n"

    @classmethod
    def from_bytes(cls, data: bytes) -> "NetworkSpec":
        fields = json.loads(data)
        if fields["format_version"] > FORMAT_VERSION:
            raise AbsaError(
                f"This model was saved in format {fields['format_version']}, and this spacy-absa "
                f"reads formats up to {FORMAT_VERSION}. Upgrade spacy-absa."
            )
        return cls(**fields | {"kind": Kind(fields["kind"]), "format_version": FORMAT_VERSION})


class Checkpoint:
    """Immutable. Build one with `checkpoint_from_files`, so that equal files are held once."""

    def __init__(self, files: Mapping[str, bytes], digest: str) -> None:
        self.files = dict(files)
        self.digest = digest
        self.spec = NetworkSpec.from_bytes(files[SPEC_FILE])

    @property
    def is_int8(self) -> bool:
        return INT8_GRAPH_FILE in self.files

    @property
    def int8_graph(self) -> bytes:
        """Format 1 stored a graph for a single window."""
        if json.loads(self.files[SPEC_FILE])["format_version"] > 1:
            return self.files[INT8_GRAPH_FILE]
        from spacy_absa.runtime.window_loop import over_windows

        return over_windows(self.files[INT8_GRAPH_FILE])

    @property
    def tokenizer_json(self) -> str:
        """Empty for a network that reads word vectors."""
        return self.files.get(TOKENIZER_FILE, b"").decode()

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name in (FLOAT_WEIGHTS_FILE, INT8_GRAPH_FILE):
            (folder / name).unlink(missing_ok=True)
        for name, data in self.files.items():
            (folder / name).write_bytes(data)

    def __reduce__(self) -> tuple[Any, ...]:
        return checkpoint_from_files, (self.files,)


_in_memory: WeakValueDictionary[str, Checkpoint] = WeakValueDictionary()


def checkpoint_from_files(files: Mapping[str, bytes]) -> Checkpoint:
    hasher = hashlib.sha256()
    for name in sorted(files):
        hasher.update(files[name])
    digest = hasher.hexdigest()[:16]
    return _in_memory.setdefault(digest, Checkpoint(files, digest))


def read_checkpoint(folder: Path) -> Checkpoint:
    paths = [folder / name for name in (TOKENIZER_FILE, FLOAT_WEIGHTS_FILE, INT8_GRAPH_FILE)]
    present = [folder / SPEC_FILE, *filter(Path.exists, paths)]
    return checkpoint_from_files({path.name: path.read_bytes() for path in present})


def read_bundle() -> Checkpoint:
    return read_checkpoint(BUNDLE_DIR)
