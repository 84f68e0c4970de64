"""The text as a model reads it: markup and decoration blanked, every offset unchanged."""

import html
import re

_BLOCK_TAGS = "br|p|div|hr|ul|ol|li|dl|dt|dd|h[1-6]|blockquote|pre|table|tr|td|th|html|body"
_INLINE_TAGS = "a|b|i|u|s|em|strong|span|font|img|small|big|sub|sup|code|mark|del|ins|strike|tbody"
_ATTRIBUTE = r"""\s+[\w:-]+=(?:"[^"<>]*+"|'[^'<>]*+'|[^\s<>]++)"""

ENTITY = r"&(?:[a-zA-Z][a-zA-Z0-9]{1,30}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});"
# Character classes. Joined to a word, any of these would make a tokenizer miss the word.
INVISIBLE = r"\x00-\x08\x0e-\x1b\x7f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff"
PICTOGRAPHS = (
    r"\xa9\xae\u20e3\u2122\u2190-\u21ff\u2300-\u23ff\u2460-\u27bf\u2900-\u297f\u2b00-\u2bff"
    r"\ue000-\uf8ff\ufffc\ufffd\U0001f000-\U0001faff\U000e0000-\U000e01ef"
)

_NOISE = re.compile(
    rf"(?i:</?(?:(?P<block>{_BLOCK_TAGS})|{_INLINE_TAGS})(?:{_ATTRIBUTE})*+\s*+/?>)"
    rf"|(?P<entity>{ENTITY})"
    r"|https?://[^\s<>\"]*[\w/]"
    rf"|[{INVISIBLE}{PICTOGRAPHS}][{INVISIBLE}{PICTOGRAPHS}\u200d]*"
)
_PLAIN_QUOTES = str.maketrans("‘’´“”", "'''\"\"")


def mask_markup(text: str) -> str:
    """Blank HTML tags, links, emoji and invisible characters; decode entities in place.

    The result has the length of `text`. A block tag such as `<br />` becomes a paragraph break.
    """
    masked = _NOISE.sub(_blank, text)
    return masked if masked.isascii() else masked.translate(_PLAIN_QUOTES)


def _blank(match: re.Match[str]) -> str:
    found = match.group()
    if match["entity"]:
        decoded = html.unescape(found)
        return found if decoded == found else mask_markup(decoded).ljust(len(found))
    return ("\n\n" if match["block"] else "").ljust(len(found))
