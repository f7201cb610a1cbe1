"""Choosing lines from the lore, so that one book repeats itself as little as it can."""

from roomwright.generate.dice import Dice

_MOST_CUT = 2


class Dealer:
    """Deals each list like a pack of cards: all of its lines before any comes again.

    The maps of a dungeon cut the same packs, each deeper by its `turn`. So they seldom share a
    line, and yet a map has the same key alone as in the whole book.
    """

    def __init__(self, seed: str, turn: int) -> None:
        self._seed, self._turn = seed, turn
        self._packs: dict[tuple[str, ...], list[str]] = {}

    def deal(self, *packs: tuple[str, ...]) -> str:
        """The next line of the first pack that has any left. They begin again when all run out."""
        if not any(self._packs.get(lines, lines) for lines in packs):
            for lines in packs:
                self._packs.pop(lines, None)
        return next(filter(None, map(self.deal_once, packs)), "")

    def deal_once(self, lines: tuple[str, ...]) -> str:
        """The next of these lines, or nothing once all have been dealt."""
        if lines not in self._packs:
            pack = Dice(self._seed, " ".join(lines)).shuffled(lines)
            cut = self._turn * min(_MOST_CUT, len(pack) // 2) % max(1, len(pack))
            self._packs[lines] = (pack[cut:] + pack[:cut])[::-1]
        return self._packs[lines].pop() if self._packs[lines] else ""
