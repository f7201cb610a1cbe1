"""Single words that may be nouns of several sorts, or none: "hold", "stage", "stairs"."""

from roomwright.words.context.neighbours import (
    COUNTING,
    DANGLING,
    POINTING,
    has_an_apostrophe,
    is_a_list,
    is_a_noun,
    is_a_noun_next,
)
from roomwright.words.terms import (
    ADJECTIVES,
    APART,
    HIDDEN,
    PLACING,
    RING,
    Amount,
    Creature,
    Link,
    Part,
    Place,
    Term,
)

_FOUL = ("waste", "drainage", "sewage")
_DUG = (("dug",), ("burrowed",), ("gnawed",), ("carved",), ("bored",))


def as_a_noun(term: Term, before: Term, ahead: list[Term], text: str) -> Term | None:
    following, creature = ahead[0], before.part is Part.CREATURE
    named = before.part in (Part.ARTICLE, Part.FLAVOUR)
    match " ".join(term.words):
        case "outside" if before.value is Link.TO or before.part is Part.DEFINITE:
            return term.taken_as(Part.OUTSIDE) if following.part is Part.LINK else None
        case "front" if before.part is Part.DEFINITE and not is_a_noun(following):
            return term.taken_as(Part.ROLE, "entrance")
        case "a gang" if following.part is Part.LINK and following.value is not Link.OF:
            return term._replace(part=Part.CREATURE, value=Creature(), plural=True, name="thug")
        case "crawlers" if before.name != "dungeon":
            return term._replace(part=Part.CREATURE, value=Creature(), theme=None)
        case "card" if before.part is Part.DEFINITE and "keycard" in text.lower():
            return term.taken_as(Part.ROLE, "key")
        case "former" | "latter" if before.part is Part.DEFINITE and following.part is Part.LINK:
            return term.taken_as(Part.PRONOUN)
        case "those" | "these" if Link.STOP in (before.value, following.value) and (
            before.part is following.part is Part.LINK
        ):
            return term._replace(part=Part.PRONOUN, value=None, plural=True, words=("they",))
        case "count" | "counts" if term.owner or has_an_apostrophe(term, text):
            count = term._replace(part=Part.CREATURE, value=Creature(leader=True), theme="fantasy")
            return count._replace(owner=True, plural=False, name="count")
        case "table" if following.value is Link.OF and ahead[1].part is Part.NUMBER:
            return term._replace(part=Part.PARTY, value=None)  # "I run a table of six"
        case "one" if before.name == "next":
            return term._replace(part=Part.ROOM, value=None, name="room")
        case "skip" | "avoid" if following.part is Part.DEFINITE and before.name in ("you", "can"):
            return term.taken_as(Part.STORY)  # A way to skip the guard room needs one.
        case "in" if before.name == "put" and following.name == "any":
            return term.taken_as(Part.FILLER)
        case "fight" if before.name in ("should", "will", "must", "can"):
            return term.taken_as(Part.FILLER)
        case "plunder" if before.part is Part.DEFINITE:
            return term.taken_as(Part.STUFF, "treasure")
        case "pack" if before.owner:
            return term.taken_as(Part.ITEM)
        case "couple" if creature:
            return term.taken_as(Part.AFTERWORD, Amount(1, 2))  # "an ogre couple"
        case "place" | "map" | "dungeon" | "level" if (
            before.words[:1] == ("half",) and ahead[1].part is Part.TRAIT
        ):
            return term._replace(part=Part.ROOM, value=None, plural=True, name="room")
        case "home" if before.owner:
            return term._replace(part=Part.PLACE, value=Place(weak=True), theme=None)
        case "reward" if before.part in (*POINTING, Part.SIZE):
            return term.taken_as(Part.STUFF, "treasure")
        case "everything" if Part.SIZE in (
            following.part,
            following.value is Link.IS and ahead[1].part,
        ):
            return term._replace(part=Part.ROOM, value=None, plural=True, name="room")
        case "ring" | "loop" if following.name == "layout" or (
            following.value is Link.OF and ahead[1].part is Part.NUMBER
        ):
            return term.taken_as(Part.STYLE, RING)  # "a ring of 8 rooms"
        case "ring shaped" if following.part in (Part.PLACE, Part.FLOOR):
            return term.taken_as(Part.STYLE, RING)
        case "circle" if before.part is Part.FLAVOUR and not is_a_noun(following):
            return term.taken_as(Part.PROP)  # "a ritual circle"
        case "one" if before.part in ADJECTIVES and not is_a_noun_next(ahead):
            return term.taken_as(Part.PRONOUN)  # "the last one"
        case "that" if before.value is Link.STOP and following.value in (*PLACING, Link.WITH):
            return term.taken_as(Part.PRONOUN)  # "That leads to a hall."
        case "that" if before.value in DANGLING:
            return term.taken_as(Part.PRONOUN)  # "and behind that a crypt"
        case "there" if before.value is Link.FROM and following.value is Link.TO:
            return term._replace(part=Part.PRONOUN, value=None, words=("it",))
        case "both" if before.value is Link.OF and following.value in APART:
            return term._replace(words=("each",))  # "a key at the end of both"
        case "her" if following.part in (Part.LINK, Part.SPOT):
            return term.taken_as(Part.PRONOUN)
        case "dungeon" if following.part is Part.KIND and following.name == "cell":
            if before.part is Part.NO:
                return term.taken_as(Part.FILLER)
            return term._replace(part=Part.FLAVOUR, value="genre", theme="fantasy")
        case "its" if has_an_apostrophe(term, text):
            return term.taken_as(Part.PRONOUN)
        case "safe" if _is_a_strongbox(before, ahead):
            return term.taken_as(Part.PROP)
        case "crew" if before.name.endswith("day") or (
            before.part is Part.DEFINITE and following.name in ("is", "must", "has to", "have to")
        ):
            return term._replace(part=Part.PARTY, value=None, theme=None)
        case "crew" if not is_a_noun(following) and following.value is not Link.OF:
            return term._replace(part=Part.CREATURE, value=Creature(), plural=True, name="crewman")
        case "people" | "folk" | "men" if creature or before.value == "noun" or term.name == "man":
            return term._replace(part=Part.CREATURE, value=Creature(), plural=True, theme=None)
        case "pillars" | "columns" if before.part is Part.NUMBER:
            return term._replace(part=Part.PROP, value=None, plural=True, name=term.name[:-1])
        case "stage" if (
            is_a_list(before) or before.value is Link.COLON or before.part is Part.DEFINITE
        ):
            if following.value not in APART and following.part is not Part.SPOT:
                return None
            return term.taken_as(Part.KIND)  # "dressing rooms behind the stage"
        case "stairs" if before.part is Part.DEFINITE or following.value in (
            *PLACING,
            "apart",
            "end",
        ):
            if following.value is not Link.TO:
                return term._replace(part=Part.ROLE, value="exit", plural=False)
        case "gate" if before.part is Part.DEFINITE and not is_a_noun(following):
            if following.value not in (Link.IS, Link.TO):
                return term.taken_as(Part.ROLE, "entrance")  # "kennels by the gate"
        case "colony" | "mound" | "hill" if (
            creature and not before.theme and before.value == Creature()
        ):
            return term._replace(
                part=Part.PLACE, value=Place(layout="cave"), theme="cave"
            )  # "an ant colony"
        case "stair" | "stairs" | "staircase" | "stairway" | "way" if before.value == HIDDEN:
            return term.taken_as(Part.STUFF, "passage")
        case "pit" | "pits" if creature and before.theme == "stronghold":
            pit = Place(weak=True, built=True)  # "a slavers' pit"
            return term._replace(part=Part.PLACE, value=pit, theme="stronghold")
        case "hole" if creature:
            return term._replace(part=Part.PLACE, value=Place(weak=True, also="room"), theme="cave")
        case "gold" | "silver" | "coins" if following.part in (
            Part.LINK,
            Part.SPOT,
            Part.TRAIT,
            Part.FILLER,
            Part.STORY,
            Part.AFTERWORD,
        ):
            return term.taken_as(Part.STUFF, "treasure")
        case "space" if before.value is Link.IN:
            return term._replace(part=Part.OUTSIDE, theme="facility")
        case "hold" | "holds" if (
            before.part in (*COUNTING, Part.DEFINITE, Part.LINK, Part.TRAIT, Part.SIZE)
            or before.owner
            or before.name == "ore"
        ):
            if following.value in (*APART, *PLACING) or (
                following.part in (Part.LINK, Part.SPOT) and before.part is not Part.LINK
            ):
                many = term.words == ("holds",)
                return term._replace(part=Part.KIND, value="cargo hold", plural=many, name="hold")
        case "hold" if following.part in (*POINTING, Part.SPOT) and creature and not named:
            return (
                term.taken_as(Part.LINK, Link.IN)
                if following.part in POINTING
                else term.taken_as(Part.FILLER)
            )
        case "hold" if named or (creature and not before.plural):  # "a dwarven hold"
            return term._replace(
                part=Part.PLACE, value=Place(weak=True, built=True), theme="stronghold"
            )
        case "tunnels" if following.words[:1] in _DUG:
            return term._replace(
                part=Part.PLACE, value=Place(weak=True, also="tunnel"), theme="cave"
            )
        case "tunnels" if (
            creature
            or before.part in (Part.FLAVOUR, Part.AFTERWORD, Part.OUTSIDE)
            or following.value is Link.UNDER
        ):
            # Smugglers would make a fort of it.
            is_dug = creature and before.theme == "stronghold"
            tunnels = term.taken_as(Part.PLACE, Place(weak=True, built=is_dug, also="tunnel"))
            drains = "sewer" if before.name in _FOUL else None
            return tunnels._replace(theme="cave" if creature else drains)
        case "spawn" if creature or _are_a_brood(before, following, text):
            return term._replace(part=Part.CREATURE, value=Creature(), plural=True)
        case "giant" if (named or before.part is Part.DEFINITE) and following.part is Part.LINK:
            return term._replace(part=Part.CREATURE, value=Creature(leader=True), theme="cave")
        case "giants" if term.owner:
            return term._replace(value=Creature(leader=True), name="giant")
    return None


def _are_a_brood(before: Term, following: Term, text: str) -> bool:
    """Whether "spawn" are creatures, and not where the player starts."""
    is_theirs = before.part is Part.NUMBER or before.words in (("his",), ("her",), ("its",))
    return (is_theirs or "vampire" in text.lower()) and not is_a_noun(following)


def _is_a_strongbox(before: Term, ahead: list[Term]) -> bool:
    is_put = before.value is Link.COMMA and ahead[0].value is Link.IN
    return (before.part in POINTING or is_put) and ahead[0].part is Part.LINK
