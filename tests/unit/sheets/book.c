#include "book.h"

#include <glib.h>
#include <zip.h>

#define RELATION(id, kind, target)                                                                           \
    "<Relationship Id='" id "' Type='relationships/" kind "' Target='" target "'/>"

static const struct {
    const char *name, *start, *end;
} frames[] = {
    { "xl/sheet.xml", "<worksheet>", "</worksheet>" },
    { "xl/strings.xml", "<sst>", "</sst>" },
    { "xl/styles.xml", "<styleSheet>", "</styleSheet>" },
    { "xl/workbook.xml", "<workbook>", "<sheets><sheet name='Sheet1' r:id='a'/></sheets></workbook>" },
    { "_rels/.rels", "<Relationships>",
      RELATION("a", "officeDocument", "xl/workbook.xml") "</Relationships>" },
    { "xl/_rels/workbook.xml.rels", "<Relationships>",
      RELATION("a", "worksheet", "sheet.xml") RELATION("b", "sharedStrings", "/xl/strings.xml")
          RELATION("c", "styles", "../xl/styles.xml") "</Relationships>" },
};

void
book_write(const char *path, const char *parts)
{
    g_auto(GStrv) insides = g_strsplit(parts, "\f", 4);
    zip_t *zip = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(frames); i++) {
        char *xml =
            g_strconcat(frames[i].start, i < g_strv_length(insides) ? insides[i] : "", frames[i].end, NULL);
        zip_int64_t index =
            zip_file_add(zip, frames[i].name, zip_source_buffer(zip, xml, strlen(xml), TRUE), 0);
        zip_set_file_compression(zip, index, ZIP_CM_STORE, 0);
    }
    if (zip_close(zip) != 0)
        g_error("cannot write %s", path);
}
