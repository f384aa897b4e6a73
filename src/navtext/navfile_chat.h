// What the text of a chat node does to the character: the commands of VTank and its fellow plugins.
#pragma once

#include "navtext/navfile.h"

typedef enum {
    CHAT_STILL, // Speech, a setting, or a command that its plugin refuses.
    CHAT_JUMP,
    CHAT_TURN,
    CHAT_USE,     // Of an object, which may teleport.
    CHAT_RECALL,  // The game's own, which does teleport.
    CHAT_UNKNOWN, // It may move the character.
} chat_effect;

// What a command to use an object looks for.
typedef struct {
    char name[120];  // In lower case, and the file's own bytes. Empty for any.
    bool is_part;    // Of the object's name.
    bool is_portal;  // Nothing else will do.
    bool is_carried; // It is in the character's pack.
    bool by_key;     // A key is used on it,
    bool by_pick;    // or a lockpick.
} chat_object;

// Also what a jump node asks for.
typedef struct {
    chat_effect effect;
    uint32_t keys; // Held for a jump: a bit for each acd_key.
    bool turns;
    float heading, charge;
    chat_object object;
    const char *recall; // As acd_player_recall takes it, or NULL for one that it lacks.
} chat_command;

chat_command nav_command_of(const acd_nav_node *node);

// Whether a node that is left to a server teleports the character.
typedef enum {
    MOVED_NOT,
    MOVED_PERHAPS,
    MOVED_SURELY,
} displacement;

displacement nav_displacement_by(const acd_nav_node *node);
