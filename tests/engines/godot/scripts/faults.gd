extends "check.gd"
## Adds nodes that are each wrong in one way. The test reads the errors.


func run() -> Dictionary:
	slab(50.0)
	var nodes: Array[Node] = [
		PaddockVehicle3D.new(),
		PaddockRace3D.new(),
		PaddockRider3D.new(),
		PaddockEffect3D.new(),
		PaddockLevel3D.new(),
		_car("Newer", "res://newer.json"),
		_car("Horse", "res://horse.json"),
		_car("Sound", "res://paddock/audio/horn.json"),
		_car("Scaled", "res://paddock/map/car.json"),
		_car("Stale", "res://paddock/map/car.json"),
	]
	for index in 5:
		nodes[index].name = nodes[index].get_class()
	nodes[8].scale = Vector3.ONE * 2.0
	nodes[9].model.set_meta("paddock_source", "of another build")
	for node in nodes:
		root.add_child(node)
	var player := AudioStreamPlayer.new()
	player.stream = PaddockAudioStream.new()
	root.add_child(player)
	player.play()
	await wait(0.5)
	nodes[0].teleport(Transform3D.IDENTITY)
	var answers := [nodes[0].get_wheels(), nodes[1].get_standings(), nodes[2].enter(null)]
	answers.append_array([nodes[2].sit(nodes[9]), nodes[2].leave(), nodes[1].reset_vehicle(null)])
	nodes[9].throttle = NAN
	nodes[9].steer = INF
	await wait(0.5)
	return {"answers": answers, "is_finite": nodes[9].position.is_finite()}


func _car(called: String, definition: String) -> PaddockVehicle3D:
	var car: PaddockVehicle3D = load("res://paddock/car.tscn").instantiate()
	car.name = called
	car.definition = load(definition)
	return car
