"""Tiny encoders with random weights, and each family's own kind of tokenizer."""

import torch
import transformers as hf
from tokenizers import Tokenizer, processors

from spacy_absa.runtime.checkpoint import BUNDLE_DIR, TOKENIZER_FILE
from tests.helpers import REVIEWS, TRAINING_TEXTS

FAMILIES = ["bert", "roberta", "modernbert", "xlnet", "gpt2"]
_SIZES = {"hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 2}


def save_tiny_encoder(family, folder):
    tokenizer = _tokenizer(family)
    common = {"vocab_size": len(tokenizer)}
    common |= {f"{n}_token_id": getattr(tokenizer, f"{n}_token_id") for n in ("pad", "bos", "eos")}
    config = {
        "bert": lambda: hf.BertConfig(num_hidden_layers=4, **_SIZES, **common),
        "roberta": lambda: hf.RobertaConfig(
            num_hidden_layers=2, type_vocab_size=1, max_position_embeddings=130, **_SIZES, **common
        ),
        "modernbert": lambda: hf.ModernBertConfig(
            num_hidden_layers=2, cls_token_id=0, sep_token_id=2, **_SIZES, **common
        ),
        "xlnet": lambda: hf.XLNetConfig(n_layer=2, d_model=32, n_head=2, d_inner=64, **common),
        "gpt2": lambda: hf.GPT2Config(n_layer=2, n_embd=32, n_head=2, **common),
    }[family]()
    torch.manual_seed(0)
    hf.AutoModel.from_config(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def _tokenizer(family):
    if family == "bert":
        return hf.BertTokenizer(Tokenizer.from_file(str(BUNDLE_DIR / TOKENIZER_FILE)).get_vocab())
    blank = {"xlnet": hf.XLNetTokenizer, "gpt2": hf.GPT2Tokenizer}.get(family, hf.RobertaTokenizer)
    texts = [*REVIEWS, *(text.text for text in TRAINING_TEXTS), "ROOT dep NOUN VERB X " * 20]
    tokenizer = blank().train_new_from_iterator(texts, 700, show_progress=False)
    if family == "modernbert":  # BERT's frame around byte-level pieces whose offsets hold spaces
        backend = tokenizer.backend_tokenizer
        backend.post_processor = processors.TemplateProcessing(
            single="<s> $A </s>",
            pair="<s> $A </s> $B </s>",
            special_tokens=[(name, backend.token_to_id(name)) for name in ("<s>", "</s>")],
        )
        return hf.PreTrainedTokenizerFast(tokenizer_object=backend, pad_token="<pad>")
    return tokenizer
