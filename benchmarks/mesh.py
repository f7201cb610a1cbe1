"""Time and size of the mesh and the .glb on large sheets: `python benchmarks/mesh.py`."""

import json
import time

from sheets import checkerboard, maze

import roomwright as rw
from roomwright.draw.mesh import build_mesh
from roomwright.formats.writing import render


def cases():
    for rooms in (35, 500):
        yield f"floor of {rooms} rooms", rw.grow(rooms=rooms, seed=1)
    for draw in (maze, checkerboard):
        for side in (500, 1000):
            yield f"{draw.__name__}, {side} by {side}", draw(side)


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), time.process_time() - start


if __name__ == "__main__":
    print("| sheet | faces | mesh, s | JSON, MB | `.glb`, s | `.glb`, MB |")
    print("| --- " * 6 + "|")
    for name, sheet in cases():
        mesh, meshing = timed(build_mesh, sheet)
        text = len(json.dumps(mesh.to_dict(), separators=(",", ":")))
        files, writing = timed(render, sheet, "glb")
        size = len(files.pop("floor.glb"))
        figures = f"{meshing:.2f} | {text / 1e6:.2f} | {writing:.2f} | {size / 1e6:.2f}"
        print(f"| {name} | {mesh.face_count:,} | {figures} |")
