extends "check.gd"
## Steps one vehicle on level ground, as the lines of its standard input say.


func run() -> Dictionary:
	slab(20000.0)
	await wait(0.1)
	var car: PaddockVehicle3D
	while true:
		var words := OS.read_string_from_stdin().split(" ")
		var numbers := Array(words.slice(1)).map(func(word: String) -> float: return float(word))
		if words[0] == "start":
			if car:
				car.free()
			car = spawn(arguments[0])
			car.assist_gearbox = 1
			var at := Vector3(numbers[0], numbers[1], numbers[2])
			car.teleport(Transform3D(Basis.IDENTITY, at), numbers[3])
		elif words[0] == "step":
			car.steer = numbers[0]
			car.throttle = numbers[1]
			car.brake = numbers[2]
			car.turbo = numbers[3] > 0.0
			await physics_frame
		else:
			break
		var body := [car.position, car.quaternion, car.linear_velocity, car.angular_velocity]
		print("body ", var_to_str(body))
	return {}
