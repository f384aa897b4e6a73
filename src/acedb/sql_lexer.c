#include "acedb/sql_lexer.h"

#include "base/words.h"
#include "format/encoding.h"
#include "os/file.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    PIECE_SIZE = 256 << 10,
    LARGEST_TOKEN_MIB = 64,
    LOOKAHEAD = 4, // Characters past its end that can decide where a token ends.
};

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
static const char NO_BREAK_SPACE[] = "\xC2\xA0";
static const char *const KEYWORDS[] = {
    "ALTER",  "ANALYZE", "BEGIN", "CALL",     "COMMIT", "CREATE", "DELETE",  "DELIMITER",
    "DROP",   "FLUSH",   "GRANT", "INSERT",   "LOCK",   "RENAME", "REPLACE", "ROLLBACK",
    "SELECT", "SET",     "START", "TRUNCATE", "UNLOCK", "UPDATE", "USE",     "OPTIMIZE"};

void sql_fail(sql_lexer *lexer, const char *format, ...) {
    lexer->token.kind = SQL_END;
    if (lexer->status != ACD_OK)
        return;
    char cause[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    lexer->status = error_set(lexer->error, ACD_ERROR_FORMAT, "%s:%u: %s", lexer->label,
                              lexer->token.line, cause);
}

void sql_fail_for_memory(sql_lexer *lexer) {
    lexer->token.kind = SQL_END;
    if (lexer->status == ACD_OK)
        lexer->status = error_no_memory(lexer->error);
}

// ---- The window

static void close_stream(sql_lexer *lexer) {
    if (lexer->stream && !lexer->is_borrowed)
        fclose(lexer->stream);
    lexer->stream = NULL;
}

static void read_more(sql_lexer *lexer, size_t wanted) {
    buffer *window = &lexer->window;
    if (!buffer_reserve(window, wanted)) {
        sql_fail_for_memory(lexer);
        return;
    }
    size_t got = fread(window->bytes + window->size, 1, wanted, lexer->stream);
    window->size += got;
    window->bytes[window->size] = 0;
    if (ferror(lexer->stream))
        lexer->status = error_set(lexer->error, ACD_ERROR_IO, "%s: cannot be read: %s",
                                  lexer->label, strerror(errno));
    if (got < wanted)
        close_stream(lexer);
}

// Drops what has been read. A long token doubles the window, so that it is scanned few times.
static void slide_window(sql_lexer *lexer) {
    buffer *window = &lexer->window;
    size_t kept = window->size - lexer->at;
    if (kept > (size_t)LARGEST_TOKEN_MIB << 20) {
        sql_fail(lexer, "a string or a comment begins here and runs past the limit of %d MiB",
                 LARGEST_TOKEN_MIB);
        return;
    }
    memmove(window->bytes, window->bytes + lexer->at, kept);
    window->size = kept;
    lexer->window_offset += lexer->at;
    lexer->at = 0;
    read_more(lexer, kept > PIECE_SIZE ? kept : PIECE_SIZE);
}

acd_status sql_take_text(sql_lexer *lexer, char **text) {
    *text = NULL;
    // A zero byte after the first two shows that it is no text, so the rest can stay unread.
    bool is_wide = encoding_is_utf16(lexer->window.bytes, lexer->window.size);
    bool is_binary = !is_wide && strlen(lexer->window.bytes) < lexer->window.size;
    while (lexer->stream && lexer->status == ACD_OK && !is_binary) {
        read_more(lexer, PIECE_SIZE);
        if (lexer->window.size > (size_t)LARGEST_TEXT_MIB << 20)
            return error_set(lexer->error, ACD_ERROR_FORMAT,
                             "%s: is larger than the limit of %d MiB", lexer->label,
                             LARGEST_TEXT_MIB);
    }
    if (lexer->status != ACD_OK)
        return lexer->status;
    return encoding_clean_text(lexer->window.bytes, lexer->window.size, lexer->label, text,
                               lexer->error);
}

// PowerShell's > writes UTF-16. Bits are raw bytes in a dump, so other text is taken as it is.
static void convert_wide_text(sql_lexer *lexer) {
    const char *other = encoding_other_kind(lexer->window.bytes, lexer->window.size);
    if (other)
        lexer->status = error_set(lexer->error, ACD_ERROR_FORMAT, "%s: is %s", lexer->label, other);
    if (other || !encoding_is_utf16(lexer->window.bytes, lexer->window.size))
        return;
    char *text;
    lexer->status = sql_take_text(lexer, &text);
    if (lexer->status != ACD_OK)
        return;
    lexer->is_converted = true;
    lexer->window.size = 0;
    buffer_text(&lexer->window, text);
    free(text);
    if (lexer->window.failed)
        sql_fail_for_memory(lexer);
}

static void reset(sql_lexer *lexer, const char *label, acd_error *error) {
    close_stream(lexer);
    *lexer = (sql_lexer){.label = label, .window = lexer->window, .line = 1, .error = error};
    lexer->window.size = 0;
}

void sql_open(sql_lexer *lexer, const char *path, acd_error *error) {
    reset(lexer, file_label(path), error);
    lexer->is_borrowed = file_is_standard_stream(path);
    lexer->status = file_open_input(path, &lexer->stream, error);
    if (lexer->status == ACD_OK)
        read_more(lexer, PIECE_SIZE);
    if (lexer->status == ACD_OK)
        convert_wide_text(lexer);
}

void sql_open_text(sql_lexer *lexer, const char *label, const void *bytes, size_t size,
                   acd_error *error) {
    reset(lexer, label, error);
    buffer_add(&lexer->window, bytes, size);
    if (lexer->window.failed)
        sql_fail_for_memory(lexer);
    else
        convert_wide_text(lexer);
}

void sql_free(sql_lexer *lexer) {
    close_stream(lexer);
    buffer_free(&lexer->window);
}

// ---- Scanning. Each function returns where its piece ends, or `end` if that is not in sight.

typedef enum {
    PIECE_TOKEN,
    PIECE_GAP,      // Spaces or a comment.
    PIECE_UNCLOSED, // A string, a name or a comment.
} piece_kind;

static bool is_word_part(char c) {
    return is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'z') || c == '_' || c == '$';
}

static bool begins_number(const char *at) {
    if (*at == '-' || *at == '+')
        at++;
    return is_digit(at[0]) || (at[0] == '.' && is_digit(at[1]));
}

static const char *after_number(const char *at) {
    for (at++; is_word_part(*at) || *at == '.'; at++) {
        bool has_signed_exponent = to_lower(at[0]) == 'e' && (at[1] == '-' || at[1] == '+');
        if (has_signed_exponent)
            at++;
    }
    return at;
}

// NULL if it is not closed. A doubled quote stands for one.
static const char *after_quoted(const char *at, const char *end) {
    char quote = *at++;
    while (at < end) {
        bool is_pair = (*at == '\\' && quote != '`') || (at[0] == quote && at[1] == quote);
        if (!is_pair && *at == quote)
            return at + 1;
        at += is_pair ? 2 : 1;
    }
    return NULL;
}

static const char *after_block_comment(const char *at, const char *end) {
    for (at += 2; at < end; at++)
        if (at[0] == '*' && at[1] == '/')
            return at + 2;
    return NULL;
}

static const char *line_end(const char *at, const char *end) {
    while (at < end && *at != '\n' && *at != '\r')
        at++;
    return at;
}

static bool begins_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool begins_line_comment(const char *at, const char *end) {
    if (at[0] != '-' || at[1] != '-')
        return at[0] == '#';
    return is_space(at[2]) || at + 2 == end || begins_with(at + 2, NO_BREAK_SPACE);
}

// Joined files have byte-order marks in the middle, and pasted text has no-break spaces.
static const char *after_gap(const char *at, const char *end) {
    if (is_space(*at) || *at == '\f' || *at == '\x1A')
        return at + 1;
    if (begins_line_comment(at, end))
        return line_end(at, end);
    if (*at == BYTE_ORDER_MARK[0] && begins_with(at, BYTE_ORDER_MARK))
        return at + strlen(BYTE_ORDER_MARK);
    if (*at == NO_BREAK_SPACE[0] && begins_with(at, NO_BREAK_SPACE))
        return at + strlen(NO_BREAK_SPACE);
    if (at[0] == '/' && at[1] == '*')
        return after_block_comment(at, end);
    return at;
}

// `at` is before `end`.
static piece_kind scan_piece(const char *at, const char *end, sql_token *token, const char **next) {
    token->text = at;
    *next = at + 1;
    token->kind = SQL_MARK;
    if (*at == ',') { // Half of a dump's tokens.
        token->length = 1;
        return PIECE_TOKEN;
    }
    if (begins_number(at)) {
        token->kind = SQL_NUMBER;
        *next = after_number(at);
    } else if (*at == '\'' || *at == '"' || *at == '`') {
        token->kind = *at == '`' ? SQL_WORD : SQL_STRING;
        token->text = at + 1;
        *next = after_quoted(at, end);
        token->length = *next ? (size_t)(*next - at) - 2 : 0;
        return *next ? PIECE_TOKEN : PIECE_UNCLOSED;
    } else if (is_word_part(*at) || *at == '@') {
        token->kind = SQL_WORD;
        while (is_word_part(**next))
            ++*next;
    } else if (after_gap(at, end) != at) {
        *next = after_gap(at, end);
        return *next ? PIECE_GAP : PIECE_UNCLOSED;
    }
    token->length = (size_t)(*next - at);
    return PIECE_TOKEN;
}

static void count_lines(sql_lexer *lexer, const char *from, const char *to) {
    for (; from < to; from++)
        if (*from == '\n' || (from[0] == '\r' && from[1] != '\n' && from[1] != '\r'))
            lexer->line++;
}

// Only by these comments can one tell that a dump was cut between two statements.
static void note_comment(sql_lexer *lexer, const char *at) {
    if (begins_with(at, "-- MySQL dump") || begins_with(at, "-- MariaDB dump"))
        lexer->is_dump_open = true;
    else if (begins_with(at, "-- Dump completed"))
        lexer->is_dump_open = false;
}

static void finish(sql_lexer *lexer, const char *unclosed) {
    lexer->token = (sql_token){SQL_END, "", 0, lexer->line};
    if (unclosed)
        sql_fail(lexer, "%s begins here and is never closed; the file may have been cut short",
                 *unclosed == '/' ? "a comment" : "a quote");
    else if (lexer->is_dump_open)
        sql_fail(lexer,
                 "the dump ends without its line \"-- Dump completed\", so it was cut short");
}

void sql_next(sql_lexer *lexer) {
    sql_token *token = &lexer->token;
    while (lexer->status == ACD_OK) {
        const char *at = lexer->window.bytes + lexer->at;
        const char *end = lexer->window.bytes + lexer->window.size;
        const char *next = NULL;
        token->line = lexer->line;
        piece_kind kind = at < end ? scan_piece(at, end, token, &next) : PIECE_UNCLOSED;
        // A piece that ends near the window's edge may go on beyond it.
        if (lexer->stream && (kind == PIECE_UNCLOSED || end - next < LOOKAHEAD)) {
            slide_window(lexer);
            continue;
        }
        if (kind == PIECE_UNCLOSED) {
            finish(lexer, at < end ? at : NULL);
            return;
        }
        lexer->at += (size_t)(next - at);
        if (kind == PIECE_GAP || token->text != at)
            count_lines(lexer, at, next);
        if (kind == PIECE_TOKEN)
            return;
        if (*at == '-')
            note_comment(lexer, at);
    }
    token->kind = SQL_END;
}

// ---- Tokens

bool sql_is_word(const sql_token *token, const char *word) {
    if (token->kind != SQL_WORD)
        return false;
    for (size_t i = 0; i < token->length; i++)
        if (!word[i] || to_lower(token->text[i]) != to_lower(word[i]))
            return false;
    return word[token->length] == 0;
}

bool sql_begins_statement(const sql_token *token) {
    for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++)
        if (sql_is_word(token, KEYWORDS[i]))
            return true;
    return false;
}

bool sql_looks_right(const sql_lexer *lexer) {
    const char *at = lexer->window.bytes, *end = at + lexer->window.size;
    sql_token token;
    while (at < end) {
        piece_kind kind = scan_piece(at, end, &token, &at);
        // A dump opens with comments that have semicolons of their own.
        if (kind == PIECE_UNCLOSED || (kind == PIECE_TOKEN && !sql_is_mark(&token, ';')))
            return kind == PIECE_TOKEN && sql_begins_statement(&token);
    }
    return false;
}

static char escaped(char letter) {
    static const char LETTERS[] = "0bnrtZ", VALUES[] = "\0\b\n\r\t\x1A";
    const char *found = letter ? strchr(LETTERS, letter) : NULL;
    return found ? VALUES[found - LETTERS] : letter;
}

void sql_unescape(const sql_lexer *lexer, buffer *out) {
    const sql_token *token = &lexer->token;
    char quote = token->text[-1];
    if (!buffer_reserve(out, token->length))
        return;
    for (const char *at = token->text, *end = at + token->length; at < end; at++) {
        char value = *at;
        if (*at == '\\')
            value = escaped(*++at);
        else if (*at == quote)
            at++;
        out->bytes[out->size++] = value;
    }
    out->bytes[out->size] = 0;
}
