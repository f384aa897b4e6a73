// A route as a script, which repeats its proof tick for tick.
#include "script/script.h"

#include "base/words.h"
#include "format/loc.h"
#include "player/objects.h"
#include "travel/route.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NAMESAKE_RANGE 10.0f // An object of the same name this near could be taken for another.

static void add_number_line(buffer *out, const char *command, float value) {
    buffer_format(out, "%s ", command);
    buffer_number(out, value);
    buffer_text(out, "\n");
}

static void add_place_line(buffer *out, const char *command, const acd_position *at,
                           const char *comment) {
    buffer_format(out, "%s 0x%08X [", command, at->cell);
    buffer_number(out, at->origin.x);
    buffer_text(out, " ");
    buffer_number(out, at->origin.y);
    buffer_text(out, " ");
    buffer_number(out, at->origin.z);
    buffer_format(out, "]%s\n", comment);
}

// Skills are always given, and the rest only where it is not the default.
static void add_body(buffer *out, const body_recipe *body) {
    const acd_rules retail = rules_retail();
    if (!rules_equal(&body->rules, &retail)) {
        buffer_text(out, "with rules ");
        rules_write(out, &body->rules);
        buffer_text(out, "\n");
    }
    if (body->options.setup != HUMAN_SETUP)
        buffer_format(out, "with setup 0x%08X\n", body->options.setup);
    if (body->options.motion_table != HUMAN_MOTION_TABLE)
        buffer_format(out, "with motion-table 0x%08X\n", body->options.motion_table);
    if (body->options.scale != 1)
        add_number_line(out, "with scale", body->options.scale);
    if (body->skills.burden != 0)
        add_number_line(out, "with burden", body->skills.burden);
    add_number_line(out, "with run-rate", body->skills.run_rate);
    add_number_line(out, "with jump-skill", body->skills.jump_skill);
}

// Whether a line would give the name back as it is, and show it harmlessly.
static bool is_plain(const char *name) {
    size_t length = strlen(name);
    if (length == 0 || is_space(name[0]) || strchr(" ,;", name[length - 1]) || name[0] == '0')
        return false;
    for (const char *at = name; *at; at++) {
        bool is_control = (unsigned char)at[0] < ' ' || at[0] == 0x7F ||
                          ((unsigned char)at[0] == 0xC2 && (unsigned char)at[1] < 0xA0);
        // Reading a text drops byte-order marks, and makes plain spaces of no-break ones.
        bool is_tidied = strncmp(at, "\xC2\xA0", 2) == 0 || strncmp(at, "\xEF\xBB\xBF", 3) == 0;
        if (is_control || is_tidied || *at == '#' || *at == '"')
            return false;
    }
    return true;
}

static bool leads_exactly_to(const acd_route *route, const acd_position *place,
                             const acd_position *start) {
    acd_player *player = NULL;
    bool near = v3_length(position_offset(place, start)) < 2;
    bool placed = near && route_copy_player(route, NULL, &player, NULL) == ACD_OK &&
                  acd_player_place(player, place, 0, NULL) == ACD_OK;
    const acd_position *got = placed ? &player->body.mover.position : NULL;
    bool same = got && got->cell == start->cell && v3_is_zero(v3_sub(got->origin, start->origin));
    acd_player_free(player);
    return same;
}

// A name reads better, and tells which world the script is for.
static void add_start(buffer *out, const acd_route *route, const acd_position *start) {
    const acd_world *world = route_world(route);
    for (size_t i = 0; i < world->place_count; i++) {
        const named_place *place = &world->places[i];
        if (is_plain(place->name) && leads_exactly_to(route, &place->position, start)) {
            buffer_format(out, "at %s\n", place->name);
            return;
        }
    }
    buffer_text(out, "at ");
    loc_write_exact(out, start);
    buffer_text(out, "\n");
}

// In quotes, a # or a comma is text too.
static void add_text_line(buffer *out, const char *command, const char *text) {
    if (is_plain(text) || strchr(text, '"'))
        buffer_format(out, "%s %s\n", command, text);
    else
        buffer_format(out, "%s \"%s\"\n", command, text);
}

static void add_traveller(buffer *out, const acd_traveller *traveller) {
    if (traveller->level != 1)
        buffer_format(out, "with level %u\n", traveller->level);
    for (size_t i = 0; i < traveller->flags.count; i++)
        add_text_line(out, "with flag", traveller->flags.items[i]);
    for (size_t i = 0; i < traveller->keys.count; i++)
        add_text_line(out, "with key", traveller->keys.items[i]);
    for (size_t i = 0; i < traveller->recalls.count; i++) {
        const scene_recall *recall = &traveller->recalls.items[i];
        if (recall->spell)
            buffer_format(out, "with recall %u=", recall->spell);
        else
            buffer_format(out, "with recall %s=", recall->name);
        loc_write_exact(out, &recall->to);
        buffer_text(out, "\n");
    }
}

// By its number, which a spell keeps in any scene.
static void add_recall(buffer *out, const scene_recall *recall) {
    if (recall->spell && is_plain(recall->name))
        buffer_format(out, "recall %u # %s\n", recall->spell, recall->name);
    else if (recall->spell)
        buffer_format(out, "recall %u\n", recall->spell);
    else
        buffer_format(out, "recall %s\n", recall->name);
}

// A name picks the nearest object that has it, so that may not be one on the other side of a wall.
static bool has_namesake(const acd_scene *scene, uint32_t id, const acd_position *at) {
    const char *name = scene_entry(scene, id)->name;
    for (uint32_t other = 1; scene_entry(scene, other); other++) {
        const acd_scene_entry *entry = scene_entry(scene, other);
        bool is_near = v3_flat_length_sq(position_offset(at, &entry->position)) <
                       NAMESAKE_RANGE * NAMESAKE_RANGE;
        if (other != id && is_near && same_name(entry->name, name))
            return true;
    }
    return false;
}

static void add_use(buffer *out, const acd_scene *scene, const acd_leg *leg) {
    const placed_item *placed = NULL;
    if (scene_entry(scene, leg->object))
        out->failed |= scene_place_item(scene, leg->object, &placed, NULL) != ACD_OK;
    if (!placed) {
        buffer_text(out, "use\n");
        return;
    }
    const acd_scene_item *item = &placed->item;
    char comment[32];
    snprintf(comment, sizeof comment, " # a %s", SCENE_ROLE_NAMES[item->role]);
    if (is_plain(item->name) && !has_namesake(scene, leg->object, &item->object.position))
        buffer_format(out, "use %s\n", item->name);
    else
        add_place_line(out, "use", &item->object.position, comment);
}

static void add_wait(buffer *out, uint32_t ticks) {
    uint32_t hundredths = (ticks * 100 + 15) / 30;
    buffer_format(out, "wait %u.%02u\n", hundredths / 100, hundredths % 100);
}

static void add_leg(buffer *out, const acd_route *route, const acd_scene *scene,
                    const acd_leg *leg) {
    if (leg->walk)
        buffer_text(out, "press walk\n");
    switch (leg->kind) {
    case ACD_LEG_RUN:
        add_place_line(out, "to", &leg->to, "");
        break;
    case ACD_LEG_PORTAL:
        add_place_line(out, "to", &leg->to, " # a portal");
        break;
    case ACD_LEG_JUMP:
        add_number_line(out, "face", leg->heading);
        buffer_text(out, "press forward\n");
        add_number_line(out, "jump", leg->extent);
        buffer_text(out, "release forward\n");
        break;
    case ACD_LEG_DOOR:
    case ACD_LEG_USE:
        add_use(out, scene, leg);
        break;
    case ACD_LEG_RECALL:
        add_recall(out, &route_traveller(route)->recalls.items[leg->object]);
        break;
    case ACD_LEG_WAIT:
    case ACD_LEG_REST:
        break;
    }
    if (leg->walk)
        buffer_text(out, "release walk\n");
    // The `jump` line has taken the first tick.
    if (leg->kind == ACD_LEG_JUMP)
        add_wait(out, leg->ticks - 1);
    else if (leg->kind == ACD_LEG_REST || leg->kind == ACD_LEG_WAIT)
        add_wait(out, leg->ticks);
}

static acd_status write_route(const acd_route *route, const acd_scene *scene,
                              const acd_position *start, char **text, acd_error *error) {
    acd_route_info info;
    body_recipe body;
    acd_route_get_info(route, &info);
    route_get_body(route, &body);
    buffer out = {0};
    add_body(&out, &body);
    add_traveller(&out, route_traveller(route));
    add_start(&out, route, start);
    for (uint32_t i = 0; i < info.leg_count; i++) {
        const acd_leg *leg = &info.legs[i];
        add_leg(&out, route, scene, leg);
        // A `to` would run on into a line that moves.
        acd_leg_kind next = i + 1 < info.leg_count ? leg[1].kind : ACD_LEG_REST;
        bool halts = next != ACD_LEG_RUN && next != ACD_LEG_PORTAL && next != ACD_LEG_JUMP;
        if (leg->stop && !halts)
            add_wait(&out, 0);
    }
    // Without the scene, the `to` of a portal would end quietly where the portal should be.
    if (info.leg_count > 0)
        add_place_line(&out, "expect at", &info.legs[info.leg_count - 1].end, "");
    return buffer_take(&out, text, error);
}

static acd_status try_out(const acd_route *route, const acd_scene *scene, const char *text,
                          acd_error *error) {
    acd_player *player;
    acd_script *script = NULL;
    acd_status status = route_copy_player(route, scene, &player, error);
    if (status == ACD_OK)
        status = acd_script_parse(player->view, text, "its script", &script, error);
    if (status == ACD_OK)
        status = acd_script_run(script, player, NULL, error);
    acd_script_free(script);
    acd_player_free(player);
    return status;
}

// `*text` is NULL unless the script has been walked.
static acd_status write_and_try(const acd_route *route, const acd_scene *scene,
                                const acd_position *start, char **text, acd_error *error) {
    acd_status status = write_route(route, scene, start, text, error);
    if (status == ACD_OK)
        status = try_out(route, scene, *text, error);
    if (status != ACD_OK) {
        free(*text);
        *text = NULL;
    }
    return status;
}

acd_status acd_script_text_of_route(const acd_route *route, const acd_scene *scene, char **text,
                                    acd_error *error) {
    acd_route_info info;
    acd_route_get_info(route, &info);
    *text = NULL;
    if (info.outcome != ACD_ROUTE_FOUND)
        return error_set(error, ACD_ERROR_ARGUMENT, "the route has not been found");
    acd_status status = write_and_try(route, scene, &info.start, text, error);
    if (status != ACD_ERROR_BLOCKED)
        return status;

    // The player was not as `at` leaves one: it was moving, or placing it again shifts it.
    acd_route *afresh;
    status = route_plan_afresh(route, scene, &info.start, false, &afresh, error);
    if (status == ACD_OK)
        status = write_and_try(afresh, scene, &info.start, text, error);
    acd_route_free(afresh);
    return status == ACD_ERROR_BLOCKED ? error_prefix(error, status, "the route is not written")
                                       : status;
}
