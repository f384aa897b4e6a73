// What may be written where: the format that a name stands for, and the files never to replace.
#include "os/file.h"

#include "base/words.h"

#include <acdream/text.h>

#include <errno.h>
#include <string.h>

// The first for each format is its usual one.
static const struct {
    const char *extension;
    uint32_t formats;
} OURS[] = {
    {".csv", ACD_FORMAT_TRACE},
    {".json", ACD_FORMAT_SCENE},
    {".txt", ACD_FORMAT_SCRIPT | ACD_FORMAT_TRACE | ACD_FORMAT_SCENE},
    {".nav", ACD_FORMAT_NAV},
    {".af", ACD_FORMAT_AF},
    {".met", ACD_FORMAT_MET},
    {".sql", ACD_FORMAT_SQL},
    {".pcap", ACD_FORMAT_CAPTURE},
    {".cap", ACD_FORMAT_CAPTURE},
    {".png", ACD_FORMAT_PNG},
    {".jpg", ACD_FORMAT_JPEG},
    {".jpeg", ACD_FORMAT_JPEG},
    {".bmp", ACD_FORMAT_BMP},
    {".tga", ACD_FORMAT_TGA},
};

static const char *const OTHERS[] = {
    ".utl",  ".usd",  ".dat",     ".pcapng", ".tsv",  ".jsonl", ".ndjson", ".xml",
    ".yaml", ".yml",  ".toml",    ".ini",    ".html", ".htm",   ".md",     ".rtf",
    ".pdf",  ".doc",  ".docx",    ".xls",    ".xlsx", ".ods",   ".db",     ".sqlite",
    ".gpx",  ".kml",  ".parquet", ".gif",    ".webp", ".svg",   ".tif",    ".tiff",
    ".ico",  ".ppm",  ".pgm",     ".pnm",    ".avif", ".heic",  ".jxl",    ".dds",
    ".exr",  ".hdr",  ".psd",     ".eps",    ".ps",   ".mp4",   ".webm",   ".avi",
    ".obj",  ".gltf", ".geojson", ".glb",    ".zip",  ".gz",    ".xz",     ".bz2",
    ".zst",  ".7z",   ".rar",     ".tar",    ".tgz",  ".ttf",   ".exe",    ".dll"};

// What is read from a folder of data files, or kept with them.
static const char *const DATA_FILES[] = {"client_portal.dat",  "client_cell_1.dat",
                                         "client_highres.dat", "places.json",
                                         "scene.json",         "keys.txt"};

static const char *name_of(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !strchr(FILE_SEPARATORS, name[-1]))
        name--;
    return name;
}

static void add_folder_of(buffer *out, const char *path) {
    size_t length = (size_t)(name_of(path) - path);
    buffer_add(out, length ? path : ".", length ? length : 1);
}

// ---- Formats

// All of them for a name that says nothing.
static uint32_t formats_of(const char *path) {
    const char *extension = strrchr(name_of(path), '.');
    for (size_t i = 0; extension && i < COUNT_OF(OURS); i++)
        if (same_word(extension, OURS[i].extension))
            return OURS[i].formats;
    for (size_t i = 0; extension && i < COUNT_OF(OTHERS); i++)
        if (same_word(extension, OTHERS[i]))
            return 0;
    return UINT32_MAX;
}

static acd_status refuse_name(const char *path, const char *name, uint32_t formats,
                              acd_error *error) {
    char choices[80] = "";
    for (size_t i = 0; i < COUNT_OF(OURS); i++) {
        if (!(OURS[i].formats & formats))
            continue;
        formats &= ~OURS[i].formats;
        size_t used = strlen(choices);
        const char *joint = formats ? ", " : " or ";
        snprintf(choices + used, sizeof choices - used, "%s%s", used ? joint : "",
                 OURS[i].extension);
    }
    return error_set(error, ACD_ERROR_ARGUMENT,
                     "%s: %s the extension %s, which is another format's; end the name in %s", path,
                     name == path ? "has" : "links to a file with", strrchr(name, '.'), choices);
}

acd_status acd_output_format(const char *path, uint32_t formats, acd_file_format *format,
                             acd_error *error) {
    if (formats == 0)
        return error_set(error, ACD_ERROR_ARGUMENT, "no format was given");
    uint32_t fitting = formats & formats_of(path);
    if (!fitting)
        return refuse_name(path, path, formats, error);
    buffer target = {0};
    file_follow_link(path, &target);
    acd_status status = ACD_OK;
    if (target.failed)
        status = error_no_memory(error);
    else if (!(fitting & formats_of(target.bytes)))
        status = refuse_name(path, target.bytes, fitting, error);
    else if (format)
        *format = (acd_file_format)(1u << __builtin_ctz(fitting & formats_of(target.bytes)));
    buffer_free(&target);
    return status;
}

// ---- One file by two paths

static bool have_same_id(const char *a, const char *b) {
    file_id ids[2];
    return file_identify(a, &ids[0]) && file_identify(b, &ids[1]) &&
           ids[0].device == ids[1].device && ids[0].number == ids[1].number;
}

static bool would_be_same_file(const char *a, const char *b) {
    buffer targets[2] = {{0}}, folders[2] = {{0}};
    bool failed = false;
    for (int i = 0; i < 2; i++) {
        file_follow_link(i ? b : a, &targets[i]);
        add_folder_of(&folders[i], targets[i].failed ? "" : targets[i].bytes);
        failed |= targets[i].failed || folders[i].failed;
    }
    // Out of memory, the answer is the one that loses nothing.
    bool same = failed || (file_names_match(name_of(targets[0].bytes), name_of(targets[1].bytes)) &&
                           have_same_id(folders[0].bytes, folders[1].bytes));
    for (int i = 0; i < 2; i++) {
        buffer_free(&targets[i]);
        buffer_free(&folders[i]);
    }
    return same;
}

bool acd_same_file(const char *a, const char *b) {
    if (file_is_standard_stream(a) || file_is_standard_stream(b))
        return have_same_id(a, b);
    if (file_is_special(a) && !file_is_folder(a))
        return false;
    return have_same_id(a, b) || would_be_same_file(a, b);
}

// ---- Data files

// Before it is there too, since it would then be read. Only a scene is meant to be put there.
static bool is_data_file(const char *path, const char *folder, const char *name, buffer *found) {
    if (file_find(folder, name, found))
        return acd_same_file(path, found->bytes);
    if (strcmp(name, "scene.json") == 0 || !same_word(name_of(path), name))
        return false;
    found->size = 0;
    add_folder_of(found, path);
    return !found->failed && have_same_id(found->bytes, folder);
}

static acd_status check_data_files(const char *path, const char *data, acd_error *error) {
    buffer folder = {0}, found = {0};
    if (file_is_folder(data))
        buffer_text(&folder, data);
    else
        add_folder_of(&folder, data);
    acd_status status = ACD_OK;
    for (size_t i = 0; !folder.failed && status == ACD_OK && i < COUNT_OF(DATA_FILES); i++)
        if (is_data_file(path, folder.bytes, DATA_FILES[i], &found))
            status =
                error_set(error, ACD_ERROR_ARGUMENT,
                          "%s: is the world's %s, which no output replaces", path, DATA_FILES[i]);
    if (folder.failed || found.failed)
        status = error_no_memory(error);
    buffer_free(&folder);
    buffer_free(&found);
    return status;
}

// A world need not be in use to be kept whole.
static acd_status check_world_beside(const char *path, acd_error *error) {
    buffer folder = {0}, found = {0};
    add_folder_of(&folder, path);
    acd_status status = ACD_OK;
    if (!folder.failed && file_find(folder.bytes, DATA_FILES[0], &found))
        status = check_data_files(path, folder.bytes, error);
    if (folder.failed || found.failed)
        status = error_no_memory(error);
    buffer_free(&folder);
    buffer_free(&found);
    return status;
}

acd_status file_check_writable(const char *path, acd_error *error) {
    if (file_is_folder(path))
        return file_cannot_write(path, EISDIR, error);
    if (file_is_special(path))
        return ACD_OK;
    held_signals held = file_hold_signals();
    file_draft draft;
    acd_status status = draft_open(&draft, path, DRAFT_PLAIN, error);
    draft_discard(&draft);
    file_release_signals(held);
    return status;
}

acd_status acd_check_output(const char *path, const char *data_folder, acd_error *error) {
    if (file_is_standard_stream(path))
        return ACD_OK;
    acd_status status = data_folder ? check_data_files(path, data_folder, error) : ACD_OK;
    if (status == ACD_OK)
        status = check_world_beside(path, error);
    buffer target = {0};
    file_follow_link(path, &target);
    if (status == ACD_OK && target.failed)
        status = error_no_memory(error);
    if (status == ACD_OK && strcmp(target.bytes, path) != 0)
        status = check_world_beside(target.bytes, error);
    buffer_free(&target);
    return status == ACD_OK ? file_check_writable(path, error) : status;
}
