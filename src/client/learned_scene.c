#include "client/learned_scene.h"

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
    while (i < count && !scene_item_is_at(&items[i], role, at))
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
    if (o)
        learned->asked =
            object_role(t, o) == ACD_LIVE_PORTAL ? learned_scene_see(learned, t, o) : 0;
    else if (t->player->ticks - learned->asked_tick > TELEPORT_FOLLOWS_TICKS)
        learned->asked = 0;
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

size_t learned_scene_write(const learned_scene *learned, const acd_scene *known, buffer *out) {
    ARRAY(acd_scene_item) all = {0};
    for (size_t i = 0; acd_scene_get(known, i); i++)
        out->failed |= !ARRAY_PUSH(all, *acd_scene_get(known, i));
    size_t known_count = all.count, left_out = 0;
    for (size_t i = 0; i < learned->items.count; i++) {
        const acd_scene_item *item = &learned->items.items[i];
        size_t index = find(all.items, known_count, item->role, &item->object.position);
        // What was seen replaces what was known, but for a portal that was never taken.
        bool leads_nowhere = item->role == ACD_SCENE_PORTAL && !item->destination.cell;
        if (index < known_count && !leads_nowhere)
            all.items[index] = *item;
        else if (!leads_nowhere)
            out->failed |= !ARRAY_PUSH(all, *item);
        else if (index == known_count)
            left_out++;
    }
    scene_write(out, all.items, all.count);
    free(all.items);
    return left_out;
}
