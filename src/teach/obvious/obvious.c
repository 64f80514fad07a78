#include "base/array.h"
#include "english/names.h"
#include "knowledge/record_names.h"
#include "semantic/terms.h"
#include "sql/tree/fragment.h"
#include "teach/obvious/guesser.h"

static gboolean
is_called(const char *own, const GPtrArray *synonyms, const char *singular)
{
    g_autofree char *name = name_in_singular(own);
    gboolean found = g_str_equal(name, singular);
    FOR_EACH (const char, synonym, synonyms)
        found = found || g_ascii_strcasecmp(synonym, singular) == 0;
    return found;
}

/* Takes the name, unless a term, a table or an earlier suggestion has it. */
static gboolean
claim(Guesser *guesser, const char *name)
{
    const char *singular = arena_take(guesser->arena, name_in_singular(name));
    FOR_EACH (const Table, table, guesser->registry->schema->tables) {
        if (is_called(table->name, table->synonyms, singular))
            return FALSE;
    }
    return term_find(guesser->registry, name) == NULL && g_hash_table_add(guesser->names, (gpointer)singular);
}

static void
add_synonyms(Guesser *guesser, Record *record, char **names)
{
    for (; *names != NULL; names++) {
        if (**names != '\0' && claim(guesser, *names))
            record_add_item(record, "synonyms", *names);
    }
}

Record *
guess_term(Guesser *guesser, const char *names, const char *sql, const char *description,
           const char *evidence, ...)
{
    g_auto(GStrv) each = g_strsplit(names, "|", -1);
    if (!claim(guesser, each[0]))
        return NULL;
    Record *term = record_new(RECORD_TERM, each[0], "schema");
    add_synonyms(guesser, term, each + 1);
    record_set_text(term, "sql", sql);
    record_set_text(term, "description", description);
    va_list arguments;
    va_start(arguments, evidence);
    term->evidence = g_strdup_vprintf(evidence, arguments);
    va_end(arguments);
    g_ptr_array_add(guesser->harvest->records, term);
    return term;
}

void
guess_synonyms(Guesser *guesser, RecordKind kind, const char *subject, const char *names,
               const char *evidence)
{
    g_auto(GStrv) each = g_strsplit(names, "|", -1);
    g_autoptr(Record) record = record_new(kind, subject, "schema");
    add_synonyms(guesser, record, each);
    record->evidence = g_strdup(evidence);
    if (json_get(record->fields, "synonyms") != NULL)
        g_ptr_array_add(guesser->harvest->records, g_steal_pointer(&record));
}

static const Column *
only_column(const Guesser *guesser, const Table *table, const char *pattern, gboolean of_dates)
{
    g_autofree char *whole = g_strdup_printf("^(?:%s)(?: (?:in )?(?:cents|pence|usd|eur|gbp))?$", pattern);
    g_autoptr(GRegex) regex = g_regex_new(whole, 0, 0, NULL);
    const Column *found = NULL;
    FOR_EACH (const Column, column, table->columns) {
        DateEncoding dates = profile_of(guesser->registry, column)->dates;
        if (of_dates ? dates == DATES_NONE || dates == DATES_YEAR
                     : !column_is_quantity(guesser->registry, column) || !value_type_is_number(column->type))
            continue;
        g_autofree char *words = name_in_words(column->name);
        if (!g_regex_match(regex, words, 0, NULL))
            continue;
        if (found != NULL)
            return NULL;
        found = column;
    }
    return found;
}

const Column *
guess_quantity(const Guesser *guesser, const Table *table, const char *pattern)
{
    return table != NULL ? only_column(guesser, table, pattern, FALSE) : NULL;
}

const Column *
guess_date(const Guesser *guesser, const Table *table, const char *pattern)
{
    return only_column(guesser, table, pattern, TRUE);
}

const Table *
guess_parent(const Table *table, const char *nouns)
{
    const Table *found = NULL;
    FOR_EACH (const ForeignKey, key, table->keys) {
        if (key->from != table || key->to == table || !name_ends_in(key->to->name, nouns))
            continue;
        if (found != NULL)
            return NULL;
        found = key->to;
    }
    return found;
}

const char *
guess_noun(Guesser *guesser, const Table *table)
{
    const char *words = arena_take(guesser->arena, name_in_singular(table->name));
    return strrchr(words, ' ') != NULL ? strrchr(words, ' ') + 1 : words;
}

const char *
guess_column_sql(Guesser *guesser, const Column *column)
{
    return arena_take(guesser->arena, fragment_of_column(guesser->registry->schema->dialect, column));
}

const char *
guess_place(Guesser *guesser, const Column *column)
{
    return arena_take(guesser->arena, column_full_name(column));
}

static void
claim_harvested(Guesser *guesser)
{
    FOR_EACH (const Record, record, guesser->harvest->records) {
        g_autoptr(GPtrArray) synonyms = record_items(record, "synonyms");
        FOR_EACH (const char, synonym, synonyms)
            claim(guesser, synonym);
        if (record->kind == RECORD_TERM)
            claim(guesser, record->subject);
    }
}

void
obvious_suggest(Source *source, Registry *registry, Deadline deadline, Harvest *harvest)
{
    if (registry->values == NULL) {
        g_ptr_array_add(harvest->notes,
                        g_strdup("The source is not indexed yet, so nothing is suggested from its schema."));
        return;
    }
    g_autoptr(QueryContext) context = query_context_new(registry, clock_now(NULL, 0));
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) tables = g_ptr_array_new();
    FOR_EACH (Table, table, registry->schema->tables) {
        if (table->kind != TABLE_VIEW || name_has_word(table->name, "fct|fact|dim"))
            g_ptr_array_add(tables, table);
    }
    Guesser guesser = { source,
                        registry,
                        deadline,
                        context,
                        context->arena,
                        harvest,
                        { (gconstpointer *)tables->pdata, tables->len },
                        names };
    claim_harvested(&guesser);
    guess_revenue(&guesser);
    guess_money(&guesser);
    guess_states(&guesser);
    guess_events(&guesser);
    guess_roles(&guesser);
}
