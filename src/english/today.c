#include "english/today.h"

#include "english/numbers.h"
#include "english/periods.h"

static gboolean
names_weekday(const Utterance *utterance, guint at)
{
    for (const char *const *weekday = weekday_names; *weekday != NULL; weekday++) {
        if (g_ascii_strcasecmp(utterance_word(utterance, at), *weekday) == 0)
            return TRUE;
    }
    return utterance_has(utterance, at, "weekend");
}

/* "30 days", "a fortnight", "2 business days". */
static gboolean
starts_duration(const Utterance *utterance, guint at)
{
    guint end = utterance_has(utterance, at, "a|an") ? at + 1 : number_read(utterance, at, &(Number){ 0 });
    if (end == 0)
        return FALSE;
    end += utterance_has(utterance, end, "-|business|working|calendar|full");
    return time_unit_read(utterance, end, &(TimeUnit){ 0 }) ||
           utterance_has(utterance, end, "fortnight|fortnights|decade|decades");
}

TimeHint
time_hint_at(const Utterance *utterance, guint at)
{
    const char *word = utterance_word(utterance, at);
    if (names_weekday(utterance, at) || starts_duration(utterance, at) || g_str_equal(word, "ago"))
        return TIME_HINT_DISTANCE;
    if (g_str_has_prefix(word, "expir") ||
        (utterance_has(utterance, at, "so|to") && utterance_has(utterance, at + 1, "far|date")) ||
        utterance_has(utterance, at,
                      "tonight|now|late|current|currently|since|upcoming|due|overdue|still|yet"))
        return TIME_HINT_TODAY;

    TimeUnit unit;
    gboolean is_vague = FALSE;
    if (time_unit_read(utterance, at, &unit))
        is_vague =
            unit >= UNIT_DAY && unit < UNIT_YEAR && !utterance_has(utterance, at - 1, "by|per|each|every");
    else if (utterance_has(utterance, at, "last|past|this|next|previous|coming|fiscal|prior"))
        is_vague = !utterance_has(utterance, at + 1, "name|names");
    else
        is_vague = utterance->words[at].kind == WORD_PLAIN && !g_str_is_ascii(word);
    return is_vague ? TIME_HINT_VAGUE : TIME_HINT_NONE;
}

const char *
time_hint_word(TimeHint hint)
{
    static const char *const words[] = { "", "last", "now", "ago" };
    return words[hint];
}

gboolean
dates_may_matter(const Utterance *question)
{
    for (guint at = 0; at < question->count; at++) {
        /* "Revenue by month" names no time, but whoever writes its SQL may choose one. */
        TimeUnit unit;
        if (time_hint_at(question, at) != TIME_HINT_NONE ||
            (time_unit_read(question, at, &unit) && unit >= UNIT_DAY && unit < UNIT_YEAR))
            return TRUE;
    }
    return !g_str_is_ascii(question->text) || utterance_speaks_of_now(question);
}
