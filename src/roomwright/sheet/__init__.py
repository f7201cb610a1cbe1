"""The sheet: the document that drawings and floors share, its limits and its file."""

from roomwright.sheet.document import Floor, Sheet
from roomwright.sheet.parts import Link, Note, Room, Square, Thing, Tile

__all__ = ["Floor", "Link", "Note", "Room", "Sheet", "Square", "Thing", "Tile"]
