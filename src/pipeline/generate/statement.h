/* Patterns for how a statement opens, for the files that take SQL from a reply. */
#pragma once

#define OPENS_QUERY                                                                                          \
    "SELECT\\b|WITH\\s+(?:RECURSIVE\\s+)?(?:\\w+|[\"`\\[][^\\n]+?[\"`\\]])\\s*(?:\\([^()]*\\)\\s*)?"         \
    "AS\\s*(?:NOT\\s+)?(?:MATERIALIZED\\s*)?\\("
#define OPENS_WRITE                                                                                          \
    "(?:INSERT|REPLACE|MERGE)\\s+(?:\\w+\\s+){0,2}INTO\\b|UPDATE\\s+\\S+\\s+(?:\\S+\\s+){0,2}SET\\b|"        \
    "DELETE\\s+FROM\\b|"                                                                                     \
    "(?:CREATE|DROP|ALTER)\\s+(?:\\w+\\s+){0,3}(?:TABLE|VIEW|INDEX|DATABASE|SCHEMA|FUNCTION|TRIGGER|USER)"   \
    "\\b|"                                                                                                   \
    "(?-i:TRUNCATE|GRANT|REVOKE|COPY|ATTACH|VACUUM|PRAGMA|EXPLAIN|CALL|SET|SHOW)\\s"
#define OPENS_STATEMENT "(?:\\(\\s*)*(?:" OPENS_QUERY "|" OPENS_WRITE ")"

/* The start of a text, and any space and comments after it. */
#define AT_START "\\A(?:\\s|--.*|/\\*(?s:.*?)\\*/)*+"

/* What chat templates end a turn with, and the tag that closes a tool call or the like. */
#define END_MARK "<[|｜][\\w▁]+[|｜]>|</\\w+>|<(?:end_of_turn|eos)>|\\[/(?:INST|SQL)\\]"
