/* The sets of characters that a regular expression can name. Each function that adds to an array
 * of SwRange leaves it in any order. */
#pragma once

#include "engine/base/host.h"

/* Remembers what it has worked out from Unicode's tables. */
typedef struct SwRegexClasses SwRegexClasses;

SwRegexClasses *sw_regex_classes_new (void);
void sw_regex_classes_free (SwRegexClasses *classes);

/* \d, \s or \w, by that letter. Beyond ASCII they are Python's. */
void sw_regex_add_shorthand (SwRegexClasses *classes, char letter, gboolean is_unicode,
                             GArray *ranges);
/* A general category such as Lu or L. Returns FALSE, as does the next, if there is no such name. */
gboolean sw_regex_add_category (SwRegexClasses *classes, const char *name, GArray *ranges);
/* The name in [:alpha:]. */
gboolean sw_regex_add_posix_class (const char *name, GArray *ranges);
/* Adds what has the same simple case folding as some character of the array. */
void sw_regex_add_other_cases (SwRegexClasses *classes, gboolean is_ascii, GArray *ranges);
/* Replaces the characters by all others, sorted and fused. */
void sw_regex_negate (GArray *ranges);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwRegexClasses, sw_regex_classes_free)
