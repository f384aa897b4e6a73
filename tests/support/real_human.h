// A human who starts and stops as the retail one does, for worlds that lack the game's own table.
#pragma once

#include "support/test.h"

// In metres, as recorded from the retail client.
#define REAL_RUN_FRAME (4.0f / 30)
#define REAL_WALK_FRAME (2.602f / 30)
#define REAL_RUN_START 0.8997f // In the first 11 frames.
#define REAL_RUN_COAST 0.7884f
#define REAL_BACK_LOSS 0.58f
#define REAL_BACK_COAST 0.37f

// Copies a world's data files to a scratch folder, with that table as 0x09000001.
test_path with_real_human(const char *folder, const char *name);
