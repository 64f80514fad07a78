/* MySQL and MariaDB. */
#include "sql/dialect.h"
#include "sql/dialects/spatial.h"

/* Those of MySQL 8 and 9 and of MariaDB together. */
static const char reserved[] =
    " accessible add all alter analyze and as asc asensitive before between bigint binary blob both by call "
    " cascade case change char character check collate column condition constraint continue conversion "
    " convert create cross cube cume_dist current_date current_role current_time current_timestamp "
    " current_user cursor database databases day_hour day_microsecond day_minute day_second dec decimal "
    " declare default delayed delete delete_domain_id dense_rank desc describe deterministic distinct "
    " distinctrow div do_domain_ids double drop dual each else elseif empty enclosed escaped except exists "
    " exit explain external false fetch first_value float float4 float8 for force foreign from fulltext "
    " function generated get grant group grouping groups having high_priority hour_microsecond hour_minute "
    " hour_second if ignore ignore_domain_ids in index infile inner inout insensitive insert int int1 int2 "
    " int3 int4 int8 integer intersect interval into io_after_gtids io_before_gtids is iterate join "
    " json_table key keys kill lag last_value lateral lead leading leave left library like limit linear "
    " lines load localtime localtimestamp lock long longblob longtext loop low_priority manual master_bind "
    " master_demote_to_replica master_demote_to_slave master_ssl_verify_server_cert match maxvalue "
    " mediumblob mediumint mediumtext middleint minute_microsecond minute_second mod modifies natural "
    " no_write_to_binlog not nth_value ntile null numeric of offset on optimize optimizer_costs option "
    " optionally or order out outer outfile over page_checksum parallel parse_vcol_expr partition "
    " percent_rank portion precision primary procedure purge qualify range rank read read_write reads real "
    " recursive ref_system_id references regexp release rename repeat replace require resignal restrict "
    " return returning revoke right rlike row row_number rows schema schemas second_microsecond select "
    " sensitive separator set sets show signal smallint spatial specific sql sql_after_gtids "
    " sql_before_gtids sql_big_result sql_buffer_result sql_cache sql_calc_found_rows sql_no_cache "
    " sql_small_result sqlexception sqlstate sqlwarning ssl starting stats_auto_recalc stats_persistent "
    " stats_sample_pages stored straight_join system table tablesample terminated then tinyblob tinyint "
    " tinytext to to_date trailing trigger true undo union unique unlock unsigned update usage use using "
    " utc_date utc_time utc_timestamp values varbinary varchar varcharacter varying vector virtual when "
    " where while window with write xor year_month zerofill ";

static const Quoting quotings[] = {
    { "'", "'", .doubles = TRUE, .escapes = ESCAPES_MYSQL },
    { "\"", "\"", .doubles = TRUE, .escapes = ESCAPES_MYSQL },
    { "n'", "'", .doubles = TRUE, .escapes = ESCAPES_MYSQL },
    { "b'", "'" },
    { "x'", "'" },
    { "`", "`", .is_name = TRUE, .doubles = TRUE },
    { NULL },
};

static const char *const precedences[] = {
    " or || ",
    " xor ",
    " and && ",
    " not ",
    " < <= <=> <> != = > >= is ",
    " between in like member regexp rlike sounds ",
    " | ",
    " & ",
    " << >> ",
    " + - ",
    " * / % div mod ",
    " ^ ",
    " -> ->> at collate ",
    NULL,
};

static const char functions[] =
    /* Aggregates and windows */
    " any_value avg bit_and bit_or bit_xor count cume_dist dense_rank first_value group_concat grouping "
    " lag last_value lead max median min nth_value ntile percent_rank percentile_cont percentile_disc rank "
    " row_number std stddev stddev_pop stddev_samp sum var_pop var_samp variance "
    /* Conditions and casts */
    " cast coalesce convert decode decode_oracle greatest if ifnull interval isnull least nullif nvl nvl2 "
    " rownum "
    /* Numbers */
    " abs acos asin atan atan2 bit_count ceil ceiling conv cos cot crc32 crc32c degrees exp floor ln log "
    " log10 log2 mod pi pow power radians rand round sign sin sqrt tan truncate "
    /* Text and bytes */
    " aes_decrypt aes_encrypt ascii bin bit_length char char_length character_length charset chr "
    " coercibility collation compress concat concat_ws elt export_set extractvalue field find_in_set "
    " format format_bytes from_base64 hex insert instr lcase left length lengthb locate lower lpad ltrim "
    " make_set match md5 mid natural_sort_key oct octet_length ord position quote random_bytes "
    " regexp_instr regexp_like regexp_replace regexp_substr repeat replace reverse right rpad rtrim "
    " sformat sha sha1 sha2 soundex space strcmp substr substring substring_index to_base64 to_char trim "
    " ucase uncompress uncompressed_length unhex updatexml upper weight_string "
    /* Dates and times */
    " add_months adddate addtime convert_tz curdate current_date current_time current_timestamp curtime "
    " date date_add date_format date_sub datediff day dayname dayofmonth dayofweek dayofyear extract "
    " from_days from_unixtime get_format hour last_day localtime localtimestamp makedate maketime "
    " microsecond minute month monthname now period_add period_diff quarter sec_to_time second str_to_date "
    " subdate subtime sysdate time time_format time_to_sec timediff timestamp timestampadd timestampdiff "
    " to_days to_seconds unix_timestamp utc_date utc_time utc_timestamp week weekday weekofyear year "
    " yearweek "
    /* JSON and dynamic columns */
    " column_add column_check column_create column_delete column_exists column_get column_json column_list "
    " json_array json_array_append json_array_insert json_array_intersect json_arrayagg json_compact "
    " json_contains json_contains_path json_depth json_detailed json_equals json_exists json_extract "
    " json_insert json_key_value json_keys json_length json_loose json_merge json_merge_patch "
    " json_merge_preserve json_normalize json_object json_object_filter_keys json_object_to_array "
    " json_objectagg json_overlaps json_pretty json_query json_quote json_remove json_replace "
    " json_schema_valid json_search json_set json_storage_size json_type json_unquote json_valid "
    " json_value "
    /* Addresses, identifiers and vectors */
    " bin_to_uuid inet6_aton inet6_ntoa inet_aton inet_ntoa is_ipv4 is_ipv4_compat is_ipv4_mapped is_ipv6 "
    " is_uuid string_to_vector sys_guid uuid uuid_to_bin vec_distance vec_distance_cosine "
    " vec_distance_euclidean vec_fromtext vec_totext vector_dim vector_to_string "
    /* Shapes, beside the spatial functions that PostGIS shares */
    " astext geometrycollection geomfromtext linestring mbrcontains mbrcoveredby mbrcovers mbrdisjoint "
    " mbrequals mbrintersects mbroverlaps mbrtouches mbrwithin multilinestring multipoint multipolygon "
    " point polygon st_distance_sphere st_latfromgeohash st_latitude st_longfromgeohash st_longitude "
    " st_pointatdistance st_polyfromtext st_swapxy st_validate ";

const Dialect dialect_mysql = {
    .name = "MySQL",

    .reserved = reserved,
    .name_quote = '`',
    .folds_names = FALSE,
    .underscore_opens_name = FALSE,
    .backslash_escapes = TRUE,
    .table_names_ignore_case = FALSE,
    .has_catalogs = FALSE,

    .bare_columns = BARE_COLUMNS_ARBITRARY,
    .matches_expressions = FALSE, /* not INTERVAL(), a subquery, or one inside another */
    .sorts_nulls_high = FALSE,
    .has_nulls_last = FALSE,
    .offset_comes_first = FALSE,
    .has_is_true = TRUE,
    .types_bare_null = FALSE,
    .enforces_types = TRUE,
    .has_column_aliases = FALSE,
    .has_indexes = TRUE,
    .aliases_hide_tables = FALSE,
    .block_sample = NO_TEMPLATE,

    .values = {
        .division_drops_fraction = FALSE,
        .division_rounds_decimals = FALSE,
        .keep_fraction = "1e0 * {0}", /* an exact quotient would get only four more places */
        .converts_strings = TRUE,
        .from_text = "CAST(NULLIF({0}, '') AS DECIMAL(38, 10))",
        .to_text = "CAST({0} AS CHAR)",
        .as_plain_text = "{0}",
        .nested_types = " ",
        .nested_to_text = NO_TEMPLATE,
        .bytes_opening = "x'",
        .rounded_types = " ",
        .widen = "{0}",
        .make_signed = "CAST({0} AS SIGNED)",
        .adds_decimals_as_floats = FALSE,
        .band_function = "interval",
        .greatest = "GREATEST({0}, {1})",
        .least = "LEAST({0}, {1})",
        .percentile = NO_TEMPLATE,
        .like_heeds_case = FALSE,
        .like = "LOWER({0}) LIKE LOWER({1})",
        .like_escaped = "LOWER({0}) LIKE LOWER({1}) ESCAPE '!'",
        .glob = NO_TEMPLATE,
        .has_letters = "CONVERT({0} USING utf8mb4) COLLATE utf8mb4_general_ci LIKE {2}",
        .unless_text = "{0}",
        .enclose = "CONCAT({1}, {0}, {1})",
        .array_has = NO_TEMPLATE,
        .vector_distance = NO_TEMPLATE,
    },
    .dates = {
        .labels = {
            [UNIT_DAY] = "DATE({0})",
            [UNIT_WEEK] = "DATE({0} - INTERVAL WEEKDAY({0}) DAY)",
            [UNIT_MONTH] = "DATE_FORMAT({0}, '%Y-%m')",
            [UNIT_QUARTER] = "CONCAT(YEAR({0}), '-Q', QUARTER({0}))",
            [UNIT_YEAR] = "DATE_FORMAT({0}, '%Y')",
        },
        .start = NO_TEMPLATE,
        .parts = {
            [PART_HOUR] = "HOUR({0})",
            [PART_WEEKDAY] = "WEEKDAY({0}) + 1",
            [PART_DAY] = "DAYOFMONTH({0})",
            [PART_MONTH] = "MONTH({0})",
            [PART_QUARTER] = "QUARTER({0})",
            [PART_YEAR] = "YEAR({0})",
        },
        .literal = "DATE {0}",
        .subtracts_dates = FALSE,
        .days_between = "DATEDIFF({1}, {0})",
        .day_number = "DATEDIFF({0}, '1970-01-01')",
        .add_days = "{0} + INTERVAL {1} DAY",
        .add_months = "{0} + INTERVAL {1} MONTH",
        .add_seconds = "{0} + INTERVAL {1} SECOND",
        .seconds_between = "TIMESTAMPDIFF(SECOND, {0}, {1})",
        /* MySQL 9 casts what NULLIF() gives to NULL, unless a function of text has had it. */
        .from_text = "CAST(TRIM({0}) AS DATETIME)",
        .from_epoch = "TIMESTAMP '1970-01-01 00:00:00' + INTERVAL {0} SECOND",
        .from_digits = "CAST(CAST({0} AS CHAR) AS DATE)",
        .from_offset_text = "CONVERT_TZ(LEFT({0}, 19), IF(RIGHT({0}, 1) = 'Z', '+00:00', RIGHT({0}, 6)), '+00:00')",
        .instant_type = "timestamp",
        .instant_to_utc = "TIMESTAMP '1970-01-01 00:00:00' + INTERVAL UNIX_TIMESTAMP({0}) SECOND",
        /* FROM_UNIXTIME() is NULL outside the years that such a column can hold. */
        .instant_from_utc = "COALESCE(FROM_UNIXTIME(TIMESTAMPDIFF(SECOND, '1970-01-01', {0})), CAST({0} AS DATETIME))",
        .utc_to_zone = NO_TEMPLATE, /* the server's tables of zones are often empty */
    },
    .lexing = {
        .quotings = quotings,
        .has_dollar_quotes = FALSE,
        .continues_strings = FALSE,
        .nests_comments = FALSE,
        .hash_opens_comment = TRUE,
        .dashes_need_space = TRUE,
        .line_comment_ends = "\n",
        .skips_byte_order_marks = FALSE,
        .parameter_marks = "?@",
        .names_open_with_digits = TRUE,
        .separates_digits = FALSE,
        .number_bases = "xXb",
        .operator_characters = "",
        .long_symbols =
            (const char *const[]){ "<=>", "->>", "->", "<=", ">=", "<>", "!=", "<<", ">>", "||", "&&",
                                   ":=", NULL },
        .short_symbols = "(),.;+-*/%<>=~&|^!",
        .max_name_bytes = G_MAXSIZE,
    },
    .grammar = {
        .never_names = " all and as asc between binary by case collate cross current_role current_user "
                       " default delete desc distinct div else except exists false fetch for force from "
                       " group having ignore in inner insert intersect interval into is join left like "
                       " limit lock mod natural not null on or order outer partition procedure regexp right "
                       " rlike select straight_join table then true union update use using values when "
                       " where with xor ",
        .keywords = " binary date dual force ignore interval lateral match partition rollup "
                    " straight_join system_time time timestamp unknown use ",
        .values = " current_date current_role current_time current_timestamp current_user localtime "
                  " localtimestamp utc_date utc_time utc_timestamp ",
        .select_options = " all distinct distinctrow high_priority sql_big_result sql_buffer_result "
                          " sql_cache sql_calc_found_rows sql_no_cache sql_small_result straight_join ",
        .operators = precedences,
        .special_calls = " cast char column_add column_create column_get convert extract get_format "
                         " group_concat json_arrayagg json_table json_value mid position substr substring "
                         " timestampadd timestampdiff trim weight_string ",
        .type_words = " array ascii binary byte int integer signed unicode unsigned zerofill ",
        .types_take_charsets = TRUE,
        .types_nest = FALSE,
        .any_type_opens_string = FALSE,
        .joins_adjacent_strings = TRUE,
        .strings_as_names = FALSE,
        .strings_as_labels = TRUE,
        .keywords_as_labels = FALSE,
        .intervals_take_any_value = TRUE,
        .in_takes_table = FALSE,
        .rows_may_be_bare = FALSE,
        .limits_are_numbers = FALSE,
        .with_is_always_recursive = FALSE,
        .any_function_gives_rows = FALSE,
    },
    .guard = {
        .functions = (const char *const[]){ functions, spatial_functions, NULL },
        .table_functions = " json_table ",
        .keywords = " all any character exists row some values ",
        .session_values = " current_role current_user ",
        .has_user_types = FALSE,
        .types = " ",
        .operators = " ",
        .catalog_types = " ",
        .builtin_schema = "",
        .quotes_hide_builtins = TRUE,
        .runs_comments = TRUE,
        .variable_marks = "@",
        .system_schemas = " information_schema mysql performance_schema sys ",
        .system_table_prefixes = (const char *const[]){ NULL },

        .fence = "LIMIT 18446744073709551615",
        .exact_collation = "utf8mb4_bin",
        .tries_statistics = FALSE,
        .merging_breaks_windows = TRUE, /* seen in MariaDB 10.11 */
        .loses_with_queries = TRUE,     /* MariaDB, within a nested WITH */
        .aliases_hide_truth = FALSE,
        .names_columns_by_text = TRUE,
        .groups_by_key = FALSE,
        .types_without_equality = " ",
        .max_decimal_digits = 0,
        .shares_with_queries = FALSE,
    },
};
