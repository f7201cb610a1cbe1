"""The rules that a sheet, and beyond those a generated floor, must keep."""

from collections.abc import Iterator, Sequence

from roomwright.errors import BadInput
from roomwright.proof.ground import FREE, OPEN_BIT, ROCK_BIT, Ground
from roomwright.proof.obstacles import cure_for, shut_locks
from roomwright.proof.packed import marked, unpack, widened
from roomwright.proof.reach import missed
from roomwright.proof.verdict import Fault, Verdict
from roomwright.proof.walker import Walker
from roomwright.sheet import Sheet
from roomwright.sheet.document import char_at

Findings = Iterator[tuple[str, list[int]]]


def prove(sheets: Sequence[Sheet]) -> Verdict:
    """Judge one sheet, or the sheets of one floor together.

    >>> from roomwright.sheet import Thing
    >>> ends = [Thing("entrance", 0, 0), Thing("exit", 2, 0)]
    >>> prove([Sheet(squares=["..."], things=ends)]).sound
    True
    >>> prove([Sheet(squares=["...#."], things=ends)]).faults[0].squares
    [(0, 4, 0)]
    """
    if not sheets:
        raise BadInput("There is nothing to check. Give at least one sheet.")
    ground = Ground(sheets)
    findings = [*_ends(ground), *_walk(ground), *_outline(ground)]
    return Verdict([Fault(text, list(map(ground.place, spots))) for text, spots in findings])


def _ends(ground: Ground) -> Findings:
    entrances = ground.entrances
    if not entrances:
        yield 'There is no entrance. Add a thing of type "entrance".', []
    elif len(entrances) > 1:
        text = f"There are {len(entrances):,} entrances, at {ground.where(entrances)}. Keep one."
        yield text, entrances
    if not ground.exits:
        yield 'There is no exit. Add a thing of type "exit".', []
    for name, spots in (("entrance", entrances), ("exit", ground.exits)):
        if blocked := [spot for spot in spots if not ground.tiles[spot] & FREE]:
            text = f"The {name} at {ground.where(blocked)} cannot be stood on."
            yield f"{text} Move it to an open square with no solid thing.", blocked


def _walk(ground: Ground) -> Findings:
    if len(ground.entrances) != 1 or not ground.tiles[ground.entrances[0]] & FREE:
        return
    walker = Walker(ground)
    walker.set_out(ground.entrances[0])
    plain_way_out = any(map(walker.has_been, ground.exits))
    covers = sorted(ground.covers.intersection(map(walker.pieces.first_spot, walker.stopped)))
    walker.find_covers()
    footprints = walker.footprints()

    if walker.stopped:
        yield from shut_locks(walker)
    sealed = [
        ground.spot(page, x, y) for page, sheet in enumerate(ground.sheets) for x, y in sheet.sealed
    ]
    if not walker.has_been_everywhere():
        yield from _lost_squares(walker, footprints, set(sealed))
    if lost := [s for s in ground.exits if ground.tiles[s] & FREE and not footprints[s]]:
        yield f"The exit at {ground.where(lost)} is out of reach. Open a way to it.", lost
    if not plain_way_out and any(footprints[spot] for spot in ground.exits):
        text = f"The way to the exit needs a secret door, of those at {ground.where(covers)}."
        yield f"{text} Make it a plain door, or open another way.", covers
    if sealed:
        yield from _false_seals(walker, footprints, sealed)
    yield from _rooms_not_entered(ground, footprints)


def _lost_squares(walker: Walker, footprints: bytearray, sealed: set[int]) -> Findings:
    ground = walker.ground
    lost = [spot for spot in missed(ground, footprints) if spot not in sealed]
    if lost:
        # One square of each piece says more than the first few squares of the first.
        firsts: dict[int, int] = {}
        for spot in lost:
            firsts.setdefault(walker.pieces.at(spot), spot)
        count = "1 square is" if len(lost) == 1 else f"{len(lost):,} squares are"
        start = "at" if len(firsts) == len(lost) else "starting at"
        text = f"{count} out of reach, {start} {ground.where(list(firsts.values()))}."
        yield f"{text} {cure_for(walker, lost, footprints)}", lost


def _false_seals(walker: Walker, footprints: bytearray, sealed: list[int]) -> Findings:
    """`sealed` excuses only what a drawing shuts off with its own walls, pits and heights."""
    ground = walker.ground
    locked = set(map(walker.pieces.first_spot, walker.stopped))
    if false := [spot for spot in sealed if footprints[spot] or spot in locked]:
        text = f"Only a lock, or nothing, shuts off the sealed squares at {ground.where(false)}."
        yield f'{text} Take them out of "sealed".', false

    drawn = bytearray(ground.size)
    for page, sheet in enumerate(ground.sheets):
        for room in sheet.rooms if sheet.sealed else ():
            if room.source in ("store", "prefab"):
                for start in ground.box_rows(page, room):
                    drawn[start : start + room.width] = b"\1" * room.width
    strays = []
    for spot in sealed:
        if not drawn[spot]:
            page, x, y = ground.place(spot)
            sheet = ground.sheets[page]
            if sheet.generator is not None and char_at(sheet.pinned, x, y) == " ":
                strays.append(spot)
    if strays:
        text = f"The sealed squares at {ground.where(strays)} belong to no drawing."
        yield f'{text} Take them out of "sealed", and join them up or fill them in.', strays


def _rooms_not_entered(ground: Ground, footprints: bytearray) -> Findings:
    for page, sheet in enumerate(ground.sheets):
        for room in sheet.rooms if sheet.generator is not None else ():
            if footprints[ground.spot(page, room.x + room.width // 2, room.y + room.height // 2)]:
                continue
            rows = ground.box_rows(page, room)
            if all(footprints.find(1, start, start + room.width) < 0 for start in rows):
                text = f"Room {room.id} at {ground.where(rows[:1])} is never entered."
                yield f"{text} Open a way into it.", [rows[0]]


def _outline(ground: Ground) -> Findings:
    """A floor's rows are all one length, and none of its open squares touches rock."""
    floors = [sheet.generator is not None for sheet in ground.sheets]
    if not any(floors):
        return
    for page, sheet in enumerate(ground.sheets):
        width = ground.widths[page]
        if floors[page] and min(map(len, sheet.squares), default=width) < width:
            ends = [
                ground.spot(page, len(row), y)
                for y, row in enumerate(sheet.squares)
                if len(row) < width
            ]
            yield f"Rows stop short at {ground.where(ends)}. Pad each to {width} with spaces.", ends

    if bare := (widened(ground.packed, ground.stride) >> ROCK_BIT) & ground.having(OPEN_BIT):
        spots = [s for s in marked(unpack(bare, ground.size)) if floors[ground.place(s)[0]]]
        if spots:
            text = f"Open squares touch undrawn rock or the edge at {ground.where(spots)}."
            yield f"{text} Put a wall on every side of them, corners too.", spots
