// `import`: a scene from ACE's world database.
#include "cli/cli.h"

#include <string.h>

static acd_status print_counts(const acd_scene *scene, bool json, acd_error *error) {
    acd_scene_counts n;
    acd_scene_get_counts(scene, &n);
    const struct {
        const char *name;
        uint32_t count;
    } counts[] = {{"instances", n.instances}, {"landblocks", n.landblocks},
                  {"weenies", n.weenies},     {"links", n.links},
                  {"portals", n.portals},     {"doors", n.doors},
                  {"switches", n.switches},   {"plates", n.plates},
                  {"hotspots", n.hotspots},   {"lifestones", n.lifestones}};
    buffer out = {0};
    if (json)
        json_begin_object(&out, NULL);
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        if (json)
            json_put_integer(&out, counts[i].name, counts[i].count);
        else
            buffer_format(&out, "%-10s %7u\n", counts[i].name, counts[i].count);
    }
    return json ? print_json(&out, error) : print_buffer(&out, error);
}

static acd_status write_scene(const acd_scene *scene, const char *path, acd_error *error) {
    char *text;
    acd_status status = acd_scene_text(scene, &text, error);
    if (status == ACD_OK)
        status = acd_write_file(path, text, strlen(text), error);
    acd_free(text);
    return status;
}

static acd_status import(app_context *context, const arguments *args, acd_error *error) {
    acd_status status = app_context_open_lightly(context, args, true, error);
    if (status == ACD_OK)
        status = acd_scene_read_files(context->world, (const char *const *)args->words,
                                      (size_t)args->count, print_warning_line, NULL,
                                      &context->scene, error);
    if (status != ACD_OK)
        return status;
    // An empty scene in place of a good one would be a loss.
    acd_scene_counts counts;
    acd_scene_get_counts(context->scene, &counts);
    if (counts.instances == 0 && counts.weenies == 0)
        return error_set(error, ACD_ERROR_FORMAT, "%s: there is no instance and no weenie in it",
                         file_label(args->words[0]));
    const char *out = option_text(args, "out");
    if (out || !context->json)
        status = write_scene(context->scene, out ? out : "-", error);
    bool has_room = context->json || (out && !file_is_standard_stream(out));
    return status == ACD_OK && has_room ? print_counts(context->scene, context->json, error)
                                        : status;
}

static int run(app_context *context, const arguments *args) {
    acd_error error;
    return app_context_answer(context, import(context, args, &error), &error, true);
}

static const option OPTIONS[] = {
    {"out", "FILE", "the scene to write (default: standard output)", ROLE_OUTPUT, ACD_FORMAT_SCENE},
    {NULL, NULL, NULL}};

const command IMPORT_COMMAND = {
    .name = "import",
    .usage = "PATH... [--out FILE]",
    .summary = "Make a scene from ACE's world database",
    .details =
        "It reads SQL files, folders with all below them, and dumps, in the order given: the base\n"
        "first, then the patches. It needs no data files and no database server.\n"
        "A scene.json beside the data files is used by every command.\n\n"
        "Examples:\n"
        "  acdream import ACE-World-16PY ACE-World-16PY-Patches --out world.json\n"
        "  mysqldump ace_world | acdream import - --out ~/ac/scene.json",
    .least_words = 1,
    .most_words = ANY_NUMBER,
    .word_role = ROLE_POSITIONS,
    .without_world = true,
    .options = {OPTIONS},
    .run = run};
