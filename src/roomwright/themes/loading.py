"""Finding a theme by name or path, and reading its TOML."""

import os
import re
import unicodedata
from functools import cache, lru_cache

from roomwright.errors import BadInput
from roomwright.sheet.files import StrPath, decode_text, read_bytes
from roomwright.sheet.parsing import parse_toml
from roomwright.themes.building import build_theme
from roomwright.themes.near import did_you_mean
from roomwright.themes.theme import Theme

# The names and synonyms in the files, so that words can pick a theme before any is parsed.
BUILT_IN_NAMES = {
    "facility": (
        *("facility", "station", "research station", "research facility", "bunker", "base"),
        *("sci-fi", "scifi", "science fiction"),
    ),
    "crypt": ("crypt", "catacomb", "catacombs", "necropolis", "barrow", "fantasy"),
}
BUILT_IN = tuple(BUILT_IN_NAMES)


def load_theme(name_or_path: StrPath | Theme | None = None) -> Theme:
    """A built-in theme by name, or a user's own from its file. None is `facility`.

    >>> "LAB" in load_theme().kinds
    True
    """
    if name_or_path is None:
        return _built_in(BUILT_IN[0])
    if isinstance(name_or_path, Theme):
        return name_or_path
    if not isinstance(name_or_path, str | os.PathLike):
        raise BadInput(f"{name_or_path!r} is not a theme. {_choices()}")
    path = os.fspath(name_or_path)
    if isinstance(name_or_path, str):
        name = path.strip().lower()
        if name in BUILT_IN:
            return _built_in(name)
        if not os.path.exists(path) and not re.search(r"[./\\]", path):
            if os.path.isfile(f"{path}.toml"):
                raise BadInput(f"{path!r} is not a built-in theme. For the file, say {path}.toml.")
            raise BadInput(f"{path!r} is not a theme.{did_you_mean(name, BUILT_IN)} {_choices()}")
    return _parse(read_bytes(path), path)


def built_in_text(name: str) -> str:
    """A built-in theme's file, for a user to copy."""
    path = _path_of(name)
    return decode_text(read_bytes(path), path)


def _choices() -> str:
    return f"Use {', '.join(BUILT_IN)} or the path of a .toml file."


def _path_of(name: str) -> str:
    return os.path.join(os.path.dirname(__file__), f"{name}.toml")


@cache
def _built_in(name: str) -> Theme:
    return _parse(read_bytes(_path_of(name)), f"{name}.toml")


# Keyed by content, so that a program growing many floors parses its theme once and yet sees edits.
@lru_cache(maxsize=8)
def _parse(data: bytes, where: str) -> Theme:
    # An accent typed as a mark of its own must name the same kind as one typed with its letter.
    text = unicodedata.normalize("NFC", decode_text(data, where))
    if text.lstrip().startswith(("{", "<")):
        raise BadInput(
            f"{where}: this is not a TOML file. "
            "`roomwright theme facility` prints a theme to start from."
        )
    return build_theme(parse_toml(text, where), where)
