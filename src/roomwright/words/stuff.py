"""Phrases about what there can be more or less of: "few monsters", "three loops", "no water"."""

from roomwright.generate.wishes import RoomWish, ThingWish
from roomwright.words import overall
from roomwright.words.attaching import is_housed
from roomwright.words.commonness import MUCH_WATER
from roomwright.words.describing import SOME, WHOLE_FLOOR, describe_room
from roomwright.words.drafts import Draft, Held
from roomwright.words.ledger import Ledger
from roomwright.words.lists import LOOKED_BACK
from roomwright.words.naming import name_of
from roomwright.words.phrases import Phrase
from roomwright.words.scene import Scene
from roomwright.words.terms import HIDDEN, ONLY, PLACING, ROOMS, STOCK, THINGS, Amount, Link, Part

# These come by chance, so whoever names one at all wants better odds than usual.
_CHANCY = ("water", "pit", "trap", "loop", "treasure")
_FIGHTS = ("fight", "encounter", "battle", "combat", "ambush")
_MONSTERS_TO_A_FIGHT = 3
# A small floor has hardly a trap as it is, so half of that would not be a few.
_A_FEW, _FEW = Amount(0.5, 3), {"trap": (2, 4), "monster": (3, 6)}
_DEPTH_OF_STRONG_FOES = 4


def read_stuff(scene: Scene, phrase: Phrase, after: Phrase | None) -> Draft | None:
    """Read monsters, traps, treasure, water and the like. Gives a draft if a room has them."""
    ledger, name = scene.ledger, str(phrase.value)
    quote, amount = ledger.quote(phrase.terms), phrase.amount
    if phrase.denied and name == "monster" and [a.name for a in phrase.adjectives] == ["living"]:
        phrase.drop(*phrase.adjectives)  # "No living creatures, only golems" has its golems.
        ledger.spares_the_named = True
    if phrase.denied and phrase.described_by(Part.FLAVOUR, Part.MOOD, Part.TRAIT, Part.SIZE):
        ledger.cannot(quote, "words ask for none at all, or name those that are wanted.")
        return None
    ledger.spares_the_named |= phrase.denied and any(t.words == ("other",) for t in phrase.terms)
    following = after if after and not after.parted else None
    # In "the tomb of a king with few traps" it is the floor that has them.
    host = scene.host if scene.host and not scene.host.is_the_owner else None
    if host and phrase.denied and host.wish.role == "boss" and host.wish.count > 1:
        host = None  # "three bosses with no other monsters"
    held = phrase.link in (Link.WITH, Link.GUARDED, Link.GUARDING, Link.IS, Link.COLON)
    held |= phrase.link is Link.NONE and phrase.denied and phrase.terms[0].words[-1] == "of"
    ends_a_list = scene.in_a_place and scene.listed.is_closed and phrase.denied
    held &= not (phrase.parted and (phrase.bound or ends_a_list))
    listed = phrase.link is Link.AND and scene.inside and not amount
    filled = (
        phrase.link is Link.NONE
        and amount is not None
        and amount.factor >= 1
        and not phrase.denied
        and not phrase.trailing
    )
    guards = following is not None and following.link is Link.GUARDING
    is_on_the_way = following and following.link is Link.BEFORE and following.head in ROOMS
    guards |= bool(is_on_the_way and name in ("trap", "monster") and not amount)
    local = bool(host and (held or listed or filled)) or is_housed(after) or guards or scene.label
    is_by_a_room = following and following.link in PLACING and following.head in ROOMS
    local |= (
        bool(is_by_a_room) and phrase.nouns[-1].name in _FIGHTS and not (amount or phrase.plural)
    )
    is_in_it = following and following.link is Link.IN and following.head is Part.PRONOUN
    meant = scene.pronoun(False) if is_in_it else None
    local |= bool(
        meant
        and (not meant.loose or (phrase.denied and meant.wish.role != "boss" and not meant.held))
    )
    spots = [term.value for term in phrase.described_by(Part.SPOT)]
    spot = any(isinstance(value, str) and value != "chief" for value in spots)
    if name == "treasure" and not phrase.denied:
        prize = (not amount or phrase.link in (*PLACING, Link.GUARDING, Link.IN)) and (
            local or _is_the_prize(phrase, host, following)
        )
        if prize or spot or phrase.says(HIDDEN):
            return _treasure_room(scene, phrase, quote)
    if (local or spot or phrase.link is Link.ENDING) and (
        draft := _for_a_room(scene, phrase, name, quote)
    ):
        return draft
    if phrase.denied and is_housed(after) and after and not (after.plural or after.amount):
        # "No treasure in the chapel" must not strip the other rooms.
        ledger.cannot(quote, WHOLE_FLOOR)
        return None
    if name == "monster" and phrase.link is Link.GUARDED and phrase.has(Part.ARTICLE):
        return None  # Keys and treasure have guards unasked, and this is no count.
    _read_adjectives(ledger, phrase, name, quote)
    if phrase.denied and phrase.nouns[-1].name == "hazard":
        ledger.suggest("amounts", 0, "pit")
    is_placed = (
        following and following.link is Link.IN and following.value in ("passage", "dead end")
    )
    if is_placed and phrase.denied:
        ledger.cannot(quote, WHOLE_FLOOR)  # "no traps in the dead ends"
        return None
    if is_placed and name == "treasure":
        return scene.drafts.add(Draft(RoomWish(), quote, [Held("item", name, None)], True))
    if is_placed and name in THINGS.values():
        return scene.drafts.add(Draft(RoomWish(), quote, [Held(name, None, phrase.number)], True))
    if phrase.terms[0].words == ("a", "single") and name in THINGS.values():
        ledger.set("counts", (1, 1), quote, name)
    elif phrase.number and name in ("monster", "item", "trap"):
        _count(ledger, phrase, name, quote)
    elif phrase.number and name not in ("water", "pit"):
        ledger.cannot(quote, 'such things are not counted. Say "few", "more" or "lots of".')
    elif name in _FEW and amount == _A_FEW and phrase.nouns[-1].name not in _FIGHTS:
        ledger.set("counts", _FEW[name], quote, name)
    elif phrase.has(Part.ARTICLE) and not amount and name in THINGS.values():
        ledger.wishes.things.append(ThingWish(name))
    else:
        is_everywhere = bool(following and following.link is Link.IN and following.amount == ONLY)
        is_most = amount == ONLY or (is_everywhere and name == "light")
        usual = 2 if is_most else 1.5 if name in _CHANCY else 1
        if phrase.led_by == ["than"]:
            # "More traps than monsters": a floor has four times as many monsters as traps.
            usual = 0.25 if name == "monster" else 0.5
        factor = amount.factor if amount and amount != ONLY else usual
        factor = max(factor, 2) if factor > 1 and after and after.led_by == ["than"] else factor
        if (
            amount
            and amount.share
            and name in STOCK
            and not (following and following.link in (Link.IS, Link.IN))
        ):
            factor = amount.share  # "a quarter of the usual monsters"
        is_some = phrase.terms[0].words[:2] in (("a", "bit"), ("a", "few"), ("some",))
        if name in ("water", "pit") and is_some:
            ledger.hear(amount)
            factor = usual  # "A bit of water" is some, where the usual amount may be none.
        elif name == "water" and phrase.trailing and factor > 1:
            factor = 3  # "Water everywhere" is more than lots.
        elif name == "water" and amount and amount.share:
            ledger.hear(amount)
            factor = 3 if amount.share > MUCH_WATER else 2
        is_a_heading = not amount and after and after.link is Link.COLON  # "lighting: dim"
        if not is_a_heading and (factor != 1 or name not in ledger.wishes.amounts):
            ledger.set_amount(name, factor, quote)
        if phrase.number and phrase.number > 1:
            ledger.cannot(quote, "such things are not counted, so there are only more than usual.")
        elif local and not is_everywhere:
            ledger.cannot(quote, WHOLE_FLOOR)
    return None


def _is_the_prize(phrase: Phrase, host: Draft | None, following: Phrase | None) -> bool:
    """Whether "treasure" is one hoard: counted, put somewhere, or listed among rooms."""
    if phrase.number or phrase.has(Part.DEFINITE) or phrase.has(Part.ARTICLE):
        return True
    if following and following.link in (*PLACING, Link.GUARDED, Link.IS, Link.THEN):
        return True
    if following and following.link is Link.IN and following.says("end") and not following.nouns:
        return True
    after_a_room = host is not None and bool(host.wish.role or not host.loose)
    listed = after_a_room and phrase.link is Link.COMMA
    return listed or phrase.link in (*PLACING, Link.THEN, Link.ENDING)


def _treasure_room(scene: Scene, phrase: Phrase, quote: str) -> Draft:
    vaults = (d.now for d in scene.history[-LOOKED_BACK:] if "strong" in d.now.marks)
    is_guarded = phrase.link is Link.GUARDING
    draft = scene.recall("treasure") or (next(vaults, None) if is_guarded else None)
    draft = draft if phrase.has(Part.DEFINITE) else None
    wish = RoomWish(phrase.number or 1, role="treasure")
    draft = draft or scene.drafts.add(Draft(wish, quote, loose=True))
    describe_room(scene, draft, [term for term in phrase.adjectives if term.part is not Part.SIZE])
    scene.ledger.applied.update(term.start for term in phrase.described_by(Part.SIZE))
    if phrase.nouns[1:]:
        scene.drafts.change(draft, quote, called=name_of(phrase))  # "the captain's treasure"
    return draft


def _for_a_room(scene: Scene, phrase: Phrase, name: str, quote: str) -> Draft | None:
    draft = Draft(RoomWish(), quote, loose=True)
    if phrase.denied and name == "monster":
        draft.wish = RoomWish(safe=True)
    elif phrase.denied and name in ("trap", "item", "treasure", "water"):
        draft.wish = RoomWish(without=("item" if name == "treasure" else name,))
    elif phrase.denied:
        return None
    elif name == "water":
        draft.wish = RoomWish(flooded=True)
    elif name in ("step", "light"):
        return None
    elif name == "pit":
        called = phrase.nouns[-1].name
        draft.held.append(Held("trap", "pit" if called == "hole" else called, phrase.number or 1))
    else:
        one = not (phrase.plural or phrase.amount) and (bool(phrase.determiners) or name == "trap")
        count = phrase.number or (1 if one and phrase.nouns[-1].name not in _FIGHTS else None)
        factor = min(phrase.amount.factor, 2) if phrase.amount else 1
        draft.held.append(Held("item" if name == "treasure" else name, None, count, factor))
    describe_room(scene, draft, phrase.described_by(Part.SPOT))
    return scene.drafts.add(draft)


def _read_adjectives(ledger: Ledger, phrase: Phrase, name: str, quote: str) -> None:
    for term in phrase.adjectives:
        strong = term.words[0] in ("strong", "powerful", "elite") or (
            term.part is Part.MOOD and term.value.get("monster", 0) > 1
        )
        if name == "monster" and (strong or term.words[0] in ("weak", "lesser", "minor")):
            ledger.applied.add(term.start)
            if not ledger.wishes.depth:
                ledger.suggest("depth", _DEPTH_OF_STRONG_FOES if strong else 1)
        elif term.part is Part.MOOD and name in term.value:
            ledger.suggest("amounts", term.value[name], name)
        elif term.part in (Part.STYLE, Part.FIELD, Part.SPOT, Part.MOOD):
            overall.read_floor_adjective(ledger, term)
        elif term.part is not Part.FLAVOUR and (name, term.value) != ("trap", HIDDEN):
            ledger.ignore([term])


def _count(ledger: Ledger, phrase: Phrase, name: str, quote: str) -> None:
    least, most = _limits(phrase)
    if name == "monster" and phrase.nouns[-1].name in _FIGHTS:
        # So that they are all in those rooms, there are no more than those hold.
        fights = most if phrase.bound == "most" else phrase.number or 1
        foes = (ThingWish(name, None, _MONSTERS_TO_A_FIGHT),)
        ledger.wishes.room_wishes.append(RoomWish(fights, things=foes))
        least = fights * _MONSTERS_TO_A_FIGHT
        most = most * _MONSTERS_TO_A_FIGHT if phrase.bound == "least" else least
    ledger.set("counts", (least, most), quote, name)


def _limits(phrase: Phrase) -> tuple[int, int]:
    """The fewest and the most that a phrase with a number allows."""
    least, most = phrase.count or (SOME, SOME)
    if phrase.bound == "most":
        return 0, most
    return least, max(most * 3, most + 10) if phrase.bound == "least" else most
