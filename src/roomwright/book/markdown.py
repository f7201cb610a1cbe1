"""A book's key as Markdown."""

import re
from collections.abc import Iterator

from roomwright.book.outline import Book, Clause, Entry
from roomwright.draw.lettering import one_line

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+]")
_LIST_START = re.compile(r"^(\d+)([.)])")


def markdown_text(book: Book) -> str:
    """The key, with a heading for each map and each room."""
    blocks = [f"# {_plain(book.title)}"]
    is_alone = len(book.chapters) == 1
    if book.story and not is_alone:
        blocks.append(_plain(book.story))
    for chapter in book.chapters:
        if not is_alone:
            blocks.append(f"## {_plain(chapter.heading)}")
        blocks += [_plain(chapter.story), chapter.caption and f"*{_plain(chapter.caption)}*"]
        for entry in chapter.entries:
            blocks += _entry(entry, "##" if is_alone else "###")
    return "".join(f"{block}\n\n" for block in blocks if block)


def _entry(entry: Entry, hashes: str) -> Iterator[str]:
    yield f"{hashes} {_plain('. '.join(filter(None, (entry.number, entry.heading))), True)}"
    yield entry.facts and f"*{_plain(entry.facts)}*"
    items = []
    for paragraph in entry.paragraphs:
        text = " ".join(map(_clause, paragraph))
        if paragraph[0].lead:
            items.append(f"- {text}")
        else:
            yield f"> {text}" if entry.number else text
    yield "\n".join(items)


def _clause(clause: Clause) -> str:
    return " ".join(
        filter(None, (clause.lead and f"**{_plain(clause.lead)}**", _plain(clause.text)))
    )


def _plain(text: str, is_heading: bool = False) -> str:
    """Text that no reader of Markdown takes for markup."""
    text = _MARKUP.sub(r"\\\g<0>", one_line(text))
    return text if is_heading else _LIST_START.sub(r"\1\\\2", text)
