// Routes within .met and .af files, and the edits that need no world.
#include "os/file.h"
#include "support/test.h"

#include <acdream/acdream.h>

#include <string.h>

// A bar stands for a line end.
#define MET_HEAD "1|CondAct|5|CType|AType|CData|AData|State|n|n|n|n|n|"
#define DOOR_ROUTE "74|door|1|uTank2 NAV 1.2|4|1|0|33.825|42.07125|0.391666666666667|0|"
#define MET_BEFORE                                                                                 \
    MET_HEAD                                                                                       \
    "2|i|1|i|3|i|0|TABLE|2|K|V|n|n|3|i|13|TABLE|2|k|v|n|n|1|s|x|ba|8|<a>|<b>i|4|ba|0|i|4|ba|"
#define MET_AFTER                                                                                  \
    "s|Caf\xE9|i|4|i|4|s||ba|"                                                                     \
    "48|door|1|uTank2 NAV 1.2|1|1|4|1|2|3|0||"                                                     \
    "s|Last|"

#define AF_STATE "~~ NAV: no once|STATE: {Default} ~~ {|\tIF: Always|\t\tDO: EmbedNav a {a}|~~ }|"
static const char EVERY_NODE[] = "NAV: nav0 circular ~~ {|"
                                 "\tpnt 33.825 42.07125 2.08333134651184E-05|"
                                 "\tprt 1 2 3 80000288|"
                                 "\trcl 1 2 3 {Primary Portal Recall}|"
                                 "\tpau 1 2 3 1500|"
                                 "\tcht 1 2 3 {{{a}} b}}}|"
                                 "\tvnd 1 2 3 7C95B01C {}|"
                                 "\tptl 1 2 3 4 5 6 14 {Caf\xE9}|"
                                 "\ttlk 1 2 3 4 5 6 37 {Town Crier}|"
                                 "\tchk 1 2 3|"
                                 "\tjmp 1 2 3 90 {True} 0.00004|"
                                 "~~ }|";

static acd_error error;

static test_path scratch(const char *name) {
    return path_in(scratch_folder("metas").text, name);
}

static buffer with_line_ends(const char *text, const char *line_end) {
    buffer bytes = {0};
    buffer_add(&bytes, "", 0);
    for (; *text; text++)
        buffer_text(&bytes, *text == '|' ? line_end : (char[]){*text, 0});
    return bytes;
}

static acd_status try_reading(const char *name, const char *text, const char *line_end,
                              acd_nav_file **file) {
    buffer bytes = with_line_ends(text, line_end);
    assert_ok(acd_write_file(scratch(name).text, bytes.bytes, bytes.size, &error), &error);
    buffer_free(&bytes);
    return acd_nav_file_read(scratch(name).text, file, &error);
}

// Under a name that does not give the format away.
static acd_nav_file *file_of(const char *text, const char *line_end) {
    acd_nav_file *file;
    assert_ok(try_reading("in", text, line_end, &file), &error);
    return file;
}

static void assert_file_is(const char *name, const char *text, const char *line_end) {
    buffer wanted = with_line_ends(text, line_end), written = {0};
    assert_ok(file_read(scratch(name).text, &written, &error), &error);
    assert_string_equal(written.bytes, wanted.bytes);
    buffer_free(&wanted);
    buffer_free(&written);
}

static void assert_written_as(const acd_nav_file *file, const char *text, const char *line_end) {
    assert_ok(acd_nav_file_write(file, scratch("out").text, &error), &error);
    assert_file_is("out", text, line_end);
}

static void a_metas_routes_are_found_in_nested_lists_and_replaced_alone(void **state) {
    (void)state;
    const char *line_ends[] = {"\r\n", "\n"};
    for (int i = 0; i < 2; i++) {
        acd_nav_file *file = file_of(MET_BEFORE DOOR_ROUTE MET_AFTER, line_ends[i]);
        const acd_nav_entry *first = acd_nav_file_get(file, 0), *second = acd_nav_file_get(file, 1);
        assert_null(acd_nav_file_get(file, 2));
        assert_string_equal(first->name, "door");
        assert_string_equal(first->state, "Café");
        assert_int_equal(first->line, 52);
        assert_string_equal(second->state, "Last");
        assert_string_equal(second->nav->nodes[0].text, "");
        size_t index;
        assert_int_equal(acd_nav_file_find(file, "DOOR", &index, &error), ACD_ERROR_ARGUMENT);
        assert_contains(error.message, "routes 1 and 2 differ");
        assert_int_equal(acd_nav_file_find(file, NULL, &index, NULL), ACD_ERROR_ARGUMENT);
        assert_int_equal(acd_nav_file_find(file, "3", &index, NULL), ACD_ERROR_ARGUMENT);
        assert_ok(acd_nav_file_find(file, "2", &index, &error), &error);
        assert_int_equal(index, 1);
        assert_written_as(file, MET_BEFORE DOOR_ROUTE MET_AFTER, line_ends[i]);

        acd_nav_node nodes[] = {{.at = {1, 2, 3}}, {ACD_NODE_CHAT, .text = "é"}};
        assert_ok(acd_nav_file_replace(
                      file, 0, &(acd_nav){ACD_NAV_LINEAR, .count = 2, .nodes = nodes}, &error),
                  &error);
        assert_written_as(
            file, MET_BEFORE "64|door|2|uTank2 NAV 1.2|2|2|0|1|2|3|0|4|0|0|0|0|é|" MET_AFTER,
            line_ends[i]);
        acd_nav_file_free(file);
    }
}

static void every_node_survives_all_three_formats(void **state) {
    (void)state;
    acd_nav_file_free(file_of(EVERY_NODE, "\n"));
    const char *names[] = {"in", "a.met", "a.nav", "a.af"};
    for (int i = 0; i < 3; i++) {
        acd_nav *nav;
        assert_ok(acd_nav_read(scratch(names[i]).text, &nav, &error), &error);
        assert_int_equal(nav->nodes[2].id, 48);
        assert_string_equal(nav->nodes[4].text, "{a} b}");
        assert_near(nav->nodes[6].object_at.north, 5, 0);
        assert_true(nav->nodes[6].flag && nav->nodes[9].flag);
        assert_ok(acd_nav_write(nav, scratch(names[i + 1]).text, &error), &error);
        acd_nav_free(nav);
    }
    assert_file_is("a.af", EVERY_NODE, "\r\n");

    acd_nav follow = {ACD_NAV_FOLLOW, 0x50000001, "Some Leader"}, *again;
    for (int i = 1; i < 4; i++) {
        assert_ok(acd_nav_write(&follow, scratch(names[i]).text, &error), &error);
        assert_ok(acd_nav_read(scratch(names[i]).text, &again, &error), &error);
        assert_string_equal(again->target, follow.target);
        assert_int_equal(again->target_id, follow.target_id);
        acd_nav_free(again);
    }
}

static void what_an_af_file_cannot_hold_is_refused(void **state) {
    (void)state;
    const acd_nav_node bad[] = {{ACD_NODE_CHAT, .text = "a ~~ b"}, {ACD_NODE_RECALL, .id = 4907}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        acd_nav nav = {ACD_NAV_ONCE, .count = 1, .nodes = &bad[i]};
        assert_int_equal(acd_nav_write(&nav, scratch("never.af").text, &error), ACD_ERROR_ARGUMENT);
        assert_contains(error.message, "node 1: an .af file cannot hold");
        assert_false(file_exists(scratch("never.af").text));
    }
}

static void an_af_route_is_replaced_with_its_comments_and_spelling_kept(void **state) {
    (void)state;
    acd_nav_file *file =
        file_of(AF_STATE "NAV: a once ~~ {|\tpnt 1.0  2.0 3.0 ~~ start|\t~~ stairs|\tpnt 4 5 6 ~~ "
                         "gone||\tpnt 7 8 9|~~ }|NAV: b once|\tchk 1 1 1",
                "\r\n");
    const acd_nav *old = acd_nav_file_get(file, 0)->nav;
    acd_nav_node nodes[] = {old->nodes[0], {.at = {0.5, 0, 0}}, old->nodes[2]};
    assert_ok(acd_nav_file_replace(file, 0, &(acd_nav){ACD_NAV_LINEAR, .count = 3, .nodes = nodes},
                                   &error),
              &error);
    nodes[0] = acd_nav_file_get(file, 1)->nav->nodes[0];
    assert_ok(
        acd_nav_file_replace(file, 1, &(acd_nav){ACD_NAV_ONCE, .count = 2, .nodes = nodes}, &error),
        &error);
    assert_written_as(file,
                      AF_STATE
                      "NAV: a linear ~~ {|\tpnt 1.0  2.0 3.0 ~~ start|\tpnt 0.5 0 0|\t~~ stairs|~~ "
                      "gone||\tpnt 7 8 9|~~ }|NAV: b once|\tchk 1 1 1|\tpnt 0.5 0 0|",
                      "\r\n");
    acd_nav_file_free(file);
}

#define MOVED "STATE: {s}|\tDO: EmbedNav a {a} {0 -1 1 0 10 20 0.5}|NAV: a once|\tpnt 1 2 3|"

static void a_rules_transform_moves_its_route_and_is_undone_in_writing(void **state) {
    (void)state;
    acd_nav_file *file = file_of(MOVED, "\n");
    acd_nav_node nodes[] = {acd_nav_file_get(file, 0)->nav->nodes[0], {.at = {5, 24, 6.5}}};
    assert_memory_equal(&nodes[0].at, (&(acd_map_point){8, 21, 3.5}), sizeof(acd_map_point));
    assert_ok(
        acd_nav_file_replace(file, 0, &(acd_nav){ACD_NAV_ONCE, .count = 2, .nodes = nodes}, &error),
        &error);
    assert_written_as(file, MOVED "\tpnt 4 5 6|", "\n");
    acd_nav_file_free(file);
}

static void damage_names_its_line(void **state) {
    (void)state;
    const char *cases[][3] = {
        {"a.met", "", "a.met:1: a VTank meta begins"},
        {"a.met", MET_HEAD "1|i|1|i|4|i|0|ba|75|door|1|uTank2 NAV 1.2|4|0|s|D|",
         "a.met:24: the route has 0 nodes, not 1"},
        {"a.met", MET_HEAD "1|i|1|i|4|i|0|ba|30|door|0|uTank2 NAV 1.2|4|0|s|D|",
         "a.met:22: the route that follows has 31 characters, not 30"},
        {"a.met", MET_HEAD "1|i|1|i|4|i|0|s|x|s|D|", "a.met:21: a route begins with ba"},
        {"a.met", MET_HEAD "0|i|", "a.met:15: \"i\" follows the last rule"},
        {"a.met", MET_HEAD "2000000000|", "a.met:14: the number of rows cannot be"},
        {"a.af", "|", "a.af:1: the file is empty"},
        {"a.af", "NAV: a twice|", "a.af:1: NAV: is followed by"},
        {"a.af", "NAV: a once|\tpnt 1 2|", "a.af:2: the height is missing"},
        {"a.af", "NAV: a once|\tpnt 1 2 3 4|", "a.af:2: \"4\" follows"},
        {"a.af", "NAV: a once||\tcht 1 2 3 {a ~~ b}|",
         "a.af:3: the chat text has no closing brace"},
        {"a.af", "NAV: a once|\trcl 1 2 3 {Home}|", "a.af:2: the spell must be"},
        {"a.af", "NAV: a follow|", "no flw line"},
        {"a.af", "STATE: {s}|NAV a once|\tpnt 1 2 3|", "a.af:3: \"pnt\" is in no NAV: section"}};
    acd_nav_file *file;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(try_reading(cases[i][0], cases[i][1], "\r\n", &file), ACD_ERROR_FORMAT);
        assert_null(file);
        assert_contains(error.message, cases[i][2]);
    }
    char cut[] = MET_BEFORE DOOR_ROUTE MET_AFTER;
    *strrchr(cut, '|') = 0;
    for (char *end = strrchr(cut, '|'); end; end = strrchr(cut, '|')) {
        *end = 0;
        assert_int_equal(try_reading("a.met", cut, "\r\n", &file), ACD_ERROR_FORMAT);
    }
}

static void a_reversed_route_pauses_where_it_did(void **state) {
    (void)state;
    acd_nav_node nodes[] = {{.line = 1},
                            {ACD_NODE_PAUSE, .line = 2},
                            {ACD_NODE_USE, 26, .line = 3},
                            {.line = 4},
                            {ACD_NODE_CHAT, .text = "/ub jumpw 100"}};
    acd_nav nav = {ACD_NAV_ONCE, .count = 5, .nodes = nodes}, *slice, *reversed, *joined;
    assert_int_equal(acd_nav_reverse(&nav, &reversed, &error), ACD_ERROR_ARGUMENT);
    assert_contains(error.message, "node 5 is a jump");
    assert_int_equal(acd_nav_slice(&nav, 2, 4, &slice, NULL), ACD_ERROR_ARGUMENT);
    assert_ok(acd_nav_slice(&nav, 0, 4, &slice, &error), &error);
    assert_ok(acd_nav_reverse(slice, &reversed, &error), &error);
    assert_ok(acd_nav_join(slice, reversed, &joined, &error), &error);
    assert_int_equal(joined->count, 8);
    for (size_t i = 0; i < 8; i++)
        assert_int_equal(joined->nodes[i].line, "12344312"[i] - '0');
    acd_nav_free(slice);
    acd_nav_free(reversed);
    acd_nav_free(joined);
}

static void opening_nodes_stay_where_they_happen_and_two_reversals_undo_each_other(void **state) {
    (void)state;
    const acd_nav_node nodes[] = {{ACD_NODE_PAUSE, .line = 1},
                                  {ACD_NODE_CHAT, .line = 2},
                                  {.line = 3},
                                  {.line = 4},
                                  {ACD_NODE_PAUSE, .line = 5},
                                  {.line = 6},
                                  {ACD_NODE_PAUSE, .line = 7}};
    static const struct {
        acd_nav_kind kind;
        const char *lines;
    } rows[] = {{ACD_NAV_ONCE, "1267453"},
                {ACD_NAV_LINEAR, "7645312"},
                {ACD_NAV_CIRCULAR, "1245367"},
                {ACD_NAV_LINEAR, "12"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        acd_nav *once, *twice, nav = {rows[i].kind, .count = strlen(rows[i].lines), .nodes = nodes};
        assert_ok(acd_nav_reverse(&nav, &once, &error), &error);
        assert_ok(acd_nav_reverse(once, &twice, &error), &error);
        assert_int_equal(twice->count, nav.count);
        for (size_t k = 0; k < nav.count; k++) {
            assert_int_equal(once->nodes[k].line, rows[i].lines[k] - '0');
            assert_int_equal(twice->nodes[k].line, k + 1);
        }
        acd_nav_free(once);
        acd_nav_free(twice);
    }
}

static void a_splice_adds_replaces_and_deletes(void **state) {
    (void)state;
    const acd_nav_node nodes[] = {
        {.line = 1}, {.line = 2}, {ACD_NODE_PAUSE, .milliseconds = 1500, .line = 3}};
    const acd_nav nav = {ACD_NAV_ONCE, .count = 2, .nodes = nodes};
    static const struct {
        size_t first, count, added;
        const char *lines;
    } rows[] = {{0, 0, 1, "312"}, {2, 0, 1, "123"}, {1, 1, 1, "13"}, {0, 2, 0, ""}};
    acd_nav *made;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_ok(acd_nav_splice(&nav, rows[i].first, rows[i].count, &nodes[2], rows[i].added,
                                 &made, NULL),
                  NULL);
        assert_int_equal(made->count, strlen(rows[i].lines));
        for (size_t k = 0; k < made->count; k++)
            assert_int_equal(made->nodes[k].line, rows[i].lines[k] - '0');
        acd_nav_free(made);
    }
    assert_int_equal(acd_nav_splice(&nav, 2, 1, NULL, 0, &made, NULL), ACD_ERROR_ARGUMENT);
    assert_string_equal(acd_nav_describe_node(&nodes[2], (char[ACD_NODE_TEXT]){0}),
                        "pausing for 1.5 s");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_metas_routes_are_found_in_nested_lists_and_replaced_alone),
        cmocka_unit_test(every_node_survives_all_three_formats),
        cmocka_unit_test(what_an_af_file_cannot_hold_is_refused),
        cmocka_unit_test(an_af_route_is_replaced_with_its_comments_and_spelling_kept),
        cmocka_unit_test(a_rules_transform_moves_its_route_and_is_undone_in_writing),
        cmocka_unit_test(damage_names_its_line),
        cmocka_unit_test(a_reversed_route_pauses_where_it_did),
        cmocka_unit_test(opening_nodes_stay_where_they_happen_and_two_reversals_undo_each_other),
        cmocka_unit_test(a_splice_adds_replaces_and_deletes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
