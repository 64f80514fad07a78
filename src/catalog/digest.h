/* Hexadecimal digests that are equal in every process that sees the same. Row estimates do not count. */
#pragma once

#include "catalog/registry.h"

char *schema_digest(const Schema *schema);
char *registry_digest(const Registry *registry);

/* Of which database the source is: its name and its URL. */
char *source_digest(const SourceSettings *source);

/* Of a role's registry as `user`, who may be NULL, has it. */
char *user_digest(const Registry *shared, const char *role, const char *user);
