class_name PaddockChaseCamera
extends Camera3D
## Trails its parent, which faces +Z, and keeps out of walls.

## Metres behind it.
@export var distance: float = 6.0
## Of the point that it looks at.
@export var height: float = 1.5
## How far it looks down, in radians.
@export var tilt: float = 0.19
## How quickly it swings in behind, per second.
@export var stiffness: float = 4.0
## The vertical field of view at rest, and at 200 km/h.
@export var fields_of_view := Vector2(55.0, 68.0)

## While this is set, the view is from that rider's eyes.
var eyes_of: PaddockRider3D

var _heading: float = 0.0
var _pivot := Vector3.INF
## The length of boom that there is room for.
var _room: float = INF

@onready var _target: PhysicsBody3D = get_parent()


func _ready() -> void:
	top_level = true
	physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF


func _process(delta: float) -> void:
	if not current:
		_pivot = Vector3.INF
		return
	var body := _target as RigidBody3D
	var rush := clampf(body.linear_velocity.length() / 55.0, 0.0, 1.0) if body else 0.0
	fov = lerpf(fields_of_view.x, fields_of_view.y, rush)
	if is_instance_valid(eyes_of):
		var seat := eyes_of.get_global_transform_interpolated()
		global_transform = seat.translated_local(eyes_of.get_eyes()).rotated_local(Vector3.UP, PI)
		return

	var target := _target.get_global_transform_interpolated()
	var pivot := target.origin + Vector3.UP * height
	var has_jumped := pivot.distance_to(_pivot) > 2.0 + 150.0 * delta
	var swing := 1.0 if has_jumped else 1.0 - exp(-stiffness * delta)
	_heading = lerp_angle(_heading, atan2(target.basis.z.x, target.basis.z.z), swing)
	_pivot = pivot
	var aim := Basis.from_euler(Vector3(-tilt, _heading + PI, 0.0))
	global_transform = Transform3D(aim, pivot + aim.z * minf(distance, _room))


func _physics_process(_delta: float) -> void:
	_room = INF
	if not current:
		return
	var from := _target.global_position + Vector3.UP * height
	var to := from + global_basis.z * distance
	var ray := PhysicsRayQueryParameters3D.create(from, to, _target.collision_mask)
	ray.exclude = [_target.get_rid()]
	var hit := get_world_3d().direct_space_state.intersect_ray(ray)
	if hit and hit.collider is not PaddockVehicle3D:
		_room = maxf(from.distance_to(hit.position) - 0.3, 0.0)
