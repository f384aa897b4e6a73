// The command line, as other people's scripts rely on it.
#include "support/rows.h"
#include "support/stage.h"

#include "base/words.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char *out, *err; // Of the latest command.
static arena memory;

// Runs a shell line in the scratch folder, with `input` as its standard input.
static int shell(const char *line, const char *input) {
    char command[4096];
    write_text("in", input);
    snprintf(command, sizeof command, "acdream() { \"$ACD\" \"$@\"; }; { %s; } <in >out 2>err",
             line);
    int status = system(command);
    free(out);
    free(err);
    out = text_of_file("out");
    err = text_of_file("err");
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

static void check_status(const char *line, const char *input, int expected) {
    int status = shell(line, input);
    if (status != expected)
        fail_msg("%s: status %d, not %d\n%s%s", line, status, expected, out, err);
}

static void check_refused(const char *line, const char *input, const char *cause) {
    check_status(line, input, 2);
    assert_string_equal(out, "");
    assert_contains(err, cause);
    assert_string_equal(strchr(err, '\n'), "\n");
}

static json parsed(const char *text) {
    acd_error error;
    json root;
    assert_ok(json_parse(text, "the output", &memory, &root, &error), &error);
    return root;
}

// Of the output, which must be one JSON object.
static const json *member(const char *key) {
    json root = parsed(out);
    assert_non_null(json_get(&root, key));
    return json_get(&root, key);
}

static double number(const char *key) {
    assert_int_equal(member(key)->kind, JSON_NUMBER);
    return strtod(member(key)->text, NULL);
}

static double coordinate(int axis) {
    assert_int_equal(member("pos")->count, 3);
    return strtod(member("pos")->items[axis].text, NULL);
}

static void walk(const char *script, const char *outcome) {
    check_status("acdream walk - --json", script, strcmp(outcome, "done") != 0);
    assert_string_equal(member("outcome")->text, outcome);
}

static int set_up(void **state) {
    (void)state;
    unsetenv("ACDREAM_PROBE_INDOOR_BSP");
    return setenv("ACDREAM_DAT_DIR", "demo", 1) || setenv("ACD", PROGRAM, 1) ||
           setenv("DEMO", DEMO_DIR, 1) || setenv("REF", REFERENCE_DIR, 1) ||
           chdir(scratch_folder("cli").text);
}

static int tear_down(void **state) {
    (void)state;
    free(out);
    free(err);
    arena_free(&memory);
    return 0;
}

static void walk_reports_the_cells_entered_and_where_it_ended(void **state) {
    (void)state;
    walk("# In at the door.\nat cottage_outside\n\nto cottage_inside  # and stop\n", "done");
    assert_string_equal(member("cell")->text, "0xA9B40100");
    assert_string_equal(member("grounded")->text, "true");
    assert_near(coordinate(1), 108.35, 0.3);
    assert_true(number("ticks") > 10 && number("airborne_ticks") == 0);
    assert_int_equal(member("cells")->count, 3);
    assert_string_equal(member("cells")->items[1].text, "0xA9B40103");
    assert_string_equal(err, "");
}

static void script_lines_do_what_they_say(void **state) {
    (void)state;
    walk("at crossroads\nface 90\npress walk\npress forward\nwait 1\nrelease forward\nwait 0.5\n",
         "done");
    assert_near(coordinate(0), 97.5 + 3.12, 0.11);
    assert_near(number("ticks"), 45, 0);
    walk("at crossroads\npress forward\npress back\nto 0xA9B40025 [97.5 110 94]\n", "done");
    walk("at crossroads\njump\n", "done");
    assert_true(number("ticks") == 1 && number("airborne_ticks") == 1);
    assert_string_equal(member("grounded")->text, "false");
    walk("at crossroads\nteleport dungeon_hall\nexpect at dungeon_hall\n", "done");
    assert_int_equal(member("cells")->count, 2);
}

static void a_script_that_cannot_go_on_ends_with_status_1_and_its_line(void **state) {
    (void)state;
    walk("at cottage_inside\nto 0xA9B4001D [70 108.35 94]\nwait 100\n", "blocked");
    assert_in_range(number("ticks"), 90, 110);
    assert_contains(member("reason")->text, ":2: blocked");
    walk("at house_hall\nto house_upstairs\n", "blocked");
    walk("at crossroads\nexpect indoors\n", "failed");
    walk("at crossroads\nteleport 0x11110001 [1 1 1]\n", "failed");
    walk("at crossroads\nuse\n", "failed");
    walk("at 0xC7A90025 [100 100 0]\n", "failed");
}

static void a_bad_script_line_is_named_before_anything_runs(void **state) {
    (void)state;
    static const char *const rows[][2] = {{"wiat 1", "did you mean wait"},
                                          {"wait", "wait needs seconds"},
                                          {"wait -1", "wait needs seconds"},
                                          {"wait 1,500", "use a point"},
                                          {"jump 2", "from 0 to 1"},
                                          {"face north", "degrees"},
                                          {"press up", "is not a key"},
                                          {"press left right", "one word too many"},
                                          {"to", "to needs a place"},
                                          {"to celar_cellar", "did you mean cellar_cellar"},
                                          {"to 0xA9B40024 [1 2]", "by 2 numbers"},
                                          {"expect cell here", "is not a cell"},
                                          {"say hello", "--live"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        char script[128];
        snprintf(script, sizeof script, "at crossroads\nnote begun\n%s\n", rows[i][0]);
        check_refused("cp in walk.txt; acdream walk walk.txt", script, rows[i][1]);
        assert_contains(err, "walk.txt:3: ");
    }
    check_refused("acdream walk -", "wait 1\n", "standard input:1: the player is nowhere yet");
    check_refused("acdream walk -", "", "empty");
    check_refused("acdream walk absent.txt", "", "absent.txt");
}

static void options_choose_the_skills_the_body_and_the_scene(void **state) {
    (void)state;
    const char *second = "at crossroads\nface 90\npress forward\nwait 1\n";
    check_status("acdream walk - --json", second, 0);
    assert_near(coordinate(0), 97.5 + 4 * 1.9167, 0.14);
    check_status("acdream --run-skill 0 walk - --json", second, 0);
    assert_near(coordinate(0), 97.5 + 4, 0.14);
    check_status("acdream walk - --jump-skill=300 --setup 0x02000002 --motion-table 09000003 "
                 "--rules arcade --trace -",
                 second, 0);
    assert_contains(out, "# setup=0x02000002\n# motion_table=0x09000003\n");
    assert_contains(out, "# jump_skill=300\n# rules=arcade\n");
    write_text("door.json", "{\"doors\": [{\"name\": \"front door\", \"at\": \"cottage_doorway\", "
                            "\"setup\": \"0x02000004\"}]}");
    check_status("acdream walk - --scene door.json",
                 "at cottage_outside\nexpect blocked cottage_inside\nuse front door\n"
                 "expect open front door\nto cottage_inside\n",
                 0);
    check_refused("echo '{\"doors\": 1}' >bad.json; acdream walk - --scene bad.json", second,
                  "bad.json:1: ");
}

static void a_walk_replays_and_its_inputs_alone_give_the_whole_trace_again(void **state) {
    (void)state;
    check_status("acdream walk - --trace run.csv",
                 "at 0xA9B40026 [97 122 94]\nto town_portal\npress jump\nwait 0.5\npress forward\n"
                 "release jump\nwait 2\nexpect landblock 0x0143\n",
                 0);
    check_status("acdream replay run.csv - --json <\"$REF/traces/cellar_down.run.csv\"", "", 0);
    assert_true(number("traces") == 2 && number("identical") == 2 && number("ticks") > 100);
    check_status("cut -d, -f1-8 run.csv | acdream replay - --out - | cmp - run.csv", "", 0);
}

static void replay_explains_the_first_tick_that_differs(void **state) {
    (void)state;
    const char *line = "acdream replay \"$REF/traces/slope_steep_up.slant.csv\" --rules retail";
    check_status(line, "", 1);
    assert_contains(out, "differs at tick ");
    assert_contains(out, "too steep");
    check_refused("acdream replay -", "hello\n", "is not a trace");
    check_refused("acdream replay a.csv b.csv --out c.csv", "", "one trace at a time");
}

static void explain_and_the_indoor_probe_say_what_was_tried(void **state) {
    (void)state;
    const char *script = "at cottage_inside\npress forward\nwait 0.1\n";
    check_status("acdream walk - --explain", script, 0);
    assert_contains(out, "tick 3\n  trying the foot at (");
    assert_contains(out, "contact plane from room 0x0D");
    assert_string_equal(err, "");
    check_status("export ACDREAM_PROBE_INDOOR_BSP=1; acdream walk - --json",
                 "at cottage_inside\nteleport 0xA9B40100 [81.6 108.35 95]\n", 0);
    assert_string_equal(member("outcome")->text, "done");
    assert_contains(err,
                    "[indoor-walkable] cell=0xA9B40100 wpos=(81.600,108.350,94.505) probe=0.75 "
                    "result=HIT poly=0x0000 wn=(0.000,0.000,1.000) wD=-94.020 dz=+0.49\n");
    assert_contains(err, "wpos=(81.600,108.350,95.475) probe=0.75 result=MISS\n");
}

static void place_says_where_a_body_ends_up_or_why_not(void **state) {
    (void)state;
    check_status("acdream place '0xA9B40024 [97.5 94.5 95]' --json", "", 0);
    assert_string_equal(member("ok")->text, "true");
    assert_string_equal(member("cell")->text, "0xA9B40024");
    assert_string_equal(member("grounded")->text, "true");
    assert_near(coordinate(2), 94.005, 0.0001);
    check_status("acdream place cellar_cellar", "", 0);
    assert_contains(out, "on the room's floor, polygon ");
    check_status("acdream place cellar_cellar --scale 9 --no-slide --json", "", 1);
    assert_string_equal(member("ok")->text, "false");
    check_refused("acdream place nowhere_known", "", "nowhere_known");
    check_status("acdream place - >lines; s=$?; cut -c1-10 lines; exit $s",
                 "beach\nnonsense\nhighland\n", 2);
    assert_string_equal(out, "0xC6A9001D\nnot placed\n0x9ACB0035\n");
    assert_contains(err, "standard input:2: ");
}

static void check_placement(const csv_rows *row, const char *line) {
    json result = parsed(line);
    acd_position at = position_of_json(&result);
    assert_string_equal(json_get(&result, "ok")->text, row_hex(row, 4) ? "true" : "false");
    assert_string_equal(json_get(&result, "grounded")->text,
                        row_hex(row, 10) & 2 ? "true" : "false");
    assert_int_equal(at.cell, row_hex(row, 6));
    row_expect(row, 7, (float[]){at.origin.x, at.origin.y, at.origin.z}, 3);
}

// Rows with the same options go through one command.
static void place_under_aces_rules_gives_every_recorded_placement(void **state) {
    (void)state;
    check_status(
        "{ echo names; sed 1d \"$REF/traces/placement.csv\" | LC_ALL=C sort; } >sorted.csv;"
        "sed 1d sorted.csv | cut -d, -f1-3 | uniq | while IFS=, read setup scale slide; do"
        " grep \"^$setup,$scale,$slide,\" sorted.csv | cut -d, -f4 |"
        " acdream place - --rules ace --json --setup $setup --scale $scale"
        "  $([ $slide = 1 ] || echo --no-slide); done; true",
        "", 0);
    csv_rows rows = rows_open("sorted.csv");
    for (char *rest = out; rows_next(&rows);)
        check_placement(&rows, next_piece(&rest, '\n'));
    assert_int_equal(rows.number, 404);
}

static void scenery_prints_the_recorded_table_to_the_byte(void **state) {
    (void)state;
    check_status("cd \"$REF/vectors\"; acdream scenery $(sed 1d scenery.csv | cut -d, -f1 | uniq) |"
                 " cmp - scenery.csv",
                 "", 0);
    check_status("acdream scenery 0x0143010B", "", 0);
    assert_string_equal(out, "landblock,model,x,y,z,qw,qx,qy,qz,scale\n");
    check_refused("acdream scenery 0xA9B4 0x1111", "", "no landblock 0x1111");
}

static void check_inspect_and_bench_answer_in_json(void **state) {
    (void)state;
    check_status("acdream check --json", "", 0);
    assert_true(number("records") > 300 && member("faults")->kind == JSON_ARRAY);
    check_status("acdream inspect 0x02000001 --json", "", 0);
    parsed(out);
    check_refused("acdream inspect 0x0200FFFF", "", "0x0200FFFF");
    const char *bench = "acdream bench \"$REF/traces/slope_steep_up.slant.csv\" --seconds 0 --json";
    check_status(bench, "", 0);
    assert_true(number("ticks_per_second") > 0);
    check_status(
        "acdream bench \"$REF/traces/slope_steep_up.slant.csv\" --seconds 0 --rules retail", "", 1);
}

static void help_has_examples_and_bad_usage_is_status_2(void **state) {
    (void)state;
    check_status("for c in walk replay place check inspect scenery bench; do"
                 " acdream $c --help | grep -q \"acdream $c\" && acdream help $c | grep -q ^Example"
                 " || exit 1; done",
                 "", 0);
    check_status("acdream --version", "", 0);
    assert_contains(out, acd_version());
    check_status("acdream", "", 2);
    check_refused("acdream wlak", "", "did you mean walk");
    check_refused("acdream walk", "", "usage: acdream walk");
    check_refused("acdream check some/folder", "", "--dat DIR");
    check_refused("acdream inspect 0xA9B4", "", "its terrain is 0xA9B4FFFF");
    check_refused("acdream place balcony", "", "did you mean house_balcony?");
    check_refused("acdream place 42.1N, 33.6E", "", "quote");
    check_refused("acdream place beach --jsno", "", "did you mean --json");
    check_refused("acdream place beach --scale", "", "needs a value");
    check_refused("acdream place beach --rules fast", "", "retail, ace or arcade");
    check_refused("acdream place beach --run-skill many", "", "--run-skill");
    check_refused("acdream place beach --setup 0x0200FFFF", "", "0x0200FFFF");
    check_refused("acdream walk - --trace absent/run.csv", "at beach\n", "absent/run.csv");
}

static void bad_data_files_give_one_message_and_status_2(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"rm client_cell_1.dat", "client_cell_1.dat"},
        {": >client_portal.dat", "client_portal.dat"},
        {"head -c 50000 \"$DEMO/client_portal.dat\" >client_portal.dat", "incomplete"},
        {"yes | head -c 9000 >client_cell_1.dat", "client_cell_1.dat"},
        {"mv client_cell_1.dat x; mv client_portal.dat client_cell_1.dat; mv x client_portal.dat",
         "under the wrong name"},
        {"cd ..; rm -r data", "data"}};
    static const char *const commands[] = {"walk -", "place beach", "scenery 0xA9B4"};
    for (size_t i = 0; i < COUNT_OF(rows) * COUNT_OF(commands); i++) {
        char line[512];
        snprintf(line, sizeof line,
                 "rm -rf data; cp -r \"$DEMO\" data; (cd data; %s); acdream %s --dat data",
                 rows[i / 3][0], commands[i % 3]);
        check_refused(line, "at beach\n", rows[i / 3][1]);
    }
}

static void a_damaged_record_is_named_and_the_rest_of_the_world_works(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    uint32_t room = wb_house(w, v3(60, 60, WB_GROUND), 0);
    wb_cell_record(w, room, &room, sizeof room);
    wb_save(w, "damaged");
    check_status("export ACDREAM_DAT_DIR=damaged; acdream check --json", "", 1);
    assert_int_equal(member("faults")->count, 1);
    check_status("acdream walk - --dat damaged",
                 "at 0xA9B40025 [100 100 20]\nto 0xA9B40025 [110 100 20]\n", 0);
    assert_contains(err, "0xA9B40100");
    check_status("acdream place '0xA9B40100 [60 60 20]' --dat damaged", "", 2);
    check_status("export ACDREAM_DAT_DIR=damaged; acdream check --dat \"$DEMO\"", "", 0);
}

static void audit_lists_cells_and_its_faults_set_the_status(void **state) {
    (void)state;
    check_status("acdream audit 0x0143 0xC7A9 --from dungeon_hall --json", "", 0);
    assert_int_equal(member("reachable_cells")->count, 31);
    assert_string_equal(member("unreachable_cells")->items[0].text, "0xC7A90100");
    assert_int_equal(member("findings")->count, 0);
    check_status("acdream audit - --part 2/2 --json", "0x0143\n0xC7A9 # the sea\n", 0);
    assert_int_equal(member("reachable_cells")->count, 0);
    check_status("acdream audit all --only-spawns --spawns - --json", "0x01430100 [20 -10 0]", 1);
    assert_string_equal(json_get(member("findings")->items, "right_cell")->text, "0x0143010B");
    check_status("acdream audit 0xA9B4 | grep -q '36 of 63 rooms, and 27 are windows'", "", 0);
    check_refused("acdream audit 0x1234", "", "no landblock 0x1234");
    check_refused("acdream audit 0x0143 --part 3/2", "", "--part");
}

static void a_nav_file_is_exported_checked_followed_and_drawn(void **state) {
    (void)state;
    check_status("acdream route dungeon_entrance dungeon_pit_bottom --out way.nav", "", 0);
    check_status("acdream nav way.nav --out same.nav && cmp way.nav same.nav", "", 0);
    check_status("acdream walk way.nav --json", "", 0);
    assert_string_equal(member("cell")->text, "0x01430103");
    check_refused("head -n 10 way.nav | acdream nav - --out same.nav", "", "standard input:11: ");
    check_status("cmp way.nav same.nav", "", 0);
    check_status("acdream map 0x0143 --size 300 --out bare.png --json", "", 0);
    assert_near(number("floors"), 2, 0);
    check_status("acdream map 0x0143 --size 300 --route way.nav --out way.png", "", 0);
    assert_string_equal(err, "");
    check_status("head -c 4 way.png | grep -q PNG && ! cmp -s bare.png way.png", "", 0);
    check_refused("acdream map 0x0143", "", "--out");
    check_refused("acdream map 0x0143 --out way.svg", "", "end the name in .png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walk_reports_the_cells_entered_and_where_it_ended),
        cmocka_unit_test(script_lines_do_what_they_say),
        cmocka_unit_test(a_script_that_cannot_go_on_ends_with_status_1_and_its_line),
        cmocka_unit_test(a_bad_script_line_is_named_before_anything_runs),
        cmocka_unit_test(options_choose_the_skills_the_body_and_the_scene),
        cmocka_unit_test(a_walk_replays_and_its_inputs_alone_give_the_whole_trace_again),
        cmocka_unit_test(replay_explains_the_first_tick_that_differs),
        cmocka_unit_test(explain_and_the_indoor_probe_say_what_was_tried),
        cmocka_unit_test(place_says_where_a_body_ends_up_or_why_not),
        cmocka_unit_test(place_under_aces_rules_gives_every_recorded_placement),
        cmocka_unit_test(scenery_prints_the_recorded_table_to_the_byte),
        cmocka_unit_test(check_inspect_and_bench_answer_in_json),
        cmocka_unit_test(audit_lists_cells_and_its_faults_set_the_status),
        cmocka_unit_test(a_nav_file_is_exported_checked_followed_and_drawn),
        cmocka_unit_test(help_has_examples_and_bad_usage_is_status_2),
        cmocka_unit_test(bad_data_files_give_one_message_and_status_2),
        cmocka_unit_test(a_damaged_record_is_named_and_the_rest_of_the_world_works),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
