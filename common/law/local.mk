libcore_a_SOURCES += \
	common/law/claim.h \
	common/law/hunt.h \
	common/law/law.h \
	common/law/translate.h
