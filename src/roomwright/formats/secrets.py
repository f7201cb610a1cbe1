"""Which squares of a sheet the players cannot know of until they find a secret door."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile

from roomwright.draw.regions import hollow_of, region_of, squares_in
from roomwright.grid import SIDES, XY, ahead, clumps
from roomwright.sheet import Link, Room, Sheet
from roomwright.sheet.tiles import DOOR_TYPES, ROCK

# A corridor that ends at anything else leads somewhere, and so gives nothing away.
_NOT_WORTH_A_CORRIDOR = (*DOOR_TYPES, "monster", "trap", "prop", "light")


def secret_squares(sheet: Sheet) -> set[XY]:
    """The covers, the secret rooms, all that lies behind them, and the dead ends left before them.

    Only open squares and pits are listed: the walls follow from those.
    """
    hidden = {(thing.x, thing.y) for thing in sheet.things if thing.type == "cover"}
    hidden.update(at for room in sheet.rooms if room.role == "secret" for at in room.squares())
    if not hidden:
        return hidden
    hollow = set(squares_in(hollow_of(sheet)))
    hidden &= hollow
    pieces = clumps(hollow - hidden)
    behind, apart = _sort_pieces(sheet, pieces, hollow, hidden)
    hidden |= behind
    hidden |= _pockets(sheet, apart, hollow - hidden, hidden)
    if (sheet.generator or {}).get("blind_ends"):
        return hidden  # One more tells nothing in a maze, where a blank in its place would.
    return hidden | _dead_ends(sheet, hollow - hidden, hidden)


def open_links(sheet: Sheet, hidden: set[XY]) -> list[Link]:
    """The links whose passage is still there once the hidden squares are gone."""
    if not hidden:
        return sheet.links
    public = set(squares_in(hollow_of(sheet))) - hidden
    owners: dict[XY, int | str] = {
        at: room.id for room in sheet.rooms for at in room.squares() if at in public
    }
    passages: dict[int | str, set[object]] = defaultdict(set)
    for index, corridor in enumerate(clumps(public - owners.keys())):
        for near in _beside(corridor):
            if near in owners:
                passages[owners[near]].add(index)
    for at, owner in owners.items():
        for near in _beside([at]):
            if owners.get(near, owner) != owner:
                passages[owner].add(frozenset((owner, owners[near])))
    return [link for link in sheet.links if passages[link.a] & passages[link.b]]


def _beside(squares: Iterable[XY]) -> Iterator[XY]:
    return ((x + dx, y + dy) for x, y in squares for dx, dy in SIDES)


def _sort_pieces(
    sheet: Sheet, pieces: list[list[XY]], hollow: set[XY], hidden: set[XY]
) -> tuple[set[XY], list[list[XY]]]:
    """The squares that only a secret leads to, and the pieces that nothing leads to."""
    piece_at = {at: index for index, piece in enumerate(pieces) for at in piece}
    known = _arrivals(sheet, piece_at)
    behind: set[XY] = set()
    apart = []
    for whole in clumps(hollow):
        parts = {piece_at[at] for at in whole if at in piece_at}
        if hidden.isdisjoint(whole):
            apart += [whole] if parts.isdisjoint(known) else []
        elif parts:
            # With no way in marked, the largest part is taken to be the side that players are on.
            known_side = parts & known or {
                max(parts, key=lambda i: (len(pieces[i]), min(pieces[i])))
            }
            behind.update(at for index in parts - known_side for at in pieces[index])
    return behind, apart


def _arrivals(sheet: Sheet, piece_at: dict[XY, int]) -> set[int]:
    """The pieces that players start in, or reach by a lift that they can see."""
    known, shafts = set(), defaultdict(list)
    for thing in sheet.things:
        if (piece := piece_at.get((thing.x, thing.y))) is not None:
            if thing.type == "entrance":
                known.add(piece)
            elif thing.type == "lift":
                shafts[thing.link].append(piece)
    if not known:
        return {piece for stops in shafts.values() for piece in stops}
    rides = defaultdict(list)
    for link, stops in shafts.items():
        for piece in stops if link is not None else ():
            rides[piece].append(link)
    todo = list(known)
    for piece in todo:
        fresh = {stop for link in rides[piece] for stop in shafts.pop(link, ())} - known
        known |= fresh
        todo += fresh
    return known


def _pockets(sheet: Sheet, apart: list[list[XY]], public: set[XY], hidden: set[XY]) -> set[XY]:
    """The cages and islands that lie inside something hidden."""
    loose = {at for piece in apart for at in piece}
    seen = public - loose
    in_hidden, in_seen = set[XY](), set[XY]()
    for room in sheet.rooms:
        own = set(room.squares())
        if not seen.isdisjoint(own):
            in_seen |= own
        elif not hidden.isdisjoint(own):
            in_hidden |= own
    pockets = loose & in_hidden
    # A drawing lists no rooms, so there a pocket is judged by what is across its wall.
    for piece in apart if not sheet.rooms else ():
        across = {(x + 2 * dx, y + 2 * dy) for x, y in piece for dx, dy in SIDES}
        if seen and seen.isdisjoint(across) and not hidden.isdisjoint(across):
            pockets.update(piece)
    return pockets - in_seen


def _dead_ends(sheet: Sheet, public: set[XY], hidden: set[XY]) -> set[XY]:
    """The corridors that would stop at a blank wall, and so point at the secret."""
    worth = {(t.x, t.y) for t in sheet.things if t.type not in _NOT_WORTH_A_CORRIDOR}
    doors = {(t.x, t.y) for t in sheet.things if t.type == "door"}
    rooms: dict[XY, Room] = {at: room for room in sheet.rooms for at in room.squares()}

    def is_passage(at: XY) -> bool:
        room = rooms.get(at)
        if room is None or at in doors:
            return True
        # A drawn room's doorway is a gap in its own wall.
        flanks = (near for near in _beside([at]) if rooms.get(near) is room and near not in public)
        return sum(near not in hidden and sheet.tile_at(*near) != ROCK for near in flanks) == 2

    left = public - _blind_passages(sheet, public, hidden, worth)
    widest = (sheet.generator or {}).get("corridor_width")
    widest = widest if widest in (2, 3) else 1
    todo = list(_beside(hidden | (public - left)))
    for at in todo:
        for row in _end_rows(at, left, widest):
            # A row of several squares inside a room is its far wall, and no corridor's end.
            is_loose = all(each not in rooms or each in doors for each in row)
            if worth.isdisjoint(row) and (is_loose or (len(row) == 1 and is_passage(at))):
                left.difference_update(row)
                todo += _beside(row)
                break
    return public - left


def _end_rows(at: XY, ground: set[XY], widest: int) -> Iterator[list[XY]]:
    """The rows through a square that span a corridor from wall to wall, with no way on beyond."""
    for side in (0, 1) if at in ground else ():
        row = [at]
        for way in (side, side + 2):
            steps = (ahead(at, way, count) for count in range(1, widest + 1))
            row += takewhile(ground.__contains__, steps)
        beyond = ([ahead(each, way) for each in row] for way in (side + 1, side + 3))
        if len(row) <= widest and any(map(ground.isdisjoint, beyond)):
            yield row


def _blind_passages(sheet: Sheet, public: set[XY], hidden: set[XY], worth: set[XY]) -> set[XY]:
    """The passages of any shape, such as a cave's, that join only one room to a secret."""
    owners: dict[XY, int | str] = {at: room.id for room in sheet.rooms for at in room.squares()}
    # What a person drew outside the rooms need not be a passage.
    pinned = set(squares_in(region_of(sheet.pinned, set().union(*sheet.pinned) - {ROCK})))
    blind: set[XY] = set()
    for passage in clumps(public - owners.keys()) if owners else ():
        around = set(_beside(passage))
        reached = {owners[at] for at in around & public if at in owners}
        is_bare = worth.isdisjoint(passage) and pinned.isdisjoint(passage)
        if len(reached) == 1 and is_bare and not hidden.isdisjoint(around):
            blind.update(passage)
    return blind
