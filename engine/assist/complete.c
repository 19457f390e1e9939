#include "engine/assist/complete.h"

#include "engine/assist/index-private.h"

#define DETAIL_CHARS 70

static void
completion_clear (gpointer data)
{
  g_free (((SwCompletion *) data)->detail);
}

static void
add_symbols (GArray *completions, const SwSymbolTable *table, const SwAllowedWords *allowed)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = MIN (allowed->n_symbols, table->n_symbols); i-- > 0;)
    {
      const SwSymbol *symbol = &table->symbols[i];
      SwCompletion completion = { .word = symbol->name,
                                  .kind = symbol->kind,
                                  .is_builtin = symbol->name_span.source == NULL };

      if (symbol->spec != allowed->spec || (allowed->kinds & 1U << symbol->kind) == 0
          || !g_hash_table_add (seen, (gpointer) symbol->name))
        continue;
      completion.detail = sw_symbol_dup_summary (
          symbol->parent != SW_NONE ? &table->symbols[symbol->parent] : symbol, DETAIL_CHARS);
      g_array_append_val (completions, completion);
    }
}

GArray *
sw_assist_complete (const SwIndex *index, guint32 offset, SwSpan *word)
{
  GArray *completions = g_array_new (FALSE, FALSE, sizeof (SwCompletion));

  g_array_set_clear_func (completions, completion_clear);
  *word = (SwSpan){ index->source, offset, offset };
  for (guint i = 0; i < index->units->len && completions->len == 0; i++)
    {
      const SwUnit *unit = &g_array_index (index->units, SwUnit, i);
      SwAllowedWords allowed;

      if (unit->own == NULL
          || !index->support->find_allowed_words (unit->file, (SwSpan){ unit->own, offset, offset },
                                                  &allowed))
        continue;
      *word = sw_index_share_span (index, allowed.word);
      add_symbols (completions, &unit->file->symbols, &allowed);
      for (guint k = 0; allowed.keywords != NULL && allowed.keywords[k] != NULL; k++)
        g_array_append_vals (completions,
                             &(SwCompletion){ .word = allowed.keywords[k], .is_keyword = TRUE }, 1);
    }
  return completions;
}
