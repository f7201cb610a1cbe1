"""Remake the pictures of floors in the README and the manual."""

import io
import tempfile
from importlib.resources import files
from pathlib import Path

from PIL import Image

import roomwright as rw
from roomwright.formats.writing import render

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "pictures"
# docs/gallery.md gives the commands for these, so change the two together.
PLACES = {
    "cave": ("a goblin cave with a river", 7),
    "stronghold": ("a castle with a throne room", 16),
    "crypt": ("a crypt with a boss and a secret room", 22),
    "sewer": ("a sewer with a thieves' hideout", 7),
    "facility": ("a research station with a vat and two labs. Use my rooms.", 1),
}
README_ROWS = (("cave", "stronghold"), ("crypt", "sewer", "facility"))
README_WIDTH = 1800
GAP = 30


def picture(floor, **options):
    (data,) = render(floor, "png", **options).values()
    return Image.open(io.BytesIO(data)).convert("RGB")


def side_by_side(floors):
    """Maps brought to one height, in a row of the README's width."""
    maps = [picture(floor, pixels=20, map_only=True) for floor in floors]
    spare = README_WIDTH - GAP * (len(maps) + 1)
    height = int(spare / sum(each.width / each.height for each in maps))
    return [each.resize((each.width * height // each.height, height)) for each in maps]


def poster(rows, paper):
    height = GAP + sum(row[0].height + GAP for row in rows)
    whole, y = Image.new("RGB", (README_WIDTH, height), paper), GAP
    for row in rows:
        x = GAP
        for each in row:
            whole.paste(each, (x, y))
            x += each.width + GAP
        y += row[0].height + GAP
    return whole


def main():
    with tempfile.TemporaryDirectory() as folder, rw.Store(Path(folder) / "rooms.db") as store:
        store.harvest(rw.load(str(files("roomwright.examples") / "sheets" / "waterworks.json")))
        floors = {
            name: rw.grow(words, seed=seed, store=store if "my rooms" in words else None)
            for name, (words, seed) in PLACES.items()
        }
    pictures = {name: picture(floor, pixels=22) for name, floor in floors.items()}
    rows = [side_by_side(floors[name] for name in row) for row in README_ROWS]
    pictures["places"] = poster(rows, paper=pictures["cave"].getpixel((0, 0)))
    for name, image in pictures.items():
        image.save(FOLDER / f"{name}.webp", quality=70, method=6)


if __name__ == "__main__":
    main()
