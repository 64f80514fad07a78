/*
 * The table of every setting's name, type, default and range. Parsing, errors and freeing all work from it.
 */
#pragma once

#include <glib.h>

typedef enum {
    SETTING_TEXT,     /* char * */
    SETTING_PATH,     /* char *, made absolute */
    SETTING_LIST,     /* GStrv, from words parted by commas */
    SETTING_COUNT,    /* guint */
    SETTING_NUMBER,   /* double */
    SETTING_BOOLEAN,  /* gboolean; -1 if unset */
    SETTING_CHOICE,   /* an enum; -1 if unset */
    SETTING_ROW_RULE, /* GPtrArray of RowRule; the key ends with a table's name, and may be repeated */
} SettingType;

typedef struct {
    const char *section;
    const char *key;
    SettingType type;
    gsize offset;         /* in the section's struct */
    const char *fallback; /* the default, as one would write it; or NULL */
    double least;
    double most;
    const char *const *choices;
} Setting;

/* Ends with a row whose section is NULL. */
extern const Setting settings_table[];
