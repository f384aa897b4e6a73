// Putting a trace together, and writing it.
#include "trace/trace.h"

#include "format/loc.h"

#include <acdream/text.h>

#include <assert.h>
#include <stdlib.h>
#include <string.h>

const char *const COLUMN_NAMES[COLUMNS] = {
    "tick", "dt", "heading", "forward", "right",      "turn", "run", "jump", "cell",
    "x",    "y",  "z",       "qw",      "qz",         "vx",   "vy",  "vz",   "flags",
    "nx",   "ny", "nz",      "d",       "plane_cell", "sx",   "sy",  "sz"};
const char *const KIND_NAMES[6] = {"player", "creature", "thing", "killer", "killer_lite", "solid"};
const char *const ACCESS_NAMES[3] = {"unknown", "open", "closed"};
static_assert(COUNT_OF(KIND_NAMES) == ACD_KIND_SOLID_PLAYER - ACD_KIND_PLAYER + 1, "one a kind");
static_assert(COUNT_OF(ACCESS_NAMES) == ACD_HOUSE_CLOSED + 1, "one for each access");
static_assert(OUTPUTS < 32, "output_columns has a bit for each");

acd_trace *trace_create(const char *label, const char *note, const trace_header *header) {
    acd_trace *trace = calloc(1, sizeof *trace);
    if (!trace)
        return NULL;
    trace->label = arena_text(&trace->memory, label, strlen(label));
    trace->note = arena_text(&trace->memory, note, strlen(note));
    trace->writer = TRACE_WRITER ACD_VERSION;
    trace->header = *header;
    trace->output_columns = (1u << OUTPUTS) - 1;
    if (!trace->memory.failed)
        return trace;
    acd_trace_free(trace);
    return NULL;
}

void acd_trace_free(acd_trace *trace) {
    if (!trace)
        return;
    arena_free(&trace->memory);
    free(trace->inputs.items);
    free(trace->outputs.items);
    free(trace->events.items);
    free(trace);
}

trace_header trace_header_of(const acd_body *body) {
    const mover *m = &body->mover;
    return (trace_header){
        body->setup, body->motion_table,     m->state,    m->id, m->kind, body->scale,
        m->rules,    body->interpreter.able, m->position, 0};
}

trace_output trace_output_of(const acd_body *body) {
    const mover *m = &body->mover;
    bool touching = m->flags & MOVER_CONTACT;
    vec3 at = m->position.origin, v = m->velocity, none = {0, 0, 0};
    vec3 n = touching ? m->contact.normal : none;
    vec3 s = m->flags & MOVER_SLIDING ? m->sliding_normal : none;
    // clang-format off
    return (trace_output){{
        {m->position.cell}, {.number = at.x}, {.number = at.y}, {.number = at.z},
        {.number = m->position.rotation.w}, {.number = m->position.rotation.z},
        {.number = v.x}, {.number = v.y}, {.number = v.z}, {m->flags},
        {.number = n.x}, {.number = n.y}, {.number = n.z}, {.number = touching ? m->contact.d : 0},
        {touching ? m->contact_cell : 0}, {.number = s.x}, {.number = s.y}, {.number = s.z}}};
    // clang-format on
}

bool trace_add_row(acd_trace *trace, const trace_input *input, const trace_output *output) {
    // Room for the output first, so that a failure cannot leave half a row.
    return ARRAY_RESERVE(trace->outputs, trace->outputs.count + 1) &&
           ARRAY_PUSH(trace->inputs, *input) && ARRAY_PUSH(trace->outputs, *output);
}

bool trace_add_event(acd_trace *trace, trace_event event) {
    event.row = trace->inputs.count;
    if (event.kind == EVENT_SNAPSHOT) {
        event.snapshot = arena_text(&trace->memory, event.snapshot, strlen(event.snapshot));
        if (!event.snapshot)
            return false;
    }
    return ARRAY_PUSH(trace->events, event);
}

bool trace_add_snapshot(acd_trace *trace, const acd_body *body) {
    buffer text = {0};
    snapshot_write(&text, body);
    bool added = !text.failed &&
                 trace_add_event(trace, (trace_event){EVENT_SNAPSHOT, .snapshot = text.bytes});
    buffer_free(&text);
    return added;
}

static void write_number(buffer *out, const char *before, float value) {
    buffer_text(out, before);
    buffer_number(out, value);
}

static void write_placement(buffer *out, const char *key, const acd_position *at) {
    buffer_format(out, "# %s=", key);
    loc_write_exact(out, at);
}

static void write_header(buffer *out, const trace_header *h) {
    buffer_format(out, "# setup=0x%08X\n# motion_table=0x%08X", h->setup, h->motion_table);
    write_number(out, "\n# scale=", h->scale);
    buffer_format(out, "\n# state=0x%08X", h->state);
    write_number(out, "\n# run_rate=", h->able.run_rate);
    write_number(out, "\n# jump_skill=", h->able.jump_skill);
    if (h->able.burden != 0)
        write_number(out, "\n# burden=", h->able.burden);
    if (h->kind != ACD_KIND_PLAYER)
        buffer_format(out, "\n# kind=%s", KIND_NAMES[h->kind - ACD_KIND_PLAYER]);
    if (h->id != 0)
        buffer_format(out, "\n# id=0x%08X", h->id);
    buffer_text(out, "\n");
    size_t before_rules = out->size;
    buffer_text(out, "# rules=");
    rules_write(out, &h->rules);
    buffer_text(out, "\n");
    if (!out->failed && strcmp(out->bytes + before_rules, "# rules=ace\n") == 0)
        out->size = before_rules; // The default, which ACE's own traces leave out.
    if (!(h->start_flags & ACD_PLACE_AS_SERVER))
        buffer_text(out, "# start_anywhere=1\n");
    write_placement(out, "start", &h->start);
    buffer_text(out, "\n");
}

// `*counted` is the number of `object` lines, whose ids are implied.
static void write_object(buffer *out, const trace_event *event, uint32_t *counted) {
    const acd_object *object = &event->object;
    if (event->row == 0 && object->id == *counted + 1) {
        buffer_text(out, "# object=");
        ++*counted;
    } else {
        buffer_format(out, "# put=0x%08X ", object->id);
    }
    buffer_format(out, "0x%08X 0x%08X", object->setup, object->state);
    write_number(out, " ", object->scale);
    buffer_format(out, " %s ", KIND_NAMES[object->kind - ACD_KIND_PLAYER]);
    loc_write_exact(out, &object->position);
    if (object->animation)
        buffer_format(out, "\n# pose=0x%08X %u", object->animation, object->frame);
}

static void write_event(buffer *out, const trace_event *event, uint32_t *counted) {
    switch (event->kind) {
    case EVENT_PUT:
        write_object(out, event, counted);
        break;
    case EVENT_REMOVE:
        buffer_format(out, "# remove=0x%08X", event->object.id);
        break;
    case EVENT_HOUSE:
        buffer_format(out, "# house=0x%08X %s", event->object.id, ACCESS_NAMES[event->flags]);
        break;
    case EVENT_TELEPORT:
    case EVENT_CORRECTION:
        write_placement(out, event->kind == EVENT_TELEPORT ? "teleport" : "correction",
                        &event->object.position);
        break;
    case EVENT_SKILLS:
        write_number(out, "# skills=", event->able.run_rate);
        write_number(out, " ", event->able.jump_skill);
        write_number(out, " ", event->able.burden);
        break;
    case EVENT_SNAPSHOT:
        buffer_format(out, "# snapshot=%s", event->snapshot);
        break;
    }
    buffer_text(out, "\n");
}

void trace_write_value(buffer *out, int output, trace_value value) {
    if (!output_is_hex(output))
        buffer_number(out, value.number);
    else if (output == OUTPUT_FLAGS)
        buffer_format(out, "0x%02X", value.bits);
    else
        buffer_format(out, value.bits ? "0x%08X" : "%u", value.bits);
}

static void write_row(buffer *out, const acd_trace *trace, size_t row) {
    const acd_input *input = &trace->inputs.items[row].input;
    if (input->charge)
        buffer_format(out, "# charge=%d\n", input->charge);
    buffer_format(out, "%zu", row);
    write_number(out, ",", trace->inputs.items[row].dt);
    buffer_text(out, ",");
    if (input->face)
        buffer_number(out, input->heading);
    buffer_format(out, ",%d,%d,%d,%d", input->forward, input->right, input->turn, input->run);
    write_number(out, ",", input->jump);
    for (int i = 0; i < OUTPUTS; i++)
        if (trace->output_columns >> i & 1) {
            buffer_text(out, ",");
            trace_write_value(out, i, trace->outputs.items[row].values[i]);
        }
    buffer_text(out, "\n");
}

static void write_column_names(buffer *out, const acd_trace *trace) {
    if (*trace->note)
        buffer_format(out, "# note=%s\n", trace->note);
    for (int i = 0; i < COLUMNS; i++)
        if (i < FIRST_OUTPUT || trace->output_columns >> (i - FIRST_OUTPUT) & 1)
            buffer_format(out, "%s%s", i ? "," : "", COLUMN_NAMES[i]);
    buffer_text(out, "\n");
}

void trace_write_text(buffer *out, const acd_trace *trace) {
    buffer_text(out, "# format=1\n");
    if (*trace->writer)
        buffer_format(out, "# writer=%s\n", trace->writer);
    write_header(out, &trace->header);
    size_t event = 0;
    uint32_t counted = 0;
    for (size_t row = 0; row < trace->inputs.count; row++) {
        for (; event < trace->events.count && trace->events.items[event].row == row; event++)
            write_event(out, &trace->events.items[event], &counted);
        if (row == 0)
            write_column_names(out, trace);
        write_row(out, trace, row);
    }
}

acd_status acd_trace_write(const acd_trace *trace, const char *path, acd_error *error) {
    acd_status status = acd_output_format(path, ACD_FORMAT_TRACE, NULL, error);
    if (status != ACD_OK)
        return status;
    buffer out = {0};
    trace_write_text(&out, trace);
    status = out.failed ? error_no_memory(error) : acd_write_file(path, out.bytes, out.size, error);
    buffer_free(&out);
    return status;
}
