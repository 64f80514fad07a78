librowsay_a_SOURCES += \
	src/web/chart/bars.c \
	src/web/chart/calendar.c src/web/chart/calendar.h \
	src/web/chart/chart.c src/web/chart/chart.h \
	src/web/chart/draw.c src/web/chart/draw.h \
	src/web/chart/lines.c \
	src/web/chart/numbers.c \
	src/web/chart/plot.c src/web/chart/plot.h \
	src/web/chart/scale.c src/web/chart/scale.h \
	src/web/chart/scatter.c \
	src/web/chart/sheet.c src/web/chart/sheet.h \
	src/web/chart/variable.c src/web/chart/variable.h

assets += static/chart.css templates/pages/chart.cs

check_PROGRAMS += tests/unit/check_chart
tests_unit_check_chart_LDADD = $(unit_libs)
tests_unit_check_chart_SOURCES = $(unit_main) \
	tests/unit/chart/axes.c \
	tests/unit/chart/drawing.c \
	tests/unit/chart/kinds.c \
	tests/unit/chart/sample.c tests/unit/chart/sample.h
