// Which clips a command plays, by the motion table [MotionTable, MotionTableManager].
#pragma once

#include "motion/sequence.h"

enum {
    MOST_PENDING = 48,
    // Bits of a pending command's note, which the interpreter reads.
    NOTE_BARS_JUMP = 1,
    NOTE_IS_ACTION = 2,
};

typedef struct {
    uint32_t command;
    float speed;
} played;

// Commands that still have clips to play. In quick succession they cancel each other's links.
typedef struct {
    uint32_t count;
    uint32_t finished; // Clips that have ended and are not yet set against a command.
    uint8_t clips[MOST_PENDING], notes[MOST_PENDING];
    uint32_t commands[MOST_PENDING];
} pending_list;

typedef struct {
    uint32_t stance;
    played main;
    uint32_t actions_retired; // Since the interpreter last looked.
    uint32_t modifier_count;
    played modifiers[MOST_MODIFIERS]; // Newest first.
    bool relays_all;                  // No modifier is lost when the main motion changes.
    clip_sequence sequence;
    pending_list pending;
} animator;

void animator_init(animator *a, const motion_table *table);
// As something that has long been doing `command`, or for 0 its table's default.
void animator_init_doing(animator *a, const motion_table *table, uint32_t command);
// Makes an object collide as it is drawn.
void animator_pose_object(const animator *a, acd_object *object);

// False if the table has no way to do it.
bool animator_start(animator *a, const motion_table *table, played wanted, uint8_t note);
bool animator_stop(animator *a, const motion_table *table, uint32_t command);

// ---- pending.c

void animator_add_pending(animator *a, const motion_table *table, uint32_t command, int clips,
                          uint8_t note);
void animator_clip_finished(animator *a);
// Retires the commands at the front that have nothing left to play.
void animator_retire(animator *a);
// Lets time pass for something that does not move, such as a door.
void animator_play_in_place(animator *a, const motion_table *table, float seconds);
// Skips to the looping clip.
void animator_drop_links(animator *a, const motion_table *table);
