// Being told to stop: Ctrl-C, SIGTERM or a closed terminal, for work that has something to save.
#pragma once

#include <stdbool.h>

// From now on they only set what the rest return. Under nohup, a closed terminal does nothing.
void interrupt_catch(void);
bool interrupt_is_pending(void);
// The program is on its way out. Only a person who asks again makes one pending again.
void interrupt_acknowledge(void);
// The system will end the program within seconds, whatever it does.
bool interrupt_is_urgent(void);
// Waits a moment for one, and returns interrupt_is_pending. If so, go on to interrupt_obey.
bool interrupt_await(void);
// Ends the program as the interruption would have, so that a shell's loop stops too.
_Noreturn void interrupt_obey(void);
