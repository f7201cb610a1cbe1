"""A survey as one HTML file that needs no other, and runs no script."""

import base64
from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files

from roomwright.formats.writing import render
from roomwright.sheet import Sheet
from roomwright.sheet.parts import Fields
from roomwright.surveying import wording
from roomwright.surveying.measures import MEASURES
from roomwright.surveying.plots import histogram_svg
from roomwright.surveying.wording import Table, number

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_THUMBNAIL_SIDE = 520


def survey_html(report: Fields, most_seeds: int, contacts: Iterable[tuple[str, str, Sheet]]) -> str:
    """The page. `contacts` are the pictures of the contact sheet: title, caption and sheet."""
    body = ["<h1>Roomwright survey</h1>", *_paragraphs(wording.headline(report))]
    if found := wording.matching(report, most_seeds):
        body += ["<h2>Seeds found</h2>", *_paragraphs(found)]
    for table in wording.trouble_tables(report):
        body += _table(table)
    body += _plots(report)
    for table in (*wording.room_tables(report), wording.spread_table(report)):
        body += _table(table)
    if pictures := [_picture(*contact) for contact in contacts]:
        which = "The first floors" + (" that match." if report["where"] else ".")
        body += ["<h2>Contact sheet</h2>", f'<p class="aside">{which} Drawn rooms are amber.</p>']
        body += ['<div class="cards">', *pictures, "</div>"]
    style = files(__package__).joinpath("report.css").read_text(encoding="utf-8")
    title = escape(f"Survey: {report['words']}" if report["words"] else "Survey")
    head = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<link rel="icon" href="data:,">\n<title>{title}</title>\n<style>\n{style}</style>',
    ]
    return "\n".join([*head, "<body>", *body, "</body>\n</html>\n"])


def _paragraphs(lines: list[str]) -> list[str]:
    return [f"<p>{escape(line)}</p>" for line in lines]


def _table(table: Table) -> Iterator[str]:
    if not table.rows:
        return
    yield f'<h2>{table.title}</h2>\n<div class="scroll" tabindex="0"><table>'
    styles = [' class="number"' if side == ">" else "" for side in table.align]
    for row in (table.head, *table.rows):
        tag = "th" if row is table.head else "td"
        cells = zip(styles, row, strict=True)
        yield f"<tr>{''.join(f'<{tag}{s}>{escape(cell)}</{tag}>' for s, cell in cells)}</tr>"
    yield "</table></div>"


def _plots(report: Fields) -> Iterator[str]:
    varied = {name: fig for name, fig in report["figures"].items() if fig["min"] < fig["max"]}
    if not varied:
        return
    yield '<h2>Plots</h2>\n<p class="aside">Each figure that varies. The median is amber.</p>'
    yield '<div class="cards">'
    for name, spread in varied.items():
        caption = f"<b>{name}</b>, median {number(spread['median'])}"
        meaning = f"<small>{escape(MEASURES[name])}</small>"
        yield f"<figure><figcaption>{caption}{meaning}</figcaption>{histogram_svg(spread)}</figure>"
    yield "</div>"


def _picture(title: str, caption: str, sheet: Sheet) -> str:
    pixels = max(1, min(16, _THUMBNAIL_SIDE // max(sheet.width, sheet.height)))
    (png,) = render(sheet, "png", pixels=pixels, map_only=True).values()
    source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
    return (
        f'<figure><img alt="{escape(title)}" src="{source}">'
        f"<figcaption><b>{escape(title)}</b><small>{escape(caption)}</small></figcaption></figure>"
    )
