"""Giving a trained pipeline the int8 fast path."""

from functools import cache
from itertools import pairwise

from spacy.language import Language

from spacy_absa.components.base import AbsaPipe
from spacy_absa.runtime.modules import with_shared_tower
from spacy_absa.runtime.quantize import can_quantize, quantize
from spacy_absa.runtime.shim import find_shim


def to_int8(nlp: Language) -> dict[str, bool]:
    """Quantise its networks in place. Returns whether each of its pipes is now in int8."""
    shims = {
        name: find_shim(pipe.model) for name, pipe in nlp.components if isinstance(pipe, AbsaPipe)
    }
    exportable = [shim for shim in shims.values() if shim and can_quantize(shim.checkpoint)]
    for tagger, polarity in pairwise(exportable):
        if shared := with_shared_tower(tagger.checkpoint, polarity.checkpoint):
            tagger.reset(shared)
            polarity.reset(shared)
    once = cache(quantize)
    for shim in exportable:
        shim.reset(once(shim.checkpoint))
    return {name: bool(shim and shim.checkpoint.is_int8) for name, shim in shims.items()}
