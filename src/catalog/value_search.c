#include "catalog/value_search.h"

#include "base/array.h"
#include "base/text.h"
#include "catalog/people.h"
#include "catalog/values/sensitive.h"
#include "db/mask.h"
#include "english/names.h"
#include "sql/tree/like.h"
#include "sql/tree/print.h"

#define MAX_ROWS 2000
#define MAX_BYTES (4 << 20)

/* The condition under which `text`, the value of `column`, is worth fetching. */
typedef Expr *Sieve(SqlTree *tree, const ValueSearchQuery *search, const Column *column, Expr *text);

static char *
with_initial_capitals(const char *lower)
{
    GString *text = g_string_new(NULL);
    gboolean is_initial = TRUE;
    for (const char *c = lower; *c != '\0'; c = g_utf8_next_char(c)) {
        gunichar letter = g_utf8_get_char(c);
        g_string_append_unichar(text, is_initial ? g_unichar_totitle(letter) : letter);
        is_initial = !g_unichar_isalnum(letter);
    }
    return g_string_free(text, FALSE);
}

static Expr *
is_phrase(SqlTree *tree, const ValueSearchQuery *search, const Column *column G_GNUC_UNUSED, Expr *text)
{
    Expr *test = sql_operator(tree, "in", text, NULL);
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (const char, phrase, &search->phrases) {
        char *lower = g_utf8_strdown(phrase, -1);
        char *forms[] = { g_strdup(phrase), with_initial_capitals(lower), g_utf8_strup(phrase, -1), lower };
        for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
            if (g_hash_table_add(listed, forms[i]))
                expr_add_arg(test, sql_string(tree, forms[i]));
        }
    }
    return test;
}

static Expr *
has_part(SqlTree *tree, const ValueSearchQuery *search, const Column *column, Expr *text)
{
    Expr *test = NULL;
    FOR_EACH (const char, part, &search->parts) {
        g_autoptr(GString) pattern = g_string_new(NULL);
        like_append_text(pattern, part);
        Expr *has_words = column_holds_names(column) ? sql_has_words(tree, text, part) : NULL;
        test = sql_or(tree, test, has_words != NULL ? has_words : sql_like(tree, text, pattern->str));
    }
    return test;
}

/* Cells that do not pass are NULL, so that DISTINCT leaves about one row for each value that does. */
static char *
query_for(const ValueSearchQuery *search, Sieve *sieve)
{
    const Schema *schema = search->registry->schema;
    g_autoptr(SqlTree) tree = sql_tree_new(schema);
    Select *select = select_new(tree, NULL);
    const Relation *from =
        select_join_table(select, JOIN_INNER, ((const Column *)search->columns.pdata[0])->table, NULL);
    Expr *any = NULL;
    FOR_EACH (const Column, column, &search->columns) {
        Expr *text = sql_plain_text(from, column);
        Expr *passes = sieve(tree, search, column, text);
        select_add_item(select, search->columns.len > 1 ? sql_case(tree, passes, text, NULL) : text, NULL);
        any = sql_or(tree, any, passes);
    }
    select->distinct = TRUE;
    select_where(select, any);
    select_limit(select, MAX_ROWS + 1, 0);
    return select_print(select);
}

static gboolean
is_among(List phrases, const char *value)
{
    g_autofree char *folded = text_fold(value);
    FOR_EACH (const char, phrase, &phrases) {
        g_autofree char *sought = text_fold(phrase);
        if (g_str_equal(sought, folded))
            return TRUE;
    }
    return FALSE;
}

/* The engine's test is only a sieve: its collation, and "Ann" in "Hannah", let other values through. */
static void
keep(const ValueSearchQuery *search, const Column *column, const char *value)
{
    if (value == NULL || !g_utf8_validate(value, -1, NULL) || g_utf8_strlen(value, -1) > VALUE_MAX_CHARS ||
        value_is_secret(value) || strstr(value, CREDENTIAL_MASK) != NULL)
        return;
    if (is_among(search->phrases, value)) {
        looked_up_add(search->found, column, value, NULL);
        return;
    }
    FOR_EACH (const char, part, &search->parts) {
        if (column_holds_names(column) && name_has_all_words(value, part))
            looked_up_add(search->found, column, value, part);
    }
}

static gboolean
run(const ValueSearchQuery *search, Sieve *sieve, Deadline deadline, GError **error)
{
    g_autofree char *text = query_for(search, sieve);
    /* If screening hides one of the columns now, the guard refuses the query. */
    g_autoptr(Registry) registry = registry_ref(search->registry);
    g_autoptr(CheckedSql) sql = source_admit(search->source, &registry, text, deadline, error);
    DbLimits limits = { MAX_ROWS, MAX_BYTES, MAX(deadline_seconds_left(deadline), 0.001) };
    g_autoptr(Rows) rows =
        sql != NULL ? db_query(source_pool(search->source), sql, limits, deadline, error) : NULL;
    if (rows == NULL)
        return FALSE;
    for (gsize row = 0; row < rows->row_count; row++) {
        for (guint i = 0; i < search->columns.len; i++)
            keep(search, search->columns.pdata[i], rows_cell(rows, row, i)->text);
    }
    return !rows->truncated || fail_with(error, ERROR_TOO_LARGE, "more than %d values match", MAX_ROWS);
}

gboolean
value_search_exact(const ValueSearchQuery *search, Deadline deadline, GError **error)
{
    return run(search, is_phrase, deadline, error);
}

gboolean
value_search_loose(const ValueSearchQuery *search, Deadline deadline, GError **error)
{
    return run(search, has_part, deadline, error);
}
