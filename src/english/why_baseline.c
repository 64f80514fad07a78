/* Takes the words that name the earlier period: "than in May", "YoY". */
#include "english/periods.h"
#include "english/why_reader.h"

const char why_before_baseline[] =
    "than|than in|than it was in|than they were in|vs|versus|v|compared to|compared with|relative to|"
    "against|on|from|over|since|after|below|above|under|beat";

/* "The month before", "a year ago", "the same week last year", "YoY". Returns the word after it, or 0. */
static guint
read_step_back(const Utterance *question, guint at, WhyWording *wording)
{
    static const char *const short_forms[] = {
        [UNIT_WEEK] = "wow|week on week|week over week",
        [UNIT_MONTH] = "mom|month on month|month over month",
        [UNIT_QUARTER] = "qoq|quarter on quarter|quarter over quarter",
        [UNIT_YEAR] = "yoy|year on year|year over year",
    };
    TimeUnit unit = UNIT_WEEK;
    guint end = 0;
    while (unit <= UNIT_YEAR && (end = why_phrase_end(question, at, short_forms[unit])) == 0)
        unit++;
    guint start = at + utterance_has(question, at, "the|a");
    if (end == 0 && utterance_has(question, start, "previous|prior|preceding") &&
        time_unit_read(question, start + 1, &unit))
        end = start + 2;
    if (end == 0 && time_unit_read(question, start, &unit))
        end = why_phrase_end(question, start + 1, "before|before that|before it|ago|earlier|prior");
    if (end == 0 && utterance_has(question, start, "same") &&
        (end = why_phrase_end(question, start + 2, "last year|a year ago|a year earlier|the year before")) >
            0)
        unit = UNIT_YEAR;
    if (end > 0) {
        wording->unit = unit;
        wording->years_back = unit == UNIT_YEAR;
    }
    return end;
}

/* "From March to April" and "between March and April" leave April to the figure. */
static gboolean
take_first_of_two(WhyReader *reader, guint at)
{
    Period first, second;
    guint end =
        utterance_has(reader->question, at, "from|between") ? why_period_end(reader, at + 1, &first) : 0;
    if (end == 0 || !utterance_has(reader->question, end, "to|and") ||
        why_period_end(reader, end + 1, &second) == 0)
        return FALSE;
    reader->wording.baseline = first;
    why_take(reader, at, end + 1);
    return TRUE;
}

void
why_take_baseline(WhyReader *reader)
{
    const Utterance *question = reader->question;
    WhyWording *wording = &reader->wording;
    for (guint i = 0; i < reader->end; i++) {
        if (take_first_of_two(reader, i))
            return;
        guint start = why_phrase_end(question, i, why_before_baseline);
        guint end = start > 0 || !utterance_has(question, i, "the|a|previous|prior")
                        ? read_step_back(question, MAX(start, i), wording)
                        : 0;
        /* "Down on Monday" and "over the last week" name the period itself, unless another does. */
        gboolean compares =
            start > 0 &&
            (!utterance_has(question, i, "on|from|over|since|after") || why_count_periods(reader) > 1 ||
             (utterance_has(question, i, "on|from") && utterance_has(question, start, "last") &&
              utterance_has(question, i - 1, "up|down")));
        if (end == 0 && compares)
            end = why_period_end(reader, start, &wording->baseline);
        /* "This quarter than last" */
        if (end == 0 && compares && utterance_has(question, start, "last") &&
            why_is_stop(question, start + 1))
            end = start + 1;
        if (end > 0 &&
            (start > 0 || (i > 0 && reader->taken[i - 1]) || why_count_periods(reader) > 1 || end == i + 1)) {
            why_take(reader, i, end);
            if (start > 0)
                why_note_change(reader, utterance_has(question, i, "below|under")  ? DIRECTION_DOWN
                                        : utterance_has(question, i, "above|beat") ? DIRECTION_UP
                                                                                   : DIRECTION_ANY);
            return;
        }
        wording->years_back = 0;
    }
}
