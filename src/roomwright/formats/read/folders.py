"""Which files of a folder are rooms."""

import os
import re
from collections.abc import Iterator

from roomwright.errors import BadInput
from roomwright.sheet.files import read_bytes

_PAPERWORK = re.compile(
    r"(readme|licen[cs]e|copying)(\..*)?|(?-i:README|LICEN[CS]E|COPYING)[-_ ].*"
    r"|source(\.(txt|md|rst))?"
    r"|thumbs\.db|desktop\.ini|__macosx|~\$.*|.*~"
    r"|.*\.(toml|tsx|tsj|tx|tj|tiled-project|tiled-session)",
    re.IGNORECASE | re.DOTALL,
)
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".aseprite")
_EDITORS = (".tmx", ".tmj", ".tsx", ".tsj", ".json", ".ldtk")


def maps_in(folder: str) -> Iterator[str]:
    """The files under a folder, by code point, which is one order on every machine.

    Paperwork, legends, hidden files and what an editor keeps beside its maps are left out.
    """
    entries = list(_walk(folder))
    pictures = [path for path in entries if path.lower().endswith(_PICTURES)]
    art = _named_by_editors(entries) if pictures else set()
    for path in entries:
        name = os.path.basename(path)
        if not _PAPERWORK.fullmatch(name) and name not in art:
            yield path


def _walk(folder: str) -> Iterator[str]:
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
    except OSError as error:
        raise BadInput(
            f"{folder}: cannot be listed ({error.strerror}). Check its permissions."
        ) from None
    for entry in entries:
        if entry.name.startswith("."):
            continue
        if entry.is_dir(follow_symlinks=False):
            # An LDtk project reads the levels in the folder of its own name.
            if not _PAPERWORK.fullmatch(entry.name) and not os.path.isfile(f"{entry.path}.ldtk"):
                yield from _walk(entry.path)
        elif os.path.isfile(entry.path) or not os.path.exists(entry.path):
            yield entry.path  # A broken link too, so that it is reported.


def _named_by_editors(paths: list[str]) -> set[str]:
    """The file names of the pictures that Tiled and LDtk files use as tile art."""
    names: set[str] = set()
    for path in paths:
        if path.lower().endswith(_EDITORS):
            try:
                text = read_bytes(path).decode(errors="replace")
            except BadInput:
                continue  # It is reported when its turn comes to be read.
            for value in re.findall(r'(?:source=|"(?:image|relPath)":\s?)"([^"\n]*)"', text):
                names.add(re.split(r"[/\\]", value)[-1])
    return {name for name in names if name.lower().endswith(_PICTURES)}
