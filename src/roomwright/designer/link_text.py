"""A share link as the text that follows `#/floor/` in an address, and back.

On its way a link may be cut short, encoded again, or run together with the sentence round it.
"""

import re
import zlib
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from urllib.parse import parse_qsl, unquote, urlencode

from roomwright.designer.arguments import read
from roomwright.designer.limits import MOST_FLOORS, MOST_SEED_LENGTH
from roomwright.errors import BadInput
from roomwright.generate.options import LAYOUT_NAMES
from roomwright.themes.loading import BUILT_IN

MOST_LENGTH = 8_000
_MOST_ENCODINGS = 3
_MOST_STRAY_MARKS = 8
_ASK_AGAIN = "Ask for the link again, and copy all of it."
_TOO_LONG = f"The link is over {MOST_LENGTH:,} characters long. Ask for the sheet."
_CHOICES = {"theme": BUILT_IN, "layout": LAYOUT_NAMES, "example": ("rooms", "drawing")}
# In a link written by hand, a bracket or a stop at the end of these is their own.
_PROSE = ("words", "plan")

_Pairs = list[tuple[str, str]]


@dataclass(frozen=True, kw_only=True)
class Link:
    """Its fields, in the order in which they are written. Links outlive releases: only add."""

    words: str = ""
    plan: str = ""
    theme: str = ""
    layout: str = ""
    floors: int = 0
    example: str = ""
    """What it takes from the example sheet, which everybody has: its rooms, or the drawing."""
    needs: str = ""
    check: str = ""
    """A digest of the floor that was shared."""
    seed: str

    def text(self) -> str:
        """As it stands in an address. The checksum comes first, where no cut can take it."""
        pairs = [(name, str(value)) for name, value in asdict(self).items() if value]
        return urlencode([("sum", _checksum(pairs)), *pairs])


def read_link(text: str) -> Link:
    """A field that this release does not know is passed over, and `check` then tells.

    >>> link = read_link("words=a+small+crypt&seed=7).")
    >>> link.words, link.seed
    ('a small crypt', '7')
    """
    pairs = _as_written(text) or _likeliest(text)
    if min(len(text), len(urlencode(pairs, errors="replace"))) > MOST_LENGTH:
        raise BadInput(_TOO_LONG)
    given = {name: value for name, value in pairs if name in Link.__dataclass_fields__}
    if not given.get("seed"):
        raise BadInput(f"The link is cut short: it has no seed. {_ASK_AGAIN}")
    if re.search("[\ud800-\udfff]", "".join(given.values())):
        raise BadInput(f"The link's text is garbled or cut short. {_ASK_AGAIN}")
    if len(dict(pairs)) < len(pairs):
        raise BadInput(f"The link says one thing twice. {_ASK_AGAIN}")
    if len(given["seed"]) > MOST_SEED_LENGTH:
        raise BadInput(f"The link has no seed of 1 to {MOST_SEED_LENGTH} letters. {_ASK_AGAIN}")
    counts = [str(count) for count in range(1, MOST_FLOORS + 1)]
    for name, known in (*_CHOICES.items(), ("floors", counts)):
        if name in given and given[name] not in known:
            among = f"from 1 to {MOST_FLOORS}" if name == "floors" else ", ".join(known)
            raise BadInput(f"The link has {name} {given[name][:40]!r}. This designer has {among}.")
    link: Link = read(Link, given, "the link")
    return link


def is_altered(text: str) -> bool:
    """Whether a link has a checksum that no reading of it meets. One written by hand has none."""
    return not _as_written(text) and "sum" in dict(_likeliest(text))


def _as_written(text: str) -> _Pairs | None:
    """The reading that meets the checksum."""
    for decoded in _decodings(text):
        for pairs in _endings(decoded):
            if pairs[:1] == [("sum", _checksum(pairs[1:]))]:
                return pairs
    return None


def _likeliest(text: str) -> _Pairs:
    plain = (one for one in _decodings(text) if "=" in one and not re.search("%25[0-9A-F]{2}", one))
    first, *shorter = _endings(next(plain, text))
    return shorter[-1] if shorter and first[-1][0] not in _PROSE else first


def _decodings(text: str) -> Iterator[str]:
    """The text, and what it would be if it had been encoded again, once or more."""
    # Each encoding adds at most two characters for each that was written.
    if len(text) > (2 * _MOST_ENCODINGS + 1) * MOST_LENGTH:
        raise BadInput(_TOO_LONG)
    for _ in range(_MOST_ENCODINGS):
        yield text.replace("&amp;", "&")
        text = unquote(text, errors="surrogateescape")


def _endings(text: str) -> Iterator[_Pairs]:
    """The fields, and then the same with each punctuation mark at the end taken off in turn."""
    yield (pairs := parse_qsl(text, errors="surrogateescape"))
    for _ in range(_MOST_STRAY_MARKS if pairs else 0):
        name, value = pairs[-1]
        if not re.fullmatch(r".+([^\w\ud800-\udfff]|_)", value, re.DOTALL):
            return
        yield (pairs := [*pairs[:-1], (name, value[:-1])])


def _checksum(pairs: _Pairs) -> str:
    return f"{zlib.crc32(urlencode(pairs, errors='replace').encode()) % 2**24:06x}"
