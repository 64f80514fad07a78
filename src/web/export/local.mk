librowsay_a_SOURCES += \
	src/web/export/csv.c \
	src/web/export/download.c \
	src/web/export/excel.c src/web/export/excel.h \
	src/web/export/format.h \
	src/web/export/json.c \
	src/web/export/spool.c src/web/export/spool.h \
	src/web/export/xlsx.c
