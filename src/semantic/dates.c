/* Compiles times, however a column keeps them, onto the asker's clock. */
#include "semantic/compiler.h"
#include "semantic/headings.h"

static const Profile *
profile_in(const Scope *scope, const Formula *column)
{
    return profile_of(scope->compiler->context->registry, column->column);
}

static char *
utc_text(gint64 moment)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(CLAMP(moment, -62135596800, 253402300799));
    return g_strdup_printf("%04d-%02d-%02d %02d:%02d:%02d", g_date_time_get_year(time),
                           g_date_time_get_month(time), g_date_time_get_day_of_month(time),
                           g_date_time_get_hour(time), g_date_time_get_minute(time),
                           g_date_time_get_second(time));
}

Expr *
compile_stored_moment(const Compiler *compiler, DateEncoding encoding, gint64 moment)
{
    SqlTree *tree = compiler->tree;
    if (encoding == DATES_EPOCH_SECONDS || encoding == DATES_EPOCH_MILLISECONDS)
        return sql_integer(tree, encoding == DATES_EPOCH_SECONDS ? moment : moment * 1000);
    g_autofree char *text = utc_text(moment);
    return encoding == DATES_INSTANT
               ? sql_template(tree, compiler->dialect->dates.instant_from_utc, sql_string(tree, text), NULL)
               : sql_typed_string(tree, text, "timestamp");
}

Expr *
compile_comparable(Scope *scope, const Formula *column)
{
    Compiler *compiler = scope->compiler;
    const Profile *profile = profile_in(scope, column);
    Expr *value = scope_column(scope, column->entity, column->column, NULL);
    if (profile->dates == DATES_OFFSET_TEXT)
        return sql_template(compiler->tree, compiler->dialect->dates.from_offset_text, value, NULL);
    gboolean is_number = profile->dates == DATES_YEAR || profile->dates == DATES_DIGITS ||
                         profile->dates >= DATES_EPOCH_SECONDS;
    return is_number && column->column->type == TYPE_TEXT
               ? sql_template(compiler->tree, compiler->dialect->values.from_text, value, NULL)
               : value;
}

static Expr *
decode(Scope *scope, const Formula *column)
{
    SqlTree *tree = scope->compiler->tree;
    const DialectDates *dates = &scope->compiler->dialect->dates;
    Expr *value = compile_comparable(scope, column);
    switch (profile_in(scope, column)->dates) {
    case DATES_NATIVE:
        return value;
    case DATES_TEXT:
        return sql_template(tree, dates->from_text, value, NULL);
    case DATES_DIGITS:
        return sql_template(tree, dates->from_digits, value, NULL);
    case DATES_UTC:
    case DATES_OFFSET_TEXT:
        return compile_local_time(scope, column, value);
    case DATES_INSTANT:
        return compile_local_time(scope, column, sql_template(tree, dates->instant_to_utc, value, NULL));
    case DATES_EPOCH_MILLISECONDS:
        value = compile_unrounded(scope->compiler, value);
        value = sql_call(tree, "floor", sql_operator(tree, "/", value, sql_integer(tree, 1000), NULL), NULL);
        G_GNUC_FALLTHROUGH;
    case DATES_EPOCH_SECONDS:
        return compile_local_time(scope, column, sql_template(tree, dates->from_epoch, value, NULL));
    case DATES_YEAR:
        return compiler_fail(scope->compiler, "%s.%s holds only the year", column->column->table->display,
                             column->column->name);
    case DATES_NONE:
        break;
    }
    return compiler_fail(scope->compiler, "%s.%s holds no dates", column->column->table->display,
                         column->column->name);
}

/* A time that is no plain column, such as a customer's first order date. */
static Expr *
computed_time(Scope *scope, const Formula *formula)
{
    Compiler *compiler = scope->compiler;
    const DialectDates *dates = &compiler->dialect->dates;
    Expr *value = compile_value(scope, formula);
    if (formula->op == OP_TEXT && day_parse(formula->text) != 0)
        return sql_template(compiler->tree, dates->from_text, value, NULL);
    ValueType type = scope_type(scope, formula);
    if (type != TYPE_DATE && type != TYPE_TIMESTAMP && type != TYPE_OTHER)
        return compiler_fail(compiler, "%s is no date", formula_heading(compiler->context, formula));
    const Formula *source = scope_source_column(scope, formula);
    gboolean is_text = source != NULL && profile_in(scope, source)->dates == DATES_TEXT &&
                       (source->as_stored || profile_in(scope, source)->missing == NULL);
    return is_text ? sql_template(compiler->tree, dates->from_text, value, NULL) : value;
}

Expr *
compile_time(Scope *scope, const Formula *formula)
{
    Compiler *compiler = scope->compiler;
    const Formula *column = scope_plain_column(scope, formula);
    if (column == NULL && formula->op != OP_TIME)
        return computed_time(scope, formula);
    if (column == NULL && scope->time != NULL && formula_find(scope->time, OP_TIME) == NULL)
        return computed_time(scope, scope->time);
    if (column == NULL)
        return compiler_fail(compiler, "I could not tell which date %s goes by",
                             scope->root != NULL ? scope->root->table->display : "the query");
    Expr *time = decode(scope, column);
    if (profile_in(scope, column)->missing == NULL)
        return time;
    return sql_case(compiler->tree,
                    compile_condition(scope, formula_op(compiler->arena, OP_MISSING, column, NULL), TRUE),
                    time, NULL);
}

/* The start of a day as the column would hold it. */
static Expr *
stored_day(Compiler *compiler, DateEncoding encoding, Day day)
{
    char text[DAY_TEXT_SIZE];
    GDate date = day_date(day);
    if (encoding >= DATES_UTC)
        return compile_stored_moment(compiler, encoding, clock_day_start(&compiler->context->clock, day));
    if (encoding == DATES_DIGITS)
        return sql_integer(compiler->tree,
                           day_year(day) * 10000 + day_month(day) * 100 + g_date_get_day(&date));
    if (encoding == DATES_TEXT)
        return sql_string(compiler->tree, day_format(day, text));
    if (encoding != DATES_YEAR)
        return sql_typed_string(compiler->tree, day_format(day, text), "date");
    return day == day_start_of(day, UNIT_YEAR)
               ? sql_integer(compiler->tree, day_year(day))
               : compiler_fail(compiler, "only the year is recorded, so a period must be whole years");
}

Expr *
compile_during(Scope *scope, const Formula *time, DayRange days)
{
    Compiler *compiler = scope->compiler;
    SqlTree *tree = compiler->tree;
    const Formula *column = scope_plain_column(scope, time);
    DateEncoding encoding = column != NULL ? profile_in(scope, column)->dates : DATES_NONE;
    Expr *value = encoding != DATES_NONE ? compile_comparable(scope, column) : compile_time(scope, time);
    if (encoding == DATES_YEAR && days.from != 0 && days.until == day_add(days.from, UNIT_YEAR, 1))
        return sql_operator(tree, "=", value, stored_day(compiler, encoding, days.from), NULL);
    Expr *test = NULL;
    if (days.from != 0)
        test = sql_operator(tree, ">=", value, stored_day(compiler, encoding, days.from), NULL);
    /* A blank or zeros come before any day, but a stand-in such as 9999-12-31 may be anywhere. */
    const char *missing = column != NULL ? profile_in(scope, column)->missing : NULL;
    if (missing != NULL && (days.from == 0 || missing[strspn(missing, "0-: ")] != '\0'))
        test = sql_and(tree, test,
                       compile_condition(scope, formula_op(compiler->arena, OP_MISSING, column, NULL), TRUE));
    if (days.until != 0)
        test = sql_and(tree, test,
                       sql_operator(tree, "<", value, stored_day(compiler, encoding, days.until), NULL));
    return test;
}

static gboolean
is_moment(Scope *scope, const Formula *time)
{
    const Formula *column = scope_plain_column(scope, time);
    return column != NULL && profile_in(scope, column)->dates >= DATES_UTC;
}

/* Between a date and a timestamp, only the days can be counted. */
Expr *
compile_duration(Scope *scope, const Formula *duration)
{
    Compiler *compiler = scope->compiler;
    SqlTree *tree = compiler->tree;
    const DialectDates *dates = &compiler->dialect->dates;
    /* The hour that clocks skip in spring has not passed. */
    scope->in_utc = is_moment(scope, formula_arg(duration, 0)) && is_moment(scope, formula_arg(duration, 1));
    Expr *from = compile_time(scope, formula_arg(duration, 0));
    Expr *to = compile_time(scope, formula_arg(duration, 1));
    scope->in_utc = FALSE;
    Expr *unit = sql_integer(tree, time_unit_seconds(duration->unit));
    if (scope_type(scope, formula_arg(duration, 0)) != TYPE_DATE &&
        scope_type(scope, formula_arg(duration, 1)) != TYPE_DATE)
        return compile_quotient(compiler, sql_template(tree, dates->seconds_between, from, to, NULL), unit);
    Expr *days = sql_template(tree, dates->days_between, from, to, NULL);
    if (duration->unit == UNIT_DAY)
        return days;
    return sql_operator(tree, "*", compile_quotient(compiler, days, unit),
                        sql_integer(tree, time_unit_seconds(UNIT_DAY)), NULL);
}
