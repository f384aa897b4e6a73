// What the commands' answers have in common.
#include "cli/cli.h"

void json_put_cell_and_pos(buffer *out, const acd_position *position) {
    json_put_id(out, "cell", position->cell);
    json_put_vec3(out, "pos", position->origin);
}

acd_status print_buffer(buffer *out, acd_error *error) {
    acd_status status = out->failed ? error_no_memory(error) : ACD_OK;
    if (status == ACD_OK)
        fwrite(out->bytes, 1, out->size, stdout);
    buffer_free(out);
    return status;
}

acd_status print_json(buffer *out, acd_error *error) {
    json_end_object(out);
    buffer_text(out, "\n");
    return print_buffer(out, error);
}

const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

const char *ground_name(acd_ground ground) {
    static const char *const NAMES[] = {"nowhere", "airborne", "against a steep surface",
                                        "standing"};
    static_assert(COUNT_OF(NAMES) == ACD_GROUND_STANDING + 1, "a name for each ground");
    return NAMES[ground];
}

const char *surface_name(acd_surface surface) {
    static const char *const NAMES[] = {"none", "terrain", "room", "building", "object"};
    static_assert(COUNT_OF(NAMES) == ACD_SURFACE_OBJECT + 1, "a name for each surface");
    return NAMES[surface];
}
