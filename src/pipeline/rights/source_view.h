/* A source as one user sees it at one moment: what the functions of this folder work on. */
#pragma once

#include "pipeline/services.h"

/* All its members are borrowed. */
typedef struct {
    Services *services;
    User user;
    Source *source;
    Registry *registry;
    Deadline deadline;
} SourceView;

/*
 * A scope with all that the user's login may read, hidden or not, and no filter. Nothing that is read through
 * it may be shown. Its schema is NULL if the source cannot be described; else the registry owns it.
 */
SqlScope source_view_unrestricted_scope(const SourceView *view);

/*
 * The name of the database login that runs the user's queries, and of the source's own login; "" if there is
 * none. The caller frees them.
 */
char *source_view_login(const SourceView *view);
char *source_view_default_login(const SourceView *view);

/* See rights_allow_words(). */
gboolean source_view_allows_words(const SourceView *view, const char *words);
