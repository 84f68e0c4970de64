"""Score the grouping of terms against the entities of SemEval-2016's restaurant opinions."""

from collections import Counter, defaultdict
from pathlib import Path
from xml.etree import ElementTree

import typer
from project_data import checked_asset

from spacy_absa.cli.console import one_line_errors
from spacy_absa.reporting import group_terms


def read_targets(data_dir: Path, split: str) -> list[tuple[str, str]]:
    """Each opinion's term and entity."""
    tree = ElementTree.parse(checked_asset(data_dir, f"semeval16/restaurants-{split}.xml"))
    found = [(o.attrib["target"], o.attrib["category"].split("#")[0]) for o in tree.iter("Opinion")]
    return [(term, entity) for term, entity in found if term != "NULL"]


def main(data_dir: Path = Path("data"), split: str = "test") -> None:
    terms: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for term, entity in read_targets(data_dir, "train"):
        terms[entity][term.lower()] += 1
    seeds = {entity: [term for term, _ in own.most_common(5)] for entity, own in terms.items()}
    gold = read_targets(data_dir, split)
    counts = Counter(term for term, _ in gold)

    seeded = group_terms(counts, seeds)
    n_right = sum(seeded[term] == entity for term, entity in gold)
    print(f"With five seeds each, {n_right / len(gold):.1%} of {len(gold)} get their entity")

    topics = group_terms(counts)
    entities: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for term, entity in gold:
        entities[topics[term]][entity] += 1
    largest = sorted(entities.values(), key=Counter.total)[-10:]
    covered = sum(map(Counter.total, largest))
    purity = sum(max(own.values()) for own in largest) / covered
    print(f"Without, ten topics cover {covered / len(gold):.1%} at {purity:.1%} purity")


if __name__ == "__main__":
    typer.run(one_line_errors()(main))
