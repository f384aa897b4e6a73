// What the fuzzing targets share. Each NAME_fuzz.c supplies the first two functions.
#pragma once

#include "base/buffer.h"
#include "format/reader.h"

#include <acdream/player.h>

// Runs once: opens what every input needs, and offers the first inputs to add_seed.
void prepare_target(void);
void run_input(const uint8_t *bytes, size_t size);

// Writes it to the folder of --seeds=FOLDER, if that was given.
void add_seed(const void *bytes, size_t size);
// The same, and empties the buffer.
void take_seed(buffer *seed);

// A number below `sides`, for mutators.
uint32_t roll(uint32_t *dice, size_t sides);

// These end the run as a finding.
#define EXPECT(condition) ((condition) ? (void)0 : report_finding(#condition, __FILE__, __LINE__))
_Noreturn void report_finding(const char *what, const char *file, int line);
void expect_json(const char *text);
void expect_json_line(void *unused, const char *line);
// A refusal has a message of one line, and is not for lack of memory. True for ACD_OK.
bool accepted(acd_status status, const acd_error *error);
void expect_finite(const acd_position *position);

// Reads the whole line, for the sanitizer to check.
void read_line(void *unused, const char *line);

// Opened once, and kept.
acd_world *demo_world(void);

enum {
    NO_KEY = 15
};

// Presses or releases the key that `choice` picks, and runs some ticks.
void play_ticks(acd_player *player, uint8_t choice, int ticks);
