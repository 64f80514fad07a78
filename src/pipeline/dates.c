#include "pipeline/dates.h"

#include "english/periods.h"

/* Words that name no whole period, but often stand for one or are part of one. */
static gboolean
hints_at_today(const Utterance *question, guint at)
{
    TimeUnit unit;
    if (time_unit_read(question, at, &unit))
        return unit >= UNIT_DAY && unit < UNIT_YEAR;
    if (utterance_has(question, at, "last|past|this|next|previous|coming"))
        return !utterance_has(question, at + 1, "name|names");
    for (const char *const *weekday = weekday_names; *weekday != NULL; weekday++) {
        if (g_ascii_strcasecmp(utterance_word(question, at), *weekday) == 0)
            return TRUE;
    }
    return g_str_has_prefix(utterance_word(question, at), "expir") ||
           (utterance_has(question, at, "so|to") && utterance_has(question, at + 1, "far|date")) ||
           utterance_has(
               question, at,
               "tonight|now|ago|late|current|currently|since|upcoming|due|overdue|still|yet|fiscal|prior");
}

gboolean
dates_may_matter(const Utterance *question)
{
    for (guint at = 0; at < question->count; at++) {
        if (hints_at_today(question, at))
            return TRUE;
    }
    return !g_str_is_ascii(question->text) || utterance_speaks_of_now(question);
}
