"""Phrases about rooms: "two tall labs", "one of them flooded", "the leader's bedroom"."""

import math
from dataclasses import replace
from typing import Any

from roomwright.generate.wishes import RoomWish
from roomwright.themes.theme import LEAST_SIDES, MOST_SIDE
from roomwright.words import floor
from roomwright.words.drafts import Draft, Held
from roomwright.words.joining import USUAL_WINGS
from roomwright.words.ledger import Ledger
from roomwright.words.lexicon import ENGLISH
from roomwright.words.naming import MOST_LETTERS, kind_of, name_of
from roomwright.words.phrases import Phrase
from roomwright.words.relations import Scene
from roomwright.words.terms import FLOODED, HIDDEN, ONLY, PLACING, THINGS, Amount, Link, Part, Term
from roomwright.words.things import dweller, held_of

SOME = 2
"""How many rooms a plural with no number asks for."""
WHOLE_FLOOR = "words set that for the whole floor, not for single rooms."
EACH_ROOM = "words say how many the floor has, not how many each room has."
GALLERY = (12, 3)
"""The size of a corridor that is asked for as a room."""

_LARGE_AREA = 64
_PILLARS = 4
_USUALLY_PEOPLED = 0.5
_SCALES = {"small": "small", "large": "large", "big": "large", "giant": "large"}
_ROLES_WITH_AMOUNTS = ("boss", "secret", "treasure")
_MARKS = {"middle": "hub", "side": "side", "chief": "chief"}
# A kind is one of many, so it takes a stronger push than monsters do to show.
_KIND_FACTORS = {0.25: 0.1, 0.5: 0.25, 1.5: 3, 2: 4}
# Words in the name of a room that is fit for a boss.
_SEATS = ("throne", "sanctum", "burial", "lair", "ritual", "summoning", "altar", "arena")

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
    thing = draft.loose and bool(draft.held)
    alive = thing and draft.held[0].type == "monster"
    placeless = ("chief", "side", "middle") if draft.is_crowd else ("chief", "side")
    for term in adjectives:
        quote, value = ledger.quote([term]), term.value
        if term.part in (Part.STYLE, Part.FIELD) or (term.part is Part.MOOD and "depth" in value):
            floor.read_floor_adjective(ledger, term)
        elif term.part is Part.SPOT and not (thing and value in placeless):
            _place(scene, draft, term, quote, said_of_it)
        elif (
            draft.is_crowd
            and draft.held
            and said_of_it
            and (term.part is Part.MOOD or value == FLOODED)
        ):
            floor.read_floor_adjective(ledger, term)  # "the goblins are tough"
        elif thing:
            # "A huge dragon" says nothing of its room, but "a hidden relic" does.
            if value == HIDDEN and draft.held[0].type == "item":
                scene.drafts.change(draft, quote, hidden=True)
            elif term.part is Part.MOOD and value == {"trap": 2} and not alive:
                draft.held.append(Held("trap", None, draft.held[0].count or SOME))
        elif term.part is Part.FLAVOUR and said_of_it and not draft.loose:
            called = draft.wish.called or (draft.wish.kind or "room").lower()
            scene.drafts.change(draft, quote, called=f"{term.name} {called}"[-MOST_LETTERS:])
        elif term.part is Part.MOOD:
            _stock(scene, draft, value, quote)
        elif value == ("shape", "pillared") and draft.wish.shape:
            draft.held.append(Held("prop", "pillar", _PILLARS))  # "round, with pillars"
        elif traits := _traits(ledger, term, quote):
            ledger.applied.add(term.start)
            scene.drafts.change(draft, quote, **traits)


def _place(scene: Scene, draft: Draft, term: Term, quote: str, said_of_it: bool) -> None:
    if term.value == "side" and draft.wish.role == "boss":
        scene.ledger.cannot(quote, "the way out leads past the boss. A --plan can go round.")
    elif term.value == "halfway":
        scene.drafts.change(draft, quote, midway=True)
    elif term.value == "middle" and draft.loose and draft.held:
        # A statue in the middle has a room there, unless it turns out to stand in some hall.
        scene.ledger.hear(term.value)
        draft.marks.add("central")
    elif term.value == "both sides":
        draft.marks |= set() if scene.rest else {"pair"}
    elif term.value == "one end" and draft.is_crowd:
        scene.ledger.cannot(quote, "words do not divide a floor, so they are all over it.")
    elif term.value in _MARKS:
        if term.value != "chief":
            scene.ledger.hear(term.value)
        draft.marks.add(_MARKS[term.value])
    elif term.value == "end":
        scene.drafts.change(draft, quote, at_end=True)
    elif term.value == "one end":
        scene.ledger.hear(term.value)
        at_the_start = draft.wish.role in (None, "entrance")
        scene.drafts.change(
            draft, quote, **{"role": "entrance"} if at_the_start else {"at_end": True}
        )
    elif term.value == "start" and not (draft.wish.role and len(term.words) == 1):
        scene.drafts.change(draft, quote, role="entrance")
    elif isinstance(term.value, int) and draft.loose and not said_of_it:
        floor.read_floor_adjective(scene.ledger, term)  # "a level 5 boss"
    elif isinstance(term.value, int):
        scene.drafts.change(draft, quote, floor=term.value)


def _stock(scene: Scene, draft: Draft, factors: dict[str, float], quote: str) -> None:
    """Read a mood as said of one room: "an empty cell", "a trapped hall"."""
    if factors.get("step", 0) > 1:
        scene.drafts.change(draft, quote, tall=True)  # "a vertical shaft"
        return
    if draft.loose and draft.wish.role == "boss":
        return  # "A tough boss" is as tough as the depth makes it.
    if factors.get("monster", 1) < 1:
        scene.drafts.change(draft, quote, safe=True)
    elif more := [type for type in THINGS.values() if factors.get(type, 0) > 1]:
        draft.held += [Held(type, None, 1 if type == "trap" else None) for type in more]
    else:
        scene.ledger.cannot(quote, WHOLE_FLOOR)


def _traits(ledger: Ledger, term: Term, quote: str) -> Traits:
    value = term.value
    if term.part is Part.SIZE:
        if term.name in ("biggest", "largest", "smallest"):
            ledger.cannot(quote, f"the room is {_SCALES[value]}, but words do not rank rooms.")
        return {"scale": _SCALES[value]} if value in _SCALES else {}
    if term.part is Part.SPAN and isinstance(value, int) and 3 < value <= MOST_SIDE:
        return {"size": (value, value)}
    if term.part is Part.SPAN:
        return _BY_SPAN.get(value, {"scale": "large"})
    if term.part is Part.SIDES:
        least = LEAST_SIDES["rectangle"]
        if least <= min(value) <= max(value) <= MOST_SIDE:
            return {"size": value}
        ledger.cannot(quote, f"a room is {least} to {MOST_SIDE} squares a side.")
    elif term.part is Part.TRAIT and value[1] is False:
        ledger.cannot(quote, WHOLE_FLOOR)
    elif term.part is Part.TRAIT:
        return {value[0]: value[1]}
    return {}


def read_rooms(scene: Scene, phrase: Phrase, after: Phrase | None) -> Draft | None:
    """The draft for a phrase that names rooms. None if it only says how common they are."""
    drafts, ledger = scene.drafts, scene.ledger
    draft = _named(scene, phrase)
    scales = {_SCALES.get(term.value) for term in phrase.adjectives if term.part is Part.SIZE}
    mixed = phrase.plural and len(scales) > 1  # "small and large rooms" are the usual ones
    describe_room(
        scene, draft, [a for a in phrase.adjectives if not (mixed and a.part is Part.SIZE)]
    )
    if mixed and draft.wish == RoomWish():
        return None
    count, amount = phrase.number, phrase.amount
    if count is None and not amount and any(held.owner for held in draft.held):
        count = 1  # "The master's chambers" are one room.
    if amount == ONLY and not phrase.plural and count is None and phrase.link in (Link.IN, Link.OF):
        draft.marks.add("each")
        amount = None
    if known := _known(scene, phrase, draft):
        known = drafts.split(known, count, draft.quote) if count else known
        return drafts.merge(draft, known, draft.quote)
    following = after and after.link
    if "each" in draft.marks and (draft.wish.kind or "branch" in draft.marks):
        count = USUAL_WINGS if "branch" in draft.marks else SOME  # "a ghost in every cell"
    elif amount and amount.factor > 1 and _compares(phrase, after):
        count = round(SOME * amount.factor)
    elif count is None and not amount and phrase.plural and following in PLACING:
        count = USUAL_WINGS if following is Link.OFF else SOME
    elif (count is None or phrase.denied) and (amount or phrase.plural):
        count = _count_for(ledger, amount, phrase, draft) or 0
        # "No haunted libraries" can only be heard as "no libraries".
        for term in phrase.adjectives if not count and draft.wish.kind else ():
            if term.part is Part.FLAVOUR and term.name.upper() not in (draft.wish.kind or ""):
                ledger.ignore([term])
    if count == 0:
        return None
    draft.wish = replace(draft.wish, count=count or 1)
    draft.marks |= {"vague"} if phrase.number is None and phrase.plural else set()
    return drafts.add(draft)


def _compares(phrase: Phrase, after: Phrase | None) -> bool:
    """Whether it is the first half of "twice as many tombs as chapels"."""
    if not after or after.link is not Link.IS or not after.plural or after.determiners:
        return False
    if "as" not in phrase.determiners[Part.AMOUNT].words:
        return False
    after.link = Link.AND
    return True


def _named(scene: Scene, phrase: Phrase) -> Draft:
    """A draft of what a phrase's nouns say."""
    ledger, nouns = scene.ledger, phrase.nouns
    draft = Draft(RoomWish(), ledger.quote(phrase.terms))
    traits: Traits = {}
    if phrase.head is Part.DRAWN:
        traits["mine"] = phrase.value
    elif phrase.head is not Part.ROLE and (kind := kind_of(phrase, ledger.vocabulary)):
        traits["kind"] = kind
    for term in nouns:
        if term.part is Part.ROLE:
            scene.drafts.change(draft, draft.quote, role=term.value)
        elif term.part is Part.STUFF:
            _called_after_stuff(scene, draft, term, traits)
        elif term.part is Part.CREATURE and phrase.value not in ("boss", "key"):
            # "A dragon shrine" is to a dragon, and holds none.
            held = None if nouns[-1].name == "shrine" and not term.owner else dweller(phrase, term)
            # "The servants' quarters" need hold no servant, but "the wolf pen" holds wolves.
            draft.held += [held] if held and (held.leader or not term.owner) else []
            draft.words.add(term.name)
        elif (
            term.part in THINGS
            and phrase.head is not Part.ROLE
            and traits.get("kind", "").startswith(term.name.upper())
        ):
            draft.held.append(held_of(term, term.name, 1))
        elif term.part is Part.BRANCH:
            draft.marks.add("branch")
        elif term.part is Part.FEATURE and term.value in ("lake", "river", "channel"):
            traits["flooded"] = True
        elif term.part is Part.ROOM and term.value == "hub":
            draft.marks.add("hub")
        elif term.part is Part.ROOM and term.value == "cave" and term is nouns[-1]:
            traits["shape"] = "cave"
        elif term.part is Part.KIND and term.value == "gallery":
            traits["size"] = GALLERY
        elif term.part is Part.KIND and term.value == "safe":
            traits["safe"] = True
    _name(scene, phrase, draft, traits)
    scene.drafts.change(draft, draft.quote, **traits)
    return draft


def _called_after_stuff(scene: Scene, draft: Draft, term: Term, traits: Traits) -> None:
    """Read the first word of "a treasure vault", "a trap room" or "a water room"."""
    if term.value in ("treasure", "item") and not traits.get("kind", "").endswith(" ROOM"):
        scene.drafts.change(draft, draft.quote, role="treasure")
    elif term.value == "water":
        traits["flooded"] = True
    elif term.value in THINGS.values():
        draft.held.append(Held(term.value, None, None))
    elif term.value == "passage":
        traits["size"] = GALLERY
    elif term.value == "dead end":
        draft.marks.add("side")
    elif not traits.get("kind"):
        scene.ledger.cannot(draft.quote, WHOLE_FLOOR)


def _name(scene: Scene, phrase: Phrase, draft: Draft, traits: Traits) -> None:
    """Keep the words for a room, so that the key prints them and later words can refer to it."""
    name, role = name_of(phrase), draft.wish.role
    last = phrase.nouns[-1] if phrase.nouns else None
    if last and last.part is Part.ROLE:
        draft.loose = last.words[-1].rstrip("s") not in ("room", "chamber", "bossroom")
        before = name_of(phrase, (Part.ROLE, Part.PLACE))
        if role == "key" and before:
            traits["key"] = before
        elif role == "boss" and (
            creature := phrase.noun(Part.CREATURE)
            or phrase.noun(Part.PROP)
            or _noun_of_flavour(phrase)
        ):
            known = creature.part is Part.FLAVOUR and creature.words in ENGLISH
            draft.held.append(Held("monster", f"{before} boss" if known else before, leader=True))
            draft.words.add(creature.name)
        elif role == "boss" and phrase.tail and phrase.tail[0].value == "title":
            draft.held.append(Held("monster", phrase.tail[0].name, leader=True))
        elif before and (role == "treasure" or not draft.loose):
            traits["called"] = name
        if role == "boss" and last.words[0] in ("final", "end", "climax", "finale"):
            traits["at_end"] = True
        return
    kind = traits.get("kind") or ""
    draft.words |= {kind, name, last.name} - {"", "room", "chamber"} if last else set()
    if any(seat in name for seat in _SEATS):
        draft.marks.add("seat")
    words = [
        word
        for word in name_of(phrase, (Part.ROLE,)).split()
        if word not in ("room", "chamber", "area", "hall", role, "cave", "cavern")
    ]
    coloured = bool(phrase.described_by(Part.FLAVOUR))
    same = len(words) <= len(kind.split()) and " ".join(words)[:3] == kind[:3].lower()
    if (
        words
        and not same
        and name.upper() != kind
        and not traits.get("mine")
        and (coloured or not draft.marks & {"branch", "hub"})
    ):
        traits["called"] = name


def _noun_of_flavour(phrase: Phrase) -> Term | None:
    return next(
        (a for a in phrase.adjectives if a.part is Part.FLAVOUR and a.value in ("noun", "name")),
        None,
    )


def _known(scene: Scene, phrase: Phrase, draft: Draft) -> Draft | None:
    """The earlier draft that a phrase speaks of, if it does not ask for new rooms."""
    wish = draft.wish
    if phrase.denied or (phrase.amount and "each" not in draft.marks):
        return None
    pointed = phrase.has(Part.DEFINITE) or "each" in draft.marks
    known = None
    if wish.role and not phrase.has(Part.ARTICLE) and (phrase.number is None or pointed):
        known = scene.recall(wish.role)
        if known and (wish.kind not in (None, known.wish.kind) and known.wish.kind):
            return None
        if known and wish.key not in (None, known.wish.key):
            return None
    elif "branch" in draft.marks:
        wings = (d.now for d in scene.history[-30:] if "branch" in d.now.marks)
        known = next((each for each in wings if pointed or "each" in each.marks), None)
    elif pointed and "hub" in draft.marks and not wish.kind:
        known = next((d.now for d in scene.history[-30:] if "hub" in d.now.marks), None)
    elif (pointed or wish.mine) and draft.words:
        name = name_of(phrase)
        known = scene.recall(name)
        if not known and not wish.called and wish.kind:
            # The scriptorium is a LIBRARY, but it is not "the library".
            known = scene.recall(wish.kind)
            known = known if known and not known.wish.called else None
    elif pointed and wish == RoomWish() and not phrase.plural and not draft.marks:
        known = scene.pronoun(False)
    if known and known.wish.called:
        draft.wish = replace(wish, called=None)
    return known


def _count_for(ledger: Ledger, amount: Amount | None, phrase: Phrase, draft: Draft) -> int | None:
    """Read "no labs", "big rooms" or "lots of secrets", and say how many it asks for outright."""
    wish, quote = draft.wish, draft.quote
    traits = {n: v for n, v in vars(wish).items() if v and n not in ("count", "called")}
    if "branch" in draft.marks or ("side" in draft.marks and not traits.get("kind")):
        if amount and not amount.factor:
            ledger.set("linear", True, quote)
            ledger.suggest("amounts", 0, "loop")
            return None
        if amount and amount != ONLY and amount.factor >= 2:
            ledger.set("dead_ends", 2, quote)
            return None
        return (amount and amount.count_meant) or USUAL_WINGS
    if traits.get("hidden") and len(traits) == 1:
        traits = {"role": "secret"}
    name, value = next(iter(traits.items())) if len(traits) == 1 else ("", "")
    if name == "safe" and amount and amount.share:
        people_rooms(ledger, 1 - amount.share, quote)
        return None
    if name == "safe" and amount and (amount.factor > 1.5 or not amount.count_meant):
        # "Most rooms are empty" is a floor with few monsters.
        ledger.set_amount("monster", 0 if amount == ONLY else 0.5 if amount.factor else 3, quote)
        return None
    if name == "size" and (not amount or amount.factor > 1.5) and phrase.head is Part.ROOM:
        area = math.prod(wish.size or ())
        ledger.cannot(
            quote, "only rooms that are counted get an exact size. The others come near it."
        )
        traits = {"scale": "large" if area > _LARGE_AREA else "small"}
    looks = traits and traits.keys() <= {"scale", "shape"}
    if not amount and not (looks or name in ("tall", "flooded")):
        return SOME
    factor, count, _ = amount or Amount(3)
    if (count and factor <= 1.5) or (factor > 1 and phrase.has(Part.ARTICLE) and not count):
        return count or 1
    taken = vars(ledger.wishes.plain or RoomWish())
    if looks and factor and any(taken[trait] not in (None, traits[trait]) for trait in traits):
        return USUAL_WINGS  # "L-shaped rooms and round rooms"
    if looks and factor:
        _set_plain(ledger, traits, factor if amount else 0)
        return None
    if name == "kind" and (value in ledger.theme.kinds or value in ledger.vocabulary.own):
        ledger.set("kind_amounts", _KIND_FACTORS.get(factor, factor), quote, value)
        return count
    if name in floor.TRAIT_AMOUNTS:
        ledger.set("amounts", min(factor, 10), quote, floor.TRAIT_AMOUNTS[name])
    elif name == "role" and value == "key":
        ledger.set_amount("lock", factor, quote)
        return None
    elif count:
        return count
    elif name == "kind":
        # A kind that the theme lacks comes only when it is asked for.
        if not factor:
            ledger.banned[f"{value.removesuffix(' ROOM')} rooms"] = "room", quote
        return math.ceil(min(factor, 2) * SOME)
    elif name == "role" and value in _ROLES_WITH_AMOUNTS:
        ledger.set("amounts", min(factor, 3), quote, value)
    elif name == "role" and not factor:
        ledger.cannot(quote, f"every floor has an {value}.")
    else:
        ledger.cannot(quote, "give such rooms a number, or edit the kinds of the theme.")
    return count


def people_rooms(ledger: Ledger, share: float, quote: str) -> None:
    """Ask for monsters in a share of the rooms."""
    ledger.hear(share)
    ledger.set_amount("monster", round(share / _USUALLY_PEOPLED, 2), quote)


def _set_plain(ledger: Ledger, traits: Traits, factor: float) -> None:
    plain = ledger.wishes.plain or RoomWish()
    ledger.wishes.plain = replace(plain, **traits)
    if factor == 2 and traits.get("scale") == "small":
        ledger.suggest("size", "large")
