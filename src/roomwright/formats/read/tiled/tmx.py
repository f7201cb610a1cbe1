"""Tiled's XML, rewritten in the shape of its JSON, so that one loader serves both.

Values stay text here. The loader converts them, as it must for the oldest JSON anyway.
"""

from array import array
from dataclasses import dataclass, field
from typing import Any, NoReturn
from xml.parsers import expat

from roomwright.errors import BadInput
from roomwright.sheet.limits import MOST_NESTING
from roomwright.sheet.parts import Fields

MOST_ELEMENTS = 2_000_000
_LAYERS = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}


@dataclass(slots=True)
class _Element:
    tag: str
    attributes: dict[str, str]
    children: list["_Element"] = field(default_factory=list)
    text: list[str] = field(default_factory=list)
    gids: "array[int] | None" = None

    def all(self, tag: str) -> list["_Element"]:
        return [child for child in self.children if child.tag == tag]


def parse_tmx(text: str, where: str) -> Fields:
    """A map, a tileset or a template; its `type` says which."""
    root = _parse(text, where)
    if root.tag == "tileset":
        return _tileset(root) | {"type": "tileset"}
    fields = _common(root) | {"type": root.tag}
    tilesets = [_tileset(child) for child in root.all("tileset")]
    if root.tag == "template":
        objects = map(_object, root.all("object"))
        return fields | {"tileset": next(iter(tilesets), None), "object": next(objects, None)}
    return fields | {"tilesets": tilesets, "layers": _layers(root)}


def _parse(text: str, where: str) -> _Element:
    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = True
    top = _Element("", {})
    open_elements = [top]
    loose_tile = _Element("tile", {})
    count = 0

    def refuse(problem: str) -> NoReturn:
        raise BadInput(f"{where}: line {parser.CurrentLineNumber}: {problem}")

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal count
        parent = open_elements[-1]
        if len(open_elements) > MOST_NESTING:
            refuse(f"it nests over {MOST_NESTING} levels deep. Flatten its groups.")
        if tag == "tile" and parent.tag in ("data", "chunk"):
            # The oldest encoding has an element a square, far too many to keep as elements.
            parent.gids = parent.gids or array("I")
            try:
                parent.gids.append(int(attributes.get("gid", 0)))
            except (ValueError, OverflowError):
                refuse(f"{attributes['gid'][:20]!r} is not a tile number. Mend it there.")
            open_elements.append(loose_tile)
            return
        count += 1
        if count > MOST_ELEMENTS:
            refuse(f"it has over {MOST_ELEMENTS:,} elements. Split the map.")
        parent.children.append(_Element(tag, attributes))
        open_elements.append(parent.children[-1])

    def doctype(name: str, system: str | None, public: str | None, declarations: bool) -> None:
        # Old maps name a DTD, which is never fetched. Entities can only be declared here.
        if declarations:
            refuse("it declares XML entities, which Tiled never writes. Remove the DOCTYPE.")

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda tag: open_elements.pop()
    parser.CharacterDataHandler = lambda chars: open_elements[-1].text.append(chars)
    parser.StartDoctypeDeclHandler = doctype
    content = text.lstrip()
    try:
        parser.Parse(content.encode(errors="replace"), True)
    except expat.ExpatError as error:
        line = error.lineno + text.count("\n", 0, len(text) - len(content))
        raise BadInput(
            f"{where}: line {line}, column {error.offset + 1}: not valid XML "
            f"({expat.ErrorString(error.code)}). Mend it there, or save it again from Tiled."
        ) from None
    return top.children[0]


def _common(element: _Element) -> Fields:
    properties = [
        {"name": entry.attributes.get("name", ""), **_typed(entry)}
        for group in element.all("properties")
        for entry in group.all("property")
    ]
    return {**element.attributes, "properties": properties}


def _typed(element: _Element) -> Fields:
    kind = element.attributes.get("type", "string")
    value: Any = element.attributes.get("value", "".join(element.text))
    if kind == "class":
        value = _common(element)["properties"]
    elif kind == "list":
        value = [_typed(item) for item in element.all("item")]
    return {"type": kind, "value": value}


def _with_image(element: _Element) -> Fields:
    fields = _common(element)
    names = {"source": "image", "width": "imagewidth", "height": "imageheight"}
    for image in element.all("image"):
        fields |= {new: image.attributes.get(old) for old, new in names.items()}
        fields["transparentcolor"] = image.attributes.get("trans")
    return fields


def _tileset(element: _Element) -> Fields:
    fields = _with_image(element)
    for offset in element.all("tileoffset"):
        fields["tileoffset"] = offset.attributes
    for allowed in element.all("transformations"):
        fields["transformations"] = allowed.attributes
    return fields | {
        "tiles": [_tile(child) for child in element.all("tile")],
        "wangsets": [_wang_set(s) for sets in element.all("wangsets") for s in sets.all("wangset")],
        "terrains": [_common(t) for ts in element.all("terraintypes") for t in ts.all("terrain")],
    }


def _wang_set(element: _Element) -> Fields:
    return _common(element) | {
        "colors": [_common(colour) for colour in element.all("wangcolor")],
        "wangtiles": [tile.attributes for tile in element.all("wangtile")],
    }


def _tile(element: _Element) -> Fields:
    fields = _with_image(element)
    for shapes in element.all("objectgroup"):
        fields["objectgroup"] = _layer(shapes)
    for animation in element.all("animation"):
        fields["animation"] = [frame.attributes for frame in animation.all("frame")]
    return fields


def _layers(element: _Element) -> list[Fields]:
    return [_layer(child) for child in element.children if child.tag in _LAYERS]


def _layer(element: _Element) -> Fields:
    fields = _common(element) | {"type": _LAYERS[element.tag], "layers": _layers(element)}
    fields["objects"] = [_object(child) for child in element.all("object")]
    for data in element.all("data"):
        fields |= {name: data.attributes.get(name) for name in ("encoding", "compression")}
        fields["chunks"] = [{**c.attributes, "data": _data(c)} for c in data.all("chunk")]
        fields["data"] = _data(data)
    return fields


def _data(element: _Element) -> "array[int] | str":
    return element.gids or "".join(element.text)


def _object(element: _Element) -> Fields:
    fields = _common(element)
    for child in element.children:
        if child.tag in ("polygon", "polyline"):
            pairs = (pair.partition(",") for pair in child.attributes.get("points", "").split())
            fields[child.tag] = [{"x": x, "y": y} for x, _, y in pairs]
        elif child.tag == "text":
            fields["text"] = {"text": "".join(child.text)}
        elif child.tag in ("point", "ellipse"):
            fields[child.tag] = True
    return fields
