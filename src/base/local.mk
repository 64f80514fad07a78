librowsay_a_SOURCES += \
	src/base/address.c src/base/address.h \
	src/base/arena.c src/base/arena.h \
	src/base/array.h \
	src/base/assets.c src/base/assets.h \
	src/base/calendar.c src/base/calendar.h \
	src/base/csv.c src/base/csv.h \
	src/base/currency.c src/base/currency.h \
	src/base/deadline.c src/base/deadline.h \
	src/base/error.c src/base/error.h \
	src/base/fields.c src/base/fields.h \
	src/base/folder.c src/base/folder.h \
	src/base/format.c src/base/format.h \
	src/base/ini.c src/base/ini.h \
	src/base/json.c src/base/json.h \
	src/base/log.c src/base/log.h \
	src/base/parallel.c src/base/parallel.h \
	src/base/regex.c src/base/regex.h \
	src/base/settings.c src/base/settings.h \
	src/base/settings_reports.c \
	src/base/settings_resolve.c src/base/settings_resolve.h \
	src/base/settings_section.c src/base/settings_section.h \
	src/base/settings_table.c src/base/settings_table.h \
	src/base/template.c src/base/template.h \
	src/base/text.c src/base/text.h \
	src/base/text_table.c src/base/text_table.h \
	src/base/thread.c src/base/thread.h \
	src/base/user.c src/base/user.h \
	src/base/zone.c src/base/zone.h

check_PROGRAMS += tests/unit/check_base
tests_unit_check_base_LDADD = $(unit_libs)
tests_unit_check_base_SOURCES = $(unit_main) \
	tests/unit/base/calendar.c \
	tests/unit/base/csv.c \
	tests/unit/base/deadline.c \
	tests/unit/base/settings.c \
	tests/unit/base/template.c \
	tests/unit/base/text.c \
	tests/unit/base/thread.c
