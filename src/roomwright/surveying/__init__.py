"""Growing many seeds and saying what came of them."""

from roomwright.surveying.report import Survey
from roomwright.surveying.running import survey

__all__ = ["Survey", "survey"]
