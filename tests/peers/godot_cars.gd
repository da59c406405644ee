extends SceneTree
## Times 32 of Paddock's cars and 32 VehicleBody3Ds, by turns, spread round the demo's circuit.
## The peers have the same model and colliders, and turn their wheels. They have no driver, sound,
## effects or camera.

const CARS: int = 32
const TICKS: int = 240
const TURNS: int = 5


func _initialize() -> void:
	await process_frame
	var model: Node3D = load("res://paddock/map/demo.glb").instantiate()
	root.add_child(model)
	var road: Curve3D = model.get_node("Courses/circuit/Centreline").curve
	var best := {"paddock": INF, "peer": INF}
	for turn in TURNS:
		for kind: String in best:
			best[kind] = minf(best[kind], await _microseconds(kind, road))
	print("figures ", JSON.stringify(best))
	OS.delay_msec(250)
	await process_frame
	quit()


## For one tick, with its frame.
func _microseconds(kind: String, road: Curve3D) -> float:
	var cars: Array[RigidBody3D] = []
	for index in CARS:
		var distance := road.get_baked_length() * index / CARS
		var at := road.sample_baked(distance)
		var way := road.sample_baked(distance + 1.0) - at
		cars.append(_ours() if kind == "paddock" else _peer())
		cars[-1].transform = Transform3D(Basis.looking_at(way, Vector3.UP, true), at)
		cars[-1].linear_velocity = way.normalized() * 5.0
		root.add_child(cars[-1])
	if kind == "paddock":
		cars[0].get_node("Camera").make_current()
	for tick in 30:
		await physics_frame
	var start := Time.get_ticks_usec()
	for tick in TICKS:
		# A gentle weave, so that the wheels and the driver's hands keep moving.
		for car in cars:
			car.set(&"steer" if kind == "paddock" else &"steering", 0.03 * sin(tick / 10.0))
		await physics_frame
	var spent := Time.get_ticks_usec() - start
	for car in cars:
		if car.linear_velocity.length() < 0.5 or car.position.y < -30.0:
			push_error("a car of the kind `%s` is not driving" % kind)
		car.free()
	return float(spent) / TICKS


func _ours() -> PaddockVehicle3D:
	var car: PaddockVehicle3D = load("res://paddock/car.tscn").instantiate()
	car.throttle = 0.12
	return car


func _peer() -> VehicleBody3D:
	var ours := _ours()
	var data: Dictionary = ours.definition.data
	var car := VehicleBody3D.new()
	car.mass = data.motion.wheeled.mass
	car.continuous_cd = true
	car.engine_force = 400.0
	for child in ours.get_children():
		if child is CollisionShape3D or child == ours.model:
			car.add_child(child.duplicate())
	for spec: Dictionary in data.wheels.values():
		var wheel := VehicleWheel3D.new()
		wheel.position = Vector3(spec.hub[0], spec.hub[1] + 0.1, spec.hub[2])
		wheel.wheel_radius = spec.radius
		wheel.suspension_stiffness = 50.0
		wheel.use_as_steering = spec.lock > 0.0
		wheel.use_as_traction = not wheel.use_as_steering
		car.add_child(wheel)
		var tyre: Node3D = car.find_child(spec.group, true, false)
		tyre.owner = null
		tyre.reparent(wheel, false)
		tyre.position = Vector3.ZERO
	ours.free()
	return car
