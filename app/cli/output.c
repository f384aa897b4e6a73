#include "cli/cli.h"

void print_json_position(const acd_position *position) {
    char x[ACD_NUMBER_TEXT], y[ACD_NUMBER_TEXT], z[ACD_NUMBER_TEXT];
    printf("\"cell\": \"0x%08X\", \"pos\": [%s, %s, %s]", position->cell,
           acd_format_number(position->origin.x, x), acd_format_number(position->origin.y, y),
           acd_format_number(position->origin.z, z));
}

const char *json_bool(bool value) {
    return value ? "true" : "false";
}

const char *ground_name(acd_ground ground) {
    static const char *const names[] = {"nowhere", "airborne", "against a steep surface",
                                        "standing"};
    return names[ground];
}
