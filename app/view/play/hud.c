// What is written over the world.
#include "play/game.h"

#include <acdream/text.h>

#include <stdarg.h>
#include <stdio.h>

#define NAME_DISTANCE 40.0f
#define HINT_SECONDS 12

static const uint32_t WHITE = 0xFFFFFFFF, GOLD = 0xFFFFD980, LILAC = 0xFFE2C4FF, SHADE = 0xB8101018;

// Lines of a label and a value, to be set in two columns.
typedef struct {
    int count;
    char cells[ACTION_COUNT + 8][2][120];
} panel;

static void add_row(panel *p, const char *label, const char *format, ...) PRINTF_LIKE(3);

static void add_row(panel *p, const char *label, const char *format, ...) {
    snprintf(p->cells[p->count][0], sizeof p->cells[0][0], "%s", label);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(p->cells[p->count++][1], sizeof p->cells[0][1], format, arguments);
    va_end(arguments);
}

// At the top, on the left or the right.
static void draw_panel(overlay *o, const panel *p, bool on_right) {
    float widths[2] = {0}, gap = o->line / 2;
    for (int i = 0; i < 2 * p->count; i++)
        widths[i % 2] = max_float(widths[i % 2], overlay_text_width(o, p->cells[i / 2][i % 2]));
    float width = widths[0] + widths[1] + 4 * gap;
    float left = on_right ? (float)o->width - gap - width : gap;
    overlay_box(o, left, gap, width, (float)p->count * o->line + 2 * gap, SHADE);
    for (int i = 0; i < p->count; i++) {
        float y = 2 * gap + (float)i * o->line;
        overlay_text(o, left + gap, y, GOLD, p->cells[i][0]);
        overlay_text(o, left + 3 * gap + widths[0], y, WHITE, p->cells[i][1]);
    }
}

static void draw_centered(overlay *o, float x, float y, uint32_t color, const char *text) {
    overlay_text(o, roundf(x - overlay_text_width(o, text) / 2), y, color, text);
}

static void draw_help(game *g) {
    panel p = {0};
    char keys[100];
    add_row(&p, "Right button", "Look and steer");
    add_row(&p, "Left button", "Click to go there; drag to look round");
    add_row(&p, "Wheel", "Zoom, down to first person");
    for (int what = ACTION_NONE + 1; what < ACTION_COUNT; what++)
        if (*keys_of_action(&g->keys, what, keys, sizeof keys))
            add_row(&p, keys, "%s", action_description(what));
    draw_panel(&g->overlay, &p, true);
}

static void add_frame_times(panel *p, const game *g) {
    size_t count = g->frames < TIMED_FRAMES ? g->frames : TIMED_FRAMES;
    float whole = 0, own = 0, worst = 0;
    for (size_t i = 0; i < count; i++) {
        whole += g->times[i].whole / (float)count;
        own += g->times[i].own / (float)count;
        worst = max_float(worst, g->times[i].whole);
    }
    if (whole > 0)
        add_row(p, "Frame", "%.1f ms (%.0f a second), worst %.1f ms, ours %.2f ms", 1e3 * whole,
                1 / whole, 1e3 * worst, 1e3 * own);
    const frame_counts *drawn = &g->renderer->counts;
    if (drawn->draw_calls > 0)
        add_row(p, "Drawn", "%d calls, %zu triangles, %zu rooms", drawn->draw_calls,
                drawn->triangles, drawn->rooms);
}

static void add_connection(panel *p, const acd_live *live) {
    acd_live_state state;
    acd_live_get_state(live, &state);
    add_row(p, "Server", "%.0f ms; %u reports, %u confirmed, %u corrections",
            1e3 * state.round_trip, state.reports, state.echoes, state.corrections);
}

static void draw_dev_tools(game *g) {
    static const char *const grounds[] = {"nowhere", "airborne", "on a steep slope", "standing"};
    const acd_body_state *body = &g->state.body;
    acd_position here = game_own_position(g);
    char text[ACD_POSITION_TEXT];
    panel p = {0};
    add_row(&p, "/loc", "%s", acd_format_loc(&here, text));
    add_row(&p, "Map", "%s, heading %.0f", acd_format_coordinates(&here, text),
            acd_heading_of_rotation(here.rotation));
    add_row(&p, "Cell", "0x%08X, %s; camera in 0x%08X", here.cell,
            id_is_room(here.cell) ? "indoors" : "outdoors", g->camera.cell);
    if (body->ground == ACD_GROUND_STANDING || body->ground == ACD_GROUND_STEEP)
        add_row(&p, "Ground", "%s, %.1f degrees", grounds[body->ground],
                acosf(min_float(body->contact.normal.z, 1)) / RADIANS_PER_DEGREE);
    else
        add_row(&p, "Ground", "%s", grounds[body->ground == ACD_GROUND_AIRBORNE]);
    add_row(&p, "Speed", "%.2f m/s, %+.2f up", sqrtf(v3_flat_length_sq(body->achieved)),
            body->achieved.z);
    add_row(&p, "Steps", "%.2f m up, %.2f m down", body->step_up, body->step_down);
    int minutes = (int)(g->renderer->day.day_share * 24 * 60 + 0.5f);
    add_row(&p, "Time", "%02d:%02d, tick %llu", minutes / 60 % 24, minutes % 60,
            (unsigned long long)g->state.ticks);
    if (g->live)
        add_connection(&p, g->live);
    add_frame_times(&p, g);
    draw_panel(&g->overlay, &p, false);
}

static void draw_names(game *g) {
    overlay *o = &g->overlay;
    for (size_t i = 0; i < g->figures.actors.count; i++) {
        const actor *named = &g->figures.actors.items[i];
        const char *name = g->figures.names.items[i];
        if (!name || !named->seen)
            continue;
        acd_position top = named->position;
        top.origin.z = actor_box(named).max.z + 0.1f;
        vec3 p = camera_project(&g->camera, camera_point(&g->camera, &top));
        if (p.z > 1 && p.z < NAME_DISTANCE && game_can_see(g, &named->position))
            draw_centered(o, (1 + p.x / p.z) / 2 * (float)o->width,
                          (1 - p.y / p.z) / 2 * (float)o->height - o->line,
                          named->is_portal ? LILAC : WHITE, name);
    }
}

static void draw_jump_bar(overlay *o, float charge) {
    float width = 12 * o->line, height = roundf(0.7f * o->line);
    float x = roundf(((float)o->width - width) / 2), y = (float)o->height - 3 * o->line;
    overlay_box(o, x - 2, y - 2, width + 4, height + 4, SHADE);
    overlay_box(o, x, y, width * charge, height, charge < 1 ? 0xFFF0A830 : 0xFFFFE9A0);
}

// Upwards from `bottom`. Returns the top.
static float draw_wrapped(overlay *o, float bottom, uint32_t color, const char *text) {
    float width = (float)o->width - 2 * o->line;
    int lines = 0;
    for (const char *rest = text; *rest; rest += overlay_fit(o, rest, width))
        lines++;
    for (int i = lines; i > 0; i--) {
        char line[NOTICE_TEXT];
        size_t length = overlay_fit(o, text, width);
        snprintf(line, sizeof line, "%.*s", (int)length, text);
        overlay_text(o, o->line / 2, bottom - (float)i * o->line, color, line);
        text += length;
    }
    return bottom - (float)lines * o->line;
}

static void draw_messages(game *g) {
    overlay *o = &g->overlay;
    float bottom = (float)o->height - o->line / 2;
    char line[NOTICE_TEXT], keys[100];
    if (g->prompt != PROMPT_NONE) {
        snprintf(line, sizeof line, "%s: %s_",
                 g->prompt == PROMPT_CHAT ? "Say" : "Go to (a place, a /loc or 42.1N, 33.6E)",
                 g->typed);
        overlay_box(o, 0, bottom - 1.25f * o->line, (float)o->width, 1.75f * o->line, SHADE);
        bottom = draw_wrapped(o, bottom, GOLD, line) - o->line / 2;
    } else if (g->frames > 0 && g->seconds < HINT_SECONDS && !g->shows_help) {
        snprintf(line, sizeof line, "%s lists the keys",
                 keys_of_action(&g->keys, ACTION_HELP, keys, sizeof keys));
        bottom = draw_wrapped(o, bottom, GOLD, line);
    }
    for (int i = NOTICE_COUNT; i-- > 0;) {
        float left = g->prompt != PROMPT_NONE ? 1 : (float)(g->notices[i].until - g->seconds);
        uint32_t alpha = (uint32_t)(255 * clamp_float(left, 0, 1));
        if (alpha > 0)
            bottom = draw_wrapped(o, bottom, alpha << 24 | 0xFFFFFF, g->notices[i].text);
    }
}

static void draw_status(game *g) {
    char text[100] = "";
    if (g->replay) {
        acd_replay_state watched;
        acd_replay_get_state(g->replay, &watched);
        snprintf(text, sizeof text, "Tick %llu of %llu%s", (unsigned long long)watched.tick,
                 (unsigned long long)watched.ticks, g->is_paused ? ", paused" : "");
    }
    if (g->live && g->state.arrivals == 0)
        strcpy(text, "Logging in");
    overlay *o = &g->overlay;
    draw_centered(o, (float)o->width / 2, (float)o->height - 5 * o->line, GOLD,
                  !g->replay && g->is_paused ? "Paused" : text);
}

void hud_draw(game *g) {
    if (g->curtain < 1)
        draw_names(g);
    if (g->state.charge >= 0)
        draw_jump_bar(&g->overlay, g->state.charge);
    draw_status(g);
    draw_messages(g);
    if (g->dev_tools)
        draw_dev_tools(g);
    if (g->shows_help)
        draw_help(g);
}
