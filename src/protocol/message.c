#include "protocol/layouts.h"

#include "format/json_out.h"

enum {
    OPCODE_ACTION = 0xF7B1,
    OPCODE_EVENT = 0xF7B0,
    QUEUE_ACTIONS = 3,
    QUEUE_LOGIN = 4,
    QUEUE_FILES = 5,
    QUEUE_TEXT = 9,
    QUEUE_OBJECTS = 10,
};

typedef struct {
    message_kind kind;
    uint32_t queue;
    const char *name;
    layout *body;
} message_type;

// The most frequent come first.
static const message_type types[] = {
    {MSG_UPDATE_POSITION, QUEUE_OBJECTS, "UpdatePosition", layout_update_position},
    {MSG_UPDATE_MOTION, QUEUE_OBJECTS, "UpdateMotion", layout_update_motion},
    {MSG_VECTOR_UPDATE, QUEUE_OBJECTS, "VectorUpdate", layout_vector_update},
    {MSG_SET_STATE, QUEUE_OBJECTS, "SetState", layout_set_state},
    {MSG_CREATE_OBJECT, QUEUE_OBJECTS, "CreateObject", layout_object},
    {MSG_UPDATE_OBJECT, QUEUE_OBJECTS, "UpdateObject", layout_object},
    {MSG_DELETE_OBJECT, QUEUE_OBJECTS, "DeleteObject", layout_delete_object},
    {MSG_PLAYER_CREATE, QUEUE_OBJECTS, "PlayerCreate", layout_guid},
    {MSG_PLAYER_TELEPORT, QUEUE_OBJECTS, "PlayerTeleport", layout_player_teleport},
    {MSG_PICKUP_EVENT, QUEUE_OBJECTS, "PickupEvent", layout_pickup},
    {MSG_PARENT_EVENT, QUEUE_OBJECTS, "ParentEvent", layout_parent},
    {MSG_OBJ_DESC_EVENT, QUEUE_OBJECTS, "ObjDescEvent", layout_appearance},
    {MSG_SOUND, QUEUE_OBJECTS, "Sound", layout_sound},
    {MSG_PLAY_EFFECT, QUEUE_OBJECTS, "PlayEffect", layout_effect},

    {MSG_AUTONOMOUS_POSITION, QUEUE_ACTIONS, "AutonomousPosition", layout_autonomous_position},
    {MSG_MOVE_TO_STATE, QUEUE_ACTIONS, "MoveToState", layout_move_to_state},
    {MSG_JUMP, QUEUE_ACTIONS, "Jump", layout_jump},
    {MSG_LOGIN_COMPLETE, QUEUE_ACTIONS, "LoginComplete", layout_nothing},
    {MSG_TALK, QUEUE_ACTIONS, "Talk", layout_text},
    {MSG_USE, QUEUE_ACTIONS, "Use", layout_guid},

    {MSG_SERVER_MESSAGE, QUEUE_TEXT, "ServerMessage", layout_server_message},
    {MSG_HEAR_SPEECH, QUEUE_TEXT, "HearSpeech", layout_hear_speech},
    {MSG_POPUP, QUEUE_TEXT, "Popup", layout_text},
    {MSG_TRANSIENT_TEXT, QUEUE_TEXT, "TransientText", layout_text},
    {MSG_TELL, QUEUE_TEXT, "Tell", layout_tell},
    {MSG_USE_DONE, QUEUE_TEXT, "UseDone", layout_code},
    {MSG_WEENIE_ERROR, QUEUE_TEXT, "WeenieError", layout_code},
    {MSG_WEENIE_ERROR_WITH_STRING, QUEUE_TEXT, "WeenieErrorWithString", layout_code_and_text},

    {MSG_PLAYER_DESCRIPTION, QUEUE_TEXT, "PlayerDescription", layout_player_description},
    {MSG_UPDATE_INT, QUEUE_TEXT, "UpdateInt", layout_update_int},
    {MSG_UPDATE_SKILL, QUEUE_TEXT, "UpdateSkill", layout_update_skill},
    {MSG_UPDATE_ATTRIBUTE, QUEUE_TEXT, "UpdateAttribute", layout_update_attribute},
    {MSG_UPDATE_VITAL, QUEUE_TEXT, "UpdateVital", layout_update_vital},
    {MSG_UPDATE_VITAL_LEVEL, QUEUE_TEXT, "UpdateVitalLevel", layout_update_vital_level},
    {MSG_UPDATE_ENCHANTMENT, QUEUE_TEXT, "UpdateEnchantment", layout_enchantment},
    {MSG_UPDATE_ENCHANTMENTS, QUEUE_TEXT, "UpdateEnchantments", layout_enchantments},
    {MSG_REMOVE_ENCHANTMENT, QUEUE_TEXT, "RemoveEnchantment", layout_remove_enchantment},
    {MSG_DISPEL_ENCHANTMENT, QUEUE_TEXT, "RemoveEnchantment", layout_remove_enchantment},
    {MSG_REMOVE_ENCHANTMENTS, QUEUE_TEXT, "RemoveEnchantments", layout_remove_enchantments},
    {MSG_DISPEL_ENCHANTMENTS, QUEUE_TEXT, "RemoveEnchantments", layout_remove_enchantments},
    {MSG_PURGE_ENCHANTMENTS, QUEUE_TEXT, "PurgeEnchantments", layout_nothing},
    {MSG_PURGE_BAD_ENCHANTMENTS, QUEUE_TEXT, "PurgeBadEnchantments", layout_nothing},

    {MSG_CHARACTER_LIST, QUEUE_TEXT, "CharacterList", layout_character_list},
    {MSG_SERVER_NAME, QUEUE_TEXT, "ServerName", layout_server_name},
    {MSG_DDD_INTERROGATION, QUEUE_FILES, "DDDInterrogation", layout_ddd_interrogation},
    {MSG_DDD_RESPONSE, QUEUE_FILES, "DDDResponse", layout_ddd_response},
    {MSG_DDD_END, QUEUE_FILES, "DDDEnd", layout_nothing},
    {MSG_CHARACTER_CREATE, QUEUE_LOGIN, "CharacterCreate", layout_character_create},
    {MSG_CHARACTER_CREATE_RESPONSE, QUEUE_TEXT, "CharacterCreateResponse",
     layout_character_created},
    {MSG_ENTER_WORLD_REQUEST, QUEUE_LOGIN, "EnterWorldRequest", layout_nothing},
    {MSG_ENTER_WORLD_READY, QUEUE_TEXT, "EnterWorldReady", layout_nothing},
    {MSG_ENTER_WORLD, QUEUE_LOGIN, "EnterWorld", layout_enter_world},
    {MSG_LOG_OFF, QUEUE_LOGIN, "LogOff", layout_log_off},
    {MSG_CHARACTER_ERROR, QUEUE_TEXT, "CharacterError", layout_code},
    {MSG_ACCOUNT_BOOT, QUEUE_TEXT, "AccountBoot", layout_account_boot},
    {MSG_ACCOUNT_BANNED, QUEUE_TEXT, "AccountBanned", layout_account_banned},
};

static const message_type *type_of(message_kind kind) {
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (types[i].kind == kind)
            return &types[i];
    return NULL;
}

const char *message_name(message_kind kind) {
    const message_type *type = type_of(kind);
    return type ? type->name : NULL;
}

// Returns the type of a game action or event, and otherwise 0.
static uint32_t code_envelope(wire *w, uint32_t opcode, message *m) {
    if (opcode == OPCODE_EVENT)
        wire_id(w, "player", &m->player);
    else if (opcode != OPCODE_ACTION)
        return 0;
    wire_u32(w, opcode == OPCODE_EVENT ? "event_seq" : "action_seq", &m->sequence);
    return wire_hidden(w, 4, m->kind & 0xFFFF);
}

static void show_hex(buffer *json, const uint8_t *bytes, size_t size) {
    json_put_key(json, "hex");
    buffer_text(json, "\"");
    for (size_t i = 0; i < size; i++) {
        const char digits[] = "0123456789abcdef";
        buffer_add(json, (char[]){digits[bytes[i] >> 4], digits[bytes[i] & 15]}, 2);
    }
    buffer_text(json, "\"");
}

static void show_kind(buffer *json, uint32_t opcode, uint32_t type, const char *name) {
    json_put_key(json, "opcode");
    buffer_format(json, "\"0x%04X\"", opcode);
    if (opcode == OPCODE_ACTION || opcode == OPCODE_EVENT) {
        json_put_key(json, "type");
        buffer_format(json, "\"0x%04X\"", type);
    }
    json_put_key(json, "name");
    if (name)
        buffer_format(json, "\"%s\"", name);
    else
        buffer_text(json, "null");
}

const char *message_read(const uint8_t *bytes, size_t size, arena *memory, message *m,
                         buffer *json) {
    memset(m, 0, sizeof *m);
    wire w = {.in = reader_of(bytes, size), .memory = memory};
    uint32_t opcode = read_u32(&w.in);
    wire ahead = w;
    uint32_t type = code_envelope(&ahead, opcode, m);
    if ((opcode | type) <= 0xFFFF)
        m->kind = opcode == OPCODE_ACTION  ? ACTION(type)
                  : opcode == OPCODE_EVENT ? EVENT(type)
                                           : opcode;
    const message_type *known = type_of(m->kind);
    if (json) {
        show_kind(json, opcode, type, known ? known->name : NULL);
        show_hex(json, bytes, size);
    }
    w.json = json;
    wire_object(&w, "fields");
    code_envelope(&w, opcode, m);
    if (known)
        known->body(&w, m);
    wire_end_object(&w);
    if (json)
        json_put_integer(json, "unread", (int64_t)reader_left(&w.in));
    if (json && w.in.problem)
        json_put_string(json, "error", w.in.problem);
    return w.in.problem;
}

uint32_t message_write(const message *m, buffer *out) {
    const message_type *known = type_of(m->kind);
    if (!known)
        return 0;
    message fields = *m;
    wire w = {.out = out, .start = out->size};
    uint32_t opcode = message_is_action(m->kind)  ? OPCODE_ACTION
                      : message_is_event(m->kind) ? OPCODE_EVENT
                                                  : m->kind;
    wire_hidden(&w, 4, opcode);
    code_envelope(&w, opcode, &fields);
    known->body(&w, &fields);
    return known->queue;
}
