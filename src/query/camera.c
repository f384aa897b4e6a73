// Moving a camera, which must always know its cell.
#include "physics/sweep.h"
#include "query/cast.h"

#include <acdream/camera.h>

static acd_position stop_at_walls(const acd_view *view, const acd_position *from, vec3 offset) {
    const acd_cast_options ball = {.radius = ACD_CAMERA_RADIUS};
    acd_hit hit;
    float within = cast_through_cells(view, from, offset, &ball, &hit);
    // Nothing can be drawn from outside every room, as beyond an opening to one that is absent.
    if (within < 1)
        cast_through_cells(view, from, v3_scale(offset, within), &ball, &hit);
    return hit.position;
}

static acd_position pass_through_walls(const acd_view *view, const acd_position *from,
                                       vec3 offset) {
    mover m = mover_of_ball((sphere){.radius = ACD_CAMERA_RADIUS});
    m.position = *from;
    sweep s;
    sweep_begin_fit(&s, view, &m, find_cell(&view->near, from->cell));
    shift(&s, offset);
    // Having gone through a wall, it may be in any room.
    const block *home = view->near.home;
    const cell *holder = s.trial.cell ? gather_and_choose(&s) : NULL;
    for (uint32_t i = 0; i < home->room_slots && !(holder && id_is_room(holder->id)); i++)
        if (home->rooms[i] && room_contains(home->rooms[i], s.center[FOOT].v))
            holder = home->rooms[i];
    // Outside every room of a dungeon it keeps its last one.
    if (holder)
        change_cell(&s, holder);
    else if (!id_is_room(s.trial.id) || !home->sealed)
        rebase_spot(&s.trial);
    return position_of(&s.trial);
}

acd_status acd_sweep_camera(acd_view *view, const acd_position *from, acd_vec3 offset,
                            uint32_t flags, acd_position *eye, acd_error *error) {
    if (!(v3_length(offset) <= LONGEST_CAST))
        return error_set(error, ACD_ERROR_ARGUMENT, "a camera moves at most 150 m at a time");
    acd_position at;
    acd_status status = position_checked(from, &at, error);
    if (status != ACD_OK)
        return status;
    bool is_free = flags & ACD_CAMERA_THROUGH_WALLS;
    if (is_free && !world_load_ahead(view->world, &at, 1)) {
        // Rather than wait for a landblock, it finds its room on a later call.
        at.origin = v3_add(at.origin, offset);
        if (!id_is_room(at.cell))
            position_rebase(&at);
        *eye = at;
        return ACD_OK;
    }
    if (!view_cover(view, &at))
        return error_no_memory(error);
    *eye = is_free ? pass_through_walls(view, &at, offset) : stop_at_walls(view, &at, offset);
    return ACD_OK;
}
