"""What the key says of the things in a room: its monsters, traps, treasure and furniture."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator

from roomwright.book.dealing import Dealer
from roomwright.book.outline import Clause, Paragraph
from roomwright.book.wording import AS_NOTED, name_of, sentence
from roomwright.draw.furniture import furniture_of, pieces_of, sides_faced
from roomwright.draw.regions import hollow_of
from roomwright.sheet import Sheet, Thing
from roomwright.sheet.tiles import FLOOR
from roomwright.themes.lore import About, Lore
from roomwright.themes.nouns import listed, some, the, times

IsNoted = Callable[[Thing], bool]
"""Whether the map's own notes tell of a thing, so that a guess might contradict them."""

# Where the lore is silent, a thing's cost is all that is known of it. Each holds from this cost up.
_THREATS = ((6, "deadly"), (4, "strong"), (2, "even match"), (0, "weak"))
_WOUNDS = ((4, "a deadly wound"), (2, "a serious wound"), (0, "a light wound"))
_WORTH_OF_COST_1 = 10
_LEAST_PRIZE = 500


def grouped(things: Iterable[Thing], type: str) -> list[tuple[Thing, int]]:
    """One of each sort of thing of a type, with how many there are; the dearest first."""
    chosen = [thing for thing in things if thing.type == type]
    counts, firsts = Counter(map(name_of, chosen)), {name_of(t): t for t in reversed(chosen)}
    groups = [(firsts[name], count) for name, count in counts.items()]
    return sorted(groups, key=lambda group: -(group[0].cost or 0))


def threat_of(monster: Thing) -> str:
    """How one of them compares with an adventurer; nothing if it has no cost."""
    return "" if monster.cost is None else _by_cost(_THREATS, monster.cost)


def monsters(
    things: list[Thing], boss: Thing | None, lore: Lore, dealer: Dealer
) -> Iterator[Paragraph]:
    """Who is here and what they are doing. The boss comes first, and alone."""
    if boss is not None:
        about = lore.about("monster", name_of(boss))
        who = ", ".join(filter(None, (the(name_of(boss)), dealer.deal(about.doing))))
        yield [Clause("Boss.", sentence(who, about.text or dealer.deal(lore.bosses)))]
    groups = grouped((thing for thing in things if thing is not boss), "monster")
    if text := " ".join(_found(monster, count, lore, dealer) for monster, count in groups):
        yield [Clause("Monsters." if sum(n for _, n in groups) > 1 else "Monster.", text)]


def met(monster: Thing, count: int, lore: Lore, doing: str) -> str:
    """As in "Two ghouls, cracking a bone"."""
    return sentence(f"{some(lore, 'monster', name_of(monster), count)}, {doing}")


def _found(monster: Thing, count: int, lore: Lore, dealer: Dealer) -> str:
    about = lore.about("monster", name_of(monster))
    # The theme's lines are for those that get about, and would not suit a turret.
    others = () if about.stays and about.doing else lore.doing
    return met(monster, count, lore, dealer.deal(about.doing, others))


def traps(things: list[Thing], lore: Lore, is_noted: IsNoted) -> Iterator[Paragraph]:
    """Each sort of trap, with what gives it away, what sets it off and what it does."""
    for trap, count in grouped(things, "trap"):
        name = name_of(trap)
        about = lore.about("trap", name)
        lead = times("Trap" if name == "trap" else f"Trap: {name}", count) + "."
        if about == About() and is_noted(trap):
            yield [Clause(lead, AS_NOTED)]
            continue
        effect = about.effect or ("" if about.text else _by_cost(_WOUNDS, trap.cost or 0))
        text = sentence(
            about.text,
            about.sign,
            f"Trigger: {_run_on(about.trigger or 'stepping on its square')}",
            effect and f"Effect: {_run_on(effect)}",
        )
        yield [Clause(lead, text)]


def treasure(things: list[Thing], lore: Lore, story: str, is_noted: IsNoted) -> Paragraph:
    """Each item with its worth. One that `story` names is the prize."""
    lines = []
    for item, count in grouped(things, "item"):
        name = name_of(item)
        about = lore.about("item", name)
        is_prize = bool(re.search(rf"\b{re.escape(the(name))}\b", story, re.IGNORECASE))
        # The lore's line is written of one, so it cannot follow "two draughts".
        what = times(name, count) if about.text and count > 1 else some(lore, "item", name, count)
        worth = about.worth
        if worth is None and is_noted(item):
            lines.append(sentence(what, about.text))
            continue
        if worth is None:
            worth = max(_WORTH_OF_COST_1 * (item.cost or 1) ** 2, _LEAST_PRIZE * is_prize)
        coin = lore.coin.removesuffix("s") if worth == 1 else lore.coin
        price = f"{worth:,.10g} {coin}{' each' * (count > 1)}" if worth else "no market value"
        priced = f"{what} ({'the prize; ' * is_prize}{price})"
        lines.append(sentence(f"{priced}: {_run_on(about.text)}" if about.text else priced))
    return [Clause("Treasure.", " ".join(lines))] if lines else []


def as_drawn(sheet: Sheet) -> list[Thing]:
    """The things, with just one for each table, carpet or the like that covers several squares."""
    alike = defaultdict(list)
    props = [thing for thing in sheet.things if thing.type == "prop"]
    for thing, side in zip(props, sides_faced(props, hollow_of(sheet)), strict=True):
        if furniture_of(thing):
            alike[name_of(thing)].append((thing, side))
    firsts = {id(piece.thing) for each in alike.values() for piece in pieces_of(each)}
    return [t for t in sheet.things if t.type != "prop" or id(t) in firsts or not furniture_of(t)]


def furniture(things: list[Thing], lore: Lore, ground: Iterable[str] = ()) -> str:
    """The props and the lights as they are seen from the door, after what the `ground` shows."""
    props, lights = (
        [some(lore, type, name_of(t), count) for t, count in grouped(things, type)]
        for type in ("prop", "light")
    )
    return sentence(
        listed([*dict.fromkeys((*ground, *props))]), f"Lit by {listed(lights)}" * bool(lights)
    )


def is_litter(thing: Thing) -> bool:
    """For a thing in a passage. Furniture that was asked for there has its back to a wall."""
    return thing.type == "prop" and thing.by == "generator" and thing.facing is None


def was_asked_for(thing: Thing, sheet: Sheet) -> bool:
    """Of a passage's furniture, only this is worth a line. Besides litter, the generator puts
    none there unasked but the bars across a river, which stand in it."""
    is_dry = sheet.tile_at(thing.x, thing.y) == FLOOR
    return thing.type in ("prop", "light") and thing.by == "generator" and is_dry


def remarks(things: Iterable[Thing], lore: Lore) -> Paragraph:
    """The lore's line on each sort of prop or light that repays a search."""
    sorts = dict.fromkeys((t.type, name_of(t)) for t in things if t.type in ("prop", "light"))
    texts = {name: lore.about(type, name).text for type, name in sorts}
    return [Clause(sentence(name), sentence(text)) for name, text in texts.items() if text]


def _by_cost(table: tuple[tuple[int, str], ...], cost: float) -> str:
    return next(text for least, text in table if cost >= least)


def _run_on(text: str) -> str:
    """A sentence as it goes on after a colon."""
    text = text.replace(": ", "; ")
    starts_with_a_name = text[1:2].isupper() or text.partition(" ")[2][:1].isupper()
    return text if starts_with_a_name else text[:1].lower() + text[1:]
