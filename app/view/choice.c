#include "choice.h"

#include "shared/play_options.h"

static bool leaves_world_open(const arguments *args) {
    static const char *const TELLING[] = {"dat",   "at",   "script",    "watch",
                                          "scene", "edit", "screenshot"};
    for (size_t i = 0; i < COUNT_OF(TELLING); i++)
        if (option_text(args, TELLING[i]))
            return false;
    return !environment_text("ACDREAM_DAT_DIR") && !online_is_wanted(args);
}

// Such as the size, the keys and the skills; and not what names a place, a file or a server.
static bool suits_any_world(const given_option *given) {
    argument_role role = given->known->role;
    return (role == ROLE_OTHER || role == ROLE_INPUT) && !option_in(ONLINE_OPTIONS, given->name) &&
           !same_word(given->name, "recall") && !same_word(given->name, "panels");
}

// A switch has the value "", and any other option is left out for that.
static void add_option(arguments *args, const option *table, const char *name, const char *value) {
    const option *known = option_in(table, name);
    if ((*value || !known->value) && args->option_count < MOST_OPTIONS)
        args->options[args->option_count++] = (given_option){known->name, value, known};
}

static acd_status open_choice(launch *l, const arguments *given, const play_choice *choice,
                              bool is_first, acd_error *error) {
    launch_leave(l);
    l->choice = *choice;
    l->is_chosen = true;
    const user_settings *s = &l->choice.settings;
    arguments *args = &l->args;
    args->may_be_live = true;
    for (int i = 0; i < given->option_count; i++)
        if (is_first || suits_any_world(&given->options[i]))
            args->options[args->option_count++] = given->options[i];
    add_option(args, COMMON_OPTIONS, "dat", s->data.text);
    if (s->is_online) {
        add_option(args, ONLINE_OPTIONS, "live", "");
        add_option(args, ONLINE_OPTIONS, "host", s->host);
        add_option(args, ONLINE_OPTIONS, "port", s->port);
        add_option(args, ONLINE_OPTIONS, "user", s->account);
        add_option(args, ONLINE_OPTIONS, "character", s->character);
    }
    if (s->is_online && choice->creates_character)
        add_option(args, ONLINE_OPTIONS, "create", "");
    acd_status status = launch_open(l, error);
    forget_password(&l->choice);
    l->game.start.choice = l->choice;
    return status;
}

static void offer_choice(launch *l, const play_choice *choice, const char *problem) {
    start_panel *panel = &l->game.start;
    panel->choice = *choice;
    forget_password(&panel->choice);
    start_panel_open(panel);
    snprintf(panel->problem, sizeof panel->problem, "%.390s", problem);
}

// Offline in the same world, or else in the demo's.
static acd_status fall_back(launch *l, const arguments *given, play_choice failed, bool is_first,
                            acd_error *error) {
    const acd_error cause = *error;
    forget_password(&failed);
    play_choice plain = failed;
    plain.settings.is_online = false;
    acd_status status =
        failed.settings.is_online ? open_choice(l, given, &plain, is_first, error) : cause.status;
    plain.settings.data = path_of(DEMO_WORLD);
    if (status != ACD_OK)
        status = open_choice(l, given, &plain, is_first, error);
    if (status == ACD_OK)
        offer_choice(l, &failed, cause.message);
    return status;
}

static acd_status open_remembered(launch *l, const arguments *given, play_choice choice,
                                  acd_error *error) {
    // A server waits for its password.
    play_choice offline = choice;
    offline.settings.is_online = false;
    if (open_choice(l, given, &offline, true, error) == ACD_OK) {
        fprintf(stderr, "acdream: using %s, as chosen last; --dat DIR names other files\n",
                choice.settings.data.text);
        return ACD_OK;
    }
    acd_error cause = *error;
    acd_status status = fall_back(l, given, offline, true, error);
    if (status == ACD_OK)
        print_warning("using the demo world, since %s", cause.message);
    return status;
}

acd_status launch_first(launch *l, const arguments *given, acd_error *error) {
    play_choice choice = {0};
    acd_error unread;
    if (!option_text(given, "screenshot") && settings_read(&choice.settings, &unread) != ACD_OK)
        print_warning("%s", unread.message);
    const char *data = choice.settings.data.text;
    bool is_open = leaves_world_open(given);
    bool is_remembered = is_open && *data && strcmp(data, DEMO_WORLD) != 0;
    l->args = *given;
    acd_status status =
        is_remembered ? open_remembered(l, given, choice, error) : launch_open(l, error);
    if (status != ACD_OK)
        return status;
    l->game.start.choice = choice;
    if (is_open && !l->game.start.is_open && (!*data || choice.settings.is_online))
        start_panel_open(&l->game.start);
    return ACD_OK;
}

acd_status launch_chosen(launch *l, const arguments *given, acd_error *error) {
    play_choice choice = l->game.start.choice;
    acd_status status = open_choice(l, given, &choice, false, error);
    forget_password(&choice);
    if (status != ACD_OK)
        return fall_back(l, given, choice, false, error);
    acd_error unwritten;
    if (settings_write(&choice.settings, &unwritten) != ACD_OK)
        notices_add(&l->game.notices, "The choice is not remembered: %s", unwritten.message);
    return ACD_OK;
}

acd_status launch_offline(launch *l, const arguments *given, acd_error *error) {
    return fall_back(l, given, l->choice, false, error);
}
