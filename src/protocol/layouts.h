// The layouts of the messages' bodies. message_list.h names them, and says how to add one.
#pragma once

#include "protocol/message.h"

typedef void layout(wire *w, message *m);

#define MESSAGE(kind, code, queue, name, body) layout body;
#include "protocol/message_list.h"
#undef MESSAGE

// The list's count must be known.
void wire_actions(wire *w, action_list *actions);
void wire_movement(wire *w, movement *move);
