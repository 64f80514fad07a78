#include "pipeline/retrieve/compose.h"

#include "base/array.h"
#include "base/regex.h"
#include "pipeline/answer/figures.h"
#include "pipeline/prompts/calls.h"
#include "search/bm25.h"

#define MOST_QUOTED 3
#define LONGEST_QUOTE 200
#define LONGEST_PROSE 2000
#define TOKENS_AROUND_PASSAGE 8

static Regex citation = REGEX("\\[(\\d+(?: *, *\\d+)*)\\]");

/* The places in the evidence, from 0, that `prose` cites. NULL if one is not among the first `shown`. */
static GArray *
read_citations(const char *prose, gsize shown)
{
    static Regex number = REGEX("(\\d+)");
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(guint64));
    g_autoptr(GPtrArray) citations = regex_capture_all(&citation, prose);
    FOR_EACH (const char, list, citations) {
        g_autoptr(GPtrArray) numbers = regex_capture_all(&number, list);
        FOR_EACH (const char, digits, numbers) {
            guint64 place = g_ascii_strtoull(digits, NULL, 10) - 1;
            if (place >= shown)
                return NULL;
            g_array_append_val(places, place);
        }
    }
    return g_steal_pointer(&places);
}

const char *
compose_check(const char *prose, const char *question, json_object *evidence, gsize shown)
{
    g_autoptr(GArray) places = read_citations(prose, shown);
    if (places == NULL)
        return "it cited a passage that it was not given";
    if (places->len == 0)
        return "it cited no passage";

    g_autoptr(Rows) cited = rows_new(&(ResultColumn){ "text", TYPE_TEXT }, 1);
    cited->truncated = TRUE; /* their number is no fact about the data */
    for (guint i = 0; i < places->len; i++) {
        const char *text = json_get_string(json_at(evidence, g_array_index(places, guint64, i)), "text");
        rows_add(cited, &(Cell){ text, strlen(text), TYPE_TEXT });
    }
    g_autofree char *claims = g_regex_replace_literal(regex_compiled(&citation), prose, -1, 0, " ", 0, NULL);
    if (strpbrk(claims, G_CSET_a_2_z G_CSET_A_2_Z) == NULL && g_str_is_ascii(claims))
        return "it held nothing but citations";
    g_autofree char *invented = figures_find_invented(claims, question, cited);
    if (invented != NULL)
        return "it gave a figure that is not in the passages it cited";
    for (guint i = 0; i < places->len; i++)
        json_set_bool(json_at(evidence, g_array_index(places, guint64, i)), "cited", TRUE);
    return NULL;
}

/* Each on one line, so that a passage cannot pose as another. The first goes in whatever the room. */
static void
add_passages(json_object *evidence, guint room, json_object *list)
{
    guint taken = 0;
    for (gsize i = 0; i < json_length(evidence); i++) {
        g_autofree char *text = text_squeeze(json_get_string(json_at(evidence, i), "text"));
        taken += model_estimate_tokens(text) + TOKENS_AROUND_PASSAGE;
        if (i > 0 && taken > room)
            break;
        json_object *passage = json_push_object(list);
        json_set_int(passage, "number", (gint64)i + 1);
        json_set_string(passage, "text", text);
    }
}

static char *
write_prose(Run *run, const ModelSettings *model)
{
    Retrieval *retrieval = run->retrieval;
    g_autoptr(json_object) data = json_object_new_object();
    json_object *passages = json_add_array(data, "passages");
    add_passages(retrieval->evidence, prompt_room(run, model, 0), passages);
    json_set_string(data, "table", retrieval->table);
    g_autofree char *reply = call_optional(run, model, "answer", "cite.cs", data);
    g_autofree char *prose = reply != NULL ? text_brief(reply, LONGEST_PROSE) : NULL;
    g_autofree char *question = run_whole_question(run);
    const char *fault = prose != NULL
                            ? compose_check(prose, question, retrieval->evidence, json_length(passages))
                            : "none came";
    if (fault == NULL)
        return g_steal_pointer(&prose);
    retrieval_note(retrieval, "The passages are quoted in place of the model's answer: %s.", fault);
    return NULL;
}

/* The sentence of a passage that has most to do with the topic, or else its start. */
static char *
quote(const char *passage, const char *topic)
{
    static Regex sentence = REGEX("(?m)(\\S.*?(?:[.!?](?= )|$))");
    g_autofree char *flat = text_squeeze(passage);
    g_autoptr(GPtrArray) sentences = regex_capture_all(&sentence, flat);
    g_autoptr(Bm25) index = bm25_new();
    FOR_EACH (const char, each, sentences)
        bm25_add(index, each);
    g_autoptr(GPtrArray) stems = bm25_stems(topic);
    g_autoptr(GArray) best = bm25_search(index, stems, 1);
    char *words =
        text_shorten(best->len > 0 ? sentences->pdata[ranking_at(best, 0)->item] : flat, LONGEST_QUOTE);
    /* A "[2]" of the passage's own would pass for a citation. */
    return g_strdelimit(g_strdelimit(words, "[", '('), "]", ')');
}

/* Whether complaints or praise were asked for, and the filter does not test a rating. */
static gboolean
lacks_tone(const Run *run)
{
    if (run->retrieval->tone == TONE_ANY)
        return FALSE;
    const Table *table = retrieval_table(run->retrieval, run->registry->schema);
    const Column *rating = table != NULL ? tone_rating(run->registry, table) : NULL;
    const char *where = strcasestr(run->winner->sql, "WHERE");
    return rating == NULL || where == NULL || strcasestr(where, rating->name) == NULL;
}

static char *
quote_best(const Run *run)
{
    const Retrieval *retrieval = run->retrieval;
    GString *text = g_string_new(
        lacks_tone(run) ? "I cannot tell complaints from praise here, so these may be either. " : "");
    if (!retrieval->ranked)
        g_string_append_printf(text, "A sample from %s:", retrieval->table);
    else if (*retrieval->topic != '\0')
        g_string_append_printf(text, "The closest passages on “%s” in %s:", retrieval->topic,
                               retrieval->table);
    else
        g_string_append_printf(text, "The closest passages in %s:", retrieval->table);

    g_autoptr(GPtrArray) quoted = g_ptr_array_new_with_free_func(g_free);
    for (gsize i = 0; i < json_length(retrieval->evidence) && quoted->len < MOST_QUOTED; i++) {
        json_object *entry = json_at(retrieval->evidence, i);
        g_autofree char *words = quote(json_get_string(entry, "text"), retrieval->topic);
        if (array_has_text(quoted, words))
            continue;
        g_string_append_printf(text, " “%s” [%zu]", words, i + 1);
        json_set_bool(entry, "cited", TRUE);
        g_ptr_array_add(quoted, g_steal_pointer(&words));
    }
    return g_string_free(text, FALSE);
}

static void
conclude_empty(Run *run)
{
    const Retrieval *retrieval = run->retrieval;
    g_autofree char *rows = retrieval_count(retrieval->rows, "row");
    if (retrieval->rows == 0)
        run_conclude(run, ANSWER_ANSWERED, "No row of %s matches, so there was nothing to search.",
                     retrieval->table);
    else if (retrieval->passages == 0)
        run_conclude(run, ANSWER_ANSWERED, "There is no text in the %s of %s that I read.", rows,
                     retrieval->table);
    else
        run_conclude(run, ANSWER_ANSWERED,
                     "I found no mention of “%s” in %s of %s. They may say it in other words.",
                     retrieval->topic, rows, retrieval->table);
}

void
compose_answer(Run *run)
{
    Retrieval *retrieval = run->retrieval;
    if (json_length(retrieval->evidence) == 0) {
        conclude_empty(run);
        return;
    }
    gboolean may_call = share_allows(run_share(run), CONTENT_ROWS) && run->winner->origin != ORIGIN_USER;
    const ModelSettings *model = may_call ? level_model(run, run->search.level) : NULL;
    g_autofree char *prose = model != NULL ? write_prose(run, model) : NULL;
    g_autofree char *quotations = prose == NULL ? quote_best(run) : NULL;
    retrieval_step(retrieval, prose != NULL
                                  ? "Had a model answer from the best passages, and checked its citations."
                                  : "Quoted the best passages.");
    run_conclude(run, ANSWER_ANSWERED, "%s", prose != NULL ? prose : quotations);
}
