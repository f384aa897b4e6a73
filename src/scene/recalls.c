// The recalls that the game has, and where those lead that are the same for everybody.
#include "scene/scene.h"

#include "base/words.h"

#define SAME_DESTINATION 5.0f // Metres. A body that arrives is moved to where it has room.

static const scene_recall USUAL_RECALLS[] = {
    {"marketplace", 0, {0x016C01BC, {49.206f, -31.935f, 0.005f}}},
    {"Recall the Sanctuary", 2023, {0xF4180104, {36.9f, 48.7f, 169.8f}}},
    {"Aerlinthe Recall", 2041, {0xBAE8001D, {84, 105, 26}}},
    {"Mount Lethe Recall", 2813, {0x14550032, {165, 28, 150}}},
    {"Recall Aphus Lassel", 2931, {0xF6820033, {145.7f, 49.855f, 58.005f}}},
    {"Ulgrim's Recall", 2941, {0x1134001F, {84.01f, 156.62f, 56.09f}}},
    {"Recall to the Singularity Caul", 2943, {0x09040008, {11.4f, 188.6f, 87.7f}}},
    {"Glenden Wood Recall", 3865, {0xA0A40025, {96.302f, 119.847f, 59.955f}}},
    {"Bur Recall", 4084, {0x009C0247, {160, -70, -17.995f}}},
    {"Call of the Mhoire Forge", 4128, {0x482D0104, {86.8f, 137.6f, -14.795f}}},
    {"Paradox-touched Olthoi Infested Area Recall",
     4198,
     {0xC4B60002, {22.7086f, 26.045f, 318.005f}}},
    {"Colosseum Recall", 4213, {0x00AF0118, {40, -13.1651f, 0.005f}}},
    {"Return to the Keep", 4214, {0x2B120029, {120.64f, 1.55f, 48.005f}}},
    {"Facility Hub Recall", 5175, {0x8A020212, {58.6391f, -89.9231f, 6.005f}}},
    {"Gear Knight Invasion Area Camp Recall", 5330, {0x21700031, {145.507f, 14.367f, 178.005f}}},
    {"Lost City of Neftet Recall", 5541, {0x8763000E, {40.4574f, 129.281f, 8.01f}}},
    {"Rynthid Recall", 6150, {0x3032001C, {83.3f, 89.2f, 133}}},
    {"Viridian Rise Recall", 6321, {0xB3490013, {67.3f, 64.3f, 56.3717f}}},
    {"Viridian Rise Great Tree Recall", 6322, {0xB44A0039, {191.8f, 11.6f, 117.988f}}},
    {"Celestial Hand Stronghold Recall", 6325, {0xE74D003F, {187.488f, 164, 32.005f}}},
    {"Eldrytch Web Stronghold Recall", 6326, {0xBDA00023, {97.7905f, 51.8012f, -0.095f}}},
    {"Radiant Blood Stronghold Recall", 6327, {0x808F0014, {55.8115f, 83.3191f, 124.005f}}},
    // These lead to a place of the character's own.
    {"lifestone"},
    {"house"},
    {"mansion"},
    {"hometown"},
    {"Primary Portal Recall", 48},
    {"Lifestone Recall", 1635},
    {"Lifestone Sending", 1636},
    {"Portal Recall", 2645},
    {"Secondary Portal Recall", 2647},
};

// Names are not unique; the first that fits counts.
static const scene_recall *find_in(const scene_recall *list, size_t count, const char *name,
                                   uint32_t spell) {
    for (size_t i = 0; i < count; i++)
        if (spell ? list[i].spell == spell : same_name(list[i].name, name))
            return &list[i];
    return NULL;
}

bool scene_find_recall(const acd_scene *scene, const char *name, scene_recall *found) {
    uint32_t spell = 0;
    if (*name == '/')
        name++;
    if (is_digit(*name) && !parse_whole(name, &spell))
        return false;
    // A usual name means the usual spell, but a server may have moved its destination.
    const scene_recall *usual = find_in(USUAL_RECALLS, COUNT_OF(USUAL_RECALLS), name, spell);
    if (usual)
        spell = usual->spell;
    const scene_recall *own =
        scene ? find_in(scene->recalls.items, scene->recalls.count, name, spell) : NULL;
    if (own || usual)
        *found = own ? *own : *usual;
    return own || usual;
}

const scene_recall *recall_leading_to(const scene_recall *list, size_t count,
                                      const acd_position *to) {
    for (size_t i = 0; i < count; i++)
        if (list[i].to.cell && v3_length(position_offset(&list[i].to, to)) <= SAME_DESTINATION)
            return &list[i];
    return NULL;
}

const scene_recall *scene_recall_to(const acd_scene *scene, const acd_position *to) {
    // A scene also has the spells of traps and gems, which nobody casts.
    for (size_t i = 0; i < COUNT_OF(USUAL_RECALLS); i++) {
        const scene_recall *usual = &USUAL_RECALLS[i];
        const scene_recall *own =
            scene ? find_in(scene->recalls.items, scene->recalls.count, usual->name, usual->spell)
                  : NULL;
        if (recall_leading_to(own ? own : usual, 1, to))
            return usual;
    }
    return NULL;
}
