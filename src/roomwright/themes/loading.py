"""Finding a theme by name or path, and reading its TOML."""

import os
import re
import tomllib
import unicodedata
from functools import cache, lru_cache

from roomwright.errors import BadInput
from roomwright.sheet.files import StrPath, decode_text, parse_toml, read_bytes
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

# What to do about tomllib's complaints, by a few words of each.
_CURES = (
    ("twice", "Each [heading] may stand only once: merge the two, or rename one."),
    ("overwrite", "This key is given twice: remove one."),
    ("Duplicate", "This key is given twice: remove one."),
    ("Invalid value", 'Put text in straight "quotes"; true and false are in small letters.'),
    ("Unclosed array", "Put a comma between the entries of the list, and ] at its end."),
    ("Unclosed inline", "Put a comma between the entries, and } at the end of the same line."),
    ("Invalid statement", "Remove the line, or put # before it to make it a comment."),
    ("Illegal character", "Close the quotes on that line."),
    ("Expected '='", 'Write key = value, with "quotes" round a key that has spaces.'),
    ("Expected ']'", 'Put "quotes" round a name that has spaces: [kinds."GUARD ROOM"].'),
    ("Expected newline", "Write one key = value a line, and decimals with a point: 0.5."),
)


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
    try:
        fields = parse_toml(text, where)
    except BadInput as error:
        # Themes are edited by people new to TOML, who need more than the parser's own complaint.
        if isinstance(complaint := error.__context__, tomllib.TOMLDecodeError):
            raise BadInput(f"{where}: {_explain(str(complaint), text)}") from None
        raise
    return build_theme(fields, where)


def _explain(complaint: str, text: str) -> str:
    if text.lstrip().startswith(("{", "<")):
        return "this is not a TOML file. `roomwright theme facility` prints a theme to start from."
    cure = next((cure for sign, cure in _CURES if sign in complaint), "Mend it there.")
    place = re.search(r" \(at (line (\d+), column \d+)\)$", complaint)
    if not place:
        return f"not valid TOML: {complaint}. The file seems cut short: close what is left open."
    line = text.split("\n")[int(place[2]) - 1].strip()
    if "\xa0" in line:
        cure = "Replace the no-break spaces on that line with ordinary ones."
    return f"{place[1]}: not valid TOML ({complaint[: place.start()]}) in `{line[:80]}`. {cure}"
