"""How a store knows a sheet: by its id, or else by its path from the store's folder."""

import os
from contextlib import suppress

from roomwright.sheet import Sheet


def sheet_id(store_path: str, sheet: Sheet) -> str | None:
    """A sheet's identity in a store, if it has an id or a file."""
    if sheet.id:
        return storable(sheet.id)
    return relative_path(store_path, sheet.path) if sheet.path else None


def relative_path(store_path: str, path: str) -> str:
    """A path that stays the same when the store and the file move together, to any system."""
    real = os.path.realpath(path)
    with suppress(ValueError):  # Windows has no path from one drive to another.
        real = os.path.relpath(real, _folder(store_path))
    return storable(real.replace(os.sep, "/"))


def source_path(store_path: str, relative: str) -> str:
    """Where a remembered path leads now."""
    return os.path.normpath(os.path.join(_folder(store_path), relative))


def is_gone(path: str) -> bool:
    """Whether a sheet's file is no longer there. `FILE#NAME` is one map of a file."""
    return not any(map(os.path.exists, (path, path.rpartition("#")[0])))


def _folder(store_path: str) -> str:
    return os.path.dirname(os.path.realpath(store_path))


def storable(text: str) -> str:
    """File names may hold bytes that are not UTF-8, which SQLite's text cannot."""
    return text.encode(errors="backslashreplace").decode()
