"""Clauses that start with a verb: "lock the vault", "make a yeti the boss", "keep the rats out".

Each is rewritten as the plain description that it asks for.
"""

from collections.abc import Callable
from itertools import takewhile

from roomwright.words.context.neighbours import NOTHING, is_a_noun
from roomwright.words.terms import (
    APART,
    DETERMINERS,
    FLOODED,
    HIDDEN,
    IDLE,
    LISTING,
    LOCKED,
    MOST,
    NO_SEARCH,
    NOUNS,
    ONLY,
    ROOMS_AND_PLACES,
    Amount,
    Link,
    Part,
    Term,
    implied_link,
)

_ADJECTIVES: dict[str, tuple[Part, object]] = {
    **dict.fromkeys(("hide", "conceal"), (Part.TRAIT, HIDDEN)),
    **dict.fromkeys(("lock", "seal", "gate"), (Part.TRAIT, LOCKED)),
    "flood": (Part.TRAIT, FLOODED),
    "trap": (Part.MOOD, {"trap": 2}),
    "light": (Part.MOOD, {"light": 2}),
    "darken": (Part.MOOD, {"light": 0.25}),
    "enlarge": (Part.SIZE, "large"),
    "shrink": (Part.SIZE, "small"),
}
_STARTS = (*APART, Link.THEN, Link.COLON)
_POLITE = {
    *("please", "now", "just", "also", "so", "maybe", "ok", "lets"),
    *("can", "could", "should", "did", "you", "they", "we", "i", "ill", "will"),
}
_BUILT = ("door", "passage")
_LOTS = Amount(2, 3)
_WHOLE = (Part.FLOOR, Part.PLACE)


class _Order:
    """A verb, its object, and the rest of its sentence. Each way of reading it gives all three."""

    def __init__(self, verb: Term, terms: list[Term]) -> None:
        length = _length_of_object(terms)
        self.verb, self.object, self.rest = verb, terms[:length], terms[length:]
        self.noun = self.object[-1] if length else NOTHING
        self.next = self.rest[0] if self.rest else NOTHING

    def as_filler(self) -> list[Term]:
        return [self.verb.taken_as(Part.FILLER), *self.object, *self.rest]

    def as_a_denial(self) -> list[Term]:
        return [
            self.verb._replace(part=Part.NO, value=None, words=("no",)),
            *self.object,
            *self.rest,
        ]

    def linked(self, link: Link) -> list[Term]:
        """With its next word taken for a link."""
        self.rest[0] = self.next.taken_as(Part.LINK, link)
        return self.as_filler()

    def parted(self, link: Link, word: str) -> list[Term]:
        """With a link after its object, where the words have none."""
        self.rest.insert(0, implied_link(link, word, self.noun.end))
        return self.as_filler()


def carried_out(terms: list[Term]) -> list[Term]:
    """The terms, with each order rewritten."""
    terms, at, starts = list(terms), 0, True
    while at < len(terms):
        term = terms[at]
        if starts and (read := _ORDERS.get(term.name) or _for_a_noun(term, terms[at + 1 : at + 2])):
            rest = list(
                takewhile(lambda each: each.value is not Link.STOP, terms[at + 1 : at + 40])
            )
            terms[at : at + 1 + len(rest)] = read(_Order(term, rest)) or [term, *rest]
        starts = term.value in _STARTS or (starts and term.words[0] in _POLITE)
        at += 1
    return terms


def _for_a_noun(term: Term, following: list[Term]) -> "_Reading | None":
    """Only a verb stands before "it", whatever else the word may mean: "riddle it with traps"."""
    has_an_object = any(each.words in (("it",), ("them",)) for each in following)
    return _heap if has_an_object and term.part in NOUNS and not term.plural else None


def _length_of_object(terms: list[Term]) -> int:
    """Up to the last noun of "two of the old cells". 0 where no noun comes first."""
    length = 0
    for at, term in enumerate(terms):
        goes_on = (
            term.value is Link.OF and at and terms[at - 1].part in (*DETERMINERS, Part.PRONOUN)
        )
        is_another = term.part in DETERMINERS and length == at > 0 and term.words != ("one",)
        is_a_gap = term.part in IDLE and term.name not in ("whole", "entire")
        if is_another or is_a_gap or (term.part is Part.LINK and not goes_on):
            break
        if is_a_noun(term) or (term.words == ("one",) and at):
            length = at + 1
    return length


def _is_pointed_at(order: _Order) -> bool:
    """Whether the verb can be no noun, as it is in "trap rooms" and "keep with a moat"."""
    first = order.object[0] if order.object else NOTHING
    pointing = (Part.ARTICLE, Part.DEFINITE, Part.NUMBER, Part.PRONOUN)
    return first.part in pointing or first.value in (ONLY, MOST)


def _describe(order: _Order) -> list[Term] | None:
    noun = order.noun
    if order.verb.name == "hide" and (noun.part, noun.value) == (Part.ROLE, "exit"):
        return [order.verb.taken_as(Part.BEYOND, NO_SEARCH), *order.object, *order.rest]
    is_a_room = noun.part in (*ROOMS_AND_PLACES, Part.BRANCH) or noun.words[-1:] in (
        ("room",),
        ("rooms",),
    )
    is_built = is_a_room or noun.value in _BUILT or noun.words == ("one",)
    is_built |= order.verb.name != "hide" and noun.part in (Part.ROLE, Part.FLOOR, Part.PRONOUN)
    if not (is_built and _is_pointed_at(order)):
        return None
    if any((term.part, term.value) == _ADJECTIVES[order.verb.name] for term in order.object):
        return order.as_filler()  # "hide two secret doors"
    if noun.part is Part.PLACE and not noun.plural and order.object[0].part is Part.AMOUNT:
        del order.object[: 1 + (order.object[1].value is Link.OF)]  # "flood most of the temple"
    adjective = order.verb.taken_as(*_ADJECTIVES[order.verb.name])._replace(is_an_order=True)
    return [adjective, *order.object, *order.rest]


def _double(order: _Order) -> list[Term] | None:
    size, of, *rest = *order.object, *order.rest, NOTHING, NOTHING
    if size.words != ("size",) or of.value is not Link.OF:
        return None
    large = order.verb._replace(part=Part.SIZE, value="large", end=of.end, is_an_order=True)
    return [large, *rest[:-2]]


def _make(order: _Order) -> list[Term] | None:
    """Read "make the last room an arena", but not "make the party a dungeon"."""
    is_named = order.noun.part in (*ROOMS_AND_PLACES, Part.ROLE, Part.CREATURE)
    if is_named and order.next.part in (Part.ARTICLE, Part.DEFINITE):
        return order.parted(Link.IS, "is")
    return None


def _give(order: _Order) -> list[Term] | None:
    is_named = order.noun.part in (*ROOMS_AND_PLACES, Part.ROLE, Part.BRANCH, Part.CREATURE)
    return order.parted(Link.WITH, "with") if is_named and order.next.part in DETERMINERS else None


def _add(order: _Order) -> list[Term] | None:
    if order.noun.part is Part.STUFF and any(term.words == ("myself",) for term in order.rest):
        return order.as_a_denial()  # "I will add the monsters myself."
    is_put = order.next.words == ("to",) and order.rest[1:] and order.rest[1].part is Part.DEFINITE
    return order.linked(Link.IN) if order.object and is_put else None


def _turn(order: _Order) -> list[Term] | None:
    return order.linked(Link.IS) if order.object and order.next.words == ("into",) else None


def _swap(order: _Order) -> list[Term] | None:
    """The monsters of "swap the usual monsters for ghouls" need no ban, as rats would."""
    if not order.object or order.next.words not in (("for",), ("with",)):
        return None
    order.rest[0] = order.next.taken_as(Part.LINK, Link.COMMA)
    return order.rest if order.noun.value == "monster" else order.as_a_denial()


def _keep_out(order: _Order) -> list[Term] | None:
    if order.noun.part is Part.STUFF and order.next.part is Part.AMOUNT:
        order.rest[0] = order.next.taken_as(Part.AFTERWORD, order.next.value)
        return order.as_filler()  # "keep the lighting low"
    if not order.object or order.next.words[:1] != ("out",):
        return (
            order.as_filler() if order.verb.name == "leave" and order.rest + order.object else None
        )
    is_placed = order.next.words[-1] == "of"
    order.rest[:1] = [order.next.taken_as(Part.LINK, Link.IN)] * is_placed
    if order.noun.part is Part.PRONOUN:
        return [order.verb.taken_as(Part.FILLER), *order.rest]  # "They hate traps. Leave them out."
    return order.as_a_denial()


def _cut(order: _Order) -> list[Term] | None:
    """Creatures are not cut, and to "take out" one is to kill it."""
    if order.next.part is Part.AFTERWORD:
        return order.as_filler()  # "cut the loot to a quarter"
    if order.next.words == ("down", "to"):
        return order.linked(Link.WITH)
    is_a_part = order.noun.part in (Part.STUFF, Part.ROOM, Part.BRANCH) and order.noun.plural
    is_a_part &= order.object[0].part is not Part.NUMBER if order.object else False
    is_a_part &= order.verb.name != "drop" or any(t.part is Part.DEFINITE for t in order.object)
    is_a_part &= order.noun.value != "monster" or order.verb.name == "cut"
    is_all = order.next.value in APART or order.next.words == ("so",)
    return order.as_a_denial() if is_a_part and is_all else None


def _bookend(order: _Order) -> list[Term] | None:
    """Read "end the level with a lich" and "start it in a cell"."""
    is_whole = not order.object or order.noun.part in (*_WHOLE, Part.PRONOUN)
    if not is_whole or order.next.words not in (("with",), ("in",), ("on",), ("at",)):
        return None
    order.object = order.object if order.noun.part in _WHOLE else []
    return order.linked(Link.ENDING if order.verb.name in ("end", "finish") else Link.STARTING)


def _connect(order: _Order) -> list[Term] | None:
    """Read "connect the forge, the hall and the cells to a yard"."""
    links = [(at, term) for at, term in enumerate(order.rest) if term.part is Part.LINK]
    listed = list(takewhile(lambda link: link[1].value in LISTING, links))
    if not listed or links[len(listed) :][:1] == [] or links[len(listed)][1].words != ("to",):
        return None
    at, to = links[len(listed)]
    order.rest[at] = to.taken_as(Part.LINK, Link.OFF)
    return order.as_filler()


def _heap(order: _Order) -> list[Term] | None:
    if order.noun.part is not Part.PRONOUN:
        return None
    if order.next.words != ("with",):
        return [order.verb.taken_as(Part.STORY), *order.rest]
    return [order.verb._replace(part=Part.AMOUNT, value=_LOTS, end=order.next.end), *order.rest[1:]]


def _put(order: _Order) -> list[Term] | None:
    return order.as_filler() if _is_pointed_at(order) or order.next.words == ("at",) else None


_Reading = Callable[[_Order], list[Term] | None]
_ORDERS: dict[str, _Reading] = {
    **dict.fromkeys(_ADJECTIVES, _describe),
    "double the": _double,
    **dict.fromkeys(("dig", "carve"), _put),
    "infest": _heap,
    "make": _make,
    "give": _give,
    "add": _add,
    **dict.fromkeys(("turn", "convert"), _turn),
    **dict.fromkeys(("swap", "replace"), _swap),
    **dict.fromkeys(("keep", "leave", "take"), _keep_out),
    **dict.fromkeys(("cut", "take out", "trim", "reduce", "kill", "lose", "drop"), _cut),
    **dict.fromkeys(("end", "finish", "start", "begin"), _bookend),
    **dict.fromkeys(("connect", "join", "link"), _connect),
    **dict.fromkeys(
        ("throw", "line", "fill", "stop", "slip", "tune", "aim", "offer", "open"), _put
    ),
}
