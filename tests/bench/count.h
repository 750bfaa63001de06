/* Counts guest instructions, for a program run under QEMU with count_plugin.c.
 *
 * For each index from 0 to calls - 1, a count_ function runs prepare (uncounted; may be NULL) and
 * then step. It prints "name TAB objects TAB mean TAB worst". A count is of everything that step
 * runs, its argument loads and return included: an empty function counts 1. */
#ifndef QS_BENCH_COUNT_H
#define QS_BENCH_COUNT_H

#include <stdbool.h>
#include <stdint.h>

typedef void count_prepare(int index);
typedef int32_t count_step(void);

/* For a step that returns a status. The program fails unless each is 0. */
void count_calls(const char *name, count_prepare *prepare, count_step *step, int calls);

/* The same, for a step that handles several objects; the report divides by their number. */
void count_batches(const char *name, count_prepare *prepare, count_step *step, int calls,
                   int objects);

/* For a step that returns an answer. A refusal gives a fixed one, so they must not all be equal. */
void count_answers(const char *name, count_prepare *prepare, count_step *step, int calls);

/* For a step that cannot fail. */
void count_plain(const char *name, count_prepare *prepare, void (*step)(void), int calls,
                 int objects);

/* Starts a table of the report. */
void count_section(const char *title);

/* Prints the row "calibration", which counts exactly 101 when the counter is right. */
void count_calibrate(void);

/* Ends the program with a failure unless the condition holds. */
void count_require(bool condition, const char *what);
#define REQUIRE(condition) count_require(condition, #condition)

#endif
