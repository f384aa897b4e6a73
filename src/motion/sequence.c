// Queueing clips, and playing their frames into a move of the body.
#include "motion/sequence.h"

#include <assert.h>

static void restart(clip_sequence *playing, const motion_table *table) {
    playing->animation = 0;
    if (playing->count == 0)
        return;
    const clip *first = &table->clips[playing->clips[0].clip];
    playing->animation = first->animation.id;
    playing->frame =
        playing->clips[0].rate >= 0 ? (float)first->low : (float)(first->high + 1) - EPSILON;
}

void sequence_remove(clip_sequence *playing, const motion_table *table, uint32_t count,
                     uint32_t keep) {
    if (playing->count <= keep || count == 0)
        return;
    uint32_t end = playing->count - keep, start = count < end ? end - count : 0;
    memmove(&playing->clips[start], &playing->clips[end], keep * sizeof *playing->clips);
    playing->count = start + keep;
    if (start == 0)
        restart(playing, table);
}

void sequence_append(clip_sequence *playing, const motion_table *table, const motion_entry *entry,
                     float speed) {
    playing->velocity = v3_scale(entry->velocity, speed);
    playing->spin = v3_scale(entry->spin, speed);
    for (uint32_t i = entry->first_clip; i < entry->first_clip + entry->clip_count; i++) {
        if (playing->count == MOST_CLIPS)
            sequence_remove(playing, table, 1, MOST_CLIPS - 1);
        playing->clips[playing->count++] = (queued_clip){i, table->clips[i].rate * speed};
        if (playing->count == 1)
            restart(playing, table);
    }
}

typedef struct {
    clip_sequence *playing;
    const motion_table *table;
    frame offset;
    uint32_t finished;
    int work_left;
    bool straight; // Nothing has turned the offset, and turning by the identity changes no bit.
} playback;

static void drift(playback *p, float time) {
    const clip_sequence *playing = p->playing;
    p->offset.origin = v3_add(p->offset.origin, v3_scale(playing->velocity, time));
    if (p->straight)
        return;
    quat rotation = p->offset.rotation;
    p->offset.rotation = quat_spin(rotation, quat_rotate(rotation, v3_scale(playing->spin, time)));
}

static void apply_frame(playback *p, const root_animation *animation, int index, float rate) {
    bool stored = animation->root_frames && (uint32_t)index < animation->frame_count;
    frame step = stored ? animation->root_frames[index] : FRAME_IDENTITY;
    p->straight &= !animation->turns;
    if (p->straight) {
        p->offset.origin = v3_add(p->offset.origin, rate > 0 ? step.origin : v3_neg(step.origin));
    } else if (rate > 0) {
        p->offset = frame_compose(p->offset, step);
    } else {
        p->offset.origin = v3_sub(p->offset.origin, quat_rotate(step.rotation, step.origin));
        p->offset.rotation = quat_mul(p->offset.rotation, quat_inverse(step.rotation));
    }
    if (fabsf(rate) > EPSILON)
        drift(p, fabsf(1 / rate));
}

// Plays the first clip. Returns whether it ended, and then `*time` is what is left over.
static bool play_clip(playback *p, float *time) {
    clip_sequence *playing = p->playing;
    const clip *first = &p->table->clips[playing->clips[0].clip];
    const root_animation *animation = &first->animation;
    float rate = playing->clips[0].rate, frames = rate * *time;
    if (!(frames > 0 || frames < 0)) {
        if (*time > EPSILON)
            drift(p, *time);
        return false;
    }
    bool forwards = frames > 0;
    int index = floor_to_int(playing->frame);
    playing->frame += frames;
    int reached = floor_to_int(playing->frame);
    bool ended = forwards ? reached > first->high : reached < first->low;
    if (ended) {
        float beyond = forwards ? max_float(playing->frame - (float)first->high - 1, 0)
                                : min_float(playing->frame - (float)first->low, 0);
        *time = fabsf(rate) > EPSILON ? beyond / rate : 0;
        reached = forwards ? first->high : first->low;
        playing->frame = (float)reached;
    }
    // Each frame that was left behind moves the body, and may hold a hook.
    for (int step = forwards ? 1 : -1; (reached - index) * step > 0; index += step) {
        p->work_left--;
        if (p->work_left < 0)
            break;
        apply_frame(p, animation, index, rate);
        if (animation->done && (uint32_t)index < animation->frame_count)
            p->finished += animation->done[index][!forwards];
    }
    return ended;
}

// So a forward loop applies its low frame twice and its high frame never.
static void next_clip(playback *p) {
    clip_sequence *playing = p->playing;
    const clip *old = &p->table->clips[playing->clips[0].clip];
    if (playing->clips[0].rate < 0)
        apply_frame(p, &old->animation, old->low, playing->clips[0].rate);
    if (playing->count > 1)
        sequence_remove(playing, p->table, 1, playing->count - 1);
    else
        restart(playing, p->table);
    const clip *next = &p->table->clips[playing->clips[0].clip];
    if (playing->clips[0].rate > 0)
        apply_frame(p, &next->animation, next->low, playing->clips[0].rate);
}

static NEVER_INLINE wide_frame play(clip_sequence *playing, const motion_table *table, float dt,
                                    uint32_t *finished) {
    playback p = {playing, table, FRAME_IDENTITY, .work_left = MOST_WORK,
                  .straight = v3_is_zero(playing->spin)};
    bool had_links = playing->count > 1;
    if (playing->count == 0)
        drift(&p, dt);
    // The time that a clip leaves over goes to the next.
    while (playing->count > 0) {
        p.work_left--;
        bool ended = p.work_left >= 0 ? play_clip(&p, &dt) : false;
        if (!ended)
            break;
        p.finished += had_links ? 1 : 0;
        next_clip(&p);
    }
    if (RARELY(p.work_left < 0))
        assets_report_limit(table->store, LIMIT_WORK,
                            "MotionTable 0x%08X plays over %d frames in one tick; the rest do not "
                            "move the body",
                            table->id, MOST_WORK);
    *finished = p.finished;
    return wide_frame_of(p.offset);
}

// What `apply_frame` and `drift` come to for a body that spins about its own axis.
static NEVER_INLINE wide_frame play_turning(const clip_sequence *playing,
                                            const root_animation *animation, int first, int end,
                                            float frame_time) {
    wide_frame offset = {each(0), lanes_of_quat(QUAT_IDENTITY)};
    lanes drifted = lanes_of(playing->velocity) * frame_time;
    for (int index = first; index < end; index++) {
        lanes q = offset.rotation;
        if (animation->root_frames)
            offset.origin += wide_rotate_upright(q, lanes_of(animation->root_frames[index].origin));
        offset.origin += drifted;
        float angle = turned_heights(quat_of(q), each(playing->spin.z * frame_time))[0];
        offset.rotation = wide_normalize(wide_mul_upright(q, lanes_of_quat(quat_about_z(angle))));
    }
    return offset;
}

static_assert(offsetof(clip_sequence, velocity) == 0, "it is read as the first four floats");

// Most ticks stay within a clip that plays forwards and has no turn of its own. Without a spin the
// frames then only add up.
wide_frame sequence_advance(clip_sequence *playing, const motion_table *table, float dt,
                            uint32_t *finished) {
    if (RARELY(playing->count == 0))
        return play(playing, table, dt, finished);
    const clip *first = &table->clips[playing->clips[0].clip];
    const root_animation *animation = &first->animation;
    float rate = playing->clips[0].rate, from = playing->frame, to = from + rate * dt;
    if (RARELY(!(rate > EPSILON && from >= 0 && to > from && to < (float)first->high + 1) ||
               animation->turns || animation->done))
        return play(playing, table, dt, finished);
    bool spins = !v3_is_zero(playing->spin);
    if (RARELY(spins && (playing->spin.x != 0 || playing->spin.y != 0)))
        return play(playing, table, dt, finished);
    playing->frame = to;
    *finished = 0;
    if (RARELY(spins))
        return play_turning(playing, animation, (int)from, (int)to, 1 / rate);
    lanes offset = each(0), drifted = lanes_at(playing) * (1 / rate);
    for (int index = (int)from; index < (int)to; index++) {
        if (animation->root_frames)
            offset += lanes_at(&animation->root_frames[index]);
        offset += drifted;
    }
    return (wide_frame){offset, lanes_of_quat(QUAT_IDENTITY)};
}
