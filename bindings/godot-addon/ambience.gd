extends Node3D
## Gives a level its reverb, and quietens the wind and the birds under a roof.
## Its parent is a [PaddockLevel3D].

## The bus that Paddock's players use. If the project has none, one is made with a reverb.
const BUS := &"Paddock"
## Seconds in which the sound follows the listener into another place.
const SMOOTHING := 0.12
## Godot's reverb is a Freeverb. Its combs have this mean delay in seconds, and range of feedback.
const COMB := 0.031
const FEEDBACK := Vector2(0.7, 0.98)
## The reverb's `wet` for a `reverb` of 1.
const WET := 0.4

## The layers of the walls and roofs that reflect sound.
@export_flags_3d_physics var scenery_mask := 1

var _reverb: AudioEffectReverb
## Each player that is all round the listener, with its own volume in decibels.
var _volumes := {}
var _outdoors := 1.0

@onready var _level := get_parent() as PaddockLevel3D


func _ready() -> void:
	var bus := AudioServer.get_bus_index(BUS)
	if bus < 0:
		bus = AudioServer.bus_count
		AudioServer.add_bus()
		AudioServer.set_bus_name(bus, BUS)
		var made := AudioEffectReverb.new()
		made.wet = 0.0
		made.predelay_msec = 20.0
		AudioServer.add_bus_effect(bus, made)
	for index in AudioServer.get_bus_effect_count(bus):
		if AudioServer.get_bus_effect(bus, index) is AudioEffectReverb:
			_reverb = AudioServer.get_bus_effect(bus, index) as AudioEffectReverb
	for child in get_children():
		if child is AudioStreamPlayer:
			_volumes[child] = (child as AudioStreamPlayer).volume_db


func _exit_tree() -> void:
	if _reverb:
		_reverb.wet = 0.0


func _physics_process(delta: float) -> void:
	var listener: Node3D = get_viewport().get_audio_listener_3d()
	if not listener:
		listener = get_viewport().get_camera_3d()
	if not listener or not _level:
		return
	var acoustics: Dictionary = _level.get_acoustics(listener.global_position, scenery_mask)
	var share := 1.0 - exp(-delta / SMOOTHING)
	_outdoors = lerpf(_outdoors, acoustics.outdoors, share)
	for player: Variant in _volumes:
		if is_instance_valid(player):
			player.volume_db = _volumes[player] + linear_to_db(_outdoors)
	if _reverb:
		var feedback := pow(10.0, -3.0 * COMB / maxf(acoustics.decay, COMB))
		var size := clampf(inverse_lerp(FEEDBACK.x, FEEDBACK.y, feedback), 0.0, 1.0)
		_reverb.room_size = lerpf(_reverb.room_size, size, share)
		_reverb.wet = lerpf(_reverb.wet, WET * acoustics.reverb, share)
