/* The tokens at a place in a section. Lexing starts at its statement, so a mistake in another
 * statement makes no difference. */
#pragma once

#include "engine/read/ragel/lex/lexer.h"
#include "engine/syntax/tree.h"

typedef struct
{
  const SwStatementStart *statement;
  SwRagelLexer lexer; /* at the token that holds the place, or the first after it */
  SwToken first;      /* of the statement; of kind 0 if the place comes before it */
  SwToken previous;   /* the same */
  gboolean is_in_scanner;
  gboolean is_in_expression;
  gboolean takes_action; /* a word here would name one */

  /* Inside host code the lexer is at what opens it, and these are its tokens instead. */
  gboolean is_in_code;
  SwHostToken code;
  SwHostToken code_before[2]; /* the nearest first, without space and comments */
} SwSurroundings;

/* A token holds the place after its last byte if `touches`. Returns FALSE outside all sections. */
gboolean sw_find_surroundings (const SwFile *file, SwSpan place, gboolean touches,
                               SwSurroundings *around);
/* The end of the {1,5} that the token opens, or 0. */
guint32 sw_surroundings_find_count_end (const SwSurroundings *around);
/* Whether the token before could be the last of an operand. */
gboolean sw_surroundings_follow_operand (const SwSurroundings *around);
