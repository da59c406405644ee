extends "check.gd"
## Lets the AI cars of a level race for some laps.


func run() -> Dictionary:
	var level: PaddockLevel3D = load("res://paddock/%s.tscn" % arguments[0]).instantiate()
	level.get_node("Vehicles").free()
	level.race.laps = int(arguments[1])
	root.add_child(level)
	var told := {"laps": 0, "finishers": [], "shifts": 0}
	level.race.lap_completed.connect(func(_car, _lap, _time) -> void: told.laps += 1)
	level.race.vehicle_finished.connect(func(_car, place) -> void: told.finishers.append(place))
	level.race.get_child(0).shifted.connect(func(_gear: int) -> void: told.shifts += 1)
	await level.race.started
	told.rigs = level.race.find_children("*", "PaddockRider3D", true, false).filter(
		func(rider: PaddockRider3D) -> bool: return rider.is_driving()
	).map(func(rider: Node) -> String: return rider.scene_file_path.get_file().get_basename())
	for second in 600:
		await wait(1.0)
		if told.finishers.size() == level.race.get_child_count():
			break
	told.standings = level.race.get_standings()
	for standing: Dictionary in told.standings:
		standing.lap_times = Array(standing.lap_times)
	return told
