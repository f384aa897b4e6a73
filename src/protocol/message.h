// The messages that a movement client sends and receives, as plain structs.
#pragma once

#include "protocol/message_character.h"
#include "protocol/message_objects.h"

// A kind is an opcode, or the type of a game action or event with a mark above it.
#define ACTION(type) (0x10000 | (type))
#define EVENT(type) (0x20000 | (type))

typedef enum {
    MSG_CHARACTER_LIST = 0xF658,
    MSG_SERVER_NAME = 0xF7E1,
    MSG_DDD_INTERROGATION = 0xF7E5,
    MSG_DDD_RESPONSE = 0xF7E6,
    MSG_DDD_BEGIN = 0xF7E7,
    MSG_DDD_END = 0xF7EA,
    MSG_CHARACTER_CREATE = 0xF656,
    MSG_CHARACTER_CREATE_RESPONSE = 0xF643,
    MSG_ENTER_WORLD_REQUEST = 0xF7C8,
    MSG_ENTER_WORLD_READY = 0xF7DF,
    MSG_ENTER_WORLD = 0xF657,
    MSG_LOG_OFF = 0xF653,
    MSG_CHARACTER_ERROR = 0xF659,
    MSG_ACCOUNT_BOOT = 0xF7DC,
    MSG_ACCOUNT_BANNED = 0xF7C1,

    MSG_PLAYER_CREATE = 0xF746,
    MSG_CREATE_OBJECT = 0xF745,
    MSG_UPDATE_OBJECT = 0xF7DB,
    MSG_DELETE_OBJECT = 0xF747,
    MSG_SET_STATE = 0xF74B,
    MSG_VECTOR_UPDATE = 0xF74E,
    MSG_PLAYER_TELEPORT = 0xF751,
    MSG_PICKUP_EVENT = 0xF74A,
    MSG_PARENT_EVENT = 0xF749,
    MSG_OBJ_DESC_EVENT = 0xF625,
    MSG_SOUND = 0xF750,
    MSG_PLAY_EFFECT = 0xF755,
    MSG_UPDATE_POSITION = 0xF748,
    MSG_UPDATE_MOTION = 0xF74C,

    MSG_SERVER_MESSAGE = 0xF7E0,
    MSG_HEAR_SPEECH = 0x02BB,
    MSG_POPUP = EVENT(0x0004),
    MSG_TRANSIENT_TEXT = EVENT(0x02EB),
    MSG_TELL = EVENT(0x02BD),
    MSG_USE_DONE = EVENT(0x01C7),
    MSG_WEENIE_ERROR = EVENT(0x028A),
    MSG_WEENIE_ERROR_WITH_STRING = EVENT(0x028B),

    MSG_PLAYER_DESCRIPTION = EVENT(0x0013),
    MSG_UPDATE_INT = 0x02CD,
    MSG_UPDATE_SKILL = 0x02DD,
    MSG_UPDATE_ATTRIBUTE = 0x02E3,
    MSG_UPDATE_VITAL = 0x02E7,
    MSG_UPDATE_VITAL_LEVEL = 0x02E9,
    MSG_UPDATE_ENCHANTMENT = EVENT(0x02C2),
    MSG_UPDATE_ENCHANTMENTS = EVENT(0x02C4),
    MSG_REMOVE_ENCHANTMENT = EVENT(0x02C3),
    MSG_DISPEL_ENCHANTMENT = EVENT(0x02C7),
    MSG_REMOVE_ENCHANTMENTS = EVENT(0x02C5),
    MSG_DISPEL_ENCHANTMENTS = EVENT(0x02C8),
    MSG_PURGE_ENCHANTMENTS = EVENT(0x02C6),
    MSG_PURGE_BAD_ENCHANTMENTS = EVENT(0x0312),

    MSG_LOGIN_COMPLETE = ACTION(0x00A1),
    MSG_TALK = ACTION(0x0015),
    MSG_USE = ACTION(0x0036),
    MSG_MOVE_TO_STATE = ACTION(0xF61C),
    MSG_AUTONOMOUS_POSITION = ACTION(0xF753),
    MSG_JUMP = ACTION(0xF61B),
} message_kind;

typedef struct {
    uint32_t guid, delete_seconds;
    const char *name;
} listed_character;

typedef struct {
    WIRE_LIST(listed_character) characters;
    uint32_t slots, chat, expansion;
    const char *account;
} character_list;

typedef struct {
    int32_t online, max_online;
    const char *name;
} server_name;

typedef struct {
    uint32_t region, name_language, product;
    number_list languages;
} ddd_interrogation;

typedef struct {
    int32_t type, id, iterations;
} ddd_file;

typedef struct {
    uint32_t language;
    WIRE_LIST(ddd_file) files;
} ddd_response;

typedef struct {
    const char *account, *name;
    uint32_t heritage, gender, appearance[14];
    double shades[6];
    int32_t template_index;
    uint32_t attributes[6], slot, class_id;
    number_list skills;
    uint32_t start_area, admin, sentinel;
} character_create;

// For all the messages that are some text, an id and a number or two.
typedef struct {
    const char *text, *name; // `text` is NULL where it may be left off, and was.
    uint32_t code, target, chat_type;
} notice;

// The four of the player's counters that go back with its movement.
typedef struct {
    uint32_t instance, server_control, teleport, force_position;
} stamps;

enum {
    HOLD_KEY_RUN = 2,
    RAW_HOLD_KEY = 0x1,
    RAW_FORWARD = 0x4,
    RAW_SIDESTEP = 0x20,
    RAW_TURN = 0x100,
    CONTACT_GROUND = 1,
    CONTACT_STANDING_JUMP = 2,
};

typedef struct {
    uint32_t command, hold_key;
    float speed;
} raw_axis;

// MoveToState, AutonomousPosition and Jump.
typedef struct {
    uint32_t flags, hold_key, style;
    raw_axis forward, sidestep, turn;
    action_list actions;
    float extent;
    vec3 velocity;
    acd_position position;
    stamps stamps;
    uint32_t contact;
} movement_report;

typedef struct {
    message_kind kind; // Perhaps none of those named.
    uint32_t sequence; // Of a game action or event.
    uint32_t player;   // Of a game event.
    uint32_t guid;     // What it is about, if anything.
    union {
        object_description object;
        character_list characters;
        server_name server;
        ddd_interrogation interrogation;
        ddd_response files;
        character_create create;
        notice notice;
        object_change change;
        player_description description;
        stat_update stat;
        enchantment_list enchantments;
        movement_report report;
    };
} message;

// Returns why it is malformed, or NULL. Text and lists go in `memory`. If `json` is not NULL, it
// gets the keys from "opcode" on of one line of `decode`.
const char *message_read(const uint8_t *bytes, size_t size, arena *memory, message *m,
                         buffer *json);
// Adds to `out`. Returns the queue that it travels in, or 0 for a kind with no layout.
uint32_t message_write(const message *m, buffer *out);
// NULL for a kind with no layout.
const char *message_name(message_kind kind);

static inline bool message_is_action(message_kind kind) {
    return kind >> 16 == 1;
}

static inline bool message_is_event(message_kind kind) {
    return kind >> 16 == 2;
}
