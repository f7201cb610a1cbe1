"""Words that pick one floor of several: "on the second", "in the lower one", "upstairs"."""

from roomwright.words.terms import Link, Part, Term, joined

_LAST_FLOOR = -1
_RANKS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5}
_HIGH = {"top", "upper", "upstairs", "topside", "highest", "above"}
_LOW = {"bottom", "lower", "lowest", "downstairs", "below", "underneath", "beneath"}
_LAST = {"last", "final", "deepest"}
_DOWNWARD = {*_LOW, "down", "under", "underground", "inverted", "buried", "deepest", "descending"}
_TALL = (
    "tower",
    "spire",
    "lighthouse",
    "windmill",
    "pagoda",
    "skyscraper",
    "storey",
    "storeys",
    "attic",
)
_UNDERGROUND = {"crypt", "cave", "sewer"}
_ALONE = {"upstairs", "topside", "downstairs", "below", "underneath", "beneath", "above"}


def settle_storeys(terms: list[Term]) -> list[Term]:
    """The terms, with each stretch that picks a floor made a `SPOT`: its number, or the end."""
    if not any(map(_tells_of_floors, terms, terms[1:] + terms[-1:])):
        return terms
    top, bottom = (_LAST_FLOOR, 1) if is_climbed(terms) else (1, _LAST_FLOOR)
    ranks = _RANKS | dict.fromkeys(_LAST, _LAST_FLOOR) | dict.fromkeys(_LOW, bottom)
    ranks |= dict.fromkeys(_HIGH, top)
    settled: list[Term] = []
    at = 0
    while at < len(terms):
        stretch = _stretch(terms[at : at + 5])
        words = (word for term in stretch for word in term.words)
        if number := next(filter(None, map(ranks.get, words)), 0):
            spot = joined(stretch, Part.SPOT, number)
            is_last = number == _LAST_FLOOR
            settled += (
                [spot._replace(value="end")]
                if is_last
                else [spot.taken_as(Part.LINK, Link.IN), spot]
            )
        elif _is_on_each(terms[at : at + 3]):
            at += 1  # What is not given a floor is on each.
        else:
            settled.append(terms[at])
        at += len(stretch) if number else 1
    return settled


def is_climbed(terms: list[Term]) -> bool:
    """Whether each floor lies above the last, as a tower's does.

    A building is not, if the words tell of what is below: its top floor then comes first.
    """
    words = {word for term in terms for word in term.words}
    theme = next((term.theme for term in terms if term.part is Part.PLACE), None)
    if theme == "stronghold" and {"upstairs", "downstairs"} <= words:
        return True
    if words & _DOWNWARD or (words & _HIGH and any(term.value is Link.THEN for term in terms)):
        return False
    is_tall = any(word.endswith(_TALL) for word in words)
    return is_tall or bool(words & _HIGH and theme not in _UNDERGROUND)


def _is_on_each(terms: list[Term]) -> bool:
    words = [" ".join(term.words) for term in terms[:2]]
    return words == ["on", "each"] and all(term.part is Part.LINK for term in terms[2:])


def _tells_of_floors(term: Term, following: Term) -> bool:
    counted = term.part in (Part.NUMBER, Part.AMOUNT) and following.value == "storey"
    named = term.part is Part.SPOT and term.value == 1 and term.words[0] == "first"
    several = term.part is Part.FIELD and term.value[0] == "floors"
    return (counted and following.plural) or named or several


def _stretch(terms: list[Term]) -> list[Term]:
    """Those of the first few terms that might pick a floor, as no room is named among them."""
    first, words = terms[0], [" ".join(term.words) for term in terms]
    if first.part is Part.SPOT and first.words[0] in ("on", "at") and "end" not in first.words:
        length = 1 + (words[1:2] == ["one"])  # "on top", "at the bottom"
    elif words[0] in ("on", "in") and words[1:2] == ["the"]:
        length = 3 + (words[3:4] in (["one"], ["level"], ["floor"], ["deck"]))
    else:
        length = int(words[0] in _ALONE)
    ends = all(term.part is Part.LINK and term.value is not Link.OF for term in terms[length:][:1])
    return terms[:length] if ends else []
