#include "ui/window/chart/legend-button.h"

#include "engine/base/install.h"
#include "ui/chart/legend/legend.h"
#include "ui/chart/paint/pen-cairo.h"
#include "ui/model/base/job.h"
#include "ui/window/widgets/appearance.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define PICTURE_WIDTH 300
#define WIDTH 660
/* Of the window's height. */
#define MAX_HEIGHT_SHARE 0.6

struct _SwLegendButton
{
  AdwBin parent_instance;

  SwScenes *scenes;
  GtkMenuButton *button;
  GtkScrolledWindow *scroller;
  GtkListBox *list;
  SwJob *job;
  GArray *entries; /* those in the list, or NULL */
  SwLegendKind kind;
};

G_DEFINE_FINAL_TYPE (SwLegendButton, sw_legend_button, ADW_TYPE_BIN)

typedef struct
{
  SwLegendKind kind;
  GArray *entries;
  GError *error;
} Work;

static double
get_zoom (const SwLegendEntry *entry)
{
  return sw_appearance_get_text_scale () * MIN (PICTURE_WIDTH / entry->area.width, 1);
}

static void
draw_picture (G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const SwLegendEntry *entry = data;
  double zoom = get_zoom (entry);
  SwPen *pen;

  sw_set_source_ink (cr, sw_appearance_get_palette (), SW_INK_PAPER, 1);
  cairo_paint (cr);
  cairo_translate (cr, round ((width - zoom * entry->area.width) / 2),
                   round ((height - zoom * entry->area.height) / 2));
  cairo_scale (cr, zoom, zoom);
  cairo_rectangle (cr, 0, 0, entry->area.width, entry->area.height);
  cairo_clip (cr);
  pen = sw_pen_new_cairo (cr, sw_appearance_get_palette ());
  sw_legend_entry_draw (entry, pen);
  sw_pen_free (pen);
}

static GtkWidget *
new_text (const char *text, const char *style)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "wrap", TRUE,
                                   "max-width-chars", 1, "hexpand", TRUE, NULL);

  gtk_widget_add_css_class (label, style);
  return label;
}

static GtkWidget *
new_row (const SwLegendEntry *entry)
{
  GtkWidget *picture = g_object_new (
      GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, "content-width",
      (int) (PICTURE_WIDTH * sw_appearance_get_text_scale ()), "content-height",
      (int) ceil (entry->area.height * get_zoom (entry)), "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  GtkWidget *words = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                   GTK_ALIGN_CENTER, NULL);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable", FALSE, NULL);
  g_autofree char *spoken = g_strconcat (entry->title, ": ", entry->meaning, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (picture), draw_picture, (gpointer) entry, NULL);
  sw_appearance_watch (picture, G_CALLBACK (gtk_widget_queue_draw));
  gtk_widget_add_css_class (picture, "picture");
  gtk_box_append (GTK_BOX (words), new_text (entry->title, "heading"));
  gtk_box_append (GTK_BOX (words), new_text (entry->meaning, "meaning"));
  gtk_box_append (GTK_BOX (box), picture);
  gtk_box_append (GTK_BOX (box), words);
  sw_widget_set_name (row, spoken);
  return row;
}

static void
clear_list (SwLegendButton *self)
{
  GtkListBoxRow *row;

  sw_job_cancel (&self->job);
  while ((row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  g_clear_pointer (&self->entries, g_array_unref);
}

static void
work_free (gpointer data)
{
  Work *work = data;

  g_clear_pointer (&work->entries, g_array_unref);
  g_clear_error (&work->error);
  g_free (work);
}

static void
make_legend (gpointer data, GCancellable *cancellable)
{
  Work *work = data;
  g_autofree char *helper = sw_install_locate (SW_LOCATION_HELPERS, "statewalk-draw");
  SwLayoutChild child = { helper, cancellable };

  work->entries = sw_legend_new (work->kind, sw_layout_solve_in_child, &child, &work->error);
}

static void
on_legend_made (gpointer owner, gpointer data)
{
  SwLegendButton *self = owner;
  Work *work = data;

  self->entries = g_steal_pointer (&work->entries);
  if (self->entries == NULL)
    gtk_list_box_append (self->list, new_text (work->error->message, "error"));
  for (guint i = 0; self->entries != NULL && i < self->entries->len; i++)
    gtk_list_box_append (self->list, new_row (&g_array_index (self->entries, SwLegendEntry, i)));
  if (gtk_widget_get_mapped (GTK_WIDGET (self->list)))
    gtk_widget_grab_focus (GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, 0)));
  work_free (work);
}

/* It has its size before its rows, so that it does not jump when they come. It must be free to
 * shrink, since GTK hides a popover that the screen has no room for. */
static void
on_shown (SwLegendButton *self)
{
  static const SwJobType type = { make_legend, on_legend_made, work_free };
  static const SwLegendKind kinds[] = { [SW_CHART_RULES] = SW_LEGEND_RULES,
                                        [SW_CHART_STATES] = SW_LEGEND_STATES,
                                        [SW_CHART_PATH] = SW_LEGEND_PATH };
  Work work = { .kind = kinds[sw_scenes_get_view (self->scenes)] };
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self)));
  int height = (int) (MAX_HEIGHT_SHARE * gtk_widget_get_height (window));

  if (work.kind == SW_LEGEND_STATES
      && sw_state_scenes_is_nested (sw_scenes_get_states (self->scenes)))
    work.kind = SW_LEGEND_STATECHART;
  gtk_scrolled_window_set_max_content_height (self->scroller, height);
  gtk_widget_set_size_request (GTK_WIDGET (self->list), -1, height);
  gtk_widget_set_size_request (GTK_WIDGET (self->scroller),
                               (int) (WIDTH * sw_appearance_get_text_scale ()), -1);
  if (self->entries != NULL && self->kind == work.kind)
    return;
  clear_list (self);
  self->kind = work.kind;
  sw_job_start (&self->job, &type, g_memdup2 (&work, sizeof work), self, 0);
}

void
sw_legend_button_open (SwLegendButton *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    gtk_menu_button_popup (self->button);
}

GtkWidget *
sw_legend_button_new (SwScenes *scenes)
{
  SwLegendButton *self = g_object_new (SW_TYPE_LEGEND_BUTTON, NULL);

  self->scenes = scenes;
  return GTK_WIDGET (self);
}

static void
sw_legend_button_dispose (GObject *object)
{
  SwLegendButton *self = SW_LEGEND_BUTTON (object);

  sw_job_cancel (&self->job);
  G_OBJECT_CLASS (sw_legend_button_parent_class)->dispose (object);
  g_clear_pointer (&self->entries, g_array_unref);
}

static void
sw_legend_button_class_init (SwLegendButtonClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = sw_legend_button_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               SW_RESOURCE ("chart/legend-button.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwLegendButton, button);
  gtk_widget_class_bind_template_child (widget_class, SwLegendButton, scroller);
  gtk_widget_class_bind_template_child (widget_class, SwLegendButton, list);
  gtk_widget_class_bind_template_callback (widget_class, on_shown);
}

static void
sw_legend_button_init (SwLegendButton *self)
{
  sw_widget_init_template (self);
}
