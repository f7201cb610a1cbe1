"""What holds for a whole floor, whatever it is called: its size, its rooms, its mood, its party."""

from dataclasses import replace

from roomwright.generate.wishes import RoomWish
from roomwright.sheet.limits import MOST_SIDE, MOST_SQUARES
from roomwright.words.ledger import Ledger
from roomwright.words.lexicon import ENGLISH
from roomwright.words.phrases import Phrase
from roomwright.words.terms import MOST, Count, Part, Term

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
_MANNERS = ("maze", "complete", "factions", "flow", "ring", "path", "natural", "rising")
_SPAN_SIZES = {"long": "large", "short": "small"}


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
