# A user's Makefile that compiles everything from source, as console SDKs do.
include qshadow/qshadow.mk

main: main.c $(QS_SOURCES) $(wildcard $(FIXMATH_DIR)/libfixmath/fix16*.c)
	$(CC) -std=c99 -DFIXMATH_NO_CACHE $(QS_INCLUDES) -isystem $(FIXMATH_DIR) $^ -o $@
