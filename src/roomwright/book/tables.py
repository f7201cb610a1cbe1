"""The sections that serve a whole level: what holds throughout, its monsters, and who wanders."""

import re
from collections.abc import Iterator, Sequence

from roomwright.book.atlas import THROUGHOUT, WANDERING, BookMap, recorded
from roomwright.book.dealing import Dealer
from roomwright.book.outline import Clause, Entry
from roomwright.book.stock import grouped, is_litter, met, threat_of
from roomwright.book.wording import name_of, sentence
from roomwright.generate.creatures import counts_as
from roomwright.sheet import Thing
from roomwright.sheet.tiles import PIT, WATER
from roomwright.themes.nouns import capitalised, is_proper

_ICE = "It bears weight, but is slick: whoever runs or fights on it may fall."
_BLIND_ENDS = 'Most hold only litter. Any find or trap is under "In the passages".'
_NO_FOOTING = {
    "thin ice": "Over the deeps of the frozen lake. Whoever steps on it goes through.",
    "lava": "A touch is a serious wound, and a fall is death.",
}
_PARTS = {"start": "on the first half of the way", "end": "on the second half of the way"}
_ROLL = re.compile(r"(?:^|(?<=\.) )(\d+): ")
_DIE = 6
_MOST_WANDERERS = 4
_PACK_COST = 3
"""What a wandering pack costs in all, beyond the depth of its floor."""


def throughout(here: BookMap, remarks: Sequence[Clause]) -> Iterator[Entry]:
    """The lore's lines on passages, water, pits and lifts, if the map has them; then `remarks`."""
    sheet, lore = here.sheet, here.lore
    tiles = set().union(*sheet.squares)
    lines = (
        ("Passages.", lore.corridors, True),
        ("Blind ends.", _BLIND_ENDS, here.has_blind_ends and _has_litter(here)),
        ("Water.", lore.water, WATER in tiles),
        (
            "Ice.",
            _ICE,
            any(t.name == "ice" and t.open and c in tiles for c, t in sheet.legend.items()),
        ),
        ("Pits.", lore.pit, PIT in tiles),
        ("Lifts.", lore.lift, any(thing.type == "lift" for thing in sheet.things)),
    )
    said = [Clause(lead, sentence(text)) for lead, text, is_there in lines if text and is_there]
    said += (
        Clause(
            sentence(tile.name), _NO_FOOTING.get(tile.name, "Seen across, but not crossed on foot.")
        )
        for char, tile in sheet.legend.items()
        if char in tiles and tile.name and tile.transparent and not tile.open
    )
    said += (Clause("", text) for text in here.notes_under(THROUGHOUT))
    if said or remarks:
        yield Entry(THROUGHOUT, [[clause] for clause in (*said, *remarks)])


def _has_litter(here: BookMap) -> bool:
    return any(is_litter(t) and here.room_of((t.x, t.y)) is None for t in here.sheet.things)


def bestiary(here: BookMap, bosses: Sequence[Thing]) -> Iterator[Entry]:
    """A line on each sort of monster, the most dangerous first, but for the bosses."""
    described, bare, in_their_rooms = [], [], set(map(id, bosses))
    for monster, _ in grouped(
        (t for t in here.sheet.things if id(t) not in in_their_rooms), "monster"
    ):
        name, threat = name_of(monster), threat_of(monster)
        lead, rank = capitalised(name) + "." * (not threat), threat and f"({threat})."
        if text := here.lore.about("monster", name).text:
            described.append([Clause(lead, f"{rank} {sentence(text)}".strip())])
        elif threat:
            bare.append(Clause(lead, rank))
    if described or bare:
        yield Entry("Monsters", [*described, bare] if bare else described)


def wandering(here: BookMap, bosses: Sequence[Thing], dealer: Dealer) -> Iterator[Entry]:
    """A table for one die: the map's commonest monsters in small packs, and signs of life."""
    if own := " ".join(here.notes_under(WANDERING)):
        # The text before the first number, and then each number and its row in turn.
        first, *rest = _ROLL.split(own)
        given = [Clause("", first)] * bool(first) + list(map(Clause, rest[::2], rest[1::2]))
        yield Entry(WANDERING, [[row] for row in given])
        return
    lore, stay = here.lore, set(map(name_of, bosses))
    asked = (here.sheet.description or "").casefold()
    groups = grouped(here.sheet.things, "monster")
    alone = {
        name
        for monster, count in groups
        if count == 1 and (is_proper(name := name_of(monster)) or name in asked)
    }
    # The dearest, if it is the only one and has followers of its name, is their chief, even where
    # it has no lair of its own.
    for name in (name_of(monster) for monster, count in groups[:1] if count == 1):
        if any(counts_as(name, name_of(other), frozenset()) for other, _ in groups[1:]):
            stay.add(name)
    monsters = (thing for thing in here.sheet.things if thing.type == "monster")
    roaming = {name_of(t) for t in monsters if here.room_of((t.x, t.y)) is None} & alone
    sorts = [
        (monster, count)
        for monster, count in sorted(groups, key=lambda group: -group[1])
        if (name := name_of(monster)) not in stay
        and not lore.about("monster", name).stays
        # One of a kind that has its own name, or was asked for, is in its room to guard something.
        and name not in alone - roaming
    ]
    # Each territory has a row, however few its creatures are beside their neighbours.
    homes = {name_of(monster): _territory_of(here, name_of(monster)) for monster, _ in sorts}
    sure = roaming | set({home: name for name, home in reversed(homes.items()) if home}.values())
    common = sorted(sorts, key=lambda sort: name_of(sort[0]) not in sure)[:_MOST_WANDERERS]
    if not common:
        return
    common.sort(key=lambda sort: sort[0].cost or 0)
    pack = _PACK_COST + recorded(here.sheet, "depth")
    # Four rows of a single sort would be dull, so it has three.
    signs = _DIE - _MOST_WANDERERS + (len(common) == 1)
    rows = list(map(sentence, dict.fromkeys(dealer.deal(lore.events) for _ in lore.events[:signs])))
    # With few sorts of monster, each comes again: first as a scout or two, and at last in force.
    places = _DIE - len(rows)
    turns = [index * len(common) // places for index in range(places)]
    for index, turn in enumerate(turns):
        monster, first, own_rows = common[turn][0], turns.index(turn), turns.count(turn)
        strength = pack + _MOST_WANDERERS - places + first + own_rows - 2
        most = max(1, min(_DIE, int(strength / max(1, monster.cost or 2))))
        count = 1 if name_of(monster) in alone else max(1, most * (index - first + 1) // own_rows)
        home = homes[name_of(monster)]
        row = met(monster, count, lore, dealer.deal(lore.wandering))
        rows.append(sentence(row, home and f"Only {home}; elsewhere, tracks"))
    table = [[Clause(str(roll), row)] for roll, row in enumerate(rows, 1)]
    yield Entry(WANDERING, table, facts="roll a d6 at any long halt or loud noise")


def _territory_of(here: BookMap, monster: str) -> str:
    """As in "in the east"; nothing for one that has the run of the map."""
    places = (here.sheet.generator or {}).get("territories")
    places = places if isinstance(places, dict) else {}
    for creature, place in places.items():
        if counts_as(monster, creature, frozenset(places)):
            return _PARTS.get(str(place), f"in the {place}")
    return ""
