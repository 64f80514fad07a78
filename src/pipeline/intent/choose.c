#include "pipeline/intent/choose.h"

#include "base/array.h"

#define CLEAR_LEAD 0.15
#define MOST_CHOICES 8
/* A source that is slow to describe itself must not hold up a question about another. */
#define SECONDS_PER_SOURCE 5

typedef struct {
    Source *source;
    Registry *registry;
    double affinity;
} SourceFit;

static void
fit_clear(gpointer fit)
{
    g_clear_pointer(&((SourceFit *)fit)->registry, registry_unref);
}

static int
better_first(gconstpointer a, gconstpointer b)
{
    double difference = ((const SourceFit *)b)->affinity - ((const SourceFit *)a)->affinity;
    return (difference > 0) - (difference < 0);
}

/* Fails only if no source can be read. */
static GArray *
rank_sources(Run *run, GError **error)
{
    g_autoptr(GArray) fits = g_array_new(FALSE, FALSE, sizeof(SourceFit));
    g_array_set_clear_func(fits, fit_clear);
    g_autoptr(GError) failure = NULL;
    const LinkOptions options = { .max_tables = USUAL_MAX_TABLES };

    g_autoptr(GPtrArray) sources =
        catalog_open_configured(run->services->catalog, run->question_asked->asked->user);
    FOR_EACH (Source, source, sources) {
        g_clear_error(&failure);
        SourceFit fit = { source,
                          source_registry(source,
                                          deadline_within(run->question_asked->deadline, SECONDS_PER_SOURCE),
                                          &failure) };
        if (fit.registry == NULL) {
            run_note(run, "The source %s could not be reached, so it was not considered.",
                     source_name(source));
            continue;
        }
        g_autoptr(Link) link = link_question(fit.registry, run->question_asked->utterance, &options);
        fit.affinity = link->affinity;
        g_array_append_val(fits, fit);
    }
    if (fits->len == 0) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return NULL;
    }
    g_array_sort(fits, better_first);
    return g_steal_pointer(&fits);
}

gboolean
intent_choose_source(Run *run, GError **error)
{
    g_autoptr(GArray) ranked = rank_sources(run, error);
    if (ranked == NULL)
        return FALSE;

    SourceFit *fits = (SourceFit *)ranked->data;
    if (fits[0].affinity - (ranked->len > 1 ? fits[1].affinity : 0) >= CLEAR_LEAD) {
        run->source = fits[0].source;
        run->registry = g_steal_pointer(&fits[0].registry);
        trace_note(&run->trace, "Chose the source %s, which fits the question best.",
                   source_name(run->source));
        return TRUE;
    }
    for (guint i = 0; i < MIN(ranked->len, MOST_CHOICES) && fits[0].affinity - fits[i].affinity < CLEAR_LEAD;
         i++)
        run_add_choice(run, source_name(fits[i].source), run->question_asked->question, fits[i].source);
    run_conclude(run, ANSWER_CLARIFY, "Which source do you mean?");
    return TRUE;
}
