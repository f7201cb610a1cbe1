"""One server for a workspace, since saves are put in order within one process."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from roomwright.designer.workspace import Workspace
from roomwright.errors import RoomwrightError


@contextlib.contextmanager
def sole_tenancy(workspace: Workspace) -> Iterator[None]:
    """Hold a workspace, or name the server that does. The system lets go if the holder dies."""
    with contextlib.ExitStack() as held:
        try:
            held.enter_context(FileLock(workspace.private("server.lock"), timeout=0))
        except Timeout:
            card = _card(workspace)
            where = card.read_text("utf-8", "replace") if card.is_file() else "just starting"
            raise RoomwrightError(
                f"Another server has this folder: {where}. Use that one, or stop it first."
            ) from None
        except (OSError, RoomwrightError):
            # Where the lock cannot be written no sheet can be, so there is no save to lose.
            pass
        yield


def leave_card(workspace: Workspace, where: str) -> None:
    """Say where this server is, for the next one that tries."""
    with contextlib.suppress(OSError, RoomwrightError):
        _card(workspace).write_text(where, "utf-8")


def _card(workspace: Workspace) -> Path:
    return workspace.private("server")
