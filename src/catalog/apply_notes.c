#include "catalog/apply_notes.h"

#include "base/array.h"
#include "catalog/dated_sql.h"
#include "catalog/examples/verified_blanks.h"
#include "catalog/schema_copy.h"
#include "catalog/terms.h"
#include "knowledge/phrases.h"
#include "sql/lexer.h"

typedef struct {
    Registry *registry;
    const Schema *described;
    Diagnostics *diagnostics;
    GHashTable *approved; /* the plain questions of the approved examples so far */
} NotesContext;

static gboolean
hides_column(const NotesContext *knowledge, const Table *table, const char *name)
{
    if (!table->restricted || table_find_column(table, name) != NULL)
        return FALSE;
    return table_find_column(schema_same_table(knowledge->described, table), name) != NULL;
}

/* Whether `name` may be a hidden column of one of `tables`. An alias may stand for any. */
static gboolean
is_hidden_column(const NotesContext *knowledge, const char *qualifier, const char *name,
                 const GPtrArray *tables)
{
    const Table *named =
        qualifier != NULL ? schema_find_table(knowledge->registry->schema, NULL, qualifier) : NULL;
    if (named != NULL && array_has(tables, named))
        return hides_column(knowledge, named, name);
    FOR_EACH (const Table, table, tables) {
        if (hides_column(knowledge, table, name))
            return TRUE;
    }
    return FALSE;
}

static gboolean
is_removed_table(const NotesContext *knowledge, const char *qualifier, const char *name)
{
    const Table *table = schema_find_table(knowledge->described, qualifier, name);
    return table != NULL && schema_same_table(knowledge->registry->schema, table) == NULL;
}

/* `tables` are those that `code` is known to read; with NULL it may read any. */
static gboolean
touches_hidden(const NotesContext *knowledge, const char *code, const GPtrArray *tables)
{
    const Schema *schema = knowledge->registry->schema;
    g_autoptr(GArray) tokens = sql_lex(schema->dialect, code);
    for (guint i = 0; i < tokens->len; i++) {
        const Token *token = &g_array_index(tokens, Token, i);
        if (!token_is_name(token))
            continue;
        gboolean qualified = i >= 2 && token_is(token - 1, ".") && token_is_name(token - 2);
        g_autofree char *qualifier = qualified ? token_value(token - 2, schema->dialect) : NULL;
        g_autofree char *name = token_value(token, schema->dialect);
        if (is_hidden_column(knowledge, qualifier, name, tables != NULL ? tables : schema->tables) ||
            (tables == NULL && is_removed_table(knowledge, qualifier, name)))
            return TRUE;
    }
    return FALSE;
}

/* Its SQL goes to `written`, to be read once all terms are known. */
static void
add_term(const NotesContext *knowledge, const TermNote *note, GHashTable *written)
{
    Term *term = g_new0(Term, 1);
    term->line = note->line;
    term->synonyms = g_ptr_array_new_with_free_func(g_free);
    term->tables = g_ptr_array_new();
    term->columns = g_ptr_array_new();
    term->name = phrases_take_names(note->name, term->synonyms);
    GPtrArray *terms = knowledge->registry->terms;
    g_ptr_array_add(terms, term);

    g_autofree char *text = phrases_take_synonyms(note->text, term->synonyms);
    g_autofree char *sql = g_strdup(note->sql);
    g_autofree char *meaning = sql != NULL ? g_strdup(text) : phrases_take_sql(text, &sql);
    phrases_append(&term->meaning, meaning);

    /* Hidden names come first: a bare one must not be taken for another table's column. */
    g_autofree char *code = phrases_code(meaning);
    if (*term->name == '\0') {
        diagnostic_add(knowledge->diagnostics, note->line,
                       "this term is not used: it has synonyms, but no name");
        g_ptr_array_remove_index(terms, terms->len - 1);
    } else if (touches_hidden(knowledge, code, NULL) ||
               (sql != NULL && touches_hidden(knowledge, sql, NULL))) {
        diagnostic_add(knowledge->diagnostics, note->line,
                       "the term \"%s\" is not used: it names something hidden", term->name);
        g_ptr_array_remove_index(terms, terms->len - 1);
    } else if (sql != NULL) {
        g_hash_table_insert(written, term, g_steal_pointer(&sql));
    }
}

static void
add_example(const NotesContext *knowledge, const ExampleNote *note, gboolean approved)
{
    if (note->sql == NULL) {
        diagnostic_add(knowledge->diagnostics, note->line, "the example \"%s\" has no SQL under it",
                       note->question);
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(CheckedSql) sql = guard_check(&knowledge->registry->scope, note->sql, &error);
    if (touches_hidden(knowledge, note->sql, sql != NULL ? checked_sql_tables(sql) : NULL)) {
        diagnostic_add(knowledge->diagnostics, note->line,
                       "the example \"%s\" is not used: it names something hidden", note->question);
        return;
    }
    if (sql == NULL) {
        diagnostic_add(knowledge->diagnostics, note->line, "the example \"%s\" is not used: %s",
                       note->question, error->message);
        return;
    }
    const Dialect *dialect = knowledge->registry->schema->dialect;
    if (note->meaning == NULL && dated_sql_goes_stale(&(DatedSql){ dialect, note->sql, note->question })) {
        diagnostic_add(
            knowledge->diagnostics, note->line,
            "the example \"%s\" is not used: its period moves with today's date, but the SQL's is fixed",
            note->question);
        return;
    }
    g_autofree char *plain = verified_plain_question(note->question);
    if (g_hash_table_contains(knowledge->approved, plain))
        return;
    if (approved)
        g_hash_table_add(knowledge->approved, g_steal_pointer(&plain));
    Example *example = g_new(Example, 1);
    *example = (Example){ .question = g_strdup(note->question),
                          .sql = g_strdup(note->sql),
                          .tables = g_ptr_array_new(),
                          .approved = approved,
                          .line = note->line,
                          .meaning = g_strdup(note->meaning) };
    g_ptr_array_extend(example->tables, (GPtrArray *)checked_sql_tables(sql), NULL, NULL);
    g_ptr_array_add(knowledge->registry->examples, example);
}

void
knowledge_add(Registry *registry, const Notes *notes, const GPtrArray *approved, const Schema *described,
              Diagnostics *diagnostics)
{
    g_autoptr(GHashTable) questions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    NotesContext knowledge = { registry, described, diagnostics, questions };
    g_autoptr(GHashTable) written = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    FOR_EACH (const TermNote, note, notes->terms)
        add_term(&knowledge, note, written);
    terms_define(registry->terms, written, &registry->scope, diagnostics);
    for (guint i = 0; approved != NULL && i < approved->len; i++)
        add_example(&knowledge, approved->pdata[i], TRUE);
    FOR_EACH (const ExampleNote, note, notes->examples)
        add_example(&knowledge, note, FALSE);
}
