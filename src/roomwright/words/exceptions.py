"""Things that only one room is to have: "no traps except in the vault"."""

from roomwright.words.ledger import Ledger
from roomwright.words.phrases import Phrase, in_sentences
from roomwright.words.terms import APART, ROOMS, STOCK, Link, Part

_EXCEPTING = {"except", "except for", "apart from", "other than"}


def spell_out_exceptions(ledger: Ledger, phrases: list[Phrase]) -> list[Phrase]:
    """Make two wishes of each: none on the floor, and some in that room."""
    spelled: list[Phrase] = []
    for before, phrase, after in in_sentences(phrases):
        is_excepted = not {*_EXCEPTING, "but"}.isdisjoint(phrase.led_by)
        none = before if before and is_excepted and before.denied and _is_stock(before) else None
        is_named = phrase.head in (Part.KIND, Part.ROOM) and phrase.has(Part.DEFINITE)
        if none and is_named and phrase.link is Link.BUT:
            phrase.link = Link.IN  # "no treasure anywhere except the vault"
        if none and _is_a_room(phrase):
            ledger.hear(tuple(phrase.led_by))
            ledger.excepted.add(str(none.value))
            spelled.append(_some(none))
            phrase.parted, phrase.led_by = False, ["in"]
        elif none and phrase.number and not phrase.nouns and _is_a_room(after):
            phrase.take(
                none.nouns[-1]._replace(start=phrase.terms[0].start, end=phrase.terms[0].end)
            )
            phrase.link = Link.COMMA
        elif _is_stock(phrase) and not phrase.denied and _is_the_only_room(phrase, after):
            ledger.excepted.add(str(phrase.value))
            spelled.append(none := _some(phrase))
            none.take(phrase.terms[0].taken_as(Part.NO))
            none.terms.reverse()
            phrase.link, phrase.parted = Link.COMMA, True
        elif phrase.head in ROOMS and after and after.link is Link.IS and not after.nouns:
            pass  # "small rooms, except the arena, which is huge"
        elif before and _EXCEPTING.intersection(phrase.led_by) and not _gets_past(before, phrase):
            reason = "words make no exceptions. Say what that room is, or what it holds."
            ledger.cannot(ledger.quote([*before.terms, *phrase.terms]), reason)
        spelled.append(phrase)
    return spelled


def _is_stock(phrase: Phrase) -> bool:
    return phrase.head is Part.STUFF and phrase.value in STOCK


def _is_a_room(phrase: Phrase | None) -> bool:
    if phrase is None or phrase.link is not Link.IN or phrase.amount:
        return False
    return phrase.head in (*ROOMS, Part.PLACE) or phrase.value in ("passage", "dead end")


def _is_the_only_room(things: Phrase, room: Phrase | None) -> bool:
    """Whether it ends "traps only in the vault" or "the only trap is in the vault"."""
    is_only = room is not None and ("only in" in room.led_by or things.terms[0].name == "the only")
    return _is_a_room(room) and is_only


def _some(things: Phrase) -> Phrase:
    some = Phrase(Link.COMMA, opens=False, parted=True)
    some.take(things.nouns[-1])
    return some


def _gets_past(none: Phrase, phrase: Phrase) -> bool:
    """Whether it names what gets past a "no": "no monsters except a boss"."""
    alike = none.head is phrase.head or none.value in (*STOCK, "prop")
    return none.denied and alike and phrase.link in APART
