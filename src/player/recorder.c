// Keeping a player's run as a trace that replays exactly.
#include "player/player.h"

#include <stdlib.h>

static bool add_houses(acd_trace *trace, const idmap *houses, acd_house_access access) {
    for (size_t i = 0; i < houses->capacity; i++) {
        trace_event event = {EVENT_HOUSE, .flags = access, .object = {.id = houses->slots[i].id}};
        if (houses->slots[i].value && !trace_add_event(trace, event))
            return false;
    }
    return true;
}

// In the order in which they were listed, which gives each cell the same list again.
static bool add_objects(acd_trace *trace, const acd_layer *layer) {
    const layer_object **objects = calloc(layer->objects.count + 1, sizeof *objects);
    if (!objects)
        return false;
    size_t count = 0;
    for (size_t i = 0; i < layer->objects.capacity; i++)
        if (layer->objects.slots[i].value)
            objects[count++] = layer->objects.slots[i].value;
    qsort(objects, count, sizeof *objects, layer_compare_order);
    bool added = true;
    for (size_t i = 0; i < count && added; i++)
        added = trace_add_event(trace,
                                (trace_event){EVENT_PUT, .object = layer_object_asked(objects[i])});
    free(objects);
    return added && add_houses(trace, &layer->open_houses, ACD_HOUSE_OPEN) &&
           add_houses(trace, &layer->closed_houses, ACD_HOUSE_CLOSED);
}

// From the placement at `start`, or for NULL from a snapshot.
static void begin_trace(const acd_player *player, recorder *recording, const acd_position *start) {
    trace_header header = trace_header_of(&player->body);
    if (start)
        header.start = *start;
    acd_position rebased = header.start;
    if (!id_is_room(rebased.cell))
        position_rebase(&rebased);
    if (block_of(rebased.cell) == block_of(player->body.mover.position.cell))
        header.start_flags = ACD_PLACE_AS_SERVER;
    acd_trace_free(recording->older);
    recording->older = recording->newer;
    recording->newer = trace_create("the recording", "", &header);
    trace_output output = trace_output_of(&player->body);
    recording->failed |= !recording->newer || !add_objects(recording->newer, player->layer) ||
                         (!start && !trace_add_snapshot(recording->newer, &player->body)) ||
                         !trace_add_row(recording->newer, &(trace_input){0}, &output);
}

static bool is_recording(const recorder *recording) {
    return recording->newer && !recording->failed;
}

static void add_event(recorder *recording, trace_event event) {
    if (is_recording(recording))
        recording->failed = !trace_add_event(recording->newer, event);
}

void record_event(acd_player *player, trace_event event) {
    add_event(&player->recorder, event);
    add_event(&player->clip, event);
}

static void add_snapshot(const acd_player *player, recorder *recording) {
    if (is_recording(recording))
        recording->failed = !trace_add_snapshot(recording->newer, &player->body);
}

void record_snapshot(acd_player *player) {
    add_snapshot(player, &player->recorder);
    add_snapshot(player, &player->clip);
}

static void add_placement(const acd_player *player, recorder *recording, const acd_position *asked,
                          uint32_t flags) {
    if (recording->keep == 0 || recording->failed)
        return;
    // A trace's events can say only a plain teleport or correction; all else needs a snapshot.
    if (!recording->newer)
        begin_trace(player, recording, flags ? NULL : asked);
    else if (flags & ~(uint32_t)ACD_PLACE_KEEP_MOTION)
        add_snapshot(player, recording);
    else
        add_event(recording, (trace_event){flags ? EVENT_CORRECTION : EVENT_TELEPORT,
                                           .object = {.position = *asked}});
}

void record_placement(acd_player *player, const acd_position *asked, uint32_t flags) {
    add_placement(player, &player->recorder, asked, flags);
    add_placement(player, &player->clip, asked, flags);
}

static void add_tick(const acd_player *player, recorder *recording, const trace_input *input) {
    if (!is_recording(recording))
        return;
    trace_output output = trace_output_of(&player->body);
    recording->failed = !trace_add_row(recording->newer, input, &output);
    if (!recording->failed && recording->newer->inputs.count > recording->keep)
        begin_trace(player, recording, NULL);
}

void record_tick(acd_player *player, const acd_input *input, float dt) {
    const trace_input taken = {dt, *input};
    add_tick(player, &player->recorder, &taken);
    add_tick(player, &player->clip, &taken);
}

void recorder_clear(recorder *recording) {
    acd_trace_free(recording->older);
    acd_trace_free(recording->newer);
    *recording = (recorder){0};
}

static bool append_rows(acd_trace *whole, const acd_trace *part, size_t first_row) {
    size_t next = 0;
    for (size_t row = 0; row < part->inputs.count; row++) {
        for (; next < part->events.count && part->events.items[next].row == row; next++)
            if (row >= first_row && !trace_add_event(whole, part->events.items[next]))
                return false;
        if (row >= first_row &&
            !trace_add_row(whole, &part->inputs.items[row], &part->outputs.items[row]))
            return false;
    }
    return true;
}

static acd_status join_trace(const recorder *recording, acd_trace **trace, acd_error *error) {
    *trace = NULL;
    if (recording->failed)
        return error_no_memory(error);
    if (!recording->newer)
        return error_set(error, ACD_ERROR_NOT_FOUND, "nothing has been recorded");
    const acd_trace *first = recording->older ? recording->older : recording->newer;
    acd_trace *whole = trace_create(first->label, "", &first->header);
    if (whole && append_rows(whole, first, 0) &&
        (!recording->older || append_rows(whole, recording->newer, 1))) {
        *trace = whole;
        return ACD_OK;
    }
    acd_trace_free(whole);
    return error_no_memory(error);
}

acd_status acd_player_trace(const acd_player *player, acd_trace **trace, acd_error *error) {
    return join_trace(&player->recorder, trace, error);
}

void acd_player_begin_clip(acd_player *player) {
    recorder_clear(&player->clip);
    player->clip.keep = ACD_RECORD_ALL;
    // One that is nowhere begins with its next placement.
    if (player->body.mover.in_cell)
        begin_trace(player, &player->clip, NULL);
}

acd_status acd_player_end_clip(acd_player *player, acd_trace **trace, acd_error *error) {
    acd_status status = join_trace(&player->clip, trace, error);
    recorder_clear(&player->clip);
    return status;
}
