"""Phrases about the whole floor: "a large goblin cave", "12 rooms", "for a level 3 party"."""

from roomwright.generate.wishes import RoomWish
from roomwright.themes.loading import BUILT_IN
from roomwright.words.buildings import rooms_of
from roomwright.words.drafts import Draft
from roomwright.words.ledger import Ledger
from roomwright.words.lexicon import ENGLISH
from roomwright.words.naming import name_of
from roomwright.words.overall import (
    GROUNDS,
    read_denied,
    read_floor_adjective,
    read_floor_adjectives,
    set_field,
    set_rooms,
)
from roomwright.words.phrases import STRONGROOMS, Phrase
from roomwright.words.scene import Scene
from roomwright.words.terms import BUILT_ROUND, SCHOLARS, THINGS, Link, Part, Term
from roomwright.words.things import add_named_after, held_of, is_many
from roomwright.words.tokens import words_of

_GREEN = ("hedge maze", "forest", "jungle")
_SWAMPS = ("swamp", "marsh", "bog", "fen", "mire")
_RUINS = ("ruin", "ruins", "ruined", "crumbling")
_GOING_ON = (Link.BEHIND, Link.GUARDED, Link.ENDING)
_TOWERS = ("tower", "spire")
_SHEETS = ("map", "dungeon", "stage")


def read_floor(scene: Scene, phrase: Phrase, after: Phrase | None) -> None:
    """Read a phrase whose noun is the floor, or the place that it is."""
    ledger = scene.ledger
    quote = ledger.quote(phrase.terms)
    if phrase.denied:
        read_denied(ledger, phrase)
        return
    subject, following = scene.subject, after and after.link
    scene.leave()
    last = phrase.says("end") and phrase.value == "storey"
    has_floors = bool(ledger.wishes.floors)
    if last and phrase.link is Link.OF:
        ledger.applied.update(t.start for t in phrase.adjectives)  # "the end of the last floor"
    if last and (following in (Link.WITH, Link.IS) or (following is Link.COLON and has_floors)):
        scene.awaited["at_end"] = True  # "the last level has a dragon"
        return
    if any(term.words in (("final",), ("last",)) for term in phrase.terms[:-1]):
        _add_its_own(scene, "boss", quote)
    scene.topic = Part.FLOOR
    if after and after.follows(BUILT_ROUND) and not after.plural:
        scene.awaited["hub"] = True
    has_more = following is Link.WITH and after and after.predicate
    if phrase.link in (Link.IN, Link.OF) and (following in _GOING_ON or has_more):
        scene.subject = subject  # "a shrine in the mine, behind a locked door"
    if phrase.link is Link.TO and subject and subject.wish.role == "key":
        scene.subject, scene.topic = subject, None  # "The key to the keep is in the kitchen."
    storeys = phrase.plural and (phrase.value == "storey" or phrase.nouns[-1].name in _SHEETS)
    if phrase.has(Part.ROOM) and phrase.count:
        set_rooms(ledger, phrase.count, phrase.bound, quote)
    elif storeys and phrase.determiners.get(Part.NUMBER):
        set_field(ledger, "floors", phrase.determiners[Part.NUMBER].value.middle, quote)
    elif storeys and (amount := phrase.amount) and amount.count_meant:
        set_field(ledger, "floors", amount.count_meant, quote)
    elif (phrase.number or 1) > 1:
        ledger.cannot(quote, 'words describe one place. For more floors say "three levels".')
    elif phrase.head is Part.FLOOR and phrase.plural and phrase.amount and not storeys:
        ledger.ignore(phrase.terms)  # "lots of places to hide"
    is_inhabited = phrase.link in (Link.IN, Link.OF) and any(
        held.type == "monster" for d in scene.drafts.all for held in d.held
    )
    if phrase.nouns and phrase.nouns[-1].name in ("map", "grid"):
        # "A wide map" says nothing of its corridors.
        spans = [term for term in phrase.described_by(Part.SPAN) if isinstance(term.value, int)]
        spans += [term for term in phrase.adjectives if term.value == "long"] if spans else []
        phrase.drop(*spans)
        if spans and not (after and after.described_by(Part.SIDES)):
            ledger.cannot(quote, 'give the sides of the map, as in "80x20".')
    read_floor_adjectives(ledger, phrase)
    # "A wyvern's roost in a ruined tower" has its wyvern.
    ledger.is_inhabited |= is_inhabited and phrase.says("deserted")
    _read_landscape(ledger, phrase)
    known = len(scene.history)
    for term in phrase.nouns:
        _read_floor_noun(scene, phrase, term)
    room = scene.history[-1] if scene.history[known:] else None
    if room and "chief" in room.marks and after and after.head in THINGS and not after.parted:
        _furnish_its_room(scene, room, after)
    # "A manor's ground floor" is a manor, but "a manor's dungeon" is none.
    named = [t for t in phrase.nouns if t.part is not Part.FLOOR or t.name == "dungeon"]
    is_within = phrase.link is Link.IN and not ledger.wishes.usual_kinds
    if named and (not ledger.wishes.place or is_within):
        _take_its_rooms(ledger, named[-1])
    ledger.wishes.place = ledger.wishes.place or _place_name(phrase)


def _take_its_rooms(ledger: Ledger, building: Term) -> None:
    if ledger.theme.name in BUILT_IN:
        ledger.wishes.usual_kinds = rooms_of(building.name, ledger.theme.name == "facility")


def _furnish_its_room(scene: Scene, room: Draft, things: Phrase) -> None:
    """Put what follows in the room that a floor is called after: "a vault with two golems"."""
    if things.link not in (Link.WITH, Link.GUARDED, Link.NONE, Link.LED) or things.denied:
        return
    if things.head is Part.CREATURE and is_many(things) and not things.number:
        # "A library full of ghosts" may mean the floor or the room, so both have them.
        room.held.append(held_of(things.nouns[-1], name_of(things), None))
    elif things.link is Link.GUARDED or things.head is Part.PROP:
        scene.subject = room


def _place_name(phrase: Phrase) -> str | None:
    """What the floor is called: "goblin cave" or "ice level", but nothing for "a dungeon"."""
    named = phrase.tail or any(term.part is not Part.FLOOR for term in phrase.nouns)
    coloured = any(t.value in ("noun", None) for t in phrase.described_by(Part.FLAVOUR))
    if (
        (coloured and phrase.head is Part.FLOOR and not phrase.plural)
        or phrase.says("noun")
        or (named and phrase.nouns[-1].name in ("dungeon", "complex"))
    ):
        return name_of(phrase, whole=True)
    if phrase.has(Part.PLACE) or phrase.has(Part.ITEM) or phrase.head is Part.OUTSIDE:
        return name_of(phrase, (Part.FLOOR,), whole=True)  # "a crypt level" is a crypt
    return None


def _read_floor_noun(scene: Scene, phrase: Phrase, term: Term) -> None:
    ledger = scene.ledger
    quote = ledger.quote([term])
    if term.part is Part.PLACE:
        _read_place(scene, phrase, term)
    elif term.part in THINGS:
        add_named_after(scene, phrase, term)
    elif term.value == "hub":
        scene.history.append(scene.drafts.add(Draft(RoomWish(), quote, marks={"hub"})))
    elif term.part is Part.FEATURE:
        add_feature(scene, term.value, quote)
    elif term.part is Part.KIND and term.value == "safe":
        read_floor_adjective(ledger, term.taken_as(Part.MOOD, ENGLISH["peaceful",].value))
    elif term.part is Part.KIND and (kind := ledger.vocabulary.kind_called(term.words)):
        ledger.set("kind_amounts", 10, quote, kind)
    elif term.part is Part.KIND:
        wish = RoomWish(2 if term.value else 1, (term.value or term.name).upper())
        scene.drafts.add(Draft(wish, quote, marks={"namesake", "vague"}))
    elif term.part is Part.ROLE and term.value in ("boss", "treasure"):
        scene.history.append(_add_its_own(scene, term.value, quote))
    elif term.name == "enemy":
        ledger.applied.add(term.start)  # "An enemy base" has as many as any other.
    elif term.part is Part.STUFF and term.value in (
        *THINGS.values(),
        "treasure",
        "water",
        "pit",
        "lock",
    ):
        ledger.set_amount(term.value, phrase.amount.factor if phrase.amount else 2, quote)
    elif term.part in (Part.ROLE, Part.BEYOND) or (
        term.part is Part.STUFF and term.value != "passage"
    ):
        ledger.ignore([term])


def _add_its_own(scene: Scene, role: str, quote: str) -> Draft:
    """The boss of "a boss floor" or "the final level", until the words name one."""
    return scene.drafts.add(Draft(RoomWish(role=role), quote, loose=True, marks={"theirs"}))


def _read_place(scene: Scene, phrase: Phrase, term: Term) -> None:
    ledger, place = scene.ledger, term.value
    sure = not place.weak or term.name == term.theme
    if sure and term is phrase.nouns[-1] and phrase.link not in (Link.IN, Link.OF):
        # The theme is chosen before the words are read, by the first place that they name.
        first, quote = ledger.said.setdefault(
            ("place", ""), (term.theme, ledger.quote(phrase.terms))
        )
        if first != term.theme:
            ledger.disagree(quote, ledger.quote(phrase.terms), "the first holds")
            return
    if place.layout:
        ledger.suggest("algorithm", place.layout)
    if place.maze:
        ledger.manners["maze"] = True, ledger.quote([term])
    indoor = place.also == "indoor"
    is_all_of_it = indoor and phrase.head is Part.FLOOR and term.name not in STRONGROOMS
    words = place.rooms or (term.name,) * is_all_of_it
    if term.name in _TOWERS and any(
        noun.name in SCHOLARS for noun in (*phrase.nouns, *phrase.tail)
    ):
        words = ("library", "laboratory")
    common = [kind for word in words if (kind := ledger.vocabulary.kind_called(words_of(word)))]
    for each in common:
        ledger.suggest("kind_amounts", 10 if phrase.head is Part.FLOOR and indoor else 3, each)
    if indoor and not common and (term is phrase.nouns[-1] or term.theme == "fantasy"):
        # A floor that is called after one room has that room.
        kind = ledger.vocabulary.kind_called(term.words) or term.name.upper()
        wish = RoomWish(kind=kind, called=None if kind == term.name.upper() else term.name)
        draft = Draft(
            wish, ledger.quote([term]), marks={"chief", "namesake"}, words={kind, term.name}
        )
        draft.marks |= {"strong"} if term.name in STRONGROOMS else set()
        if rooms_of(term.name) and term.name not in ("library", "archive"):
            draft.marks.remove("chief")  # All the rooms of a mint are the mint, as much as this.
        # A modern vault that is a whole floor is a shelter.
        draft.dropped = term.name == "vault" and ledger.theme.name == "facility"
        scene.history.append(scene.drafts.add(draft))


def add_feature(scene: Scene, feature: str, quote: str) -> Draft | None:
    """One feature crosses a floor, so a second is a flooded room. Gives it, if this is that one."""
    ledger, room, asked = scene.ledger, None, feature
    if feature == "bridge":
        # Whatever crosses a floor has bridges.
        ledger.suggest("feature", ledger.wishes.feature or "chasm")
        ledger.wishes.has_a_bridge = True
        return None
    ledger.has_a_gorge |= feature == "chasm"
    if feature == "lava":
        feature, ledger.wishes.lava = "chasm", True
    kept, kept_quote = ledger.said.get(("feature", ""), (feature, quote))
    if kept != feature:
        if kept == "lake" or feature == "chasm":
            kept, feature, kept_quote, quote = feature, kept, quote, kept_quote
        wish = RoomWish(kind=feature.upper(), scale="large", flooded=True)
        room = scene.drafts.add(Draft(wish, quote))
        if feature != "lake":
            ledger.cannot(quote, f"the {kept} crosses the floor, so the {feature} is one wet room.")
    ledger.said["feature", ""] = kept, kept_quote
    ledger.wishes.feature = kept
    return room if feature == asked else None


def read_surroundings(ledger: Ledger, phrase: Phrase) -> None:
    """Read "under the old chapel". What a floor lies under is no part of it."""
    for term in phrase.described_by(Part.STYLE, Part.FIELD):
        read_floor_adjective(ledger, term)
    _read_landscape(ledger, phrase)
    if phrase.link is Link.IN and phrase.nouns and not ledger.wishes.usual_kinds:
        _take_its_rooms(ledger, phrase.nouns[-1])  # "a lair in a ruined bathhouse"
    # A room that a floor is said to lie in may have been meant as one of its own.
    is_a_room = phrase.link is Link.IN and phrase.head is Part.KIND
    if is_a_room and rooms_of(phrase.nouns[-1].name):
        ledger.wishes.place = ledger.wishes.place or name_of(phrase, whole=True)
        is_a_room = False
    if phrase.link in (Link.UNDER, Link.IN) and not is_a_room:
        known = (term for term in phrase.described_by(Part.FLAVOUR) if term.words in ENGLISH)
        ledger.applied.update(term.start for term in (*known, *phrase.nouns))


def _read_landscape(ledger: Ledger, phrase: Phrase) -> None:
    """A volcano has lava and a cove has water, unless the words ask for something else."""
    for term in (*phrase.terms, *phrase.tail):
        if term.name in ("volcano", "volcanic", "caldera", "lava tube"):
            ledger.applied.add(term.start)
            ledger.suggest("feature", "chasm")
            ledger.wishes.lava = True
        elif term.name in _SWAMPS:
            ledger.applied.add(term.start)
            ledger.suggest("ground", "mud")
            ledger.suggest("amounts", 2, "water")
        elif ground := next(
            (name for name in ("sand", "ice") if term.words[0] in GROUNDS[name]), None
        ):
            ledger.suggest("ground", ground)
        elif term.name in ("sea cave", "sea", "tidal", "coastal") and ledger.theme.name == "cave":
            ledger.suggest("amounts", 2, "water")
        elif term.name in _GREEN and phrase.head is not Part.OUTSIDE:
            ledger.suggest("ground", "moss")
        elif term.name in _RUINS:
            ledger.is_ruined = True
        elif term.name in ("cove", "lagoon"):
            ledger.suggest("feature", "lake")
