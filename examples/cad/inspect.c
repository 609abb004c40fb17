/* Builds an IFC file of one wall, and prints the element, face and properties under a ray. */
#include <burin/compile.h>

#include <stdio.h>

static const char wall[] =
    "ISO-10303-21;HEADER;FILE_DESCRIPTION((''),'2;1');FILE_NAME('','',(''),(''),'','','');FILE_SCHEMA(('IFC4'));\n"
    "ENDSEC;DATA;\n"
    "#1=IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.);#2=IFCUNITASSIGNMENT((#1));\n"
    "#3=IFCCARTESIANPOINT((0.,0.,0.));#4=IFCAXIS2PLACEMENT3D(#3,$,$);\n"
    "#5=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-5,#4,$);\n"
    "#6=IFCPROJECT('0000000000000000000001',$,'House',$,$,$,$,(#5),#2);\n"
    "#7=IFCRECTANGLEPROFILEDEF(.AREA.,$,$,4.,0.2);#8=IFCDIRECTION((0.,0.,1.));\n"
    "#9=IFCEXTRUDEDAREASOLID(#7,#4,#8,2.5);#10=IFCSHAPEREPRESENTATION(#5,'Body','SweptSolid',(#9));\n"
    "#11=IFCPRODUCTDEFINITIONSHAPE($,$,(#10));#12=IFCLOCALPLACEMENT($,#4);\n"
    "#13=IFCWALL('0000000000000000000002',$,'North wall',$,$,#12,#11,$,$);\n"
    "#14=IFCPROPERTYSINGLEVALUE('FireRating',$,IFCLABEL('REI 60'),$);\n"
    "#15=IFCPROPERTYSET('0000000000000000000003',$,'Pset_WallCommon',$,(#14));\n"
    "#16=IFCRELDEFINESBYPROPERTIES('0000000000000000000004',$,$,$,(#13),#15);\n"
    "ENDSEC;END-ISO-10303-21;\n";

int main(void) {
    FILE *file = fopen("wall.ifc", "w");
    if (!file)
        return 1;
    (void)fputs(wall, file);
    (void)fclose(file);

    BrnPackage *package = NULL;
    BrnRay down = {.origin = {1, 10, 0}, .direction = {0, -1, 0}};
    BrnHit hit;
    BrnNodeInfo node;
    BrnError error = {0};
    int failed = brn_build_file("wall.ifc", "wall.lod.glb", NULL, NULL, &error) ||
                 brn_package_open("wall.lod.glb", NULL, &package, &error) ||
                 brn_package_pick(package, &down, &hit, &error) || brn_package_node(package, hit.node, &node, &error);
    if (failed) {
        (void)fprintf(stderr, "%s\n", error.message);
    } else {
        BrnCadMesh cad = brn_package_cad(package, hit.mesh);
        printf("%s (%s %s), face %u of %u, at height %g\n%s\n", node.name, node.class_name, node.id, hit.face,
               cad.face_count, hit.position[1], node.properties);
    }
    brn_package_close(package);
    return error.status == BRN_UNSUPPORTED ? 77 : failed; /* 77: this Burin was built without IFC. */
}
