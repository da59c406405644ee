extends "check.gd"
## Draws the views of the gallery's `plaza.play` and `drift.play`, and counts draw calls.

var _camera := Camera3D.new()


func run() -> Dictionary:
	RenderingServer.render_loop_enabled = false
	var level: PaddockLevel3D = spawn("demo")
	root.add_child(_camera)
	_camera.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	_camera.make_current()
	await wait(0.5)
	var figures := {}
	spawn("mannequin", Transform3D(Basis(Vector3.UP, 2.8), Vector3(-1.9, 0, 7.9)))
	await wait(0.1)
	# As the player first sees it.
	var start := level.player_start.global_transform
	var head := start.origin + Vector3.UP * 1.8
	figures.start = await _shoot("start", start * Vector3(0, 2.5, -3.7), head, 55)
	figures.plaza = await _shoot("plaza", Vector3(3.3, 1.05, 3.3), Vector3(0.6, 1.5, 10), 38)

	var car: PaddockVehicle3D = spawn("car")
	car.teleport(Transform3D(Basis(Vector3.UP, deg_to_rad(-11.3)), Vector3(-261.3, 14.35, 413)), 19.0)
	car.assist_stability = false
	car.assist_traction = false
	await _until(func() -> bool: return car.position.z > 419.0)
	car.steer = 1.0
	car.handbrake = true
	await _until(func() -> bool: return absf(car.slip_angle) > deg_to_rad(16.0))
	car.handbrake = false
	car.throttle = 1.0
	await _until(func() -> bool: return absf(car.slip_angle) > deg_to_rad(34.0))
	car.steer = -1.0
	await wait(0.2)
	paused = true
	var at := Transform3D(Basis(Vector3.UP, car.rotation.y), car.position)
	var door := at * Vector3(0.4, 0.8, -0.9)
	figures.drift = await _shoot("drift", at * Vector3(3.7, 0.85, 5.2), door, 38)
	var rider: PaddockRider3D = car.get_node("Driver")
	rider.hide_head = true
	var eyes := rider.to_global(rider.get_eyes())
	figures.cockpit = await _shoot("cockpit", eyes, eyes + car.basis * Vector3(0, -0.15, 1), 62)
	return figures


func _until(holds: Callable) -> void:
	for tick in 600:
		if not holds.call():
			await physics_frame


## Returns the draw calls, with those of the shadows.
func _shoot(view: String, from: Vector3, target: Vector3, field: float) -> int:
	_camera.look_at_from_position(from, target)
	_camera.fov = field
	RenderingServer.render_loop_enabled = true
	for frame in 2:
		await RenderingServer.frame_post_draw
	RenderingServer.render_loop_enabled = false
	root.get_texture().get_image().save_png("%s_%s.png" % [arguments[0], view])
	return RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_TOTAL_DRAW_CALLS_IN_FRAME)
