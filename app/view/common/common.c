#include "common/common.h"

#include <acdream/socket.h>

#include <time.h>

void out_of_memory(void) {
    fputs("acdream: out of memory\n", stderr);
    _Exit(2);
}

double thread_seconds(void) {
#ifdef _WIN32
    return acd_clock(); // Windows counts a thread's time in steps as long as a frame.
#else
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
#endif
}

box box_placed(const box *bounds, frame at, vec3 scale) {
    box placed = box_empty();
    for (int i = 0; i < 8 && bounds->min.x <= bounds->max.x; i++) {
        vec3 p = box_corner(bounds, i);
        placed = box_with(placed, frame_out(at, v3(p.x * scale.x, p.y * scale.y, p.z * scale.z)));
    }
    return placed;
}
