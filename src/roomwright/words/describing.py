"""What adjectives say of a room: its size and shape, where it lies, what it holds."""

from dataclasses import replace
from typing import Any

from roomwright.generate.wishes import RoomWish
from roomwright.themes.theme import LEAST_SIDES, MOST_SIDE
from roomwright.words import overall
from roomwright.words.compass import ROUND_THE_MAP, SIDES
from roomwright.words.drafts import Draft, Held
from roomwright.words.ledger import Ledger
from roomwright.words.naming import MOST_LETTERS
from roomwright.words.scene import Scene
from roomwright.words.terms import DRY, FLOODED, HIDDEN, LOCKED, THINGS, Part, Term

SOME = 2
"""How many rooms a plural with no number asks for."""
ONE_ENTRANCE = "a floor has one entrance, so a back way out stands for another."
WHOLE_FLOOR = "words set that for the whole floor, not for single rooms."
ALL_FLOORS = "words put rooms and creatures on one floor, but all else holds for every floor."
EACH_ROOM = "words say how many the floor has, not how many each room has."
_PILLARS = 4
_MOST_FLOORS_IMPLIED = 3
_EDGES = {"top": "north", "bottom": "south"}
SCALES = {"small": "small", "large": "large", "big": "large", "giant": "large"}
_MARKS = {"middle": {"hub", "central"}, "side": {"side"}, "chief": {"chief"}}
Traits = dict[str, Any]
"""Some fields of a `RoomWish`."""
_BY_SPAN: dict[str | int, Traits] = {
    "long": {"size": (14, 5)},
    "winding": {"shape": "l"},
    "short": {},
    1: {},
}


def describe_room(
    scene: Scene, draft: Draft, adjectives: list[Term], said_of_it: bool = False
) -> None:
    """Give a draft what some adjectives say of it: before its noun, or else `said_of_it` later."""
    ledger = scene.ledger
    thing = draft.loose and bool(draft.held) and draft.wish.role != "treasure"
    alive = thing and draft.held[0].type == "monster"
    placeless = ("chief", "side", "middle") if draft.is_crowd else ("chief", "side")
    for term in adjectives:
        quote, value = ledger.quote([term]), term.value
        if term.part in (Part.STYLE, Part.FIELD) or (term.part is Part.MOOD and "depth" in value):
            overall.read_floor_adjective(ledger, term)
        elif value == "middle" and draft.is_crowd and (floors := ledger.wishes.floors or 1) > 2:
            scene.drafts.change(draft, quote, floor=(floors + 1) // 2)
        elif term.part is Part.SPOT and not (thing and value in placeless):
            _place(scene, draft, term, quote, said_of_it)
        elif (
            draft.is_crowd and alive and said_of_it and (term.part is Part.MOOD or value == FLOODED)
        ):
            overall.read_floor_adjective(ledger, term)  # "the goblins are tough"
        elif term.name == "trapped" and said_of_it and scene.thing and scene.thing.is_a_being:
            ledger.applied.add(term.start)  # "The miners are trapped" asks for no traps.
        elif thing:
            # "A huge dragon" says nothing of its room, but "a hidden relic" does.
            is_one_piece = (draft.held[0].type, draft.held[0].count) == ("prop", 1)
            if value == HIDDEN and (draft.held[0].type == "item" or is_one_piece):
                scene.drafts.change(draft, quote, hidden=True)
            elif said_of_it and alive and term.part is Part.FLAVOUR and term.makes_a_foe:
                draft.held[0].name = f"{term.name} {draft.held[0].name or 'monster'}"
            elif value == LOCKED and not draft.is_crowd and _can_be_shut_in(draft.held[0], term):
                scene.drafts.change(draft, quote, locked=True)
            elif term.part is Part.MOOD and value == {"trap": 2} and not alive:
                draft.held.append(Held("trap", None, draft.held[0].count or SOME))
        elif term.part is Part.FLAVOUR and said_of_it and not draft.loose and value != "genre":
            called = draft.wish.called or (draft.wish.kind or "room").lower()
            scene.drafts.change(draft, quote, called=f"{term.name} {called}"[-MOST_LETTERS:])
        elif term.part is Part.MOOD:
            _stock(scene, draft, value, quote)
        elif value == ("shape", "pillared") and draft.wish.shape:
            draft.held.append(Held("prop", "pillar", _PILLARS))  # "round, with pillars"
        elif value == ("shape", "cave") and draft.wish.shape == "round":
            ledger.applied.add(term.start)
            draft.wish = replace(draft.wish, shape="cave")  # "rounded, blobby rooms"
        elif (
            term.part is Part.TRAIT
            and value[0] == "shape"
            and draft.wish.shape == "cave" != value[1]
        ):
            draft.wish = replace(draft.wish, shape=value[1])  # "round caves"
        elif traits := _traits(ledger, term, quote):
            ledger.applied.add(term.start)
            scene.drafts.change(draft, quote, **traits)
            draft.marks |= {"huge"} if value == "giant" else set()


def _can_be_shut_in(held: Held, locked: Term) -> bool:
    """A locked chest has a lock of its own, but a crown that is "locked away" has a door."""
    return held.is_a_person or bool(locked.words[1:] and held.type == "item")


def _place(scene: Scene, draft: Draft, term: Term, quote: str, said_of_it: bool) -> None:
    if term.value in SIDES:
        scene.drafts.change(draft, quote, side=term.value)
        is_an_axis = scene.ledger.wishes.algorithm == "halls" and term.words[-1] == "end"
        if is_an_axis and "seat" in draft.marks and not draft.wish.role:
            scene.drafts.change(draft, quote, at_end=True)  # Halls lead up to their far end.
    elif term.value == "optional" or (term.value == "side" and draft.wish.role == "boss"):
        scene.drafts.change(draft, quote, is_optional=True)
    elif draft.wish.role == "exit" and term.words[-1:] == ("possible",):
        scene.drafts.apart.append((scene.drafts.with_role("entrance", quote), draft))
    elif term.value == "apart":
        _part(scene, draft)
    elif term.value == "halfway":
        scene.drafts.change(draft, quote, midway=True)
    elif term.value == "middle" and draft.loose and draft.held:
        # A statue in the middle has a room there, unless it turns out to stand in some hall.
        scene.ledger.hear(term.value)
        draft.marks.add("central")
    elif term.value == "both sides":
        scene.ledger.hear(term.value)
        draft.marks |= set() if scene.rest else {"pair"}
    elif term.value in (*ROUND_THE_MAP, "ends"):
        scene.ledger.hear(term.value)
        draft.marks.add(term.value)
    elif term.value in _MARKS:
        if term.value != "chief":
            scene.ledger.hear(term.value)
        draft.marks |= _MARKS[term.value]
    elif term.value == "end" and draft.wish.role == "entrance" and term.words[-1] in _EDGES:
        scene.drafts.change(draft, quote, side=_EDGES[term.words[-1]])
    elif term.value == "end":
        if term.words[-1] in _EDGES and _is_seen_as_a_map(scene.ledger):
            scene.drafts.change(draft, quote, side=_EDGES[term.words[-1]])
        scene.drafts.change(draft, quote, at_end=True)
        draft.marks |= {"last"} if term.words in (("last",), ("final",)) else set()
    elif term.value == "one end":
        scene.ledger.hear(term.value)
        at_the_start = draft.wish.role in (None, "entrance")
        scene.drafts.change(
            draft, quote, **{"role": "entrance"} if at_the_start else {"at_end": True}
        )
    elif term.words == ("first",) and draft.wish.role == "key":
        scene.ledger.hear(term.value)  # "They must find the key first", as they always must.
    elif term.value == "start" and not (draft.wish.role and len(term.words) == 1):
        scene.drafts.change(draft, quote, role="entrance")
        draft.marks |= {"first"} if term.words == ("first",) and not said_of_it else set()
    elif isinstance(term.value, int) and not said_of_it and _is_a_depth(scene, draft, term.value):
        overall.read_floor_adjective(scene.ledger, term)  # "a level 5 boss"
    elif isinstance(term.value, int):
        scene.drafts.change(draft, quote, floor=term.value)


def _is_a_depth(scene: Scene, draft: Draft, level: int) -> bool:
    """A "level 12 vault" is for heroes of that level, but a "second floor library" is upstairs."""
    return draft.loose or level > (scene.ledger.wishes.floors or _MOST_FLOORS_IMPLIED)


def _is_seen_as_a_map(ledger: Ledger) -> bool:
    """Whether "the top" is that of the page, and not of a tower."""
    wishes = ledger.wishes
    return not wishes.floors and bool(wishes.width or wishes.algorithm == "halls")


def _part(scene: Scene, draft: Draft) -> None:
    """Put some rooms far from each other, or one far from the last that was named."""
    if draft.wish == RoomWish() and not draft.loose:
        overall.set_corridors(scene.ledger, "long", draft.quote)  # "rooms far apart"
        draft.dropped = True
        return
    earlier = (each.now for each in reversed(scene.history) if each.now is not draft)
    other = next((each for each in earlier if not each.is_crowd), None)
    if not other and draft.wish.role == "exit" and draft.wish.count == 1:
        other = scene.drafts.with_role("entrance", draft.quote)  # "the stairs far apart"
    if "vague" in draft.marks or draft.wish.count > 1 or not other:
        other = draft
    scene.drafts.apart.append((other, draft))


def _stock(scene: Scene, draft: Draft, factors: dict[str, float], quote: str) -> None:
    """Read a mood as said of one room: "an empty cell", "a trapped hall"."""
    if factors.get("step", 0) > 1:
        scene.drafts.change(draft, quote, tall=True)  # "a vertical shaft"
        return
    if set(factors) == {"light"}:
        scene.drafts.change(draft, quote, is_lit=factors["light"] > 1)
        return
    if draft.loose and draft.wish.role == "boss":
        scene.ledger.hear(factors)
        return  # "A tough boss" is as tough as the depth makes it.
    if factors == {"monster": 0.5} and "guarded" in quote.lower():
        draft.held.append(Held("monster"))  # "lightly guarded"
    elif factors.get("monster", 1) < 1:
        scene.drafts.change(draft, quote, safe=True)
    elif more := [type for type in THINGS.values() if factors.get(type, 0) > 1]:
        draft.held += [Held(type, None, 1 if type == "trap" else None) for type in more]
    else:
        scene.ledger.cannot(quote, WHOLE_FLOOR)


def _traits(ledger: Ledger, term: Term, quote: str) -> Traits:
    value = term.value
    if term.part is Part.SIZE:
        if term.name in ("biggest", "largest"):
            return {"scale": "largest"}
        if term.name == "smallest":
            ledger.cannot(quote, f"the room is {SCALES[value]}, but words do not rank rooms.")
        return {"scale": SCALES[value]} if value in SCALES else {}
    if term.part is Part.SPAN and isinstance(value, int) and 3 < value <= MOST_SIDE:
        return {"size": (value, value)}
    if term.part is Part.SPAN:
        return _BY_SPAN.get(value, {"scale": "large"})
    if term.part is Part.SIDES:
        least = LEAST_SIDES["rectangle"]
        if least <= min(value) <= max(value) <= MOST_SIDE:
            return {"size": value}
        ledger.cannot(quote, f"a room is {least} to {MOST_SIDE} squares a side.")
    elif value == DRY:
        return {"without": ("water",)}
    elif term.part is Part.TRAIT and value[1] is False:
        ledger.cannot(quote, WHOLE_FLOOR)
    elif term.part is Part.TRAIT:
        return {value[0]: value[1]} | ({"is_square": True} if term.name == "square" else {})
    return {}
