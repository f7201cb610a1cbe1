extends CharacterBody2D

## Pixels a second.
const SPEED := 240.0


func stand(place: Vector2) -> void:
	global_position = place


func turn_to(_side: Vector2i) -> void:
	pass


## Gives false if it bumps into anything.
func walk_to(place: Vector2) -> bool:
	while global_position.distance_to(place) > 0.01:
		await get_tree().physics_frame
		var step := (place - global_position).limit_length(SPEED * get_physics_process_delta_time())
		if move_and_collide(step):
			return false
	return true


func wanted_step() -> Vector2i:
	return Vector2i(Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down").round())
