/* What a lexer in the manner of flex says besides its patterns: the C code around the rules, and
 * the options that bear on that code. The syntax tree and the machine share it. */
#pragma once

#include "engine/base/source.h"

/* Pieces of C code in source order, each without its "%{", "%top{" and closing delimiter. */
typedef struct
{
  const SwSpan *spans;
  guint n_spans;
} SwCodeBlocks;

typedef struct
{
  SwCodeBlocks definitions; /* before the first "%%": %top and %{ blocks, and indented lines */
  SwCodeBlocks prologue;    /* between that and the first rule; it runs at each call of yylex() */
  SwCodeBlocks epilogue;    /* all after the second "%%" */
  const char *prefix;       /* %option prefix, or NULL */
  const char *class_name;   /* %option yyclass, or NULL */
  const char *extra_type;   /* %option extra-type, or NULL */
  guint n_keys;             /* 256, or 128 in a 7-bit scanner */
  gboolean is_reentrant;
  gboolean is_cxx;
  gboolean has_no_yywrap;
} SwLexerCode;

/* Where a rule's token ends. The whole match, with its trailing context, competes for the longest.
 * A '$' is the trailing context "\n". */
typedef enum
{
  SW_TRAIL_NONE,       /* with the match */
  SW_TRAIL_FIXED_HEAD, /* a fixed length after its start */
  SW_TRAIL_FIXED,      /* a fixed length before the end of the match */
  /* After the longest prefix of the match that the head matches. Flex does this if neither part
   * has a fixed length as it counts them, and after a rule whose action is '|'. */
  SW_TRAIL_VARIABLE,
} SwTrailKind;

typedef struct
{
  SwTrailKind kind;
  guint length; /* for the two fixed kinds */
} SwTrail;
