"""What one request may ask for. The command line has room for far more."""

from roomwright.errors import BadInput
from roomwright.sheet import Sheet
from roomwright.sheet.tiles import ROCK

MOST_BODY_BYTES = 16 * 2**20
MOST_SIDE = 1_000
MOST_FLOOR_SIDE = 1_500
"""A floor grows round its drawing, so it needs more than the widest drawing does."""
MOST_SQUARES_TO_GROW_ROUND = 600_000
"""More would take longer than a job may."""
MOST_ROOMS = 500
MOST_FLOORS = 20
MOST_SEED_LENGTH = 200
MOST_UPLOADED_SHEETS = 200
MOST_UPLOADED_FILES = 5_000
QUICK_AREA = 100 * 100
"""Up to this many squares, the finder is done sooner than a job could be handed over."""

TOO_LARGE = f"The request is over the limit of {MOST_BODY_BYTES // 2**20} MB. Use the command line."


def check_size(sheet: Sheet, where: str) -> Sheet:
    """The sheet, if it is small enough for the designer."""
    most = MOST_SIDE if sheet.generator is None else MOST_FLOOR_SIDE
    if max(sheet.width, sheet.height) > most:
        raise BadInput(
            f"{where}: the sheet is {sheet.width:,} by {sheet.height:,}, and the designer takes "
            f"at most {most:,} squares a side. Use the command line for it."
        )
    return sheet


def check_growable(sheet: Sheet) -> None:
    """Refuse at once a drawing that would only be given up on at the time limit."""
    drawn = sum(len(row) - row.count(ROCK) for row in sheet.squares)
    if sheet.generator is None and drawn > MOST_SQUARES_TO_GROW_ROUND:
        raise BadInput(
            f"The sheet has {drawn:,} drawn squares, and the designer grows round at most "
            f"{MOST_SQUARES_TO_GROW_ROUND:,}. Erase some, or grow from a smaller sheet."
        )
