#include "sheets/read/fields.h"

#include "sheets/values/figure.h"

#define OPTIONS (CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI)
#define NEVER_IN_UTF8 0xff
#define TRIED_LINES 200

void
splitter_start(FieldSplitter *splitter, const Delimiting *delimiting)
{
    csv_init(&splitter->parser, OPTIONS);
    csv_set_blk_size(&splitter->parser, 1 << 14);
    csv_set_delim(&splitter->parser, delimiting->separator != '\0' ? delimiting->separator : NEVER_IN_UTF8);
    csv_set_quote(&splitter->parser, delimiting->has_quotes ? '"' : NEVER_IN_UTF8);
}

static gsize
parse(FieldSplitter *splitter, const char *text, gsize length)
{
    return csv_parse(&splitter->parser, text, length, splitter->on_field, splitter->on_line_end,
                     splitter->data);
}

/*
 * Unless it is strict, libcsv lets a stray quote in a quoted field swallow the lines that follow. So it is
 * lenient only for one in a bare field, as in 5" pipe.
 */
gboolean
splitter_feed(FieldSplitter *splitter, const char *text, gsize length)
{
    for (gsize done = 0; (done += parse(splitter, text + done, length - done)) < length; done++) {
        if (splitter->parser.quoted)
            return FALSE;
        csv_set_opts(&splitter->parser, CSV_REPALL_NL);
        parse(splitter, text + done, 1);
        csv_set_opts(&splitter->parser, OPTIONS);
    }
    return TRUE;
}

gboolean
splitter_finish(FieldSplitter *splitter, gboolean is_whole)
{
    gboolean ended = !is_whole || csv_fini(&splitter->parser, splitter->on_field, splitter->on_line_end,
                                           splitter->data) == 0;
    csv_free(&splitter->parser);
    return ended;
}

/* How many fields the first lines have, when they are split in one way. */
typedef struct {
    guint counts[TRIED_LINES];
    guint lines, fields;
    gboolean is_broken;
    guint split;   /* lines with several fields */
    guint regular; /* the most of those that have the same number */
} SplitTrial;

static void
count_field(G_GNUC_UNUSED void *text, G_GNUC_UNUSED size_t length, void *data)
{
    ((SplitTrial *)data)->fields++;
}

static void
count_line(G_GNUC_UNUSED int character, void *data)
{
    SplitTrial *trial = data;
    if (trial->fields > 0 && trial->lines < TRIED_LINES)
        trial->counts[trial->lines++] = trial->fields;
    trial->fields = 0;
}

static SplitTrial
try_splitting(const Delimiting *delimiting, const char *text, gsize length, gboolean is_whole)
{
    SplitTrial trial = { 0 };
    FieldSplitter splitter = { .on_field = count_field, .on_line_end = count_line, .data = &trial };
    splitter_start(&splitter, delimiting);
    gboolean is_sound = splitter_feed(&splitter, text, length);
    trial.is_broken = !splitter_finish(&splitter, is_whole && is_sound) || !is_sound;
    if (trial.lines == 0)
        count_line(0, &trial);
    for (guint i = 0; i < trial.lines; i++) {
        guint alike = 0;
        for (guint j = i; trial.counts[i] > 1 && j < trial.lines; j++)
            alike += trial.counts[j] == trial.counts[i];
        trial.split += trial.counts[i] > 1;
        trial.regular = MAX(trial.regular, alike);
    }
    return trial;
}

/* Under a single heading, "12,5" is one number. */
static gboolean
is_list_of_numbers(const char *text, gsize length)
{
    g_autofree char *start = g_utf8_make_valid(text, (gssize)length);
    g_auto(GStrv) lines = g_strsplit_set(start, "\r\n", TRIED_LINES);
    for (guint i = 0; lines[i] != NULL && i + 1 < TRIED_LINES; i++) {
        Figure figure;
        if (strchr(lines[i], ',') != NULL && (i == 0 || !figure_read((SheetCell){ lines[i] }, &figure)))
            return FALSE;
    }
    return TRUE;
}

static gboolean
is_plausible(const SplitTrial *trial, char separator)
{
    if (trial->split == 0)
        return FALSE;
    /* These also stand in ordinary values, so they must split every line alike. */
    if (strchr("\t;|,", separator) == NULL)
        return trial->regular == trial->lines && trial->lines > 1 &&
               (separator != ' ' || trial->counts[0] > 2);
    return trial->counts[0] > 1 || trial->split * 2 > trial->lines ||
           (trial->counts[trial->lines - 1] > 1 && trial->regular > 1);
}

/* Excel takes a first line such as "sep=;". */
static gboolean
read_hint(const char *text, gsize length, Delimiting *delimiting)
{
    gsize quotes = length > 0 && *text == '"', end = strlen("sep=;") + 2 * quotes;
    if (length <= end || g_ascii_strncasecmp(text + quotes, "sep=", 4) != 0 ||
        (text[end] != '\r' && text[end] != '\n'))
        return FALSE;
    *delimiting = (Delimiting){ text[quotes + 4], TRUE, end };
    return TRUE;
}

Delimiting
delimiting_guess(const char *text, gsize length, gboolean is_whole)
{
    Delimiting best = { .has_quotes = TRUE };
    if (read_hint(text, length, &best))
        return best;
    guint best_score = 0;
    /* Of two that split equally well, the one less usual in values comes first. */
    for (const char *separator = "\t;|,\x1f\x01^~: "; *separator != '\0'; separator++) {
        if (memchr(text, *separator, length) == NULL ||
            (best_score > 0 && strchr("\t;|,", *separator) == NULL))
            continue;
        Delimiting each = { *separator, TRUE };
        SplitTrial trial = try_splitting(&each, text, length, is_whole);
        /* Many programs write tabs with no quoting at all. */
        if (trial.is_broken && *separator == '\t') {
            each.has_quotes = FALSE;
            trial = try_splitting(&each, text, length, is_whole);
        }
        if (is_plausible(&trial, *separator) && trial.split + trial.regular > best_score) {
            best = each;
            best_score = trial.split + trial.regular;
        }
    }
    if (best.separator == ',' && is_list_of_numbers(text, length))
        best.separator = '\0';
    return best;
}
