"""JSON and TOML text as values, with errors that name the place and the cure."""

import json
import re
from typing import Any, NoReturn

from roomwright.errors import BadInput
from roomwright.sheet.limits import MOST_LISTS, MOST_NESTING, MOST_TOML_LENGTH, MOST_VALUES

# The closing quote is optional, or a text of unclosed quotes would be scanned once for each.
_STRING = r'"(?:[^"\\]++|\\.?)*+"?'
_JSON_CURES = (
    (("//", "/*", "#"), "JSON has no comments: remove it."),
    (("```",), "Remove the Markdown fence round it."),
    (("'", "\u201c", "\u201d", "\u2018"), 'Use straight double quotes, ".'),
    (("\u00a0",), "That is a no-break space: type an ordinary one."),
    (("True", "False", "None"), "Write true, false or null."),
)
# What to do about tomllib's complaints, by a few words of each.
_TOML_CURES = (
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
_LONG_DOTTED_KEY = (
    rf"""(?m)(?:^|[{{,])[ \t\[]*+"""
    rf"""(?:(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{MOST_NESTING}}}"""
)


def parse_json(text: str, where: str) -> Any:
    """The value of a JSON text. A comma after the last item is let pass, as people leave them.

    A key given twice is refused, since one value would be lost.
    """

    def refuse(problem: str, at: int | None = None) -> NoReturn:
        if at is not None:
            line, column = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
            problem = f"line {line}, column {column}: {problem}"
        raise BadInput(f"{where}: {problem}") from None

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields = dict(pairs)
        if len(fields) < len(pairs):
            key, at = _repeated_key(text)
            refuse(f"the key {key[:40]!r} is given twice in one object. Remove one.", at)
        return fields

    def finite(digits: str) -> float:
        number = float(digits)
        if number - number != 0:
            tokens = re.finditer(rf"{_STRING}|[-+.\w]+", text)
            at = next((token.start() for token in tokens if token[0].startswith(digits)), None)
            refuse(f"{digits[:20]} is not a number that JSON allows. Write an ordinary one.", at)
        return number

    if not text.strip():
        refuse("the file is empty. Check that it was saved whole.")
    # Parsed, an empty list takes thirty times the room that it does in the file.
    if text.count("[") + text.count("{") > MOST_LISTS or text.count(",") > MOST_VALUES:
        refuse(f"it has over {MOST_LISTS:,} lists or {MOST_VALUES:,} values, the limit. Split it.")
    if re.search(r",\s*+[\]}]", text):
        text = re.sub(rf"({_STRING}|[\[{{]\s*+,)|,(?=\s*+[\]}}])", lambda m: m[1] or " ", text)
    too_deep = f"it nests over {MOST_NESTING} levels deep. Flatten it."
    try:
        value = json.loads(
            text, object_pairs_hook=unique, parse_constant=finite, parse_float=finite
        )
    except json.JSONDecodeError as error:
        refuse(f"not valid JSON ({error.msg.removesuffix(' at')}). {_json_cure(error)}", error.pos)
    except RecursionError:
        refuse(too_deep)
    except ValueError:
        refuse("a number in it has thousands of digits. Shorten it.")
    if nests_too_deep(value):
        refuse(too_deep)
    if re.search(r"\\u[dD][89a-fA-F]", text):
        try:
            json.dumps(value, ensure_ascii=False).encode()
        except UnicodeEncodeError as error:
            half = ascii(error.object[error.start]).strip("'")
            found = re.search(re.escape(half), text, re.IGNORECASE)
            at = found.start() if found else None
            refuse(f"{half} is half of a character. Type that character again.", at)
    return value


def _json_cure(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :].strip(" \t\n")
    if not rest or error.msg.startswith("Unterminated"):
        return "The file seems cut short: copy it again."
    return next((cure for start, cure in _JSON_CURES if rest.startswith(start)), "Mend it there.")


def _repeated_key(text: str) -> tuple[str, int | None]:
    """The first key that its object already has, and where. The parser does not say."""
    objects: list[set[str]] = []
    for token in re.finditer(rf"({_STRING})(\s*+:)?|[{{}}]", text):
        if token[0] == "{":
            objects.append(set())
        elif token[0] == "}":
            objects.pop()
        elif token[2]:
            key = json.loads(token[1])
            if key in objects[-1]:
                return key, token.start()
            objects[-1].add(key)
    return "", None


def parse_toml(text: str, where: str) -> dict[str, Any]:
    """The tables of a TOML text."""
    import tomllib

    too_deep = BadInput(f"{where}: it nests over {MOST_NESTING} levels deep. Flatten it.")
    if len(text) > MOST_TOML_LENGTH:
        raise BadInput(f"{where}: it is over {MOST_TOML_LENGTH:,} characters long. Shorten it.")
    # The parser takes time and memory with the square of the length of a dotted key.
    if re.search(_LONG_DOTTED_KEY, text):
        raise too_deep
    try:
        tables = tomllib.loads(f"{text}\n")
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise BadInput(f"{where}: {_toml_problem(str(error), text)}") from None
    if nests_too_deep(tables):
        raise too_deep
    return tables


def _toml_problem(complaint: str, text: str) -> str:
    """Themes and legends are edited by people new to TOML, who need more than the parser says."""
    cure = next((cure for sign, cure in _TOML_CURES if sign in complaint), "Mend it there.")
    place = re.search(r" \(at (line (\d+), column \d+)\)$", complaint)
    if not place:
        if complaint.endswith("(at end of document)"):
            cure = "The file seems cut short: close what is left open."
        return f"not valid TOML: {complaint}. {cure}"
    line = f"{text}\n".split("\n")[int(place[2]) - 1]
    if "\xa0" in line:
        cure = "Replace the no-break spaces on that line with ordinary ones."
    elif unseen := next((char for char in line if not char.isprintable() and char != "\t"), None):
        cure = f"That line has the invisible character U+{ord(unseen):04X}: type the line again."
    shown = line.strip()[:80]
    return f"{place[1]}: not valid TOML ({complaint[: place.start()]}) in `{shown}`. {cure}"


def nests_too_deep(value: Any) -> bool:
    """Whether lists and objects lie within each other past the limit."""
    layer = [value]
    for _ in range(MOST_NESTING):
        layer = [
            inner
            for outer in layer
            if isinstance(outer, list | dict)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, list | dict)
        ]
        if not layer:
            return False
    return True
