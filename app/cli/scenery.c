// `scenery`: a landblock's generated objects.
#include "cli/cli.h"

static void add_row(void *out, const acd_scenery *object) {
    acd_vec3 at = object->position.origin;
    acd_quat q = object->position.rotation;
    const float numbers[] = {at.x, at.y, at.z, q.w, q.x, q.y, q.z, object->scale};
    buffer_format(out, "0x%04X,0x%08X", object->position.cell >> 16, object->model);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        buffer_text(out, ",");
        buffer_number(out, numbers[i]);
    }
    buffer_text(out, "\n");
}

static void add_json(void *out, const acd_scenery *object) {
    char landblock[8];
    snprintf(landblock, sizeof landblock, "0x%04X", object->position.cell >> 16);
    json_begin_object(out, NULL);
    json_put_string(out, "landblock", landblock);
    json_put_id(out, "model", object->model);
    json_put_cell_and_pos(out, &object->position);
    json_put_quat(out, "rot", object->position.rotation);
    json_put_float(out, "scale", object->scale);
    json_end_object(out);
}

// It prints at the end, so that a bad landblock does not leave half a table.
static acd_status list(const app_context *context, const arguments *args, buffer *out,
                       acd_error *error) {
    if (context->json) {
        json_begin_object(out, NULL);
        json_begin_array(out, "scenery");
    } else {
        buffer_text(out, "landblock,model,x,y,z,qw,qx,qy,qz,scale\n");
    }
    for (int i = 0; i < args->count; i++) {
        uint32_t landblock;
        acd_status status = parse_landblock(args->words[i], &landblock, error);
        if (status == ACD_OK)
            status = acd_list_scenery_under(context->world, &context->rules, landblock,
                                            context->json ? add_json : add_row, out, error);
        if (status != ACD_OK)
            return status;
    }
    if (!context->json)
        return print_buffer(out, error);
    json_end_array(out);
    return print_json(out, error);
}

static int run(app_context *context, const arguments *args) {
    acd_error error;
    buffer out = {0};
    acd_status status = list(context, args, &out, &error);
    buffer_free(&out);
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
