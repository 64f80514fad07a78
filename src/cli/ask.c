/* The command `rowsay ask`: answers one question in this process. */
#include <stdio.h>

#include "cli/cli.h"
#include "cli/files/files.h"
#include "cli/index.h"
#include "cli/print.h"
#include "cli/user_input.h"
#include "jobs/work.h"

static const char *const formats[] = { "table", "csv", "json", NULL };
enum { FORMAT_TABLE, FORMAT_CSV, FORMAT_JSON };

static Question question;
static char *format_name;
static char *user_name;
static GStrv groups;
static FileOptions files;

static const GOptionEntry options[] = {
    { "source", 's', 0, G_OPTION_ARG_FILENAME, &question.source, "The source to ask", "NAME" },
    { "level", 'l', 0, G_OPTION_ARG_FILENAME, &question.level, "basic, advanced or expert", "LEVEL" },
    { "strategy", 0, 0, G_OPTION_ARG_FILENAME, &question.strategy, "sql_only, vector_only or sql_then_rag",
      "STRATEGY" },
    { "format", 'f', 0, G_OPTION_ARG_FILENAME, &format_name, "table (the default), csv or json", "FORMAT" },
    { "hint", 0, 0, G_OPTION_ARG_FILENAME, &question.hint, "Knowledge for the model to use", "TEXT" },
    { "summary", 0, 0, G_OPTION_ARG_NONE, &question.summary, "Have the model put the result in words" },
    { "no-cache", 0, 0, G_OPTION_ARG_NONE, &question.skip_cache, "Do not read the cache" },
    { "user", 'u', 0, G_OPTION_ARG_FILENAME, &user_name, "Ask with this user's access rules", "NAME" },
    { "group", 'g', 0, G_OPTION_ARG_FILENAME_ARRAY, &groups, "With --user: a group, in place of their own",
      "GROUP" },
    { "file", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &files.paths, "Ask CSV, TSV or XLSX files, with no settings",
      "FILE..." },
    { "encoding", 0, 0, G_OPTION_ARG_FILENAME, &files.encoding, "With --file: such as windows-1252", "NAME" },
    { "dates", 0, 0, G_OPTION_ARG_FILENAME, &files.dates, "With --file: day-first or month-first", "ORDER" },
    { "decimal", 0, 0, G_OPTION_ARG_FILENAME, &files.decimal, "With --file: point or comma", "MARK" },
    { "column", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &files.columns,
      "With --file: how to read a column, such as zip=text", "NAME=KIND" },
    { "heading-row", 0, 0, G_OPTION_ARG_FILENAME, &files.heading_row,
      "With --file: where the headings are; 0 for nowhere", "ROW" },
    { "keep-totals", 0, 0, G_OPTION_ARG_NONE, &files.keeps_totals,
      "With --file: take totals and footnotes as data" },
    { "show-columns", 0, 0, G_OPTION_ARG_NONE, &files.shows_columns,
      "With --file: say how every column was read" },
    G_OPTION_ENTRY_NULL,
};

static gboolean
check_user(GError **error)
{
    if (user_name == NULL && groups != NULL)
        return fail_with(error, ERROR_BAD_REQUEST, "--group needs --user");
    return user_input_check_user(user_name, error);
}

static gboolean
has_files(void)
{
    return files.paths != NULL;
}

static gboolean
check_files(GError **error)
{
    if (has_files())
        return (question.source == NULL && user_name == NULL) ||
               fail_with(error, ERROR_BAD_REQUEST, "--file goes with neither --source nor --user");
    gboolean says_how = files.encoding != NULL || files.dates != NULL || files.decimal != NULL ||
                        files.columns != NULL || files.heading_row != NULL || files.keeps_totals ||
                        files.shows_columns;
    return !says_how || fail_with(error, ERROR_BAD_REQUEST, "the options on how to read a file need --file");
}

static ExitStatus
ask(Invocation *invocation, GError **error)
{
    int format = format_name == NULL ? FORMAT_TABLE : text_choice(format_name, formats);
    if (format < 0) {
        g_set_error(error, ROWSAY_ERROR, ERROR_BAD_REQUEST, "--format must be table, csv or json");
        return EXIT_MISUSE;
    }
    if (!check_user(error) || !check_files(error))
        return EXIT_MISUSE;
    char **words = has_files() ? files_take_operands(&files, invocation->operands) : invocation->operands;
    g_autoptr(FileSource) source = has_files() ? file_source_open(&files, invocation->config, error) : NULL;
    if (has_files() && source == NULL)
        return EXIT_FAILED;
    Services *services = has_files() ? file_source_services(source) : invocation->services;
    g_autoptr(Account) account = work_find_owner(services->store, user_name, error);
    if (account == NULL)
        return EXIT_MISUSE;
    question.user = account_user(account);
    if (groups != NULL)
        question.user.groups = (const char *const *)groups;
    catalog_trust_nameless(services->catalog);
    index_missing(services->catalog, question.source);

    g_autofree char *text = g_strjoinv(" ", words);
    question.text = text;
    question.deadline = DEADLINE_NONE;
    g_autoptr(Answer) answer = pipeline_ask(services, &question, error);
    if (answer == NULL)
        return EXIT_FAILED;

    g_autoptr(json_object) tree = answer_parse(answer);
    if (format == FORMAT_JSON)
        puts(answer->json->str);
    else if (format == FORMAT_CSV)
        print_answer_as_csv(tree);
    else
        print_answer(tree);
    return answer->status == ANSWER_ANSWERED || answer->status == ANSWER_REPLY ? EXIT_DONE : EXIT_FAILED;
}

const Command command_ask = {
    .name = "ask",
    .operands = "QUESTION...",
    .summary = "Answer a question, with no server",
    .options = options,
    .needs = NEEDS_SERVICES,
    .run = ask,
    .stands_alone = has_files,
};
