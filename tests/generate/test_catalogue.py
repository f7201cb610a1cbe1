"""The same seed gives the same floor, on every machine and every version of Python.

If a change is meant to alter what seeds give, raise `VERSION` in `generate/finish/record.py` and
run `python tests/generate/test_catalogue.py` to rewrite the catalogue. Then read its diff.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

import roomwright as rw
from roomwright.draw.terminal import map_text
from roomwright.sheet.codec import sheet_text

CATALOGUE = Path(__file__).with_name("catalogue.txt")
SAMPLES = Path(__file__).parent.parent / "samples"
ENTRIES = {
    "small": {},
    "a medium crypt, one secret room": {"algorithm": "bsp", "depth": 3},
    "small, two loops, a tall flooded lab": {"algorithm": "rooms", "rooms": 7},
    "small, with prefabs": {"prefabs": [SAMPLES / "shrine.txt", SAMPLES / "two-pieces.json"]},
    "medium, round a drawing": {"sheet": SAMPLES / "vat-hall.json"},
    "large": {"width": 70, "height": 28, "turn": True, "prefabs": SAMPLES / "shrine.txt"},
}


def catalogue():
    pages = []
    for seed, (words, options) in zip(
        (1, 2, "three", "vier", "五", 6), ENTRIES.items(), strict=True
    ):
        floor = rw.grow(words.partition(", with")[0].partition(", round")[0], seed=seed, **options)
        digest = hashlib.sha256(sheet_text(floor).encode()).hexdigest()[:16]
        version = floor.generator["version"]
        pages.append(
            f"{words}; seed {seed}; generator {version}; file {digest}\n{map_text(floor)}\n"
        )
    return "\n".join(pages)


def test_the_seeds_give_the_floors_in_the_catalogue():
    assert catalogue() == CATALOGUE.read_text(encoding="utf-8")


def test_whatever_the_hash_seed():
    for hash_seed in ("1", "2"):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        subprocess.run([sys.executable, __file__, "--check"], env=environment, check=True)


def test_a_number_and_its_text_are_one_seed():
    assert (
        sheet_text(rw.grow(seed=7)) == sheet_text(rw.grow(seed="7")) != sheet_text(rw.grow(seed=8))
    )


if __name__ == "__main__":
    if "--check" in sys.argv:
        test_the_seeds_give_the_floors_in_the_catalogue()
    else:
        CATALOGUE.write_text(catalogue(), encoding="utf-8")
