"""Binary glTF 2.0: the walk view's mesh in metres, with a named node for each thing and note."""

from __future__ import annotations

import json
import struct
import sys
from array import array
from collections import Counter
from typing import TYPE_CHECKING, Any

from roomwright.draw.hollows import SQUARE
from roomwright.draw.mesh import FACE_SIDES, Box, Faces, Stand, Surface, build_mesh
from roomwright.sheet import Note, Sheet, Thing

if TYPE_CHECKING:
    from roomwright.formats.writing import Options

METRES_A_SQUARE = 2
_UNIT = METRES_A_SQUARE / SQUARE

# Linear red, green and blue, and roughness.
_MATERIALS = {
    "floor": (0.30, 0.28, 0.25, 0.9),
    "step": (0.42, 0.38, 0.30, 0.9),
    "water": (0.03, 0.18, 0.35, 0.1),
    "pit": (0.01, 0.01, 0.01, 1.0),
    "wall": (0.50, 0.48, 0.45, 0.9),
    "ceiling": (0.22, 0.22, 0.22, 1.0),
    "door": (0.30, 0.14, 0.05, 0.7),
}
# A glTF model's front is +z, which is south.
_HALF = 0.5**0.5
_TURNS = {"east": [0, _HALF, 0, _HALF], "north": [0, 1, 0, 0], "west": [0, -_HALF, 0, _HALF]}
# Door and cover are a metre high, and their nodes stretch them to the ceiling.
_METRE, _EDGE = SQUARE // METRES_A_SQUARE, SQUARE // 2
_BLOCKS: dict[str, tuple[str, Box]] = {
    "door": ("door", (-_EDGE, 0, -1, _EDGE, _METRE, 1)),
    "cover": ("wall", (-_EDGE, 0, -_EDGE, _EDGE, _METRE, _EDGE)),
}
_FLOAT, _UNSIGNED, _VERTICES, _INDICES = 5126, 5125, 34962, 34963

Json = dict[str, Any]


def write(sheet: Sheet, stem: str, options: Options) -> dict[str, bytes]:
    """The sheet as one `.glb` file."""
    mesh = build_mesh(sheet)
    model = _Model()
    groups = []
    for surface, faces in mesh.surfaces.items():
        name = _surface_name(sheet, surface)
        groups.append(model.node(name, mesh=model.mesh(name, surface.kind, faces)))
    things = [_thing_node(model, *pair) for pair in zip(sheet.things, mesh.things, strict=True)]
    notes = [
        model.node("note", **_placing(note, stand))
        for note, stand in zip(sheet.notes, mesh.notes, strict=True)
    ]
    for name, children in (("things", things), ("notes", notes)):
        if children:
            groups.append(model.node(name, children=children))
    root = model.node(sheet.name or "sheet", **({"children": groups} if groups else {}))
    return {f"{stem}.glb": model.packed(root)}


def _surface_name(sheet: Sheet, surface: Surface) -> str:
    if surface.tile is None:
        return surface.kind
    return f"{surface.kind} {sheet.legend[surface.tile].name or surface.tile}"


def _thing_node(model: _Model, thing: Thing, stand: Stand) -> int:
    fields = _placing(thing, stand)
    if thing.type in _BLOCKS:
        fields["mesh"] = model.block(thing.type)
        fields["scale"] = [1, (stand.top - stand.floor) * _UNIT, 1]
    labels = (thing.name, thing.lock, thing.opens, thing.link)
    label = next((str(label) for label in labels if label not in (None, "")), None)
    return model.node(f"{thing.type} {label}" if label else thing.type, **fields)


def _placing(part: Thing | Note, stand: Stand) -> Json:
    middle = [(part.x + 0.5) * METRES_A_SQUARE, (part.y + 0.5) * METRES_A_SQUARE]
    fields = {"translation": [middle[0], stand.floor * _UNIT, middle[1]], "extras": part.to_dict()}
    return fields | ({"rotation": _TURNS[stand.facing]} if stand.facing in _TURNS else {})


class _Model:
    """A glTF document being put together."""

    def __init__(self) -> None:
        names = ("nodes", "meshes", "materials", "accessors", "bufferViews")
        self.lists: dict[str, list[Json]] = {name: [] for name in names}
        self.arrays: list[array[Any]] = []
        self.length = 0
        self.blocks: dict[str, int] = {}
        self.materials: dict[str, int] = {}
        self.names: Counter[str] = Counter()

    def node(self, name: str, **fields: Any) -> int:
        # Engines find nodes by name, so a second door is "door 2".
        unique = name
        while self.names[unique]:
            self.names[name] += 1
            unique = f"{name} {self.names[name]}"
        self.names[unique] += 1
        return self._append("nodes", {"name": unique, **fields})

    def block(self, name: str) -> int:
        if name not in self.blocks:
            kind, box = _BLOCKS[name]
            faces = {side: array("i", box) for side in FACE_SIDES}
            faces["up"][1] = box[4]
            self.blocks[name] = self.mesh(name, kind, faces, material=kind)
        return self.blocks[name]

    def mesh(self, name: str, kind: str, faces: Faces, material: str | None = None) -> int:
        positions, normals, uvs = _vertices(faces)
        bounds = {
            "min": [min(positions[axis::3]) for axis in range(3)],
            "max": [max(positions[axis::3]) for axis in range(3)],
        }
        primitive = {
            "attributes": {
                "POSITION": self._accessor(positions, 3, **bounds),
                "NORMAL": self._accessor(normals, 3),
                "TEXCOORD_0": self._accessor(uvs, 2),
            },
            "indices": self._accessor(_triangles(len(positions) // 12), 1),
            "material": self._material(material or name, kind),
        }
        return self._append("meshes", {"name": name, "primitives": [primitive]})

    def packed(self, root: int) -> bytes:
        document: Json = {
            "asset": {"version": "2.0", "generator": "Roomwright"},
            "scene": 0,
            "scenes": [{"nodes": [root]}],
        }
        document |= {name: items for name, items in self.lists.items() if items}
        if self.length:
            document["buffers"] = [{"byteLength": self.length}]
        text = json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks: list[Any] = [struct.pack("<I4s", len(text), b"JSON"), text]
        size = 20 + len(text)
        if self.length:
            chunks += [struct.pack("<I4s", self.length, b"BIN\0"), *self.arrays]
            size += 8 + self.length
        return b"".join([struct.pack("<4sII", b"glTF", 2, size), *chunks])

    def _material(self, name: str, kind: str) -> int:
        if name not in self.materials:
            *colour, roughness = _MATERIALS[kind]
            finish = {"baseColorFactor": [*colour, 1], "metallicFactor": 0}
            material = {
                "name": name,
                "pbrMetallicRoughness": finish | {"roughnessFactor": roughness},
            }
            self.materials[name] = self._append("materials", material)
        return self.materials[name]

    def _accessor(self, values: array[Any], width: int, **bounds: list[float]) -> int:
        size = len(values) * values.itemsize
        target = _INDICES if width == 1 else _VERTICES
        view = {"buffer": 0, "byteOffset": self.length, "byteLength": size, "target": target}
        if sys.byteorder == "big":
            values.byteswap()
        self.arrays.append(values)
        self.length += size
        accessor = {
            "bufferView": self._append("bufferViews", view),
            "componentType": _UNSIGNED if width == 1 else _FLOAT,
            "count": len(values) // width,
            "type": "SCALAR" if width == 1 else f"VEC{width}",
        }
        return self._append("accessors", accessor | bounds)

    def _append(self, name: str, item: Json) -> int:
        self.lists[name].append(item)
        return len(self.lists[name]) - 1


def _vertices(faces: Faces) -> tuple[array[float], array[float], array[float]]:
    """Positions, normals and texture coordinates. A texture repeats once a square, upright."""
    positions, normals, uvs = array("f"), array("f"), array("f")
    for name, boxes in faces.items():
        (east, up, south), corners = FACE_SIDES[name]
        count = len(boxes) // 6
        metres = array("f", map(_UNIT.__mul__, boxes))
        placed = array("f", bytes(48 * count))
        for slot, source in enumerate(corners):
            placed[slot::12] = metres[source::6]
        mapped = array("f", bytes(32 * count))
        rightward = (2, -east) if east else (0, south or 1)
        downward = (2, up) if up else (1, -1)
        for slot, (axis, sign) in enumerate((rightward, downward)):
            mapped[slot::2] = array("f", map((sign / METRES_A_SQUARE).__mul__, placed[axis::3]))
        positions += placed
        normals += array("f", (east, up, south)) * (4 * count)
        uvs += mapped
    return positions, normals, uvs


def _triangles(count: int) -> array[int]:
    indices = array("I", bytes(24 * count))
    for slot, corner in enumerate((0, 1, 2, 0, 2, 3)):
        indices[slot::6] = array("I", range(corner, 4 * count, 4))
    return indices
