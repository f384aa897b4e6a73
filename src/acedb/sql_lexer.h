// Cutting MySQL's text into tokens, a window at a time, so that a dump of any size takes little
// memory. Comments are dropped.
#pragma once

#include "base/buffer.h"

#include <stdio.h>

typedef enum {
    SQL_END,    // Of the text; also all that follows a fault.
    SQL_WORD,   // Bare, or in backticks, which are left out of the token.
    SQL_NUMBER, // With its sign.
    SQL_STRING, // Without its quotes, but with its escapes.
    SQL_MARK,   // Any other character.
} sql_kind;

// `text` lasts until the next token, and is not terminated.
typedef struct {
    sql_kind kind;
    const char *text;
    size_t length;
    uint32_t line;
} sql_token;

// Starts as {0}, and can read one text after another.
typedef struct {
    const char *label;
    FILE *stream;      // NULL once all of the text has come into the window.
    bool is_borrowed;  // The stream is not ours to close.
    bool is_converted; // From UTF-16, so offsets are not those of the file.
    buffer window;
    size_t at;
    uint64_t window_offset;
    uint32_t line;
    bool is_dump_open; // A dump's first comment has been seen, but not its last.
    sql_token token;
    acd_status status; // Of the first fault, whose message is in `error`.
    acd_error *error;
} sql_lexer;

// Each of these three leaves any fault in `status`. "-" is standard input.
void sql_open(sql_lexer *lexer, const char *path, acd_error *error);
void sql_open_text(sql_lexer *lexer, const char *label, const void *bytes, size_t size,
                   acd_error *error);
void sql_next(sql_lexer *lexer);
void sql_free(sql_lexer *lexer);

// These two come before the first token. The text is SQL if it opens with a statement's keyword.
bool sql_looks_right(const sql_lexer *lexer);
// Gives up on SQL, and hands over all of the text as encoding_clean_text does.
acd_status sql_take_text(sql_lexer *lexer, char **text);

// Names the file and the token's line. Only the first fault is kept.
void sql_fail(sql_lexer *lexer, const char *format, ...) PRINTF_LIKE(2);
void sql_fail_for_memory(sql_lexer *lexer);

bool sql_is_word(const sql_token *token, const char *word);
bool sql_begins_statement(const sql_token *token);
// Adds the value of the string that is the present token.
void sql_unescape(const sql_lexer *lexer, buffer *out);

static inline bool sql_is_mark(const sql_token *token, char mark) {
    return token->kind == SQL_MARK && *token->text == mark;
}

static inline uint64_t sql_offset(const sql_lexer *lexer) {
    return lexer->window_offset + (uint64_t)(lexer->token.text - lexer->window.bytes);
}
