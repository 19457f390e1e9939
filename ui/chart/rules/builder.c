#include "ui/chart/rules/build-private.h"

#include "engine/base/bisect.h"
#include "ui/chart/rules/expr-text.h"

#define MAX_NOTE_COLUMNS 44
/* Boxes any deeper stay closed, which bounds the recursion over a diagram. */
#define MAX_LEVEL 64

SwRailItem *
sw_rail_item_new (SwRailBuilder *builder, SwRailKind kind, SwUse use)
{
  SwRailItem *item = sw_arena_new0 (builder->options->arena, SwRailItem, 1);

  item->kind = kind;
  item->use = use;
  item->body = use.number;
  item->level = builder->level;
  item->is_nullable =
      use.expr == NULL || sw_grammar_facts_get (builder->facts, use.expr)->is_nullable;
  return item;
}

SwRailItem *
sw_rail_item_append (SwRailItem *parent, SwRailItem *child)
{
  child->parent = parent;
  child->previous = parent->last;
  *(parent->last != NULL ? &parent->last->next : &parent->first) = child;
  parent->last = child;
  return parent;
}

SwLine
sw_rail_take_line (SwRailBuilder *builder, guint max_columns)
{
  const char *text;

  sw_text_shorten (builder->text, max_columns);
  text = sw_arena_strdup (builder->options->arena, builder->text->str);
  g_string_truncate (builder->text, 0);
  return sw_line_from_text (text);
}

void
sw_rail_take_note (SwRailBuilder *builder, SwRailItem *item, SwInk ink)
{
  SwRailNote **end = &item->notes;

  while (*end != NULL)
    end = &(*end)->next;
  *end = sw_arena_new0 (builder->options->arena, SwRailNote, 1);
  **end = (SwRailNote){ sw_rail_take_line (builder, MAX_NOTE_COLUMNS), ink, NULL };
}

gboolean
sw_rail_write_expr (SwRailBuilder *builder, const SwExpr *expr, guint max_columns)
{
  return sw_append_expr (builder->text, builder->facts->compilation->file, expr, max_columns);
}

SwUse
sw_rail_strip (const SwRailBuilder *builder, SwUse use)
{
  while (use.expr->kind == SW_EXPR_AUGMENTED)
    use = sw_uses_get_inner (builder->facts->uses, use);
  return use;
}

gboolean
sw_rail_should_open (const SwRailBuilder *builder, const SwRailItem *item)
{
  const SwRailBuild *options = builder->options;
  const SwIndices *open = options->open;
  guint32 place = SW_BISECT (i, open->length, open->items[i] < item->part.number);

  if (!item->can_open || builder->level >= MAX_LEVEL)
    return FALSE;
  return (place < open->length && open->items[place] == item->part.number)
         || (options->wants_open != NULL && options->wants_open (item, options->data));
}

void
sw_rail_append_sign (SwRailBuilder *builder, SwRailItem *parent, SwRailKind kind, const char *words)
{
  SwRailItem *sign = sw_rail_item_new (builder, kind, (SwUse){ 0 });

  sign->title = sw_line_from_text (words);
  sw_rail_item_append (parent, sign);
}
