// The recall spells that VTank offers, which an .af file gives by name.
#include "navtext/navfile.h"

#include "base/words.h"

static const struct {
    int32_t spell;
    const char *name;
} RECALLS[] = {
    {48, "Primary Portal Recall"},
    {1635, "Lifestone Recall"},
    {1636, "Lifestone Sending"},
    {2023, "Recall the Sanctuary"},
    {2041, "Aerlinthe Recall"},
    {2645, "Portal Recall"},
    {2647, "Secondary Portal Recall"},
    {2813, "Mount Lethe Recall"},
    {2931, "Recall Aphus Lassel"},
    {2941, "Ulgrim's Recall"},
    {2943, "Recall to the Singularity Caul"},
    {3865, "Glenden Wood Recall"},
    {4084, "Bur Recall"},
    {4128, "Call of the Mhoire Forge"},
    {4198, "Paradox-touched Olthoi Infested Area Recall"},
    {4213, "Colosseum Recall"},
    {4214, "Return to the Keep"},
    {5175, "Facility Hub Recall"},
    {5330, "Gear Knight Invasion Area Camp Recall"},
    {5541, "Lost City of Neftet Recall"},
    {6150, "Rynthid Recall"},
    {6321, "Viridian Rise Recall"},
    {6322, "Viridian Rise Great Tree Recall"},
    {6325, "Celestial Hand Stronghold Recall"},
    {6326, "Eldrytch Web Stronghold Recall"},
    {6327, "Radiant Blood Stronghold Recall"},
};

const char *nav_recall_name(int32_t spell) {
    for (size_t i = 0; i < COUNT_OF(RECALLS); i++)
        if (RECALLS[i].spell == spell)
            return RECALLS[i].name;
    return NULL;
}

int32_t nav_recall_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(RECALLS); i++)
        if (same_name(RECALLS[i].name, name))
            return RECALLS[i].spell;
    return 0;
}
