#include "pipeline/evaluate/vote.h"

#include "base/array.h"
#include "base/regex.h"
#include "pipeline/evaluate/compare.h"
#include "pipeline/evaluate/likeness.h"
#include "sql/scan/text.h"
#include "sql/tree/tree.h"

static void
group_free(gpointer data)
{
    VoteGroup *group = data;
    g_ptr_array_unref(group->members);
    g_free(group);
}

/* The order of rows counts only if the question asks for one and both queries give one. */
static gboolean
order_counts(const Run *run, const Candidate *a, const Candidate *b)
{
    static Regex sorting =
        REGEX("\\b(sort\\w*|ordered|order (by|of|them)|\\w+ing order|(a|de)scending|alphabetic\\w*|"
              "rank\\w*|chronologic\\w*|\\w+est (first|to))\\b");
    const Dialect *dialect = run->registry->schema->dialect;
    return regex_matches(&sorting, run->question_asked->question) && sql_sorts(dialect, a->sql) &&
           sql_sorts(dialect, b->sql);
}

static Likeness
likeness_to_planner(const Candidate *planned, const Candidate *other)
{
    if (rows_agree(planned->rows, other->rows, COMPARE_SPARE_COLUMNS))
        return LIKENESS_FULL;
    return rows_likeness(planned->rows, other->rows, planned->query->measures.len > 0);
}

gboolean
vote_agree(const Run *run, const Candidate *a, const Candidate *b)
{
    if (a->origin == ORIGIN_PLANNER || b->origin == ORIGIN_PLANNER)
        return (a->origin == ORIGIN_PLANNER ? likeness_to_planner(a, b) : likeness_to_planner(b, a)) ==
               LIKENESS_FULL;
    gboolean is_ordered = a->rows->row_count > 1 && order_counts(run, a, b);
    return rows_agree(a->rows, b->rows, is_ordered ? COMPARE_ROW_ORDER : COMPARE_PLAIN);
}

static int
compare_descending(double a, double b)
{
    return (a < b) - (a > b);
}

static int
simpler_first(const Candidate *a, const Candidate *b, const Dialect *dialect)
{
    int order = compare_descending(sql_count_tokens(dialect, b->sql), sql_count_tokens(dialect, a->sql));
    return order != 0 ? order : strcmp(a->sql, b->sql);
}

static int
better_candidate_first(gconstpointer first, gconstpointer second, gpointer dialect)
{
    const Candidate *a = *(Candidate *const *)first;
    const Candidate *b = *(Candidate *const *)second;
    int order = compare_descending(a->origin == ORIGIN_MODEL, b->origin == ORIGIN_MODEL);
    if (order == 0)
        order = compare_descending(candidate_count_failures(b, EVIDENCE_HINT),
                                   candidate_count_failures(a, EVIDENCE_HINT));
    return order != 0 ? order : simpler_first(a, b, *(const Dialect **)dialect);
}

static int
better_group_first(gconstpointer first, gconstpointer second, gpointer dialect)
{
    const VoteGroup *a = *(VoteGroup *const *)first;
    const VoteGroup *b = *(VoteGroup *const *)second;
    int order = compare_descending(a->best->origin == ORIGIN_MODEL, b->best->origin == ORIGIN_MODEL);
    if (order == 0)
        order = compare_descending(a->score, b->score);
    return order != 0 ? order : better_candidate_first(&a->best, &b->best, dialect);
}

/* One model's samples share its mistakes, so its second vote counts a half and its third a third. */
static void
score(VoteGroup *group)
{
    group->score = 0;
    group->authors = 0;
    for (guint i = 0; i < group->members->len; i++) {
        guint repeats = 0;
        for (guint j = 0; j < i; j++)
            repeats += candidate_same_author(group->members->pdata[i], group->members->pdata[j]);
        group->score += 1.0 / (repeats + 1);
        group->authors += repeats == 0;
        group->has_planner |= ((const Candidate *)group->members->pdata[i])->origin == ORIGIN_PLANNER;
    }
    group->best = group->members->pdata[0];
}

static VoteGroup *
find_group(const Run *run, const Candidate *candidate)
{
    FOR_EACH (VoteGroup, group, run->groups) {
        if (vote_agree(run, group->best, candidate))
            return group;
    }
    return NULL;
}

static void
cast(Run *run, Candidate *candidate)
{
    VoteGroup *group = find_group(run, candidate);
    if (group == NULL) {
        const VoteGroup *leader = vote_place(run, 0);
        if (candidate->origin == ORIGIN_PLANNER && leader != NULL &&
            likeness_to_planner(candidate, leader->best) == LIKENESS_SOME)
            return; /* it neither confirms the leader nor contradicts it */
        group = g_new0(VoteGroup, 1);
        group->members = g_ptr_array_new();
        g_ptr_array_add(run->groups, group);
    }
    g_ptr_array_add(group->members, candidate);
    score(group);
}

void
vote_count(Run *run)
{
    const Dialect *dialect = run->registry->schema->dialect;
    g_autoptr(GPtrArray) voters = g_ptr_array_new();
    FOR_EACH (Candidate, candidate, run->candidates) {
        if (candidate_has_vote(candidate))
            g_ptr_array_add(voters, candidate);
    }
    g_ptr_array_sort_with_data(voters, better_candidate_first, &dialect);

    g_clear_pointer(&run->groups, g_ptr_array_unref);
    run->groups = g_ptr_array_new_with_free_func(group_free);
    FOR_EACH (Candidate, candidate, voters) {
        /* The planner comes last, and may agree with several groups: it joins the strongest. */
        if (candidate->origin != ORIGIN_MODEL)
            g_ptr_array_sort_with_data(run->groups, better_group_first, &dialect);
        cast(run, candidate);
    }
    g_ptr_array_sort_with_data(run->groups, better_group_first, &dialect);
}

VoteGroup *
vote_place(const Run *run, guint place)
{
    return run->groups != NULL && place < run->groups->len ? run->groups->pdata[place] : NULL;
}

const VoteGroup *
vote_rival(const Run *run)
{
    const VoteGroup *leader = vote_place(run, 0);
    const VoteGroup *next = vote_place(run, 1);
    if (next == NULL || next->score >= leader->score)
        return next;
    const VoteGroup *last = vote_place(run, run->groups->len - 1);
    return last->has_planner && leader->authors < 2 ? last : NULL;
}

const VoteGroup *
vote_group_of(const Run *run, const Candidate *candidate)
{
    const VoteGroup *group = NULL;
    for (guint place = 0; (group = vote_place(run, place)) != NULL; place++) {
        if (array_has(group->members, candidate))
            break;
    }
    return group;
}

guint
vote_count_stance(const Run *run, Stance stance)
{
    guint count = 0;
    FOR_EACH (const Candidate, candidate, run->candidates)
        count += candidate->stance == stance && !candidate->withdrawn;
    return count;
}
