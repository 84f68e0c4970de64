"""SetFit's fastest set-up: MiniLM for both stages, and en_core_web_sm for the candidates.

It imports nothing of spacy_absa, so it can run in an environment of its own. It fits on the first
line of its input, and then answers each further line of texts with its time and its findings.
"""

import json
import resource
import sys
import time
from contextlib import redirect_stdout
from typing import Any

from datasets import Dataset
from setfit import AbsaModel, AbsaTrainer, TrainingArguments

_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


def fitted(rows: list[dict[str, Any]], contrastive_steps: int) -> AbsaModel:
    """Without contrastive steps only the heads are fitted, which predicts just as fast."""
    model = AbsaModel.from_pretrained(_ENCODER, _ENCODER, spacy_model="en_core_web_sm")
    quiet = {"report_to": "none", "save_strategy": "no", "show_progress_bar": False}
    settings = TrainingArguments("training/setfit", max_steps=contrastive_steps or -1, **quiet)
    trainer = AbsaTrainer(model, args=settings, train_dataset=Dataset.from_list(rows))
    for stage in (trainer.aspect_trainer, trainer.polarity_trainer):
        if contrastive_steps:
            stage.train()
        else:
            stage.train_classifier(
                list(stage.train_dataset["text"]), list(stage.train_dataset["label"])
            )
    return model


def main() -> None:
    with redirect_stdout(sys.stderr):
        model = fitted(**json.loads(sys.stdin.readline()))
    for line in sys.stdin:
        start = time.perf_counter()
        found = model.predict(json.loads(line))
        seconds, peak = time.perf_counter() - start, resource.getrusage(0).ru_maxrss * 1024
        print(
            json.dumps({"seconds": seconds, "peak": peak, "found": found}, default=str), flush=True
        )


if __name__ == "__main__":
    main()
