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
    uint32_t length;             // and its length there; 0 if other rows may share it.
} sql_value;

// What a statement does with a row whose key is taken.
typedef enum {
    CLASH_UNTOLD,   // Its end will say, so the row is to be given to sql_postpone.
    CLASH_FAILS,    // The database refuses it.
    CLASH_YIELDS,   // INSERT IGNORE.
    CLASH_REPLACES, // REPLACE.
    CLASH_UPDATES,  // ON DUPLICATE KEY UPDATE: only the values that are assigned count.
} sql_clash;

typedef struct sql_postponed sql_postponed;

typedef struct {
    sql_lexer *lexer; // For a fault.
    sql_postponed *postponed;
    uint32_t line;
    sql_clash clash;
    uint32_t assigned;                     // With CLASH_UPDATES, a bit for each value.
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
    int key_count; // So many of the first `wanted` tell one row from another.
    // For a table that cannot tell at once whether a key is taken: hears how each INSERT ends.
    void (*end)(void *user, sql_clash clash);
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
    // Hears of each statement that would change rows of one of the tables, and is not applied.
    void (*skip)(void *user, const sql_table *table, bool deletes, uint32_t line);
    column_order created[MOST_SQL_TABLES];
    bool has_rows[MOST_SQL_TABLES];
} sql_schema;

// Reads a text that the lexer has just opened, to its end or its first fault.
acd_status sql_read(sql_schema *schema, sql_lexer *lexer);

// Has the row inserted again at the end of its statement, when its `clash` is known.
void sql_postpone(const sql_row *row);

// A text value, terminated. NULL, with a fault, unless it is UTF-8.
const char *sql_text(const sql_row *row, int column);
