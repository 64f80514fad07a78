#pragma once

/*
 * The content of the fenced or tagged block that answers, or NULL if no block holds SQL. That is the first
 * one, unless the words around them show that it is a draft or a part of a later one. The caller frees it.
 */
char *sql_from_blocks(const char *reply);
