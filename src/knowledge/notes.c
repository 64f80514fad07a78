#include "knowledge/notes.h"

#include "knowledge/notes/reader.h"

static void
remark_free(gpointer data)
{
    Remark *remark = data;
    g_free(remark->text);
    g_free(remark);
}

static void
term_note_free(gpointer data)
{
    TermNote *term = data;
    g_free(term->name);
    g_free(term->text);
    g_free(term->sql);
    g_free(term);
}

void
example_note_free(gpointer data)
{
    ExampleNote *example = data;
    g_free(example->meaning);
    g_free(example->question);
    g_free(example->sql);
    g_free(example);
}

static void
record_note_free(gpointer data)
{
    record_free(((RecordNote *)data)->record);
    g_free(data);
}

Notes *
notes_new(void)
{
    Notes *notes = g_new0(Notes, 1);
    notes->remarks = g_ptr_array_new_with_free_func(remark_free);
    notes->hidden = g_hash_table_new(NULL, NULL);
    notes->missed = g_ptr_array_new_with_free_func(g_free);
    notes->terms = g_ptr_array_new_with_free_func(term_note_free);
    notes->examples = g_ptr_array_new_with_free_func(example_note_free);
    notes->records = g_ptr_array_new_with_free_func(record_note_free);
    return notes;
}

Notes *
notes_read(const GPtrArray *blocks, const Schema *schema, Diagnostics *diagnostics)
{
    Notes *notes = notes_new();
    g_autoptr(GArray) titles = g_array_new(FALSE, FALSE, sizeof(CellKind));
    g_autoptr(GPtrArray) rest = listings_take(notes, schema, blocks, diagnostics);
    sections_read(&(NotesReader){ notes, schema, diagnostics, .section = SECTION_TITLE, .titles = titles },
                  rest);
    return notes;
}

void
notes_free(Notes *notes)
{
    g_free(notes->title);
    g_free(notes->description);
    g_ptr_array_unref(notes->remarks);
    g_hash_table_unref(notes->hidden);
    g_ptr_array_unref(notes->missed);
    g_ptr_array_unref(notes->terms);
    g_ptr_array_unref(notes->examples);
    g_ptr_array_unref(notes->records);
    g_free(notes);
}
