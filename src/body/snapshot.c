// A body as a line of hex words. One list of fields serves for writing and for reading.
// Stored traces hold these lines: add fields only at the end, under a new version.
#include "body/body.h"

#include "base/words.h"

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

static void byte(archive *a, uint8_t *value, uint8_t most) {
    *value = (uint8_t)up_to(a, *value, most);
}

// A float, or a vector, rotation or plane: the public headers fix the order of their floats.
#define NUMBERS(a, value) numbers(a, &(value), sizeof(value))

static void numbers(archive *a, void *floats, size_t size) {
    for (char *at = floats; at < (char *)floats + size; at += sizeof(float)) {
        uint32_t bits;
        memcpy(&bits, at, sizeof bits);
        word(a, &bits);
        memcpy(at, &bits, sizeof bits);
        a->bad |= !(fabsf(*(float *)at) < LARGEST_NUMBER);
    }
}

static void command(archive *a, played *p) {
    word(a, &p->command);
    NUMBERS(a, p->speed);
}

static void archive_identity(archive *a, acd_body_options *options) {
    word(a, &options->setup);
    word(a, &options->motion_table);
    NUMBERS(a, options->scale);
    word(a, &options->id);
    // Stored kinds count from the player.
    uint32_t kind =
        up_to(a, options->kind - ACD_KIND_PLAYER, ACD_KIND_SOLID_PLAYER - ACD_KIND_PLAYER);
    options->kind = (acd_kind)(ACD_KIND_PLAYER + kind);
}

static void archive_mover(archive *a, mover *m) {
    word(a, &m->position.cell);
    NUMBERS(a, m->position.origin);
    NUMBERS(a, m->position.rotation);
    a->bad |= !(fabsf(quat_dot(m->position.rotation, m->position.rotation) - 1) < 0.01f);
    word(a, &m->flags);
    word(a, &m->state);
    m->in_cell = up_to(a, m->in_cell, 1);
    m->touching_world = up_to(a, m->touching_world, 1);
    NUMBERS(a, m->velocity);
    NUMBERS(a, m->spin);
    NUMBERS(a, m->fall);
    NUMBERS(a, m->contact);
    word(a, &m->contact_cell);
    NUMBERS(a, m->sliding_normal);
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
    byte(a, &interpreter->raw.hold, HOLD_RUN);
    for (int i = 0; i < AXES; i++)
        byte(a, &interpreter->raw.axis_holds[i], HOLD_RUN);
    NUMBERS(a, interpreter->able.run_rate);
    NUMBERS(a, interpreter->able.jump_skill);
    NUMBERS(a, interpreter->able.burden);
    NUMBERS(a, interpreter->jump_extent);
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
    NUMBERS(a, queue->velocity);
    NUMBERS(a, queue->spin);
    NUMBERS(a, queue->frame);
    word(a, &queue->animation);
    queue->count = up_to(a, queue->count, MOST_CLIPS);
    for (uint32_t i = 0; i < queue->count; i++) {
        word(a, &queue->clips[i].clip);
        NUMBERS(a, queue->clips[i].rate);
    }
    pending_list *pending = &playing->pending;
    word(a, &pending->finished);
    pending->count = up_to(a, pending->count, MOST_PENDING);
    for (uint32_t i = 0; i < pending->count; i++) {
        word(a, &pending->commands[i]);
        byte(a, &pending->clips[i], UINT8_MAX);
        byte(a, &pending->notes[i], UINT8_MAX);
    }
}

static void archive_body(archive *a, acd_body *body) {
    archive_mover(a, &body->mover);
    for (int i = 0; i < AXES; i++)
        body->held.axes[i] = (int8_t)((int)up_to(a, (uint32_t)(body->held.axes[i] + 1), 2) - 1);
    body->held.run = up_to(a, body->held.run, 1);
    NUMBERS(a, body->stuck_at);
    NUMBERS(a, body->stuck_for);
    archive_interpreter(a, &body->interpreter);
    archive_animator(a, &body->interpreter.animator);
}

void snapshot_write(buffer *out, const acd_body *body) {
    archive a = {.out = out};
    acd_body copy = *body;
    body_recipe recipe;
    body_get_recipe(body, &recipe);
    buffer_format(out, "%X", VERSION);
    archive_identity(&a, &recipe.options);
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
