libcore_a_SOURCES += \
	common/automata/arithmetic.h \
	common/automata/automaton.h \
	common/automata/numeration.h
