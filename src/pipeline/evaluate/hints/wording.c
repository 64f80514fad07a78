/* Whether the SQL takes up the values and the terms that the question names. */

#include "base/array.h"
#include "base/regex.h"
#include "catalog/joins.h"
#include "english/periods.h"
#include "english/words.h"
#include "pipeline/evaluate/hints/subject.h"
#include "sql/scan/constants.h"

static gboolean
overlaps(const char *folded, const char *other)
{
    g_autofree char *part = text_fold(other);
    return strstr(folded, part) != NULL || (strlen(folded) >= 3 && strstr(part, folded) != NULL);
}

static gboolean
has_string_like(const SqlTree *tree, const char *text)
{
    FOR_EACH (const Expr, expr, tree->exprs) {
        if (expr->kind != EXPR_STRING)
            continue;
        g_autofree char *bare = g_strdelimit(g_strdup(expr->text), "%", ' ');
        g_autofree char *folded = text_fold(bare);
        if (overlaps(folded, text))
            return TRUE;
    }
    return FALSE;
}

/* Many a plain word is also some stored value. Capitals or quotes show that the value is meant. */
static gboolean
is_marked_as_value(const char *question, const char *phrase)
{
    g_autofree char *escaped = g_regex_escape_string(phrase, -1);
    g_autofree char *marked =
        g_strdup_printf("['\"“‘]%s['\"”’]|[^.?!] (?=(?-i:\\p{Lu}))%s\\b", escaped, escaped);
    return g_regex_match_simple(marked, question, G_REGEX_CASELESS, 0);
}

static gboolean
uses_column(const SqlTree *tree, const Column *column)
{
    FOR_EACH (const Expr, expr, tree->exprs) {
        if (expr->column == column)
            return TRUE;
    }
    return FALSE;
}

static gboolean
reads_table(const SqlTree *tree, const Table *table)
{
    FOR_EACH (const Select, select, tree->selects) {
        FOR_EACH (const Relation, relation, select->relations) {
            if (relation->table == table)
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean
is_ignored_category(const Subject *subject, const LinkedValue *value)
{
    const Column *column = value->match.column;
    return (column->examples->len > 0 || (column->roles & ROLE_LABEL)) && strlen(value->phrase) > 3 &&
           reads_table(subject->tree, column->table) && !uses_column(subject->tree, column);
}

/* The query may know the value by a code, in another table: LAX for Los Angeles. */
static gboolean
may_be_coded(const Subject *subject, const LinkedValue *value)
{
    return !reads_table(subject->tree, value->match.column->table) && strchr(subject->sql, '\'') != NULL;
}

static gboolean
is_taken_up(const Subject *subject, const LinkedValue *value)
{
    g_autofree char *sql = text_fold(subject->sql);
    g_autofree char *phrase = text_fold(value->phrase);
    g_autofree char *stem = word_stem(phrase);
    g_strdelimit(sql, "_", ' ');
    return has_string_like(subject->tree, phrase) || has_string_like(subject->tree, value->match.value) ||
           strstr(sql, phrase) != NULL || strstr(sql, stem) != NULL;
}

/* "June" may be somebody's name too, but the query will have made dates of it. */
static gboolean
names_a_period(const Subject *subject, const char *phrase)
{
    Period period;
    return period_parse(phrase, &subject->run->question_asked->clock, &period);
}

/* As in stage_id = 4, for a value of the table of stages. */
static gboolean
is_picked_by_key(const SqlTree *tree, const Table *table)
{
    FOR_EACH (const Expr, expr, tree->exprs) {
        const ForeignKey *key = expr->column != NULL ? joins_key_from(expr->column) : NULL;
        if (key != NULL && key->to == table && (expr_is(expr->parent, "=") || expr_is(expr->parent, "in")) &&
            expr_arg(expr->parent, 1)->kind == EXPR_NUMBER)
            return TRUE;
    }
    return FALSE;
}

static gboolean
has_phrase(const Utterance *question, const char *phrase)
{
    const Utterance *words = utterance_read(question->arena, phrase);
    for (guint at = 0; at + words->count <= question->count; at++) {
        guint same = 0;
        while (same < words->count &&
               g_str_equal(words->words[same].singular, question->words[at + same].singular))
            same++;
        if (same == words->count)
            return TRUE;
    }
    return FALSE;
}

static gboolean
has_any_phrase(const Utterance *question, const GPtrArray *phrases)
{
    FOR_EACH (const char, phrase, phrases) {
        if (has_phrase(question, phrase))
            return TRUE;
    }
    return FALSE;
}

/* "People" may be a department, but it is also what the table of staff is called. */
static gboolean
names_a_table(const Subject *subject, const LinkedValue *value)
{
    const Utterance *words = utterance_read(subject->run->question_asked->utterance->arena, value->phrase);
    FOR_EACH (const Relation, relation, subject->tree->relations) {
        if (words->count == 1 && relation->table != NULL &&
            (has_phrase(words, relation->table->name) || has_any_phrase(words, relation->table->synonyms)))
            return TRUE;
    }
    return FALSE;
}

/* "Which manager" and "per agent" name the rows, and a join often picks those already. */
static gboolean
names_the_rows(const Subject *subject, const LinkedValue *value)
{
    static Regex before_noun = REGEX("\\b(?:which|each|every|per|among) $");
    g_autofree char *before =
        g_strndup(subject->question, strstr(subject->question, value->phrase) - subject->question);
    return regex_matches(&before_noun, before) && subject->tree->relations->len > 1;
}

gboolean
test_values_used(const Subject *subject, char **failure)
{
    gboolean applies = FALSE;
    FOR_EACH (const LinkedValue, value, subject->link->values) {
        if (value->match.score < 1 || text_is_number(value->phrase) ||
            strstr(subject->question, value->phrase) == NULL || names_a_period(subject, value->phrase))
            continue;
        gboolean used = is_taken_up(subject, value) ||
                        is_picked_by_key(subject->tree, value->match.column->table) ||
                        names_the_rows(subject, value) || names_a_table(subject, value);
        applies = applies || used;
        if (!used &&
            (is_ignored_category(subject, value) ||
             (is_marked_as_value(subject->question, value->phrase) && !may_be_coded(subject, value)))) {
            *failure = g_strdup_printf("The question names “%s”, but the query does not filter by it.",
                                       value->phrase);
            return TRUE;
        }
    }
    return applies;
}

static gboolean
honours(const Subject *subject, const Term *term)
{
    FOR_EACH (const Column, column, term->columns) {
        if (!column_is_key(column) && !uses_column(subject->tree, column))
            return FALSE;
    }
    g_autoptr(GPtrArray) strings = sql_strings(subject->link->registry->schema->dialect, term->sql);
    FOR_EACH (const char, value, strings) {
        if (!has_string_like(subject->tree, value))
            return FALSE;
    }
    return TRUE;
}

/*
 * Linking also takes other forms of its words, but "a bill" does not name "billings". A synonym such as
 * "spend" may also be meant of other tables altogether.
 */
static gboolean
is_named_outright(const Subject *subject, const Term *term)
{
    const Utterance *question = subject->run->question_asked->utterance;
    gboolean reads_its_tables = FALSE;
    FOR_EACH (const Table, table, term->tables)
        reads_its_tables |= reads_table(subject->tree, table);
    return has_phrase(question, term->name) || (reads_its_tables && has_any_phrase(question, term->synonyms));
}

/* Revenue that is defined on orders cannot be split by product: that takes the amounts of their lines. */
static gboolean
is_summed_in_more_detail(const SqlTree *tree, const Term *term)
{
    FOR_EACH (const Expr, expr, tree->exprs) {
        if (term->kind != TERM_METRIC || expr->column == NULL ||
            array_has(term->tables, expr->column->table) || !value_type_is_number(expr->column->type) ||
            !expr_is(expr_enclosing_aggregate(expr), "sum"))
            continue;
        FOR_EACH (const ForeignKey, key, expr->column->table->keys) {
            if (key->from == expr->column->table && array_has(term->tables, key->to))
                return TRUE;
        }
    }
    return FALSE;
}

gboolean
test_terms_honoured(const Subject *subject, char **failure)
{
    /* A follow-up or a hint may set a term aside. */
    if (subject->run->question_asked->earlier != NULL || subject->run->question_asked->hint != NULL)
        return FALSE;
    gboolean applies = FALSE;
    FOR_EACH (const Term, term, subject->link->named_terms) {
        if (term->sql == NULL || !is_named_outright(subject, term) ||
            is_summed_in_more_detail(subject->tree, term))
            continue;
        applies = TRUE;
        if (!honours(subject, term)) {
            *failure = g_strdup_printf("The query does not follow the definition of “%s”.", term->name);
            break;
        }
    }
    return applies;
}
