#pragma once

#include "catalog/notes.h"
#include "catalog/registry.h"

/*
 * Adds the terms and examples of `notes` to a registry that is being built. Those that touch a part of
 * `described` that the registry lacks are dropped, as are examples that the guard refuses.
 */
void knowledge_add(Registry *registry, const Notes *notes, const Schema *described, Misfits *misfits);
