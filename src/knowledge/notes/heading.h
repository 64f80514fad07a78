/* A heading of app-schema.md, with the blocks under it. */
#pragma once

#include "knowledge/notes/reader.h"

typedef struct {
    const Block *block;
    const Block *const *body; /* up to the next heading */
    guint body_length;
    const Block *next_heading; /* or NULL */
    char *name;
    char *remark;     /* "(hidden)" in "secrets (hidden)" */
    gboolean is_said; /* to be a table: by the word, or by backticks */
    const Table *table;
} Heading;

void heading_clear(Heading *heading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Heading, heading_clear)

/* Fills in the members from `name` on. */
void heading_read_name(Heading *heading, const Schema *schema);

/* Whether the blocks under it list columns of its table; or, if it has none, columns of some sort. */
gboolean heading_lists_columns(const Heading *heading);

/* Whether a line under it is like "salary: hidden", or the only one is "Hidden." */
gboolean heading_hides_something(const Heading *heading);

gboolean heading_has_block(const Heading *heading, BlockKind kind);
gboolean heading_has_subheading(const Heading *heading);
