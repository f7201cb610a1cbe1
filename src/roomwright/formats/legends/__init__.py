"""Legends: what another program's glyphs, numbers, colours and names stand for."""

from roomwright.formats.legends.legend import PLAIN, Legend, Meaning

__all__ = ["PLAIN", "Legend", "Meaning"]
