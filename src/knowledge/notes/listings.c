/*
 * The parts of app-schema.md that are Records as they stand: the tables of join paths, default filters and
 * codes, and the block of exact records. They are taken out before the rest is read, so that a value such as
 * "hidden" in them is only a value.
 */
#include "base/array.h"
#include "base/regex.h"
#include "knowledge/notes/reader.h"
#include "knowledge/phrases.h"
#include "knowledge/record_names.h"
#include "knowledge/stored.h"

#define CELLS 3

static struct {
    Regex heading;
    Regex titles;
    RecordKind kind;
} listings[] = {
    { REGEX("^(?:preferred )?join paths$"), REGEX("^\\W*from\\W+to\\W+via\\W*$"), RECORD_JOIN_PATH },
    { REGEX("^default filters$"), REGEX("^\\W*column\\W+rule\\W+values\\W*$"), RECORD_DEFAULT_FILTER },
    { REGEX("^codes$"), REGEX("^\\W*column\\W+code\\W+means\\W*$"), RECORD_CODE },
};

/* Takes `record`. */
static void
add_record(Notes *notes, const Schema *schema, guint line, Record *record, Diagnostics *diagnostics)
{
    g_autoptr(GError) error = NULL;
    if (!record_tidy(record, &error)) {
        diagnostic_add(diagnostics, line, "this %s is not used: %s", record_kind_in_words(record->kind),
                       error->message);
        record_free(record);
        return;
    }
    record_spell_names(record, schema);
    g_ptr_array_add(notes->records, g_memdup2(&(RecordNote){ line, record }, sizeof(RecordNote)));
}

/* Its code spans, or if it has none, what stands between its commas. */
static GPtrArray *
items_in(const char *cell)
{
    static Regex span = REGEX(CODE_OPEN "([^" CODE_CLOSE "]*)" CODE_CLOSE);
    static Regex between_commas = REGEX("\\s*([^,]*[^,\\s])");
    g_autofree char *plain = phrases_plain(cell);
    return strstr(cell, CODE_OPEN) != NULL ? regex_capture_all(&span, cell)
                                           : regex_capture_all(&between_commas, plain);
}

static Record *
read_row(RecordKind kind, const Block *row, Diagnostics *diagnostics)
{
    static Regex rule = REGEX("^(?:leave out|(count only))$");
    guint count = g_strv_length(row->cells);
    g_autofree char *first = phrases_plain(count > 0 ? row->cells[0] : "");
    g_autofree char *second = phrases_plain(count > 1 ? row->cells[1] : "");
    g_autoptr(GPtrArray) items = items_in(count >= CELLS ? row->cells[CELLS - 1] : "");
    g_auto(GStrv) said = kind == RECORD_DEFAULT_FILTER ? regex_groups(&rule, second) : NULL;
    if (kind == RECORD_DEFAULT_FILTER && said == NULL) {
        diagnostic_add(diagnostics, row->line,
                       "a default filter's rule is \"leave out\" or \"count only\", not \"%s\"", second);
        return NULL;
    }
    g_autofree char *subject =
        kind == RECORD_JOIN_PATH ? g_strconcat(first, PATH_ARROW, second, NULL) : g_strdup(first);
    Record *record = record_new(kind, subject, NULL);
    if (said != NULL && *said[1] != '\0')
        record_set_flag(record, "only");
    FOR_EACH (const char, item, items) {
        if (kind == RECORD_CODE)
            record_add_meaning(record, second, item);
        else
            record_add_item(record, kind == RECORD_JOIN_PATH ? "via" : "values", item);
    }
    return record;
}

static void
read_exact(Notes *notes, const Schema *schema, const Block *block, Diagnostics *diagnostics)
{
    g_auto(GStrv) lines = g_strsplit(block->text, "\n", -1);
    for (guint i = 0; lines[i] != NULL; i++) {
        if (*g_strstrip(lines[i]) == '\0')
            continue;
        g_autoptr(GError) error = NULL;
        g_autoptr(json_object) object = json_parse(lines[i], strlen(lines[i]), JSON_OWN_DEPTH, &error);
        Record *record = error == NULL ? record_from_json(object, NULL, &error) : NULL;
        if (record != NULL)
            add_record(notes, schema, block->line + 1 + i, record, diagnostics);
        else
            diagnostic_add(diagnostics, block->line + 1 + i, "this record is not used: %s", error->message);
    }
}

/* Reads the listing that the heading at `at` opens, if it does, and says how many blocks that has. */
static guint
read_listing(Notes *notes, const Schema *schema, const GPtrArray *blocks, guint at, Diagnostics *diagnostics)
{
    static Regex exact = REGEX("^exact records$");
    const Block *const *all = (const Block *const *)blocks->pdata;
    if (all[at]->kind != BLOCK_HEADING || at + 1 == blocks->len)
        return 0;
    const Block *first = all[at + 1];
    if (first->kind == BLOCK_CODE && regex_matches(&exact, all[at]->text)) {
        read_exact(notes, schema, first, diagnostics);
        return 1;
    }
    for (gsize i = 0; first->kind == BLOCK_ROW && i < G_N_ELEMENTS(listings); i++) {
        if (!regex_matches(&listings[i].heading, all[at]->text) ||
            !regex_matches(&listings[i].titles, first->text))
            continue;
        guint next = at + 2;
        for (; next < blocks->len && all[next]->kind == BLOCK_ROW; next++) {
            Record *record = read_row(listings[i].kind, all[next], diagnostics);
            if (record != NULL)
                add_record(notes, schema, all[next]->line, record, diagnostics);
        }
        return next - at - 1;
    }
    return 0;
}

GPtrArray *
listings_take(Notes *notes, const Schema *schema, const GPtrArray *blocks, Diagnostics *diagnostics)
{
    /* It ends the section before, and opens none. */
    static Block neutral = { BLOCK_HEADING, .level = 1, .text = "Tables and views" };
    GPtrArray *rest = g_ptr_array_sized_new(blocks->len);
    for (guint i = 0; i < blocks->len; i++) {
        guint taken = read_listing(notes, schema, blocks, i, diagnostics);
        g_ptr_array_add(rest, taken > 0 ? &neutral : blocks->pdata[i]);
        i += taken;
    }
    return rest;
}
