#include "planner/keywords.h"

/* The cost of dropping a word that may mean something: any fair match with the schema is cheaper. */
#define DROPPED 6

#define PRICE "price|cost|fee"
#define BIRTH "birth|birthday|birthdate|dob|born"
#define LENGTH "length|duration|distance|minute|second|millisecond"
#define HEIGHT "height|elevation|altitude"
#define SIZE "size|area|total|amount"
#define QUANTITY "quantity"

const Keyword english_keyword_table[] = {
    { SPAN_GLUE, GLUE_ASK,
      "what|whats|what 's|what are|what is|what was|what were|"
      "give me|show me|tell me|get me|list of|i want|i need|i would like|i want to know|i want to see|"
      "find out|list out|name the|name all|look up|give us|show us|tell us" },
    { SPAN_GLUE, GLUE_ASK,
      "show|list|find|give|get|return|display|tell|fetch|select|provide|report|retrieve|compute|calculate|"
      "identify|see|view|print",
      NULL, 3 },
    { SPAN_GLUE, 0,
      "please|can you|could you|do we have|we have|there|in total|altogether|overall|"
      "on record|in the database|in the records|in our records|in the data|ever|so far|"
      "of all time|all time|respectively|actually|exactly|either|already|yet|we|i|you" },
    { SPAN_GLUE, 0,
      "record|records|row|rows|entry|entries|table|result|results|the results|the result|"
      "value|values|corresponding|associated|related|respective|individual|possible|existing|"
      "letter|the letter|word|the word|substring|the substring|string|phrase|text|"
      "currently|listed|recorded|stored|breakdown|one|ones|new",
      NULL, DROPPED },
    { SPAN_GLUE, GLUE_WHICH, "which" },
    { SPAN_GLUE, GLUE_WHICH | GLUE_IS, "who is|who are|who was|who were|who 's" },
    { SPAN_GLUE, GLUE_STOP, ".|?|!|;" },
    { SPAN_GLUE, GLUE_COMMA, ",|:" },
    { SPAN_GLUE, GLUE_AND, "and|&|but|then" },
    { SPAN_GLUE, GLUE_OR, "or|nor" },
    { SPAN_GLUE, GLUE_ALSO, "also|too|as well|as well as|along with|together with|plus" },
    { SPAN_GLUE, GLUE_BOTH, "both" },
    { SPAN_GLUE, GLUE_OF, "of|about|regarding" },
    { SPAN_GLUE, GLUE_IN, "in|on|at|from|for|among|across|within|during|into|over all|out of" },
    { SPAN_GLUE, GLUE_TO, "to" },
    { SPAN_GLUE, GLUE_BY, "by|in terms of|according to|based on" },
    { SPAN_GLUE, GLUE_PER, "per|grouped by|group by|broken down by|split by|breakdown by" },
    { SPAN_GLUE, GLUE_EACH,
      "each|every|each of|for different|for the different|in different|by different|across different" },
    { SPAN_GLUE, GLUE_VIA, "via|through" },
    { SPAN_GLUE, GLUE_WITH, "with|whose|has|have|had|having|haven|hasn|hadn" },
    { SPAN_GLUE, GLUE_THAT, "that|who|whom|where|for which|in which|if" },
    { SPAN_GLUE, GLUE_IS, "is|are|was|were|be|been|being|as|isn|aren|wasn|weren" },
    { SPAN_GLUE, GLUE_VERB, "do|does|did|can|don|doesn|didn" },
    { SPAN_GLUE, GLUE_THAN, "than" },
    { SPAN_GLUE, GLUE_THE, "the|all|all of|our|my" },
    { SPAN_GLUE, GLUE_A, "a|an|any|some|at least one|at least a|one or more|at least 1|at least once" },
    { SPAN_GLUE, GLUE_THEIR, "their|its|his|her|his or her" },
    { SPAN_GLUE, GLUE_THOSE, "those|these|them|they|it|this|he|she|such" },
    { SPAN_GLUE, GLUE_OWNS, "'s" },
    { SPAN_GLUE, GLUE_NAMED, "named|called|titled|entitled|#" },
    { SPAN_GLUE, GLUE_NAME_OF, "name of|names of|kind of|kinds of|type of|types of", NULL, 5 },
    { SPAN_GLUE, GLUE_ONLY, "only|just" },
    { SPAN_GLUE, GLUE_AGAIN, "what about|how about|instead|now|same|the same|same thing|make it|rather" },

    /* Verbs that say no more than that two things belong together. */
    { SPAN_GLUE, GLUE_VERB,
      "belong|belongs|belonged|belonging|located|based|situated|live|lives|lived|living|reside|resides|come|"
      "comes|came|coming|make|makes|made|place|placed|exist|exists|happen|happened|"
      "occur|occurs|occurred|offered|created|written",
      NULL, DROPPED },
    { SPAN_GLUE, GLUE_VERB | GLUE_TRANSITIVE,
      "work|works|worked|working|own|owns|owned|hold|holds|held|holding|use|uses|used|using|produce|produces|"
      "produced|write|writes|wrote|include|includes|included|including|contain|contains|containing|involve|"
      "involves|involved|involving|participate|participates|participated|participating|take|takes|took|taken|"
      "taking|receive|receives|received|get|got|gets|given|gave|offer|offers|provide|provides|provided|"
      "correspond|corresponds|appear|appears|appeared|assigned|linked|play|plays|played|playing|teach|"
      "teaches|taught|teaching|attend|attends|attended|attending|study|studies|studying|enrolled|operate|"
      "operates|operated|serve|serves|served|published|released|issued|posted|submitted|performed|hosted|"
      "done|fall|falls|pay|paid|earn|earns|earned|earning|employed|found|represented|affiliated|"
      "associated with|related "
      "to|built|run|runs|opened|founded|established|launched|shared|processed|choose|chose|chosen|filed|led|"
      "handled|carry|carries",
      NULL, DROPPED },

    { SPAN_AGGREGATE, AGGREGATE_COUNT,
      "how many|number of|count|count of|count the number of|total number of|total count of|count how many|"
      "no of|num of|# of|numbers of|counts|total count",
      NULL, 2 },
    { SPAN_AGGREGATE, AGGREGATE_COUNT, "number|total number|amount of|frequency", NULL, 5 },
    { SPAN_AGGREGATE, AGGREGATE_SUM, "total|sum|sum of|total of|combined|summed|sum total of", NULL, 2 },
    { SPAN_AGGREGATE, AGGREGATE_SUM, "total amount of", NULL, 4 },
    { SPAN_AGGREGATE, AGGREGATE_AVERAGE, "average|avg|mean|average of|mean of|average amount of", NULL, 2 },
    { SPAN_DISTINCT, 0, "distinct|different|unique|distinctive|various", NULL, 1 },
    { SPAN_DETAILS, 0, "details|information|info|everything|data|all columns|full details", NULL, 5 },
    { SPAN_NOT, TRUE, "no|never|without", NULL, 2 },
    { SPAN_NOT, FALSE,
      "not|except|excluding|exclude|other than|outside|apart from|besides|non|"
      "neither|dont|doesnt|didnt|havent|hasnt|isnt|arent|!=|<>",
      NULL, 2 },
    { SPAN_MISSING, 0, "missing|null|unknown|not set", NULL, 3 },
    { SPAN_TIMES, 0, "times", NULL, 2 },
    { SPAN_TIMES, 0, "records|record|rows|entries", NULL, 6 },
    { SPAN_TIMES, 1, "once", NULL, 2 },
    { SPAN_TIMES, 2, "twice", NULL, 2 },

    { SPAN_COMPARE, COMPARE_EQUAL, "=|==|equal|equals|equal to", NULL, 1 },
    { SPAN_COMPARE, COMPARE_GREATER,
      ">|more|greater|higher|larger|bigger|longer|over|above|exceeding|exceeds|exceed|after|later", NULL, 2 },
    { SPAN_COMPARE, COMPARE_LESS, "<|less|fewer|lower|smaller|shorter|under|below|before|earlier|prior to",
      NULL, 2 },
    { SPAN_COMPARE, COMPARE_AT_LEAST,
      ">=|≥|at least|no less than|no fewer than|not less than|since|on or after|in or after|"
      "greater than or equal to|more than or equal to|higher than or equal to|larger than or equal to|"
      "equal to or greater than|equal to or more than",
      NULL, 2 },
    { SPAN_COMPARE, COMPARE_AT_MOST,
      "<=|≤|at most|no more than|not more than|up to|until|on or before|in or before|less than or equal to|"
      "lower than or equal to|smaller than or equal to|equal to or less than",
      NULL, 2 },
    { SPAN_COMPARE, COMPARE_BETWEEN, "between|in the range|in the range of|ranging from", NULL, 2 },
    { SPAN_COMPARE, COMPARE_CONTAINS, "contain|contains|containing|include|includes|including", NULL, 5 },
    { SPAN_COMPARE, COMPARE_CONTAINS,
      "like|mention|mentions|mentioning|matching|"
      "the substring|substring|the letter|letter|the word|a substring",
      NULL, 3 },
    { SPAN_COMPARE, COMPARE_STARTS,
      "start with|starts with|starting with|begin with|begins with|beginning with", NULL, 2 },
    { SPAN_COMPARE, COMPARE_ENDS, "end with|ends with|ending with|ends in|ending in|end in", NULL, 2 },
    { SPAN_COMPARE, COMPARE_GREATER, "older", "age", 2 },
    { SPAN_COMPARE, COMPARE_LESS, "younger", "age", 2 },
    { SPAN_COMPARE, COMPARE_GREATER, "more expensive|dearer|pricier", PRICE, 2 },
    { SPAN_COMPARE, COMPARE_LESS, "cheaper|less expensive", PRICE, 2 },
    { SPAN_COMPARE, COMPARE_GREATER, "taller|higher", HEIGHT, 3 },
    { SPAN_COMPARE, COMPARE_GREATER, "longer", LENGTH, 3 },
    { SPAN_COMPARE, COMPARE_LESS, "shorter", LENGTH "|" HEIGHT, 3 },
    { SPAN_COMPARE, COMPARE_GREATER, "heavier", "weight", 2 },
    { SPAN_COMPARE, COMPARE_LESS, "lighter", "weight", 2 },
    { SPAN_OR_MORE, COMPARE_AT_LEAST,
      "or more|or higher|or above|or greater|or later|or after|or older|or over|and above|and up|+", NULL,
      1 },
    { SPAN_OR_MORE, COMPARE_AT_MOST,
      "or less|or fewer|or lower|or below|or earlier|or before|or younger|or under|and below", NULL, 1 },

    { SPAN_EXTREME, DIRECTION_DOWN,
      "highest|largest|biggest|greatest|maximum|max|maximal|longest|latest|most recent|best", NULL, 2 },
    { SPAN_EXTREME, DIRECTION_UP, "lowest|smallest|minimum|min|minimal|shortest|earliest|cheapest|worst",
      NULL, 2 },
    { SPAN_EXTREME, DIRECTION_DOWN, "oldest|eldest", "age", 2 },
    { SPAN_EXTREME, DIRECTION_UP, "youngest", "age", 2 },
    { SPAN_EXTREME, DIRECTION_UP, "oldest|eldest", BIRTH, 4 },
    { SPAN_EXTREME, DIRECTION_DOWN, "youngest", BIRTH, 4 },
    { SPAN_EXTREME, DIRECTION_UP, "oldest", ABOUT_TIME, 6 },
    { SPAN_EXTREME, DIRECTION_UP, "earliest|first", ABOUT_TIME, 4 },
    { SPAN_EXTREME, DIRECTION_DOWN, "latest|newest|most recent|most recently|last", ABOUT_TIME, 4 },
    { SPAN_EXTREME, DIRECTION_DOWN, "most expensive|dearest|priciest|costliest", PRICE, 2 },
    { SPAN_EXTREME, DIRECTION_UP, "cheapest|least expensive", PRICE, 3 },
    { SPAN_EXTREME, DIRECTION_DOWN, "tallest|highest", HEIGHT, 4 },
    { SPAN_EXTREME, DIRECTION_DOWN, "longest", LENGTH, 4 },
    { SPAN_EXTREME, DIRECTION_UP, "shortest", LENGTH "|" HEIGHT, 4 },
    { SPAN_EXTREME, DIRECTION_DOWN, "heaviest", "weight", 2 },
    { SPAN_EXTREME, DIRECTION_UP, "lightest", "weight", 2 },
    { SPAN_EXTREME, DIRECTION_DOWN, "largest|biggest", SIZE, 4 },
    { SPAN_EXTREME, DIRECTION_UP, "smallest", SIZE, 4 },
    { SPAN_EXTREME, DIRECTION_DOWN, "most populous|most populated", "population", 2 },
    { SPAN_MOST, DIRECTION_DOWN, "most", NULL, 2 },
    { SPAN_MOST, DIRECTION_UP, "fewest|least", NULL, 2 },
    { SPAN_COMMON, DIRECTION_DOWN,
      "most common|most frequent|most popular|commonest|most often|most frequently|most commonly|most used",
      NULL, 2 },
    { SPAN_COMMON, DIRECTION_UP,
      "least common|least frequent|least popular|rarest|least often|least frequently|least used", NULL, 2 },
    { SPAN_TOP, DIRECTION_DOWN, "top", NULL, 2 },
    { SPAN_TOP, DIRECTION_UP, "bottom", NULL, 2 },

    { SPAN_SORT, 0,
      "sort|sorted|ordered|order by|order them|order the results|order the result|arranged|"
      "in order|in the order|by order|by the order|sorting|ordering",
      NULL, 2 },
    { SPAN_SORT, 0, "order", NULL, 4 },
    { SPAN_DIRECTION, DIRECTION_UP,
      "ascending|asc|ascendingly|increasing|ascending order|increasing order|low to high|lowest to highest|"
      "smallest to largest|small to large|least to most|least to greatest|lowest first|smallest first",
      NULL, 2 },
    { SPAN_DIRECTION, DIRECTION_DOWN,
      "descending|desc|descendingly|decreasing|descending order|decreasing order|high to low|"
      "highest to lowest|largest to smallest|large to small|big to small|most to least|greatest to "
      "least|highest first|"
      "largest first|biggest first|reverse order|z to a|reverse alphabetical order|"
      "reversed alphabetical order|descending alphabetical order",
      NULL, 2 },
    { SPAN_DIRECTION, DIRECTION_ALPHABETICAL,
      "alphabetical|alphabetically|lexicographical order|lexicographic order|alphabetical order|alphabetic "
      "order|a to z|a z|"
      "ascending alphabetical order|alphabetical ascending order",
      NULL, 2 },
    { SPAN_DIRECTION, DIRECTION_DOWN, "newest first|latest first|most recent first", ABOUT_TIME, 2 },
    { SPAN_DIRECTION, DIRECTION_UP, "oldest first|earliest first|chronologically|chronological order",
      ABOUT_TIME, 4 },
    { SPAN_DIRECTION, DIRECTION_DOWN, "oldest first|old to young|oldest to youngest", "age", 2 },
    { SPAN_DIRECTION, DIRECTION_UP, "youngest first|young to old|youngest to oldest", "age", 2 },
    { SPAN_DIRECTION, DIRECTION_UP, "cheapest first", PRICE, 2 },
    { SPAN_DIRECTION, DIRECTION_DOWN, "most expensive first", PRICE, 2 },

    { SPAN_GRAIN, GRAIN_DAY, "day|days|daily|date", NULL, 4 },
    { SPAN_GRAIN, GRAIN_WEEK, "week|weeks|weekly", NULL, 4 },
    { SPAN_GRAIN, GRAIN_MONTH, "month|months|monthly", NULL, 4 },
    { SPAN_GRAIN, GRAIN_QUARTER, "quarter|quarters|quarterly", NULL, 4 },
    { SPAN_GRAIN, GRAIN_YEAR, "year|years|yearly|annual|annually", NULL, 4 },

    /* Words that stand for a column or a table without naming it. */
    { SPAN_COLUMN, 0, "how old|aged|years old|years of age", "age", 2 },
    { SPAN_COLUMN, 0, "how tall|how high", HEIGHT, 2 },
    { SPAN_COLUMN, 0, "how long", LENGTH, 2 },
    { SPAN_COLUMN, 0, "how heavy|weigh|weighs|weighing", "weight", 2 },
    { SPAN_COLUMN, 0, "how much", PRICE, 3 },
    { SPAN_COLUMN, 0, "earn|earns|earned|earning|paid", "salary|wage", 3 },
    { SPAN_COLUMN, 0, "born", BIRTH, 3 },
    { SPAN_COLUMN, 0, "when", ABOUT_TIME, 2 },
    { SPAN_COLUMN, AGGREGATE_SUM, "spent|spend|spends|spending", "total|amount", 5 },
    { SPAN_COLUMN, AGGREGATE_SUM, "how much|total amount|total value", "total|amount", 5 },
    { SPAN_COLUMN, AGGREGATE_SUM, "sales|revenue|turnover", ABOUT_TAKINGS, 5 },
    { SPAN_COLUMN, 0, "amount|amounts", ABOUT_TAKINGS, 6 },
    { SPAN_AGGREGATE, AGGREGATE_SUM, "how much", NULL, 2 },
    { SPAN_TABLE, TABLE_SELLS, "sold|sell|sells|selling", QUANTITY, 3 },
    { SPAN_TABLE, TABLE_SELLS, "sold|sell|sells|selling", ABOUT_SALES, 3 },
    { SPAN_TABLE, 0, "who|people|persons", ABOUT_PEOPLE, 5 },
    { 0 },
};
