"""`spacy-absa report`."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_absa.cli import options
from spacy_absa.cli.console import one_line_errors, stdout
from spacy_absa.data.output_files import check_outputs
from spacy_absa.reporting import Results


def report(
    file: Annotated[Path, typer.Argument(help="Results that `analyze` wrote.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The HTML file to write.")],
    topics: options.Topics = None,
    write_topics: options.WriteTopics = None,
) -> None:
    """Build the report from saved results, without running the model."""
    with one_line_errors():
        check_outputs([output, write_topics], [file, topics])
        results = Results(file, topics)
        results.write_report(output, file.name)
        if write_topics:
            results.write_topics(write_topics)
    stdout.print(f"The report is in {output}")
