// Wherever memory runs out, a job either says so or gives its usual answer. It leaks nothing, and
// leaves the world fit to give the usual answer afterwards.
#include "body/body.h"
#include "memory/refusal.h"
#include "protocol/recordings.h"
#include "scene/scene_file.h"
#include "support/rows.h"
#include "support/stage.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define DUNGEON 0x01430000u

// What one run of a job made, and a digest of its answers.
typedef struct {
    acd_world *world;
    acd_view *view;
    acd_layer *layer;
    acd_world *own_world;
    acd_scene *scene;
    acd_player *player;
    acd_trace *trace, *read;
    acd_replay *replay;
    acd_route *route;
    acd_follower *follower;
    acd_nav *nav, *mended;
    acd_nav_follower *nav_follower;
    acd_nav_file *nav_file;
    acd_spawn *spawns;
    acd_audit *audit;
    acd_content *content;
    acd_map *map;
    acd_map_path *path;
    acd_crowd *crowd;
    acd_capture *capture;
    acd_move_checker *checker;
    acd_live *live;
    acd_bot *bot;
    char *text;
    uLong digest;
    acd_error error;
} run;

typedef acd_status job_fn(run *r);

static test_path folder;
static recording tour;
static acd_world *demo_world;

#define TRY(call)                                                                                  \
    do {                                                                                           \
        acd_status tried = (call);                                                                 \
        if (tried != ACD_OK)                                                                       \
            return tried;                                                                          \
    } while (0)
#define ANSWER(r, value) ((r)->digest = crc32((r)->digest, (const Bytef *)&(value), sizeof(value)))
#define FILE_NAMED(name) path_in(folder.text, name).text

static void answer_line(void *user, const char *line) {
    run *r = user;
    r->digest = crc32(r->digest, (const Bytef *)line, (uInt)strlen(line));
}

static acd_status answer_text(run *r, acd_status status) {
    if (status == ACD_OK)
        answer_line(r, r->text);
    acd_free(r->text);
    r->text = NULL;
    return status;
}

static void answer_player(run *r, const acd_player *player) {
    acd_player_state state;
    acd_player_get_state(player, &state);
    ANSWER(r, state.body.position);
    ANSWER(r, state.phase);
}

// A pilot has no status to return, so it gives a lack of memory as its reason for stopping.
static acd_status answer_outcome(run *r, acd_route_outcome outcome, const char *reason) {
    ANSWER(r, outcome);
    if (outcome == ACD_ROUTE_GAVE_UP && strstr(reason, "memory"))
        return error_no_memory(&r->error);
    answer_player(r, r->player);
    return ACD_OK;
}

// ---- The jobs

static acd_status open_world(run *r) {
    acd_world *world;
    acd_world_options options = {answer_line, r, .background_loading = true};
    TRY(acd_world_open(folder.text, &options, &world, &r->error));
    answer_line(r, acd_world_place_name(world, 0) ? "named" : "");
    acd_world_close(world);
    return ACD_OK;
}

static acd_status ask_and_chase(run *r, acd_walkmap *map, acd_walk_query *query, acd_chase *chase) {
    acd_position from = indoors_at(DUNGEON | FIRST_ROOM, 1, 1, 0, 0), to;
    TRY(acd_walkmap_set_landblocks(map, &from.cell, 1, &r->error));
    uint64_t seed = 1;
    acd_quick_route route;
    TRY(acd_walk_random_place(query, map, &from, 0, &seed, &to, &r->error));
    TRY(acd_walk_quick_route(query, map, &from, &to, &route, &r->error));
    ANSWER(r, route.length);
    acd_body body;
    TRY(acd_view_create(r->world, &r->view, &r->error));
    TRY(acd_body_init(r->view, &body, NULL, &r->error));
    TRY(acd_body_place(r->view, &body, &from, 0, &r->error));
    for (acd_chase_order order = ACD_CHASE_PURSUE; order <= ACD_CHASE_HOME; order++) {
        acd_chaser chaser = {map, order, 1.5f, to, .home = to};
        acd_input input;
        TRY(acd_chase_steer(chase, &body, 1, &chaser, ACD_TICK, &input, &r->error));
        ANSWER(r, input.heading);
    }
    return ACD_OK;
}

static acd_status chase_on_a_map(run *r) {
    acd_walkmap *map = NULL;
    acd_walk_query *query = NULL;
    acd_chase *chase = NULL;
    acd_status status = acd_walkmap_create(r->world, NULL, &map, &r->error);
    if (status == ACD_OK)
        status = acd_walk_query_create(r->world, &query, &r->error);
    if (status == ACD_OK)
        status = acd_chase_create(r->world, NULL, &chase, &r->error);
    if (status == ACD_OK)
        status = ask_and_chase(r, map, query, chase);
    acd_chase_free(chase);
    acd_walk_query_free(query);
    acd_walkmap_free(map);
    return status;
}

static acd_status check_and_inspect(run *r) {
    acd_data_options options = {.json = true, .warn = answer_line, .user = r};
    TRY(answer_text(r, acd_check_data(folder.text, &options, &r->text, NULL, &r->error)));
    options.json = false;
    return answer_text(r, acd_inspect_record(folder.text, WB_HUMAN, &options, &r->text, &r->error));
}

static void answer_scenery(void *r, const acd_scenery *scenery) {
    ANSWER((run *)r, scenery->position);
}

static void answer_face(void *r, const acd_face *face) {
    ANSWER((run *)r, face->normal);
}

static acd_status load_and_ask(run *r) {
    acd_position at, eye;
    acd_floor floor;
    TRY(acd_view_create(r->world, &r->view, &r->error));
    TRY(acd_parse_location(r->view, "0xA9B40100 [60 60 21]", 0, &at, &r->error));
    TRY(acd_find_floor(r->view, &at, 0.5f, 3, &floor, &r->error));
    TRY(acd_sweep_camera(r->view, &at, v3(9, 0, 0), 0, &eye, &r->error));
    TRY(acd_list_scenery(r->world, WB_BLOCK, answer_scenery, r, &r->error));
    ANSWER(r, floor.rest);
    ANSWER(r, eye);
    return acd_list_faces(r->world, WB_BLOCK, answer_face, r, &r->error);
}

// Out of a room through its floor, which takes a search.
static acd_status check_a_move(run *r) {
    acd_body body;
    acd_move_verdict verdict;
    acd_move_report report = {0, indoors_at(DUNGEON | FIRST_ROOM, 1, 1, 0, 0)};
    TRY(acd_view_create(r->world, &r->view, &r->error));
    TRY(acd_body_init(r->view, &body, NULL, &r->error));
    TRY(acd_move_checker_create(NULL, &r->checker, &r->error));
    TRY(acd_check_move(r->checker, r->view, &body, &report, &verdict, &r->error));
    report = (acd_move_report){0, indoors_at(DUNGEON | FIRST_ROOM, 1, 1, -1, 0)};
    TRY(acd_check_move(r->checker, r->view, &body, &report, &verdict, &r->error));
    assert_int_equal(verdict.outcome, ACD_MOVE_THROUGH_WALL);
    TRY(acd_trace_move(r->checker, r->view, &body, &report, &r->trace, &r->error));
    return ACD_OK;
}

static acd_status step_a_crowd(run *r) {
    enum {
        BODIES = 3
    };
    _Alignas(max_align_t) char bodies[BODIES * 2048];
    const acd_input inputs[BODIES] = {RUN, RUN, IDLE};
    assert_true(acd_body_size() * BODIES <= sizeof bodies);
    TRY(acd_view_create(r->world, &r->view, &r->error));
    TRY(acd_layer_create(r->world, &r->layer, &r->error));
    for (uint32_t i = 0; i < BODIES; i++) {
        acd_body *body = (acd_body *)(bodies + i * acd_body_size());
        acd_position at = i ? indoors_at(DUNGEON | FIRST_ROOM, 1, (float)i * 1.1f, 0, 0)
                            : outdoors_at(20, 191.9f, WB_GROUND, 0);
        acd_body_options options = {.kind = ACD_KIND_CREATURE, .id = i + 1};
        TRY(acd_body_init(r->view, body, &options, &r->error));
        TRY(acd_body_place(r->view, body, &at, 0, &r->error));
    }
    acd_crowd_options options = {.layer = r->layer, .threads = 2, .blocking = true};
    TRY(acd_crowd_create(r->world, &options, &r->crowd, &r->error));
    for (int tick = 0; tick < 4; tick++)
        TRY(acd_crowd_step(r->crowd, (acd_body *)bodies, BODIES, inputs, 0.1f, NULL, &r->error));
    for (uint32_t i = 0; i < BODIES; i++) {
        acd_body_state state;
        acd_body_get_state((acd_body *)(bodies + i * acd_body_size()), &state);
        ANSWER(r, state.position);
    }
    return ACD_OK;
}

static acd_status begin_playing(run *r, acd_position at) {
    TRY(acd_scene_read(r->world, NULL, &r->scene, &r->error));
    acd_player_options options = {.scene = r->scene, .record_ticks = 4};
    TRY(acd_player_create(r->world, &options, &r->player, &r->error));
    return acd_player_place(r->player, &at, 0, &r->error);
}

static acd_status play_and_replay(run *r) {
    const acd_position outside = outdoors_at(60, 53, WB_GROUND, 0);
    TRY(begin_playing(r, outside));
    TRY(acd_player_use(r->player, 0, &r->error));
    TRY(acd_player_set_skills(r->player, &(acd_skills){200, 200}, &r->error));
    acd_player_teleport(r->player, &outside);
    acd_player_key(r->player, ACD_KEY_FORWARD, true);
    TRY(acd_player_update(r->player, 0.4, &r->error));
    answer_player(r, r->player);
    TRY(acd_player_trace(r->player, &r->trace, &r->error));
    TRY(acd_trace_write(r->trace, FILE_NAMED("trace.csv"), &r->error));
    TRY(acd_trace_read(FILE_NAMED("trace.csv"), &r->read, &r->error));
    acd_replay_options options = {.record = true};
    TRY(acd_replay_start(r->world, r->read, &options, &r->replay, &r->error));
    TRY(acd_replay_run(r->replay, UINT64_MAX, &r->error));
    acd_replay_state replayed;
    acd_replay_get_state(r->replay, &replayed);
    ANSWER(r, replayed.ticks);
    ANSWER(r, replayed.differs);
    return ACD_OK;
}

static acd_status plan_a_route(run *r) {
    const acd_position indoors = indoors_at(WB_BLOCK | FIRST_ROOM, 63, 58, WB_GROUND, 0);
    TRY(begin_playing(r, outdoors_at(62, 53, WB_GROUND, 0)));
    TRY(acd_route_create(r->player, &indoors, NULL, &r->route, &r->error));
    TRY(acd_route_search(r->route, 0, &r->error));
    acd_route_info info;
    acd_route_get_info(r->route, &info);
    ANSWER(r, info.outcome);
    ANSWER(r, info.length);
    TRY(acd_nav_of_route(r->route, r->scene, &r->nav, &r->error));
    TRY(acd_nav_write(r->nav, FILE_NAMED("planned.nav"), &r->error));
    return answer_text(r, acd_read_text(FILE_NAMED("planned.nav"), &r->text, &r->error));
}

static acd_status follow_a_route(run *r) {
    const acd_position goal = indoors_at(DUNGEON | (FIRST_ROOM + 1), 4, 2.2f, 0, 0);
    TRY(begin_playing(r, indoors_at(DUNGEON | FIRST_ROOM, 2, 2.2f, 0, 0)));
    TRY(acd_follower_create(&goal, NULL, &r->follower, &r->error));
    acd_player_set_pilot(r->player, acd_follower_steer, r->follower);
    acd_follower_state state = {0};
    while (state.outcome <= ACD_ROUTE_FOUND) {
        TRY(acd_player_update(r->player, ACD_TICK, &r->error));
        acd_follower_get_state(r->follower, &state);
    }
    return answer_outcome(r, state.outcome, state.reason);
}

static void answer_problem(void *r, const acd_nav_problem *problem) {
    ANSWER((run *)r, problem->verdict);
    answer_line(r, problem->reason);
}

static acd_status mend_a_nav_file(run *r) {
    TRY(acd_nav_read(FILE_NAMED("blocked.nav"), &r->nav, &r->error));
    TRY(acd_nav_check(r->world, r->nav, NULL, answer_problem, r, &r->mended, &r->error));
    ANSWER(r, r->mended->count);
    return ACD_OK;
}

static acd_status edit_in_format(run *r, const char *path) {
    TRY(acd_nav_read(FILE_NAMED("blocked.nav"), &r->nav, &r->error));
    TRY(acd_nav_write(r->nav, path, &r->error));
    TRY(acd_nav_file_read(path, &r->nav_file, &r->error));
    TRY(acd_nav_reverse(acd_nav_file_get(r->nav_file, 0)->nav, &r->mended, &r->error));
    TRY(acd_nav_file_replace(r->nav_file, 0, r->mended, &r->error));
    TRY(acd_nav_file_write(r->nav_file, path, &r->error));
    return answer_text(r, acd_read_text(path, &r->text, &r->error));
}

static acd_status edit_a_meta(run *r) {
    return edit_in_format(r, FILE_NAMED("edited.met"));
}

static acd_status edit_an_af_file(run *r) {
    return edit_in_format(r, FILE_NAMED("edited.af"));
}

static acd_status record_a_route(run *r) {
    TRY(begin_playing(r, outdoors_at(62, 53, WB_GROUND, 90)));
    acd_player_key(r->player, ACD_KEY_FORWARD, true);
    TRY(acd_player_update(r->player, 0.5, &r->error));
    TRY(acd_player_trace(r->player, &r->trace, &r->error));
    TRY(acd_nav_of_trace(r->world, r->trace, r->scene, NULL, 0, &r->nav, &r->error));
    ANSWER(r, r->nav->count);
    return ACD_OK;
}

static acd_status find_a_routes_needs(run *r) {
    acd_nav_needs *needs;
    TRY(acd_nav_read(FILE_NAMED("blocked.nav"), &r->nav, &r->error));
    TRY(acd_nav_find_needs(r->world, r->nav, NULL, 0, &needs, &r->error));
    ANSWER(r, needs->unwalked);
    acd_nav_needs_free(needs);
    return ACD_OK;
}

static acd_status follow_a_nav_file(run *r) {
    TRY(acd_nav_read(FILE_NAMED("blocked.nav"), &r->nav, &r->error));
    TRY(acd_player_create(r->world, NULL, &r->player, &r->error));
    acd_nav_options options = {.offline = true};
    TRY(acd_nav_follower_create(r->nav, &options, &r->nav_follower, &r->error));
    acd_player_set_pilot(r->player, acd_nav_follower_steer, r->nav_follower);
    acd_nav_state state = {0};
    while (state.outcome <= ACD_ROUTE_FOUND) {
        TRY(acd_player_update(r->player, ACD_TICK, &r->error));
        acd_nav_follower_get_state(r->nav_follower, &state);
    }
    return answer_outcome(r, state.outcome, state.reason);
}

static acd_status audit_a_dungeon(run *r) {
    const acd_position start = indoors_at(DUNGEON | FIRST_ROOM, 1, 1, 0, 0);
    acd_audit_options options = {.starts = &start, .start_count = 1};
    TRY(acd_read_spawns(FILE_NAMED("spawns.csv"), &r->spawns, &options.spawn_count, &r->error));
    options.spawns = r->spawns;
    TRY(acd_audit_landblock(r->world, DUNGEON, &options, &r->audit, &r->error));
    ANSWER(r, r->audit->reachable_count);
    ANSWER(r, r->audit->unreachable_count);
    for (size_t i = 0; i < r->audit->finding_count; i++)
        answer_line(r, r->audit->findings[i].message);
    return ACD_OK;
}

// Its gate stays shut, its creature is in the air, and it has no portals.
static acd_status audit_and_mend_sql(run *r) {
    static const char SQL[] =
        "INSERT INTO weenie VALUES (1, 'gate', 19, NULL), (2, 'lever', 26, NULL), (3, 'rat', 10, "
        "NULL);\nINSERT INTO landblock_instance VALUES (0x70143000, 0, 1, 0x01430100, 3, 3, 0, 1, "
        "0, 0, 0, 0, NULL), (0x70143001, 0, 2, 0x01430100, 4, 4, 1, 1, 0, 0, 0, 1, NULL), "
        "(0x70143002, 0, 3, 0x01430100, 1, 1, 1, 1, 0, 0, 0, 0, NULL);\n"
        "INSERT INTO landblock_instance_link VALUES (0, 0x70143000, 0x70143001, NULL);\n";
    const test_path path = path_in(folder.text, "mine.sql");
    TRY(acd_write_file(path.text, SQL, sizeof SQL - 1, &r->error));
    TRY(acd_content_read(r->world, (const char *[]){path.text}, 1, 0, NULL, NULL, &r->content,
                         &r->scene, &r->error));
    acd_audit_options options = {.scene = r->scene, .content = r->content};
    TRY(acd_audit_landblock(r->world, DUNGEON, &options, &r->audit, &r->error));
    for (size_t i = 0; i < r->audit->finding_count; i++)
        answer_line(r, r->audit->findings[i].message);
    size_t rows;
    TRY(acd_content_write_mended(r->content, (const acd_audit *[]){r->audit}, 1,
                                 FILE_NAMED("mended.sql"), &rows, &r->error));
    return answer_text(r, acd_read_text(FILE_NAMED("mended.sql"), &r->text, &r->error));
}

static acd_status draw_a_map(run *r) {
    uint8_t pixels[32 * 32 * 3] = {0};
    acd_map_viewport view;
    TRY(acd_map_create(r->world, (uint32_t[]){DUNGEON, WB_BLOCK}, 2, NULL, &r->map, &r->error));
    for (int32_t floor = 0; acd_map_fit(r->map, floor, 30, &view, NULL) == ACD_OK; floor++) {
        view.picture.pixels = pixels;
        TRY(acd_map_draw(r->map, &view, &r->error));
        ANSWER(r, pixels);
    }
    return ACD_OK;
}

static void answer_mark(void *user, const acd_map_mark *mark) {
    run *r = user;
    answer_line(r, mark->text);
    ANSWER(r, mark->position);
}

static acd_status mark_a_map(run *r) {
    acd_position ends[] = {{0x01430111, {29, -60, 0}}, {0x01430111, {33, -60, 0}}};
    const acd_nav_node nodes[] = {{.at = acd_map_point_of(&ends[0])},
                                  {.at = acd_map_point_of(&ends[1])}};
    TRY(acd_scene_read(demo_world, DEMO_DIR "/quest.sql", &r->scene, &r->error));
    TRY(acd_map_create(demo_world, &ends[0].cell, 1, NULL, &r->map, &r->error));
    TRY(acd_map_path_create(&r->path, &r->error));
    TRY(acd_map_path_add_nav(r->path, demo_world,
                             &(acd_nav){ACD_NAV_ONCE, .count = 2, .nodes = nodes}, NULL,
                             &r->error));
    TRY(acd_map_crop(r->map, (const acd_map_path *[]){r->path}, 1, &r->error));
    acd_map_path_list_marks(r->path, r->map, answer_mark, r);
    return acd_map_list_marks(r->map, r->scene, answer_mark, r, &r->error);
}

static acd_status read_a_database(run *r) {
    return answer_text(
        r, acd_scene_import(NULL, DEMO_DIR "/quest.sql", answer_line, r, &r->text, &r->error));
}

// By a lever and its gate.
static acd_status plan_a_journey(run *r) {
    static const char SCENE[] =
        "{\"scene_format\": 2, \"classes\": [{\"weenie\": 1, \"reset\": 30}], \"places\": "
        "[{\"name\": \"vault\", \"at\": \"0x01430111 [29 -60 0]\"}], \"doors\": [{\"guid\": 1, "
        "\"weenie\": 1, \"at\": \"0x01430111 [31.5 -60 0] 1 0 0 1\"}], \"switches\": [{\"guid\": "
        "2, "
        "\"at\": \"0x01430111 [34.5 -59 1]\", \"activates\": [1]}]}";
    acd_position start = {0x01430111, {34.5f, -60, 0}}, goal;
    TRY(acd_world_open(DEMO_DIR, NULL, &r->own_world, &r->error));
    TRY(scene_parse(r->own_world, SCENE, "scene", &r->scene, &r->error));
    TRY(acd_player_create(r->own_world, &(acd_player_options){.scene = r->scene}, &r->player,
                          &r->error));
    TRY(acd_traveller_add_recall(acd_player_traveller(r->player), r->scene, "lifestone", &start,
                                 &r->error));
    TRY(acd_scene_parse_location(r->scene, acd_player_view(r->player), "vault", 0, &goal,
                                 &r->error));
    TRY(acd_player_place(r->player, &start, 0, &r->error));
    TRY(acd_route_create(r->player, &goal, &(acd_route_options){.no_jumps = true}, &r->route,
                         &r->error));
    TRY(acd_route_search(r->route, 0, &r->error));
    acd_route_info info;
    acd_route_get_info(r->route, &info);
    assert_int_equal(info.levers, 1);
    ANSWER(r, info.length);
    return ACD_OK;
}

static acd_status import_a_scene(run *r) {
    return answer_text(r, acd_scene_import(r->world, FILE_NAMED("export.csv"), answer_line, r,
                                           &r->text, &r->error));
}

// With two frames the wrong way round, so that one has to wait.
static const recorded_frame *tour_frame(size_t index) {
    return &tour.frames.items[index == 18 ? 19 : index == 19 ? 18 : index];
}

static acd_status decode_a_capture(run *r) {
    acd_capture_totals totals;
    TRY(acd_capture_create(&(acd_capture_options){answer_line, r, 1}, &r->capture, &r->error));
    for (size_t i = 0; i < 32; i++) {
        const recorded_frame *f = tour_frame(i);
        TRY(acd_capture_add(r->capture, f->time, f->frame, f->frame_size, &r->error));
    }
    TRY(acd_capture_finish(r->capture, &totals, &r->error));
    ANSWER(r, totals);
    return ACD_OK;
}

static void answer_object(void *r, const acd_live_object *o) {
    ((run *)r)->digest += o->object.id + strlen(o->name) + o->appearance.part_count + o->animation;
}

static acd_status hear_a_server(run *r) {
    acd_live_options options = {"testaccount", "any", "Tester", .create_character = true,
                                .allow_demo_world = true};
    TRY(acd_live_create(demo_world, &options, &r->live, &r->error));
    for (size_t i = 0; i < 100; i++) {
        const recorded_frame *f = tour_frame(i);
        if (f->udp.from.port == 9000 || f->udp.from.port == 9001)
            acd_live_receive(r->live, f->time, f->udp.bytes, f->udp.size);
        TRY(acd_player_update(acd_live_player(r->live), ACD_TICK, &r->error));
        TRY(acd_live_update(r->live, f->time, &r->error));
        for (acd_datagram sent; acd_live_take(r->live, &sent);)
            ANSWER(r, sent.size);
    }
    acd_live_list_objects(r->live, answer_object, r);
    answer_player(r, acd_live_player(r->live));
    return acd_live_update(r->live, tour_frame(99)->time, &r->error);
}

static acd_status run_a_bot(run *r) {
    acd_position points[2];
    acd_bot *leader;
    acd_bot_object seen;
    TRY(acd_view_create(demo_world, &r->view, &r->error));
    TRY(acd_parse_location(r->view, "crossroads", 0, &points[0], &r->error));
    TRY(acd_parse_location(r->view, "house_outside", 0, &points[1], &r->error));
    TRY(acd_bot_create(demo_world, &(acd_bot_options){.start = points}, &r->bot, &r->error));
    TRY(acd_bot_add_companion(r->bot, "Ada", points, &leader, &r->error));
    TRY(acd_bot_patrol(leader, points, 2, &r->error));
    acd_bot_find(r->bot, NULL, &seen);
    TRY(acd_bot_follow(r->bot, seen.id, 2, &r->error));
    TRY(acd_bot_say(leader, "this way", &r->error));
    TRY(acd_bot_wait(r->bot, 0.6, NULL, &r->error));
    for (acd_bot_event event; acd_bot_poll(r->bot, &event);)
        ANSWER(r, event.kind);
    return ACD_OK;
}

// ---- Running them

static acd_status run_job(job_fn *job, run *r, acd_world *world) {
    *r = (run){world};
    acd_status status = job(r);
    acd_bot_close(r->bot, NULL);
    acd_live_free(r->live);
    acd_capture_free(r->capture);
    acd_move_checker_free(r->checker);
    acd_crowd_free(r->crowd);
    acd_map_path_free(r->path);
    acd_map_free(r->map);
    acd_audit_free(r->audit);
    acd_content_free(r->content);
    acd_free(r->spawns);
    acd_nav_follower_free(r->nav_follower);
    acd_nav_file_free(r->nav_file);
    acd_nav_free(r->mended);
    acd_nav_free(r->nav);
    acd_follower_free(r->follower);
    acd_route_free(r->route);
    acd_replay_free(r->replay);
    acd_trace_free(r->read);
    acd_trace_free(r->trace);
    acd_player_free(r->player);
    acd_scene_free(r->scene);
    acd_view_free(r->view);
    acd_layer_free(r->layer);
    acd_world_close(r->own_world);
    return status;
}

static acd_world *fresh_world(void) {
    acd_world *world;
    assert_int_equal(acd_world_open(folder.text, NULL, &world, NULL), ACD_OK);
    return world;
}

// Returns what went wrong, or NULL.
static const char *try_refusing(job_fn *job, long number, bool for_good, uLong usual, run *r) {
    const long blocks = blocks_in_use();
    const char *problem = NULL;
    acd_world *world = fresh_world();
    refuse_allocation(number, for_good);
    acd_status status = run_job(job, r, world);
    bool refused = stop_refusing();
    if (status == ACD_OK && r->digest != usual)
        problem = "a wrong answer";
    else if (status != ACD_OK && (status != ACD_ERROR_MEMORY || r->error.status != status ||
                                  !strstr(r->error.message, "memory") || !refused))
        problem = "a wrong error";
    else if (!for_good && (run_job(job, r, world) != ACD_OK || r->digest != usual))
        problem = "a wrong answer afterwards";
    acd_world_close(world);
    return problem || blocks_in_use() == blocks ? problem : "a leak";
}

static void memory_may_run_out(void **state) {
    job_fn *job = *(job_fn **)*state;
    run usual, r;
    acd_world *world = fresh_world();
    assert_ok(run_job(job, &usual, world), &usual.error); // So that the demo world is loaded.
    acd_world_close(world);
    world = fresh_world();
    begin_census();
    assert_ok(run_job(job, &usual, world), &usual.error);
    census found = end_census();
    acd_world_close(world);
    print_message("%zu of %ld allocations are refused\n", found.count, found.allocations);
    assert_true(found.count > 10);
    int problems = 0;
    for (size_t i = 0; i < 2 * found.count; i++) {
        const char *problem = try_refusing(job, found.chosen[i / 2], i % 2, usual.digest, &r);
        if (problem && problems++ < 10)
            print_error("refusing %ld%s gives %s: %s\n", found.chosen[i / 2],
                        i % 2 ? " and on" : "", problem, r.error.message);
    }
    assert_int_equal(problems, 0);
}

static void build_world(void) {
    world_builder *w = wb_new();
    wb_landblock(w, DUNGEON, 0);
    uint32_t first = wb_room(w, v3(0, 0, 0), v3(3, 3, 3));
    wb_join(w, first, wb_room(w, v3(3, 1.5f, 0), v3(4.5f, 3, 3)));
    wb_room(w, v3(9, 0, 0), v3(11, 2, 3));
    wb_room_object(w, first, wb_cylinder_model(w, 0.1f, 2), v3(2.8f, 0.2f, 0), 0);
    wb_landblock(w, WB_BLOCK + 0x10000, WB_GROUND);
    wb_landblock(w, WB_BLOCK, WB_GROUND);
    wb_house(w, v3(60, 60, WB_GROUND), 0);
    wb_box(w, v3(30, 190, WB_GROUND), v3(31, 194, WB_GROUND + 3));
    dat_scene_object tree = wb_scene_object(wb_cylinder_model(w, 1, 5), 2, 2);
    wb_terrain(w, 4, 4, WB_GRASS, false, wb_scene(w, &tree, 1));
    wb_portal_record(w, 0x02000999, "damaged", 7);
    wb_save(w, folder.text);
}

static int set_up(void **state) {
    (void)state;
    folder = scratch_folder("exhaustion");
    build_world();
    write_text(FILE_NAMED("places.json"),
               "{\"places\": {\"door\": {\"cell\": \"0xA9B40013\", \"pos\": [60, 55, 20]}}}");
    write_text(FILE_NAMED("scene.json"),
               "{\"doors\": [{\"at\": \"door\", \"setup\": \"0x02000001\", \"motion_table\": "
               "\"0x09000001\"}], \"houses\": [{\"id\": 1}],"
               " \"portals\": [{\"at\": \"0xA9B40001 [9 9 20]\", \"to\": \"door\"}]}");
    write_text(FILE_NAMED("spawns.csv"), "obj_Cell_Id,origin_X,origin_Y,origin_Z\n"
                                         "0x01430100,4,2,0\n0x01430100,0.1,1,0\n");
    write_text(FILE_NAMED("export.csv"), "type,name,setup,obj_Cell_Id,origin_X,origin_Y,origin_Z\n"
                                         "19,Door,0x02000001,0x01430100,1,1,0\n"
                                         "19,Odd,0x02000777,0x01430100,1,1,0\n");
    // A corner of the dungeon lies between the two points.
    const acd_position ends[] = {indoors_at(DUNGEON | FIRST_ROOM, 2.3f, 0.6f, 0, 0),
                                 indoors_at(DUNGEON | FIRST_ROOM, 4, 2.1f, 0, 0)};
    const acd_nav_node nodes[] = {{.at = acd_map_point_of(&ends[0])},
                                  {.at = acd_map_point_of(&ends[1])},
                                  {ACD_NODE_CHAT, .text = "hello"}};
    acd_nav nav = {ACD_NAV_ONCE, .count = COUNT_OF(nodes), .nodes = nodes};
    tour = recording_named("tour");
    return acd_nav_write(&nav, FILE_NAMED("blocked.nav"), NULL) ||
           acd_world_open(DEMO_DIR, NULL, &demo_world, NULL);
}

static int tear_down(void **state) {
    (void)state;
    acd_world_close(demo_world);
    recording_free(&tour);
    return 0;
}

#define JOB(job)                                                                                   \
    {                                                                                              \
#job, memory_may_run_out, .initial_state = &(job_fn *) {                                   \
            job                                                                                    \
        }                                                                                          \
    }

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        JOB(open_world),         JOB(check_and_inspect),   JOB(load_and_ask),
        JOB(step_a_crowd),       JOB(chase_on_a_map),      JOB(play_and_replay),
        JOB(plan_a_route),       JOB(follow_a_route),      JOB(mend_a_nav_file),
        JOB(edit_a_meta),        JOB(edit_an_af_file),     JOB(record_a_route),
        JOB(follow_a_nav_file),  JOB(find_a_routes_needs), JOB(audit_a_dungeon),
        JOB(import_a_scene),     JOB(decode_a_capture),    JOB(check_a_move),
        JOB(hear_a_server),      JOB(draw_a_map),          JOB(mark_a_map),
        JOB(read_a_database),    JOB(plan_a_journey),      JOB(run_a_bot),
        JOB(audit_and_mend_sql),
    };
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
