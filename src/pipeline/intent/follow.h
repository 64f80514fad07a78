#pragma once

#include "catalog/registry.h"

/* Whether `question` leans on the turn before it ("and in the south?"), rather than standing alone. */
gboolean follows_up(const Registry *registry, const char *question);
