librowsay_a_SOURCES += \
	src/store/accounts.c src/store/accounts.h \
	src/store/guesses.c src/store/guesses.h \
	src/store/keys.c src/store/keys.h \
	src/store/known_clients.c src/store/known_clients.h \
	src/store/sessions.c src/store/sessions.h \
	src/store/token.c src/store/token.h

assets += \
	src/store/migrations/005_accounts.sql \
	src/store/migrations/010_known_clients_and_probe.sql

tests_unit_check_store_SOURCES += tests/unit/store/accounts.c
