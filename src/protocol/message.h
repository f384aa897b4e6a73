// The messages that a movement client sends and receives, as plain structs.
// message_list.h lists them, and says how to add one.
#pragma once

#include "protocol/message_character.h"
#include "protocol/message_objects.h"

// A kind is an opcode, or the type of a game action or event with a mark above it.
#define ACTION(type) (0x10000 | (type))
#define EVENT(type) (0x20000 | (type))

enum {
    OPCODE_ACTION = 0xF7B1,
    OPCODE_EVENT = 0xF7B0,
    QUEUE_ACTIONS = 3,
};

typedef enum {
#define MESSAGE(kind, code, queue, name, body) kind = (code),
#include "protocol/message_list.h"
#undef MESSAGE
    MSG_DDD_BEGIN = 0xF7E7, // It has no layout: that it comes is all that the client needs to know.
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

enum {
    CHAT_SPEECH = 2,
    CHAT_TELL = 3,
    CHAT_MAGIC = 7,
    CHAT_RECALL = 0x17,
};

// Asked, expired or answered.
typedef struct {
    uint32_t kind, context, is_yes;
    const char *text;
} question;

// What is done with an item, which is the message's `guid`. Each has some of the fields.
typedef struct {
    uint32_t target; // A container, or what it is used on or given to.
    uint32_t location, slot, kind, amount, code;
} item_move;

enum {
    MODE_PEACE = 1,
    MODE_MAGIC = 8,
};

// Spells, and the combat mode that they need.
typedef struct {
    uint32_t spell, mode;
} spell_request;

// The four of the player's counters that go back with its movement.
typedef struct {
    uint32_t instance, server_control, teleport, force_position;
} stamps;

enum {
    HOLD_KEY_RUN = 2,
    RAW_HOLD_KEY = 0x1,
    RAW_STYLE = 0x2,
    RAW_FORWARD = 0x4,
    RAW_SIDESTEP = 0x20,
    RAW_TURN = 0x100,
    RAW_ACTIONS_SHIFT = 11,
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
        question question;
        item_move item;
        spell_request magic;
        house_restrictions restrictions;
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
// Adds a game action whose body is given as it is.
void message_write_action(uint32_t sequence, uint32_t type, const void *body, size_t size,
                          buffer *out);
// NULL for a kind with no layout.
const char *message_name(message_kind kind);

static inline bool message_is_action(message_kind kind) {
    return kind >> 16 == 1;
}

static inline bool message_is_event(message_kind kind) {
    return kind >> 16 == 2;
}
