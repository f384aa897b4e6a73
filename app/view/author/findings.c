#include "author/findings.h"

#include "draw/camera.h"
#include "guide/pointing.h"

#include <acdream/query.h>
#include <acdream/travel.h>

#define VIEW_HEIGHT 1.0f
#define VIEW_DISTANCE 6.0f
#define VIEW_PITCH 18.0f // Degrees above it.

enum {
    VIEW_HEADINGS = 8
};

// What the thread works with.
typedef struct {
    finding_list *list;
    audit_report *report;
    acd_view *view;
    acd_scene *scene;
    acd_content *content;
} audit_run;

// ---- On the thread

// With the most room between it and the camera, and from behind if that has as much.
static acd_position find_eye(acd_view *view, const shown_finding *f) {
    acd_position spot = f->mended.cell ? f->mended : f->position, best = {0};
    spot.origin.z += VIEW_HEIGHT;
    float farthest = 0, facing = acd_heading_of_rotation(f->position.rotation);
    if (!spot.cell ||
        acd_sweep_camera(view, &spot, v3(0, 0, 0), ACD_CAMERA_THROUGH_WALLS, &spot, NULL))
        return best;
    for (int i = 0; i < VIEW_HEADINGS; i++) {
        float heading = facing + 360.0f * (float)i / VIEW_HEADINGS;
        vec3 back = v3_scale(direction_of(heading, -VIEW_PITCH), -VIEW_DISTANCE);
        acd_position eye = camera_swept(view, spot, back, 0);
        float distance = v3_length(position_offset(&spot, &eye));
        if (!best.cell || distance > farthest + 0.5f) {
            best = eye;
            best.rotation = acd_rotation_of_heading(heading);
            farthest = distance;
        }
    }
    return best;
}

// At the middle between where it is and where it belongs.
static float find_pitch(const shown_finding *f) {
    vec3 way = position_offset(&f->eye, f->mended.cell ? &f->mended : &f->position);
    if (f->mended.cell && f->position.cell)
        way = v3_mix(way, position_offset(&f->eye, &f->position), 0.5f);
    return atan2f(way.z + VIEW_HEIGHT, sqrtf(v3_flat_length_sq(way))) / RADIANS_PER_DEGREE;
}

static void add_trace(audit_run *run, const acd_trace *trace, shown_finding *f) {
    acd_replay *replay;
    if (acd_replay_start(run->list->world, trace, NULL, &replay, NULL) != ACD_OK)
        return;
    f->first_step = run->report->steps.count;
    acd_replay_state now;
    do {
        acd_replay_get_state(replay, &now);
        APPEND(run->report->steps, now.body.position);
        f->step_count++;
    } while (now.tick < now.ticks && acd_replay_run(replay, 1, NULL) == ACD_OK);
    acd_replay_free(replay);
}

static const char *kept_text(audit_report *report, const char *text) {
    return must(arena_text(&report->texts, text, strlen(text)));
}

static void add_finding(audit_run *run, const acd_finding *found, const acd_position *entrance) {
    audit_report *report = run->report;
    char source[200] = "";
    if (found->file)
        snprintf(source, sizeof source, "%.150s:%u", path_last_name(found->file), found->line);
    shown_finding f = {kept_text(report, found->message),
                       kept_text(report, source),
                       found->fault,
                       found->position,
                       found->mended,
                       .entrance = *entrance};
    f.eye = find_eye(run->view, &f);
    f.pitch = find_pitch(&f);
    if (found->trace)
        add_trace(run, found->trace, &f);
    APPEND(report->findings, f);
    if (!f.is_fault)
        return;
    shown_finding *slot = &report->findings.items[report->faults];
    report->faults++;
    memmove(slot + 1, slot, (report->findings.count - report->faults) * sizeof f);
    *slot = f;
}

static acd_status audit_one(audit_run *run, uint32_t landblock) {
    audit_report *report = run->report;
    acd_audit_options options = {run->list->body, run->scene, .content = run->content,
                                 .others = report->landblocks,
                                 .other_count = report->landblock_count};
    acd_audit *audit;
    acd_status status =
        acd_audit_landblock(run->list->world, landblock, &options, &audit, &report->error);
    if (status != ACD_OK)
        return status;
    acd_position entrance;
    if (acd_place_in_landblock(run->scene, run->view, landblock, &entrance, NULL) != ACD_OK)
        entrance = (acd_position){0};
    for (size_t i = 0; i < audit->finding_count; i++)
        add_finding(run, &audit->findings[i], &entrance);
    acd_audit_free(audit);
    return ACD_OK;
}

static void choose_landblocks(audit_run *run) {
    audit_report *report = run->report;
    size_t count = 0;
    for (uint32_t i = 0; i <= 0xFFFF && count <= MOST_AUDITED; i++) {
        if (!acd_content_has_landblock(run->content, i << 16))
            continue;
        if (count < MOST_AUDITED)
            report->landblocks[count] = i << 16;
        count++;
    }
    if (count == 0 || count > MOST_AUDITED) {
        report->landblocks[0] = run->list->landblock;
        count = 1;
    }
    report->landblock_count = count;
}

// It reads a scene of its own, for the rows, and so that the game's may be replaced meanwhile.
static void audit_all(void *user) {
    finding_list *list = user;
    audit_report *report = &list->coming;
    audit_run run = {list, report};
    const char *path = list->path.text;
    acd_status status = *path ? acd_content_read(list->world, &path, 1, 0, NULL, NULL, &run.content,
                                                 &run.scene, &report->error)
                              : acd_scene_read(list->world, NULL, &run.scene, &report->error);
    if (status == ACD_OK)
        status = acd_view_create(list->world, &run.view, &report->error);
    if (status == ACD_OK)
        choose_landblocks(&run);
    for (size_t i = 0; i < report->landblock_count && status == ACD_OK; i++)
        if (!atomic_load(&list->is_cancelled))
            status = audit_one(&run, report->landblocks[i]);
    report->status = status;
    acd_view_free(run.view);
    acd_content_free(run.content);
    acd_scene_free(run.scene);
}

// ---- In a frame

static void free_report(audit_report *report) {
    free(report->findings.items);
    free(report->steps.items);
    arena_free(&report->texts);
    *report = (audit_report){0};
}

static void take_report(finding_list *list, notices *out) {
    const audit_report *report = &list->report;
    free_report(&list->report);
    list->report = list->coming;
    list->coming = (audit_report){0};
    list->has_report = true;
    list->chosen = -1;
    if (report->status != ACD_OK)
        notices_add(out, "The audit fails: %s", report->error.message);
    else
        notices_add(out, "The audit finds %zu fault%s", report->faults,
                    report->faults == 1 ? "" : "s");
}

void findings_update(finding_list *list, acd_world *world, const acd_body_options *body,
                     const char *path, uint32_t landblock, notices *out) {
    if (job_take(&list->job))
        take_report(list, out);
    if (!list->is_wanted || list->job.is_started)
        return;
    list->is_wanted = false;
    list->world = world;
    list->body = *body;
    list->path = path_of(path);
    list->landblock = block_of(landblock);
    job_start(&list->job, audit_all, list);
}

const shown_finding *findings_chosen(const finding_list *list) {
    return list->has_report && list->chosen >= 0 ? &list->report.findings.items[list->chosen]
                                                 : NULL;
}

void findings_step(finding_list *list, int rows) {
    int count = (int)list->report.findings.count;
    if (count == 0)
        return;
    int from = list->chosen < 0 && rows < 0 ? 0 : list->chosen;
    list->chosen = (from + rows + count) % count;
}

void findings_free(finding_list *list) {
    atomic_store(&list->is_cancelled, true);
    job_wait(&list->job);
    free_report(&list->report);
    free_report(&list->coming);
}
