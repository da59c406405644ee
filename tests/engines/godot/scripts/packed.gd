extends "check.gd"
## Races the main scene with the AI in the player's seat, and records the player's engine.


func run() -> Dictionary:
	var scene: Node3D = load(ProjectSettings.get_setting("application/run/main_scene")).instantiate()
	var car: PaddockVehicle3D = scene.player_vehicle
	car.add_child(PaddockDriver.new())
	root.add_child(scene)
	var finishers: Array[int] = []
	scene.race.vehicle_finished.connect(func(_car, place: int) -> void: finishers.append(place))
	var figures := {"heard": [], "rate": AudioServer.get_mix_rate()}
	var capture := _tap(car.get_node("Engine"))
	await wait(2.0)
	figures.heard.append(_listen(capture, car, 1.0))
	await scene.race.started
	for turn in 3:
		await wait(1.3)
		figures.heard.append(_listen(capture, car, 1.0))
	figures.heard.append(_listen(capture, car, 1.25))
	for second in 600:
		await wait(1.0)
		if finishers.size() == scene.race.get_standings().size():
			break
	figures.finishers = finishers
	figures.resets = scene.race.get_standings().map(func(it: Dictionary) -> int: return it.resets)
	return figures


func _tap(player: AudioStreamPlayer3D) -> AudioEffectCapture:
	var capture := AudioEffectCapture.new()
	capture.buffer_length = 4.0
	AudioServer.add_bus()
	AudioServer.set_bus_name(AudioServer.bus_count - 1, "Engine")
	AudioServer.add_bus_effect(AudioServer.bus_count - 1, capture)
	player.bus = &"Engine"
	# The game runs faster than the clock, which would make the camera seem to.
	player.doppler_tracking = AudioStreamPlayer3D.DOPPLER_TRACKING_DISABLED
	return capture


## The game waits while the audio thread plays on, so the revs are steady.
func _listen(capture: AudioEffectCapture, car: PaddockVehicle3D, pitch: float) -> Dictionary:
	var engine: AudioStreamPlayer3D = car.get_node("Engine")
	engine.pitch_scale = pitch
	var frames: PackedVector2Array
	# The first stretch lets the starter and the glides finish.
	for count: int in [88200, 32768]:
		capture.clear_buffer()
		while capture.get_frames_available() < count:
			OS.delay_msec(10)
		frames = capture.get_buffer(count)
	engine.pitch_scale = 1.0
	var samples := Array(frames).map(func(frame: Vector2) -> float: return snappedf(frame.x, 1e-4))
	return {"rpm": car.rpm * pitch, "samples": samples}
