@tool
extends RichTextLabel
## The panel that shows what the last build said.

const COLOURS: Dictionary[String, StringName] = {
	"error": &"error_color", "warning": &"warning_color", "note": &"font_color"
}


func _init() -> void:
	custom_minimum_size.y = 160.0
	selection_enabled = true
	meta_clicked.connect(func(path: String) -> void: OS.shell_open("file://" + path))


## [param build] is a line of `paddock watch --json`.
func show_build(build: Dictionary) -> void:
	if build.has("errors"):
		show_text("The build failed, so the scenes are as they were.")
	else:
		var counts := [build.built.size(), build.delivered.size()]
		show_text("Recipes built: %d. Files changed: %d." % counts)
	for list: String in ["errors", "warnings", "notes"]:
		for diagnostic: Dictionary in build.get(list, []):
			_add(diagnostic)


func show_text(message: String) -> void:
	clear()
	add_text(message + "\n")


func _add(diagnostic: Dictionary) -> void:
	push_color(get_theme_color(COLOURS[diagnostic.severity], &"Editor"))
	add_text("\n%s: %s\n" % [diagnostic.severity, diagnostic.message])
	pop()
	if diagnostic.place != null:
		var place: Dictionary = diagnostic.place
		var file: String = place.file
		var project := ProjectSettings.globalize_path("res://")
		push_meta(file if file.is_absolute_path() else project.path_join(file))
		add_text("%s:%d" % [file, place.line])
		pop()
		add_text("    %s\n" % place.text.strip_edges())
	for hint: String in diagnostic.hints:
		add_text("help: %s\n" % hint)
