"""Build the wheel, install it outside the checkout, and do the main job with it.

With --git, install from the checkout's git URL instead, as `pip install git+...` would.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def build(folder):
    """The wheel, which must hold every file of the package that git knows."""
    run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, ROOT)
    [wheel] = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        shipped = set(archive.namelist())
    missing = set(run("git", "ls-files", "roomwright", cwd=ROOT / "src").splitlines()) - shipped
    if missing:
        sys.exit(f"The wheel lacks {sorted(missing)}")
    return wheel


def work_with(roomwright, folder):
    def call(*arguments):
        return run(roomwright, *arguments, cwd=folder)

    call("init")
    call("harvest", "--sheet", "sheets/waterworks.json")
    endings = ("json", "png", "svg", "pdf", "tmx", "tscn", "glb", "dd2vtt")
    call("grow", "--sheet", "sheets/tonight.json", *(f"-ofloor.{ending}" for ending in endings))
    call("check", "floor.json")
    rooms = json.loads((folder / "floor.json").read_text(encoding="utf-8"))["rooms"]
    assert any("waterworks" in room.get("template", "") for room in rooms)
    assert "#" in call("grow", "a small crypt", "--prefabs", "rooms")


def serve_with(roomwright, folder):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    command = [roomwright, "serve", "--port", str(port)]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as server:
        try:
            for _ in range(300):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            for path, expected in (("", b"Roomwright"), ("static/walk/walk.js", b"openWalk")):
                with direct.open(f"http://127.0.0.1:{port}/{path}", timeout=30) as answer:
                    assert expected in answer.read()
        finally:
            server.terminate()


def main():
    os.environ.pop("ROOMWRIGHT_STORE", None)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        source = f"git+{ROOT.as_uri()}" if "--git" in sys.argv else build(folder)
        run(sys.executable, "-m", "venv", "--without-pip", folder / "env")
        pip = (sys.executable, "-m", "pip", "--python", folder / "env/bin/python")
        run(*pip, "install", "-q", "--no-compile", "--only-binary", ":all:", source)
        (folder / "work").mkdir()
        work_with(folder / "env/bin/roomwright", folder / "work")
        serve_with(folder / "env/bin/roomwright", folder / "work")
    print("The installed package does the main job and serves the page.")


if __name__ == "__main__":
    main()
