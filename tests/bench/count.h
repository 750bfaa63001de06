/* Counts guest instructions, for a program run under QEMU with count_plugin.c. */
#ifndef QS_BENCH_COUNT_H
#define QS_BENCH_COUNT_H

typedef void count_step(int index);

/* For each index from 0 to calls - 1, runs prepare (uncounted; may be NULL) and then measured.
 * Prints one line, "name TAB mean TAB worst". A count is of everything that measured runs, its own
 * argument loads and return included: an empty function counts 1. */
void count_calls(const char *name, count_step *prepare, count_step *measured, int calls);

/* Prints the row "calibration", which counts exactly 101 when the counter is right. */
void count_calibrate(void);

#endif
