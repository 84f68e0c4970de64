"""Giving a trained pipeline the int8 fast path."""

from spacy.language import Language

from spacy_absa.components.base import AbsaPipe
from spacy_absa.runtime.checkpoint import Checkpoint
from spacy_absa.runtime.quantize import can_quantize, quantize
from spacy_absa.runtime.shim import find_shim


def to_int8(nlp: Language) -> dict[str, bool]:
    """Quantise its networks in place. Returns whether each of its pipes is now in int8."""
    quantized: dict[Checkpoint, Checkpoint] = {}
    is_int8 = {}
    for name, pipe in nlp.components:
        if isinstance(pipe, AbsaPipe):
            shim = find_shim(pipe.model)
            if shim and can_quantize(checkpoint := shim.checkpoint):
                if checkpoint not in quantized:
                    quantized[checkpoint] = quantize(checkpoint)
                shim.reset(quantized[checkpoint])
            is_int8[name] = bool(shim and shim.checkpoint.is_int8)
    return is_int8
