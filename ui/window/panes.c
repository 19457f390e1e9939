#include "ui/window/panes.h"

#include "ui/model/base/signals.h"

/* A window narrower than this has no room for a chart between the source and the side pane. */
#define WIDE 1000
#define SOURCE_WIDTH 440

struct _SwPanes
{
  AdwBin parent_instance;

  GtkPaned *paned;
  gboolean is_wide;
  gboolean stacks[2]; /* by is_wide */
  int other_position; /* of the divider in the arrangement that is not in use, or -1 */
};

G_DEFINE_FINAL_TYPE (SwPanes, sw_panes, ADW_TYPE_BIN)

enum
{
  PROP_IS_STACKED = 1,
  PROP_STACKS_WHEN_WIDE,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

gboolean
sw_panes_is_stacked (SwPanes *self)
{
  return gtk_orientable_get_orientation (GTK_ORIENTABLE (self->paned)) == GTK_ORIENTATION_VERTICAL;
}

static void
swap_children (GtkPaned *paned)
{
  g_autoptr (GtkWidget) start = g_object_ref (gtk_paned_get_start_child (paned));
  g_autoptr (GtkWidget) end = g_object_ref (gtk_paned_get_end_child (paned));
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (paned));
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;
  gboolean has_focus = focus != NULL && gtk_widget_is_ancestor (focus, GTK_WIDGET (paned));

  if (has_focus)
    gtk_root_set_focus (root, NULL);
  g_object_set (paned, "start-child", NULL, "end-child", NULL, NULL);
  g_object_set (paned, "start-child", end, "end-child", start, NULL);
  if (has_focus)
    gtk_root_set_focus (root, focus);
}

static void
arrange (SwPanes *self)
{
  gboolean stacks = self->stacks[self->is_wide];
  gboolean is_set;
  int position;

  if (stacks == sw_panes_is_stacked (self))
    return;
  g_object_get (self->paned, "position", &position, "position-set", &is_set, NULL);
  swap_children (self->paned);
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self->paned),
                                  stacks ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL);
  gtk_paned_set_resize_start_child (self->paned, stacks);
  gtk_paned_set_position (self->paned, self->other_position);
  self->other_position = is_set ? position : -1;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_IS_STACKED]);
}

/* The surface has its size before the widgets are laid out in it. A new one is a pixel wide. */
static void
on_resized (SwPanes *self)
{
  int width =
      gdk_surface_get_width (gtk_native_get_surface (gtk_widget_get_native (GTK_WIDGET (self))));

  self->is_wide = width >= WIDE || width <= 1;
  arrange (self);
}

static void
on_realized (SwPanes *self)
{
  sw_listen (gtk_native_get_surface (gtk_widget_get_native (GTK_WIDGET (self))), "notify::width",
             on_resized, self);
  on_resized (self);
}

int
sw_panes_get_source_width (SwPanes *self)
{
  return sw_panes_is_stacked (self) ? self->other_position : gtk_paned_get_position (self->paned);
}

void
sw_panes_set_source_width (SwPanes *self, int width)
{
  if (sw_panes_is_stacked (self))
    self->other_position = width;
  else
    gtk_paned_set_position (self->paned, width);
}

GtkWidget *
sw_panes_new (GtkWidget *source, GtkWidget *chart)
{
  SwPanes *self = g_object_new (SW_TYPE_PANES, NULL);

  self->paned = g_object_new (GTK_TYPE_PANED, "start-child", source, "end-child", chart, "position",
                              SOURCE_WIDTH, "resize-start-child", FALSE, "shrink-start-child",
                              FALSE, "shrink-end-child", FALSE, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->paned));
  g_signal_connect (self, "realize", G_CALLBACK (on_realized), NULL);
  return GTK_WIDGET (self);
}

static void
sw_panes_get_property (GObject *object, guint id, GValue *value, G_GNUC_UNUSED GParamSpec *spec)
{
  SwPanes *self = SW_PANES (object);

  g_value_set_boolean (value, self->stacks[id == PROP_STACKS_WHEN_WIDE || self->is_wide]);
}

static void
sw_panes_set_property (GObject *object, guint id, const GValue *value,
                       G_GNUC_UNUSED GParamSpec *spec)
{
  SwPanes *self = SW_PANES (object);

  self->stacks[id == PROP_STACKS_WHEN_WIDE || self->is_wide] = g_value_get_boolean (value);
  arrange (self);
}

static void
sw_panes_class_init (SwPanesClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);

  object_class->get_property = sw_panes_get_property;
  object_class->set_property = sw_panes_set_property;
  properties[PROP_IS_STACKED] = sw_flag_property_new ("is-stacked", G_PARAM_READWRITE);
  properties[PROP_STACKS_WHEN_WIDE] = sw_flag_property_new ("stacks-when-wide", G_PARAM_READWRITE);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
sw_panes_init (SwPanes *self)
{
  self->is_wide = TRUE;
  self->stacks[FALSE] = TRUE;
  self->other_position = -1;
}
