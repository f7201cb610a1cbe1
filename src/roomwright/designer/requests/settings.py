"""The tables and limits that the page works from."""

from roomwright.designer import jobs, limits
from roomwright.designer.examples import EXAMPLE
from roomwright.designer.models import FormatFacts, Settings, SheetFile, ThemeFacts
from roomwright.designer.studio import Studio
from roomwright.errors import RoomwrightError
from roomwright.formats.legends.loading import BUILT_IN as LEGENDS
from roomwright.formats.writing import FORMATS, MOST_PIXELS_A_SQUARE, PAPERS
from roomwright.generate.options import LAYOUT_NAMES as ALGORITHMS
from roomwright.generate.sizes import SIZES
from roomwright.rooms.settings import DEEPEST, ROOM_ROLES
from roomwright.sheet import Sheet, tiles
from roomwright.sheet.limits import MOST_COST, MOST_WORDS_LENGTH
from roomwright.store import shelf_of
from roomwright.themes.loading import load_theme
from roomwright.themes.theme import Theme


def get_settings(studio: Studio) -> Settings:
    """Size words, themes and their kinds, formats, legends and limits."""
    themes, kinds, own_kinds, problems = [], [], [], []
    for name, source in studio.workspace.themes().items():
        try:
            themes.append(_facts(name, load_theme(source)))
        except RoomwrightError as error:
            problems.append(str(error))
    try:
        shelf = shelf_of(studio.store)
        kinds, own_kinds = list(shelf.kinds), list(shelf.own_kinds)
    except RoomwrightError as error:
        problems.append(str(error))
    return Settings(
        workspace=studio.workspace.id,
        example=EXAMPLE,
        blank=Sheet().to_dict(),
        tiles=tiles.TILE_NAMES,
        things=list(tiles.THING_TYPES),
        facings=list(tiles.FACINGS),
        sizes=SIZES,
        algorithms=list(ALGORITHMS),
        themes=themes,
        kinds=kinds,
        own_kinds=own_kinds,
        formats=_formats(),
        roles=list(ROOM_ROLES),
        papers=list(PAPERS),
        legends=list(LEGENDS),
        limits={
            "side": limits.MOST_SIDE,
            "rooms": limits.MOST_ROOMS,
            "bytes": limits.MOST_BODY_BYTES,
            "words": MOST_WORDS_LENGTH,
            "floors": limits.MOST_FLOORS,
            "depth": DEEPEST,
            "cost": MOST_COST,
            "pixels": MOST_PIXELS_A_SQUARE,
            "level": tiles.HIGHEST,
            "tall": tiles.TALL_CEILING,
        },
        problems=problems,
    )


def preview_theme(studio: Studio, name: str) -> SheetFile:
    """A furnished room of a theme, as a small sheet."""
    return jobs.theme_preview(studio.workspace.theme(name))


def _facts(name: str, theme: Theme) -> ThemeFacts:
    names: dict[str, list[str]] = {}
    for type, thing in sorted(theme.costs):
        names.setdefault(type, []).append(thing)
    for piece in theme.pieces.values():
        names.setdefault(piece.type, []).append(piece.name)
    solid = [piece.name for piece in theme.pieces.values() if piece.solid]
    return ThemeFacts(
        name=name,
        kinds=list(theme.kinds),
        locks=list(theme.locks),
        names=names,
        solid=sorted(solid),
    )


def _formats() -> list[FormatFacts]:
    offered = ("pixels", "tile_pages", "paper", "scenery")
    lines = [
        FormatFacts(
            name=line.name,
            title=line.title,
            options=["player", *(option for option in line.options if option in offered)],
            binds=line.binds,
        )
        for line in FORMATS.values()
    ]
    title = "Contact sheet: the drawing, the store and some floors"
    return [
        *lines,
        FormatFacts(name=jobs.CONTACT, title=title, options=["pixels", "theme"], binds=False),
    ]
