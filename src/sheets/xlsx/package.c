#include "sheets/xlsx/package.h"

#include <expat.h>
#include <zip.h>

#define PIECE_BYTES (1 << 16)
#define MAX_DEPTH 64

struct Package {
    SheetLoad *load;
    zip_t *zip;
    double expected; /* bytes, as the zip file claims; only for the progress */
    guint64 unpacked;
};

typedef struct {
    XML_Parser parser;
    const PartReader *reader;
    gpointer data;
    GString *text;
    guint depth;
    guint64 since_tag; /* bytes: expat holds a whole tag or comment in memory */
    GError *error;
} PartParse;

Package *
package_open(SheetLoad *load, GError **error)
{
    zip_t *zip = zip_open(load->file->path, ZIP_RDONLY, NULL);
    if (zip == NULL)
        return fail_null(error, ERROR_BAD_REQUEST, "the workbook is damaged or cut short; save it again");
    Package *package = g_new(Package, 1);
    *package = (Package){ load, zip, 1 };
    zip_stat_t status;
    for (zip_uint64_t i = 0; zip_stat_index(zip, i, 0, &status) == 0; i++)
        package->expected += g_str_has_suffix(status.name, ".xml") ? (double)status.size : 0;
    return package;
}

void
package_free(Package *package)
{
    zip_discard(package->zip);
    g_free(package);
}

gboolean
package_has(const Package *package, const char *part)
{
    return zip_name_locate(package->zip, part, ZIP_FL_NOCASE) >= 0;
}

static const char *
without_prefix(const char *name)
{
    for (const char *at = name; *at != '\0'; at++) {
        if (*at == ':')
            return at + 1;
    }
    return name;
}

const char *
part_attribute(const char **attributes, const char *name)
{
    for (; *attributes != NULL; attributes += 2) {
        const char *own = without_prefix(*attributes);
        if (*own == *name && strcmp(own, name) == 0)
            return attributes[1];
    }
    return "";
}

void
part_append_text(GString *out, const char *text)
{
    for (const char *escape; (escape = strstr(text, "_x")) != NULL;) {
        gboolean is_escape = strspn(escape + 2, "0123456789ABCDEFabcdef") == 4 && escape[6] == '_';
        gunichar character = is_escape ? (gunichar)g_ascii_strtoull(escape + 2, NULL, 16) : 0;
        g_string_append_len(out, text, escape - text);
        gboolean is_character = character != 0 && g_unichar_validate(character);
        g_string_append_unichar(out, is_character ? character : '_');
        text = escape + (is_character ? strlen("_x000D_") : 1);
    }
    g_string_append(out, text);
}

static void
end_tag(PartParse *parse)
{
    parse->since_tag = 0;
    if (parse->text->len > 0)
        g_string_truncate(parse->text, 0);
    if (parse->error != NULL)
        XML_StopParser(parse->parser, XML_FALSE);
}

static void
on_start(void *data, const char *name, const char **attributes)
{
    PartParse *parse = data;
    if (parse->error == NULL && ++parse->depth > MAX_DEPTH)
        g_set_error(&parse->error, ROWSAY_ERROR, ERROR_BAD_REQUEST,
                    "the workbook's XML is nested too deeply");
    if (parse->error == NULL && parse->reader->start != NULL)
        parse->reader->start(parse->data, without_prefix(name), attributes, &parse->error);
    end_tag(parse);
}

static void
on_end(void *data, const char *name)
{
    PartParse *parse = data;
    parse->depth--;
    if (parse->error == NULL && parse->reader->end != NULL)
        parse->reader->end(parse->data, without_prefix(name), parse->text, &parse->error);
    end_tag(parse);
}

static void
on_text(void *data, const char *text, int length)
{
    g_string_append_len(((PartParse *)data)->text, text, length);
}

/* No workbook has one, and its entities could grow without bound. */
static void
on_doctype(void *data, G_GNUC_UNUSED const char *name, G_GNUC_UNUSED const char *system_id,
           G_GNUC_UNUSED const char *public_id, G_GNUC_UNUSED int has_subset)
{
    PartParse *parse = data;
    g_set_error(&parse->error, ROWSAY_ERROR, ERROR_BAD_REQUEST, "the workbook's XML has a DOCTYPE");
    end_tag(parse);
}

static gboolean
count_unpacked(Package *package, PartParse *parse, gsize length, GError **error)
{
    guint64 limit = package->load->options->max_unpacked_bytes;
    package->unpacked += length;
    parse->since_tag += length;
    if (limit > 0 && package->unpacked > limit) {
        g_autofree char *size = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
        return fail_with(error, ERROR_TOO_LARGE, "unpacked, it is larger than the limit of %s", size);
    }
    if (parse->since_tag > SHEET_MAX_ROW_BYTES)
        return fail_with(error, ERROR_TOO_LARGE, "a cell holds more than 1 MB");
    return load_has_read(package->load, (double)package->unpacked / package->expected, error);
}

static gboolean
feed(Package *package, zip_file_t *file, PartParse *parse, GError **error)
{
    g_autofree char *piece = g_malloc(PIECE_BYTES);
    for (zip_int64_t length = 1; length > 0;) {
        length = zip_fread(file, piece, PIECE_BYTES);
        if (length < 0)
            return fail_with(error, ERROR_BAD_REQUEST, "the workbook is damaged: %s",
                             zip_file_strerror(file));
        if (!count_unpacked(package, parse, length, error))
            return FALSE;
        if (XML_Parse(parse->parser, piece, (int)length, length == 0) == XML_STATUS_OK)
            continue;
        if (parse->error == NULL)
            return fail_with(error, ERROR_BAD_REQUEST, "the workbook is damaged: %s",
                             XML_ErrorString(XML_GetErrorCode(parse->parser)));
        g_propagate_error(error, parse->error);
        return FALSE;
    }
    return TRUE;
}

gboolean
package_parse(Package *package, const char *part, const PartReader *reader, gpointer data, GError **error)
{
    zip_file_t *file = zip_fopen(package->zip, part, ZIP_FL_NOCASE);
    if (file == NULL)
        return fail_with(error, ERROR_BAD_REQUEST, "the workbook is damaged: %s: %s", part,
                         zip_strerror(package->zip));
    PartParse parse = { XML_ParserCreate(NULL), reader, data, g_string_new(NULL) };
    XML_SetUserData(parse.parser, &parse);
    XML_SetElementHandler(parse.parser, on_start, on_end);
    XML_SetCharacterDataHandler(parse.parser, on_text);
    XML_SetStartDoctypeDeclHandler(parse.parser, on_doctype);
    gboolean is_parsed = feed(package, file, &parse, error);
    XML_ParserFree(parse.parser);
    g_string_free(parse.text, TRUE);
    zip_fclose(file);
    return is_parsed;
}
