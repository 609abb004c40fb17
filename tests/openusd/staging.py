"""What OpenUSD makes of a file at a time, in metres with Y up."""
from pxr import Gf, Usd, UsdGeom, UsdSkel, Vt

EVERY_INSTANCE = Usd.TraverseInstanceProxies()
HELPERS = ("guide", "proxy")


class Staged:
    def __init__(self, stage, code):
        self.time = Usd.TimeCode(code)
        self.transforms = UsdGeom.XformCache(self.time)
        self.skeletons = UsdSkel.Cache()
        self.faces = []
        self.worlds = []  # Of each prim that is no part of a PointInstancer, with its name.
        self.solids = {}  # The extent of each, by name.
        self.stage = stage
        self.root = Gf.Matrix4d().SetScale(UsdGeom.GetStageMetersPerUnit(stage))
        if UsdGeom.GetStageUpAxis(stage) == "Z":
            self.root *= Gf.Matrix4d().SetRotate(Gf.Rotation(Gf.Vec3d.XAxis(), -90))
        for prim in stage.GetPseudoRoot().GetChildren():
            self._visit(prim, self.root, False)

    def _visit(self, prim, frame, is_prototype):
        """`frame` takes the stage's world to ours."""
        shown = UsdGeom.Imageable(prim)
        if shown and (shown.ComputeVisibility(self.time) == "invisible" or shown.ComputePurpose() in HELPERS):
            return
        world = self.transforms.GetLocalToWorldTransform(prim) * frame
        if not is_prototype and prim.IsA(UsdGeom.Xformable) and not prim.GetTypeName().startswith("DomeLight"):
            self.worlds.append((prim.GetDisplayName() or prim.GetName(), world))
        if prim.IsA(UsdSkel.Root):
            self.skeletons.Populate(UsdSkel.Root(prim), EVERY_INSTANCE)
        if prim.IsA(UsdGeom.PointInstancer):
            self._add_instances(UsdGeom.PointInstancer(prim), world)
            return
        if prim.IsA(UsdGeom.Mesh):
            self._add_mesh(UsdGeom.Mesh(prim), world, frame)
        elif prim.IsA(UsdGeom.Gprim):
            self.solids[prim.GetName()] = UsdGeom.Boundable.ComputeExtentFromPlugins(UsdGeom.Boundable(prim), self.time)
        for child in prim.GetFilteredChildren(Usd.TraverseInstanceProxies(Usd.PrimIsActive & ~Usd.PrimIsAbstract)):
            if child.GetSpecifier().displayName == "Def":
                self._visit(child, frame, is_prototype)

    def _add_instances(self, instancer, world):
        prototypes = [self.stage.GetPrimAtPath(path) for path in instancer.GetPrototypesRel().GetTargets()]
        mask = instancer.ComputeMaskAtTime(self.time)
        chosen = [p for i, p in enumerate(instancer.GetProtoIndicesAttr().Get(self.time)) if not mask or mask[i]]
        for index, matrix in zip(chosen, instancer.ComputeInstanceTransformsAtTime(self.time, self.time)):
            own = self.transforms.GetLocalToWorldTransform(prototypes[index])
            self._visit(prototypes[index], own.GetInverse() * matrix * world, True)

    def _deform(self, prim, skinning, points):
        """Returns the skeleton if the points are then in its space."""
        binding = UsdSkel.BindingAPI(prim)
        skeleton = binding.GetInheritedSkeleton()
        query = self.skeletons.GetSkelQuery(skeleton)
        if skinning.HasBlendShapes() and query.GetAnimQuery():
            weights = dict(zip(query.GetAnimQuery().GetBlendShapeOrder(),
                               query.GetAnimQuery().ComputeBlendShapeWeights(self.time)))
            shapes = UsdSkel.BlendShapeQuery(binding)
            ordered = Vt.FloatArray([weights.get(name, 0) for name in skinning.GetBlendShapeOrder()])
            assert shapes.ComputeDeformedPoints(*shapes.ComputeSubShapeWeights(ordered),
                                                shapes.ComputeBlendShapePointIndices(),
                                                shapes.ComputeSubShapePointOffsets(), points)
        if not skinning.HasJointInfluences():
            return None
        assert skinning.ComputeSkinnedPoints(query.ComputeSkinningTransforms(self.time), points, self.time)
        return skeleton.GetPrim()

    def _add_mesh(self, mesh, world, frame):
        points = mesh.GetPointsAttr().Get(self.time)
        skinning = self.skeletons.GetSkinningQuery(mesh.GetPrim())
        if skinning and (skeleton := self._deform(mesh.GetPrim(), skinning, points)):
            world = self.transforms.GetLocalToWorldTransform(skeleton) * frame
        placed = [world.Transform(Gf.Vec3d(point)) for point in points]
        corners, holes = mesh.GetFaceVertexIndicesAttr().Get(self.time), set(mesh.GetHoleIndicesAttr().Get(self.time))
        step = 1 if (mesh.GetOrientationAttr().Get() == "rightHanded") == (world.GetDeterminant3() > 0) else -1
        first = 0
        for face, count in enumerate(mesh.GetFaceVertexCountsAttr().Get(self.time)):
            if face not in holes and count > 2:
                self.faces.append([placed[index] for index in corners[first:first + count]][::step])
            first += count
