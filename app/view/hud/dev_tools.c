#include "hud/dev_tools.h"

#include <acdream/text.h>

#define INDENT 5

void frame_times_add(frame_times *times, float whole) {
    times->whole[times->count % TIMED_FRAMES] = whole;
    times->own[times->count % TIMED_FRAMES] = (float)times->own_so_far;
    times->own_so_far = 0;
    times->count++;
}

void dev_tools_add_place(const acd_position *here, uint32_t camera_cell) {
    char text[ACD_POSITION_TEXT];
    write_row("/loc", INDENT, "%s", acd_format_loc(here, text));
    write_row("Map", INDENT, "%s, heading %.0f", acd_format_coordinates(here, text),
              acd_heading_of_rotation(here->rotation));
    write_row("Cell", INDENT, "0x%08X, %s; camera in 0x%08X", here->cell,
              id_is_room(here->cell) ? "indoors" : "outdoors", camera_cell);
}

void dev_tools_add_player(const acd_player_state *state, float day_share) {
    static const char *const grounds[] = {"nowhere", "airborne", "on a steep slope", "standing"};
    static_assert(COUNT_OF(grounds) == ACD_GROUND_STANDING + 1, "a name for each acd_ground");
    const acd_body_state *body = &state->body;
    if (body->ground == ACD_GROUND_STANDING || body->ground == ACD_GROUND_STEEP)
        write_row("Ground", INDENT, "%s, %.1f degrees", grounds[body->ground],
                  acosf(min_float(body->contact.normal.z, 1)) / RADIANS_PER_DEGREE);
    else
        write_row("Ground", INDENT, "%s", grounds[body->ground]);
    write_row("Speed", INDENT, "%.2f m/s, %+.2f up", sqrtf(v3_flat_length_sq(body->achieved)),
              body->achieved.z);
    write_row("Steps", INDENT, "%.2f m up, %.2f m down", body->step_up, body->step_down);
    int minutes = (int)(day_share * 24 * 60 + 0.5f);
    write_row("Time", INDENT, "%02d:%02d, tick %llu", minutes / 60 % 24, minutes % 60,
              (unsigned long long)state->ticks);
}

void dev_tools_add_server(const acd_live *live) {
    acd_live_state state;
    acd_live_get_state(live, &state);
    write_row("Server", INDENT, "%.0f ms; %u reports, %u confirmed, %u corrections",
              1e3 * state.round_trip, state.reports, state.echoes, state.corrections);
}

void dev_tools_add_frames(const frame_times *times, const frame_counts *drawn) {
    size_t count = times->count < TIMED_FRAMES ? times->count : TIMED_FRAMES;
    float whole = 0, own = 0, worst = 0;
    for (size_t i = 0; i < count; i++) {
        whole += times->whole[i] / (float)count;
        own += times->own[i] / (float)count;
        worst = max_float(worst, times->whole[i]);
    }
    if (whole > 0)
        write_row("Frame", INDENT, "%.1f ms (%.0f a second), worst %.1f ms, ours %.2f ms",
                  1e3 * whole, 1 / whole, 1e3 * worst, 1e3 * own);
    if (drawn->draw_calls > 0)
        write_row("Drawn", INDENT, "%d calls, %zu triangles, %zu rooms", drawn->draw_calls,
                  drawn->triangles, drawn->rooms);
}
