#include "teach/fixes/guesses.h"

#include "base/array.h"
#include "catalog/dated_sql.h"
#include "catalog/joins.h"
#include "english/words.h"
#include "knowledge/record_names.h"
#include "link/mentions.h"
#include "semantic/tables.h"
#include "sql/tree/excerpt.h"
#include "teach/from_answer.h"
#include "teach/rehearsal.h"

/* Whether the question itself has one of its numbers or texts. */
static gboolean
is_spelt_out(const FixClues *clues, const Formula *formula)
{
    const Utterance *question = clues->question;
    Arena *arena = question->arena;
    if (formula->op == OP_TEXT)
        return strstr(rehearsal_stems(arena, question->text), rehearsal_stems(arena, formula->text)) != NULL;
    gboolean found = FALSE;
    for (guint i = 0; formula->op == OP_NUMBER && i < question->count; i++)
        found |= question->words[i].kind == WORD_NUMBER &&
                 g_ascii_strtod(question->words[i].folded, NULL) == g_ascii_strtod(formula->text, NULL);
    FOR_EACH (const Formula, arg, &formula->args)
        found = found || is_spelt_out(clues, arg);
    return found;
}

static gboolean
is_asked_for(const FixClues *clues, const Formula *test)
{
    const Registry *registry = clues->context->registry;
    gboolean has_literal = formula_find(test, OP_TEXT) != NULL || formula_find(test, OP_NUMBER) != NULL;
    const Formula *term = formula_find(test, OP_TERM);
    List mentions = list_concat(clues->question->arena, mentions_of_values(registry, clues->question),
                                mentions_of_names(registry, clues->question));
    FOR_EACH (const Mention, mention, &mentions) {
        gboolean picks_rows = (mention->kind == MENTION_VALUE && !mention->is_guess) ||
                              (mention->kind == MENTION_COLUMN && !has_literal);
        if ((picks_rows && formula_names_column(test, mention->column)) ||
            (term != NULL && mention->term == term->term))
            return TRUE;
    }
    return test->op == OP_DURING || is_spelt_out(clues, test);
}

/* An inner join drops the rows whose key is empty, which says nothing of any word. */
static gboolean
comes_from_join(const Formula *test)
{
    const Formula *missing = test->op == OP_NOT ? formula_arg(test, 0) : NULL;
    const Column *column =
        missing != NULL && missing->op == OP_MISSING ? formula_arg(missing, 0)->column : NULL;
    return column != NULL && joins_key_from(column) != NULL;
}

/*
 * The tests that the question's known words do not account for. "Churn in Spain" must not put Spain into
 * churn.
 */
static List
unasked_tests(const FixClues *clues, const Formula *condition)
{
    Arena *arena = clues->context->arena;
    List tests = formula_conjuncts(arena, condition);
    List unasked = { 0 };
    FOR_EACH (const Formula, test, &tests) {
        if (!formula_is_aggregated(test) && !comes_from_join(test) && !is_asked_for(clues, test))
            unasked = list_append(arena, unasked, test);
    }
    return unasked;
}

static void
add_synonym(GPtrArray *guesses, RecordKind kind, const char *subject, const char *words)
{
    Record *record = record_new(kind, subject, FIX_ORIGIN);
    record_add_item(record, "synonyms", words);
    g_ptr_array_add(guesses, record);
}

static void
add_names(GPtrArray *guesses, const Formula *formula, const char *words)
{
    const Column *column = formula->op == OP_COLUMN ? formula->column : NULL;
    g_autofree char *name = column != NULL ? column_full_name(column) : NULL;
    if (formula->op == OP_TERM)
        add_synonym(guesses, RECORD_TERM, formula->term->name, words);
    else if (formula->op == OP_ROW || (formula->op == OP_COUNT && formula->args.len == 0) ||
             (column != NULL && (column->roles & ROLE_LABEL)))
        add_synonym(guesses, RECORD_TABLE, formula->entity.table->display, words);
    else if (column != NULL)
        add_synonym(guesses, RECORD_COLUMN, name, words);
    if (formula->args.len == 1 || formula->op >= OP_EARLIER)
        add_names(guesses, formula_arg(formula, 0), words);
}

static void
add_term(GPtrArray *guesses, const FixClues *clues, const Query *part, gboolean is_filter, const char *name)
{
    g_autoptr(Record) found = term_from_answer(clues->context, part, clues->sql, is_filter, NULL);
    if (found == NULL || record_text(found, "sql") == NULL)
        return;
    Record *term = record_new(RECORD_TERM, name, FIX_ORIGIN);
    record_merge(term, found);
    g_ptr_array_add(guesses, term);
}

/*
 * With no Query, the SQL's conditions cannot be told apart. So they are taken only if the question sets none.
 */
static gboolean
sets_conditions(const FixClues *clues)
{
    g_autofree char *of_time = words_of_time(clues->question->text);
    gboolean found =
        *g_strstrip(of_time) != '\0' || mentions_of_values(clues->context->registry, clues->question).len > 0;
    for (guint i = 0; i < clues->question->count; i++)
        found |=
            clues->question->words[i].kind != WORD_PLAIN && clues->question->words[i].kind != WORD_SYMBOL;
    return found;
}

static void
add_measures(GPtrArray *guesses, const FixClues *clues, const char *name)
{
    if (clues->query == NULL) {
        if (!sets_conditions(clues))
            add_term(guesses, clues, NULL, FALSE, name);
        return;
    }
    Arena *arena = clues->context->arena;
    Query part = { .filter = formula_all(arena, unasked_tests(clues, clues->query->filter)),
                   .time = clues->query->time };
    FOR_EACH (const Formula, measure, &clues->query->measures) {
        part.measures = list_append(arena, (List){ 0 }, measure);
        add_term(guesses, clues, &part, FALSE, name);
    }
}

static void
add_filter(GPtrArray *guesses, const FixClues *clues, const Query *query, const char *name)
{
    Arena *arena = clues->context->arena;
    List unasked = unasked_tests(clues, query->filter);
    Query part = *query;
    part.filter = formula_all(arena, unasked);
    if (unasked.len == 1 && part.filter->op == OP_TERM)
        add_names(guesses, part.filter, name);
    else if (unasked.len > 0)
        add_term(guesses, clues, &part, TRUE, name);
}

/*
 * In "the share of late orders" and "clients with a late order", the test lies inside a measure or another
 * test.
 */
static void
add_inner_parts(GPtrArray *guesses, const FixClues *clues, const Formula *formula, const char *name)
{
    if (formula->op == OP_WHERE)
        add_filter(
            guesses, clues,
            &(Query){ .measures = list_append(clues->context->arena, (List){ 0 }, formula_arg(formula, 0)),
                      .filter = formula_arg(formula, 1) },
            name);
    if (formula->op == OP_EXISTS) {
        add_filter(guesses, clues, &(Query){ formula->related.table, .filter = formula_arg(formula, 0) },
                   name);
        add_synonym(guesses, RECORD_TABLE, formula->related.table->display, name);
    }
    FOR_EACH (const Formula, arg, &formula->args)
        add_inner_parts(guesses, clues, arg, name);
}

/*
 * A term cannot be made from a Query that goes by today's date, but it can hold the SQL's own way to say
 * today.
 */
static void
add_whole_condition(GPtrArray *guesses, const FixClues *clues, const char *name)
{
    gboolean is_needed = clues->query == NULL || query_depends_on_today(clues->context->arena, clues->query);
    g_autoptr(SqlTree) tree = is_needed && !sets_conditions(clues)
                                  ? sql_tree_parse(clues->context->registry->schema, clues->sql)
                                  : NULL;
    g_autofree char *condition = tree != NULL ? excerpt_condition(tree) : NULL;
    if (condition == NULL)
        return;
    Record *term = record_new(RECORD_TERM, name, FIX_ORIGIN);
    record_set_text(term, "sql", condition);
    g_ptr_array_add(guesses, term);
}

static void
add_meanings(GPtrArray *guesses, const FixClues *clues, const char *words)
{
    Arena *arena = clues->context->arena;
    const Query *query = clues->query;
    const char *name = arena_take(arena, g_utf8_strdown(words, -1));
    if (query != NULL)
        add_filter(guesses, clues, query, name);
    add_whole_condition(guesses, clues, name);
    if (query != NULL && query->table != NULL)
        add_synonym(guesses, RECORD_TABLE, query->table->display, name);
    List named = query != NULL ? list_concat(arena, query->measures, query->dimensions) : (List){ 0 };
    FOR_EACH (const Formula, formula, &named)
        add_names(guesses, formula, name);
    List formulas = query != NULL ? query_formulas(arena, query) : (List){ 0 };
    FOR_EACH (const Formula, formula, &formulas)
        add_inner_parts(guesses, clues, formula, name);
    add_measures(guesses, clues, name);
}

static gboolean
is_content(const Utterance *question, guint at)
{
    const char *word =
        at < question->count && question->words[at].kind == WORD_PLAIN ? question->words[at].folded : NULL;
    return word != NULL && !word_is_filler(word) && !word_is_operation(word);
}

/* A name may hold a known word too, as "churn rate" and "net takings" do. */
static void
add_longer_names(GPtrArray *guesses, const FixClues *clues, guint start, guint end)
{
    if (is_content(clues->question, end))
        add_meanings(guesses, clues, utterance_excerpt(clues->question, start, end + 1));
    if (start > 0 && is_content(clues->question, start - 1))
        add_meanings(guesses, clues, utterance_excerpt(clues->question, start - 1, end));
}

GPtrArray *
guesses_for_words(const FixClues *clues, const char *words)
{
    const Utterance *question = clues->question;
    GPtrArray *guesses = records_new();
    add_meanings(guesses, clues, words);
    guint length = utterance_read(question->arena, words)->count;
    for (guint start = 0; start + length <= question->count; start++) {
        if (g_ascii_strcasecmp(utterance_excerpt(question, start, start + length), words) == 0) {
            add_longer_names(guesses, clues, start, start + length);
            break;
        }
    }
    return guesses;
}

/*
 * The planner may know a word only loosely, as it takes "paying" for the table of payments. That meaning is
 * of use in other questions, so a name of two words is tried first.
 */
static void
add_loose_words(GPtrArray *guesses, const FixClues *clues)
{
    const Utterance *question = clues->question;
    Arena *arena = question->arena;
    List names = mentions_of_names(clues->context->registry, question);
    const char *spelt =
        arena_printf(arena, "%s%s", rehearsal_stems(arena, clues->sql),
                     rehearsal_stems(arena, arena_take(arena, words_of_time(question->text))));
    for (guint at = 0; at < question->count; at++) {
        const char *word = utterance_excerpt(question, at, at + 1);
        gboolean is_loose = is_content(question, at) && strstr(spelt, rehearsal_stems(arena, word)) == NULL;
        FOR_EACH (const Mention, name, &names)
            is_loose &= at < name->start || at >= name->end || !name->is_whole || name->is_verb;
        if (!is_loose)
            continue;
        add_longer_names(guesses, clues, at, at + 1);
        add_meanings(guesses, clues, word);
    }
}

static void
add_default_filter(GPtrArray *guesses, const Formula *test)
{
    gboolean keeps = test->op != OP_NOT;
    const Formula *choice = keeps ? test : formula_arg(test, 0);
    const Formula *tested = choice->op == OP_EQUAL || choice->op == OP_IN ? formula_arg(choice, 0) : NULL;
    if (tested == NULL || tested->op != OP_COLUMN || tested->column->examples->len == 0)
        return;
    g_autofree char *name = column_full_name(tested->column);
    Record *record = record_new(RECORD_DEFAULT_FILTER, name, FIX_ORIGIN);
    for (guint i = 1; i < choice->args.len; i++)
        record_add_item(record, "values", formula_arg(choice, i)->text);
    if (keeps)
        record_set_flag(record, "only");
    g_ptr_array_add(guesses, record);
}

/* A term's new definition comes before a default filter, which would change every figure of its table. */
GPtrArray *
guesses_for_misreading(const FixClues *clues, const Query *planned)
{
    GPtrArray *guesses = records_new();
    List measures = planned != NULL ? planned->measures : (List){ 0 };
    FOR_EACH (const Formula, measure, &measures) {
        const Formula *term = formula_find(measure, OP_TERM);
        if (term != NULL && term->term->kind == TERM_METRIC)
            add_measures(guesses, clues, term->term->name);
    }
    List unasked =
        clues->query != NULL && planned != NULL ? unasked_tests(clues, clues->query->filter) : (List){ 0 };
    FOR_EACH (const Formula, test, &unasked)
        add_default_filter(guesses, test);
    add_loose_words(guesses, clues);
    return guesses;
}
