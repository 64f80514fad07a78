librowsay_a_SOURCES += \
	src/store/ledger.c src/store/ledger.h \
	src/store/links.c src/store/links.h \
	src/store/user_totals.c src/store/user_totals.h

assets += src/store/migrations/006_usage_and_links.sql

tests_unit_check_store_SOURCES += tests/unit/store/ledger.c tests/unit/store/links.c
