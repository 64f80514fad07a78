#include "chat/view_wish.h"

#include "base/regex.h"
#include "base/text.h"

#define OPENING                                                                                              \
    "^(?:(?:please|now|and|but|ok|okay|thanks|great|no|actually|just|only|then|same|the same|maybe|"         \
    "(?:can|could|would|will) (?:you|i|we)|i(?:['’]d| would)? (?:like|want|prefer|rather)(?: "             \
    "to)?|let(?:['’]s| me)|"                                                                               \
    "(?:what|how) about)[ ,]+)*"
#define CLOSING "(?:,? (?:instead|please|again|now|thanks))*[ ?!.]*$"
#define SHOW                                                                                                 \
    "(?:show|see|view|display|draw|plot|chart|graph|give|get|have|put|do|use|try|render|present|visuali[sz]" \
    "e)(?: me)?"
#define MAKE "(?:make|turn|change|switch|convert|(?:go )?back)"
#define IT                                                                                                   \
    "(?:it|that|this|them|these|those|the (?:same|results?|data|answer|numbers|figures|chart|graph|view))"
#define DRAWING "[ -]?(?:chart|graph|plot|diagram)s?"

/* These name a view wherever they stand. The others also name things that a database may hold. */
#define PLAIN_KINDS "histogram|heat[ -]?map|pivot(?: table)?|cross[ -]?tab|scatterplot|big number"
#define KIND                                                                                                 \
    "(?<kind>(?<plain>" PLAIN_KINDS                                                                          \
    ")|(?:(?:stacked|grouped|clustered|horizontal|vertical) )?(?:bar|column)s?|"                             \
    "stacked|(?:trend ?)?lines?|pie|do(?:ugh)?nut|waterfall|scatter|table|tabular|comparison(?= chart)|"     \
    "area|funnel|(?:tree ?)?map|radar|bubble|gauge|box(?= ?plot))(?:(?<drawing>" DRAWING                     \
    ")| view| form(?:at)?)?"

static int
view_of_kind(const char *kind)
{
    static const struct {
        const char *word;
        int view;
    } words[] = {
        { "stacked", CHART_STACKED },
        { "grouped", CHART_GROUPED },
        { "clustered", CHART_GROUPED },
        { "bar", CHART_BAR },
        { "column", CHART_BAR },
        { "line", CHART_LINE },
        { "pie", CHART_PIE },
        { "nut", CHART_PIE },
        { "histogram", CHART_HISTOGRAM },
        { "heat", CHART_HEATMAP },
        { "waterfall", CHART_WATERFALL },
        { "scatter", CHART_SCATTER },
        { "comparison", CHART_COMPARE },
        { "number", CHART_NUMBER },
        { "pivot", VIEW_PIVOT },
        { "cross", VIEW_PIVOT },
        { "tab", VIEW_TABLE },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(words); i++) {
        if (strcasestr(kind, words[i].word) != NULL)
            return words[i].view;
    }
    return WISH_UNKNOWN;
}

static GMatchInfo *
match(Regex *regex, const char *text)
{
    g_autoptr(GMatchInfo) info = NULL;
    return g_regex_match(regex_compiled(regex), text, 0, &info) ? g_steal_pointer(&info) : NULL;
}

/* NULL if that group took no part. */
static char *
group(const GMatchInfo *info, const char *name)
{
    g_autofree char *text = g_match_info_fetch_named(info, name);
    return text != NULL && *text != '\0' ? g_steal_pointer(&text) : NULL;
}

static gboolean
has_group(const GMatchInfo *info, const char *name)
{
    g_autofree char *text = group(info, name);
    return text != NULL;
}

static gboolean
read_kind(ViewWish *wish, const char *text)
{
    /* `sure` is a word that leaves no doubt that a view is meant. */
    static Regex forms[] = {
        REGEX(OPENING "(?:(?:" SHOW "|(?<sure>" MAKE ")) )?(?:" IT
                      " )?(?:(?:(?<as>as)|in|into|to|on|with|using) )?"
                      "(?:(?:an?|the) )?" KIND CLOSING),
        REGEX(OPENING "(?:(?:" SHOW "|make|create|build) )?(?:an? )?" KIND
                      " (?:of|for|showing) (?<rest>.+)$"),
        REGEX("^(?<rest>.+?)(?<!ified|listed|tagged|marked|known|sold|counts|count|such|lled|ised|ized|used)["
              ",?.]?"
              "(?: and)?(?: (?:" SHOW "|shown|drawn|plotted)(?: " IT
              ")?)? (?:(?<as>as an?)|as|in|on|with|using)(?: an?)? " KIND CLOSING),
    };
    for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autoptr(GMatchInfo) info = match(&forms[i], text);
        if (info == NULL)
            continue;
        g_autofree char *kind = group(info, "kind");
        int view = view_of_kind(kind);
        if (has_group(info, "plain") || has_group(info, "drawing") || has_group(info, "as") ||
            has_group(info, "sure") || (i == 0 && view == VIEW_TABLE)) {
            /* "Histogram of prices" says more than "prices" does. */
            *wish =
                (ViewWish){ view, view == CHART_HISTOGRAM && i > 0 ? g_strdup(text) : group(info, "rest") };
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean
read_pivot(ViewWish *wish, const char *text)
{
    static Regex swap =
        REGEX(OPENING "(?:transpose(?: " IT ")?|(?:swap|flip|switch) (?:the )?"
                      "(?:axes|rows (?:and|with) columns|columns (?:and|with) rows))" CLOSING);
    static Regex forms[] = {
        REGEX(OPENING "(?:(?:" SHOW "|" MAKE ") )?(?:" IT
                      " )?(?:(?:as|into) )?(?:an? )?(?:pivot(?:ed| table)?|cross[ -]?tab)"
                      "(?: " IT ")?(?: (?:by|on|across|over) (?<across>.+?))?" CLOSING),
        REGEX(OPENING "(?:(?:with|" SHOW ") )?(?:the )?(?<across>\\S+(?: \\S+)?) "
                      "(?:(?:as|in) (?:the )?columns|across the top)" CLOSING),
        REGEX("^(?<rest>.+?),?(?: and)? pivot(?:ed)? (?:by|on) (?<across>.+?)" CLOSING),
    };
    static Regex pronoun = REGEX("^" IT "$");
    if (regex_matches(&swap, text)) {
        *wish = (ViewWish){ VIEW_PIVOT, .swaps = TRUE };
        return TRUE;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autoptr(GMatchInfo) info = match(&forms[i], text);
        g_autofree char *across = info != NULL ? group(info, "across") : NULL;
        if (info == NULL || (across != NULL && regex_matches(&pronoun, across)))
            continue;
        g_autofree char *rest = group(info, "rest");
        *wish = rest != NULL ? (ViewWish){ VIEW_PIVOT, g_strconcat(rest, " by ", across, NULL) }
                             : (ViewWish){ VIEW_PIVOT, .across = g_steal_pointer(&across) };
        return TRUE;
    }
    return FALSE;
}

gboolean
view_wish_read(ViewWish *wish, const char *text)
{
    static Regex any_chart =
        REGEX(OPENING "(?:(?:chart|graph|plot|draw|visuali[sz]e) " IT "|(?:(?:" SHOW "|" MAKE ") )?(?:" IT
                      " )?(?:(?:as|in|into|to|on) )?(?:(?:an?|the) )?(?:chart|graph))" CLOSING);
    static Regex no_chart =
        REGEX(OPENING "(?:(?:no|without (?:a|the)|(?:hide|drop|remove) the) (?:chart|graph)|"
                      "(?:" SHOW " )?(?:just |only )?the (?:raw )?(?:numbers|figures))" CLOSING);
    g_autofree char *flat = text_squeeze(text);
    *wish = (ViewWish){ regex_matches(&any_chart, flat)  ? WISH_ANY_CHART
                        : regex_matches(&no_chart, flat) ? VIEW_TABLE
                                                         : VIEW_BEST };
    return wish->view != VIEW_BEST || read_pivot(wish, flat) || read_kind(wish, flat);
}

void
view_wish_clear(ViewWish *wish)
{
    g_clear_pointer(&wish->question, g_free);
    g_clear_pointer(&wish->across, g_free);
}
