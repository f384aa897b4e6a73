#include "panels/radar.h"

#include <acdream/text.h>

// Metres, measured flat and through walls.
#define OUTDOOR_RANGE 75.0f
#define INDOOR_RANGE 25.0f
#define RIM 1.0f // In which nothing shows.
#define OTHER_LEVEL 5.0f

#define DIMMED 0.65f
#define RADAR_LINES 10.5f

typedef struct {
    ui_point center;
    float radius, dot; // In pixels.
    vec3 ahead;        // The player's way, in the world.
} radar_dial;

// `way` is east and north, in radii.
static ui_point dial_point(const radar_dial *dial, vec3 way) {
    float right = way.x * dial->ahead.y - way.y * dial->ahead.x;
    float up = way.x * dial->ahead.x + way.y * dial->ahead.y;
    return (ui_point){roundf(dial->center.x + right * dial->radius),
                      roundf(dial->center.y - up * dial->radius)};
}

static void draw_dot(const radar_dial *dial, ui_point at, int x, int y, uint32_t color) {
    float side = dial->dot, corner = floorf(side / 2);
    ui_draw_box(
        (ui_box){at.x + (float)x * side - corner, at.y + (float)y * side - corner, side, side},
        color);
}

// Three dots by three, as in the game.
static void draw_blip(const radar_dial *dial, ui_point at, acd_blip_shape shape, uint32_t color) {
    static const char *const SHAPES[] = {".#.###.#.", "####.####", "#.#.#.#.#"};
    static_assert(COUNT_OF(SHAPES) == ACD_BLIP_CROSS + 1, "dots for each acd_blip_shape");
    for (int i = 0; i < 9; i++)
        if (SHAPES[shape][i] == '#')
            draw_dot(dial, at, i % 3 - 1, i / 3 - 1, color);
}

static uint32_t blip_color(const nearby_object *object, float height) {
    vec3 rgb =
        v3_scale(rgb_of(object->blip_color), fabsf(height) >= OTHER_LEVEL ? 255 * DIMMED : 255);
    return 0xFF000000 | (uint32_t)lroundf(rgb.x) << 16 | (uint32_t)lroundf(rgb.y) << 8 |
           (uint32_t)lroundf(rgb.z);
}

// Returns the object whose blip the pointer is on, or NULL.
static const nearby_object *draw_blips(const radar_dial *dial, const nearby_list *nearby,
                                       const acd_position *here, ui_point pointer) {
    float range = id_is_room(here->cell) ? INDOOR_RANGE : OUTDOOR_RANGE, least = 4 * dial->dot;
    const nearby_object *pointed = NULL;
    for (size_t i = 0; i < nearby->objects.count; i++) {
        const nearby_object *object = &nearby->objects.items[i];
        vec3 way = position_offset(here, &object->position);
        if (!object->blip_color || !(v3_flat_length_sq(way) < (range - RIM) * (range - RIM)))
            continue;
        ui_point at = dial_point(dial, v3_div(way, range));
        draw_blip(dial, at, object->blip_shape, blip_color(object, way.z));
        if (object->id == nearby->selected)
            ui_draw_circle(at, 3.5f * dial->dot, dial->dot / 2, WHITE);
        float gap = hypotf(at.x - pointer.x, at.y - pointer.y);
        if (gap < least) {
            least = gap;
            pointed = object;
        }
    }
    return pointed;
}

static void draw_compass(const radar_dial *dial) {
    static const char *const POINTS[] = {"N", "E", "S", "W"};
    float rim = 1.1f * ui_line();
    ui_draw_circle(dial->center, dial->radius + rim, 0, 0xE0242C3C);
    ui_draw_circle(dial->center, dial->radius, 0, 0xF00A0C10);
    ui_draw_circle(dial->center, dial->radius / 2, 1, 0x30FFFFFF);
    for (int i = 0; i < 4; i++) {
        vec3 way = v3_scale(direction_of(90.0f * (float)i, 0), 1 + rim / 2 / dial->radius);
        ui_draw_text(dial_point(dial, way), (ui_point){0.5f, 0.5f}, i == 0 ? GOLD : GREY, 0,
                     POINTS[i]);
    }
    ui_point c = dial->center;
    float size = 2 * dial->dot;
    ui_draw_triangle((ui_point){c.x, c.y - size}, (ui_point){c.x + 0.7f * size, c.y + size},
                     (ui_point){c.x - 0.7f * size, c.y + size}, GREEN);
}

void show_radar(const nearby_list *nearby, const acd_position *here, panel_request *request) {
    ui_begin(
        &(ui_panel){"Radar", PANEL_BARE, {1, 0}, .size = {RADAR_LINES + 1, RADAR_LINES + 2.5f}},
        NULL);
    ui_canvas canvas = ui_begin_canvas("Radar", 0);
    float half = canvas.box.width / 2;
    radar_dial dial = {{canvas.box.left + half, canvas.box.top + half},
                       half - 1.1f * ui_line() - 1,
                       max_float(roundf(ui_line() / 8), 1),
                       direction_of(acd_heading_of_rotation(here->rotation), 0)};
    draw_compass(&dial);
    const nearby_object *pointed = draw_blips(&dial, nearby, here, canvas.pointer);
    // The game has no coordinates indoors.
    char text[ACD_POSITION_TEXT];
    if (id_is_room(here->cell))
        snprintf(text, sizeof text, "0x%08X", here->cell);
    else
        acd_format_coordinates(here, text);
    ui_draw_text((ui_point){dial.center.x, canvas.box.top + canvas.box.height}, (ui_point){0.5f, 1},
                 WHITE, SHADE, text);
    ui_end_canvas();
    if (pointed)
        ui_tip(pointed->name);
    if (pointed && canvas.is_clicked)
        *request = (panel_request){REQUEST_SELECT, .object = pointed->id};
    ui_end();
}

static void show_vital(const char *name, acd_vital vital, uint32_t color) {
    char text[64];
    snprintf(text, sizeof text, "%s %u / %u", name, vital.current, vital.maximum);
    ui_bar(vital.maximum ? (float)vital.current / (float)vital.maximum : 0, color, text);
}

void show_vitals(const acd_live *live) {
    acd_live_state state;
    acd_live_get_state(live, &state);
    if (state.health.maximum == 0)
        return;
    ui_begin(&(ui_panel){"Vitals", PANEL_GLASS, {1, 0}, {-RADAR_LINES - 1.5f, 0.5f}, {12.5f, 0}},
             NULL);
    show_vital("Health", state.health, 0xFFB02E2A);
    show_vital("Stamina", state.stamina, 0xFF9A7414);
    show_vital("Mana", state.mana, 0xFF2C5CC0);
    ui_end();
}
