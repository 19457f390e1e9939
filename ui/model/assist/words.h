/* Narrows a list of names by what the user has typed. */
#pragma once

#include "engine/syntax/symbol-table.h"

#include <gio/gio.h>

/* The best first. */
typedef enum
{
  SW_MATCH_WHOLE,
  SW_MATCH_START,
  SW_MATCH_START_IN_ANY_CASE,
  SW_MATCH_PART_START, /* of a later part, as "name" is of field_name and fieldName */
  SW_MATCH_INSIDE,
  SW_MATCH_NONE,
} SwMatch;

/* Sets where in the word the typed text is. */
SwMatch sw_word_match (const char *word, const char *typed, gsize *offset);
/* Fills a store with the items to offer, the best first and otherwise in their order. Each has its
 * word as a string at this offset. Unless the user has asked, there are only good matches, and none
 * for a number or a finished word. */
void sw_words_narrow (GListModel *items, glong word_offset, const char *typed,
                      gboolean is_asked_for, GListStore *chosen);

/* "rule", "action" and so on, translated. */
const char *sw_symbol_kind_get_title (SwSymbolKind kind);
