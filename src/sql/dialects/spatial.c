#include "sql/dialects/spatial.h"

const char spatial_functions[] =
    " st_area st_asbinary st_asgeojson st_astext st_aswkt st_boundary st_buffer st_centroid st_collect "
    " st_contains st_convexhull st_crosses st_difference st_dimension st_disjoint st_distance st_endpoint "
    " st_envelope st_equals st_exteriorring st_frechetdistance st_geohash st_geometryn st_geometrytype "
    " st_geomfromgeojson st_geomfromtext st_geomfromwkb st_hausdorffdistance st_interiorringn "
    " st_intersection st_intersects st_isclosed st_isempty st_isring st_issimple st_isvalid st_length "
    " st_linefromtext st_lineinterpolatepoint st_lineinterpolatepoints st_makeenvelope st_numgeometries "
    " st_numinteriorrings st_numpoints st_overlaps st_pointfromgeohash st_pointfromtext st_pointn "
    " st_pointonsurface st_polygonfromtext st_relate st_simplify st_srid st_startpoint st_symdifference "
    " st_touches st_transform st_union st_within st_x st_y ";
