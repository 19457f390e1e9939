/* The text of a pattern, into which that of definitions may be spliced.
 *
 * Flex puts parentheses around a definition, so most are read once, as rules. But it leaves them
 * off in some cases. Where that changes the meaning, the text is read in its place, as flex reads
 * it. */
#pragma once

#include "engine/read/flex/parser.h"

typedef struct
{
  SwSpan rest;      /* what is still to be read */
  SwFlexName *name; /* NULL for the pattern's own text */
  SwSpan mention;   /* in the pattern's own text, the {name} that led here */
  guint number;     /* from 0, in order of splicing */
} SwFlexSplice;

typedef struct
{
  guint splice;
  guint32 offset;
  guint32 own_offset; /* in the pattern's own text */
} SwFlexPlace;

typedef struct
{
  SwFlexParser *parser;
  SW_VECTOR (SwFlexSplice) splices;
  guint n_spliced;
  SwFlexPlace end; /* of what was last taken */
} SwFlexCursor;

SwFlexCursor sw_flex_cursor_new (SwFlexParser *parser, SwSpan text);
void sw_flex_cursor_clear (SwFlexCursor *cursor);

/* The text that has the next character. Read from it, and then call sw_flex_cursor_take(). */
SwSpan *sw_flex_cursor_get_text (SwFlexCursor *cursor);
/* The character that far ahead, or -1 at the end of the line or of all text. */
int sw_flex_cursor_peek (const SwFlexCursor *cursor, guint32 ahead);
/* Moves on, and notes that what is being read ends there. */
void sw_flex_cursor_take (SwFlexCursor *cursor, guint32 length);
/* Goes on with the text of a definition, whose mention was just taken. */
void sw_flex_cursor_splice (SwFlexCursor *cursor, SwFlexName *name, SwSpan mention);

SwFlexPlace sw_flex_cursor_get_place (SwFlexCursor *cursor);
/* From a place to the end of what was last taken. */
SwSpan sw_flex_cursor_get_span (const SwFlexCursor *cursor, SwFlexPlace start);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwFlexCursor, sw_flex_cursor_clear)
