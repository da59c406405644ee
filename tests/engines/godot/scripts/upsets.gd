extends "check.gd"
## Does to a running race what games do. Godot must have no complaint.

const OWN_SCRIPT := """extends PaddockVehicle3D
var mass_when_ready: float
func _ready() -> void:
	mass_when_ready = mass
	colours["paint"] = Color.BLUE
func _physics_process(_delta: float) -> void:
	throttle = 1.0
func _integrate_forces(_state: PhysicsDirectBodyState3D) -> void:
	pass
"""


func run() -> Dictionary:
	var level: PaddockLevel3D = load("res://race.tscn").instantiate()
	level.race.laps = 1
	root.add_child(level)
	var race := level.race
	var rider: PaddockRider3D = level.get_node("Player").rider
	await wait(1.0)
	Engine.time_scale = 0.0
	await wait(0.1)
	Engine.time_scale = 1.0
	await wait(0.5)
	var figures := {"eye_height": rider.get_eyes().y}
	figures.camera_height = root.get_camera_3d().global_position.y
	level.add_child(level.get_node("Vehicles/safari").duplicate())
	level.get_child(-1).free()

	await race.started
	level.position.x += 100.0
	var told: Array[String] = []
	race.vehicle_finished.connect(func(_car, _place) -> void: told.append("finished"))
	race.lap_completed.connect(func(_car, _lap, _time) -> void: race.restart())
	figures.lap_after_a_move = (await race.lap_completed)[2]
	await wait(0.1)
	figures.told_after_a_restart = told

	race.pole = level.get_node("Vehicles/car")
	race.pole.free()
	figures.freed = [race.pole]
	race.free()
	figures.freed.append(level.race)
	level.free()

	slab(200.0)
	var script := GDScript.new()
	script.source_code = OWN_SCRIPT
	script.reload()
	var car: PaddockVehicle3D = load("res://paddock/car.tscn").instantiate()
	car.set_script(script)
	root.add_child(car)
	await wait(2.0)
	var far: MeshInstance3D = car.get_node("Model/FromAfar")
	figures.paint = far.get_active_material(far.mesh.surface_find_by_name("paint")).albedo_color
	figures.mass_when_ready = car.mass_when_ready
	figures.speed = car.speed
	figures.needle = rad_to_deg((car.find_child("*revs") as Node3D).quaternion.get_angle())
	car.free()

	var racer: PaddockVehicle3D = load("res://paddock/racing_coupe.tscn").instantiate()
	racer.number = 57
	root.add_child(racer)
	await wait(0.1)
	for part: MeshInstance3D in racer.find_children("*", "MeshInstance3D"):
		for surface in part.mesh.get_surface_count():
			var material := part.get_active_material(surface) as BaseMaterial3D
			if material and material.resource_name == "race_number":
				figures.number_shift = [material.uv1_offset.x, material.uv1_offset.y]
	return figures
