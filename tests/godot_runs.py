"""Running Godot with no window, and the steps that its physics should allow."""

import os
import subprocess

import outside

from roomwright.grid import SIDES


def run_godot(project, *arguments, code=0, complaints=False):
    """What it prints. It exits with 0 after most errors, so a line that tells of one fails too."""
    named = os.environ.get("GODOT", "godot4")
    godot = outside.program(named, "godot", str(outside.ROOT / "build" / "godot" / "godot"))
    # The editor writes its settings to the user's home.
    homes = {f"XDG_{kind}_HOME": str(project.parent) for kind in ("CONFIG", "DATA", "CACHE")}
    command = [godot, "--headless", "--fixed-fps", "60", "--path", project, *arguments]
    run = subprocess.run(
        command, env=os.environ | homes, capture_output=True, text=True, timeout=180
    )
    said = run.stdout + run.stderr
    assert run.returncode == code, said
    assert complaints or not ("ERROR" in said or "WARNING" in said), said
    return said


def legal_steps(sheet):
    """The squares that can be entered while every lock is shut, and the steps between them."""
    shut = {(t.x, t.y) for t in sheet.things if t.solid or t.lock is not None}
    free = {(x, y) for y, row in enumerate(sheet.walkable) for x, ok in enumerate(row) if ok} - shut
    return free, {
        (x, y, x + dx, y + dy)
        for x, y in free
        for dx, dy in SIDES
        if (x + dx, y + dy) in free
        and abs(sheet.level_at(x, y) - sheet.level_at(x + dx, y + dy)) < 2
    }
