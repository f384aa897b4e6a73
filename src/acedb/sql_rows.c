#include "acedb/sql_rows.h"

#include "base/array.h"
#include "base/words.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    QUOTED_LENGTH = 40
};

typedef struct {
    uint32_t line;
    sql_value values[MOST_WANTED_COLUMNS];
} kept_row;

struct sql_postponed {
    ARRAY(kept_row) rows;
    size_t texts_size; // Of the row's `texts`, so much is theirs.
};

static int shown_length(const sql_token *token) {
    size_t length = 0;
    while (length < token->length && length < QUOTED_LENGTH && token->text[length] >= ' ')
        length++;
    return (int)length;
}

static void fail_expecting(sql_lexer *lexer, const char *what) {
    const sql_token *token = &lexer->token;
    if (token->kind == SQL_END)
        sql_fail(lexer, "the file ends where %s should be, so it may have been cut short", what);
    else if (shown_length(token) == 0 && token->length > 0)
        sql_fail(lexer, "expected %s, not the byte 0x%02X", what, (uint8_t)*token->text);
    else
        sql_fail(lexer, "expected %s, not \"%.*s\"", what, shown_length(token), token->text);
}

static bool take_mark(sql_lexer *lexer, char mark) {
    if (!sql_is_mark(&lexer->token, mark))
        return false;
    sql_next(lexer);
    return true;
}

static bool take_word(sql_lexer *lexer, const char *word) {
    if (!sql_is_word(&lexer->token, word))
        return false;
    sql_next(lexer);
    return true;
}

static void expect_mark(sql_lexer *lexer, char mark, const char *what) {
    if (!take_mark(lexer, mark))
        fail_expecting(lexer, what);
}

// Without its semicolon a skipped statement would swallow the next, and lose its rows unseen.
static void skip_statement(sql_lexer *lexer) {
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
    expect_mark(lexer, ';', "a semicolon");
}

// Up to the comma or the bracket that ends it.
static void skip_expression(sql_lexer *lexer) {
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

// Decimal or 0x hex, and nothing else: unlike a spreadsheet, SQL leaves no doubt about the base.
static bool read_whole(const char *text, size_t length, uint32_t *value) {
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
    return token->kind != SQL_MARK && read_whole(token->text, token->length, value) && *value <= 1;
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
        return may_be_number && read_whole(token->text, token->length, &value->whole);
    case COLUMN_REAL:
        return may_be_number && read_real(token, &value->real);
    case COLUMN_BIT:
        return read_bit(token, &value->whole);
    case COLUMN_TEXT:
        return read_text(lexer, row, value);
    }
    return false;
}

// Stays on its last token.
static bool read_literal(sql_lexer *lexer, const sql_column *column, sql_row *row,
                         sql_value *value) {
    const sql_token *token = &lexer->token;
    // As in _binary '\0' and b'1'.
    if (token->kind == SQL_WORD && (*token->text == '_' || sql_is_word(token, "b")))
        sql_next(lexer);
    value->is_null = sql_is_word(token, "NULL");
    if (value->is_null)
        return column->is_optional;
    return token->kind != SQL_END && read_plain_value(lexer, column->type, row, value);
}

static void read_value(sql_lexer *lexer, const sql_column *column, sql_row *row, sql_value *value) {
    static const char *const KINDS[] = {"a whole number of 32 bits", "a number", "True or False",
                                        "a text in quotes"};
    static_assert(COUNT_OF(KINDS) == COLUMN_TEXT + 1, "one for each type");
    if (!read_literal(lexer, column, row, value)) {
        char what[120];
        snprintf(what, sizeof what, "%s for %s", KINDS[column->type], column->name);
        fail_expecting(lexer, what);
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

// ---- Columns

// Its index among the wanted, or -1.
static int8_t find_column(const sql_table *table, const sql_token *name) {
    for (int8_t i = 0; i < MOST_WANTED_COLUMNS && table->wanted[i].name; i++)
        if (sql_is_word(name, table->wanted[i].name))
            return i;
    return -1;
}

static void add_column(sql_lexer *lexer, const sql_table *table, const sql_token *name,
                       column_order *order) {
    if (order->count == MOST_SQL_COLUMNS) {
        sql_fail(lexer, "%s has more than the limit of %d columns", table->name, MOST_SQL_COLUMNS);
        return;
    }
    int8_t found = find_column(table, name);
    if (found >= 0 && memchr(order->wanted, found, order->count))
        sql_fail(lexer, "the column %s is there twice", table->wanted[found].name);
    order->wanted[order->count++] = found;
}

static void use_usual_order(sql_lexer *lexer, const sql_table *table, column_order *order) {
    if (!table->usual_order) {
        sql_fail(lexer, "rows of %s need a list of columns, or a CREATE TABLE before them",
                 table->name);
        return;
    }
    for (const char *at = table->usual_order; *at; at += strspn(at, " ")) {
        sql_token name = {SQL_WORD, at, strcspn(at, " ")};
        order->is_open_ended = *at == '.';
        if (!order->is_open_ended)
            add_column(lexer, table, &name, order);
        at += name.length;
    }
}

static void read_column_list(sql_lexer *lexer, const sql_table *table, column_order *order) {
    do {
        if (lexer->token.kind != SQL_WORD)
            fail_expecting(lexer, "a column's name");
        add_column(lexer, table, &lexer->token, order);
        sql_next(lexer);
    } while (take_mark(lexer, ','));
    expect_mark(lexer, ')', "a comma or a closing bracket");
}

static void require_columns(sql_lexer *lexer, const sql_table *table, const column_order *order) {
    for (int i = 0; i < MOST_WANTED_COLUMNS && table->wanted[i].name; i++)
        if (!table->wanted[i].is_optional && !memchr(order->wanted, i, order->count))
            sql_fail(lexer, "the column %s of %s is missing", table->wanted[i].name, table->name);
}

// ---- Rows whose key is taken

void sql_postpone(const sql_row *row) {
    kept_row kept = {row->line};
    memcpy(kept.values, row->values, sizeof kept.values);
    row->postponed->texts_size = row->texts.size;
    if (!ARRAY_PUSH(row->postponed->rows, kept))
        sql_fail_for_memory(row->lexer);
}

// What follows ON DUPLICATE KEY UPDATE, with a bit for each wanted column.
typedef struct {
    uint32_t assigned, is_literal;
    sql_value literals[MOST_WANTED_COLUMNS];
} sql_update;

// The rest of VALUES(column).
static bool take_own_value(sql_lexer *lexer, const sql_column *column) {
    return take_mark(lexer, '(') && take_word(lexer, column->name) && take_mark(lexer, ')');
}

// False unless a wanted column gets a plain value, the new row's own, or the one that it has.
static bool read_assignment(sql_lexer *lexer, const sql_table *table, sql_row *row,
                            sql_update *update) {
    int8_t index = find_column(table, &lexer->token);
    sql_next(lexer);
    if (!take_mark(lexer, '='))
        return false;
    if (index < 0) {
        skip_expression(lexer);
        return true;
    }
    const sql_column *column = &table->wanted[index];
    if (take_word(lexer, column->name))
        return true;
    update->assigned |= 1u << index;
    update->is_literal &= ~(1u << index);
    if (take_word(lexer, "VALUES") || take_word(lexer, "VALUE"))
        return take_own_value(lexer, column);
    if (index < table->key_count || !read_literal(lexer, column, row, &update->literals[index]))
        return false;
    update->is_literal |= 1u << index;
    sql_next(lexer);
    return true;
}

// From after the ON. Returns whether all of it is understood.
static bool read_assignments(sql_lexer *lexer, const sql_table *table, sql_row *row,
                             sql_update *update) {
    if (!take_word(lexer, "DUPLICATE") || !take_word(lexer, "KEY") || !take_word(lexer, "UPDATE"))
        fail_expecting(lexer, "ON DUPLICATE KEY UPDATE");
    bool is_understood;
    do
        is_understood = read_assignment(lexer, table, row, update);
    while (is_understood && take_mark(lexer, ','));
    return is_understood && sql_is_mark(&lexer->token, ';');
}

static void insert_postponed(const sql_schema *schema, const sql_table *table,
                             const sql_update *update, sql_row *row) {
    sql_postponed *postponed = row->postponed;
    row->assigned = update->assigned;
    for (size_t i = 0; i < postponed->rows.count && row->lexer->status == ACD_OK; i++) {
        const kept_row *kept = &postponed->rows.items[i];
        row->line = kept->line;
        for (int k = 0; k < MOST_WANTED_COLUMNS; k++)
            row->values[k] = update->is_literal >> k & 1 ? update->literals[k] : kept->values[k];
        table->insert(schema->user, table, row);
    }
    postponed->rows.count = 0;
    postponed->texts_size = 0;
}

// From after the last row. `usual` is what the statement's beginning asks for.
static void end_insert(sql_schema *schema, const sql_table *table, sql_clash usual, sql_row *row) {
    sql_lexer *lexer = row->lexer;
    const uint32_t line = lexer->token.line;
    sql_update update = {0};
    if (row->clash == CLASH_UNTOLD)
        row->clash = usual;
    if (take_word(lexer, "ON")) {
        row->clash = read_assignments(lexer, table, row, &update) ? CLASH_UPDATES : CLASH_YIELDS;
        if (row->clash == CLASH_YIELDS && (row->postponed->rows.count > 0 || table->end))
            schema->skip(schema->user, table, false, line);
        skip_statement(lexer);
    } else {
        expect_mark(lexer, ';', "a comma or a semicolon");
    }
    insert_postponed(schema, table, &update, row);
    if (table->end)
        table->end(schema->user, row->clash);
}

// ---- Statements

// NULL for a table that is not wanted. A database's name may come first.
static const sql_table *read_table_name(const sql_schema *schema, sql_lexer *lexer) {
    const sql_table *found;
    do {
        found = NULL;
        if (lexer->token.kind != SQL_WORD)
            fail_expecting(lexer, "a table's name");
        for (size_t i = 0; i < schema->table_count && !found; i++)
            if (sql_is_word(&lexer->token, schema->tables[i].name))
                found = &schema->tables[i];
        sql_next(lexer);
    } while (take_mark(lexer, '.'));
    return found;
}

static void read_row(sql_lexer *lexer, const sql_table *table, const column_order *order,
                     sql_row *row) {
    row->line = lexer->token.line;
    row->texts.size = row->postponed->texts_size;
    expect_mark(lexer, '(', "a row in brackets");
    size_t count = 0;
    do {
        int wanted = count < order->count ? order->wanted[count] : -1;
        if (wanted >= 0)
            read_value(lexer, &table->wanted[wanted], row, &row->values[wanted]);
        else
            skip_expression(lexer);
        count++;
    } while (take_mark(lexer, ','));
    bool is_closed = sql_is_mark(&lexer->token, ')');
    if (is_closed && (count < order->count || (count > order->count && !order->is_open_ended)))
        sql_fail(lexer, "this row of %s has %zu values for %u columns", table->name, count,
                 order->count);
    expect_mark(lexer, ')', "a comma or a closing bracket");
}

static void read_insert(sql_schema *schema, sql_lexer *lexer, sql_row *row) {
    row->clash = sql_is_word(&lexer->token, "REPLACE") ? CLASH_REPLACES : CLASH_UNTOLD;
    sql_next(lexer);
    const sql_clash usual = take_word(lexer, "IGNORE") ? CLASH_YIELDS : CLASH_FAILS;
    take_word(lexer, "INTO");
    const sql_table *table = read_table_name(schema, lexer);
    if (!table) {
        skip_statement(lexer);
        return;
    }
    // The columns are the statement's own, or else the dump's, or else the usual ones.
    column_order order = {0};
    if (take_mark(lexer, '('))
        read_column_list(lexer, table, &order);
    else if (schema->created[table - schema->tables].count > 0)
        order = schema->created[table - schema->tables];
    else
        use_usual_order(lexer, table, &order);
    if (!sql_is_word(&lexer->token, "VALUES") && !sql_is_word(&lexer->token, "VALUE"))
        fail_expecting(lexer, "VALUES");
    require_columns(lexer, table, &order);
    sql_next(lexer);
    for (int i = 0; i < MOST_WANTED_COLUMNS; i++)
        row->values[i] = (sql_value){.is_null = true};
    do {
        read_row(lexer, table, &order, row);
        if (lexer->status == ACD_OK)
            table->insert(schema->user, table, row);
    } while (take_mark(lexer, ','));
    schema->has_rows[table - schema->tables] = true;
    end_insert(schema, table, usual, row);
}

// Only DELETE FROM table WHERE column = number counts.
static void read_delete(sql_schema *schema, sql_lexer *lexer) {
    const sql_token *token = &lexer->token;
    const uint32_t line = token->line;
    sql_next(lexer);
    const sql_table *table = take_word(lexer, "FROM") ? read_table_name(schema, lexer) : NULL;
    uint32_t value;
    bool has_key = table && table->deleted_by && take_word(lexer, "WHERE") &&
                   take_word(lexer, table->deleted_by) && take_mark(lexer, '=');
    bool counts =
        has_key && token->kind != SQL_END && read_whole(token->text, token->length, &value);
    if (counts)
        sql_next(lexer);
    if (counts && sql_is_mark(token, ';'))
        table->erase(schema->user, value);
    else if (table)
        schema->skip(schema->user, table, true, line);
    skip_statement(lexer);
}

static void read_update(sql_schema *schema, sql_lexer *lexer) {
    const uint32_t line = lexer->token.line;
    sql_next(lexer);
    const sql_table *table = lexer->token.kind == SQL_WORD ? read_table_name(schema, lexer) : NULL;
    if (table)
        schema->skip(schema->user, table, false, line);
    skip_statement(lexer);
}

// As a second dump does. Like a DELETE that does not count, it makes room for the rows after it.
static void skip_emptying(sql_schema *schema, const sql_table *table, uint32_t line) {
    if (table && schema->has_rows[table - schema->tables])
        schema->skip(schema->user, table, true, line);
}

static void read_truncate(sql_schema *schema, sql_lexer *lexer) {
    const uint32_t line = lexer->token.line;
    sql_next(lexer);
    take_word(lexer, "TABLE");
    skip_emptying(schema, read_table_name(schema, lexer), line);
    skip_statement(lexer);
}

static bool is_constraint(const sql_token *token) {
    static const char *const WORDS[] = {"PRIMARY", "KEY",   "UNIQUE",   "CONSTRAINT",
                                        "INDEX",   "CHECK", "FULLTEXT", "FOREIGN"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        if (sql_is_word(token, WORDS[i]) && token->text[-1] != '`')
            return true;
    return false;
}

static void read_create(sql_schema *schema, sql_lexer *lexer) {
    sql_next(lexer);
    const sql_table *table = NULL;
    if (take_word(lexer, "TABLE")) {
        bool keeps_rows =
            take_word(lexer, "IF") && take_word(lexer, "NOT") && take_word(lexer, "EXISTS");
        table = read_table_name(schema, lexer);
        if (!keeps_rows)
            skip_emptying(schema, table, lexer->token.line);
    }
    if (table && take_mark(lexer, '(')) {
        column_order *order = &schema->created[table - schema->tables];
        *order = (column_order){0};
        do {
            if (!is_constraint(&lexer->token))
                add_column(lexer, table, &lexer->token, order);
            skip_expression(lexer);
        } while (take_mark(lexer, ','));
    }
    // A trigger or a procedure has statements inside it, so none is taken for a missing semicolon.
    while (lexer->token.kind != SQL_END && !sql_is_mark(&lexer->token, ';'))
        sql_next(lexer);
    expect_mark(lexer, ';', "a semicolon");
}

acd_status sql_read(sql_schema *schema, sql_lexer *lexer) {
    assert(schema->table_count <= MOST_SQL_TABLES);
    const sql_token *token = &lexer->token;
    sql_postponed postponed = {0};
    sql_row row = {lexer, &postponed};
    sql_next(lexer);
    while (token->kind != SQL_END) {
        if (sql_is_mark(token, ';'))
            sql_next(lexer);
        else if (sql_is_word(token, "INSERT") || sql_is_word(token, "REPLACE"))
            read_insert(schema, lexer, &row);
        else if (sql_is_word(token, "DELETE"))
            read_delete(schema, lexer);
        else if (sql_is_word(token, "UPDATE"))
            read_update(schema, lexer);
        else if (sql_is_word(token, "CREATE"))
            read_create(schema, lexer);
        else if (sql_is_word(token, "TRUNCATE"))
            read_truncate(schema, lexer);
        else if (sql_begins_statement(token))
            skip_statement(lexer);
        else
            fail_expecting(lexer, "a statement such as INSERT");
    }
    free(postponed.rows.items);
    buffer_free(&row.texts);
    return lexer->status;
}
