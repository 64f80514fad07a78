#include "english/why.h"

#include "english/periods.h"

#define FIRST_YEAR 1900
#define MAX_WORDS 80
#define MAX_SUSPECT_WORDS 6

/* In these lists, "|" parts the phrases. The longest that fits is taken. */
static const char asks_why[] = "why|how come|explain|dig into|look into|investigate|what gives|root cause of";
/* These ask it only near a sentence's start: "what drove …", "which customers drove …". */
static const char asks_cause[] =
    "explains|explanation for|reason for|reasons for|reason behind|reasons behind|cause of|causes of|driver "
    "of|"
    "drivers of|drivers behind|behind|driving|drove|driven|caused|causing|led to|contributed to|"
    "contributed most to|contributing to|accounts for|accounted for|responsible for|to blame for|happened|"
    "happened to|happened with|happening to|happening with|going on|going on with|went wrong|went wrong with|"
    "up with|made";
static const char falls[] =
    "drop|drops|dropped|dropping|dropoff|fall|fell|fallen|falling|dip|"
    "dips|dipped|decline|declined|declining|decrease|decreased|decreasing|slump|slumped|plunge|plunged|"
    "plummet|plummeted|tank|tanked|crash|crashed|collapse|collapsed|shrink|shrank|shrunk|sink|sank|slip|"
    "slipped|slide|slid|slow|slowed|slow down|slowed down|slowdown|downturn|shortfall|reduction|halve|halved|"
    "nosedive|nosedived|dive|dived|crater|cratered|dry up|dried up|down|lower|low|less|fewer|few|little|"
    "weak|weaker|smaller|shorter|quiet|quieter|soft|softer";
static const char rises[] =
    "rise|rose|risen|rising|jump|jumps|jumped|spike|spikes|spiked|spiking|surge|surged|surging|increase|"
    "increased|increasing|grow|grew|grown|growing|growth|climb|climbed|climbing|soar|soared|boom|boomed|bump|"
    "uptick|uplift|upturn|peak|peaked|double|doubled|triple|tripled|skyrocket|skyrocketed|explode|exploded|"
    "take off|took off|up|higher|high|more|many|much|strong|stronger|bigger|larger|longer|busy|busier";
static const char moves[] =
    "change|changed|changes|changing|move|moved|movement|shift|shifted|swing|difference|differ|different|"
    "variance|worse|worsen|worsened|better|improve|improved|improvement|bad|good|poor";
/* These also qualify a noun, as in "high priority", so they tell of a change only after a word of degree. */
static const char quantifiers[] = "many|much|few|little";
static const char degrees[] =
    "so|so much|so many|so far|much|way|far|a lot|a bit|lot|lots|such|very|really|too|that much|this much|"
    "unusually|noticeably|slightly|sharply|suddenly|significantly|dramatically|massively|badly|hard|fast|"
    "big|huge|sharp|sudden|massive|large|steep|off|off a cliff|through the roof|all of a sudden|again|than "
    "usual|"
    "than normal|than before";
static const char fillers[] =
    "what|whats|where|which|who|'s|is|are|was|were|did|do|does|has|have|had|been|be|the|a|an|that|this|it|"
    "they|"
    "there|our|we|you|i|me|us|can|could|please|tell|know|any|idea|help|understand|go|goes|going|gone|went|"
    "get|"
    "got|come|came|look|looks|looked|seem|seems|seemed|see|saw|seeing|noticed|like|shot|shoot|and|but|so|ok|"
    "exactly|actually|main|here|then";
static const char *const before_figure = "in|of|to|for";
static const char *const before_baseline =
    "than|than in|than it was in|than they were in|vs|versus|v|compared to|compared with|relative to|against|"
    "on|from|over|since|after";

typedef struct {
    const Utterance *question;
    const Clock *clock;
    guint end;               /* of the words before the suspect's */
    guint8 taken[MAX_WORDS]; /* it is no part of the figure */
    WhyWording wording;
} Reader;

/* The word after the longest of the phrases that starts at `at`; or 0. */
static guint
phrase_end(const Utterance *question, guint at, const char *phrases)
{
    guint longest = 0;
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

static void
take(Reader *reader, guint start, guint end)
{
    for (guint i = start; i < end; i++)
        reader->taken[i] = TRUE;
}

static gboolean
is_stop(const Utterance *question, guint at)
{
    return at >= question->count || (question->words[at].kind == WORD_SYMBOL &&
                                     strchr("?!.,;:-–—", *question->words[at].text) != NULL);
}

static guint
period_end(const Reader *reader, guint at, Period *period)
{
    guint end =
        at < reader->end && !reader->taken[at] ? period_read(reader->question, at, reader->clock, period) : 0;
    /* "Order 1042" names no year. */
    return end > 0 && period->kind == PERIOD_FIXED && day_year(period->start) < FIRST_YEAR ? 0 : end;
}

static void
set_suspect(Reader *reader, guint start, guint end)
{
    const Utterance *question = reader->question;
    Utterance suspect = { question->arena, question->text, question->words + start, end - start };
    reader->wording.suspect = arena_copy(question->arena, &suspect);
}

/* In the sentence that starts at `start`. */
static gboolean
take_cause(Reader *reader, guint start)
{
    const Utterance *question = reader->question;
    guint at = start;
    while (phrase_end(question, at, asks_cause) == 0 && utterance_has(question, at, fillers))
        at++;
    guint noun = at;
    while (at < noun + 2 && noun == start + 1 && utterance_has(question, start, "which|what") &&
           phrase_end(question, at, asks_cause) == 0)
        at++;
    guint verb = at + (at > noun && utterance_has(question, at, "is|are|was|were"));
    guint end = phrase_end(question, verb, asks_cause);
    if (end > 0 && at > noun && utterance_has(question, verb, "made|happened"))
        return FALSE;
    if (end > 0 && at > noun)
        set_suspect(reader, noun, at);
    take(reader, start, end);
    return end > 0;
}

static gboolean
take_asking(Reader *reader)
{
    const Utterance *question = reader->question;
    gboolean asks = FALSE;
    for (guint i = 0; i < reader->end; i++) {
        guint end = phrase_end(question, i, asks_why);
        if (end == 0 && utterance_has(question, 0, "where") && is_stop(question, i + 2))
            end = phrase_end(question, i, "come from|came from|coming from");
        take(reader, i, end);
        asks |= end > 0 || ((i == 0 || is_stop(question, i - 1)) && take_cause(reader, i));
    }
    return asks;
}

/* A last clause that guesses where the change lies: "was it one customer?", "which region?". */
static void
take_suspect(Reader *reader)
{
    const Utterance *question = reader->question;
    for (guint i = 1; i < question->count; i++) {
        guint start =
            is_stop(question, i - 1)
                ? phrase_end(question, i, "was it|is it|was that|is that|could it be|which|any one|by")
                : 0;
        if (start == 0 || question->count - start > MAX_SUSPECT_WORDS)
            continue;
        set_suspect(reader, start, question->count);
        reader->end = i;
        return;
    }
}

/* Whether the words from `start` to `end` tell of a change, and are no part of a name such as "growth plan".
 */
static gboolean
tells_of_change(const Reader *reader, guint start, guint end)
{
    const Utterance *question = reader->question;
    gboolean has_degree = start > 0 && phrase_end(question, start - 1, degrees) > 0;
    Period period;
    if (question->words[start].is_capitalized ||
        (utterance_has(question, start, quantifiers) && !has_degree) ||
        (utterance_has(question, start, "up|ups") &&
         utterance_has(question, start - 1, "sign|signed|top|pick")))
        return FALSE;
    return has_degree || utterance_has(question, start, "fewer|more|less") || is_stop(question, end) ||
           end >= reader->end || reader->taken[end] || period_end(reader, end, &period) > 0 ||
           phrase_end(question, end, degrees) > 0 || phrase_end(question, end, before_baseline) > 0 ||
           question->words[end].kind == WORD_NUMBER ||
           utterance_has(
               question, end,
               "in|of|for|at|by|during|between|among|with|and|but|while|we|yoy|mom|qoq|wow|year|month");
}

/* "By 20%", or "20%" right after the change. Returns the word after it, or `at`. */
static guint
amount_end(const Utterance *question, guint at)
{
    guint number = at + utterance_has(question, at, "by");
    number += utterance_has(question, number, "about|almost|nearly|over");
    if (number >= question->count || question->words[number].kind != WORD_NUMBER)
        return utterance_has(question, number, "half") ? number + 1 : at;
    return utterance_has(question, number + 1, "%|percent|points") ? number + 2
           : number > at                                           ? number + 1
                                                                   : at;
}

/* FALSE if it tells of both a rise and a fall, which are then of two figures. */
static gboolean
take_change(Reader *reader)
{
    const char *const lists[] = { falls, moves, rises };
    WhyWording *wording = &reader->wording;
    for (guint i = 0; i < reader->end; i++) {
        for (int direction = DIRECTION_DOWN; direction <= DIRECTION_UP && !reader->taken[i]; direction++) {
            guint end = phrase_end(reader->question, i, lists[direction + 1]);
            /* In "so much lower", "much" is only a degree. */
            gboolean is_degree = utterance_has(reader->question, i, quantifiers) &&
                                 (phrase_end(reader->question, end, falls) > 0 || wording->names_change);
            if (end == 0 || is_degree || !tells_of_change(reader, i, end))
                continue;
            if (direction * wording->direction < 0)
                return FALSE;
            wording->direction = direction != DIRECTION_ANY ? (Direction)direction : wording->direction;
            wording->names_change = TRUE;
            gboolean follows_amount = i > 1 && utterance_has(reader->question, i - 1, "%");
            take(reader, follows_amount ? i - 2 : i, amount_end(reader->question, end));
        }
    }
    return TRUE;
}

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
    while (unit <= UNIT_YEAR && (end = phrase_end(question, at, short_forms[unit])) == 0)
        unit++;
    guint start = at + utterance_has(question, at, "the|a");
    if (end == 0 && utterance_has(question, start, "previous|prior|preceding") &&
        time_unit_read(question, start + 1, &unit))
        end = start + 2;
    if (end == 0 && time_unit_read(question, start, &unit))
        end = phrase_end(question, start + 1, "before|before that|before it|ago|earlier|prior");
    if (end == 0 && utterance_has(question, start, "same") &&
        (end = phrase_end(question, start + 2, "last year|a year ago|a year earlier|the year before")) > 0)
        unit = UNIT_YEAR;
    if (end > 0) {
        wording->unit = unit;
        wording->years_back = unit == UNIT_YEAR;
    }
    return end;
}

static guint
count_periods(const Reader *reader)
{
    guint count = 0;
    Period period;
    for (guint i = 0; i < reader->end; i++) {
        guint end = period_end(reader, i, &period);
        count += end > 0;
        i = end > 0 ? end - 1 : i;
    }
    return count;
}

/* "From March to April" and "between March and April" leave April to the figure. */
static gboolean
take_first_of_two(Reader *reader, guint at)
{
    Period first, second;
    guint end = utterance_has(reader->question, at, "from|between") ? period_end(reader, at + 1, &first) : 0;
    if (end == 0 || !utterance_has(reader->question, end, "to|and") ||
        period_end(reader, end + 1, &second) == 0)
        return FALSE;
    reader->wording.baseline = first;
    take(reader, at, end + 1);
    return TRUE;
}

static void
take_baseline(Reader *reader)
{
    const Utterance *question = reader->question;
    WhyWording *wording = &reader->wording;
    for (guint i = 0; i < reader->end; i++) {
        if (take_first_of_two(reader, i))
            return;
        guint start = phrase_end(question, i, before_baseline);
        guint end = start > 0 || !utterance_has(question, i, "the|a|previous|prior")
                        ? read_step_back(question, MAX(start, i), wording)
                        : 0;
        /* "Down on Monday" and "over the last week" name the period itself, unless another does. */
        gboolean compares =
            start > 0 &&
            (!utterance_has(question, i, "on|from|over|since|after") || count_periods(reader) > 1 ||
             (utterance_has(question, i, "on|from") && utterance_has(question, start, "last") &&
              utterance_has(question, i - 1, "up|down")));
        if (end == 0 && compares)
            end = period_end(reader, start, &wording->baseline);
        if (end > 0 &&
            (start > 0 || (i > 0 && reader->taken[i - 1]) || count_periods(reader) > 1 || end == i + 1)) {
            take(reader, i, end);
            return;
        }
        wording->years_back = 0;
    }
}

/* Takes the little words that lean on what was taken, or on a sentence's end, until none is left. */
static void
take_fillers(Reader *reader)
{
    const Utterance *question = reader->question;
    for (gboolean took = TRUE; took;) {
        took = FALSE;
        for (guint i = 0; i < reader->end; i++) {
            Period period;
            guint end = MAX(phrase_end(question, i, degrees), phrase_end(question, i, fillers));
            end = is_stop(question, i) && !utterance_has(question, i, "-") ? i + 1 : end;
            gboolean follows = i == 0 || reader->taken[i - 1];
            if (end == 0 && follows && utterance_has(question, i, before_figure) &&
                period_end(reader, i + 1, &period) == 0 && memchr(reader->taken, FALSE, i) == NULL)
                end = i + 1;
            gboolean leans = follows || end >= reader->end || reader->taken[end];
            if (reader->taken[i] || end == 0 || !leans || period_end(reader, i, &period) > 0)
                continue;
            take(reader, i, MIN(end, reader->end));
            took = TRUE;
        }
    }
}

const WhyWording *
why_wording_read(const Utterance *question, const Clock *clock)
{
    Reader reader = { question, clock, question->count, .wording.unit = UNIT_MONTH };
    if (question->count > MAX_WORDS)
        return NULL;
    take_suspect(&reader);
    if (!take_asking(&reader) || !take_change(&reader))
        return NULL;
    take_baseline(&reader);
    take_fillers(&reader);

    Arena *arena = question->arena;
    Utterance figure = { arena, question->text, arena_alloc(arena, question->count * sizeof(Word)) };
    for (guint i = 0; i < reader.end; i++) {
        if (!reader.taken[i])
            figure.words[figure.count++] = question->words[i];
    }
    WhyWording *wording = &reader.wording;
    wording->figure = arena_copy(arena, &figure);
    wording->has_period = count_periods(&reader) > 0;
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
