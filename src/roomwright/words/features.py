"""What crosses a floor: "a river", "a chasm with a rope bridge"."""

from roomwright.generate.wishes import RoomWish
from roomwright.words.describing import describe_room
from roomwright.words.drafts import Draft
from roomwright.words.floor import add_feature
from roomwright.words.overall import GROUNDS
from roomwright.words.phrases import Phrase
from roomwright.words.scene import Scene
from roomwright.words.terms import ROOMS, THINGS, Link, Part
from roomwright.words.things import add_named_after

WATERS = ("lake", "river", "channel")


def read_feature(scene: Scene, phrase: Phrase, after: Phrase | None) -> Draft | None:
    """Read a phrase that ends in a feature. Its draft is a room there, if anything needs one."""
    ledger = scene.ledger
    quote = ledger.quote(phrase.terms)
    lava = any(term.value == "lava" for term in (*phrase.nouns, *phrase.tail))
    feature = "lava" if lava else str(phrase.value)
    if phrase.denied and feature == "bridge" and ledger.wishes.feature:
        ledger.cannot(quote, "there is one wherever a way must cross.")
        return None
    if phrase.denied:
        ledger.set_amount("water" if feature in WATERS else "pit", 0, quote)
        return None
    for term in phrase.nouns[:-1] if feature == "bridge" else ():
        if term.part is Part.FEATURE:
            add_feature(scene, term.value, quote)  # "a river bridge"
    room = add_feature(scene, feature, quote)
    for term in (term for term in phrase.terms if term.name == "bridged"):
        ledger.applied.add(term.start)
        ledger.wishes.has_a_bridge = True
    if dweller := phrase.noun(Part.CREATURE):
        add_named_after(scene, phrase, dweller)  # "an aboleth's lake"
    # What crosses a whole floor is large, and its bridges are narrow.
    ledger.applied.update(term.start for term in phrase.described_by(Part.SIZE, Part.SPAN))
    made_of = phrase.described_by(Part.FLAVOUR) if feature == "bridge" else ()
    ledger.applied.update(term.start for term in made_of)
    said = after.adjectives if after and after.link is Link.IS and not after.nouns else []
    for term in (*phrase.adjectives, *phrase.tail, *said) if feature in WATERS else ():
        if term.name in GROUNDS["ice"]:
            ledger.applied.add(term.start)
            ledger.wishes.is_frozen = True
    if phrase.led_by[-1:] == ["surrounded by"] and scene.host and not scene.host.loose:
        ledger.cannot(quote, "it runs by that room, and not round it.")
    if phrase.says("middle") or scene.awaited.get("hub"):
        ledger.wishes.is_feature_central = True
    if feature == "bridge" and (phrase.number or phrase.terms[0].words[-1] == "single"):
        ledger.cannot(quote, "bridges are not counted: there is one wherever a way must cross.")
    elif (phrase.number or 1) > 1 or (phrase.amount and phrase.plural and feature != "bridge"):
        ledger.cannot(quote, "only one of them crosses the floor.")
    scene.awaited.pop("hub", None)
    if after and after.link is Link.IS and [term.value for term in after.terms] == ["middle"]:
        ledger.wishes.is_feature_central = True
        after.drop(*after.terms)
    at_it = RoomWish(is_at_the_feature=True)
    if not (room or _places_something(scene, phrase, after)):
        scene.leave()
        if after and after.link is Link.IS:
            # Something may yet be put "in it".
            scene.history.append(scene.drafts.add(Draft(at_it, quote, loose=True)))
        return None
    room = room or scene.drafts.add(Draft(at_it, quote, loose=True))
    describe_room(scene, room, [t for t in phrase.described_by(Part.SPOT) if t.value != "middle"])
    return room


def _places_something(scene: Scene, phrase: Phrase, after: Phrase | None) -> bool:
    """Whether a room or a thing is said to be by it, or it is said to be in one part."""
    subject = scene.current
    if scene.awaited.keys() & {"at_end", "side"}:
        return True
    if subject and not subject.is_the_owner and _is_related(phrase):
        return phrase.link is not Link.WITH or not subject.loose
    if after and after.head in (*ROOMS, *THINGS, Part.PLACE) and _is_related(after):
        return after.head is not Part.PLACE or after.link is Link.WITH
    return any(term.value != "middle" for term in phrase.described_by(Part.SPOT))


def _is_related(phrase: Phrase) -> bool:
    return not (phrase.parted or phrase.opens or phrase.denied)
