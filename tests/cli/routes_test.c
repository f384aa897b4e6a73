// Every named route through `acdream walk`, with its default rules and skills.
#include "base/buffer.h"
#include "support/rows.h"
#include "support/stage.h"

#include <stdio.h>
#include <string.h>

#define COTTAGE_DIR PUBLIC_DIR "/holtburg-cottage"

static void add_line(buffer *script, const char *command, const json *waypoint) {
    char loc[ACD_POSITION_TEXT];
    acd_position at = position_of_json(waypoint);
    buffer_format(script, "%s %s\n", command, acd_format_loc(&at, loc));
}

// A route that slides keeps its heading, where `to` would aim back at the obstacle.
static void write_script(const json *route, bool slides, const char *path) {
    const json *points = json_get(route, "waypoints");
    buffer script = {0};
    add_line(&script, "at", &points->items[0]);
    if (slides)
        buffer_format(&script, "face %s\npress forward\nwait 3\n",
                      json_get(route, "heading")->text);
    for (size_t i = 1; !slides && i < points->count; i++)
        add_line(&script, "to", &points->items[i]);
    assert_int_equal(acd_write_file(path, script.bytes, script.size, NULL), ACD_OK);
    buffer_free(&script);
}

static json walk(const char *folder, const char *script, arena *memory) {
    char command[4096], output[8192] = "";
    snprintf(command, sizeof command, "'%s' walk '%s' --dat '%s' --json 2>/dev/null", PROGRAM,
             script, folder);
    FILE *pipe = popen(command, "r");
    assert_non_null(pipe);
    assert_true(fread(output, 1, sizeof output - 1, pipe) > 0);
    pclose(pipe);
    json result;
    assert_int_equal(json_parse(output, "the output", memory, &result, NULL), ACD_OK);
    return result;
}

static bool ends_as_it_says(const char *folder, const json *route, arena *memory) {
    const char *says = json_get(route, "outcome")->text;
    const json *points = json_get(route, "waypoints");
    test_path script = path_in(scratch_folder("walk_routes").text, "route.txt");
    write_script(route, strcmp(says, "slides") == 0, script.text);
    json result = walk(folder, script.text, memory);
    bool done = strcmp(json_get(&result, "outcome")->text, "done") == 0;
    bool blocked = strcmp(json_get(&result, "outcome")->text, "blocked") == 0;
    bool flew = strcmp(json_get(&result, "airborne_ticks")->text, "0") != 0;
    acd_position start = position_of_json(&points->items[0]), end = position_of_json(&result);
    acd_position goal = position_of_json(&points->items[points->count - 1]);
    if (strcmp(says, "slides") == 0)
        return v3_dot(acd_position_offset(&start, &goal), acd_position_offset(&goal, &end)) > 0;
    if (strcmp(says, "varies") == 0)
        return done || blocked;
    return !flew && (strcmp(says, "arrives") == 0 ? done : blocked);
}

static void walk_all(const char *folder) {
    arena memory = {0};
    json places = read_places(folder, &memory);
    const json *routes = json_get(&places, "routes");
    assert_true(routes->count > 20);
    for (const json *route = routes->items; route < routes->items + routes->count; route++)
        if (!ends_as_it_says(folder, route, &memory))
            fail_msg("%s does not end as it says", route->key);
    arena_free(&memory);
}

static void every_route_ends_as_it_says(void **state) {
    (void)state;
    walk_all(DEMO_DIR);
}

static void every_route_of_the_real_cottage_ends_as_it_says(void **state) {
    (void)state;
    if (!file_exists(COTTAGE_DIR))
        skip();
    walk_all(COTTAGE_DIR);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_route_ends_as_it_says),
        cmocka_unit_test(every_route_of_the_real_cottage_ends_as_it_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
