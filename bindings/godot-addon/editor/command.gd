@tool
extends RefCounted
## One run of the `paddock` program, whose results are JSON.

const PROGRAM_FILE := "res://addons/paddock/bin/program.txt"
const RECIPES_FILE := "res://addons/paddock/bin/recipes.txt"

## What it has printed and has not yet been taken, and all of its diagnostics.
var output := PackedByteArray()
var errors := PackedByteArray()

var _process: Dictionary


func _init(arguments: PackedStringArray) -> void:
	arguments.append_array(["--json", "--recipes", recipes()])
	_process = OS.execute_with_pipe(program(), arguments, false)


## The one that last built this project, or else the one on the PATH.
static func program() -> String:
	var last := _read(PROGRAM_FILE)
	return last if FileAccess.file_exists(last) else "paddock"


static func recipes() -> String:
	var last := _read(RECIPES_FILE)
	if last.is_absolute_path():
		return last
	return ProjectSettings.globalize_path("res://").path_join(last if last else "recipes")


static func _read(path: String) -> String:
	return FileAccess.get_file_as_string(path) if FileAccess.file_exists(path) else ""


## Reads what it has printed, and returns whether it is still running.
func poll() -> bool:
	if _process.is_empty():
		return false
	var is_running := OS.is_process_running(_process.pid)
	output.append_array(_drain(_process.stdio))
	errors.append_array(_drain(_process.stderr))
	return is_running


## Waits for its end. The result is empty if it failed.
func result() -> Dictionary:
	while poll():
		await (Engine.get_main_loop() as SceneTree).process_frame
	if _process.is_empty() or OS.get_process_exit_code(_process.pid) != 0:
		return {}
	return JSON.parse_string(output.get_string_from_utf8())


## The next whole line of its output, or nothing.
func take_line() -> String:
	var end := output.find(10) + 1
	var line := output.slice(0, end).get_string_from_utf8()
	output = output.slice(end)
	return line


func complaint() -> String:
	if not errors.is_empty():
		return errors.get_string_from_utf8()
	return "Cannot run `%s`. Run `paddock build` in the project's folder." % program()


func stop() -> void:
	if poll():
		OS.kill(_process.pid)


static func _drain(pipe: FileAccess) -> PackedByteArray:
	var all := PackedByteArray()
	var chunk := pipe.get_buffer(4096)
	while not chunk.is_empty():
		all.append_array(chunk)
		chunk = pipe.get_buffer(4096)
	return all
