#include "sql/dialect.h"

static const char reserved[] =
    " all analyse analyze and any array as asc asymmetric authorization binary both case cast check "
    " collate collation column concurrently constraint create cross current_catalog current_date "
    " current_role current_schema current_time current_timestamp current_user default deferrable desc "
    " distinct do else end except false fetch for foreign freeze from full grant group having ilike in "
    " initially inner intersect into is isnull join lateral leading left like limit localtime "
    " localtimestamp natural not notnull null offset on only or order outer overlaps placing primary "
    " references returning right select session_user similar some symmetric system_user table tablesample "
    " then to trailing true union unique user using variadic verbose when where window with ";

const Dialect dialect_postgresql = {
    .engine = SQL_POSTGRESQL,
    .name = "PostgreSQL",

    .reserved = reserved,
    .name_quote = '"',
    .folds_names = TRUE,
    .underscore_opens_name = TRUE,
    .backslash_escapes = FALSE,

    .sorts_nulls_high = TRUE,
    .has_nulls_last = TRUE,
    .types_bare_null = TRUE,
    .enforces_types = TRUE,
    .has_column_aliases = TRUE,
    .block_sample = "TABLESAMPLE SYSTEM ({0}) REPEATABLE (0)",

    .values = {
        .keep_fraction = "1.0 * {0}",
        .from_text = "CAST(NULLIF({0}, '') AS numeric)",
        .to_text = "CAST({0} AS text)",
        .as_plain_text = "CAST({0} AS text)",
        .bytes_opening = "'\\x",
        .rounded_types = " money real ",
        .widen = "CAST({0} AS numeric)",
        .make_signed = "{0}",
        .adds_decimals_as_floats = FALSE,
        .greatest = "GREATEST({0}, {1})",
        .least = "LEAST({0}, {1})",
        .percentile = "percentile_cont({1}) WITHIN GROUP (ORDER BY {0})",
        .like = "{0} ILIKE {1}",
        .vector_distance = "{0} <=> {1}",
    },
    .dates = {
        .labels = {
            [UNIT_DAY] = "CAST({0} AS date)",
            [UNIT_WEEK] = "CAST(date_trunc('week', {0}) AS date)",
            [UNIT_MONTH] = "to_char({0}, 'YYYY-MM')",
            [UNIT_QUARTER] = "to_char({0}, 'YYYY-\"Q\"Q')",
            [UNIT_YEAR] = "to_char({0}, 'YYYY')",
        },
        .parts = {
            [PART_HOUR] = "CAST(date_part('hour', {0}) AS integer)",
            [PART_WEEKDAY] = "CAST(date_part('isodow', {0}) AS integer)",
            [PART_DAY] = "CAST(date_part('day', {0}) AS integer)",
            [PART_MONTH] = "CAST(date_part('month', {0}) AS integer)",
            [PART_QUARTER] = "CAST(date_part('quarter', {0}) AS integer)",
            [PART_YEAR] = "CAST(date_part('year', {0}) AS integer)",
        },
        .day_number = "CAST({0} AS date) - DATE '1970-01-01'",
        .add_days = "{0} + {1} * INTERVAL '1 day'",
        .add_months = "{0} + {1} * INTERVAL '1 month'",
        .add_seconds = "{0} + {1} * INTERVAL '1 second'",
        .seconds_between = "EXTRACT(EPOCH FROM CAST({1} AS timestamp) - CAST({0} AS timestamp))",
        .from_text = "CAST(NULLIF({0}, '') AS timestamp)",
        .from_epoch = "to_timestamp({0}) AT TIME ZONE 'UTC'",
        .from_digits = "to_date(CAST({0} AS text), 'YYYYMMDD')",
        .from_offset_text = "CAST(NULLIF({0}, '') AS timestamptz) AT TIME ZONE 'UTC'",
        .instant_types = " timestamp with time zone ",
        .instant_to_utc = "{0} AT TIME ZONE 'UTC'",
        .instant_from_utc = "CAST({0} AS timestamp) AT TIME ZONE 'UTC'",
        .utc_to_zone = "{0} AT TIME ZONE 'UTC' AT TIME ZONE {1}",
        .interval_seconds = "EXTRACT(EPOCH FROM {0})",
    },
};
