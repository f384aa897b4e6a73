// The places whose names hold what has been typed. {0} has yet to be searched.
#pragma once

#include "guide/place_lookup.h"

typedef ARRAY(acd_named_place) place_list;

typedef struct {
    char text[PROMPT_TEXT];
    char searched[PROMPT_TEXT];
    bool is_current;
    place_list found; // A whole name first, then those that begin so, then the rest.
    int chosen;
} place_search;

// `scene` may be NULL.
void place_search_update(place_search *search, const acd_scene *scene);
// Drops all that points into the scene.
void place_search_forget(place_search *search);
void place_search_step(place_search *search, int rows);
// The chosen place, or if none was found the text, which may be a /loc or coordinates.
place_query place_search_query(const place_search *search, place_purpose purpose);
