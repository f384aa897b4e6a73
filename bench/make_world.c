// Writes a made-up world of retail size, for measuring without the game's files.
#include "worlds/retail_size.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    const char *folder = NULL;
    bool small = false, understood = true;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--small") == 0)
            small = true;
        else if (argv[i][0] != '-' && !folder)
            folder = argv[i];
        else
            understood = false;
    }
    if (!folder || !understood) {
        fputs("usage: make_world DIR [--small]\n"
              "Writes data files of retail size (350 MB) and a places.json, replacing any in DIR.\n"
              "  --small  the same kinds of things in 9 x 9 landblocks\n",
              stderr);
        return 2;
    }
    retail_size_save(folder, DEMO_DIR, small);
    printf("Wrote %s; use it with --dat.\n", folder);
    return 0;
}
