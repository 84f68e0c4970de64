"""The thinc shim: a pipe's handle on its network, whether that is stored or in training."""

import shutil
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol
from weakref import WeakKeyDictionary

import srsly
from spacy.util import load_config
from thinc.api import Model, Optimizer, Shim
from thinc.util import get_torch_default_device

from spacy_absa.errors import AbsaError
from spacy_absa.features.pieces import Floats, Rows
from spacy_absa.runtime.checkpoint import (
    Checkpoint,
    checkpoint_from_files,
    read_checkpoint,
)
from spacy_absa.runtime.crew import Crew
from spacy_absa.runtime.torch_runner import TorchRunner

if TYPE_CHECKING:
    from spacy_absa.runtime.learner import Learner

_FOLDER_PREFIX = "network-"


class Runner(Protocol):
    def predict(self, windows: Sequence[Rows]) -> list[Floats]: ...


_runners: WeakKeyDictionary[Checkpoint, dict[object, Runner]] = WeakKeyDictionary()


def runner_for(checkpoint: Checkpoint) -> Runner:
    """ONNX Runtime for int8 on a CPU, and otherwise PyTorch, each imported on demand."""
    device = get_torch_default_device()
    runners = _runners.setdefault(checkpoint, {})
    if device not in runners:
        if checkpoint.is_int8 and device.type != "cuda":
            from spacy_absa.runtime.onnx_runner import OnnxRunner

            runners[device] = OnnxRunner(checkpoint.int8_graph)
        else:
            from spacy_absa.runtime.modules import load_module

            runners[device] = TorchRunner(load_module(checkpoint))
    return runners[device]


class NetworkShim(Shim):
    """Holds a checkpoint and, from the first update on, a learner that started from it.

    A shim whose `partner` is training the same checkpoint joins that learner, so two pipes train
    one network. A frozen pipe never joins, and so keeps its weights.
    """

    def __init__(self, settings: dict[str, Any], default: Callable[[], Checkpoint] | None) -> None:
        super().__init__(None, config=settings)
        self.partner: NetworkShim | None = None
        # True from `initialize` to the first update, while a later pipe may still shape the heads.
        self.is_new = False
        self.default = default
        self._origin: Checkpoint | None = None
        self._learner: Learner | None = None

    @property
    def will_take_default(self) -> bool:
        return self._origin is None and self.default is not None

    @property
    def origin(self) -> Checkpoint:
        """The checkpoint that was loaded or built, before any training."""
        if self._origin is None:
            if self.default is None:
                raise AbsaError(
                    "This pipe's network has no weights yet. Train it with `spacy train` or "
                    "`nlp.initialize`, or leave out its `model` setting to use the bundled model."
                )
            self._origin = self.default()
        return self._origin

    @property
    def checkpoint(self) -> Checkpoint:
        """The present weights."""
        return self._learner.snapshot() if self._learner else self.origin

    @property
    def version(self) -> Hashable:
        """Equal for two shims exactly when their networks compute the same thing."""
        return (id(self._learner), self._learner.steps) if self._learner else self.origin.digest

    def reset(self, checkpoint: Checkpoint, *, is_new: bool = False) -> None:
        self._origin, self._learner, self.is_new = checkpoint, None, is_new

    def predict(self, windows: Sequence[Rows]) -> list[Floats]:
        return (self._learner or runner_for(self.origin)).predict(windows)

    @property
    def can_start(self) -> bool:
        """Whether the network runs without the GIL, and so can run beside other work."""
        return self._learner is None and hasattr(runner_for(self.origin), "start")

    def start(self, windows: Sequence[Rows], crew: Crew) -> Callable[[], list[Floats]]:
        runner: Any = runner_for(self.origin)
        return runner.start(windows, crew)

    def begin_update(
        self, windows: Sequence[Rows], dropout: float = 0.0
    ) -> tuple[list[Floats], Callable[[Sequence[Floats]], None]]:
        if self._learner is None:
            from spacy_absa.runtime.learner import Learner

            theirs = self.partner._learner if self.partner else None
            self._learner = (
                theirs if theirs and theirs.origin is self.origin else Learner(self.origin)
            )
            self.is_new = False
        return self._learner.begin_update(windows, dropout)

    def finish_update(self, optimizer: Optimizer) -> None:
        if self._learner:
            self._learner.step(optimizer)

    def to_device(self, device_type: str, device_id: int) -> None:
        """Nothing to move: a runner takes thinc's current device when it is first needed."""

    def to_bytes(self) -> bytes:
        return srsly.msgpack_dumps(self.checkpoint.files)

    def from_bytes(self, data: bytes) -> "NetworkShim":
        self.reset(checkpoint_from_files(srsly.msgpack_loads(data)))
        return self

    def to_disk(self, path: str | Path) -> None:
        """Save into a pipe's folder. Weights that a pipeline's pipes share are written once."""
        folder, checkpoint = Path(path), self.checkpoint
        name = _FOLDER_PREFIX + checkpoint.digest
        home = next((pipe for pipe in _saved_before(folder) if (pipe / name).is_dir()), folder)
        if home == folder:
            checkpoint.write(folder / name)
        pointer = {"digest": checkpoint.digest, "pipe": None if home == folder else home.name}
        srsly.write_json(folder / "network.json", pointer)
        for outdated in set(folder.glob(f"{_FOLDER_PREFIX}*")) - {home / name}:
            shutil.rmtree(outdated)

    def from_disk(self, path: str | Path) -> "NetworkShim":
        folder = Path(path)
        pointer = srsly.read_json(folder / "network.json")
        home = folder.parent / pointer["pipe"] if pointer["pipe"] else folder
        stored = home / (_FOLDER_PREFIX + pointer["digest"])
        if not stored.is_dir():
            raise AbsaError(f"The weights of {folder.name} are missing: expected them in {stored}.")
        checkpoint = read_checkpoint(stored)
        if checkpoint.digest != pointer["digest"]:
            raise AbsaError(f"The files in {stored} are damaged. Copy or install the model again.")
        self.reset(checkpoint)
        return self

    def __getstate__(self) -> dict[str, Any]:
        """For worker processes, which get the present weights and no training state."""
        origin = self.checkpoint if self._origin else None
        return {**self.__dict__, "_origin": origin, "_learner": None, "partner": None}


def _saved_before(folder: Path) -> list[Path]:
    """If a pipeline is being saved, the folders of its earlier pipes, which are final by now."""
    config = folder.parent / "config.cfg"
    names = load_config(config).get("nlp", {}).get("pipeline", []) if config.exists() else []
    earlier = names[: names.index(folder.name)] if folder.name in names else []
    return [folder.parent / name for name in earlier]


def find_shim(model: Model) -> NetworkShim | None:
    return next((shim for shim in model.shims if isinstance(shim, NetworkShim)), None)
