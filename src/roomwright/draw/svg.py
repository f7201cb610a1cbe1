"""A picture as SVG. It uses no style sheet and no script, so any page may show it."""

from collections.abc import Callable, Iterable
from html import escape

from roomwright.draw.lettering import FAMILY, TYPE_SIZE, one_line
from roomwright.draw.scene import Figure, Label, Mark, Picture, Shape, Stamp, box, number

_FAMILIES = f"'{FAMILY}', 'Source Serif 4', 'Times New Roman', 'Liberation Serif', serif"


def svg_text(
    picture: Picture, pixels: int, spell: Callable[[Label], str] = lambda label: label.text
) -> str:
    """The SVG file, `pixels` to a square. `spell` gives the text to set for each label."""
    writer = _Writer(spell)
    body = writer.marks([Shape(box(0, 0, picture.width, picture.height), picture.ground)])
    body += writer.marks(picture.marks)
    figures = "".join(
        f'<g id="f{index}">{writer.marks(figure.shapes)}</g>\n'
        for figure, index in writer.figures.items()
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{round(picture.width * pixels)}" '
        f'height="{round(picture.height * pixels)}" '
        f'viewBox="0 0 {number(picture.width)} {number(picture.height)}">\n'
        f"<title>{_text(picture.title)}</title>\n"
        f'<g fill="none" fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round" '
        f'font-family="{_FAMILIES}" font-size="{TYPE_SIZE}">\n'
        f"<defs>\n{figures}</defs>\n{body}</g>\n</svg>\n"
    )


class _Writer:
    def __init__(self, spell: Callable[[Label], str]) -> None:
        self.spell = spell
        self.figures: dict[Figure, int] = {}
        self.clips = 0

    def marks(self, marks: Iterable[Mark]) -> str:
        return "".join(map(self._mark, marks))

    def _mark(self, mark: Mark) -> str:
        if isinstance(mark, Shape):
            return _shape(mark) if mark.path else ""
        place = f"translate({number(mark.x)} {number(mark.y)})"
        if isinstance(mark, Label):
            return (
                f'<text transform="{place} scale({mark.size / TYPE_SIZE:.5f})" '
                f'fill="{mark.colour}"'
                + ' font-weight="bold"' * mark.bold
                + ' text-anchor="middle"' * (mark.anchor == "middle")
                + f">{_text(self.spell(mark))}</text>\n"
            )
        if mark.scale != 1:
            place += f" scale({mark.scale:.5f})"
        if isinstance(mark, Stamp):
            index = self.figures.setdefault(mark.figure, len(self.figures))
            turn = f" rotate({mark.degrees})" if mark.degrees else ""
            end = f"><title>{_text(mark.hint)}</title></use>" if mark.hint else "/>"
            return f'<use href="#f{index}" transform="{place}{turn}"{end}\n'
        if mark.clip is None:
            return f'<g transform="{place}">\n{self.marks(mark.marks)}</g>\n'
        self.clips += 1
        return (
            f'<clipPath id="c{self.clips}"><path clip-rule="evenodd" d="{mark.clip}"/></clipPath>'
            f'<g transform="{place}" clip-path="url(#c{self.clips})">\n'
            f"{self.marks(mark.marks)}</g>\n"
        )


def _shape(shape: Shape) -> str:
    paint = f' fill="{shape.fill}"' if shape.fill else ""
    if shape.stroke:
        paint += f' stroke="{shape.stroke}" stroke-width="{number(shape.width)}"'
        paint += ' stroke-linecap="butt" stroke-linejoin="miter"' * shape.sharp
    if shape.opacity != 1:
        paint += f' fill-opacity="{shape.opacity}" stroke-opacity="{shape.opacity}"'
    return f'<path{paint} d="{shape.path}"/>\n'


def _text(text: str) -> str:
    return escape(one_line(text), quote=False)
