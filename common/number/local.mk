libcore_a_SOURCES += \
	common/number/big.c common/number/big.h \
	common/number/decimal.c common/number/decimal.h \
	common/number/number.c common/number/number.h \
	common/number/numeral.c common/number/numeral.h \
	common/number/reply.c common/number/reply.h
