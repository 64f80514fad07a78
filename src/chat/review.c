#include "chat/review.h"

#include "catalog/dated_sql.h"
#include "catalog/examples/verified_blanks.h"
#include "pipeline/intent/follow.h"
#include "pipeline/pipeline.h"
#include "pipeline/rights/stored_answer.h"
#include "pipeline/saved.h"
#include "store/chat/conversations.h"
#include "store/runs/runs.h"
#include "store/shape.h"
#include "store/sources/cache_invalidation.h"

#define COMMENT_MAX_CHARS 4000

/* The answer that feedback is about: a turn of a conversation, or else a run outside any. */
typedef struct {
    StoredTurn turn;
    RunRecord *run;
    Asked asked;
} ReviewSubject;

static void
subject_clear(ReviewSubject *subject)
{
    stored_turn_clear(&subject->turn);
    g_free(subject->run);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReviewSubject, subject_clear)

static gboolean
find_subject(Store *store, const Opinion *opinion, ReviewSubject *subject, GError **error)
{
    if (!turn_find(store, opinion->user, opinion->answer_id, &subject->turn, error))
        return FALSE;
    subject->asked = subject->turn.asked;
    if (subject->turn.row != NULL)
        return TRUE;

    g_autoptr(GError) failure = NULL;
    const RunRecord *run = subject->run = runs_find(store, opinion->answer_id, &failure);
    if (run == NULL && !error_is(failure, ERROR_NOT_FOUND)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    /* A run of the kind "chat" whose turn was not found above belongs to a deleted conversation. */
    if (run == NULL || g_strcmp0(run->owner, opinion->user) != 0 || run->question == NULL || run->forgotten ||
        g_str_equal(run->kind, "chat"))
        return shape_fail_missing("answer", error);
    subject->asked = (Asked){ run->question, TRUE, run->source, run->sql, run->meaning };
    return TRUE;
}

/*
 * Feedback holds a copy of the answer's SQL and shows it to the user, so they must still be allowed to see
 * that.
 */
static gboolean
check_rights(Services *services, User user, const char *answer_id, const ReviewSubject *subject,
             Deadline deadline, GError **error)
{
    g_autoptr(json_object) turn =
        subject->run == NULL ? conversation_get_turn(services->store, user.name, answer_id, error) : NULL;
    if (subject->run == NULL && turn == NULL)
        return FALSE;
    const char *footprint = subject->run != NULL ? subject->run->footprint : stored_answer_footprint(turn);
    const Asked *asked = &subject->asked;
    g_autoptr(Rights) rights = rights_new(services, user, deadline);
    return rights_allow_sql(rights, asked->source, footprint, asked->question, asked->sql) ||
           rights_fail_sql(error);
}

/* Returns the source `name` if the guard and the engine accept `sql` from this user. */
static Source *
validate_sql(Services *services, User user, const char *name, const char *sql, Deadline deadline,
             GError **error)
{
    Source *source = catalog_open(services->catalog, user, name, error);
    g_autoptr(Registry) registry = source != NULL ? source_registry(source, deadline, error) : NULL;
    return registry != NULL && source_run(source, &registry, sql, deadline, NULL, error) ? source : NULL;
}

json_object *
review_submit(Services *services, User user, const Opinion *opinion, Deadline deadline, GError **error)
{
    if (!g_str_equal(opinion->verdict, "wrong") && !g_str_equal(opinion->verdict, "right"))
        return fail_null(error, ERROR_BAD_REQUEST, "\"verdict\" must be right or wrong");
    if (opinion->comment != NULL && g_utf8_strlen(opinion->comment, -1) > COMMENT_MAX_CHARS)
        return fail_null(error, ERROR_TOO_LARGE, "the comment is longer than the limit of %d characters",
                         COMMENT_MAX_CHARS);
    g_auto(ReviewSubject) subject = { 0 };
    if (!find_subject(services->store, opinion, &subject, error) ||
        !check_rights(services, user, opinion->answer_id, &subject, deadline, error))
        return NULL;

    Asked asked = subject.asked;
    Opinion kept = *opinion;
    /* A form that offers the SQL for editing sends it back even if it was left alone. */
    g_autofree char *before = text_squeeze(asked.sql != NULL ? asked.sql : "");
    g_autofree char *after = text_squeeze(kept.sql != NULL ? kept.sql : "");
    if (*after == '\0' || g_str_equal(before, after))
        kept.sql = NULL;
    if (kept.sql != NULL) {
        const Source *source = validate_sql(services, user, asked.source, kept.sql, deadline, error);
        if (source == NULL)
            return NULL;
        asked.source = source_name(source);
    }
    g_autoptr(json_object) feedback = feedback_add(services->store, &kept, &asked, error);
    return feedback != NULL && cache_generations_follow(services->store, services->shm, error)
               ? g_steal_pointer(&feedback)
               : NULL;
}

static gboolean
check_wording(json_object *feedback, const NewExample *example, GError **error)
{
    g_autofree char *asked = verified_plain_question(json_get_string(feedback, "question"));
    if (*example->key == '\0')
        return fail_with(error, ERROR_BAD_REQUEST, "the question is empty");
    if (g_utf8_strlen(example->question, -1) > QUESTION_MAX_CHARS)
        return fail_with(error, ERROR_TOO_LARGE, "the question is longer than the limit of %d characters",
                         QUESTION_MAX_CHARS);
    if (opens_as_follow_up(example->key) ||
        (!json_get_bool(feedback, "stands_alone") && g_str_equal(asked, example->key)))
        return fail_with(error, ERROR_BAD_REQUEST,
                         "this question leans on what was said before it; reword it so that it stands alone");
    return TRUE;
}

/* SQL whose dates go stale is accepted only if it is the answer's own, whose Query then runs instead. */
static gboolean
check_dates(Services *services, const Source *source, json_object *feedback, NewExample *example,
            GError **error)
{
    const Clock any_day = { .fiscal_start = (int)services->settings->server.fiscal_year_start };
    if (!dated_sql_goes_stale(
            &(DatedSql){ db_dialect(source_pool(source)), example->sql, example->question, any_day }))
        return TRUE;
    g_autofree char *meaning = NULL;
    if (!feedback_meaning(services->store, json_get_string(feedback, "id"), &meaning, error))
        return FALSE;
    const char *answered = json_get_string(feedback, "sql");
    g_autofree char *before = text_squeeze(answered != NULL ? answered : "");
    g_autofree char *after = text_squeeze(example->sql);
    example->keeps_meaning = saved_meaning_is_query(meaning) && g_str_equal(before, after);
    return example->keeps_meaning ||
           fail_with(error, ERROR_BAD_REQUEST,
                     "the question's period moves with today's date, but the SQL's is fixed; name the "
                     "period in the question, or work it out in the SQL");
}

static const char *
first_given(const char *first, const char *second)
{
    return first != NULL ? first : second;
}

const char *
review_proposed_sql(json_object *feedback)
{
    gboolean was_right = g_str_equal(json_get_string(feedback, "verdict"), "right");
    return first_given(json_get_string(feedback, "example_sql"),
                       first_given(json_get_string(feedback, "corrected_sql"),
                                   was_right ? json_get_string(feedback, "sql") : NULL));
}

json_object *
review_approve(Services *services, const Decision *decision, Deadline deadline, GError **error)
{
    g_autoptr(json_object) feedback = feedback_get(services->store, decision->feedback_id, error);
    if (feedback == NULL)
        return NULL;
    const char *proposed =
        first_given(json_get_string(feedback, "example_question"), json_get_string(feedback, "question"));
    g_autofree char *question = text_squeeze(first_given(decision->question, proposed));
    g_autofree char *key = verified_plain_question(question);
    NewExample example = { question, key, first_given(decision->sql, review_proposed_sql(feedback)) };
    if (example.sql == NULL)
        return fail_null(error, ERROR_BAD_REQUEST, "this feedback names no right SQL; give it in \"sql\"");
    if (!check_wording(feedback, &example, error))
        return NULL;

    Source *source = validate_sql(services, decision->reviewer, json_get_string(feedback, "source"),
                                  example.sql, deadline, error);
    if (source == NULL || !check_dates(services, source, feedback, &example, error))
        return NULL;
    example.source = source_name(source);
    if (!feedback_approve(services->store, decision->feedback_id, decision->reviewer.name, &example, error))
        return NULL;
    source_relearn(source);
    return feedback_get(services->store, decision->feedback_id, error);
}

json_object *
review_dismiss(Services *services, const Decision *decision, GError **error)
{
    return feedback_move(services->store, decision->feedback_id, decision->reviewer.name, "open", "dismissed",
                         error);
}

json_object *
review_retire(Services *services, const Decision *decision, GError **error)
{
    json_object *feedback = feedback_move(services->store, decision->feedback_id, decision->reviewer.name,
                                          "approved", "retired", error);
    Source *source = feedback != NULL ? catalog_find_unrestricted(services->catalog,
                                                                  json_get_string(feedback, "source"), NULL)
                                      : NULL;
    if (source != NULL)
        source_relearn(source);
    return feedback;
}
