@tool
class_name RoomwrightFloor3D
extends RoomwrightFloor
## Builds a sheet in your GridMap from its MeshLibrary, and puts your scenes in it.
##
## Square (x, y) is cell (x, level, y), so the height of a cell is the height of one step. Items
## are measured, so they may be blocks of one cell, or thin slabs and walls a storey high.

## Headroom for each unit of a sheet's ceilings, and the depth of a pit, in widths of a square.
const _HEADROOM := 0.625
const _PIT_DEPTH := 2.0
const _EMPTY := GridMap.INVALID_CELL_ITEM

@export var grid_map: GridMap
## The name of your item for "floor", "wall", "water", "pit", "ceiling" or a tile of the legend,
## where it is not named after it: {"wall": "Brick"}. With no ceiling, the rooms are open above.
@export var items := {}

var _library := {}
var _by_kind := {}


## The middle of a square's floor, in global coordinates.
func position_of(square: Vector2i) -> Vector3:
	return grid_map.to_global(_standing_place(square))


func square_at(global_position: Vector3) -> Vector2i:
	var cell := grid_map.local_to_map(grid_map.to_local(global_position))
	return Vector2i(cell.x, cell.z)


func _is_set_up() -> bool:
	if not grid_map or not grid_map.mesh_library:
		push_error("%s: set Grid Map to a GridMap that has a mesh library." % name)
		return false
	_library.clear()
	_by_kind.clear()
	for item in grid_map.mesh_library.get_item_list():
		_library[item] = grid_map.mesh_library.get_item_name(item)
	for kind in ["floor", "wall"]:
		if _item(kind) == _EMPTY:
			var said := "%s: no item is named for %s. Add one to Items, from: %s"
			push_error(said % [name, kind, _library.values()])
			return false
	return true


func _map() -> Node:
	return grid_map


func _paint() -> void:
	grid_map.clear()
	var wall := _item("wall")
	var ceiling := _item("ceiling")
	var bottoms := {}
	var tops := {}
	for y in sheet.height:
		for x in sheet.width:
			var square := Vector2i(x, y)
			if sheet.is_transparent(square):
				bottoms[square] = _floor_cell(square)
				tops[square] = _ceiling_cell(square)
	# How low and how high the hollows round each square reach. That may be off the sheet, since
	# a drawing may end with no wall.
	var spans := {}
	for square: Vector2i in bottoms:
		for near in 9:
			@warning_ignore("integer_division")
			var beside := square + Vector2i(near % 3 - 1, near / 3 - 1)
			var span: Vector2i = spans.get(beside, Vector2i(bottoms[square], tops[square]))
			spans[beside] = Vector2i(mini(span.x, bottoms[square]), maxi(span.y, tops[square]))
	for square: Vector2i in spans:
		var span: Vector2i = spans[square]
		var item := _item_at(square)
		if square not in bottoms:
			_stack(square, wall if item == _EMPTY else item, span.x, span.y)
			continue
		if sheet.kind_at(square) != "bridge":
			_prop_up(square, wall, bottoms[square], span.x)
		_set_cell(square, bottoms[square], item)
		_stack(square, ceiling, tops[square], span.y + 1)


## Lava and the like lie at their level if they have an item, and are pits if not.
func _floor_cell(square: Vector2i) -> int:
	if sheet.is_open(square) or _item_at(square) != _item("pit"):
		return sheet.level_at(square)
	return -ceili(_PIT_DEPTH * grid_map.cell_size.x / grid_map.cell_size.y)


func _ceiling_cell(square: Vector2i) -> int:
	var size := grid_map.cell_size
	var top := _standing_place(square).y + maxi(1, sheet.ceiling_at(square)) * _HEADROOM * size.x
	return maxi(sheet.level_at(square) + 1, roundi(top / size.y))


## Fills from cell [param from] up to the bottom of cell [param to], or a little beyond.
func _stack(square: Vector2i, item: int, from: int, to: int) -> void:
	for level in range(from, to, _cells_high(item)) if item != _EMPTY else []:
		_set_cell(square, level, item)


## Closes the side of a raised floor, with walls whose tops do not stick out of it.
func _prop_up(square: Vector2i, wall: int, level: int, lowest: int) -> void:
	var reach := ceili(_box(wall).end.y / grid_map.cell_size.y - 0.01)
	while level > lowest:
		_set_cell(square, level - maxi(1, reach), wall)
		level -= _cells_high(wall)


func _set_cell(square: Vector2i, level: int, item: int) -> void:
	grid_map.set_cell_item(Vector3i(square.x, level, square.y), item)


func _item(kind: String) -> int:
	if kind not in _by_kind:
		var found := _find(kind, _library.values(), items)
		_by_kind[kind] = _library.keys()[found] if found >= 0 else _EMPTY
	return _by_kind[kind]


func _item_at(square: Vector2i) -> int:
	var kind := sheet.kind_at(square)
	if kind == "rock":
		return _EMPTY
	var item := _item(kind) if _item(kind) != _EMPTY else _item(sheet.plain_kind_at(square))
	if item == _EMPTY and sheet.is_open(square):
		push_warning("%s: no item is named for %s, so it is floor. Add one to Items." % [name, kind])
		_by_kind[kind] = _item("floor")
		return _item("floor")
	return item


## An item's bounds, with heights counted from the bottom of its cell.
func _box(item: int) -> AABB:
	var mesh := grid_map.mesh_library.get_item_mesh(item)
	var bounds := mesh.get_aabb() if mesh else AABB()
	bounds = grid_map.mesh_library.get_item_mesh_transform(item) * bounds
	var origin := Vector3.UP * grid_map.map_to_local(Vector3i.ZERO).y
	return AABB(bounds.position * grid_map.cell_scale + origin, bounds.size * grid_map.cell_scale)


func _cells_high(item: int) -> int:
	return maxi(1, floori(_box(item).size.y / grid_map.cell_size.y + 0.01))


func _standing_place(square: Vector2i) -> Vector3:
	if not _library:
		_is_set_up()
	var place := grid_map.map_to_local(Vector3i(square.x, 0, square.y))
	place.y = sheet.level_at(square) * grid_map.cell_size.y + _box(_item("floor")).end.y
	return place


func _holder() -> Node:
	return Node3D.new()


func _marker() -> Node:
	return Marker3D.new()


## A scene's +z is its front, as in glTF.
func _place(node: Node, thing: Dictionary) -> void:
	if node is Node3D:
		var facing := sheet.facing_of(thing)
		node.position = _standing_place(RoomwrightSheet.square_of(thing))
		node.rotation.y = atan2(facing.x, facing.y)
