#pragma once

/*
 * The text that holds the SQL, if `text` is or introduces a JSON object such as a tool call; else NULL. Its
 * key may have any name and depth. The caller frees it.
 */
char *sql_from_json(const char *text);
