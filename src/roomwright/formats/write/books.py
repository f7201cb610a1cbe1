"""The book of one sheet or many, as PDF, HTML or Markdown."""

from collections.abc import Sequence
from dataclasses import replace

from roomwright.book.making import make_book
from roomwright.book.outline import Book
from roomwright.formats.player import players_copy, players_name
from roomwright.formats.writing import Options
from roomwright.sheet import Sheet
from roomwright.themes.loading import load_theme


def pdf(sheets: Sequence[Sheet], options: Options) -> bytes:
    """To print. This alone needs ReportLab."""
    from roomwright.formats.write.pdf import write

    return write(_book(sheets, options), options)


def html(sheets: Sequence[Sheet], options: Options) -> bytes:
    """To read on a screen, or to print from a browser."""
    from roomwright.book.webpage import html_text

    return html_text(_book(sheets, options)).encode()


def markdown(sheets: Sequence[Sheet], options: Options) -> bytes:
    """The key alone, to keep with one's notes."""
    from roomwright.book.markdown import markdown_text

    return markdown_text(_book(sheets, options)).encode()


def _book(sheets: Sequence[Sheet], options: Options) -> Book:
    theme = None if options.theme is None else load_theme(options.theme)
    if options.player:
        sheets = [replace(sheet, name=players_name(sheet)) for sheet in sheets]
    book = make_book(sheets, theme, options.title, keyed=not options.player)
    if options.player:
        # A players' copy no longer says which floor it is, so it is made once the order is known.
        copies = [each._replace(sheet=players_copy(each.sheet)) for each in book.chapters]
        return book._replace(chapters=copies)
    return book
