@tool
extends EditorPlugin
## Does in the editor what a user would: saves recipes, drags a track's point, and undoes that.

const RECIPE := "res://recipes/circuit.yaml"

var _imported: PackedStringArray = []


func _enter_tree() -> void:
	EditorInterface.get_resource_filesystem().resources_reimported.connect(
		func(files: PackedStringArray) -> void: _imported.append_array(files)
	)
	var figures: Dictionary = await _run()
	print("figures ", JSON.stringify(figures))
	get_tree().quit()


func _run() -> Dictionary:
	await _frames(5)
	await _until(func() -> bool: return _panel().contains("Recipes built"))
	EditorInterface.open_scene_from_path("res://race.tscn")
	EditorInterface.set_main_screen_editor("3D")
	await _frames(2)
	var figures := {}
	_scene().get_node("Sun").shadow_enabled = false

	var palette := FileAccess.get_file_as_string("res://recipes/palette.yaml")
	_save("res://recipes/palette.yaml", palette.replace("colour:", "color_of:"))
	await _until(func() -> bool: return _panel().contains("error"))
	figures.error = _panel()
	_imported.clear()
	_save("res://recipes/palette.yaml", palette.replace("f26a1b", "0000ff"))
	await _until(func() -> bool: return not _imported.is_empty())
	await _frames(5)
	figures.mended = _panel()
	figures.imported = _imported.duplicate()

	var before := FileAccess.get_file_as_string(RECIPE)
	figures.length_before = _length()
	await _drag(Vector3(200, 8, 0), Vector3(260, 8, 10))
	await _until(func() -> bool: return _length() > figures.length_before + 20.0)
	figures.length_dragged = _length()
	figures.recipe = FileAccess.get_file_as_string(RECIPE)
	figures.keeps_unsaved_edit = not _scene().get_node("Sun").shadow_enabled

	await _until(get_undo_redo().get_history_undo_redo(EditorUndoRedoManager.GLOBAL_HISTORY).has_undo)
	# The import's dialog takes the keys until it has closed.
	await get_tree().create_timer(2.0).timeout
	_press(KEY_Z)
	await _until(func() -> bool: return _length() < figures.length_before + 1.0)
	figures.is_undone = FileAccess.get_file_as_string(RECIPE) == before

	var scaled := Node3D.new()
	scaled.scale = Vector3.ONE * 2.0
	_scene().add_child(scaled)
	scaled.owner = _scene()
	for node: Node in [load("res://paddock/car.tscn").instantiate(), PaddockVehicle3D.new()]:
		scaled.add_child(node, true)
		node.owner = _scene()
	await _frames(5)
	figures.warnings = _warnings()

	EditorInterface.get_script_editor().goto_help("class_name:PaddockVehicle3D")
	await _frames(5)
	figures.help = _help()
	return figures


func _scene() -> Node3D:
	return EditorInterface.get_edited_scene_root()


func _length() -> float:
	var path := _scene().get_node_or_null("Model/Courses/circuit/Centreline") as Path3D
	return path.curve.get_baked_length() if path else NAN


func _labels(kind: String) -> Array[Node]:
	return EditorInterface.get_base_control().find_children("*", kind, true, false)


func _panel() -> String:
	for label: RichTextLabel in _labels("RichTextLabel"):
		if label.has_method("show_build"):
			return label.get_parsed_text()
	return ""


func _help() -> String:
	for label: RichTextLabel in _labels("RichTextLabel"):
		if label.get_parent().get_class() == "EditorHelp":
			return label.get_parsed_text()
	return ""


## Those of the scene's dock.
func _warnings() -> PackedStringArray:
	var all: PackedStringArray = []
	for tree: Tree in _labels("Tree"):
		var item := tree.get_root() if tree.get_parent().get_class() == "SceneTreeEditor" else null
		while item:
			for button in item.get_button_count(0):
				var text := item.get_button_tooltip_text(0, button)
				if text.contains("warning") and not all.has(text):
					all.append(text)
			item = item.get_next_in_tree()
	return all


## With the mouse, in the 3D view.
func _drag(from: Vector3, to: Vector3) -> void:
	EditorInterface.get_selection().clear()
	var track: Node3D = _scene().get_node("Tracks/circuit")
	EditorInterface.get_selection().add_node(track)
	var gizmo: EditorNode3DGizmo = track.get_gizmos()[0]
	await _until(func() -> bool: return gizmo.get_plugin().points_of(gizmo).size() == 7)
	await _frames(5)
	var view := EditorInterface.get_editor_viewport_3d()
	var camera := view.get_camera_3d()
	var corner: Vector2 = view.get_parent().global_position
	# Each is a place, and the button going down or up there.
	for step: Array in [[from, null], [from, true], [to, null], [to, false]]:
		camera.look_at_from_position(from + Vector3(0, 250, -60), from)
		var event: InputEventMouse = InputEventMouseMotion.new()
		if step[1] != null:
			event = InputEventMouseButton.new()
			event.button_index = MOUSE_BUTTON_LEFT
			event.pressed = step[1]
		var is_held: bool = step[1] == true or (step[1] == null and step[0] != from)
		event.button_mask = MOUSE_BUTTON_MASK_LEFT if is_held else 0
		event.position = corner + camera.unproject_position(step[0])
		event.global_position = event.position
		get_tree().root.push_input(event)


func _press(code: Key) -> void:
	var event := InputEventKey.new()
	event.keycode = code
	event.ctrl_pressed = true
	event.pressed = true
	get_tree().root.push_input(event)


func _save(path: String, text: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func _frames(count: int) -> void:
	for frame in count:
		await get_tree().process_frame


func _until(holds: Callable) -> void:
	var end := Time.get_ticks_msec() + 120000
	while not holds.call():
		if Time.get_ticks_msec() > end:
			push_error("gave up waiting, with the panel saying: " + _panel())
			return
		await get_tree().process_frame
