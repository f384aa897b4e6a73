// libacdream: Asheron's Call movement and world navigation. base.h gives the conventions.
#ifndef ACDREAM_H
#define ACDREAM_H

#include <acdream/audit.h>
#include <acdream/body.h>
#include <acdream/bot.h>
#include <acdream/camera.h>
#include <acdream/capture.h>
#include <acdream/chase.h>
#include <acdream/crowd.h>
#include <acdream/data.h>
#include <acdream/layer.h>
#include <acdream/live.h>
#include <acdream/map.h>
#include <acdream/move_check.h>
#include <acdream/navfile.h>
#include <acdream/player.h>
#include <acdream/query.h>
#include <acdream/route.h>
#include <acdream/rules.h>
#include <acdream/scene.h>
#include <acdream/script.h>
#include <acdream/socket.h>
#include <acdream/text.h>
#include <acdream/trace.h>
#include <acdream/travel.h>
#include <acdream/traveller.h>
#include <acdream/walkmap.h>
#include <acdream/world.h>

#endif
