#include "pipeline/evaluate/model_tests.h"

#include "base/array.h"
#include "base/regex.h"
#include "english/words.h"
#include "pipeline/evaluate/judge.h"
#include "pipeline/evaluate/vote.h"
#include "pipeline/generate/prompt.h"

#define MOST_TESTS 8
#define LONGEST_TEST 200
#define NEAR_DUPLICATE 0.7
/* A model's opinion counts for less than a test by code. */
#define MODEL_TEST_WEIGHT 0.5

static const ModelSettings *
tester(const Run *run)
{
    return run->search.level == LEVEL_EXPERT ? level_model(run, LEVEL_EXPERT) : NULL;
}

Call *
model_tests_first_call(Run *run)
{
    if (run->wrote_tests || tester(run) == NULL)
        return NULL;
    run->wrote_tests = TRUE;
    g_autoptr(json_object) data = prompt_knowledge(run, tester(run), 0);
    return call_new(run, tester(run), "write_tests", "write_tests.cs", data);
}

static GHashTable *
stems_of(const char *text)
{
    GHashTable *stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) words = words_split(text);
    FOR_EACH (const char, word, words) {
        if (!word_is_filler(word))
            g_hash_table_add(stems, word_stem(word));
    }
    return stems;
}

static gboolean
nearly_same(const char *a, const char *b)
{
    g_autoptr(GHashTable) first = stems_of(a);
    g_autoptr(GHashTable) second = stems_of(b);
    guint shared = 0;
    GHashTableIter stems;
    gpointer stem = NULL;
    for (g_hash_table_iter_init(&stems, first); g_hash_table_iter_next(&stems, &stem, NULL);)
        shared += g_hash_table_contains(second, stem);
    return shared >= NEAR_DUPLICATE * (g_hash_table_size(first) + g_hash_table_size(second) - shared);
}

void
model_tests_take(Run *run, const char *reply)
{
    static Regex item = REGEX("(?m)^[ \\t]*(?:[-*•]|\\d+[.)])[ \\t]+(\\S.{8,}?)\\s*$");
    g_autoptr(GPtrArray) tests = regex_capture_all(&item, reply != NULL ? reply : "");
    if (tests->len == 0)
        trace_note(&run->trace, "The model wrote no usable tests.");
    FOR_EACH (const char, test, tests) {
        gboolean known = FALSE;
        FOR_EACH (const char, earlier, run->model_tests)
            known = known || nearly_same(test, earlier);
        if (!known && run->model_tests->len < MOST_TESTS)
            g_ptr_array_add(run->model_tests, text_shorten(test, LONGEST_TEST));
    }
}

static char *
ask_about(Run *run, const GPtrArray *groups, const char *step, const char *template)
{
    g_autoptr(json_object) data = judge_prompt_data(run, tester(run), groups);
    json_set_strings(data, "tests", run->model_tests);
    return call_optional(run, tester(run), step, template, data);
}

/* A verdict is a line such as "B2: FAIL": the query's letter and the test's number. */
static gboolean
record_verdicts(const Run *run, const VoteGroup *group, char letter, const char *reply)
{
    gboolean recorded = FALSE;
    for (guint i = 0; i < run->model_tests->len; i++) {
        g_autofree char *wanted = g_strdup_printf("\\b%c[-. ]?%u\\W+(pass|fail)", letter, i + 1);
        g_autoptr(GRegex) regex = g_regex_new(wanted, G_REGEX_CASELESS, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(regex, reply, 0, &match))
            continue;
        g_autofree char *verdict = g_match_info_fetch(match, 1);
        const char *test = run->model_tests->pdata[i];
        FOR_EACH (Candidate, member, group->members)
            candidate_add_test(
                member, test, MODEL_TEST_WEIGHT,
                g_ascii_tolower(*verdict) == 'f' ? g_strdup_printf("It fails the test “%s”.", test) : NULL);
        recorded = TRUE;
    }
    return recorded;
}

/*
 * A candidate with the same result as a checked one gets its verdicts, so that coming late is no advantage.
 */
static gboolean
inherit_verdicts(const Run *run, const VoteGroup *group)
{
    const Candidate *checked = NULL;
    FOR_EACH (const Candidate, member, group->members)
        checked = member->put_to_model_tests ? member : checked;
    if (checked == NULL)
        return FALSE;
    FOR_EACH (Candidate, member, group->members) {
        FOR_EACH (const TestOutcome, test, checked->tests) {
            if (!member->put_to_model_tests &&
                g_ptr_array_find_with_equal_func(run->model_tests, test->name, g_str_equal, NULL))
                candidate_add_test(member, test->name, test->weight, g_strdup(test->detail));
        }
        member->put_to_model_tests = TRUE;
    }
    return TRUE;
}

void
model_tests_check(Run *run)
{
    g_autoptr(GPtrArray) unchecked = g_ptr_array_new();
    FOR_EACH (VoteGroup, group, run->groups) {
        if (!inherit_verdicts(run, group))
            g_ptr_array_add(unchecked, group);
    }
    if (unchecked->len > 1 && !run->wrote_more_tests && tester(run) != NULL) {
        run->wrote_more_tests = TRUE;
        g_autofree char *more = ask_about(run, unchecked, "more_tests", "write_tests.cs");
        model_tests_take(run, more);
    }
    if (unchecked->len == 0 || run->model_tests->len == 0 || tester(run) == NULL)
        return;

    g_autofree char *reply = ask_about(run, unchecked, "check_tests", "check_tests.cs");
    for (guint i = 0; i < unchecked->len; i++) {
        const VoteGroup *group = unchecked->pdata[i];
        if (reply != NULL && !record_verdicts(run, group, (char)('A' + i), reply))
            trace_note(&run->trace, "The model gave no verdict on result %c.", 'A' + i);
        FOR_EACH (Candidate, member, group->members)
            member->put_to_model_tests = TRUE;
    }
}
