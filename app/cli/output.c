#include "cli/cli.h"

#include <ctype.h>

void print_json_string(const char *text) {
    putchar('"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            printf("\\%c", *text);
        else if ((unsigned char)*text < ' ')
            printf("\\u%04x", (unsigned)*text);
        else
            putchar(*text);
    }
    putchar('"');
}

void print_json_position(const acd_position *position) {
    char x[ACD_NUMBER_TEXT], y[ACD_NUMBER_TEXT], z[ACD_NUMBER_TEXT];
    printf("\"cell\": \"0x%08X\", \"pos\": [%s, %s, %s]", position->cell,
           acd_format_number(position->origin.x, x), acd_format_number(position->origin.y, y),
           acd_format_number(position->origin.z, z));
}

void print_plain(FILE *out, const char *text) {
    for (; *text; text++)
        fputc(iscntrl((unsigned char)*text) ? ' ' : *text, out);
}

const char *json_bool(bool value) {
    return value ? "true" : "false";
}

const char *ground_name(acd_ground ground) {
    static const char *const names[] = {"nowhere", "airborne", "against a steep surface",
                                        "standing"};
    return names[ground];
}
