/* The codes and the default filter that Records give a column. They end up in its Profile. */
#pragma once

#include "catalog/profile.h"
#include "knowledge/record.h"

/* Both are as in a Record, and its own copies. */
typedef struct {
    json_object *meanings;
    json_object *filter; /* a default filter's fields; or NULL */
} ColumnLesson;

/* `lessons` leads from a Column to its ColumnLesson. A later record wins, code by code. */
void column_lesson_add(GHashTable *lessons, const Column *column, const Record *record);
void column_lesson_free(gpointer data);

/*
 * Puts its meanings among the profile's codes, in the place of those that a description gave the same values.
 */
void lesson_give_codes(const ColumnLesson *lesson, const Column *column, Profile *profile);

/* TRUE or FALSE for the ways in which people write a flag's values; else -1. */
int flag_value(const Profile *profile, const char *text);

/* Its filter as a rule; NULL if the profile's own mark says the same. `profile` needs its type and codes. */
StandingRule *lesson_rule(const ColumnLesson *lesson, const Column *column, const Profile *profile);
