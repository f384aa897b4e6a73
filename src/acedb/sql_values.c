#include "acedb/sql_values.h"

#include "base/words.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    QUOTED_LENGTH = 40
};

static int shown_length(const sql_token *token) {
    size_t length = 0;
    while (length < token->length && length < QUOTED_LENGTH && token->text[length] >= ' ')
        length++;
    return (int)length;
}

void sql_fail_expecting(sql_lexer *lexer, const char *what) {
    const sql_token *token = &lexer->token;
    if (token->kind == SQL_END)
        sql_fail(lexer, "the file ends where %s should be, so it may have been cut short", what);
    else if (shown_length(token) == 0 && token->length > 0)
        sql_fail(lexer, "expected %s, not the byte 0x%02X", what, (uint8_t)*token->text);
    else
        sql_fail(lexer, "expected %s, not \"%.*s\"", what, shown_length(token), token->text);
}

bool sql_take_mark(sql_lexer *lexer, char mark) {
    if (!sql_is_mark(&lexer->token, mark))
        return false;
    sql_next(lexer);
    return true;
}

bool sql_take_word(sql_lexer *lexer, const char *word) {
    if (!sql_is_word(&lexer->token, word))
        return false;
    sql_next(lexer);
    return true;
}

void sql_expect_mark(sql_lexer *lexer, char mark, const char *what) {
    if (!sql_take_mark(lexer, mark))
        sql_fail_expecting(lexer, what);
}

void sql_skip_statement(sql_lexer *lexer) {
    while (lexer->token.kind != SQL_END && !sql_is_mark(&lexer->token, ';')) {
        bool inserts =
            sql_is_word(&lexer->token, "INSERT") || sql_is_word(&lexer->token, "REPLACE");
        bool deletes = sql_is_word(&lexer->token, "DELETE");
        sql_next(lexer);
        bool begins_another = (inserts && sql_is_word(&lexer->token, "INTO")) ||
                              (deletes && sql_is_word(&lexer->token, "FROM"));
        if (begins_another)
            sql_fail(lexer, "the statement before this one lacks its semicolon");
    }
    sql_expect_mark(lexer, ';', "a semicolon");
}

void sql_skip_expression(sql_lexer *lexer) {
    const sql_token *token = &lexer->token;
    for (size_t depth = 0; token->kind != SQL_END && !sql_is_mark(token, ';'); sql_next(lexer)) {
        if (depth == 0 && (sql_is_mark(token, ',') || sql_is_mark(token, ')')))
            return;
        if (sql_is_mark(token, '('))
            depth++;
        else if (sql_is_mark(token, ')'))
            depth--;
    }
}

// ---- Values

bool sql_read_whole(const char *text, size_t length, uint32_t *value) {
    const char *end = text + length;
    if (length > 2 && length <= 10 && text[0] == '0' && to_lower(text[1]) == 'x') {
        char hex[11] = {0};
        return parse_hex(memcpy(hex, text, length), value);
    }
    bool is_negative = length > 1 && *text == '-';
    const char *digits = is_negative ? text + 1 : text;
    uint64_t size = 0;
    for (text = digits; text < end && is_digit(*text) && size <= UINT32_MAX; text++)
        size = size * 10 + (uint64_t)(*text - '0');
    *value = is_negative ? 0u - (uint32_t)size : (uint32_t)size;
    return text == end && text > digits && size <= (is_negative ? 1u << 31 : UINT32_MAX);
}

// A property is a double, and may be larger than any float.
static bool read_real(const sql_token *token, float *value) {
    const char *end = token->text + token->length;
    if (scan_float(token->text, value) == end)
        return true;
    double wide;
    *value = *token->text == '-' ? -FLT_MAX : FLT_MAX;
    return scan_double(token->text, &wide) == end;
}

// As a word, a number, b'1', or the byte itself in quotes.
static bool read_bit(const sql_token *token, uint32_t *value) {
    *value = sql_is_word(token, "TRUE");
    if (token->kind == SQL_WORD)
        return *value || sql_is_word(token, "FALSE");
    if (token->kind == SQL_STRING && token->length == 1 && (uint8_t)*token->text <= 1) {
        *value = (uint8_t)*token->text;
        return true;
    }
    bool is_escaped_zero = token->length == 2 && strncmp(token->text, "\\0", 2) == 0;
    if (token->kind == SQL_STRING && (is_escaped_zero || token->length == 0))
        return true;
    return token->kind != SQL_MARK && sql_read_whole(token->text, token->length, value) &&
           *value <= 1;
}

static bool read_text(sql_lexer *lexer, sql_row *row, sql_value *value) {
    const sql_token *token = &lexer->token;
    value->text_at = row->texts.size;
    if (token->kind == SQL_STRING)
        sql_unescape(lexer, &row->texts);
    else
        buffer_add(&row->texts, token->text, token->length);
    value->text_length = row->texts.size - value->text_at;
    buffer_add(&row->texts, "", 1);
    if (row->texts.failed)
        sql_fail_for_memory(lexer);
    return token->kind == SQL_STRING || token->kind == SQL_NUMBER;
}

static bool read_plain_value(sql_lexer *lexer, column_type type, sql_row *row, sql_value *value) {
    const sql_token *token = &lexer->token;
    bool may_be_number = token->kind == SQL_NUMBER || token->kind == SQL_STRING;
    switch (type) {
    case COLUMN_WHOLE:
        return may_be_number && sql_read_whole(token->text, token->length, &value->whole);
    case COLUMN_REAL:
        return may_be_number && read_real(token, &value->real);
    case COLUMN_BIT:
        return read_bit(token, &value->whole);
    case COLUMN_TEXT:
        return read_text(lexer, row, value);
    }
    return false;
}

bool sql_read_literal(sql_lexer *lexer, const sql_column *column, sql_row *row, sql_value *value) {
    const sql_token *token = &lexer->token;
    // As in _binary '\0' and b'1'.
    if (token->kind == SQL_WORD && (*token->text == '_' || sql_is_word(token, "b")))
        sql_next(lexer);
    value->is_null = sql_is_word(token, "NULL");
    if (value->is_null)
        return column->is_optional;
    return token->kind != SQL_END && read_plain_value(lexer, column->type, row, value);
}

void sql_read_value(sql_lexer *lexer, const sql_column *column, sql_row *row, sql_value *value) {
    static const char *const KINDS[] = {"a whole number of 32 bits", "a number", "True or False",
                                        "a text in quotes"};
    static_assert(COUNT_OF(KINDS) == COLUMN_TEXT + 1, "one for each type");
    if (!sql_read_literal(lexer, column, row, value)) {
        char what[120];
        snprintf(what, sizeof what, "%s for %s", KINDS[column->type], column->name);
        sql_fail_expecting(lexer, what);
        return;
    }
    value->offset = sql_offset(lexer);
    value->length = (uint32_t)lexer->token.length;
    sql_next(lexer);
}

const char *sql_text(const sql_row *row, int column) {
    const sql_value *value = &row->values[column];
    if (value->is_null)
        return "";
    const char *text = row->texts.bytes + value->text_at;
    for (const char *at = text; *at; at += utf8_length(at)) {
        if (utf8_length(at) == 0) {
            row->lexer->token.line = row->line;
            sql_fail(row->lexer, "a text in this row is not UTF-8; save the file as UTF-8");
            return NULL;
        }
    }
    return text;
}
