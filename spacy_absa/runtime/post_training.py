"""Masked language modelling on Neurosyntactic inputs, to prepare an encoder for fine-tuning."""

import random
from collections.abc import Iterator, Sequence

import torch
from thinc.util import get_torch_default_device
from torch import Tensor
from transformers import get_linear_schedule_with_warmup

from spacy_absa.features.pieces import Ints
from spacy_absa.nn.encoders import encode
from spacy_absa.runtime.precision import fast_training
from spacy_absa.runtime.pretrained import Pretrained
from spacy_absa.runtime.torch_runner import length_groups, pad

_CHOSEN_SHARE = 0.15
_IGNORED = -100


def post_train(
    pretrained: Pretrained, windows: Sequence[Ints], *, steps: int, batch_size: int, rate: float
) -> Iterator[float]:
    """Train a masked language model in place, yielding each step's loss."""
    device = get_torch_default_device()
    model = pretrained.model.to(device).train()
    optimizer = torch.optim.AdamW(model.parameters(), lr=rate, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, steps // 10, steps)
    for _ in range(steps):
        batch = random.sample(windows, min(batch_size, len(windows)))
        total = 0.0
        for group in length_groups([len(window) for window in batch]):
            inputs, present = pad([batch[i] for i in group], device)
            labels = mask_pieces(inputs[..., 0], present, pretrained)
            if (labels != _IGNORED).any():
                with fast_training(device):
                    loss = encode(model, inputs, present.long(), labels=labels).loss
                (loss * len(group) / len(batch)).backward()
                total += loss.item() * len(group) / len(batch)
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        yield total


def mask_pieces(ids: Tensor, present: Tensor, pretrained: Pretrained) -> Tensor:
    """Corrupt `ids` in place as BERT does, tags and words alike. Returns the labels."""
    tokenizer = pretrained.tokenizer
    special = torch.isin(ids, torch.tensor(tokenizer.all_special_ids, device=ids.device))
    chosen = present & ~special & (torch.rand(ids.shape, device=ids.device) < _CHOSEN_SHARE)
    labels = ids.masked_fill(~chosen, _IGNORED)
    draw = torch.rand(ids.shape, device=ids.device)
    ids[chosen & (draw < 0.8)] = tokenizer.mask_token_id
    swapped = chosen & (draw >= 0.9)
    ids[swapped] = torch.randint_like(ids, len(tokenizer))[swapped]
    return labels
