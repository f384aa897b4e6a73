// Portal space. A trip is known by its sequence number, never by distance: the destination may be
// the very spot that the player left.
#include "player/player.h"

#include <assert.h>

enum {
    PATIENCE_TICKS = 20 * 30,
    // A tight budget can drop landblocks as fast as they come, so then the player loads them.
    LOADING_TICKS = 2 * 30,
};

// Sequence numbers wrap round.
static bool is_newer(uint16_t a, uint16_t b) {
    return (uint16_t)(a - b - 1) < 0x7FFF;
}

static void enter(acd_player *player, acd_phase phase) {
    player->phase = phase;
    player->trip.phase_ticks = 0;
}

static void start_trip(acd_player *player, uint16_t sequence) {
    portal_trip *trip = &player->trip;
    if (player->phase != ACD_PHASE_WAITING && player->phase != ACD_PHASE_LOADING)
        trip->trip_ticks = 0;
    trip->announced = sequence;
    trip->offline = false;
    controls_forget_actions(&player->controls);
    enter(player, ACD_PHASE_WAITING);
    player_emit(player, (acd_event){ACD_EVENT_TELEPORT_STARTED, .id = sequence});
}

void acd_player_begin_teleport(acd_player *player, uint16_t sequence) {
    const portal_trip *trip = &player->trip;
    bool waiting = player->phase == ACD_PHASE_WAITING;
    bool is_new = !trip->counted || is_newer(sequence, trip->sequence);
    if (waiting) // The destination of the newest trip has not come yet.
        is_new = is_newer(sequence, trip->announced);
    if (is_new)
        start_trip(player, sequence);
}

void acd_player_set_destination(acd_player *player, uint16_t sequence,
                                const acd_position *destination) {
    portal_trip *trip = &player->trip;
    if (trip->counted && !is_newer(sequence, trip->sequence))
        return;
    acd_player_begin_teleport(player, sequence);
    trip->counted = true;
    trip->sequence = sequence;
    trip->destination = *destination;
    if (sequence == trip->announced)
        enter(player, ACD_PHASE_LOADING);
}

void acd_player_reveal(acd_player *player) {
    if (player->phase == ACD_PHASE_ARRIVING)
        enter(player, ACD_PHASE_IN_WORLD);
}

void acd_player_teleport(acd_player *player, const acd_position *destination) {
    acd_player_set_destination(player, (uint16_t)(player->trip.announced + 1), destination);
    player->trip.offline = true;
}

static void fail_trip(acd_player *player) {
    portal_trip *trip = &player->trip;
    trip->failures++;
    // The trip ended the charge, but the body does not know.
    if (player->body.interpreter.standing_jump)
        player->controls.once.charge = -1;
    enter(player, player->body.mover.in_cell ? ACD_PHASE_IN_WORLD : ACD_PHASE_NOWHERE);
    player_emit(player, (acd_event){ACD_EVENT_TELEPORT_FAILED, .id = trip->announced,
                                    .message = trip->failure.message});
}

static acd_status try_to_arrive(acd_player *player, acd_error *error) {
    portal_trip *trip = &player->trip;
    bool loaded = world_load_ahead(player->view->world, &trip->destination, 1);
    // A scene's objects in the next landblocks need the neighbours of those.
    if (loaded && player->scene)
        loaded = !world_is_loading_margin(player->view->world, &trip->destination, 1);
    if (!loaded)
        trip->phase_ticks++;
    bool still_loading = !loaded && trip->phase_ticks < LOADING_TICKS;
    if (still_loading || (float)trip->trip_ticks * ACD_TICK < player->portal_seconds)
        return ACD_OK;
    acd_error cause;
    acd_status status = player_put_body(player, &trip->destination, 0, &cause);
    if (status == ACD_ERROR_MEMORY)
        return error_no_memory(error);
    if (status != ACD_OK) {
        error_set(&trip->failure, status, "the teleport failed: %s", cause.message);
        fail_trip(player);
    } else {
        trip->arrivals++;
        if (!trip->offline)
            mechanisms_take_portal(&player->mechanisms);
        enter(player, trip->offline ? ACD_PHASE_IN_WORLD : ACD_PHASE_ARRIVING);
        player_emit(player, (acd_event){ACD_EVENT_ARRIVED, .id = trip->sequence});
    }
    return scene_after_arrival(player, error);
}

acd_status portal_tick(acd_player *player, acd_error *error) {
    portal_trip *trip = &player->trip;
    assert(player_in_portal_space(player));
    trip->trip_ticks++;
    if (player->phase == ACD_PHASE_LOADING)
        return try_to_arrive(player, error);
    trip->phase_ticks++;
    if (trip->phase_ticks >= PATIENCE_TICKS) {
        error_set(&trip->failure, ACD_ERROR_TIMEOUT, "the teleport timed out: %s within 20 s",
                  player->phase == ACD_PHASE_WAITING ? "no destination came"
                                                     : "the server did not reveal the player");
        fail_trip(player);
    }
    return ACD_OK;
}
