#include "catalog/draft/model_descriptions.h"

#include "base/array.h"
#include "base/regex.h"
#include "base/text.h"
#include "catalog/joins.h"
#include "catalog/share/call.h"
#include "knowledge/phrases.h"
#include "model/sizes.h"

#define CALLS_AT_ONCE 4
/* The rest of a longer reply is left for reasoning. */
#define MOST_TOKENS_OF_LINES 2048
#define TOKENS_PER_REPLY_LINE 32
#define INSTRUCTION_TOKENS 256
#define MAX_DESCRIPTION_CHARS 300
#define MAX_EXAMPLES 5

/* A table or a column. */
typedef struct {
    char *name;
    char *facts;
    char *categories; /* or NULL */
    char **description;
} DescribedPart;

typedef struct {
    GPtrArray *subjects; /* DescribedPart */
    guint prompt_tokens;
    Call *call; /* NULL if it needs none */
} DescriptionBatch;

static void
subject_free(gpointer data)
{
    DescribedPart *subject = data;
    g_free(subject->name);
    g_free(subject->facts);
    g_free(subject->categories);
    g_free(subject);
}

static void
batch_free(gpointer data)
{
    DescriptionBatch *batch = data;
    g_ptr_array_unref(batch->subjects);
    g_clear_pointer(&batch->call, call_free);
    g_free(batch);
}

static char *
column_facts(const Column *column)
{
    g_autoptr(GString) facts = g_string_new(*column->type_name != '\0' ? column->type_name : "column");
    const ForeignKey *key = joins_key_from(column);
    if (array_has(column->table->primary_key, column))
        g_string_append(facts, ", primary key");
    if (key != NULL)
        g_string_append_printf(facts, ", references %s", key->to->display);
    return text_squeeze(facts->str);
}

/* NULL if it has none, or if it is described already and so needs none. */
static char *
column_categories(const Registry *registry, const Column *column)
{
    g_autoptr(GPtrArray) values = share_categories(registry->source->share, registry, column);
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; column->description == NULL && i < MIN(values->len, MAX_EXAMPLES); i++)
        g_string_append_printf(list, "%s'%s'", i > 0 ? ", " : "", (const char *)values->pdata[i]);
    return list->len > 0 ? text_squeeze(list->str) : NULL;
}

/* Takes the subject's texts. A batch ends where its reply or its prompt would grow too long. */
static void
add_subject(GPtrArray *batches, ModelSizes sizes, DescribedPart subject)
{
    const char *texts[] = { subject.name, subject.facts, subject.categories, *subject.description };
    guint tokens = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        tokens += texts[i] != NULL ? model_estimate_tokens(texts[i]) : 0;
    DescriptionBatch *batch = batches->len > 0 ? batches->pdata[batches->len - 1] : NULL;
    if (batch == NULL ||
        (batch->subjects->len + 1) * TOKENS_PER_REPLY_LINE > MIN(sizes.reply, MOST_TOKENS_OF_LINES) ||
        batch->prompt_tokens + tokens + sizes.reply > sizes.context) {
        batch = g_new(DescriptionBatch, 1);
        *batch = (DescriptionBatch){ g_ptr_array_new_with_free_func(subject_free), INSTRUCTION_TOKENS };
        g_ptr_array_add(batches, batch);
    }
    batch->prompt_tokens += tokens;
    g_ptr_array_add(batch->subjects, g_memdup2(&subject, sizeof subject));
}

static GPtrArray *
make_batches(const Registry *registry, ModelSizes sizes)
{
    GPtrArray *batches = g_ptr_array_new_with_free_func(batch_free);
    FOR_EACH (Table, table, registry->schema->tables) {
        gboolean complete = table->description != NULL;
        FOR_EACH (const Column, column, table->columns)
            complete = complete && column->description != NULL;
        if (complete)
            continue;
        add_subject(
            batches, sizes,
            (DescribedPart){ g_strdup(table->display), g_strdup("table"), NULL, &table->description });
        FOR_EACH (Column, column, table->columns)
            add_subject(batches, sizes,
                        (DescribedPart){ g_strconcat(table->display, ".", column->name, NULL),
                                         column_facts(column), column_categories(registry, column),
                                         &column->description });
    }
    return batches;
}

/* NULL if all that it holds is described already. */
static Call *
batch_call(const DescriptionBatch *batch, const Registry *registry, ModelCall head)
{
    g_autoptr(json_object) data = json_object_new_object();
    json_object *subjects = json_add_array(data, "subjects");
    gboolean wanted = FALSE;
    FOR_EACH (const DescribedPart, subject, batch->subjects) {
        json_object *entry = json_push_object(subjects);
        json_set_string(entry, "name", subject->name);
        json_set_string(entry, "facts", subject->facts);
        json_set_string(entry, "categories", subject->categories);
        json_set_string(entry, "description", *subject->description);
        wanted = wanted || *subject->description == NULL;
    }
    return wanted ? share_call_new(registry->source->share, registry->schema->dialect, "draft.cs", data, head)
                  : NULL;
}

/* A model's words must not hide a column, or give it a role, when the draft is read back. */
static gboolean
take_description(const DescribedPart *subject, const char *text)
{
    g_autoptr(GPtrArray) roles = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *description = text_shorten(text, MAX_DESCRIPTION_CHARS);
    g_autofree char *harmless = phrases_take_roles(description, roles);
    if (roles->len == 0)
        phrases_append(subject->description, harmless);
    return *subject->description != NULL;
}

static gboolean
read_reply(const DescriptionBatch *batch)
{
    static Regex decoration = REGEX("(?m)^\\s*(?:[-*]|\\d+\\.)\\s+|`|\\*\\*");
    static Regex description = REGEX("^(?: \\([^:]*\\))?\\s*:\\s*(.+)");
    g_autofree char *reply = regex_replace(&decoration, batch->call->model_call.text, "");
    g_auto(GStrv) lines = g_strsplit(reply, "\n", -1);
    gboolean usable = FALSE;
    FOR_EACH (const DescribedPart, subject, batch->subjects) {
        gsize length = strlen(subject->name);
        for (GStrv line = lines; *line != NULL && *subject->description == NULL; line++) {
            g_auto(GStrv) parts = g_ascii_strncasecmp(*line, subject->name, length) == 0
                                      ? regex_groups(&description, *line + length)
                                      : NULL;
            usable = (parts != NULL && take_description(subject, parts[1])) || usable;
        }
    }
    return usable;
}

/* Takes the descriptions from a batch's reply, or adds a warning. FALSE if the model cannot be reached. */
static gboolean
finish_batch(const DescriptionBatch *batch, GPtrArray *warnings)
{
    const GError *error = batch->call->model_call.error;
    if (error == NULL && read_reply(batch))
        return TRUE;
    const DescribedPart *first = batch->subjects->pdata[0];
    const DescribedPart *last = batch->subjects->pdata[batch->subjects->len - 1];
    g_ptr_array_add(warnings,
                    g_strdup_printf("no descriptions for %s to %s: %s", first->name, last->name,
                                    error != NULL ? error->message : "the model's reply holds none"));
    return error == NULL || error_is(error, ERROR_MODEL_REPLY) || error_is(error, ERROR_MODEL_CONTEXT);
}

static gboolean
run_wave(DescriptionBatch *const *batches, gsize count, const DraftOptions *options, Deadline deadline)
{
    ModelCall *calls[CALLS_AT_ONCE];
    for (gsize i = 0; i < count; i++)
        calls[i] = &batches[i]->call->model_call;
    model_call_all(options->client, calls, count, deadline);
    gboolean reachable = TRUE;
    for (gsize i = 0; i < count; i++)
        reachable = finish_batch(batches[i], options->warnings) && reachable;
    return reachable;
}

void
model_descriptions_fill(Registry *registry, const DraftOptions *options, Deadline deadline)
{
    char run_id[ID_LENGTH + 1];
    text_new_id(run_id);
    const ModelCall head = { .model = options->model, .run_id = run_id, .step = "draft" };

    g_autoptr(GPtrArray) batches =
        make_batches(registry, model_sizes_ask(options->client, options->model, deadline));
    g_autoptr(GPtrArray) due = g_ptr_array_new();
    FOR_EACH (DescriptionBatch, batch, batches) {
        batch->call = batch_call(batch, registry, head);
        if (batch->call != NULL && batch->call->model_call.error != NULL)
            finish_batch(batch, options->warnings);
        else if (batch->call != NULL)
            g_ptr_array_add(due, batch);
    }

    for (gsize done = 0; done < due->len; done += CALLS_AT_ONCE) {
        if (options->progress != NULL)
            options->progress->report(options->progress->data, "Describing", done, due->len);
        gsize count = MIN(CALLS_AT_ONCE, due->len - done);
        if (!run_wave((DescriptionBatch *const *)due->pdata + done, count, options, deadline) &&
            done + count < due->len) {
            g_ptr_array_add(options->warnings,
                            g_strdup("the model was not asked about the remaining tables"));
            return;
        }
    }
}
