@tool
extends EditorNode3DGizmoPlugin
## Handles on the points of a track's recipe. A drag is level, or with Shift, up and down.

## [param to] has the keys that changed, of `along`, `across` and `up`.
signal dropped(track: String, point: String, to: Dictionary)

const Command := preload("command.gd")
const TRACK := &"paddock_track"

## For each track, the list that `paddock points` gives, with each position as a Vector3.
var _points: Dictionary[String, Array] = {}
var _nodes: Array[Node3D] = []
var _is_lifting: bool = false


func _init() -> void:
	create_handle_material("handles")
	create_material("line", Color(1.0, 0.72, 0.2), false, true)


## After a build.
func refresh() -> void:
	_points.clear()
	_nodes.assign(_nodes.filter(is_instance_valid))
	for node in _nodes:
		node.update_gizmos()


func points_of(gizmo: EditorNode3DGizmo) -> Array:
	return _points.get(gizmo.get_node_3d().get_meta(TRACK), [])


func _get_gizmo_name() -> String:
	return "Paddock track"


func _has_gizmo(node: Node3D) -> bool:
	return node.has_meta(TRACK)


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var node := gizmo.get_node_3d()
	if not _nodes.has(node):
		_nodes.append(node)
	if not _points.has(node.get_meta(TRACK)):
		_fetch(node)
	var handles := PackedVector3Array()
	var posts := PackedVector3Array()
	for point: Dictionary in points_of(gizmo):
		handles.append(point.position)
		posts.append_array([point.position, point.position + Vector3.UP * 12.0])
	if not handles.is_empty():
		gizmo.add_lines(posts, get_material("line", gizmo))
		gizmo.add_collision_segments(posts)
		gizmo.add_handles(handles, get_material("handles", gizmo), [])


func _get_handle_name(gizmo: EditorNode3DGizmo, id: int, _secondary: bool) -> String:
	return points_of(gizmo)[id].name


func _get_handle_value(gizmo: EditorNode3DGizmo, id: int, _secondary: bool) -> Variant:
	return points_of(gizmo)[id].position


func _begin_handle_action(_gizmo: EditorNode3DGizmo, _id: int, _secondary: bool) -> void:
	_is_lifting = Input.is_key_pressed(KEY_SHIFT)


func _set_handle(
	gizmo: EditorNode3DGizmo, id: int, _secondary: bool, camera: Camera3D, pixel: Vector2
) -> void:
	if id >= points_of(gizmo).size():
		return
	var point: Dictionary = points_of(gizmo)[id]
	var from: Vector3 = point.position
	var to_local := gizmo.get_node_3d().global_transform.affine_inverse()
	var ray := to_local.basis * camera.project_ray_normal(pixel)
	var normal := Vector3(ray.x, 0.0, ray.z).normalized() if _is_lifting else Vector3.UP
	var eye := to_local * camera.project_ray_origin(pixel)
	var hit: Variant = Plane(normal, from).intersects_ray(eye, ray)
	if hit != null:
		var to: Vector3 = hit.snappedf(0.1)
		point.position = Vector3(from.x, to.y, from.z) if _is_lifting else Vector3(to.x, from.y, to.z)
		gizmo.get_node_3d().update_gizmos()


func _commit_handle(
	gizmo: EditorNode3DGizmo, id: int, _secondary: bool, from: Variant, cancel: bool
) -> void:
	if cancel or id >= points_of(gizmo).size():
		refresh()
		return
	var point: Dictionary = points_of(gizmo)[id]
	var at: Vector3 = point.position
	if at != from:
		var to := {"up": at.y} if _is_lifting else {"along": at.z, "across": at.x}
		dropped.emit(gizmo.get_node_3d().get_meta(TRACK), point.name, to)


func _fetch(node: Node3D) -> void:
	var track: String = node.get_meta(TRACK)
	var points: Array = []
	_points[track] = points
	var listed: Dictionary = await Command.new(["points", track]).result()
	if not is_instance_valid(node):
		return
	var road := node.get_node_or_null("../../Model/Courses/%s/Centreline" % node.name) as Path3D
	for point: Dictionary in listed.get("points", []):
		var at := Vector3(point.position[0], point.position[1], point.position[2])
		if road and not point.has_height:
			at.y = road.curve.get_closest_point(at).y
		points.append({"name": point.name, "position": at})
	node.update_gizmos()
