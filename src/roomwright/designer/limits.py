"""What one request may ask for. The command line has room for far more."""

from roomwright.errors import BadInput
from roomwright.sheet import Sheet

MOST_BODY_BYTES = 16 * 2**20
MOST_SIDE = 1_000
MOST_ROOMS = 500
MOST_UPLOADED_SHEETS = 200

TOO_LARGE = f"The request is over the limit of {MOST_BODY_BYTES // 2**20} MB. Use the command line."


def check_size(sheet: Sheet, where: str) -> Sheet:
    """The sheet, if it is small enough for the designer."""
    if max(sheet.width, sheet.height) > MOST_SIDE:
        raise BadInput(
            f"{where}: the sheet is {sheet.width:,} by {sheet.height:,}, and the designer takes "
            f"at most {MOST_SIDE:,} squares a side. Use the command line for it."
        )
    return sheet
