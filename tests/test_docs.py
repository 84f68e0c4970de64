"""The manual's Python examples run as they are written."""

import re

import pytest

from tests.helpers import ROOT, pipeline_of, train

EXAMPLES = [
    pytest.param(code, id=f"{page.name}-{number}")
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S))
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_example(code, tiny_encoder, tmp_path):
    if "en_core_web_sm" in code:
        pytest.importorskip("en_core_web_sm")
    if "training/model-best" in code:
        names = ("spacy_absa.NeurosyntacticTagger.v1", "spacy_absa.TwoTowerPolarity.v1")
        models = ({"@architectures": name, "encoder": tiny_encoder} for name in names)
        train(pipeline_of(*models), steps=0).to_disk(tmp_path)
    code = code.replace('"training/model-best"', repr(str(tmp_path)))
    scope = {}
    exec(code.replace('"sentence-transformers/all-MiniLM-L6-v2"', repr(tiny_encoder)), scope)
    assert "aspects" in scope["nlp"]("The soup was great.").spans
