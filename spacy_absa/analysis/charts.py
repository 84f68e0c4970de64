"""The report's charts, as SVG."""

import io
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from spacy_absa.analysis.tables import Rows

_GOOD, _BAD, _GREY, _LINE = "#1b7f5c", "#c2410c", "#b6bec8", "#2f5fa8"
_STYLE: Any = {
    "font.size": 9,
    "svg.fonttype": "none",
    "svg.hashsalt": "report",
    "text.parse_math": False,  # labels are users' text
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": _GREY,
}
_LONGEST_LABEL = 28
_PER_ROW = 3


def topics_chart(rows: Rows) -> str:
    def draw(figure: Figure) -> None:
        counts, nets = figure.subplots(1, 2, sharey=True, width_ratios=[3, 2])
        places, left = range(len(rows)), [0] * len(rows)
        for key, colour in [("negative", _BAD), ("neutral", _GREY), ("positive", _GOOD)]:
            counts.barh(places, [row[key] for row in rows], left=left, color=colour, label=key)
            left = [edge + row[key] for edge, row in zip(left, rows, strict=True)]
        counts.set_yticks(places, [_label(row["topic"]) for row in rows])
        counts.set(title="Mentions", ylim=(len(rows) - 0.4, -0.6))
        counts.xaxis.set_major_locator(MaxNLocator(integer=True))
        counts.legend(frameon=False, loc="lower right")
        colours = [
            _GOOD if r["net_low"] > 0 else _BAD if r["net_high"] < 0 else _GREY for r in rows
        ]
        nets.axvline(0, color=_GREY, linewidth=0.8)
        nets.hlines(places, *([row[k] for row in rows] for k in ("net_low", "net_high")), colours)
        nets.scatter([row["net"] for row in rows], places, color=colours, s=18)
        nets.set(title="Net sentiment, with 95% interval", xlim=(-1.05, 1.05))
        nets.set_xticks([-1, -0.5, 0, 0.5, 1])
        nets.xaxis.set_major_formatter(PercentFormatter(1))

    return _svg(draw, 0.9 + 0.25 * len(rows))


def trends_chart(series: Mapping[str, Rows], periods: Sequence[str]) -> str:
    n_rows = -(-len(series) // _PER_ROW)

    def draw(figure: Figure) -> None:
        for i, (topic, rows) in enumerate(series.items()):
            axes = figure.add_subplot(n_rows, _PER_ROW, i + 1)
            places = [periods.index(row["period"]) for row in rows]
            low, net, high = ([row[k] for row in rows] for k in ("net_low", "net", "net_high"))
            axes.axhline(0, color=_GREY, linewidth=0.8)
            axes.fill_between(places, low, high, color=_LINE, alpha=0.15, linewidth=0)
            axes.plot(places, net, color=_LINE, marker="o", markersize=3)
            ticks = sorted({0, len(periods) // 2, len(periods) - 1})
            axes.set_xticks(ticks, [periods[tick] for tick in ticks])
            axes.set(title=_label(topic), ylim=(-1.08, 1.08), yticks=[-1, 0, 1])
            axes.yaxis.set_major_formatter(PercentFormatter(1))

    return _svg(draw, 1.7 * n_rows)


def _label(text: str) -> str:
    text = "".join(filter(str.isprintable, text))
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"


def _svg(draw: Callable[[Figure], None], height: float) -> str:
    content = io.StringIO()
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser's fonts draw the text
        figure = Figure(figsize=(10, height), layout="constrained")
        draw(figure)
        nothing = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        figure.savefig(content, format="svg", metadata=nothing, transparent=True)
    return "<svg" + content.getvalue().partition("<svg")[2]
