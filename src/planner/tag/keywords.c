#include "planner/tag/keywords.h"

/* What a word that carries meaning costs, and one that may mean something but is dropped. */
#define PLAIN 2
#define DROPPED 6

#define PRICE "price|cost|fee"
#define BIRTH "birth|birthday|birthdate|dob|born"
#define LENGTH "length|duration|distance|runtime|minute|second|millisecond"
#define HEIGHT "height|elevation|altitude"
#define SIZE "size|area|total|amount"
#define RATING "rating|star|score|csat|satisfaction"

#define DOWN TRUE
#define UP FALSE

const Keyword keyword_table[] = {
    /* Asking, and being polite about it */
    { ITEM_ASK, FALSE,
      "what|whats|what 's|what are|what is|what was|what were|wat|how is|how are|how was|how were|how "
      "'s|hows|how has|how have|how did|how does|how do" },
    { ITEM_ASK, TRUE,
      "sending me|pulling|give me|show me|tell me|get me|send me|find me|pull me|list of|i want|i need|i "
      "would like|we need|want to know|want to see|like to know|like to see|need to know|find out|list "
      "out|name the|name all|look up|pull up|bring up|give us|show us|tell us|can i get|can i see|can i "
      "have|could i get|could i have|could i see|may i have|let me see|let me know|let 's see|gimme|i want "
      "to know|i want to see|i would like to know|i would like to see|i need to know|id like|id like to "
      "see|is there|are there|a list of" },
    { ITEM_ASK, TRUE,
      "show|list|find|give|get|return|display|tell|fetch|select|provide|report|retrieve|compute|calculate|"
      "identify|see|view|print|plot|chart|graph|pull|send|need|check|work out",
      3 },
    { ITEM_FILLER, 0,
      "please|pls|plz|thanks|thank you|thx|hi|hello|hey|ok|okay|sorry|kindly|oops|smoothed|etc|added "
      "up|added together|put|smooth|absolute|in absolute terms|in absolute numbers|at some point|at any "
      "point|we sell|we carry|we stock|we offer|all years|all years combined|back to|show both|show both "
      "numbers|show both amounts|show both figures|whoops|hmm|morning|afternoon|hiya|btw|fyi|asap|out of "
      "interest|out of curiosity|just curious|any idea|do you know|at all|since we started|since we "
      "opened|since we launched|since inception|we spent on|we spend on|break|something like|in general|good "
      "morning|good afternoon|cheers|very|would you mind|do you mind|if you could|when you get a "
      "chance|quick one|quick question|can you|could you|would you|do we have|we have|have we got|we have "
      "got|there|altogether|overall|on record|on file|on our books|in the database|in the system|in our "
      "system|in the records|in our records|in the data|ever|so far|to date|of all time|all "
      "time|lifetime|respectively|actually|exactly|either|already|yet|we|i|you|us|me|would|will|still|right "
      "now|rn|atm|anyway|filled in|could someone|can someone|at the moment|at present|as of now|as of "
      "today|currently|side by side|for "
      "me|roughly|really|look like|looks "
      "like|looking|doing|own|even|entire|whole|single|usually|typically|so|in all|anything|something|since "
      "the start|since the beginning|since launch|since day one|against them|again|all told|all together|all "
      "up" },
    { ITEM_FILLER, 0, "in total|together|combined|now", 1 },
    { ITEM_FILLER, 0,
      "record|records|row|rows|entry|entries|table|result|results|corresponding|associated|related|"
      "respective|individual|possible|existing|listed|recorded|stored|current|today|figure|figures|in our "
      "catalogue|in our catalog|in the catalogue|in the catalog|value|values|data|level|on "
      "offer|available|filter",
      DROPPED },

    /* Function words */
    { ITEM_ASK, FALSE, "how", 5 },
    { ITEM_WHICH, 0, "which" },
    { ITEM_WHO, 0, "who|whos|who 's|who is|who are|who was|who were|whom" },
    { ITEM_WHO, TRUE, "people|persons|ppl|folks|anyone|anybody|everyone|everybody|someone", 4 },
    { ITEM_WHEN, 0, "when", PLAIN },
    { ITEM_STOP, 0, ".|?|!|;" },
    { ITEM_COMMA, 0, ",|:" },
    { ITEM_AND, 0, "and|&|then" },
    { ITEM_OR, 0, "or|nor|/" },

    { ITEM_BUT, 0, "but" },
    { ITEM_BOTH, 0, "both" },
    { ITEM_ALSO, 0,
      "also|too|as well|as well as|along with|together with|alongside|next to it|next to that|beside "
      "it|beside that|next to|plus|+|add" },
    { ITEM_OF, 0, "of|about|regarding|because of|due to|down to|owing to" },
    { ITEM_IN, 0,
      "in|on|at|@|for|among|amongst|across|within|during|into|over all|out of|throughout|inside" },
    { ITEM_IN, 0, "over|under", 4 },
    { ITEM_FROM, 0, "from" },
    { ITEM_TO, 0, "to|-|- >|→|thru|up to|through|until|till" },
    { ITEM_BY, 0, "by|in terms of|according to|based on|measured by|ranked by" },
    { ITEM_BY, 0, "going by", PLAIN },
    { ITEM_GOING_BY, 0, "by", 3 },
    { ITEM_GOING_BY, 0, "going by|go by|dated by|counted by|counting by|based on" },
    { ITEM_PER, 0,
      "per|/|grouped by|group by|broken down by|broken out by|split by|breakdown by|segmented by|divided "
      "by|break down by|split out by|down by|break that down by|break it down by|break this down by|break "
      "that out by|split that by|split it by|split this by|group it by|group that by|split across" },
    { ITEM_PER, 0, "breakdown|break down|broken down|distribution|distributed|histogram|split|spread", 3 },
    { ITEM_EACH, 0,
      "each|every|each of|for different|for the different|in different|by different|across different|across "
      "the different" },
    { ITEM_VIA, 0, "via|through|using" },
    { ITEM_WITH, 0, "with|whose|has|have|had|having|w|w /|haven|hasn|hadn|got" },
    { ITEM_THAT, 0, "that|where|for which|thats|that 's|in which|if|when|while|whether" },
    { ITEM_THAT, 0, "which", 1 },
    { ITEM_IS, 0, "is|are|was|were|be|been|being|am|as|isn|aren|wasn|weren|since been|count as|counts as" },
    { ITEM_DO, 0, "do|does|did|can|don|doesn|didn" },
    { ITEM_THAN, 0, "than" },
    { ITEM_THE, 0, "the|all|all of|our|my" },
    { ITEM_SOME, 0,
      "a|an|another|any|some|at least one|one or more|at least 1|at least once|1 or more|a single" },
    { ITEM_THEIR, 0, "their|its|his|her|his or her" },
    { ITEM_THEY, 0, "those|these|them|they|it|this|he|she|such|ones|that one" },
    { ITEM_THEY, 0, "that", 1 },
    { ITEM_THEY, 0, "one", 4 },
    { ITEM_THEY, TRUE, "that year|that quarter|that month|that week|that day|that period|back then" },
    { ITEM_OWNS, 0, "'s" },
    { ITEM_NAMED, FALSE, "named|called|titled|entitled" },
    { ITEM_NAMED, TRUE, "#|no", PLAIN },
    { ITEM_ONLY, 0,
      "only|just|alone|filter to|limit to|limit it to|restrict to|narrow it to|narrow to|keep only|filter "
      "on|filter by|filter for|filtered to" },
    { ITEM_INSTEAD, 0,
      "what about|how about|instead|same|the same|same thing|make it|make that|rather|i meant|i mean|meant|i "
      "wanted|switch "
      "to|change it to|change to|and now|no ,|do the same" },
    { ITEM_REMOVE, 0, "remove|drop|forget|clear|ignore|get rid of|take off|lose", 4 },
    { ITEM_VERSUS, 0,
      "vs|versus|v|compared to|compared with|compare to|compare with|against|relative to|in comparison to|in "
      "comparison with",
      1 },
    { ITEM_VERSUS, TRUE, "compare|comparison|comparison of|comparing|separately|individually", 1 },
    { ITEM_NOT, TRUE, "no|never|without|zero|none|lacking|lack|lacks|yet to|nobody|nothing|no one", PLAIN },
    { ITEM_NOT, FALSE,
      "not|except|except for|excluding|exclude|excl|other than|outside|outside of|apart from|aside "
      "from|leaving aside|setting aside|besides|non|neither|not including|not counting|leave out|leaving "
      "out|take "
      "out|ignoring|ignore|minus|drop|remove|dont|doesnt|didnt|havent|hasnt|isnt|arent|wasnt|werent|!=|<>|≠",
      PLAIN },
    { ITEM_VERB, FALSE,
      "belong|belongs|belonged|belonging|located|based|situated|live|lives|lived|living|reside|resides|come|"
      "comes|came|coming|came in|come "
      "in|make|makes|made|place|places|placed|placing|exist|exists|fell|happen|happened|occur|occurs|"
      "occurred|"
      "offered|created|written|go|goes|went|sit|sits|sitting|account for|accounts for|accounted for|make "
      "up|makes up|made up|contribute|contributes|contributed|represent|represents|end up|ended "
      "up|pass|passes|passed|elapse|elapsed|fall|falls|get|gets|getting|gotten|see|saw|seen|logged|raised|"
      "filed|booked|marked|classified|flagged|tagged|labeled|labelled|sent|send|going|file|files|supply|"
      "supplies|supplied",
      DROPPED - 1 },
    { ITEM_VERB, TRUE,
      "work|works|worked|working|own|owns|owned|hold|holds|held|holding|use|uses|used|using|produce|produces|"
      "produced|write|writes|wrote|include|includes|included|including|contain|contains|containing|involve|"
      "involves|involved|involving|participate|participates|participated|participating|take|takes|took|taken|"
      "taking|receive|receives|received|given|gave|give|gives|offer|offers|provide|provides|provided|"
      "correspond|corresponds|appear|appears|appeared|appearing|assigned|linked|play|plays|played|playing|"
      "teach|teaches|taught|teaching|attend|attends|attended|attending|study|studies|studying|enrolled|"
      "operate|operates|operated|serve|serves|served|published|released|issued|issue|posted|submitted|submit|"
      "performed|perform|hosted|done|pay|pays|paid|earn|earns|earned|earning|employ|employs|employed|found|"
      "represented|affiliated|associated with|related "
      "to|built|run|runs|ran|open|opens|opened|founded|established|launched|process|processes|processed|"
      "choose|chose|chosen|handle|handles|handled|handling|carry|carries|carried|stock|stocks|look "
      "after|looks after|looked "
      "after|feature|features|featured|featuring|star|starred|starring|log|raise|book|generate|generates|"
      "generated|generating|driven|give away|gives away|gave away|given away|bring in|brings in|brought "
      "in|bringing "
      "in|drive|drives|drove|keep|keeps|charge|charges|charged|left|leave|treat|treats|treated|deal "
      "with|deals with|dealt with|went out|gone out|taken out|put out",
      DROPPED },

    /* Aggregates */
    { ITEM_AGGREGATE, OP_COUNT,
      "how many|number of|count|count of|count the number of|total number of|total count of|count how "
      "many|no of|num of|no . of|# of|#|nr of|numbers of|counts|total count|total #|total # of|how many "
      "times|how often|headcount|head count",
      PLAIN },
    { ITEM_AGGREGATE, OP_COUNT,
      "number|numbers|num|total number|amount of|frequency|volume|volumes|volume of", 4 },
    { ITEM_AGGREGATE, OP_SUM,
      "total|totals|sum|sum of|total of|combined|summed|sum total of|grand total|sum up|add up|in total",
      PLAIN },
    { ITEM_AGGREGATE, OP_AVERAGE,
      "average|averaging|avg|mean|average of|mean of|on average|on avg|averages|typical", PLAIN },
    { ITEM_AGGREGATE, OP_PERCENTILE, "median|median of", PLAIN, .count = 50 },
    { ITEM_AGGREGATE, OP_PERCENTILE, "percentile|percentile of|pctl", PLAIN },
    { ITEM_AGGREGATE, OP_PERCENTILE, "p90", PLAIN, .count = 90 },
    { ITEM_AGGREGATE, OP_PERCENTILE, "p95", PLAIN, .count = 95 },
    { ITEM_AGGREGATE, OP_PERCENTILE, "p99", PLAIN, .count = 99 },
    { ITEM_AGGREGATE, OP_PERCENTILE, "p75|upper quartile|third quartile", PLAIN, .count = 75 },
    { ITEM_AGGREGATE, OP_PERCENTILE, "p25|lower quartile|first quartile", PLAIN, .count = 25 },
    { ITEM_HOW_MUCH, 0, "how much", PLAIN },
    { ITEM_MONEY, TRUE,
      "$|$ $|$ $ $|€|£|money|dollars|dollar|euros|pounds|usd|eur|gbp|dollar amount|dollar value|$ amount|$ "
      "value|dollar terms",
      3 },
    { ITEM_MONEY, FALSE, "amount|amounts|value|worth", 5 },
    { ITEM_DISTINCT, 0, "distinct|different|unique|distinctive|various|separate", 1 },
    { ITEM_DETAILS, 0, "details|information|info|everything|all data|all columns|full details", 4 },
    { ITEM_ALL_ROWS, 0,
      "including deleted|including deleted ones|including test|including tests|including test ones|including "
      "deleted and test rows|incl deleted|incl test",
      1 },

    /* Comparisons */
    { ITEM_MISSING, 0, "missing|null|unknown|not set|empty|blank", 3 },
    { ITEM_MISSING, TRUE, "out of", 3 },
    { ITEM_TRUTH, TRUE, "true|yes|y|set", 3 },
    { ITEM_TRUTH, FALSE, "false|no|n", 3 },
    { ITEM_TIMES, 0, "times|x", PLAIN },
    { ITEM_TIMES, 0, "records|record|rows|entries", 5 },
    { ITEM_TIMES, 0, "once", PLAIN, .count = 1 },
    { ITEM_TIMES, 0, "twice", PLAIN, .count = 2 },
    { ITEM_COMPARE, OP_EQUAL, "=|==|equal|equals|equal to", PLAIN },
    { ITEM_COMPARE, OP_GREATER,
      ">|over|above|more|greater|higher|larger|bigger|exceed|exceeds|exceeded|exceeding|in excess of|north "
      "of|beyond",
      PLAIN },
    { ITEM_COMPARE, OP_LESS, "<|under|below|less|fewer|lower|smaller", PLAIN },
    { ITEM_COMPARE, OP_AT_LEAST,
      ">=|≥|at least|no less than|not less than|no fewer than|minimum of|greater than or equal to|more than "
      "or equal to|higher than or equal to|larger than or equal to|equal to or greater than|equal to or more "
      "than|at or above",
      PLAIN },
    { ITEM_COMPARE, OP_AT_MOST,
      "<=|≤|at most|no more than|not more than|up to|less than or equal to|lower than or equal to|smaller "
      "than or equal to|equal to or less than|at or below",
      PLAIN },
    { ITEM_COMPARE, OP_AT_MOST, "within", 4 },
    { ITEM_COMPARE, OP_BETWEEN, "between|in the range|in the range of|ranging from", PLAIN },
    { ITEM_COMPARE, OP_CONTAINS, "contain|contains|containing|include|includes|including", 4 },
    { ITEM_COMPARE, OP_CONTAINS,
      "a letter|the string|the phrase|the text|word|like|mention|mentions|mentioning|matching|the "
      "substring|substring|the letter|letter|the word|a substring",
      3 },
    { ITEM_COMPARE, OP_STARTS_WITH,
      "start with|starts with|starting with|begin with|begins with|beginning with", PLAIN },
    { ITEM_COMPARE, OP_ENDS_WITH, "end with|ends with|ending with|ends in|ending in|end in", PLAIN },
    { ITEM_COMPARE, OP_GREATER, "older", PLAIN, "age" },
    { ITEM_COMPARE, OP_LESS, "younger", PLAIN, "age" },
    { ITEM_COMPARE, OP_GREATER, "more expensive|dearer|pricier", PLAIN, PRICE },
    { ITEM_COMPARE, OP_LESS, "cheaper|less expensive", PLAIN, PRICE },
    { ITEM_COMPARE, OP_GREATER, "taller|higher", 3, HEIGHT },
    { ITEM_COMPARE, OP_GREATER, "longer", 3, LENGTH },
    { ITEM_COMPARE, OP_LESS, "shorter", 3, LENGTH "|" HEIGHT },
    { ITEM_COMPARE, OP_GREATER, "longer|slower", 4 },
    { ITEM_COMPARE, OP_LESS, "shorter|faster|quicker", 4 },
    { ITEM_COMPARE, OP_GREATER, "heavier", PLAIN, "weight" },
    { ITEM_COMPARE, OP_LESS, "lighter", PLAIN, "weight" },
    { ITEM_OR_MORE, OP_AT_LEAST,
      "or more|or higher|or above|or greater|or later|or after|or older|or over|or longer|or better|and "
      "above|and up|and more|and over|+|plus",
      1 },
    { ITEM_OR_MORE, OP_AT_MOST,
      "or less|or fewer|or lower|or below|or earlier|or before|or younger|or under|or shorter|or worse|and "
      "below|and under",
      1 },
    { ITEM_SIDE, SIDE_AFTER, "later than", PLAIN },
    { ITEM_SIDE, SIDE_BEFORE, "earlier than", PLAIN },
    { ITEM_SIDE, SIDE_SINCE, "on or after|in or after", PLAIN },
    { ITEM_SIDE, SIDE_UNTIL, "on or before|in or before", PLAIN },
    { ITEM_BANDS, 0,
      "band|bands|bucket|buckets|bracket|brackets|range|ranges|bins|size band|size bands|size bucket|size "
      "buckets|tiers|groups",
      4 },

    /* Rankings */
    { ITEM_RANK, RANK_TOP,
      "top|best|leading|# 1|number one|top performing|best performing|most valuable|strongest", PLAIN,
      .descending = DOWN },
    { ITEM_RANK, RANK_TOP, "bottom|worst|worst performing|weakest", PLAIN, .descending = UP },
    { ITEM_RANK, RANK_EXTREME,
      "highest|largest|biggest|greatest|fattest|widest|maximum|max|maximal|peak|longest|slowest", PLAIN,
      .descending = DOWN },
    { ITEM_RANK, RANK_EXTREME,
      "thinnest|poorest|lowest|smallest|minimum|min|minimal|shortest|cheapest|fastest|quickest", PLAIN,
      .descending = UP },
    { ITEM_RANK, RANK_EXTREME, "oldest|eldest", PLAIN, "age", DOWN },
    { ITEM_RANK, RANK_EXTREME, "youngest", PLAIN, "age", UP },
    { ITEM_RANK, RANK_EXTREME, "oldest|eldest", 3, BIRTH, UP },
    { ITEM_RANK, RANK_EXTREME, "youngest", 3, BIRTH, DOWN },
    { ITEM_RANK, RANK_EXTREME, "most expensive|dearest|priciest|costliest", PLAIN, PRICE, DOWN },
    { ITEM_RANK, RANK_EXTREME, "cheapest|least expensive", PLAIN, PRICE, UP },
    { ITEM_RANK, RANK_EXTREME, "tallest|highest", 3, HEIGHT, DOWN },
    { ITEM_RANK, RANK_EXTREME, "longest", 3, LENGTH, DOWN },
    { ITEM_RANK, RANK_EXTREME, "shortest", 3, LENGTH "|" HEIGHT, UP },
    { ITEM_RANK, RANK_EXTREME, "longest|slowest", 4, ABOUT_DURATION, DOWN },
    { ITEM_RANK, RANK_EXTREME, "shortest|fastest|quickest", 4, ABOUT_DURATION, UP },
    { ITEM_RANK, RANK_EXTREME, "heaviest", PLAIN, "weight", DOWN },
    { ITEM_RANK, RANK_EXTREME, "lightest", PLAIN, "weight", UP },
    { ITEM_RANK, RANK_EXTREME, "most populous|most populated", PLAIN, "population", DOWN },
    { ITEM_RANK, RANK_MOST,
      "most|led on|led in|leads on|leads in|more than anyone else|more than anyone|more than any other",
      PLAIN, .descending = DOWN },
    { ITEM_RANK, RANK_MOST, "fewest|least", PLAIN, .descending = UP },
    { ITEM_RANK, RANK_MOST, "more", PLAIN, .descending = DOWN },
    { ITEM_RANK, RANK_COMMON,
      "most common|most frequent|most popular|commonest|most often|most frequently|most commonly|more times "
      "than anyone else|more often than anyone else|most times|most used|used most|used the "
      "most|busiest|main",
      PLAIN, .descending = DOWN },
    { ITEM_RANK, RANK_COMMON,
      "least common|least frequent|least popular|rarest|least often|least frequently|least used|quietest",
      PLAIN, .descending = UP },
    { ITEM_RANK, RANK_TIME, "latest|newest|most recent|most recently|last", 3, .descending = DOWN },
    { ITEM_RANK, RANK_TIME, "earliest|first", 3, .descending = UP },
    { ITEM_RANK, RANK_TIME, "oldest", 5, .descending = UP },
    { ITEM_SORT, 0,
      "sort|sorted|order by|ordered by|order them|order it|order the results|order the "
      "result|arranged|arrange|rank|ranking|ranked|in order|in the order|by order|by the "
      "order|sorting|ordering|league table|leaderboard",
      PLAIN },
    { ITEM_SORT, 0, "order|ordered", 4 },
    { ITEM_DIRECTION, FALSE,
      "ascending|asc|ascendingly|increasing|ascending order|increasing order|low to high|lowest to "
      "highest|smallest to largest|small to large|least to most|least to greatest|lowest first|smallest "
      "first",
      PLAIN, .descending = UP },
    { ITEM_DIRECTION, FALSE,
      "descending|desc|descendingly|decreasing|descending order|decreasing order|high to low|highest to "
      "lowest|largest to smallest|large to small|big to small|biggest to smallest|most to least|greatest to "
      "least|highest first|largest first|biggest first|most first|reverse order",
      PLAIN, .descending = DOWN },
    { ITEM_DIRECTION, TRUE,
      "alphabetical|alphabetically|lexicographical order|lexicographic order|alphabetical order|alphabetic "
      "order|a to z|a z|ascending alphabetical order|alphabetical ascending order",
      PLAIN, .descending = UP },
    { ITEM_DIRECTION, TRUE,
      "z to a|reverse alphabetical order|reversed alphabetical order|descending alphabetical order", PLAIN,
      .descending = DOWN },
    { ITEM_DIRECTION, FALSE, "newest first|latest first|most recent first", PLAIN, "", DOWN },
    { ITEM_DIRECTION, FALSE, "oldest first|earliest first|chronologically|chronological order", 3, "", UP },
    { ITEM_DIRECTION, FALSE, "oldest first|old to young|oldest to youngest", PLAIN, "age", DOWN },
    { ITEM_DIRECTION, FALSE, "youngest first|young to old|youngest to oldest", PLAIN, "age", UP },
    { ITEM_DIRECTION, FALSE, "cheapest first", PLAIN, PRICE, UP },
    { ITEM_DIRECTION, FALSE, "most expensive first", PLAIN, PRICE, DOWN },

    /* Shares, changes and windows */
    { ITEM_SHARE, SHARE_PERCENT,
      "%|percent|percentage|percentages|pct|per cent|proportion|fraction|portion|% age|percentage "
      "terms|% terms|percentage wise|% wise",
      3 },
    { ITEM_SHARE, SHARE_SPLIT,
      "share|shares|slice|mix|% of total|% of the total|percent of total|percent of the total|percentage of "
      "total|percentage of the total|pct of total|share of total|share of the total|% share|percentage "
      "share|contribution|% split|percentage split|% breakdown|percentage breakdown",
      3 },
    { ITEM_SHARE, SHARE_RATE, "rate|rates", 4 },
    { ITEM_SHARE, SHARE_RATIO, "ratio|ratio of", 3 },
    { ITEM_CHANGE, CHANGE_ANY,
      "by how much|by how many|how far|up or down|higher or lower|more or less|more or fewer|better or "
      "worse|change|changes|changed|difference|diff|delta|variance|move|moved|movement",
      3 },
    { ITEM_CHANGE, CHANGE_UP,
      "growth|grow|grows|grew|grown|growing|increase|increases|increased|rise|rose|risen|gain|gains|gained|"
      "jump|jumped|go up|went up|gone up|improve|improved|improvement|did better|do better|done better|doing "
      "better",
      3 },
    { ITEM_CHANGE, CHANGE_UP, "up|added|more|higher", 4 },
    { ITEM_CHANGE, CHANGE_DOWN,
      "decline|declines|declined|decrease|decreased|drop|dropped|fell|fallen|shrink|shrank|shrunk|go "
      "down|went down|gone down|did worse|do worse|done worse|doing worse",
      4 },
    { ITEM_CHANGE, CHANGE_DOWN, "down|lost|lose|fall|less|fewer|lower", 4 },
    { ITEM_CHANGE, CHANGE_SERIES,
      "yoy|y / y|year over year|year on year|year to year|annual growth|yearly growth", PLAIN,
      .unit = UNIT_YEAR },
    { ITEM_CHANGE, CHANGE_SERIES,
      "qoq|q / q|quarter over quarter|quarter on quarter|quarter to quarter|qtr on qtr|qtr over qtr", PLAIN,
      .unit = UNIT_QUARTER },
    { ITEM_CHANGE, CHANGE_SERIES, "mom|m / m|month over month|month on month|month to month", PLAIN,
      .unit = UNIT_MONTH },
    { ITEM_CHANGE, CHANGE_SERIES, "wow|week over week|week on week|week to week", PLAIN, .unit = UNIT_WEEK },
    { ITEM_CHANGE, CHANGE_SERIES, "dod|day over day|day on day", PLAIN, .unit = UNIT_DAY },
    { ITEM_EARLIER, 0,
      "period before|previous period|prior period|one before|one before that|one before it|before "
      "that|previous one|prior one",
      PLAIN },
    { ITEM_RANK, RANK_NEXT, "next|following", 3, .descending = DOWN },
    { ITEM_EARLIER, TRUE, "last|previous|prior", 3 },
    { ITEM_WINDOW, OP_RUNNING_TOTAL,
      "cumulative|cumulatively|running total|running totals|running sum|running count|cumulative "
      "total|cumulative sum|accumulated|build up|built up|running|cum|cumul|accumulating|running tally",
      PLAIN },
    { ITEM_WINDOW, OP_MOVING_AVERAGE,
      "moving|rolling|trailing|moving average|moving avg|rolling average|rolling avg|rolling mean|trailing "
      "average",
      PLAIN },
    { ITEM_UNIT, TRUE, "time|how long|gap|lag|delay|duration|wait", 5, .unit = UNIT_DAY },
    { ITEM_UNIT, TRUE, "periods", 3, .unit = UNIT_MONTH },
    { ITEM_PERIOD, 0, "date filter|date range|time filter|period|date limit", 3 },
    { ITEM_NEW, 0, "new|first time", 4 },

    /* Grains and parts of dates: argument is a DatePart, or -1 for a grain that groups by itself */
    { ITEM_ATTRIBUTE, -1, "daily|day by day|by date|per date", PLAIN + 1, .unit = UNIT_DAY },
    { ITEM_ATTRIBUTE, -1, "weekly|week by week", PLAIN, .unit = UNIT_WEEK },
    { ITEM_ATTRIBUTE, -1,
      "monthly|mthly|month by month|by the end of each month|at the end of each month|at each month end",
      PLAIN, .unit = UNIT_MONTH },
    { ITEM_ATTRIBUTE, -1,
      "quarterly|qtrly|quarter by quarter|by the end of each quarter|at the end of each quarter", PLAIN,
      .unit = UNIT_QUARTER },
    { ITEM_ATTRIBUTE, -1,
      "yearly|annual|annually|year by year|by the end of each year|at the end of each year|over the years",
      PLAIN, .unit = UNIT_YEAR },
    { ITEM_ATTRIBUTE, -1, "trend|trends|trending|trended|over time|evolve|evolved|develop|developed", 3,
      .unit = UNIT_SECOND },
    { ITEM_ATTRIBUTE, PART_WEEKDAY, "weekday|weekdays|day of week|day of the week|days of the week|dow", 3 },
    { ITEM_ATTRIBUTE, PART_HOUR, "hour of day|hour of the day|time of day|hours of the day", 3 },
    { ITEM_ATTRIBUTE, PART_DAY, "day of month|day of the month", 3 },
    { ITEM_ATTRIBUTE, PART_MONTH, "month of year|month of the year|calendar month", 3 },

    /* Words that stand for a column without naming it */
    { ITEM_ATTRIBUTE, 0, "how old|aged|years old|years of age", PLAIN, "age" },
    { ITEM_ATTRIBUTE, 0, "how tall|how high", PLAIN, HEIGHT },
    { ITEM_ATTRIBUTE, 0, "how long", 3, LENGTH },
    { ITEM_ATTRIBUTE, 0, "how long|how fast|how quickly", PLAIN, ABOUT_DURATION },
    { ITEM_ATTRIBUTE, 0, "how heavy|weigh|weighs|weighing", PLAIN, "weight" },
    { ITEM_ATTRIBUTE, 0, "earn|earns|earned|earning|paid|make|makes|making", 4, "salary|wage" },
    { ITEM_ATTRIBUTE, 0, "rated|rating|star|stars|score|star rating", 4, RATING },
    { ITEM_ATTRIBUTE, 0, "size", 5, SIZE },

    /* Verbs of trade, and what it brings in */
    { ITEM_EVENT, EVENT_SELLS, "sold|sell|sells|selling|seller|sellers|bestseller|bestsellers|moved|shifted",
      3 },
    { ITEM_EVENT, EVENT_BUYS,
      "bought|buy|buys|buying|purchased|purchase|purchases|purchasing|shopped|come back|came back|been back",
      4 },
    { ITEM_EVENT, EVENT_EARNS,
      "spent|spend|spends|spending|spender|spenders|earn|earns|earned|earning|earner|earners|make|makes|made|"
      "take|took|take in|took in|bring in|brings in|brought "
      "in|generate|generates|generated|gross|grossed|grossing",
      4 },
    { ITEM_MEASURE, 0, "revenue|revenues|sales|turnover", 5 },
    { ITEM_MEASURE, 0, "spend|spent|spending", 4, "spend|spending" },
    { ITEM_MEASURE, 0, "owe|owes|owed|owing|owe us|owes us", 3,
      "owed|owing|debt|debtor|arrear|outstanding|receivable|unpaid" },
    { 0 },
};
