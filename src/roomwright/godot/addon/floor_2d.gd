@tool
class_name RoomwrightFloor2D
extends RoomwrightFloor
## Paints a sheet on your TileMapLayer through its terrains, and puts your scenes on it.

const _Brush := preload("terrain_brush.gd")

@export var tile_map: TileMapLayer
## A layer above, if your walls need floor beneath them. It may have a tile set of its own.
@export var wall_map: TileMapLayer
## The name of your terrain for each kind of square, where it is not named after it:
## {"wall": "Brick"}. A terrain for "rock" fills the space between the rooms.
@export var terrains := {}
## The physics layers of the lines that guard ledges, and walls whose tiles do not collide.
@export_flags_2d_physics var edge_layers := 1


## The middle of a square, in global coordinates.
func position_of(square: Vector2i) -> Vector2:
	return tile_map.to_global(tile_map.map_to_local(square))


func square_at(global_position: Vector2) -> Vector2i:
	return tile_map.local_to_map(tile_map.to_local(global_position))


func _is_set_up() -> bool:
	var is_set := _layers().all(func(layer): return layer and layer.tile_set)
	if not is_set:
		push_error("%s: set Tile Map to a TileMapLayer that has a tile set." % name)
	return is_set


func _layers() -> Array:
	return [tile_map, wall_map] if wall_map else [tile_map]


func _map() -> Node:
	return tile_map


func _paint() -> void:
	for layer: TileMapLayer in _layers():
		layer.clear()
	for layer: TileMapLayer in _layers():
		_paint_layer(layer)
	_guard_edges()


func _paint_layer(layer: TileMapLayer) -> void:
	var brush := _Brush.new(layer.tile_set)
	var by_char := {}
	var cells := {}
	for y in sheet.height:
		for x in sheet.width:
			var square := Vector2i(x, y)
			var mark := sheet.char_at(square)
			if mark not in by_char:
				by_char[mark] = _terrain(layer, square, brush.names)
			if by_char[mark] >= 0:
				cells[square] = by_char[mark]
	brush.paint(layer, cells)
	if brush.misfits:
		var said := "%s: the terrains have no tile for %d squares, the first at %s."
		push_warning(said % [name, brush.misfits.size(), brush.misfits[0]], " The nearest is used.")


## The terrain that a kind of square has on a layer, or -1.
func _terrain(layer: TileMapLayer, square: Vector2i, names: Array) -> int:
	var kind := sheet.plain_kind_at(square)
	var is_wall := kind in ["wall", "rock"]
	if wall_map and is_wall != (layer == wall_map):
		return _find("floor", names, terrains) if kind == "wall" else -1
	if kind == "rock":
		return _find(kind, names, terrains) if kind in terrains else -1
	var found := _find(sheet.kind_at(square), names, terrains)
	if found < 0 and kind != sheet.kind_at(square):
		found = _find(kind, names, terrains)
	if found < 0:
		var said := "%s: no terrain is named for %s. Add one to Terrains, from: %s"
		push_warning(said % [name, sheet.kind_at(square), names])
		return _find("floor", names, terrains) if kind == "water" else -1
	return found


func _guard_edges() -> void:
	var points := PackedVector2Array()
	var half := Vector2(tile_map.tile_set.tile_size) / 2
	for y in sheet.height:
		for x in sheet.width:
			var square := Vector2i(x, y)
			for side in RoomwrightSheet.SIDES if sheet.is_open(square) else []:
				if _needs_edge(square, square + side):
					var middle := tile_map.map_to_local(square) + Vector2(side) * half
					var along := Vector2(side).orthogonal() * half
					points.append_array([middle - along, middle + along])
	if not points or not edge_layers:
		return
	var body := StaticBody2D.new()
	body.collision_layer = edge_layers
	_add(body, "Edges")
	var lines := CollisionShape2D.new()
	lines.shape = ConcavePolygonShape2D.new()
	lines.shape.segments = points
	body.add_child(lines, true)
	_keep(lines)


func _needs_edge(square: Vector2i, beside: Vector2i) -> bool:
	if sheet.is_open(beside):
		return sheet.level_at(square) - sheet.level_at(beside) > 1
	for layer: TileMapLayer in _layers():
		var tile := layer.get_cell_tile_data(beside)
		for physics in layer.tile_set.get_physics_layers_count() if tile else 0:
			if tile.get_collision_polygons_count(physics):
				return false
	return true


func _holder() -> Node:
	var holder := Node2D.new()
	holder.y_sort_enabled = tile_map.y_sort_enabled
	holder.z_index = int(wall_map != null and not tile_map.y_sort_enabled)
	return holder


func _marker() -> Node:
	return Marker2D.new()


## Only doors are turned, since a sprite of anything else should stay upright.
func _place(node: Node, thing: Dictionary) -> void:
	if node is Node2D:
		node.position = tile_map.map_to_local(RoomwrightSheet.square_of(thing))
		if thing.type == "door" and sheet.facing_of(thing).x:
			node.rotation = PI / 2
