#pragma once

#include "catalog/registry.h"
#include "knowledge/notes.h"

/*
 * Adds the terms and examples of `notes` to a registry that is being built. Those that touch a part of
 * `described` that the registry lacks are dropped, as are examples that the guard refuses.
 * `approved` holds more ExampleNotes, or is NULL; one takes the place of the file's for the same question.
 */
void knowledge_add(Registry *registry, const Notes *notes, const GPtrArray *approved, const Schema *described,
                   Diagnostics *diagnostics);
