"""`topics.yml`: each topic's name, with its seed words."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path

import yaml

from spacy_absa.data.output_files import write_text
from spacy_absa.data.tables import reading
from spacy_absa.data.text_file import text_file
from spacy_absa.errors import AbsaError

_EXPECTED = 'expected lines such as "battery: [battery, charger]"'


def read_topics(path: Path) -> dict[str, list[str]]:
    """Every name and word is text, even "no" or "4". A name that is repeated gains words."""
    with reading(path), text_file(path).open() as content:
        try:
            root = yaml.compose(content, yaml.BaseLoader)
        except yaml.YAMLError as error:
            raise AbsaError(f"{_EXPECTED}: {' '.join(str(error).split())}") from error
        if not isinstance(root, yaml.MappingNode):
            raise AbsaError(f"{_EXPECTED}.")
        seeds = defaultdict[str, list[str]](list)
        for name, value in root.value:
            words = value.value if isinstance(value, yaml.SequenceNode) else [value]
            if not all(isinstance(node, yaml.ScalarNode) for node in (name, *words)):
                raise AbsaError(f"{_EXPECTED}, but line {name.start_mark.line + 1} is nested.")
            texts = value.value.split(",") if words == [value] else [word.value for word in words]
            seeds[name.value] += [text.strip() for text in texts if text.strip()]
    return dict(seeds)


def write_topics(path: Path, counts: Mapping[tuple[str, str], int]) -> None:
    """From the mentions of each topic's terms. The commonest come first."""
    terms, totals = defaultdict(list), Counter[str]()
    for (topic, term), count in Counter(counts).most_common():
        terms[topic].append(term)
        totals[topic] += count
    ordered = {topic: terms[topic] for topic, _ in totals.most_common()}
    content = yaml.safe_dump(ordered, allow_unicode=True, default_flow_style=None, sort_keys=False)
    write_text(path, content)
