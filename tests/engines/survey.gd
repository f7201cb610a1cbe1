# Loads each scene named on the command line and writes what the engine finds to seen.json.
extends SceneTree


func _initialize() -> void:
	var seen := {}
	for title in OS.get_cmdline_user_args():
		var scene: Node2D = load("res://%s.tscn" % title).instantiate()
		root.add_child(scene)
		for frame in 3:
			await physics_frame
		seen[title] = survey(scene)
		scene.free()
	var file := FileAccess.open("res://seen.json", FileAccess.WRITE)
	file.store_string(JSON.stringify(seen, "", false, true))
	file.close()
	quit()


func survey(scene: Node2D) -> Dictionary:
	var ground: TileMapLayer = scene.get_node("Ground")
	var space := scene.get_world_2d().direct_space_state
	var found := {"about": metadata(scene), "squares": [], "steps": []}
	for y in scene.get_meta("height"):
		var row := ""
		for x in scene.get_meta("width"):
			var cell := Vector2i(x, y)
			var tile: TileData = scene.get_node("Walls").get_cell_tile_data(cell)
			tile = tile if tile else ground.get_cell_tile_data(cell)
			row += tile.get_custom_data("square") if tile else " "
			for next in ground.get_surrounding_cells(cell):
				var ray := PhysicsRayQueryParameters2D.create(
					ground.map_to_local(cell), ground.map_to_local(next)
				)
				if space.intersect_ray(ray).is_empty():
					found.steps.append([x, y, next.x, next.y])
		found.squares.append(row)
	for group in ["Rooms", "Things", "Notes"]:
		found[group] = []
		for marker in scene.get_node(group).get_children():
			var at: Vector2 = marker.position / scene.get_meta("tile_size")
			found[group].append({"at": [at.x, at.y], "data": metadata(marker)})
	var image: Image = ground.tile_set.get_source(0).texture.get_image()
	found.texture = [image.get_width(), image.get_height()]
	found.monsters = get_nodes_in_group("monster").map(func(node): return node.name)
	return found


func metadata(node: Node) -> Dictionary:
	var data := {}
	for key in node.get_meta_list():
		data[key] = node.get_meta(key)
	return data
