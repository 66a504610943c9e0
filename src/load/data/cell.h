// The text of a table's cell as a number, in the ways that spreadsheets write one.
#pragma once

#include <stdbool.h>

typedef enum {
    CELL_GAP, // empty, or a word for that such as NaN
    CELL_WORD,
    CELL_NUMBER,
    CELL_AMBIGUOUS, // as 1,234 is, unless it is known what a comma means
} CellKind;

typedef struct {
    CellKind kind;
    double number;
    char decimal_mark; // that this cell is proof of, or 0
} Cell;

// `decimal_mark` is the table's: a point, a comma, or 0 if that is not known.
Cell cell_read(const char *text, char decimal_mark);

static inline bool cell_is_numeric(Cell cell) {
    return cell.kind == CELL_NUMBER || cell.kind == CELL_AMBIGUOUS;
}
