/* Groups the inbox's questions by what they lack. */
#include "base/array.h"
#include "pipeline/rights/rights.h"
#include "store/teaching/askings.h"
#include "teach/inbox/inbox.h"

guint
inbox_count_people(List questions)
{
    g_autoptr(GHashTable) people = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const InboxQuestion, question, &questions) {
        FOR_EACH (char, owner, question->owners)
            g_hash_table_add(people, owner);
    }
    return g_hash_table_size(people);
}

static int
compare_questions(gconstpointer first, gconstpointer second, G_GNUC_UNUSED gpointer data)
{
    return (int)(*(const InboxQuestion *const *)second)->ids->len -
           (int)(*(const InboxQuestion *const *)first)->ids->len;
}

static int
compare_topics(gconstpointer first, gconstpointer second, G_GNUC_UNUSED gpointer data)
{
    const InboxTopic *a = *(const InboxTopic *const *)first;
    const InboxTopic *b = *(const InboxTopic *const *)second;
    return a->people != b->people ? (int)b->people - (int)a->people : (int)b->times - (int)a->times;
}

/* The sort is stable, so of equals the newest stays first. */
static List
sorted(Arena *arena, GPtrArray *items, GCompareDataFunc compare)
{
    g_ptr_array_sort_with_data(items, compare, NULL);
    return items->len > 0
               ? (List){ arena_memdup(arena, items->pdata, items->len * sizeof(gpointer)), items->len }
               : (List){ 0 };
}

static InboxTopic
topic_of(Arena *arena, InboxGap gap, GPtrArray *questions)
{
    InboxTopic topic = { gap, sorted(arena, questions, compare_questions) };
    topic.people = inbox_count_people(topic.questions);
    FOR_EACH (const InboxQuestion, question, questions) {
        topic.times += question->ids->len;
        topic.last_at = MAX(topic.last_at, runs_id_time(question->ids->pdata[0]));
    }
    return topic;
}

/* A topic's name is users' words too. */
static gboolean
is_readable(const Inbox *inbox, Rights *rights, const InboxTopic *topic)
{
    FOR_EACH (const InboxQuestion, question, &topic->questions) {
        if (question->is_readable)
            return TRUE;
    }
    const Teacher *teacher = inbox->teacher;
    const char *source = source_name(teacher->source);
    return topic->people >= INBOX_LEAST_PEOPLE &&
           (catalog_shows_all(teacher->services->catalog, teacher->user, source) ||
            rights_allow_words(rights, source, topic->gap.name));
}

static const char *
gap_key(Arena *arena, const InboxGap *gap)
{
    const char *stems = gap->kind == GAP_WORDS ? rehearsal_stems(arena, gap->name) : " ";
    return arena_printf(arena, "%d%s", gap->kind, g_str_equal(stems, " ") ? gap->name : stems);
}

List
inbox_topics(const Inbox *inbox)
{
    Arena *arena = inbox->context->arena;
    g_autoptr(GHashTable) members =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) gaps = g_ptr_array_new();
    FOR_EACH (const InboxQuestion, question, inbox->questions) {
        for (guint i = 0; !question->is_mended && i < question->gaps.len; i++) {
            gpointer key = (gpointer)gap_key(arena, question->gaps.pdata[i]);
            if (!g_hash_table_contains(members, key)) {
                g_hash_table_insert(members, key, g_ptr_array_new());
                g_ptr_array_add(gaps, (gpointer)question->gaps.pdata[i]);
            }
            array_add_once(g_hash_table_lookup(members, key), question);
        }
    }
    g_autoptr(Rights) rights =
        rights_new(inbox->teacher->services, inbox->teacher->user, inbox->teacher->deadline);
    g_autoptr(GPtrArray) topics = g_ptr_array_new();
    FOR_EACH (const InboxGap, gap, gaps) {
        InboxTopic topic = topic_of(arena, *gap, g_hash_table_lookup(members, gap_key(arena, gap)));
        if (is_readable(inbox, rights, &topic))
            g_ptr_array_add(topics, arena_copy(arena, &topic));
    }
    return sorted(arena, topics, compare_topics);
}

/* Words that have been taught are no gap any more, so they are sought in the question itself. */
static gboolean
is_about(Arena *arena, const InboxQuestion *question, const InboxGap *gap, const char *stems)
{
    if (!question->is_mended && question->gaps.len == 0)
        return FALSE;
    if ((gap->kind == GAP_WORDS || gap->kind == GAP_ANSWER) && !g_str_equal(stems, " "))
        return gap->kind == GAP_WORDS ? strstr(question->stems, stems) != NULL
                                      : g_str_equal(question->stems, stems);
    FOR_EACH (const InboxGap, own, &question->gaps) {
        if (g_str_equal(gap_key(arena, own), gap_key(arena, gap)))
            return TRUE;
    }
    return FALSE;
}

InboxTopic
inbox_topic(const Inbox *inbox, List gaps)
{
    Arena *arena = inbox->context->arena;
    g_autoptr(Rights) rights =
        rights_new(inbox->teacher->services, inbox->teacher->user, inbox->teacher->deadline);
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    FOR_EACH (const InboxGap, gap, &gaps) {
        const char *stems = rehearsal_stems(arena, gap->name);
        g_autoptr(GPtrArray) questions = g_ptr_array_new();
        FOR_EACH (InboxQuestion, question, inbox->questions) {
            if (is_about(arena, question, gap, stems))
                g_ptr_array_add(questions, question);
        }
        InboxTopic part = topic_of(arena, *gap, questions);
        if (!is_readable(inbox, rights, &part))
            continue;
        FOR_EACH (const InboxQuestion, question, questions)
            array_add_once(all, question);
    }
    return topic_of(arena, gaps.len > 0 ? *(const InboxGap *)gaps.pdata[0] : (InboxGap){ 0 }, all);
}

InboxTopic
inbox_mended(const Inbox *inbox)
{
    g_autoptr(GPtrArray) questions = g_ptr_array_new();
    FOR_EACH (InboxQuestion, question, inbox->questions) {
        if (question->is_mended)
            g_ptr_array_add(questions, question);
    }
    return topic_of(inbox->context->arena, (InboxGap){ 0 }, questions);
}

static List
add_gap(Arena *arena, List gaps, GapKind kind, const char *name)
{
    InboxGap gap = { kind, name };
    return list_append(arena, gaps, arena_copy(arena, &gap));
}

List
inbox_gaps_of_record(Arena *arena, const Record *record)
{
    List gaps = { 0 };
    if (record->kind == RECORD_TERM)
        gaps = add_gap(arena, add_gap(arena, gaps, GAP_WORDS, record->subject), GAP_TERM, record->subject);
    if (record->kind == RECORD_JOIN_PATH || record->kind == RECORD_EXAMPLE)
        gaps = add_gap(arena, gaps, record->kind == RECORD_EXAMPLE ? GAP_ANSWER : GAP_WAY, record->subject);
    g_autoptr(GPtrArray) names = record_items(record, "synonyms");
    FOR_EACH (const char, name, names)
        gaps = add_gap(arena, gaps, GAP_WORDS, name);
    g_autoptr(GPtrArray) codes =
        record->kind == RECORD_CODE ? record_stored_values(record) : g_ptr_array_new();
    FOR_EACH (const char, code, codes) {
        json_object *meanings = json_get(json_get(record->fields, "meanings"), code);
        for (gsize i = 0; i < json_length(meanings); i++)
            gaps = add_gap(arena, gaps, GAP_WORDS, json_object_get_string(json_at(meanings, i)));
    }
    return gaps;
}

gboolean
inbox_record_may_fill(Arena *arena, const Record *record, const InboxGap *gap)
{
    List gaps = inbox_gaps_of_record(arena, record);
    FOR_EACH (const InboxGap, own, &gaps) {
        gboolean are_words = own->kind == GAP_WORDS && gap->kind == GAP_WORDS;
        if (are_words ? strstr(rehearsal_stems(arena, own->name), rehearsal_stems(arena, gap->name)) != NULL
                      : g_str_equal(gap_key(arena, own), gap_key(arena, gap)))
            return TRUE;
    }
    return FALSE;
}

gboolean
inbox_set_aside(const Inbox *inbox, const InboxTopic *topic, GError **error)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    FOR_EACH (const InboxQuestion, question, &topic->questions)
        g_ptr_array_extend(ids, question->ids, NULL, NULL);
    return askings_set_aside(inbox->teacher->services->store, ids, error);
}
