#include "acedb/sql_rows.h"

#include "acedb/sql_values.h"
#include "base/array.h"
#include "base/words.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint32_t line;
    sql_value values[MOST_WANTED_COLUMNS];
} kept_row;

struct sql_postponed {
    ARRAY(kept_row) rows;
    size_t texts_size; // Of the row's `texts`, so much is theirs.
};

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
            sql_fail_expecting(lexer, "a column's name");
        add_column(lexer, table, &lexer->token, order);
        sql_next(lexer);
    } while (sql_take_mark(lexer, ','));
    sql_expect_mark(lexer, ')', "a comma or a closing bracket");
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
    return sql_take_mark(lexer, '(') && sql_take_word(lexer, column->name) &&
           sql_take_mark(lexer, ')');
}

// False unless a wanted column gets a plain value, the new row's own, or the one that it has.
static bool read_assignment(sql_lexer *lexer, const sql_table *table, sql_row *row,
                            sql_update *update) {
    int8_t index = find_column(table, &lexer->token);
    sql_next(lexer);
    if (!sql_take_mark(lexer, '='))
        return false;
    if (index < 0) {
        sql_skip_expression(lexer);
        return true;
    }
    const sql_column *column = &table->wanted[index];
    if (sql_take_word(lexer, column->name))
        return true;
    update->assigned |= 1u << index;
    update->is_literal &= ~(1u << index);
    if (sql_take_word(lexer, "VALUES") || sql_take_word(lexer, "VALUE"))
        return take_own_value(lexer, column);
    if (index < table->key_count || !sql_read_literal(lexer, column, row, &update->literals[index]))
        return false;
    update->is_literal |= 1u << index;
    sql_next(lexer);
    return true;
}

// From after the ON. Returns whether all of it is understood.
static bool read_assignments(sql_lexer *lexer, const sql_table *table, sql_row *row,
                             sql_update *update) {
    if (!sql_take_word(lexer, "DUPLICATE") || !sql_take_word(lexer, "KEY") ||
        !sql_take_word(lexer, "UPDATE"))
        sql_fail_expecting(lexer, "ON DUPLICATE KEY UPDATE");
    bool is_understood;
    do
        is_understood = read_assignment(lexer, table, row, update);
    while (is_understood && sql_take_mark(lexer, ','));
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
    if (sql_take_word(lexer, "ON")) {
        row->clash = read_assignments(lexer, table, row, &update) ? CLASH_UPDATES : CLASH_YIELDS;
        if (row->clash == CLASH_YIELDS && (row->postponed->rows.count > 0 || table->end))
            schema->skip(schema->user, table, false, line);
        sql_skip_statement(lexer);
    } else {
        sql_expect_mark(lexer, ';', "a comma or a semicolon");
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
            sql_fail_expecting(lexer, "a table's name");
        for (size_t i = 0; i < schema->table_count && !found; i++)
            if (sql_is_word(&lexer->token, schema->tables[i].name))
                found = &schema->tables[i];
        sql_next(lexer);
    } while (sql_take_mark(lexer, '.'));
    return found;
}

static void read_row(sql_lexer *lexer, const sql_table *table, const column_order *order,
                     sql_row *row) {
    row->line = lexer->token.line;
    row->texts.size = row->postponed->texts_size;
    sql_expect_mark(lexer, '(', "a row in brackets");
    size_t count = 0;
    do {
        int wanted = count < order->count ? order->wanted[count] : -1;
        if (wanted >= 0)
            sql_read_value(lexer, &table->wanted[wanted], row, &row->values[wanted]);
        else
            sql_skip_expression(lexer);
        count++;
    } while (sql_take_mark(lexer, ','));
    bool is_closed = sql_is_mark(&lexer->token, ')');
    if (is_closed && (count < order->count || (count > order->count && !order->is_open_ended)))
        sql_fail(lexer, "this row of %s has %zu values for %u columns", table->name, count,
                 order->count);
    sql_expect_mark(lexer, ')', "a comma or a closing bracket");
}

static void read_insert(sql_schema *schema, sql_lexer *lexer, sql_row *row) {
    row->clash = sql_is_word(&lexer->token, "REPLACE") ? CLASH_REPLACES : CLASH_UNTOLD;
    sql_next(lexer);
    const sql_clash usual = sql_take_word(lexer, "IGNORE") ? CLASH_YIELDS : CLASH_FAILS;
    sql_take_word(lexer, "INTO");
    const sql_table *table = read_table_name(schema, lexer);
    if (!table) {
        sql_skip_statement(lexer);
        return;
    }
    // The columns are the statement's own, or else the dump's, or else the usual ones.
    column_order order = {0};
    if (sql_take_mark(lexer, '('))
        read_column_list(lexer, table, &order);
    else if (schema->created[table - schema->tables].count > 0)
        order = schema->created[table - schema->tables];
    else
        use_usual_order(lexer, table, &order);
    if (!sql_is_word(&lexer->token, "VALUES") && !sql_is_word(&lexer->token, "VALUE"))
        sql_fail_expecting(lexer, "VALUES");
    require_columns(lexer, table, &order);
    sql_next(lexer);
    for (int i = 0; i < MOST_WANTED_COLUMNS; i++)
        row->values[i] = (sql_value){.is_null = true};
    do {
        read_row(lexer, table, &order, row);
        if (lexer->status == ACD_OK)
            table->insert(schema->user, table, row);
    } while (sql_take_mark(lexer, ','));
    schema->has_rows[table - schema->tables] = true;
    end_insert(schema, table, usual, row);
}

// Only DELETE FROM table WHERE column = number counts.
static void read_delete(sql_schema *schema, sql_lexer *lexer) {
    const sql_token *token = &lexer->token;
    const uint32_t line = token->line;
    sql_next(lexer);
    const sql_table *table = sql_take_word(lexer, "FROM") ? read_table_name(schema, lexer) : NULL;
    uint32_t value;
    bool has_key = table && table->deleted_by && sql_take_word(lexer, "WHERE") &&
                   sql_take_word(lexer, table->deleted_by) && sql_take_mark(lexer, '=');
    bool counts =
        has_key && token->kind != SQL_END && sql_read_whole(token->text, token->length, &value);
    if (counts)
        sql_next(lexer);
    if (counts && sql_is_mark(token, ';'))
        table->erase(schema->user, value);
    else if (table)
        schema->skip(schema->user, table, true, line);
    sql_skip_statement(lexer);
}

static void read_update(sql_schema *schema, sql_lexer *lexer) {
    const uint32_t line = lexer->token.line;
    sql_next(lexer);
    const sql_table *table = lexer->token.kind == SQL_WORD ? read_table_name(schema, lexer) : NULL;
    if (table)
        schema->skip(schema->user, table, false, line);
    sql_skip_statement(lexer);
}

// As a second dump does. Like a DELETE that does not count, it makes room for the rows after it.
static void skip_emptying(sql_schema *schema, const sql_table *table, uint32_t line) {
    if (table && schema->has_rows[table - schema->tables])
        schema->skip(schema->user, table, true, line);
}

static void read_truncate(sql_schema *schema, sql_lexer *lexer) {
    const uint32_t line = lexer->token.line;
    sql_next(lexer);
    sql_take_word(lexer, "TABLE");
    skip_emptying(schema, read_table_name(schema, lexer), line);
    sql_skip_statement(lexer);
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
    if (sql_take_word(lexer, "TABLE")) {
        bool keeps_rows = sql_take_word(lexer, "IF") && sql_take_word(lexer, "NOT") &&
                          sql_take_word(lexer, "EXISTS");
        table = read_table_name(schema, lexer);
        if (!keeps_rows)
            skip_emptying(schema, table, lexer->token.line);
    }
    if (table && sql_take_mark(lexer, '(')) {
        column_order *order = &schema->created[table - schema->tables];
        *order = (column_order){0};
        do {
            if (!is_constraint(&lexer->token))
                add_column(lexer, table, &lexer->token, order);
            sql_skip_expression(lexer);
        } while (sql_take_mark(lexer, ','));
    }
    // A trigger or a procedure has statements inside it, so none is taken for a missing semicolon.
    while (lexer->token.kind != SQL_END && !sql_is_mark(&lexer->token, ';'))
        sql_next(lexer);
    sql_expect_mark(lexer, ';', "a semicolon");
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
            sql_skip_statement(lexer);
        else
            sql_fail_expecting(lexer, "a statement such as INSERT");
    }
    free(postponed.rows.items);
    buffer_free(&row.texts);
    return lexer->status;
}
