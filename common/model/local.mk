libcore_a_SOURCES += \
	common/model/fields.c common/model/fields.h \
	common/model/game.c common/model/game.h \
	common/model/move.c common/model/move.h \
	common/model/partial_move.c common/model/partial_move.h \
	common/model/position.c common/model/position.h \
	common/model/shape.c common/model/shape.h \
	common/model/sizes.c common/model/sizes.h \
	common/model/theory.c common/model/theory.h
