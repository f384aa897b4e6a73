// Choosing from a database what a scene needs, and counting what it holds.
#include "acedb/import.h"

#include "acedb/weenie.h"
#include "base/words.h"

#include <stdlib.h>
#include <string.h>

// A fault that a database may have thousands of is told once, with its first place.
typedef struct {
    uint32_t count;
    const db_instance *first;
} omission;

typedef struct {
    const database *db;
    acd_scene *scene;
    idmap cellar_rows;   // By house, its first row of house_portal.
    idmap second_rows;   // And its second.
    idmap house_portals; // By house, its portal that is not in the cell of its first row.
    idmap activators;    // A set of guids.
    omission without_weenie, without_cell, twins;
    bool failed;
} scene_maker;

static void note(omission *left_out, const db_instance *placed) {
    if (left_out->count++ == 0)
        left_out->first = placed;
}

// ---- Houses' portals

static uint32_t house_of(const db_instance *portal) {
    return portal->house ? weenie_whole(portal->house->weenie, PROPERTY_HOUSE, 0) : 0;
}

static void index_house_portals(scene_maker *m) {
    for (size_t i = 0; i < m->db->house_portals.count; i++) {
        db_place *row = &m->db->house_portals.items[i];
        idmap *rows = idmap_get(&m->cellar_rows, row->id) ? &m->second_rows : &m->cellar_rows;
        if (!idmap_get(rows, row->id))
            m->failed |= !idmap_put(rows, row->id, row);
    }
    for (size_t i = 0; i < m->db->instances.count; i++) {
        db_instance *portal = m->db->instances.items[i];
        if (!portal->weenie || portal->weenie->type != WEENIE_HOUSE_PORTAL)
            continue;
        const db_place *first = idmap_get(&m->cellar_rows, house_of(portal));
        if (first && first->position.cell != portal->written.cell)
            m->failed |= !idmap_put(&m->house_portals, house_of(portal), portal);
    }
}

// Down to the cellar, unless it is the cellar's own portal.
static bool house_destination(const scene_maker *m, const db_instance *portal, acd_position *to) {
    const db_place *row = idmap_get(&m->cellar_rows, house_of(portal));
    if (row && row->position.cell == portal->written.cell)
        row = idmap_get(&m->second_rows, house_of(portal));
    const db_instance *above = idmap_get(&m->house_portals, house_of(portal));
    if (row)
        *to = row->position;
    else if (above)
        *to = above->written;
    return row || above;
}

// ---- Objects

static bool is_house_fitting(uint32_t type) {
    return type == WEENIE_HOUSE || type == WEENIE_HOUSE_SIGN || type == WEENIE_HOOK ||
           type == WEENIE_HOUSE_EXIT;
}

// Monsters come and go and roam, so only a live client can know them; people stay where they are.
static bool is_needed(const scene_maker *m, const db_instance *placed, acd_scene_role role) {
    if (role != ACD_SCENE_CREATURE && role != ACD_SCENE_THING)
        return true;
    if (is_house_fitting(placed->weenie->type))
        return false;
    uint32_t flags = weenie_class(placed->weenie).traits.flags;
    if (flags & ACD_TRAIT_HIDDEN)
        return false;
    if (role == ACD_SCENE_CREATURE)
        return flags & ACD_TRAIT_USE || (flags & ACD_TRAIT_SOLID && !placed->is_spawned);
    return flags & ACD_TRAIT_SOLID || idmap_get(&m->activators, placed->guid);
}

static const scene_class *class_of(scene_maker *m, const db_weenie *weenie) {
    const scene_class *class = idmap_get(&m->scene->classes_by_weenie, weenie->id);
    if (class)
        return class;
    scene_class made = weenie_class(weenie);
    return scene_add_class(m->scene, &made);
}

static void add_instance(scene_maker *m, const db_instance *placed, acd_scene_role role) {
    scene_row row = {{.role = role, .guid = placed->guid, .spawned = placed->is_spawned},
                     .at_form = WRITTEN_BY_SERVER,
                     .to_form = WRITTEN_BY_SERVER};
    if (!served_position(&placed->written, &row.entry.position)) {
        note(&m->without_cell, placed);
        return;
    }
    acd_position to;
    bool leads_on = placed->weenie->type == WEENIE_HOUSE_PORTAL
                        ? house_destination(m, placed, &to)
                        : role == ACD_SCENE_PORTAL && portal_destination(placed, &to);
    if (leads_on && served_position(&to, &to))
        row.entry.destination = to;
    row.class = class_of(m, placed->weenie);
    if (row.class)
        row.look = row.class->look;
    m->failed |= !row.class || !scene_add_row(m->scene, row);
}

static void add_links(scene_maker *m) {
    for (size_t i = 0; i < m->db->links.count && !m->failed; i++) {
        const db_link *link = &m->db->links.items[i];
        if (link->meaning != LINK_ACTIVATES || link->child_guid == 0)
            continue;
        m->failed |=
            !ARRAY_PUSH(m->scene->links, (scene_link){link->child_guid, link->parent_guid});
        m->failed |= !idmap_put(&m->activators, link->child_guid, link->child);
    }
}

// Sorted by role here, since a pass over all the instances for each role would miss every cache.
static void add_instances(scene_maker *m) {
    ARRAY(const db_instance *) lists[SCENE_ROLES] = {{0}};
    for (size_t i = 0; i < m->db->instances.count; i++) {
        const db_instance *placed = m->db->instances.items[i];
        if (placed->twin)
            note(&m->twins, placed);
        else if (!placed->weenie)
            note(&m->without_weenie, placed);
        if (!instance_appears(placed) || placed->weenie_id == 0)
            continue;
        acd_scene_role role = weenie_role(placed->weenie);
        if (is_needed(m, placed, role))
            m->failed |= !ARRAY_PUSH(lists[role], placed);
    }
    for (size_t i = 0; i < SCENE_ROLES; i++) {
        acd_scene_role role = SCENE_ORDER[i];
        for (size_t k = 0; k < lists[role].count && !m->failed; k++)
            add_instance(m, lists[role].items[k], role);
        free((void *)lists[role].items);
    }
}

// A server tells of a carried key's class, but not of its code. Class 0 means none.
static void add_keys(scene_maker *m) {
    for (size_t i = 0; i < m->db->weenies.capacity && !m->failed; i++) {
        const db_weenie *weenie = m->db->weenies.slots[i].value;
        if (!weenie || weenie->id == 0 || !weenie->key_code ||
            idmap_get(&m->scene->classes_by_weenie, weenie->id))
            continue;
        scene_class key = {{weenie->id, .key = weenie->key_code}, weenie->name, {.scale = 1}};
        m->failed |= !scene_add_class(m->scene, &key);
    }
}

// ---- Places and recalls

static bool destination_of_weenie(const db_weenie *weenie, acd_position *position) {
    return weenie && weenie->destination && served_position(weenie->destination, position);
}

static const char *keep_name(scene_maker *m, const char *name) {
    const char *kept = arena_text(&m->scene->memory, name, strlen(name));
    m->failed |= !kept;
    return kept;
}

static void add_towns(scene_maker *m) {
    const db_places *rows = &m->db->points_of_interest;
    for (size_t i = 0; i < rows->count && !m->failed; i++) {
        scene_place town = {.kind = ACD_NAMED_TOWN, .at.form = WRITTEN_BY_SERVER};
        if (!destination_of_weenie(database_weenie(m->db, rows->items[i].id), &town.at.position))
            continue;
        town.name = keep_name(m, rows->items[i].name);
        m->failed |= !ARRAY_PUSH(m->scene->towns, town);
    }
}

static void add_recalls(scene_maker *m) {
    idmap latest = {0};
    for (size_t i = 0; i < m->db->spells.count; i++)
        m->failed |= !idmap_put(&latest, m->db->spells.items[i].id, &m->db->spells.items[i]);
    for (size_t i = 0; i < m->db->spells.count && !m->failed; i++) {
        const db_place *spell = &m->db->spells.items[i];
        scene_recall recall = {.spell = spell->id};
        if (idmap_get(&latest, spell->id) != spell ||
            !served_position(&spell->position, &recall.to))
            continue;
        recall.name = keep_name(m, spell->name);
        m->failed |= !ARRAY_PUSH(m->scene->recalls, recall);
    }
    idmap_free(&latest);
    for (size_t i = 0; i < m->db->weenies.capacity; i++) {
        const db_weenie *weenie = m->db->weenies.slots[i].value;
        scene_recall market = {"marketplace"};
        if (weenie && weenie->class_name && same_word(weenie->class_name, "portalmarketplace") &&
            destination_of_weenie(weenie, &market.to))
            m->failed |= !ARRAY_PUSH(m->scene->recalls, market);
    }
}

// ---- Telling

static acd_scene_counts count_rows(const database *db) {
    acd_scene_counts counts = {0};
    for (size_t i = 0; i < db->links.count; i++)
        if (!db->links.items[i].twin)
            counts.links++;
    uint64_t seen[0x10000 / 64] = {0};
    uint32_t types[WEENIE_SWITCH + 1] = {0};
    for (size_t i = 0; i < db->instances.count; i++) {
        const db_instance *placed = db->instances.items[i];
        if (placed->twin)
            continue;
        counts.instances++;
        uint32_t landblock = placed->written.cell >> 16;
        if (!(seen[landblock / 64] >> landblock % 64 & 1))
            counts.landblocks++;
        seen[landblock / 64] |= 1ull << landblock % 64;
        if (placed->weenie && placed->weenie->type < COUNT_OF(types))
            types[placed->weenie->type]++;
    }
    for (size_t i = 0; i < db->weenies.capacity; i++) {
        const db_weenie *weenie = db->weenies.slots[i].value;
        if (weenie && weenie->is_defined)
            counts.weenies++;
    }
    counts.portals = types[WEENIE_PORTAL];
    counts.doors = types[WEENIE_DOOR];
    counts.switches = types[WEENIE_SWITCH];
    counts.plates = types[WEENIE_PLATE];
    counts.hotspots = types[WEENIE_HOTSPOT];
    counts.lifestones = types[WEENIE_LIFESTONE];
    return counts;
}

static void tell(const scene_maker *m, import_listener listener, omission left_out,
                 const char *cause) {
    if (left_out.count == 0 || !listener.warn || listener.is_auditing)
        return;
    const db_instance *first = left_out.first;
    char others[48] = "";
    if (left_out.count > 1)
        snprintf(others, sizeof others, " (and %u more)", left_out.count - 1);
    acd_error line;
    error_set(&line, ACD_OK, "%s:%u: 0x%08X, of weenie %u%s: %s",
              m->db->files.items[first->source.file].label, first->source.line, first->guid,
              first->weenie_id, others, cause);
    listener.warn(listener.user, line.message);
}

static void tell_lines(const database *db, import_listener listener, uint32_t count,
                       db_source first, const char *subject, const char *fate) {
    if (count == 0 || !listener.warn)
        return;
    char others[48] = "";
    if (count > 1)
        snprintf(others, sizeof others, " (and %u more)", count - 1);
    acd_error line;
    error_set(&line, ACD_OK, "%s:%u: this %s%s %s", db->files.items[first.file].label, first.line,
              subject, others, fate);
    listener.warn(listener.user, line.message);
}

static void tell_repeated_links(const database *db, import_listener listener) {
    uint32_t count = 0;
    db_source first = {0};
    for (size_t i = 0; i < db->links.count && !listener.is_auditing; i++)
        if (db->links.items[i].twin && count++ == 0)
            first = db->links.items[i].source;
    tell_lines(db, listener, count, first, "link", "is there already, so the database refuses it");
}

acd_status scene_from_database(const database *db, import_listener listener, acd_scene *scene,
                               acd_error *error) {
    scene_maker m = {db, scene};
    index_house_portals(&m);
    add_links(&m);
    add_instances(&m);
    add_keys(&m);
    add_towns(&m);
    add_recalls(&m);
    idmap_free(&m.cellar_rows);
    idmap_free(&m.second_rows);
    idmap_free(&m.house_portals);
    idmap_free(&m.activators);
    if (m.failed || !scene_finish(scene))
        return error_no_memory(error);
    scene->counts = count_rows(db);
    tell_lines(db, listener, db->changes_skipped, db->first_skipped, "statement",
               "is not applied: no UPDATE is, only the DELETE of a whole landblock or weenie, and "
               "ON DUPLICATE KEY UPDATE only with plain values or a column's own VALUES()");
    tell_lines(db, listener, db->rows_refused, db->first_refused, "row",
               "repeats a weenie or its property, so the database refuses it; the first is kept");
    tell_repeated_links(db, listener);
    tell(&m, listener, m.without_weenie, "left out, since the SQL lacks its weenie");
    tell(&m, listener, m.without_cell, "left out, since its position names no cell");
    tell(&m, listener, m.twins, "left out, since an earlier row has its guid");
    return ACD_OK;
}
