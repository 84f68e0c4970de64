"""The summary as it appears in a terminal."""

from rich.columns import Columns
from rich.console import Console
from rich.table import Table
from rich.text import Text

from spacy_absa.analysis.summary import Summary
from spacy_absa.mentions import POLARITIES

_TOP_TERMS = 10
_HEADINGS = {"positive": ("Most praised", "green"), "negative": ("Most criticised", "red")}


def print_summary(summary: Summary, console: Console, language: str) -> None:
    rows = [f"{summary.n_with_aspects:,} with aspects"]
    rows += [f"{summary.n_blank:,} blank"] if summary.n_blank else []
    rows += [f"{summary.n_refused:,} refused"] if summary.n_refused else []
    console.print(f"Reviews: {summary.n_rows:,} ({', '.join(rows)})")
    if summary.languages:
        commonest = ", ".join(f"{n:,} {code}" for code, n in summary.languages.most_common(3))
        count = f"{summary.languages.total():,} ({commonest})"
        console.print(f"Mostly not {language}, so with unreliable results: {count}")
    shares = ", ".join(f"{n:,} {label}" for label, n in summary.polarities.most_common())
    console.print(f"Aspects: {summary.polarities.total():,}" + (f" ({shares})" if shares else ""))

    # A trained model may have labels of its own.
    labels = [label for label in _HEADINGS if summary.polarities[label]]
    labels += sorted(set(summary.polarities) - set(POLARITIES))
    if labels:
        console.print()
        console.print(Columns([_top_table(summary, label) for label in labels], padding=(1, 4)))
    if summary.categories:
        console.print()
        console.print(_category_table(summary))


def printable(text: str) -> str:
    """Users' text without the control characters that a terminal would obey."""
    return "".join(c if c.isprintable() else "?" for c in text)


def _top_table(summary: Summary, polarity: str) -> Table:
    heading, colour = _HEADINGS.get(polarity, (printable(polarity), "blue"))
    table = Table(box=None, pad_edge=False)
    table.add_column(Text(heading, f"bold {colour}"), max_width=24, overflow="fold")
    table.add_column("times", justify="right")
    table.add_column("out of", justify="right")
    for term, counts in summary.top_terms(polarity, _TOP_TERMS):
        table.add_row(Text(printable(term)), f"{counts[polarity]:,}", f"{counts.total():,}")
    return table


def _category_table(summary: Summary) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column("Category", overflow="fold")
    for heading in ("times", *_HEADINGS):
        table.add_column(heading, justify="right")
    for label, counts in sorted(summary.categories.items(), key=lambda item: -item[1].total()):
        numbers = [counts.total(), *(counts[polarity] for polarity in _HEADINGS)]
        table.add_row(Text(printable(label)), *(f"{n:,}" for n in numbers))
    return table
