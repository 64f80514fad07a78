/* Chooses how a column is read. In doubt it stays text, which loses nothing. */
#include "base/regex.h"
#include "english/names.h"
#include "sheets/values/reading.h"

#define MISFIT_SHARE 10 /* one value in this many may be of another kind */
#define FEWEST_FITS 3   /* so may a single one, among this many */

gboolean
heading_is_identifier(const char *heading)
{
    static Regex amount = REGEX("^(?:total[ _])?(?:number|num)$");
    return (name_ends_in(heading, "id|key|code|no|nr|num|number|ref|reference|sku") ||
            g_str_has_suffix(heading, "#")) &&
           !regex_matches(&amount, heading);
}

static gboolean
names_codes(const char *heading)
{
    return name_ends_in(heading,
                        "zip|zipcode|postcode|phone|telephone|tel|fax|sku|isbn|ean|upc|barcode|version") ||
           name_has_all_words(heading, "phone number") || name_has_all_words(heading, "zip code") ||
           name_has_all_words(heading, "postal code");
}

static gboolean
names_dates(const char *heading)
{
    g_autofree char *words = name_in_words(heading);
    static Regex dated =
        REGEX("(?<!to )\\b(?:date|datetime|timestamp|dob|birthday|deadline|datum|fecha)$|"
              "^(?:date|day$|month$|datum|fecha)\\b|(?:ed|paid|sold|due|born|sent) (?:on|at)$");
    return regex_matches(&dated, words);
}

/* The sign in "Amount (€)", "Cost in USD" or "Growth %". */
static FigureSign
sign_in_heading(const char *heading, const char **unit)
{
    static Regex last = REGEX("(?-i)(?:[(\\[]| in )([^\\s()\\[\\]]+)[)\\]]?$|([%$€£¥₹])$|^(%)");
    g_auto(GStrv) groups = regex_groups(&last, heading);
    g_autofree char *sign = groups != NULL ? g_strjoinv("", groups + 1) : NULL;
    return sign != NULL ? figure_sign(sign, unit) : SIGN_NONE;
}

static gboolean
mostly_fit(guint64 fits, guint64 values)
{
    guint64 misfits = values - fits;
    return fits > 0 && (misfits * MISFIT_SHARE <= values || (misfits == 1 && fits >= FEWEST_FITS));
}

/* DECIMAL_AUTO if nothing tells. */
static DecimalMark
choose_mark(const ColumnTally *tally, const SheetCorrection *said, const SheetHabits *habits)
{
    if (said->decimal != DECIMAL_AUTO)
        return said->decimal;
    if (tally->only_by[BY_POINT] + tally->only_by[BY_COMMA] > 0)
        return tally->only_by[BY_COMMA] > tally->only_by[BY_POINT] ? DECIMAL_COMMA : DECIMAL_POINT;
    if (tally->open_figures == 0)
        return DECIMAL_POINT;
    if (habits->decimal != DECIMAL_AUTO)
        return habits->decimal;
    /* Money has no three decimals, so 1.250 € is no more likely 1.25 than 1250. */
    gboolean is_odd_money = tally->sign == SIGN_MONEY && tally->open_commas == 0;
    return habits->has_semicolons || is_odd_money ? DECIMAL_AUTO : DECIMAL_POINT;
}

static ColumnReading
read_as_figures(const ColumnTally *tally, const char *heading, ReadKind kind, DecimalMark mark)
{
    const char *unit = tally->unit;
    FigureSign sign = tally->percents > tally->unmarked ? SIGN_PERCENT : tally->sign;
    if (sign == SIGN_NONE)
        sign = sign_in_heading(heading, &unit);
    /* Under "Growth %", 0.12 may be 12%. */
    if (sign == SIGN_PERCENT && tally->percents == 0 && tally->greatest[mark == DECIMAL_COMMA] <= 1)
        sign = SIGN_NONE;
    ReadKind seen = sign == SIGN_MONEY ? READ_MONEY : sign == SIGN_PERCENT ? READ_PERCENT : READ_NUMBER;
    gboolean mark_matters = tally->only_by[BY_POINT] + tally->only_by[BY_COMMA] + tally->open_figures > 0;
    return (ColumnReading){
        .kind = kind != READ_AUTO ? kind : seen,
        .decimal = mark_matters ? MAX(mark, DECIMAL_POINT) : DECIMAL_AUTO,
        .unit = (kind == READ_AUTO || kind == seen) && seen != READ_PERCENT && !tally->has_other_units ? unit
                                                                                                       : NULL,
        .decimals = tally->decimals[mark == DECIMAL_COMMA],
        .has_percent_signs = tally->percents > tally->unmarked,
        .takes_any_figure = kind != READ_AUTO,
    };
}

static ColumnReading
read_as_dates(const ColumnTally *tally, const SheetCorrection *said, const SheetHabits *habits)
{
    ColumnReading reading = { READ_DATE,
                              said->order,
                              .with_time = tally->times > 0 || tally->has_serial_times,
                              .in_utc = tally->offsets * 2 > tally->dates,
                              .takes_any_serial = said->kind == READ_DATE,
                              .from_1904 = habits->from_1904 };
    gboolean day_leads = tally->only_day_first > 0, month_leads = tally->only_month_first > 0;
    if (!day_leads && !month_leads && tally->open_dates == 0)
        reading.order = DAYS_AUTO;
    else if (said->order != DAYS_AUTO)
        reading.order = said->order;
    else if (day_leads != month_leads)
        reading.order = day_leads ? DAYS_DAY_FIRST : DAYS_MONTH_FIRST;
    else if (habits->order != DAYS_AUTO)
        reading.order = habits->order;
    else if (!day_leads && tally->open_dotted == tally->open_dates)
        reading.order = DAYS_DAY_FIRST; /* no country puts the month first between dots */
    else
        reading.asks = TRUE;
    return reading;
}

static gboolean
holds_dates(const ColumnTally *tally, const char *heading)
{
    guint64 serials = tally->dates > tally->figures || names_dates(heading) ? tally->serials : 0;
    guint64 fits = tally->dates + serials - MIN(tally->offsets, tally->dates - tally->offsets);
    /* 2011-12 beside 2012-13 is no month. */
    return tally->months > 0 ? fits == tally->values : mostly_fit(fits, tally->values);
}

static ColumnReading
read_as_seen(const ColumnTally *tally, const char *heading, DecimalMark mark)
{
    guint64 strays = tally->only_by[mark != DECIMAL_COMMA] + MIN(tally->percents, tally->unmarked);
    guint64 fits = tally->figures - MIN(strays, tally->figures);
    ColumnReading text = { READ_TEXT };
    if (tally->flags == tally->values && tally->yeses > 0)
        return (ColumnReading){ READ_FLAG };
    if ((tally->figures + tally->dates) * 2 < tally->values || tally->values == 0)
        return text;
    gboolean is_key = heading_is_identifier(heading);
    if (tally->codes > 0 || names_codes(heading) || (is_key && (fits < tally->values || tally->dressed > 0)))
        text.kept = KEPT_CODES;
    else if (!mostly_fit(fits, tally->values))
        text.kept = KEPT_MIXED;
    else if (tally->has_other_units)
        text.kept = KEPT_UNITS;
    else if (mark == DECIMAL_AUTO)
        text.kept = KEPT_OPEN_MARK;
    return text.kept != KEPT_PLAIN ? text : read_as_figures(tally, heading, READ_AUTO, mark);
}

ColumnReading
reading_choose(const ColumnTally *tally, const char *heading, const SheetCorrection *said,
               const SheetHabits *habits)
{
    DecimalMark mark = choose_mark(tally, said, habits);
    if (said->kind == READ_TEXT || said->kind == READ_FLAG)
        return (ColumnReading){ said->kind };
    if (said->kind == READ_DATE || (said->kind == READ_AUTO && holds_dates(tally, heading)))
        return read_as_dates(tally, said, habits);
    return said->kind == READ_AUTO ? read_as_seen(tally, heading, mark)
                                   : read_as_figures(tally, heading, said->kind, mark);
}
