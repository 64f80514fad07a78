#include "pipeline/rights/rights.h"

#include "base/array.h"
#include "base/regex.h"
#include "base/text.h"
#include "pipeline/rights/visible_rows.h"
#include "pipeline/standing.h"
#include "sql/scan/constants.h"

#define CHECK_SECONDS 10.0
#define FOOTPRINT_DEPTH 8
#define ROWS_DEPTH 4

struct Rights {
    SourceView common;    /* what all the views share; it has no source */
    GHashTable *views;    /* a source's name to its SourceView, whose registry may be NULL */
    GHashTable *verdicts; /* a description of a check that needed a query, to its RowsVerdict */
};

static void
view_free(gpointer data)
{
    SourceView *view = data;
    g_clear_pointer(&view->registry, registry_unref);
    g_free(view);
}

Rights *
rights_new(Services *services, User user, Deadline deadline)
{
    Rights *rights = g_new(Rights, 1);
    *rights = (Rights){ { services, user, .deadline = deadline_within(deadline, CHECK_SECONDS) },
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, view_free),
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) };
    return rights;
}

void
rights_free(Rights *rights)
{
    g_hash_table_unref(rights->verdicts);
    g_hash_table_unref(rights->views);
    g_free(rights);
}

static SourceView *
view_of(Rights *rights, const char *name)
{
    SourceView *view = g_hash_table_lookup(rights->views, name);
    if (view != NULL)
        return view;
    view = g_memdup2(&rights->common, sizeof *view);
    g_autoptr(GError) error = NULL;
    view->source = catalog_open(view->services->catalog, view->user, name, &error);
    view->registry = view->source != NULL ? source_registry(view->source, view->deadline, &error) : NULL;
    g_hash_table_insert(rights->views, g_strdup(name), view);
    return view;
}

/*
 * Asks the source about a key set or, with a NULL `set`, about the change from `old_filter`. The outcome is
 * remembered, because the turns of one page mostly need the same checks.
 */
static RowsVerdict
ask_source(Rights *rights, const SourceView *view, const Table *table, const char *old_filter,
           json_object *set)
{
    g_autofree char *key = g_strjoin("\n", source_name(view->source), table->display,
                                     set != NULL ? json_text(set) : old_filter, NULL);
    gpointer known = NULL;
    if (g_hash_table_lookup_extended(rights->verdicts, key, NULL, &known))
        return GPOINTER_TO_INT(known);
    if (!services_begin_slow(view->services, NULL))
        return ROWS_UNCHECKED;
    RowsVerdict verdict =
        set != NULL ? visible_rows_check_set(view, set) : visible_rows_check_filter(view, table, old_filter);
    services_end_slow(view->services);
    g_hash_table_insert(rights->verdicts, g_steal_pointer(&key), GINT_TO_POINTER(verdict));
    return verdict;
}

static RowsVerdict
check_rows(Rights *rights, const SourceView *view, const Table *table, json_object *entry)
{
    const char *old_filter = json_get_string(entry, "filter");
    RowsVerdict verdict = table->row_filter == NULL || g_strcmp0(table->row_filter, old_filter) == 0
                              ? ROWS_KEPT
                              : ask_source(rights, view, table, old_filter, NULL);
    json_object *sets = table_hides_rows(table) ? json_get(entry, "key_sets") : NULL;
    for (gsize i = 0; verdict == ROWS_KEPT && i < json_length(sets); i++)
        verdict = ask_source(rights, view, table, NULL, json_at(sets, i));
    return verdict;
}

/* The table of a footprint's entry, if it is visible with all of those columns. */
static const Table *
find_table(const Schema *schema, json_object *entry)
{
    const char *schema_name = json_get_string(entry, "schema");
    const char *name = json_get_string(entry, "name");
    const Table *table = schema_find_table(schema, schema_name, name);
    if (table == NULL || !g_str_equal(table->name, name) || (schema_name == NULL && table->needs_schema))
        return NULL;
    json_object *columns = json_get(entry, "columns");
    for (gsize i = 0; i < json_length(columns); i++) {
        if (table_find_column(table, json_object_get_string(json_at(columns, i))) == NULL)
            return NULL;
    }
    return table;
}

/*
 * Whether the user's database login is still one that the footprint names. Another login may be under other
 * row security, which Rowsay cannot inspect.
 */
static gboolean
has_login(const SourceView *view, json_object *footprint)
{
    g_autofree char *login = source_view_login(view);
    return g_strcmp0(login, json_get_string(footprint, "login")) == 0 ||
           g_strcmp0(login, json_get_string(footprint, "default_login")) == 0;
}

static RightsVerdict
check_footprint(Rights *rights, const SourceView *view, const char *text)
{
    if (text == NULL)
        return RIGHTS_HOLD;
    g_autoptr(json_object) footprint = json_parse(text, strlen(text), FOOTPRINT_DEPTH, NULL);
    if (footprint == NULL)
        return RIGHTS_LOST_NAMES;
    json_object *entries = json_get(footprint, "tables");
    for (gsize i = 0; i < json_length(entries); i++) {
        if (find_table(view->registry->schema, json_at(entries, i)) == NULL)
            return RIGHTS_LOST_NAMES;
    }
    RowsVerdict verdict = has_login(view, footprint) ? ROWS_KEPT : ROWS_LOST;
    for (gsize i = 0; verdict == ROWS_KEPT && i < json_length(entries); i++) {
        json_object *entry = json_at(entries, i);
        verdict = check_rows(rights, view, find_table(view->registry->schema, entry), entry);
    }
    return verdict == ROWS_KEPT ? RIGHTS_HOLD : verdict == ROWS_LOST ? RIGHTS_LOST_ROWS : RIGHTS_UNCHECKED;
}

static RightsVerdict
check(Rights *rights, const char *source, const char *footprint, const AnswerParts *parts,
      gboolean of_provenance)
{
    if (source == NULL || footprint == NULL)
        return RIGHTS_HOLD;
    const SourceView *view = view_of(rights, source);
    if (view->registry == NULL)
        return view->source == NULL ? RIGHTS_LOST_SOURCE : RIGHTS_UNCHECKED;
    if (!g_str_equal(footprint, FOOTPRINT_UNKNOWN))
        return check_footprint(rights, view, footprint);

    SqlScope unrestricted = source_view_unrestricted_scope(view);
    if (unrestricted.schema == NULL)
        return RIGHTS_UNCHECKED;
    g_auto(Footprints) assumed = footprints_assume(view, &unrestricted, parts);
    RightsVerdict verdict =
        check_footprint(rights, view, of_provenance ? assumed.provenance : assumed.result);
    return verdict == RIGHTS_LOST_ROWS ? RIGHTS_UNRECORDED : verdict;
}

RightsVerdict
rights_check_result(Rights *rights, const char *source, const char *footprint, const AnswerParts *parts)
{
    return check(rights, source, footprint, parts, FALSE);
}

RightsVerdict
rights_check_provenance(Rights *rights, const char *source, const char *footprint, const AnswerParts *parts)
{
    return check(rights, source, footprint, parts, TRUE);
}

/* Runs `sql` as the user. Returns its rows as a JSON array in the form of an answer's, or NULL. */
static json_object *
run_now(const SourceView *view, const char *sql)
{
    if (view->registry == NULL || !services_begin_slow(view->services, NULL))
        return NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(CheckedSql) checked = guard_check(&view->registry->scope, sql, &error);
    DbPool *pool = source_pool(view->source);
    g_autoptr(Rows) rows =
        checked != NULL ? db_query(pool, checked, db_limits(pool), view->deadline, &error) : NULL;
    services_end_slow(view->services);
    if (rows == NULL)
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    rows_append_json(rows, text);
    return json_parse(text->str, text->len, ROWS_DEPTH, NULL);
}

gboolean
rights_give_rows(Rights *rights, const char *source, const char *sql, json_object *rows)
{
    g_autoptr(json_object) present = run_now(view_of(rights, source), sql);
    g_autoptr(GHashTable) texts = g_hash_table_new(g_str_hash, g_str_equal);
    for (gsize i = 0; i < json_length(present); i++)
        g_hash_table_add(texts, (gpointer)json_text(json_at(present, i)));
    gboolean has_all = json_length(rows) <= json_length(present);
    for (gsize i = 0; has_all && i < json_length(rows); i++)
        has_all = g_hash_table_contains(texts, json_text(json_at(rows, i)));
    return has_all;
}

static gboolean
may_be_stored_value(const char *value, const char *folded_question)
{
    static Regex calendar =
        REGEX("\\A(?:\\W*|\\d{4}-\\d\\d(?:-\\d\\d(?:[ T][\\d:.+Z-]+)?)?|(?:[\\W\\d]*+(?:(?<=%)[a-z](?![a-z])|"
              "(?:now|start|of|localtime|utc|unixepoch|weekday|yyyy|mm|dd|q|"
              "(?:second|minute|hour|day|week|month|quarter|year)s?)\\b))++[\\W\\d]*)\\z");
    g_autofree char *pattern = g_strdelimit(g_strdup(value), "%", ' ');
    g_autofree char *folded = text_fold(pattern);
    return strstr(folded_question, folded) == NULL && !regex_matches(&calendar, value);
}

const Registry *
rights_registry(Rights *rights, const char *source)
{
    return view_of(rights, source)->registry;
}

gboolean
rights_see_value(Rights *rights, const char *source, const char *value)
{
    const SourceView *view = view_of(rights, source);
    if (view->registry == NULL || deadline_passed(view->deadline))
        return FALSE;
    g_autoptr(GArray) matches = values_find(view->registry->values, value, VALUES_SAME);
    return matches->len > 0;
}

gboolean
rights_allow_value(Rights *rights, const char *source, const char *footprint, const char *value)
{
    return !may_be_stored_value(value, "") || rights_see_value(rights, source, value) ||
           (g_strcmp0(footprint, FOOTPRINT_UNKNOWN) != 0 &&
            rights_check_result(rights, source, footprint, NULL) == RIGHTS_HOLD);
}

gboolean
rights_allow_words(Rights *rights, const char *source, const char *words)
{
    const SourceView *view = view_of(rights, source);
    return view->registry != NULL && source_view_allows_words(view, words);
}

gboolean
rights_allow_sql(Rights *rights, const char *source, const char *footprint, const char *question,
                 const char *sql)
{
    if (source == NULL || footprint == NULL || sql == NULL)
        return TRUE;
    const Source *whole = catalog_find_unrestricted(rights->common.services->catalog, source, NULL);
    if (whole == NULL)
        return strpbrk(sql, "'\"$") == NULL;

    g_autoptr(GPtrArray) strings = sql_strings(db_dialect(source_pool(whole)), sql);
    g_autofree char *asked = text_fold(question != NULL ? question : "");
    FOR_EACH (const char, value, strings) {
        if (g_utf8_validate(value, -1, NULL) && !may_be_stored_value(value, asked))
            continue;
        if (rights_check_result(rights, source, footprint, &(AnswerParts){ sql }) == RIGHTS_HOLD)
            return TRUE;
        if (!g_utf8_validate(value, -1, NULL) || !rights_see_value(rights, source, value))
            return FALSE;
    }
    return TRUE;
}

const char *
rights_reason(RightsVerdict verdict)
{
    static const char *const reasons[] = {
        [RIGHTS_LOST_SOURCE] = "its source is no longer open to you",
        [RIGHTS_LOST_NAMES] = "it drew on a table or a column that is now hidden from you, or is gone",
        [RIGHTS_LOST_ROWS] = "it may draw on rows that you can no longer see",
        [RIGHTS_UNRECORDED] = "some rows are hidden from you, and there is no record of your rights then",
        [RIGHTS_UNCHECKED] = "your present rights cannot be checked while its source is busy or out of reach",
    };
    return reasons[verdict];
}

gboolean
rights_fail_sql(GError **error)
{
    return fail_with(error, ERROR_FORBIDDEN,
                     "its query is withheld, because it may quote values that you can no longer see; "
                     "ask the question again");
}

json_object *
rights_show_saved(Rights *rights, json_object *saved)
{
    if (saved == NULL)
        return NULL;
    if (rights != NULL &&
        !rights_allow_sql(rights, json_get_string(saved, "source"), json_get_string(saved, "footprint"),
                          json_get_string(saved, "question"), json_get_string(saved, "sql")))
        json_set(saved, "sql", NULL);
    json_object_object_del(saved, "footprint");
    json_object_object_del(saved, "meaning");
    g_autoptr(json_object) standing = standing_parse(json_get_string(saved, "standing"));
    json_set_string(saved, "grade", json_get_string(standing, "grade"));
    json_object *notes = json_get(saved, "sql") != NULL ? json_get(standing, "notes") : NULL;
    json_set(saved, "notes", notes != NULL ? json_object_get(notes) : json_object_new_array());
    json_object_object_del(saved, "standing");
    return saved;
}
