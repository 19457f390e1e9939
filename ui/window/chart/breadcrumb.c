#include "ui/window/chart/breadcrumb.h"

#include "ui/model/narration.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define SELECT_ACTION "breadcrumb.select"

struct _SwBreadcrumb
{
  GtkWidget parent_instance;

  SwWorkspace *workspace;
  GArray *crumbs; /* of SwCrumb */
  GtkWidget *more;
  GPtrArray *parts; /* a box with a separator and a button for each crumb, and spare ones */
  guint n_hidden;
};

G_DEFINE_FINAL_TYPE (SwBreadcrumb, sw_breadcrumb, GTK_TYPE_WIDGET)

static SwCrumb *
get_crumb (SwBreadcrumb *self, guint index)
{
  return &g_array_index (self->crumbs, SwCrumb, index);
}

static void
select_crumb (GtkWidget *widget, G_GNUC_UNUSED const char *action, GVariant *parameter)
{
  SwBreadcrumb *self = SW_BREADCRUMB (widget);
  guint index = g_variant_get_uint32 (parameter);

  if (index >= self->crumbs->len)
    return;
  gtk_widget_activate_action (widget, "win.open-source", NULL);
  sw_workspace_select_crumb (self->workspace, get_crumb (self, index));
}

static void
list_hidden (GtkMenuButton *more, gpointer data)
{
  SwBreadcrumb *self = data;
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint i = 0; i < self->n_hidden; i++)
    {
      g_autoptr (GString) label = g_string_new (get_crumb (self, i)->name);
      g_string_replace (label, "_", "__", 0);
      g_autoptr (GMenuItem) item = g_menu_item_new (label->str, NULL);

      g_menu_item_set_action_and_target (item, SELECT_ACTION, "u", i);
      g_menu_append_item (menu, item);
    }
  gtk_menu_button_set_menu_model (more, G_MENU_MODEL (menu));
}

static void
add_part (SwBreadcrumb *self)
{
  GtkWidget *part = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  gtk_box_append (GTK_BOX (part), g_object_new (GTK_TYPE_LABEL, "accessible-role",
                                                GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  gtk_box_append (GTK_BOX (part),
                  g_object_new (GTK_TYPE_BUTTON, "has-frame", FALSE, "focus-on-click", FALSE,
                                "action-target", g_variant_new_uint32 (self->parts->len),
                                "action-name", SELECT_ACTION, NULL));
  gtk_widget_set_parent (part, GTK_WIDGET (self));
  g_ptr_array_add (self->parts, part);
}

static void
show_crumb (SwBreadcrumb *self, guint index)
{
  const SwCrumb *crumb = get_crumb (self, index);
  GtkWidget *button = gtk_widget_get_last_child (self->parts->pdata[index]);
  g_autofree char *separator = g_strstrip (g_strdup (crumb->separator));

  sw_label_show_text (GTK_LABEL (gtk_widget_get_prev_sibling (button)), separator);
  if (g_strcmp0 (gtk_button_get_label (GTK_BUTTON (button)), crumb->name) == 0)
    return;
  gtk_button_set_label (GTK_BUTTON (button), crumb->name);
  sw_widget_set_name (button, crumb->name);
}

static void
update (SwBreadcrumb *self)
{
  GtkWidget *focused = gtk_widget_get_focus_child (GTK_WIDGET (self));

  g_array_unref (self->crumbs);
  self->crumbs = sw_workspace_list_crumbs (self->workspace);
  while (self->parts->len < self->crumbs->len)
    add_part (self);
  for (guint i = 0; i < self->parts->len; i++)
    {
      if (i < self->crumbs->len)
        show_crumb (self, i);
      else if (focused == self->parts->pdata[i] || (focused != NULL && i == 0))
        gtk_widget_activate_action (GTK_WIDGET (self), "win.focus-chart", NULL);
      gtk_widget_set_visible (self->parts->pdata[i], i < self->crumbs->len);
    }

  g_autofree char *path = sw_crumbs_join (self->crumbs);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), path);
  gtk_widget_set_visible (GTK_WIDGET (self), path != NULL);
}

static int
get_size (GtkWidget *widget, GtkOrientation orientation)
{
  int size;

  gtk_widget_measure (widget, orientation, -1, NULL, &size, NULL, NULL);
  return size;
}

static int
add_up_widths (SwBreadcrumb *self)
{
  int width = 0;

  for (guint i = 0; i < self->crumbs->len; i++)
    width += get_size (self->parts->pdata[i], GTK_ORIENTATION_HORIZONTAL);
  return width;
}

static void
sw_breadcrumb_measure (GtkWidget *widget, GtkOrientation orientation, G_GNUC_UNUSED int for_size,
                       int *minimum, int *natural, G_GNUC_UNUSED int *minimum_baseline,
                       G_GNUC_UNUSED int *natural_baseline)
{
  SwBreadcrumb *self = SW_BREADCRUMB (widget);

  *minimum = get_size (self->more, orientation);
  for (guint i = 0; orientation == GTK_ORIENTATION_VERTICAL && i < self->crumbs->len; i++)
    *minimum = MAX (*minimum, get_size (self->parts->pdata[i], orientation));
  *natural =
      orientation == GTK_ORIENTATION_VERTICAL ? *minimum : MAX (*minimum, add_up_widths (self));
}

/* Returns where the next one goes. */
static int
place_child (GtkWidget *child, gboolean is_shown, int x, int spare, int height)
{
  int width = get_size (child, GTK_ORIENTATION_HORIZONTAL) + spare;

  gtk_widget_set_child_visible (child, is_shown);
  if (!is_shown)
    return x;
  gtk_widget_size_allocate (child, &(GtkAllocation){ x, 0, width, height }, -1);
  return x + width;
}

static void
sw_breadcrumb_size_allocate (GtkWidget *widget, int width, int height, G_GNUC_UNUSED int baseline)
{
  SwBreadcrumb *self = SW_BREADCRUMB (widget);
  int needed = add_up_widths (self);

  if (needed > width)
    needed += get_size (self->more, GTK_ORIENTATION_HORIZONTAL);
  for (self->n_hidden = 0; needed > width && self->n_hidden < self->crumbs->len; self->n_hidden++)
    needed -= get_size (self->parts->pdata[self->n_hidden], GTK_ORIENTATION_HORIZONTAL);

  int x = place_child (self->more, self->n_hidden > 0, 0, MAX (width - needed, 0), height);
  for (guint i = 0; i < self->crumbs->len; i++)
    x = place_child (self->parts->pdata[i], i >= self->n_hidden, x, 0, height);
}

void
sw_breadcrumb_focus (SwBreadcrumb *self)
{
  if (self->n_hidden < self->crumbs->len)
    gtk_widget_grab_focus (gtk_widget_get_last_child (self->parts->pdata[self->crumbs->len - 1]));
  else if (self->crumbs->len > 0)
    gtk_widget_grab_focus (self->more);
}

GtkWidget *
sw_breadcrumb_new (SwWorkspace *workspace)
{
  SwBreadcrumb *self = g_object_new (SW_TYPE_BREADCRUMB, "visible", FALSE, NULL);

  self->workspace = workspace;
  sw_listen (workspace->debugger, "moved", update, self);
  sw_listen (workspace->run_parser, "changed", update, self);
  sw_listen (workspace->project, "compiled", update, self);
  return GTK_WIDGET (self);
}

static void
sw_breadcrumb_dispose (GObject *object)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (object))) != NULL)
    gtk_widget_unparent (child);
  G_OBJECT_CLASS (sw_breadcrumb_parent_class)->dispose (object);
}

static void
sw_breadcrumb_finalize (GObject *object)
{
  g_array_unref (SW_BREADCRUMB (object)->crumbs);
  g_ptr_array_unref (SW_BREADCRUMB (object)->parts);
  G_OBJECT_CLASS (sw_breadcrumb_parent_class)->finalize (object);
}

static void
sw_breadcrumb_class_init (SwBreadcrumbClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = sw_breadcrumb_dispose;
  G_OBJECT_CLASS (class)->finalize = sw_breadcrumb_finalize;
  widget_class->measure = sw_breadcrumb_measure;
  widget_class->size_allocate = sw_breadcrumb_size_allocate;
  gtk_widget_class_set_css_name (widget_class, "breadcrumb");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_install_action (widget_class, SELECT_ACTION, "u", select_crumb);
}

static void
sw_breadcrumb_init (SwBreadcrumb *self)
{
  self->crumbs = sw_crumbs_new ();
  self->parts = g_ptr_array_new ();
  self->more = g_object_new (GTK_TYPE_MENU_BUTTON, "child", gtk_label_new ("…"), "has-frame", FALSE,
                             "tooltip-text", _ ("Outer Rules"), NULL);
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (self->more), list_hidden, self, NULL);
  gtk_widget_set_parent (self->more, GTK_WIDGET (self));
  gtk_widget_add_css_class (GTK_WIDGET (self), "floating");
  sw_widget_set_name (self->more, _ ("Outer Rules"));
  sw_widget_set_name (self, _ ("Rules Around the Step"));
}
