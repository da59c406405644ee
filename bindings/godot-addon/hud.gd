class_name PaddockHud
extends CanvasLayer
## Shows a vehicle's speed, gear and revs, and its race.

@export var vehicle: PaddockVehicle3D
@export var race: PaddockRace3D

@onready var _dials: Control = %Dials
@onready var _speed: Label = %Speed
@onready var _gear: Label = %Gear
@onready var _revs: ProgressBar = %Revs
@onready var _timing: Label = %Timing
@onready var _standings: Label = %Standings
@onready var _banner: Label = %Banner


func _process(_delta: float) -> void:
	_dials.visible = is_instance_valid(vehicle)
	if _dials.visible:
		_speed.text = "%d km/h" % roundi(absf(vehicle.speed) * 3.6)
		_gear.text = {-1: "R", 0: "N"}.get(vehicle.gear, str(vehicle.gear))
		_revs.value = vehicle.rpm / maxf(vehicle.redline_rpm, 1.0)

	var is_racing := _dials.visible and is_instance_valid(race)
	var own: Dictionary = race.get_standing(vehicle) if is_racing else {}
	for label: Label in [_timing, _standings, _banner]:
		label.visible = not own.is_empty()
	if not own.is_empty():
		_show_race(own)


func _show_race(own: Dictionary) -> void:
	var lap: int = own.lap_times.size() + (0 if own.finished else 1)
	var laps := race.get_lap_count()
	var lines: PackedStringArray = ["Lap %d of %d" % [lap, laps] if laps else "Lap %d" % lap]
	lines.append(_clock(own.finish_time if own.finished else own.lap_time))
	if own.best_lap > 0.0:
		lines.append("Best " + _clock(own.best_lap))
	for split: float in own.splits:
		lines.append("Split " + _clock(split))
	if race.get_best_time() > 0.0 and vehicle == race.pole:
		lines.append("Record " + _clock(race.get_best_time()))
	_timing.text = "\n".join(lines)

	lines.clear()
	for each: Dictionary in race.get_standings():
		var who: String = "You" if each.vehicle == vehicle else each.vehicle.name.capitalize()
		var gap: String = "  %+.1f" % each.behind if each.behind != 0.0 else ""
		lines.append("%d  %s%s" % [each.position, who, gap])
	_standings.text = "\n".join(lines)

	if race.get_time_to_start() > 0.0:
		_banner.text = str(ceili(race.get_time_to_start()))
	elif own.finished:
		_banner.text = "Finished in place %d" % own.position
	elif own.cut:
		_banner.text = "Short cut: reset to go on"
	else:
		_banner.text = "Wrong way" if own.wrong_way else ""


static func _clock(seconds: float) -> String:
	var hundredths := floori(seconds * 100.0)
	return "%d:%05.2f" % [floori(hundredths / 6000.0), hundredths % 6000 / 100.0]
