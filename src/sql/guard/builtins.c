/* What each engine offers that only computes: no file, lock, setting, sequence, delay or SQL in a string. */
#include "sql/guard/builtins.h"

#include <string.h>

#include "sql/wordlist.h"

static const char postgresql_functions[] =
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
    " json_array_length json_build_array json_build_object json_each json_each_text json_exists "
    " json_extract_path json_extract_path_text json_object json_object_agg json_object_agg_strict "
    " json_object_agg_unique json_object_agg_unique_strict json_object_keys json_populate_record "
    " json_populate_recordset json_query json_scalar json_strip_nulls json_to_record json_to_recordset "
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
    /* PostGIS, beside the spatial functions that MySQL shares; not ST_EstimatedExtent, which reads any table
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
static const char postgresql_types[] =
    " bit bool box bpchar bytea char cidr circle citext date datemultirange daterange float4 float8 "
    " geography geometry halfvec hstore inet int2 int4 int4multirange int4range int8 int8multirange "
    " int8range interval json jsonb jsonpath line lquery lseg ltree ltxtquery macaddr macaddr8 money name "
    " numeric nummultirange numrange oid path point polygon record regconfig sparsevec text tid time "
    " timestamp timestamptz timetz tsmultirange tsquery tsrange tstzmultirange tstzrange tsvector unknown "
    " uuid varbit varchar vector xml ";

static const char postgresql_operators[] =
    " !! != !~ !~* !~~ !~~* # ## #- #= #> #>> % %# %% %> %>> & && &&& &< &<| &> * *< *<= *<> *= *> *>= + - "
    " -> ->> -|- / < <#> <% <%> <+> <-> <->> <->>> << <<% <<-> <<<-> <<= <<| <= <=> <> <@ <@> <^ <~> = > "
    " >= >> >>= >^ ? ?# ?& ?- ?-| ?| ?|| @ @-@ @> @? @@ @@@ ^ ^@ | |&> |/ |>> || ||/ ~ ~* ~<=~ ~<~ ~= ~>=~ "
    " ~>~ ~~ ~~* ";

static const char mysql_functions[] =
    /* Aggregates and windows */
    " any_value avg bit_and bit_or bit_xor count cume_dist dense_rank first_value group_concat grouping "
    " lag last_value lead max median min nth_value ntile percent_rank percentile_cont percentile_disc rank "
    " row_number std stddev stddev_pop stddev_samp sum var_pop var_samp variance "
    /* Conditions and casts */
    " cast coalesce convert decode decode_oracle greatest if ifnull interval isnull least nullif nvl nvl2 "
    " rownum "
    /* Numbers */
    " abs acos asin atan atan2 bit_count ceil ceiling conv cos cot crc32 crc32c degrees exp floor ln log "
    " log10 log2 mod pi pow power radians rand round sign sin sqrt tan truncate "
    /* Text and bytes */
    " aes_decrypt aes_encrypt ascii bin bit_length char char_length character_length charset chr "
    " coercibility collation compress concat concat_ws elt export_set extractvalue field find_in_set "
    " format format_bytes from_base64 hex insert instr lcase left length lengthb locate lower lpad ltrim "
    " make_set match md5 mid natural_sort_key oct octet_length ord position quote random_bytes "
    " regexp_instr regexp_like regexp_replace regexp_substr repeat replace reverse right rpad rtrim "
    " sformat sha sha1 sha2 soundex space strcmp substr substring substring_index to_base64 to_char trim "
    " ucase uncompress uncompressed_length unhex updatexml upper weight_string "
    /* Dates and times */
    " add_months adddate addtime convert_tz curdate current_date current_time current_timestamp curtime "
    " date date_add date_format date_sub datediff day dayname dayofmonth dayofweek dayofyear extract "
    " from_days from_unixtime get_format hour last_day localtime localtimestamp makedate maketime "
    " microsecond minute month monthname now period_add period_diff quarter sec_to_time second str_to_date "
    " subdate subtime sysdate time time_format time_to_sec timediff timestamp timestampadd timestampdiff "
    " to_days to_seconds unix_timestamp utc_date utc_time utc_timestamp week weekday weekofyear year "
    " yearweek "
    /* JSON and dynamic columns */
    " column_add column_check column_create column_delete column_exists column_get column_json column_list "
    " json_array json_array_append json_array_insert json_array_intersect json_arrayagg json_compact "
    " json_contains json_contains_path json_depth json_detailed json_equals json_exists json_extract "
    " json_insert json_key_value json_keys json_length json_loose json_merge json_merge_patch "
    " json_merge_preserve json_normalize json_object json_object_filter_keys json_object_to_array "
    " json_objectagg json_overlaps json_pretty json_query json_quote json_remove json_replace "
    " json_schema_valid json_search json_set json_storage_size json_type json_unquote json_valid "
    " json_value "
    /* Addresses, identifiers and vectors */
    " bin_to_uuid inet6_aton inet6_ntoa inet_aton inet_ntoa is_ipv4 is_ipv4_compat is_ipv4_mapped is_ipv6 "
    " is_uuid string_to_vector sys_guid uuid uuid_to_bin vec_distance vec_distance_cosine "
    " vec_distance_euclidean vec_fromtext vec_totext vector_dim vector_to_string "
    /* Shapes, beside the spatial functions that PostGIS shares */
    " astext geometrycollection geomfromtext linestring mbrcontains mbrcoveredby mbrcovers mbrdisjoint "
    " mbrequals mbrintersects mbroverlaps mbrtouches mbrwithin multilinestring multipoint multipolygon "
    " point polygon st_distance_sphere st_latfromgeohash st_latitude st_longfromgeohash st_longitude "
    " st_pointatdistance st_polyfromtext st_swapxy st_validate ";

static const char spatial_functions[] =
    " st_area st_asbinary st_asgeojson st_astext st_aswkt st_boundary st_buffer st_centroid st_collect "
    " st_contains st_convexhull st_crosses st_difference st_dimension st_disjoint st_distance st_endpoint "
    " st_envelope st_equals st_exteriorring st_frechetdistance st_geohash st_geometryn st_geometrytype "
    " st_geomfromgeojson st_geomfromtext st_geomfromwkb st_hausdorffdistance st_interiorringn "
    " st_intersection st_intersects st_isclosed st_isempty st_isring st_issimple st_isvalid st_length "
    " st_linefromtext st_lineinterpolatepoint st_lineinterpolatepoints st_makeenvelope st_numgeometries "
    " st_numinteriorrings st_numpoints st_overlaps st_pointfromgeohash st_pointfromtext st_pointn "
    " st_pointonsurface st_polygonfromtext st_relate st_simplify st_srid st_startpoint st_symdifference "
    " st_touches st_transform st_union st_within st_x st_y ";

static const char sqlite_functions[] =
    /* Aggregates and windows */
    " avg count cume_dist dense_rank first_value group_concat lag last_value lead max median min nth_value "
    " ntile percent_rank percentile percentile_cont percentile_disc rank row_number string_agg sum total "
    /* Conditions and casts */
    " cast coalesce if ifnull iif likelihood likely nullif typeof unlikely "
    /* Numbers */
    " abs acos acosh asin asinh atan atan2 atanh ceil ceiling cos cosh degrees exp floor ln log log10 log2 "
    " mod pi pow power radians random round sign sin sinh sqrt tan tanh trunc "
    /* Text and bytes */
    " char concat concat_ws format glob hex instr length like lower ltrim octet_length printf quote "
    " randomblob regexp replace rtrim soundex substr substring trim unhex unicode unistr upper zeroblob "
    /* Dates and times */
    " date datetime julianday strftime time timediff unixepoch "
    /* JSON */
    " json json_array json_array_length json_error_position json_extract json_group_array "
    " json_group_object json_insert json_object json_patch json_pretty json_quote json_remove json_replace "
    " json_set json_type json_valid jsonb jsonb_array jsonb_extract jsonb_group_array jsonb_group_object "
    " jsonb_insert jsonb_object jsonb_patch jsonb_remove jsonb_replace jsonb_set "
    /* Full text */
    " bm25 highlight match matchinfo offsets snippet ";

/* In PostgreSQL, a type's name is also a function that casts to it. */
static const char *const lists[][3][3] = {
    [SQL_POSTGRESQL] = {
        [ROUTINE_FUNCTION] = { postgresql_functions, postgresql_types, spatial_functions },
        [ROUTINE_OPERATOR] = { postgresql_operators },
        [ROUTINE_TYPE] = { postgresql_types },
    },
    [SQL_MYSQL] = { [ROUTINE_FUNCTION] = { mysql_functions, spatial_functions } },
    [SQL_SQLITE] = { [ROUTINE_FUNCTION] = { sqlite_functions } },
};

gboolean
builtins_have(const Dialect *dialect, RoutineKind kind, const char *name)
{
    /* PostgreSQL has folded the name by now, so a capital was quoted: "LOWER" is some other function. */
    if (dialect == &dialect_postgresql && strpbrk(name, G_CSET_A_2_Z) != NULL)
        return FALSE;

    const char *const *candidates = lists[dialect->engine][kind];
    for (gsize i = 0; i < G_N_ELEMENTS(lists[dialect->engine][kind]) && candidates[i] != NULL; i++) {
        if (wordlist_has(candidates[i], name, strlen(name)))
            return TRUE;
    }
    return FALSE;
}

gboolean
builtins_type_reads_catalogs(const char *name)
{
    return wordlist_has(
        " aclitem regclass regcollation regdictionary regnamespace regoper regoperator regproc "
        " regprocedure regrole regtype ",
        name + (*name == '_'), strlen(name) - (*name == '_')); /* _regclass is its array */
}
