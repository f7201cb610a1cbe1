"""The list of rooms that is being read, of which one link or one "it" may speak as a whole."""

from dataclasses import dataclass, field

from roomwright.words.drafts import Draft
from roomwright.words.phrases import Phrase
from roomwright.words.terms import BEYOND, LISTING, Link, Part

LOOKED_BACK = 30
"""How many earlier drafts a word may refer to, which bounds the work on a long text."""


@dataclass
class RoomList:
    """The rooms of the list just read."""

    rooms: list[Draft] = field(default_factory=list)
    is_closed: bool = False
    """Whether the last phrase came after an "and"."""
    is_had: bool = False
    """Whether they are what a room has: "a hall with a kitchen and a pantry"."""
    ends_in_a_pair: bool = False
    """Whether the last has no article of its own: "a kitchen and larder"."""
    ends_apart: bool = False
    """Whether the last has an article that the others lack: "hall, study and a pantry"."""

    @property
    def fellows(self) -> list[Draft]:
        """Those that a link after the last one is said of."""
        pair = self.rooms[-2:]
        shares_an_article = self.ends_in_a_pair and any(map(_has_an_article, pair[:1]))
        return pair if shares_an_article and not self.is_had else self.rooms

    def sharing(self, phrase: Phrase) -> list[Draft]:
        """The others that a phrase places: in "a kitchen and a pantry off the hall" both are."""
        link = phrase.link
        shares = link is Link.OFF or (self.ends_in_a_pair and link in (*BEYOND, Link.NEXT))
        shares &= not any(room.wish.hidden or room.wish.locked for room in self.rooms[-1:])
        shares &= not self.ends_apart or phrase.head is Part.PRONOUN
        return self.fellows[:-1] if self.is_closed and shares else []

    def add(self, draft: Draft, phrase: Phrase, link: Link, previous: Draft | None) -> None:
        """Go on with the list, or start another."""
        is_bare = bool(previous and previous.wish.count == 1 and not _has_an_article(previous))
        is_counted = bool(previous and previous.wish.count > 2 and "vague" not in previous.marks)
        self.ends_apart = phrase.has(Part.ARTICLE) and (
            is_counted or (is_bare and len(self.rooms) > 1)
        )
        self.is_closed = phrase.link is Link.AND and previous is not None
        self.ends_in_a_pair = self.is_closed and not phrase.determiners and not phrase.plural
        if (draft.is_crowd and link is Link.COMMA) or (
            phrase.head is Part.PRONOUN and link is Link.BEFORE
        ):
            self.rooms = []
        elif not draft.loose:
            if link not in LISTING:
                is_its = previous is not None and not (phrase.parted and previous.loose)
                self.is_had = link is Link.WITH and is_its
            goes_on = link in LISTING and previous
            self.rooms = [*self.rooms[-LOOKED_BACK:], draft] if goes_on else [draft]

    def lies_round(self, recent: list[Draft], is_plural: bool) -> Draft | None:
        """What "it" is in "a hall with a kitchen and a pantry off it": neither of the two."""
        fellows = [draft.now for draft in self.fellows] if self.is_closed else []
        if hub := next((draft for draft in fellows[:-1] if _is_a_centre(draft)), None):
            return hub
        outer = next((draft for draft in recent if draft not in fellows), None)
        if not (fellows and outer):
            return None
        # Nor is it the cells of "a hall with cells and pens round it".
        are_many = not is_plural and fellows[0].wish.count > 1
        is_none_of_them = fellows[2:] or self.ends_in_a_pair or self.is_had or are_many
        return outer if "hub" in outer.marks or (is_none_of_them and not outer.loose) else None


def _has_an_article(draft: Draft) -> bool:
    return draft.quote.lower().startswith(('"a ', '"an ', '"the ', '"one ', '"1 '))


def _is_a_centre(draft: Draft) -> bool:
    return "hub" in draft.marks or "central" in draft.marks
