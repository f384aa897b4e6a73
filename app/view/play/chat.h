// Talk, to and from a server.
#pragma once

#include "hud/notices.h"

#include <acdream/live.h>

// `user` is the notices.
acd_text_fn chat_hear;
void chat_say(acd_live *live, const char *text, notices *out);
