// The options of `acdream play`, which checks them and hands them on to acdream-view.
#pragma once

#include "shared/arguments.h"

extern const option PLAY_OPTIONS[];
