// The header of a data file, and the chains of blocks that hold its records.
#include "dat/container.h"

#include "format/reader.h"

#include <stdlib.h>
#include <zlib.h>

enum {
    MAGIC = 0x5442,
    OLD_MAGIC_AT = 0x12C,
    MAGIC_AT = 0x140,
    BLOCK_SIZE_AT = 0x144,
    FILE_SIZE_AT = 0x148,
    TYPE_AT = 0x14C,
    SUBSET_AT = 0x150,
    ROOT_AT = 0x160,
    HEADER_END = 0x190,

    TYPE_PORTAL = 1,
    TYPE_CELL = 2,
    TYPE_LANGUAGE = 3,
    SUBSET_HIGHRES = 0x69466948,

    LINK_SIZE = 4,
    SMALLEST_BLOCK = 8,
    LARGEST_BLOCK = 65536,
    BEST_ZLIB_RATIO = 1032,
};

static acd_status check_magic(const uint8_t *bytes, acd_error *error) {
    if (load_u32(bytes + MAGIC_AT) == MAGIC)
        return ACD_OK;
    if (load_u32(bytes + OLD_MAGIC_AT) == MAGIC)
        return error_set(error, ACD_ERROR_FORMAT,
                         "has the pre-2005 format (before the Throne of Destiny expansion), "
                         "which is not supported");
    bool archive =
        memcmp(bytes, "PK", 2) == 0 || memcmp(bytes, "7z", 2) == 0 || memcmp(bytes, "Rar!", 4) == 0;
    return error_set(error, ACD_ERROR_FORMAT, "is not a DAT file%s",
                     archive ? " but an archive; unpack it" : "");
}

static acd_status check_role(const uint8_t *bytes, dat_role role, acd_error *error) {
    uint32_t type = load_u32(bytes + TYPE_AT);
    bool highres = type == TYPE_PORTAL && load_u32(bytes + SUBSET_AT) == SUBSET_HIGHRES;
    uint32_t wanted = role == DAT_FILE_CELL ? TYPE_CELL : TYPE_PORTAL;
    if (type == wanted && !(highres && role == DAT_FILE_PORTAL))
        return ACD_OK;
    if (type < TYPE_PORTAL || type > TYPE_LANGUAGE)
        return error_set(error, ACD_ERROR_FORMAT, "is a DAT file of the unknown type %u", type);
    static const char *const names[] = {[TYPE_PORTAL] = "client_portal.dat",
                                        [TYPE_CELL] = "client_cell_1.dat",
                                        [TYPE_LANGUAGE] = "client_local_English.dat"};
    return error_set(error, ACD_ERROR_FORMAT, "is really %s, under the wrong name",
                     highres ? "client_highres.dat" : names[type]);
}

static acd_status read_header(dat_file *file, acd_error *error) {
    const uint8_t *bytes = file->map.bytes;
    if (file->map.size < HEADER_END)
        return error_set(error, ACD_ERROR_FORMAT, "is empty or cut short (%zu bytes)",
                         file->map.size);
    acd_status status = check_magic(bytes, error);
    if (status == ACD_OK)
        status = check_role(bytes, file->role, error);
    if (status != ACD_OK)
        return status;
    uint32_t file_size = load_u32(bytes + FILE_SIZE_AT);
    file->block_size = load_u32(bytes + BLOCK_SIZE_AT);
    file->root = load_u32(bytes + ROOT_AT);
    if (file->block_size < SMALLEST_BLOCK || file->block_size > LARGEST_BLOCK)
        return error_set(error, ACD_ERROR_FORMAT, "has a damaged header: a block size of %u",
                         file->block_size);
    if (file->root < HEADER_END || file->root >= file_size)
        return error_set(error, ACD_ERROR_FORMAT,
                         "has a damaged header: a directory at offset %u of %u bytes", file->root,
                         file_size);
    if (file->map.size < file_size)
        return error_set(error, ACD_ERROR_FORMAT,
                         "is an incomplete copy or download: it has %zu of its %u bytes",
                         file->map.size, file_size);
    return ACD_OK;
}

acd_status container_open(const char *path, dat_role role, dat_file **opened, acd_error *error) {
    *opened = NULL;
    size_t path_size = strlen(path) + 1;
    dat_file *file = calloc(1, sizeof *file + path_size);
    if (!file)
        return error_no_memory(error);
    memcpy(file->path, path, path_size);
    file->role = role;
    acd_status status = file_map(path, &file->map, error);
    if (status == ACD_OK && read_header(file, error) != ACD_OK)
        status = error_prefix(error, ACD_ERROR_FORMAT, "%s", path);
    if (status == ACD_OK)
        *opened = file;
    else
        container_close(file);
    return status;
}

void container_close(dat_file *file) {
    if (file)
        file_unmap(&file->map);
    free(file);
}

const char *dat_path(const dat_file *file) {
    return file->path;
}

int32_t dat_iteration(const dat_file *file) {
    return file->iteration;
}

static const char *block_problem(const dat_file *file, uint32_t block, size_t needed) {
    if (block == 0)
        return "its chain of blocks ends too soon";
    if (block >> 31)
        return "its chain leads to a free block";
    if ((size_t)block + LINK_SIZE + needed > file->map.size)
        return "its chain of blocks leads outside the file";
    return NULL;
}

const char *container_read_chain(const dat_file *file, uint32_t first, uint8_t *out, size_t size) {
    size_t payload = file->block_size - LINK_SIZE;
    for (uint32_t block = first; size > 0; block = load_u32(file->map.bytes + block)) {
        size_t piece = size < payload ? size : payload;
        const char *problem = block_problem(file, block, piece);
        if (problem)
            return problem;
        memcpy(out, file->map.bytes + block + LINK_SIZE, piece);
        out += piece;
        size -= piece;
    }
    return NULL;
}

static acd_status damaged(const dat_file *file, const dat_entry *entry, const char *problem,
                          acd_error *error) {
    return error_set(error, ACD_ERROR_FORMAT, "%s: record 0x%08X, at file offset %u: %s",
                     file->path, entry->id, entry->offset, problem);
}

static acd_status read_stored(const dat_file *file, const dat_entry *entry, arena *memory,
                              dat_bytes *stored, acd_error *error) {
    if (entry->size > file->map.size)
        return damaged(file, entry, "its size is larger than the file", error);
    if (entry->size > LARGEST_RECORD)
        return damaged(file, entry, "its size is over the limit of 128 MiB", error);
    const char *problem;
    // A record within one block is used where it lies. A longer one is copied together.
    if (entry->size <= file->block_size - LINK_SIZE) {
        problem = block_problem(file, entry->offset, entry->size);
        if (!problem)
            *stored = (dat_bytes){file->map.bytes + entry->offset + LINK_SIZE, entry->size};
    } else {
        uint8_t *bytes = arena_alloc(memory, entry->size, 1);
        if (!bytes)
            return error_no_memory(error);
        problem = container_read_chain(file, entry->offset, bytes, entry->size);
        *stored = (dat_bytes){bytes, entry->size};
    }
    return problem ? damaged(file, entry, problem, error) : ACD_OK;
}

static acd_status unpack(const dat_file *file, const dat_entry *entry, arena *memory,
                         dat_bytes *record, acd_error *error) {
    static const char broken[] = "it is compressed, and the stream is damaged";
    reader packed = reader_of(record->bytes, record->size);
    uint32_t size = read_u32(&packed);
    if (size > LARGEST_RECORD)
        return damaged(file, entry, "it is compressed, and unpacks to more than 128 MiB", error);
    // A size that zlib could never reach is refused before memory is taken for it.
    if (packed.problem || size / BEST_ZLIB_RATIO > packed.size)
        return damaged(file, entry, broken, error);
    if (size == 0)
        return error_set(error, ACD_ERROR_NOT_FOUND, "%s: record 0x%08X is empty", file->path,
                         entry->id);
    uint8_t *bytes = arena_alloc(memory, size, 1);
    uLongf made = size;
    int result = bytes ? uncompress(bytes, &made, packed.bytes + packed.at, reader_left(&packed))
                       : Z_MEM_ERROR;
    if (result == Z_MEM_ERROR)
        return error_no_memory(error);
    if (result != Z_OK || made != size)
        return damaged(file, entry, broken, error);
    *record = (dat_bytes){bytes, size};
    return ACD_OK;
}

acd_status dat_read_entry(const dat_file *file, const dat_entry *entry, arena *memory,
                          dat_bytes *record, acd_error *error) {
    acd_status status = read_stored(file, entry, memory, record, error);
    if (status == ACD_OK && entry->compressed)
        status = unpack(file, entry, memory, record, error);
    if (status != ACD_OK)
        *record = (dat_bytes){0};
    return status;
}
