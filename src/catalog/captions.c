#include "catalog/captions.h"

#include "base/array.h"
#include "base/template.h"
#include "base/text.h"
#include "catalog/joins.h"
#include "catalog/pattern.h"
#include "catalog/phrases.h"

#define CALLS_AT_ONCE 4
#define TOKENS_PER_REPLY_LINE 32
#define INSTRUCTION_TOKENS 256
#define MAX_CAPTION_CHARS 300
#define MAX_EXAMPLES 5
#define MAX_EXAMPLE_CHARS 40

/* A table or a column. */
typedef struct {
    char *name;
    char *facts;
    char **description;
} Subject;

typedef struct {
    GPtrArray *subjects; /* Subject */
    guint prompt_tokens;
    GString *prompt;
    ModelCall call;
} Batch;

static void
subject_free(gpointer data)
{
    Subject *subject = data;
    g_free(subject->name);
    g_free(subject->facts);
    g_free(subject);
}

static void
batch_free(gpointer data)
{
    Batch *batch = data;
    g_ptr_array_unref(batch->subjects);
    g_string_free(batch->prompt, TRUE);
    model_call_clear(&batch->call);
    g_free(batch);
}

static char *
column_facts(const Column *column, Share share)
{
    g_autoptr(GString) facts = g_string_new(*column->type_name != '\0' ? column->type_name : "column");
    const ForeignKey *key = joins_key_from(column);
    if (array_has(column->table->primary_key, column))
        g_string_append(facts, ", primary key");
    if (key != NULL)
        g_string_append_printf(facts, ", references %s", key->to->display);
    for (guint i = 0; share != SHARE_SCHEMA && i < MIN(column->examples->len, MAX_EXAMPLES); i++) {
        g_autofree char *value = text_shorten(column->examples->pdata[i], MAX_EXAMPLE_CHARS);
        g_string_append_printf(facts, "%s'%s'", i == 0 ? ", such as " : ", ", value);
    }
    return text_squeeze(facts->str);
}

/* Takes `name` and `facts`. A batch ends where its reply or its prompt would grow too long. */
static void
add_subject(GPtrArray *batches, const ModelSettings *model, char *name, char *facts, char **description)
{
    guint tokens = model_estimate_tokens(name) + model_estimate_tokens(facts) +
                   (*description != NULL ? model_estimate_tokens(*description) : 0);
    Batch *batch = batches->len > 0 ? batches->pdata[batches->len - 1] : NULL;
    if (batch == NULL || (batch->subjects->len + 1) * TOKENS_PER_REPLY_LINE > model->reply_tokens ||
        batch->prompt_tokens + tokens + model->reply_tokens > model->context_tokens) {
        batch = g_new(Batch, 1);
        *batch =
            (Batch){ g_ptr_array_new_with_free_func(subject_free), INSTRUCTION_TOKENS, g_string_new(NULL) };
        g_ptr_array_add(batches, batch);
    }
    batch->prompt_tokens += tokens;
    g_ptr_array_add(batch->subjects, g_memdup2(&(Subject){ name, facts, description }, sizeof(Subject)));
}

static GPtrArray *
make_batches(const Registry *registry, const ModelSettings *model)
{
    GPtrArray *batches = g_ptr_array_new_with_free_func(batch_free);
    FOR_EACH (Table, table, registry->schema->tables) {
        gboolean complete = table->description != NULL;
        FOR_EACH (const Column, column, table->columns)
            complete = complete && column->description != NULL;
        if (complete)
            continue;
        add_subject(batches, model, g_strdup(table->display), g_strdup("table"), &table->description);
        FOR_EACH (Column, column, table->columns)
            add_subject(batches, model, g_strconcat(table->display, ".", column->name, NULL),
                        column_facts(column, registry->source->share), &column->description);
    }
    return batches;
}

/* FALSE if all that it holds is described already. */
static gboolean
write_prompt(Batch *batch)
{
    g_autoptr(json_object) data = json_object_new_object();
    json_object *subjects = json_add_array(data, "subjects");
    gboolean wanted = FALSE;
    FOR_EACH (const Subject, subject, batch->subjects) {
        json_object *entry = json_push_object(subjects);
        json_set_string(entry, "name", subject->name);
        json_set_string(entry, "facts", subject->facts);
        json_set_string(entry, "description", *subject->description);
        wanted = wanted || *subject->description == NULL;
    }
    return wanted && template_render("prompts/draft_user.cs", TEMPLATE_TEXT, data, batch->prompt, NULL);
}

/* A model's words must not hide a column, or give it a role, when the draft is read back. */
static gboolean
take_caption(const Subject *subject, const char *text)
{
    g_autoptr(GPtrArray) roles = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *caption = text_shorten(text, MAX_CAPTION_CHARS);
    g_autofree char *harmless = phrases_take_roles(caption, roles);
    if (roles->len == 0)
        phrases_append(subject->description, harmless);
    return *subject->description != NULL;
}

static gboolean
read_reply(const Batch *batch)
{
    static Pattern decoration = { "(?m)^\\s*(?:[-*]|\\d+\\.)\\s+|`|\\*\\*" };
    static Pattern caption = { "^(?: \\([^:]*\\))?\\s*:\\s*(.+)" };
    g_autofree char *reply = pattern_replace(&decoration, batch->call.text, "");
    g_auto(GStrv) lines = g_strsplit(reply, "\n", -1);
    gboolean usable = FALSE;
    FOR_EACH (const Subject, subject, batch->subjects) {
        gsize length = strlen(subject->name);
        for (GStrv line = lines; *line != NULL && *subject->description == NULL; line++) {
            g_auto(GStrv) parts = g_ascii_strncasecmp(*line, subject->name, length) == 0
                                      ? pattern_groups(&caption, *line + length)
                                      : NULL;
            usable = (parts != NULL && take_caption(subject, parts[1])) || usable;
        }
    }
    return usable;
}

/* FALSE if the model cannot be reached. */
static gboolean
settle_batch(const Batch *batch, GPtrArray *warnings)
{
    const GError *error = batch->call.error;
    if (error == NULL && read_reply(batch))
        return TRUE;
    const Subject *first = batch->subjects->pdata[0];
    const Subject *last = batch->subjects->pdata[batch->subjects->len - 1];
    g_ptr_array_add(warnings,
                    g_strdup_printf("no descriptions for %s to %s: %s", first->name, last->name,
                                    error != NULL ? error->message : "the model's reply holds none"));
    return error == NULL || error_is(error, ERROR_MODEL_REPLY) || error_is(error, ERROR_MODEL_CONTEXT);
}

static gboolean
run_wave(Batch *const *batches, gsize count, const DraftOptions *options, Deadline deadline)
{
    ModelCall *calls[CALLS_AT_ONCE];
    for (gsize i = 0; i < count; i++)
        calls[i] = &batches[i]->call;
    model_call_all(options->client, calls, count, deadline);
    gboolean reachable = TRUE;
    for (gsize i = 0; i < count; i++)
        reachable = settle_batch(batches[i], options->warnings) && reachable;
    return reachable;
}

void
captions_fill(Registry *registry, const DraftOptions *options, Deadline deadline)
{
    char run_id[ID_LENGTH + 1];
    text_new_id(run_id);
    g_autoptr(json_object) nothing = json_object_new_object();
    g_autoptr(GString) system = g_string_new(NULL);
    template_render("prompts/draft_system.cs", TEMPLATE_TEXT, nothing, system, NULL);

    g_autoptr(GPtrArray) batches = make_batches(registry, options->model);
    g_autoptr(GPtrArray) due = g_ptr_array_new();
    FOR_EACH (Batch, batch, batches) {
        if (!write_prompt(batch))
            continue;
        batch->call = (ModelCall){ .model = options->model,
                                   .run_id = run_id,
                                   .step = "draft",
                                   .system = system->str,
                                   .user = batch->prompt->str };
        g_ptr_array_add(due, batch);
    }

    for (gsize done = 0; done < due->len; done += CALLS_AT_ONCE) {
        if (options->progress != NULL)
            options->progress->report(options->progress->data, "Describing", done, due->len);
        gsize count = MIN(CALLS_AT_ONCE, due->len - done);
        if (!run_wave((Batch *const *)due->pdata + done, count, options, deadline) &&
            done + count < due->len) {
            g_ptr_array_add(options->warnings,
                            g_strdup("the model was not asked about the remaining tables"));
            return;
        }
    }
}
