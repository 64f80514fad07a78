/* MySQL and MariaDB. */
#include "sql/dialect.h"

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
    " sensitive separator set sets show signal smallint spatial specific sql sql_big_result "
    " sql_buffer_result sql_cache sql_calc_found_rows sql_no_cache sql_small_result sqlexception sqlstate "
    " sqlwarning ssl starting stats_auto_recalc stats_persistent stats_sample_pages stored straight_join "
    " system table tablesample terminated then tinyblob tinyint tinytext to to_date trailing trigger true "
    " undo union unique unlock unsigned update usage use using utc_date utc_time utc_timestamp values "
    " varbinary varchar varcharacter varying vector virtual when where while window with write xor "
    " year_month zerofill ";

const Dialect dialect_mysql = {
    .engine = SQL_MYSQL,
    .name = "MySQL",

    .reserved = reserved,
    .name_quote = '`',
    .folds_names = FALSE,
    .underscore_opens_name = FALSE,
    .backslash_escapes = TRUE,

    .sorts_nulls_high = FALSE,
    .has_nulls_last = FALSE,
    .types_bare_null = FALSE,
    .enforces_types = TRUE,
    .has_column_aliases = FALSE,
    .block_sample = NO_TEMPLATE,

    .values = {
        .keep_fraction = "1e0 * {0}", /* an exact quotient would get only four more places */
        .from_text = "CAST(NULLIF({0}, '') AS DECIMAL(38, 10))",
        .to_text = "CAST({0} AS CHAR)",
        .as_plain_text = "{0}",
        .bytes_opening = "x'",
        .rounded_types = " ",
        .widen = "{0}",
        .make_signed = "CAST({0} AS SIGNED)",
        .adds_decimals_as_floats = FALSE,
        .greatest = "GREATEST({0}, {1})",
        .least = "LEAST({0}, {1})",
        .percentile = NO_TEMPLATE,
        .like = "LOWER({0}) LIKE LOWER({1})",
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
        .parts = {
            [PART_HOUR] = "HOUR({0})",
            [PART_WEEKDAY] = "WEEKDAY({0}) + 1",
            [PART_DAY] = "DAYOFMONTH({0})",
            [PART_MONTH] = "MONTH({0})",
            [PART_QUARTER] = "QUARTER({0})",
            [PART_YEAR] = "YEAR({0})",
        },
        .day_number = "DATEDIFF({0}, '1970-01-01')",
        .add_days = "{0} + INTERVAL {1} DAY",
        .add_months = "{0} + INTERVAL {1} MONTH",
        .add_seconds = "{0} + INTERVAL {1} SECOND",
        .seconds_between = "TIMESTAMPDIFF(SECOND, {0}, {1})",
        .from_text = "CAST(NULLIF({0}, '') AS DATETIME)",
        .from_epoch = "TIMESTAMP '1970-01-01 00:00:00' + INTERVAL {0} SECOND",
        .from_digits = "CAST(CAST({0} AS CHAR) AS DATE)",
        .from_offset_text = "CONVERT_TZ(LEFT({0}, 19), IF(RIGHT({0}, 1) = 'Z', '+00:00', RIGHT({0}, 6)), '+00:00')",
        .instant_types = " timestamp ",
        .instant_to_utc = "TIMESTAMP '1970-01-01 00:00:00' + INTERVAL UNIX_TIMESTAMP({0}) SECOND",
        .instant_from_utc = "FROM_UNIXTIME(TIMESTAMPDIFF(SECOND, '1970-01-01', {0}))",
        .utc_to_zone = NO_TEMPLATE, /* the server's tables of zones are often empty */
        .interval_seconds = NO_TEMPLATE,
    },
};
