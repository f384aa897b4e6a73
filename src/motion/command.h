// The game's motion commands. The top bits of an id give its classes; it can have several.
#pragma once

#define CLASS_STANCE 0x80000000u
#define CLASS_MAIN 0x40000000u     // Loops until it is replaced.
#define CLASS_MODIFIER 0x20000000u // Can be laid over a main motion, as velocity and spin only.
#define CLASS_ACTION 0x10000000u   // Plays once.
#define CLASS_EMOTE 0x02000000u

#define STANCE_NON_COMBAT 0x8000003Du

#define MOTION_READY 0x41000003u
#define MOTION_WALK_FORWARD 0x45000005u
#define MOTION_WALK_BACKWARDS 0x45000006u
#define MOTION_RUN_FORWARD 0x44000007u
#define MOTION_FALLEN 0x40000008u
#define MOTION_ON 0x4000000Bu // A door is open.
#define MOTION_OFF 0x4000000Cu
#define MOTION_TURN_RIGHT 0x6500000Du
#define MOTION_TURN_LEFT 0x6500000Eu
#define MOTION_SIDESTEP_RIGHT 0x6500000Fu
#define MOTION_SIDESTEP_LEFT 0x65000010u
#define MOTION_DEAD 0x40000011u
#define MOTION_CROUCH 0x41000012u
#define MOTION_SITTING 0x41000013u
#define MOTION_SLEEPING 0x41000014u
#define MOTION_FALLING 0x40000015u

typedef enum {
    HOLD_UNSPECIFIED = 0,
    HOLD_NONE = 1,
    HOLD_RUN = 2,
} hold_key;

// The game's own codes.
typedef enum {
    MOTION_DONE = 0,
    MOTION_IN_THE_AIR = 0x24,
    MOTION_NO_CROUCH_IN_COMBAT = 0x3F, // Then sitting, sleeping and emotes.
    MOTION_NO_EMOTE_IN_COMBAT = 0x42,
    MOTION_NOT_IN_TABLE = 0x43,
    MOTION_TOO_MANY_ACTIONS = 0x45,
    MOTION_CANNOT_JUMP_NOW = 0x48,
    MOTION_OVERBURDENED = 0x49,
} motion_result;
