"""From polarities as a file spells them to a model's labels."""

from collections.abc import Collection
from difflib import get_close_matches

from spacy_absa.errors import AbsaError
from spacy_absa.mentions import CONFLICT, POLARITIES

_SHORT = {label[:3]: label for label in (*POLARITIES, CONFLICT)}
_SIGNED = {"-1": "negative", "0": "neutral", "1": "positive"}
# A term whose polarity is not given here. PyABSA pads with the numbers.
_UNSTATED = dict.fromkeys(["aspect", "asp", "-100", "-999"])


class Polarities:
    """`option` names the labels, ("good,bad"), or maps to them ("0=negative,2=positive")."""

    def __init__(self, option: str | None = None) -> None:
        parts = [part.split("=") for part in (option or ",".join(POLARITIES)).split(",")]
        named = {part[0].strip().casefold(): part[-1].strip() for part in parts}
        named |= {key: name.lower() for key, name in named.items() if name.lower() in POLARITIES}
        self.labels = list(dict.fromkeys(named.values()))
        if len(self.labels) < 2 or "" in self.labels:
            raise AbsaError(f"--labels needs two or more names, as in good,bad. Found {option!r}.")
        known = [*self.labels, CONFLICT]
        short = {key: label for key, label in _SHORT.items() if label in known}
        self._meanings = _UNSTATED | short | {label.casefold(): label for label in known} | named

    def notice(self, spellings: Collection[str | None]) -> None:
        """Only -1 shows which numbers mean what."""
        if "-1" in spellings and set(self.labels) == set(POLARITIES):
            self._meanings = _SIGNED | self._meanings

    def meaning(self, spelling: str | None) -> str | None:
        if spelling is None or (key := str(spelling).strip().casefold()) in self._meanings:
            return spelling and self._meanings[key]
        if close := get_close_matches(key, self.labels, n=1, cutoff=0.7):
            raise ValueError(f"{spelling!r} is not a polarity: did you mean {close[0]!r}?")
        example = f"{key}=negative,..." if key.isdecimal() else f"{spelling},..."
        known = ", ".join(self.labels)
        raise ValueError(f"{spelling!r} is none of {known}: name your own with --labels {example}")
