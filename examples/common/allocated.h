/* Allocation for programs that cannot go on without it. */
#ifndef EXAMPLE_ALLOCATED_H
#define EXAMPLE_ALLOCATED_H

#include <stdio.h>
#include <stdlib.h>

static inline void *allocated(void *memory)
{
    if (!memory) {
        fputs("out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

#endif
