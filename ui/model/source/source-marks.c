#include "ui/model/source/source-marks.h"

#include "ui/model/base/signals.h"

struct _SwSourceMarks
{
  GObject parent_instance;

  GArray *layers[SW_N_LAYERS];
};

G_DEFINE_FINAL_TYPE (SwSourceMarks, sw_source_marks, G_TYPE_OBJECT)

static void
clear_mark (gpointer data)
{
  SwSourceMark *mark = data;
  sw_source_unref (mark->span.source);
  g_free (mark->tooltip);
}

GArray *
sw_source_mark_list_new (void)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (SwSourceMark));
  g_array_set_clear_func (list, clear_mark);
  return list;
}

void
sw_source_mark_list_add (GArray *list, SwSpan span, SwMarkStyle style, const char *tooltip)
{
  if (span.source == NULL)
    return;

  SwSourceMark mark = { span, style, g_strdup (tooltip) };
  sw_source_ref (span.source);
  g_array_append_val (list, mark);
}

void
sw_source_marks_set (SwSourceMarks *self, SwMarkLayer layer, GArray *list)
{
  g_autoptr (GArray) old = self->layers[layer];

  self->layers[layer] = list != NULL ? g_array_ref (list) : sw_source_mark_list_new ();
  if (old->len > 0 || self->layers[layer]->len > 0)
    g_signal_emit_by_name (self, "changed", layer);
}

const GArray *
sw_source_marks_get (SwSourceMarks *self, SwMarkLayer layer)
{
  return self->layers[layer];
}

static void
sw_source_marks_finalize (GObject *object)
{
  for (guint i = 0; i < SW_N_LAYERS; i++)
    g_array_unref (SW_SOURCE_MARKS (object)->layers[i]);
  G_OBJECT_CLASS (sw_source_marks_parent_class)->finalize (object);
}

static void
sw_source_marks_class_init (SwSourceMarksClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_source_marks_finalize;
  sw_signal_new_with_value (class, "changed", G_TYPE_UINT);
}

static void
sw_source_marks_init (SwSourceMarks *self)
{
  for (guint i = 0; i < SW_N_LAYERS; i++)
    self->layers[i] = sw_source_mark_list_new ();
}
