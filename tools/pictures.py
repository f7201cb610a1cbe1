"""Remake the picture of a floor in the README."""

import io
import tempfile
from importlib.resources import files
from pathlib import Path

from PIL import Image

import roomwright as rw
from roomwright.formats.writing import render

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "pictures" / "floor.png"
WORDS = "A large floor with a vat, a lab and a storage room. Use my rooms."


def main():
    with tempfile.TemporaryDirectory() as folder, rw.Store(Path(folder) / "rooms.db") as store:
        store.harvest(rw.load(str(files("roomwright.examples") / "sheets" / "waterworks.json")))
        floor = rw.grow(WORDS, seed=4, store=store, rooms=16, width=74, height=34)
    (data,) = render(floor, "png", pixels=18).values()
    # A palette keeps the file small enough to live in the repository.
    Image.open(io.BytesIO(data)).convert("RGB").quantize(255, Image.Quantize.FASTOCTREE).save(
        PICTURE, optimize=True
    )


if __name__ == "__main__":
    main()
