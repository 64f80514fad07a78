librowsay_a_SOURCES += \
	src/sheets/corrections.c \
	src/sheets/database.c src/sheets/database.h \
	src/sheets/keys.c \
	src/sheets/knowledge.c \
	src/sheets/load.c src/sheets/load.h \
	src/sheets/naming.c src/sheets/naming.h \
	src/sheets/report.c src/sheets/report.h \
	src/sheets/row.c src/sheets/row.h \
	src/sheets/sheet.c src/sheets/sheet.h \
	src/sheets/sheets.h \
	src/sheets/spool.c src/sheets/spool.h \
	src/sheets/write.c \
	src/sheets/layout/below.c src/sheets/layout/below.h \
	src/sheets/layout/beside.c src/sheets/layout/beside.h \
	src/sheets/layout/grid.c src/sheets/layout/grid.h \
	src/sheets/layout/headings.c src/sheets/layout/headings.h \
	src/sheets/layout/layout.c src/sheets/layout/layout.h \
	src/sheets/layout/totals.c src/sheets/layout/totals.h \
	src/sheets/read/delimited.c \
	src/sheets/read/fields.c src/sheets/read/fields.h \
	src/sheets/read/read.c src/sheets/read/read.h \
	src/sheets/values/choose.c \
	src/sheets/values/figure.c src/sheets/values/figure.h \
	src/sheets/values/months.c src/sheets/values/months.h \
	src/sheets/values/reading.c src/sheets/values/reading.h \
	src/sheets/values/stamp.c src/sheets/values/stamp.h \
	src/sheets/values/tally.c src/sheets/values/tally.h \
	src/sheets/xlsx/package.c src/sheets/xlsx/package.h \
	src/sheets/xlsx/strings.c src/sheets/xlsx/strings.h \
	src/sheets/xlsx/styles.c src/sheets/xlsx/styles.h \
	src/sheets/xlsx/workbook.c \
	src/sheets/xlsx/worksheet.c src/sheets/xlsx/worksheet.h

check_PROGRAMS += tests/unit/check_sheets
tests_unit_check_sheets_LDADD = $(unit_libs)
tests_unit_check_sheets_SOURCES = $(unit_main) \
	tests/unit/sheets/book.c \
	tests/unit/sheets/book.h \
	tests/unit/sheets/layout.c \
	tests/unit/sheets/loaded.c \
	tests/unit/sheets/loaded.h \
	tests/unit/sheets/values.c \
	tests/unit/sheets/workbook.c

EXTRA_PROGRAMS += bench/sheets
bench_sheets_SOURCES = bench/sheets.c
