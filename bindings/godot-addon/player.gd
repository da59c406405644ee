class_name PaddockPlayer
extends CharacterBody3D
## The player, who walks, gets in and out of vehicles, and drives. Add it to a level.

## In metres a second, and radians a second.
@export var walk_speed: float = 4.0
@export var turn_speed: float = 2.8

var rider: PaddockRider3D

var _is_first_person: bool = false
var _wants_door: bool = false

@onready var _level: PaddockLevel3D = get_parent()
@onready var _input: PaddockVehicleInput = $Input
@onready var _hud: PaddockHud = $Hud
@onready var _shape: CollisionShape3D = $Shape
@onready var _own_camera: PaddockChaseCamera = $Camera
@onready var _camera: PaddockChaseCamera = _own_camera


func _ready() -> void:
	rider = _level.player_rig.instantiate()
	add_child(rider)
	rider.seated.connect(_on_seated)
	rider.left.connect(_on_left)
	_hud.race = _level.race
	$Ghost.race = _level.race
	_on_left(_level.player_start.global_transform)
	if _level.player_vehicle:
		_shape.disabled = true
		rider.sit.call_deferred(_level.player_vehicle)


func _physics_process(delta: float) -> void:
	if _wants_door and not rider.leave():
		_get_in()
	_wants_door = false
	if rider.get_vehicle():
		return
	rotate_y(Input.get_axis(&"paddock_right", &"paddock_left") * turn_speed * delta)
	var pace := Input.get_axis(&"paddock_back", &"paddock_forward") * walk_speed
	velocity = global_basis.z * pace + Vector3.UP * velocity.y + get_gravity() * delta
	move_and_slide()


func _unhandled_input(event: InputEvent) -> void:
	var vehicle := _input.vehicle
	if event.is_action_pressed(&"paddock_use"):
		_wants_door = true
	elif event.is_action_pressed(&"paddock_view"):
		_is_first_person = not _is_first_person
		_look_through(_camera)
	elif event.is_action_pressed(&"paddock_reset") and vehicle:
		if not (_level.race and _level.race.reset_vehicle(vehicle)):
			var heading := atan2(vehicle.global_basis.z.x, vehicle.global_basis.z.z)
			var lifted := vehicle.global_position + Vector3.UP * 0.5
			vehicle.teleport(Transform3D(Basis(Vector3.UP, heading), lifted))
	elif event.is_action_pressed(&"paddock_restart") and vehicle and _level.race:
		_level.race.pole = vehicle
		_level.race.restart()


func _get_in() -> void:
	var vehicles := _level.find_children("*", "PaddockVehicle3D", true, false)
	vehicles.sort_custom(func(a: Node3D, b: Node3D) -> bool: return _range(a) < _range(b))
	for vehicle: PaddockVehicle3D in vehicles:
		if rider.enter(vehicle):
			_shape.disabled = true
			return


func _range(node: Node3D) -> float:
	return global_position.distance_to(node.global_position)


func _on_seated(vehicle: PaddockVehicle3D) -> void:
	_input.vehicle = vehicle if rider.is_driving() else null
	_hud.vehicle = vehicle
	_look_through(vehicle.get_node(^"Camera"))


func _on_left(feet: Transform3D) -> void:
	global_transform = feet
	velocity = Vector3.ZERO
	reset_physics_interpolation()
	_shape.disabled = false
	_input.vehicle = null
	_hud.vehicle = null
	_look_through(_own_camera)


func _look_through(camera: PaddockChaseCamera) -> void:
	_camera = camera
	camera.eyes_of = rider if _is_first_person else null
	camera.make_current()
	rider.hide_head = _is_first_person
