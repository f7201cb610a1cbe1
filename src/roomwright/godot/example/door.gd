extends Node
## A door or a secret door. It blocks the way until it is opened, which a lock prevents.

@onready var is_locked: bool = "lock" in get_meta("thing")


## The floor calls this when the key is reached.
func unlock() -> void:
	is_locked = false


func open() -> void:
	if not is_locked:
		queue_free()
