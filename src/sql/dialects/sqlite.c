#include "sql/dialect.h"

static const char reserved[] =
    " add all alter and as autoincrement between case cast check collate commit constraint create cross "
    " current_date current_time current_timestamp default deferrable delete distinct drop else escape "
    " except exists foreign from full group having in index indexed inner insert intersect into is isnull "
    " join left limit natural not nothing notnull null on or order outer primary raise references "
    " returning right select set table then to transaction union unique update using values when where "
    " with ";

static const Quoting quotings[] = {
    { "'", "'", .doubles = TRUE },
    { "x'", "'" },
    { "\"", "\"", .is_name = TRUE, .doubles = TRUE },
    { "`", "`", .is_name = TRUE, .doubles = TRUE },
    { "[", "]", .is_name = TRUE },
    { NULL },
};

static const char *const precedences[] = {
    " or ",        " and ",       " not ", " <> != = == between glob in is isnull like match notnull regexp ",
    " < <= > >= ", " & | << >> ", " + - ", " * / % ",
    " || -> ->> ", " collate ",   NULL,
};

static const char functions[] =
    /* Aggregates and windows */
    " avg count cume_dist dense_rank first_value group_concat lag last_value lead max median min nth_value "
    " ntile percent_rank percentile percentile_cont percentile_disc rank row_number string_agg sum total "
    /* Conditions and casts */
    " cast coalesce if ifnull iif likelihood likely nullif typeof unlikely "
    /* Numbers */
    " abs acos acosh asin asinh atan atan2 atanh ceil ceiling cos cosh degrees exp floor ln log log10 log2 "
    " mod pi pow power radians random round sign sin sinh sqrt tan tanh trunc "
    /* Text and bytes */
    " char concat concat_ws format glob hex instr length like lower ltrim octet_length printf quote "
    " randomblob regexp replace rtrim soundex substr substring trim unhex unicode unistr upper zeroblob "
    /* Dates and times */
    " date datetime julianday strftime time timediff unixepoch "
    /* JSON */
    " json json_array json_array_length json_error_position json_extract json_group_array "
    " json_group_object json_insert json_object json_patch json_pretty json_quote json_remove json_replace "
    " json_set json_type json_valid jsonb jsonb_array jsonb_extract jsonb_group_array jsonb_group_object "
    " jsonb_insert jsonb_object jsonb_patch jsonb_remove jsonb_replace jsonb_set "
    /* Full text */
    " bm25 highlight match matchinfo offsets snippet ";

const Dialect dialect_sqlite = {
    .name = "SQLite",

    .reserved = reserved,
    .name_quote = '"',
    .folds_names = FALSE,
    .underscore_opens_name = TRUE,
    .backslash_escapes = FALSE,
    .table_names_ignore_case = TRUE,
    .has_catalogs = FALSE,

    .bare_columns = BARE_COLUMNS_OF_EXTREME,
    .matches_expressions = TRUE,
    .sorts_nulls_high = FALSE,
    .has_nulls_last = TRUE,
    .offset_comes_first = FALSE,
    .has_is_true = TRUE,
    .types_bare_null = FALSE,
    .enforces_types = FALSE,
    .has_column_aliases = FALSE,
    .has_indexes = TRUE,
    .aliases_hide_tables = FALSE,
    .block_sample = NO_TEMPLATE,

    .values = {
        .division_drops_fraction = TRUE,
        .division_rounds_decimals = FALSE,
        .keep_fraction = "1.0 * {0}",
        .converts_strings = TRUE,
        .from_text = "CAST(NULLIF({0}, '') AS NUMERIC)",
        .to_text = "CAST({0} AS TEXT)",
        .as_plain_text = "{0}",
        .nested_types = " ",
        .nested_to_text = NO_TEMPLATE,
        .bytes_opening = "x'",
        .rounded_types = " ",
        .widen = "{0}",
        .make_signed = "{0}",
        .adds_decimals_as_floats = TRUE,
        .band_function = "",
        .greatest = "MAX({0}, {1})",
        .least = "MIN({0}, {1})",
        .percentile = NO_TEMPLATE,
        .like_heeds_case = FALSE,
        .like = "{0} LIKE {1}",
        .like_escaped = "{0} LIKE {1} ESCAPE '!'",
        .glob = "{0} GLOB {1}",
        .has_letters = "{0} LIKE {2} OR (LENGTH({0}) < LENGTH(CAST({0} AS BLOB)) AND {0} GLOB ('*' || {1} || '*'))",
        .unless_text = "CASE WHEN TYPEOF({0}) <> 'text' THEN {0} END",
        .enclose = "{1} || {0} || {1}",
        .array_has = NO_TEMPLATE,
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
        .start = NO_TEMPLATE,
        .parts = {
            [PART_HOUR] = "CAST(strftime('%H', {0}) AS INTEGER)",
            [PART_WEEKDAY] = "(strftime('%w', {0}) + 6) % 7 + 1",
            [PART_DAY] = "CAST(strftime('%d', {0}) AS INTEGER)",
            [PART_MONTH] = "CAST(strftime('%m', {0}) AS INTEGER)",
            [PART_QUARTER] = "(strftime('%m', {0}) + 2) / 3",
            [PART_YEAR] = "CAST(strftime('%Y', {0}) AS INTEGER)",
        },
        .literal = "{0}",
        .subtracts_dates = FALSE,
        .days_between = "CAST(julianday(date({1})) - julianday(date({0})) AS INTEGER)",
        .day_number = "unixepoch(date({0})) / 86400",
        .add_days = "datetime({0}, {1} || ' days')",
        .add_months = "date({0}, 'start of month', {1} || ' months')",
        .add_seconds = "datetime({0}, {1} || ' seconds')",
        .seconds_between = "unixepoch({1}) - unixepoch({0})",
        .from_text = "{0}", /* its functions of dates take such text */
        .from_epoch = "datetime({0}, 'unixepoch')",
        .from_digits = "printf('%04d-%02d-%02d', {0} / 10000, {0} / 100 % 100, {0} % 100)",
        .from_offset_text = "datetime({0})",
        .instant_type = "",
        .instant_to_utc = "{0}",
        .instant_from_utc = "{0}",
        .utc_to_zone = NO_TEMPLATE,
    },
    .lexing = {
        .quotings = quotings,
        .has_dollar_quotes = FALSE,
        .continues_strings = FALSE,
        .nests_comments = FALSE,
        .hash_opens_comment = FALSE,
        .dashes_need_space = FALSE,
        .line_comment_ends = "\n",
        .skips_byte_order_marks = TRUE,
        .parameter_marks = "?@:$#",
        .names_open_with_digits = FALSE,
        .separates_digits = TRUE,
        .number_bases = "xX",
        .operator_characters = "",
        .long_symbols =
            (const char *const[]){ "->>", "->", "<=", ">=", "<>", "!=", "<<", ">>", "||", "==", NULL },
        .short_symbols = "(),.;+-*/%<>=~&|",
        .max_name_bytes = G_MAXSIZE,
    },
    .grammar = {
        .never_names = " all and as between case collate default delete distinct else escape except exists "
                       " from group having in insert intersect into is isnull join limit not notnull null "
                       " on or order select table then union update using values when where ",
        .keywords = " indexed ",
        .values = " current_date current_time current_timestamp ",
        .select_options = " all distinct ",
        .operators = precedences,
        .special_calls = " cast ",
        .type_words = " ",
        .types_take_charsets = FALSE,
        .types_nest = FALSE,
        .any_type_opens_string = FALSE,
        .joins_adjacent_strings = FALSE,
        .strings_as_names = TRUE,
        .strings_as_labels = TRUE,
        .keywords_as_labels = FALSE,
        .intervals_take_any_value = FALSE,
        .in_takes_table = TRUE,
        .rows_may_be_bare = FALSE,
        .limits_are_numbers = FALSE,
        .with_is_always_recursive = TRUE,
        .any_function_gives_rows = FALSE,
    },
    .guard = {
        .functions = (const char *const[]){ functions, NULL },
        .table_functions = " generate_series json_each json_tree jsonb_each jsonb_tree ",
        .keywords = " all exists ",
        .session_values = " ",
        .has_user_types = FALSE,
        .types = " ",
        .operators = " ",
        .catalog_types = " ",
        .builtin_schema = "",
        .quotes_hide_builtins = FALSE,
        .runs_comments = FALSE,
        .variable_marks = "",
        .system_schemas = " temp ",
        .system_table_prefixes = (const char *const[]){ "sqlite_", "pragma_", NULL },

        .fence = "LIMIT -1 OFFSET 0",
        .exact_collation = "BINARY",
        .tries_statistics = FALSE,
        .merging_breaks_windows = FALSE,
        .loses_with_queries = FALSE,
        .aliases_hide_truth = TRUE,
        .names_columns_by_text = TRUE,
        .groups_by_key = FALSE,
        .types_without_equality = " ",
        .max_decimal_digits = 0,
        .shares_with_queries = FALSE,
    },
};
