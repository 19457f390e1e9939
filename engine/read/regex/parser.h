/* What the parts of the parser share. Private to this folder. */
#pragma once

#include "engine/read/regex/pattern.h"

typedef enum
{
  SW_REGEX_IGNORE_CASE = 1 << 0,
  SW_REGEX_MULTILINE = 1 << 1,
  SW_REGEX_DOT_ALL = 1 << 2,
  SW_REGEX_VERBOSE = 1 << 3,
  SW_REGEX_UNGREEDY = 1 << 4,
  SW_REGEX_ASCII = 1 << 5,
} SwRegexFlags;

typedef struct
{
  const SwRegexOptions *options;
  SwSource *source;
  guint32 p;
  guint32 end; /* an error moves p here */
  guint flags;
  guint depth;
  guint n_groups;
  GHashTable *names;
  gboolean is_quoting; /* between \Q and \E */
  gboolean has_failed;
} SwRegexParser;

/* The byte so far ahead, or NUL past the end. */
static inline char
sw_regex_peek (const SwRegexParser *parser, guint32 offset)
{
  return offset < parser->end - parser->p ? parser->source->text[parser->p + offset] : '\0';
}

static inline SwSpan
sw_regex_span_from (const SwRegexParser *parser, guint32 start)
{
  return (SwSpan){ parser->source, start, parser->p };
}

/* In parser.c. */
gboolean sw_regex_accept (SwRegexParser *parser, const char *text);
/* Reads one character, which there must be. */
gunichar sw_regex_read_character (SwRegexParser *parser);
/* Moves past the next such character, or else to the end and returns FALSE. */
gboolean sw_regex_skip_past (SwRegexParser *parser, char character);
/* A node, or the one error, for the text from start up to here. A "%s" in the message quotes it. */
SwRegexNode *sw_regex_add_node (SwRegexParser *parser, SwRegexKind kind, guint32 start);
void sw_regex_fail (SwRegexParser *parser, guint32 start, const char *message);
void sw_regex_warn (SwRegexParser *parser, guint32 start, const char *message);

/* In atom.c: a character, a class or an assertion. */
SwRegexNode *sw_regex_parse_atom (SwRegexParser *parser);
