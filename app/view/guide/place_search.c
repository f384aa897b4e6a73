#include "guide/place_search.h"

#include "base/words.h"

typedef enum {
    MATCH_WHOLE,
    MATCH_START,
    MATCH_PART,
    MATCH_KINDS,
} match_kind;

typedef struct {
    const char *text;
    place_list by_match[MATCH_KINDS];
} place_sorter;

static void sort_place(void *user, const acd_named_place *place) {
    place_sorter *sorter = user;
    match_kind match = MATCH_PART;
    if (same_word(place->name, sorter->text))
        match = MATCH_WHOLE;
    else if (find_word(place->name, sorter->text) == place->name)
        match = MATCH_START;
    APPEND(sorter->by_match[match], *place);
}

void place_search_update(place_search *search, const acd_scene *scene) {
    if (search->is_current && strcmp(search->text, search->searched) == 0)
        return;
    memcpy(search->searched, search->text, sizeof search->searched);
    char text[PROMPT_TEXT];
    memcpy(text, search->text, sizeof text);
    place_sorter sorter = {trim(text)};
    if (scene)
        acd_scene_list_places(scene, sorter.text, sort_place, &sorter);
    search->found.count = 0;
    for (place_list *list = sorter.by_match; list < sorter.by_match + MATCH_KINDS; list++) {
        for (size_t i = 0; i < list->count; i++)
            APPEND(search->found, list->items[i]);
        free(list->items);
    }
    search->chosen = 0;
    search->is_current = true;
}

void place_search_forget(place_search *search) {
    free(search->found.items);
    search->found = (place_list){0};
    search->is_current = false;
}

void place_search_step(place_search *search, int rows) {
    search->chosen = max_int(min_int(search->chosen + rows, (int)search->found.count - 1), 0);
}

place_query place_search_query(const place_search *search, place_purpose purpose) {
    assert(search->is_current);
    if (search->found.count == 0)
        return place_query_of(purpose, search->text);
    const acd_named_place *place = &search->found.items[search->chosen];
    place_query query = place_query_of(purpose, place->name);
    query.at = place->position;
    return query;
}
