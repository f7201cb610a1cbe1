"""Earlier releases, unpacked from git to be run beside today's code."""

import io
import os
import shutil
import subprocess
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RELEASE_1 = "087e7ab"
WHY_NOT = f"git has no commit {RELEASE_1} here, as in a shallow clone or a source archive"


def unpack(commit, folder):
    """The folder that holds that commit's package, or None if git cannot give it."""
    if not shutil.which("git"):
        return None
    command = ["git", "-C", ROOT, "archive", "--format=zip", commit, "src"]
    done = subprocess.run(command, capture_output=True, check=False)
    if done.returncode:
        return None
    zipfile.ZipFile(io.BytesIO(done.stdout)).extractall(folder)
    return Path(folder, "src")


def environment(source):
    """The variables of a process that imports Roomwright from a folder."""
    unwanted = ("ROOMWRIGHT_STORE", "PYTHONDONTWRITEBYTECODE")
    kept = {name: value for name, value in os.environ.items() if name not in unwanted}
    return kept | {"PYTHONPATH": str(source)}
