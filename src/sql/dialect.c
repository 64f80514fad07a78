#include "sql/dialect.h"

#include <string.h>

#include "sql/wordlist.h"

static const char postgresql_reserved[] =
    " all analyse analyze and any array as asc asymmetric authorization binary both case cast check "
    " collate collation column concurrently constraint create cross current_catalog current_date "
    " current_role current_schema current_time current_timestamp current_user default deferrable desc "
    " distinct do else end except false fetch for foreign freeze from full grant group having ilike in "
    " initially inner intersect into is isnull join lateral leading left like limit localtime "
    " localtimestamp natural not notnull null offset on only or order outer overlaps placing primary "
    " references returning right select session_user similar some symmetric system_user table tablesample "
    " then to trailing true union unique user using variadic verbose when where window with ";

/* Those of MySQL 8 and 9 and of MariaDB together. */
static const char mysql_reserved[] =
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

static const char sqlite_reserved[] =
    " add all alter and as autoincrement between case cast check collate commit constraint create cross "
    " current_date current_time current_timestamp default deferrable delete distinct drop else escape "
    " except exists foreign from full group having in index indexed inner insert intersect into is isnull "
    " join left limit natural not nothing notnull null on or order outer primary raise references "
    " returning right select set table then to transaction union unique update using values when where "
    " with ";

static const struct {
    const char *name;
    const char *reserved;
    char name_quote;
} dialects[] = {
    [SQL_POSTGRESQL] = { "PostgreSQL", postgresql_reserved, '"' },
    [SQL_MYSQL] = { "MySQL", mysql_reserved, '`' },
    [SQL_SQLITE] = { "SQLite", sqlite_reserved, '"' },
};

const char *
sql_dialect_name(SqlDialect dialect)
{
    return dialects[dialect].name;
}

gboolean
sql_is_reserved(SqlDialect dialect, const char *word)
{
    return wordlist_has(dialects[dialect].reserved, word, strlen(word));
}

static gboolean
can_stand_bare(SqlDialect dialect, const char *name)
{
    /* In MySQL, a word such as _utf8 introduces a string. */
    if (!g_ascii_isalpha(*name) && (*name != '_' || dialect == SQL_MYSQL))
        return FALSE;
    for (const char *at = name; *at != '\0'; at++) {
        gboolean would_fold = dialect == SQL_POSTGRESQL && g_ascii_isupper(*at);
        if (would_fold || !(g_ascii_isalnum(*at) || *at == '_'))
            return FALSE;
    }
    return !sql_is_reserved(dialect, name);
}

static void
append_quoted(GString *sql, const char *text, char quote, gboolean backslash_escapes)
{
    g_string_append_c(sql, quote);
    for (const char *at = text; *at != '\0'; at++) {
        if (*at == quote || (*at == '\\' && backslash_escapes))
            g_string_append_c(sql, *at);
        g_string_append_c(sql, *at);
    }
    g_string_append_c(sql, quote);
}

void
sql_append_identifier(GString *sql, SqlDialect dialect, const char *name)
{
    if (can_stand_bare(dialect, name))
        g_string_append(sql, name);
    else
        append_quoted(sql, name, dialects[dialect].name_quote, FALSE);
}

void
sql_append_string(GString *sql, SqlDialect dialect, const char *text)
{
    append_quoted(sql, text, '\'', dialect == SQL_MYSQL);
}
