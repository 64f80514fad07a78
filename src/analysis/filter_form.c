#include "analysis/filter_form.h"

#include "analysis/dimensions.h"
#include "analysis/offers.h"
#include "analysis/settle.h"
#include "base/array.h"
#include "base/text.h"
#include "catalog/profile.h"
#include "english/numbers.h"
#include "english/periods.h"
#include "semantic/reading.h"
#include "semantic/tables.h"

#define SHOWN_CHARS 60

enum {
    FOR_TEXT = 1 << SUBJECT_TEXT,
    FOR_NUMBER = 1 << SUBJECT_NUMBER,
    FOR_TIME = 1 << SUBJECT_TIME,
    FOR_FLAG = 1 << SUBJECT_FLAG
};

const FilterTest filter_tests[] = {
    { "is over", OP_GREATER, FALSE, FOR_NUMBER },
    { "is at least", OP_AT_LEAST, FALSE, FOR_NUMBER },
    { "is under", OP_LESS, FALSE, FOR_NUMBER },
    { "is at most", OP_AT_MOST, FALSE, FOR_NUMBER },
    { "is between", OP_BETWEEN, FALSE, FOR_NUMBER },
    { "is", OP_IN, FALSE, FOR_TEXT | FOR_NUMBER },
    { "is not", OP_IN, TRUE, FOR_TEXT | FOR_NUMBER },
    { "contains", OP_CONTAINS, FALSE, FOR_TEXT },
    { "does not contain", OP_CONTAINS, TRUE, FOR_TEXT },
    { "starts with", OP_STARTS_WITH, FALSE, FOR_TEXT },
    { "ends with", OP_ENDS_WITH, FALSE, FOR_TEXT },
    { "is in", OP_DURING, FALSE, FOR_TIME },
    { "is not in", OP_DURING, TRUE, FOR_TIME },
    { "is true", OP_IS_TRUE, FALSE, FOR_FLAG },
    { "is not true", OP_IS_TRUE, TRUE, FOR_FLAG },
    { "is missing", OP_MISSING, FALSE, FOR_TEXT | FOR_NUMBER | FOR_TIME | FOR_FLAG },
    { "is not missing", OP_MISSING, TRUE, FOR_TEXT | FOR_NUMBER | FOR_TIME | FOR_FLAG },
    { NULL },
};

SubjectKind
subject_kind(QueryContext *context, const Formula *subject)
{
    if (subject->op != OP_COLUMN)
        return subject->op == OP_TIME ? SUBJECT_TIME : SUBJECT_NUMBER;
    const Profile *profile = profile_of(context->registry, subject->column);
    if (profile->dates != DATES_NONE)
        return SUBJECT_TIME;
    if (profile->type == TYPE_BOOLEAN)
        return SUBJECT_FLAG;
    gboolean names_things = profile->is_code || (profile->codes != NULL && profile->codes->len > 0);
    return value_type_is_number(profile->type) && !names_things ? SUBJECT_NUMBER : SUBJECT_TEXT;
}

static List
add_subject(Arena *arena, List subjects, const Formula *subject)
{
    if (subject->op != OP_ROW)
        return formulas_find(subjects, subject) < 0 ? list_append(arena, subjects, subject) : subjects;
    List labels = table_labels(arena, subject->entity.table);
    FOR_EACH (const Column, label, &labels)
        subjects = add_subject(
            arena, subjects,
            formula_new(arena, (Formula){ OP_COLUMN, .entity = subject->entity, .column = label }));
    return subjects;
}

List
filter_subjects(QueryContext *context, const Query *query)
{
    Arena *arena = context->arena;
    List all = { 0 };
    FOR_EACH (const Formula, shown, &query->dimensions)
        all = shown->op == OP_COLUMN || shown->op == OP_ROW ? list_append(arena, all, shown) : all;
    List dimensions = dimensions_to_offer(context, query);
    FOR_EACH (const Dimension, dimension, &dimensions)
        all = list_append(arena, all, dimension->formula);
    all = list_concat(arena, all,
                      list_concat(arena, quantities_reached(context, query), times_reached(context, query)));
    if (query->dimensions.len > 0)
        all = list_concat(arena, all, query->measures);
    List subjects = { 0 };
    FOR_EACH (const Formula, subject, &all)
        subjects = add_subject(arena, subjects, subject);
    return subjects;
}

gboolean
filter_form_of(QueryContext *context, const Formula *condition, FilterForm *form)
{
    Arena *arena = context->arena;
    gboolean negated = condition->op == OP_NOT;
    const Formula *test = negated ? formula_arg(condition, 0) : condition;
    if (test->op < OP_EQUAL || test->op > OP_DURING)
        return FALSE;
    *form = (FilterForm){ formula_arg(test, 0), filter_tests, list_without(arena, test->args, 0) };
    SubjectKind kind = subject_kind(context, form->subject);
    FOR_EACH (const Formula, value, &form->values) {
        if (value->op != OP_NUMBER && (value->op != OP_TEXT || kind != SUBJECT_TEXT))
            return FALSE;
    }
    Op op = test->op == OP_EQUAL ? OP_IN : test->op;
    while (form->test->words != NULL &&
           (form->test->op != op || form->test->negated != negated || !(form->test->kinds & 1U << kind)))
        form->test++;
    if (op == OP_DURING)
        form->typed = arena_take(arena, period_in_words(&test->period));
    else if (kind == SUBJECT_NUMBER)
        form->typed = formulas_in_words(context, form->values, op == OP_BETWEEN ? " and " : " or ");
    else if (op != OP_IN && form->values.len > 0)
        form->typed = formula_arg(test, 1)->text;
    form->values = form->typed != NULL ? (List){ 0 } : form->values;
    return form->test->words != NULL;
}

static const char *
shown(Arena *arena, const char *typed)
{
    return arena_take(arena, text_shorten(typed, SHOWN_CHARS));
}

gboolean
period_read_typed(QueryContext *context, const char *typed, Period *period, GError **error)
{
    static const char examples[] =
        "such as “last month”, “Q3 2025”, “since March” or “2025-03-01 to 2025-03-15”";
    if (typed == NULL)
        return fail_with(error, ERROR_BAD_REQUEST, "type a period, %s", examples);
    return period_parse(typed, &context->clock, period) ||
           fail_with(error, ERROR_BAD_REQUEST, "I cannot read “%s” as a period; type one %s",
                     shown(context->arena, typed), examples);
}

static gboolean
read_numbers(Arena *arena, const char *typed, List *values, GError **error)
{
    const Utterance *words = utterance_read(arena, typed);
    for (guint at = 0; at < words->count;) {
        Number number;
        guint end = number_read(words, at, &number);
        if (end == 0 && (at == 0 || !utterance_has(words, at, "and|or|to|,")))
            return fail_with(error, ERROR_BAD_REQUEST, "I cannot read “%s” as a number", shown(arena, typed));
        *values = end != 0 ? list_append(arena, *values, formula_number(arena, number.text)) : *values;
        at = MAX(end, at + 1);
    }
    return TRUE;
}

/* The stored value or the code that was meant, where one is known; else the text as it was typed. */
static const Formula *
read_value(QueryContext *context, const Column *column, const char *typed)
{
    Arena *arena = context->arena;
    FOR_EACH (const CodeMeaning, code, profile_of(context->registry, column)->codes) {
        if (g_ascii_strcasecmp(code->meaning, typed) == 0)
            return formula_text(arena, code->code);
    }
    g_autoptr(GArray) matches = values_find(context->registry->values, typed, VALUES_SIMILAR);
    const char *best = NULL;
    for (guint i = 0; i < matches->len; i++) {
        const ValueMatch *match = &g_array_index(matches, ValueMatch, i);
        /* What looks like a typo may be another name, which the index lacks. */
        if (match->column == column && match->score > VALUE_SCORE_TYPO &&
            (best == NULL || g_str_equal(match->value, typed)))
            best = match->value;
    }
    return formula_text(arena, arena_printf(arena, "%s", best != NULL ? best : typed));
}

static gboolean
read_values(QueryContext *context, const FilterForm *form, List *values, GError **error)
{
    Arena *arena = context->arena;
    Op op = form->test->op;
    gboolean is_number = subject_kind(context, form->subject) == SUBJECT_NUMBER;
    *values = op == OP_IN ? form->values : (List){ 0 };
    if (form->typed != NULL && is_number && !read_numbers(arena, form->typed, values, error))
        return FALSE;
    if (form->typed != NULL && !is_number) {
        const Formula *value = op == OP_IN ? read_value(context, form->subject->column, form->typed)
                                           : formula_text(arena, form->typed);
        *values = formulas_find(*values, value) < 0 ? list_append(arena, *values, value) : *values;
    }
    if (op == OP_BETWEEN)
        return values->len == 2 || fail_with(error, ERROR_BAD_REQUEST, "type both ends, such as “10 and 20”");
    if (values->len == 0)
        return fail_with(error, ERROR_BAD_REQUEST,
                         op == OP_IN && !is_number ? "tick or type a value" : "type a value");
    return op == OP_IN || values->len == 1 || fail_with(error, ERROR_BAD_REQUEST, "type just one number");
}

const Formula *
filter_form_read(QueryContext *context, const FilterForm *form, GError **error)
{
    Arena *arena = context->arena;
    if (form->test == NULL || !(form->test->kinds & 1U << subject_kind(context, form->subject)))
        return fail_null(error, ERROR_BAD_REQUEST, "%s cannot be tested in that way",
                         formula_in_words(context, form->subject));
    Formula test = { form->test->op };
    List values = { 0 };
    if (test.op == OP_DURING ? !period_read_typed(context, form->typed, &test.period, error)
                             : test.op < OP_MISSING && !read_values(context, form, &values, error))
        return NULL;
    test.op = test.op == OP_IN && values.len == 1 ? OP_EQUAL : test.op;
    test.args = list_concat(arena, list_append(arena, (List){ 0 }, form->subject), values);
    return form->test->negated ? formula_not(arena, formula_new(arena, test)) : formula_new(arena, test);
}
