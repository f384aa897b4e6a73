#include "draw/daylight.h"

#include "draw/camera.h"

enum {
    SKY_RAIN = 4,
    DAYS_TO_SEARCH = 64,
};

static double day_length(const dat_region *region) {
    return region->day_length >= 1 ? region->day_length : 1;
}

static void blend_keys(day_light *day) {
    const dat_sky_key *a = day->before, *b = day->after;
    float s = day->share;
    vec3 direction =
        direction_of(mix(a->sun_heading, b->sun_heading, s), mix(a->sun_pitch, b->sun_pitch, s));
    day->to_sun = v3_scale(direction, mix(a->sun_brightness, b->sun_brightness, s));
    day->sun = v3_mix(rgb_of(a->sun_color), rgb_of(b->sun_color), s);
    day->ambient = v3_mix(rgb_of(a->ambient_color), rgb_of(b->ambient_color), s);
    day->level = max_float(mix(a->ambient_brightness, b->ambient_brightness, s), 0.2f);
    day->foggy = a->fog_on && b->fog_on;
    day->fog = v3_mix(rgb_of(a->fog_color), rgb_of(b->fog_color), s);
    day->fog_start = mix(a->fog_start, b->fog_start, s);
    day->fog_end = mix(a->fog_end, b->fog_end, s);
}

day_light daylight_at(const dat_region *region, double clock) {
    double days = (clock + region->time_offset) / day_length(region);
    if (!(fabs(days) < 1e15))
        days = 0.5;
    day_light day = {.day_share = (float)(days - floor(days)),
                     .to_sun = {0.5f, 0, 0.8f},
                     .sun = {1, 1, 1},
                     .ambient = {1, 1, 1},
                     .level = 0.3f,
                     .fog = {0.76f, 0.78f, 0.86f}};
    if (region->day_group_count == 0)
        return day;
    // The day's number picks its weather, as the game's random numbers do.
    uint32_t number = (uint32_t)(int64_t)floor(days) + region->days_per_year * region->first_year;
    uint32_t chance = 1782775218u * number - 1967253934u;
    const dat_day_group *group =
        &region->day_groups[(uint64_t)chance * region->day_group_count >> 32];
    if (group->key_count == 0)
        return day;

    // The light is a blend of the keys before and after this time of day.
    uint32_t key = 0;
    while (key + 1 < group->key_count && group->keys[key + 1].begin <= day.day_share)
        key++;
    day.weather = group;
    day.before = &group->keys[key];
    day.after = &group->keys[(key + 1) % group->key_count];
    float span = (key + 1 < group->key_count ? day.after->begin : 1) - day.before->begin;
    day.share = span > 0 ? clamp_float((day.day_share - day.before->begin) / span, 0, 1) : 0;
    blend_keys(&day);
    return day;
}

double clock_of_clear_day(const dat_region *region, float day_share) {
    double best = 0;
    float clearest = -1;
    for (int i = 1; i <= DAYS_TO_SEARCH; i++) {
        double midnight = i * day_length(region) - region->time_offset;
        day_light noon = daylight_at(region, midnight + day_length(region) / 2);
        float clearness = v3_length(noon.to_sun) * (noon.foggy ? noon.fog_end : FAR_DISTANCE);
        if (clearness > clearest) {
            clearest = clearness;
            best = midnight;
        }
    }
    return best + day_share * day_length(region);
}

static dat_sky_override override_of(const dat_sky_key *key, uint32_t index) {
    for (uint32_t i = 0; i < key->override_count; i++)
        if (key->overrides[i].object_index == index)
            return key->overrides[i];
    return (dat_sky_override){.transparency = -1};
}

sky_piece daylight_sky_piece(const day_light *day, uint32_t index, double clock) {
    const dat_sky_object *object = &day->weather->objects[index];
    dat_sky_override a = override_of(day->before, index), b = override_of(day->after, index);
    float t = day->day_share, span = object->end_time - object->begin_time;
    bool due = span == 0 || (object->begin_time < t && t < object->end_time);
    float angle = mix(object->begin_angle, object->end_angle,
                      span == 0 ? 0 : (t - object->begin_time) / span);
    float half = -angle / 2 * RADIANS_PER_DEGREE;
    sky_piece piece = {.model = a.model ? a.model : object->model,
                       .rotation = quat_mul((quat){cosf(half), 0, sinf(half), 0},
                                            acd_rotation_of_heading(a.heading)),
                       .luminosity = -1,
                       .transparency = -1,
                       .brightness = 1,
                       .scroll = {(float)fmod(object->scroll_u * clock, 1),
                                  (float)fmod(object->scroll_v * clock, 1)}};
    if (object->properties & SKY_RAIN || !(due || a.model))
        piece.model = 0;
    if (a.luminosity > 0 && b.luminosity > 0)
        piece.luminosity = mix(a.luminosity, b.luminosity, day->share) / 100;
    if (a.max_brightness > 0 && b.max_brightness > 0)
        piece.brightness = mix(a.max_brightness, b.max_brightness, day->share) / 100;
    if (a.transparency >= 0 && b.transparency >= 0)
        piece.transparency = mix(a.transparency, b.transparency, day->share) / 100;
    return piece;
}

void load_sky(model_set *models, const dat_region *region) {
    for (uint32_t i = 0; i < region->day_group_count; i++) {
        const dat_day_group *group = &region->day_groups[i];
        for (uint32_t j = 0; j < group->object_count; j++)
            if (!(group->objects[j].properties & SKY_RAIN))
                model_set_load(models, group->objects[j].model);
        for (uint32_t j = 0; j < group->key_count; j++)
            for (uint32_t k = 0; k < group->keys[j].override_count; k++)
                model_set_load(models, group->keys[j].overrides[k].model);
    }
}
