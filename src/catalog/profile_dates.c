#include "catalog/profile_dates.h"

#include "english/names.h"

/* Moments from 1973 to 2100, which no count or amount in a column named like a time is likely to be. */
#define FIRST_EPOCH 1e8
#define LAST_EPOCH 4.1e9

static gboolean
lies_within(const ColumnSample *sample, double least, double greatest)
{
    return sample->shape.least >= least && sample->shape.greatest <= greatest && sample->shape.greatest != 0;
}

static DateEncoding
find_numeric_dates(const Column *column, const ColumnSample *sample)
{
    static Regex epoch = REGEX("\\b(?:epoch|unix)\\b");
    static Regex milliseconds = REGEX("\\b(?:milli\\w*|ms)\\b");
    static Regex digits = REGEX("\\byyyymmdd\\b");
    static Regex years = REGEX("\\bholds years\\b");
    if (column_is_described(column, &years))
        return DATES_YEAR;
    if (column_is_described(column, &epoch))
        return column_is_described(column, &milliseconds) || sample->shape.least > LAST_EPOCH
                   ? DATES_EPOCH_MILLISECONDS
                   : DATES_EPOCH_SECONDS;
    if (column_is_described(column, &digits))
        return DATES_DIGITS;
    gboolean is_timely =
        name_ends_in(column->name, "at|on|since|until") ||
        name_has_word(column->name,
                      "date|day|time|timestamp|datetime|ts|epoch|created|updated|modified|expire");
    if (is_timely && lies_within(sample, 19000101, 22001231))
        return DATES_DIGITS;
    if (is_timely && lies_within(sample, FIRST_EPOCH, LAST_EPOCH))
        return DATES_EPOCH_SECONDS;
    if (is_timely && lies_within(sample, 1000 * FIRST_EPOCH, 1000 * LAST_EPOCH))
        return DATES_EPOCH_MILLISECONDS;
    gboolean may_be_years = sample->shape.greatest == 0 || lies_within(sample, 1000, 2200);
    return may_be_years &&
                   (name_has_word(column->name, "year") || g_ascii_strcasecmp(column->base_type, "year") == 0)
               ? DATES_YEAR
               : DATES_NONE;
}

static DateEncoding
find_dates(const Dialect *dialect, const Column *column, const Profile *profile)
{
    static Regex no_date = REGEX("\\bnot a (?:date|time)\\b");
    static Regex in_utc = REGEX("\\bUTC\\b");
    static Regex not_in_utc = REGEX("\\bnot (?:in )?UTC\\b");
    static Regex has_offsets = REGEX("\\bwith offsets\\b");
    if (column_is_described(column, &no_date))
        return DATES_NONE;
    if (profile->type == TYPE_INTEGER || profile->type == TYPE_FLOAT || profile->type == TYPE_DECIMAL)
        return find_numeric_dates(column, &profile->sample);
    if (profile->type != TYPE_DATE && profile->type != TYPE_TIMESTAMP)
        return DATES_NONE;
    gboolean is_text = column->type == TYPE_TEXT || !dialect->enforces_types;
    if (!is_text && sql_type_is_instant(dialect, column->base_type))
        return DATES_INSTANT;
    gboolean is_utc = profile->type == TYPE_TIMESTAMP && !column_is_described(column, &not_in_utc) &&
                      (column_is_described(column, &in_utc) || name_has_word(column->name, "utc"));
    if (is_text && (profile->sample.shape.has_offsets || column_is_described(column, &has_offsets) ||
                    (is_utc && !dialect->enforces_types)))
        return DATES_OFFSET_TEXT;
    return column->type == TYPE_TEXT ? DATES_TEXT : is_utc ? DATES_UTC : DATES_NATIVE;
}

static Day
day_of_number(DateEncoding encoding, double number)
{
    if (encoding == DATES_YEAR)
        return day_of((int)number, 1, 1);
    if (encoding == DATES_DIGITS)
        return day_of((int)(number / 10000), (int)(number / 100) % 100, (int)number % 100);
    double days = encoding < DATES_EPOCH_SECONDS
                      ? number
                      : DAY_OF_EPOCH + number / (encoding == DATES_EPOCH_SECONDS ? 86400 : 86400000);
    return (Day)CLAMP(days, 1, day_of(9999, 12, 30));
}

void
profile_read_dates(const Dialect *dialect, const Column *column, Profile *profile)
{
    const ColumnSample *sample = &profile->sample;
    gboolean is_numeric = value_type_is_number(profile->type);
    profile->dates = find_dates(dialect, column, profile);
    if (profile->dates == DATES_NONE && column->type == TYPE_TEXT && !is_numeric)
        profile->type = TYPE_TEXT;
    if (profile->dates == DATES_NONE)
        return;
    profile->may_date_rows = !name_has_word(
        column->name, "birth|born|dob|birthday|birthdate|death|deleted|expire|expiry|expiration|due|until");
    if (profile->dates != DATES_YEAR && is_numeric)
        profile->type = profile->dates == DATES_DIGITS ? TYPE_DATE : TYPE_TIMESTAMP;
    if (sample->shape.zeros > 0 && profile->missing == NULL)
        profile->missing = is_numeric                   ? "0"
                           : profile->type == TYPE_DATE ? "0000-00-00"
                                                        : "0000-00-00 00:00:00";
    if (sample->shape.greatest != 0 && !table_hides_rows(column->table) &&
        sample->shape.greatest < 1000 * LAST_EPOCH)
        profile->days = (DayRange){ day_of_number(profile->dates, sample->shape.least),
                                    day_add(day_of_number(profile->dates, sample->shape.greatest),
                                            profile->dates == DATES_YEAR ? UNIT_YEAR : UNIT_DAY, 1) };
}
