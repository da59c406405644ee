class_name PaddockVehicleInput
extends Node
## Drives a vehicle with the keys or a pad. Add it to the vehicle, or set [member vehicle].

@export var vehicle: PaddockVehicle3D:
	set(next):
		if is_instance_valid(vehicle) and vehicle != next:
			_press(0.0)
		vehicle = next


func _ready() -> void:
	if vehicle == null:
		vehicle = get_parent() as PaddockVehicle3D


func _physics_process(_delta: float) -> void:
	if is_instance_valid(vehicle):
		_press(1.0)


func _unhandled_input(event: InputEvent) -> void:
	if is_instance_valid(vehicle) and event.is_action_pressed(&"paddock_lights"):
		vehicle.headlights = not vehicle.headlights


## With a [param share] of 0, it lets go of every control.
func _press(share: float) -> void:
	vehicle.throttle = share * Input.get_action_strength(&"paddock_forward")
	vehicle.brake = share * Input.get_action_strength(&"paddock_back")
	vehicle.steer = share * Input.get_axis(&"paddock_right", &"paddock_left")
	vehicle.handbrake = share > 0.0 and Input.is_action_pressed(&"paddock_handbrake")
	vehicle.descend = share > 0.0 and Input.is_action_pressed(&"paddock_descend")
	vehicle.turbo = share > 0.0 and Input.is_action_pressed(&"paddock_turbo")
	vehicle.horn = share > 0.0 and Input.is_action_pressed(&"paddock_horn")
