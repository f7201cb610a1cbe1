"""A JSON map as TMX."""

import re
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from roomwright.sheet.parts import Fields

NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_IMAGE = {
    "image": "source",
    "imagewidth": "width",
    "imageheight": "height",
    "transparentcolor": "trans",
}
_MARKS = ("point", "ellipse")


def tmx_text(fields: Fields) -> str:
    """The XML of a finite map whose tile layers are lists of numbers."""
    root = _element("map", fields, "type")
    for tileset in fields["tilesets"]:
        root.append(_tileset(tileset))
    root.extend([_layer(layer) for layer in fields["layers"]])
    indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'


def _element(tag: str, fields: Fields, *skipped: str) -> Element:
    plain = {
        name: _text(value)
        for name, value in fields.items()
        if not isinstance(value, list | dict) and name not in (*skipped, *_IMAGE, *_MARKS)
    }
    element = Element(tag, plain)
    if fields.get("properties"):
        group = SubElement(element, "properties")
        for entry in fields["properties"]:
            value = entry["value"]
            said = str(value).lower() if isinstance(value, bool) else value
            group.append(_element("property", entry | {"value": said}))
    if "image" in fields:
        image = {new: fields[old] for old, new in _IMAGE.items() if old in fields}
        if "trans" in image:
            image["trans"] = image["trans"].lstrip("#")
        element.append(_element("image", image))
    return element


def _text(value: Any) -> str:
    return NOT_XML.sub("\ufffd", str(int(value) if isinstance(value, bool) else value))


def _tileset(fields: Fields) -> Element:
    element = _element("tileset", fields)
    if "tileoffset" in fields:
        element.insert(0, _element("tileoffset", fields["tileoffset"]))
    if "transformations" in fields:
        element.append(_element("transformations", fields["transformations"]))
    for tile in fields.get("tiles", ()):
        element.append(child := _element("tile", tile))
        if "objectgroup" in tile:
            child.append(_layer(tile["objectgroup"]))
        if "animation" in tile:
            SubElement(child, "animation").extend([_element("frame", f) for f in tile["animation"]])
    if "wangsets" in fields:
        SubElement(element, "wangsets").extend([_wang_set(found) for found in fields["wangsets"]])
    return element


def _wang_set(fields: Fields) -> Element:
    element = _element("wangset", fields)
    element.extend([_element("wangcolor", colour) for colour in fields["colors"]])
    for tile in fields["wangtiles"]:
        element.append(_element("wangtile", tile | {"wangid": ",".join(map(str, tile["wangid"]))}))
    return element


def _layer(fields: Fields) -> Element:
    if fields["type"] == "objectgroup":
        element = _element("objectgroup", fields, "type", "x", "y")
        element.extend([_object(item) for item in fields["objects"]])
        return element
    element = _element("layer", fields, "type", "x", "y")
    data, width = fields["data"], fields["width"]
    rows = (",".join(map(str, data[at : at + width])) for at in range(0, len(data), width))
    SubElement(element, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
    return element


def _object(fields: Fields) -> Element:
    element = _element("object", fields, *(k for k in ("name", "type") if not fields.get(k)))
    element.extend([Element(mark) for mark in _MARKS if fields.get(mark)])
    for shape in ("polygon", "polyline"):
        if shape in fields:
            SubElement(element, shape, points=" ".join(f"{p['x']},{p['y']}" for p in fields[shape]))
    return element
