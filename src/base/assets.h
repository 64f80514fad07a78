/* The files of templates/ and static/, compiled into the program. */
#pragma once

#include <glib.h>

typedef struct {
    const char *path;  /* as in the source tree: "static/rowsay.css" */
    const char *bytes; /* followed by a NUL */
    gsize size;
    const char *digest; /* changes with the bytes; for ETags and URLs */
} Asset;

/* Ends with an entry whose path is NULL. */
extern const Asset assets[];

const Asset *asset_find(const char *path);
