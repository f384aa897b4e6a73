// A body as a line of hex words. One list of fields serves for writing and for reading.
// Stored traces hold these lines: add fields only at the end, under a new version.
#include "body/body.h"

#include "base/words.h"

#include <stdlib.h>
#include <string.h>

#define LARGEST_NUMBER 1e9f // Beyond any that a body comes to, and safe to multiply.

enum {
    VERSION = 1
};

typedef struct {
    buffer *out; // NULL when reading.
    char *rest;
    bool bad;
} archive;

static void word(archive *a, uint32_t *value) {
    if (a->out) {
        buffer_format(a->out, " %X", *value);
        return;
    }
    const char *text = next_word(&a->rest);
    a->bad |= !text || !parse_hex(text, value);
}

static uint32_t up_to(archive *a, uint32_t value, uint32_t most) {
    word(a, &value);
    a->bad |= value > most;
    return value > most ? 0 : value;
}

static void number(archive *a, float *value) {
    uint32_t bits;
    memcpy(&bits, value, sizeof bits);
    word(a, &bits);
    memcpy(value, &bits, sizeof bits);
    a->bad |= !(fabsf(*value) < LARGEST_NUMBER);
}

static void vector(archive *a, vec3 *v) {
    number(a, &v->x);
    number(a, &v->y);
    number(a, &v->z);
}

static void command(archive *a, played *p) {
    word(a, &p->command);
    number(a, &p->speed);
}

static void archive_identity(archive *a, acd_body_options *options) {
    word(a, &options->setup);
    word(a, &options->motion_table);
    number(a, &options->scale);
    word(a, &options->id);
    // Stored kinds count from the player.
    uint32_t kind =
        up_to(a, options->kind - ACD_KIND_PLAYER, ACD_KIND_SOLID_PLAYER - ACD_KIND_PLAYER);
    options->kind = (acd_kind)(ACD_KIND_PLAYER + kind);
}

static void archive_mover(archive *a, mover *m) {
    quat *rotation = &m->position.rotation;
    word(a, &m->position.cell);
    vector(a, &m->position.origin);
    number(a, &rotation->w);
    number(a, &rotation->x);
    number(a, &rotation->y);
    number(a, &rotation->z);
    a->bad |= !(fabsf(quat_dot(*rotation, *rotation) - 1) < 0.01f);
    word(a, &m->flags);
    word(a, &m->state);
    m->in_cell = up_to(a, m->in_cell, 1);
    m->touching_world = up_to(a, m->touching_world, 1);
    vector(a, &m->velocity);
    vector(a, &m->spin);
    number(a, &m->fall);
    vector(a, &m->contact.normal);
    number(a, &m->contact.d);
    word(a, &m->contact_cell);
    vector(a, &m->sliding_normal);
}

static void archive_state(archive *a, motion_state *state) {
    word(a, &state->stance);
    word(a, &state->action_count);
    for (int i = 0; i < AXES; i++)
        command(a, &state->axes[i]);
}

static void archive_interpreter(archive *a, interpreter_state *interpreter) {
    archive_state(a, &interpreter->raw.state);
    archive_state(a, &interpreter->meant);
    interpreter->raw.hold = (uint8_t)up_to(a, interpreter->raw.hold, HOLD_RUN);
    for (int i = 0; i < AXES; i++)
        interpreter->raw.axis_holds[i] =
            (uint8_t)up_to(a, interpreter->raw.axis_holds[i], HOLD_RUN);
    number(a, &interpreter->able.run_rate);
    number(a, &interpreter->able.jump_skill);
    number(a, &interpreter->able.burden);
    number(a, &interpreter->jump_extent);
    interpreter->standing_jump = up_to(a, interpreter->standing_jump, 1);
    interpreter->autonomous = up_to(a, interpreter->autonomous, 1);
}

static void archive_animator(archive *a, animator *playing) {
    word(a, &playing->stance);
    command(a, &playing->main);
    playing->actions_retired = up_to(a, playing->actions_retired, UINT16_MAX);
    playing->modifier_count = up_to(a, playing->modifier_count, MOST_MODIFIERS);
    for (uint32_t i = 0; i < playing->modifier_count; i++)
        command(a, &playing->modifiers[i]);
    clip_sequence *queue = &playing->sequence;
    vector(a, &queue->velocity);
    vector(a, &queue->spin);
    number(a, &queue->frame);
    word(a, &queue->animation);
    queue->count = up_to(a, queue->count, MOST_CLIPS);
    for (uint32_t i = 0; i < queue->count; i++) {
        word(a, &queue->clips[i].clip);
        number(a, &queue->clips[i].rate);
    }
    pending_list *pending = &playing->pending;
    word(a, &pending->finished);
    pending->count = up_to(a, pending->count, MOST_PENDING);
    for (uint32_t i = 0; i < pending->count; i++) {
        word(a, &pending->commands[i]);
        pending->clips[i] = (uint8_t)up_to(a, pending->clips[i], UINT8_MAX);
        pending->notes[i] = (uint8_t)up_to(a, pending->notes[i], UINT8_MAX);
    }
}

static void archive_body(archive *a, acd_body *body) {
    archive_mover(a, &body->mover);
    for (int i = 0; i < AXES; i++)
        body->held.axes[i] = (int8_t)((int)up_to(a, (uint32_t)(body->held.axes[i] + 1), 2) - 1);
    body->held.run = up_to(a, body->held.run, 1);
    vector(a, &body->stuck_at);
    number(a, &body->stuck_for);
    archive_interpreter(a, &body->interpreter);
    archive_animator(a, &body->interpreter.animator);
}

void snapshot_write(buffer *out, const acd_body *body) {
    archive a = {.out = out};
    acd_body copy = *body;
    buffer_format(out, "%X", VERSION);
    archive_identity(&a, &(acd_body_options){.setup = body->setup,
                                             .motion_table = body->motion_table,
                                             .scale = body->scale,
                                             .id = body->mover.id,
                                             .kind = body->mover.kind});
    archive_body(&a, &copy);
}

static acd_status read_words(acd_view *view, archive *a, const acd_rules *rules, acd_body *body,
                             acd_error *error) {
    acd_body_options options = {.rules = rules};
    uint32_t version = up_to(a, 0, UINT32_MAX);
    if (!a->bad && version != VERSION)
        return error_set(error, ACD_ERROR_FORMAT, "the snapshot is from a newer acdream");
    archive_identity(a, &options);
    const motion_table *table = NULL;
    acd_status status = a->bad ? ACD_OK : acd_body_init(view, body, &options, error);
    if (status == ACD_OK && !a->bad) {
        archive_body(a, body);
        status = motion_table_get(view, body->motion_table, &table, error);
    }
    if (status != ACD_OK)
        return status;
    if (a->bad || !table || next_word(&a->rest))
        return error_set(error, ACD_ERROR_FORMAT, "the snapshot is damaged");
    const clip_sequence *queue = &body->interpreter.animator.sequence;
    for (uint32_t i = 0; i < queue->count; i++)
        if (queue->clips[i].clip >= table->clip_count)
            return error_set(error, ACD_ERROR_FORMAT, "the snapshot is from other data files");
    return ACD_OK;
}

acd_status snapshot_read(acd_view *view, const char *text, const acd_rules *rules, acd_body *body,
                         acd_error *error) {
    buffer copy = {0};
    buffer_text(&copy, text);
    acd_status status = copy.failed
                            ? error_no_memory(error)
                            : read_words(view, &(archive){.rest = copy.bytes}, rules, body, error);
    buffer_free(&copy);
    return status;
}
