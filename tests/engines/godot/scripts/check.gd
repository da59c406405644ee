extends SceneTree
## What the scripts share. Each gives its figures to the test as one line of JSON.

var arguments := OS.get_cmdline_user_args()


func _initialize() -> void:
	if OS.has_environment("TICKS"):
		Engine.physics_ticks_per_second = int(OS.get_environment("TICKS"))
	await process_frame
	var figures: Dictionary = await run()
	await physics_frame
	var is_jolt := root.world_3d.direct_space_state.get_class().begins_with("Jolt")
	figures.physics = "jolt" if is_jolt else "godot_physics"
	print("figures ", JSON.stringify(figures))
	await process_frame
	for child in root.get_children():
		child.free()
	# The audio thread lets go of what was playing.
	OS.delay_msec(250)
	await process_frame
	quit()


func run() -> Dictionary:
	await process_frame
	return {}


func wait(seconds: float) -> void:
	for tick in roundi(seconds * Engine.physics_ticks_per_second):
		await physics_frame


func spawn(asset: String, at := Transform3D.IDENTITY) -> Node3D:
	var node: Node3D = load("res://paddock/%s.tscn" % asset).instantiate()
	node.transform = at
	root.add_child(node)
	return node


func solid(shape: Shape3D, at: Transform3D) -> StaticBody3D:
	var body := StaticBody3D.new()
	var collider := CollisionShape3D.new()
	collider.shape = shape
	body.transform = at
	body.add_child(collider)
	root.add_child(body)
	return body


## A box whose top is at the origin of [param at].
func slab(side: float, at := Transform3D.IDENTITY) -> StaticBody3D:
	var shape := BoxShape3D.new()
	shape.size = Vector3(side, 2.0, side)
	return solid(shape, at.translated_local(Vector3.DOWN))


func key(code: Key, is_down: bool) -> void:
	var event := InputEventKey.new()
	event.physical_keycode = code
	event.pressed = is_down
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func tap(code: Key) -> void:
	key(code, true)
	key(code, false)
