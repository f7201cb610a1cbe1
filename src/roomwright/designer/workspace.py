"""The folder that is served: its themes, and the edge that no path may cross."""

import hashlib
import os
from pathlib import Path

from roomwright.errors import BadInput
from roomwright.sheet.files import write_atomic
from roomwright.themes.loading import BUILT_IN


class Workspace:
    """A folder with `sheets/`, perhaps `themes/`, and our own notes in `.roomwright/`."""

    def __init__(self, root: str | os.PathLike[str]) -> None:
        self.root = Path(root).resolve()
        self.id = hashlib.sha256(os.fsencode(self.root)).hexdigest()[:12]
        """Keeps a browser from mixing up workspaces that take turns at one address."""

    def path(self, *parts: str) -> Path:
        """A path in the workspace. One that a link would lead out of it is refused."""
        path = self.root.joinpath(*parts)
        if not self.holds(path):
            raise BadInput(
                f"{'/'.join(parts)} leads outside the workspace, so it is not served. "
                "Put the file or folder itself there instead of a link."
            )
        return path

    def holds(self, path: Path) -> bool:
        """Whether a path, with its links followed, lies in the workspace."""
        return Path(os.path.realpath(path)).is_relative_to(self.root)

    def shortened(self, message: str) -> str:
        """A message with its paths counted from the workspace, whose place is nobody's business."""
        return message.replace(f"{self.root}{os.sep}", "")

    def private(self, *parts: str) -> Path:
        """A path among the designer's own files, in a folder kept from other users and from git."""
        folder = self.path(".roomwright")
        if not folder.is_dir():
            folder.mkdir(mode=0o700, exist_ok=True)
            write_atomic(folder / ".gitignore", b"*\n")
        return self.path(".roomwright", *parts)

    def themes(self) -> dict[str, str]:
        """What `load_theme` should be given for each name that a request may use."""
        own = sorted(self.root.glob("themes/*.toml"))
        return {name: name for name in BUILT_IN} | {
            path.name: str(path) for path in own if self.holds(path) and path.is_file()
        }

    def theme(self, name: str | None) -> str | None:
        """Look a theme up. A request's text is only ever a key here, never a path."""
        themes = self.themes()
        if name is not None and name not in themes:
            raise BadInput(
                f"There is no theme called {name!r}. Use {', '.join(themes)}, "
                "or put a theme's file in themes/."
            )
        return themes.get(name or "")
