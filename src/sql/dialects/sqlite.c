#include "sql/dialect.h"

static const char reserved[] =
    " add all alter and as autoincrement between case cast check collate commit constraint create cross "
    " current_date current_time current_timestamp default deferrable delete distinct drop else escape "
    " except exists foreign from full group having in index indexed inner insert intersect into is isnull "
    " join left limit natural not nothing notnull null on or order outer primary raise references "
    " returning right select set table then to transaction union unique update using values when where "
    " with ";

const Dialect dialect_sqlite = {
    .engine = SQL_SQLITE,
    .name = "SQLite",

    .reserved = reserved,
    .name_quote = '"',
    .folds_names = FALSE,
    .underscore_opens_name = TRUE,
    .backslash_escapes = FALSE,

    .sorts_nulls_high = FALSE,
    .has_nulls_last = TRUE,
    .types_bare_null = FALSE,
    .enforces_types = FALSE,
    .has_column_aliases = FALSE,
    .block_sample = NO_TEMPLATE,

    .values = {
        .keep_fraction = "1.0 * {0}",
        .from_text = "CAST(NULLIF({0}, '') AS NUMERIC)",
        .to_text = "CAST({0} AS TEXT)",
        .as_plain_text = "{0}",
        .bytes_opening = "x'",
        .rounded_types = " ",
        .widen = "{0}",
        .make_signed = "{0}",
        .adds_decimals_as_floats = TRUE,
        .greatest = "MAX({0}, {1})",
        .least = "MIN({0}, {1})",
        .percentile = NO_TEMPLATE,
        .like = "{0} LIKE {1}",
        .vector_distance = NO_TEMPLATE,
    },
    .dates = {
        .labels = {
            [UNIT_DAY] = "date({0})",
            [UNIT_WEEK] = "date({0}, '-6 days', 'weekday 1')",
            [UNIT_MONTH] = "strftime('%Y-%m', {0})",
            [UNIT_QUARTER] = "strftime('%Y-Q', {0}) || ((strftime('%m', {0}) + 2) / 3)",
            [UNIT_YEAR] = "strftime('%Y', {0})",
        },
        .parts = {
            [PART_HOUR] = "CAST(strftime('%H', {0}) AS INTEGER)",
            [PART_WEEKDAY] = "(strftime('%w', {0}) + 6) % 7 + 1",
            [PART_DAY] = "CAST(strftime('%d', {0}) AS INTEGER)",
            [PART_MONTH] = "CAST(strftime('%m', {0}) AS INTEGER)",
            [PART_QUARTER] = "(strftime('%m', {0}) + 2) / 3",
            [PART_YEAR] = "CAST(strftime('%Y', {0}) AS INTEGER)",
        },
        .day_number = "unixepoch(date({0})) / 86400",
        .add_days = "datetime({0}, {1} || ' days')",
        .add_months = "date({0}, 'start of month', {1} || ' months')",
        .add_seconds = "datetime({0}, {1} || ' seconds')",
        .seconds_between = "unixepoch({1}) - unixepoch({0})",
        .from_text = "{0}", /* its functions of dates take such text */
        .from_epoch = "datetime({0}, 'unixepoch')",
        .from_digits = "printf('%04d-%02d-%02d', {0} / 10000, {0} / 100 % 100, {0} % 100)",
        .from_offset_text = "datetime({0})",
        .instant_types = " ",
        .instant_to_utc = "{0}",
        .instant_from_utc = "{0}",
        .utc_to_zone = NO_TEMPLATE,
        .interval_seconds = NO_TEMPLATE,
    },
};
