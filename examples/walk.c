// Runs into a cottage of the demo world, and says which cells it passes. Usage: walk DATA-FOLDER
#include <acdream/acdream.h>

#include <stdio.h>

int main(int argc, char **argv) {
    acd_world *world = NULL;
    acd_player *player = NULL;
    acd_position start;
    acd_error error;
    bool failed =
        acd_world_open(argc > 1 ? argv[1] : "data/demo", NULL, &world, &error) ||
        acd_player_create(world, NULL, &player, &error) ||
        acd_parse_location(acd_player_view(player), "cottage_outside", 0, &start, &error) ||
        acd_player_place(player, &start, 0, &error);
    if (!failed)
        acd_player_key(player, ACD_KEY_FORWARD, true);
    for (int frame = 0; frame < 60 && !failed; frame++) {
        failed = acd_player_update(player, 1.0 / 60, &error);
        char where[ACD_POSITION_TEXT];
        for (acd_event event; acd_player_poll(player, &event);)
            if (event.kind == ACD_EVENT_CHANGED_CELL)
                printf("entered %s\n", acd_format_loc(&event.position, where));
    }
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    acd_player_free(player);
    acd_world_close(world);
    return failed;
}
