"""Calling any Hugging Face encoder in the same way."""

from typing import Any

from torch import Tensor, nn


def encode(encoder: nn.Module, inputs: Tensor, mask: Tensor | None, **options: Any) -> Any:
    """Run on rows that begin (piece id, token type), padded on the right."""
    config: Any = encoder.config
    # RoBERTa has a single type, ModernBERT has none, and GPT-2 would read types as words.
    if getattr(config, "type_vocab_size", 0) > 1 or config.model_type == "xlnet":
        options["token_type_ids"] = inputs[..., 1]
    return encoder(input_ids=inputs[..., 0], attention_mask=mask, **options)


def width_of(encoder: nn.Module) -> int:
    config: Any = encoder.config
    return config.hidden_size
