#include "load/stream.h"

#include <limits.h>

enum {
    UPLOAD_BUDGET = 1 << 20,     // Bytes in a frame.
    MOST_JOBS = 16,              // Few, so that the nearest is never far back in the queue.
    RELEASE_BUDGET = 400,        // Uses of meshes let go in a frame.
    ANIMATION_BUDGET = 16 << 20, // Bytes. Over it, those that are not playing are dropped.
};

typedef enum {
    JOB_TILE,
    JOB_MODEL,
    JOB_ANIMATION,
} job_kind;

// Loads a tile, or else a model or an animation into the tile's model set. It lives as long as what
// it loaded.
typedef struct {
    model_request request;
    tile tile;
    job_kind kind;
    uint32_t id; // Of the model or the animation.
    bool abandoned, published;
    acd_appearance looks;
    const render_model *loaded;
    const dat_animation *animation;
    uint32_t last_used; // The update after which the animation was last asked for.
} job;

struct streamer {
    asset_cache *assets;
    acd_world *world;
    const land_textures *textures;
    idmap tiles;      // Their jobs, by landblock.
    idmap animations; // Their jobs, from the moment that they are asked for.
    size_t animation_bytes;
    uint32_t updates;
    ARRAY(job *) retired; // Being freed, a little in each frame.
    pthread_t loader;
    pthread_mutex_t lock; // Of what follows.
    pthread_cond_t changed;
    ARRAY(job *) queue;
    size_t done; // The first so many of the queue are loaded.
    bool stopping;
};

static void load(const streamer *s, job *wanted) {
    model_set *models = &wanted->tile.models;
    if (wanted->kind == JOB_MODEL)
        wanted->loaded = model_set_load_own(models, wanted->id, false, &wanted->looks);
    else if (wanted->kind == JOB_ANIMATION)
        wanted->animation = model_set_load_animation(models, wanted->id);
    else
        tile_load(&wanted->tile, s->world, s->textures);
}

static void *run_loader(void *argument) {
    streamer *s = argument;
    pthread_mutex_lock(&s->lock);
    while (!s->stopping) {
        if (s->done == s->queue.count) {
            pthread_cond_wait(&s->changed, &s->lock);
            continue;
        }
        // The lock is let go while loading, so that the drawing thread never waits for a file.
        assert(s->done < s->queue.count);
        job *next = s->queue.items[s->done];
        pthread_mutex_unlock(&s->lock);
        load(s, next);
        pthread_mutex_lock(&s->lock);
        s->done++;
        pthread_cond_broadcast(&s->changed);
    }
    pthread_mutex_unlock(&s->lock);
    return NULL;
}

static void free_job(job *ended) {
    if (ended)
        tile_free(&ended->tile);
    free(ended);
}

static void free_retired(streamer *s, long budget) {
    for (; s->retired.count > 0; s->retired.count--) {
        job *last = s->retired.items[s->retired.count - 1];
        if (!model_set_shed(&last->tile.models, &budget))
            return;
        free_job(last);
    }
}

streamer *streamer_start(asset_cache *assets, acd_world *world, const land_textures *textures) {
    streamer *s = NEW(streamer, 1);
    *s = (streamer){.assets = assets, .world = world, .textures = textures};
    pthread_mutex_init(&s->lock, NULL);
    pthread_cond_init(&s->changed, NULL);
    if (thread_start(&s->loader, run_loader, s))
        return s;
    free(s);
    return NULL;
}

void streamer_stop(streamer *s) {
    if (!s)
        return;
    pthread_mutex_lock(&s->lock);
    s->stopping = true;
    pthread_cond_broadcast(&s->changed);
    pthread_mutex_unlock(&s->lock);
    pthread_join(s->loader, NULL);
    for (size_t i = 0; i < s->queue.count; i++)
        if (s->queue.items[i]->kind != JOB_ANIMATION)
            free_job(s->queue.items[i]);
    for (size_t i = 0; i < s->animations.capacity; i++)
        free_job(s->animations.slots[i].value);
    for (size_t i = 0; i < s->tiles.capacity; i++)
        free_job(s->tiles.slots[i].value);
    free_retired(s, LONG_MAX);
    free(s->retired.items);
    free(s->queue.items);
    idmap_free(&s->tiles);
    idmap_free(&s->animations);
    pthread_cond_destroy(&s->changed);
    pthread_mutex_destroy(&s->lock);
    free(s);
}

static void submit(streamer *s, job *wanted) {
    wanted->tile.models.assets = s->assets;
    pthread_mutex_lock(&s->lock);
    APPEND(s->queue, wanted);
    pthread_cond_broadcast(&s->changed);
    pthread_mutex_unlock(&s->lock);
}

tile *streamer_tile(const streamer *s, uint32_t cell) {
    job *found = idmap_get(&s->tiles, block_of(cell));
    return found ? &found->tile : NULL;
}

tile *streamer_tile_at(const streamer *s, int x, int y) {
    return block_on_map(x, y) ? streamer_tile(s, block_at(x, y)) : NULL;
}

room *streamer_room(const streamer *s, uint32_t cell) {
    const tile *t = streamer_tile(s, cell);
    return t ? tile_room(t, cell) : NULL;
}

static tile_detail detail_at(int range) {
    if (range <= 0)
        return TILE_ALL;
    return range <= OBJECT_RANGE ? TILE_OUTDOORS : TILE_LAND;
}

// Detail is shed one landblock later than it is added, so pacing over a border loads nothing.
static void want_tile(streamer *s, uint32_t block, int range) {
    const tile *have = streamer_tile(s, block);
    if (have && have->detail >= detail_at(range) && have->detail <= detail_at(range - 1))
        return;
    for (size_t i = 0; i < s->queue.count; i++)
        if (s->queue.items[i]->kind == JOB_TILE && s->queue.items[i]->tile.block == block)
            return;
    job *wanted = NEW(job, 1);
    wanted->tile = (tile){.block = block, .detail = detail_at(range)};
    submit(s, wanted);
}

static void want_tiles(streamer *s, uint32_t cell) {
    for (int range = 0; range <= LAND_RANGE; range++)
        for (int x = block_x(cell) - range; x <= block_x(cell) + range; x++)
            for (int y = block_y(cell) - range; y <= block_y(cell) + range; y++)
                if (s->queue.count < MOST_JOBS && block_on_map(x, y) &&
                    blocks_apart(cell, block_at(x, y)) == range)
                    want_tile(s, block_at(x, y), range);
}

static void evict_tiles(streamer *s, uint32_t cell) {
    for (size_t i = 0; i < s->tiles.capacity; i++) {
        job *held = s->tiles.slots[i].value;
        if (held && blocks_apart(cell, held->tile.block) > LAND_RANGE + 1) {
            idmap_remove(&s->tiles, held->tile.block);
            APPEND(s->retired, held);
        }
    }
}

static void evict_animations(streamer *s) {
    for (size_t i = 0; s->animation_bytes > ANIMATION_BUDGET && i < s->animations.capacity; i++) {
        job *held = s->animations.slots[i].value;
        if (held && held->published && held->last_used != s->updates) {
            s->animation_bytes -= held->tile.models.memory.bytes;
            idmap_remove(&s->animations, held->id);
            APPEND(s->retired, held);
        }
    }
}

static void publish(streamer *s, job *loaded) {
    loaded->published = true;
    if (loaded->abandoned) {
        free_job(loaded);
    } else if (loaded->kind == JOB_MODEL) {
        loaded->request.model = loaded->loaded;
    } else if (loaded->kind == JOB_ANIMATION) {
        s->animation_bytes += loaded->tile.models.memory.bytes;
    } else {
        job *replaced = idmap_get(&s->tiles, loaded->tile.block);
        if (replaced)
            APPEND(s->retired, replaced);
        must_fit(idmap_put(&s->tiles, loaded->tile.block, loaded));
    }
}

// Only this thread changes the queue, so it may read it unlocked.
static void upload_loaded(streamer *s, bool wait) {
    long budget = wait ? LONG_MAX : UPLOAD_BUDGET;
    pthread_mutex_lock(&s->lock);
    while (wait && s->done < s->queue.count)
        pthread_cond_wait(&s->changed, &s->lock);
    size_t done = s->done, taken = 0;
    pthread_mutex_unlock(&s->lock);

    // In order, until the budget runs out in the middle of one.
    for (; taken < done; taken++) {
        if (!tile_upload(&s->queue.items[taken]->tile, &budget))
            break;
        publish(s, s->queue.items[taken]);
    }
    if (taken == 0)
        return;
    pthread_mutex_lock(&s->lock);
    s->done -= taken;
    s->queue.count -= taken;
    memmove(s->queue.items, s->queue.items + taken, s->queue.count * sizeof(job *));
    pthread_mutex_unlock(&s->lock);
}

bool streamer_update(streamer *s, uint32_t cell, bool wait) {
    evict_animations(s);
    s->updates++;
    do {
        upload_loaded(s, wait);
        evict_tiles(s, cell);
        free_retired(s, wait ? LONG_MAX : RELEASE_BUDGET);
        want_tiles(s, cell);
    } while (wait && s->queue.count > 0);
    return s->queue.count == 0;
}

static const void *keep(job *owner, const void *items, size_t count, size_t size) {
    return count ? must(arena_copy(&owner->tile.models.memory, items, count, size)) : NULL;
}

model_request *streamer_request(streamer *s, uint32_t setup, const acd_appearance *looks) {
    job *wanted = NEW(job, 1);
    *wanted = (job){.kind = JOB_MODEL, .id = setup, .looks = *looks};
    wanted->looks.parts = keep(wanted, looks->parts, looks->part_count, sizeof *looks->parts);
    wanted->looks.textures =
        keep(wanted, looks->textures, looks->texture_count, sizeof *looks->textures);
    wanted->looks.palettes =
        keep(wanted, looks->palettes, looks->palette_count, sizeof *looks->palettes);
    submit(s, wanted);
    return &wanted->request;
}

void streamer_release(streamer *s, model_request *released) {
    static_assert(offsetof(job, request) == 0, "a request is the start of its job");
    job *owner = (job *)released;
    // The loader may still have it, and then it is freed when it comes back.
    for (size_t i = 0; i < s->queue.count; i++)
        if (s->queue.items[i] == owner) {
            owner->abandoned = true;
            return;
        }
    free_job(owner);
}

const dat_animation *streamer_animation(streamer *s, uint32_t id) {
    if (id == 0)
        return NULL;
    job *wanted = idmap_get(&s->animations, id);
    if (!wanted) {
        wanted = NEW(job, 1);
        *wanted = (job){.kind = JOB_ANIMATION, .id = id};
        must_fit(idmap_put(&s->animations, id, wanted));
        submit(s, wanted);
    }
    wanted->last_used = s->updates;
    return wanted->published ? wanted->animation : NULL;
}
