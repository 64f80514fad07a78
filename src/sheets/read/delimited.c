/* Reads CSV, TSV and the like, a piece at a time. */
#include <errno.h>

#include "sheets/layout/grid.h"
#include "sheets/read/fields.h"
#include "sheets/read/read.h"

#define PIECE_BYTES (1 << 16)

/* A file's text, in UTF-8. */
typedef struct {
    FILE *file;
    const char *encoding;
    GIConv converter; /* if there is an encoding */
    char raw[PIECE_BYTES];
    gsize waiting; /* bytes of `raw` that are not converted yet */
    gboolean is_stuck;
    char text[PIECE_BYTES];
    gsize length;
} TextPieces;

typedef struct {
    SheetGrid *grid;
    SheetRow *row;
    gboolean follows_return;
    GError *error; /* libcsv's callbacks cannot stop it, so after this is set they do nothing */
} LineReader;

/* Sets `length` to 0 at the end, and at bytes that are not of the encoding. */
static void
next_piece(TextPieces *pieces)
{
    if (pieces->encoding == NULL) {
        pieces->length = fread(pieces->text, 1, PIECE_BYTES, pieces->file);
        return;
    }
    pieces->waiting += fread(pieces->raw + pieces->waiting, 1, PIECE_BYTES - pieces->waiting, pieces->file);
    char *in = pieces->raw, *out = pieces->text;
    gsize room = PIECE_BYTES;
    g_iconv(pieces->converter, pieces->waiting > 0 ? &in : NULL, &pieces->waiting, &out, &room);
    memmove(pieces->raw, in, pieces->waiting);
    pieces->length = PIECE_BYTES - room;
    pieces->is_stuck = pieces->length == 0 && pieces->waiting > 0;
}

static void
take_field(void *text, size_t length, void *data)
{
    LineReader *reader = data;
    if (reader->error == NULL && length > 0)
        sheet_row_set(reader->row, reader->row->fields, text, length, FALSE, &reader->error);
    reader->row->fields++;
}

static void
take_line(int character, void *data)
{
    LineReader *reader = data;
    gboolean ends_pair = reader->follows_return && character == '\n' && reader->row->fields == 0;
    reader->follows_return = character == '\r';
    if (!ends_pair && reader->error == NULL && grid_take(reader->grid, reader->row, &reader->error))
        sheet_row_reset(reader->row, reader->row->number + 1);
}

static gboolean
feed_pieces(SheetLoad *load, TextPieces *pieces, gsize skip, FieldSplitter *splitter, GError **error)
{
    LineReader *reader = splitter->data;
    for (; pieces->length > 0; next_piece(pieces), skip = 0) {
        gboolean is_sound = splitter_feed(splitter, pieces->text + skip, pieces->length - skip);
        if (reader->error != NULL)
            return FALSE;
        if (!is_sound)
            return fail_with(
                error, ERROR_BAD_REQUEST,
                "row %u has a quoted value with a stray quote; close it, or double the quotes inside it",
                reader->row->number);
        if (csv_get_buffer_size(&splitter->parser) > SHEET_MAX_ROW_BYTES)
            return fail_with(error, ERROR_TOO_LARGE,
                             "row %u holds more than 1 MB, or has a quote that is never closed",
                             reader->row->number);
        if (!load_has_read(load, (double)ftell(pieces->file) / (double)MAX(load->file_bytes, 1), error))
            return FALSE;
    }
    if (ferror(pieces->file))
        return fail_with(error, ERROR_BAD_REQUEST, "cannot read it: %s", g_strerror(errno));
    return !pieces->is_stuck || fail_with(error, ERROR_ENCODING, "row %u is not in %s; name another encoding",
                                          reader->row->number, pieces->encoding);
}

static gboolean
read_lines(SheetLoad *load, SheetTable *sheet, TextPieces *pieces, GError **error)
{
    next_piece(pieces);
    Delimiting delimiting =
        delimiting_guess(pieces->text, pieces->length, feof(pieces->file) && pieces->waiting == 0);
    sheet->habits.has_semicolons = delimiting.separator == ';';

    g_autoptr(SheetGrid) grid = grid_new(load, sheet);
    g_autoptr(SheetRow) row = sheet_row_new();
    LineReader reader = { grid, row };
    FieldSplitter splitter = { .on_field = take_field, .on_line_end = take_line, .data = &reader };
    sheet_row_reset(row, 1);
    splitter_start(&splitter, &delimiting);
    gboolean is_read = feed_pieces(load, pieces, delimiting.skip, &splitter, error);
    if (!splitter_finish(&splitter, is_read))
        return fail_with(error, ERROR_BAD_REQUEST, "row %u has a quote that is never closed", row->number);
    if (reader.error != NULL) {
        g_propagate_error(error, reader.error);
        return FALSE;
    }
    return is_read && grid_finish(grid, error);
}

gboolean
read_delimited(SheetLoad *load, FILE *file, const char *encoding, GError **error)
{
    g_autofree TextPieces *pieces = g_new0(TextPieces, 1);
    pieces->file = file;
    pieces->encoding = encoding != NULL && *encoding != '\0' ? encoding : NULL;
    if (pieces->encoding != NULL) {
        /* After a slash iconv takes options, such as to drop what it cannot read. */
        gboolean is_name = g_str_is_ascii(encoding) && strchr(encoding, '/') == NULL;
        if (!is_name || (gintptr)(pieces->converter = g_iconv_open("UTF-8", encoding)) == -1)
            return fail_with(error, ERROR_ENCODING,
                             "there is no such encoding; name one such as windows-1252");
    }
    SheetTable *sheet = load_add_sheet(load, NULL, error);
    gboolean is_read = sheet != NULL && read_lines(load, sheet, pieces, error);
    if (pieces->encoding != NULL)
        g_iconv_close(pieces->converter);
    return is_read;
}
