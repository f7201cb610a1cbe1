"""A walker who goes from piece to piece, gathering keys."""

from collections import defaultdict, deque

from roomwright.proof.ground import CLEAR_BIT, FREE, FREE_BIT, Ground, Label
from roomwright.proof.pieces import Pieces

NOWHERE = 0
_FREE_ONLY = bytes(code & FREE for code in range(256))


class Walker:
    """Walks as far as the rules allow, meeting each piece, lock and key once.

    A gate, which is a square with a lock or a generated cover, is a piece by itself. Locks are
    opened only when nothing else is left, and covers only on request, so that the way by which
    a piece was first reached needs neither if it can do without.
    """

    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        steps = ground.steps_within(ground.having(CLEAR_BIT))
        self.pieces = Pieces(ground, ground.having(FREE_BIT), *steps)
        self.came_from: dict[int, int] = {}
        """For each piece entered, the one before it."""
        self.held: dict[Label, int] = {}
        """For each key, the piece where it was found."""
        self.stopped: dict[int, int] = {}
        """For each gate come to and not passed, the piece before it."""

        self._gates: dict[int, int] = {}
        self._beside: defaultdict[int, list[int]] = defaultdict(list)
        self._keys: defaultdict[int, list[Label]] = defaultdict(list)
        self._links: defaultdict[int, list[Label]] = defaultdict(list)
        self._stops: defaultdict[Label, list[int]] = defaultdict(list)
        self._lacking: dict[int, int] = {}
        self._waiting: defaultdict[Label, list[int]] = defaultdict(list)
        self._unlocked: deque[int] = deque()
        self._at_covers: list[int] = []
        self._knows_covers = False
        self._chart()

    def _chart(self) -> None:
        ground, at = self.ground, self.pieces.at
        for spot in sorted({*ground.locks, *ground.covers}):
            if ground.tiles[spot] & FREE:
                gate = at(spot)
                self._gates[gate] = spot
                for near in map(at, ground.steps_from(spot)):
                    self._beside[gate].append(near)
                    self._beside[near].append(gate)
        for stand, keys in ground.keys_by_stand().items():
            self._keys[at(stand)] += [key.label for key in keys]
        for link, spots in ground.lifts.items():
            for spot in spots:
                if ground.tiles[spot] & FREE:
                    self._links[at(spot)].append(link)
                    self._stops[link].append(at(spot))

    def set_out(self, spot: int) -> None:
        """Walk from a square, passing no generated cover."""
        if self.ground.tiles[spot] & FREE:
            start = self.pieces.at(spot)
            if start in self._gates:
                self._stop_at(start, NOWHERE)
            else:
                self._explore(start, NOWHERE)
            self._pass_gates()

    def find_covers(self) -> None:
        """Walk on through the covers too."""
        self._knows_covers = True
        self._unlocked.extend(self._at_covers)
        self._at_covers.clear()
        self._pass_gates()

    def _explore(self, piece: int, before: int) -> None:
        """Enter a piece and all that lies open from it."""
        self.came_from[piece] = before
        entered = [piece]
        for piece in entered:
            for label in self._keys.get(piece, ()):
                self._take(label, piece)
            onward = list(self._beside.get(piece, ()))
            for link in self._links.get(piece, ()):
                onward += self._stops.pop(link, ())
            for near in onward:
                if near in self.came_from or near in self.stopped:
                    continue
                if near in self._gates:
                    self._stop_at(near, piece)
                else:
                    self.came_from[near] = piece
                    entered.append(near)

    def _stop_at(self, gate: int, before: int) -> None:
        self.stopped[gate] = before
        lacking = self.lacks(self._gates[gate])
        self._lacking[gate] = len(lacking)
        for label in lacking:
            self._waiting[label].append(gate)
        if not lacking:
            self._unlocked.append(gate)

    def _take(self, label: Label, piece: int) -> None:
        self.held.setdefault(label, piece)
        for gate in self._waiting.pop(label, ()):
            self._lacking[gate] -= 1
            if not self._lacking[gate]:
                self._unlocked.append(gate)

    def _pass_gates(self) -> None:
        while self._unlocked:
            gate = self._unlocked.popleft()
            if self._gates[gate] in self.ground.covers and not self._knows_covers:
                self._at_covers.append(gate)
            else:
                self._explore(gate, self.stopped.pop(gate))

    def lacks(self, spot: int) -> list[Label]:
        """The locks on a square to which the walker has no key."""
        return [label for label in self.ground.locks.get(spot, ()) if label not in self.held]

    def has_been(self, spot: int) -> bool:
        """Whether the walker has stood on a square."""
        return bool(self.ground.tiles[spot] & FREE) and self.pieces.at(spot) in self.came_from

    def has_been_everywhere(self) -> bool:
        """Whether no free square is left."""
        return len(self.came_from) == self.pieces.count

    def footprints(self) -> bytearray:
        """A layer with 1 on each square stood on."""
        layer = self.ground.tiles.translate(_FREE_ONLY)
        if not self.has_been_everywhere():
            for start, end in self.pieces.stretches_outside(self.came_from):
                layer[start:end] = bytes(end - start)
        return layer
