"""List the widths of our font's letters, for pictures that are made without the font.

Run it when the font changes: python tools/letter_widths.py
"""

import json
from collections import defaultdict
from pathlib import Path

from roomwright.draw.fonts import own_font

TABLE = Path(__file__).parents[1] / "src" / "roomwright" / "draw" / "letter_widths.json"


def letters_by_width(bold: bool) -> dict[int, str]:
    face, letters = own_font(bold).face, defaultdict(str)
    for code in sorted(code for code, glyph in face.charToGlyph.items() if glyph):
        letters[round(face.charWidths[code])] += chr(code)
    return dict(sorted(letters.items()))


if __name__ == "__main__":
    table = {"regular": letters_by_width(False), "bold": letters_by_width(True)}
    TABLE.write_text(json.dumps(table, ensure_ascii=False) + "\n", "utf-8")
