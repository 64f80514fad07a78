#include "catalog/share/share.h"
#include "pipeline/intent/choose.h"
#include "pipeline/intent/classify.h"
#include "pipeline/intent/reply.h"
#include "pipeline/intent/strategy.h"
#include "pipeline/stages.h"
#include "pipeline/values/look_up.h"

gboolean
stage_intent(Run *run, GError **error)
{
    run->intent = intent_classify(run->question_asked->question, run->question_asked->earlier != NULL);
    if (run->intent.type == INTENT_SMALL_TALK)
        reply_to_small_talk(run);
    else if (run->intent.type == INTENT_WRITE)
        run_conclude(run, ANSWER_REFUSED,
                     "Sorry, I can only read data, never change it. I can show you the rows concerned.");
    else if (run->source == NULL && !intent_choose_source(run, error))
        return FALSE;
    if (run->concluded)
        return TRUE;

    if (run->intent.type == INTENT_HELP)
        reply_with_help(run);
    else if (run->intent.type == INTENT_SCHEMA)
        reply_about_schema(run);
    if (run->concluded)
        return TRUE;

    values_look_up(run);
    if (run->question_asked->earlier != NULL)
        run->intent = (Intent){ INTENT_FOLLOW_UP, 0.8, "changes the question before it" };
    else if (run->intent.type != INTENT_DATA)
        run->intent = (Intent){ INTENT_DATA, 0.6, "worded like a question about the tables, but names none" };
    if (run->question_asked->asked->summary && !share_allows(run_share(run), CONTENT_ROWS))
        run_note(run, "No summary was written: this source does not share its rows with a model.");
    return strategy_choose(run, error);
}
