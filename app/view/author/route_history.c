#include "author/route_history.h"

enum {
    MOST_KEPT_NODES = 1 << 20, // In all versions, which is about 100 MB.
    MOST_VERSIONS = 1000,
};

static void keep_first(route_history *h, size_t count) {
    for (; h->versions.count > count; h->versions.count--)
        acd_nav_free(h->versions.items[h->versions.count - 1].route);
}

void route_history_reset(route_history *h, acd_nav *route) {
    if (!route)
        must_fit(acd_nav_slice(&(acd_nav){ACD_NAV_ONCE}, 0, 0, &route, NULL) == ACD_OK);
    keep_first(h, 0);
    route_history_add(h, route, (int)route->count - 1);
}

void route_history_add(route_history *h, acd_nav *route, int chosen) {
    keep_first(h, h->now + 1);
    size_t count = h->versions.count;
    if (count > 1 && (count >= MOST_VERSIONS || count * route->count > MOST_KEPT_NODES)) {
        acd_nav_free(h->versions.items[0].route);
        h->versions.count--;
        memmove(h->versions.items, h->versions.items + 1, (count - 1) * sizeof(route_version));
    }
    h->revisions++;
    h->now = h->versions.count;
    APPEND(h->versions, (route_version){route, h->revisions, chosen});
}

bool route_history_can_step(const route_history *h, int way) {
    return way < 0 ? h->now > 0 : h->now + 1 < h->versions.count;
}

void route_history_step(route_history *h, int way) {
    if (route_history_can_step(h, way))
        h->now = way < 0 ? h->now - 1 : h->now + 1;
}

void route_history_free(route_history *h) {
    keep_first(h, 0);
    free(h->versions.items);
    *h = (route_history){0};
}
