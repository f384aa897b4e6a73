// Threads that share a world and a walk map get the answers that one thread gets.
#include "support/stage.h"

#include "os/pool.h"
#include "worlds/pack.h"

enum {
    THREADS = 4,
    QUESTIONS = 40,
};

typedef struct {
    int failures;
    float routes, rays, standing, chased; // Sums of lengths.
} answers;

typedef struct {
    acd_world *world;
    const acd_walkmap *map;
    answers got[THREADS];
} inquiry;

static void ask_between(const inquiry *job, pack *p, acd_position ends[2], answers *sum) {
    bool reaches = false;
    acd_quick_route route = {0};
    acd_hit hit = {0};
    acd_position found = ends[1];
    acd_status status = acd_walk_reaches(p->query, job->map, &ends[0], &ends[1], &reaches, NULL);
    if (status == ACD_OK)
        status = acd_walk_quick_route(p->query, job->map, &ends[0], &ends[1], &route, NULL);
    acd_position eye = ends[0];
    eye.origin.z += 1;
    if (status == ACD_OK)
        status = acd_cast(p->view, &eye, &ends[1], NULL, &hit, NULL);
    if (status == ACD_OK)
        status = acd_find_standing_place(p->view, p->herd.bodies, &eye, 2, &found, NULL);
    sum->failures += status != ACD_OK || !reaches;
    sum->routes += route.length;
    sum->rays += hit.distance;
    sum->standing += v3_length(acd_position_offset(&eye, &found));
}

// Every thread asks the same, with a view, a query and a chase of its own.
static void ask(void *user, uint32_t index) {
    inquiry *job = user;
    answers *sum = &job->got[index];
    pack p = pack_new(job->world, 1, 1, 0);
    acd_position ends[2] = {main_ground(job->map)};
    pack_scatter(&p, (acd_body_options){0}, &ends[0], 0, 1,
                 (acd_chaser){job->map, .order = ACD_CHASE_PURSUE});
    for (int i = 0; i < QUESTIONS; i++) {
        acd_status status =
            acd_walk_random_place(p.query, job->map, &ends[0], 0, &p.herd.random, &ends[1], NULL);
        sum->failures += status != ACD_OK;
        ask_between(job, &p, ends, sum);
        p.chasers[0].target = ends[0] = ends[1];
        pack_tick(&p);
        sum->chased += pack_distance(&p, 0, &ends[0]);
    }
    pack_free(&p);
}

static void threads_get_the_answers_of_one(void **state) {
    (void)state;
    stage s = stage_open(DEMO_DIR);
    acd_walkmap *map = walkmap_of(s.world, &(acd_body_options){0}, &(uint32_t){0x01430000}, 1);
    inquiry together = {s.world, map}, alone = together;
    pool *threads = pool_create(THREADS);
    assert_non_null(threads);
    pool_run(threads, ask, &together);
    pool_free(threads);
    ask(&alone, 0);
    assert_int_equal(alone.got[0].failures, 0);
    assert_true(alone.got[0].routes > QUESTIONS && alone.got[0].rays > QUESTIONS);
    for (int i = 0; i < THREADS; i++)
        assert_memory_equal(&together.got[i], &alone.got[0], sizeof(answers));
    acd_walkmap_free(map);
    stage_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_get_the_answers_of_one)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
