"""Choosing lines from the lore, so that one book repeats itself as little as it can."""

from roomwright.generate.dice import Dice


class Dealer:
    """Deals each list like a pack of cards: all of its lines before any comes again."""

    def __init__(self, seed: str) -> None:
        self._dice = Dice(seed, "book")
        self._packs: dict[tuple[str, ...], list[str]] = {}

    def deal(self, lines: tuple[str, ...]) -> str:
        """The next of these lines. The pack is shuffled again when it runs out."""
        if not self._packs.get(lines):
            self._packs.pop(lines, None)
        return self.deal_once(lines)

    def deal_once(self, lines: tuple[str, ...]) -> str:
        """The next of these lines, or nothing once all have been dealt."""
        if lines not in self._packs:
            self._packs[lines] = self._dice.shuffled(lines)
        return self._packs[lines].pop() if self._packs[lines] else ""
