@tool
class_name RoomwrightFloor
extends Node
## What [RoomwrightFloor2D] and [RoomwrightFloor3D] share: the sheet, its things and its locks.

## The squares are painted and the things are in the tree.
signal built
## A lock has opened, by [method arrive] or by [method unlock].
signal unlocked(lock: Variant)

## Marks the nodes that a build made, and that the next one replaces.
const _OURS := &"roomwright_built"

@export_file("*.json") var sheet_file := ""
## Your scene for each thing, by "type" or "type/name": "door", "monster/ghoul".
## A thing with no scene is a marker.
@export var scenes := {}
## Turn this off to keep a floor that was built in the editor and then changed by hand.
@export var build_on_ready := true
## Tick this to build the floor in the editor. It replaces what is painted there.
@export var build_now := false:
	set(ticked):
		if ticked and is_node_ready():
			build()

var sheet: RoomwrightSheet
## The locks that are open.
var opened := []

var _nodes := {}


func _ready() -> void:
	if Engine.is_editor_hint() or not sheet_file:
		return
	if build_on_ready:
		build()
		return
	sheet = RoomwrightSheet.open(sheet_file)
	for holder in _made():
		for node in holder.get_children():
			if node.has_meta("thing"):
				_enrol(node, node.get_meta("thing"))


## Replaces the floor with this sheet, or with [member sheet_file]. Gives whether it could.
func build(from: RoomwrightSheet = null) -> bool:
	if not _is_set_up():
		return false
	from = from if from else RoomwrightSheet.open(sheet_file)
	if not from:
		return false
	sheet = from
	opened.clear()
	_nodes.clear()
	for node in _made():
		node.get_parent().remove_child(node)
		node.queue_free()
	_paint()
	var holder := _holder()
	_add(holder, "Things")
	for thing: Dictionary in sheet.things:
		var node := _instance(thing)
		node.set_meta("thing", thing)
		if thing.type:
			node.add_to_group(thing.type, true)
			node.name = "%s %d" % [thing.type.capitalize(), holder.get_child_count() + 1]
		_place(node, thing)
		_enrol(node, thing)
		holder.add_child(node)
		_keep(node)
	built.emit()
	return true


## The nodes of the things that began on a square, and have not been freed.
func nodes_at(square: Vector2i) -> Array:
	return _nodes.get(square, []).filter(func(node): return is_instance_valid(node))


func can_step(from: Vector2i, to: Vector2i) -> bool:
	return sheet.can_step(from, to, opened)


## Tells the floor that the player is on a square. It opens the locks of the keys and switches
## within reach, and gives all the things that are.
func arrive(square: Vector2i) -> Array:
	var reached := sheet.reached_from(square)
	for thing: Dictionary in reached:
		if "opens" in thing:
			unlock(thing.opens)
	return reached


## Opens a lock, and calls unlock() on each node that has that lock and such a method.
func unlock(lock: Variant) -> void:
	if lock in opened:
		return
	opened.append(lock)
	for square: Vector2i in _nodes:
		for node: Node in nodes_at(square):
			if is_same(node.get_meta("thing").get("lock"), lock) and node.has_method("unlock"):
				node.unlock()
	unlocked.emit(lock)


## The place in [param names] of the art for a kind, or -1. [param wishes] has the user's choices.
## A name that is the kind itself beats one that has it as a word, such as "StoneWalls".
func _find(kind: String, names: Array, wishes: Dictionary) -> int:
	var plain := names.map(_plain)
	if kind in wishes:
		var found := names.find(str(wishes[kind]))
		if found < 0:
			push_error('%s: nothing is called "%s". There are: %s' % [name, wishes[kind], names])
		return found
	var word := _plain(kind)
	for pattern: String in ["%s", "* %s", "%s *", "* %s *"]:
		for at in plain.size():
			if plain[at].match(pattern % word):
				return at
	return -1


static func _plain(text: String) -> String:
	var words := Array(text.capitalize().to_lower().split(" ", false))
	return " ".join(words.map(func(word): return word.trim_suffix("s")))


func _instance(thing: Dictionary) -> Node:
	var scene: Variant = scenes.get("%s/%s" % [thing.type, thing.get("name", "")])
	scene = scene if scene else scenes.get(thing.type)
	scene = load(scene) if scene is String else scene
	return scene.instantiate() if scene is PackedScene else _marker()


func _enrol(node: Node, thing: Dictionary) -> void:
	_nodes.get_or_add(RoomwrightSheet.square_of(thing), []).append(node)


func _made() -> Array:
	return _map().get_children().filter(func(node): return node.has_meta(_OURS)) if _map() else []


func _add(node: Node, title: String) -> void:
	node.name = title
	node.set_meta(_OURS, true)
	_map().add_child(node, true)
	_keep(node)


## A node is saved with the scene only if the scene owns it.
func _keep(node: Node) -> void:
	node.owner = _map().owner if _map().owner else _map()


func _is_set_up() -> bool:
	push_error("%s: use a RoomwrightFloor2D or a RoomwrightFloor3D." % name)
	return false


## The TileMapLayer or GridMap that holds the things.
func _map() -> Node:
	return null


func _paint() -> void:
	pass


func _holder() -> Node:
	return null


func _marker() -> Node:
	return null


func _place(_node: Node, _thing: Dictionary) -> void:
	pass
