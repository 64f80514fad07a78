#include "sql/dialect.h"

/* Trino does not reserve ALL, FETCH and LIMIT, but the parser must not take them for names. */
static const char reserved[] =
    " all alter and as between by case cast constraint create cross cube current_catalog current_date "
    " current_path current_role current_schema current_time current_timestamp current_user deallocate "
    " delete describe distinct drop else end escape except execute exists extract false fetch for from full "
    " group grouping having in inner insert intersect into is join json_array json_exists json_object "
    " json_query json_table json_value left like limit listagg localtime localtimestamp natural normalize "
    " not null on or order outer prepare recursive right rollup select skip table then trim true uescape "
    " union unnest using values when where with ";

static const Quoting quotings[] = {
    { "'", "'", .doubles = TRUE },
    { "u&'", "'", .doubles = TRUE, .escapes = ESCAPES_UNICODE },
    { "x'", "'" },
    { "\"", "\"", .is_name = TRUE, .doubles = TRUE },
    { NULL },
};

/* The arrow of a lambda is taken for an operator. */
static const char *const precedences[] = {
    " or ", " and ", " not ",   " -> ", " < <= <> != = > >= between in is like ",
    " || ", " + - ", " * / % ", " at ", NULL,
};

static const char functions[] =
    /* Aggregates and windows */
    " any_value approx_distinct approx_most_frequent approx_percentile approx_set arbitrary array_agg avg "
    " bitwise_and_agg bitwise_or_agg bitwise_xor_agg bool_and bool_or checksum corr count count_if "
    " covar_pop covar_samp cume_dist dense_rank every first_value geometric_mean histogram kurtosis lag "
    " last_value lead map_agg map_union max max_by merge min min_by multimap_agg nth_value ntile "
    " numeric_histogram percent_rank qdigest_agg rank reduce_agg regr_intercept regr_slope row_number "
    " skewness stddev stddev_pop stddev_samp sum tdigest_agg value_at_quantile values_at_quantiles var_pop "
    " var_samp variance "
    /* Numbers */
    " abs acos asin atan atan2 beta_cdf bit_count bitwise_and bitwise_left_shift bitwise_not bitwise_or "
    " bitwise_right_shift bitwise_right_shift_arithmetic bitwise_xor cbrt ceil ceiling cos cosh "
    " cosine_similarity degrees e exp floor format_number from_base greatest infinity inverse_beta_cdf "
    " inverse_normal_cdf is_finite is_infinite is_nan least ln log log10 log2 mod nan normal_cdf "
    " parse_data_size pi pow power radians rand random round sign sin sinh sqrt tan tanh to_base truncate "
    " width_bucket wilson_interval_lower wilson_interval_upper "
    /* Text and bytes */
    " chr codepoint concat concat_ws crc32 from_base32 from_base64 from_base64url from_hex from_utf8 "
    " hamming_distance length levenshtein_distance lower lpad ltrim luhn_check md5 regexp_count "
    " regexp_extract regexp_extract_all regexp_like regexp_position regexp_replace regexp_split replace "
    " reverse rpad rtrim sha1 sha256 sha512 soundex split split_part split_to_map split_to_multimap "
    " starts_with strpos substr to_base32 to_base64 to_base64url to_hex to_utf8 translate typeof upper "
    " url_decode url_encode url_extract_fragment url_extract_host url_extract_parameter url_extract_path "
    " url_extract_port url_extract_protocol url_extract_query uuid word_stem xxhash64 "
    /* Dates and times */
    " at_timezone current_timezone date date_add date_diff date_format date_parse date_trunc day "
    " day_of_month day_of_week day_of_year dow doy format_datetime from_iso8601_date from_iso8601_timestamp "
    " from_iso8601_timestamp_nanos from_unixtime from_unixtime_nanos hour human_readable_seconds "
    " last_day_of_month millisecond minute month now parse_datetime parse_duration quarter second "
    " timezone_hour timezone_minute to_char to_date to_iso8601 to_milliseconds to_timestamp to_unixtime "
    " week week_of_year with_timezone year year_of_week yow "
    /* Arrays and maps */
    " all_match any_match array_distinct array_except array_histogram array_intersect array_join array_max "
    " array_min array_position array_remove array_sort array_union arrays_overlap cardinality combinations "
    " contains contains_sequence element_at filter flatten map map_concat map_entries map_filter "
    " map_from_entries map_keys map_values map_zip_with multimap_from_entries ngrams none_match reduce "
    " repeat sequence shuffle slice transform transform_keys transform_values trim_array zip zip_with "
    /* JSON */
    " is_json_scalar json_array_contains json_array_get json_array_length json_extract json_extract_scalar "
    " json_format json_parse json_size "
    /* Shapes */
    " great_circle_distance st_area st_astext st_buffer st_centroid st_contains st_distance "
    " st_geometryfromtext st_geomfrombinary st_intersects st_length st_point st_polygon st_within st_x st_y "
    " to_spherical_geography ";

const Dialect dialect_trino = {
    .name = "Trino",

    .reserved = reserved,
    .name_quote = '"',
    .folds_names = FALSE, /* quoted or not, a name is the same in any case */
    .underscore_opens_name = TRUE,
    .backslash_escapes = FALSE,
    .table_names_ignore_case = TRUE,
    .has_catalogs = TRUE,

    .bare_columns = BARE_COLUMNS_REFUSED,
    .matches_expressions = TRUE,
    .sorts_nulls_high = TRUE, /* it puts them last in both directions, so NULLS LAST is never missing */
    .has_nulls_last = TRUE,
    .offset_comes_first = TRUE,
    .has_is_true = FALSE,
    .types_bare_null = FALSE,
    .enforces_types = TRUE,
    .has_column_aliases = TRUE,
    .has_indexes = FALSE,
    .aliases_hide_tables = TRUE,
    /* SYSTEM takes or leaves whole files, and BERNOULLI reads every row. */
    .block_sample = NO_TEMPLATE,

    .values = {
        .division_drops_fraction = TRUE,
        .division_rounds_decimals = TRUE,
        .keep_fraction = "1e0 * {0}",
        .converts_strings = FALSE,
        .from_text = "CAST(NULLIF({0}, '') AS double)",
        .to_text = "CAST({0} AS varchar)",
        .as_plain_text = "CAST({0} AS varchar)",
        .nested_types = " array json map row ",
        .nested_to_text = "json_format(CAST({0} AS json))",
        .bytes_opening = "X'",
        .rounded_types = " real ",
        .widen = "CAST(CAST({0} AS varchar) AS double)",
        .make_signed = "CAST({0} AS bigint)",
        .adds_decimals_as_floats = FALSE,
        .band_function = "",
        .greatest = "GREATEST({0}, {1})",
        .least = "LEAST({0}, {1})",
        .percentile = NO_TEMPLATE, /* it has only approx_percentile */
        .like_heeds_case = TRUE,
        .like = "LOWER({0}) LIKE LOWER({1})",
        .like_escaped = "LOWER({0}) LIKE LOWER({1}) ESCAPE '!'",
        .glob = NO_TEMPLATE,
        .has_letters = "regexp_like({0}, {1})",
        .unless_text = "{0}",
        .enclose = "{1} || {0} || {1}",
        .array_has = "contains(CAST({0} AS array(varchar)), {1})",
        .vector_distance = NO_TEMPLATE,
    },
    .dates = {
        .labels = {
            [UNIT_DAY] = "CAST({0} AS date)",
            [UNIT_WEEK] = "CAST(date_trunc('week', {0}) AS date)",
            [UNIT_MONTH] = "date_format({0}, '%Y-%m')",
            [UNIT_QUARTER] = "concat(date_format({0}, '%Y-Q'), CAST(quarter({0}) AS varchar))",
            [UNIT_YEAR] = "date_format({0}, '%Y')",
        },
        .start = NO_TEMPLATE,
        .parts = {
            [PART_HOUR] = "hour({0})",
            [PART_WEEKDAY] = "day_of_week({0})",
            [PART_DAY] = "day({0})",
            [PART_MONTH] = "month({0})",
            [PART_QUARTER] = "quarter({0})",
            [PART_YEAR] = "year({0})",
        },
        .literal = "DATE {0}",
        .subtracts_dates = FALSE,
        .days_between = "date_diff('day', CAST({0} AS date), CAST({1} AS date))",
        .day_number = "date_diff('day', DATE '1970-01-01', CAST({0} AS date))",
        .add_days = "date_add('day', {1}, {0})",
        .add_months = "date_add('month', {1}, {0})",
        .add_seconds = "date_add('second', {1}, {0})",
        .seconds_between = "date_diff('millisecond', {0}, {1}) / 1e3",
        /* A plain timestamp has milliseconds, and would round the end of one day into the next. */
        .from_text = "CAST(replace(NULLIF({0}, ''), 'T', ' ') AS timestamp(6))",
        .from_epoch = "CAST(from_unixtime({0}, 'UTC') AS timestamp(6))",
        .from_digits = "CAST(date_parse(CAST(CAST({0} AS bigint) AS varchar), '%Y%m%d') AS date)",
        .from_offset_text = "CAST(at_timezone(CAST(replace(NULLIF({0}, ''), 'T', ' ') AS timestamp(6) with time zone), 'UTC') AS timestamp(6))",
        .instant_type = "timestamp with time zone",
        .instant_to_utc = "CAST(at_timezone({0}, 'UTC') AS timestamp(6))",
        .instant_from_utc = "with_timezone(CAST({0} AS timestamp), 'UTC')",
        .utc_to_zone = "CAST(at_timezone(with_timezone({0}, 'UTC'), {1}) AS timestamp(6))",
    },
    .lexing = {
        .quotings = quotings,
        .has_dollar_quotes = FALSE,
        .continues_strings = FALSE,
        .nests_comments = FALSE,
        .hash_opens_comment = FALSE,
        .dashes_need_space = FALSE,
        .line_comment_ends = "\r\n",
        .skips_byte_order_marks = FALSE,
        .parameter_marks = "?",
        .names_open_with_digits = FALSE,
        .separates_digits = TRUE,
        .number_bases = "xXoObB",
        .operator_characters = "",
        .long_symbols = (const char *const[]){ "->", "=>", "<=", ">=", "<>", "!=", "||", NULL },
        .short_symbols = "(),.;[]:+-*/%<>=",
        .max_name_bytes = G_MAXSIZE,
    },
    .grammar = {
        .never_names = reserved,
        .keywords = " array cube interval lateral rollup tablesample ",
        .values = " current_catalog current_date current_path current_role current_schema current_time "
                  " current_timestamp current_user localtime localtimestamp ",
        .select_options = " all distinct ",
        .operators = precedences,
        .special_calls = " cast extract json_array json_exists json_object json_query json_value listagg "
                         " normalize position substring trim try_cast ",
        .type_words = " array ",
        .types_take_charsets = FALSE,
        .types_nest = TRUE,
        .any_type_opens_string = TRUE,
        .joins_adjacent_strings = FALSE,
        .strings_as_names = FALSE,
        .strings_as_labels = FALSE,
        .keywords_as_labels = FALSE,
        .intervals_take_any_value = FALSE,
        .in_takes_table = FALSE,
        .rows_may_be_bare = TRUE,
        .limits_are_numbers = TRUE,
        .with_is_always_recursive = FALSE,
        .any_function_gives_rows = TRUE,
    },
    .guard = {
        /* Not TABLE(…): a connector's table functions pass any statement to the database behind it. */
        .functions = (const char *const[]){ functions, NULL },
        .table_functions = " ",
        .keywords = " all any bernoulli cast coalesce current_time current_timestamp exists extract format "
                    " grouping if json_array json_exists json_object json_query json_value listagg "
                    " localtime localtimestamp normalize nullif position row some substring system trim "
                    " try try_cast unnest ",
        .session_values = " current_catalog current_path current_role current_schema current_user ",
        .has_user_types = FALSE,
        .types = " ",
        .operators = " ",
        .catalog_types = " ",
        .builtin_schema = "",
        .quotes_hide_builtins = FALSE,
        .runs_comments = FALSE,
        .variable_marks = "",
        .system_schemas = " information_schema jmx system ",
        .system_table_prefixes = (const char *const[]){ NULL },

        .fence = "LIMIT 9223372036854775807",
        .exact_collation = "",
        .tries_statistics = FALSE,
        .merging_breaks_windows = FALSE,
        .loses_with_queries = TRUE, /* it folds the case of names beyond ASCII, and the parser does not */
        .aliases_hide_truth = FALSE,
        .names_columns_by_text = FALSE,
        .groups_by_key = FALSE,
        .types_without_equality = " ",
        .max_decimal_digits = 38,
        .shares_with_queries = FALSE,
    },
};
