#include "ui/chart/layout/layout.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define REQUEST_TYPE "(a(uu)a(uuu))"

SwLayout *
sw_layout_new (void)
{
  SwLayout *layout = g_new0 (SwLayout, 1);

  layout->boxes = g_array_new (FALSE, FALSE, sizeof (SwLayoutBox));
  layout->edges = g_array_new (FALSE, FALSE, sizeof (SwLayoutEdge));
  return layout;
}

void
sw_layout_free (SwLayout *layout)
{
  g_array_unref (layout->boxes);
  g_array_unref (layout->edges);

  g_free (layout);
}

void
sw_layout_add_box (SwLayout *layout, double above, double below)
{
  g_array_append_val (layout->boxes,
                      ((SwLayoutBox){ (guint32) ceil (above), (guint32) ceil (below) }));
}

void
sw_layout_add_edge (SwLayout *layout, guint32 left, guint32 right, guint32 weight)
{
  g_array_append_val (layout->edges, ((SwLayoutEdge){ left, right, weight }));
}

static GVariant *
wrap_array (const char *type, GArray *array)
{
  return g_variant_new_fixed_array (G_VARIANT_TYPE (type), array->data, array->len,
                                    g_array_get_element_size (array));
}

static void
unwrap_array (GVariant *tuple, gsize index, GArray *array)
{
  g_autoptr (GVariant) child = g_variant_get_child_value (tuple, index);
  gsize length;
  gconstpointer items =
      g_variant_get_fixed_array (child, &length, g_array_get_element_size (array));

  g_array_append_vals (array, items, length);
}

GBytes *
sw_layout_serialize (const SwLayout *layout)
{
  g_autoptr (GVariant) request = g_variant_ref_sink (g_variant_new (
      "(@a(uu)@a(uuu))", wrap_array ("(uu)", layout->boxes), wrap_array ("(uuu)", layout->edges)));

  return g_variant_get_data_as_bytes (request);
}

SwLayout *
sw_layout_deserialize (GBytes *request, GError **error)
{
  g_autoptr (GVariant) tuple =
      g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (REQUEST_TYPE), request, FALSE));
  g_autoptr (SwLayout) layout = sw_layout_new ();

  unwrap_array (tuple, 0, layout->boxes);
  unwrap_array (tuple, 1, layout->edges);
  for (guint i = 0; i < layout->edges->len; i++)
    {
      SwLayoutEdge edge = g_array_index (layout->edges, SwLayoutEdge, i);

      if (MAX (edge.left, edge.right) >= layout->boxes->len)
        {
          g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                               _ ("the layout process was sent something that is not a chart"));
          return NULL;
        }
    }
  return g_steal_pointer (&layout);
}
