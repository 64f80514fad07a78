#include "base/array.h"
#include "cli/check/checkup.h"
#include "model/offers.h"
#include "model/sizes.h"

#define NEWEST_OFFERS 8
#define REPLY_PER_EASY_REASONING 4

/* It is like a real question, so that a model that reasons does so here too. Returns whether it replied. */
static gboolean
try_chat_model(Checkup *checkup, const ModelSettings *model)
{
    static const char *const origins[] = {
        [SIZE_ASSUMED] = "assumed", [SIZE_TOLD] = "as its server says", [SIZE_SET] = "as set"
    };
    g_auto(ModelCall) call = {
        .model = model,
        .run_id = "check",
        .step = "check",
        .system = "Reply with only a SQL query. The table is orders(customer, placed_on, total).",
        .user = "Which customer spent the most in 2024?"
    };
    if (!model_call(checkup->services->models, &call, DEADLINE_NONE)) {
        checkup_report(checkup, FINDING_FAILURE, "model %s: %s", model->head.name, call.error->message);
        return FALSE;
    }
    ModelSizes sizes = model_sizes(checkup->services->models, model);
    checkup_report(checkup, FINDING_OK, "model %s: replied in %.0f ms; context %u tokens (%s), reply %u",
                   model->head.name, call.ms, sizes.context, origins[sizes.origin],
                   call.was_raised ? model_raised_limit(sizes, &call) : sizes.reply);
    if (!call.was_raised && call.tokens_reasoning > sizes.reply / REPLY_PER_EASY_REASONING)
        checkup_report(
            checkup, FINDING_WARNING,
            "model %s: it reasoned for %u tokens on an easy question, so a hard one may be cut; raise "
            "reply_tokens, or lower reasoning_effort",
            model->head.name, call.tokens_reasoning);
    return TRUE;
}

static void
check_offer(Checkup *checkup, const ModelSettings *model, const ModelOffer *offer)
{
    model_sizes_learn(checkup->services->models, model, offer->context, offer->most_reply);
    if (offer->retirement != NULL)
        checkup_report(checkup, FINDING_WARNING, "model %s: %s is to be retired%s%s; choose another name",
                       model->head.name, offer->name, *offer->retirement != '\0' ? " on " : "",
                       offer->retirement);
    if (offer->context > 0 && model->context_tokens > offer->context)
        checkup_report(checkup, FINDING_WARNING,
                       "model %s: its server takes only %u tokens; remove context_tokens", model->head.name,
                       offer->context);
}

static void
check_chat_model(Checkup *checkup, const ModelSettings *model)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) offers = offers_fetch(checkup->services->models, model,
                                               deadline_within(DEADLINE_NONE, OFFERS_SECONDS), &error);
    if (g_str_equal(model->name, UNCHOSEN_MODEL)) {
        g_autofree char *names = offers != NULL ? offers_list(offers, G_MAXUINT) : NULL;
        checkup_report(checkup, FINDING_FAILURE, "model %s: choose a name. %s %s", model->head.name,
                       offers != NULL ? "Its server offers:" : "None can be listed:",
                       offers != NULL ? names : error->message);
        return;
    }
    const ModelOffer *offer = offers != NULL ? offers_find(offers, model->name) : NULL;
    if (offer != NULL)
        check_offer(checkup, model, offer);
    gboolean replied = try_chat_model(checkup, model);
    if (offers == NULL || offers->len == 0)
        return;
    gboolean is_wrong = !replied && offer == NULL;
    g_autofree char *names = offers_list(offers, is_wrong ? G_MAXUINT : NEWEST_OFFERS);
    checkup_report(checkup, is_wrong ? FINDING_FAILURE : FINDING_OK, "model %s: its server offers%s: %s",
                   model->head.name, is_wrong ? " only other names" : "", names);
}

static void
check_embedding_model(Checkup *checkup, const ModelSettings *model)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    g_ptr_array_add(texts, "A test.");
    g_autoptr(Embeddings) embeddings =
        model_embed(checkup->services->models, model, "check", texts, DEADLINE_NONE, &error);
    if (embeddings != NULL)
        checkup_report(checkup, FINDING_OK, "model %s: vectors of %zu dimensions", model->head.name,
                       embeddings->dimensions);
    else
        checkup_report(checkup, FINDING_FAILURE, "model %s: %s", model->head.name, error->message);
}

void
check_models(Checkup *checkup)
{
    const Settings *settings = checkup->services->settings;
    FOR_EACH (const ModelSettings, model, settings->models) {
        if (model == settings->pipeline.embedding_model)
            check_embedding_model(checkup, model);
        else
            check_chat_model(checkup, model);
    }
    if (settings->levels[LEVEL_BASIC].models->len > 0)
        return;
    if (settings->pipeline.planner == PLANNER_OFF)
        checkup_report(checkup, FINDING_FAILURE,
                       "nothing can write SQL: add a [model], or drop \"planner = off\"");
    else
        checkup_report(checkup, FINDING_OK, "no model: the built-in planner answers");
}
