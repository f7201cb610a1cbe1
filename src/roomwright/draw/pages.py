"""Pictures as the pages of a PDF."""

import io
import re
import threading
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from reportlab import rl_config
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfgen.canvas import Canvas

from roomwright.draw import made_by
from roomwright.draw.fonts import font_runs, own_font, warn_of_missing
from roomwright.draw.lettering import TYPE_SIZE, one_line, text_width
from roomwright.draw.scene import Figure, Group, Label, Mark, Shape, Stamp, number

_COMMAND = re.compile(r"([MLChvZR])([^MLChvZR]*)")
# A large flat map is a million boxes, for which PDF has an operator of its own.
_BOX = re.compile(r"M([-\d. ]+)h([\d.]+)v([\d.]+)h-\2Z")
_DIRECTIONS = {"R": "r", "AL": "r", "WS": " ", "NSM": " "}
_ONE_AT_A_TIME = threading.Lock()


class Jump(NamedTuple):
    """A box that a reader can press, to go to an anchor."""

    x: float
    y: float
    width: float
    height: float
    anchor: str


@dataclass
class Page:
    """Marks on a page, in points from its top left corner."""

    width: float
    height: float
    marks: list[Mark]
    anchors: dict[str, float] = field(default_factory=dict)
    """How far down the page each is."""
    jumps: list[Jump] = field(default_factory=list)
    bookmark: str = ""


def pdf_bytes(pages: Iterable[Page], title: str) -> bytes:
    """The PDF file. It holds no date, so equal pages give equal bytes."""
    with _reportlab():
        file, font = io.BytesIO(), own_font(bold=False)
        registerFont(font)
        # Naming our font at the start keeps the file from depending on Helvetica.
        canvas = Canvas(
            file,
            invariant=1,
            pageCompression=1,
            initialFontName=font.fontName,  # type: ignore[arg-type]  # The stubs say a number.
        )
        canvas.setTitle(title)
        canvas.setCreator(made_by.NAME)
        canvas.setAuthor("")
        canvas.setSubject("")
        # A battle map is of use only if the printer does not shrink it.
        canvas.setViewerPreference("PrintScaling", "None")
        painter = _Painter(canvas)
        for page in pages:
            canvas.setPageSize((page.width, page.height))
            _add_navigation(canvas, page)
            canvas.transform(1, 0, 0, -1, 0, page.height)
            painter.paint(page.marks)
            canvas.showPage()
        painter.finish()
        canvas.save()
    warn_of_missing("".join(painter.texts))
    return file.getvalue()


def _add_navigation(canvas: Canvas, page: Page) -> None:
    for anchor, y in page.anchors.items():
        canvas.bookmarkHorizontalAbsolute(anchor, page.height - y)
    for x, y, width, height, anchor in page.jumps:
        canvas.linkAbsolute("", anchor, (x, page.height - y - height, x + width, page.height - y))
    if page.bookmark:
        name = f"page-{canvas.getPageNumber()}"
        canvas.bookmarkPage(name)
        canvas.addOutlineEntry(one_line(page.bookmark), name)


@contextmanager
def _reportlab() -> Iterator[None]:
    """ReportLab to ourselves, since its fonts and settings are shared by all its documents."""
    with _ONE_AT_A_TIME:
        # Encoding each stream as ASCII would take longer than all the drawing.
        before, rl_config.useA85 = rl_config.useA85, 0
        try:
            yield
        finally:
            rl_config.useA85 = before


class _Painter:
    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.figures: dict[Figure, str] = {}
        self.texts: list[str] = []

    def paint(self, marks: Iterable[Mark]) -> None:
        canvas = self.canvas
        for mark in marks:
            canvas.saveState()
            if isinstance(mark, Shape):
                self._shape(mark)
            elif isinstance(mark, Label):
                self._label(mark)
            else:
                canvas.transform(mark.scale, 0, 0, mark.scale, mark.x, mark.y)
                if isinstance(mark, Stamp):
                    canvas.rotate(mark.degrees)
                    canvas.doForm(self.figures.setdefault(mark.figure, f"f{len(self.figures)}"))
                else:
                    self._group(mark)
            canvas.restoreState()

    def finish(self) -> None:
        """Write out each figure that was stamped."""
        for figure, name in self.figures.items():
            self.canvas.beginForm(name, -2, -2, 2, 2)
            self.paint(figure.shapes)
            self.canvas.endForm()

    def _group(self, group: Group) -> None:
        if group.clip:
            self.canvas.addLiteral(f"{_operators(group.clip)} W* n")
        self.paint(group.marks)

    def _shape(self, shape: Shape) -> None:
        canvas = self.canvas
        if not shape.path:
            return
        if shape.opacity != 1:
            canvas.setFillAlpha(shape.opacity)
            canvas.setStrokeAlpha(shape.opacity)
        if shape.fill:
            canvas.addLiteral(f"{_rgb(shape.fill)} rg")
        if shape.stroke:
            pen = 0 if shape.sharp else 1
            canvas.addLiteral(f"{_rgb(shape.stroke)} RG {number(shape.width)} w {pen} J {pen} j")
        paint = "S" if not shape.fill else "B*" if shape.stroke else "f*"
        canvas.addLiteral(f"{_operators(shape.path)} {paint}")

    def _label(self, label: Label) -> None:
        canvas, scale = self.canvas, label.size / TYPE_SIZE
        self.texts.append(label.text)
        back = text_width(label.text, label.size, label.bold) / 2 * (label.anchor == "middle")
        canvas.transform(scale, 0, 0, -scale, label.x - back, label.y)
        canvas.addLiteral(f"{_rgb(label.colour)} rg")
        text = canvas.beginText()
        runs = font_runs(_as_seen(label.text), label.bold)
        for font, run in runs:
            registerFont(font)
            text.setFont(font.fontName, TYPE_SIZE)
            text.textOut(run)
        # Where code points stand in for letters, searching and copying still give the letters.
        stands_in = sum(len(run) for _, run in runs) != len(label.text)
        if stands_in:
            letters = label.text.encode("utf-16-be").hex()
            canvas.addLiteral(f"/Span <</ActualText <feff{letters}>>> BDC")
        canvas.drawText(text)
        if stands_in:
            canvas.addLiteral("EMC")


def _as_seen(text: str) -> str:
    """The letters from left to right: each stretch of Hebrew or Arabic words is turned round."""
    if text.isascii():
        return text
    kinds = "".join(_DIRECTIONS.get(unicodedata.bidirectional(char), "l") for char in text)
    letters = list(text)
    for match in re.finditer("r[r ]*r", kinds):
        letters[match.start() : match.end()] = text[match.start() : match.end()][::-1]
    return "".join(letters)


@cache
def _rgb(colour: str) -> str:
    return " ".join(number(part / 255) for part in bytes.fromhex(colour[1:]))


def _operators(path: str) -> str:
    parts, x, y = [], 0.0, 0.0
    for command, values in _COMMAND.findall(_BOX.sub(r"R\1 \2 \3", path)):
        if command == "R":
            parts.append(f"{values} re")
        elif command == "Z":
            parts.append("h")
        elif command in "hv":
            x, y = (x + float(values), y) if command == "h" else (x, y + float(values))
            parts.append(f"{number(x)} {number(y)} l")
        else:
            x, y = map(float, values.split()[-2:])
            parts.append(f"{values} {command.lower()}")
    return "\n".join(parts)
