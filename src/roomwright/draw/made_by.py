"""How a picture file says that Roomwright made it, so that it can be known again and replaced."""

NAME = "Roomwright"
SVG = f"<!-- Made by {NAME} -->"
PNG = b"tEXtSoftware\0" + NAME.encode()
"""The type and the data of a text chunk."""
