librowsay_a_SOURCES += \
	src/store/accounts.c src/store/accounts.h

assets += src/store/migrations/005_accounts.sql
