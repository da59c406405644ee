@tool
extends EditorPlugin
## Builds when a recipe is saved, shows what the build said, and moves a track's points.

const Command := preload("command.gd")
const Report := preload("report.gd")
const TrackGizmo := preload("track_gizmo.gd")

var _watch: Command
var _report: Report
var _gizmo: TrackGizmo
var _has_failed: bool = false
var _needs_scan: bool = false


func _enter_tree() -> void:
	_report = Report.new()
	add_control_to_bottom_panel(_report, "Paddock")
	if not ClassDB.class_exists(&"PaddockVehicle3D"):
		_fail("Paddock needs Godot 4.6 or later, and the library that `paddock build` copies here.")
	elif DisplayServer.get_name() != "headless":
		# An import or an export from a script takes the files as they are.
		_watch = Command.new(["watch"])
		_gizmo = TrackGizmo.new()
		_gizmo.dropped.connect(_move_point)
		add_node_3d_gizmo_plugin(_gizmo)


func _exit_tree() -> void:
	if _watch:
		_watch.stop()
	if _gizmo:
		remove_node_3d_gizmo_plugin(_gizmo)
	remove_control_from_bottom_panel(_report)
	_report.free()


func _process(_delta: float) -> void:
	if _watch:
		_follow_watch()
	var files := EditorInterface.get_resource_filesystem()
	if _needs_scan and not files.is_scanning():
		_needs_scan = false
		files.scan_sources()


## Before the game runs.
func _build() -> bool:
	if _has_failed:
		push_warning("A recipe has an error, so this is the last build that worked.")
	return true


func _follow_watch() -> void:
	var is_running := _watch.poll()
	var line := _watch.take_line()
	if line:
		var build: Dictionary = JSON.parse_string(line)
		_watch.errors.clear()
		_report.show_build(build)
		_has_failed = build.has("errors")
		if _has_failed:
			make_bottom_panel_item_visible(_report)
		else:
			_needs_scan = true
			_gizmo.refresh()
	elif not is_running:
		_fail(_watch.complaint())
		_watch = null


func _fail(message: String) -> void:
	_report.show_text(message)
	make_bottom_panel_item_visible(_report)
	push_error(message)


func _move_point(track: String, point: String, to: Dictionary) -> void:
	var arguments: PackedStringArray = ["points", track, "--move=" + point]
	for key: String in to:
		arguments.append("--%s=%.2f" % [key, to[key]])
	var command := Command.new(arguments)
	var moved: Dictionary = await command.result()
	_needs_scan = true
	_gizmo.refresh()
	if moved.is_empty():
		_fail(command.complaint())
	elif not moved.files.is_empty():
		var history := get_undo_redo()
		history.create_action("Move %s of %s" % [point, track], UndoRedo.MERGE_DISABLE, self)
		history.add_do_method(self, &"_restore", moved.files, "before", "after")
		history.add_undo_method(self, &"_restore", moved.files, "after", "before")
		history.commit_action(false)


## Puts recipes back as they were, unless one has been edited since. The watch then builds them.
func _restore(files: Array, from: String, to: String) -> void:
	for file: Dictionary in files:
		var now: Variant = null
		if FileAccess.file_exists(file.path):
			now = Marshalls.raw_to_base64(FileAccess.get_file_as_bytes(file.path))
		if now != file[from]:
			_fail("%s has been edited since that move, so it is left as it is." % file.path)
			return
	for file: Dictionary in files:
		if file[to] == null:
			DirAccess.remove_absolute(file.path)
			continue
		# In the editor, Godot writes beside the file and renames.
		var saved := FileAccess.open(file.path, FileAccess.WRITE)
		if saved == null or not saved.store_buffer(Marshalls.base64_to_raw(file[to])):
			_fail("Cannot write %s." % file.path)
