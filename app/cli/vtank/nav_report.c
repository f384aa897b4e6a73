#include "cli/vtank/nav_report.h"

const char *const FILE_VERDICT_NAMES[] = {"empty",    "passes", "unchecked", "no_data",
                                          "mendable", "fails",  "unreadable"};

typedef struct {
    const nav_request *request;
    const char *path;
    acd_nav_file *file;
    nav_report *report;
    buffer routes, problems; // As the items of JSON arrays.
    size_t index;            // Of the route that is being checked.
    const acd_nav_entry *entry;
    nav_counts counts;
    acd_nav *mended, *thinned;
    acd_nav_needs *needs;   // Or NULL.
    size_t points, dropped; // Of the routes that the data files lack.
    bool has_data;          // For any route.
} nav_checker;

// ---- Words

static void add_title(const nav_checker *c) {
    buffer *out = &c->report->text;
    const acd_nav *nav = c->entry->nav;
    add_plain(out, c->path);
    if (acd_nav_file_format(c->file) != ACD_FORMAT_NAV) {
        buffer_format(out, ":%u: route %zu, \"", c->entry->line, c->index + 1);
        add_plain(out, c->entry->name);
        buffer_text(out, *c->entry->state ? "\" in state \"" : "");
        add_plain(out, c->entry->state);
        buffer_text(out, "\"");
    }
    buffer_format(out, ": %s, %zu node%s", nav_kind_name(nav->kind), nav->count,
                  plural(nav->count));
}

static void begin_route_json(nav_checker *c) {
    json_begin_object(&c->routes, NULL);
    json_put_integer(&c->routes, "route", (int64_t)c->index + 1);
    json_put_string(&c->routes, "name", c->entry->name);
    json_put_string(&c->routes, "state", c->entry->state);
    json_put_integer(&c->routes, "line", c->entry->line);
    json_put_string(&c->routes, "kind", nav_kind_name(c->entry->nav->kind));
}

static void put_counts(buffer *out, const nav_counts *counts) {
    json_put_string(out, "verdict", FILE_VERDICT_NAMES[counts->verdict]);
    json_put_integer(out, "nodes", (int64_t)counts->nodes);
    json_put_integer(out, "faults", (int64_t)counts->faults);
    json_put_integer(out, "unchecked", (int64_t)counts->unchecked);
    json_put_integer(out, "skipped", (int64_t)counts->skipped);
    json_put_integer(out, "faults_when_mended", (int64_t)counts->faults_left);
}

static void put_array(buffer *out, const char *key, const buffer *items) {
    json_begin_array(out, key);
    out->failed |= items->failed;
    if (items->size > 0)
        buffer_add(out, items->bytes, items->size);
    json_end_array(out);
}

// ---- Problems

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

static void note_problem(void *user, const acd_nav_problem *p) {
    static const char *const VERDICTS[] = {"skipped", "unchecked", "mended", "dropped", "unmended"};
    static_assert(COUNT_OF(VERDICTS) == ACD_NAV_UNMENDED + 1, "a name for each verdict");
    nav_checker *c = user;
    char text[1400];
    count_fault(&c->counts.faults, p);
    if (p->verdict == ACD_NAV_UNCHECKED)
        c->counts.unchecked++;
    if (p->acts)
        c->counts.skipped++;
    if (c->request->context->json) {
        json_begin_object(&c->problems, NULL);
        json_put_string(&c->problems, "verdict", VERDICTS[p->verdict]);
        json_put_integer(&c->problems, "route", (int64_t)c->index + 1);
        json_put_integer(&c->problems, "from", p->from + 1);
        json_put_integer(&c->problems, "to", p->to + 1);
        json_put_integer(&c->problems, "line", p->line);
        json_put_cell_and_pos(&c->problems, &p->position);
        json_put_string(&c->problems, "message", explain(p, text));
        json_end_object(&c->problems);
        return;
    }
    buffer *out = &c->report->text;
    add_plain(out, c->path);
    buffer_format(out, ":%u: ", p->line);
    add_plain(out, explain(p, text));
    buffer_text(out, "\n");
    if (is_fault(p) && p->position.cell)
        buffer_format(out, "    the body got to %s\n", acd_format_loc(&p->position, text));
}

// ---- One route

// What a mend adds comes from no line of the file.
static size_t count_points(const acd_nav *nav, bool with_added) {
    size_t count = 0;
    for (size_t i = 0; i < nav->count; i++) {
        acd_node_type type = nav->nodes[i].type;
        if ((with_added || nav->nodes[i].line) &&
            (type == ACD_NODE_POINT || type == ACD_NODE_CHECKPOINT))
            count++;
    }
    return count;
}

// A stray point or two is a slip of the recorder. More says that the world is the wrong one.
static bool drops_too_much(const nav_checker *c) {
    size_t points = count_points(c->entry->nav, false);
    size_t dropped = points - count_points(c->mended, false);
    return dropped * 2 > points || (dropped > 2 && dropped * 5 > points);
}

// One way round may end in another spot than the old leg did, so a mended route is mended again.
static acd_status walk_and_mend(nav_checker *c, acd_error *error) {
    enum {
        MOST_ROUNDS = 3
    };
    const app_context *context = c->request->context;
    acd_player_options player = app_context_player(context);
    size_t *left = &c->counts.faults_left;
    acd_status status =
        acd_nav_check(context->world, c->entry->nav, &player, note_problem, c, &c->mended, error);
    *left = c->counts.faults;
    for (int round = 1; status == ACD_OK && *left > 0 && round <= MOST_ROUNDS && !drops_too_much(c);
         round++) {
        acd_nav *again;
        *left = 0;
        status =
            acd_nav_check(context->world, c->mended, &player, count_fault, left, &again, error);
        bool keep = status == ACD_OK && *left > 0 && round < MOST_ROUNDS;
        acd_nav_free(keep ? c->mended : again);
        c->mended = keep ? again : c->mended;
    }
    return status;
}

static file_verdict verdict_of(const nav_checker *c) {
    if (c->counts.faults == 0 && c->counts.unchecked + c->counts.skipped > 0)
        return FILE_UNCHECKED;
    if (c->counts.faults == 0)
        return c->mended ? FILE_PASSES : FILE_EMPTY;
    if (drops_too_much(c))
        return FILE_NO_DATA;
    return c->counts.faults_left > 0 ? FILE_FAILS : FILE_MENDABLE;
}

#define DROPPING                                                                                   \
    "mending would drop %zu of the %zu points, so the data files probably lack the place"

static void add_summary(const nav_checker *c) {
    buffer *out = &c->report->text;
    const nav_counts *n = &c->counts;
    size_t points = count_points(c->entry->nav, false);
    add_title(c);
    buffer_text(out, ": ");
    if (!c->mended) {
        if (c->entry->nav->kind == ACD_NAV_FOLLOW)
            buffer_text(out, "not checked: following a character needs a server\n");
        else
            buffer_text(out, n->nodes > 0 ? "not checked: it has no point to start from\n"
                                          : "there is nothing to walk\n");
        return;
    }
    if (n->skipped > 0)
        buffer_format(out, "%zu node%s not done; ", n->skipped, plural(n->skipped));
    if (n->unchecked > 0)
        buffer_format(out, "%zu leg%s not checked; ", n->unchecked, plural(n->unchecked));
    if (n->faults == 0)
        buffer_text(out, n->unchecked > 0 ? "no other fails" : "no leg fails");
    else if (n->verdict == FILE_NO_DATA)
        buffer_format(out, "%zu failure%s; " DROPPING, n->faults, plural(n->faults),
                      points - count_points(c->mended, false), points);
    else
        buffer_format(out, "%zu failure%s, and %zu once mended", n->faults, plural(n->faults),
                      n->faults_left);
    if (!c->request->out && n->faults_left < n->faults)
        buffer_text(out, "; --out FILE writes the mended route");
    buffer_text(out, "\n");
    if (c->needs)
        add_needs(out, c->needs, c->request->finds_skills);
    if (c->thinned)
        buffer_format(out, "    thinned from %zu nodes to %zu\n", c->mended->count,
                      c->thinned->count);
}

// A leg that failed may pass once the body comes to it another way, so they are counted again.
static acd_status thin_mended(nav_checker *c, acd_error *error) {
    const app_context *context = c->request->context;
    acd_player_options player = app_context_player(context);
    size_t *left = &c->counts.faults_left;
    acd_status status =
        acd_nav_thin(context->world, c->mended, &player, c->request->tolerance, &c->thinned, error);
    if (status != ACD_OK || *left == 0)
        return status;
    *left = 0;
    return acd_nav_check(context->world, c->thinned, &player, count_fault, left, NULL, error);
}

// The route that is written, or else the one that is given.
static const acd_nav *final_route(const nav_checker *c) {
    if (!c->request->out)
        return c->entry->nav;
    return c->thinned ? c->thinned : c->mended;
}

static acd_status find_needs(nav_checker *c, acd_error *error) {
    const nav_request *request = c->request;
    bool is_shown = !request->as_table || request->finds_skills;
    if (!c->mended || c->counts.verdict == FILE_NO_DATA || !is_shown)
        return ACD_OK;
    acd_player_options player = app_context_player(request->context);
    acd_status status =
        acd_nav_find_needs(request->context->world, final_route(c), &player,
                           request->finds_skills ? ACD_NEEDS_SKILLS : 0, &c->needs, error);
    if (status == ACD_OK)
        add_to_file_needs(&c->report->needs, c->needs);
    return status;
}

static acd_status check_route(nav_checker *c, acd_error *error) {
    const acd_nav *nav = c->entry->nav;
    acd_status status = count_points(nav, true) > 0 ? walk_and_mend(c, error) : ACD_OK;
    bool is_written = c->request->out && c->mended && verdict_of(c) != FILE_NO_DATA;
    if (status == ACD_OK && is_written && c->request->thins)
        status = thin_mended(c, error);
    if (status != ACD_OK)
        return status;
    if (!c->mended && (nav->kind == ACD_NAV_FOLLOW || nav->count > 0))
        c->counts.unchecked++;
    c->counts.verdict = verdict_of(c);
    if (c->counts.verdict == FILE_NO_DATA) { // That is no mend.
        c->counts.faults_left = c->counts.faults;
        c->points += count_points(nav, false);
        c->dropped += count_points(nav, false) - count_points(c->mended, false);
    }
    status = find_needs(c, error);
    if (status != ACD_OK)
        return status;
    if (c->request->context->json) {
        begin_route_json(c);
        put_counts(&c->routes, &c->counts);
        if (c->needs)
            put_needs(&c->routes, c->needs, c->request->finds_skills);
        json_end_object(&c->routes);
    } else {
        add_summary(c);
    }
    if (!c->mended || c->counts.verdict == FILE_NO_DATA)
        return ACD_OK;
    c->has_data = true;
    return is_written ? acd_nav_file_replace(c->file, c->index, final_route(c), error) : ACD_OK;
}

static void list_route(nav_checker *c) {
    if (c->request->context->json) {
        begin_route_json(c);
        json_put_integer(&c->routes, "nodes", (int64_t)c->counts.nodes);
        json_end_object(&c->routes);
    } else {
        add_title(c);
        buffer_text(&c->report->text, "\n");
    }
}

static acd_status take_route(nav_checker *c, size_t index, acd_error *error) {
    c->index = index;
    c->entry = acd_nav_file_get(c->file, index);
    c->counts = (nav_counts){.nodes = c->entry->nav->count};
    acd_status status = ACD_OK;
    if (c->request->lists)
        list_route(c);
    else
        status = check_route(c, error);
    acd_nav_free(c->mended);
    acd_nav_free(c->thinned);
    acd_nav_needs_free(c->needs);
    c->mended = c->thinned = NULL;
    c->needs = NULL;

    nav_counts *sum = &c->report->counts;
    sum->verdict = c->counts.verdict > sum->verdict ? c->counts.verdict : sum->verdict;
    sum->routes++;
    sum->nodes += c->counts.nodes;
    sum->faults += c->counts.faults;
    sum->faults_left += c->counts.faults_left;
    sum->unchecked += c->counts.unchecked;
    sum->skipped += c->counts.skipped;
    return status;
}

// ---- The file

static void end_json(const nav_checker *c) {
    buffer *out = &c->report->text;
    json_begin_object(out, NULL);
    json_put_string(out, "file", c->path);
    if (!c->request->lists) {
        put_array(out, "problems", &c->problems);
        if (c->report->counts.routes == 1)
            json_put_string(out, "kind", nav_kind_name(c->entry->nav->kind));
        put_counts(out, &c->report->counts);
    }
    put_array(out, "routes", &c->routes);
    json_end_object(out);
    buffer_text(out, "\n");
}

static acd_status take_routes(nav_checker *c, size_t chosen, acd_error *error) {
    const char *which = c->request->which;
    acd_status status = ACD_OK;
    // A name stands for each copy of its route.
    bool by_name = which && same_name(acd_nav_file_get(c->file, chosen)->name, which);
    for (size_t i = 0; status == ACD_OK && acd_nav_file_get(c->file, i); i++)
        if (!which || i == chosen ||
            (by_name && same_name(acd_nav_file_get(c->file, i)->name, which)))
            status = take_route(c, i, error);
    if (status == ACD_OK && c->request->context->json) {
        end_json(c);
    } else if (c->report->counts.routes == 0) {
        add_plain(&c->report->text, c->path);
        buffer_text(&c->report->text, ": holds no route\n");
    }
    return status;
}

static acd_status take_file(nav_checker *c, acd_error *error) {
    const char *which = c->request->which, *out = c->request->out;
    acd_file_format format = ACD_FORMAT_NAV;
    acd_status status =
        out ? acd_output_format(out, ACD_FORMATS_OF_ROUTES, &format, error) : ACD_OK;
    bool writes_whole = format == acd_nav_file_format(c->file) && format != ACD_FORMAT_NAV;
    size_t chosen = 0;
    if (status == ACD_OK && (which || (out && !writes_whole)))
        status = choose_route(c->file, which, "--route", &chosen, error);
    if (status == ACD_OK)
        status = take_routes(c, chosen, error);
    if (status != ACD_OK || !out)
        return status;
    if (c->points > 0 && !c->has_data)
        return error_set(error, ACD_ERROR_NOT_FOUND, "%s is not written: " DROPPING, out,
                         c->dropped, c->points);
    return writes_whole ? acd_nav_file_write(c->file, out, error)
                        : acd_nav_file_write_route(c->file, chosen, out, error);
}

void nav_report_file(const nav_request *request, const char *path, nav_report *report) {
    nav_checker c = {request, path, .report = report};
    *report = (nav_report){0};
    acd_error error;
    acd_status status = acd_nav_file_read(path, &c.file, &error);
    if (status == ACD_OK)
        status = take_file(&c, &error);
    if (status == ACD_OK && report->text.failed)
        status = error_no_memory(&error);
    if (status != ACD_OK) {
        report->error = error;
        report->counts.verdict = FILE_UNREADABLE;
    }
    acd_nav_file_free(c.file);
    buffer_free(&c.routes);
    buffer_free(&c.problems);
}
