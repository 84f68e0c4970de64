"""Pretrained encoders, from the Hugging Face hub or a folder."""

from typing import Any, NamedTuple

from tokenizers import Tokenizer
from transformers import AutoConfig, AutoModel, AutoTokenizer

from spacy_absa.errors import AbsaError

_USUAL_POSITIONS = 512


class Pretrained(NamedTuple):
    model: Any
    tokenizer: Any

    @property
    def tokenizer_json(self) -> str:
        return self.tokenizer.backend_tokenizer.to_str()

    @property
    def config(self) -> dict[str, Any]:
        return self.model.config.to_diff_dict()

    def matches(self, config: dict[str, Any], tokenizer_json: str) -> bool:
        """Whether another encoder has the same width and vocabulary."""
        return (
            AutoConfig.for_model(**config).hidden_size == self.model.config.hidden_size
            and Tokenizer.from_str(tokenizer_json).get_vocab() == self.tokenizer.get_vocab()
        )

    def fit_window(self, window: int) -> int:
        """At most what the encoder has positions for. RoBERTa's kin reserve two of theirs."""
        positions = getattr(self.model.config, "max_position_embeddings", -1)
        return min(window, positions - 2 if positions > 0 else _USUAL_POSITIONS)


def load_pretrained(name: str, model_class: Any = AutoModel) -> Pretrained:
    try:
        model = model_class.from_pretrained(name, dtype="float32")
        return Pretrained(model, AutoTokenizer.from_pretrained(name))
    except (OSError, ValueError) as error:
        raise AbsaError(
            f"Cannot load the encoder {name!r}. Check its name and the connection to "
            "huggingface.co, or give the path of a folder that holds it."
        ) from error
