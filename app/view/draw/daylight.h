// The sun, the fog and the sky at a moment of the game's clock, which is in seconds.
#pragma once

#include "load/model_set.h"

typedef struct {
    float day_share; // 0.5 is midday.
    vec3 to_sun;     // As long as the sun is bright.
    vec3 sun, ambient;
    float level; // Of the ambient light.
    bool foggy;
    vec3 fog;
    float fog_start, fog_end;
    const dat_day_group *weather; // NULL if the region has no sky.
    const dat_sky_key *before, *after;
    float share; // Of the way between those two.
} day_light;

day_light daylight_at(const dat_region *region, double clock);
// The clock at this share of a day that has the region's clearest weather.
double clock_of_clear_day(const dat_region *region, float day_share);

// The ambient light of everything but terrain, for a viewer who is not deep indoors.
static inline vec3 daylight_ambient(const day_light *day) {
    return v3_scale(day->ambient, day->level + 0.2f * v3_length(day->to_sun));
}

typedef struct {
    uint32_t model; // 0 if it does not show now.
    quat rotation;
    float luminosity, transparency; // Negative where the surface's own applies.
    float brightness;
    dat_uv scroll;
} sky_piece;

// `index` is below the weather's count of objects.
sky_piece daylight_sky_piece(const day_light *day, uint32_t index, double clock);
// Loads every model that the region's sky can show.
void load_sky(model_set *models, const dat_region *region);
