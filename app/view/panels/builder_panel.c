#include "panels/builder_panel.h"

#include "hud/labels.h"

#include <acdream/text.h>

#include <SDL_clipboard.h>

#define NAME_RANGE 40.0f
#define LINK_RANGE 120.0f
#define FINDING_RANGE 300.0f
#define HIDDEN_COLOR 0xFF5CE8F0u
#define LINK_COLOR 0xFFFFB040u

// ---- The panel

typedef struct {
    const audit_report *report;
    char text[NOTICE_TEXT];
} finding_rows;

static ui_row finding_row(void *user, size_t index) {
    finding_rows *rows = user;
    const shown_finding *f = &rows->report->findings.items[index];
    snprintf(rows->text, sizeof rows->text, "%zu   %s", index + 1, f->message);
    return (ui_row){rows->text, NULL, f->is_fault ? RED : GREY};
}

static void show_source(const scene_watch *watch, const acd_scene *objects,
                        panel_request *request) {
    acd_scene_counts counts = {0};
    if (objects)
        acd_scene_get_counts(objects, &counts);
    if (ui_button("Open SQL", false))
        request->kind = REQUEST_OPEN_SCENE;
    ui_beside();
    write_line(WHITE, "%s",
               watch->path.text[0] ? path_last_name(watch->path.text)
                                   : "or drop a file on the window");
    if (watch->problem[0])
        write_line(RED, "%s", watch->problem);
    else if (watch->path.text[0])
        write_line(GREY, "It reloads when saved. Instances: %u, links: %u", counts.instances,
                   counts.links);
}

static void show_summary(const finding_list *findings) {
    const audit_report *report = &findings->report;
    size_t notes = report->findings.count - report->faults;
    if (findings->is_wanted || findings->job.is_started)
        write_line(GREY, "Auditing");
    else if (!findings->has_report)
        write_line(GREY, "Walks it all, and lists what is wrong");
    else if (report->status != ACD_OK)
        write_line(RED, "%s", report->error.message);
    else
        write_line(report->faults ? RED : GREEN, "%zu fault%s, %zu note%s in 0x%04X%s",
                   report->faults, report->faults == 1 ? "" : "s", notes, notes == 1 ? "" : "s",
                   report->landblocks[0] >> 16, report->landblock_count > 1 ? " and more" : "");
}

static void show_details(const shown_finding *f) {
    char loc[ACD_POSITION_TEXT];
    if (f->source[0])
        write_line(GOLD, "%s", f->source);
    ui_paragraph(WHITE, f->message, NULL);
    if (f->mended.cell) {
        if (ui_button("Copy", false))
            SDL_SetClipboardText(acd_format_loc(&f->mended, loc));
        ui_beside();
        write_line(GREEN, "It belongs at 0x%08X [%.2f %.2f %.2f]", f->mended.cell,
                   f->mended.origin.x, f->mended.origin.y, f->mended.origin.z);
    }
    if (f->step_count > 0)
        write_line(GREY, "The line is the body's way there.");
}

static void show_findings(finding_list *findings, panel_request *request) {
    const audit_report *report = &findings->report;
    int before = findings->chosen;
    int clicked =
        ui_list(finding_row, &(finding_rows){report}, report->findings.count, before, 5.5f);
    if (clicked >= 0)
        findings->chosen = clicked;
    ui_enable(report->findings.count > 0);
    if (ui_button("Previous", false))
        findings_step(findings, -1);
    ui_beside();
    if (ui_button("Next", false))
        findings_step(findings, 1);
    ui_enable(true);
    ui_beside();
    if (ui_button("Back to the player", false))
        request->kind = REQUEST_LEAVE_FINDING;
    if (clicked >= 0 || findings->chosen != before)
        request->kind = REQUEST_SHOW_FINDING;
    if (findings_chosen(findings))
        show_details(findings_chosen(findings));
}

void show_builder(const scene_watch *watch, const acd_scene *objects, finding_list *findings,
                  bool *shows_hidden, bool *is_open, panel_request *request) {
    ui_begin(SIDE_PANEL("Builder"), is_open);
    show_source(watch, objects, request);
    ui_checkbox("Hidden objects and links", shows_hidden);
    ui_rule();
    if (ui_button("Audit", false))
        findings->is_wanted = true;
    ui_beside();
    show_summary(findings);
    if (findings->has_report)
        show_findings(findings, request);
    ui_end();
}

// ---- In the world

static acd_position raised(acd_position at, float metres) {
    at.origin.z += metres;
    return at;
}

// It is cut where it passes behind the camera.
static void draw_world_line(const camera *c, acd_position from, acd_position to, uint32_t color) {
    float start = camera_project(c, camera_point(c, &from)).z - 2 * NEAR_DISTANCE;
    float end = camera_project(c, camera_point(c, &to)).z - 2 * NEAR_DISTANCE;
    if (start < 0 && end > 0)
        from.origin = v3_along(from.origin, position_offset(&from, &to), start / (start - end));
    else if (end < 0 && start > 0)
        to.origin = v3_along(to.origin, position_offset(&to, &from), end / (end - start));
    ui_point a, b;
    if (screen_point(c, &from, FAR_DISTANCE, &a) && screen_point(c, &to, FAR_DISTANCE, &b))
        ui_draw_line(a, b, ui_line() / 7, color);
}

static void draw_tag(const camera *c, acd_position at, float range, uint32_t color,
                     const char *text) {
    ui_point point;
    if (at.cell && screen_point(c, &at, range, &point))
        ui_draw_text(point, (ui_point){0.5f, 1}, color, SHADE, text);
}

static bool is_near(const camera *c, const acd_scene_entry *entry) {
    return v3_length(v3_sub(camera_point(c, &entry->position), c->eye)) < LINK_RANGE;
}

void paint_hidden_objects(const line_painter *p, const acd_scene *objects) {
    const uint32_t *ids;
    size_t count = acd_scene_ids_in(objects, p->camera->cell, &ids);
    for (size_t i = 0; i < count; i++) {
        const acd_scene_entry *entry = acd_scene_get_entry(objects, ids[i] - 1);
        if (entry->traits->flags & ACD_TRAIT_HIDDEN)
            paint_post(p, &entry->position, 0.6f, 1.8f, HIDDEN_COLOR);
    }
}

void draw_hidden_names_and_links(const camera *c, const acd_scene *objects) {
    const uint32_t *ids;
    size_t count = acd_scene_ids_in(objects, c->cell, &ids);
    for (size_t i = 0; i < count; i++) {
        const acd_scene_entry *entry = acd_scene_get_entry(objects, ids[i] - 1);
        if (entry->traits->flags & ACD_TRAIT_HIDDEN)
            draw_tag(c, raised(entry->position, 2), NAME_RANGE, HIDDEN_COLOR, entry->name);
        for (uint32_t k = 0; k < entry->activates_count; k++) {
            const acd_scene_entry *worked = acd_scene_get_entry(objects, entry->activates[k] - 1);
            if (!is_near(c, entry) && !is_near(c, worked))
                continue;
            draw_world_line(c, entry->position, raised(worked->position, 1), LINK_COLOR);
            draw_tag(c, raised(entry->position, -0.4f), LINK_RANGE, LINK_COLOR, entry->name);
            draw_tag(c, raised(worked->position, 1), LINK_RANGE, LINK_COLOR, worked->name);
        }
    }
}

void paint_finding(const line_painter *p, const shown_finding *finding) {
    if (finding->position.cell)
        paint_post(p, &finding->position, 0.5f, 1.8f, RED);
    if (finding->mended.cell)
        paint_post(p, &finding->mended, 0.5f, 0, GREEN);
}

void draw_finding(const camera *c, const finding_list *findings) {
    const shown_finding *f = findings_chosen(findings);
    for (size_t i = 1; i < f->step_count; i++) {
        const acd_position *step = &findings->report.steps.items[f->first_step + i];
        draw_world_line(c, step[-1], *step, GOLD);
    }
    if (f->mended.cell && f->position.cell)
        draw_world_line(c, f->position, f->mended, GREEN);
    char tag[32];
    snprintf(tag, sizeof tag, "%s %d", f->is_fault ? "Fault" : "Note", findings->chosen + 1);
    draw_tag(c, raised(f->position, 2.3f), FINDING_RANGE, RED, tag);
}
