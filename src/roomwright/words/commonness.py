"""Rooms with no count, whose phrase says how common they are: "no labs", "big rooms"."""

import math
from dataclasses import replace

from roomwright.generate.wishes import RoomWish
from roomwright.words import overall
from roomwright.words.describing import SOME, Traits
from roomwright.words.drafts import Draft
from roomwright.words.joining import USUAL_WINGS
from roomwright.words.ledger import Ledger
from roomwright.words.phrases import Phrase
from roomwright.words.terms import ONLY, Amount, Part
from roomwright.words.topics import LEAST_FLOOR_SIDE

MUCH_WATER = 0.35
_BUILT = ("built", "worked", "constructed", "carved", "worked stone", "man-made", "man made")
_FEW = 0.5
_LOTS = 5
_LARGE_AREA = 64
_USUAL_SHARES = {"monster": 0.5, "item": 0.5, "prop": 1, "light": 0.5}
_SELDOM = 0.15
_ROLES_WITH_AMOUNTS = ("boss", "secret", "treasure")
# A kind is one of many, so it takes a stronger push than monsters do to show.
_KIND_FACTORS = {0.25: 0.1, 0.5: 0.25, 1.5: 3, 2: 4}


def count_for(ledger: Ledger, amount: Amount | None, phrase: Phrase, draft: Draft) -> int | None:
    """Read "no labs", "big rooms" or "lots of secrets", and say how many it asks for outright."""
    wish, quote = draft.wish, draft.quote
    traits = {n: v for n, v in vars(wish).items() if v and n not in ("count", "called")}
    if phrase.denied:
        traits.pop("is_square", None)  # "No square rooms" wants no oblong ones either.
    is_aside = "side" in draft.marks or wish.is_optional
    if "branch" in draft.marks or (is_aside and not (wish.kind or wish.role)):
        if amount and not amount.factor and any(t.value == "dead end" for t in phrase.nouns):
            ledger.set("dead_ends", 0, quote)
            return None
        if amount and not amount.factor:
            ledger.set("linear", True, quote)
            ledger.suggest("amounts", 0, "loop")
            return None
        if amount and amount.factor < 1 and phrase.terms[0].words[0] in ("few", "fewer", "very"):
            ledger.set("dead_ends", amount.factor, quote)  # but "a few" are three
            return None
        if amount and amount != ONLY and amount.factor >= 2:
            ledger.set("dead_ends", 2, quote)
            return None
        return (amount and amount.count_meant) or USUAL_WINGS
    if wish.safe and wish.kind and amount and not amount.factor:
        del traits["safe"]  # "no place to rest"
    if wish.role == "boss" and amount and not amount.factor:
        traits.pop("at_end", None)  # "no final fight"
    if traits.get("hidden") and len(traits) == 1:
        traits = {"role": "secret"}
    name, value = next(iter(traits.items())) if len(traits) == 1 else ("", "")
    if name == "safe" and amount and amount.share:
        stock_rooms(ledger, "monster", 1 - amount.share, quote)
        return None
    if amount and amount.share and not traits and len(draft.held) == 1 and not draft.held[0].name:
        stock_rooms(ledger, draft.held[0].type, amount.share, quote)  # "a third of them trapped"
        return None
    if (
        traits == {"without": ("water",)}
        and not phrase.denied
        and not (amount and amount.count_meant)
    ):
        ledger.wishes.plain = replace(ledger.wishes.plain or RoomWish(), without=("water",))
        return None  # "The rooms are dry", whatever the corridors are.
    if phrase.denied and not traits and len(draft.held) == 1 and not draft.held[0].name:
        ledger.set_amount(draft.held[0].type, 0, quote)  # "none of the rooms is trapped"
        return None
    if name == "safe" and amount and (amount.factor > 1.5 or not amount.count_meant):
        # "Most rooms are empty" is a floor with few monsters.
        ledger.set_amount("monster", 0 if amount == ONLY else 0.5 if amount.factor else 3, quote)
        return None
    if amount == ONLY and traits.keys() <= {"is_lit"} and wish.is_lit is not None:
        ledger.set_amount("light", 2 * wish.is_lit, quote)  # "all well lit"
        return None
    if name == "size" and ledger.wishes.floors and min(wish.size or ()) >= LEAST_FLOOR_SIDE:
        overall.read_floor_adjectives(ledger, phrase)  # "ten floors, each 40x20"
        return None
    if name == "size" and (not amount or amount.factor > 1.5) and phrase.head is Part.ROOM:
        area = math.prod(wish.size or ())
        ledger.cannot(
            quote, "only rooms that are counted get an exact size. The others come near it."
        )
        if phrase.bound == "least" and area <= _LARGE_AREA:
            return None
        traits = {"scale": "large" if area > _LARGE_AREA else "small"}
    looks = traits and traits.keys() <= {"scale", "shape", "is_square"}
    is_built = any(term.name in _BUILT for term in phrase.adjectives)
    if is_built and not amount and ledger.theme.layout == "cave":
        return SOME  # They come besides the caves.
    if not amount and not (looks or name in ("tall", "flooded")):
        return SOME
    factor, count, _ = amount or Amount(3)
    if (count and factor <= 1.5) or (factor > 1 and phrase.has(Part.ARTICLE) and not count):
        return count or 1
    taken = vars(ledger.wishes.plain or RoomWish())
    if (
        looks
        and factor
        and any(taken[trait] not in (None, False, traits[trait]) for trait in traits)
    ):
        return USUAL_WINGS  # "L-shaped rooms and round rooms"
    if name == "scale" and not factor:
        _set_plain(ledger, {"scale": "large" if value == "small" else "small"}, 0)
        return None
    if looks and factor:
        traits |= {"scale": "huge"} if "huge" in draft.marks or wish.outdoes_the_rest else {}
        _set_plain(ledger, traits, factor if amount else 0)
        return None
    if name == "kind" and (value in ledger.theme.kinds or value in ledger.vocabulary.own):
        ledger.set("kind_amounts", _KIND_FACTORS.get(factor, factor), quote, value)
        return count
    if name in overall.TRAIT_AMOUNTS:
        if name == "flooded" and amount and amount.share:
            factor = 3 if amount.share > MUCH_WATER else 2
        ledger.set("amounts", min(factor, 10), quote, overall.TRAIT_AMOUNTS[name])
    elif name == "role" and value == "key":
        ledger.set_amount("lock", 3 if factor >= 2 else factor, quote)
        return None
    elif count:
        are_of_a_kind = name == "kind" or (wish.kind and phrase.plural)
        return max(count, _LOTS) if are_of_a_kind and factor >= 2 else count
    elif name == "kind":
        # A kind that the theme lacks comes only when it is asked for.
        if not factor:
            ledger.banned[f"{value.removesuffix(' ROOM')} rooms"] = "room", quote
        return SOME if factor == _FEW else math.ceil(min(factor, 2) * SOME)
    elif traits == {"shape": "cave"} and not factor and ledger.theme.layout != "cave":
        ledger.hear(traits)
        caves = (kind.name for kind in ledger.theme.kinds.values() if "cave" in kind.shapes)
        for kind in caves:
            ledger.set("kind_amounts", 0, quote, kind)
    elif traits == {"shape": "rectangle"} and not factor and ledger.theme.layout == "cave":
        ledger.suggest("algorithm", "cave")
    elif name == "role" and value in _ROLES_WITH_AMOUNTS:
        ledger.set("amounts", min(factor, 3), quote, value)
    elif name == "role" and not factor:
        ledger.cannot(quote, f"every floor has an {value}.")
    else:
        ledger.cannot(quote, "give such rooms a number, or edit the kinds of the theme.")
    return count


def stock_rooms(ledger: Ledger, stuff: str, share: float, quote: str) -> None:
    """Ask for monsters, traps or the like in a share of the rooms."""
    ledger.shares[stuff] = share
    ledger.set_amount(stuff, round(share / _USUAL_SHARES.get(stuff, _SELDOM), 2), quote)


def _set_plain(ledger: Ledger, traits: Traits, factor: float) -> None:
    plain = ledger.wishes.plain or RoomWish()
    ledger.wishes.plain = replace(plain, **traits)
    if factor == 2 and traits.get("scale") == "small":
        ledger.suggest("size", "large")
