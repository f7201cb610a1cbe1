"""The other generators: installing them, and having each grow a level."""

import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
FOLDER = HERE / ".peers"
PYTHON_FOLDER = FOLDER / sys.implementation.cache_tag
NPM = ("rot-js@2.2.1", "@mikewesthad/dungeon@2.0.1")
PYPI = ("dungy==0.1.0", "tcod==21.2.2", "numpy==2.4.6")


def install():
    """Fetch the peers into an ignored folder, unless these versions are there already."""
    npm = shutil.which("npm")
    if not npm or not shutil.which("node"):
        sys.exit("Two of the peers run on Node.js. Install node and npm, and put them on PATH.")
    quiet = ["--no-audit", "--no-fund", "--ignore-scripts", "--silent"]
    _once(FOLDER, [npm, "install", *quiet, "--prefix", FOLDER], NPM)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--upgrade", "--only-binary=:all:"]
    _once(PYTHON_FOLDER, [*pip, "--target", PYTHON_FOLDER], PYPI)
    sys.path.insert(0, str(PYTHON_FOLDER))


def _once(folder, command, packages):
    stamp, wanted = folder / "installed.txt", " ".join(packages)
    if stamp.is_file() and stamp.read_text() == wanted:
        return
    print(f"Installing {wanted} into {folder}", file=sys.stderr)
    folder.mkdir(parents=True, exist_ok=True)
    if subprocess.run([*command, *packages], stdout=sys.stderr).returncode:
        sys.exit(f"Could not install {wanted}. The installer's own words are above.")
    stamp.write_text(wanted)


class Node:
    """One Node.js process that times the npm peers from within."""

    def __enter__(self):
        self.process = subprocess.Popen(
            [shutil.which("node"), HERE / "peers.cjs"],
            env=os.environ | {"NODE_PATH": str(FOLDER / "node_modules")},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        return self

    def __exit__(self, *_):
        self.process.communicate()

    def timer(self, peer):
        """A function from seeds to the seconds taken and the rooms made."""

        def run(seeds):
            print(json.dumps({"peer": peer, "seeds": list(seeds)}), file=self.process.stdin)
            self.process.stdin.flush()
            answer = json.loads(self.process.stdout.readline() or sys.exit("Node.js stopped."))
            return answer["seconds"], answer["rooms"]

        return run


def dungy_level(seed):
    """The grid is the size at which 500 wanted rooms become about 400."""
    import dungy

    generator = dungy.DungeonGenerator(210, 210, max_rooms=500, rng=random.Random(seed))
    generator.generate()
    return len(generator.room_list)


def tcod_level(seed):
    """The least that makes a level of `tcod.bsp`: a room a leaf, and a bent corridor a split."""
    import numpy
    import tcod.bsp
    import tcod.random

    rng = random.Random(seed)
    tree = tcod.bsp.BSP(0, 0, 80, 56)
    tree.split_recursive(6, 8, 8, 1.5, 1.5, seed=tcod.random.Random(seed=seed))
    grid = numpy.zeros((tree.height, tree.width), bool)
    middles = []
    rooms = 0
    for node in tree.post_order():
        if node.children:
            (x, y), (far_x, far_y) = middles.pop(), middles[-1]
            grid[y, min(x, far_x) : max(x, far_x) + 1] = True
            grid[min(y, far_y) : max(y, far_y) + 1, far_x] = True
        else:
            width, height = rng.randint(4, node.width - 2), rng.randint(3, node.height - 2)
            x = node.x + rng.randint(1, node.width - width - 1)
            y = node.y + rng.randint(1, node.height - height - 1)
            grid[y : y + height, x : x + width] = True
            middles.append((x + width // 2, y + height // 2))
            rooms += 1
    return rooms
