#include "count.h"

#include <stdio.h>

/* The plugin knows the count_mark_ functions by name and counts nothing inside them, so they must
 * stay apart: not inlined, cloned or merged. */
#ifdef __clang__
#define MARK __attribute__((noinline))
#else
#define MARK __attribute__((noipa))
#endif

static MARK void count_mark_start(void)
{
    __asm__ volatile("");
}

static MARK void count_mark_stop(void)
{
    __asm__ volatile("");
}

static MARK void count_mark_report(void)
{
    __asm__ volatile("");
}

static MARK void count_mark_call(count_step *measured, int index)
{
    count_mark_start();
    measured(index);
    count_mark_stop();
}

void count_calls(const char *name, count_step *prepare, count_step *measured, int calls)
{
    for (int index = 0; index < calls; index++) {
        if (prepare)
            prepare(index);
        count_mark_call(measured, index);
    }
    printf("%s\t", name);
    fflush(stdout);
    count_mark_report();
}

static void hundred_nops(int index)
{
    (void)index;
    __asm__ volatile(".rept 100\nnop\n.endr");
}

void count_calibrate(void)
{
    count_calls("calibration", NULL, hundred_nops, 3);
}
