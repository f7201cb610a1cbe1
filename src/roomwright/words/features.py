"""What crosses a floor: "a river", "a chasm with a rope bridge"."""

from roomwright.generate.wishes import RoomWish
from roomwright.words.drafts import Draft
from roomwright.words.phrases import Phrase
from roomwright.words.relations import Scene
from roomwright.words.terms import PLACING, Link, Part
from roomwright.words.things import add_named_after

WATERS = ("lake", "river", "channel")


def read_feature(scene: Scene, phrase: Phrase) -> None:
    """Read a phrase that ends in a feature."""
    ledger, subject = scene.ledger, scene.current
    quote = ledger.quote(phrase.terms)
    lava = any(term.value == "lava" for term in (*phrase.nouns, *phrase.tail))
    feature = "lava" if lava else str(phrase.value)
    if phrase.denied:
        ledger.set_amount("water" if feature in WATERS else "pit", 0, quote)
        return
    add_feature(scene, feature, quote)
    if dweller := phrase.noun(Part.CREATURE):
        add_named_after(scene, phrase, dweller)  # "an aboleth's lake"
    # What crosses a whole floor is large, and its bridges are narrow.
    ledger.applied.update(term.start for term in phrase.described_by(Part.SIZE, Part.SPAN))
    if feature == "lake" and phrase.says("end"):
        wish = RoomWish(kind="LAKE", scale="large", flooded=True, at_end=True)
        scene.drafts.add(Draft(wish, quote))
    if phrase.says("middle"):
        ledger.wishes.is_feature_central = True
    if feature == "bridge" and phrase.number:
        ledger.cannot(quote, "bridges are not counted: there is one wherever a way must cross.")
    elif (phrase.number or 1) > 1:
        ledger.cannot(quote, "only one of them crosses the floor.")
    elif subject and not subject.is_crowd and phrase.link in (*PLACING, Link.IN, Link.GUARDING):
        ledger.cannot(quote, f"words place {subject.quote} by other rooms only, not by that.")
    elif subject and not subject.loose and phrase.link is Link.WITH and feature in WATERS:
        scene.drafts.change(subject, quote, flooded=True)
    scene.awaited.pop("hub", None)
    scene.leave()


def add_feature(scene: Scene, feature: str, quote: str) -> None:
    """One feature crosses a floor, so a second is a flooded room."""
    ledger = scene.ledger
    if feature == "bridge":
        # Whatever crosses a floor has bridges.
        ledger.suggest("feature", "chasm")
        return
    if feature == "lava":
        feature, ledger.wishes.lava = "chasm", True
    kept, kept_quote = ledger.said.get(("feature", ""), (feature, quote))
    if kept != feature:
        if kept == "lake" or feature == "chasm":
            kept, feature, kept_quote, quote = feature, kept, quote, kept_quote
        scene.drafts.add(Draft(RoomWish(kind=feature.upper(), scale="large", flooded=True), quote))
        if feature != "lake":
            ledger.cannot(quote, f"the {kept} crosses the floor, so the {feature} is one wet room.")
    ledger.said["feature", ""] = kept, kept_quote
    ledger.wishes.feature = kept
