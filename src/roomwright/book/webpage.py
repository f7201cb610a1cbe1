"""A book as one HTML file, to read on a screen or print from a browser. It holds no script."""

import base64
from collections.abc import Iterator
from html import escape

from roomwright.book.charts import charts_of, located
from roomwright.book.outline import Book, Chapter, Clause, Entry
from roomwright.draw import inks
from roomwright.draw.lettering import FAMILY, in_readers_fonts, one_line
from roomwright.draw.svg import svg_text

# In points: what A4 and Letter both hold under a title. A small floor leaves room for its key.
_WIDTH, _HEIGHT, _SMALL_HEIGHT = 530, 600, 320
_LEAST_WIDTH = 330
_MOST_SMALL_ENTRIES = 11
_STYLE = f"""
@page {{ margin: 10mm }}
body {{ font: 11.5pt/1.3 '{FAMILY}', Georgia, serif; color: {inks.INK}; background: white;
  max-width: 56em; margin: auto; padding: 1em; overflow-wrap: anywhere }}
h1, h2 {{ font-size: 2.1em; line-height: 1.1; margin: 0 }}
h3 {{ font-size: 1.05em; margin: 0 }}
p {{ margin: .15em 0 }}
a {{ color: inherit }}
img {{ display: block; max-width: 100%; margin: .8em auto }}
header {{ border-bottom: 1px solid; padding-bottom: .4em }}
article + article, nav + article {{ margin-top: 2em; break-before: page }}
nav p {{ margin: .8em 0 }}
small {{ color: {inks.FADED}; font-weight: normal }}
section {{ break-inside: avoid; padding-bottom: .6em }}
.key {{ columns: 18em; column-gap: 1.4em }}
.led {{ padding-left: .8em; text-indent: -.8em }}
.number {{ border: 1px solid; border-radius: 1em; padding: 0 .35em }}
@media print {{
  body {{ font-size: 9.5pt; max-width: none; padding: 0 }}
  article + article, nav + article {{ margin-top: 0 }}
  img {{ width: var(--on-paper) }}
  .small .key {{ font-size: 8pt; line-height: 1.2; columns: 3 }}
}}
"""


def html_text(book: Book) -> str:
    """The page, with its maps inside it."""
    body = list(_contents(book)) if len(book.chapters) > 1 else []
    with in_readers_fonts():
        for chapter in book.chapters:
            body += _chapter(chapter, "h2" if len(book.chapters) > 1 else "h1")
    head = (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{_text(book.title)}</title>\n<style>{_STYLE}</style>",
    )
    return "\n".join((*head, *body, "</html>\n"))


def _contents(book: Book) -> Iterator[str]:
    yield f"<header><h1>{_text(book.title)}</h1><p>{_text(book.story)}</p></header>\n<nav>"
    for chapter in book.chapters:
        link = f'<a href="#{chapter.anchor}"><b>{_text(chapter.heading)}</b></a>'
        yield f"<p>{link} {_text(chapter.summary)}<br>{_text(chapter.story)}</p>"
    yield "</nav>"


def _chapter(chapter: Chapter, tag: str) -> Iterator[str]:
    is_small = 0 < len(chapter.entries) <= _MOST_SMALL_ENTRIES
    yield f'<article id="{chapter.anchor}" class="{"small" if is_small else "large"}">'
    yield f"<header><{tag}>{_text(chapter.heading)}</{tag}>"
    yield f"<small>{_text(chapter.caption)}</small><p>{_text(chapter.story)}</p></header>"
    charts = charts_of(chapter, _WIDTH, _HEIGHT)
    for chart in charts:
        scale = chart.scale_for(_WIDTH, _HEIGHT)
        if is_small:
            scale = min(scale, max(7, chart.scale_for(_WIDTH, _SMALL_HEIGHT)))
        # With no blank sides, a map fills the width of a phone.
        width = min(_WIDTH, max(_LEAST_WIDTH, round(chart.shown.width * scale)))
        # As images, the maps keep their own ids apart.
        image = base64.b64encode(svg_text(chart.picture(width, scale), 2).encode()).decode()
        name = f"Section {chart.name}" if chart.name else "The map"
        heading = f"<h3>{name}</h3>" * bool(chart.name)
        source = f"data:image/svg+xml;base64,{image}"
        yield f'<section>{heading}<img alt="{name}" style="--on-paper: {width}pt"'
        yield f'src="{source}"></section>'
    yield '<div class="key">'
    for entry in located(chapter.entries, charts[0]):
        yield from _entry(entry)
    yield "</div>\n</article>"


def _entry(entry: Entry) -> Iterator[str]:
    yield f'<section id="{entry.anchor}">' if entry.anchor else "<section>"
    number = f'<span class="number">{_text(entry.number)}</span> ' * bool(entry.number)
    yield f"<h3>{number}{_text(entry.heading)} <small>{_text(entry.facts)}</small></h3>"
    for paragraph in entry.paragraphs:
        start = '<p class="led">' if paragraph[0].lead else "<p>"
        yield f"{start}{' '.join(map(_clause, paragraph))}</p>"
    yield "</section>"


def _clause(clause: Clause) -> str:
    text = f'<a href="#{clause.see}">{_text(clause.text)}</a>' if clause.see else _text(clause.text)
    return f"<b>{_text(clause.lead)}</b> {text}" if clause.lead else text


def _text(text: str) -> str:
    return escape(one_line(text))
