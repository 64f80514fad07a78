#include "sql/dialect.h"
#include "sql/dialects/spatial.h"

static const char reserved[] =
    " all analyse analyze and any array as asc asymmetric authorization binary both case cast check "
    " collate collation column concurrently constraint create cross current_catalog current_date "
    " current_role current_schema current_time current_timestamp current_user default deferrable desc "
    " distinct do else end except false fetch for foreign freeze from full grant group having ilike in "
    " initially inner intersect into is isnull join lateral leading left like limit localtime "
    " localtimestamp natural not notnull null offset on only or order outer overlaps placing primary "
    " references returning right select session_user similar some symmetric system_user table tablesample "
    " then to trailing true union unique user using variadic verbose when where window with ";

static const Quoting quotings[] = {
    { "'", "'", .doubles = TRUE },
    { "n'", "'", .doubles = TRUE },
    { "e'", "'", .doubles = TRUE, .escapes = ESCAPES_POSTGRESQL },
    { "u&'", "'", .doubles = TRUE, .escapes = ESCAPES_UNICODE },
    { "b'", "'" },
    { "x'", "'" },
    { "\"", "\"", .is_name = TRUE, .doubles = TRUE },
    { "u&\"", "\"", .is_name = TRUE, .doubles = TRUE, .escapes = ESCAPES_UNICODE },
    { NULL },
};

static const char *const precedences[] = {
    " or ",
    " and ",
    " not ",
    " is isnull notnull ",
    " < <= <> != = > >= ",
    " between ilike in like overlaps similar ",
    " operator ",
    " + - ",
    " * / % ",
    " ^ ",
    " at ",
    " collate ",
    NULL,
};

static const char functions[] =
    /* Aggregates and windows */
    " any_value array_agg avg bit_and bit_or bit_xor bool_and bool_or corr count covar_pop covar_samp "
    " cume_dist dense_rank every first_value lag last_value lead max min mode nth_value ntile percent_rank "
    " percentile_cont percentile_disc range_agg range_intersect_agg rank regr_avgx regr_avgy regr_count "
    " regr_intercept regr_r2 regr_slope regr_sxx regr_sxy regr_syy row_number stddev stddev_pop "
    " stddev_samp string_agg sum var_pop var_samp variance "
    /* Numbers */
    " abs acos acosd acosh asin asind asinh atan atan2 atan2d atand atanh cbrt ceil ceiling cos cosd cosh "
    " cot cotd degrees div erf erfc exp factorial floor gamma gcd lcm lgamma ln log log10 min_scale mod pi "
    " pow power radians random random_normal round scale sign sin sind sinh sqrt tan tand tanh trim_scale "
    " trunc width_bucket "
    /* Text and bytes */
    " ascii bit_count bit_length btrim casefold cash_words char_length character_length chr concat "
    " concat_ws convert convert_from convert_to crc32 crc32c decode encode format get_bit get_byte "
    " hashtext initcap is_normalized left length like like_escape lower lpad ltrim md5 normalize notlike "
    " octet_length overlay parse_ident position quote_ident quote_literal quote_nullable regexp_count "
    " regexp_instr regexp_like regexp_match regexp_matches regexp_replace regexp_split_to_array "
    " regexp_split_to_table regexp_substr repeat replace reverse right rpad rtrim set_bit set_byte sha224 "
    " sha256 sha384 sha512 similar_escape similar_to_escape split_part starts_with string_to_array "
    " string_to_table strpos substr substring textcat to_ascii to_bin to_char to_hex to_number to_oct "
    " translate unistr upper "
    /* Dates and times */
    " age clock_timestamp date_add date_bin date_part date_subtract date_trunc extract isfinite "
    " justify_days justify_hours justify_interval make_date make_interval make_time make_timestamp "
    " make_timestamptz now overlaps statement_timestamp timeofday timezone to_date to_timestamp "
    " transaction_timestamp "
    /* Arrays, ranges and enums */
    " array_append array_cat array_dims array_fill array_length array_lower array_ndims array_position "
    " array_positions array_prepend array_remove array_replace array_reverse array_sample array_shuffle "
    " array_sort array_to_string array_upper cardinality enum_first enum_last enum_range generate_series "
    " generate_subscripts isempty lower_inc lower_inf multirange range_merge trim_array unnest upper_inc "
    " upper_inf "
    /* JSON */
    " array_to_json json_agg json_agg_strict json_array json_array_elements json_array_elements_text "
    " json_array_length json_arrayagg json_build_array json_build_object json_each json_each_text "
    "json_exists "
    " json_extract_path json_extract_path_text json_object json_object_agg json_object_agg_strict "
    " json_object_agg_unique json_object_agg_unique_strict json_object_keys json_objectagg "
    "json_populate_record "
    " json_populate_recordset json_query json_scalar json_serialize json_strip_nulls json_table "
    "json_to_record json_to_recordset "
    " json_to_tsvector json_typeof json_value jsonb_agg jsonb_agg_strict jsonb_array_elements "
    " jsonb_array_elements_text jsonb_array_length jsonb_build_array jsonb_build_object jsonb_concat "
    " jsonb_contained jsonb_contains jsonb_delete jsonb_delete_path jsonb_each jsonb_each_text jsonb_exists "
    " jsonb_exists_all jsonb_exists_any jsonb_extract_path jsonb_extract_path_text jsonb_insert "
    " jsonb_object jsonb_object_agg jsonb_object_agg_strict jsonb_object_agg_unique "
    " jsonb_object_agg_unique_strict jsonb_object_keys jsonb_path_exists jsonb_path_exists_tz "
    " jsonb_path_match jsonb_path_match_tz jsonb_path_query jsonb_path_query_array "
    " jsonb_path_query_array_tz jsonb_path_query_first jsonb_path_query_first_tz jsonb_path_query_tz "
    " jsonb_populate_record jsonb_populate_record_valid jsonb_populate_recordset jsonb_pretty jsonb_set "
    " jsonb_set_lax jsonb_strip_nulls jsonb_to_record jsonb_to_recordset jsonb_to_tsvector jsonb_typeof "
    " row_to_json to_json to_jsonb "
    /* Full text, without ts_rewrite and ts_stat, which run SQL */
    " array_to_tsvector get_current_ts_config numnode phraseto_tsquery plainto_tsquery querytree setweight "
    " strip to_tsquery to_tsvector ts_debug ts_delete ts_filter ts_headline ts_lexize ts_parse ts_rank "
    " ts_rank_cd tsquery_phrase tsvector_to_array websearch_to_tsquery "
    /* XML, without query_to_xml and its kin, which run SQL */
    " xml_is_well_formed xml_is_well_formed_content xml_is_well_formed_document xmlagg xmlcomment "
    " xmlexists xmltext xpath xpath_exists "
    /* Shapes and addresses */
    " abbrev area bound_box broadcast center diagonal diameter family height host hostmask inet_merge "
    " inet_same_family isclosed ishorizontal isopen isparallel isperp isvertical macaddr8_set7bit masklen "
    " netmask network npoints pclose popen radius set_masklen slope width "
    /* Facts about values, and ways to sample */
    " bernoulli gen_random_uuid num_nonnulls num_nulls pg_collation_for pg_column_size pg_size_bytes "
    " pg_size_pretty pg_typeof system system_rows uuid_extract_timestamp uuid_extract_version "
    " uuid_generate_v4 uuidv4 uuidv7 "
    /* pgvector, pg_trgm, fuzzystrmatch, unaccent, hstore, ltree, pgcrypto, earthdistance and TimescaleDB */
    " akeys avals binary_quantize cosine_distance daitch_mokotoff defined difference digest dmetaphone "
    " dmetaphone_alt each earth_box earth_distance exist first hamming_distance histogram hmac "
    " hstore_to_json hstore_to_jsonb inner_product interpolate jaccard_distance l1_distance l2_distance "
    " l2_norm l2_normalize last lca levenshtein levenshtein_less_equal ll_to_earth locf ltree2text "
    " metaphone nlevel show_trgm similarity skeys slice soundex strict_word_similarity subltree subpath "
    " subvector svals text2ltree time_bucket time_bucket_gapfill unaccent vector_dims vector_norm "
    " word_similarity "
    /*
     * PostGIS, beside the spatial functions that MySQL shares; not ST_EstimatedExtent, which reads any table
     */
    " geometrytype st_3dclosestpoint st_3ddistance st_3ddwithin st_3dextent st_3dintersects st_3dlength "
    " st_addpoint st_affine st_angle st_asencodedpolyline st_asewkb st_asewkt st_asgml st_askml "
    " st_aslatlontext st_asmvt st_asmvtgeom st_assvg st_azimuth st_buildarea st_clipbybox2d st_closestpoint "
    " st_clusterdbscan st_clusterintersecting st_clusterkmeans st_clusterwithin st_collectionextract "
    " st_concavehull st_containsproperly st_coorddim st_coveredby st_covers st_dfullywithin "
    " st_distancesphere st_distancespheroid st_dump st_dumppoints st_dumprings st_dumpsegments st_dwithin "
    " st_expand st_extent st_flipcoordinates st_force2d st_force3d st_geogfromtext st_geogfromwkb "
    " st_geographyfromtext st_geometricmedian st_geometryfromtext st_geomfromewkb st_geomfromewkt "
    " st_geomfromgeohash st_hexagongrid st_iscollection st_isvalidreason st_length2d st_lengthspheroid "
    " st_linefromencodedpolyline st_linelocatepoint st_linemerge st_linesubstring st_longestline st_m "
    " st_makebox2d st_makeline st_makepoint st_makepolygon st_makevalid st_maxdistance "
    " st_minimumboundingcircle st_multi st_ndims st_npoints st_nrings st_offsetcurve st_orientedenvelope "
    " st_perimeter st_point st_points st_polygonize st_project st_reduceprecision st_removerepeatedpoints "
    " st_reverse st_rotate st_scale st_segmentize st_setsrid st_shortestline st_simplifypreservetopology "
    " st_snap st_snaptogrid st_split st_squaregrid st_subdivide st_tileenvelope st_translate st_unaryunion "
    " st_voronoipolygons st_xmax st_xmin st_ymax st_ymin st_z st_zmax st_zmin ";

/* Of the reg… types, which look names up in the catalogs, only full-text search's is here. */
static const char types[] =
    " bit bool box bpchar bytea char cidr circle citext date datemultirange daterange float4 float8 "
    " geography geometry halfvec hstore inet int2 int4 int4multirange int4range int8 int8multirange "
    " int8range interval json jsonb jsonpath line lquery lseg ltree ltxtquery macaddr macaddr8 money name "
    " numeric nummultirange numrange oid path point polygon record regconfig sparsevec text tid time "
    " timestamp timestamptz timetz tsmultirange tsquery tsrange tstzmultirange tstzrange tsvector unknown "
    " uuid varbit varchar vector xml ";

static const char operators[] =
    " !! != !~ !~* !~~ !~~* # ## #- #= #> #>> % %# %% %> %>> & && &&& &< &<| &> * *< *<= *<> *= *> *>= + - "
    " -> ->> -|- / < <#> <% <%> <+> <-> <->> <->>> << <<% <<-> <<<-> <<= <<| <= <=> <> <@ <@> <^ <~> = > "
    " >= >> >>= >^ ? ?# ?& ?- ?-| ?| ?|| @ @-@ @> @? @@ @@@ ^ ^@ | |&> |/ |>> || ||/ ~ ~* ~<=~ ~<~ ~= ~>=~ "
    " ~>~ ~~ ~~* ";

const Dialect dialect_postgresql = {
    .name = "PostgreSQL",

    .reserved = reserved,
    .name_quote = '"',
    .folds_names = TRUE,
    .underscore_opens_name = TRUE,
    .backslash_escapes = FALSE,
    .table_names_ignore_case = FALSE,
    .has_catalogs = FALSE,

    .bare_columns = BARE_COLUMNS_REFUSED,
    .matches_expressions = TRUE,
    .sorts_nulls_high = TRUE,
    .has_nulls_last = TRUE,
    .offset_comes_first = FALSE,
    .has_is_true = TRUE,
    .types_bare_null = TRUE,
    .enforces_types = TRUE,
    .has_column_aliases = TRUE,
    .has_indexes = TRUE,
    .aliases_hide_tables = FALSE,
    .block_sample = "TABLESAMPLE SYSTEM ({0}) REPEATABLE (0)",

    .values = {
        .division_drops_fraction = TRUE,
        .division_rounds_decimals = FALSE,
        .keep_fraction = "1.0 * {0}",
        .converts_strings = TRUE,
        .from_text = "CAST(NULLIF({0}, '') AS numeric)",
        .to_text = "CAST({0} AS text)",
        .as_plain_text = "CAST({0} AS text)",
        .nested_types = " ",
        .nested_to_text = NO_TEMPLATE,
        .bytes_opening = "'\\x",
        .rounded_types = " money real ",
        .widen = "CAST({0} AS numeric)",
        .make_signed = "{0}",
        .adds_decimals_as_floats = FALSE,
        .band_function = "",
        .greatest = "GREATEST({0}, {1})",
        .least = "LEAST({0}, {1})",
        .percentile = "percentile_cont({1}) WITHIN GROUP (ORDER BY {0})",
        .like_heeds_case = TRUE,
        .like = "{0} ILIKE {1}",
        .like_escaped = "{0} ILIKE {1} ESCAPE '!'",
        .glob = NO_TEMPLATE,
        .has_letters = "{0} ~ {1}",
        .unless_text = "{0}",
        .enclose = "{1} || {0} || {1}",
        .array_has = "{1} = ANY(CAST({0} AS text[]))",
        .vector_distance = "{0} <=> {1}",
    },
    .dates = {
        .labels = {
            [UNIT_DAY] = "CAST({0} AS date)",
            [UNIT_WEEK] = "CAST(date_trunc('week', {0}) AS date)",
            [UNIT_MONTH] = "to_char({0}, 'YYYY-MM')",
            [UNIT_QUARTER] = "to_char({0}, 'YYYY-\"Q\"Q')",
            [UNIT_YEAR] = "to_char({0}, 'YYYY')",
        },
        .start = "date_trunc({1}, {0})",
        .parts = {
            [PART_HOUR] = "CAST(date_part('hour', {0}) AS integer)",
            [PART_WEEKDAY] = "CAST(date_part('isodow', {0}) AS integer)",
            [PART_DAY] = "CAST(date_part('day', {0}) AS integer)",
            [PART_MONTH] = "CAST(date_part('month', {0}) AS integer)",
            [PART_QUARTER] = "CAST(date_part('quarter', {0}) AS integer)",
            [PART_YEAR] = "CAST(date_part('year', {0}) AS integer)",
        },
        .literal = "DATE {0}",
        .subtracts_dates = TRUE,
        .days_between = "CAST({1} AS date) - CAST({0} AS date)",
        .day_number = "CAST({0} AS date) - DATE '1970-01-01'",
        .add_days = "{0} + {1} * INTERVAL '1 day'",
        .add_months = "{0} + {1} * INTERVAL '1 month'",
        .add_seconds = "{0} + {1} * INTERVAL '1 second'",
        .seconds_between = "EXTRACT(EPOCH FROM CAST({1} AS timestamp) - CAST({0} AS timestamp))",
        .from_text = "CAST(NULLIF({0}, '') AS timestamp)",
        .from_epoch = "to_timestamp({0}) AT TIME ZONE 'UTC'",
        .from_digits = "to_date(CAST({0} AS text), 'YYYYMMDD')",
        .from_offset_text = "CAST(NULLIF({0}, '') AS timestamptz) AT TIME ZONE 'UTC'",
        .instant_type = "timestamp with time zone",
        .instant_to_utc = "{0} AT TIME ZONE 'UTC'",
        .instant_from_utc = "CAST({0} AS timestamp) AT TIME ZONE 'UTC'",
        .utc_to_zone = "{0} AT TIME ZONE 'UTC' AT TIME ZONE {1}",
    },
    .lexing = {
        .quotings = quotings,
        .has_dollar_quotes = TRUE,
        .continues_strings = TRUE,
        .nests_comments = TRUE,
        .hash_opens_comment = FALSE,
        .dashes_need_space = FALSE,
        .line_comment_ends = "\r\n",
        .skips_byte_order_marks = FALSE,
        .parameter_marks = "$",
        .names_open_with_digits = FALSE,
        .separates_digits = TRUE,
        .number_bases = "xXoObB",
        .operator_characters = "+-*/<>=~!@#%^&|`?",
        .long_symbols = (const char *const[]){ "::", ":=", NULL },
        .short_symbols = "(),.;[]:",
        .max_name_bytes = 63,
    },
    .grammar = {
        .never_names = reserved,
        .keywords = " array asymmetric cube document interval json lateral nfc nfd nfkc nfkd normalized only "
                    " rollup rows symmetric tablesample unknown variadic ",
        .values = " current_catalog current_date current_role current_schema current_time current_timestamp "
                  " current_user localtime localtimestamp session_user system_user user ",
        .select_options = " all distinct ",
        .operators = precedences,
        .special_calls = " cast extract json json_array json_arrayagg json_exists json_object "
                         " json_objectagg json_query json_serialize json_table json_value normalize overlay "
                         " position substring trim xmlattributes xmlelement xmlexists xmlforest "
                         " xmlnamespaces xmlparse xmlpi xmlroot xmlserialize xmltable ",
        .type_words = " array ",
        .types_take_charsets = FALSE,
        .types_nest = FALSE,
        .any_type_opens_string = TRUE,
        .joins_adjacent_strings = FALSE,
        .strings_as_names = FALSE,
        .strings_as_labels = FALSE,
        .keywords_as_labels = TRUE,
        .intervals_take_any_value = FALSE,
        .in_takes_table = FALSE,
        .rows_may_be_bare = FALSE,
        .limits_are_numbers = FALSE,
        .with_is_always_recursive = FALSE,
        .any_function_gives_rows = TRUE,
    },
    .guard = {
        /* A type's name is also a function that casts to it. */
        .functions = (const char *const[]){ functions, types, spatial_functions, NULL },
        .table_functions = " ",
        .keywords = " all any array bigint boolean cast coalesce current_time current_timestamp dec decimal "
                    " exists float greatest grouping int integer least localtime localtimestamp nullif real "
                    " row smallint some trim xmlattributes xmlconcat xmlelement xmlforest xmlnamespaces "
                    " xmlparse xmlpi xmlroot xmlserialize xmltable ",
        .session_values = " current_catalog current_role current_schema current_user session_user "
                          " system_user user ",
        .has_user_types = TRUE,
        .types = types,
        .operators = operators,
        .catalog_types = " aclitem regclass regcollation regdictionary regnamespace regoper regoperator "
                         " regproc regprocedure regrole regtype ",
        .builtin_schema = "pg_catalog",
        .quotes_hide_builtins = FALSE,
        .runs_comments = FALSE,
        .variable_marks = "",
        .system_schemas = " information_schema pg_catalog pg_temp pg_toast ",
        .system_table_prefixes = (const char *const[]){ "pg_", NULL },

        .fence = "OFFSET 0",
        .exact_collation = "\"default\"",
        .tries_statistics = TRUE,
        .merging_breaks_windows = FALSE,
        .loses_with_queries = FALSE,
        .aliases_hide_truth = FALSE,
        .names_columns_by_text = FALSE,
        .groups_by_key = TRUE,
        .types_without_equality = " box circle json jsonpath line lseg path point polygon xml ",
        .max_decimal_digits = 0,
        .shares_with_queries = TRUE,
    },
};
