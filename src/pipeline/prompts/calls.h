/* How a run calls models: prompts from templates, a cap on calls, and no second try of one that is down. */
#pragma once

#include "catalog/share/call.h"
#include "model/sizes.h"
#include "pipeline/run.h"

/*
 * As share_call_new(), with the source's `share`. It adds `question`, `hint`, `facts`, `earlier`, `dialect`
 * and, if it matters, `today` to `data`. The steps "generate" and "repair" also get `looks`.
 */
Call *call_new(const Run *run, const ModelSettings *model, const char *step, const char *template,
               json_object *data);

/*
 * Makes the Calls in parallel, and adds them to the trace. One whose reply asks for a look is made again with
 * what the look found, and holds the last reply.
 */
void calls_make(Run *run, const GPtrArray *calls);
void call_make(Run *run, Call *call);

/*
 * Whether the user's token budget kept the run from calling models. Its outcome must then not be given to
 * others.
 */
gboolean calls_were_withheld(const Run *run);

/* How many more calls the cap and the deadline allow. */
guint calls_left(const Run *run);

gboolean model_is_up(const Run *run, const ModelSettings *model);

/* The first of the level's models that is up, or NULL. */
const ModelSettings *level_model(const Run *run, Level level);

ModelSizes calls_sizes(const Run *run, const ModelSettings *model);

/* The tokens that `model` has left for schema, rows and the like, after the reply and `taken`. */
guint prompt_room(const Run *run, const ModelSettings *model, guint taken);

/* The tokens that a first prompt leaves free for the looks and failed attempts of later ones. */
guint prompt_reserve(const Run *run, const ModelSettings *model);

/* One call for a step that the run can do without. NULL, with a note in the trace, if it gave no text. */
char *call_optional(Run *run, const ModelSettings *model, const char *step, const char *template,
                    json_object *data);

/*
 * The run's embedding model; `model` is NULL if none is set. Its calls are traced and priced, but count
 * against no cap or budget.
 */
Embedder calls_embedder(Run *run);
