/* Reads a query of the store straight into JSON. */
#pragma once

#include "base/json.h"
#include "store/store.h"

typedef enum {
    MEMBER_TEXT,
    MEMBER_INT,
    MEMBER_FLAG,
    MEMBER_TIME, /* written as RFC 3339, in UTC */
    MEMBER_JSON, /* JSON that is passed on as raw text, and so cannot be read from the tree */
    MEMBER_TREE, /* JSON that is parsed */
} MemberType;

typedef struct {
    const char *name;
    MemberType type;
} Member;

/* An array with an object for each row. `members` names the columns, and ends with an empty row. */
json_object *shape_rows(Store *store, const char *sql, StoreArgs args, const Member *members, GError **error);

/* The first row alone. If there is none, it fails as shape_fail_missing() does. */
json_object *shape_row(Store *store, const char *sql, StoreArgs args, const Member *members, const char *noun,
                       GError **error);

/* Runs a statement that must change a row. If it finds none, it fails as shape_fail_missing() does. */
gboolean shape_change_row(Store *store, const char *sql, StoreArgs args, const char *noun, GError **error);

/* Sets ERROR_NOT_FOUND for a `noun` that was sought by its id, and gives FALSE. */
gboolean shape_fail_missing(const char *noun, GError **error);

/* A time of the store in RFC 3339. */
json_object *shape_time(gint64 time);
