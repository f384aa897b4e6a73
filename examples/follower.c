// A bot that follows a leader, and patrols without one.
//
//   follower WORLD                        offline, with a leader of its own
//   follower WORLD ACCOUNT LEADER [HOST]  on a server, with the password in ACDREAM_TEST_PASS
#include <acdream/acdream.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static acd_error error;

static void check(acd_status status) {
    if (status == ACD_OK)
        return;
    fprintf(stderr, "%s\n", error.message);
    exit(1);
}

static acd_position named(acd_view *view, const char *name) {
    acd_position at;
    check(acd_parse_location(view, name, 0, &at, &error));
    return at;
}

// The same live and offline.
static void run(acd_bot *bot, acd_view *view, const char *leader, double seconds) {
    const acd_position patrol[] = {named(view, "crossroads"), named(view, "cottage_bedroom"),
                                   named(view, "house_hall")};
    acd_bot_state state = {0};
    while (state.seconds < seconds && state.stage != ACD_BOT_CLOSED) {
        acd_bot_event event;
        check(acd_bot_wait(bot, 1, &event, &error));
        if (event.kind == ACD_NEWS_APPEARED && strcmp(event.object.name, leader) == 0)
            check(acd_bot_follow(bot, event.object.id, 1.5f, &error));
        else if (event.kind == ACD_NEWS_LOGGED_IN || event.kind == ACD_NEWS_FAILED)
            check(acd_bot_patrol(bot, patrol, 3, &error));
        if (*event.text)
            puts(event.text);
        acd_bot_get_state(bot, &state);
    }
}

static void rehearse(acd_bot *bot, acd_view *view) {
    acd_position start = named(view, "cottage_outside"), goal = named(view, "dungeon_hall");
    acd_bot *leader;
    check(acd_bot_add_companion(bot, "Ada", &start, &leader, &error));
    check(acd_bot_go(leader, &goal, 0, &error));
    run(bot, view, "Ada", 60);
    acd_bot_object seen;
    if (acd_bot_find(bot, &(acd_bot_filter){"Ada"}, &seen))
        printf("%.1f m from Ada, in 0x%08X\n", (double)seen.distance, seen.position.cell);
}

int main(int count, char **words) {
    if (count != 2 && count != 4 && count != 5) {
        fputs("usage: follower WORLD [ACCOUNT LEADER [HOST]]\n", stderr);
        return 2;
    }
    acd_world *world;
    acd_view *view;
    acd_scene *scene;
    acd_bot *bot;
    check(acd_world_open(words[1], NULL, &world, &error));
    check(acd_view_create(world, &view, &error));
    check(acd_scene_read(world, NULL, &scene, &error));
    if (count == 2) {
        acd_position start = named(view, "crossroads");
        check(acd_bot_create(world, &(acd_bot_options){scene, .start = &start}, &bot, &error));
        rehearse(bot, view);
    } else {
        acd_live_options login = {words[2], getenv("ACDREAM_TEST_PASS")};
        acd_socket_options server = {count == 5 ? words[4] : NULL};
        acd_bot_options options = {scene, .login = &login, .server = &server};
        check(acd_bot_create(world, &options, &bot, &error));
        run(bot, view, words[3], 24 * 3600);
    }
    check(acd_bot_close(bot, &error));
    acd_scene_free(scene);
    acd_view_free(view);
    acd_world_close(world);
    return 0;
}
