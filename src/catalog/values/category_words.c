#include "catalog/values/category_words.h"

#include <pthread.h>
#include <string.h>

#include "base/regex.h"
#include "english/words.h"

/* A shorter noun at the end of a word is there by chance: "city" in "capacity". */
#define LEAST_SUFFIX_BYTES 6

/* All lists hold folded words in the singular. */
static const struct {
    CategoryName says;
    gboolean leads; /* its language puts the head noun first: "tipo_de_pago" */
    const char *nouns;
} heads[] = {
    { NAME_OF_PLACE, FALSE,
      "country nationality citizenship continent region state province county territory city town "
      "district borough land bundesland staat stadt kanton provincie stad gemeente kraj miasto "
      "wojewodztwo страна город регион область 国家 城市 地区 省份 " },
    { NAME_OF_PLACE, TRUE,
      "pays ville pais ciudad provincia cidade paese nazione citta regione regiao nacionalidad "
      "nationalite " },
    { NAME_OF_CATEGORY, FALSE,
      "status type role level grade rank plan mode reason result position cycle degree exchange airport "
      "manufacturer subtype category subcategory genre method priority severity stage phase tier segment "
      "channel currency language locale colour color size gender sex department dept division industry "
      "sector format rating frequency interval period season semester quarter month weekday platform "
      "browser device protocol unit uom timezone outcome disposition classification specialty speciality "
      "specialization occupation profession cuisine material flavour flavor species breed fuel "
      "transmission brand carrier airline flag zustand typ kategorie methode prioritat wahrung waehrung "
      "sprache farbe grosse groesse geschlecht abteilung branche einheit zahlungsart versandart zahlart "
      "zahlungsweise soort categorie kleur taal valuta afdeling geslacht kategori rodzaj kategoria waluta "
      "durum статус тип категория жанр валюта 状态 类型 类别 分类 性别 状態 種類 種別 상태 유형 " },
    { NAME_OF_CATEGORY, TRUE,
      "statut etat categorie devise langue couleur taille sexe departement priorite estado estatus tipo "
      "categoria genero metodo moneda idioma talla sexo departamento prioridad canal situacao moeda stato "
      "genere colore reparto taglia статус тип категория способ " },
    { NAME_MAY_BE_CATEGORY, FALSE,
      "kind shipper class group source origin medium action event condition title style shape side "
      "direction scope term line family model make sort tag topic subject area zone market payment "
      "shipping delivery media art stand stufe rolle gruppe klasse niveau nivel livello forma moyen modo " },
};

static const char generic_words[] =
    "name nm label title description desc descr code cd text value key abbreviation abbr bezeichnung nom "
    "libelle nombre nome naam descripcion nazwa название ";

/* Common names of people are left out, though they are words too: Brown, Green, Young, May, Jordan. */
static const char *const value_words[] = {
    /* States */
    "new open opened close closed active inactive pending done todo draft published unpublished archived "
    "deleted removed enabled disabled approved rejected declined denied accepted submitted review "
    "reviewed reviewing confirmed unconfirmed verified unverified complete completed incomplete finished "
    "started starting stopped running queued waiting awaiting scheduled rescheduled planned processing "
    "processed progress hold held paused suspended blocked banned locked unlocked expired expiring "
    "renewed cancelled canceled void voided aborted abandoned failed failure fail success successful "
    "succeeded passed pass error warning warn info debug fatal critical ok okay valid invalid unknown "
    "none null other others misc miscellaneous default custom normal abnormal resolved unresolved fixed "
    "duplicate escalated assigned unassigned reopened merged created updated modified changed inserted "
    "sent unsent received read unread bounced clicked viewed shipped unshipped delivered undelivered "
    "dispatched transit packed picked placed ordered backordered fulfilled unfulfilled returned refunded "
    "paid unpaid due overdue outstanding settled billed invoiced charged disputed authorized authorised "
    "captured reversed posted partial partially full fully empty vacant occupied available unavailable "
    "reserved booked sold unsold rented leased sealed damaged broken repaired lost found won missing "
    "stolen retired terminated resigned hired employed unemployed discontinued obsolete deprecated live "
    "online offline idle busy ready late early delayed ongoing current former past future upcoming trial "
    "trialing churned subscribed unsubscribed registered enrolled graduated withdrawn admitted discharged "
    "transferred attended absent present show positive negative neutral true false yes no not non on off "
    "in out up down of and or to by for with without per na qualified prospect lead maintenance repair "
    "used unused stock good bad poor fair excellent average healthy sick stable unstable public private "
    "hidden visible internal external inbound outbound incoming outgoing required optional allowed "
    "eligible applicable expected ",
    /* Degrees, sizes and plans */
    "low medium high lowest highest mid urgent minor major moderate mild severe trivial blocker small "
    "large big tiny huge extra xs xl xxl mini micro wide narrow heavy light basic standard premium pro "
    "plus professional enterprise business starter free lite ultimate deluxe economy express priority "
    "regular special gold silver bronze platinum vip first second third last top bottom upper lower "
    "middle beginner intermediate advanced expert junior senior primary secondary single double triple "
    "twin suite level tier grade class type group stage phase zone one two three four five half ancient "
    "modern classic old ",
    /* Money and trade */
    "cash card credit debit cheque check bank transfer wire invoice paypal stripe visa mastercard amex "
    "sepa ach voucher coupon gift wallet crypto bitcoin pay payment deposit withdrawal purchase sale "
    "refund charge fee tax interest loan mortgage saving checking income expense asset liability equity "
    "revenue buy sell bid order return exchange discount subscription prepaid postpaid recurring retail "
    "wholesale consumer corporate commercial residential industrial government individual company "
    "personal domestic international local national regional global direct indirect partner reseller "
    "supplier vendor customer client pickup delivery shipping freight courier air sea rail road ground "
    "overnight store shop warehouse office home work usd eur gbp jpy cny chf cad aud nzd inr brl mxn sek "
    "nok dkk pln czk zar krw sgd hkd euro dollar kg lb oz ml cm mm km ",
    /* Channels and technology */
    "web website mobile desktop tablet app api email mail phone sms chat social search organic referral "
    "ad ads campaign newsletter affiliate ios android windows linux macos chrome firefox safari edge get "
    "post put patch delete create update insert login logout signup click view visit download upload "
    "upgrade downgrade import export bug feature task story epic incident request question support test "
    "testing production staging development dev prod manual automatic auto system audio video image text "
    "file pdf csv json html ",
    /* People's roles and traits */
    "male female man woman men women unisex adult child children kids teen married divorced widowed "
    "separated admin administrator user guest member owner editor viewer manager staff employee "
    "contractor intern student teacher nurse doctor engineer analyst director assistant agent operator "
    "representative executive officer permanent temporary contract part sales marketing finance "
    "accounting engineering operations legal hr it research design logistics security service management "
    "education health club team ",
    /* Time and direction */
    "now start "
    "hourly daily weekly monthly quarterly yearly annual annually once never always minute hour day week "
    "month quarter year time date morning afternoon evening night weekday weekend holiday spring summer "
    "autumn fall winter monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat "
    "january february march july september october november december feb apr aug sep oct nov dec north "
    "south east west central northern southern eastern western northeast northwest southeast southwest "
    "midwest left right front back indoor outdoor urban rural suburban ",
    /* Colours, goods and genres */
    "red blue yellow orange purple pink beige navy teal cyan magenta electronics clothing apparel shoes "
    "accessories furniture kitchen garden toys games books music sports beauty food drinks beverages "
    "grocery dairy meat seafood fruit vegetables produce bakery snacks tools hardware software appliances "
    "automotive travel entertainment utilities technology healthcare energy manufacturing insurance "
    "transport supplies equipment products petrol diesel gas electric hybrid car truck van bus train bike "
    "sedan suv metal plastic glass steel cotton leather paper rock pop jazz blues classical folk punk rap "
    "hip hop reggae latin soul dance electronic alternative soundtrack action adventure animation comedy "
    "crime documentary drama family fantasy fiction history horror musical mystery romance science sci fi "
    "thriller war art math mathematics physics chemistry biology medicine ",
    /* Continents, languages and countries of one word */
    "africa america americas asia europe oceania antarctica pacific emea apac latam eu uk us usa uae "
    "english spanish french german italian portuguese dutch russian chinese mandarin japanese korean "
    "arabic hindi afghanistan albania algeria andorra angola argentina armenia australia austria "
    "azerbaijan bahamas bahrain bangladesh barbados belarus belgium belize benin bhutan bolivia botswana "
    "brazil brunei bulgaria burundi cambodia cameroon canada chile china colombia congo croatia cuba "
    "cyprus czechia denmark djibouti ecuador egypt eritrea estonia eswatini ethiopia fiji finland france "
    "gabon gambia germany ghana greece guatemala guinea guyana haiti honduras hungary iceland india "
    "indonesia iran iraq ireland israel italy jamaica japan kazakhstan kenya korea kosovo kuwait "
    "kyrgyzstan laos latvia lebanon lesotho liberia libya liechtenstein lithuania luxembourg madagascar "
    "malawi malaysia maldives mali malta mauritania mauritius mexico moldova monaco mongolia montenegro "
    "morocco mozambique myanmar namibia nepal netherlands nicaragua niger nigeria norway oman pakistan "
    "palestine panama paraguay peru philippines poland portugal qatar romania russia rwanda samoa senegal "
    "serbia seychelles singapore slovakia slovenia somalia spain sudan suriname sweden switzerland syria "
    "taiwan tajikistan tanzania thailand togo tonga tunisia turkey turkiye turkmenistan uganda ukraine "
    "uruguay uzbekistan venezuela vietnam yemen zambia zimbabwe united_states united_states_of_america "
    "united_kingdom united_arab_emirates new_zealand czech_republic saudi_arabia sri_lanka costa_rica "
    "el_salvador hong_kong puerto_rico dominican_republic ",
    /* German and Dutch */
    "neu offen geschlossen aktiv inaktiv erledigt abgeschlossen storniert bezahlt unbezahlt versandt "
    "versendet geliefert bestellt bearbeitung ausstehend genehmigt abgelehnt entwurf gesperrt belegt frei "
    "ja nein nicht hoch mittel niedrig mannlich weiblich divers bar karte kreditkarte rechnung "
    "uberweisung lastschrift deutschland osterreich schweiz frankreich spanien italien nieuw gesloten "
    "actief betaald verzonden geannuleerd nee nederland belgie ",
    /* French, Spanish, Portuguese and Italian */
    "nouveau ouvert ferme actif inactif annule annulee paye payee expedie expediee livre livree termine "
    "attente en cours brouillon oui homme femme carte especes virement allemagne espagne belgique suisse "
    "nuevo abierto cerrado activo inactivo pendiente cancelado pagado enviado entregado aprobado "
    "rechazado completado si alta media baja alto medio bajo masculino femenino efectivo tarjeta "
    "transferencia espana francia alemania novo aberto fechado ativo inativo pendente pago entregue "
    "aprovado sim nao feminino dinheiro cartao boleto pix brasil nuovo aperto chiuso attivo annullato "
    "pagato spedito consegnato attesa contanti carta bonifico italia ",
};

/* Words that are no categories by themselves, but show that a phrase is not a person's name. */
static const char ordinary_words[] =
    "the at from under over into after before needs need requires human resource relation affair quality "
    "assurance approval control care success experience people talent data product project program strategy "
    "planning supply chain procurement purchasing facility account accounts payable receivable audit risk "
    "compliance treasury payroll training learning brand content creative digital network cloud platform "
    "field "
    "center centre desk unit emergency intensive general surgery patient chief lead senior specialist "
    "scientist "
    "developer designer consultant coordinator supervisor technician associate architect president clerk "
    "frozen fresh dried canned baked baby pet household goods foods cleaning decor wear gear parts "
    "improvement "
    "action response reply feedback check signature inspection repair follow contact meeting proposal offer "
    "quote demo interview screening onboarding renewal launch release backlog real estate natural labor "
    "leave time term plan fund life water power heavy ";

typedef struct {
    GHashTable *heads;         /* noun → CategoryName */
    GHashTable *leading_heads; /* the same */
    GHashTable *generic;
    GHashTable *values;
    GHashTable *ordinary;
} Words;

/* An underscore in `list` stands for a space within one entry. */
static void
add_words(GHashTable *table, const char *list, int value)
{
    g_auto(GStrv) words = g_strsplit(list, " ", -1);
    for (GStrv word = words; *word != NULL; word++) {
        if (**word != '\0')
            g_hash_table_insert(table, g_strdelimit(g_strdup(*word), "_", ' '), GINT_TO_POINTER(value));
    }
}

static Words all_words;

static void
fill_words(void)
{
    all_words = (Words){ g_hash_table_new(g_str_hash, g_str_equal), g_hash_table_new(g_str_hash, g_str_equal),
                         g_hash_table_new(g_str_hash, g_str_equal), g_hash_table_new(g_str_hash, g_str_equal),
                         g_hash_table_new(g_str_hash, g_str_equal) };
    for (gsize i = 0; i < G_N_ELEMENTS(heads); i++)
        add_words(heads[i].leads ? all_words.leading_heads : all_words.heads, heads[i].nouns, heads[i].says);
    add_words(all_words.ordinary, ordinary_words, TRUE);
    add_words(all_words.generic, generic_words, TRUE);
    for (gsize i = 0; i < G_N_ELEMENTS(value_words); i++)
        add_words(all_words.values, value_words[i], TRUE);
}

static const Words *
get_words(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_words);
    return &all_words;
}

/* 0 if neither the word nor its singular is there. */
static int
look_up(GHashTable *table, const char *word)
{
    gpointer found = g_hash_table_lookup(table, word);
    g_autofree char *singular = found == NULL ? word_singular(word) : NULL;
    return GPOINTER_TO_INT(found != NULL ? found : g_hash_table_lookup(table, singular));
}

/* The word itself, or the end of one that is run together: "orderstatus", "Produktkategorie". */
static CategoryName
read_last_word(const Words *words, const char *word)
{
    CategoryName says = MAX(look_up(words->heads, word), look_up(words->leading_heads, word));
    for (const char *end = word + 1; says == NAME_SAYS_NOTHING && strlen(end) >= LEAST_SUFFIX_BYTES; end++)
        says = GPOINTER_TO_INT(g_hash_table_lookup(words->heads, end));
    return says == NAME_SAYS_NOTHING && g_str_has_suffix(word, "type") ? NAME_OF_CATEGORY : says;
}

/* The head of "manager_of_region" is "manager". That of "name_of_region" is what is named. */
static void
keep_head_phrase(const Words *words, GPtrArray *own)
{
    static const char *const prepositions[] = { "of", "by", "for", "per", "de", "del",
                                                "di", "du", "van", "von", NULL };
    for (guint i = 1; i + 1 < own->len; i++) {
        if (!g_strv_contains(prepositions, own->pdata[i]))
            continue;
        if (i == 1 && g_hash_table_contains(words->generic, own->pdata[0])) {
            g_ptr_array_remove_range(own, 0, 2);
            i = 0;
        } else {
            g_ptr_array_set_size(own, (gint)i);
        }
    }
}

CategoryName
category_name_read(const char *name)
{
    const Words *words = get_words();
    g_autoptr(GPtrArray) own = words_split(name);
    keep_head_phrase(words, own);
    guint count = own->len;
    gboolean is_labelled = count > 1 && g_hash_table_contains(words->generic, own->pdata[count - 1]);
    count -= is_labelled;
    if (count == 0)
        return NAME_SAYS_NOTHING;
    /* A longer one may end in someone: "estado_cambiado_por". */
    gboolean is_phrase = count == 2 || (count == 3 && strlen(own->pdata[1]) == 2);
    CategoryName by_first = is_phrase ? look_up(words->leading_heads, own->pdata[0]) : NAME_SAYS_NOTHING;
    CategoryName by_last = read_last_word(words, own->pdata[count - 1]);
    /* A "family_name" or a "model_name" is no family or model. */
    return is_labelled && by_last == NAME_MAY_BE_CATEGORY ? by_first : MAX(by_first, by_last);
}

gboolean
category_name_is_generic(const char *name)
{
    g_autoptr(GPtrArray) own = words_split(name);
    return own->len == 1 && g_hash_table_contains(get_words()->generic, own->pdata[0]);
}

gboolean
category_word_is_known(const char *word)
{
    return look_up(get_words()->values, word);
}

gboolean
category_word_is_ordinary(const char *word)
{
    /* The lengths keep out Marion, Clement, Fleming and Constance. */
    static Regex derived =
        REGEX("^(?:\\w{3,}(?:[st]ion|ness|ology|ware|ship|ities)s?|\\w{5,}(?:ment|ity|ics|able)s?|"
              "\\w{6,}(?:[ae]nce|ing|ive)s?)$");
    return category_word_is_known(word) || look_up(get_words()->ordinary, word) ||
           regex_matches(&derived, word);
}
