#include "cli/audit_sql.h"

#include "os/file.h"

static const option SQL_WORD = SCENE_OPTION;

static bool names_sql(const char *path) {
    return path && (path_has_extension(path, ".sql") || file_is_folder(path));
}

// A folder may be named after its landblock, and then the landblock is meant.
static bool is_sql_word(const char *word) {
    uint32_t landblock;
    if (same_word(word, "all") || parse_landblock(word, &landblock, NULL) == ACD_OK)
        return false;
    return names_sql(word);
}

acd_status take_sql_words(arguments *args, acd_error *error) {
    bool has_scene = option_text(args, "scene");
    int kept = 0;
    for (int i = 0; i < args->count; i++) {
        char *word = args->words[i];
        if (!is_sql_word(word))
            args->words[kept++] = word;
        else if (has_scene)
            return error_set(error, ACD_ERROR_ARGUMENT,
                             "%s is the scene already; give the SQL that it builds on with --base",
                             word);
        else if (args->option_count == MOST_OPTIONS)
            return error_set(error, ACD_ERROR_ARGUMENT,
                             "more than %d files and options are given; name the files' folder",
                             MOST_OPTIONS);
        else
            args->options[args->option_count++] = (given_option){"scene", word, &SQL_WORD};
    }
    args->count = kept;
    return ACD_OK;
}

acd_status read_content(audit_batch *batch, const arguments *args, acd_error *error) {
    const char *paths[MOST_OPTIONS];
    size_t count = 0;
    for (int i = 0; i < args->option_count; i++)
        if (same_word(args->options[i].name, "base"))
            paths[count++] = args->options[i].value;
    const size_t base_count = count;
    for (int i = 0; i < args->option_count; i++)
        if (args->options[i].known == &SQL_WORD)
            paths[count++] = args->options[i].value;
    const char *scene = option_text(args, "scene");
    if (count == base_count && scene)
        paths[count++] = scene;
    if (count == 0)
        return ACD_OK;
    app_context *context = batch->context;
    return acd_content_read(context->world, paths, count, base_count, print_warning_line, NULL,
                            &batch->content, &context->scene, error);
}

static acd_status check_out(const audit_batch *batch, const char *path, acd_error *error) {
    if (!batch->content)
        return error_set(error, ACD_ERROR_ARGUMENT, "--out mends SQL, and none is given");
    if (!batch->context->world)
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "--out needs the data files, for cells and heights; give --dat DIR");
    if (file_is_standard_stream(path))
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "--out - and the findings both need standard output");
    return acd_content_write_mended(batch->content, NULL, 0, path, &(size_t){0}, error);
}

acd_status open_content(audit_batch *batch, const arguments *args, acd_error *error) {
    app_context *context = batch->context;
    bool has_sql = names_sql(option_text(args, "scene"));
    acd_status status = app_context_open_lightly(context, args, has_sql, error);
    if (status == ACD_OK)
        status = read_content(batch, args, error);
    if (status == ACD_OK)
        status = app_context_read_scene(context, args, error);
    if (status != ACD_OK)
        return status;
    if (!option_text(args, "level"))
        acd_traveller_set_level(context->traveller, 0);
    batch->traveller = context->traveller;
    const char *out = option_text(args, "out");
    return out ? check_out(batch, out, error) : ACD_OK;
}

acd_status write_mended(const audit_batch *batch, const char *path, size_t *rows,
                        acd_error *error) {
    return acd_content_write_mended(batch->content, (const acd_audit *const *)batch->results,
                                    batch->count, path, rows, error);
}
