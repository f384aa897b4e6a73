// The rows that SQL statements insert into, or delete from, the tables that a caller names.
// Every other statement is skipped.
#pragma once

#include "acedb/sql_lexer.h"

enum {
    MOST_WANTED_COLUMNS = 12,
    MOST_SQL_COLUMNS = 256,
    MOST_SQL_TABLES = 16,
};

typedef enum {
    COLUMN_WHOLE, // 32 bits, signed or not.
    COLUMN_REAL,
    COLUMN_BIT,
    COLUMN_TEXT,
} column_type;

typedef struct {
    const char *name;
    column_type type;
    bool is_optional; // It may be NULL or left out.
} sql_column;

typedef struct {
    bool is_null;
    uint32_t whole; // Also of a bit.
    float real;
    size_t text_at, text_length; // In the row's `texts`.
    uint64_t offset;             // Of a number as it is written in the file,
    uint32_t length;             // and its length there.
} sql_value;

typedef struct {
    sql_lexer *lexer; // For a fault.
    uint32_t line;
    bool replaces;                         // The statement allows for a row that is there already.
    bool yields;                           // And then leaves that row alone.
    sql_value values[MOST_WANTED_COLUMNS]; // In the order of the table's `wanted`.
    buffer texts;
} sql_row;

typedef struct sql_table sql_table;
struct sql_table {
    const char *name;
    // Its columns, for rows that come with no list and no CREATE TABLE; or NULL. "..." ends it if
    // more may follow.
    const char *usual_order;
    sql_column wanted[MOST_WANTED_COLUMNS]; // Up to the first without a name.
    void (*insert)(void *user, const sql_table *table, const sql_row *row);
    const char *deleted_by; // The column of the one kind of DELETE that counts, or NULL.
    void (*erase)(void *user, uint32_t value);
};

typedef struct {
    uint32_t count; // 0 until it is known.
    bool is_open_ended;
    int8_t wanted[MOST_SQL_COLUMNS]; // For each column its index among the wanted, or -1.
} column_order;

// Set the first four, and leave the rest zero. A table's order lasts from text to text.
typedef struct {
    const sql_table *tables;
    size_t table_count;
    void *user;
    // Hears of each UPDATE, and each DELETE that does not count, of one of the tables.
    void (*skip)(void *user, const sql_table *table, bool deletes, uint32_t line);
    column_order created[MOST_SQL_TABLES];
} sql_schema;

// Reads a text that the lexer has just opened, to its end or its first fault.
acd_status sql_read(sql_schema *schema, sql_lexer *lexer);

// A text value, terminated. NULL, with a fault, unless it is UTF-8.
const char *sql_text(const sql_row *row, int column);
