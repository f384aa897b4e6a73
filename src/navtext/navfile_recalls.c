// The recall spells that VTank offers, which an .af file gives by name.
#include "navtext/navfile.h"

#include "scene/scene.h"

#include <stdio.h>

const char *nav_recall_name(int32_t spell) {
    char number[16];
    scene_recall recall;
    snprintf(number, sizeof number, "%d", spell);
    return spell > 0 && scene_find_recall(NULL, number, &recall) ? recall.name : NULL;
}

int32_t nav_recall_named(const char *name) {
    scene_recall recall;
    return scene_find_recall(NULL, name, &recall) ? (int32_t)recall.spell : 0;
}
