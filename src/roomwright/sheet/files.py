"""Reading and writing files, with errors that a person can act on."""

import codecs
import contextlib
import json
import os
import re
import stat
from os import PathLike
from typing import Any, NoReturn

from roomwright.errors import BadInput, RoomwrightError
from roomwright.sheet.limits import (
    MOST_FILE_BYTES,
    MOST_LISTS,
    MOST_NESTING,
    MOST_TOML_LENGTH,
    MOST_VALUES,
)

StrPath = str | PathLike[str]

# UTF-32 goes first: its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# The closing quote is optional, or a text of unclosed quotes would be scanned once for each.
_STRING = r'"(?:[^"\\]++|\\.?)*+"?'
_JSON_CURES = (
    (("//", "/*", "#"), "JSON has no comments: remove it."),
    (("```",), "Remove the Markdown fence round it."),
    (("'", "\u201c", "\u201d", "\u2018"), 'Use straight double quotes, ".'),
    (("\u00a0",), "That is a no-break space: type an ordinary one."),
    (("True", "False", "None"), "Write true, false or null."),
)
_LONG_DOTTED_KEY = (
    rf"""(?m)(?:^|[{{,])[ \t\[]*+"""
    rf"""(?:(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{MOST_NESTING}}}"""
)


def read_bytes(path: StrPath) -> bytes:
    """A file's content, if it is there and within the size limit."""
    try:
        with open(path, "rb") as file:
            data = file.read(MOST_FILE_BYTES + 1)
    except FileNotFoundError:
        raise BadInput(f"{path}: there is no such file. Check its name and folder.") from None
    except IsADirectoryError:
        raise BadInput(f"{path}: this is a folder. Name one of the files in it.") from None
    except (OSError, ValueError) as error:
        raise BadInput(f"{path}: cannot be read ({error}). Check its permissions.") from None
    if len(data) > MOST_FILE_BYTES:
        most = MOST_FILE_BYTES // 2**20
        raise BadInput(f"{path}: the file is over the limit of {most} MB. Split it into parts.")
    return data


def decode_text(data: bytes, where: str) -> str:
    """Text from UTF-8, UTF-16 or UTF-32, with no byte order mark and `\\n` for every line end."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and len(data) >= 2 and (data[0] == 0) != (data[1] == 0):
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(
            f"{where}: line {line} is not {encoding.upper()} text. Save the file as UTF-8."
        ) from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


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
        raise BadInput(f"{where}: not valid TOML: {error}. Mend it there.") from None
    if nests_too_deep(tables):
        raise too_deep
    return tables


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


def write_atomic(path: StrPath, data: bytes) -> None:
    """Write a whole file or leave the old one untouched, making its folder if need be."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            # A pipe or a device is written to, never replaced.
            with open(path, "wb") as file:
                file.write(data)
        else:
            _replace(os.path.realpath(path), data)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise RoomwrightError(
            f"{path}: cannot be written ({reason}). Nothing was changed. "
            "Check the folder, its permissions and the free space."
        ) from None


def _replace(target: str, data: bytes) -> None:
    folder = os.path.dirname(target)
    os.makedirs(folder, exist_ok=True)
    draft = os.path.join(folder, f".roomwright-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(FileNotFoundError):
            os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
        os.replace(draft, target)
    finally:
        with contextlib.suppress(OSError):
            os.unlink(draft)
