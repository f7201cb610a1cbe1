extends Node
## Walks the player from the entrance to the exit, until a key is pressed to take over.
## With no window it then quits: with 0 at the exit, and with 1 if anything was in the way.

@export var level: RoomwrightFloor
## It has stand(position), turn_to(side), walk_to(position) and wanted_step().
@export var player: Node

var square: Vector2i
var steps := 0
var tour: Array[Vector2i] = []


func _ready() -> void:
	if not level.sheet or level.sheet.entrance() == RoomwrightSheet.NOWHERE:
		_finish("There is no entrance.", 1)
		return
	print(level.sheet.title, "\n", level.sheet.story)
	level.unlocked.connect(func(lock): print("Unlocked ", lock))
	square = level.sheet.entrance()
	tour = level.sheet.solve().slice(1)
	if not tour and square not in level.sheet.exits():
		_finish("There is no way to an exit on this sheet.", 1)
	player.stand(level.position_of(square))
	level.arrive(square)
	while square not in level.sheet.exits():
		await get_tree().physics_frame
		var next := _next()
		if next != square and not await _go(next):
			_finish("Something is in the way at %s." % next, 1)
			return
	_finish("Reached the exit in %d steps." % steps, 0)


func _unhandled_key_input(_event: InputEvent) -> void:
	tour.clear()


func _next() -> Vector2i:
	if tour:
		return tour.pop_front()
	var lifts := level.sheet.lifts_from(square)
	if lifts and Input.is_action_just_pressed("ui_accept"):
		return lifts[0]
	var next: Vector2i = square + player.wanted_step()
	return next if level.can_step(square, next) else square


func _go(next: Vector2i) -> bool:
	for node: Node in level.nodes_at(next):
		if node.has_method("open"):
			node.open()
	if next - square in RoomwrightSheet.SIDES:
		if tour:
			player.turn_to(next - square)
		if not await player.walk_to(level.position_of(next)):
			return false
	else:
		player.stand(level.position_of(next))
	var room := level.sheet.room_at(next)
	if room and room != level.sheet.room_at(square):
		print("Entered ", room.get("kind", "a room"))
	square = next
	steps += 1
	level.arrive(square)
	for node: Node in level.nodes_at(square):
		if node.is_in_group("key"):
			node.queue_free()
	return true


func _finish(news: String, code: int) -> void:
	print(news)
	if DisplayServer.get_name() == "headless":
		get_tree().quit(code)
