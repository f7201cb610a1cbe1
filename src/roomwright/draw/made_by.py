"""How a picture file says that Roomwright made it, so that it can be known again and replaced."""

NAME = "Roomwright"
SVG = f"<!-- Made by {NAME} -->"
"""Only release 1 wrote this. An editor would keep it, so today's SVG relies on its digest."""
PNG = b"tEXtSoftware\0" + NAME.encode()
"""The type and the data of a text chunk."""
