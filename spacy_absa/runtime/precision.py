"""Training and predicting as fast as the hardware allows."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

import torch
from thinc.util import get_torch_default_device
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.overrides import TorchFunctionMode

from spacy_absa.nn.fast_dropout import FastDropout

# All but cuDNN's, which builds a new plan for each shape of batch.
_ATTENTION = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


@contextmanager
def fast_prediction(device: torch.device) -> Iterator[None]:
    """No gradients, and half precision on a GPU."""
    half = torch.autocast("cuda", torch.float16) if device.type == "cuda" else nullcontext()
    with torch.no_grad(), half, _fast_attention(device):
        yield


@contextmanager
def fast_training(device: torch.device) -> Iterator[None]:
    """Use bfloat16 where the hardware has it (emulating it is slow), and a CPU's faster dropout."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    dropout = FastDropout() if device.type == "cpu" else nullcontext()
    with torch.autocast(device.type, torch.bfloat16, native), dropout, _fast_attention(device):
        yield


@contextmanager
def fast_thinc_training() -> Iterator[None]:
    """The same for modules under thinc's own shim, whose mixed precision needs a GPU."""
    device = get_torch_default_device()
    with fast_training(device) if device.type == "cpu" else _fast_attention(device), _FloatArrays():
        yield


def _fast_attention(device: torch.device) -> AbstractContextManager[object]:
    return sdpa_kernel(_ATTENTION) if device.type == "cuda" else nullcontext()


class _FloatArrays(TorchFunctionMode):
    """NumPy has no bfloat16."""

    def __torch_function__(
        self, func: Callable, types: Any, args: Any = (), kwargs: dict[str, Any] | None = None
    ) -> Any:
        if func is torch.Tensor.numpy and args[0].dtype == torch.bfloat16:
            args = (args[0].float(), *args[1:])
        return func(*args, **(kwargs or {}))
