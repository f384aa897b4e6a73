#include "remote/learned_scene.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_ITEMS = 20000,
    // A server may say that a use is done just before it starts the teleport.
    TELEPORT_FOLLOWS_TICKS = 2 * 30,
};

void learned_scene_free(learned_scene *learned) {
    free(learned->items.items);
    arena_free(&learned->names);
}

static size_t find(const acd_scene_item *items, size_t count, acd_scene_role role,
                   const acd_position *at) {
    size_t i = 0;
    while (i < count && !(items[i].role == role && is_same_spot(&items[i].object.position, at)))
        i++;
    return i;
}

// By place, since a server's ids need not last.
size_t learned_scene_see(learned_scene *learned, object_table *t, const known_object *o) {
    acd_live_role seen = o && o->is_obstacle ? object_role(t, o) : ACD_LIVE_THING;
    if (seen != ACD_LIVE_DOOR && seen != ACD_LIVE_PORTAL)
        return 0;
    acd_scene_role role = seen == ACD_LIVE_DOOR ? ACD_SCENE_DOOR : ACD_SCENE_PORTAL;
    size_t index = find(learned->items.items, learned->items.count, role, &o->object.position);
    if (index < learned->items.count)
        return index + 1;
    if (index == MOST_ITEMS) {
        assets_report_limit(&t->view->world->assets, LIMIT_NOTED_ITEMS,
                            "over %d doors and portals were seen; further ones are not noted",
                            MOST_ITEMS);
        return 0;
    }
    acd_scene_item item = {arena_text(&learned->names, o->name, strlen(o->name)), role,
                           .object = o->object};
    const motion_table *table;
    if (role == ACD_SCENE_DOOR && o->motion_table &&
        motion_table_get(t->view, o->motion_table, &table, NULL) == ACD_OK)
        item.motion_table = o->motion_table;
    bool added = item.name && ARRAY_PUSH(learned->items, item);
    t->out_of_memory |= !added;
    return added ? index + 1 : 0;
}

void learned_scene_ask(learned_scene *learned, object_table *t, const known_object *o) {
    learned->asked = object_role(t, o) == ACD_LIVE_PORTAL ? learned_scene_see(learned, t, o) : 0;
    learned->asked_tick = t->player->ticks;
}

void learned_scene_take_event(learned_scene *learned, const acd_player *player,
                              const acd_event *event) {
    if (event->kind == ACD_EVENT_TELEPORT_STARTED) {
        learned->taken =
            player->ticks - learned->asked_tick <= TELEPORT_FOLLOWS_TICKS ? learned->asked : 0;
        learned->asked = 0;
    } else if (event->kind == ACD_EVENT_ARRIVED && learned->taken) {
        learned->items.items[learned->taken - 1].destination = player->trip.destination;
        learned->taken = 0;
    }
}

static scene_row row_of(const acd_scene_item *item) {
    return (scene_row){{item->name, .role = item->role, .position = item->object.position,
                        .destination = item->destination},
                       .look = {item->object.setup, item->motion_table, item->object.scale}};
}

static bool leads_nowhere(const acd_scene_item *item) {
    return item->role == ACD_SCENE_PORTAL && !item->destination.cell;
}

// What was known comes first, unless it is a database's, which may be the whole world.
// What was seen replaces it, but for a portal that was never taken.
static bool add_known(acd_scene *all, const learned_scene *learned, const acd_scene *known,
                      acd_scene_role role) {
    for (size_t i = 0; acd_scene_get_entry(known, i); i++) {
        const scene_row *old = &known->rows.items[i];
        if (old->entry.role != role || old->class)
            continue;
        const acd_scene_item *item = acd_scene_get(known, i);
        if (!item)
            return false;
        size_t index =
            find(learned->items.items, learned->items.count, role, &item->object.position);
        bool is_seen = index < learned->items.count && !leads_nowhere(&learned->items.items[index]);
        scene_row row = row_of(is_seen ? &learned->items.items[index] : item);
        if (role == ACD_SCENE_HOUSE)
            row.entry.guid = old->entry.guid;
        if (!scene_add_row(all, row))
            return false;
    }
    return true;
}

static bool add_new(acd_scene *all, const learned_scene *learned, const acd_scene *known,
                    acd_scene_role role, size_t *left_out) {
    for (size_t i = 0; i < learned->items.count; i++) {
        const acd_scene_item *item = &learned->items.items[i];
        if (item->role != role)
            continue;
        const uint32_t id = scene_id_at(known, role, &item->object.position);
        const bool is_listed = id && !known->rows.items[id - 1].class; // By add_known.
        if (leads_nowhere(item) && !id)
            ++*left_out;
        if (!leads_nowhere(item) && !is_listed && !scene_add_row(all, row_of(item)))
            return false;
    }
    return true;
}

acd_status learned_scene_text(const learned_scene *learned, const acd_scene *known, char **text,
                              size_t *left_out, acd_error *error) {
    acd_scene *all = scene_create(NULL);
    bool has_memory = all != NULL;
    *left_out = 0;
    for (acd_scene_role role = 0; role <= ACD_SCENE_HOUSE && has_memory; role++)
        has_memory =
            add_known(all, learned, known, role) && add_new(all, learned, known, role, left_out);
    acd_status status = has_memory ? acd_scene_text(all, text, error) : error_no_memory(error);
    acd_scene_free(all);
    return status;
}
