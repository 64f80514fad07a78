#include "pipeline/intent/translate.h"

#include "base/array.h"
#include "base/regex.h"
#include "english/words.h"
#include "pipeline/prompts/calls.h"

#define SAMPLE_NAMES 30
#define LONGEST_PHRASE 300

/* Little words of questions in the larger languages of the Latin alphabet, none of them English too. */
static const char foreign_words[] =
    "que|qué|cuanto|cuánto|cuanta|cuánta|cuantos|cuántos|cuantas|cuántas|cual|cuál|cuales|cuáles|quien|quién|"
    "quienes|quiénes|donde|dónde|hay|los|las|de|del|el|en|por|para|cada|con|un|una|"
    "quanto|quantos|quanta|quantas|quanti|quante|quai|quais|qual|quali|são|existem|dos|das|em|um|uma|"
    "sono|ci|della|dei|di|il|che|nel|gli|"
    "combien|quel|quels|quelle|quelles|sont|est|le|les|la|des|du|dans|avec|nous|pour|sur|au|aux|"
    "wie|viel|viele|welche|welcher|welchen|welchem|welches|wer|gibt|es|der|und|sind|ist|von|mit|nach|haben|"
    "wir|zeig|zeige|alle|pro|je|im|zu|den|dem|"
    "hoeveel|welke|zijn|het|een|naar|voor|ile|jest|się|hur|många|hvor|mange|och|kaç|berapa";
static Regex other_script = REGEX("[^\\P{L}\\p{Latin}]");

/* A name says nothing of the question's language: "revenue in Los Angeles", "orders from münchen". */
static gboolean
is_a_name(const Word *word, const Link *link)
{
    gboolean is_value = FALSE;
    FOR_EACH (const LinkedValue, value, link->values) {
        g_autoptr(GPtrArray) words = words_split(value->phrase);
        is_value = is_value || array_has_text(words, word->folded);
    }
    return is_value || word->kind != WORD_PLAIN || word->is_capitalized;
}

gboolean
translate_is_needed(const Utterance *question, const Link *link)
{
    guint foreign = strstr(question->text, "¿") != NULL;
    guint english = 0;
    for (const Word *word = question->words; word < question->words + question->count; word++) {
        if (is_a_name(word, link))
            continue;
        gboolean is_ascii = g_str_is_ascii(word->text);
        g_autofree char *lower = g_utf8_strdown(word->text, -1);
        if (words_have(foreign_words, lower) || (!is_ascii && regex_matches(&other_script, word->text)))
            foreign++;
        else if (!is_ascii)
            foreign += link->unmatched->len > 0;
        else
            english +=
                strlen(word->folded) > 1 && (word_is_filler(word->folded) || word_is_operation(word->folded));
    }
    return foreign > english + (link->unmatched->len == 0 && g_str_is_ascii(question->text));
}

static json_object *
parse_reply(const char *reply)
{
    const char *open = strchr(reply, '{');
    const char *close = strrchr(reply, '}');
    return open != NULL && close > open ? json_parse(open, close - open + 1, 4, NULL) : NULL;
}

/* A phrase may hold its blank, and no figure but those of the question. */
static void
keep_phrase(Run *run, json_object *reply, const char *key, const char *blank)
{
    const char *phrase = json_get_string(reply, key);
    if (phrase == NULL || strstr(phrase, blank) == NULL || g_utf8_strlen(phrase, -1) > LONGEST_PHRASE)
        return;
    static Regex number = REGEX("(\\d+)");
    g_autoptr(GPtrArray) figures = regex_capture_all(&number, phrase);
    FOR_EACH (const char, figure, figures) {
        if (strstr(run->question_asked->question, figure) == NULL)
            return;
    }
    json_set_string(run->phrases, key, phrase);
}

char *
translate_question(Run *run)
{
    const ModelSettings *model = level_model(run, run->search.level);
    if (model == NULL)
        return NULL;

    g_autoptr(json_object) data = json_object_new_object();
    json_object *names = json_add_array(data, "names");
    const GPtrArray *tables = run->registry->schema->tables;
    for (guint i = 0; i < MIN(tables->len, SAMPLE_NAMES); i++)
        json_push_string(names, ((const Table *)tables->pdata[i])->name);

    g_autofree char *text = call_optional(run, model, "translate", "translate.cs", data);
    if (text == NULL)
        return NULL;
    g_autoptr(json_object) reply = parse_reply(text);
    const char *translation = json_get_string(reply, "translation");
    const char *language = json_get_string(reply, "language");
    if (translation == NULL || language == NULL) {
        trace_note(&run->trace, "Skipped the translate step: the reply was not the JSON asked for.");
        return NULL;
    }
    if (g_ascii_strcasecmp(language, "English") != 0) {
        run->phrases = json_object_new_object();
        keep_phrase(run, reply, "one_value", "{value}");
        keep_phrase(run, reply, "rows", "{count}");
        keep_phrase(run, reply, "first_rows", "{count}");
        keep_phrase(run, reply, "no_rows", "");
    }
    return text_shorten(translation, QUESTION_MAX_CHARS);
}
