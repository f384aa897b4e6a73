// acdream-test-server: the test server as a program.
#include "server/server.h"

#include <acdream/socket.h>
#include <acdream/text.h>

#include <signal.h>
#include <stdio.h>
#include <string.h>

static const char usage[] =
    "usage: acdream-test-server [OPTION]...\n"
    "A stand-in for an ACE server, on 127.0.0.1. Any new account name and password will do.\n"
    "Ctrl-C ends it, with status 1 if it rejected, corrected or faulted a client.\n\n"
    "  --port N          9000, and also the next; 0 finds a free pair\n"
    "  --dat DIR         the data files; default the demo world\n"
    "  --scene FILE      or ACE's SQL; default the scene.json beside them\n"
    "  --start LOC       where new characters begin; default crossroads\n"
    "  --level N, --key CODE, --recall SPELL\n"
    "                    what every character is and has; the last two may be repeated\n"
    "  --empty-accounts  new accounts have no character, as on ACE\n"
    "  --unprivileged    nobody may use @teleloc\n"
    "  --loss SHARE, --duplicates SHARE, --delay SECONDS, --jitter SECONDS\n"
    "                    spoil the network, each way; each from 0 to 1\n";

typedef struct {
    const char *dat, *scene, *start;
    float port;
    server_options server;
    float level;
    acd_traveller *traveller;
    acd_scene *served;
} settings;

static volatile sig_atomic_t interrupted;

static void interrupt(int number) {
    interrupted = number;
}

static void print_line(void *began, const char *line) {
    printf("%7.2f %s\n", acd_clock() - *(double *)began, line);
    fflush(stdout);
}

static bool set_option(settings *s, const char *name, const char *value) {
    network_faults *faults = &s->server.network;
    if (value && strcmp(name, "--key") == 0)
        return acd_traveller_add_key(s->traveller, value, NULL) == ACD_OK;
    if (value && strcmp(name, "--recall") == 0)
        return acd_traveller_add_recall(s->traveller, NULL, value, NULL, NULL) == ACD_OK;
    const struct {
        const char *name, **text;
        float *number, most;
    } options[] = {{"--dat", &s->dat, NULL, 0},
                   {"--level", NULL, &s->level, 999},
                   {"--scene", &s->scene, NULL, 0},
                   {"--start", &s->start, NULL, 0},
                   {"--port", NULL, &s->port, 65534},
                   {"--loss", NULL, &faults->loss, 1},
                   {"--duplicates", NULL, &faults->duplicates, 1},
                   {"--delay", NULL, &faults->delay, 1},
                   {"--jitter", NULL, &faults->jitter, 1}};
    for (size_t i = 0; value && i < sizeof options / sizeof options[0]; i++) {
        float *number = options[i].number;
        if (strcmp(name, options[i].name) != 0)
            continue;
        if (!number)
            *options[i].text = value;
        return !number ||
               (acd_parse_number(value, number) && *number >= 0 && *number <= options[i].most);
    }
    return false;
}

static acd_status start(settings *s, server **made, acd_error *error) {
    acd_view *view = NULL;
    acd_traveller_set_level(s->traveller, (uint32_t)s->level);
    s->server.traveller = s->traveller;
    s->server.port = (uint16_t)s->port;
    acd_status status = acd_world_open(s->dat, NULL, &s->server.world, error);
    if (status == ACD_OK)
        status = acd_view_create(s->server.world, &view, error);
    if (status == ACD_OK)
        status = acd_parse_location(view, s->start, 0, &s->server.start, error);
    if (status == ACD_OK)
        status = acd_scene_read(s->server.world, s->scene, &s->served, error);
    if (status == ACD_OK)
        status = server_create(&s->server, made, error);
    if (status == ACD_OK)
        server_add_scene(*made, s->served);
    acd_view_free(view);
    return status;
}

static int serve(server *s) {
    signal(SIGINT, interrupt);
    signal(SIGTERM, interrupt);
    printf("Listening on 127.0.0.1:%u. In another terminal, try:\n"
           "  ACDREAM_TEST_PASS=any build/acdream play --live --port %u --user Walker\n",
           server_port(s), server_port(s));
    fflush(stdout);
    while (!interrupted) {
        server_update(s, acd_clock());
        server_wait(s, 1.0 / 60);
    }
    server_totals t = server_get_totals(s);
    printf("\n%u positions, %u rejections, %u corrections, %u faults; %u teleports, %u log-offs\n",
           t.reports, t.rejections, t.corrections, t.faults, t.teleports, t.log_offs);
    return t.rejections + t.corrections + t.faults > 0;
}

static int run(settings *s, int count, char **words) {
    for (int i = 1; i < count; i++) {
        if (strcmp(words[i], "--help") == 0) {
            fputs(usage, stdout);
            return 0;
        }
        if (strcmp(words[i], "--empty-accounts") == 0) {
            s->server.empty_accounts = true;
        } else if (strcmp(words[i], "--unprivileged") == 0) {
            s->server.unprivileged = true;
        } else if (set_option(s, words[i], words[i + 1])) {
            i++;
        } else {
            fprintf(stderr, "acdream-test-server: %s is unknown or has a bad value; try --help\n",
                    words[i]);
            return 2;
        }
    }
    server *made = NULL;
    acd_error error;
    int status = 2;
    if (start(s, &made, &error) == ACD_OK)
        status = serve(made);
    else
        fprintf(stderr, "acdream-test-server: %s\n", error.message);
    server_free(made);
    return status;
}

int main(int count, char **words) {
    double began = acd_clock();
    settings s = {DEMO_DIR,  NULL, "crossroads", 9000, {.log = print_line, .user = &began},
                  .level = 1};
    if (acd_traveller_create(&s.traveller, NULL) != ACD_OK)
        return 2;
    int status = run(&s, count, words);
    acd_scene_free(s.served);
    acd_world_close(s.server.world);
    acd_traveller_free(s.traveller);
    return status;
}
