/* The tokens of ABNF. Layout means nothing: "=" stands nowhere but after the name of a new rule. */
#pragma once

#include "engine/base/source.h"

/* Each of = / ( ) [ ] is also a kind. */
typedef enum
{
  SW_ABNF_TOKEN_END = 256,
  SW_ABNF_TOKEN_COMMENT,
  SW_ABNF_TOKEN_NAME,
  SW_ABNF_TOKEN_EXTEND, /* =/ */
  SW_ABNF_TOKEN_REPEAT, /* 3, *, 1*4 */
  SW_ABNF_TOKEN_STRING, /* with any %s or %i */
  SW_ABNF_TOKEN_NUMBER, /* a word that starts with %, which may be wrong */
  SW_ABNF_TOKEN_PROSE,
  SW_ABNF_TOKEN_UNCLOSED, /* a string or prose, up to the end of its line */
  SW_ABNF_TOKEN_OTHER,    /* one character */
} SwAbnfTokenKind;

typedef struct
{
  int kind;
  SwSpan span;
} SwAbnfToken;

/* The first that starts at or after an offset. */
SwAbnfToken sw_abnf_lex (SwSource *source, guint32 offset);
