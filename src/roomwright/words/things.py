"""Phrases about creatures, items, furniture and traps: "goblins", "a stolen relic", "an altar"."""

from roomwright.generate.wishes import RoomWish
from roomwright.themes.nouns import plural
from roomwright.words.carrying import is_a_home
from roomwright.words.drafts import Draft, Held
from roomwright.words.naming import MOST_LETTERS, is_a_grave, name_of
from roomwright.words.phrases import Phrase
from roomwright.words.scene import Scene
from roomwright.words.spelling import looks_like_a_doer
from roomwright.words.terms import (
    FREEING,
    HEAPS,
    HOSTILE,
    ONLY,
    SCHOLARS,
    SEEKING,
    THINGS,
    Link,
    Part,
    Term,
)

# The endings of creatures' names that stand for one or for many, besides those `plural` knows.
_NO_PLURAL = (
    *("born", "forged", "armor", "armour", "gith", "githyanki", "duergar", "derro", "sahuagin"),
    *("merrow", "toa", "-ti", " ti", "kreen", "kenku", "skaven", "draugr", "fey", "samurai"),
)

LEAST_DWELLERS = 5
"""So many counted creatures are all that live on a floor. Fewer come besides its theme's own."""
_A_FEW = 3
_SOCIETIES = ("guild", "school", "academy", "college", "university")
_TAKEN = {"kidnapped", "abducted", "missing"}
_HELD = {
    *("captive", "captured", "prisoner", "hostage", "slave", "enslaved", "trapped", "imprisoned"),
    *("caged", "chained", "cocooned"),
}
_ANY_MONSTER = ("beast", "fiend", "brute")
"""After "a minotaur's maze", these are the minotaur."""


def held_of(term: Term, name: str, count: int | None, owner: bool = False) -> Held:
    """What a term for a thing asks for, under its whole name."""
    if term.part is not Part.CREATURE:
        return Held(THINGS[term.part], name, count, is_a_person=term.value == "person")
    is_one_of_its_own = count == 1 and name != term.name == "beast"  # "a cleric beast" is no wolf
    if term.value.like and not (term.value.leader or is_one_of_its_own):
        return Held("monster", name, None if count == 1 else count, like=term.value.like)
    is_wild = term.theme in ("cave", "crypt")
    return Held("monster", name, count, leader=term.value.leader, owner=owner, is_wild=is_wild)


def creature_name(phrase: Phrase, term: Term) -> str:
    """A creature's name with the words just before it that belong to it: "the goblin king's"."""
    at = phrase.terms.index(term)
    start = at
    while start and _belongs(phrase.terms[start - 1], term):
        start -= 1
    return " ".join([*(other.name for other in phrase.terms[start:at]), term.name])


def _belongs(word: Term, creature: Term) -> bool:
    if word.owner:
        return False
    named = (
        word.part is Part.FLAVOUR and word.value in ("noun", "name", "colour") and creature.owner
    )
    named |= word.value == "colour" and creature.value.leader  # "a black dragon lair"
    return word.part is Part.CREATURE or named or (word.words == ("giant",) and creature.owner)


def dweller(phrase: Phrase, term: Term) -> Held | None:
    """The creature that a room or a floor is called after: one dragon, or many goblins."""
    following = phrase.terms[phrase.terms.index(term) + 1 :][:1]
    if following and not term.owner and (following[0].part is Part.CREATURE or following[0].owner):
        return None
    one = not term.plural and (term.owner or term.value.leader) and not term.value.like
    one &= term.owner or not _is_a_society(phrase)
    if one and _is_only_a_name(phrase, term, any(is_a_grave(noun.name) for noun in phrase.nouns)):
        return None
    held = held_of(term, creature_name(phrase, term), 1 if one else None, owner=one)
    is_a_foe = held.is_wild or _is_made_a_foe(phrase, term) or term.words[0] in HOSTILE
    is_a_seat = any(noun.part is Part.PLACE and not noun.value.weak for noun in phrase.nouns)
    has_a_trade = term.owner and (term.name in SCHOLARS or looks_like_a_doer(term.name))
    held.may_be_away = has_a_trade and not (is_a_foe or is_a_seat or is_a_home(phrase))
    return held


def _is_a_society(phrase: Phrase) -> bool:
    return any(noun.name in _SOCIETIES for noun in phrase.nouns)


def _is_only_a_name(phrase: Phrase, owner: Term, is_buried: bool) -> bool:
    """Whether it is the director of "the director's office", or the king of "a king's tomb"."""
    stays_dead = is_buried and owner.theme != "crypt" and not _is_made_a_foe(phrase, owner)
    return stays_dead or _is_harmless(phrase, owner)


def _is_harmless(phrase: Phrase, term: Term) -> bool:
    return term.value.civil and not _is_made_a_foe(phrase, term)


def _is_made_a_foe(phrase: Phrase, term: Term) -> bool:
    """Whether it is "an evil priest" or "a goblin king"."""
    return any(word.makes_a_foe for word in phrase.terms[: phrase.terms.index(term)])


def add_named_after(scene: Scene, phrase: Phrase, term: Term) -> None:
    """Enter what a floor is called after: "a goblin cave", "a lich's tomb", "a crystal mine"."""
    held: Held | None
    if term.value == "person" and term.owner and term.plural:
        if phrase.has(Part.CREATURE):
            return  # "the ogre brothers' cave"
        held = Held("monster", term.name, None)  # Those of "a doctors' hospice" live there.
        held.civil = True
    elif term.part is Part.CREATURE:
        held = dweller(phrase, term)
        if held and (_is_harmless(phrase, term) or _is_a_society(phrase)):
            held.civil = term.value.civil or term.value.leader
        elif held and term.owner and is_a_grave(phrase.nouns[-1].name):
            held.civil = term.theme != "crypt"  # Those of "the knights' tomb" lie in it.
    else:
        held = held_of(term, term.name, 1 if term.owner and not term.plural else None)
    # "A hermit's cave" and "a merchant bank" are only sorts of places.
    if held and term.part is not Part.ITEM and (term.value != "person" or held.civil):
        held.leader |= held.owner
        held.implied = not term.owner or term.plural
        held.civil &= held.implied
        quote = scene.ledger.quote([term])
        draft = scene.drafts.add(Draft(RoomWish(), quote, [held], True, words={term.name}))
        draft.marks |= {"theirs"} if held.implied and not is_a_home(phrase) else set()
        if held.owner:
            scene.history.append(draft)
        if held.owner and held.implied and term.value.social and not is_a_home(phrase):
            # "A frost giant stronghold" has more of them than its boss.
            kin = Held("monster", held.name, None, implied=True)
            scene.drafts.add(Draft(RoomWish(), quote, [kin], True))


def _is_pointed_at(phrase: Phrase, known: Draft) -> bool:
    is_a_leader = known.is_the_owner or any(held.leader for held in known.held)
    return phrase.has(Part.DEFINITE) or (is_a_leader and not phrase.determiners)


def is_many(phrase: Phrase) -> bool:
    """Whether a noun with no number means many: "goblins", "lots of moss", "with lizardfolk"."""
    if phrase.plural or phrase.amount:
        return True
    term = phrase.nouns[-1]
    leader = term.part is Part.CREATURE and term.value.leader
    if leader or phrase.has(Part.ARTICLE) or phrase.has(Part.ROLE):
        return False
    return plural(term.name) == term.name or term.name.endswith(_NO_PLURAL)


def read_things(scene: Scene, phrase: Phrase, of_floor: bool, is_put: bool) -> Draft | None:
    """The draft for a phrase that ends in a thing. It may follow the floor, or be given a room."""
    ledger, term = scene.ledger, phrase.nouns[-1]
    quote, name = ledger.quote(phrase.terms), name_of(phrase, (Part.ROLE,))
    if phrase.denied:
        sorts = (*term.value.like, *term.value.covers) if term.part is Part.CREATURE else ()
        for banned in sorts or (name,):
            ledger.banned[banned] = THINGS[term.part], quote
        return None
    amount = phrase.amount
    count = phrase.number
    if term.part is Part.ITEM and amount and amount.factor < 1 and not amount.count_meant:
        # "Not much ammo" must add none.
        ledger.applied.add(term.start)
        if ledger.said.get(("amounts", "item"), (0,))[0] >= 1:
            ledger.cannot(quote, "words thin out all the items, and not one sort.")
        else:
            ledger.set("amounts", amount.factor, quote, "item")
        return None
    heap = phrase.determiners.get(Part.AMOUNT)
    if (
        heap
        and term.part in (Part.PROP, Part.ITEM)
        and heap.words[0] == "a"
        and heap.words[-1] in HEAPS
    ):
        ledger.applied.add(heap.start)
        name, count, amount = f"{name} pile", 1, None  # "A pile of bones" lies in one place.
    ledger.hear(amount and phrase.has(Part.NO))
    if count is None and phrase.trailing and amount and amount.factor == 1:
        count = amount.count_meant
    if count is None and not is_many(phrase):
        count = 1
    is_theirs = phrase.link is Link.OF or (phrase.led_by == ["for"] and ledger.is_a_grave)
    held = held_of(term, name, count, owner=of_floor and is_theirs and count == 1)
    if held.owner and (term.part is Part.CREATURE or held.is_a_person) and ledger.wishes.place:
        ledger.wishes.place = f"{ledger.wishes.place} of the {name}"[:MOST_LETTERS]
        if (
            held.is_a_person
            or phrase.says("deserted")
            or _is_only_a_name(phrase, term, ledger.is_a_grave)
        ):
            return None  # "the tomb of a paladin"
    ranks = [noun for noun in phrase.nouns if noun.part is Part.CREATURE and not noun.owner]
    ranked = any(noun.value.leader and noun.theme in (None, "fantasy") for noun in ranks)
    held.leader |= (held.owner or ranked) and held.type == "monster"
    is_a_captive = phrase.follows(FREEING) or _TAKEN.intersection(name.split())
    is_a_prize = held.type == "item" and phrase.follows(SEEKING)
    is_a_prize |= held.type == "item" and name.startswith(("lost ", "stolen ", "missing "))
    is_held = is_a_captive or _HELD.intersection(name.split())
    held.is_a_captive = held.is_a_person and bool(is_held)
    held.is_sought = count == 1 and (is_a_prize or (held.is_a_person and bool(is_a_captive)))
    held.factor = amount.factor if amount and amount.factor < 10 else 1
    held.is_a_few = bool(amount and amount.factor < 1 and amount.count_meant == _A_FEW)
    if amount == ONLY and count == 1 and phrase.number is None:
        held.count = None
    known = scene.recall(term.name) or scene.recall(f"{term.name} room")
    if term.name in _ANY_MONSTER and not phrase.plural:
        known = next((d.now for d in scene.history[-3:] if any(h.owner for h in d.now.held)), None)
    are_counted = known and count is None and known.is_crowd and all(h.count for h in known.held)
    if (
        known
        and (count == 1 or are_counted or term.name in _ANY_MONSTER)
        and _is_pointed_at(phrase, known)
    ):
        owner = next((old for old in known.held if old.owner and old.names_its_room), None)
        for old in known.held:
            old.owner = old.implied = False
        scene.ledger.applied.add(term.start)
        # The giant of "a giant's kitchen" is there only until the words put him elsewhere.
        return scene.drafts.lift(owner, known) if owner and is_put else known
    words = {term.name, term.name.split()[-1]}  # "A gelatinous cube" is "the cube" from now on.
    draft = scene.drafts.add(Draft(RoomWish(), quote, [held], True, words=words))
    # "The chief's tent" is where the chief is.
    whose = phrase.noun(Part.CREATURE) if term.part is Part.PROP and not term.value else None
    is_alive = not phrase.says("deserted")
    if (
        whose
        and whose.owner
        and whose.value.leader
        and is_alive
        and (who := dweller(phrase, whose))
    ):
        draft.held.append(who)
    named_boss = phrase.has(Part.ROLE) or (phrase.link is Link.LED and count == 1)
    if named_boss and held.type == "monster":
        draft.wish = RoomWish(role="boss")
    return draft
