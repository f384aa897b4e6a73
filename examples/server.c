// A small server. Monsters wander the demo dungeon, chase a player whom they see, and go home when
// they have strayed too far. Usage: server DATA-FOLDER
#include <acdream/acdream.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    BODIES = 21, // The first is the player. A body's id is its index plus 1.
    TICKS = 40 * 30,
};

static acd_error error;
static acd_chaser chasers[BODIES];
static acd_input inputs[BODIES];

static void check(acd_status status) {
    if (status == ACD_OK)
        return;
    fprintf(stderr, "%s\n", error.message);
    exit(1);
}

static void think(acd_view *view, const acd_layer *layer, uint32_t id, acd_chaser *monster) {
    acd_object player, self;
    bool sees;
    if (!acd_layer_get(layer, 1, &player) || !acd_layer_get(layer, id, &self))
        return;
    check(acd_can_see(view, id, 1, &sees, &error));
    acd_vec3 strayed = acd_position_offset(&monster->home, &self.position);
    monster->target = player.position;
    if (strayed.x * strayed.x + strayed.y * strayed.y > 30 * 30) {
        monster->order = ACD_CHASE_HOME;
    } else if (monster->order == ACD_CHASE_HOME && monster->state == ACD_CHASER_ARRIVED) {
        monster->order = ACD_CHASE_WANDER;
    } else if (monster->order == ACD_CHASE_WANDER && sees) {
        monster->order = ACD_CHASE_PURSUE;
        printf("monster %u gives chase\n", id);
    }
}

int main(int argc, char **argv) {
    acd_world *world;
    acd_view *view;
    acd_layer *layer;
    acd_walkmap *map;
    acd_walk_query *query;
    acd_chase *chase;
    acd_crowd *crowd;
    acd_position entrance, pit;
    check(acd_world_open(argc > 1 ? argv[1] : "data/demo", NULL, &world, &error));
    check(acd_view_create(world, &view, &error));
    check(acd_layer_create(world, &layer, &error));
    acd_view_set_layer(view, layer);
    check(acd_parse_location(view, "dungeon_entrance", 0, &entrance, &error));
    check(acd_parse_location(view, "dungeon_pit_bottom", 0, &pit, &error));
    check(acd_walkmap_create(world, NULL, &map, &error));
    check(acd_walkmap_set_landblocks(map, &entrance.cell, 1, &error));
    check(acd_walk_query_create(world, &query, &error));
    check(acd_chase_create(world, NULL, &chase, &error));
    acd_crowd_options solid = {.layer = layer, .threads = 2, .blocking = true};
    check(acd_crowd_create(world, &solid, &crowd, &error));

    void *bodies = malloc(BODIES * acd_body_size());
    uint64_t seed = 1;
    for (uint32_t i = 0; bodies && i < BODIES; i++) {
        acd_body *body = (void *)((char *)bodies + i * acd_body_size());
        acd_body_options who = {.kind = i > 0 ? ACD_KIND_CREATURE : ACD_KIND_PLAYER, .id = i + 1};
        chasers[i] = (acd_chaser){.map = map, .order = ACD_CHASE_WANDER, .home = entrance};
        if (i > 0)
            check(acd_walk_random_place(query, map, &entrance, 0, &seed, &chasers[i].home, &error));
        check(acd_body_init(view, body, &who, &error));
        check(acd_body_place(view, body, &chasers[i].home, 0, &error));
    }
    // A real player has ACD_CHASE_NONE, and its input comes from its client.
    chasers[0] = (acd_chaser){.map = map, .order = ACD_CHASE_HOME, .home = pit};

    for (int tick = 0; tick < TICKS; tick++) {
        for (uint32_t i = 1; i < BODIES; i++)
            think(view, layer, i + 1, &chasers[i]);
        check(acd_chase_steer(chase, bodies, BODIES, chasers, ACD_TICK, inputs, &error));
        check(acd_crowd_step(crowd, bodies, BODIES, inputs, ACD_TICK, NULL, &error));
    }

    free(bodies);
    acd_crowd_free(crowd);
    acd_chase_free(chase);
    acd_walk_query_free(query);
    acd_walkmap_free(map);
    acd_view_free(view);
    acd_layer_free(layer);
    acd_world_close(world);
    return 0;
}
