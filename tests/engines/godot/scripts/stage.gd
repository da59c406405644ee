extends "check.gd"
## Runs a level's stage with the AI in the player's seat. With a second argument, it draws the way.

## Metres along the road.
const VIEWS := {"forest": 700.0, "snow": 2090.0}


func run() -> Dictionary:
	RenderingServer.render_loop_enabled = false
	var level: PaddockLevel3D = load("res://paddock/%s.tscn" % arguments[0]).instantiate()
	var car: PaddockVehicle3D = level.player_vehicle
	car.add_child(PaddockDriver.new())
	root.add_child(level)
	var race: PaddockRace3D = level.race
	var figures := {"finishers": 0, "ghosts": 0}
	race.vehicle_finished.connect(func(_car, _place) -> void: figures.finishers += 1)
	await race.started
	var views := VIEWS.keys() if arguments.size() > 1 else []
	for tenth in 3000:
		await wait(0.1)
		figures.ghosts += int(race.get_ghost() != null)
		var own: Dictionary = race.get_standings().filter(func(it): return it.vehicle == car)[0]
		if views and own.distance > VIEWS[views[0]]:
			figures[views[0]] = await _shoot(car, views[0])
			views.pop_front()
		if figures.finishers == race.get_standings().size():
			break
	figures.best = race.get_best_time()
	figures.standings = race.get_standings()
	for standing: Dictionary in figures.standings:
		standing.lap_times = Array(standing.lap_times)
		standing.splits = Array(standing.splits)
	return figures


## Returns the draw calls, with those of the shadows.
func _shoot(car: Node3D, view: String) -> int:
	var camera := Camera3D.new()
	camera.position = Vector3(0, 2.3, -6)
	camera.rotation = Vector3(-0.12, PI, 0)
	camera.far = 5000.0
	camera.fov = 55.0
	car.add_child(camera)
	camera.make_current()
	await wait(1.5)
	RenderingServer.render_loop_enabled = true
	for frame in 2:
		await RenderingServer.frame_post_draw
	RenderingServer.render_loop_enabled = false
	root.get_texture().get_image().save_png("%s_%s.png" % [arguments[1], view])
	return RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_TOTAL_DRAW_CALLS_IN_FRAME)
