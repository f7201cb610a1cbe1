"""The .des files of Dungeon Crawl Stone Soup. Each vault is a sheet.

The game rolls dice over a vault's glyphs. A drawn room is one drawing, so the roll is fixed:
a glyph stays itself if it may, and is otherwise open ground if it may be.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice

from roomwright.formats.legends import Legend, Meaning
from roomwright.formats.legends.loading import built_in
from roomwright.formats.read.canvas import Canvas, check_size
from roomwright.formats.read.cells import glyph_meaning, unknown_glyph
from roomwright.formats.read.levels import Level, gather, spend
from roomwright.formats.source import Source
from roomwright.sheet import Sheet
from roomwright.sheet.limits import MOST_LINES
from roomwright.sheet.tiles import PIT, WALL

_DIRECTIVE = re.compile(r"([A-Z]{3,12}):\s*(.*)")
_RULE = re.compile(r"(\S[^=:]*+)[=:]\s*(.*)")
_MOST_RULES = 1_000
# A feature is drawn as the glyph of the first of these that is a word of its name.
_FEATURES = {
    "+": "door gate",
    "x": "wall tree mangrove grate sea",
    "G": "statue idol",
    "W": "shallow",
    "w": "water lava",
    ">": "stairs hatch enter exit",
    "B": "altar",
    "T": "fountain",
    "A": "arch",
    "^": "trap",
    ".": "floor",
}


@dataclass
class _Vault:
    name: str
    line: int
    directives: list[tuple[str, str]] = field(default_factory=list)
    rows: list[str] = field(default_factory=list)
    first_row: int = 0
    """The number of the line after MAP."""
    is_ended: bool = False


def read(source: Source, legend: Legend | None) -> list[Level]:
    """The vaults, in the `crawl` legend unless another is given."""
    legend = legend or built_in("crawl")
    makers = ((vault.name, partial(_sheet, source, vault, legend)) for vault in _vaults(source))
    return gather(source, makers) or source.refuse("it holds no vault. Start one with NAME:.")


def _vaults(source: Source) -> Iterator[_Vault]:
    if source.text.count("\n") > MOST_LINES:
        source.refuse(f"the file has over {MOST_LINES:,} lines, the limit. Split it into parts.")
    vault = None
    is_lua = False
    carried: list[str] = []
    for number, line in enumerate(source.text.replace("\u00a0", " ").split("\n"), 1):
        text = line.strip()
        if vault and vault.first_row and not vault.is_ended and not text.startswith("NAME:"):
            vault.is_ended = text == "ENDMAP"
            vault.rows += [] if vault.is_ended else [line.rstrip()]
            continue
        if text.startswith("#"):
            continue
        if text.endswith("\\"):
            carried.append(text[:-1])
            continue
        text, carried = "".join([*carried, text]), []
        directive = _DIRECTIVE.fullmatch(text)
        if is_lua or text.startswith(":") or (not directive and "{{" in text):
            is_lua = (is_lua or "{{" in text) and "}}" not in text
            if vault and not vault.is_ended:
                vault.directives.append(("Lua", ""))
        elif directive and directive[1] == "NAME":
            yield from [vault] if vault else []
            vault = _Vault(directive[2] or f"{source.stem}-{number}", number)
        elif text == "MAP":
            if vault is None or vault.is_ended:
                yield from [vault] if vault else []
                vault = _Vault(f"{source.stem}-{number}" if vault else source.stem, number)
            vault.first_row = number + 1
        elif directive and vault:
            vault.directives.append((directive[1], directive[2]))
    yield from [vault] if vault else []


def _sheet(source: Source, vault: _Vault, legend: Legend) -> Sheet:
    place = f"line {vault.line}: the vault {vault.name[:60]!r}"
    if not any(vault.rows) or not vault.is_ended:
        source.refuse(f"{place} has no rows between MAP and ENDMAP. Add them, or remove it.")
    width, height = max(map(len, vault.rows)), len(vault.rows)
    check_size(source, width, height)
    canvas = Canvas(source, width, height, legend)
    rules = [(name, rule) for name, text in vault.directives for rule in text.split(",")]
    if len(rules) > _MOST_RULES:
        source.refuse(f"{place} has over {_MOST_RULES:,} rules, the limit. Remove some.")
    rows = vault.rows
    for name, text in rules:
        if name in ("SUBST", "NSUBST") and (rule := _RULE.fullmatch(text.strip())):
            spend(source, width * height, "squares")  # Each is a pass over the whole map.
            rows = _substituted(rows, rule[1].replace(" ", ""), rule[2], name == "NSUBST", legend)
    own = _keyed(vault, legend, canvas.notices)
    for y, row in enumerate(rows):
        meanings = [own.get(glyph) or glyph_meaning(glyph, legend) for glyph in row]
        if None in meanings:
            x = meanings.index(None)
            problem = unknown_glyph(row[x], legend)
            source.refuse(f"line {vault.first_row + y}, column {x + 1}: {problem}")
        canvas.paint_row(y, filter(None, meanings))
    followed = ("SUBST", "NSUBST", "KFEAT", "KMONS", "KITEM", "MONS")
    if others := dict.fromkeys(name for name, _ in vault.directives if name not in followed):
        canvas.notices.append(f"Its lines of {', '.join(others)} are not followed.")
    if rows != vault.rows:
        canvas.notices.append("Where the game would roll for a glyph, one outcome was taken.")
    return canvas.sheet()


def _substituted(
    rows: list[str], glyphs: str, choices: str, is_counted: bool, legend: Legend
) -> list[str]:
    """`SUBST: ? = x.` changes every ?, and `NSUBST: ? = 1:+ / *:x` so many of them each."""
    cells = list("\n".join(rows))
    wanted = set(glyphs)
    places = iter([at for at, glyph in enumerate(cells) if glyph in wanted])
    parts = choices.split("/") if is_counted else [choices]
    for number, part in enumerate(parts, 1):
        counted = re.fullmatch(r"\s*([0-9]{1,6}|\*)\s*[:=](.*)", part) if is_counted else None
        count = counted[1] if counted else "*" if number == len(parts) else "1"
        taken = list(islice(places, None if count == "*" else int(count)))
        options = re.sub(r":[0-9]+|\s", "", counted[2] if counted else part)
        outcomes = {
            glyph: _outcome(glyph, options, legend) for glyph in {cells[at] for at in taken}
        }
        for at in taken:
            cells[at] = outcomes[cells[at]]
    return "".join(cells).split("\n")


def _outcome(glyph: str, options: str, legend: Legend) -> str:
    def is_open(option: str) -> bool:
        meaning = legend.glyph(option)
        return meaning is not None and meaning.tile not in (WALL, PIT)

    if glyph in options or not options:
        return glyph
    return "." if "." in options else next(filter(is_open, dict.fromkeys(options)), options[0])


def _keyed(vault: _Vault, legend: Legend, notices: list[str]) -> dict[str, Meaning]:
    """The glyphs to which the vault gives features, monsters and items of its own."""
    crawl = built_in("crawl").glyphs
    own: dict[str, Meaning] = {}
    slots = [slot for name, text in vault.directives if name == "MONS" for slot in text.split(",")]
    for digit, slot in zip("1234567", slots, strict=False):
        own[digit] = _called(legend.glyph(digit) or crawl[digit], slot)
    ordered = sorted(vault.directives, key=lambda directive: directive[0] != "KFEAT")
    for name, text in ordered:
        if name in ("KFEAT", "KMONS", "KITEM") and (rule := _RULE.fullmatch(text[:1000])):
            if name != "KFEAT":
                meaning = _called(crawl["0" if name == "KMONS" else "%"], rule[2])
            elif drawn_as := _feature(rule[2]):
                meaning = crawl.get(drawn_as) or legend.glyph(drawn_as) or Meaning(".")
            else:
                meaning = Meaning(".")
                notices.append(f"The feature {rule[2][:60]!r} is read as floor.")
            for glyph in rule[1].replace(" ", ""):
                under = own.get(glyph) if name != "KFEAT" else None
                own[glyph] = meaning._replace(tile=under.tile) if under else meaning
    return own


def _feature(choices: str) -> str | None:
    first = re.sub(r"\bw(?:eight)?:[0-9]+", "", choices.partition("/")[0]).strip()
    if len(first) == 1:
        return first
    words = set(re.findall(r"[a-z]+", first))
    return next((glyph for glyph, known in _FEATURES.items() if words & set(known.split())), None)


def _called(meaning: Meaning, choices: str) -> Meaning:
    """A monster or an item, named as in `orc w:5 / goblin ; dagger`."""
    plain = (
        re.sub(r"(?<!\S)[^\s:_]*+[:_]\S*", "", re.split("[;,]", choice)[0])
        for choice in choices.split("/")
    )
    names = list(dict.fromkeys(" ".join(name.split()) for name in plain))
    names = [name for name in names if len(name) > 1 and name != "nothing"]
    if meaning.thing is None or not names or meaning.thing.name:
        return meaning
    thing = meaning.thing
    named = replace(thing, name=names[0]) if len(names) == 1 else replace(thing, one_of=names)
    return meaning._replace(thing=named)
