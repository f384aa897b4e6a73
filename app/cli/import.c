// `import`: a scene from an ACE database export.
#include "cli/cli.h"

#include <string.h>

static void warn(void *user, const char *line) {
    (void)user;
    print_warning("%s", line);
}

static int run(app_context *context, const arguments *args) {
    acd_error error;
    char *text = NULL;
    const char *out = option_text(args, "out");
    acd_status status = acd_scene_import(context->world, args->words[0], warn, NULL, &text, &error);
    if (status == ACD_OK)
        status = acd_write_file(out ? out : "-", text, strlen(text), &error);
    acd_free(text);
    return status == ACD_OK ? EXIT_YES : complain(&error);
}

static const option OPTIONS[] = {
    {"out", "FILE", "the scene to write (default: standard output)", ROLE_OUTPUT, ACD_FORMAT_SCENE},
    {NULL, NULL, NULL}};

const command IMPORT_COMMAND = {
    .name = "import",
    .usage = "EXPORT [--out FILE]",
    .summary = "Make a scene of portals and doors from an ACE database export",
    .details =
        "docs/audit.md gives the SQL. A row that cannot be used is left out, with a warning.\n"
        "A scene.json beside the data files is used by every command.\n\n"
        "Example:\n"
        "  mysql --batch ace_world < docs/scene.sql | acdream import - --dat ~/ac --out scene.json",
    .least_words = 1,
    .most_words = 1,
    .word_role = ROLE_POSITIONS,
    .options = {OPTIONS},
    .run = run};
