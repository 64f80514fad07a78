#include "english/why_reader.h"

#include "english/periods.h"

#define FIRST_YEAR 1900

guint
why_phrase_end(const Utterance *question, guint at, const char *phrases)
{
    guint longest = 0;
    if (strstr(phrases, utterance_word(question, at)) == NULL)
        return 0;
    for (const char *next = phrases; *next != '\0';) {
        guint end = at;
        gboolean fits = TRUE;
        do {
            gsize length = strcspn(next, " |");
            const char *word = utterance_word(question, end++);
            fits = fits && strlen(word) == length && strncmp(word, next, length) == 0;
            next += length;
        } while (*next != '\0' && *next++ == ' ');
        longest = fits ? MAX(longest, end) : longest;
    }
    return longest;
}

void
why_take(WhyReader *reader, guint start, guint end)
{
    for (guint i = start; i < end; i++)
        reader->taken[i] = TRUE;
}

gboolean
why_is_stop(const Utterance *question, guint at)
{
    return at >= question->count || (question->words[at].kind == WORD_SYMBOL &&
                                     strchr("?!.,;:-–—", *question->words[at].text) != NULL);
}

guint
why_period_end(const WhyReader *reader, guint at, Period *period)
{
    guint end =
        at < reader->end && !reader->taken[at] ? period_read(reader->question, at, reader->clock, period) : 0;
    /* "Order 1042" names no year. */
    return end > 0 && period->kind == PERIOD_FIXED && day_year(period->start) < FIRST_YEAR ? 0 : end;
}

void
why_note_change(WhyReader *reader, Direction direction)
{
    reader->wording.names_change = TRUE;
    if (direction != DIRECTION_ANY)
        reader->wording.direction = direction;
}

guint
why_count_periods(const WhyReader *reader)
{
    guint count = 0;
    Period period;
    for (guint i = 0; i < reader->end; i++) {
        guint end = why_period_end(reader, i, &period);
        count += end > 0;
        i = end > 0 ? end - 1 : i;
    }
    return count;
}
