#include "chat/memory.h"

#include "base/array.h"
#include "base/regex.h"
#include "chat/forget.h"
#include "chat/topics.h"
#include "pipeline/pipeline.h"
#include "store/chat/facts.h"

#define FACTS_RECITED 20

static void say(GString *reply, const char *format, ...) G_GNUC_PRINTF(2, 3);

static void
say(GString *reply, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(g_string_append(reply, reply->len > 0 ? " " : ""), format, arguments);
    va_end(arguments);
}

/* An array of {id, text}, newest first. */
static json_object *
load_facts(const Memory *memory, GError **error)
{
    g_autoptr(json_object) list = facts_list(memory->services->store, memory->user, error);
    return json_object_get(json_get(list, "facts"));
}

static const char *
text_at(json_object *facts, gsize index)
{
    return json_get_string(json_at(facts, index), "text");
}

static gboolean
tell_one(const Memory *memory, const char *text, GString *reply, GError **error)
{
    g_autoptr(Fact) fact = fact_read(text);
    if (*fact->text == '\0')
        return fail_with(error, ERROR_BAD_REQUEST,
                         "say what to remember, as in \"remember that my region is north\"");
    if (g_utf8_strlen(fact->text, -1) > FACT_MAX_CHARS)
        return fail_with(error, ERROR_TOO_LARGE,
                         "a fact is longer than the limit of %d characters; tell it in parts",
                         FACT_MAX_CHARS);
    gboolean kept = FALSE;
    g_autofree char *replaced = NULL;
    if (!fact_put(memory->services->store, memory->user, &(NewFact){ fact->subject, fact->text, "told", 0 },
                  &kept, &replaced, error))
        return FALSE;
    say(reply, "I will remember: %s.", fact->text);
    if (replaced != NULL && !g_str_equal(replaced, fact->text))
        say(reply, "That replaces: %s.", replaced);
    if (!memory->has_model && fact->kind != FACT_ALIAS)
        say(reply, "It takes a model to apply that, and none is set yet.");
    return TRUE;
}

gboolean
memory_tell(const Memory *memory, const GPtrArray *told, GString *reply, GError **error)
{
    g_autoptr(StoreTransaction) transaction = store_begin(memory->services->store, error);
    if (transaction == NULL)
        return FALSE;
    FOR_EACH (const char, text, told) {
        if (!tell_one(memory, text, reply, error))
            return FALSE;
    }
    return store_commit(transaction, error);
}

/* The facts on the subject of `what`, or else those that have all of its topics. */
static GPtrArray *
facts_meant(json_object *facts, const char *what)
{
    g_autoptr(Fact) named = fact_read(what);
    g_autoptr(GPtrArray) topics = topics_of(what);
    GPtrArray *meant = g_ptr_array_new();
    for (gsize i = 0; i < json_length(facts); i++) {
        g_autoptr(Fact) fact = fact_read(text_at(facts, i));
        g_autoptr(GPtrArray) held = topics_of(fact->text);
        gboolean is_named = g_str_equal(fact->subject, named->subject);
        if (is_named)
            g_ptr_array_set_size(meant, 0);
        if (is_named || (topics->len > 0 && topics_shared(topics, held) == topics->len))
            g_ptr_array_add(meant, json_at(facts, i));
        if (is_named)
            break;
    }
    return meant;
}

gboolean
memory_forget(const Memory *memory, const char *what, GString *reply, GPtrArray *suggestions, GError **error)
{
    static Regex everything = REGEX("^(?:everything|all(?: (?:my |the )?facts)?)"
                                    "(?: (?:that )?(?:you (?:know|remember)|i(?: have|['’]ve)? told you))?"
                                    "(?: about me)?$");
    static Regex vague = REGEX("^(?:it|this|)$");
    if (regex_matches(&everything, what)) {
        say(reply, "I have forgotten all that you asked me to remember.");
        return forget_facts(memory->services, memory->user, NULL, error);
    }
    g_autoptr(json_object) facts = load_facts(memory, error);
    if (facts == NULL)
        return FALSE;
    g_autoptr(GPtrArray) meant = facts_meant(facts, what);
    if (meant->len == 1) {
        say(reply, "I have forgotten: %s.", json_get_string(meant->pdata[0], "text"));
        return forget_facts(memory->services, memory->user, json_get_string(meant->pdata[0], "id"), error);
    }

    /* "Forget it" mostly means "never mind", so delete nothing, and only offer to forget the newest fact. */
    if (regex_matches(&vague, what)) {
        say(reply, "All right. What I remember stays as it is, unless you name what to forget.");
        if (json_length(facts) > 0)
            g_ptr_array_add(meant, json_at(facts, 0));
    } else if (meant->len > 1) {
        say(reply, "That fits %u facts. Which shall I forget?", meant->len);
    }
    for (guint i = 0; i < MIN(meant->len, FACTS_PER_QUESTION); i++)
        g_ptr_array_add(suggestions,
                        g_strconcat("Forget that ", json_get_string(meant->pdata[i], "text"), NULL));
    return TRUE;
}

gboolean
memory_recite(const Memory *memory, GString *reply, GError **error)
{
    g_autoptr(json_object) facts = load_facts(memory, error);
    if (facts == NULL)
        return FALSE;
    gsize count = json_length(facts);
    say(reply,
        count > 0 ? "You have told me:" : "Nothing yet. Start a message with \"remember that\" to tell me.");
    for (gsize i = 0; i < MIN(count, FACTS_RECITED); i++)
        say(reply, "%s%c", text_at(facts, i), i + 1 < MIN(count, FACTS_RECITED) ? ';' : '.');
    if (count > FACTS_RECITED)
        say(reply, "Your list of facts has %zu more.", count - FACTS_RECITED);
    return TRUE;
}

/*
 * Whether an alias is safe to replace without a model. "My region" always is. "Revenue" may be part of "gross
 * revenue", so if there is a model, that decides.
 */
static gboolean
code_may_apply(const Fact *fact, gboolean has_model)
{
    static Regex possessive = REGEX("^(?:my|our) ");
    return fact->kind == FACT_ALIAS && (!has_model || regex_matches(&possessive, fact->phrase));
}

/* So that "my region manager" goes before "my region". */
static int
longer_phrase_first(gconstpointer a, gconstpointer b)
{
    const char *first = (*(const Fact *const *)a)->phrase;
    const char *second = (*(const Fact *const *)b)->phrase;
    return (second != NULL ? (int)strlen(second) : 0) - (first != NULL ? (int)strlen(first) : 0);
}

static GPtrArray *
read_facts(json_object *stored)
{
    GPtrArray *facts = g_ptr_array_new_with_free_func((GDestroyNotify)fact_free);
    for (gsize i = 0; i < json_length(stored); i++)
        g_ptr_array_add(facts, fact_read(text_at(stored, i)));
    return facts;
}

static void
apply_aliases(const GPtrArray *facts, gboolean has_model, Recollection *recollection)
{
    g_autoptr(GPtrArray) topics = topics_of(recollection->question);
    g_autoptr(GPtrArray) aliases = g_ptr_array_new();
    FOR_EACH (Fact, fact, facts) {
        if (code_may_apply(fact, has_model) && fact_bears_on(fact, recollection->question, topics))
            g_ptr_array_add(aliases, fact);
    }
    g_ptr_array_sort(aliases, longer_phrase_first);
    for (guint i = 0; i < MIN(aliases->len, FACTS_PER_QUESTION); i++) {
        const Fact *alias = aliases->pdata[i];
        g_autofree char *rewritten = fact_apply(alias, recollection->question);
        if (rewritten == NULL || g_utf8_strlen(rewritten, -1) > QUESTION_MAX_CHARS)
            continue;
        g_free(recollection->question);
        recollection->question = g_steal_pointer(&rewritten);
        g_ptr_array_add(recollection->applied, g_strdup(alias->text));
    }
}

static GString *
origins_of(const Recollection *recollection, json_object *stored, const GPtrArray *facts)
{
    GString *origins = g_string_new(NULL);
    for (guint i = 0; i < facts->len; i++) {
        const char *text = ((const Fact *)facts->pdata[i])->text;
        const char *id = json_get_string(json_at(stored, i), "id");
        if (array_has_text(recollection->applied, text))
            origins_append(origins, id, REACH_QUESTION);
        else if (array_has_text(recollection->facts, text))
            origins_append(origins, id, REACH_PROMPTS);
    }
    return origins;
}

gboolean
memory_recall(const Memory *memory, const char *question, Recollection *recollection, GError **error)
{
    g_autoptr(json_object) stored = load_facts(memory, error);
    if (stored == NULL)
        return FALSE;
    *recollection = (Recollection){ g_strdup(question), g_ptr_array_new_with_free_func(g_free),
                                    g_ptr_array_new_with_free_func(g_free) };
    g_autoptr(GPtrArray) facts = read_facts(stored);
    apply_aliases(facts, memory->has_model, recollection);

    g_autoptr(GPtrArray) topics = topics_of(recollection->question);
    FOR_EACH (const Fact, fact, facts) {
        if (recollection->facts->len < FACTS_PER_QUESTION &&
            fact_bears_on(fact, recollection->question, topics) &&
            !array_has_text(recollection->applied, fact->text))
            g_ptr_array_add(recollection->facts, g_strdup(fact->text));
    }
    recollection->origins = origins_of(recollection, stored, facts);
    return TRUE;
}

void
recollection_clear(Recollection *recollection)
{
    g_free(recollection->question);
    g_clear_pointer(&recollection->applied, g_ptr_array_unref);
    g_clear_pointer(&recollection->facts, g_ptr_array_unref);
    if (recollection->origins != NULL)
        g_string_free(recollection->origins, TRUE);
}
