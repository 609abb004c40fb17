"""compare.py BURIN FILE...: Burin reads each file as OpenUSD does, and OpenUSD agrees with what it writes."""
import itertools
import math
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from pxr import Gf, Usd

from playing import Glb
from staging import Staged

TOLERANCE = 2e-5  # Of the scene's reach.
TIMES = 7
TOOLS = Path(sys.executable).parent


def run(*command, **environment):
    result = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)
    assert result.returncode == 0, f"{' '.join(map(str, command))}\n{result.stdout}{result.stderr}"


def farthest(points, others, limit):
    """From any of the points to the nearest of the others. Infinite past the limit."""
    def cell(point):
        return [math.floor(x / limit) for x in point]

    cells = defaultdict(list)
    for point in others:
        cells[tuple(cell(point))].append(point)
    worst = 0
    for point in points - others:
        near = itertools.product(*((i - 1, i, i + 1) for i in cell(point)))
        worst = max(worst, min((math.dist(point, p) for key in near for p in cells.get(key, [])), default=math.inf))
    return worst


def moments(faces):
    """Changes with the faces' cover and their sides, and hardly with how they are cut into triangles."""
    total = [0.0] * 9
    for face in faces:
        for b, c in zip(face[1:], face[2:]):
            centre, normal = face[0] + b + c, Gf.Cross(b - face[0], c - face[0])
            total = [t + centre[i // 3] * normal[i % 3] for i, t in enumerate(total)]
    return total


def surface_difference(ours, theirs):
    """As a share of the reach."""
    a, b = ({tuple(point) for face in faces for point in face} for faces in (ours, theirs))
    reach = max(math.hypot(*point) for point in b)
    difference = max(farthest(a, b, TOLERANCE * reach), farthest(b, a, TOLERANCE * reach)) / reach
    assert difference <= TOLERANCE, "points differ"
    assert math.dist(moments(ours), moments(theirs)) <= 0.02 * math.hypot(*moments(theirs)), "faces differ"
    return difference


def transform_difference(nodes, worlds):
    by_name = defaultdict(list)
    for node in nodes:
        by_name[node.get("name")].append([x for row in node["world"] for x in row])
    worst = 0
    for name, world in worlds:
        numbers = [x for row in world for x in row]
        worst = max(worst, min(math.dist(numbers, ours) for ours in by_name[name]) / math.hypot(*numbers))
        assert worst <= TOLERANCE, f"the transform of {name} differs"
    return worst


def difference_at(glb, staged, seconds):
    nodes, triangles = glb.posed_nodes(seconds), []
    for node in (node for node in nodes if "mesh" in node):
        if node.get("name") not in staged.solids:
            triangles += glb.triangles(nodes, node)
            continue
        axes = list(zip(*glb.morphed(node, glb.json["meshes"][node["mesh"]]["primitives"][0])))
        for ours, theirs in zip(([*map(min, axes)], [*map(max, axes)]), staged.solids[node["name"]]):
            assert math.dist(ours, theirs) <= TOLERANCE, f"the extent of {node['name']} differs"
    return surface_difference(triangles, staged.faces), transform_difference(nodes, staged.worlds)


def convert(burin, source, output):
    run(burin, "simplify", source, "--error", "0", "-o", output)
    return output


def check_reading(burin, source, folder):
    """Returns the largest differences in points and in transforms."""
    stage = Usd.Stage.Open(str(source))
    start, end = stage.GetStartTimeCode(), stage.GetEndTimeCode()
    codes = {round(start + (end - start) * i / TIMES) for i in range(TIMES + 1)}
    staged = {code: Staged(stage, code) for code in codes}
    files = [source]
    for version in ("0.4.0", "0.8.0", "0.12.0"):
        files.append(folder / f"flat-{version}.usdc")
        run(TOOLS / "usdcat", "--flatten", source, "-o", files[-1], USD_WRITE_NEW_USDC_FILES_AS_VERSION=version)
    differences = [difference_at(glb, at, (code - start) / stage.GetTimeCodesPerSecond())
                   for glb in (Glb(convert(burin, file, folder / "read.glb")) for file in files)
                   for code, at in staged.items()]
    return [*map(max, zip(*differences))]


def check_writing(burin, source, folder):
    plain = convert(burin, source, folder / "plain.obj").read_text().splitlines()
    points = [Gf.Vec3d(*map(float, line.split()[1:4])) for line in plain if line.startswith("v ")]
    faces = [[points[int(word.split("/")[0]) - 1] for word in line.split()[1:]] for line in plain if line[:2] == "f "]
    for extension in ("usda", "usdc", "usdz"):
        written = convert(burin, source, folder / f"written.{extension}")
        run(TOOLS / "usdchecker", *["--arkit"] * (extension == "usdz"), written)
        surface_difference(faces, Staged(Usd.Stage.Open(str(written)), 0).faces)


def main(burin, *files):
    for source in map(Path, files):
        with tempfile.TemporaryDirectory() as folder:
            print(source.name, end=": ", flush=True)
            if source.suffix.startswith(".usd"):
                print("points within %.1e, transforms within %.1e" % tuple(check_reading(burin, source, Path(folder))),
                      end="; ")
            check_writing(burin, source, Path(folder))
            print("written and accepted")


if __name__ == "__main__":
    main(*sys.argv[1:])
