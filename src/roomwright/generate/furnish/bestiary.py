"""Which monsters a room may hold, and which of them go about together."""

from functools import lru_cache

from roomwright.generate.creatures import counts_as, monsters_named
from roomwright.generate.furnish.tables import Table, table_of
from roomwright.generate.request import Request
from roomwright.themes.theme import Entry, Theme

STRANGER_COST = 2
"""Of a creature that the words name and the theme knows nothing like."""
_LEAST_BOSS_COST = 3
_LEADERLESS = """
    alligator ant ape baboon badger basilisk bat bear beast bee beetle bird blob boar bug cat
    centipede cockatrice cockroach crab crawler crocodile crow cube dinosaur dog eel fish fly frog
    fungus grub hand hawk hornet hound hyena insect jackal jelly leech lion lizard locust maggot
    mastiff mimic mold mole monkey mosquito moth mould mouse mushroom octopus ooze owl owlbear
    panther pig piranha plant pudding python raptor rat raven roach scarab scorpion serpent shark
    skeleton slime slug snail snake spider squid stirge termite tick tiger toad turtle vermin vine
    viper vulture warg wasp weasel wolf worg worm wyvern zombie
"""
"""Beasts and mindless things, by the last word of their names."""


class Bestiary:
    """A theme's monsters at one depth, as the words have changed them.

    `creatures` take the place of every table. The `counted` are only where they were asked for,
    if anywhere. The `barred` keep to other parts, with all that count as them among the `named`.
    """

    def __init__(
        self,
        theme: Theme,
        depth: int,
        creatures: tuple[str, ...],
        counted: frozenset[str],
        barred: frozenset[str],
        named: frozenset[str],
    ) -> None:
        self._barred, self._named = barred, named
        self.theme, self.depth, self.creatures, self.counted = theme, depth, creatures, counted
        self._bosses = theme.role_tables.get("boss", {}).get("monster", ())
        lists = [theme.tables, *(kind.tables for kind in theme.kinds.values())]
        lists += [tables for role, tables in theme.role_tables.items() if role != "boss"]
        self._common = {e.name: e for tables in lists for e in tables.get("monster", ())}
        self._typed = [entry for name in creatures for entry in self._with_kin(name)]
        self._tables: dict[tuple[str | None, str | None, bool], Table] = {}
        self._followers: dict[tuple[str, str | None, str | None, bool], Table] = {}

    def named(self, name: str) -> Entry:
        """A creature as typed, at the cost of the theme's own of that sort."""
        kin = [entry.cost for entry in self._common.values() if _is_a(entry.name, name)]
        return Entry(name, self.theme.costs.get(("monster", name)) or min(kin or [STRANGER_COST]))

    def _with_kin(self, name: str) -> list[Entry]:
        """Goblins bring a goblin archer now and then, if the theme has one."""
        kin = [e for e in self._common.values() if e.name.startswith(f"{name} ")]
        kin = [entry._replace(weight=1) for entry in kin if entry.depth <= self.depth]
        return [self.named(name)._replace(weight=3 * len(kin) or 3), *kin]

    def table(self, kind: str | None, role: str | None, is_wet: bool) -> Table:
        """Those that may lead a group in such a room."""
        key = kind, role, is_wet
        if key not in self._tables:
            entries = table_of(self.theme, "monster", kind, role, self.depth).entries
            # A theme with no monsters at all has no say in where the typed ones are.
            if self._typed and (entries or not self._common):
                entries = tuple(self._typed)
            self._tables[key] = Table.of(e for e in entries if self._may_be(e, is_wet))
        return self._tables[key]

    def _may_be(self, entry: Entry, is_wet: bool) -> bool:
        is_at_home = is_wet or entry.name not in self.theme.swimmers or entry.name in self.creatures
        is_free = entry.name not in self.counted and not self.bars(entry.name)
        return is_at_home and is_free and entry.depth <= self.depth

    def bars(self, name: str) -> bool:
        """Whether such a monster keeps to another part of the dungeon."""
        return any(counts_as(name, creature, self._named) for creature in self._barred)

    def bosses(self, kind: str | None, is_wet: bool) -> Table:
        """The theme's bosses or, on a floor of typed creatures, those that would lead them."""
        entries = table_of(self.theme, "monster", kind, "boss", self.depth).entries
        if self.creatures:
            least = 1 + max(entry.cost for entry in self._typed)
            theirs = (boss for boss in entries if boss in self._bosses and self._leads(boss.name))
            entries = tuple(boss._replace(cost=max(boss.cost, least)) for boss in theirs) or (
                Entry(_chief_of(self.creatures[0]), max(least, _LEAST_BOSS_COST + self.depth // 2)),
            )
        return Table.of(entry for entry in entries if self._may_be(entry, is_wet))

    def _leads(self, boss: str) -> bool:
        """A goblin chief keeps wolves, but where there are no goblins it does not lead them."""
        group = [entry.name for entry in self._group_of(boss) if entry.name != boss]
        is_a_stranger = any(_is_a(boss, name) for name in group)
        return any(_is_a(boss, c) or (c in group and not is_a_stranger) for c in self.creatures)

    def _group_of(self, name: str) -> list[Entry]:
        """A wizard, whom the theme lacks, keeps the company of its court wizard."""
        groups = [group for group in self.theme.groups if any(e.name == name for e in group)]
        groups = groups or [g for g in self.theme.groups if any(_is_a(e.name, name) for e in g)]
        return [entry for group in groups for entry in group]

    def followers(self, leader: str, kind: str | None, role: str | None, is_wet: bool) -> Table:
        """Those that may share a room with it: its own sort, and its group if at home there."""
        key = leader, kind, role, is_wet
        if key not in self._followers:
            here = self.table(kind, None if role == "boss" else role, is_wet).entries
            group = self._group_of(leader)
            if self._typed:
                entries = list(here)
            elif role == "boss":
                common = [e for e in group if e.name in self._common and self._may_be(e, is_wet)]
                entries = common or list(here)
            else:
                names = {leader, *(entry.name for entry in group)}
                entries = [entry for entry in here if entry.name in names]
            loners = self.theme.loners.difference(self.creatures)
            self._followers[key] = Table.of(e for e in entries if e.name not in loners)
        return self._followers[key]


_kept = lru_cache(maxsize=64)(Bestiary)


def bestiary_for(request: Request, barred: frozenset[str] = frozenset()) -> Bestiary:
    """For a part of the floor that the `barred` creatures keep out of."""
    wishes = request.wishes
    counted = {wish.name for wish in wishes.things if wish.type == "monster" and wish.name}
    counted |= {wish.monster for wish in wishes.room_wishes if wish.monster and wish.role == "boss"}
    counted.update(wishes.banned)
    counted.difference_update(wishes.creatures)
    creatures = tuple(name for name in wishes.creatures if name not in barred)
    named = monsters_named(request) if barred else frozenset()
    return _kept(request.theme, request.depth, creatures, frozenset(counted), barred, named)


def _chief_of(creature: str) -> str:
    """Those that take orders have a leader. Among the rest, one has merely grown the largest."""
    is_leaderless = creature.lower().rpartition(" ")[2] in _LEADERLESS.split()
    return f"monstrous {creature}" if is_leaderless else f"{creature} leader"


def _is_a(name: str, creature: str) -> bool:
    return f" {creature.lower()} " in f" {name.lower()} "
