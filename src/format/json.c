#include "format/json.h"

#include "base/buffer.h"
#include "base/words.h"
#include "os/file.h"

#include <acdream/text.h>

#include <stdlib.h>
#include <string.h>

#define JSMN_STATIC
#define JSMN_PARENT_LINKS
#include <jsmn.h>

enum {
    DEEPEST = 64,
    MOST_TOKENS = 4000000,
};

static const char WORD_ENDS[] = " \t\r\n,:]}";

// jsmn finds the tokens but does not check the punctuation between them, so that is done here.
typedef struct {
    const char *text;
    const jsmntok_t *tokens;
    int token_count, next;
    int at, line; // How far the text has been checked.
    arena *memory;
    buffer scratch;
    const char *problem;
} builder;

static bool refuse(builder *b, const char *problem) {
    b->problem = problem;
    return false;
}

static char peek(builder *b) {
    for (; is_space(b->text[b->at]); b->at++)
        if (b->text[b->at] == '\n')
            b->line++;
    return b->text[b->at];
}

static bool take(builder *b, char expected) {
    if (peek(b) != expected)
        return false;
    b->at++;
    return true;
}

static uint32_t escaped_unit(const char *digits) {
    char hex[5] = {0};
    uint32_t unit = 0;
    memcpy(hex, digits, 4);
    parse_hex(hex, &unit);
    return unit;
}

static const char *unescape(builder *b, const jsmntok_t *token) {
    static const char letters[] = "bfnrt", controls[] = "\b\f\n\r\t";
    size_t length = (size_t)(token->end - token->start);
    if (!memchr(b->text + token->start, '\\', length))
        return arena_text(b->memory, b->text + token->start, length);
    buffer *out = &b->scratch;
    out->size = 0;
    for (const char *c = b->text + token->start, *end = b->text + token->end; c < end; c++) {
        if (*c != '\\') {
            buffer_add(out, c, 1);
            continue;
        }
        c++;
        if (*c != 'u') {
            const char *letter = strchr(letters, *c);
            buffer_add(out, letter ? controls + (letter - letters) : c, 1);
        } else if (end - c > 4) {
            uint32_t code = escaped_unit(c + 1);
            c += 4;
            // A character beyond 16 bits comes as two escapes.
            if (code >> 10 == 0x36 && end - c > 6 && c[1] == '\\' && c[2] == 'u') {
                code = 0x10000 + ((code & 1023) << 10 | (escaped_unit(c + 3) & 1023));
                c += 6;
            }
            // Neither a zero nor half of such a pair can be in a text.
            buffer_code_point(out, code == 0 || code >> 11 == 0x1B ? 0xFFFD : code);
        }
    }
    return out->failed ? NULL : arena_text(b->memory, out->bytes, out->size);
}

static bool build_word(builder *b, const jsmntok_t *token, json *value) {
    value->text =
        arena_text(b->memory, b->text + token->start, (size_t)(token->end - token->start));
    if (!value->text)
        return false;
    double number;
    const char *end = scan_double(value->text, &number);
    if (end && !*end)
        value->kind = JSON_NUMBER;
    else if (same_word(value->text, "true") || same_word(value->text, "false"))
        value->kind = JSON_BOOL;
    else if (!same_word(value->text, "null"))
        return refuse(b, "expected a finite number, or text or an id in straight double quotes");
    b->at = token->end;
    return true;
}

static bool build(builder *b, json *value, int depth);

static bool build_items(builder *b, const jsmntok_t *token, json *value, int depth) {
    bool object = token->type == JSMN_OBJECT;
    value->kind = object ? JSON_OBJECT : JSON_ARRAY;
    // A missing comma makes jsmn count too few, but is met before the items run out.
    json *items = ARENA_NEW(b->memory, json, (size_t)token->size + 1);
    if (!items)
        return false;
    value->items = items;
    b->at++;
    char closing = object ? '}' : ']';
    while (!take(b, closing)) {
        json key = {.text = ""};
        if (value->count > (size_t)token->size)
            return refuse(b, "a comma or a colon is out of place");
        if (object && peek(b) != '"')
            return refuse(b, "expected a key in straight double quotes");
        if (object && !build(b, &key, depth))
            return false;
        if (object && !take(b, ':'))
            return refuse(b, "expected a colon");
        if (!build(b, &items[value->count], depth + 1))
            return false;
        items[value->count++].key = key.text;
        if (!take(b, ',') && peek(b) != closing)
            return refuse(b, "expected a comma or a closing bracket");
    }
    return true;
}

static bool build(builder *b, json *value, int depth) {
    peek(b);
    // The next token must begin just here. That of a string leaves out its quotes.
    const jsmntok_t *token = &b->tokens[b->next];
    int start = token->type == JSMN_STRING ? token->start - 1 : token->start;
    if (b->next >= b->token_count || start != b->at)
        return refuse(b, "expected a value");
    b->next++;
    if (depth > DEEPEST)
        return refuse(b, "brackets are nested more than 64 deep");
    *value = (json){.line = b->line, .key = "", .text = ""};
    if (token->type == JSMN_PRIMITIVE)
        return build_word(b, token, value);
    if (token->type != JSMN_STRING)
        return build_items(b, token, value, depth);
    value->kind = JSON_STRING;
    value->text = unescape(b, token);
    if (value->text && memchr(b->text + token->start, '\n', (size_t)(token->end - token->start)))
        return refuse(b, "a closing quote is missing");
    b->at = token->end + 1;
    return value->text != NULL;
}

// Counts the tokens, and stops once the brackets are unbalanced or too deep: jsmn would take
// quadratic time over those. Returns how much of the text that leaves.
static size_t survey(const char *text, size_t *tokens) {
    const char *at = text;
    for (int depth = 0; *at && depth >= 0 && depth <= DEEPEST + 1;) {
        char first = *at++;
        if (is_space(first) || first == ',' || first == ':' || first == ']' || first == '}') {
            if (first == ']' || first == '}')
                depth--;
            continue;
        }
        ++*tokens;
        if (first == '[' || first == '{') {
            depth++;
        } else if (first == '"') {
            for (at += strcspn(at, "\"\\"); *at == '\\'; at += strcspn(at, "\"\\"))
                at += at[1] ? 2 : 1;
            if (*at)
                at++;
        } else {
            at += strcspn(at, WORD_ENDS);
        }
    }
    return (size_t)(at - text);
}

acd_status json_parse(const char *text, const char *label, arena *memory, json *root,
                      acd_error *error) {
    size_t capacity = 0, length = survey(text, &capacity);
    if (length > (size_t)LARGEST_JSON_MIB << 20)
        return error_set(error, ACD_ERROR_FORMAT, "%s: is larger than the limit of %d MiB", label,
                         LARGEST_JSON_MIB);
    if (capacity > MOST_TOKENS)
        return error_set(error, ACD_ERROR_FORMAT,
                         "%s: has more than the limit of %d keys and values", label, MOST_TOKENS);
    jsmntok_t *tokens = calloc(capacity + 1, sizeof *tokens);
    if (!tokens)
        return error_no_memory(error);
    jsmn_parser parser;
    jsmn_init(&parser);
    int result = jsmn_parse(&parser, text, length, tokens, (unsigned)capacity);
    // After an error the tokens before it are sound, and lead to the first mistake in the text.
    builder b = {text, tokens, (int)parser.toknext, .line = 1, .memory = memory};
    bool built = build(&b, root, 0);
    if (built && peek(&b))
        built = refuse(&b, "there is more after the end");
    // What stands at the place often explains more than what was expected there.
    if (!built && b.problem && !text[b.at])
        b.problem = "the file ends too soon";
    else if (!built && b.problem && strchr("/#`", text[b.at]))
        b.problem = "it can have no comments or ``` lines";
    else if (!built && b.problem && result < 0 && (unsigned)b.at == parser.pos)
        b.problem = text[b.at] == '"' ? "a string is not closed, or has a bad escape"
                                      : "unexpected character; quotes must be straight ones";
    free(tokens);
    buffer_free(&b.scratch);
    if (built)
        return ACD_OK;
    if (!b.problem)
        return error_no_memory(error);
    return error_set(error, ACD_ERROR_FORMAT, "%s:%d: not valid JSON: %s", label, b.line,
                     b.problem);
}

const json *json_get(const json *object, const char *key) {
    for (size_t i = 0; object && object->kind == JSON_OBJECT && i < object->count; i++)
        if (to_lower(*object->items[i].key) == to_lower(*key) &&
            same_word(object->items[i].key, key))
            return &object->items[i];
    return NULL;
}

const json *json_member(const json *object, const char *key, int *line) {
    const json *value = json_get(object, key);
    *line = value ? value->line : object->line;
    return value && value->kind != JSON_NULL ? value : NULL;
}

// Whether each key is a known one, and there once; which spares a large file the search for slips.
static bool has_only_known_keys(const json *object, const char *const *known, size_t count) {
    uint64_t seen = 0;
    for (size_t i = 0; i < object->count; i++) {
        size_t k = 0;
        while (k < count &&
               (*known[k] != *object->items[i].key || strcmp(known[k], object->items[i].key) != 0))
            k++;
        if (k == count || k >= 64 || seen >> k & 1)
            return false;
        seen |= 1ull << k;
    }
    return true;
}

static bool is_meant_for(const char *key, const char *const *known, size_t count, size_t index) {
    const char *name = known[index];
    return strlen(name) > 2 && !same_word(key, "note") &&
           (to_lower(*key) == *name || is_slip_of(key, name)) &&
           acd_nearest_name(key, known, count) == name;
}

acd_status json_check_keys(const json *object, const char *const *known, size_t count, int *line,
                           acd_error *error) {
    if (has_only_known_keys(object, known, count))
        return ACD_OK;
    for (size_t k = 0; k < count; k++) {
        const json *given = json_get(object, known[k]);
        for (size_t i = 0; object->kind == JSON_OBJECT && i < object->count; i++) {
            const json *entry = &object->items[i];
            bool twice = given && entry != given && same_word(entry->key, known[k]);
            bool slip = !given && is_meant_for(entry->key, known, count, k);
            if (!twice && !slip)
                continue;
            *line = entry->line;
            if (twice)
                return error_set(error, ACD_ERROR_FORMAT, "\"%s\" is given twice", known[k]);
            return error_set(error, ACD_ERROR_FORMAT, "\"%.40s\" is unknown; did you mean \"%s\"?",
                             entry->key, known[k]);
        }
    }
    return ACD_OK;
}

bool json_float(const json *value, float *result) {
    return value && acd_parse_number(value->text, result);
}

bool json_vec3(const json *value, acd_vec3 *result) {
    return value && value->kind == JSON_ARRAY && value->count == 3 &&
           json_float(&value->items[0], &result->x) && json_float(&value->items[1], &result->y) &&
           json_float(&value->items[2], &result->z);
}

bool json_id(const json *value, uint32_t *result) {
    // Without quotes, the E of 1E5 is an exponent and no hex digit.
    if (!value || (value->kind == JSON_NUMBER && strpbrk(value->text, "eE")))
        return false;
    return parse_whole(value->text, result);
}
