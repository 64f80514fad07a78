#include "sheets/read/read.h"

#include <errno.h>

#include "base/text.h"

#define START_BYTES 256

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

static const struct {
    const char *start;
    gsize length;
    const char *encoding;
} marks[] = {
    { BYTE_ORDER_MARK, 3, NULL },  { "\xff\xfe\0\0", 4, "UTF-32LE" }, { "\0\0\xfe\xff", 4, "UTF-32BE" },
    { "\xff\xfe", 2, "UTF-16LE" }, { "\xfe\xff", 2, "UTF-16BE" },
};

/* What people take for a spreadsheet, or what programs save under the name of one. */
static const char *const others[][2] = {
    { "\xd0\xcf\x11\xe0", "an old .xls workbook, or one with a password" },
    { "%PDF-", "a PDF document" },
    { "\x1f\x8b", "compressed with gzip" },
    { "<?xml", "XML" },
    { "<!doctype", "a web page" },
    { "<html", "a web page" },
    { "<table", "a web page" },
    { "{\"", "JSON" },
    { "{\n", "JSON" },
    { "[{", "JSON" },
    { "[\n", "JSON" },
};

static gboolean
check_is_text(const char *start, gsize length, const char *encoding, GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(others); i++) {
        if (g_ascii_strncasecmp(start, others[i][0], strlen(others[i][0])) == 0)
            return fail_with(error, ERROR_BAD_REQUEST, "it is %s; save it as .xlsx or CSV", others[i][1]);
    }
    if (encoding != NULL || strlen(start) == length)
        return TRUE;
    if ((start[0] == '\0') != (start[1] == '\0') && (start[2] == '\0') != (start[3] == '\0'))
        return fail_with(error, ERROR_ENCODING, "it is not in UTF-8; name its encoding, which seems to be %s",
                         start[0] == '\0' ? "UTF-16BE" : "UTF-16LE");
    return fail_with(error, ERROR_BAD_REQUEST, "it has zero bytes, so it is not a CSV, TSV or .xlsx file");
}

gboolean
read_sheets(SheetLoad *load, GError **error)
{
    g_autoptr(FILE) file = fopen(load->file->path, "re");
    if (file == NULL)
        return fail_with(error, ERROR_BAD_REQUEST, "cannot read it: %s", g_strerror(errno));
    char start[START_BYTES + 1] = "";
    gsize length = fread(start, 1, START_BYTES, file);
    if (g_str_has_prefix(start, "PK\3\4"))
        return read_workbook(load, error);

    for (gsize i = 0; i < G_N_ELEMENTS(marks); i++) {
        if (length >= marks[i].length && memcmp(start, marks[i].start, marks[i].length) == 0) {
            fseek(file, (long)marks[i].length, SEEK_SET);
            return read_delimited(load, file, marks[i].encoding, error);
        }
    }
    const char *encoding = load->options->encoding;
    rewind(file);
    return check_is_text(start, length, encoding, error) && read_delimited(load, file, encoding, error);
}
