// Reading a trace's "# key=value" lines: the header, and the events between rows.
#include "trace/trace.h"

#include "base/words.h"
#include "format/loc.h"

#include <acdream/text.h>

#include <string.h>

static bool take_hex(char **rest, uint32_t *value) {
    const char *word = next_word(rest);
    return word && parse_hex(word, value);
}

static bool take_number(char **rest, float *value) {
    const char *word = next_word(rest);
    return word && acd_parse_number(word, value);
}

static bool take_name(char **rest, const char *const *names, size_t count, uint32_t *index) {
    const char *word = next_word(rest);
    for (*index = 0; word && *index < count; ++*index)
        if (same_word(word, names[*index]))
            return true;
    return false;
}

static bool take_kind(char **rest, acd_kind *kind) {
    uint32_t index;
    bool known = take_name(rest, KIND_NAMES, COUNT_OF(KIND_NAMES), &index);
    *kind = known ? (acd_kind)(ACD_KIND_PLAYER + index) : ACD_KIND_THING;
    return known;
}

static bool take_position(char **rest, acd_position *position) {
    bool read = loc_parse(*rest, true, position, NULL) == ACD_OK;
    *rest += strlen(*rest);
    return read;
}

static bool take_object(char **rest, acd_object *object) {
    return take_hex(rest, &object->setup) && take_hex(rest, &object->state) &&
           take_number(rest, &object->scale) && take_kind(rest, &object->kind) &&
           take_position(rest, &object->position);
}

static const char POSITION[] = "a position such as 0xA9B40019 [84 7.1 94] 1 0 0 0";
static const char OBJECT[] = "a Setup, a state, a scale, creature or thing, and a position";

// Each of the next two returns what the key's value should be, or NULL if the key is not theirs.
static const char *read_header_key(trace_reader *r, const char *key, char **rest, bool *read) {
    trace_header *h = &r->trace->header;
    const struct {
        const char *key;
        uint32_t *hex;
        float *number;
    } simple[] = {{"setup", &h->setup, NULL},
                  {"motion_table", &h->motion_table, NULL},
                  {"state", &h->state, NULL},
                  {"id", &h->id, NULL},
                  {"scale", NULL, &h->scale},
                  {"run_rate", NULL, &h->able.run_rate},
                  {"jump_skill", NULL, &h->able.jump_skill},
                  {"burden", NULL, &h->able.burden}};
    for (size_t i = 0; i < COUNT_OF(simple); i++)
        if (same_word(key, simple[i].key)) {
            *read =
                simple[i].hex ? take_hex(rest, simple[i].hex) : take_number(rest, simple[i].number);
            return simple[i].hex ? "hex digits such as 0x02000001"
                                 : "a number, with a decimal point";
        }
    if (same_word(key, "kind")) {
        *read = take_kind(rest, &h->kind);
        return "player, creature, thing, killer, killer_lite or solid";
    }
    if (same_word(key, "start")) {
        r->has_start = take_position(rest, &h->start);
        *read = r->has_start;
        return POSITION;
    }
    if (!same_word(key, "start_anywhere"))
        return NULL;
    uint32_t anywhere = 0;
    *read = take_hex(rest, &anywhere) && anywhere <= 1;
    h->start_flags = anywhere ? 0 : ACD_PLACE_AS_SERVER;
    return "0 or 1";
}

static const char *read_event_key(trace_reader *r, const char *key, char **rest, trace_event *event,
                                  bool *read) {
    acd_object *object = &event->object;
    if (same_word(key, "object") || same_word(key, "put")) {
        bool counted = same_word(key, "object");
        event->kind = EVENT_PUT;
        if (counted)
            r->objects++;
        object->id = r->objects;
        *read = (counted || take_hex(rest, &object->id)) && take_object(rest, object);
        return OBJECT;
    }
    if (same_word(key, "remove") || same_word(key, "house")) {
        event->kind = same_word(key, "house") ? EVENT_HOUSE : EVENT_REMOVE;
        *read = take_hex(rest, &object->id) &&
                (event->kind == EVENT_REMOVE ||
                 take_name(rest, ACCESS_NAMES, COUNT_OF(ACCESS_NAMES), &event->flags));
        return event->kind == EVENT_REMOVE ? "an id" : "an id, then open, closed or unknown";
    }
    if (same_word(key, "teleport") || same_word(key, "correction")) {
        event->kind = same_word(key, "teleport") ? EVENT_TELEPORT : EVENT_CORRECTION;
        *read = take_position(rest, &object->position);
        return POSITION;
    }
    if (same_word(key, "skills")) {
        event->kind = EVENT_SKILLS;
        *read = take_number(rest, &event->able.run_rate) &&
                take_number(rest, &event->able.jump_skill) &&
                take_number(rest, &event->able.burden);
        return "a run rate, a jump skill and a burden";
    }
    if (!same_word(key, "snapshot"))
        return NULL;
    event->kind = EVENT_SNAPSHOT;
    event->snapshot = *rest;
    *rest += strlen(*rest);
    *read = true;
    return "hex words";
}

// Else the trace would run without that line. Short keys are too like other words to judge.
static acd_status check_spelling(const char *key, acd_error *error) {
    static const char *const KEYS[] = {
        "format", "setup",  "motion_table", "scale",          "run_rate", "jump_skill",
        "burden", "rules",  "start",        "start_anywhere", "object",   "remove",
        "charge", "skills", "teleport",     "correction",     "snapshot"};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        if (is_slip_of(key, KEYS[i]))
            return error_set(error, ACD_ERROR_FORMAT, "\"%s\" is unknown; did you mean %s?", key,
                             KEYS[i]);
    return ACD_OK;
}

static acd_status read_setting(trace_reader *r, const char *key, char *value, acd_error *error) {
    float number = 0;
    acd_parse_number(value, &number);
    if (same_word(key, "format") && number != 1)
        return error_set(error, ACD_ERROR_FORMAT,
                         "format %.20s is unknown; this version of acdream reads format 1", value);
    if (same_word(key, "rules") && acd_parse_rules(value, &r->trace->header.rules, error) != ACD_OK)
        return ACD_ERROR_FORMAT;
    if (same_word(key, "charge")) {
        r->charge = (int8_t)(number < 0 ? -1 : 1);
        if (fabsf(number) != 1)
            return error_set(error, ACD_ERROR_FORMAT, "charge must be 1 or -1");
    }
    if (same_word(key, "note") || same_word(key, "writer")) {
        const char *text = arena_text(&r->trace->memory, value, strlen(value));
        if (!text)
            return error_no_memory(error);
        if (same_word(key, "note"))
            r->trace->note = text;
        else
            r->trace->writer = text;
    }
    return check_spelling(key, error); // Any other is a comment.
}

// The object that the line before has put, or NULL.
static acd_object *object_just_put(const acd_trace *trace) {
    trace_event *last = trace->events.count ? &trace->events.items[trace->events.count - 1] : NULL;
    bool is_put = last && last->kind == EVENT_PUT && last->row == trace->inputs.count;
    return is_put ? &last->object : NULL;
}

static acd_status read_pose(acd_object *object, char *value, acd_error *error) {
    float index = -1;
    if (take_hex(&value, &object->animation) && take_number(&value, &index) && index >= 0 &&
        index < 1e6f && !next_word(&value)) {
        object->frame = (uint32_t)index;
        return ACD_OK;
    }
    return error_set(error, ACD_ERROR_FORMAT, "pose must be an Animation and a frame of it");
}

acd_status trace_read_key(trace_reader *r, const char *key, char *value, acd_error *error) {
    if (same_word(key, "pose") && object_just_put(r->trace))
        return read_pose(object_just_put(r->trace), value, error);
    bool read = false;
    trace_event event = {.line = r->line};
    // A key belongs to the header, to an event, or else to the settings and comments.
    const char *header_form = read_header_key(r, key, &value, &read);
    const char *form = header_form ? header_form : read_event_key(r, key, &value, &event, &read);
    if (!form)
        return read_setting(r, key, value, error);
    if (!read || next_word(&value))
        return error_set(error, ACD_ERROR_FORMAT, "%s must be %s", key, form);
    if (header_form && r->trace->inputs.count > 0)
        return error_set(error, ACD_ERROR_FORMAT, "%s must come before the first row", key);
    return header_form || trace_add_event(r->trace, event) ? ACD_OK : error_no_memory(error);
}
