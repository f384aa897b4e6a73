// The envelope of a message, and the way from its kind to its layout. See message_list.h.
#include "protocol/layouts.h"

#include "format/json_out.h"

enum {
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

static const message_type types[] = {
#define MESSAGE(kind, code, queue, name, body) {kind, QUEUE_##queue, name, body},
#include "protocol/message_list.h"
#undef MESSAGE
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

// 0, which is no kind, for numbers too large to be told from the marks of actions and events.
static message_kind kind_of(uint32_t opcode, uint32_t type) {
    if ((opcode | type) > 0xFFFF)
        return 0;
    if (opcode == OPCODE_ACTION)
        return ACTION(type);
    return opcode == OPCODE_EVENT ? EVENT(type) : opcode;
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
    json_put_hex(json, "opcode", opcode, 4);
    if (opcode == OPCODE_ACTION || opcode == OPCODE_EVENT)
        json_put_hex(json, "type", type, 4);
    if (name)
        json_put_string(json, "name", name);
    else
        json_put_null(json, "name");
}

const char *message_read(const uint8_t *bytes, size_t size, arena *memory, message *m,
                         buffer *json) {
    memset(m, 0, sizeof *m);
    wire w = {.in = reader_of(bytes, size), .memory = memory};
    uint32_t opcode = read_u32(&w.in);
    // The envelope is read twice, since the JSON names the kind before any field.
    wire ahead = w;
    uint32_t type = code_envelope(&ahead, opcode, m);
    m->kind = kind_of(opcode, type);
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
    uint32_t opcode = message_is_event(m->kind) ? OPCODE_EVENT : m->kind;
    if (message_is_action(m->kind))
        opcode = OPCODE_ACTION;
    wire_hidden(&w, 4, opcode);
    code_envelope(&w, opcode, &fields);
    known->body(&w, &fields);
    return known->queue;
}

void message_write_action(uint32_t sequence, uint32_t type, const void *body, size_t size,
                          buffer *out) {
    wire w = {.out = out, .start = out->size};
    wire_hidden(&w, 4, OPCODE_ACTION);
    code_envelope(&w, OPCODE_ACTION, &(message){.kind = ACTION(type), .sequence = sequence});
    if (size > 0)
        buffer_add(out, body, size);
}
