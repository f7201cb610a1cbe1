"""Where, and how often, a drawn room may be laid."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from roomwright.errors import BadInput
from roomwright.sheet.validation import brief
from roomwright.themes.near import did_you_mean

ROOM_ROLES = ("entrance", "exit", "boss", "key", "treasure", "secret")
ONCE_IN = ("floor", "dungeon")
DEEPEST = 9_999
"""Deeper than any floor, so that it can end a range such as "3+"."""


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

    def given(self) -> dict[str, Any]:
        """Those that are not as usual, as JSON values. `read_settings` reads them back."""
        return {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in self._asdict().items()
            if value != self._field_defaults[name]
        }


NO_SETTINGS = Settings()


def depths_text(depths: tuple[int, int]) -> str:
    """Depths as they are typed: 10, 2-5 or 3+."""
    first, last = depths
    return f"{first}{'' if last == first else '+' if last == DEEPEST else f'-{last}'}"


def setting_named(text: object) -> str | None:
    """The setting that a name stands for, however it is spelled, if any.

    >>> setting_named("Dead end"), setting_named("deadEnd"), setting_named("music")
    ('dead_end', 'dead_end', None)
    """
    return _NAMES.get(re.sub(r"[\s_-]", "", _plain(text))) if isinstance(text, str) else None


def read_settings(values: Mapping[str, object], where: str) -> Settings:
    """Settings from text as people type it, or from typed values.

    None, "none" and empty text leave a setting as usual. `where` starts any complaint.

    >>> read_settings({"Role": "Boss", "depths": "2 to 5", "chance": "10%"}, "arena.txt").given()
    {'role': 'boss', 'depths': [2, 5], 'chance': 0.1}
    """
    read: dict[str, Any] = {}
    for spelling, given in values.items():
        if (name := setting_named(spelling)) is None:
            hint = did_you_mean(str(spelling)[:40], Settings._fields)
            raise BadInput(
                f"{where}: {brief(spelling)} is not a setting.{hint} "
                f"A room's settings are {', '.join(Settings._fields)}."
            )
        reader, cure = _READERS[name]
        value = _plain(given) if isinstance(given, str) else given
        if value is None or (isinstance(value, str) and value in ("", "none")):
            value = Settings._field_defaults[name]
        elif (value := reader(value)) is None:
            raise BadInput(f"{where}: {name} is {brief(given)}. {cure}")
        if read.setdefault(name, value) != value:
            raise BadInput(f"{where}: {name} is set twice, to different values. Keep one.")
    return Settings(**read)


def _plain(text: str) -> str:
    """Text without what keyboards and word processors add: capitals, quotes, a full stop."""
    import unicodedata

    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    return text.rstrip(".,;").strip("\"'\u2018\u2019\u201c\u201d ")


# Each reader gives None for a value that it cannot use.


def _role(value: object) -> str | None:
    if not isinstance(value, str):
        return None
    role = value.removesuffix(" room")
    return "entrance" if role == "start" else role if role in ROOM_ROLES else None


def _depths(value: Any) -> tuple[int, int] | None:
    if isinstance(value, str):
        # A bare "2, 5" is refused, since it could mean two floors or four.
        match = re.fullmatch(r"[\[(] ?(\d{1,9}) ?, ?(\d{1,9}) ?[\])]", value) or re.fullmatch(
            r"(\d{1,9})(?: ?(?:[-\u2010-\u2015\u2212]|to|\.\.) ?(\d{1,9})| ?([+-]))?", value
        )
        if not match:
            return None
        value = int(match[1]), DEEPEST if match.lastindex == 3 else int(match[2] or match[1])
    elif isinstance(value, range):
        value = (value.start, value.stop - 1) if value.step == 1 else None
    elif not isinstance(value, list | tuple):
        value = value, value
    if not value or len(value) != 2 or not all(map(_is_number, value)):
        return None
    first, last = value
    is_sound = 1 <= first <= last <= DEEPEST and first % 1 == last % 1 == 0
    return (int(first), int(last)) if is_sound else None


def _chance(value: Any) -> float | None:
    if isinstance(value, str):
        number = r"\d{1,9}(?:[.,]\d{1,20})?(?:e-\d{1,3})?|[.,]\d{1,20}"
        if not (match := re.fullmatch(rf"({number}) ?(?:(%)|(?:/|in) ?([1-9]\d{{0,8}}))?", value)):
            return None
        value = float(match[1].replace(",", ".")) / (100 if match[2] else int(match[3] or 1))
    return float(value) if _is_number(value) and 0 <= value <= 1 else None


def _once(value: object) -> str | None:
    span = re.sub(r"^(?:a|per) ", "", value) if isinstance(value, str) else None
    return span if span in ONCE_IN else None


def _dead_end(value: object) -> bool | None:
    word = str(value).lower() if not isinstance(value, int) or value in (0, 1) else ""
    is_yes = word in ("yes", "true", "on", "1")
    return is_yes if is_yes or word in ("no", "false", "off", "0") else None


def _is_number(value: object) -> bool:
    from numbers import Real

    return isinstance(value, Real) and not isinstance(value, bool)


_READERS: dict[str, tuple[Callable[[object], object], str]] = {
    "role": (_role, f"Use one of {', '.join(ROOM_ROLES)}, or none."),
    "depths": (
        _depths,
        f"Give one floor from 1 to {DEEPEST:,}, or the first and the last as in 2-5, "
        "or 3+ for floor 3 and all below it.",
    ),
    "chance": (_chance, "Give a share of the floors from 0 to 1, such as 0.1 or 10%."),
    "once": (_once, "Use floor or dungeon."),
    "dead_end": (_dead_end, "Use yes or no."),
}
_NAMES = {name.replace("_", ""): name for name in _READERS}
