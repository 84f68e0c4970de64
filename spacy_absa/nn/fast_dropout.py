"""Dropout for training on a CPU, where PyTorch draws one random number for each value."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional
from torch.overrides import TorchFunctionMode

_DRAWS_PER_NUMBER = 4
_DRAW_RANGE = 2**16


class FastDropout(TorchFunctionMode):
    """Within it, any module's dropout gets four draws out of each random number."""

    def __torch_function__(
        self, func: Callable, types: Any, args: Any = (), kwargs: dict[str, Any] | None = None
    ) -> Any:
        kwargs = kwargs or {}
        if func is functional.dropout and kwargs["training"] and 0 < kwargs["p"] < 1:
            return _drop(args[0], kwargs["p"])
        if func is functional.scaled_dot_product_attention and kwargs.get("dropout_p"):
            func = func if kwargs.get("is_causal") or kwargs.get("enable_gqa") else _attend
        return func(*args, **kwargs)


def _drop(values: Tensor, rate: float) -> Tensor:
    n_numbers = values.numel() // _DRAWS_PER_NUMBER + 1
    numbers = torch.empty(n_numbers, dtype=torch.int64).random_(-(2**63), None)
    draws = numbers.view(torch.int16)[: values.numel()].view(values.shape)
    kept = draws >= round((rate - 0.5) * _DRAW_RANGE)
    return values * kept.to(values.dtype) / (1 - rate)


def _attend(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    *,
    dropout_p: float,
    scale: float | None = None,
    **_: Any,
) -> Tensor:
    scores = query @ key.mT * (scale or query.shape[-1] ** -0.5)
    if attn_mask is not None and attn_mask.dtype == torch.bool:
        scores = scores.masked_fill(~attn_mask, torch.finfo(scores.dtype).min)
    elif attn_mask is not None:
        scores = scores + attn_mask
    return _drop(scores.softmax(dim=-1), dropout_p) @ value
