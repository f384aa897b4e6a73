#include "cli/cli.h"

typedef struct {
    bool json, quiet;
    size_t count;
} scenery_printer;

static void print_numbers(const float *values, int count, const char *between) {
    char text[ACD_NUMBER_TEXT];
    for (int i = 0; i < count; i++)
        printf("%s%s", i ? between : "", acd_format_number(values[i], text));
}

static void print_object(void *user, const acd_scenery *object) {
    scenery_printer *l = user;
    acd_vec3 at = object->position.origin;
    acd_quat q = object->position.rotation;
    const float numbers[] = {at.x, at.y, at.z, q.w, q.x, q.y, q.z, object->scale};
    uint32_t landblock = object->position.cell >> 16;
    if (l->quiet)
        return;
    if (!l->json) {
        printf("0x%04X,0x%08X,", landblock, object->model);
        print_numbers(numbers, 8, ",");
        putchar('\n');
        return;
    }
    printf("%s\n{\"landblock\": \"0x%04X\", \"model\": \"0x%08X\", ", l->count++ ? "," : "",
           landblock, object->model);
    print_json_position(&object->position);
    fputs(", \"rot\": [", stdout);
    print_numbers(numbers + 3, 4, ", ");
    fputs("], \"scale\": ", stdout);
    print_numbers(numbers + 7, 1, "");
    putchar('}');
}

static acd_status list_all(const app_context *s, const arguments *args, scenery_printer *l,
                           acd_error *error) {
    acd_status status = ACD_OK;
    for (int i = 0; i < args->count && status == ACD_OK; i++) {
        uint32_t landblock;
        status = parse_landblock(args->words[i], &landblock, error);
        if (status == ACD_OK)
            status = acd_list_scenery_under(s->world, &s->rules, landblock, print_object, l, error);
    }
    return status;
}

static int run(const arguments *args) {
    app_context s;
    acd_error error;
    // A dry run first, so that a bad landblock does not leave half a table.
    acd_status status = app_context_open(&s, args, false, &error);
    if (status == ACD_OK)
        status = list_all(&s, args, &(scenery_printer){.quiet = true}, &error);
    if (status == ACD_OK) {
        fputs(s.json ? "{\"scenery\": [" : "landblock,model,x,y,z,qw,qx,qy,qz,scale\n", stdout);
        status = list_all(&s, args, &(scenery_printer){.json = s.json}, &error);
        fputs(s.json ? "]}\n" : "", stdout);
    }
    app_context_close(&s);
    return status == ACD_OK ? EXIT_YES : complain(&error);
}

const command SCENERY_COMMAND = {
    .name = "scenery",
    .usage = "LANDBLOCK...",
    .summary = "List the generated trees, bushes and stones, as CSV",
    .details = "\nExample:\n  acdream scenery 0xA9B4 0xA9B5 --dat demo > scenery.csv",
    .least_words = 1,
    .most_words = ANY_NUMBER,
    .word_role = ROLE_LANDBLOCK,
    .run = run};
