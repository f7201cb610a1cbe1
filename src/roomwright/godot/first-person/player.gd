extends CharacterBody3D

## Metres a second.
const SPEED := 8.0

var ahead := Vector2i.UP


func _process(delta: float) -> void:
	rotation.y = lerp_angle(rotation.y, atan2(-ahead.x, -ahead.y), minf(1, 12 * delta))


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_left"):
		ahead = Vector2i(ahead.y, -ahead.x)
	elif event.is_action_pressed("ui_right"):
		ahead = Vector2i(-ahead.y, ahead.x)


func stand(place: Vector3) -> void:
	global_position = place


func turn_to(side: Vector2i) -> void:
	ahead = side


## Gives false if it bumps into anything. Its shape floats high enough to clear a step.
func walk_to(place: Vector3) -> bool:
	while global_position.distance_to(place) > 0.001:
		await get_tree().physics_frame
		var step := (place - global_position).limit_length(SPEED * get_physics_process_delta_time())
		if move_and_collide(step):
			return false
	return true


func wanted_step() -> Vector2i:
	return ahead * roundi(Input.get_axis("ui_down", "ui_up"))
