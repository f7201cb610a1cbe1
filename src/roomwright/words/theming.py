"""Which built-in theme the words call for."""

from collections import Counter
from collections.abc import Collection

from roomwright.themes.loading import BUILT_IN
from roomwright.words.buildings import rooms_of
from roomwright.words.phrases import STRONGROOMS, UNDERGROUND, Phrase
from roomwright.words.spelling import looks_like_a_building
from roomwright.words.terms import Part, Term

FACILITY = BUILT_IN[0]
FANTASY = "fantasy"
_USUAL_FANTASY = "crypt"
_BUILT = "stronghold"
_NATURAL = (Part.PLACE, Part.OUTSIDE, Part.FEATURE)
_ROOMS_OF_HOUSES = (
    "armory",
    "armoury",
    "barracks",
    "studio",
    "clinic",
    "fight club",
    "gallery",
    "zoo",
    "forge",
    "bath",
    "lab",
    "laboratory",
)
_RUINS = ("ruin", "ruins")
_MODERN = ("bunker", "facility", "installation", "station")
_LAST_HINTS = {
    **dict.fromkeys(
        (
            "dungeon",
            "dungeons",
            "crawl",
            "ancient",
            "stone",
            "gold",
            "slimes",
            "merchant",
            "torches",
            "candles",
            "chest",
            "chests",
            "fountain",
            "hoard",
            "gauntlet",
            "riddle",
            "riddles",
            "darts",
        ),
        FANTASY,
    ),
    **dict.fromkeys(("arena", "great hall", "study", "pantry", "parlour", "parlor"), "stronghold"),
    **dict.fromkeys(("spooky",), FANTASY),
    **dict.fromkeys(
        ("tunnels", "ice", "fungus", "mushrooms", "wolves", "wolf", "bear", "bears", "spiders"),
        "cave",
    ),
}


def theme_of(phrases: list[Phrase], floors: list[Phrase], drawn: Collection[str]) -> str | None:
    """The built-in theme that the words call for. Rooms that the user has drawn call for none."""
    terms = [
        term
        for phrase in phrases
        if not phrase.denied
        for term in (*phrase.terms, *phrase.tail)
        if term.theme
        and term.words != ("beast",)
        and (phrase in floors or term.name.upper() not in drawn)
    ]
    genres = {term.theme for term in terms if term.part is Part.FLAVOUR and term.value == "genre"}
    genres |= {FACILITY} & {term.theme for term in terms if term.part is Part.OUTSIDE}
    if _is_a_modern_prison(phrases, terms):
        genres.add(FACILITY)
    if genres == {FACILITY}:
        return FACILITY
    if not genres and any(_is_fabulous(term) for phrase in floors for term in phrase.terms):
        genres = {FANTASY}  # "an elven research station"
    named = [
        term for phrase in floors for term in reversed(phrase.nouns) if term.part is Part.PLACE
    ]
    places = [term for term in named if term.theme]
    sure = next((term for term in places if not term.value.weak), None)
    if sure and not (genres and sure.theme == FACILITY):
        return _built_in(sure.theme)
    # Those who live in a place say more about it than its rooms do.
    votes: Counter[str | None] = Counter()
    for term in terms:
        if term not in places:
            votes[term.theme] += 2 if term.part is Part.CREATURE else 1
    # With nothing else to go by, a dungeon is no laboratory.
    if not votes and not places:
        words = (
            term.words[-1]
            if term.part in (Part.FLOOR, Part.STYLE, Part.TRAP)
            else " ".join(term.words)
            for phrase in phrases
            if not phrase.denied
            for term in phrase.terms
            if term.name.upper() not in drawn and term.part is not Part.DRAWN
        )
        votes.update(_LAST_HINTS[word] for word in words if word in _LAST_HINTS)
    science = votes.pop(FACILITY, 0)
    hinted: str | None = places[0].theme if places else None
    fantasy = sum(votes.values()) + (hinted not in (None, FACILITY))
    if places and places[0].name in _MODERN:
        # A chapel does not make a castle of a bunker.
        told = (term for term in terms if term.part in (Part.CREATURE, Part.FLAVOUR))
        fantasy = 2 * sum(term.theme != FACILITY for term in told)
    if science:
        # Beside an airlock, a ship is a spaceship and its pirates are space pirates.
        science += hinted == FACILITY
        fantasy -= sum(2 for term in terms if term.part is Part.CREATURE and term.value.timeless)
    if not genres and (science > fantasy or not fantasy):
        if any(term.theme == FACILITY for term in places):
            return FACILITY
        # A market or a workshop with nothing modern in it is no laboratory either.
        is_old = named and not (science or named[0].value.maze or named[0].name == "warehouse")
        return _BUILT if is_old else None
    dwellers = [
        t
        for t in terms
        if t.part in (Part.CREATURE, Part.OUTSIDE) and t.theme not in (FANTASY, FACILITY)
    ]
    dwellers = [term for term in dwellers if term.part is Part.CREATURE or not hinted]
    if any(term.name in _RUINS for term in named) and not (hinted and places[0].value.built):
        # It was built, whoever has moved in.
        return next((t.theme for t in dwellers if t.theme != "cave"), _USUAL_FANTASY)
    if _is_a_building(named, phrases):
        places = [term for term in places if term.theme != "cave"]
        hinted = places[0].theme if places else None
        # Whoever has moved into it, it is no cave, and only the dead make a crypt of it.
        dwellers = [term for term in dwellers if term.theme != "cave"]
        votes[_BUILT] += 1
        del votes["cave"]
    # A lair is any sort of place, but a prison is built whoever keeps it.
    built = hinted and places[0].value.built
    if hinted not in (None, FACILITY, FANTASY) and (built or not dwellers):
        return hinted
    if hinted == FACILITY and (built or sure or not dwellers):
        return _BUILT
    del votes[FANTASY]
    if dwellers and hinted:
        return dwellers[0].theme
    return _built_in(max(votes, key=votes.__getitem__, default=FANTASY))


def _is_a_building(named: list[Term], phrases: list[Phrase]) -> bool:
    """Whether the floor is called after one, or after a room that only a building has."""
    natural = (term for phrase in phrases for term in phrase.nouns if term.part in _NATURAL)
    # A den or a roost may be anywhere.
    if any(t.theme == "cave" and not getattr(t.value, "weak", False) for t in natural):
        return False
    return any(
        looks_like_a_building(term.name)
        or term.name in (*STRONGROOMS, *_ROOMS_OF_HOUSES)
        or (rooms_of(term.name) and term.name not in (*UNDERGROUND, "home"))
        for term in named
    )


def _is_a_modern_prison(phrases: list[Phrase], themed: list[Term]) -> bool:
    """Every age has prisons, but only one has keycards."""
    others = (t for t in themed if t.part is not Part.KIND and not t.name.startswith("prison"))
    has_keycards = any(term.name == "keycard" for phrase in phrases for term in phrase.nouns)
    is_a_prison = any(term.name.startswith("prison") for term in themed)
    return has_keycards and is_a_prison and all(term.theme == FACILITY for term in others)


def _is_fabulous(term: Term) -> bool:
    if term.part is Part.CREATURE:
        # A ghost or a zombie may haunt a spaceship, but a necromancer does not run one.
        is_a_master = term.theme == "crypt" and term.value.leader and term.owner
        return (
            term.theme in (FANTASY, "cave", "stronghold") or is_a_master
        ) and not term.value.timeless
    return term.part is Part.FLAVOUR and term.theme in (FANTASY, _BUILT) and not term.value


def _built_in(theme: str | None) -> str | None:
    return _USUAL_FANTASY if theme == FANTASY else theme
