#include "ui/window/help/manual-window.h"

#include "ui/window/help/manual-block.h"
#include "ui/window/widgets/dialogs.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define FIRST_PAGE "docs/window.md"
#define ANCHOR_KEY "anchor"

typedef struct
{
  const char *path;   /* both are interned */
  const char *anchor; /* NULL if the position counts */
  double position;
} Place;

struct _SwManualWindow
{
  AdwWindow parent_instance;

  GtkListBox *list;
  GtkScrolledWindow *scroller;
  GtkBox *page;

  GPtrArray *chapters;
  Place place;
  GArray *history; /* of the places before it */
};

G_DEFINE_FINAL_TYPE (SwManualWindow, sw_manual_window, ADW_TYPE_WINDOW)

/* Once the page has been laid out, which is by the second frame. */
static gboolean
scroll_to_place (GtkWidget *widget, G_GNUC_UNUSED GdkFrameClock *clock, G_GNUC_UNUSED gpointer data)
{
  SwManualWindow *self = SW_MANUAL_WINDOW (widget);
  GtkWidget *block = gtk_widget_get_first_child (GTK_WIDGET (self->page));
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (0, self->place.position, 0, 0);

  if (block != NULL && gtk_widget_get_width (block) == 0)
    return G_SOURCE_CONTINUE;
  while (block != NULL
         && (self->place.anchor == NULL
             || g_object_get_data (G_OBJECT (block), ANCHOR_KEY) != self->place.anchor))
    block = gtk_widget_get_next_sibling (block);
  if (block == NULL || gtk_widget_compute_bounds (block, GTK_WIDGET (self->page), &bounds))
    gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller),
                              bounds.origin.y);
  return G_SOURCE_REMOVE;
}

static void
fill_page (SwManualWindow *self, const GPtrArray *blocks)
{
  GtkWidget *widget;

  while ((widget = gtk_widget_get_first_child (GTK_WIDGET (self->page))) != NULL)
    gtk_box_remove (self->page, widget);
  for (guint i = 0; i < blocks->len; i++)
    {
      const SwManualBlock *block = blocks->pdata[i];

      widget = sw_manual_block_new (block);
      if (block->kind == SW_MANUAL_HEADING)
        g_object_set_data (G_OBJECT (widget), ANCHOR_KEY,
                           (gpointer) g_intern_string (block->target));
      gtk_box_append (self->page, widget);
    }
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
}

static void
select_chapter (SwManualWindow *self)
{
  gtk_list_box_unselect_all (self->list);
  for (guint i = 0; i < self->chapters->len; i++)
    if (g_str_equal (((SwChapter *) self->chapters->pdata[i])->path, self->place.path))
      gtk_list_box_select_row (self->list, gtk_list_box_get_row_at_index (self->list, (int) i));
}

static gboolean
show_place (SwManualWindow *self, Place place)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) blocks = sw_manual_read_page (place.path, &error);

  if (blocks == NULL)
    {
      sw_show_failure (self, _ ("Could Not Open the Manual"), error->message);
      return FALSE;
    }
  gtk_widget_grab_focus (GTK_WIDGET (self->scroller));
  if (place.path != self->place.path)
    fill_page (self, blocks);
  self->place = place;
  select_chapter (self);
  gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_to_place, NULL, NULL);
  return TRUE;
}

static void
go_to (SwManualWindow *self, const char *path, const char *anchor)
{
  Place before = { self->place.path, NULL,
                   gtk_adjustment_get_value (
                       gtk_scrolled_window_get_vadjustment (self->scroller)) };

  if (show_place (self, (Place){ g_intern_string (path), g_intern_string (anchor), 0 })
      && before.path != NULL)
    g_array_append_val (self->history, before);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "manual.back", self->history->len > 0);
}

static void
go_back (GtkWidget *widget, G_GNUC_UNUSED const char *action, G_GNUC_UNUSED GVariant *parameter)
{
  SwManualWindow *self = SW_MANUAL_WINDOW (widget);

  show_place (self, g_array_index (self->history, Place, self->history->len - 1));
  g_array_set_size (self->history, self->history->len - 1);
  gtk_widget_action_set_enabled (widget, "manual.back", self->history->len > 0);
}

static void
follow_link (GtkWidget *widget, G_GNUC_UNUSED const char *action, GVariant *parameter)
{
  const char *link = g_variant_get_string (parameter, NULL);
  g_autoptr (GUri) uri = g_uri_parse (link, G_URI_FLAGS_NONE, NULL);

  if (uri != NULL && g_str_equal (g_uri_get_scheme (uri), "file"))
    go_to (SW_MANUAL_WINDOW (widget), g_uri_get_path (uri), g_uri_get_fragment (uri));
  else
    gtk_show_uri (GTK_WINDOW (widget), link, GDK_CURRENT_TIME);
}

static void
on_row_activated (SwManualWindow *self, GtkListBoxRow *row)
{
  go_to (self, ((SwChapter *) self->chapters->pdata[gtk_list_box_row_get_index (row)])->path, NULL);
}

static GtkWindow *
find_open (GtkApplication *application)
{
  for (GList *item = gtk_application_get_windows (application); item != NULL; item = item->next)
    if (SW_IS_MANUAL_WINDOW (item->data))
      return item->data;
  return NULL;
}

void
sw_manual_window_show (GtkWindow *parent)
{
  GtkApplication *application = gtk_window_get_application (parent);
  g_autofree char *path = sw_manual_locate (FIRST_PAGE);
  g_autoptr (GError) error = NULL;

  if (find_open (application) != NULL)
    {
      gtk_window_present (find_open (application));
      return;
    }

  GPtrArray *chapters = sw_manual_list_chapters (&error);
  if (chapters == NULL)
    {
      sw_show_failure (parent, _ ("Could Not Open the Manual"), error->message);
      return;
    }

  SwManualWindow *self = g_object_new (SW_TYPE_MANUAL_WINDOW, "application", application, NULL);
  self->chapters = chapters;
  for (guint i = 0; i < chapters->len; i++)
    gtk_list_box_append (self->list, g_object_new (GTK_TYPE_LABEL, "label",
                                                   ((SwChapter *) chapters->pdata[i])->title,
                                                   "xalign", 0.0, NULL));
  go_to (self, path, NULL);
  gtk_window_present (GTK_WINDOW (self));
}

static void
sw_manual_window_finalize (GObject *object)
{
  g_ptr_array_unref (SW_MANUAL_WINDOW (object)->chapters);
  g_array_unref (SW_MANUAL_WINDOW (object)->history);
  G_OBJECT_CLASS (sw_manual_window_parent_class)->finalize (object);
}

static void
sw_manual_window_class_init (SwManualWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = sw_manual_window_finalize;
  gtk_widget_class_install_action (widget_class, "manual.go", "s", follow_link);
  gtk_widget_class_install_action (widget_class, "manual.back", NULL, go_back);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Left, GDK_ALT_MASK, "manual.back",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, SW_RESOURCE ("help/manual-window.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwManualWindow, list);
  gtk_widget_class_bind_template_child (widget_class, SwManualWindow, scroller);
  gtk_widget_class_bind_template_child (widget_class, SwManualWindow, page);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
sw_manual_window_init (SwManualWindow *self)
{
  self->history = g_array_new (FALSE, FALSE, sizeof (Place));
  sw_widget_init_template (self);
}
