libcore_a_SOURCES += \
	common/tables/cache.c \
	common/tables/period.c common/tables/period.h \
	common/tables/pile_values.c common/tables/pile_values.h \
	common/tables/sequence.c common/tables/sequence.h \
	common/tables/sieve.c common/tables/sieve.h \
	common/tables/table.c common/tables/table.h common/tables/table_private.h \
	common/tables/takes.c common/tables/takes.h \
	common/tables/tally.c common/tables/tally.h \
	common/tables/value_set.h
