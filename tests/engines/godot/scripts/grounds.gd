extends "check.gd"
## Stands a car on each kind of collision that Godot has, and changes the ground under it.


func run() -> Dictionary:
	var figures := {"heights": {}}
	var grounds := _grounds()
	for kind: String in grounds:
		var ground: Node3D = grounds[kind].call()
		var car: PaddockVehicle3D = spawn("car", Transform3D(Basis(), Vector3(0.3, 0.05, 0.2)))
		await wait(2.0)
		figures.heights[kind] = car.position.y if _grips(car).min() == 1.0 else -1.0
		car.free()
		ground.free()

	var body := slab(100.0)
	var car: PaddockVehicle3D = spawn("car")
	await wait(0.5)
	body.get_child(0).shape.size.y = 2.2
	await wait(2.0)
	figures.on_a_grown_box = car.position.y
	body.get_child(0).disabled = true
	await wait(0.5)
	figures.falls_through_a_disabled_one = car.position.y < -0.5
	body.free()

	for kind: String in ["gravel", "friction"]:
		body = slab(100.0)
		if kind == "gravel":
			body.set_meta("surface", "gravel")
		else:
			body.physics_material_override = PhysicsMaterial.new()
			body.physics_material_override.friction = 0.25
		car.teleport(Transform3D.IDENTITY, 15.0)
		await wait(0.5)
		figures["grip_" + kind] = _grips(car).max()
		figures["dust_" + kind] = car.get_node("Effects/dust").get_count()
		body.free()

	# A ray would not find this kerb until the hub was over it.
	body = slab(100.0)
	slab(2.0, Transform3D(Basis(), Vector3(0.0, 0.1, 2.68)))
	car.teleport(Transform3D.IDENTITY)
	await wait(0.05)
	figures.kerb_contact_height = car.get_wheels()[0].point.y
	return figures


func _grips(car: PaddockVehicle3D) -> Array:
	return car.get_wheels().map(func(wheel: Dictionary) -> float: return wheel.grip)


## Each has its top at zero.
func _grounds() -> Dictionary:
	var block := BoxMesh.new()
	block.size = Vector3(20.0, 2.0, 20.0)
	var below := Transform3D(Basis(), Vector3.DOWN)
	var drum := CylinderShape3D.new()
	drum.radius = 10.0
	var land := HeightMapShape3D.new()
	land.map_width = 16
	land.map_depth = 16
	var small := BoxMesh.new()
	small.size = block.size / 4.0
	return {
		"box": slab.bind(20.0),
		"hull": solid.bind(block.create_convex_shape(), below),
		"mesh": solid.bind(block.create_trimesh_shape(), below),
		"scaled_mesh": solid.bind(small.create_trimesh_shape(), below.scaled_local(Vector3.ONE * 4.0)),
		"cylinder": solid.bind(drum, below),
		"height_map": solid.bind(land, Transform3D.IDENTITY),
		"plane": solid.bind(WorldBoundaryShape3D.new(), Transform3D.IDENTITY),
		"csg": _csg.bind(block.size),
	}


func _csg(size: Vector3) -> Node3D:
	var box := CSGBox3D.new()
	box.size = size
	box.position = Vector3.DOWN
	box.use_collision = true
	root.add_child(box)
	return box
