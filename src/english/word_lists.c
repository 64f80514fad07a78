/* What words.h knows of English. */
#include <libstemmer.h>
#include <pthread.h>
#include <string.h>

#include "english/words.h"

static const char fillers[] =
    "a about across again all along also am among an and any are aren as at be been being belong belongs "
    "but by can corresponding could did didn display do does doesn don during each either ever every fetch "
    "find for from get give had has hasn have haven having he her here hers him his how i if in including "
    "into is isn it its just let list ll many me much must my of on one ones onto or our ours out per "
    "please re respective respectively return she should show so some such tell than that the their theirs "
    "them then there these they this those through to together too up upon us ve very via want was wasn we "
    "well were weren what when where whether which while who whom whose why will with within would you your";

static const char operations[] =
    "above after ago alphabetical alphabetically ascending average avg before below best between biggest "
    "both bottom combined common compare count descending different distinct earlier earliest eight equal "
    "exactly except fewer fewest first five four frequent greater greatest higher highest larger largest "
    "last later latest least less lower lowest max maximum mean median min minimum more most neither never "
    "newest nine no none nor not number oldest once only ordered other over past percentage recent recently "
    "same seven since six smaller smallest sort sorted sum ten three today top total twice two under unique "
    "until without worst yesterday";

/* Plurals that the rules below would get wrong, and words that only look like plurals. */
static const char singulars[] =
    "people=person children=child men=man women=woman feet=foot teeth=tooth mice=mouse geese=goose "
    "indices=index matrices=matrix vertices=vertex appendices=appendix criteria=criterion "
    "phenomena=phenomenon analyses=analysis diagnoses=diagnosis theses=thesis crises=crisis "
    "hypotheses=hypothesis alumni=alumnus knives=knife wives=wife lives=life shelves=shelf halves=half "
    "calves=calf wolves=wolf loaves=loaf thieves=thief scarves=scarf heroes=hero potatoes=potato "
    "tomatoes=tomato cargoes=cargo volcanoes=volcano movies=movie cookies=cookie calories=calorie "
    "rookies=rookie hoodies=hoodie smoothies=smoothie brownies=brownie caches=cache niches=niche "
    "tranches=tranche quizzes=quiz statuses=status buses=bus bonuses=bonus campuses=campus viruses=virus "
    "censuses=census aliases=alias gases=gas lenses=lens menus=menu skus=sku cpus=cpu gpus=gpu taxis=taxi "
    "apis=api kpis=kpi series=series species=species news=news alias=alias canvas=canvas atlas=atlas "
    "bias=bias gas=gas lens=lens has=has was=was its=its yes=yes does=does";

static const char short_forms[] =
    "abbr=abbreviation acct=account addr=address amt=amount appt=appointment apt=apartment attr=attribute "
    "avg=average bal=balance bldg=building cat=category categ=category ccy=currency cd=code "
    "cfg=configuration cnt=count config=configuration ctry=country cust=customer dept=department "
    "desc=description descr=description dest=destination dob=birth doc=document dst=destination dt=date "
    "dtl=detail emp=employee evt=event freq=frequency govt=government grp=group hdr=header hist=history "
    "hr=hour img=image info=information inv=invoice lang=language lat=latitude lng=longitude loc=location "
    "lon=longitude lvl=level max=maximum mfr=manufacturer mgr=manager min=minimum mkt=market msg=message "
    "mth=month nbr=number nm=name num=number org=organization pct=percent pkg=package pmt=payment "
    "pref=preference prev=previous prod=product proj=project pymt=payment qtr=quarter qty=quantity "
    "ref=reference req=request seq=sequence src=source std=standard svc=service tel=telephone tot=total "
    "trx=transaction ts=timestamp tx=transaction txn=transaction usr=user val=value vol=volume wh=warehouse "
    "wk=week wt=weight yr=year";

static const char measures[] =
    "old=age older=age oldest=age young=age younger=age youngest=age cheap=price cheaper=price "
    "cheapest=price expensive=price heavy=weight heavier=weight heaviest=weight lighter=weight "
    "lightest=weight weigh=weight weighs=weight tall=height taller=height tallest=height long=length "
    "longer=length longest=length shorter=length shortest=length wide=width wider=width widest=width "
    "deep=depth deeper=depth deepest=depth fast=speed faster=speed fastest=speed slower=speed slowest=speed "
    "far=distance farthest=distance nearest=distance hottest=temperature coldest=temperature born=birth "
    "died=death sold=sale sell=sale selling=sale bought=purchase paid=payment pay=payment earn=salary "
    "earns=salary earning=salary";

static struct {
    GHashTable *fillers, *operations, *singulars, *short_forms, *measures;
    pthread_key_t stemmer; /* one cannot be shared among threads */
} english;

/* Maps the "key=value" items of `list`; an item with no "=" maps to itself. */
static GHashTable *
table_from(const char *list)
{
    GHashTable *table = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char **items = g_strsplit(list, " ", -1);
    for (char **item = items; *item != NULL; item++) {
        char *equals = strchr(*item, '=');
        if (equals != NULL)
            *equals = '\0';
        g_hash_table_insert(table, *item, equals != NULL ? equals + 1 : *item);
    }
    return table;
}

static void
load_tables(void)
{
    english.fillers = table_from(fillers);
    english.operations = table_from(operations);
    english.singulars = table_from(singulars);
    english.short_forms = table_from(short_forms);
    english.measures = table_from(measures);
    pthread_key_create(&english.stemmer, (GDestroyNotify)sb_stemmer_delete);
}

static const char *
look_up(GHashTable *const *table, const char *word)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_tables);
    return g_hash_table_lookup(*table, word);
}

gboolean
word_is_filler(const char *word)
{
    return look_up(&english.fillers, word) != NULL;
}

gboolean
word_is_operation(const char *word)
{
    return look_up(&english.operations, word) != NULL;
}

const char *
word_expand(const char *word)
{
    return look_up(&english.short_forms, word);
}

const char *
word_measure(const char *word)
{
    return look_up(&english.measures, word);
}

char *
word_singular(const char *word)
{
    /* The first ending that fits wins, if `least_before` letters come before it. */
    static const struct {
        const char *plural, *singular;
        gsize least_before;
    } endings[] = { { "people", "person", 1 }, { "smen", "sman", 1 }, { "ies", "y", 2 }, { "sses", "ss", 1 },
                    { "shes", "sh", 1 },       { "ches", "ch", 1 },   { "xes", "x", 1 }, { "ss", "ss", 0 },
                    { "us", "us", 0 },         { "is", "is", 0 },     { "s", "", 2 } };

    const char *irregular = look_up(&english.singulars, word);
    if (irregular != NULL)
        return g_strdup(irregular);
    gsize length = strlen(word);
    if (length == 0 || strchr("sen", word[length - 1]) == NULL)
        return g_strdup(word);
    for (gsize i = 0; i < G_N_ELEMENTS(endings); i++) {
        gsize ending = strlen(endings[i].plural);
        if (length >= ending + endings[i].least_before &&
            strcmp(word + length - ending, endings[i].plural) == 0) {
            /* No singular ending is longer than its plural. */
            char *singular = g_strdup(word);
            g_strlcpy(singular + length - ending, endings[i].singular, ending + 1);
            return singular;
        }
    }
    return g_strdup(word);
}

char *
word_stem(const char *word)
{
    g_autofree char *singular = word_singular(word);
    struct sb_stemmer *stemmer = pthread_getspecific(english.stemmer);
    if (stemmer == NULL) {
        stemmer = sb_stemmer_new("english", NULL);
        pthread_setspecific(english.stemmer, stemmer);
    }
    const sb_symbol *stem = sb_stemmer_stem(stemmer, (const sb_symbol *)singular, (int)strlen(singular));
    return g_strndup((const char *)stem, sb_stemmer_length(stemmer));
}
