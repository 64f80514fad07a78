librowsay_a_SOURCES += \
	src/present/decimal.c src/present/decimal.h \
	src/present/display.c src/present/display.h \
	src/present/display_guess.c \
	src/present/display_query.c \
	src/present/display_sql.c \
	src/present/format_guess.c src/present/format_guess.h \
	src/present/format_of.c \
	src/present/format_sql.c src/present/format_sql.h \
	src/present/format_value.c \
	src/present/heading.c src/present/heading.h \
	src/present/names.c src/present/names.h \
	src/present/table.c src/present/table.h \
	src/present/pivot.c src/present/pivot.h \
	src/present/views.c src/present/views.h \
	src/present/chart/axis.c src/present/chart/axis.h \
	src/present/chart/bars.c \
	src/present/chart/calendar.c src/present/chart/calendar.h \
	src/present/chart/chart.c src/present/chart/chart.h \
	src/present/chart/columns.c \
	src/present/chart/distribution.c \
	src/present/chart/draw.c src/present/chart/draw.h \
	src/present/chart/heatmap.c \
	src/present/chart/lines.c \
	src/present/chart/merit.c src/present/chart/merit.h \
	src/present/chart/numbers.c \
	src/present/chart/parts.c src/present/chart/parts.h \
	src/present/chart/pie.c \
	src/present/chart/plot.c src/present/chart/plot.h \
	src/present/chart/scale.c src/present/chart/scale.h \
	src/present/chart/scatter.c \
	src/present/chart/sheet.c src/present/chart/sheet.h \
	src/present/chart/slots.c src/present/chart/slots.h \
	src/present/chart/variable.c src/present/chart/variable.h \
	src/present/chart/waterfall.c \
	src/present/export/csv.c \
	src/present/export/excel.c src/present/export/excel.h \
	src/present/export/format.h \
	src/present/export/json.c \
	src/present/export/spool.c src/present/export/spool.h \
	src/present/export/xlsx.c

assets += static/chart.css static/chart.js \
	templates/pages/chart.cs templates/pages/chart_layer.cs templates/pages/chart_ticks.cs

check_PROGRAMS += tests/unit/check_display
tests_unit_check_display_LDADD = $(unit_libs)
tests_unit_check_display_SOURCES = $(unit_main) tests/unit/display/formats.c

check_PROGRAMS += tests/unit/check_chart
tests_unit_check_chart_LDADD = $(unit_libs)
tests_unit_check_chart_SOURCES = $(unit_main) \
	tests/unit/chart/axes.c \
	tests/unit/chart/drawing.c \
	tests/unit/chart/kinds.c \
	tests/unit/chart/sample.c tests/unit/chart/sample.h
