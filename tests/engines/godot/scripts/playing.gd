extends "check.gd"
## Plays the demo on the keys: walks to the car, gets in, drives, and gets out.


func run() -> Dictionary:
	var scene: Node3D = load(ProjectSettings.get_setting("application/run/main_scene")).instantiate()
	root.add_child(scene)
	var player: CharacterBody3D = scene.get_node("Player")
	var car: PaddockVehicle3D = scene.get_node("Vehicles/car")
	var door: Node3D = car.find_child("front_door_left")
	var figures := {}
	await wait(0.5)
	tap(KEY_E)
	await wait(0.1)
	figures.enters_from_afar = player.rider.get_vehicle() != null
	key(KEY_W, true)
	await wait(1.0)
	key(KEY_W, false)
	figures.walked = player.position.z

	player.position = car.to_global(Vector3(3.0, 0.0, 0.0))
	await wait(0.2)
	tap(KEY_E)
	figures.door_in = await _widest(door, 2.0)
	figures.door_after = door.quaternion.get_angle()
	figures.idle_rpm = car.rpm
	figures.has_camera = car.get_node("Camera").current
	figures.hands_straight = _grip_error(player.rider, car)
	key(KEY_A, true)
	await wait(0.25)
	figures.wheel_turn = car.find_child("steeringWheel").quaternion.get_angle()
	figures.hands_turned = _grip_error(player.rider, car)
	key(KEY_A, false)

	car.teleport(scene.get_node("Tracks/circuit/Checkpoints/checkpoint_1").global_transform)
	key(KEY_W, true)
	await wait(2.0)
	figures.speed = car.speed
	figures.hud = player.get_node("Hud").find_child("Speed").text
	tap(KEY_E)
	await wait(0.05)
	figures.leaves_at_speed = not player.rider.is_driving()
	var unlit := _glow(car, "tail_lamp")
	key(KEY_W, false)
	key(KEY_S, true)
	tap(KEY_L)
	await wait(0.3)
	figures.brake_glow = _glow(car, "tail_lamp") / unlit
	figures.beam = car.get_node("Lights/headlight_left").visible
	while car.speed > 0.5:
		await physics_frame
	key(KEY_S, false)
	await wait(1.0)
	tap(KEY_E)
	figures.door_out = await _widest(door, 2.0)
	figures.stands_at = car.to_local(player.position).x
	figures.rpm_after = car.rpm

	# This one's driver's door is against a wall.
	var walled: PaddockVehicle3D = scene.get_node("Vehicles/walled_car")
	player.position = walled.to_global(Vector3(-3.0, 0.0, 0.0))
	await wait(0.2)
	tap(KEY_E)
	await wait(2.0)
	figures.is_passenger = player.rider.get_vehicle() == walled and not player.rider.is_driving()
	walled.free()
	await wait(0.2)
	figures.outlives_vehicle = player.rider.get_vehicle() == null and player.get_node("Camera").current
	return figures


func _widest(door: Node3D, seconds: float) -> float:
	var widest := 0.0
	for tick in roundi(seconds * 60.0):
		await physics_frame
		widest = maxf(widest, door.quaternion.get_angle())
	return widest


## From the further wrist to its grip.
func _grip_error(rider: PaddockRider3D, car: PaddockVehicle3D) -> float:
	var skeleton: Skeleton3D = rider.find_children("*", "Skeleton3D", true, false)[0]
	var furthest := 0.0
	for side: String in ["left", "right"]:
		var wrist := skeleton.get_bone_global_pose(skeleton.find_bone("hand." + side[0])).origin
		var grip: Node3D = car.find_child("socket_wheel_grip_" + side)
		furthest = maxf(furthest, skeleton.to_global(wrist).distance_to(grip.global_position))
	return furthest


func _glow(car: PaddockVehicle3D, material: String) -> float:
	var body: MeshInstance3D = car.get_node("Model/car")
	var surface: int = body.mesh.surface_find_by_name(material)
	return body.get_active_material(surface).emission_energy_multiplier
