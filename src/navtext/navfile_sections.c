#include "navtext/navfile_sections.h"

#include "base/words.h"

#include <stdlib.h>
#include <string.h>

const char *nav_keep_name(acd_nav_file *file, const char *bytes) {
    buffer utf8 = {0};
    nav_add_node_text(&utf8, &(acd_nav_node){.text = bytes});
    const char *name = utf8.failed ? NULL : arena_text(&file->memory, utf8.bytes, utf8.size);
    buffer_free(&utf8);
    return name;
}

acd_status nav_add_section(acd_nav_file *file, const char *name, int line, nav_section **section,
                           acd_error *error) {
    if (file->sections.count == MOST_ROUTES)
        return error_set(error, ACD_ERROR_FORMAT, "there are more than the limit of %d routes",
                         MOST_ROUTES);
    owned_nav *nav = nav_create(ACD_NAV_ONCE);
    nav_section added = {{(acd_nav *)nav, nav_keep_name(file, name), "", (uint32_t)line}, nav};
    if (!nav || !added.shown.name || !ARRAY_PUSH(file->sections, added)) {
        acd_nav_free((acd_nav *)nav);
        return error_no_memory(error);
    }
    *section = &file->sections.items[file->sections.count - 1];
    return ACD_OK;
}

void acd_nav_file_free(acd_nav_file *file) {
    if (!file)
        return;
    for (size_t i = 0; i < file->sections.count; i++) {
        acd_nav_free((acd_nav *)file->sections.items[i].read);
        acd_nav_free((acd_nav *)file->sections.items[i].replacement);
    }
    free(file->sections.items);
    buffer_free(&file->text);
    buffer_free(&file->utf16);
    arena_free(&file->memory);
    free(file);
}

acd_file_format acd_nav_file_format(const acd_nav_file *file) {
    return file->format;
}

const acd_nav_entry *acd_nav_file_get(const acd_nav_file *file, size_t index) {
    return index < file->sections.count ? &file->sections.items[index].shown : NULL;
}

// A meta often holds one route several times, under one name.
static acd_status find_named(const acd_nav_file *file, const char *name, size_t *index,
                             acd_error *error) {
    const nav_section *all = file->sections.items;
    size_t count = file->sections.count, first = count;
    for (size_t i = 0; i < count; i++) {
        if (!same_name(all[i].shown.name, name))
            continue;
        if (first == count)
            first = i;
        if (!nav_equal(all[first].shown.nav, all[i].shown.nav))
            return error_set(error, ACD_ERROR_ARGUMENT,
                             "%s: routes %zu and %zu differ, and both are called \"%.80s\"; choose "
                             "by number",
                             file->label, first + 1, i + 1, name);
    }
    if (first == count)
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "%s: has no route \"%.80s\" among its %zu; nav --list shows them",
                         file->label, name, count);
    *index = first;
    return ACD_OK;
}

acd_status acd_nav_file_find(const acd_nav_file *file, const char *which, size_t *index,
                             acd_error *error) {
    size_t count = file->sections.count;
    *index = 0;
    if (count == 0)
        return error_set(error, ACD_ERROR_ARGUMENT, "%s: holds no route", file->label);
    if (!which && count > 1)
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "%s: holds %zu routes; choose one by its number or name, which nav --list "
                         "shows",
                         file->label, count);
    if (!which)
        return ACD_OK;
    bool is_number = !which[strspn(which, "0123456789")];
    unsigned long number = is_number ? strtoul(which, NULL, 10) : 0;
    if (number < 1 || number > count)
        return find_named(file, which, index, error);
    *index = number - 1;
    return ACD_OK;
}

acd_status acd_nav_file_replace(acd_nav_file *file, size_t index, const acd_nav *nav,
                                acd_error *error) {
    if (index >= file->sections.count)
        return error_set(error, ACD_ERROR_ARGUMENT, "%s: has no route %zu", file->label, index + 1);
    nav_section *section = &file->sections.items[index];
    acd_nav *copy = NULL;
    acd_status status = nav_check_writable(nav, error);
    if (status == ACD_OK && !nav_equal(nav, &section->read->shown))
        status = nav_copy(nav, &copy, error);
    if (status != ACD_OK)
        return status;
    acd_nav_free((acd_nav *)section->replacement);
    section->replacement = (owned_nav *)copy;
    section->shown.nav = copy ? copy : &section->read->shown;
    return ACD_OK;
}
