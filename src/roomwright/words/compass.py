"""Words for a part of the map: "in the north", "the east side", "top left"."""

import re

from roomwright.words.tokens import Token

SIDES = (
    *("north", "north-east", "east", "south-east"),
    *("south", "south-west", "west", "north-west"),
)
ROUND_THE_MAP = {"corners": SIDES[1::2], "directions": SIDES[::2]}
"""The sides that "in each corner" and "in each direction" give to four rooms."""

_LONGEST = 9
_WHERE = "(?:(?:in|on|at|to|towards?|along) the (?:far |very )?)"
_PART = "(?:(?:hand )?(?:side|end|corner|edge|half|part|wall)s? )"
_OF_THE_MAP = "(?:of the (?:map|floor|level|dungeon|grid) )"
# "Left" and "top" mean other things too, so they need more words round them than "north" does.
_SIDE = (
    f"(?:{_WHERE}?(?:(?:north|south) ?)?(?:north|south|east|west)(?:ern)?(?:most)? "
    f"|(?:{_WHERE}|the )?(?:top|upper|bottom|lower) (?:left|right) "
    f"|{_WHERE}(?:left|right) "
    f"|(?:left|right) (?={_PART}|wing )"
    f"|{_WHERE}?(?:top|bottom) (?=edge |{_PART}?of the (?:map|grid) )"
    f"){_PART}?{_OF_THE_MAP}?"
)
_POINTS = {
    "north": "north|top|upper",
    "south": "south|bottom|lower",
    "east": "east|right",
    "west": "west|left",
}
_ANY_POINT = ("north", "south", "east", "west", "left", "right", "top", "bottom")


def side_at(tokens: list[Token], at: int) -> tuple[str, int] | None:
    """The side that the tokens from a place on name, and the place after them.

    >>> from roomwright.words.tokens import tokens_of
    >>> side_at(tokens_of("in the top left corner, a lab"), 0)
    ('north-west', 5)
    """
    words = [token.word for token in tokens[at : at + _LONGEST]]
    if not any(word.startswith(_ANY_POINT) for word in words[:4]):
        return None
    if not (match := re.match(_SIDE, " ".join(words) + " ")):
        return None
    side = "-".join(point for point, said in _POINTS.items() if re.search(said, match[0]))
    return (side, at + len(match[0].split())) if side in SIDES else None
