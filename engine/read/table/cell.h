/* A cell of a table, whichever format it came in, and the ways to take its text apart. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/source.h"
#include "engine/base/vector.h"

/* What people write for "nothing", as a list of words. */
#define SW_DASHES "-|--|---|–|—|−"
#define SW_NOTHING SW_DASHES "|∅|ø|n/a|(n/a)|(none)|<none>"

typedef struct SwCell SwCell;

struct SwCell
{
  const char *text;   /* with no space at either end; NULL in JSON where a row lacks the key */
  const char *padded; /* with that space; NULL for JSON's null */
  SwSpan span;
  const SwCell *items; /* those of a JSON array */
  guint32 n_items;
  const char *problem; /* why it cannot be used, or NULL */
};

typedef SW_VECTOR (SwCell) SwCells;

static inline void
sw_cells_clear (SwCells *cells)
{
  sw_vector_clear (cells);
}

/* The cell may be NULL. */
static inline gboolean
sw_cell_is_blank (const SwCell *cell)
{
  return cell == NULL || cell->text == NULL || (*cell->text == '\0' && cell->n_items == 0);
}

/* Copies the text, which must be UTF-8. */
SwCell sw_cell_new (SwArena *arena, const char *text, gsize length, SwSpan span);
/* A part of a cell's text, with its own place if the source spells it so. */
SwCell sw_cell_slice (SwArena *arena, const SwCell *cell, const char *start, const char *end);
/* Without the brackets, if one pair of these holds all of the text: "{}[]". */
SwCell sw_cell_unwrap (SwArena *arena, const SwCell *cell, const char *pairs);
/* Replaces parts with the cell's items, or else with what stands between separators that are
 * outside brackets and quotes. None is blank. */
void sw_cell_split (SwArena *arena, const SwCell *cell, const char *const *separators,
                    SwCells *parts);
/* Splits “text (tail)” or “text [tail]”, for the bracket that opens. FALSE if it is not so. */
gboolean sw_cell_split_tail (SwArena *arena, SwCell *cell, char bracket, SwCell *tail);
/* Takes the marks of a textbook's table off a state: “->” for the start and “*” for a final one. */
SwCell sw_cell_take_marks (SwArena *arena, const SwCell *cell, gboolean *is_initial,
                           gboolean *is_final);
gboolean sw_cell_has_arrow (const SwCell *cell);
/* Whether it says yes or no, and which. A blank or NULL cell says no. */
gboolean sw_cell_get_truth (const SwCell *cell, gboolean *truth);

/* The place of a word, in any case of ASCII letters, among words with bars between them; or -1. */
int sw_find_word (const char *words, const char *word);

static inline gboolean
sw_cell_is (const SwCell *cell, const char *words)
{
  return cell != NULL && cell->text != NULL && sw_find_word (words, cell->text) >= 0;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwCells, sw_cells_clear)
