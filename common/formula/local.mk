libcore_a_SOURCES += \
	common/formula/formula.h
