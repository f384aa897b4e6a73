// ACE's rules for a client's positions, and the stricter ones of our own.
#include "server/state.h"
#include "world/world.h"

#include <acdream/text.h>

#include <stdio.h>
#include <stdlib.h>

#define FOOT_HEIGHT 0.475f // Of the centre of a human's lower sphere, which decides its cell.
#define CELL_SLACK 0.05f
#define WELL_INSIDE 0.3f

typedef struct {
    char text[ACD_POSITION_TEXT];
} position_text;

static position_text brief(const acd_position *p) {
    position_text t;
    snprintf(t.text, sizeof t.text, "%08X [%g %g %g]", p->cell, (double)p->origin.x,
             (double)p->origin.y, (double)p->origin.z);
    return t;
}

static position_text full(const acd_position *p) {
    position_text t;
    acd_format_loc(p, t.text);
    return t;
}

static const block *block_holding(server *s, const acd_position *p) {
    return id_is_cell(p->cell) && view_cover(s->view, p) ? s->view->near.home : NULL;
}

static const cell *cell_named(server *s, const acd_position *p) {
    const block *home = block_holding(s, p);
    return home ? block_cell(home, p->cell) : NULL;
}

static bool cell_holds(server *s, const acd_position *p) {
    const cell *named = cell_named(s, p);
    vec3 foot = v3_add(p->origin, v3(0, 0, FOOT_HEIGHT));
    if (!named || id_is_room(p->cell))
        return named && room_meets_sphere(named, foot, CELL_SLACK);
    const block *home = s->view->near.home;
    for (uint32_t i = 0; i < home->room_slots; i++)
        if (home->rooms[i] && room_meets_sphere(home->rooms[i], foot, -WELL_INSIDE))
            return false;
    uint32_t index = (p->cell & 0xFFFF) - 1, column = index / CELLS_PER_SIDE;
    return fabsf(foot.x - ((float)column + 0.5f) * CELL_SIZE) <= CELL_SIZE / 2 + CELL_SLACK &&
           fabsf(foot.y - ((float)(index % CELLS_PER_SIDE) + 0.5f) * CELL_SIZE) <=
               CELL_SIZE / 2 + CELL_SLACK;
}

static stamps stamps_of(const thing *t) {
    return (stamps){t->counters[COUNTER_INSTANCE], t->counters[COUNTER_SERVER_CONTROL],
                    t->counters[COUNTER_TELEPORT], t->counters[COUNTER_FORCE_POSITION]};
}

void judge_note_stamps(session *client) {
    if (!client->player)
        return;
    sent_stamps now = {client->channel.last_sent, stamps_of(client->player)};
    size_t count = client->stamps_sent.count;
    if (!count ||
        memcmp(&client->stamps_sent.items[count - 1].stamps, &now.stamps, sizeof(stamps)) != 0)
        (void)ARRAY_PUSH(client->stamps_sent, now);
}

static bool is_between(uint32_t value, uint32_t oldest, uint32_t newest) {
    return !counter_is_newer(oldest, value) && !counter_is_newer(value, newest);
}

// A counter may lag behind the server's, but not behind what the client has acknowledged.
static bool stamps_are_possible(const session *client, stamps given) {
    stamps newest = stamps_of(client->player), oldest = newest;
    for (size_t i = 0; i < client->stamps_sent.count; i++)
        if (i == 0 || client->stamps_sent.items[i].seq <= client->client_has)
            oldest = client->stamps_sent.items[i].stamps;
    return given.instance == newest.instance &&
           is_between(given.server_control, oldest.server_control, newest.server_control) &&
           is_between(given.teleport, oldest.teleport, newest.teleport) &&
           is_between(given.force_position, oldest.force_position, newest.force_position);
}

bool judge_report(session *client, const message *m) {
    const movement_report *report = &m->report;
    const acd_position *p = &report->position;
    const char *name = message_name(m->kind);
    uint32_t faults = client->server->totals.faults;
    bool crossed = report->stamps.teleport != client->player->counters[COUNTER_TELEPORT];
    if (!stamps_are_possible(client, report->stamps))
        session_fault(client, "sent %s with a wrong counter: %u %u %u %u", name,
                      report->stamps.instance, report->stamps.server_control,
                      report->stamps.teleport, report->stamps.force_position);
    else if (client->in_portal_space && !crossed)
        session_fault(client, "sent %s in portal space", name);
    else if (!v3_is_finite(p->origin) || !(fabsf(quat_dot(p->rotation, p->rotation) - 1) < 1e-3f))
        session_fault(client, "sent %s with impossible numbers", name);
    else if (!cell_holds(client->server, p))
        session_fault(client, "sent %s with a cell that does not hold it: %s", name, brief(p).text);
    bool faultless = client->server->totals.faults == faults;
    return !crossed && !client->in_portal_space &&
           (faultless || (client->server->options.lax && v3_is_finite(p->origin)));
}

static int block_distance(uint32_t a, uint32_t b) {
    int x = abs(block_x(a) - block_x(b)), y = abs(block_y(a) - block_y(b));
    return x > y ? x : y;
}

static bool is_dungeon(server *s, const acd_position *p) {
    const block *home = block_holding(s, p);
    return home && home->room_slots > 0 && home->sealed;
}

static bool skips_the_outdoors(server *s, const acd_position *from, const acd_position *to) {
    const uint32_t tunnel[2] = {0xD6990112, 0xD599012C}; // The one place where rooms do meet so.
    if (block_of(from->cell) == block_of(to->cell) ||
        (from->cell == tunnel[0] && to->cell == tunnel[1]) ||
        (from->cell == tunnel[1] && to->cell == tunnel[0]))
        return false;
    return (id_is_room(from->cell) && id_is_room(to->cell)) ||
           (is_dungeon(s, from) && is_dungeon(s, to));
}

// The server does not fly the arc: it takes a jump to last as long as on level ground.
static bool is_too_high(const session *client, const acd_position *to) {
    double now = client->server->now;
    return block_of(client->player->is.position.cell) == block_of(to->cell) &&
           to->origin.z - client->last_ground.origin.z > 10 &&
           block_distance(client->last_ground.cell, to->cell) <= 1 && now - client->jumped_at > 1 &&
           now < client->lands_at;
}

static void force_back(session *client, const acd_position *asked) {
    server *s = client->server;
    thing *player = client->player;
    server_log(s, "WARN", "z-pos hacking detected for %s, lastGroundPos: %s - requestPos: %s",
               player->name, full(&client->last_ground).text, full(asked).text);
    s->totals.corrections++;
    player->is.position = client->last_ground;
    player->counters[COUNTER_FORCE_POSITION]++;
    things_broadcast(s, player, thing_position(player));
}

bool judge_move(session *client, const acd_position *to) {
    server *s = client->server;
    const acd_position *from = &client->player->is.position;
    const char *name = client->player->name;
    float distance = v3_length(position_offset(from, to));
    bool far = block_distance(from->cell, to->cell) > 1;
    if (skips_the_outdoors(s, from, to)) {
        server_log(s, "ERROR",
                   "%s.UpdatePlayerPosition() - movement pre-validation failed from %s to %s", name,
                   brief(from).text, brief(to).text);
    } else if (distance > 50 && far) {
        server_log(s, "WARN", "MOVEMENT SPEED: %s trying to move from %s to %s, speed: %g", name,
                   brief(from).text, brief(to).text, (double)distance);
    } else if (distance > EPSILON && (far || (id_is_room(to->cell) && !cell_named(s, to)))) {
        server_log(s, "WARN", "WARNING: failed transition for %s from %s to %s", name,
                   full(from).text, full(to).text);
    } else if (distance > EPSILON && is_too_high(client, to)) {
        force_back(client, to);
        return false;
    } else {
        return true;
    }
    s->totals.rejections++;
    return false;
}

void judge_clock(session *client, float echo) {
    server *s = client->server;
    if (!client->player || !client->first_echo_at) {
        client->first_echo = echo;
        client->first_echo_at = s->now;
        return;
    }
    float drift = fabsf(echo - client->first_echo - (float)(s->now - client->first_echo_at));
    bool worse = drift > 2 && drift > client->echo_drift + 0.01f;
    client->clock_errors = worse ? client->clock_errors + 1 : 0;
    client->echo_drift = drift;
    if (client->clock_errors >= 5)
        server_log(s, "WARN", "%s - TimeSync error: %d (diff: %g)", client->player->name,
                   client->clock_errors, (double)drift);
    if (client->clock_errors == 10) {
        server_log(s, "ERROR", "%s - disconnected for speedhacking", client->player->name);
        session_say(client, "TimeSync: client speed error");
        client->logs_off_at = s->now;
    }
}
