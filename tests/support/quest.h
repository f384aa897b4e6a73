// The demo world's quest, as it is or with a patch of SQL over it.
#pragma once

#include "support/scripts.h"

// Its objects' guids.
enum {
    VAULT_PORTAL = 0x7A9B4000,
    IRON_DOOR = 0x70143001,
    LEVER = 0x70143002,
    TRAP = 0x70143003,
    FIRE = 0x70143004,
    GATE = 0x70143005,
    MIRROR = 0x70143007,
};

// Pieces of patches. A place is "cell, x, y, z", and a turn "w, x, y, z".
#define FACING_NORTH "1, 0, 0, 0"
#define FACING_WEST "0.707107, 0, 0, 0.707107"
#define FACING_SOUTH "0, 0, 0, 1"
#define PUT(guid, weenie, place, turn)                                                             \
    "REPLACE INTO landblock_instance VALUES (" #guid ", 0, " #weenie ", " place ", " turn          \
    ", 0, NULL);\n"
#define LINK(parent, child)                                                                        \
    "INSERT INTO landblock_instance_link VALUES (0, " #parent ", " #child ", NULL);\n"
#define WEENIE(id, type) "REPLACE INTO weenie VALUES (" #id ", 'w" #id "', " #type ", NULL);\n"
#define SET(table, id, type, value)                                                                \
    "REPLACE INTO weenie_properties_" #table " VALUES (0, " #id ", " #type ", " #value ");\n"
#define LEAD(id, place)                                                                            \
    "REPLACE INTO weenie_properties_position VALUES (0, " #id ", 2, " place ", " FACING_NORTH ");" \
    "\n"

#define BY_KEEPER "0x0143010A [100 -20 -5.995]"

// `name` is the test's own, for its scratch folder. The player is nowhere.
play quest_open(const char *name, const char *patch);
// The id in the scene.
uint32_t quest_id(const play *p, uint32_t guid);
bool quest_door_is_open(const play *p, uint32_t guid);
