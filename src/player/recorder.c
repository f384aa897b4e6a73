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
static void begin_trace(acd_player *player, const acd_position *start) {
    recorder *recording = &player->recorder;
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

void record_event(acd_player *player, trace_event event) {
    recorder *recording = &player->recorder;
    if (is_recording(recording))
        recording->failed = !trace_add_event(recording->newer, event);
}

void record_snapshot(acd_player *player) {
    recorder *recording = &player->recorder;
    if (is_recording(recording))
        recording->failed = !trace_add_snapshot(recording->newer, &player->body);
}

void record_placement(acd_player *player, const acd_position *asked, uint32_t flags) {
    recorder *recording = &player->recorder;
    if (recording->keep == 0 || recording->failed)
        return;
    // A trace's events can say only a plain teleport or correction; all else needs a snapshot.
    if (!recording->newer)
        begin_trace(player, flags ? NULL : asked);
    else if (flags & ~(uint32_t)ACD_PLACE_KEEP_MOTION)
        record_snapshot(player);
    else
        record_event(player, (trace_event){flags ? EVENT_CORRECTION : EVENT_TELEPORT,
                                           .object = {.position = *asked}});
}

void record_tick(acd_player *player, const acd_input *input, float dt) {
    recorder *recording = &player->recorder;
    if (!is_recording(recording))
        return;
    trace_output output = trace_output_of(&player->body);
    recording->failed = !trace_add_row(recording->newer, &(trace_input){dt, *input}, &output);
    if (!recording->failed && recording->newer->inputs.count > recording->keep)
        begin_trace(player, NULL);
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

acd_status acd_player_trace(const acd_player *player, acd_trace **trace, acd_error *error) {
    const recorder *recording = &player->recorder;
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
