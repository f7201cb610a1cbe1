"""Which files of a folder are rooms."""

import os
import re
from collections.abc import Callable, Iterator, Mapping

from roomwright.errors import BadInput
from roomwright.sheet.files import decode_text, read_bytes

_PAPERWORK = re.compile(
    r"(readme|licen[cs]e|copying)(\..*)?|(?-i:README|LICEN[CS]E|COPYING)[-_ ].*"
    r"|source(\.(txt|md|rst))?"
    r"|thumbs\.db|desktop\.ini|__macosx|~\$.*|.*~"
    r"|.*\.(toml|tsx|tsj|tx|tj|tiled-project|tiled-session)",
    re.IGNORECASE | re.DOTALL,
)
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".aseprite")
_EDITORS = (".tmx", ".tmj", ".tsx", ".tsj", ".json", ".ldtk")


def maps_in(folder: str) -> list[str]:
    """The files under a folder, by code point, which is one order on every machine.

    Paperwork, legends, hidden files and what an editor keeps beside its maps are left out.
    """
    return _maps(list(_walk(folder)), read_bytes)


def maps_among(files: Mapping[str, bytes]) -> list[str]:
    """The same choice among files that were uploaded together. A lone file is always read."""
    if len(files) == 1:
        return list(files)
    has_project = any(name.lower().endswith(".ldtk") for name in files)
    names = [
        name
        for name in sorted(files, key=lambda name: name.split("/"))
        if not any(map(_is_passed_over, name.split("/")[:-1]))
        and not (has_project and name.lower().endswith(".ldtkl"))
    ]
    return _maps(names, files.__getitem__)


def _maps(paths: list[str], content: Callable[[str], bytes]) -> list[str]:
    has_pictures = any(path.lower().endswith(_PICTURES) for path in paths)
    art = _named_by_editors(paths, content) if has_pictures else set()
    names = ((path, os.path.basename(path)) for path in paths)
    return [path for path, name in names if not _is_passed_over(name) and name not in art]


def _is_passed_over(name: str) -> bool:
    return name.startswith(".") or bool(_PAPERWORK.fullmatch(name))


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


def _named_by_editors(paths: list[str], content: Callable[[str], bytes]) -> set[str]:
    """The file names of the pictures that Tiled and LDtk files use as tile art."""
    names: set[str] = set()
    for path in paths:
        if path.lower().endswith(_EDITORS):
            try:
                text = decode_text(content(path), path)
            except BadInput:
                continue  # It is reported when its turn comes to be read.
            for value in re.findall(r'(?:source=|"(?:image|relPath)":\s?)"([^"\n]*)"', text):
                names.add(re.split(r"[/\\]", value)[-1])
    return {name for name in names if name.lower().endswith(_PICTURES)}
