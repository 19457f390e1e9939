/* A label or a description with its notation's escapes undone, which still knows where each part
 * of it was written. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/source.h"

typedef struct
{
  char value;
  guint8 is_literal; /* it was escaped, so it is no part of a label's syntax */
  guint32 start;     /* what stands for it in the source */
  guint32 end;
} SwPhraseByte;

/* Its bytes are in an arena. All zeroes is the empty text. */
typedef struct
{
  SwSource *source;
  const SwPhraseByte *bytes;
  guint32 length;
} SwPhrase;

typedef struct
{
  guint32 length; /* in the source; 0 if there is no escape here */
  gunichar value; /* 0 for markup that stands for nothing */
  gboolean is_literal;
} SwEscape;

/* The escape that a span starts with. */
typedef SwEscape (*SwFindEscape) (SwSpan rest);

/* The result is trimmed. */
SwPhrase sw_phrase_decode (SwArena *arena, SwSpan span, SwFindEscape find_escape);
/* A tag that only styles a text or breaks its line, or an entity such as &lt; or &#59;. */
SwEscape sw_find_html_escape (SwSpan rest);
/* The character of an entity without its & and ;, such as "lt" or "#59"; 0 if there is none. */
gunichar sw_find_entity (const char *name);

/* Bytes [start, end), trimmed. */
SwPhrase sw_phrase_slice (SwPhrase text, guint32 start, guint32 end);
/* The byte there if it can be syntax; else, and past either end, NUL. */
char sw_phrase_get_syntax (SwPhrase text, guint32 index);
/* The first of these characters that is syntax, outside brackets and quotes; or else the length. */
guint32 sw_phrase_find (SwPhrase text, const char *characters);
/* Takes a word or a sign off the front, in any letter case. */
gboolean sw_phrase_take (SwPhrase *text, const char *word);

/* The text must not be empty. */
SwSpan sw_phrase_get_span (SwPhrase text);
/* As a name: each run of white space is one space. */
const char *sw_phrase_to_name (SwPhrase text, SwArena *arena);
/* The same, but line breaks stay. */
const char *sw_phrase_to_lines (SwPhrase text, SwArena *arena);
