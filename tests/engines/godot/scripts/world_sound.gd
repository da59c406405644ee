extends "check.gd"
## Rolls a car over tarmac and then gravel, and takes the camera into the tunnel, with and
## without a listener that stays outside.


func run() -> Dictionary:
	var level: PaddockLevel3D = spawn("demo")
	var camera := Camera3D.new()
	root.add_child(camera)
	camera.make_current()
	var car: PaddockVehicle3D = spawn("car")
	var figures := {}
	var places := {"tarmac": Vector3(-105, 0.1, 95), "gravel": Vector3(-205, 0.8, 94)}
	for ground: String in places:
		car.teleport(Transform3D(Basis(Vector3.UP, deg_to_rad(-70.0)), places[ground]), 8.0)
		camera.position = places[ground] + Vector3.UP * 2.0
		await wait(0.8)
		figures[ground] = car.get_node("tyres_on_%s" % ground).playing
		figures["crunches_on_" + ground] = car.get_node("tyres_on_gravel").playing

	var wind: AudioStreamPlayer = level.get_node("Ambience/wind")
	var bus := AudioServer.get_bus_index(wind.bus)
	var reverb: AudioEffectReverb = AudioServer.get_bus_effect(bus, 0)
	figures.is_windy = wind.playing and car.get_node("Engine").bus == wind.bus
	figures.open = {"wet": reverb.wet, "wind": wind.volume_db}
	camera.position = Vector3(288, 1.5, 330)
	await wait(0.8)
	figures.tunnel = {"wet": reverb.wet, "wind": wind.volume_db}
	var listener := AudioListener3D.new()
	listener.position = places.gravel + Vector3.UP * 2.0
	root.add_child(listener)
	listener.make_current()
	await wait(0.8)
	figures.listener_outside = reverb.wet
	return figures
