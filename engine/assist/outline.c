#include "engine/assist/outline.h"

#include "engine/assist/index-private.h"

static const SwUnit *
find_own_unit (const SwIndex *index)
{
  for (guint i = 0; i < index->units->len; i++)
    if (g_array_index (index->units, SwUnit, i).file->sources->pdata[0] == index->source)
      return &g_array_index (index->units, SwUnit, i);
  return NULL;
}

GArray *
sw_assist_outline (const SwIndex *index)
{
  GArray *items = g_array_new (FALSE, FALSE, sizeof (SwOutlineItem));
  const SwUnit *unit = find_own_unit (index);
  guint32 spec = SW_NONE;
  guint32 last_start = 0;
  guint32 definition = SW_NONE;

  for (guint i = 0; unit != NULL && i < unit->file->symbols.n_symbols; i++)
    {
      const SwSymbol *symbol = &unit->file->symbols.symbols[i];
      SwOutlineItem item = { symbol->kind, symbol->name, symbol->name_span, symbol->span, spec };

      /* What comes out of order is this file's own text, included again. */
      if (symbol->name_span.source != index->source || symbol->name_span.start < last_start
          || symbol->kind == SW_SYMBOL_FILE || symbol->kind == SW_SYMBOL_PRIORITY
          || symbol->is_imported)
        continue;
      last_start = symbol->name_span.end;
      if (symbol->kind == SW_SYMBOL_SPEC)
        item.parent = SW_NONE, spec = items->len;
      else if (symbol->kind == SW_SYMBOL_LABEL)
        item.parent = definition;
      else
        definition = items->len;
      for (guint32 above = item.parent; above != SW_NONE;)
        {
          SwOutlineItem *parent = &g_array_index (items, SwOutlineItem, above);

          parent->span.end = MAX (parent->span.end, item.span.end);
          above = parent->parent;
        }
      g_array_append_val (items, item);
    }
  return items;
}

static gboolean
is_own_rule (const SwUnit *unit, const SwSymbol *symbol)
{
  return sw_unit_find_definition (unit, symbol) != NULL && symbol->name_span.source != NULL;
}

static SwRuleAddress
make_address (const SwUnit *unit, const SwSymbol *symbol)
{
  return (SwRuleAddress){ ((SwSource *) unit->file->sources->pdata[0])->location,
                          unit->file->include_folders, unit->file->specs[symbol->spec]->name,
                          symbol->name };
}

SwRuleAddress
sw_assist_find_rule (const SwIndex *index, guint32 offset)
{
  g_autoptr (GArray) named = sw_index_find_symbols (index, offset);
  const SwFoundSymbol *found = (const SwFoundSymbol *) named->data;

  if (named->len > 0 && is_own_rule (found->unit, found->symbol))
    return make_address (found->unit, found->symbol);
  for (guint u = 0; u < index->units->len; u++)
    {
      const SwUnit *unit = &g_array_index (index->units, SwUnit, u);
      const SwSymbolTable *table = &unit->file->symbols;

      for (const SwSymbol *symbol = table->symbols; symbol < table->symbols + table->n_symbols;
           symbol++)
        if (sw_span_contains (symbol->span, (SwSpan){ unit->own, offset, offset })
            && is_own_rule (unit, symbol))
          return make_address (unit, symbol);
    }
  return (SwRuleAddress){ .path = index->source->location };
}
