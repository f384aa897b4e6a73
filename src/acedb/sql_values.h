// The small parts of a statement: marks, words, and the values of a row.
#pragma once

#include "acedb/sql_rows.h"

void sql_fail_expecting(sql_lexer *lexer, const char *what);
bool sql_take_mark(sql_lexer *lexer, char mark);
bool sql_take_word(sql_lexer *lexer, const char *word);
void sql_expect_mark(sql_lexer *lexer, char mark, const char *what);
// Without its semicolon a skipped statement would swallow the next, and lose its rows unseen.
void sql_skip_statement(sql_lexer *lexer);
// Up to the comma or the bracket that ends it.
void sql_skip_expression(sql_lexer *lexer);
// Decimal or 0x hex, and nothing else: unlike a spreadsheet, SQL leaves no doubt about the base.
bool sql_read_whole(const char *text, size_t length, uint32_t *value);
// Stays on its last token.
bool sql_read_literal(sql_lexer *lexer, const sql_column *column, sql_row *row, sql_value *value);
void sql_read_value(sql_lexer *lexer, const sql_column *column, sql_row *row, sql_value *value);
