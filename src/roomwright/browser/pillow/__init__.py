"""What Roomwright uses of Pillow, which has no build for Pyodide on PyPI or npm.

In a browser this package stands in for `PIL`, so its names are Pillow's. Every picture is RGBA, and
only PNG and QOI are read. tests/web/test_pillow.py holds it to Pillow's results.
"""

from roomwright.browser.pillow import image as Image
from roomwright.browser.pillow import pen as ImageDraw

__all__ = ["Image", "ImageDraw"]
