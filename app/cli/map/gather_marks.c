// The marks of a page, and the links between them.
#include "cli/map/gather.h"

#include "math/grid.h"

#include <stdlib.h>

typedef struct {
    page_content *page;
    ARRAY(page_mark) found;
    uint32_t faults, last_id;
    bool failed;
} mark_gatherer;

// Or -1. A room may reach beyond the part of its floor that is shown.
static int32_t floor_that_shows(const acd_map *map, const acd_position *position) {
    int32_t index = acd_map_find_floor(map, position);
    if (index < 0)
        return -1;
    const acd_map_floor *floor = acd_map_get_floor(map, (size_t)index);
    vec3 at = position_offset(&(acd_position){.cell = floor->landblock}, position);
    bool is_inside = at.x >= floor->min.x && at.x <= floor->max.x && at.y >= floor->min.y &&
                     at.y <= floor->max.y;
    return is_inside ? index : -1;
}

// What is listed is so even where it cannot be shown.
static void add_mark(void *user, const acd_map_mark *mark) {
    mark_gatherer *g = user;
    int32_t floor = floor_that_shows(g->page->map, &mark->position);
    if (floor >= 0 || is_listed(mark))
        g->failed |= !ARRAY_PUSH(g->found, (page_mark){*mark, floor});
    if (mark->id > g->last_id)
        g->last_id = mark->id;
}

static void add_findings(mark_gatherer *g, const acd_audit *audit) {
    acd_map_add_audit(g->page->map, audit);
    for (size_t i = 0; i < audit->finding_count; i++) {
        const acd_finding *found = &audit->findings[i];
        if (!found->fault)
            continue;
        bool misfiled = found->kind == ACD_FINDING_SPAWN_WRONG_CELL;
        g->faults++;
        add_mark(g, &(acd_map_mark){found->message, ACD_MARK_FAULT, .number = g->faults,
                                    .position = misfiled ? found->mended : found->position});
    }
}

// Those of one kind keep their order.
static void sort_by_kind(mark_gatherer *g) {
    for (acd_mark_kind kind = 0; acd_mark_get_look(kind); kind++)
        for (size_t i = 0; i < g->found.count; i++)
            if (g->found.items[i].mark.kind == kind)
                g->failed |= !ARRAY_PUSH(g->page->marks, g->found.items[i]);
}

// No line can join two floors, so both ends get a number. `links` counts those.
static void add_link(mark_gatherer *g, page_link link, uint32_t *links) {
    page_mark *from = &g->page->marks.items[link.from], *to = &g->page->marks.items[link.to];
    if (from->floor == to->floor) {
        g->failed |= !ARRAY_PUSH(g->page->links, link);
        return;
    }
    if (!to->link && !from->link) {
        *links += 1;
        to->link = *links;
    }
    if (!to->link)
        to->link = from->link;
    if (!from->link)
        from->link = to->link;
}

static void add_links(mark_gatherer *g) {
    const page_content *page = g->page;
    size_t *marks_by_id = calloc((size_t)g->last_id + 1, sizeof *marks_by_id); // Indices plus 1.
    g->failed |= !marks_by_id;
    for (size_t i = 0; marks_by_id && i < page->marks.count; i++)
        marks_by_id[page->marks.items[i].mark.id] = i + 1;
    uint32_t links = 0;
    for (size_t i = 0; marks_by_id && i < page->marks.count; i++) {
        uint32_t id = page->marks.items[i].mark.id;
        const acd_scene_entry *entry = id ? acd_scene_get_entry(page->scene, id - 1) : NULL;
        for (uint32_t k = 0; entry && k < entry->activates_count; k++) {
            uint32_t worked = entry->activates[k];
            if (worked <= g->last_id && marks_by_id[worked])
                add_link(g, (page_link){i, marks_by_id[worked] - 1}, &links);
        }
    }
    free(marks_by_id);
}

acd_status gather_marks(page_content *page, const audit_batch *batch, acd_error *error) {
    mark_gatherer g = {page};
    acd_status status = acd_map_list_marks(page->map, page->scene, add_mark, &g, error);
    for (size_t i = 0; i < page->path_count; i++)
        acd_map_path_list_marks(page->paths[i].path, page->map, add_mark, &g);
    for (size_t i = 0; i < batch->count; i++)
        if (batch->results[i])
            add_findings(&g, batch->results[i]);
    sort_by_kind(&g);
    if (!page->is_world)
        add_links(&g);
    free(g.found.items);
    return g.failed ? error_no_memory(error) : status;
}
