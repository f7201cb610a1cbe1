"""What `grow(options)` in `roomwright.js` calls. JSON passes both ways."""

import inspect
import json
import re
from typing import Any

from roomwright import api
from roomwright.errors import BadInput, RoomwrightError
from roomwright.sheet import Sheet
from roomwright.sheet.validation import sheet_from_dict
from roomwright.themes.loading import BUILT_IN

# The keywords of `grow` that name files, or ids in a store. A game has neither.
_NOT_OFFERED = ("store", "templates", "exclude", "legend")


def option_names() -> dict[str, str]:
    """The keyword of `grow` for each option, which is named as JavaScript would name it."""
    keywords = [name for name in inspect.signature(api.grow).parameters if name not in _NOT_OFFERED]
    return {re.sub("_(.)", lambda match: match[1].upper(), name): name for name in keywords}


def grow(options: str) -> str:
    """`{"floor": ...}`, which is a sheet file with three fields more, or `{"error": ...}`.

    >>> len(json.loads(grow('{"rooms": 5, "seed": 1}'))["floor"]["rooms"])
    5
    """
    try:
        floor = api.grow(**_keywords(json.loads(options)))
    except RoomwrightError as error:
        return json.dumps({"error": str(error)})
    more = {
        "walkable": [list(map(bool, row)) for row in floor.walkable],
        "entrance": floor.entrance and floor.entrance._asdict(),
        "exits": [square._asdict() for square in floor.exits],
    }
    size = {"width": floor.width, "height": floor.height, "things": [], "rooms": []}
    return json.dumps({"floor": size | floor.to_dict() | more})


def _keywords(options: object) -> dict[str, Any]:
    names = option_names()
    if not isinstance(options, dict):
        raise BadInput('grow takes an object of options, such as { words: "a small crypt" }.')
    for stranger in sorted(options.keys() - names):
        raise BadInput(f"There is no option called {stranger!r}. Use {', '.join(names)}.")
    keywords = {names[name]: value for name, value in options.items() if value is not None}
    # In Python, text in any of these may be the name of a file.
    if keywords.get("theme", BUILT_IN[0]) not in BUILT_IN:
        raise BadInput(f"theme is {keywords['theme']!r}. Use {', '.join(BUILT_IN)}.")
    if "sheet" in keywords:
        keywords["sheet"] = sheet_from_dict(keywords["sheet"], "sheet")
    if "plan" in keywords:
        if not isinstance(plan := keywords.pop("plan"), str):
            raise BadInput('plan must be text, such as "start --> hub --> exit".')
        keywords.setdefault("sheet", Sheet()).plan = plan
    if "prefabs" in keywords:
        if not isinstance(prefabs := keywords["prefabs"], dict):
            raise BadInput('prefabs must hold rows by name, such as { tee: [" . ", "..."] }.')
        keywords["prefabs"] = [api.room(rows, name) for name, rows in prefabs.items()]
    return keywords
