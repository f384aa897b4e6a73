// What is wrong with rows of SQL or of a spawn list, as far as no geometry is needed to see it.
#include "audit/audit.h"

#include "acedb/weenie.h"

#define STACKED_ON_MAP 0.1f
#define STACKED_IN_HEIGHT 0.5f
#define LENGTH_SLACK 0.1f  // Of a rotation, whose length is 1 but for rounding.
#define LEAST_UPRIGHT 0.7f // The cosine of a tilt of about 45 degrees.

// Levers and signs hang on walls, and what is hidden or has no body may be anywhere.
static bool belongs_on_floor(const db_weenie *weenie) {
    uint32_t state = weenie_state(weenie);
    bool is_fixture =
        weenie->type == WEENIE_SWITCH || weenie->type == WEENIE_BOOK || weenie->type == WEENIE_DOOR;
    return !is_fixture && !(state & ACD_STATE_ETHEREAL) && state & ACD_STATE_GRAVITY &&
           !weenie_whole(weenie, PROPERTY_HIDDEN, 0);
}

static audit_row row_of_instance(const acd_content *content, const db_instance *placed) {
    return (audit_row){placed->written,
                       placed->guid,
                       placed->source.line,
                       content_file(content, placed->source),
                       placed,
                       content_judges(content, placed->source),
                       instance_appears(placed) && belongs_on_floor(placed->weenie),
                       quat_dot(placed->written.rotation, placed->written.rotation) == 0};
}

void list_rows(auditor *a) {
    const content_block *rows = content_block_of(a->options.content, a->landblock);
    for (size_t i = 0; rows && i < rows->instances.count; i++)
        a->out_of_memory |=
            !ARRAY_PUSH(a->rows, row_of_instance(a->options.content, rows->instances.items[i]));
    // A list does not say what appears, so each is taken for a creature.
    for (size_t i = 0; i < a->options.spawn_count; i++) {
        const acd_spawn *spawn = &a->options.spawns[i];
        audit_row row = {spawn->position,
                         spawn->guid,
                         spawn->line,
                         a->options.spawn_file,
                         .is_judged = true,
                         .stands = true,
                         .zero_rotation = spawn->zero_rotation};
        if (audit_is_here(a, &spawn->position))
            a->out_of_memory |= !ARRAY_PUSH(a->rows, row);
    }
}

// ---- One row at a time

static void check_guid(auditor *a, const audit_row *row, idmap *listed) {
    const db_instance *twin = row->placed ? row->placed->twin : NULL;
    const audit_row *earlier = row->placed ? NULL : idmap_get(listed, row->guid);
    if (!row->placed && row->guid == 0)
        return;
    if (twin)
        audit_report(a, finding_of_row(ACD_FINDING_DUPLICATE_GUID, row),
                     "%.300s:%u has this guid too, so the database refuses this row",
                     content_file(a->options.content, twin->source), twin->source.line);
    else if (earlier)
        audit_report(a, finding_of_row(ACD_FINDING_DUPLICATE_GUID, row),
                     "line %u has this guid too", earlier->line);
    else if (!row->placed)
        a->out_of_memory |= !idmap_put(listed, row->guid, (void *)row);

    uint32_t first = first_guid_of(a->landblock);
    if (row->guid >> 12 != first >> 12)
        audit_report(a, finding_of_row(ACD_FINDING_FOREIGN_GUID, row),
                     "the guids of landblock 0x%04X are 0x%08X to 0x%08X, and this one may collide "
                     "with another's",
                     a->landblock >> 16, first, first + 0xFFF);
}

static bool is_creature(const audit_row *row) {
    const db_weenie *weenie = row->placed ? row->placed->weenie : NULL;
    return row->stands && (!weenie || weenie_role(weenie) == ACD_SCENE_CREATURE);
}

static void check_rotation(auditor *a, const audit_row *row) {
    acd_finding finding = finding_of_row(ACD_FINDING_BAD_ROTATION, row);
    const quat q = row->written.rotation;
    float length_sq = quat_dot(q, q);
    if (row->zero_rotation) {
        audit_report(a, finding, "the rotation is all zeros; 1, 0, 0, 0 faces north");
    } else if (is_creature(row) && 1 - 2 * (q.x * q.x + q.y * q.y) / length_sq < LEAST_UPRIGHT) {
        audit_report(a, finding,
                     "the spawn lies on its side or its head; one that stands has angles_X and "
                     "angles_Y of 0");
    } else if (!(fabsf(sqrtf(length_sq) - 1) < LENGTH_SLACK)) {
        finding.fault = false;
        audit_report(a, finding, "the squares of the rotation's four numbers do not add up to 1");
    }
}

static void check_instance(auditor *a, const audit_row *row) {
    const db_instance *placed = row->placed;
    if (!placed->weenie) {
        audit_report(a, finding_of_row(ACD_FINDING_ABSENT_WEENIE, row),
                     "no SQL that was read defines its weenie, %u, so it never appears",
                     placed->weenie_id);
        return;
    }
    if (placed->is_link_child && !idmap_get(&a->options.content->linked, placed->guid))
        audit_report(a, finding_of_row(ACD_FINDING_BROKEN_LINK, row),
                     "is_Link_Child is set, but no link has it as its child, so it never appears");
    bool is_live_portal =
        placed->weenie->type == WEENIE_PORTAL &&
        weenie_class(placed->weenie).traits.flags & (ACD_TRAIT_TOUCH | ACD_TRAIT_USE);
    acd_position to;
    if (is_live_portal && !(portal_destination(placed, &to) && served_position(&to, &to)))
        audit_report(a, finding_of_row(ACD_FINDING_START, row),
                     "the portal has no destination that names a cell");
    if (!a->view && !served_position(&placed->written, &to))
        audit_report(a, finding_of_row(ACD_FINDING_SPAWN_IN_WALL, row),
                     "the spawn is outside every cell");
}

static void check_link(auditor *a, const db_link *link) {
    if (link->parent && link->child && !link->twin)
        return;
    const db_instance *end = link->parent ? link->parent : link->child;
    acd_finding finding = {ACD_FINDING_BROKEN_LINK,
                           true,
                           .position = {a->landblock, .rotation = QUAT_IDENTITY},
                           .line = link->source.line,
                           .guid = link->parent_guid,
                           .file = content_file(a->options.content, link->source)};
    if (end)
        finding.position = end->written;
    if (link->twin)
        audit_report(a, finding, "%.300s:%u has this link too, so the database refuses this row",
                     content_file(a->options.content, link->twin->source), link->twin->source.line);
    else
        audit_report(a, finding, "the link from 0x%08X to 0x%08X names a %s that no row has",
                     link->parent_guid, link->child_guid, link->parent ? "child" : "parent");
}

// ---- Rows in one place

typedef struct filed_row {
    const audit_row *row;
    const struct filed_row *next; // In the same square.
} filed_row;

// The map is cut into squares as wide as a stack, so that only nine can hold a row's rival.
static uint32_t square_near(const audit_row *row, int east, int north) {
    int x = floor_to_int(row->written.origin.x / STACKED_ON_MAP) + east;
    int y = floor_to_int(row->written.origin.y / STACKED_ON_MAP) + north;
    return (uint32_t)x << 16 | ((uint32_t)y & 0xFFFF);
}

static bool are_stacked(const audit_row *a, const audit_row *b) {
    vec3 apart = v3_sub(a->written.origin, b->written.origin);
    // A list may be an export of the very SQL that is the scene.
    return (a->placed != NULL) == (b->placed != NULL) && fabsf(apart.z) < STACKED_IN_HEIGHT &&
           v3_flat_length_sq(apart) < STACKED_ON_MAP * STACKED_ON_MAP;
}

// NULL if there is none.
static const audit_row *row_under(const idmap *squares, const audit_row *row) {
    for (int i = 0; i < 9; i++) {
        const filed_row *filed = idmap_get(squares, square_near(row, i / 3 - 1, i % 3 - 1));
        for (; filed; filed = filed->next)
            if (are_stacked(filed->row, row))
                return filed->row;
    }
    return NULL;
}

static bool file_row(auditor *a, idmap *squares, const audit_row *row) {
    uint32_t square = square_near(row, 0, 0);
    filed_row filed = {row, idmap_get(squares, square)};
    filed_row *kept = arena_copy(&a->scratch, &filed, 1, sizeof filed);
    return kept && idmap_put(squares, square, kept);
}

// Generators put different things on one point on purpose, each for its own event or time.
static bool may_take_turns(const audit_row *a, const audit_row *b) {
    return a->placed && b->placed && (a->placed->is_spawned || b->placed->is_spawned) &&
           a->placed->weenie != b->placed->weenie;
}

static void report_stack(auditor *a, const audit_row *row, const audit_row *under) {
    acd_finding finding = finding_of_row(ACD_FINDING_STACKED_SPAWNS, row);
    finding.fault = !may_take_turns(under, row);
    bool is_same_file = under->file == row->file;
    audit_report(a, finding, "the spawn is in the same place as that on line %u%s%.300s",
                 under->line, is_same_file ? "" : " of ", is_same_file ? "" : under->file);
}

static void check_stacks(auditor *a) {
    idmap squares = {0};
    for (size_t i = 0; i < a->rows.count; i++) {
        const audit_row *row = &a->rows.items[i];
        if (!row->stands)
            continue;
        const audit_row *under = row_under(&squares, row);
        if (under && row->is_judged)
            report_stack(a, row, under);
        a->out_of_memory |= !file_row(a, &squares, row);
    }
    idmap_free(&squares);
}

void audit_rows(auditor *a) {
    idmap listed = {0};
    for (size_t i = 0; i < a->rows.count; i++) {
        const audit_row *row = &a->rows.items[i];
        if (!row->is_judged)
            continue;
        check_guid(a, row, &listed);
        if (row_is_refused(row))
            continue;
        check_rotation(a, row);
        if (row->placed)
            check_instance(a, row);
    }
    idmap_free(&listed);
    const content_block *rows = content_block_of(a->options.content, a->landblock);
    for (size_t i = 0; rows && i < rows->links.count; i++)
        check_link(a, rows->links.items[i]);
    check_stacks(a);
}
