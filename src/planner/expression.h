/* Writes operands and conditions in the source's dialect. */
#pragma once

#include "planner/query.h"

void expression_column(GString *sql, const Query *query, const Column *column);
void expression_operand(GString *sql, const Query *query, const Operand *operand);

/* The same, but numbers kept as text are made numbers, to be compared or sorted as such. */
void expression_comparable(GString *sql, const Query *query, const Operand *operand);

void expression_filter(GString *sql, const Query *query, const Filter *filter);
