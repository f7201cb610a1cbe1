@tool
class_name RoomwrightSheet
extends RefCounted
## A Roomwright sheet file: its squares, rooms and things, and the rules of walking on them.
##
## A square is a Vector2i, with x across and y down. Rooms, things, notes and links are
## dictionaries with the fields that the file gives them.

## North, east, south and west.
const SIDES: Array[Vector2i] = [Vector2i.UP, Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT]
const FACINGS: Array[String] = ["north", "east", "south", "west"]
const NOWHERE := Vector2i(-1, -1)
const _KINDS := {" ": "rock", "#": "wall", ".": "floor", "~": "water", "_": "pit"}

## The whole file, for fields of your own.
var data := {}
var title := ""
var story := ""
var width := 0
var height := 0
var rooms: Array = []
var things: Array = []
var notes: Array = []
var links: Array = []

var _squares: Array = []
var _heights: Array = []
var _legend := {}
var _open := ""
var _transparent := ""
var _standing := {}


## The sheet in a file. If there is none it reports why, and gives null.
static func open(path: String) -> RoomwrightSheet:
	if not FileAccess.file_exists(path):
		push_error("%s: there is no such file. Make it with roomwright grow -o FILE.json" % path)
		return null
	return parse(FileAccess.get_file_as_string(path), path)


## The sheet in a text, such as the output of [code]roomwright grow --format sheet[/code].
static func parse(text: String, where := "The text") -> RoomwrightSheet:
	var json := JSON.new()
	var problem := ""
	if json.parse(text) != OK:
		problem = "line %d is not JSON (%s)" % [json.get_error_line() + 1, json.get_error_message()]
	else:
		problem = _problem(json.data)
	if problem:
		push_error("%s: %s. Convert it with roomwright export FILE -o floor.json" % [where, problem])
		return null
	var sheet := RoomwrightSheet.new()
	sheet._take(_tidied(json.data))
	return sheet


static func square_of(part: Dictionary) -> Vector2i:
	return Vector2i(part.x, part.y)


## The square's character. Off the sheet it is a space, for rock.
func char_at(square: Vector2i) -> String:
	return _char(_squares, square)


## "rock", "wall", "floor", "water", "pit", or the name of a tile of the legend, such as "bridge".
func kind_at(square: Vector2i) -> String:
	var mark := char_at(square)
	return _KINDS[mark] if mark in _KINDS else _legend.get(mark, {}).get("name", mark)


## The usual kind that a square is most like, for tiles of the legend that have no art.
func plain_kind_at(square: Vector2i) -> String:
	var mark := char_at(square)
	if mark in _KINDS:
		return _KINDS[mark]
	return "floor" if is_open(square) else "pit" if is_transparent(square) else "wall"


## Whether the ground can be stood on, whatever else stands there.
func is_open(square: Vector2i) -> bool:
	return char_at(square) in _open


## Whether the ground can be seen across, as pits, lava and glass can. Doors are left to you.
func is_transparent(square: Vector2i) -> bool:
	return char_at(square) in _transparent


func level_at(square: Vector2i) -> int:
	return _digit(_char(_heights, square), 0)


func ceiling_at(square: Vector2i) -> int:
	return _digit(_char(data.get("ceilings", []), square), 2)


## The room that a square belongs to. It is empty in a corridor.
func room_at(square: Vector2i) -> Dictionary:
	for room: Dictionary in rooms:
		var box := Rect2i(room.x, room.y, room.width, room.height)
		if box.has_point(square):
			if not room.get("mask") or _char(room.mask, square - box.position) != " ":
				return room
	return {}


func room_with_id(id: Variant) -> Dictionary:
	for room: Dictionary in rooms:
		if is_same(room.get("id"), id):
			return room
	return {}


func things_at(square: Vector2i) -> Array:
	return _standing.get(square, [])


func things_of(type: String) -> Array:
	return things.filter(func(thing): return thing.type == type)


## Doors, and covers, which are secret doors.
func doors() -> Array:
	return things_of("door") + things_of("cover")


## The value of each lock, once.
func locks() -> Array:
	var found := {}
	for thing: Dictionary in things:
		if "lock" in thing:
			found[thing.lock] = true
	return found.keys()


## The keys and switches that open a lock.
func openers_of(lock: Variant) -> Array:
	return things.filter(func(thing): return is_same(thing.get("opens"), lock))


## Where the walk starts, or NOWHERE.
func entrance() -> Vector2i:
	var found := things_of("entrance")
	return square_of(found[0]) if found else NOWHERE


func exits() -> Array:
	return things_of("exit").map(square_of)


## The way that a thing faces, as one of SIDES. A door with no facing lies across its passage.
func facing_of(thing: Dictionary) -> Vector2i:
	if thing.get("facing", "") in FACINGS:
		return SIDES[FACINGS.find(thing.facing)]
	if thing.type in ["door", "cover"]:
		var clear := SIDES.map(func(side): return int(is_transparent(square_of(thing) + side)))
		if clear[1] + clear[3] > clear[0] + clear[2]:
			return Vector2i.RIGHT
	return Vector2i.DOWN


## Whether a square can be entered when the locks in [param opened] are open.
func can_enter(square: Vector2i, opened := []) -> bool:
	for thing: Dictionary in things_at(square):
		if thing.get("solid") or ("lock" in thing and thing.lock not in opened):
			return false
	return is_open(square)


func can_step(from: Vector2i, to: Vector2i, opened := []) -> bool:
	if not is_open(to) or to - from not in SIDES or absi(level_at(from) - level_at(to)) > 1:
		return false
	return can_enter(to, opened)


## The things within reach of a square: on it, or beside it where nobody could stand.
func reached_from(square: Vector2i) -> Array:
	var found := things_at(square).duplicate()
	for side in SIDES:
		var beside := things_at(square + side)
		if beside and (not is_open(square + side) or beside.any(_is_solid)):
			found += beside
	return found


## The squares that a lift on this square goes to.
func lifts_from(square: Vector2i) -> Array:
	var found := []
	for lift: Dictionary in things_at(square):
		if lift.type == "lift" and "link" in lift:
			for other: Dictionary in things_of("lift"):
				if is_same(other.get("link"), lift.link) and square_of(other) != square:
					found.append(square_of(other))
	return found


## The shortest way to any of [param goals], with both its ends. It is empty if there is none.
func route(from: Vector2i, goals: Array, opened := []) -> Array[Vector2i]:
	return _search(from, goals.has, opened)


## A walk from the entrance to an exit, which fetches the nearest key whenever the way is shut.
func solve() -> Array[Vector2i]:
	if entrance() == NOWHERE:
		return []
	var walk: Array[Vector2i] = [entrance()]
	var opened := []
	var is_new := func(thing): return "opens" in thing and thing.opens not in opened
	while true:
		var leg := route(walk[-1], exits(), opened)
		if leg:
			walk.append_array(leg.slice(1))
			break
		leg = _search(walk[-1], func(square): return reached_from(square).any(is_new), opened)
		if not leg:
			return []
		walk.append_array(leg.slice(1))
		opened.append_array(reached_from(walk[-1]).filter(is_new).map(func(key): return key.opens))
	return walk


func _search(from: Vector2i, is_goal: Callable, opened: Array) -> Array[Vector2i]:
	var before := {from: from}
	var waiting: Array[Vector2i] = [from]
	var way: Array[Vector2i] = []
	var done := 0
	while done < waiting.size():
		var here := waiting[done]
		done += 1
		if is_goal.call(here):
			way.append(here)
			while way[-1] != from:
				way.append(before[way[-1]])
			way.reverse()
			break
		var onward := lifts_from(here).filter(can_enter.bind(opened)) if here in _standing else []
		for side in SIDES:
			if here + side not in before and can_step(here, here + side, opened):
				onward.append(here + side)
		for next: Vector2i in onward:
			if next not in before:
				before[next] = here
				waiting.append(next)
	return way


func _take(fields: Dictionary) -> void:
	data = fields
	title = data.get("name", "")
	story = data.get("story", "")
	_squares = data.squares
	_legend = data.get("legend", {})
	_heights = data.get("heights", [])
	_open = ".~" + "".join(_legend.keys().filter(func(mark): return _legend[mark].get("open")))
	_transparent = _open + "_"
	_transparent += "".join(_legend.keys().filter(func(mark): return _legend[mark].get("transparent")))
	height = _squares.size()
	for row: String in _squares:
		width = maxi(width, row.length())
	for list in ["rooms", "things", "notes", "links"]:
		set(list, data.get(list, []))
	for thing: Dictionary in things:
		_standing.get_or_add(square_of(thing), []).append(thing)


static func _problem(fields: Variant) -> String:
	if fields is not Dictionary or not is_same(fields.get("format"), "roomwright-sheet"):
		return "this is not a sheet file"
	if not is_same(fields.get("version"), 1.0):
		return "its version is not 1, the only one that this add-on reads"
	var rows: Variant = fields.get("squares")
	if rows is not Array or not rows or not rows.all(func(row): return row is String):
		return "it has no rows of squares"
	var listed: Variant = fields.get("things")
	if listed != null and (listed is not Array or not listed.all(_is_thing)):
		return "one of its things lacks a type, an x or a y"
	return ""


static func _is_thing(thing: Variant) -> bool:
	if thing is not Dictionary or thing.get("type") is not String:
		return false
	return thing.get("x") is float and thing.get("y") is float


static func _is_solid(thing: Dictionary) -> bool:
	return thing.get("solid", false)


## Godot reads every number as a float, and in a sheet a null field counts as absent.
static func _tidied(value: Variant) -> Variant:
	if value is float and value == floorf(value) and absf(value) < 9e15:
		return int(value)
	if value is Array:
		return value.map(_tidied)
	if value is Dictionary:
		var fields := {}
		for key in value:
			if value[key] != null:
				fields[key] = _tidied(value[key])
		return fields
	return value


static func _char(rows: Array, square: Vector2i) -> String:
	if square.y < 0 or square.y >= rows.size() or square.x < 0:
		return " "
	var row: String = rows[square.y]
	return row[square.x] if square.x < row.length() else " "


static func _digit(mark: String, blank: int) -> int:
	return blank if mark == " " else "0123456789abcdefghijklmnopqrstuvwxyz".findn(mark)
