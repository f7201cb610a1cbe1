"""A title and a short story for each floor and for a whole dungeon, true to what is in them."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from roomwright.generate.dice import Dice
from roomwright.generate.wishes import Wishes
from roomwright.sheet import Floor, Room, Sheet, Thing
from roomwright.themes.carrying import lore_to_carry
from roomwright.themes.lore import SLOT, Lore
from roomwright.themes.nouns import as_title, capitalised, listed, many, plural, some, the
from roomwright.themes.theme import Theme

Facts = dict[str, str]
"""What fills each slot, such as `{boss}`. A slot that nothing fills is missing."""

_MOST_TELLING = ("boss", "prize", "creatures")
_LEAST_PRIZE_COST = 3
_FULL_STOPS = (". ", "! ", "? ")
_PLAIN = Lore()


def tell_story(
    dungeon: Sequence[Sequence[Floor]],
    theme: Theme,
    wishes: Wishes,
    seed: str,
    title: str | None = None,
) -> None:
    """Give each sheet of `dungeon[floor][part]` its `name` and its `story`.

    `title` overrules, and otherwise a name that the first sheet has from its drawing stays. With
    several floors, `generator["dungeon"]` has the title and the story of them all.
    """
    lore, dice = theme.lore, Dice(seed, "story")
    words = {"place": theme.name if theme.name.isalpha() else "dungeon"}
    words |= {name: dice.pick(each) for name, each in lore.words.items()}
    words |= {"place": wishes.place} if wishes.place else {}
    words |= {"usual_place": words["place"]} if _is_usual(wishes.place, theme) else {}
    every = [sheet for sheets in dungeon for sheet in sheets]
    facts = words | _facts(every, lore, wishes)
    facts |= _goals(every, dungeon[-1], lore, wishes)
    # A rescue is reason enough to go in, so the theme makes up no other.
    hooks = ["rescues"] * ("captive" in facts)
    hooks += ["hooks"] * ("prize" in facts or not hooks)
    teller = _Teller(lore, dice)
    given = title or every[0].name
    made = as_title(teller.title(facts, wishes.place or ""))
    whole = {"title": given or made, "story": teller.story(("past", "present", *hooks), facts)}

    for number, sheets in enumerate(dungeon, 1):
        name, story = whole["title"], whole["story"]
        if len(dungeon) > 1:
            facts = words | _facts(sheets, lore, wishes)
            name = given or as_title(teller.line("floor_titles", facts) or f"{made} {number}")
            parts = ["deeper", "present"] if number > 1 else ["present"]
            parts += ["hooks"] * (number == 1 and "rescues" not in hooks)
            if wishes.climbs:
                # The theme's names and stories are those of floors that are dug.
                name, parts = given or _storey(number, len(dungeon)), parts[number > 1 :]
            story = teller.story(parts, facts)
        for sheet in sheets:
            sheet.name, sheet.story = name, story
            record = sheet.generator if sheet.generator is not None else {}
            if len(dungeon) > 1:
                record["dungeon"] = whole | {"floors": len(dungeon)}
                record["dungeon"] |= {"climbs": True} if wishes.climbs else {}
            if carried := lore_to_carry(theme, sheet):
                record["lore"] = carried


def _is_usual(place: str | None, theme: Theme) -> bool:
    """Whether it is the sort of place that the theme is about: a keep, but not an inn."""
    usual = (theme.name, *theme.lore.words.get("place", ()), *theme.lore.usual_places)
    head = (place or theme.name).partition(" of ")[0]
    return any(f" {plural(head)}".endswith(f" {plural(each)}") for each in usual)


def _storey(number: int, floors: int) -> str:
    if number in (1, floors):
        return "The Ground Floor" if number == 1 else "The Top Floor"
    flights = "one flight" if number == 2 else some(_PLAIN, "", "flight", number - 1)
    return "The Middle Floor" if floors == 3 else as_title(f"{flights} up")


class _Teller:
    """Picks lines from the lore, and none twice while there are others."""

    def __init__(self, lore: Lore, dice: Dice) -> None:
        self.lore, self.dice = lore, dice
        self.used: set[str] = set()

    def story(self, parts: Sequence[str], facts: Facts) -> str:
        untold = [fact for fact in _MOST_TELLING if fact in facts]
        return " ".join(filter(None, [self.line(part, facts, untold) for part in parts]))

    def title(self, facts: Facts, typed: str) -> str:
        """One that leaves the `typed` name of the place as it is: no second owner or adjective."""
        lines = _lines_for(self.lore, "titles", frozenset(facts), ())
        suited = [line for line in lines if _suits(line, typed)]
        return self._filled(suited, facts) if suited else f"the {facts['place']}"

    def line(self, part: str, facts: Facts, untold: list[str] | None = None) -> str:
        """A filled line. It names the first of `untold` that it can, which is then struck off."""
        lines = _lines_for(self.lore, part, frozenset(facts), tuple(untold or ()))
        return self._filled(lines, facts, untold) if lines else ""

    def _filled(self, lines: Sequence[str], facts: Facts, untold: list[str] | None = None) -> str:
        line = self.dice.pick([line for line in lines if line not in self.used] or lines)
        self.used.add(line)
        # The words and the slots of a line take turns.
        pieces = SLOT.split(line)
        if untold:
            untold[:] = [fact for fact in untold if fact not in pieces[1::2]]
        for index in range(1, len(pieces), 2):
            fact, starts_a_sentence = facts[pieces[index]], pieces[index - 1].endswith(_FULL_STOPS)
            pieces[index] = capitalised(fact) if starts_a_sentence else fact
        return capitalised("".join(pieces))


def _suits(title: str, place: str) -> bool:
    before, _, after = title.replace("{usual_", "{").partition("{place}")
    is_owned, is_plain = "'" in place, before.lower() in ("", "the ")
    if " of " in place:
        return False  # "The tomb of the sun king" is a title already.
    if is_owned:
        return is_plain and not after.startswith(" of ")
    return is_plain or " " not in place or before.endswith("'s ")


@lru_cache(maxsize=1024)
def _lines_for(
    lore: Lore, part: str, known: frozenset[str], untold: tuple[str, ...]
) -> tuple[str, ...]:
    """The lines that can be filled. If any name one of `untold`, just those that name the first."""
    for source in (lore, _PLAIN):
        if lines := [
            line for line in getattr(source, part) if known.issuperset(SLOT.findall(line))
        ]:
            break
    for fact in untold:
        if telling := [line for line in lines if f"{{{fact}}}" in line]:
            return tuple(telling)
    return tuple(lines)


def boss_in(room: Room, things: Sequence[Thing]) -> Thing | None:
    """The dearest monster in a room's box."""
    xs, ys = range(room.x, room.x + room.width), range(room.y, room.y + room.height)
    inside = [t for t in things if t.type == "monster" and t.x in xs and t.y in ys]
    return max(inside, key=lambda thing: thing.cost or 0, default=None)


def _facts(sheets: Sequence[Sheet], lore: Lore, wishes: Wishes) -> Facts:
    """What the story may name. Of several bosses, the deepest is the one that matters."""
    facts: Facts = {}
    named: dict[str, list[Thing]] = {"monster": [], "key": []}
    boss = None
    for sheet in sheets:
        stock = [thing for thing in sheet.things if thing.type in named]
        for thing in stock:
            if thing.name:
                named[thing.type].append(thing)
        lairs = [room for room in sheet.rooms if room.role == "boss"]
        if lairs and (found := boss_in(lairs[-1], stock)) and found.name:
            boss = found.name
            facts |= {"boss": the(boss), "lair": f"the {_unowned(lairs[-1])}"}
    if creatures := _creatures(named["monster"], boss, wishes):
        facts["creatures"] = listed([many(lore, "monster", name) for name in creatures])
    if named["key"]:
        facts["key"] = the(named["key"][-1].name or "key")
    return facts


def _unowned(lair: Room) -> str:
    """The lich waits in the tomb, and not in the lich's tomb."""
    return (lair.label or "depths").lower().rpartition("'s ")[2]


def _creatures(monsters: list[Thing], boss: str | None, wishes: Wishes) -> list[str]:
    """Those asked for, or else the sort that makes up most of the danger."""
    counts = Counter([thing.name or "" for thing in monsters])
    if asked := [name for name in wishes.creatures if name in counts]:
        return asked[:2]
    costs = {thing.name: thing.cost or 1 for thing in monsters}
    several = [name for name, count in counts.items() if count > 1 and name != boss]
    return [max(several, key=lambda name: counts[name] * costs[name])] if several else []


def _goals(every: Sequence[Sheet], deepest: Sequence[Sheet], lore: Lore, wishes: Wishes) -> Facts:
    """What the party goes in for: those to be rescued, and the item asked for. With neither, it is
    the most precious thing on the deepest floor that there is only one of."""
    counts = Counter([(thing.type, thing.name) for sheet in every for thing in sheet.things])
    goals: Facts = {}
    held = {name: count for name in wishes.captives if (count := counts["prop", name])}
    if names := [the(plural(name) if count > 1 else name) for name, count in held.items()]:
        goals["captive"] = listed(names)
    if asked := [w.item for w in wishes.room_wishes if w.item and counts["item", w.item]]:
        return goals | {"prize": the(asked[-1])}
    items = (t for sheet in deepest for t in sheet.things if t.type == "item" and t.name)
    rare = [t for t in items if (t.cost or 0) >= _LEAST_PRIZE_COST and counts["item", t.name] == 1]
    best = max(rare, key=lambda t: (lore.about("item", t.name).worth or 0, t.cost), default=None)
    return {"prize": the(best.name or "")} if best and not goals else goals
