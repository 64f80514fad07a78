/* The command `rowsay ask`: answers one question in this process. */
#include <stdio.h>

#include "cli/cli.h"
#include "cli/index.h"
#include "cli/print.h"
#include "jobs/work.h"

static const char *const formats[] = { "table", "csv", "json", NULL };
enum { FORMAT_TABLE, FORMAT_CSV, FORMAT_JSON };

static Question question;
static char *format_name;
static char *user_name;
static GStrv groups;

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
    G_OPTION_ENTRY_NULL,
};

static gboolean
check_user(GError **error)
{
    if (user_name == NULL)
        return groups == NULL || fail_with(error, ERROR_BAD_REQUEST, "--group needs --user");
    return (*user_name != '\0' && g_utf8_validate(user_name, -1, NULL)) ||
           fail_with(error, ERROR_BAD_REQUEST, "--user needs a name, in UTF-8");
}

static ExitStatus
ask(Invocation *invocation, GError **error)
{
    int format = format_name == NULL ? FORMAT_TABLE : text_choice(format_name, formats);
    if (format < 0) {
        g_set_error(error, ROWSAY_ERROR, ERROR_BAD_REQUEST, "--format must be table, csv or json");
        return EXIT_MISUSE;
    }
    g_autoptr(Account) account =
        check_user(error) ? work_find_owner(invocation->services->store, user_name, error) : NULL;
    if (account == NULL)
        return EXIT_MISUSE;
    question.user = account_user(account);
    if (groups != NULL)
        question.user.groups = (const char *const *)groups;
    catalog_trust_nameless(invocation->services->catalog);
    index_missing(invocation->services->catalog, question.source);

    g_autofree char *text = g_strjoinv(" ", invocation->operands);
    question.text = text;
    question.deadline = DEADLINE_NONE;
    g_autoptr(Answer) answer = pipeline_ask(invocation->services, &question, error);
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
};
