#include "ui/model/checks/change-boxes.h"

#include "engine/parse/origins.h"
#include "ui/model/run/use-search.h"

static void
flag_place (const SwSpec *spec, SwSpan place, guint8 *flags)
{
  for (guint i = 0; place.source != NULL && i < spec->n_actions; i++)
    if (sw_span_contains (spec->actions[i]->span, place))
      {
        sw_flag_boxes_of_action (spec, i, flags);
        return;
      }
  sw_flag_boxes_at (spec, place, FALSE, flags);
}

SwIndices
sw_diff_list_boxes (const SwDiff *diff, guint side, const SwMachine *machine)
{
  const SwCompilation *compilation = diff->compilations[side];
  SwIndices boxes = { 0 };

  if (compilation->uses == NULL)
    return boxes;
  if (diff->edits->len == 0 && diff->edges[side]->len > 0)
    return sw_origins_list_leaves (compilation->uses, machine,
                                   (const guint32 *) diff->edges[side]->data,
                                   diff->edges[side]->len);

  g_autofree guint8 *flags = g_new0 (guint8, compilation->spec->n_exprs + 1);
  for (guint i = 0; i < diff->edits->len; i++)
    {
      const SwDiffEdit *edit = &g_array_index (diff->edits, SwDiffEdit, i);

      if (edit->exprs[side] != NULL)
        flag_place (compilation->spec, edit->places[side], flags);
    }
  for (guint i = 0; i < diff->changes->len; i++)
    {
      const SwChange *change = diff->changes->pdata[i];

      flag_place (compilation->spec, change->code.places[side], flags);
    }
  sw_find_flagged_uses (compilation, flags, &boxes);
  return boxes;
}

guint32
sw_change_find_box (const SwChange *change, const SwDiff *diff, guint side)
{
  const SwCompilation *compilation = diff->compilations[side];
  g_auto (SwIndices) boxes = { 0 };

  if (compilation->uses == NULL)
    return SW_NONE;

  g_autofree guint8 *flags = g_new0 (guint8, compilation->spec->n_exprs + 1);
  flag_place (compilation->spec, change->places[side], flags);
  sw_find_flagged_uses (compilation, flags, &boxes);
  return boxes.length > 0 ? boxes.items[0] : SW_NONE;
}
