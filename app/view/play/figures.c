#include "play/figures.h"

#define LIGHT_CHANGE_SECONDS 0.5f // Between sun and lamps, at a doorway.
#define POSE_CHANGE_SECONDS 0.15f // Between animations.
#define LONGEST_GLIDE 5.0f        // Anything that goes farther in a tick was put there.

enum {
    ANIMATION_BUDGET = 16 << 20
};

typedef struct {
    uint32_t setup, revision, round;
    model_request *shown, *coming; // The old look stays until the new one is loaded.
    frame *pose, *faded;           // Now, and when the animation last changed.
    uint32_t animation;
    float fade; // How much of `faded` still shows.
    float indoors;
    uint32_t lamp_room;
} figure;

static void free_figure(figure_list *t, figure *p) {
    streamer_release(t->tiles, p->shown);
    streamer_release(t->tiles, p->coming);
    free(p->pose);
    free(p);
}

static void forget_animations(figure_list *t) {
    idmap_free(&t->animations);
    arena_free(&t->animation_memory);
}

void figure_list_begin(figure_list *t) {
    for (size_t i = 0; i < t->by_id.capacity; i++) {
        idmap_slot slot = t->by_id.slots[i];
        if (slot.value && ((figure *)slot.value)->round != t->round) {
            idmap_remove(&t->by_id, slot.id);
            free_figure(t, slot.value);
        }
    }
    if (t->animation_memory.bytes > ANIMATION_BUDGET)
        forget_animations(t);
    t->round++;
    t->actors.count = t->names.count = 0;
}

void figure_list_free(figure_list *t) {
    for (size_t i = 0; i < t->by_id.capacity; i++)
        if (t->by_id.slots[i].value)
            free_figure(t, t->by_id.slots[i].value);
    idmap_free(&t->by_id);
    forget_animations(t);
    free(t->actors.items);
    free(t->names.items);
}

// One that is missing has no frames.
static const dat_animation *find_animation(figure_list *t, uint32_t id) {
    dat_animation *found = idmap_get(&t->animations, id);
    if (!found) {
        found = NEW_IN(&t->animation_memory, dat_animation, 1);
        if (dat_load_animation(t->portal_file, id, &t->animation_memory, found, NULL) != ACD_OK)
            *found = (dat_animation){0};
        must_fit(idmap_put(&t->animations, id, found));
    }
    return found;
}

static figure *find_figure(figure_list *t, const figure_update *cue) {
    figure *p = idmap_get(&t->by_id, cue->id);
    if (!p) {
        p = NEW(figure, 1);
        p->indoors = id_is_room(cue->now.position.cell);
        must_fit(idmap_put(&t->by_id, cue->id, p));
    }
    const acd_appearance *looks = cue->looks ? cue->looks : &PLAIN_LOOKS;
    if (p->setup != cue->setup || p->revision != looks->revision) {
        streamer_release(t->tiles, p->coming);
        p->coming = streamer_request(t->tiles, cue->setup, looks);
        p->setup = cue->setup;
        p->revision = looks->revision;
    }
    if (p->coming && p->coming->model) {
        streamer_release(t->tiles, p->shown);
        p->shown = p->coming;
        p->coming = NULL;
        uint32_t count = p->shown->model->part_count;
        free(p->pose);
        p->pose = NEW(frame, 2 * count);
        p->faded = p->pose + count;
        for (uint32_t i = 0; i < count; i++)
            p->pose[i] = p->shown->model->parts[i].rest;
        p->animation = 0;
        p->fade = 0;
    }
    p->round = t->round;
    return p;
}

static void strike_pose(figure_list *t, figure *p, const figure_update *cue, float dt) {
    const render_model *shown = p->shown->model;
    if (p->animation && p->animation != cue->now.animation) {
        memcpy(p->faded, p->pose, shown->part_count * sizeof *p->pose);
        p->fade = 1;
    }
    p->animation = cue->now.animation;
    p->fade = approach(p->fade, 0, dt / POSE_CHANGE_SECONDS);
    const dat_animation *playing = find_animation(t, p->animation);
    float earlier = cue->before.animation == p->animation ? cue->before.frame : cue->now.frame;
    for (uint32_t i = 0; i < shown->part_count; i++) {
        frame pose =
            frame_mix(animated_frame(playing, i, earlier, false, p->pose[i]),
                      animated_frame(playing, i, cue->now.frame, false, p->pose[i]), cue->share);
        p->pose[i] = p->fade > 0 ? frame_mix(pose, p->faded[i], p->fade) : pose;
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

void figure_list_update(figure_list *t, const figure_update *cue, float dt) {
    figure *p = find_figure(t, cue);
    uint32_t cell = cue->now.position.cell;
    p->indoors = approach(p->indoors, id_is_room(cell), dt / LIGHT_CHANGE_SECONDS);
    if (id_is_room(cell))
        p->lamp_room = cell;
    bool posed = p->shown && cue->now.animation;
    if (posed)
        strike_pose(t, p, cue, dt);
    if (cue->hidden)
        return;
    APPEND(t->names, cue->name);
    APPEND(t->actors, (actor){.model = p->shown && cue->setup ? p->shown->model : NULL,
                              .pose = posed ? p->pose : NULL,
                              .position = position_between(&cue->before.position,
                                                           &cue->now.position, cue->share),
                              .scale = cue->scale > 0 ? cue->scale : 1,
                              .indoors = p->indoors,
                              .lamp_room = p->lamp_room,
                              .is_portal = cue->is_portal});
}
