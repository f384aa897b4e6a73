#include "author/route_store.h"

static size_t count_routes(const acd_nav_file *file) {
    size_t count = 0;
    while (acd_nav_file_get(file, count))
        count++;
    return count;
}

// Names repeat in a meta, so the count of its routes is part of it.
static void identify(route_store *store) {
    route_origin *o = &store->origin;
    const acd_nav_entry *entry = store->file ? acd_nav_file_get(store->file, o->index) : NULL;
    o->identity[0] = 0;
    if (entry)
        snprintf(o->identity, sizeof o->identity, "one of %zu, %.100s, %.100s",
                 count_routes(store->file), entry->name, entry->state);
}

// The stamp comes first, so that a change meanwhile is noticed.
static acd_status read_file(route_store *store, const char *path, acd_error *error) {
    *store = (route_store){{path_of(path), .stamp = file_stamp(path)}};
    return acd_nav_file_read(path, &store->file, error);
}

static bool find_again(route_store *store, const route_origin *origin) {
    store->origin.index = origin->index;
    identify(store);
    return origin->identity[0] && strcmp(store->origin.identity, origin->identity) == 0;
}

// One that follows a character has nothing to edit.
static size_t first_with_nodes(const acd_nav_file *file, size_t from) {
    size_t count = count_routes(file);
    for (size_t i = 0; i < count; i++)
        if (acd_nav_file_get(file, (from + i) % count)->nav->kind != ACD_NAV_FOLLOW)
            return (from + i) % count;
    return 0;
}

size_t route_store_next(const route_store *store) {
    return store->file ? first_with_nodes(store->file, store->origin.index + 1) : 0;
}

acd_status route_store_open(route_store *store, const char *path, const char *which,
                            acd_error *error) {
    acd_status status = read_file(store, path, error);
    if (status == ACD_OK && (*which || !acd_nav_file_get(store->file, 0)))
        status = acd_nav_file_find(store->file, *which ? which : NULL, &store->origin.index, error);
    else if (status == ACD_OK)
        store->origin.index = first_with_nodes(store->file, 0);
    identify(store);
    return status;
}

void route_store_reopen(route_store *store, const route_origin *origin) {
    const char *path = origin->path.text;
    *store = (route_store){*origin};
    if (!path_is_file(path) || !origin->identity[0])
        return;
    if (read_file(store, path, NULL) == ACD_OK && find_again(store, origin))
        store->origin = *origin;
    else
        route_store_close(store);
}

// ---- Saving

static bool is_own_file(const route_store *store, const char *path) {
    return store->origin.path.text[0] && acd_same_file(path, store->origin.path.text);
}

bool route_store_would_replace(const route_store *store, const char *path) {
    if (!path_exists(path))
        return false;
    return !is_own_file(store, path) || file_stamp(path) != store->origin.stamp;
}

// A meta that the editor does not hold as it is now. Only one route of it may be replaced.
static acd_status read_meta(const route_store *store, const char *path, route_store *meta,
                            acd_error *error) {
    acd_status status = read_file(meta, path, error);
    if (status != ACD_OK || (is_own_file(store, path) && find_again(meta, &store->origin)))
        return status;
    size_t count = count_routes(meta->file);
    meta->origin.index = 0;
    if (count == 1)
        return ACD_OK;
    return error_set(error, ACD_ERROR_ARGUMENT,
                     "%.200s holds %zu routes, and none is known to be this one; give another name",
                     path_last_name(path), count);
}

// With no file the route is written alone.
static acd_status write_route(const route_store *into, const acd_nav *route, const char *path,
                              acd_error *error) {
    if (!into->file)
        return acd_nav_write(route, path, error);
    acd_status status = acd_nav_file_replace(into->file, into->origin.index, route, error);
    return status == ACD_OK ? acd_nav_file_write(into->file, path, error) : status;
}

acd_status route_store_save(route_store *store, const acd_nav *route, const char *path,
                            const char *data_folder, acd_error *error) {
    acd_file_format format;
    acd_status status = acd_check_output(path, data_folder, error);
    if (status == ACD_OK)
        status = acd_output_format(path, ACD_FORMATS_OF_ROUTES, &format, error);
    if (status != ACD_OK)
        return status;
    // A meta keeps its rules and its other routes.
    route_store other = {0}, *into = &other;
    if (format != ACD_FORMAT_NAV && route_store_would_replace(store, path))
        status = read_meta(store, path, &other, error);
    else if (store->file && acd_nav_file_format(store->file) == format)
        into = store;
    if (status == ACD_OK)
        status = write_route(into, route, path, error);
    if (status != ACD_OK) {
        route_store_close(&other);
        return status;
    }
    into->origin.path = path_of(path);
    into->origin.stamp = file_stamp(path);
    identify(into);
    if (into != store) {
        route_store_close(store);
        *store = other;
    }
    return ACD_OK;
}

void route_store_close(route_store *store) {
    acd_nav_file_free(store->file);
    *store = (route_store){0};
}
