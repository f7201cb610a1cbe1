"""Phrases that name rooms: "two tall labs", "the leader's bedroom"."""

from dataclasses import replace

from roomwright.generate.wishes import RoomWish
from roomwright.words.commonness import count_for
from roomwright.words.describing import SCALES, SOME, WHOLE_FLOOR, Traits, describe_room
from roomwright.words.drafts import Draft, Held
from roomwright.words.joining import USUAL_WINGS
from roomwright.words.lexicon import ENGLISH
from roomwright.words.naming import kind_of, name_of
from roomwright.words.phrases import FALSE, STRONGROOMS, Phrase
from roomwright.words.scene import Scene
from roomwright.words.terms import APART, ONLY, PLACING, THINGS, Link, Part, Term
from roomwright.words.things import dweller, held_of

GALLERY = (12, 3)
"""The size of a corridor that is asked for as a room."""
_HOMES = (
    *("lair", "den", "nest", "lab", "laboratory", "study", "chamber", "quarters", "sanctum"),
    *("tomb", "crypt", "bedroom", "room", "office", "cave"),
)
_SHORT_FOR = {"lab": "laboratory", "laboratory": "lab"}
_WET = ("spring", "springs", "pond", "pool", "lagoon")
_SAID_OF_A_ROOM = (Link.IS, *PLACING)
_HALF = 0.5
_ALL_WINGS = 4
_ARENAS = ("fight", "gladiat", "orchestra", "mosh")
"""Such a pit is walked in."""
_SWITCHES = ("lever", "switch", "button")
# Words in the name of a room that is fit for a boss.
_SEATS = (
    "throne",
    "sanctum",
    "burial",
    "lair",
    "ritual",
    "summoning",
    "altar",
    "arena",
    "audience",
)


def read_rooms(scene: Scene, phrase: Phrase, after: Phrase | None) -> Draft | None:
    """The draft for a phrase that names rooms. None if it only says how common they are."""
    drafts, ledger = scene.drafts, scene.ledger
    draft = _named(scene, phrase)
    scales = {SCALES.get(term.value) for term in phrase.adjectives if term.part is Part.SIZE}
    mixed = phrase.plural and len(scales) > 1  # "small and large rooms" are the usual ones
    describe_room(
        scene, draft, [a for a in phrase.adjectives if not (mixed and a.part is Part.SIZE)]
    )
    if mixed and draft.wish == RoomWish():
        return None
    count, amount = phrase.number, phrase.amount
    if phrase.terms[0].name == "everything else" and after and after.link is Link.OFF:
        count, amount = _ALL_WINGS, None
        draft.marks.add("branch")
    is_someones = any(term.owner and not term.plural for term in phrase.nouns)
    if count is None and not amount and (is_someones or any(held.owner for held in draft.held)):
        count = 1  # "The master's chambers" are one room.
    is_each = (
        (phrase.head is Part.BRANCH and bool(count))
        or phrase.link in (Link.IN, Link.OF)
        or _is_each_of_those_named(scene, phrase, draft)
        or (after and after.link is Link.WITH and after.head in THINGS and draft.wish.kind)
    )
    if amount == ONLY and phrase.has(Part.DEFINITE) and count and phrase.terms[0].name == "only":
        del phrase.determiners[Part.AMOUNT]  # "only one of the vaults"
        amount = None
    elif amount == ONLY and phrase.has(Part.DEFINITE) and draft.wish.kind and not phrase.plural:
        amount = None  # "You can only reach the crypt ..."
    elif amount == ONLY and phrase.led_by == ["for"] and not phrase.plural and draft.wish.kind:
        amount, phrase.link = None, Link.AND  # "Two barracks for every armoury" is met by one.
    elif (
        amount == ONLY and is_each and (phrase.head is Part.BRANCH or bool(count) == phrase.plural)
    ):
        draft.marks.add("each")
        amount = None
    if owner := _whose(scene, phrase, draft):
        owner.marks |= {"hub"} if "central" in owner.marks else set()
        return drafts.merge(owner, drafts.add(draft), draft.quote)
    if known := _known(scene, phrase, draft, after):
        # "The east wing" is one of the wings.
        is_picked = draft.wish.side or draft.wish.at_end  # So is "the deepest tomb".
        count = count or (1 if is_picked and not phrase.plural else None)
        known = drafts.split(known, count, draft.quote) if count else known
        return drafts.merge(draft, known, draft.quote)
    following = after and after.link
    if "each" in draft.marks and (draft.wish.kind or "branch" in draft.marks):
        count = count or (
            USUAL_WINGS if "branch" in draft.marks else SOME
        )  # "a ghost in every cell"
    elif amount and amount.factor >= _HALF and _compares(phrase, after):
        count = round(SOME * amount.factor)
    elif amount and "many" in phrase.terms[0].words[2:] and _are_counted(scene.current):
        assert scene.current  # "four cells and half as many guard rooms"
        count = max(round(scene.current.wish.count * amount.factor), 1)
    elif count is None and not amount and phrase.plural and following in PLACING:
        count = USUAL_WINGS if following is Link.OFF else SOME
    elif (count is None or phrase.denied) and (amount or phrase.plural):
        count = count_for(ledger, amount, phrase, draft) or 0
        # "No haunted libraries" can only be heard as "no libraries".
        for term in phrase.adjectives if not count and draft.wish.kind else ():
            if term.part is Part.FLAVOUR and term.name.upper() not in (draft.wish.kind or ""):
                ledger.ignore([term])
    if count == 0:
        return None
    draft.wish = replace(draft.wish, count=count or 1)
    draft.marks |= {"vague"} if phrase.number is None and phrase.plural else set()
    return drafts.add(draft)


def _is_each_of_those_named(scene: Scene, phrase: Phrase, rooms: Draft) -> bool:
    """Whether it is the "every cell" of "four cells, and every cell is locked"."""
    if phrase.terms[0].name not in ("each", "every") or not phrase.nouns:
        return False
    earlier = scene.recall(name_of(phrase))
    return "branch" in rooms.marks or bool(rooms.wish.kind and earlier and earlier.wish.count > 1)


def _whose(scene: Scene, phrase: Phrase, room: Draft) -> Draft | None:
    """Whoever has no room yet, and is at home in "his lair" or held in "her cell"."""
    if phrase.terms[0].words not in (("his",), ("her",), ("its",)) or not phrase.nouns:
        return None
    is_a_cell = room.wish.kind == "CELL"
    owner = (
        scene.somebody(is_a_cell, phrase.terms[0].name)
        if is_a_cell or phrase.nouns[-1].name in _HOMES
        else None
    )
    is_free = (
        owner
        and owner.loose
        and not (owner is scene.current and phrase.link not in APART)
        and not owner.wish.at_end
    )
    return owner if is_free and not (owner and is_a_cell and owner.is_the_owner) else None


def _are_counted(rooms: Draft | None) -> bool:
    return rooms is not None and rooms.wish.count > 1 and "vague" not in rooms.marks


def _compares(phrase: Phrase, after: Phrase | None) -> bool:
    """Whether it is the first half of "twice as many tombs as chapels"."""
    if not after or after.led_by not in (["as"], ["than"]) or after.determiners or not after.nouns:
        return False
    other = after.nouns[-1]
    if not (other.plural or other.name.endswith("s")):
        return False
    after.link = Link.AND
    after.recast(other, other._replace(plural=True))
    return True


def _named(scene: Scene, phrase: Phrase) -> Draft:
    """A draft of what a phrase's nouns say."""
    ledger, nouns = scene.ledger, phrase.nouns
    draft = Draft(RoomWish(), ledger.quote(phrase.terms))
    traits: Traits = {}
    is_the_stairs = phrase.value in ("entrance", "exit") and phrase.has(Part.KIND)
    is_a_kind = phrase.head is not Part.ROLE or is_the_stairs
    if phrase.head is Part.DRAWN:
        traits["mine"] = phrase.value
    elif is_a_kind and (kind := kind_of(phrase, ledger.vocabulary)):
        traits["kind"] = kind
    for term in nouns:
        if term.part is Part.ROLE:
            scene.drafts.change(draft, draft.quote, role=term.value)
        elif term.part is Part.STUFF:
            _called_after_stuff(scene, draft, term, traits)
        elif term.part is Part.CREATURE and phrase.value not in ("boss", "key"):
            held = None if _is_its_god(phrase, term) else dweller(phrase, term)
            # "The servants' quarters" need hold no servant, but "the wolf pen" holds wolves.
            is_there = held and (held.leader or not term.owner or (term.theme and held.count == 1))
            is_there = is_there and term.name not in ("beast", "animal")  # They are any.
            if held and is_there:
                # Each of "six monk cells" has one monk, unless the monks have left.
                count = 1 if (phrase.number or 0) > 2 else held.count
                is_civil = term.value.civil and not term.owner and count == 1
                draft.held.append(replace(held, count=count, civil=is_civil, names_its_room=True))
            draft.words.add(term.name)
            if held and not (is_there or held.count) and nouns[-1].name in STRONGROOMS:
                # Those of "the thieves' vault" are all round it.
                scene.drafts.add(Draft(RoomWish(), draft.quote, [held], loose=True))
        elif (
            term.part in THINGS
            and (term.value != "person" or term.name == "prisoner")
            and phrase.head is not Part.ROLE
            and traits.get("kind", "").startswith(term.name.upper())
        ):
            draft.held.append(held_of(term, term.name, 1))
        elif term.part is Part.BRANCH:
            draft.marks |= (
                {"branch", "side"}
                if term.words[0] == "side" and "passage" not in term.name
                else {"branch"}
            )
        elif term.part is Part.FEATURE and term.value in ("lake", "river", "channel"):
            traits["flooded"] = True
        elif term.part is Part.ROOM and term.value == "hub":
            draft.marks.add("hub")
        elif term.part is Part.ROOM and term.value == "cave" and term is nouns[-1]:
            traits["shape"] = "cave"
        elif term.part is Part.KIND and term.value == "gallery":
            traits["size"] = GALLERY
        elif term.part is Part.KIND and term.value == "safe":
            traits["safe"] = True
    name = name_of(phrase).split()
    if name[-1:] == ["pit"] and not any(word.startswith(_ARENAS) for word in name):
        traits["pit"] = "lava" if any(term.value == "lava" for term in nouns) else "pit"
    is_molten = any(term.value == "lava" for term in (*nouns, *phrase.tail))
    if is_molten and "lake" in name:
        traits |= {"kind": "LAVA LAKE", "pit": "lava", "scale": "large"}
    elif name and name[-1] in _WET and "motor" not in name:
        traits |= {"pit": "lava"} if is_molten else {"flooded": True}
    if (name[-1:] == ["block"] or name[:1] in (["great"], ["grand"])) and not phrase.described_by(
        Part.SIZE
    ):
        traits["scale"] = "large"  # "the cell block", "the great hall"
    _name(scene, phrase, draft, traits)
    piece = ENGLISH.get(tuple(name[:1])) if name[1:] in (["room"], ["chamber"]) else None
    if piece and piece.part is Part.PROP and traits.get("called") and not draft.held:
        draft.held.append(Held("prop", name[0]))  # An altar room may be a SHRINE, which has none.
    scene.drafts.change(draft, draft.quote, **traits)
    return draft


def _is_its_god(phrase: Phrase, creature: Term) -> bool:
    """A "dragon shrine" is to a dragon, and holds none. A "goblin shrine" is theirs."""
    is_a_people = creature.theme and not (creature.value.leader or phrase.plural)
    return phrase.nouns[-1].name == "shrine" and not (creature.owner or is_a_people)


def _called_after_stuff(scene: Scene, draft: Draft, term: Term, traits: Traits) -> None:
    """Read the first word of "a treasure vault", "a trap room" or "a water room"."""
    if term.value in ("treasure", "item") and not traits.get("kind", "").endswith(" ROOM"):
        scene.drafts.change(draft, draft.quote, role="treasure")
    elif term.value == "water":
        traits["flooded"] = True
    elif term.value in THINGS.values():
        draft.held.append(Held(term.value, None, None, 2 if term.name == "monster" else 1))
    elif term.value == "passage":
        traits["size"] = GALLERY
    elif term.value == "dead end":
        draft.marks.add("side")
    elif not traits.get("kind"):
        scene.ledger.cannot(draft.quote, WHOLE_FLOOR)


def _name(scene: Scene, phrase: Phrase, draft: Draft, traits: Traits) -> None:
    """Keep the words for a room, so that the key prints them and later words can refer to it."""
    name, role = name_of(phrase), draft.wish.role
    last = phrase.nouns[-1] if phrase.nouns else None
    if last and last.part is Part.ROLE:
        draft.loose = last.words[-1].rstrip("s") not in ("room", "chamber", "bossroom")
        before = name_of(phrase, (Part.ROLE, Part.PLACE))
        if last.name in _SWITCHES:
            traits["has_switch"] = True
        if before.startswith(("color", "colour")):
            scene.ledger.applied.update(term.start for term in phrase.adjectives)  # All keys are.
        elif role == "key" and before:
            traits["key"] = before
        elif role == "boss" and (
            creature := phrase.noun(Part.CREATURE)
            or phrase.noun(Part.PROP)
            or _noun_of_flavour(phrase)
        ):
            known = creature.part is Part.FLAVOUR and creature.words in ENGLISH
            draft.held.append(Held("monster", f"{before} boss" if known else before, leader=True))
            draft.words.add(creature.name)
        elif role == "boss" and phrase.tail and phrase.tail[0].value == "title":
            draft.held.append(Held("monster", phrase.tail[0].name, leader=True))
        elif before and (role == "treasure" or not draft.loose):
            traits["called"] = name
        if role == "treasure" and last.name in ("prize", "goal", "objective"):
            traits["at_end"] = True
        if role == "boss" and last.words[0] in ("final", "end", "climax", "finale"):
            traits["at_end"] = True
        return
    kind, is_false = traits.get("kind") or "", name.startswith(FALSE)
    draft.words |= {kind, name, last.name, *last.name.split()[-1:]} if last else set()
    draft.words -= {"", "room", "chamber"}
    if last and last.name in STRONGROOMS and "burial" not in name and not is_false:
        draft.marks.add("strong")
    if any(seat in name for seat in _SEATS) and not is_false:
        draft.marks.add("seat")
    words = [
        word
        for word in name_of(phrase, (Part.ROLE,)).split()
        if word not in ("room", "chamber", "area", "hall", role, "cave", "cavern")
    ]
    coloured = bool(phrase.described_by(Part.FLAVOUR))
    same = len(words) <= len(kind.split()) and " ".join(words)[:3] == kind[:3].lower()
    if (
        words
        and not same
        and name.upper() != kind
        and not traits.get("mine")
        and (coloured or not draft.marks & {"branch", "hub"})
    ):
        traits["called"] = name


def _noun_of_flavour(phrase: Phrase) -> Term | None:
    return next(
        (a for a in phrase.adjectives if a.part is Part.FLAVOUR and a.value in ("noun", "name")),
        None,
    )


def _known(scene: Scene, phrase: Phrase, draft: Draft, after: Phrase | None) -> Draft | None:
    """The earlier draft that a phrase speaks of, if it does not ask for new rooms."""
    wish = draft.wish
    is_every_wing = phrase.amount == ONLY and "branch" in draft.marks
    if phrase.denied or (phrase.amount and not ("each" in draft.marks or is_every_wing)):
        return None
    pointed = phrase.has(Part.DEFINITE) or "each" in draft.marks
    # "...; armoury needs a key" speaks of the one before.
    pointed |= (
        (phrase.link in (Link.STOP, *PLACING) or bool(after and after.link in _SAID_OF_A_ROOM))
        and bool(wish.kind)
        and not (phrase.determiners or phrase.plural)
    )
    known = None
    if wish.role and not phrase.has(Part.ARTICLE) and (phrase.number is None or pointed):
        known = scene.recall(wish.role)
        if known and (wish.kind not in (None, known.wish.kind) and known.wish.kind):
            return None
        if known and wish.key not in (None, known.wish.key):
            return None
    elif "branch" in draft.marks:
        wings = (d.now for d in scene.history[-30:] if "branch" in d.now.marks)
        wings = (
            each for each in wings if not (wish.side and each.wish.side not in (None, wish.side))
        )
        pointed |= phrase.number == 1 and phrase.link in (Link.OF, Link.IN)  # "in one wing"
        pointed |= phrase.amount == ONLY
        known = next((each for each in wings if pointed or "each" in each.marks), None)
    elif pointed and "hub" in draft.marks and not wish.kind:
        known = next((d.now for d in scene.history[-30:] if "hub" in d.now.marks), None)
    elif (pointed or wish.mine) and draft.words:
        name = name_of(phrase)
        known = scene.recall(name) or scene.recall(_SHORT_FOR.get(name, f"{name} room"))
        if not known and phrase.head is Part.ROOM and phrase.nouns[0].part in THINGS:
            known = scene.recall(phrase.nouns[0].name)  # "The idol room" is where the idol is.
            draft.held = [] if known else draft.held
        if not known and not wish.called and wish.kind:
            # The scriptorium is a LIBRARY, but it is not "the library".
            known = scene.recall(wish.kind)
            known = known if known and not known.wish.called else None
    elif pointed and wish == RoomWish() and not phrase.plural and not draft.marks:
        if after and after.led_by == ["where"] and phrase.link in APART:
            return None  # "a pantry, and the room where the chief sleeps"
        is_another = after and after.link in PLACING and not after.parted  # "the room before it"
        known = (
            None
            if is_another and (phrase.link is Link.IN or (after and after.head is Part.PRONOUN))
            else scene.pronoun(False)
        )
    if known and wish.side and known.wish.side not in (None, wish.side):
        return None
    if known and known.wish.called:
        draft.wish = replace(wish, called=None)
    return known
