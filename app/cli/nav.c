// `nav`: checking and mending VTank routes.
#include "cli/cli.h"

#include <string.h>

typedef struct {
    app_context *context;
    const char *path;
    acd_nav *nav, *mended;
    size_t faults, faults_left, unchecked;
    buffer json; // The answer for this file, so far.
} nav_checker;

static bool is_fault(const acd_nav_problem *problem) {
    return problem->verdict != ACD_NAV_SKIPPED && problem->verdict != ACD_NAV_UNCHECKED;
}

static void count_fault(void *count, const acd_nav_problem *problem) {
    if (is_fault(problem))
        ++*(size_t *)count;
}

static const char *remedy(acd_nav_verdict verdict) {
    if (verdict == ACD_NAV_MENDED)
        return "there is a way round";
    if (verdict == ACD_NAV_DROPPED)
        return "nobody can stand there, so mending drops it";
    return "no way round was found that the file can hold";
}

static const char *explain(const acd_nav_problem *p, char text[1400]) {
    char leg[64];
    snprintf(leg, sizeof leg, p->from == p->to ? "node %u" : "the leg from node %u to node %u",
             p->from + 1, p->to + 1);
    if (p->verdict == ACD_NAV_SKIPPED)
        snprintf(text, 1400, "%s is skipped: %s needs a server", leg, p->reason);
    else if (p->verdict == ACD_NAV_UNCHECKED)
        snprintf(text, 1400, "%s is not checked: it relies on a node that needs a server", leg);
    else
        snprintf(text, 1400, "%s fails: %s; %s", leg, p->reason, remedy(p->verdict));
    return text;
}

static void print_problem(void *user, const acd_nav_problem *p) {
    static const char *const VERDICTS[] = {"skipped", "unchecked", "mended", "dropped", "unmended"};
    static_assert(COUNT_OF(VERDICTS) == ACD_NAV_UNMENDED + 1, "a name for each verdict");
    nav_checker *c = user;
    char text[1400];
    count_fault(&c->faults, p);
    if (p->verdict == ACD_NAV_UNCHECKED)
        c->unchecked++;
    if (c->context->json) {
        json_begin_object(&c->json, NULL);
        json_put_string(&c->json, "verdict", VERDICTS[p->verdict]);
        json_put_integer(&c->json, "from", p->from + 1);
        json_put_integer(&c->json, "to", p->to + 1);
        json_put_integer(&c->json, "line", p->line);
        json_put_cell_and_pos(&c->json, &p->position);
        json_put_string(&c->json, "message", explain(p, text));
        json_end_object(&c->json);
        return;
    }
    print_plain(stdout, c->path);
    printf(":%u: ", p->line);
    print_plain(stdout, explain(p, text));
    putchar('\n');
    if (is_fault(p) && p->position.cell)
        printf("    the body got to %s\n", acd_format_loc(&p->position, text));
}

static bool has_point(const acd_nav *nav) {
    acd_nav_follower *follower;
    bool walkable = acd_nav_follower_create(nav, NULL, &follower, NULL) == ACD_OK;
    acd_nav_follower_free(follower);
    return walkable;
}

// One way round may end in another spot than the old leg did, so a mended file is mended again.
static acd_status check(nav_checker *c, acd_error *error) {
    enum {
        MOST_ROUNDS = 3
    };
    acd_world *world = c->context->world;
    acd_player_options player = {.body = c->context->body, .scene = c->context->scene};
    if (!has_point(c->nav))
        return ACD_OK;
    acd_status status = acd_nav_check(world, c->nav, &player, print_problem, c, &c->mended, error);
    c->faults_left = c->faults;
    for (int round = 1;
         status == ACD_OK && c->faults_left > 0 && round <= MOST_ROUNDS && has_point(c->mended);
         round++) {
        acd_nav *again;
        c->faults_left = 0;
        status =
            acd_nav_check(world, c->mended, &player, count_fault, &c->faults_left, &again, error);
        bool keep = status == ACD_OK && c->faults_left > 0 && round < MOST_ROUNDS;
        acd_nav_free(keep ? c->mended : again);
        c->mended = keep ? again : c->mended;
    }
    return status;
}

static size_t count_points(const acd_nav *nav) {
    size_t count = 0;
    // What a mend adds comes from no line of the file.
    for (const acd_nav_node *node = nav->nodes; node < nav->nodes + nav->count; node++)
        if (node->line && (node->type == ACD_NODE_POINT || node->type == ACD_NODE_CHECKPOINT))
            count++;
    return count;
}

static size_t count_dropped(const nav_checker *c) {
    return c->faults > 0 ? count_points(c->nav) - count_points(c->mended) : 0;
}

// A stray point or two is a slip of the recorder. More says that the world is the wrong one.
static bool drops_too_much(const nav_checker *c) {
    size_t points = count_points(c->nav), dropped = count_dropped(c);
    return dropped * 2 > points || (dropped > 2 && dropped * 5 > points);
}

static const char *explain_dropping(const nav_checker *c, char text[160]) {
    snprintf(text, 160,
             "mending would drop %zu of the %zu points, so the data files probably lack the place",
             count_dropped(c), count_points(c->nav));
    return text;
}

static const char *const KINDS[] = {"", "circular", "linear", "follow", "once"};
static_assert(COUNT_OF(KINDS) == ACD_NAV_ONCE + 1, "a name for each kind of route");

static acd_status end_json(nav_checker *c, acd_error *error) {
    json_end_array(&c->json);
    json_put_string(&c->json, "kind", KINDS[c->nav->kind]);
    json_put_integer(&c->json, "nodes", (int64_t)c->nav->count);
    json_put_integer(&c->json, "faults", (int64_t)c->faults);
    json_put_integer(&c->json, "unchecked", (int64_t)c->unchecked);
    json_put_integer(&c->json, "faults_when_mended", (int64_t)c->faults_left);
    return print_json(&c->json, error);
}

static void print_summary(const nav_checker *c, const char *out) {
    print_plain(stdout, c->path);
    printf(": %s, %zu node%s: ", KINDS[c->nav->kind], c->nav->count, plural(c->nav->count));
    char why[160];
    if (c->unchecked > 0)
        printf("%zu leg%s not checked; ", c->unchecked, plural(c->unchecked));
    if (c->faults == 0 && c->unchecked > 0)
        puts("no other fails");
    else if (c->faults == 0)
        puts(has_point(c->nav) ? "no leg fails" : "there is nothing to walk");
    else if (drops_too_much(c))
        printf("%zu failure%s; %s\n", c->faults, plural(c->faults), explain_dropping(c, why));
    else
        printf("%zu failure%s, and %zu once mended%s\n", c->faults, plural(c->faults),
               c->faults_left,
               !out && c->faults_left < c->faults ? "; --out FILE writes the mended route" : "");
}

static acd_status check_file(nav_checker *c, const char *out, acd_error *error) {
    acd_status status = acd_nav_read(c->path, &c->nav, error);
    if (status != ACD_OK)
        return status;
    json_begin_object(&c->json, NULL);
    json_put_string(&c->json, "file", c->path);
    json_begin_array(&c->json, "problems");
    status = check(c, error);
    if (status == ACD_OK && drops_too_much(c)) // That is no mend.
        c->faults_left = c->faults;
    if (status == ACD_OK && c->context->json)
        status = end_json(c, error);
    else if (status == ACD_OK)
        print_summary(c, out);
    if (status != ACD_OK || !out)
        return status;
    char why[160];
    if (drops_too_much(c))
        return error_set(error, ACD_ERROR_NOT_FOUND, "%s is not written: %s", out,
                         explain_dropping(c, why));
    return acd_nav_write(c->faults > 0 ? c->mended : c->nav, out, error);
}

static acd_status prepare(nav_checker *c, const arguments *args, const char *out,
                          acd_error *error) {
    if (out && (args->count > 1 || file_is_standard_stream(out)))
        return error_set(error, ACD_ERROR_ARGUMENT, "--out names one file, for one route");
    return app_context_read_scene(c->context, args, error);
}

static int run(app_context *context, const arguments *args) {
    nav_checker c = {.context = context};
    acd_error error;
    const char *out = option_text(args, "out");
    bool ready = prepare(&c, args, out, &error) == ACD_OK;
    int worst = ready ? EXIT_YES : complain(&error);
    for (int i = 0; ready && i < args->count; i++) {
        c.path = args->words[i];
        c.faults = c.faults_left = c.unchecked = 0;
        acd_status status = check_file(&c, out, &error);
        int exit_status = app_context_answer(context, status, &error, c.faults == 0);
        buffer_free(&c.json);
        worst = exit_status > worst ? exit_status : worst;
        acd_nav_free(c.nav);
        acd_nav_free(c.mended);
        c.nav = c.mended = NULL;
    }
    return worst;
}

static const option OPTIONS[] = {
    {"out", "FILE", "write the route, mended where it fails", ROLE_OUTPUT, ACD_FORMAT_NAV},
    SCENE_OPTION,
    {NULL, NULL, NULL}};

const command NAV_COMMAND = {
    .name = "nav",
    .usage = "FILE.nav... [--out FILE]",
    .summary = "Check VTank routes by walking them, and mend one",
    .details =
        "It runs straight from point to point, as VTank does, and names each leg that fails.\n"
        "walk follows a .nav file, map --route draws one, and route --out writes one.\n\n"
        "Example:\n"
        "  acdream nav hunt.nav --dat ~/ac --run-skill 300 --out hunt-mended.nav",
    .least_words = 1,
    .most_words = ANY_NUMBER,
    .word_role = ROLE_POSITIONS,
    .options = {OPTIONS},
    .run = run};
