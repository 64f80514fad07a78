/* A filter as a form has it: a subject, a way to test it, and values. */
#pragma once

#include "semantic/query.h"

typedef enum { SUBJECT_TEXT, SUBJECT_NUMBER, SUBJECT_TIME, SUBJECT_FLAG } SubjectKind;

typedef struct {
    const char *words; /* "is not" */
    Op op;
    gboolean negated;
    guint kinds; /* 1 << each SubjectKind that it suits */
} FilterTest;

/* It ends with an empty row. */
extern const FilterTest filter_tests[];

typedef struct {
    const Formula *subject;
    const FilterTest *test;
    List values;       /* Formula: literals that were ticked, or that the filter has */
    const char *typed; /* one more value, both ends of a range, or a period; or NULL */
} FilterForm;

SubjectKind subject_kind(QueryContext *context, const Formula *subject);

/* The Formulas that a new filter could test: names and categories, then amounts, dates and measures. */
List filter_subjects(QueryContext *context, const Query *query);

/* FALSE for a condition that no form can hold, such as an "or". */
gboolean filter_form_of(QueryContext *context, const Formula *condition, FilterForm *form);

/* Fails with ERROR_BAD_REQUEST, in words for whoever filled it in. */
const Formula *filter_form_read(QueryContext *context, const FilterForm *form, GError **error);

/* A period that someone typed. It fails in the same way. */
gboolean period_read_typed(QueryContext *context, const char *typed, Period *period, GError **error);
