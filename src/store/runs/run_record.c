/* Run ids, and copying a RunRecord or turning it into JSON. */
#include "store/runs/run_table.h"

#define TIME_DIGITS 10
#define TICK_MS 4 /* so ten digits last until the year 2109 */
#define LAST_TICK ((1L << 4 * TIME_DIGITS) - 1)

static const gsize texts[] = {
    offsetof(RunRecord, id),      offsetof(RunRecord, owner),     offsetof(RunRecord, kind),
    offsetof(RunRecord, source),  offsetof(RunRecord, question),  offsetof(RunRecord, sql),
    offsetof(RunRecord, status),  offsetof(RunRecord, grade),     offsetof(RunRecord, error),
    offsetof(RunRecord, details), offsetof(RunRecord, footprint), offsetof(RunRecord, origins),
    offsetof(RunRecord, meaning), offsetof(RunRecord, standing),
};

static void
write_time(gint64 time, char *id)
{
    guint64 ticks = (guint64)CLAMP(time / TICK_MS, 0, LAST_TICK);
    for (int digit = TIME_DIGITS - 1; digit >= 0; digit--, ticks >>= 4)
        id[digit] = "0123456789abcdef"[ticks & 15];
}

void
runs_new_id(char id[ID_LENGTH + 1])
{
    text_new_id(id);
    write_time(store_now(), id);
}

void
runs_id_bound(gint64 time, char id[ID_LENGTH + 1])
{
    write_time(time, id);
    id[TIME_DIGITS] = '\0';
}

gint64
runs_id_time(const char *id)
{
    gint64 ticks = 0;
    for (int digit = 0; digit < TIME_DIGITS && g_ascii_isxdigit(id[digit]); digit++)
        ticks = ticks * 16 + g_ascii_xdigit_value(id[digit]);
    return ticks * TICK_MS;
}

gsize
run_record_size(const RunRecord *record)
{
    gsize size = sizeof *record;
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        const char *text = G_STRUCT_MEMBER(const char *, record, texts[i]);
        size += text != NULL ? strlen(text) + 1 : 0;
    }
    return size;
}

RunRecord *
run_record_copy(const RunRecord *record)
{
    RunRecord *copy = g_malloc(run_record_size(record));
    *copy = *record;
    char *room = (char *)(copy + 1);
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        const char **text = G_STRUCT_MEMBER_P(copy, texts[i]);
        if (*text == NULL)
            continue;
        char *own = room;
        room = stpcpy(own, *text) + 1;
        *text = own;
    }
    return copy;
}

void
run_record_make_valid(RunRecord *copy)
{
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        char *text = G_STRUCT_MEMBER(char *, copy, texts[i]);
        for (const char *bad = text; text != NULL && !g_utf8_validate(bad, -1, &bad);)
            text[bad - text] = '?';
    }
}

json_object *
run_record_json(const RunRecord *record)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(runs_id_time(record->id) / 1000);
    g_autofree char *stamp = g_date_time_format_iso8601(time);
    g_autofree char *cost = g_strdup_printf("%.10g", record->cost);
    json_object *json = json_object_new_object();
    json_set_string(json, "id", record->id);
    json_set_string(json, "time", stamp);
    json_set_string(json, "user", record->owner);
    json_set_string(json, "kind", record->kind);
    json_set_string(json, "source", record->source);
    json_set_string(json, "question", record->question);
    json_set_string(json, "sql", record->sql);
    json_set_string(json, "status", record->status);
    json_set_string(json, "grade", record->grade);
    json_set_string(json, "error", record->error);
    json_set_bool(json, "cached", record->cached);
    json_set_int(json, "row_count", record->row_count);
    json_set_int(json, "model_calls", record->model_calls);
    json_set_int(json, "tokens_in", record->tokens_in);
    json_set_int(json, "tokens_out", record->tokens_out);
    json_set(json, "cost", json_object_new_double_s(record->cost, cost));
    json_set_rounded(json, "ms", record->ms);
    json_set_bool(json, "forgotten", record->forgotten);
    json_set_string(json, "withheld", NULL);
    return json;
}
