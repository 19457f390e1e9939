#include "ui/model/chart/open-boxes.h"

#include "ui/model/run/use-ids.h"

typedef struct
{
  SwIndices uses;    /* ascending */
  GPtrArray *absent; /* the ids of those that this compilation lacks */
} Boxes;

struct SwOpenBoxes
{
  SwCompilation *compilation;
  SwRules *rules;
  Boxes open;
  Boxes closed;
};

static SwIndices
copy (const SwIndices *set)
{
  SwIndices result = { 0 };

  for (guint32 i = 0; i < set->length; i++)
    sw_vector_push (&result, set->items[i]);
  return result;
}

static void
renumber (Boxes *boxes, const SwUses *before, const SwUses *after)
{
  for (guint32 i = 0; i < boxes->uses.length; i++)
    g_ptr_array_add (boxes->absent, sw_use_dup_id (before, boxes->uses.items[i]));
  boxes->uses.length = 0;
  for (guint i = boxes->absent->len; i-- > 0;)
    {
      guint32 use = sw_use_from_id (after, boxes->absent->pdata[i]);

      if (use == SW_NONE)
        continue;
      sw_vector_push (&boxes->uses, use);
      g_ptr_array_remove_index_fast (boxes->absent, i);
    }
  sw_indices_make_set (&boxes->uses);
}

void
sw_open_boxes_set_rules (SwOpenBoxes *self, SwCompilation *compilation, SwRules *rules)
{
  g_autoptr (SwCompilation) old = self->compilation;
  g_autoptr (SwRules) old_rules = self->rules;

  self->compilation = sw_compilation_ref (compilation);
  self->rules = sw_rules_ref (rules);
  if (old == NULL)
    return;
  renumber (&self->open, old->uses, compilation->uses);
  renumber (&self->closed, old->uses, compilation->uses);
}

static void
forget (Boxes *boxes)
{
  sw_indices_clear (&boxes->uses);
  g_ptr_array_set_size (boxes->absent, 0);
}

void
sw_open_boxes_start_over (SwOpenBoxes *self, double width, double height)
{
  forget (&self->open);
  forget (&self->closed);
  self->open.uses = sw_rules_choose_open (self->rules, width, height);
}

const SwIndices *
sw_open_boxes_get (const SwOpenBoxes *self)
{
  return &self->open.uses;
}

gboolean
sw_open_boxes_can_toggle (const SwOpenBoxes *self, guint32 use)
{
  return sw_rules_can_open (self->rules, use);
}

gboolean
sw_open_boxes_is_open (const SwOpenBoxes *self, guint32 use)
{
  return sw_rules_is_open (&self->open.uses, use);
}

static void
forget_reopened (SwOpenBoxes *self)
{
  SwIndices *closed = &self->closed.uses;
  guint32 n = 0;

  for (guint32 i = 0; i < closed->length; i++)
    if (!sw_rules_is_open (&self->open.uses, closed->items[i]))
      closed->items[n++] = closed->items[i];
  closed->length = n;
}

gboolean
sw_open_boxes_toggle (SwOpenBoxes *self, guint32 use)
{
  if (!sw_rules_toggle (self->rules, &self->open.uses, use))
    return FALSE;
  sw_vector_push (&self->closed.uses, use);
  sw_indices_make_set (&self->closed.uses);
  forget_reopened (self);
  return TRUE;
}

gboolean
sw_open_boxes_reveal (SwOpenBoxes *self, guint32 use)
{
  if (!sw_rules_reveal (self->rules, &self->open.uses, use))
    return FALSE;
  forget_reopened (self);
  return TRUE;
}

static gboolean
is_held_closed (const SwOpenBoxes *self, guint32 use)
{
  g_auto (SwUsePath) path = sw_uses_list_path (self->compilation->uses, use);

  for (guint32 i = 0; i < path.length; i++)
    if (sw_use_holds_any ((SwUse){ path.items[i].number, path.items[i].number + 1, NULL },
                          &self->closed.uses))
      return TRUE;
  return FALSE;
}

gboolean
sw_open_boxes_follow (SwOpenBoxes *self, const SwReadings *readings)
{
  g_auto (SwIndices) wanted = copy (&self->open.uses);
  g_auto (SwIndices) added = { 0 };

  if (!sw_rules_follow (self->rules, &wanted, readings))
    return FALSE;
  for (guint32 i = 0; i < wanted.length; i++)
    if (!sw_rules_is_open (&self->open.uses, wanted.items[i])
        && !is_held_closed (self, wanted.items[i]))
      sw_vector_push (&added, wanted.items[i]);
  if (added.length == 0)
    return FALSE;
  sw_indices_append (&self->open.uses, added.items, added.length);
  sw_indices_make_set (&self->open.uses);
  return TRUE;
}

SwOpenBoxes *
sw_open_boxes_new (void)
{
  SwOpenBoxes *self = g_new0 (SwOpenBoxes, 1);

  self->open.absent = g_ptr_array_new_with_free_func (g_free);
  self->closed.absent = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
sw_open_boxes_free (SwOpenBoxes *self)
{
  forget (&self->open);
  forget (&self->closed);
  g_ptr_array_unref (self->open.absent);
  g_ptr_array_unref (self->closed.absent);
  g_clear_pointer (&self->rules, sw_rules_unref);
  g_clear_pointer (&self->compilation, sw_compilation_unref);
  g_free (self);
}
