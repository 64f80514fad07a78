#include "catalog/apply_notes.h"

#include "base/array.h"
#include "base/text.h"
#include "catalog/dated_sql.h"
#include "catalog/examples/verified_blanks.h"
#include "catalog/schema_copy.h"
#include "catalog/terms.h"
#include "knowledge/notes_records.h"
#include "knowledge/record_names.h"
#include "sql/lexer.h"

typedef struct {
    const Registry *registry;
    const Schema *described;
    Diagnostics *diagnostics;
    GHashTable *approved; /* the plain questions of the examples that come before the file's */
    const Taught *taught;
    GHashTable *written; /* a Term to its SQL, which is read once all terms are known */
    GHashTable *named;   /* a folded name to its Term, or to NULL if that was dropped */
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

gboolean
sql_touches_hidden(const Registry *registry, const Schema *described, const char *sql)
{
    return touches_hidden(&(NotesContext){ registry, described }, sql, NULL);
}

static Term *
begin_term(const NotesContext *knowledge, const char *name, guint line)
{
    Term *term = g_new(Term, 1);
    *term = (Term){ g_strdup(name), g_ptr_array_new_with_free_func(g_free), .tables = g_ptr_array_new(),
                    .columns = g_ptr_array_new(), .line = line };
    g_ptr_array_add(knowledge->registry->terms, term);
    g_autofree char *folded = text_fold(name);
    if (g_hash_table_lookup(knowledge->named, folded) == NULL)
        g_hash_table_insert(knowledge->named, g_steal_pointer(&folded), term);
    return term;
}

static void
drop_term(const NotesContext *knowledge, Term *term, const char *reason)
{
    if (reason != NULL)
        diagnostic_add(knowledge->diagnostics, term->line, "the term \"%s\" is not used: %s", term->name,
                       reason);
    g_autofree char *folded = text_fold(term->name);
    if (g_hash_table_lookup(knowledge->named, folded) == term)
        g_hash_table_insert(knowledge->named, g_steal_pointer(&folded), NULL);
    g_hash_table_remove(knowledge->written, term);
    g_ptr_array_remove(knowledge->registry->terms, term);
}

static void
replace_text(char **text, const char *stated)
{
    if (stated == NULL)
        return;
    g_free(*text);
    *text = g_strdup(stated);
}

static void
state_term(const NotesContext *knowledge, Term *term, const Record *record)
{
    taught_add_synonyms(record, term->synonyms);
    replace_text(&term->meaning, record_text(record, "description"));
    replace_text(&term->format, record_text(record, "format"));
    if (record_text(record, "sql") != NULL)
        g_hash_table_insert(knowledge->written, term, g_strdup(record_text(record, "sql")));
    const char *time = record_text(record, "time");
    if (time != NULL)
        term->time =
            record_find_column(knowledge->registry->schema, time, knowledge->diagnostics, term->line);
    /* By any other time its figures would be wrong. */
    if (time != NULL && term->time == NULL)
        g_hash_table_remove(knowledge->written, term);
}

static gboolean
names_hidden(const NotesContext *knowledge, const Record *record)
{
    const char *sql = record_text(record, "sql");
    return (sql != NULL && touches_hidden(knowledge, sql, NULL)) ||
           (!record_names_exist(record, knowledge->registry->schema) &&
            record_names_exist(record, knowledge->described));
}

static void
add_term(const NotesContext *knowledge, const TermNote *note)
{
    g_autofree char *code = NULL;
    g_autoptr(Record) record = term_note_record(note, &code);
    if (*record->subject == '\0') {
        diagnostic_add(knowledge->diagnostics, note->line,
                       "this term is not used: it has synonyms, but no name");
        return;
    }
    Term *term = begin_term(knowledge, record->subject, note->line);
    record_spell_names(record, knowledge->described);
    state_term(knowledge, term, record);
    /* Hidden names come first: a bare one must not be taken for another table's column. */
    if (touches_hidden(knowledge, code, NULL) || names_hidden(knowledge, record))
        drop_term(knowledge, term, "it names something hidden");
}

/* What a record states takes the place of what the file says of the same term. */
static void
add_taught_term(const NotesContext *knowledge, const TaughtRecord *entry)
{
    const Record *record = entry->record;
    g_autofree char *folded = text_fold(record->subject);
    const char *sql = record_text(record, "sql");
    Term *term = g_hash_table_lookup(knowledge->named, folded);
    /* More words for a hidden term are hidden with it. */
    if (term == NULL && sql == NULL && !entry->is_blind && g_hash_table_contains(knowledge->named, folded))
        return;
    if (term == NULL)
        term = begin_term(knowledge, record->subject, 0);
    term->line = entry->line;
    state_term(knowledge, term, record);
    if (!entry->is_blind && names_hidden(knowledge, record))
        drop_term(knowledge, term, "it names something hidden");
}

/* In a trial a term may be built only from those that the teacher knows of. */
static void
drop_unseen_terms(const NotesContext *knowledge, const Registry *seen)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Term, term, seen->terms)
        g_hash_table_add(names, term->name);
    const GPtrArray *terms = knowledge->registry->terms;
    for (guint i = terms->len; i-- > 0;) {
        Term *term = terms->pdata[i];
        if (!g_hash_table_contains(names, term->name))
            drop_term(knowledge, term, NULL);
    }
}

static void
add_terms(const NotesContext *knowledge, const Notes *notes)
{
    const Taught *taught = knowledge->taught;
    FOR_EACH (const TermNote, note, notes->terms)
        add_term(knowledge, note);
    FOR_EACH (const TaughtRecord, entry, taught->by_kind[RECORD_TERM]) {
        if (!entry->is_blind)
            add_taught_term(knowledge, entry);
    }
    if (taught->seen != NULL)
        drop_unseen_terms(knowledge, taught->seen);
    FOR_EACH (const TaughtRecord, entry, taught->by_kind[RECORD_TERM]) {
        if (entry->is_blind)
            add_taught_term(knowledge, entry);
    }
    terms_define(knowledge->registry->terms, knowledge->written, &knowledge->registry->scope,
                 knowledge->diagnostics);
}

static void
add_example(const NotesContext *knowledge, const ExampleNote *note, gboolean approved, gboolean is_blind)
{
    if (note->sql == NULL) {
        diagnostic_add(knowledge->diagnostics, note->line, "the example \"%s\" has no SQL under it",
                       note->question);
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(CheckedSql) sql = guard_check(&knowledge->registry->scope, note->sql, &error);
    if (!is_blind && touches_hidden(knowledge, note->sql, sql != NULL ? checked_sql_tables(sql) : NULL)) {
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
    if (approved || note->line >= FIRST_RECORD_LINE)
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
knowledge_add(Registry *registry, const Notes *notes, const Taught *taught, const GPtrArray *approved,
              const Schema *described)
{
    g_autoptr(GHashTable) questions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) written = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    NotesContext knowledge = { registry, described, taught->diagnostics, questions, taught, written, named };
    add_terms(&knowledge, notes);
    for (guint i = 0; approved != NULL && i < approved->len; i++)
        add_example(&knowledge, approved->pdata[i], TRUE, FALSE);
    const GPtrArray *examples = taught->by_kind[RECORD_EXAMPLE];
    for (guint i = examples->len; i-- > 0;) {
        const TaughtRecord *entry = examples->pdata[i];
        ExampleNote note = { entry->line, entry->record->subject, (char *)record_text(entry->record, "sql") };
        add_example(&knowledge, &note, FALSE, entry->is_blind);
    }
    FOR_EACH (const ExampleNote, note, notes->examples)
        add_example(&knowledge, note, FALSE, FALSE);
}
