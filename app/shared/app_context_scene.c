// The scene and the traveller that the options ask for, and the player who has them.
#include "shared/app_context.h"

#include <string.h>

void print_warning_line(void *user, const char *line) {
    (void)user;
    print_warning("%s", line);
}

// NAME, or NAME=LOC.
static acd_status add_recall(app_context *context, const char *text, acd_error *error) {
    char name[120];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(text, "="), text);
    const char *place = strchr(text, '=');
    acd_position to;
    acd_status status =
        place ? acd_scene_parse_location(context->scene, context->view, place + 1, 0, &to, error)
              : ACD_OK;
    if (status == ACD_OK)
        status = acd_traveller_add_recall(context->traveller, context->scene, trim(name),
                                          place ? &to : NULL, error);
    return status;
}

static acd_status read_traveller(app_context *context, const arguments *args, acd_error *error) {
    float level = 1;
    acd_status status = option_number(args, "level", 1, 1e6f, &level, error);
    if (status == ACD_OK)
        status = acd_traveller_create(&context->traveller, error);
    if (status == ACD_OK)
        acd_traveller_set_level(context->traveller, (uint32_t)level);
    for (int i = 0; i < args->option_count && status == ACD_OK; i++) {
        const given_option *given = &args->options[i];
        if (same_word(given->name, "flag"))
            status = acd_traveller_add_flag(context->traveller, given->value, error);
        else if (same_word(given->name, "key"))
            status = acd_traveller_add_key(context->traveller, given->value, error);
        else if (same_word(given->name, "recall"))
            status = add_recall(context, given->value, error);
        if (status != ACD_OK)
            error_prefix(error, status, "--%s", given->name);
    }
    return status;
}

acd_status app_context_read_scene(app_context *context, const arguments *args, acd_error *error) {
    if (context->traveller)
        return ACD_OK;
    const char *path = option_text(args, "scene");
    acd_status status = ACD_OK;
    if (!context->scene)
        status = path ? acd_scene_read_files(context->world, &path, 1, print_warning_line, NULL,
                                             &context->scene, error)
                      : acd_scene_read(context->world, NULL, &context->scene, error);
    return status == ACD_OK ? read_traveller(context, args, error) : status;
}

acd_status app_context_locate(app_context *context, const arguments *args, const char *text,
                              uint32_t flags, acd_position *position, acd_error *error) {
    // A scene is read only for a name that nothing else knows.
    acd_status status =
        acd_scene_parse_location(context->scene, context->view, text, flags, position, error);
    if (status != ACD_ERROR_FORMAT || context->scene)
        return status;
    status = app_context_read_scene(context, args, error);
    return status == ACD_OK ? acd_scene_parse_location(context->scene, context->view, text, flags,
                                                       position, error)
                            : status;
}

acd_status app_context_create_player(app_context *context, const arguments *args, bool record,
                                     acd_player **player, acd_error *error) {
    acd_status status = app_context_read_scene(context, args, error);
    acd_player_options options = app_context_player(context);
    options.record_ticks = record ? ACD_RECORD_ALL : 0;
    return status == ACD_OK ? acd_player_create(context->world, &options, player, error) : status;
}

acd_player_options app_context_player(const app_context *context) {
    return (acd_player_options){context->body, context->scene, .traveller = context->traveller};
}
