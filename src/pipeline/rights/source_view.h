/* A source as one user has it at one moment. */
#pragma once

#include "pipeline/services.h"

/* It owns nothing. */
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

/* The database account that runs the user's queries, and the source's own. "" if there is none. Free them. */
char *source_view_login(const SourceView *view);
char *source_view_default_login(const SourceView *view);
