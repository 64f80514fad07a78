#include "jobs/reports/bulletin.h"

#include "base/text.h"
#include "base/zone.h"
#include "jobs/reports/choices.h"
#include "jobs/reports/digest.h"
#include "store/reports/recipients.h"

#define SUBJECT_MAX_CHARS 240

G_GNUC_PRINTF(3, 4)
static void
set_line(json_object *view, const char *key, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = text_one_line(text);
    json_set_string(view, key, line);
}

static void
set_date(json_object *view, gint64 at, const char *zone_name)
{
    g_autoptr(GTimeZone) zone = zone_find(zone_name, NULL);
    g_autoptr(GDateTime) utc = g_date_time_new_from_unix_utc(at / 1000);
    g_autoptr(GDateTime) local = zone != NULL ? g_date_time_to_timezone(utc, zone) : g_date_time_ref(utc);
    g_autofree char *date = g_date_time_format(local, "%A %-d %B %Y, %H:%M %Z");
    json_set_string(view, "date", date);
}

static void
set_subject(json_object *view, const Bulletin *bulletin, const ReportChoices *choices)
{
    g_autofree char *subject =
        g_strconcat(bulletin->is_test ? "[Test] " : "", choices->alert != ALERT_NONE ? "Alert: " : "",
                    choices->title, NULL);
    g_autofree char *cut = text_shorten(subject, SUBJECT_MAX_CHARS);
    set_line(view, "subject", "%s", cut);
}

static void
set_link(json_object *view, const Bulletin *bulletin)
{
    const char *board = json_get_string(bulletin->report, "board_id");
    RecipientKind kind = recipient_kind(bulletin->recipient);
    if (bulletin->public_url == NULL || kind == RECIPIENT_ADDRESS ||
        (kind == RECIPIENT_CHANNEL && board == NULL))
        return;
    set_line(view, "link", board != NULL ? "%s/boards/%s" : "%s/reports/%s/answer", bulletin->public_url,
             board != NULL ? board : json_get_string(bulletin->report, "id"));
    json_set_string(view, "link_label", board != NULL ? "Open the board" : "Open in Rowsay");
}

static void
add_tiles(json_object *view, json_object *pins, guint max_tiles, guint max_rows)
{
    json_object *tiles = json_add_array(view, "tiles");
    gsize count = json_length(pins);
    for (gsize i = 0; i < MIN(count, max_tiles); i++) {
        json_object *tile = digest_of_pin(json_at(pins, i), max_rows);
        if (count == 1 && g_strcmp0(json_get_string(tile, "title"), json_get_string(view, "title")) == 0)
            json_set(tile, "title", NULL);
        json_object_array_add(tiles, tile);
    }
    if (count > max_tiles)
        set_line(view, "rest", "This message has room for only %u of the %zu tiles.", max_tiles, count);
}

json_object *
bulletin_view(const Bulletin *bulletin, guint max_tiles, guint max_rows)
{
    const ReportChoices choices = choices_from_json(json_get(bulletin->report, "choices"));
    const char *owner = json_get_string(bulletin->report, "owner");
    json_object *view = json_object_new_object();
    set_subject(view, bulletin, &choices);
    set_line(view, "title", "%s", choices.title);
    if (bulletin->headline != NULL)
        set_line(view, "headline", "%s", bulletin->headline);
    json_set_bool(view, "is_test", bulletin->is_test);
    json_set_bool(view, "is_alert", choices.alert != ALERT_NONE);
    set_date(view, bulletin->at, choices.time_zone);
    add_tiles(view, json_get(bulletin->content, "pins"), max_tiles, max_rows);
    set_link(view, bulletin);

    g_autofree char *times = choices_times_in_words(&choices);
    times[0] = choices.every != EVERY_WEEKDAY ? g_ascii_tolower(times[0]) : times[0];
    set_line(view, "reason", "%s set up this %s in Rowsay. It is %s %s.", owner != NULL ? owner : "Someone",
             choices.alert != ALERT_NONE ? "alert" : "report",
             choices.alert != ALERT_NONE ? "checked" : "sent", times);
    return view;
}
