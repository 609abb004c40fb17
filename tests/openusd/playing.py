"""Poses a .glb at a time, by the glTF specification."""
import json
import struct

from pxr import Gf

WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
CODES = {5121: "B", 5123: "H", 5125: "I", 5126: "f"}


def quaternion(xyzw):
    return Gf.Quatd(xyzw[3], *xyzw[:3]).GetNormalized()


def compose(translation=(0, 0, 0), rotation=(0, 0, 0, 1), scale=(1, 1, 1)):
    turn = Gf.Matrix4d().SetRotate(quaternion(rotation))
    return Gf.Matrix4d().SetScale(Gf.Vec3d(*scale)) * turn * Gf.Matrix4d().SetTranslate(Gf.Vec3d(*translation))


class Glb:
    def __init__(self, path):
        data = path.read_bytes()
        length, = struct.unpack_from("<I", data, 12)
        self.json = json.loads(data[20:20 + length])
        self.buffer = data[28 + length:]

    def _rows(self, place, code, width, count):
        view = self.json["bufferViews"][place["bufferView"]]
        layout = struct.Struct(f"<{width}{code}")
        start = view.get("byteOffset", 0) + place.get("byteOffset", 0)
        return [layout.unpack_from(self.buffer, start + i * view.get("byteStride", layout.size)) for i in range(count)]

    def rows(self, index):
        accessor = self.json["accessors"][index]
        code, width, count = CODES[accessor["componentType"]], WIDTHS[accessor["type"]], accessor["count"]
        rows = self._rows(accessor, code, width, count) if "bufferView" in accessor else [(0,) * width] * count
        if sparse := accessor.get("sparse"):
            places = self._rows(sparse["indices"], CODES[sparse["indices"]["componentType"]], 1, sparse["count"])
            for (place,), row in zip(places, self._rows(sparse["values"], code, width, sparse["count"])):
                rows[place] = row
        return rows

    def _sample(self, sampler, path, seconds):
        times = [time for time, in self.rows(sampler["input"])]
        numbers = [number for row in self.rows(sampler["output"]) for number in row]
        width = len(numbers) // len(times)
        before = max(i for i, time in enumerate(times) if i == 0 or time <= seconds)
        after = min(before + 1, len(times) - 1)
        share = (seconds - times[before]) / (times[after] - times[before]) if after > before else 0
        a, b = (numbers[key * width:(key + 1) * width] for key in (before, after))
        if path != "rotation":
            return [x + share * (y - x) for x, y in zip(a, b)]
        turn = Gf.Slerp(share, quaternion(a), quaternion(b))
        return [*turn.GetImaginary(), turn.GetReal()]

    def posed_nodes(self, seconds):
        """The nodes, each with its "world"."""
        nodes = [dict(node) for node in self.json["nodes"]]
        for animation in self.json.get("animations", []):
            for channel in animation["channels"]:
                target, sampler = channel["target"], animation["samplers"][channel["sampler"]]
                nodes[target["node"]][target["path"]] = self._sample(sampler, target["path"], seconds)
        waiting = [(index, Gf.Matrix4d(1)) for index in self.json["scenes"][0]["nodes"]]
        while waiting:
            index, above = waiting.pop()
            node = nodes[index]
            pose = {key: node[key] for key in ("translation", "rotation", "scale") if key in node}
            node["world"] = compose(**pose) * above
            waiting += [(child, node["world"]) for child in node.get("children", [])]
        return nodes

    def _instances(self, node):
        attributes = node.get("extensions", {}).get("EXT_mesh_gpu_instancing", {}).get("attributes")
        if not attributes:
            return [node["world"]]
        poses = zip(*(self.rows(attributes[key]) for key in ("TRANSLATION", "ROTATION", "SCALE")))
        return [compose(*pose) * node["world"] for pose in poses]

    def morphed(self, node, primitive):
        points = [Gf.Vec3d(*row) for row in self.rows(primitive["attributes"]["POSITION"])]
        for weight, target in zip(node.get("weights", []), primitive.get("targets", [])):
            if "POSITION" in target:
                points = [p + weight * Gf.Vec3d(*offset) for p, offset in zip(points, self.rows(target["POSITION"]))]
        return points

    def _skinned(self, nodes, skin, attributes, points):
        binds = self.rows(skin["inverseBindMatrices"])
        joints = [Gf.Matrix4d(*bind) * nodes[joint]["world"] for bind, joint in zip(binds, skin["joints"])]
        skinned = [Gf.Vec3d() for _ in points]
        for key in (key for key in attributes if key.startswith("JOINTS_")):
            rows = zip(self.rows(attributes[key]), self.rows(attributes[key.replace("JOINTS", "WEIGHTS")]))
            for i, row in enumerate(rows):
                for joint, weight in zip(*row):
                    skinned[i] += weight * joints[joint].Transform(points[i])
        return skinned

    def triangles(self, nodes, node):
        """In the world, counter-clockwise from the front."""
        for primitive in self.json["meshes"][node["mesh"]]["primitives"]:
            points = self.morphed(node, primitive)
            corners = [index for index, in self.rows(primitive["indices"])]
            if "skin" in node:
                points = self._skinned(nodes, self.json["skins"][node["skin"]], primitive["attributes"], points)
            for world in [Gf.Matrix4d(1)] if "skin" in node else self._instances(node):
                placed = [world.Transform(point) for point in points]
                step = 1 if world.GetDeterminant3() > 0 else -1
                for first in range(0, len(corners), 3):
                    yield [placed[index] for index in corners[first:first + 3]][::step]
