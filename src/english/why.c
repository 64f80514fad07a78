#include "english/why.h"

#include "english/periods.h"
#include "english/why_reader.h"

#define MAX_SUSPECT_WORDS 6

static const char asks_why[] = "why|how come|explain|dig into|look into|investigate|what gives|root cause of";
/* These ask it unless the question names its own groups, as "analyse the growth by month" does. */
static const char asks_analysis[] = "understand the|analyse the|analyze the|break down the|diagnose";
/* These ask it only near a sentence's start: "what drove …", "which customers drove …". */
static const char asks_cause[] =
    "explains|explanation for|reason for|reasons for|reason behind|reasons behind|cause of|causes of|"
    "driver of|drivers of|drivers behind|behind|driving|drove|driven|caused|causing|led to|contributed to|"
    "contributed most to|contributing to|accounts for|accounted for|responsible for|to blame for|happened|"
    "happened to|happened with|happening to|happening with|going on|going on with|went wrong|"
    "went wrong with|up with|made|reason|reasons|story behind|story with|deal with|wrong with";
/* These both ask it and tell of the change: "what is hurting sales?" */
static const char pulls_down[] =
    "hurt|hurting|killed|killing|dragged down|dragging down|pulled down|pulling down";
static const char pushes_up[] =
    "boosted|boosting|lifted|lifting|fuelled|fueled|fuelling|fueling|pushed up|pushing up";
static const char fillers[] =
    "what|whats|where|which|who|'s|is|are|was|were|did|do|does|has|have|had|been|be|the|a|an|that|this|it|"
    "they|there|our|we|you|i|me|us|can|could|please|tell|know|any|idea|help|understand|go|goes|going|gone|"
    "went|get|didn|doesn|don|isn|aren|wasn|weren|hasn|haven|creeping|edging|trending|heading|got|getting|"
    "having|come|came|look|looks|looked|seem|seems|seemed|see|saw|seeing|noticed|like|shot|shoot|and|but|"
    "so|ok|exactly|actually|main|here|then";
static const char before_figure[] = "in|of|to|for";

static void
set_suspect(WhyReader *reader, guint start, guint end)
{
    const Utterance *question = reader->question;
    Utterance suspect = { question->arena, question->text, question->words + start, end - start };
    reader->wording.suspect = arena_copy(question->arena, &suspect);
}

/* The word after the phrase that asks for a cause at `at`; or 0. */
static guint
cause_end(const Utterance *question, guint at)
{
    guint end = MAX(why_phrase_end(question, at, pulls_down), why_phrase_end(question, at, pushes_up));
    return MAX(end, why_phrase_end(question, at, asks_cause));
}

/* In the sentence that starts at `start`. */
static gboolean
take_cause(WhyReader *reader, guint start)
{
    const Utterance *question = reader->question;
    guint at = start;
    while (cause_end(question, at) == 0 && utterance_has(question, at, fillers))
        at++;
    guint noun = at;
    while (at < noun + 2 && noun == start + 1 && utterance_has(question, start, "which|what") &&
           cause_end(question, at) == 0)
        at++;
    guint verb = at + (at > noun && utterance_has(question, at, "is|are|was|were"));
    guint end = cause_end(question, verb);
    if (end > 0 && at > noun && utterance_has(question, verb, "made|happened|reason|reasons"))
        return FALSE;
    if (end > 0 && at > noun)
        set_suspect(reader, noun, at);
    if (end > 0 && why_phrase_end(question, verb, asks_cause) == 0)
        why_note_change(reader,
                        why_phrase_end(question, verb, pushes_up) > 0 ? DIRECTION_UP : DIRECTION_DOWN);
    why_take(reader, start, end);
    return end > 0;
}

static gboolean
take_asking(WhyReader *reader)
{
    const Utterance *question = reader->question;
    gboolean asks = FALSE, names_groups = FALSE;
    for (guint i = 0; i < reader->end; i++)
        names_groups |= utterance_has(question, i, "by|per|each");
    for (guint i = 0; i < reader->end; i++) {
        guint end = MAX(why_phrase_end(question, i, asks_why),
                        names_groups ? 0 : why_phrase_end(question, i, asks_analysis));
        if (end == 0 && utterance_has(question, 0, "where") && why_is_stop(question, i + 2))
            end = why_phrase_end(question, i, "come from|came from|coming from");
        why_take(reader, i, end);
        asks |= end > 0 || ((i == 0 || why_is_stop(question, i - 1)) && take_cause(reader, i));
    }
    return asks;
}

/* A last clause that guesses where the change lies: "was it one customer?", "which region?". */
static void
take_suspect(WhyReader *reader)
{
    const Utterance *question = reader->question;
    for (guint i = 1; i < question->count; i++) {
        guint start =
            why_is_stop(question, i - 1)
                ? why_phrase_end(question, i, "was it|is it|was that|is that|could it be|which|any one|by")
                : 0;
        if (start == 0 || question->count - start > MAX_SUSPECT_WORDS)
            continue;
        set_suspect(reader, start, question->count);
        reader->end = i;
        return;
    }
}

/*
 * "Why did sales not grow?" and "why didn't sales grow?" claim neither a rise nor a fall. Left in the figure,
 * the "not" would turn a filter round.
 */
static void
take_denial(WhyReader *reader)
{
    const Utterance *question = reader->question;
    for (guint i = 0; i < reader->end; i++) {
        guint next = i + 1;
        while (next < reader->end && !reader->taken[next] && utterance_has(question, next, fillers))
            next++;
        gboolean follows_why = i >= 2 && reader->taken[i - 2] && utterance_has(question, i - 1, fillers);
        if (utterance_has(question, i, "not|no") &&
            (follows_why || (next < reader->end && reader->taken[next]))) {
            why_take(reader, i, i + 1);
            /* "I don't get why sales fell" denies nothing. */
            if (follows_why || why_phrase_end(question, next, asks_why) == 0)
                reader->wording.direction = DIRECTION_ANY;
        }
    }
}

/* Whether all the words before `at` are taken, or name a period. */
static gboolean
figure_starts_at(const WhyReader *reader, guint at)
{
    Period period;
    guint i = 0;
    while (i < at && (reader->taken[i] || why_period_end(reader, i, &period) > 0))
        i = reader->taken[i] ? i + 1 : why_period_end(reader, i, &period);
    return i == at;
}

/* Takes the little words that lean on what was taken, or on a sentence's end, until none is left. */
static void
take_fillers(WhyReader *reader)
{
    const Utterance *question = reader->question;
    for (gboolean took = TRUE; took;) {
        took = FALSE;
        for (guint i = 0; i < reader->end; i++) {
            Period period;
            guint end = MAX(why_phrase_end(question, i, why_degrees), why_phrase_end(question, i, fillers));
            end = why_is_stop(question, i) && !utterance_has(question, i, "-") ? i + 1 : end;
            gboolean follows = i == 0 || reader->taken[i - 1];
            if (end == 0 && follows && utterance_has(question, i, before_figure) &&
                why_period_end(reader, i + 1, &period) == 0 && figure_starts_at(reader, i))
                end = i + 1;
            gboolean leans = follows || end >= reader->end || reader->taken[end];
            if (reader->taken[i] || end == 0 || !leans || why_period_end(reader, i, &period) > 0)
                continue;
            why_take(reader, i, MIN(end, reader->end));
            took = TRUE;
        }
    }
}

const WhyWording *
why_wording_read(const Utterance *question, const Clock *clock)
{
    WhyReader reader = { question, clock, question->count, .wording.unit = UNIT_MONTH };
    if (question->count > WHY_MAX_WORDS)
        return NULL;
    for (guint i = 1; i < question->count; i++)
        reader.has_names |= g_unichar_islower(g_utf8_get_char(question->words[i].text)) &&
                            !utterance_has(question, i, "in|of|the|for|to|on|vs|'s");
    take_suspect(&reader);
    if (!take_asking(&reader) || !why_take_change(&reader))
        return NULL;
    why_take_baseline(&reader);
    take_denial(&reader);
    take_fillers(&reader);

    Arena *arena = question->arena;
    Utterance figure = { arena, question->text, arena_alloc(arena, question->count * sizeof(Word)) };
    for (guint i = 0; i < reader.end; i++) {
        if (!reader.taken[i])
            figure.words[figure.count++] = question->words[i];
    }
    WhyWording *wording = &reader.wording;
    wording->figure = arena_copy(arena, &figure);
    wording->has_period = why_count_periods(&reader) > 0;
    gboolean asks_what_happened = wording->has_period && strcasestr(question->text, "happen") != NULL;
    return wording->names_change || figure.count == 0 || asks_what_happened ? arena_copy(arena, wording)
                                                                            : NULL;
}

const Utterance *
why_figure_of_late(const WhyWording *wording)
{
    Utterance figure = *wording->figure;
    const Period *baseline = &wording->baseline;
    /* What is "down on last year" is this year. */
    gboolean is_current = baseline->kind == PERIOD_CALENDAR;
    const Utterance *period =
        utterance_read(figure.arena, arena_printf(figure.arena, "%s %s", is_current ? "this" : "last",
                                                  time_unit_names[is_current            ? baseline->unit
                                                                  : wording->years_back ? UNIT_MONTH
                                                                                        : wording->unit]));
    figure.words = arena_alloc(figure.arena, (figure.count + period->count) * sizeof(Word));
    memcpy(figure.words, wording->figure->words, figure.count * sizeof(Word));
    for (guint i = 0; i < period->count; i++) {
        Word *word = &figure.words[figure.count++];
        *word = period->words[i];
        word->start = word->end = strlen(figure.text);
    }
    return arena_copy(figure.arena, &figure);
}
