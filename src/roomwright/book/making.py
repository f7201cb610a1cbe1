"""From sheets to a book."""

from collections.abc import Sequence

from roomwright.book import tables
from roomwright.book.atlas import Atlas, BookMap, dungeon_of
from roomwright.book.dealing import Dealer
from roomwright.book.outline import Book, Chapter
from roomwright.book.rooms import RoomKey
from roomwright.book.wording import name_of
from roomwright.draw.inked import caption_of, title_of
from roomwright.sheet import Sheet
from roomwright.themes.nouns import capitalised, counted, listed, the
from roomwright.themes.theme import Theme


def make_book(
    sheets: Sequence[Sheet],
    theme: Theme | None = None,
    title: str | None = None,
    keyed: bool = True,
) -> Book:
    """The book of these sheets. `theme` gives the lore in place of each sheet's own.

    Unless `keyed`, it has the maps and their titles alone.
    """
    atlas = Atlas(sheets, theme)
    first = atlas.maps[0].given
    whole = dungeon_of(first) if len(atlas.levels) > 1 else {}
    if any(dungeon_of(each.given) != whole for each in atlas.maps):
        whole = {}
    title = title or _text(whole.get("title")) or title_of(first)
    story = _text(whole.get("story")) or (first.story or "") * (len(atlas.levels) == 1)
    chapters = []
    for here in atlas.maps:
        # A level's own title may give away who lives there, so the players do not get it.
        own = title_of(here.given) if here.given.name and keyed and len(atlas.levels) > 1 else title
        heading = title if len(atlas.maps) == 1 else own * (own != title)
        place = capitalised(here.place)
        chapter = Chapter(here.given, heading, place, here.anchor(), here.lore.square)
        chapters.append(_keyed(chapter, atlas, here, story) if keyed else chapter)
    return Book(title, story * keyed, chapters)


def _keyed(chapter: Chapter, atlas: Atlas, here: BookMap, story: str) -> Chapter:
    sheet = here.sheet
    dealer = Dealer(str(sheet.seed), here.level + here.part)
    key = RoomKey(atlas, here, dealer, f"{story} {sheet.story or ''}")
    bosses = list(key.bosses.values())
    entries = [
        *tables.throughout(here, key.common_remarks),
        *key.entries(),
        *tables.bestiary(here, bosses),
        *tables.wandering(here, bosses, dealer),
    ]
    summary = counted(len(sheet.rooms), "room")
    if bosses:
        summary += f"; the lair of {listed([the(name_of(boss)) for boss in bosses[:3]])}"
    if len(atlas.maps) > 1:
        story = (sheet.story or "") * (len(atlas.levels) > 1 and here is here.floor[0])
    return chapter._replace(
        sheet=sheet,
        is_keyed=True,
        story=story,
        caption=caption_of(sheet),
        entries=entries,
        summary=summary,
    )


def _text(value: object) -> str:
    return value if isinstance(value, str) else ""
