"""The game master's book: maps, and a key that can be run from.

`making` gathers the content as an `outline.Book`, and `markdown`, `webpage` and `paging` set it.
Only `paging`, which is for PDF, needs more than the standard library.
"""
