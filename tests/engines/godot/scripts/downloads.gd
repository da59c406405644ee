extends "check.gd"
## Reads a glTF's materials, and how far a driver has moved the car's seat and wheel.

const BLENDED: Array[int] = [
	BaseMaterial3D.TRANSPARENCY_ALPHA, BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS
]


func run() -> Dictionary:
	var figures := _materials()
	slab(50.0)
	var car := spawn("car")
	var model: Node3D = load("res://paddock/map/car.glb").instantiate()
	await wait(0.5)
	for group: String in ["front_seat_left", "front_seat_right", "steeringWheel"]:
		var moved: Node3D = car.find_child(group, true, false)
		var built: Node3D = model.find_child(group, true, false)
		figures[group] = moved.position.distance_to(built.position)
	model.free()
	return figures


func _materials() -> Dictionary:
	var figures := {}
	var model: Node3D = load("res://paddock/map/mapped.glb").instantiate()
	for node: MeshInstance3D in model.find_children("*", "MeshInstance3D", true, false):
		for surface in node.mesh.get_surface_count():
			var material := node.mesh.surface_get_material(surface) as BaseMaterial3D
			if material:
				var arrays := node.mesh.surface_get_arrays(surface)
				figures[material.resource_name.get_extension()] = _describe(material, arrays)
	model.free()
	return figures


func _describe(material: BaseMaterial3D, arrays: Array) -> Dictionary:
	var maps: Array[String] = []
	for map: String in ["albedo", "normal", "roughness", "ao", "emission", "clearcoat"]:
		if material.get(map + "_texture"):
			maps.append(map)
	return {
		"maps": maps,
		"tangents": arrays[Mesh.ARRAY_TANGENT] != null,
		"ao_on_second_uvs": material.ao_on_uv2 and arrays[Mesh.ARRAY_TEX_UV2] != null,
		"coat": material.clearcoat if material.clearcoat_enabled else 0.0,
		"repeats": material.texture_repeat,
		"is_blended": material.transparency in BLENDED,
		"is_cut_out": material.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR,
		"cutoff": material.alpha_scissor_threshold,
	}
