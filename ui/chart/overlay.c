#include "ui/chart/overlay.h"

SwOverlay *
sw_overlay_new (const SwMachine *machine)
{
  SwOverlay *overlay = g_new0 (SwOverlay, 1);

  overlay->state = overlay->edge = overlay->jump_from = overlay->failed_in = overlay->eof_in =
      SW_NONE;
  overlay->n_states = machine->n_states;
  overlay->n_edges = machine->n_edges;
  overlay->state_marks = g_malloc0 (machine->n_states);
  overlay->edge_marks = g_malloc0 (machine->n_edges);
  overlay->eof_marks = g_malloc0 (machine->n_states);
  return overlay;
}

static SwIndices
copy_indices (const SwIndices *indices)
{
  return (SwIndices){ g_memdup2 (indices->items, indices->length * sizeof (guint32)),
                      indices->length, indices->length };
}

SwOverlay *
sw_overlay_copy (const SwOverlay *overlay)
{
  SwOverlay *copy = g_memdup2 (overlay, sizeof *overlay);

  copy->state_marks = g_memdup2 (overlay->state_marks, overlay->n_states);
  copy->edge_marks = g_memdup2 (overlay->edge_marks, overlay->n_edges);
  copy->eof_marks = g_memdup2 (overlay->eof_marks, overlay->n_states);
  copy->readings = overlay->readings != NULL ? sw_readings_ref (overlay->readings) : NULL;
  for (guint i = 0; i < SW_N_MARKS; i++)
    copy->marked_uses[i] = copy_indices (&overlay->marked_uses[i]);
  for (guint i = 0; i < G_N_ELEMENTS (overlay->rival_readings); i++)
    copy->rival_readings[i] = copy_indices (&overlay->rival_readings[i]);
  copy->parts.items =
      g_memdup2 (overlay->parts.items, overlay->parts.length * sizeof (SwPartMarks));
  copy->parts.capacity = copy->parts.length;
  return copy;
}

void
sw_overlay_free (SwOverlay *overlay)
{
  if (overlay == NULL)
    return;
  g_free (overlay->state_marks);
  g_free (overlay->edge_marks);
  g_free (overlay->eof_marks);
  g_clear_pointer (&overlay->readings, sw_readings_unref);
  for (guint i = 0; i < SW_N_MARKS; i++)
    sw_indices_clear (&overlay->marked_uses[i]);
  for (guint i = 0; i < G_N_ELEMENTS (overlay->rival_readings); i++)
    sw_indices_clear (&overlay->rival_readings[i]);
  sw_vector_clear (&overlay->parts);
  g_free (overlay);
}

void
sw_overlay_clear_marks (SwOverlay *overlay, SwChartEmphasis marks)
{
  for (guint32 i = 0; i < overlay->n_states; i++)
    {
      overlay->state_marks[i] &= ~marks;
      overlay->eof_marks[i] &= ~marks;
    }
  for (guint32 i = 0; i < overlay->n_edges; i++)
    overlay->edge_marks[i] &= ~marks;
  for (guint i = 0; i < SW_N_MARKS; i++)
    if (marks & 1 << i)
      overlay->marked_uses[i].length = 0;
  for (guint32 i = overlay->parts.length; i-- > 0;)
    if ((overlay->parts.items[i].marks &= ~marks) == 0)
      overlay->parts.items[i] = overlay->parts.items[--overlay->parts.length];
}

void
sw_overlay_mark_uses (SwOverlay *overlay, SwChartEmphasis mark, const SwIndices *uses)
{
  SwIndices *marked = sw_overlay_get_marked_uses (overlay, mark);

  if (uses->length == 0)
    return;
  sw_indices_append (marked, uses->items, uses->length);
  sw_indices_make_set (marked);
}

SwHighlight
sw_overlay_highlight_state (const SwOverlay *overlay, guint32 state)
{
  if (overlay == NULL)
    return 0;
  return overlay->state_marks[state] | (overlay->state == state ? SW_HIGHLIGHT_CURRENT : 0)
         | (overlay->failed_in == state ? SW_HIGHLIGHT_FAILED : 0);
}

SwHighlight
sw_overlay_highlight_edge (const SwOverlay *overlay, guint32 edge)
{
  if (overlay == NULL)
    return 0;
  return overlay->edge_marks[edge] | (overlay->edge == edge ? SW_HIGHLIGHT_CURRENT : 0);
}

SwHighlight
sw_overlay_highlight_eof (const SwOverlay *overlay, guint32 state)
{
  if (overlay == NULL)
    return 0;
  return overlay->eof_marks[state] | (overlay->eof_in == state ? SW_HIGHLIGHT_CURRENT : 0);
}
