// What the window does past its fixed capacities.
#include "support/test.h"

#include "load/tile.h"

enum {
    ROOMS = 100
};

// A row of rooms 1 m wide, each open to the next.
typedef struct {
    asset_cache assets;
    tile tile;
    room rooms[ROOMS];
    room_opening openings[ROOMS];
} row;

static row *row_new(void) {
    row *r = NEW(row, 1);
    r->tile.models.assets = &r->assets;
    for (uint32_t i = 0; i < ROOMS; i++) {
        float east = (float)i + 1;
        r->openings[i] = (room_opening){.plane = {{-1, 0, 0}, east},
                                        .bounds = {{east, 0, 0}, {east, 1, 1}},
                                        .other_cell = (uint16_t)(FIRST_ROOM + i + 1)};
        r->rooms[i] = (room){.id = FIRST_ROOM + i, .opening_count = 1, .openings = &r->openings[i]};
        assert_true(idmap_put(&r->tile.rooms, FIRST_ROOM + i, &r->rooms[i]));
    }
    return r;
}

static void row_free(row *r) {
    for (int i = 0; i < ROOMS; i++)
        free(r->rooms[i].props.items);
    idmap_free(&r->tile.rooms);
    free(r);
}

static box reaching(int rooms) {
    return (box){{0.5f, 0, 0}, {(float)rooms - 0.5f, 1, 1}};
}

static void a_prop_shows_in_every_room_that_it_reaches(void **state) {
    (void)state;
    row *r = row_new();
    const render_model rail = {.bounds = reaching(ROOMS - 1)};
    prop placed = {.model = &rail, .frame = FRAME_IDENTITY, .scale = 1};
    tile_spread_prop(&r->tile, &placed, &r->rooms[0]);
    for (int i = 0; i < ROOMS; i++)
        assert_int_equal(r->rooms[i].props.count, i < ROOMS - 1);
    row_free(r);
}

static void something_that_moves_in_too_many_rooms_is_reported(void **state) {
    (void)state;
    row *r = row_new();
    for (int extra = 0; extra < 2; extra++) {
        box bounds = reaching(MOST_ROOMS_TOUCHED + extra);
        assert_int_equal(tile_presence(&r->tile, &r->rooms[0], &bounds).count, MOST_ROOMS_TOUCHED);
        assert_int_equal(r->assets.told_of_rooms, extra);
    }
    row_free(r);
}

static void land_textures_past_the_limit_are_drawn_as_the_first(void **state) {
    (void)state;
    dat_terrain_texture entries[300];
    for (uint32_t i = 0; i < COUNT_OF(entries); i++)
        entries[i] = (dat_terrain_texture){.terrain_type = 299 - i, .texture = 1 + i, .tiling = 1};
    const dat_region region = {.terrain_texture_count = 300, .terrain_textures = entries};
    land_textures textures;
    land_textures_init(&textures, &region);
    assert_int_equal(textures.color_count, MOST_LAND_TEXTURES);
    land_layer layers[MOST_LAND_LAYERS];
    land_cell_layers(&textures, (uint16_t[4]){0}, layers);
    assert_int_equal(layers[0].color, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_prop_shows_in_every_room_that_it_reaches),
        cmocka_unit_test(something_that_moves_in_too_many_rooms_is_reported),
        cmocka_unit_test(land_textures_past_the_limit_are_drawn_as_the_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
