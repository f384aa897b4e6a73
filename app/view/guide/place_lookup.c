#include "guide/place_lookup.h"

#include <acdream/text.h>

#define SAME_PLACE 3.0f // On the map.

place_query place_query_of(place_purpose purpose, const char *text) {
    place_query query = {purpose};
    snprintf(query.text, sizeof query.text, "%s", text);
    return query;
}

// A name knows more than its position, such as that its height is the ground's. But places may
// share one.
static bool find_by_name(place_lookup *l, acd_view *view) {
    acd_position named;
    if (acd_scene_parse_location(l->scene, view, l->query.text, 0, &named, NULL) != ACD_OK ||
        v3_flat_length_sq(position_offset(&named, &l->query.at)) > SAME_PLACE * SAME_PLACE)
        return false;
    l->query.at = named;
    return true;
}

static acd_status find(place_lookup *l, acd_view *view) {
    place_query *query = &l->query;
    if (!query->at.cell)
        return acd_scene_parse_location(l->scene, view, query->text, 0, &query->at, &l->error);
    if (find_by_name(l, view))
        return ACD_OK;
    float ground = query->at.origin.z;
    if (query->lacks_height && acd_find_terrain(view, &query->at, &ground, NULL, &l->error))
        return l->error.status;
    query->at.origin.z = ground;
    char loc[ACD_POSITION_TEXT];
    return acd_parse_location(view, acd_format_loc(&query->at, loc), 0, &query->at, &l->error);
}

static void look_up(void *user) {
    place_lookup *l = user;
    acd_view *view = NULL;
    l->status = acd_view_create(l->world, &view, &l->error);
    if (l->status == ACD_OK)
        l->status = find(l, view);
    acd_view_free(view);
}

void place_lookup_ask(place_lookup *l, const place_query *query) {
    l->next = *query;
    l->has_next = true;
}

const place_query *place_lookup_update(place_lookup *l, acd_world *world, const acd_scene *scene,
                                       notices *out) {
    if (job_take(&l->job) && !l->has_next) {
        if (l->status == ACD_OK)
            return &l->query;
        notices_add(out, "%s", l->error.message);
    }
    if (l->has_next && !l->job.is_started) {
        l->world = world;
        l->scene = scene;
        l->query = l->next;
        l->has_next = false;
        job_start(&l->job, look_up, l);
    }
    return NULL;
}
