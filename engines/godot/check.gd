# Opens the exported scene, checks its collision against its heights, and photographs it.
extends SceneTree

const SAMPLES := 2000


func _initialize() -> void:
	var land: Node3D = load("res://level_scene.tscn").instantiate()
	root.add_child(land)
	await physics_frame
	await physics_frame

	var miss_m := worst_miss_m(land)
	var meshes := land.find_children("*", "MeshInstance3D", true, false)
	var is_painted := land.find_children("terrain", "", true, false).all(func(it): return it.material_override)
	var has_water := land.find_child("water", true, false) != null
	print("Godot %s: %d meshes, and the collision is within %.3f m" % [Engine.get_version_info().string, meshes.size(), miss_m])

	await photograph("overview.png")
	var house_m: Vector3 = land.find_child("house*", true, false).global_position
	land.get_node("Camera").look_at_from_position(house_m + Vector3(-160, 90, 260), house_m + Vector3(80, 0, -60))
	await photograph("village.png")
	quit(0 if miss_m <= float(OS.get_cmdline_user_args()[0]) and is_painted and has_water else 1)


func worst_miss_m(land: Node3D) -> float:
	var heights_m := FileAccess.get_file_as_bytes("res://heights.r32").to_float32_array()
	var size := int(sqrt(heights_m.size()))
	var cell_m: float = JSON.parse_string(FileAccess.get_file_as_string("res://level.json")).extent_m / (size - 1)
	for ground in land.find_children("terrain", "", true, false):
		ground.get_child(0).collision_layer = 2
	var worst_m := 0.0
	seed(1)
	for sample in SAMPLES:
		var x := randi_range(1, size - 2)
		var y := randi_range(1, size - 2)
		var at_m := Vector3(x * cell_m, heights_m[y * size + x], y * cell_m)
		# A ray can slip through a triangle's very corner or edge, so two are cast just off the sample. A hole would miss both.
		var misses_m := [Vector3(0.002, 0, 0.003), Vector3(-0.003, 0, 0.001)].map(func(aside_m): return ray_miss_m(land, at_m + aside_m))
		worst_m = maxf(worst_m, misses_m.min())
	return worst_m


func ray_miss_m(land: Node3D, at_m: Vector3) -> float:
	var ray := PhysicsRayQueryParameters3D.create(at_m + 50 * Vector3.UP, at_m + 50 * Vector3.DOWN, 2)
	var hit := land.get_world_3d().direct_space_state.intersect_ray(ray)
	return absf(hit.position.y - at_m.y) if hit else INF


func photograph(file: String) -> void:
	for frame in 4:
		await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png(file)
