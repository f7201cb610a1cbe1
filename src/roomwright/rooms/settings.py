"""Where, and how often, a drawn room may be laid."""

from typing import NamedTuple


class Settings(NamedTuple):
    """A room with none of them takes a plain room, at most once a floor."""

    role: str | None = None
    """It takes rooms of this role, and no plain ones."""
    depths: tuple[int, int] | None = None
    """The first and the last floor that it may appear on."""
    chance: float | None = None
    """The share of those floors that have it."""
    once: str = "floor"
    """It appears at most once in a "floor", or in a "dungeon"."""
    dead_end: bool = False
    """It has one way in, and nothing beyond it."""


NO_SETTINGS = Settings()
