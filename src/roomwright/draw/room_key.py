"""The game master's key to the rooms: what each one is, what is in it and where it leads."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from roomwright.draw.inked import described
from roomwright.sheet import Note, Room, Sheet, Thing
from roomwright.sheet.tiles import DOOR_TYPES, TALL_CEILING

_ROLES = {
    "entrance": "The entrance",
    "exit": "The exit",
    "key": "Holds a key",
    "boss": "The boss's room",
    "treasure": "Treasure room",
    "secret": "Secret room",
    "lift": "Has a lift",
}
_LISTS = {name: f"{name.title()}s" for name in ("monster", "trap", "item", "prop", "light")}


class Section(NamedTuple):
    """One entry of the key."""

    heading: str
    facts: str
    paragraphs: list[str]
    room: Room | None = None


def sections(sheet: Sheet) -> Iterator[Section]:
    """An entry for each room, and a last one for whatever lies outside them all."""
    owners: dict[tuple[int, int], int] = {
        at: index for index, room in enumerate(sheet.rooms) for at in room.squares()
    }
    things: dict[int | None, list[Thing]] = defaultdict(list)
    notes: dict[int | None, list[Note]] = defaultdict(list)
    for thing in sheet.things:
        owner = owners.get((thing.x, thing.y))
        # What the map or a room's own lines show well enough is not listed again.
        in_corridor = owner is None and sheet.links and thing.type in DOOR_TYPES
        plain = thing.type in ("door", "entrance", "exit") and thing.lock is None
        if thing.name or not (plain or in_corridor):
            things[owner].append(thing)
    for note in sheet.notes:
        notes[owners.get((note.x, note.y))].append(note)
    ways = _ways(sheet)

    for index, room in enumerate(sheet.rooms):
        texts = [_without_kind(note.text, room.kind) for note in notes[index]]
        paragraphs = [*filter(None, texts), *_contents(things[index])]
        if ways[room.id]:
            paragraphs.append(f"Leads to {', '.join(ways[room.id])}.")
        yield Section(room.kind or "Room", _facts(sheet, room), paragraphs, room)
    loose = [f"At {note.x}, {note.y}: {note.text}" for note in notes[None]]
    loose += (f"At {thing.x}, {thing.y}: {described(thing)}" for thing in things[None])
    if loose:
        heading = "Between the rooms" if sheet.rooms else "Notes and things"
        yield Section(heading, "Places are column, row, counted from 0.", loose)


def _facts(sheet: Sheet, room: Room) -> str:
    facts = [f"{room.width} by {room.height}"]
    if any(sheet.ceiling_at(x, y) >= TALL_CEILING for x, y in room.squares()):
        facts.append("Tall")
    if room.role:
        facts.append(_ROLES.get(room.role, room.role))
    if room.source != "rules":
        facts.append("Pinned" if room.source == "pinned" else f"Drawn: {room.template or 'a room'}")
    return " · ".join(facts)


def _ways(sheet: Sheet) -> dict[int | str, list[str]]:
    secret = {room.id for room in sheet.rooms if room.role == "secret"}
    ways = defaultdict(list)
    for link in sheet.links:
        for here, there in ((link.a, link.b), (link.b, link.a)):
            remarks = [f"lock: {link.lock}"] * (link.lock is not None)
            remarks += ["secret"] * (there in secret)
            ways[here].append(f"{there}" + f" ({', '.join(remarks)})" * bool(remarks))
    return ways


def _without_kind(text: str, kind: str | None) -> str:
    """A note with its opening `LAB.` left off, since the heading has just said so."""
    rest = text[len(kind or "") :]
    if kind and text.upper().startswith(kind.upper()) and rest[:1] in ("", ".", ":"):
        return rest[1:].strip()
    return text


def _contents(things: Iterable[Thing]) -> Iterator[str]:
    lists: dict[str, Counter[str]] = {title: Counter() for title in (*_LISTS.values(), "Also")}
    for thing in things:
        plain = thing.type in _LISTS and thing.lock is None and thing.opens is None
        name = thing.name if plain and thing.name else described(thing)
        lists[_LISTS.get(thing.type, "Also")][name] += 1
    for title, counts in lists.items():
        if counts:
            names = (name + f" \N{MULTIPLICATION SIGN}{n}" * (n > 1) for name, n in counts.items())
            yield f"{title}: {', '.join(names)}."
