#include "pipeline/values/substitute.h"

#include "base/array.h"
#include "base/text.h"
#include "catalog/people.h"
#include "english/names.h"
#include "link/guesses.h"
#include "pipeline/planning.h"
#include "planner/doubts.h"
#include "sql/scan/constants.h"

#define MAX_WORDS_TRIED 12

/* A model may mend "canceled" or translate "Brasil", but not take Gambia for Zambia. */
static gboolean
is_name(const Run *run, const Mention *guess, const char *value)
{
    if (column_names_people(guess->column))
        return TRUE;
    return run->phrases == NULL && g_unichar_isupper(g_utf8_get_char(value));
}

/* Whether one of `strings` is the value, though the asker never wrote it. */
static gboolean
is_put_in(const GPtrArray *strings, const char *value, const char *folded_question)
{
    g_autofree char *folded = text_fold(value);
    g_autofree char *escaped = g_regex_escape_string(folded, -1);
    g_autofree char *as_words = g_strconcat("(?<!\\w)", escaped, "(?!\\w)", NULL);
    FOR_EACH (const char, string, strings) {
        g_autofree char *pattern = g_strdelimit(g_utf8_make_valid(string, -1), "%", ' ');
        g_autofree char *used = text_fold(pattern);
        if (g_str_equal(used, folded))
            return !g_regex_match_simple(as_words, folded_question, 0, 0);
    }
    return FALSE;
}

/* Whether the SQL reaches the value by its other words, as '%Lopez%' does when "Marta Lopez" was typed. */
static gboolean
drops_word(const GPtrArray *strings, const char *value, const Word *word)
{
    gboolean has_rest = FALSE;
    FOR_EACH (const char, string, strings) {
        g_autofree char *used = g_utf8_make_valid(string, -1);
        if (name_has_all_words(used, word->text))
            return FALSE;
        has_rest |= name_has_all_words(value, used);
    }
    return has_rest && !name_has_all_words(value, word->text);
}

static const Mention *
find_substitute(Run *run, const GPtrArray *strings)
{
    const Utterance *question = run->question_asked->utterance;
    const Doubt *doubts = planner_doubts(planning_context(run), question);
    g_autofree char *whole = run_whole_question(run);
    g_autofree char *folded = text_fold(whole);
    for (guint at = 0, tried = 0; at < question->count && tried < MAX_WORDS_TRIED; at++) {
        List near =
            doubts[at] >= DOUBT_LOOSE ? mentions_of_near_values(run->registry, question, at) : (List){ 0 };
        tried += doubts[at] >= DOUBT_LOOSE;
        FOR_EACH (const Mention, mention, &near) {
            FOR_EACH (const char, value, &mention->values) {
                gboolean is_cut = mention->is_guess && column_names_people(mention->column) &&
                                  drops_word(strings, value, &question->words[at]);
                if (!is_name(run, mention, value) || !(is_cut || is_put_in(strings, value, folded)))
                    continue;
                if (mention->is_guess)
                    return mention;
                if (!mention->is_whole)
                    run_note(run, "“%s” was read as “%s”.",
                             mention_phrase(question, mention->start, mention->end), value);
            }
        }
    }
    return NULL;
}

void
values_ask_about_substitute(Run *run)
{
    if (run->winner == NULL || run->winner->origin != ORIGIN_MODEL || run->knows_all_words)
        return;
    const Utterance *question = run->question_asked->utterance;
    g_autoptr(GPtrArray) strings = sql_strings(run->registry->schema->dialect, run->winner->sql);
    const Mention *guess = strings->len > 0 ? find_substitute(run, strings) : NULL;
    if (guess == NULL)
        return;
    for (guint i = 0; i < MIN(guess->values.len, GUESS_MAX_OFFERS); i++)
        run_add_choice(run, guess->values.pdata[i], guess_put_in(question, guess, guess->values.pdata[i]),
                       run->source);
    run->winner = NULL;
    run_conclude(run, ANSWER_CLARIFY, "%s", guess_question(question, guess));
}
