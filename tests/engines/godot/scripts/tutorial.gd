extends "check.gd"
## Presses F5 at the end of the tutorial, holds W, and runs into the first corner's barrier.


func run() -> Dictionary:
	var scene: Node3D = load(ProjectSettings.get_setting("application/run/main_scene")).instantiate()
	root.add_child(scene)
	var car: PaddockVehicle3D = scene.player_vehicle
	var body: Mesh = car.get_node("Model/car").mesh
	var paint: BaseMaterial3D = body.surface_get_material(body.surface_find_by_name("paint"))
	var figures := {"paint": paint.albedo_color.to_html(false), "traction": car.assist_traction}
	figures.length = scene.get_node("Model/Courses/circuit/Centreline").curve.get_baked_length()
	key(KEY_W, true)
	await wait(2.5)
	figures.countdown_speed = car.speed
	figures.racers = scene.race.get_standings().size()
	await wait(4.0)
	figures.speed = car.speed
	await wait(12.0)
	figures.power_after_crash = car.power
	return figures
