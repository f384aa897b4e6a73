// Loading a motion table once, and finding its entries.
#include "motion/table.h"

#include <stdlib.h>

static bool count_done_hooks(const dat_animation *record, arena *memory, root_animation *made) {
    uint8_t(*done)[2] = NULL;
    for (uint32_t i = 0; i < record->frame_count; i++)
        for (uint32_t k = 0; k < record->poses[i].hook_count; k++) {
            const dat_hook *hook = &record->poses[i].hooks[k];
            if (hook->type != DAT_HOOK_ANIMATION_DONE)
                continue;
            if (!done)
                done = arena_alloc(memory, record->frame_count, sizeof *done);
            if (!done)
                return false;
            // The most that fits already retires every pending command.
            if (hook->direction >= 0 && done[i][0] < UINT8_MAX)
                done[i][0]++;
            if (hook->direction <= 0 && done[i][1] < UINT8_MAX)
                done[i][1]++;
        }
    made->done = (const uint8_t(*)[2])done;
    return true;
}

static acd_status make_animation(assets *store, uint32_t id, arena *scratch, const void **asset,
                                 acd_error *error) {
    dat_animation record;
    acd_status status = dat_load_animation(store->files->portal, id, scratch, &record, error);
    if (status != ACD_OK)
        return status;
    root_animation made = {.id = id, .frame_count = record.frame_count};
    for (uint32_t i = 0; record.root_frames && i < record.frame_count; i++)
        made.turns |= !quat_equal(record.root_frames[i].rotation, QUAT_IDENTITY);
    if (record.root_frames)
        made.root_frames =
            arena_copy(&store->memory, record.root_frames, record.frame_count, sizeof(frame));
    bool counted = count_done_hooks(&record, &store->memory, &made);
    if (!counted || (record.root_frames && !made.root_frames))
        return error_no_memory(error);
    *asset = arena_copy(&store->memory, &made, 1, sizeof made);
    return *asset ? ACD_OK : error_no_memory(error);
}

typedef struct {
    assets *store;
    clip *clips;
    uint32_t clip_count;
    bool failed;
} table_builder;

// A clip whose animation is absent is left out. Stored snapshots hold indices of clips, so their
// order may not change.
static void add_clip(table_builder *b, const dat_clip *stored) {
    const void *asset = NULL;
    if (dat_type_of(stored->animation) == DAT_ANIMATION)
        b->failed |= assets_get_locked(b->store, stored->animation, make_animation, &asset, NULL) ==
                     ACD_ERROR_MEMORY;
    const root_animation *animation = asset;
    if (!animation || animation->frame_count == 0)
        return;
    int32_t last = (int32_t)animation->frame_count - 1;
    int32_t low = min_int(max_int(stored->low_frame, 0), last);
    int32_t high = stored->high_frame < 0 ? last : max_int(min_int(stored->high_frame, last), low);
    b->clips[b->clip_count++] =
        (clip){*animation, low, high, isfinite(stored->rate) ? stored->rate : 0};
}

static void add_entries(table_builder *b, const dat_motion *motions, uint32_t count,
                        uint64_t key_above, motion_entry *entries) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t first = b->clip_count;
        for (uint32_t k = 0; k < motions[i].clip_count; k++)
            add_clip(b, &motions[i].clips[k]);
        entries[i] = (motion_entry){key_above << 32 | motions[i].key,
                                    first,
                                    (uint8_t)(b->clip_count - first),
                                    motions[i].bits,
                                    motions[i].velocity,
                                    motions[i].omega};
    }
}

static size_t clips_of(const dat_motion *motions, uint32_t count) {
    size_t clips = 0;
    for (uint32_t i = 0; i < count; i++)
        clips += motions[i].clip_count;
    return clips;
}

// Equal keys, which no sound file has, must still sort alike on every platform.
static int compare_entries(const void *first, const void *second) {
    const motion_entry *a = first, *b = second;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->first_clip > b->first_clip) - (a->first_clip < b->first_clip);
}

static entry_list sorted(motion_entry *entries, uint32_t count) {
    qsort(entries, count, sizeof *entries, compare_entries);
    return (entry_list){count, entries};
}

static acd_status make_table(assets *store, uint32_t id, arena *scratch, const void **asset,
                             acd_error *error) {
    dat_motion_table record;
    acd_status status = dat_load_motion_table(store->files->portal, id, scratch, &record, error);
    if (status != ACD_OK)
        return status;
    uint32_t link_count = 0;
    size_t clip_count = clips_of(record.cycles, record.cycle_count) +
                        clips_of(record.modifiers, record.modifier_count);
    for (uint32_t i = 0; i < record.link_count; i++) {
        link_count += record.links[i].target_count;
        clip_count += clips_of(record.links[i].targets, record.links[i].target_count);
    }
    arena *memory = &store->memory;
    table_builder b = {.store = store, .clips = ARENA_NEW(memory, clip, clip_count)};
    motion_table *table = ARENA_NEW(memory, motion_table, 1);
    motion_entry *cycles = ARENA_NEW(memory, motion_entry, record.cycle_count);
    motion_entry *modifiers = ARENA_NEW(memory, motion_entry, record.modifier_count);
    motion_entry *links = ARENA_NEW(memory, motion_entry, link_count);
    dat_pair *rests = arena_copy(memory, record.style_defaults, record.style_count, sizeof *rests);
    if (!b.clips || !table || !cycles || !modifiers || !links || !rests)
        return error_no_memory(error);
    add_entries(&b, record.cycles, record.cycle_count, 0, cycles);
    add_entries(&b, record.modifiers, record.modifier_count, 0, modifiers);
    for (uint32_t i = 0, at = 0; i < record.link_count; at += record.links[i++].target_count)
        add_entries(&b, record.links[i].targets, record.links[i].target_count, record.links[i].key,
                    links + at);
    *table = (motion_table){.id = id,
                            .default_stance = record.default_style,
                            .rest_count = record.style_count,
                            .clip_count = b.clip_count,
                            .rests = rests,
                            .cycles = sorted(cycles, record.cycle_count),
                            .modifiers = sorted(modifiers, record.modifier_count),
                            .links = sorted(links, link_count),
                            .clips = b.clips,
                            .store = store};
    *asset = table;
    return b.failed ? error_no_memory(error) : ACD_OK;
}

acd_status motion_table_find(assets *store, uint32_t id, const motion_table **table,
                             acd_error *error) {
    *table = NULL;
    if (dat_type_of(id) != DAT_MOTION_TABLE)
        return error_set(error, ACD_ERROR_NOT_FOUND,
                         "0x%08X is not a MotionTable: those start with 0x09", id);
    const void *asset;
    acd_status status = assets_get(store, id, make_table, &asset, error);
    *table = asset;
    return status;
}

acd_status motion_table_load(acd_view *view, uint32_t id, const motion_table **table,
                             acd_error *error) {
    acd_status status = motion_table_find(&view->world->assets, id, table, error);
    view->assets[id % VIEW_ASSET_SLOTS].id = id;
    view->assets[id % VIEW_ASSET_SLOTS].asset = *table;
    return status;
}

static const motion_entry *find(const entry_list *list, uint64_t key) {
    uint32_t low = 0, high = list->count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (list->entries[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low < list->count && list->entries[low].key == key ? &list->entries[low] : NULL;
}

static uint32_t key_of(uint32_t stance, uint32_t command) {
    return stance << 16 | (command & 0xFFFFFF);
}

uint32_t table_rest(const motion_table *table, uint32_t stance) {
    for (uint32_t i = 0; i < table->rest_count; i++)
        if (table->rests[i].key == stance)
            return table->rests[i].value;
    return 0;
}

const motion_entry *table_cycle(const motion_table *table, uint32_t stance, uint32_t command) {
    return find(&table->cycles, key_of(stance, command));
}

const motion_entry *table_modifier(const motion_table *table, uint32_t stance, uint32_t command) {
    const motion_entry *own = find(&table->modifiers, key_of(stance, command));
    return own ? own : find(&table->modifiers, key_of(0, command));
}

static const motion_entry *find_link(const motion_table *table, uint32_t stance, uint32_t from,
                                     uint32_t to) {
    return find(&table->links, (uint64_t)key_of(stance, from) << 32 | to);
}

const motion_entry *table_link(const motion_table *table, uint32_t stance, uint32_t from,
                               float from_speed, uint32_t to, float to_speed) {
    if (from_speed < 0 || to_speed < 0) {
        const motion_entry *reversed = find_link(table, stance, to, from);
        return reversed ? reversed : find_link(table, stance, from, table_rest(table, stance));
    }
    const motion_entry *direct = find_link(table, stance, from, to);
    return direct ? direct : find_link(table, stance, 0, to);
}
