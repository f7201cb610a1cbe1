"""What is built of numbers: "10 to 15", "9 by 7", "10 ft wide", "level 3", "three-level"."""

import re
from collections.abc import Callable

from roomwright.words.terms import NOUNS, RANKS, Amount, Count, Link, Part, Term, joined

FEET_TO_A_SQUARE = 5
METRES_TO_A_SQUARE = 1.5

_LARGEST_SQUARE = 10
"""In feet or metres. Up to this, "5 ft square" gives the scale of the grid."""
_ORDINALS = {word: n for n, word in enumerate((*RANKS, "tenth"), 1)}
# Each term is spelled as one letter, so that a regular expression can find the patterns.
# Besides these, n is a number, o an ordinal, C a corridor, k another plural that can be counted,
# and N any other noun.
_LETTERS = {
    word: letter
    for letter, words in {
        "x": "x",
        "y": "by",
        "t": "- to or",
        "a": "and ,",
        "b": "between",
        "p": "+",
        "w": "wide across",
        "l": "long deep",
        "h": "high tall",
        "q": "squares tiles tile square",
        "f": "ft feet foot",
        "m": "m metre metres meter meters",
        "u": "yard yards inch inches px",
        "P": "% percent",
        "d": "level lvl lv floor",
        "L": "levels",
        "S": "storey story deck",
        "D": "depth cr",
        "W": "width",
        "H": "height",
        "s": "seed",
        "c": ": =",
        "A": "at of",
        "r": "room",
        "R": "rooms",
        "T": "hour hours",
        "K": "columns cols",
        "B": "rows",
        "E": "; .",
        "G": "session",
        "Y": "year years",
        "O": "old olds",
        "Z": "ages aged",
    }.items()
    for word in words.split()
}
_SIZES = (
    r"(?P<measure>nu?[xy]nu|n[xy]n(?:[xy]n)+|nu[wlh]?)"
    r"|(?P<sides>n[qfm]?[xy]n(?:[fm]|q(?![rR]))?|n[qfm]?w[axy]?n[qfm]?[lh]|nK[axy]?nB)"
    r"|(?P<turned>n[qfm]?l[axy]?n[qfm]?w)"
    r"|(?P<range>bnan|ntn(?![xy]n))"
    r"|(?P<times>nx)|(?P<tally>x(?=n))"
)
_OTHERS = (
    r"(?P<share>nP)|(?P<idle>n[fm]q|nYO|Zn(?:an)*|Gn(?![rRT]))|(?P<hours>nT)|(?P<tall>n[qfm]h)|(?P<long>n[qfm]l)"
    r"|(?P<wide>n[qfm]?w(?![rR])|n[fm]|nq(?=$|[aC])|(?<=C.)nq)"
    r"|(?P<feet>n(?=C))|(?P<floors>n[dS](?!n[^r]|n$))|(?P<rooms>nr)|(?P<plus>np(?!n))"
    r"|(?P<level>(?<!n)Ln(?![rR])|dn(?![rRkC])|dcn(?=$|[aE])|o[dL])"
    r"|(?P<corridors>CWc?n[qfm]?)|(?P<depth>Dc?n)|(?P<width>W[cAt]?n)|(?P<height>H[cAt]?n)|(?P<seed>sc?n)"
)
_FEET_MARKS = ("'", "\u2019")
_HINTS = {
    "measure": 'Give both sides in squares or feet, as in "a 9 by 7 lab".',
    "seed": "Give a seed with --seed.",
}


def join_measures(terms: list[Term], text: str) -> list[Term]:
    """Make single terms of numbers and the words that go with them."""
    if not any(term.part is Part.NUMBER or ordinal(term) for term in terms):
        return terms
    terms = _replace(_SIZES, terms, lambda name, found: _size(name, found, text))
    return _replace(_OTHERS, terms, lambda name, found: _other(name, found, text))


def _replace(
    pattern: str, terms: list[Term], join: Callable[[str, list[Term]], list[Term]]
) -> list[Term]:
    made: list[Term] = []
    done = 0
    for match in re.finditer(pattern, "".join(map(_letter, terms))):
        made += terms[done : match.start()]
        made += join(match.lastgroup or "", terms[match.start() : match.end()])
        done = match.end()
    return made + terms[done:]


def _letter(term: Term) -> str:
    if term.part is Part.NUMBER:
        return "n"
    if term.value == "passage":
        return "C"
    # "Level 2 cells" counts the cells, while "level 2 characters" gives the level.
    counted = term.plural and term.part in (Part.KIND, Part.ROLE, Part.STUFF, Part.ROOM)
    other = "k" if counted else "N" if term.part in NOUNS and term.part is not Part.PARTY else "."
    return "o" if ordinal(term) else _LETTERS.get(" ".join(term.words), other)


def ordinal(term: Term) -> int | None:
    """The 3 of "third" or "3rd"."""
    word = " ".join(term.words)
    digits = word[:1].isdigit() and re.fullmatch(r"([0-9]{1,3})(?:st|nd|rd|th)", word)
    return int(digits[1]) if digits else _ORDINALS.get(word)


def _one(terms: list[Term], part: Part, value: object) -> list[Term]:
    return [joined(terms, part, value)]


def _squares(terms: list[Term], text: str) -> list[int]:
    """The lengths among some terms, in squares."""
    numbers = [term for term in terms if term.part is Part.NUMBER]
    letters = set(map(_letter, terms))
    feet = "f" in letters or any(text[term.end : term.end + 1] in _FEET_MARKS for term in numbers)
    unit = FEET_TO_A_SQUARE if feet else METRES_TO_A_SQUARE if "m" in letters else 1
    return [round(term.value.middle / unit) for term in numbers]


def _size(name: str, terms: list[Term], text: str) -> list[Term]:
    if name in ("sides", "turned"):
        return _one(
            terms, Part.SIDES, tuple(_squares(terms, text))[:: 1 if name == "sides" else -1]
        )
    if name in ("range", "times"):
        numbers = [term.value.least for term in terms if term.part is Part.NUMBER]
        return _one(terms, Part.NUMBER, Count(min(numbers), max(numbers)))
    if name == "tally":
        return _one(terms, Part.LINK, Link.COLON)
    return _one(terms, Part.UNKNOWN, _HINTS[name])


def _other(name: str, terms: list[Term], text: str) -> list[Term]:
    count = next((term.value for term in terms if term.part is Part.NUMBER), None)
    match name:
        case "share" if count and 0 < count.middle < 100:
            return _one(terms, Part.AMOUNT, Amount(1.5, share=count.middle / 100))
        case "idle" if count and terms[-1].words == ("square",) and count.middle > _LARGEST_SQUARE:
            return _one(terms, Part.SIDES, (_squares(terms, text)[0],) * 2)  # "150 ft square"
        case "idle":
            return _one(terms, Part.FILLER, None)
        case "hours" if count:
            size = "small" if count.middle <= 3 else "medium" if count.middle <= 5 else "large"
            return _one(terms, Part.STYLE, {"size": size})
        case "tall":
            return _one(terms, Part.TRAIT, ("tall", True))
        case "long":
            return _one(terms, Part.SPAN, "long")
        case "wide":
            return _one(terms, Part.SPAN, _squares(terms, text)[0])
        case "feet" if text[terms[0].end : terms[0].end + 1] in _FEET_MARKS:
            return _one(terms, Part.SPAN, _squares(terms, text)[0])
        case "corridors":
            return [terms[0], joined(terms[1:], Part.SPAN, _squares(terms, text)[0])]
        case "plus" if terms[0].end == terms[1].start:
            return [terms[0], terms[1].taken_as(Part.BOUND, "least")]
        case "level" if count and terms[-1].words[0].endswith("s"):
            heroes = terms[-1]._replace(part=Part.PARTY, value=None, plural=True)
            return [terms[0].taken_as(Part.SPOT, count.middle), heroes]  # "four level 3s"
        case "level":
            return _one(terms, Part.SPOT, count.middle if count else ordinal(terms[0]))
        case "rooms" | "floors" if count and count.most > 1:
            return _one(terms, Part.FIELD, (name, count))
        case "depth" | "width" | "height":
            return _one(terms, Part.FIELD, (name, count))
        case "seed":
            return _one(terms, Part.UNKNOWN, _HINTS[name])
    return terms
