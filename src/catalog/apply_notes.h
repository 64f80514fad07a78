#pragma once

#include "catalog/taught/taught.h"

/*
 * Adds the terms and examples of `notes` and `taught` to a registry that is being built. Those that touch a
 * part of `described` that the registry lacks are dropped, as are examples that the guard refuses. `approved`
 * holds more ExampleNotes, or is NULL; one takes the place of the file's for the same question.
 */
void knowledge_add(Registry *registry, const Notes *notes, const Taught *taught, const GPtrArray *approved,
                   const Schema *described);

/* Whether SQL, or a part of it, may name something that `described` has and `registry` lacks. */
gboolean sql_touches_hidden(const Registry *registry, const Schema *described, const char *sql);
