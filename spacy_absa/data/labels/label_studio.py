"""Label Studio's tasks, in and out. Its offsets count code points, as Python's do."""

from collections.abc import Sequence
from typing import Any
from xml.sax.saxutils import quoteattr

from spacy_absa.data.labels.drafts import Draft
from spacy_absa.records import Record, without_surrogates


def label_studio_drafts(line: int, task: dict[str, Any]) -> list[Draft]:
    """One for each submitted annotation, or for those marked as ground truth. Never predictions."""
    submitted = [own for own in task.get("annotations", ()) if not own.get("was_cancelled")]
    drafts = []
    for annotation in [own for own in submitted if own.get("ground_truth")] or submitted:
        regions = [part for part in annotation["result"] if "labels" in part["value"]]
        # A polarity can also be a choice that is made for each region.
        choices = {
            part.get("id"): part["value"]["choices"]
            for part in annotation["result"]
            if "choices" in part["value"] and "start" in part["value"]
        }
        draft = Draft(line, _text(task["data"], regions))
        for region in regions:
            value = region["value"]
            polarity = "+".join(choices.get(region.get("id"), value["labels"]))
            term = value.get("text")
            if term is not None and term not in draft.text:
                term = term.replace("\\n", "\n")  # as the editor writes a line break
            draft.add(line, value["start"], value["end"], polarity, term)
        drafts.append(draft)
    return drafts or [Draft(line, complete=False)]


def prefilled_task(record: Record, confidence: float) -> dict[str, Any]:
    regions = [
        {
            **{"id": f"aspect{i}", "from_name": "label", "to_name": "text", "type": "labels"},
            "value": {
                **{"start": aspect["start"], "end": aspect["end"], "text": aspect["text"]},
                "labels": [aspect["polarity"]],
            },
        }
        for i, aspect in enumerate(record["aspects"])
    ]
    prediction = {"model_version": "spacy-absa", "score": confidence, "result": regions}
    return {"data": {"text": record["text"], "row": record["row"]}, "predictions": [prediction]}


def labeling_interface(labels: Sequence[str]) -> str:
    """The project set-up that `prefilled_task` fits."""
    options = "".join(f"<Label value={quoteattr(label)}/>" for label in labels)
    return (
        f'<View><Labels name="label" toName="text">{options}</Labels>'
        '<Text name="text" value="$text"/></View>'
    )


def _text(data: dict[str, Any], regions: list[dict[str, Any]]) -> str:
    """A task does not say which of its fields was shown: one named for it, or else the longest."""
    texts = {key: value for key, value in data.items() if isinstance(value, str)}
    named = [
        key for key in (*(region.get("to_name") for region in regions), "text") if key in texts
    ]
    return without_surrogates(texts[named[0]] if named else max(texts.values(), key=len))
