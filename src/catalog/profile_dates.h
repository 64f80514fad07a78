/* The part of a Profile that is about dates. Only profile.c uses it. */
#pragma once

#include "base/regex.h"
#include "catalog/profile.h"

static inline gboolean
column_is_described(const Column *column, Regex *phrase)
{
    return column->description != NULL && regex_matches(phrase, column->description);
}

/*
 * Needs the profile's `type` and `sample`. Sets `dates`, `days` and `may_date_rows`, and may change the type.
 */
void profile_read_dates(const Dialect *dialect, const Column *column, Profile *profile);
