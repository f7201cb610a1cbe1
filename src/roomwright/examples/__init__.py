"""What `roomwright init` sets up: example sheets, text rooms and the starter rooms."""

from pathlib import Path

FOLDER = Path(__file__).parent
