/* A USD file's animation, camera and lights, with one node turned by hand and labelled. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_gray(0));
    BrnSceneId scene = brn_scene_load(s, "mobile.usda");
    brn_scene_play(s, scene, 0, s->time, 1);
    brn_scene_turn(s, scene, brn_scene_find(s, scene, "Third"), brn_xyz(0, 0, 1), 0.15 * brn_sin(2 * s->time));
    brn_camera(s, brn_scene_camera(s, scene, 0));
    brn_scene_lamps(s, scene, 1);
    brn_shadows(s, (BrnShadows){0});
    brn_scene(s, scene);

    BrnSceneNode weight = brn_scene_node(s, scene, brn_scene_find(s, scene, "Weight"));
    BrnVec2 label;
    brn_fill(s, brn_gray(0.2F));
    brn_text_align(s, BRN_CENTER, BRN_TOP);
    if (brn_project(s, weight.world.translation, &label))
        brn_text(s, weight.name, label.x, label.y + 50);
}
