"""`extends`: one theme file's tables laid over another's."""

from typing import Any

from roomwright.sheet.parts import Fields
from roomwright.themes.section import as_kind
from roomwright.themes.theme import STOCKED

_NOT_INHERITED = ("name", "synonyms")


def extended(base: Fields, own: Fields) -> Fields:
    """Tables are merged key by key, and any other value replaces the one that it meets.

    Nothing is checked here: a wrong value is passed on, for the builder to report.

    >>> base = {"tables": {"monster": ["rat"]}, "kinds": {"DEN": {"monster": ["bear"], "pit": 1}}}
    >>> extended(base, {"tables": {"monster": ["orc"]}})
    {'tables': {'monster': ['orc']}, 'kinds': {'DEN': {'pit': 1}}, 'starters': []}
    """
    base = {key: value for key, value in base.items() if key not in _NOT_INHERITED}
    general = _table(own, "tables")
    # A new general table would hardly be seen if every kind and role kept its old one.
    replaced = {type for type in STOCKED if type in general}
    for heading in ("roles", "kinds"):
        if heading in base:
            base[heading] = {
                name: _without(part, replaced) for name, part in _table(base, heading).items()
            }
    if "monster" in general and "starters" not in own:
        base["starters"] = []  # They are drawn with the old monsters in them.
    if "prop" in general:
        base["tables"] = _without(_table(base, "tables"), {"prop"})
    if _table(own, "kinds"):
        base["kinds"], own = _kinds(_table(base, "kinds"), own["kinds"]), dict(own)
        del own["kinds"]
    return dict(_merged(base, own))


def _table(fields: Fields, key: str) -> Fields:
    value = fields.get(key)
    return value if isinstance(value, dict) else {}


def _merged(base: Any, own: Any) -> Any:
    if not (isinstance(base, dict) and isinstance(own, dict)):
        return own
    # The order of arrangements matters, so furniture is replaced whole.
    return base | {
        key: value if key == "furniture" else _merged(base.get(key), value)
        for key, value in own.items()
    }


def _without(part: Fields, types: set[str]) -> Fields:
    """A kind or a role, less these tables. An empty one stays, since it means "none here"."""
    keys = types | {"furniture"} if "prop" in types else types
    return {key: value for key, value in part.items() if key not in keys or value == []}


def _kinds(base: Fields, own: Fields) -> Fields:
    """Kinds are matched whatever their letter case. `false` takes one out.

    An inherited kind gives up any synonym that the new file uses.
    """
    inherited = {as_kind(key): key for key in base}
    claimed = {as_kind(word) for key, kind in own.items() for word in (key, *_synonyms(kind))}
    kinds = {
        key: kind | {"synonyms": [word for word in _synonyms(kind) if as_kind(word) not in claimed]}
        if _synonyms(kind)
        else kind
        for key, kind in base.items()
    }
    for key, kind in own.items():
        old = inherited.pop(as_kind(key), None)
        if old is None:
            kinds[key] = kind
        elif kind is False:
            del kinds[old]
        else:
            has_props = isinstance(kind, dict) and "prop" in kind
            kinds[old] = _merged(_without(kinds[old], {"prop"} if has_props else set()), kind)
    return kinds


def _synonyms(kind: Any) -> list[str]:
    words = kind.get("synonyms", []) if isinstance(kind, dict) else []
    return [w for w in (words if isinstance(words, list) else [words]) if isinstance(w, str)]
