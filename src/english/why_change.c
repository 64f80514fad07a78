/* Takes the words that tell of the change: "fell by 20%", "so many", "from 9k to 6k". */
#include "english/numbers.h"
#include "english/why_reader.h"

static const char falls[] =
    "drop|drops|dropped|dropping|dropoff|fall|fell|fallen|falling|dip|dips|dipped|decline|declined|"
    "declining|decrease|decreased|decreasing|slump|slumped|plunge|plunged|plummet|plummeted|tank|tanked|"
    "crash|crashed|collapse|collapsed|shrink|shrank|shrunk|sink|sank|slip|slipped|slide|slid|slow|slowed|"
    "slow down|slowed down|slowdown|downturn|shortfall|reduction|halve|halved|nosedive|nosedived|dive|"
    "dived|crater|cratered|dry up|dried up|down|lower|low|less|fewer|few|little|weak|weaker|smaller|"
    "shorter|quiet|quieter|soft|softer|slower|slowing|shrinking|slipping|tanking|underperform|"
    "underperformed|underperforming|suffer|suffered|suffering|tumble|tumbled|drop off|dropped off";
static const char rises[] =
    "rise|rose|risen|rising|jump|jumps|jumped|spike|spikes|spiked|spiking|surge|surged|surging|increase|"
    "increased|increasing|grow|grew|grown|growing|growth|climb|climbed|climbing|soar|soared|boom|boomed|"
    "bump|uptick|uplift|upturn|peak|peaked|double|doubled|triple|tripled|skyrocket|skyrocketed|explode|"
    "exploded|take off|took off|up|higher|high|more|many|much|strong|stronger|bigger|larger|longer|busy|"
    "busier|outperform|outperformed|pick up|picked up|rebound|rebounded|recover|recovered";
static const char moves[] =
    "change|changed|changes|changing|move|moved|movement|shift|shifted|swing|difference|differ|different|"
    "variance|worse|worsen|worsened|better|improve|improved|improvement|bad|good|poor|badly|poorly|well|"
    "terrible|awful|flat|stall|stalled|stagnate|stagnated|stagnant";
/* These also qualify a noun, as in "high priority", so they tell of a change only after a word of degree. */
static const char quantifiers[] = "many|much|few|little";
const char why_degrees[] =
    "so|so much|so many|so far|much|way|far|a lot|a bit|lot|lots|such|very|really|too|that much|this much|"
    "unusually|noticeably|slightly|sharply|suddenly|significantly|dramatically|massively|badly|hard|fast|"
    "big|huge|sharp|sudden|massive|large|steep|off|off a cliff|through the roof|all of a sudden|again|"
    "than usual|than normal|than before|lately|recently|these days";

/* Whether the words from `start` to `end` tell of a change, and are no part of a name such as "growth plan".
 */
static gboolean
tells_of_change(const WhyReader *reader, guint start, guint end)
{
    const Utterance *question = reader->question;
    gboolean has_degree = start > 0 && why_phrase_end(question, start - 1, why_degrees) > 0;
    Period period;
    gboolean tests_number =
        utterance_has(question, start, "fewer|more|less") && utterance_has(question, end, "than") &&
        number_read(question, end + 1, &(Number){ 0 }) > 0 && why_period_end(reader, end + 1, &period) == 0;
    if (tests_number || (question->words[start].is_capitalized && reader->has_names) ||
        (utterance_has(question, start, quantifiers) && !has_degree) ||
        (utterance_has(question, start, "up|ups") &&
         utterance_has(question, start - 1, "sign|signed|top|pick")))
        return FALSE;
    return has_degree || utterance_has(question, start, "fewer|more|less") || why_is_stop(question, end) ||
           end >= reader->end || reader->taken[end] || why_period_end(reader, end, &period) > 0 ||
           why_phrase_end(question, end, why_degrees) > 0 ||
           why_phrase_end(question, end, why_before_baseline) > 0 ||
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

/* "From 9k to 6k", but not "from 2023 to 2024". The figures are the answer's to tell. */
static void
take_levels(WhyReader *reader)
{
    const Utterance *question = reader->question;
    for (guint i = 0; i < reader->end; i++) {
        Number before, now;
        Period period;
        guint to = utterance_has(question, i, "from") && why_period_end(reader, i + 1, &period) == 0
                       ? number_read(question, i + 1, &before)
                       : 0;
        guint end = to > 0 && utterance_has(question, to, "to") ? number_read(question, to + 1, &now) : 0;
        if (end == 0)
            continue;
        why_take(reader, i, end);
        why_note_change(reader, g_ascii_strtod(now.text, NULL) > g_ascii_strtod(before.text, NULL)
                                    ? DIRECTION_UP
                                    : DIRECTION_DOWN);
    }
}

/* "The reason for low sales in May". Elsewhere such a word is a part of a name, as in "high priority". */
static void
take_leading_adjective(WhyReader *reader)
{
    const Utterance *question = reader->question;
    guint at = 0;
    while (at < reader->end && (reader->taken[at] || utterance_has(question, at, "the|our|such")))
        at++;
    if (at == 0 ||
        !utterance_has(question, at - 1, "for|of|behind|the|our|such|explain|explains|caused|causing") ||
        !utterance_has(question, at, "low|lower|weak|weaker|slow|poor|high|higher|strong|stronger"))
        return;
    why_take(reader, at, at + 1);
    why_note_change(reader, why_phrase_end(question, at, falls) > 0   ? DIRECTION_DOWN
                            : why_phrase_end(question, at, rises) > 0 ? DIRECTION_UP
                                                                      : DIRECTION_ANY);
}

static gboolean
take_verbs(WhyReader *reader)
{
    const char *const lists[] = { falls, moves, rises };
    WhyWording *wording = &reader->wording;
    for (guint i = 0; i < reader->end; i++) {
        for (int direction = DIRECTION_DOWN; direction <= DIRECTION_UP && !reader->taken[i]; direction++) {
            guint end = why_phrase_end(reader->question, i, lists[direction + 1]);
            /* In "so much lower", "much" is only a degree. */
            gboolean is_degree = utterance_has(reader->question, i, quantifiers) &&
                                 (why_phrase_end(reader->question, end, falls) > 0 || wording->names_change);
            if (end == 0 || is_degree || !tells_of_change(reader, i, end))
                continue;
            if (direction * wording->direction < 0)
                return FALSE;
            why_note_change(reader, (Direction)direction);
            gboolean follows_amount = i > 1 && utterance_has(reader->question, i - 1, "%");
            why_take(reader, follows_amount ? i - 2 : i, amount_end(reader->question, end));
        }
    }
    return TRUE;
}

gboolean
why_take_change(WhyReader *reader)
{
    take_levels(reader);
    if (!take_verbs(reader))
        return FALSE;
    if (!reader->wording.names_change && why_count_periods(reader) > 0)
        take_leading_adjective(reader);
    return TRUE;
}
