extends "check.gd"
## Parks vehicles on a slope, and fires a car at the circuit's rails.

const SLOPE := deg_to_rad(20.0)


func run() -> Dictionary:
	return {"creep": await _creep(), "glances": await _glances(), "rails": await _rails()}


## The furthest that any moves in a minute, facing up, down and across.
func _creep() -> float:
	var hill := Transform3D(Basis(Vector3.RIGHT, SLOPE))
	var nodes: Array[Node3D] = [slab(200.0, hill)]
	for asset: String in ["car", "safari", "mine"]:
		for heading: float in [0.0, PI / 2.0, PI]:
			var place := Vector3(8.0 * nodes.size() - 40.0, 0.0, 0.0)
			nodes.append(spawn(asset, hill * Transform3D(Basis(Vector3.UP, heading), place)))
			nodes[-1].driven = heading > 2.0
	await wait(3.0)
	var starts := nodes.map(func(node: Node3D) -> Vector3: return node.position)
	await wait(60.0)
	var furthest := 0.0
	for index in nodes.size():
		furthest = maxf(furthest, nodes[index].position.distance_to(starts[index]))
		nodes[index].free()
	return furthest


## The share of its speed that a car keeps, half a second after it has brushed a wall at 10 degrees.
func _glances() -> Array[float]:
	var wall := BoxShape3D.new()
	wall.size = Vector3(0.2, 1.0, 400.0)
	var nodes: Array[Node3D] = [slab(400.0), solid(wall, Transform3D(Basis(), Vector3(3, 0.5, 0)))]
	var car: PaddockVehicle3D = spawn("car")
	var shares: Array[float] = []
	for speed: float in [25.0, 50.0, 75.0]:
		car.teleport(Transform3D(Basis(Vector3.UP, deg_to_rad(10.0))), speed)
		await wait(0.8)
		shares.append(car.linear_velocity.length() / speed)
	for node: Node3D in nodes + [car]:
		node.free()
	return shares


func _rails() -> Dictionary:
	var model: Node3D = load("res://paddock/map/demo.glb").instantiate()
	root.add_child(model)
	var road: Curve3D = model.get_node("Courses/circuit/Centreline").curve
	var car: PaddockVehicle3D = spawn("car")
	var speed := float(arguments[0])
	var tally := {"shots": 0, "through": 0, "impacts": 0}
	car.impacted.connect(func(_at: Vector3, _speed: float) -> void: tally.impacts += 1)
	await wait(0.1)
	for shot in 120:
		var distance := road.get_baked_length() * shot / 120.0
		var from := road.sample_baked(distance)
		var along := (road.sample_baked(distance + 1.0) - from).normalized()
		var angle: float = [20.0, -35.0, 60.0, -90.0, 90.0, -20.0, 45.0][shot % 7]
		var way := along.rotated(Vector3.UP, deg_to_rad(angle))
		var rail := _rail(from, from + way * 40.0, car)
		if rail.is_empty():
			continue
		tally.shots += 1
		car.teleport(Transform3D(Basis.looking_at(way, Vector3.UP, true), from), speed)
		var last := car.to_global(car.center_of_mass)
		for tick in Engine.physics_ticks_per_second:
			await physics_frame
			var now := car.to_global(car.center_of_mass)
			if _rail(last, now, car, 0.0):
				tally.through += 1
				break
			last = now
	return tally


## Where a line meets the upright face of a rail.
func _rail(from: Vector3, to: Vector3, car: PaddockVehicle3D, lift := 0.45) -> Dictionary:
	var ray := PhysicsRayQueryParameters3D.create(from + Vector3.UP * lift, to + Vector3.UP * lift)
	ray.exclude = [car.get_rid()]
	var hit := root.world_3d.direct_space_state.intersect_ray(ray)
	return hit if hit and hit.collider.name == &"Ground" and absf(hit.normal.y) < 0.3 else {}
