/* JSON as a tree whose values know their places, which json-glib's do not. Members keep their
 * order, and those that repeat a key are all there. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/diagnostic.h"

typedef enum
{
  SW_JSON_NULL,
  SW_JSON_BOOLEAN,
  SW_JSON_NUMBER,
  SW_JSON_STRING,
  SW_JSON_ARRAY,
  SW_JSON_OBJECT,
} SwJsonKind;

typedef struct SwJson SwJson;

struct SwJson
{
  SwJsonKind kind;
  SwSpan span;
  const char *text; /* a string's value, or a number or truth value as it is spelled; else NULL */
  const char *key;  /* if it is a member of an object */
  SwSpan key_span;
  const SwJson *first; /* of its elements or members */
  const SwJson *next;
};

/* The tree belongs to the arena. After an error, which is added to the diagnostics, it has what
 * came before that. Comments are allowed. A NUL in a string becomes U+FFFD, as does
 * half of a surrogate pair. */
const SwJson *sw_json_parse (SwSource *source, SwArena *arena, const SwLimits *limits,
                             GPtrArray *diagnostics);

/* The last member with that key. NULL if there is none or it is null, or if the value is NULL. */
const SwJson *sw_json_get (const SwJson *object, const char *key);
/* NULL unless there is such a member, and it is a string. */
const char *sw_json_get_string (const SwJson *object, const char *key);
/* From its key, if it has one, to its end. */
SwSpan sw_json_get_extent (const SwJson *value);

static inline gboolean
sw_json_is (const SwJson *value, SwJsonKind kind)
{
  return value != NULL && value->kind == kind;
}
