// What is played when the command line does not say: what was chosen last, or else the demo world
// with the offer of another.
#pragma once

#include "launch.h"

// `given` is the command line, here and below, and outlasts the launch.
acd_status launch_first(launch *l, const arguments *given, acd_error *error);
// Leaves the world for the one that the start panel has decided on. If that cannot be opened, the
// panel says why over one that can.
acd_status launch_chosen(launch *l, const arguments *given, acd_error *error);
// The same, after the server that was chosen has refused or gone, which `error` tells of.
acd_status launch_offline(launch *l, const arguments *given, acd_error *error);
