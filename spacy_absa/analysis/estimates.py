"""Running totals that give an estimate with its 95% confidence interval."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

_Z = 1.96
# Made-up reviews of each sign, so that three out of three is not taken for certainty.
_PRIOR_REVIEWS = 2
# Below this many ratings on either side, their spread is not known well enough.
_FEWEST_RATINGS = 5


@dataclass(slots=True)
class Sentiment:
    """Net sentiment is (positive - negative) / mentions. A review's mentions vary together."""

    polarities: Counter[str] = field(default_factory=Counter)
    n_reviews: int = 0
    # Sums over reviews, of products of their net count and their number of mentions.
    _net_net: int = 0
    _net_count: int = 0
    _count_count: int = 0

    def add_review(self, polarities: Sequence[str]) -> None:
        net, count = polarities.count("positive") - polarities.count("negative"), len(polarities)
        for polarity in polarities:
            self.polarities[polarity] += 1
        self.n_reviews += 1
        self._net_net += net * net
        self._net_count += net * count
        self._count_count += count * count

    def figures(self) -> dict[str, float]:
        mentions = self.polarities.total()
        positive, negative = self.polarities["positive"], self.polarities["negative"]
        net, padded = (positive - negative) / mentions, mentions + 2 * _PRIOR_REVIEWS
        centre = (positive - negative) / padded
        squares = self._net_net - 2 * centre * self._net_count + centre**2 * self._count_count
        margin = _Z * math.sqrt(squares + 2 * _PRIOR_REVIEWS * (1 + centre**2)) / padded
        return {
            "mentions": mentions,
            "reviews": self.n_reviews,
            "positive": positive,
            "negative": negative,
            "neutral": mentions - positive - negative,
            "net": net,
            "net_low": max(-1, min(net, centre - margin)),
            "net_high": min(1, max(net, centre + margin)),
        }


@dataclass(slots=True)
class Ratings:
    count: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, rating: float) -> None:
        self.count += 1
        self.total += rating
        self.squares += rating**2

    @property
    def mean(self) -> float | None:
        return self.total / self.count if self.count else None

    def gap_to_rest(self, everyone: "Ratings") -> dict[str, float | None]:
        """These ratings' mean less that of all others, by Welch's standard error."""
        rest = Ratings(
            everyone.count - self.count,
            everyone.total - self.total,
            everyone.squares - self.squares,
        )
        if min(self.count, rest.count) < _FEWEST_RATINGS:
            return dict.fromkeys(["gap", "gap_low", "gap_high"])
        gap = self.total / self.count - rest.total / rest.count
        error = math.sqrt(self._variance_of_mean() + rest._variance_of_mean())
        margin = _student(min(self.count, rest.count) - 1) * error
        return {"gap": gap, "gap_low": gap - margin, "gap_high": gap + margin}

    def _variance_of_mean(self) -> float:
        return max(0, self.squares - self.total**2 / self.count) / (self.count - 1) / self.count


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by its series in 1 / freedom."""
    return _Z + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3
