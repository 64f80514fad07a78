librowsay_a_SOURCES += \
	src/knowledge/diagnostics.c src/knowledge/diagnostics.h \
	src/knowledge/export.c src/knowledge/export.h \
	src/knowledge/markdown.c src/knowledge/markdown.h \
	src/knowledge/notes.c src/knowledge/notes.h \
	src/knowledge/notes_records.c src/knowledge/notes_records.h \
	src/knowledge/phrases.c src/knowledge/phrases.h \
	src/knowledge/record.c src/knowledge/record.h src/knowledge/record_tidy.c \
	src/knowledge/record_names.c src/knowledge/record_names.h \
	src/knowledge/stored.c src/knowledge/stored.h \
	src/knowledge/writing.c src/knowledge/writing.h \
	src/knowledge/import/dbt.c src/knowledge/import/dbt.h \
	src/knowledge/import/dbt_filters.c \
	src/knowledge/import/dbt_metrics.c \
	src/knowledge/import/dbt_models.c \
	src/knowledge/import/expressions.c \
	src/knowledge/import/import.c src/knowledge/import/import.h \
	src/knowledge/import/importer.c src/knowledge/import/importer.h \
	src/knowledge/import/ossie.c src/knowledge/import/ossie.h \
	src/knowledge/import/ossie_expressions.c \
	src/knowledge/import/yaml.c src/knowledge/import/yaml.h \
	src/knowledge/notes/entry.c \
	src/knowledge/notes/glossary.c \
	src/knowledge/notes/heading.c src/knowledge/notes/heading.h \
	src/knowledge/notes/hidden.c \
	src/knowledge/notes/listings.c \
	src/knowledge/notes/missed.c \
	src/knowledge/notes/names.c \
	src/knowledge/notes/reader.h \
	src/knowledge/notes/roles.c \
	src/knowledge/notes/sections.c \
	src/knowledge/notes/tables.c \
	src/knowledge/notes/value_lists.c
