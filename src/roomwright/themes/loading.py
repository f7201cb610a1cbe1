"""Finding a theme by name or path, and reading its TOML."""

import os
import re
import unicodedata
from functools import cache, lru_cache

from roomwright.errors import BadInput
from roomwright.sheet.files import StrPath, decode_text, read_bytes
from roomwright.sheet.parsing import parse_toml
from roomwright.sheet.parts import Fields
from roomwright.themes.building import build_theme, check_version
from roomwright.themes.extending import extended
from roomwright.themes.near import did_you_mean
from roomwright.themes.packaged import packaged_toml
from roomwright.themes.section import shown
from roomwright.themes.theme import Theme

# The names and synonyms in the files, so that words can pick a theme before any is parsed.
BUILT_IN_NAMES = {
    "facility": (
        *("facility", "station", "research station", "research facility", "bunker", "base"),
        *("sci-fi", "scifi", "science fiction"),
    ),
    "crypt": ("crypt", "catacomb", "catacombs", "necropolis", "barrow", "fantasy"),
    "cave": ("cave", "cave system"),
    "stronghold": ("stronghold", "castle", "fortress"),
    "sewer": ("sewer", "sewers"),
}
BUILT_IN = tuple(BUILT_IN_NAMES)
MOST_FILES = 8
"""The longest line of files that extend each other."""

_Source = tuple[bytes, str]
"""A theme file's content, and its path."""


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
    return _built(_with_bases(path))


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
    return build_theme(_built_in_fields(name), f"{name}.toml", name)


def _built_in_fields(name: str) -> Fields:
    return packaged_toml(_path_of(name))


def _with_bases(path: str) -> tuple[_Source, ...]:
    """A user's file, then the file that it extends, and so on."""
    files = [(read_bytes(path), path)]
    while (base := _parse(*files[-1]).get("extends")) is not None:
        where = files[-1][1]
        if not isinstance(base, str):
            raise BadInput(f"{where}: extends: {shown(base)} is not a theme. {_choices()}")
        if base.strip().lower() in BUILT_IN:
            break
        path = os.path.join(os.path.dirname(where), base.strip().replace("\\", "/"))
        if not os.path.isfile(path):
            hint = did_you_mean(base.strip(), BUILT_IN)
            raise BadInput(
                f"{where}: extends: {shown(base)} is not a theme, nor a file beside this one."
                f"{hint} {_choices()}"
            )
        if any(os.path.samefile(path, seen) for _, seen in files):
            raise BadInput(f"{where}: extends: {shown(base)} leads back to this file. {_choices()}")
        if len(files) == MOST_FILES:
            raise BadInput(
                f"{where}: extends: over {MOST_FILES} files extend each other. Merge some."
            )
        files.append((read_bytes(path), path))
    return tuple(files)


# Keyed by content, so that a program growing many floors builds its theme once and yet sees edits.
@lru_cache(maxsize=MOST_FILES)
def _built(files: tuple[_Source, ...]) -> Theme:
    """Each file is built in turn from the first base up, so a mistake is told of its own file."""
    base = _parse(*files[-1]).get("extends", "").strip().lower() or None
    fields = _built_in_fields(base) if base else None
    for data, where in reversed(files):
        own = _parse(data, where)
        fields = own if fields is None else extended(fields, own)
        theme = build_theme(fields, where, base)
    return theme


@lru_cache(maxsize=MOST_FILES)
def _parse(data: bytes, where: str) -> Fields:
    # An accent typed as a mark of its own must name the same kind as one typed with its letter.
    text = unicodedata.normalize("NFC", decode_text(data, where))
    if text.lstrip().startswith(("{", "<")):
        raise BadInput(
            f"{where}: this is not a TOML file. "
            "`roomwright theme facility` prints a theme to start from."
        )
    fields = parse_toml(text, where)
    check_version(fields, where)
    return fields
