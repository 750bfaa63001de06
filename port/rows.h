/* A matrix's rows in the backend's conventions, as wide numbers that any format is rounded from. */
#ifndef QSHADOW_ROWS_H
#define QSHADOW_ROWS_H

#include "../src/grid.h"

enum { QS_CASTER, QS_SAMPLE };

typedef struct qs_row {
    int64_t translation; /* times 2^translation_shift */
    int32_t linear[3];   /* times 2^linear_shift */
    uint8_t translation_shift, linear_shift;
    bool backward; /* the row counts against the grid */
} qs_row;

/* Which matrix. */
typedef struct qs_request {
    const qs_shadow *shadow;
    const qs_vec3 *origin;
    int cascade;
    int kind;
} qs_request;

/* The cell of a 4x4 matrix. */
QS_HOT int qs_cell(int layout, int row, int column)
{
    return layout == QS_LAYOUT_COLUMN_MAJOR
               ? 4 * column + row
               : 4 * row + (layout == QS_LAYOUT_PICA ? 3 - column : column);
}

qs_status qs_check_request(const qs_request *request);

/* An axis that is 0 where the output is. Returns the output's scale: 2^result per window. */
int qs_output_axis(qs_axis *out, const qs_request *request, int axis);

/* Sets the translation alone, and gives the axis that it came from. */
void qs_make_translation(qs_row *out, qs_axis *line, const qs_request *request, int axis);

void qs_make_row(qs_row *out, const qs_request *request, int axis);

/* Checks the request, and makes the rows for x, y and z as the matrix's number format holds them.
 */
qs_status qs_make_rows(qs_row rows[3], const qs_request *request);

/* Writes a row. Writing all three also completes the last, which is 0, 0, 0, 1. */
void qs_store_row(float out[16], int layout, int axis, const qs_row *row);

void qs_store_rows(float out[16], int layout, const qs_row rows[3]);

/* An axis as a vec4 that gives cells, each times factor * 2^-shift. at_origin is Q32.32. */
void qs_store_axis(float out[4], const qs_axis *axis, int64_t at_origin, int32_t factor, int shift);

#endif
