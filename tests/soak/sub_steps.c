#include "soak/sub_steps.h"

#include "body/body.h"

enum {
    MOST_SUB_STEPS_JUDGED = 256
};

typedef struct {
    size_t count;
    acd_position centers[MOST_SUB_STEPS_JUDGED];
} sub_steps;

static void note_sub_step(void *user, const acd_probe *probe) {
    sub_steps *way = user;
    if (probe->kind == ACD_PROBE_SETTLED && way->count < MOST_SUB_STEPS_JUDGED)
        way->centers[way->count++] = (acd_position){probe->cell, probe->point, QUAT_IDENTITY};
}

unsigned judge_sub_steps(judge *j, unsigned found, acd_view *view, const acd_body *before,
                         const acd_input *input, float dt) {
    const unsigned wall = 1u << VIOLATION_THROUGH_WALL;
    if (!(found & wall))
        return found;
    sub_steps way = {0};
    acd_body again = *before;
    acd_view_set_probe(view, note_sub_step, &way);
    acd_body_step(view, &again, input, dt, NULL);
    acd_view_set_probe(view, NULL, NULL);
    return judge_way(j, way.centers, way.count) ? found : found & ~wall;
}
