// Where portals lead: into a wall, onto a spawn or a door, or into another portal.
#include "audit/audit.h"

#include "physics/mover.h"

#include <stdlib.h>

// Without data files no size is known, so these hold for the smallest things of each kind.
#define ON_SPAWN 0.5f
#define ON_PORTAL 1.0f // At a scale of 1.
#define SAME_LEVEL 1.5f
#define WIDEST_OBJECT 4.0f // At a scale of 1. Nothing farther off is measured.

typedef struct {
    uint32_t portal;
    char name[NAME_TEXT];
    acd_finding finding; // About the portal, and at its destination.
} arrival_check;

static bool lands_on(const arrival_check *c, const acd_position *place, float radius) {
    vec3 apart = position_offset(&c->finding.position, place);
    return v3_flat_length_sq(apart) < radius * radius && fabsf(apart.z) < SAME_LEVEL;
}

static acd_finding finding_as(const arrival_check *c, acd_finding_kind kind) {
    acd_finding finding = c->finding;
    finding.kind = kind;
    return finding;
}

static void check_ground(auditor *a, const arrival_check *c) {
    acd_finding finding = c->finding;
    acd_error why;
    if (audit_drop_body(a, &finding.position, &why) != ACD_OK) {
        // A scene may be tried with only some of the world's landblocks.
        if (!acd_world_has_landblock(a->view->world, finding.position.cell))
            finding.fault &= a->options.content != NULL;
        const char *name = scene_entry(a->options.scene, c->portal)->name;
        audit_report(a, finding, "the portal \"%.80s\" leads nowhere: %.200s", name, why.message);
    } else if (is_in_wall(a, &finding.position)) {
        finding.mended = a->survey.walker.body.mover.position;
        audit_report(a, finding, "%s leads into a wall or an object", c->name);
    }
}

static void check_rows(auditor *a, const arrival_check *c) {
    for (size_t i = 0; i < a->rows.count; i++) {
        const audit_row *row = &a->rows.items[i];
        if (!row->stands || !lands_on(c, &row->written, ON_SPAWN))
            continue;
        if (row->is_judged)
            audit_report(a, finding_of_row(ACD_FINDING_ARRIVAL_ON_SPAWN, row),
                         "the spawn is where %s leads", c->name);
        else if (c->finding.fault)
            audit_report(a, finding_as(c, ACD_FINDING_ARRIVAL_ON_SPAWN),
                         "%s leads onto the spawn 0x%08X", c->name, row->guid);
    }
}

// By their real shapes. A door's plain shape is far thicker than the door, and says nothing.
static bool body_lands_in(auditor *a, const arrival_check *c, uint32_t id) {
    const placed_item *placed;
    acd_layer *layer = NULL;
    acd_status status = scene_place_item(a->options.scene, id, &placed, NULL);
    a->out_of_memory |= status != ACD_OK;
    if (status != ACD_OK || (placed->item.role == ACD_SCENE_DOOR && !placed->item.object.setup) ||
        audit_drop_body(a, &c->finding.position, NULL) != ACD_OK)
        return false;
    status = acd_layer_create(a->view->world, &layer, NULL);
    if (status == ACD_OK)
        status = acd_layer_put(layer, &placed->item.object, NULL);
    a->out_of_memory |= status == ACD_ERROR_MEMORY;
    acd_view_set_layer(a->view, layer);
    bool is_inside = status == ACD_OK && object_meets(a->view, id, &a->survey.walker.body.mover);
    acd_view_set_layer(a->view, NULL);
    acd_layer_free(layer);
    return is_inside;
}

static void check_object(auditor *a, const arrival_check *c, uint32_t id) {
    const acd_scene *scene = a->options.scene;
    const scene_row *row = &scene->rows.items[id - 1];
    const acd_scene_entry *entry = &row->entry;
    bool is_portal = portal_works(entry) && entry->traits->flags & ACD_TRAIT_TOUCH;
    bool is_listed_as_row = a->options.content && audit_is_here(a, &entry->position);
    bool is_creature = entry->role == ACD_SCENE_CREATURE &&
                       entry->traits->flags & ACD_TRAIT_SOLID && !is_listed_as_row;
    bool is_door = entry->role == ACD_SCENE_DOOR && !(entry->traits->flags & ACD_TRAIT_OPEN);
    if (!is_portal && !is_creature && !is_door)
        return;
    acd_position at = entry->position;
    if (row->at_form == WRITTEN_COORDINATES) // They have no height.
        at.origin.z = c->finding.position.origin.z;
    bool is_measured = a->view && !is_creature && lands_on(c, &at, WIDEST_OBJECT * row->look.scale);
    if (!lands_on(c, &at, is_portal ? ON_PORTAL * row->look.scale : ON_SPAWN) &&
        !(is_measured && body_lands_in(a, c, id)))
        return;
    acd_finding finding =
        finding_as(c, is_portal ? ACD_FINDING_ARRIVAL_ON_PORTAL : ACD_FINDING_ARRIVAL_ON_SPAWN);
    if (!finding.fault)
        finding = finding_of_object(a, finding.kind, id);
    char other[NAME_TEXT];
    if (finding.fault)
        audit_report(a, finding, "%s leads %s %s", c->name, is_creature ? "onto" : "into",
                     scene_describe(scene, id, other, sizeof other));
}

static void check_arrival(auditor *a, uint32_t portal) {
    const acd_scene *scene = a->options.scene;
    arrival_check c = {portal, .finding = finding_of_object(a, ACD_FINDING_START, portal)};
    scene_describe(scene, portal, c.name, sizeof c.name);
    if (scene_destination(scene, portal, &c.finding.position, NULL) != ACD_OK) {
        a->out_of_memory = true;
        return;
    }
    check_rows(a, &c);
    if (a->view && a->options.only_spawns)
        return;
    if (a->view && (c.finding.fault || audit_is_here(a, &c.finding.position)))
        check_ground(a, &c);
    const uint32_t *ids;
    for (size_t i = 0, count = acd_scene_ids_in(scene, c.finding.position.cell, &ids); i < count;
         i++)
        check_object(a, &c, ids[i]);
}

static int compare_landblocks(const void *first, const void *second) {
    uint32_t a = block_of(*(const uint32_t *)first), b = block_of(*(const uint32_t *)second);
    return (a > b) - (a < b);
}

static bool is_audited_too(const auditor *a, uint32_t id) {
    return a->options.other_count > 0 && bsearch(&id, a->options.others, a->options.other_count,
                                                 sizeof id, compare_landblocks) != NULL;
}

void audit_arrivals(auditor *a) {
    const acd_scene *scene = a->options.scene;
    for (uint32_t id = next_portal(scene, 0); id; id = next_portal(scene, id)) {
        const acd_scene_entry *portal = scene_entry(scene, id);
        bool is_ours =
            audit_is_here(a, &portal->destination) ||
            (audit_is_here(a, &portal->position) && !is_audited_too(a, portal->destination.cell));
        // A house's portal works only by a use, and leads onto its twin by design.
        if (is_ours && !(portal->traits->flags & ACD_TRAIT_PRIVATE))
            check_arrival(a, id);
    }
}
