"""The sections that serve a whole level: what holds throughout, its monsters, and who wanders."""

from collections.abc import Iterator, Sequence

from roomwright.book.atlas import BookMap, recorded
from roomwright.book.dealing import Dealer
from roomwright.book.outline import Clause, Entry
from roomwright.book.stock import grouped, met, threat_of
from roomwright.book.wording import name_of, sentence
from roomwright.sheet import Thing
from roomwright.sheet.tiles import PIT, WATER
from roomwright.themes.nouns import capitalised, is_proper

_ICE = "It bears weight, but is slick: whoever runs or fights on it may fall."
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
        Clause(sentence(tile.name), "Seen across, but not crossed on foot.")
        for char, tile in sheet.legend.items()
        if char in tiles and tile.name and tile.transparent and not tile.open
    )
    if said or remarks:
        yield Entry("Throughout", [[clause] for clause in (*said, *remarks)])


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
    lore, stay = here.lore, set(map(name_of, bosses))
    asked = (here.sheet.description or "").casefold()
    sorts = [
        (monster, count)
        for monster, count in grouped(here.sheet.things, "monster")
        if (name := name_of(monster)) not in stay
        and not lore.about("monster", name).stays
        # One of a kind that has its own name, or was asked for, is there to guard something.
        and not (count == 1 and (is_proper(name) or name in asked))
    ]
    common = sorted(sorts, key=lambda sort: -sort[1])[:_MOST_WANDERERS]
    if not common:
        return
    common.sort(key=lambda sort: sort[0].cost or 0)
    pack = _PACK_COST + recorded(here.sheet, "depth")
    events = [dealer.deal(lore.events) for _ in lore.events[: _DIE - _MOST_WANDERERS]]
    rows = list(map(sentence, dict.fromkeys(events)))
    # With few sorts of monster, each comes twice: first as a scout or two, and then in force.
    places = _DIE - len(rows)
    for index in range(places):
        monster = common[index * len(common) // places][0]
        is_last = (index + 1) * len(common) // places > index * len(common) // places
        most = max(1, min(_DIE, int((pack - 1 + index) / max(1, monster.cost or 2))))
        rows.append(
            met(monster, most if is_last else max(1, most // 2), lore, dealer.deal(lore.wandering))
        )
    table = [[Clause(str(roll), row)] for roll, row in enumerate(rows, 1)]
    yield Entry("Wandering monsters", table, facts="roll a d6 at any long halt or loud noise")
