"""What a reader is given: a file's bytes, its name, and whether it may name other files."""

import os
import posixpath
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NoReturn

from roomwright.errors import BadInput
from roomwright.sheet.files import StrPath, decode_text, read_bytes
from roomwright.sheet.parsing import parse_json


@dataclass(frozen=True)
class Source:
    """One file being read."""

    data: bytes = field(repr=False)
    name: str
    """How messages call it: the path as it was typed, or an upload's file name."""
    folder: str | None = None
    """Where the files that it names are looked for. None for an upload, which reads no disk."""
    uploaded: Mapping[str, bytes] = field(default_factory=dict, repr=False, compare=False)
    """The files that were uploaded together with it, by their relative names."""
    spent: Counter[str] = field(default_factory=Counter, repr=False, compare=False)
    """What has been made of it so far, to be held to the limits of one file."""

    @classmethod
    def open(cls, path: StrPath) -> "Source":
        """A file on this machine."""
        name = os.fspath(path)
        return cls(read_bytes(name), name, os.path.dirname(name))

    @property
    def stem(self) -> str:
        """The file name without its folder and its ending."""
        stem = os.path.splitext(self.name.replace("\\", "/").rpartition("/")[2])[0]
        # A file name that is not UTF-8 arrives with lone surrogates, which no sheet can hold.
        return stem.encode(errors="replace").decode() or "room"

    @cached_property
    def text(self) -> str:
        """The content as text, with `\\n` for every line end."""
        return decode_text(self.data, self.name)

    @cached_property
    def json(self) -> Any:
        """The content as JSON, parsed once however many readers look at it."""
        return parse_json(self.text, self.name)

    def error(self, problem: str) -> BadInput:
        """An error that names the file. `problem` gives the place and the cure."""
        return BadInput(f"{self.name}: {problem}")

    def refuse(self, problem: str) -> NoReturn:
        """Stop with that error."""
        raise self.error(problem) from None

    def beside(self, relative: str) -> "Source":
        """Another file that this one names, such as a tileset or a level."""
        if self.folder is None:
            return self._uploaded_beside(relative.replace("\\", "/"))
        path = os.path.join(self.folder, relative.replace("\\", "/"))
        # Only plain files: a pipe or a device named by somebody else's map could block for ever.
        if not os.path.isfile(path):
            self.refuse(
                f"it needs the file {relative[:200]!r}, which is not there. "
                "Copy that file along with it, to the same relative place."
            )
        return Source(read_bytes(path), path, os.path.dirname(path), spent=self.spent)

    def _uploaded_beside(self, relative: str) -> "Source":
        path = posixpath.normpath(posixpath.join(posixpath.dirname(self.name), relative))
        # A phone's file picker gives bare names, with no folders.
        bare = posixpath.basename(path)
        found = [path] if path in self.uploaded else self._uploaded_by_bare_name.get(bare, [])
        if len(found) != 1:
            self.refuse(
                f"it needs the file {relative[:200]!r}, and an upload cannot name other files "
                "than those sent with it. Upload them together, or save it as one file."
            )
        return Source(self.uploaded[found[0]], found[0], None, self.uploaded, self.spent)

    @cached_property
    def _uploaded_by_bare_name(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for name in self.uploaded:
            names.setdefault(posixpath.basename(name), []).append(name)
        return names
