# Builds each sheet named on the command line with the add-on, in several kinds of art, and writes
# what the engine finds to seen.json.
extends SceneTree

const Brush := preload("res://addons/roomwright/terrain_brush.gd")


func _initialize() -> void:
	await physics_frame
	var seen := {}
	for title in OS.get_cmdline_user_args():
		var sheet := RoomwrightSheet.open("res://%s.json" % title)
		seen[title] = {
			"answers": answers(sheet),
			"tiles": await flat(sheet, load("res://tiles.tres"), {}),
			"blob": await flat(sheet, blob_tiles(), {"wall": "Brick"}),
			"layers": layered(sheet),
			"blocks": await deep(sheet, load("res://blocks.tres"), true),
			"kit": await deep(sheet, kit(), false),
		}
	var file := FileAccess.open("res://seen.json", FileAccess.WRITE)
	file.store_string(JSON.stringify(seen))
	file.close()
	quit()


func each(sheet: RoomwrightSheet, ask: Callable) -> Array:
	return range(sheet.height).map(
		func(y): return range(sheet.width).map(func(x): return ask.call(Vector2i(x, y)))
	)


func answers(sheet: RoomwrightSheet) -> Dictionary:
	return {
		"story": sheet.story,
		"rooms": sheet.rooms,
		"room_at": each(sheet, func(square): return sheet.room_at(square).get("id")),
		"transparent": each(sheet, sheet.is_transparent),
		"doors": sheet.doors(),
		"locks": sheet.locks().map(func(lock): return [lock, sheet.openers_of(lock).size()]),
		"walk": Array(sheet.solve()).map(func(square): return [square.x, square.y]),
	}


func steps(sheet: RoomwrightSheet, is_clear: Callable) -> Array:
	var found := []
	for square in each(sheet, func(square): return square).reduce(func(all, row): return all + row):
		for side in RoomwrightSheet.SIDES if sheet.is_open(square) else []:
			if is_clear.call(square, square + side):
				found.append([square.x, square.y, square.x + side.x, square.y + side.y])
	return found


func scene_of(node: Node) -> PackedScene:
	var scene := PackedScene.new()
	scene.pack(node)
	node.free()
	return scene


func flat(sheet: RoomwrightSheet, tile_set: TileSet, terrains: Dictionary) -> Dictionary:
	var layer := TileMapLayer.new()
	layer.tile_set = tile_set
	layer.position = Vector2(100, -50)
	var level := RoomwrightFloor2D.new()
	level.tile_map = layer
	level.terrains = terrains
	level.scenes = {"monster": scene_of(Sprite2D.new()), "monster/ghoul": scene_of(Line2D.new())}
	root.add_child(layer)
	root.add_child(level)
	level.build(sheet)
	level.build(sheet)
	for frame in 3:
		await physics_frame
	var space := layer.get_world_2d().direct_space_state
	var is_clear := func(from, to):
		var ray := PhysicsRayQueryParameters2D.create(level.position_of(from), level.position_of(to))
		return space.intersect_ray(ray).is_empty()
	var found := {"steps": steps(sheet, is_clear), "terrains": painted(sheet, layer), "things": []}
	for node: Node2D in layer.get_node("Things").get_children():
		var square := level.square_at(node.global_position)
		found.things.append([node.get_class(), square.x, square.y, node.get_meta("thing").type])
	found.children = layer.get_child_count()
	found.unlike_godot = unlike_godot(layer, terrains.get("wall", "wall"))
	layer.free()
	level.free()
	return found


func painted(sheet: RoomwrightSheet, layer: TileMapLayer) -> Array:
	var terrain := func(square):
		var tile := layer.get_cell_tile_data(square)
		return layer.tile_set.get_terrain_name(tile.terrain_set, tile.terrain) if tile else null
	return each(sheet, terrain)


func layered(sheet: RoomwrightSheet) -> Array:
	var level := RoomwrightFloor2D.new()
	for property in ["tile_map", "wall_map"]:
		level.set(property, TileMapLayer.new())
		level.add_child(level.get(property))
	level.tile_map.tile_set = load("res://tiles.tres")
	level.wall_map.tile_set = blob_tiles()
	level.terrains = {"wall": "Brick", "rock": "Brick"}
	level.build(sheet)
	var found := [painted(sheet, level.tile_map), painted(sheet, level.wall_map)]
	level.free()
	return found


# The walls whose tile is not the one that Godot's own terrain painting picks.
func unlike_godot(layer: TileMapLayer, title: String) -> Array:
	var is_wall := func(cell):
		var tile := layer.get_cell_tile_data(cell)
		return layer.tile_set.get_terrain_name(tile.terrain_set, tile.terrain) == title
	var walls := layer.get_used_cells().filter(is_wall)
	var own := TileMapLayer.new()
	own.tile_set = layer.tile_set
	var first := layer.get_cell_tile_data(walls[0])
	own.set_cells_terrain_connect(walls, first.terrain_set, first.terrain, false)
	var unlike := walls.filter(
		func(cell): return own.get_cell_atlas_coords(cell) != layer.get_cell_atlas_coords(cell)
	)
	own.free()
	return unlike


# The 47 walls that match corners and sides, and two plain tiles, with no physics at all.
func blob_tiles() -> TileSet:
	var tile_set := TileSet.new()
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(Image.create(4128, 16, false, Image.FORMAT_L8))
	tile_set.add_source(source)
	for terrains in [["Brick"], ["StoneFloors", "deep_water", "Pit"]]:
		tile_set.add_terrain_set()
		for title in terrains:
			var group := tile_set.get_terrain_sets_count() - 1
			tile_set.add_terrain(group)
			tile_set.set_terrain_name(group, tile_set.get_terrains_count(group) - 1, title)
	var bits := Brush._SHARING.keys()
	for mask in 256:
		var joined := range(8).filter(func(n): return mask >> n & 1)
		if joined.all(func(n): return n % 2 == 0 or (n - 1 in joined and (n + 1) % 8 in joined)):
			var tile := new_tile(source, 0, 0)
			for n in joined:
				tile.set_terrain_peering_bit(bits[n], 0)
	for terrain in 3:
		var tile := new_tile(source, 1, terrain)
		for bit in bits:
			tile.set_terrain_peering_bit(bit, terrain)
	return tile_set


func new_tile(source: TileSetAtlasSource, group: int, terrain: int) -> TileData:
	var place := Vector2i(source.get_tiles_count(), 0)
	source.create_tile(place)
	var tile := source.get_tile_data(place, 0)
	tile.terrain_set = group
	tile.terrain = terrain
	return tile


# Thin floors, and walls a storey high.
func kit() -> MeshLibrary:
	var library := MeshLibrary.new()
	var heights := {"Floor_01": 0.1, "Water": 0.1, "wall_stone": 3.0}
	for title in heights:
		var item := library.get_last_unused_item_id()
		var mesh := BoxMesh.new()
		var shape := BoxShape3D.new()
		mesh.size = Vector3(2, heights[title], 2)
		shape.size = mesh.size
		var lift := Transform3D.IDENTITY.translated(Vector3.UP * mesh.size.y / 2)
		library.create_item(item)
		library.set_item_name(item, title)
		library.set_item_mesh(item, mesh)
		library.set_item_mesh_transform(item, lift)
		library.set_item_shapes(item, [shape, lift])
	return library


func deep(sheet: RoomwrightSheet, library: MeshLibrary, is_centred: bool) -> Dictionary:
	var grid := GridMap.new()
	grid.mesh_library = library
	grid.cell_size = Vector3(2, 0.5, 2)
	grid.cell_center_y = is_centred
	var level := RoomwrightFloor3D.new()
	level.grid_map = grid
	root.add_child(grid)
	root.add_child(level)
	level.build(sheet)
	for frame in 3:
		await physics_frame
	var space := grid.get_world_3d().direct_space_state
	var cast := func(from: Vector3, way: Vector3):
		var hit := space.intersect_ray(PhysicsRayQueryParameters3D.create(from, from + way))
		return snappedf(hit.position.y, 0.01) if hit else null
	# Above a step and below two.
	var knee := func(square): return level.position_of(square) + Vector3.UP * 0.75
	var is_clear := func(from, to):
		return cast.call(knee.call(from), Vector3(to.x - from.x, 0, to.y - from.y) * 2) == null
	var found := {
		"steps": steps(sheet, is_clear),
		"floors": each(sheet, func(square): return cast.call(knee.call(square), Vector3.DOWN * 40)),
		"ceilings": each(sheet, func(square): return cast.call(knee.call(square), Vector3.UP * 40)),
		"things": [],
	}
	for node: Node3D in grid.get_node("Things").get_children():
		var place := [node.position.x, node.position.y, node.position.z, node.basis.z.x, node.basis.z.z]
		found.things.append(place.map(func(number): return snappedf(number, 0.01)))
	grid.free()
	level.free()
	return found
