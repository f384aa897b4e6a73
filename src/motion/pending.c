// The commands whose clips are still waiting or playing.
#include "motion/animator.h"

#include <assert.h>

static void retire_first(animator *a) {
    pending_list *list = &a->pending;
    assert(list->count > 0);
    if (list->notes[0] & NOTE_IS_ACTION)
        a->actions_retired++;
    list->count--;
    memmove(list->clips, list->clips + 1, list->count);
    memmove(list->notes, list->notes + 1, list->count);
    memmove(list->commands, list->commands + 1, list->count * sizeof *list->commands);
}

void animator_retire(animator *a) {
    while (a->pending.count > 0 && a->pending.clips[0] == 0)
        retire_first(a);
}

void animator_clip_finished(animator *a) {
    pending_list *list = &a->pending;
    list->finished++;
    while (list->count > 0 && list->clips[0] <= list->finished) {
        list->finished -= list->clips[0];
        retire_first(a);
    }
    if (list->count == 0)
        list->finished = 0;
}

void animator_play_in_place(animator *a, const motion_table *table, float seconds) {
    uint32_t finished;
    sequence_advance(&a->sequence, table, seconds, &finished);
    for (; finished > 0; finished--)
        animator_clip_finished(a);
    animator_retire(a);
}

void animator_drop_links(animator *a, const motion_table *table) {
    pending_list *list = &a->pending;
    sequence_remove(&a->sequence, table, MOST_CLIPS, 1);
    if (list->count > 0)
        list->finished = 0;
    while (list->count > 0)
        retire_first(a);
}

static void cancel_after(animator *a, const motion_table *table, uint32_t match) {
    uint32_t clips = 0;
    for (uint32_t i = match + 1; i < a->pending.count; i++) {
        clips += a->pending.clips[i];
        a->pending.clips[i] = 0;
    }
    sequence_remove(&a->sequence, table, clips, 1);
}

// If the list comes back to a command that it was already heading for, the detour is not played
// [remove_redundant_links].
static void cancel_detour(animator *a, const motion_table *table) {
    const pending_list *list = &a->pending;
    for (uint32_t newer = list->count; newer-- > 0;) {
        if (list->clips[newer] == 0)
            continue;
        uint32_t command = list->commands[newer];
        bool main = command & CLASS_MAIN && !(command & CLASS_MODIFIER);
        if (!main && !(command & CLASS_STANCE))
            return;
        // Look back for the same command, as far as the first that may not be skipped.
        uint32_t bars = CLASS_MODIFIER | CLASS_ACTION | (main ? CLASS_STANCE : CLASS_MAIN);
        for (uint32_t older = newer; older-- > 0;) {
            if (list->commands[older] == command && (!main || list->clips[older] > 0)) {
                cancel_after(a, table, older);
                return;
            }
            if (list->clips[older] > 0 && list->commands[older] & bars)
                return;
        }
    }
}

void animator_add_pending(animator *a, const motion_table *table, uint32_t command, int clips,
                          uint8_t note) {
    pending_list *list = &a->pending;
    // ACE's list has no bound. Ours gives up the links that are waiting.
    if (list->count == MOST_PENDING) {
        animator_drop_links(a, table);
        clips = 0;
    }
    list->commands[list->count] = command;
    list->notes[list->count] = note;
    list->clips[list->count++] = (uint8_t)min_int(max_int(clips, 0), MOST_CLIPS - 1);
    cancel_detour(a, table);
}
