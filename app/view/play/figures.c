#include "play/figures.h"

#define LIGHT_CHANGE_SECONDS 0.5f // Between sun and lamps, at a doorway.
#define POSE_CHANGE_SECONDS 0.15f // Between animations.
#define LONGEST_GLIDE 5.0f        // Anything that goes farther in a tick was put there.

typedef struct {
    uint32_t setup, revision, round;
    model_request *shown, *coming; // The old look stays until the new one is loaded.
    frame *pose, *faded;           // Now, and when the animation last changed.
    uint32_t animation;
    float fade; // How much of `faded` still shows.
    float indoors;
    uint32_t lamp_room;
} figure;

static void free_figure(figure_list *list, figure *f) {
    streamer_release(list->tiles, f->shown);
    streamer_release(list->tiles, f->coming);
    free(f->pose);
    free(f);
}

void figure_list_begin(figure_list *list) {
    for (size_t i = 0; i < list->by_id.capacity; i++) {
        idmap_slot slot = list->by_id.slots[i];
        if (slot.value && ((figure *)slot.value)->round != list->round) {
            idmap_remove(&list->by_id, slot.id);
            free_figure(list, slot.value);
        }
    }
    list->round++;
    list->actors.count = 0;
}

void figure_list_free(figure_list *list) {
    for (size_t i = 0; i < list->by_id.capacity; i++)
        if (list->by_id.slots[i].value)
            free_figure(list, list->by_id.slots[i].value);
    idmap_free(&list->by_id);
    free(list->actors.items);
}

static figure *find_figure(figure_list *list, const figure_update *update) {
    figure *f = idmap_get(&list->by_id, update->id);
    if (!f) {
        f = NEW(figure, 1);
        f->indoors = id_is_room(update->now.position.cell);
        must_fit(idmap_put(&list->by_id, update->id, f));
    }
    // A change of looks is loaded in the background.
    const acd_appearance *looks = update->looks ? update->looks : &PLAIN_LOOKS;
    if (f->setup != update->setup || f->revision != looks->revision) {
        streamer_release(list->tiles, f->coming);
        f->coming = streamer_request(list->tiles, update->setup, looks);
        f->setup = update->setup;
        f->revision = looks->revision;
    }
    // Once it is there it takes over, at rest.
    if (f->coming && f->coming->model) {
        streamer_release(list->tiles, f->shown);
        f->shown = f->coming;
        f->coming = NULL;
        uint32_t count = f->shown->model->part_count;
        free(f->pose);
        f->pose = NEW(frame, 2 * count);
        f->faded = f->pose + count;
        for (uint32_t i = 0; i < count; i++)
            f->pose[i] = f->shown->model->parts[i].rest;
        f->animation = 0;
        f->fade = 0;
    }
    f->round = list->round;
    return f;
}

// Until the animation that is `playing` has been loaded, the parts stay as they are.
static void update_pose(figure *f, const dat_animation *playing, const figure_update *update,
                        float dt) {
    const render_model *shown = f->shown->model;
    // A new animation fades in from wherever the last one left the parts.
    if (f->animation && f->animation != update->now.animation) {
        memcpy(f->faded, f->pose, shown->part_count * sizeof *f->pose);
        f->fade = 1;
    }
    f->animation = update->now.animation;
    f->fade = approach(f->fade, 0, dt / POSE_CHANGE_SECONDS);
    // The pose lies between those of the last two ticks.
    float earlier =
        update->before.animation == f->animation ? update->before.frame : update->now.frame;
    for (uint32_t i = 0; i < shown->part_count; i++) {
        frame pose = frame_mix(animated_frame(playing, i, earlier, false, f->pose[i]),
                               animated_frame(playing, i, update->now.frame, false, f->pose[i]),
                               update->share);
        f->pose[i] = f->fade > 0 ? frame_mix(pose, f->faded[i], f->fade) : pose;
    }
}

acd_position position_between(const acd_position *before, const acd_position *now, float share) {
    acd_position between = *now;
    vec3 back = position_offset(now, before);
    if (before->cell && v3_length(back) < LONGEST_GLIDE) {
        between.origin = v3_along(now->origin, back, 1 - share);
        between.rotation = quat_blend(before->rotation, now->rotation, share);
    }
    return between;
}

void figure_list_update(figure_list *list, const figure_update *update, float dt) {
    assert(update->scale > 0);
    figure *f = find_figure(list, update);
    uint32_t cell = update->now.position.cell;
    f->indoors = approach(f->indoors, id_is_room(cell), dt / LIGHT_CHANGE_SECONDS);
    if (id_is_room(cell))
        f->lamp_room = cell;
    const dat_animation *playing = streamer_animation(list->tiles, update->now.animation);
    bool posed = f->shown && update->now.animation;
    if (posed)
        update_pose(f, playing, update, dt);
    if (update->hidden)
        return;

    APPEND(list->actors, (actor){.model = f->shown && update->setup ? f->shown->model : NULL,
                                 .pose = posed ? f->pose : NULL,
                                 .position = position_between(&update->before.position,
                                                              &update->now.position, update->share),
                                 .scale = update->scale,
                                 .indoors = f->indoors,
                                 .lamp_room = f->lamp_room,
                                 .name = update->name,
                                 .is_portal = update->is_portal});
}
