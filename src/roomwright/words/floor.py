"""Phrases about the whole floor: "a large goblin cave", "12 rooms", "for a level 3 party"."""

from dataclasses import replace

from roomwright.generate.wishes import RoomWish
from roomwright.sheet.limits import MOST_SIDE, MOST_SQUARES
from roomwright.themes.loading import BUILT_IN
from roomwright.words.buildings import rooms_of
from roomwright.words.drafts import Draft
from roomwright.words.ledger import Ledger
from roomwright.words.lexicon import ENGLISH
from roomwright.words.naming import name_of
from roomwright.words.phrases import STRONGROOMS, Phrase
from roomwright.words.scene import Scene
from roomwright.words.terms import BUILT_ROUND, MOST, SCHOLARS, THINGS, Count, Link, Part, Term
from roomwright.words.things import add_named_after, held_of, is_many
from roomwright.words.tokens import words_of

# The amount that each trait of a room stands for when it is said of a floor: "a flooded crypt".
TRAIT_AMOUNTS = {"tall": "tall", "flooded": "water", "locked": "lock", "hidden": "secret"}
USUAL_PARTY = 4
WIDEST_CORRIDOR = 3

_LIMITS = {
    "depth": (1, 1000),
    "floors": (1, 1000),
    "width": (5, MOST_SIDE),
    "height": (5, MOST_SIDE),
}
_FIELDS = (
    "depth",
    "floors",
    "size",
    "linear",
    "dead_ends",
    "back_way",
    "has_two_ways",
    "algorithm",
)
_LEAST_SECOND_GRID = 15
"""Once the floor has a size, shorter sides than this can only have been meant for a room."""
GROUNDS = {
    "ice": (
        "iced over",
        "frozen over",
        "ice",
        "icy",
        "frozen",
        "glacial",
        "glacier",
        "frost",
        "snowy",
    ),
    "moss": ("mossy", "overgrown"),
    "sand": ("sandy", "sand", "desert"),
    "mud": ("muddy",),
    "fungus": ("fungal",),
}
_GREEN = ("hedge maze", "forest", "jungle")
_SWAMPS = ("swamp", "marsh", "bog", "fen", "mire")
_RUINS = ("ruin", "ruins", "ruined", "crumbling")
_MANNERS = ("maze", "complete", "factions", "flow", "ring", "path", "natural", "rising")
_GOING_ON = (Link.BEHIND, Link.GUARDED, Link.ENDING)
_TOWERS = ("tower", "spire")
_SHEETS = ("map", "dungeon", "stage")
_SPAN_SIZES = {"long": "large", "short": "small"}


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


def read_floor_adjectives(ledger: Ledger, phrase: Phrase) -> None:
    """Read a phrase's adjectives as said of the floor."""
    for term in phrase.adjectives:
        read_floor_adjective(ledger, term)


def read_floor_adjective(ledger: Ledger, term: Term) -> None:
    """Read one adjective as said of the floor."""
    quote, value = ledger.quote([term]), term.value
    if term.part in (Part.SIZE, Part.SIDES, Part.MOOD, Part.STYLE, Part.FIELD):
        ledger.applied.add(term.start)
    match term.part:
        case Part.SIZE if term.name == "cramped":
            ledger.wishes.plain = replace(ledger.wishes.plain or RoomWish(), scale="small")
        case Part.SIZE:
            ledger.set("size", value, quote)
        case Part.SIDES if value[0] * value[1] > MOST_SQUARES:
            ledger.cannot(quote, f"a floor has {MOST_SQUARES:,} squares at most.")
        case Part.SIDES if ledger.wishes.width and max(value) < _LEAST_SECOND_GRID:
            ledger.cannot(quote, 'the floor has its size. Give a room one as in "a 9 by 7 lab".')
        case Part.SIDES:
            set_field(ledger, "width", value[0], quote)
            set_field(ledger, "height", value[1], quote)
        case Part.SPAN if value == "long" and str(ledger.wishes.place).endswith("tunnels"):
            set_corridors(ledger, value, quote)
        case Part.SPAN if value in _SPAN_SIZES:
            ledger.suggest("size", _SPAN_SIZES[value])
        case Part.SPAN:
            set_corridors(ledger, value, quote)
        case Part.MOOD | Part.STYLE:
            for name, factor in value.items():
                if factor == "snap" and ledger.theme.layout == "cave" and "open" in term.words:
                    continue  # Caves open into each other as it is.
                if name == "algorithm":
                    ledger.set(name, factor, quote)
                elif name == "alone":
                    ledger.spares_the_named = True
                elif name in _MANNERS:
                    ledger.manners[name] = factor, quote
                elif name in _FIELDS:
                    ledger.suggest(name, factor)
                else:
                    ledger.imply_amount(name, factor, quote)
        case Part.FIELD if value[0] == "rooms":
            set_rooms(ledger, value[1], None, quote)
        case Part.FIELD:
            set_field(ledger, value[0], value[1].middle, quote)
        case Part.SPOT if value == "start" or isinstance(value, int):
            set_field(ledger, "depth", 1 if value == "start" else value, quote)
        case Part.FLAVOUR:
            ledger.deserted |= value == "deserted"
            if term.name == "open":
                ledger.wishes.plain = replace(ledger.wishes.plain or RoomWish(), scale="large")
            ledger.is_haunted |= term.name == "haunted"
            if ground := next((name for name in GROUNDS if term.words[0] in GROUNDS[name]), None):
                ledger.applied.add(term.start)
                ledger.suggest("ground", ground)
        case Part.TRAIT:
            _read_floor_trait(ledger, term, quote)


def _read_floor_trait(ledger: Ledger, term: Term, quote: str) -> None:
    name, value = term.value
    if name == "shape" and value == "cave":
        ledger.suggest("algorithm", "cave")
    elif name == "shape" and value == "pillared":
        ledger.wishes.plain = replace(ledger.wishes.plain or RoomWish(), shape=value)
    elif name == "shape":
        ledger.cannot(quote, 'shapes are for rooms, as in "three round rooms".')
    elif (
        term.name == "underwater" and ledger.wishes.theme == "facility" and not ledger.wishes.place
    ):
        ledger.applied.add(term.start)  # An underwater base keeps the water out.
    elif term.name == "sunken":
        ledger.applied.add(term.start)
        ledger.suggest("amounts", 3, "water")  # "Half the rooms are flooded" may follow.
    elif name != "hidden" and term.words != ("sealed",):
        # A hidden temple or a sealed tomb is so from outside, which is not on the map.
        damp = term.words in (("damp",), ("wet",))
        ledger.set("amounts", (2 if damp else 3) if value else 0, quote, TRAIT_AMOUNTS[name])


def read_denied(ledger: Ledger, phrase: Phrase) -> None:
    """Read "not flooded", "no high ceilings" or "not linear"."""
    quote = ledger.quote(phrase.terms)
    for term in phrase.adjectives or phrase.nouns[:1]:
        if term.part is Part.TRAIT and term.value[0] in TRAIT_AMOUNTS and term.value[1]:
            ledger.set("amounts", 0, quote, TRAIT_AMOUNTS[term.value[0]])
        elif term.part is Part.STYLE and term.value.get("linear"):
            ledger.suggest("amounts", 2, "loop")
        elif term.value == ("shape", "rectangle"):
            ledger.suggest("algorithm", "cave")  # "nothing square"
        elif term.words == ("branching",) and phrase.terms[0].words == ("no",):
            read_floor_adjective(ledger, term.taken_as(Part.STYLE, ENGLISH["linear",].value))
        elif term.part is Part.STYLE and {"dead_ends", "maze"} & term.value.keys():
            ledger.suggest("dead_ends", 0.5)
        elif term.part is Part.MOOD and term.value.get("trap", 0) > 1:
            for name in term.value:
                ledger.suggest("amounts", 0.5 if "monster" in term.value else 0, name)
        elif (
            term.part is Part.MOOD
            and term.value.keys() <= {"monster", "item", "prop"}
            and min(term.value.values()) > 1
        ):
            for name in term.value:
                ledger.set_amount(name, 0.5, quote)  # "not crowded"
        elif term.part is Part.MOOD and set(term.value) == {"light"}:
            ledger.set_amount("light", 2 if term.value["light"] < 1 else 0.5, quote)
        elif term.part is Part.SIZE and term.value != "medium":
            ledger.set("size", "large" if term.value == "small" else "small", quote)
        elif term.value == "atmosphere" or (term.part is Part.PLACE and term.value.maze):
            ledger.hear(quote)  # "Nothing scary" asks for as little as "scary" does.
        else:
            ledger.cannot(quote, "say what is wanted instead.")


def set_field(ledger: Ledger, name: str, value: int, quote: str) -> None:
    """Set the depth, the count of floors or a side of the grid, if a floor can have it."""
    least, most = _LIMITS[name]
    if least <= value <= most:
        ledger.set(name, value, quote)
    elif name == "depth" and value == 0:
        ledger.set(name, 1, quote)
    else:
        ledger.cannot(quote, f"the {name} must be from {least} to {most:,}.")


def set_corridors(ledger: Ledger, span: str | int, quote: str) -> None:
    """Read what is said of the corridors: how wide, how long, how winding."""
    ledger.hear(span)
    if span in ("long", "winding"):
        ledger.suggest("is_winding" if span == "winding" else "has_long_corridors", True)
    elif span == "short":
        ledger.manners["short"] = True, quote
    elif isinstance(span, int):
        if span > WIDEST_CORRIDOR:
            ledger.cannot(quote, f"a corridor is {WIDEST_CORRIDOR} squares wide at most.")
        if ledger.wishes.corridor_width == 2 < span:
            del ledger.said["corridor_width", ""]  # "wide corridors, say 3 squares"
        ledger.set("corridor_width", max(1, min(span, WIDEST_CORRIDOR)), quote)


def set_rooms(ledger: Ledger, count: Count, bound: str | None, quote: str) -> None:
    """Set how many rooms the floor has. A lone limit becomes a range a third as wide."""
    least, most = count
    if not most:
        ledger.cannot(quote, "a floor needs rooms.")
        return
    if most == 1 and bound != "least":
        ledger.cannot(quote, "a floor has two rooms at least, for its entrance and its exit.")
        least = most = 2
    if bound == "most" and least == most:
        least = min(most, max(3, most * 2 // 3))
    elif bound == "least":
        most += most // 3 + 1
    if bound:
        # "At least 10 rooms, at most 15" is one range.
        ledger.limits[bound] = count.most
        if ledger.limits.get("least", most + 1) <= ledger.limits.get("most", -1):
            least, most = ledger.limits["least"], ledger.limits["most"]
            ledger.said.pop(("room_range", ""), None)
    ledger.set("room_range", (max(least, 2), max(most, 2)), quote)


def read_total(ledger: Ledger, phrase: Phrase) -> None:
    """Read "12 rooms" or "lots of rooms"."""
    amount, quote = phrase.amount, ledger.quote(phrase.terms)
    if phrase.denied:
        ledger.cannot(quote, "a floor needs rooms.")
    elif phrase.count:
        set_rooms(ledger, phrase.count, phrase.bound, quote)
    elif not amount or any(term.words == ("other",) for term in phrase.terms):
        pass
    elif amount.share or amount.factor >= MOST.factor:
        pass  # "Half of the rooms" and "all rooms" say nothing of how many there are.
    elif amount.factor != 1 or amount.count_meant:
        ledger.suggest("size", "small" if amount.factor <= 1 else "large")


def read_party(ledger: Ledger, phrase: Phrase) -> None:
    """Read "four level-2 characters". The level is the depth, and more heroes meet more foes."""
    for term in phrase.adjectives:
        if term.part in (Part.SPOT, Part.MOOD, Part.FIELD, Part.STYLE):
            read_floor_adjective(ledger, term)
        elif term.part is Part.SIZE and term.value != "medium":
            set_party(ledger, USUAL_PARTY + (-1 if term.value == "small" else 2))
        elif term.part is not Part.FLAVOUR:
            ledger.ignore([term])
    if phrase.number:
        set_party(ledger, phrase.number)


def set_party(ledger: Ledger, heroes: int) -> None:
    """Scale the monsters to the party, unless the words say how many."""
    if heroes != USUAL_PARTY and "monster" not in ledger.wishes.amounts:
        ledger.suggest("amounts", min(max(heroes / USUAL_PARTY, 0.5), 2), "monster")


def read_templates(ledger: Ledger, phrase: Phrase) -> None:
    """Read "use my rooms", "some of my rooms" or "no stored rooms"."""
    amount, quote = phrase.amount, ledger.quote(phrase.terms)
    denied = Part.NO in phrase.determiners and not (amount and amount.factor)
    mode = "rules" if denied else "store" if amount and amount.factor <= 1 else "always"
    ledger.set("templates", mode, quote)
    if phrase.number or phrase.adjectives:
        ledger.cannot(quote, 'words pick stored rooms by kind or name: "my two labs", "my arena".')
