"""blender -b --factory-startup --python load_blender.py -- FILE.glb...

Imports each file, and prints a line of JSON that says, for each material, what would be drawn.
"""
import json
import re
import sys
from collections import Counter

import bpy  # type: ignore[import-not-found]
import numpy

# Blender 3.4's importer uses an alias that numpy 1.24 removed.
vars(numpy).setdefault("bool", bool)


def drawn(path: str) -> dict[str, dict[str, int]]:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=path)
    triangles: Counter[str] = Counter()
    for mesh, copies in Counter(item.data for item in bpy.data.objects if item.type == "MESH").items():
        slots = numpy.zeros(len(mesh.polygons), numpy.int32)
        mesh.polygons.foreach_get("material_index", slots)
        for slot, count in enumerate(numpy.bincount(slots)):
            # Blender copies a material, as `NAME.001`, for the primitives that have vertex colours.
            triangles[re.sub(r"\.\d{3}$", "", mesh.materials[slot].name)] += int(count) * copies
    found = {}
    for name, count in triangles.items():
        material = bpy.data.materials[name]
        images = [node.image for node in material.node_tree.nodes if node.type == "TEX_IMAGE"]
        textured = any(image.size[0] > 0 for image in images)
        found[name] = {"triangles": count, "textured": textured, "blended": material.blend_method == "BLEND"}
    return found


for file in sys.argv[sys.argv.index("--") + 1:]:
    print(json.dumps(drawn(file)))
