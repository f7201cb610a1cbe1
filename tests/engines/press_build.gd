# An editor plugin that opens the example, ticks Build Now twice, and saves it as baked.tscn.
@tool
extends EditorPlugin


func _enter_tree() -> void:
	var files := EditorInterface.get_resource_filesystem()
	await get_tree().process_frame
	while files.is_scanning():
		await get_tree().process_frame
	EditorInterface.open_scene_from_path("res://main.tscn")
	await get_tree().process_frame
	var level := EditorInterface.get_edited_scene_root().get_node("Floor")
	level.set("build_now", true)
	level.set("build_now", true)
	level.set("build_on_ready", false)
	var scene := PackedScene.new()
	scene.pack(EditorInterface.get_edited_scene_root())
	ResourceSaver.save(scene, "res://baked.tscn")
	get_tree().quit()
