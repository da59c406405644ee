extends "check.gd"
## What Godot's own importer makes of the `godot` profile, in a project with no add-on.


func run() -> Dictionary:
	var level := _open("map/demo")
	var car: RigidBody3D = _open("map/car").find_children("*", "RigidBody3D")[0]
	var figures := {"mass": car.mass, "centre_height": car.center_of_mass.y, "inertia": car.inertia.y}
	for mesh: MeshInstance3D in car.find_children("car", "MeshInstance3D"):
		for surface in mesh.mesh.get_surface_count():
			var material := mesh.get_active_material(surface)
			figures["coat_" + material.resource_name] = material.get_meta("extras").clearcoat
	car.free()
	for asset: String in ["horse", "hover_bike"]:
		var body := _open("map/" + asset).get_child(0)
		figures[asset] = [body.name, body.get_class()]
		body.free()
	var rig := _open("pose/mannequin")
	var player: AnimationPlayer = rig.get_node("AnimationPlayer")
	figures.loops = Array(player.get_animation_list()).filter(
		func(clip: String) -> bool: return player.get_animation(clip).loop_mode != 0
	)
	figures.walk_speed = rig.find_child("animations").get_meta("extras").walk.speed

	figures.meshes = level.find_children("*", "MeshInstance3D").size()
	figures.sun = level.find_children("*", "DirectionalLight3D")[0].light_energy
	figures.sun_height = level.find_child("sun").global_basis.z.y
	figures.lamps = level.find_children("*", "OmniLight3D").size()
	figures.lamp = level.find_child("lamp_0").light_energy
	figures.falloff = level.find_child("lamp_0").omni_attenuation
	var course: Dictionary = level.find_child("course").get_meta("extras")
	figures.grid = course.grid.size()
	await wait(0.1)
	figures.merge(_rays(course.racing_line))
	var shape: CollisionShape3D = level.find_child("shape_0")
	figures.road_surface = _surface_under(_point(course.centreline[40]), shape)
	return figures


func _open(file: String) -> Node:
	var node: Node = load("res://%s.glb" % file).instantiate()
	root.add_child(node)
	return node


func _point(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


## Down at the road, and across it and its verges.
func _rays(line: Array) -> Dictionary:
	var tally := {"rays": 0, "misses": 0}
	for numbers: Array in line:
		for step in range(-10, 11):
			var at := _point(numbers) + Vector3(0.77, 0.0, 0.53) * step
			var ray := PhysicsRayQueryParameters3D.create(at + Vector3.UP * 3, at + Vector3.DOWN * 9)
			tally.rays += 1
			tally.misses += int(root.world_3d.direct_space_state.intersect_ray(ray).is_empty())
	return tally


func _surface_under(point: Vector3, node: CollisionShape3D) -> String:
	var faces: PackedVector3Array = node.shape.get_faces()
	var first := 0
	for run: Array in node.get_meta("extras").surfaces:
		for corner in range(first, first + 3 * int(run[1]), 3):
			var triangle := faces.slice(corner, corner + 3)
			if Geometry3D.ray_intersects_triangle(
				point + Vector3.UP, Vector3.DOWN, triangle[0], triangle[1], triangle[2]
			):
				return run[0]
		first += 3 * int(run[1])
	return ""
