"""Phrases about getting round the floor: doors, locks, corridors, loops and dead ends."""

from dataclasses import replace

from roomwright.generate.wishes import RoomWish, ThingWish
from roomwright.words import overall
from roomwright.words.describing import ONE_ENTRANCE, SOME, WHOLE_FLOOR
from roomwright.words.doors import (
    count_its_doors,
    has_doors,
    hides_a_room,
    is_its_door,
    lock_its_room,
    need_no_key,
    opened_by,
    shut_room,
    way_named,
)
from roomwright.words.drafts import Draft
from roomwright.words.ledger import Ledger
from roomwright.words.phrases import Phrase
from roomwright.words.scene import Scene
from roomwright.words.second_ways import read_second_route, read_second_way
from roomwright.words.terms import (
    HIDDEN,
    ONLY,
    ROOMS,
    Link,
    Part,
    Term,
)
from roomwright.words.things import add_named_after

WAYS = ("door", "secret door", "lock", "passage", "route", "loop", "dead end", "back way")
LEAST_GRID = 20
"""Sides from this length on are the floor's, where it is not plain whose they are."""

_USUAL_TRAPPED = 3
_MANY = 4
_OPPOSITES: dict[str | int, str | int] = {
    1: 2,
    "long": "short",
    "winding": "short",
    "straight": "winding",
}
"""What "no narrow corridors" and the like ask for. "No wide corridors" asks for a width of 1."""
_NOT_EVERY_CORRIDOR = 'some have one. For more, give a number: "9 trapped corridors".'
_LEADING = (Link.TO, Link.FROM, Link.BETWEEN)


def read_way(scene: Scene, phrase: Phrase, after: Phrase | None) -> Draft | None:
    """Read a phrase that ends in one of `WAYS`. Gives a draft where it leads to a secret room."""
    ledger, name = scene.ledger, way_named(phrase)
    quote = ledger.quote(phrase.terms)
    if name == "lock" and not phrase.denied and phrase.nouns[0].value == "puzzle room":
        ledger.cannot(quote, "it is locked with a key or a switch. The puzzle is yours to add.")
    if (dweller := phrase.noun(Part.CREATURE)) and name == "passage" and not phrase.denied:
        if dweller.owner and not (dweller.plural or phrase.plural):
            ledger.applied.add(dweller.start)  # "A smuggler's tunnel" is a sort of tunnel.
        else:
            add_named_after(scene, phrase, dweller)  # "kobold tunnels"
    key = scene.head.now if scene.head and scene.head.now.wish.role == "key" else None
    if key and phrase.link is Link.TO:
        opened_by(scene, key, phrase, name)
        if key.wish.count > 1 and phrase.value == "door" and not phrase.plural:
            ledger.cannot(quote, "a door takes one key, so there are as many doors in a row.")
    if phrase.value == "door" and need_no_key(phrase, after):
        ledger.set_amount("lock", 0, quote)
        ledger.applied.update(term.start for term in phrase.terms)
        if after and after.value == "key":
            after.drop(*after.terms)
        return None
    if phrase.value == "door" and not phrase.denied and lock_its_room(scene, phrase):
        if key and scene.current and phrase.link is Link.TO:
            scene.drafts.unlock(key, scene.current, quote)
            scene.subject = key if after and after.link is Link.IN else scene.subject
        return None
    if is_its_door(scene, phrase, name, after):
        return None
    if read_second_way(scene, phrase, name, after):
        return None
    if name in ("lock", "secret door", "secret passage"):
        if name != "lock" and hides_a_room(phrase, after):
            secret = RoomWish(phrase.number or 1, hidden=True)
            return scene.drafts.add(Draft(secret, quote, marks={"door"}))
        if shut_room(scene, phrase, name, after):
            return None
    if name == "back way" and "entrance" in phrase.nouns[-1].words and not phrase.denied:
        ledger.cannot(quote, ONE_ENTRANCE)
    leads_in = after and after.link is Link.TO and after.value != "entrance"
    if phrase.nouns[-1].words[:2] == ("one", "way") and leads_in:
        ledger.cannot(quote, "only a shortcut opens from one side, and it leads back.")
        return None
    _read_adjectives(ledger, phrase, name, quote)
    if name in ("passage", "back way") and not (phrase.denied or phrase.number):
        # What a way is called, or that one is "at the back", asks for no more.
        told = phrase.described_by(Part.FLAVOUR, *[Part.SPOT] * (name == "back way"))
        ledger.applied.update(term.start for term in told if not _is_a_state(term))
    joins = after and after.link in (Link.TO, Link.BETWEEN) and after.head in ROOMS
    joins = joins and not (name == "route" and phrase.plural)
    if name in ("door", "passage", "route") and (joins or phrase.link is Link.BEHIND):
        # "A hall with a door to the chapel": the two rooms are what matters.
        scene.come_through(phrase.link)
        if any(map(_is_trapped, phrase.adjectives)):
            ledger.cannot(quote, "words do not choose which corridor has the trap.")
        return None
    if name == "passage":
        _read_corridors(scene, phrase, quote)
    elif name == "back way" or (name == "loop" and _leads_back(phrase, after)):
        ledger.set("back_way", not phrase.denied, quote)
        ledger.wishes.is_back_way_secret |= phrase.says(HIDDEN) and not phrase.denied
    elif name == "dead end" and phrase.link is Link.IN and scene.current and not phrase.number:
        ledger.hear(phrase.link)
        _in_dead_ends(scene, scene.current, quote)
    elif name == "dead end":
        _read_dead_ends(ledger, phrase, quote)
    elif name == "door" and phrase.number and phrase.link is Link.WITH and has_doors(scene):
        count_its_doors(scene, phrase.number, quote)
    elif name == "door":
        _read_doors(ledger, phrase, quote)
        had = phrase.link is Link.WITH and not phrase.has(Part.ARTICLE)
        if had and scene.current and not scene.current.loose:
            ledger.cannot(quote, WHOLE_FLOOR)
    elif name == "loop" and phrase.link is Link.IN and phrase.plural and not scene.current:
        ledger.hear(phrase.link)
        ledger.set("dead_ends", 0, quote)  # "all the rooms connect in loops"
    elif name == "route":
        _read_routes(ledger, phrase)
    else:
        _read_counted(ledger, phrase, name, quote)
    if (
        name == "route"
        and after
        and after.link in _LEADING
        and after.head in (*ROOMS, Part.PRONOUN, Part.CREATURE)
    ):
        read_second_route(scene, phrase, after, quote)
    scene.leave()
    return None


def _is_a_state(term: Term) -> bool:
    """Whether it tells what has become of a way: "collapsed"."""
    return term.value is None and term.name.endswith("ed")


def _leads_back(phrase: Phrase, after: Phrase | None) -> bool:
    has_an_end = after is not None and after.link in (Link.TO, Link.FROM)
    is_a_shortcut = phrase.nouns[-1].name == "shortcut" and phrase.has(Part.ARTICLE)
    return (has_an_end or is_a_shortcut) and not phrase.plural


def _is_trapped(term: Term) -> bool:
    return term.part is Part.MOOD and "trap" in term.value and "monster" not in term.value


def _read_adjectives(ledger: Ledger, phrase: Phrase, name: str, quote: str) -> None:
    widths = [term for term in phrase.described_by(Part.SPAN) if isinstance(term.value, int)]
    for term in phrase.adjectives:
        if term in widths[:-1] and min(term.value, widths[-1].value) > 1:
            ledger.applied.add(term.start)  # "wide, 3-tile corridors"
        elif term.part is Part.SPAN and name in ("passage", "door", "route"):
            span = _OPPOSITES.get(term.value, 1) if phrase.denied else term.value
            overall.set_corridors(ledger, span, quote)
        elif term.part is Part.SIZE and name == "passage":
            overall.set_corridors(ledger, 1 if term.value == "small" else 2, quote)
        elif _is_trapped(term) and name in ("passage", "door"):
            ledger.hear(term.value)  # Only those that are asked for have a trap.
            count = phrase.number or (_USUAL_TRAPPED if phrase.plural or phrase.amount else 1)
            trap = ThingWish("trap", None, count, in_corridors=True, by_doors=name == "door")
            ledger.wishes.things += [trap] * (not phrase.denied)
        elif term.part is Part.MOOD and phrase.denied and name == "back way":
            ledger.applied.add(term.start)  # "no easy way back"
        elif (
            term.part in (Part.MOOD, Part.STYLE, Part.FIELD)
            or (term.part is Part.TRAIT and term.value[0] in ("flooded", "shape"))
            or (term.part is Part.SIDES and min(term.value) >= LEAST_GRID)
        ):
            overall.read_floor_adjective(ledger, term)
        elif term.part not in (Part.FLAVOUR, Part.TRAIT, Part.SPOT, Part.SIZE):
            ledger.ignore([term])


def _read_corridors(scene: Scene, phrase: Phrase, quote: str) -> None:
    ledger, amount = scene.ledger, phrase.amount
    previous = scene.current
    if previous and previous.loose and phrase.link in (Link.IN, Link.GUARDING):
        if previous.wish.role or not previous.held:
            ledger.cannot(quote, "that has a room of its own.")
        elif not (previous.is_crowd and phrase.nouns[-1].name == "tunnel"):
            for held in previous.held:
                held.in_corridors, held.count = True, held.count or phrase.number
            if amount == ONLY and not phrase.plural:
                ledger.cannot(quote, _NOT_EVERY_CORRIDOR)
    elif phrase.denied and phrase.described_by(Part.FLAVOUR):
        ledger.cannot(quote, "say what is wanted instead.")
    elif phrase.adjectives:
        if amount == ONLY and any(map(_is_trapped, phrase.adjectives)):
            ledger.cannot(quote, _NOT_EVERY_CORRIDOR)
    elif phrase.denied:
        ledger.set("algorithm", "snap", quote)
    elif amount and amount.factor < 1 and not amount.count_meant:
        ledger.suggest("algorithm", "snap")
    elif amount and amount.factor > 3:
        ledger.manners |= {"maze": (True, quote)} if phrase.plural else {}  # "mostly corridors"
    elif amount and amount.factor > 1:
        ledger.suggest("amounts", 2, "loop")
    elif phrase.number:
        ledger.cannot(
            quote, 'corridors are not counted. Ask for loops, or "a hub with four wings".'
        )


def _in_dead_ends(scene: Scene, subject: Draft, quote: str) -> None:
    """Read "a chest in every dead end". A room for treasure lies in one anyway."""
    if subject.wish.role == "treasure":
        subject.wish = replace(subject.wish, count=max(subject.wish.count, SOME))
    elif subject.loose and subject.held and not subject.wish.role:
        things = (ThingWish(held.type, held.name, held.count or 1) for held in subject.held)
        scene.ledger.wishes.in_dead_ends += things
        subject.dropped = True
    else:
        scene.ledger.cannot(quote, 'words put only things in dead ends. A room can be "optional".')


def _read_dead_ends(ledger: Ledger, phrase: Phrase, quote: str) -> None:
    amount = phrase.amount
    if phrase.number:
        ledger.set("dead_end_count", phrase.number, quote)
    elif amount == ONLY and not phrase.plural:
        ledger.wishes.in_dead_ends.append(ThingWish("item"))  # "every dead end has something"
    else:
        usual = not amount or (amount.count_meant and amount.factor <= 1)
        ledger.set("dead_ends", 1.5 if usual or not amount else min(amount.factor, 2), quote)


def _read_doors(ledger: Ledger, phrase: Phrase, quote: str) -> None:
    amount = phrase.amount
    if phrase.says(("locked", False)):
        ledger.set_amount("lock", 0, quote)
        return
    if phrase.described_by(Part.SPAN, Part.MOOD):
        return  # "Wide doors" and "trapped doors" say nothing of how many doors there are.
    if phrase.denied and (phrase.described_by(Part.FLAVOUR) or phrase.nouns[1:]):
        ledger.cannot(quote, "words ask for no doors at all, but do not choose among them.")
    elif phrase.number:
        ledger.cannot(quote, 'plain doors are not counted. Say "few", "more" or "lots of".')
    elif not amount and phrase.nouns[-1].name not in ("door", "doorway", "gate"):
        ledger.cannot(quote, "the theme says what its doors are. Words only lock or hide them.")
    else:
        ledger.set_amount("door", amount.factor if amount else 1, quote)


def _read_routes(ledger: Ledger, phrase: Phrase) -> None:
    """Read "multiple paths", "two routes" or "only one way through"."""
    if phrase.number == 1 or (
        phrase.has(Part.ARTICLE) and not phrase.adjectives and phrase.amount == ONLY
    ):
        ledger.suggest("amounts", 0, "loop")
    elif (phrase.plural or (phrase.number or 0) > 1) and not phrase.denied:
        ledger.hear(phrase.count)
        ledger.suggest("amounts", 2, "loop")


def _read_counted(ledger: Ledger, phrase: Phrase, name: str, quote: str) -> None:
    """Read loops, locks, secret doors and secret passages, which can all be counted exactly."""
    amount, count = phrase.amount, 0 if phrase.denied else phrase.number
    if count is None and amount and amount != ONLY:
        count = amount.count_meant if amount.factor <= 1 else None
    elif count is None:
        # A floor has loops unasked, but a small one may have no lock.
        count = 1 if not phrase.plural else None if name == "loop" else SOME
    factor = 3 if amount == ONLY else amount.factor if amount else 1.5
    if amount == ONLY and phrase.adjectives and phrase.terms[0].words in (("all",), ("every",)):
        ledger.cannot(quote, "there are more than usual, but not every one is so.")
        count = None
    if name in ("loop", "lock") and count is None:
        factor = 3 if factor >= 2 else factor  # A floor has so few that twice as many is not lots.
        ledger.set_amount(name, factor, quote)
        return
    if count is None:
        count = _MANY if factor >= 2 else 3 if factor > 1 else 1
    ledger.set(f"{name.replace(' ', '_')}s", count, quote)
