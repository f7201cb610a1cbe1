"""How often each drawn room was laid, and why one never was."""

from collections import Counter
from collections.abc import Sequence

from roomwright.generate.request import Request
from roomwright.rooms.drawn import DrawnRoom
from roomwright.rooms.settings import Settings, depths_text
from roomwright.sheet.parts import Fields
from roomwright.store import StoredRoom
from roomwright.surveying.tally import Cases, Tally


def drawn_rooms(request: Request, stored: Sequence[StoredRoom], tally: Tally) -> list[Fields]:
    """An entry for each prefab and each stored room."""
    entries = []
    for name, prefab in {prefab.name: prefab for prefab in request.prefabs}.items():
        entry = _entry("prefab", name, prefab, tally)
        if not entry["laid"]:
            entry["why_never"] = _why_not_prefab(prefab, request, tally)
        entries.append(entry)
    rivals = Counter((room.starter, room.kind) for room in stored if room.weight)
    for room in stored:
        entry = _entry("store", room.id, room, tally)
        if not entry["laid"]:
            entry["why_never"] = _ruled_out(room, request) or _unlucky(room, request, tally, rivals)
        entries.append(entry)
    return entries


def _entry(source: str, name: str, room: DrawnRoom | StoredRoom, tally: Tally) -> Fields:
    cases = tally.laid.get((source, name), Cases())
    passed_over = tally.passed_over.get(name)
    return {
        "id": name,
        "source": source,
        "kind": room.kind,
        "width": room.width,
        "height": room.height,
        "laid": cases.count,
        "seeds": list(cases.seeds),
        "passed_over": passed_over.to_list() if passed_over else [],
        "why_never": None,
    }


def _why_not_prefab(prefab: DrawnRoom, request: Request, tally: Tally) -> str:
    if not tally.floors:
        return "No floor was grown."
    if why := _kept_out(prefab.name, prefab.settings, request) or _commonest(prefab.name, tally):
        return why
    if request.width or request.height:
        size = f"{prefab.width} by {prefab.height}"
        return f"It was never picked, and at {size} may be too large for the fixed size."
    if request.repeat and not request.pick:
        return "It was never drawn for a room. Survey more seeds, or ask for more rooms."
    return f"It was never picked from the {len(request.prefabs):,} prefabs. Survey more seeds."


def _ruled_out(room: StoredRoom, request: Request) -> str | None:
    """A reason that holds for every seed."""
    if request.templates == "rules":
        return "Templates are set to rules, which never uses the store. Use --templates store."
    if not room.weight:
        return f"Its weight is 0. Raise it with `roomwright set {room.id} --weight 1`."
    if room.sheet and room.sheet == request.sheet_id:
        return "It comes from the sheet being grown, which never gets its own rooms back."
    if room.kind and request.wishes.kind_amounts.get(room.kind) == 0:
        return f"The words ask for no {room.kind}."
    return _kept_out(room.id, room, request)


def _kept_out(name: str, rules: Settings | StoredRoom, request: Request) -> str | None:
    """The room's own rule, or the flag, that keeps it off every floor surveyed."""
    if name in request.exclude:
        return "It is named in --exclude."
    if rules.chance == 0:
        return "Its chance is 0."
    first, last = request.depth, request.depth + request.floors - 1
    if rules.depths and (rules.depths[0] > last or rules.depths[1] < first):
        surveyed = f"depth {first}" if first == last else f"depths {first} to {last}"
        return (
            f"Its depths are {depths_text(rules.depths)}, and the survey is of {surveyed}. "
            f"Try --depth {rules.depths[0]}."
        )
    return None


def _commonest(name: str, tally: Tally) -> str | None:
    """The reason that the floors most often gave for passing a room over."""
    if name not in tally.passed_over:
        return None
    reason = tally.passed_over[name].to_list()[0]
    return f"{reason['text']} (On {reason['count']:,} of {tally.floors:,} floors.)"


def _unlucky(
    room: StoredRoom, request: Request, tally: Tally, rivals: Counter[tuple[bool, str | None]]
) -> str:
    """A reason drawn from the floors that were grown."""
    if not tally.floors:
        return "No floor was grown."
    if why := _commonest(room.id, tally):
        return why
    if room.role:
        return (
            f"Its role is {room.role}, so it takes no plain room, and no {room.role} room fell to "
            'it. Ask for one in the words, or say "use my rooms".'
        )
    if not tally.plain_kinds:
        return (
            "No floor had a plain room for it to replace: each room had a role, was tall, had "
            "a size asked or was a prefab. Ask for more rooms."
        )
    takes_any = room.kind is None or (request.templates == "always" and not room.starter)
    places = tally.plain_kinds.total() if takes_any else tally.plain_kinds[room.kind]
    if not places:
        known = room.kind in request.theme.kinds
        if room.starter and not known:
            return f"The theme has no {room.kind}. Try another theme."
        cause = f"No floor had a plain {room.kind}" if known else f"The theme has no {room.kind}"
        other_cure = "" if room.starter else ', or say "use my rooms"'
        return f"{cause} for it to replace. Ask for that kind in the words{other_cure}."
    own = rivals[False, room.kind] + rivals[False, None]
    if room.starter and (own or request.templates == "always"):
        return "It is a starter room, and those get only the places that your own rooms leave."
    others = rivals[room.starter, room.kind] - 1
    among = f" and {others:,} more of its kind in the store" if others else ""
    return (
        f"It never won a draw, with {places:,} places open to it{among}. "
        "Raise its weight, or survey more seeds."
    )
