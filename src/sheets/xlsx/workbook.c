/* Reads an .xlsx workbook: finds its parts, and then reads each sheet that is not hidden. */
#include "base/array.h"
#include "base/text.h"
#include "sheets/read/read.h"
#include "sheets/report.h"
#include "sheets/xlsx/styles.h"
#include "sheets/xlsx/worksheet.h"

#define MAX_PARTS 2000
#define LONGEST_VALUE 300 /* characters of a name, an id or a path */

/* A part that another refers to; or a sheet, as the workbook lists it. */
typedef struct {
    char *id;
    char *kind; /* the last word of its type, such as "styles"; or a sheet's state, such as "hidden" */
    char *name; /* its path in the zip file; or the sheet's title */
} PartLink;

typedef struct {
    const char *folder; /* that paths start from */
    GPtrArray *links;   /* PartLink */
    SheetBook *book;
} LinkReader;

static void
link_free(gpointer data)
{
    PartLink *link = data;
    g_free(link->id);
    g_free(link->kind);
    g_free(link->name);
    g_free(link);
}

static void
add_link(LinkReader *reader, const char *id, const char *kind, const char *name, GError **error)
{
    PartLink link = { text_shorten(id, LONGEST_VALUE), text_shorten(kind, LONGEST_VALUE),
                      text_shorten(name, LONGEST_VALUE) };
    g_ptr_array_add(reader->links, g_memdup2(&link, sizeof link));
    if (reader->links->len > MAX_PARTS)
        g_set_error(error, ROWSAY_ERROR, ERROR_TOO_LARGE, "it has more than %d sheets and other parts",
                    MAX_PARTS);
}

static void
start_relation(gpointer data, const char *name, const char **attributes, GError **error)
{
    LinkReader *reader = data;
    const char *kind = strrchr(part_attribute(attributes, "Type"), '/');
    if (!g_str_equal(name, "Relationship") || kind == NULL)
        return;
    g_autofree char *path = g_canonicalize_filename(part_attribute(attributes, "Target"), reader->folder);
    add_link(reader, part_attribute(attributes, "Id"), kind + 1, path + 1, error);
}

/* The parts that `part` refers to; with "", those of the whole package. */
static GPtrArray *
read_relations(Package *package, const char *part, GError **error)
{
    const char *name = strrchr(part, '/') != NULL ? strrchr(part, '/') + 1 : part;
    g_autofree char *folder = g_strdup_printf("/%.*s", (int)(name - part), part);
    g_autofree char *path = g_strdup_printf("%s_rels/%s.rels", folder + 1, name);
    g_autoptr(GPtrArray) links = g_ptr_array_new_with_free_func(link_free);
    LinkReader reader = { folder, links };
    gboolean is_read = !package_has(package, path) ||
                       package_parse(package, path, &(PartReader){ start_relation }, &reader, error);
    return is_read ? g_steal_pointer(&links) : NULL;
}

/* The path of the first part of that kind, and with that id unless it is NULL; or NULL. */
static const char *
find_part(const GPtrArray *links, const char *kind, const char *id)
{
    FOR_EACH (const PartLink, link, links) {
        if (g_str_equal(link->kind, kind) && (id == NULL || g_str_equal(link->id, id)))
            return link->name;
    }
    return NULL;
}

static gboolean
is_set(const char **attributes, const char *name)
{
    const char *value = part_attribute(attributes, name);
    return g_str_equal(value, "1") || g_str_equal(value, "true");
}

static void
start_in_workbook(gpointer data, const char *name, const char **attributes, GError **error)
{
    LinkReader *reader = data;
    reader->book->from_1904 |= g_str_equal(name, "workbookPr") && is_set(attributes, "date1904");
    reader->book->is_uncalculated |= g_str_equal(name, "calcPr") && is_set(attributes, "fullCalcOnLoad");
    if (g_str_equal(name, "sheet"))
        add_link(reader, part_attribute(attributes, "id"), part_attribute(attributes, "state"),
                 part_attribute(attributes, "name"), error);
}

static gboolean
read_listed_sheet(SheetLoad *load, SheetBook *book, const PartLink *listed, const GPtrArray *parts,
                  GError **error)
{
    const char *part = find_part(parts, "worksheet", listed->id);
    gboolean is_hidden = g_str_equal(listed->kind, "hidden") || g_str_equal(listed->kind, "veryHidden");
    if (part == NULL || is_hidden) {
        report_note(load->report, "The sheet “%s” was left out, as it %s.", listed->name,
                    is_hidden ? "is hidden" : "has no cells");
        return TRUE;
    }
    SheetTable *sheet = load_add_sheet(load, listed->name, error);
    if (sheet == NULL)
        return FALSE;
    if (!worksheet_read(load, book, part, sheet, error)) {
        g_prefix_error(error, "sheet “%s”: ", listed->name);
        return FALSE;
    }
    load_drop_empty(load);
    return TRUE;
}

static gboolean
read_book(SheetLoad *load, SheetBook *book, const char *main_part, GError **error)
{
    g_autoptr(GPtrArray) parts = read_relations(book->package, main_part, error);
    g_autoptr(GPtrArray) sheets = g_ptr_array_new_with_free_func(link_free);
    LinkReader reader = { .links = sheets, .book = book };
    if (parts == NULL ||
        !package_parse(book->package, main_part, &(PartReader){ start_in_workbook }, &reader, error))
        return FALSE;
    if (sheets->len == 0)
        return fail_with(error, ERROR_BAD_REQUEST, "it has no sheets, so it is no workbook");
    const char *styles = find_part(parts, "styles", NULL), *strings = find_part(parts, "sharedStrings", NULL);
    if ((styles != NULL && !styles_read(book->package, styles, book->styles, error)) ||
        (strings != NULL && package_has(book->package, strings) &&
         !shared_strings_read(book->strings, book->package, strings, error)))
        return FALSE;
    FOR_EACH (const PartLink, listed, sheets) {
        if (!read_listed_sheet(load, book, listed, parts, error))
            return FALSE;
    }
    return TRUE;
}

gboolean
read_workbook(SheetLoad *load, GError **error)
{
    g_autoptr(Package) package = package_open(load, error);
    g_autoptr(GPtrArray) parts = package != NULL ? read_relations(package, "", error) : NULL;
    if (parts == NULL)
        return FALSE;
    const char *main_part = find_part(parts, "officeDocument", NULL);
    if (main_part == NULL || g_str_has_suffix(main_part, ".bin"))
        return fail_with(error, ERROR_BAD_REQUEST, "it is %s; save it as .xlsx or CSV",
                         main_part != NULL                     ? "a binary .xlsb workbook"
                         : package_has(package, "content.xml") ? "an OpenDocument file"
                                                               : "a zip file that is no workbook");
    g_autoptr(GArray) styles = g_array_new(FALSE, FALSE, sizeof(CellStyle));
    SheetBook book = { package, shared_strings_new(), styles,
                       .max_text_bytes = load->options->max_unpacked_bytes };
    gboolean is_read = read_book(load, &book, main_part, error);
    shared_strings_free(book.strings);
    return is_read;
}
