/* Text in several inks, wrapped into lines. */
#pragma once

#include "ui/chart/text.h"

typedef struct
{
  const SwLine *lines;
  guint n_lines;
  double width;
  double height;
} SwParagraph;

/* Printable text. */
typedef struct
{
  const char *text;
  SwInk ink;
  gboolean starts_line;
} SwInkedText;

typedef struct
{
  double pitch;
  guint columns;    /* at which lines wrap, though one word may be somewhat longer */
  guint max_lines;  /* an ellipsis stands for the rest */
  gboolean runs_on; /* a phrase that is too long for any line starts where the last one ends */
} SwWrapping;

/* A phrase follows the one before after a space if all of it fits there, and else starts a line.
 * Empty ones are left out. The lines are in the arena. */
SwParagraph sw_paragraph_wrap (SwArena *arena, const SwInkedText *phrases, guint n_phrases,
                               SwWrapping wrapping);
