#include "suite.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#ifndef HAVE_BULLET
void bench_bullet(const suite *s) {
    (void)s;
    puts("  Left out: this build found no Bullet, or no C++ compiler.");
}
#endif

static const struct {
    const char *name, *title;
    void (*run)(const suite *s);
} PARTS[] = {
    {"traces", "The reference traces, against ACE", bench_traces},
    {"bullet", "The demo world's routes, against Bullet's character controller", bench_bullet},
    {"crowds", "Crowds of 100 to 100,000 bodies", bench_crowds},
    {"loading", "Landblocks from mapped file to ready", bench_loading},
    {"world", "Wandering in the retail-size world", bench_large_world},
    {"heavy", "Rooms and meshes as heavy as retail's heaviest", bench_heavy_shapes},
};

static int usage(void) {
    fputs("usage: bench_suite FOLDER [PART...] [--out FILE] [--seconds N]\n"
          "  FOLDER       the retail-size world, as made by make_world\n"
          "  --out FILE   add the figures to FILE: part, name, value and unit, between tabs\n"
          "  --seconds N  how long to repeat each measurement (default 1)\n"
          "Parts, by default all:\n",
          stderr);
    for (size_t i = 0; i < COUNT_OF(PARTS); i++)
        fprintf(stderr, "  %-12s %s\n", PARTS[i].name, PARTS[i].title);
    return 2;
}

static unsigned bit_of_part(const char *name) {
    for (size_t i = 0; i < COUNT_OF(PARTS); i++)
        if (strcmp(name, PARTS[i].name) == 0)
            return 1u << i;
    return 0;
}

int main(int count, char **words) {
    if (count < 2 || words[1][0] == '-')
        return usage();
    suite s = {.large_world = words[1], .seconds = 1};
    const char *out = NULL;
    unsigned chosen = 0;
    for (int i = 2; i < count; i++) {
        if (strcmp(words[i], "--out") == 0 && i + 1 < count)
            out = words[++i];
        else if (strcmp(words[i], "--seconds") == 0 && i + 1 < count)
            s.seconds = strtod(words[++i], NULL);
        else if (bit_of_part(words[i]))
            chosen |= bit_of_part(words[i]);
        else
            return usage();
    }
    if (!(s.seconds > 0 && s.seconds <= 3600))
        return usage();
    if (out && !(s.figures = fopen(out, "a")))
        expect(false, "%s: %s", out, strerror(errno));
    if (s.figures)
        fprintf(s.figures, "machine\tcompiler\t0\t%s\n", COMPILER);
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        if (chosen && !(chosen >> i & 1))
            continue;
        printf("\n%s\n", PARTS[i].title);
        s.part = PARTS[i].name;
        PARTS[i].run(&s);
    }
    expect(!s.figures || fclose(s.figures) == 0, "%s could not be written", out);
    return 0;
}
