/* Recognises an example that is asked again. */
#pragma once

#include "catalog/registry.h"

/*
 * If `question` is one of the registry's examples, perhaps with other values in it, returns the example's
 * SQL with those values safely quoted, and sets `*example`. Otherwise, and in any doubt, NULL.
 */
char *verified_sql(const Registry *registry, const char *question, const Example **example);
