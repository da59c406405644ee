class_name PaddockGhost
extends Node3D
## Shows the best run of a race's pole vehicle, as a pale copy of it that is seen through.

## Metres from that vehicle between which it fades in. Any nearer, and it would be in the way.
const FADE := Vector2(1.5, 7.0)

@export var race: PaddockRace3D
@export var colour := Color(0.77, 0.9, 1.0, 0.3)

var _copied: PaddockVehicle3D
var _material := StandardMaterial3D.new()


func _ready() -> void:
	top_level = true
	_material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA


func _physics_process(_delta: float) -> void:
	var at: Variant = race.get_ghost() if is_instance_valid(race) and race.pole else null
	var was_visible := visible
	visible = at != null
	if not visible:
		return
	if _copied != race.pole:
		_copy(race.pole)
	global_transform = at
	if not was_visible:
		reset_physics_interpolation()
	var apart := global_position.distance_to(_copied.global_position)
	var share := clampf(inverse_lerp(FADE.x, FADE.y, apart), 0.0, 1.0)
	_material.albedo_color = Color(colour, colour.a * share)


func _copy(vehicle: PaddockVehicle3D) -> void:
	_copied = vehicle
	for child in get_children():
		child.queue_free()
	for part: MeshInstance3D in vehicle.get_node(^"Model").find_children("*", "MeshInstance3D"):
		var is_shadow := part.cast_shadow == GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY
		if is_shadow or part.visibility_range_begin > 0.0:
			continue
		var copy := MeshInstance3D.new()
		copy.mesh = part.mesh
		copy.material_override = _material
		copy.transform = vehicle.global_transform.affine_inverse() * part.global_transform
		add_child(copy)
