#include "ui/window/tree/tree-row.h"

#include "ui/model/tree/node-words.h"
#include "ui/window/widgets/appearance.h"
#include "ui/window/widgets/widgets.h"

#define PADDING 3
#define GAP 7
#define TEXT_KEYS 80
#define MIN_TEXT_WIDTH 28
#define AHEAD_ALPHA 0.6F
#define MARK_SCALE 0.85

typedef enum
{
  EXPANDER_NONE,
  EXPANDER_COLLAPSED,
  EXPANDER_EXPANDED,
} Expander;

struct _SwTreeRow
{
  GtkWidget parent_instance;

  char *line;
  char *name;
  char *text;
  char *marks;
  SwInk name_ink;
  SwInk marks_ink;
  guint depth;
  Expander expander;
  SwTreeRowLook look;
};

G_DEFINE_FINAL_TYPE (SwTreeRow, sw_tree_row, GTK_TYPE_WIDGET)

static void
clear_words (SwTreeRow *self)
{
  g_free (self->line);
  g_free (self->name);
  g_free (self->text);
  g_free (self->marks);
}

static void
tell_screen_reader (SwTreeRow *self)
{
  GtkAccessible *accessible = GTK_ACCESSIBLE (self);

  gtk_accessible_update_property (accessible, GTK_ACCESSIBLE_PROPERTY_LABEL, self->line,
                                  GTK_ACCESSIBLE_PROPERTY_LEVEL, (int) self->depth + 1, -1);
  gtk_accessible_update_state (accessible, GTK_ACCESSIBLE_STATE_SELECTED, self->look.is_current,
                               -1);
  if (self->expander == EXPANDER_NONE)
    gtk_accessible_reset_state (accessible, GTK_ACCESSIBLE_STATE_EXPANDED);
  else
    gtk_accessible_update_state (accessible, GTK_ACCESSIBLE_STATE_EXPANDED,
                                 self->expander == EXPANDER_EXPANDED, -1);
}

void
sw_tree_row_show_node (SwTreeRow *self, const SwTreeOutline *outline, guint32 index, SwInput *input,
                       SwTreeRowLook look)
{
  const SwParseTree *tree = sw_parse_get_tree (sw_tree_outline_get_parse (outline));
  const SwParseNode *node = &tree->nodes[index];
  g_autofree char *line = sw_node_dup_line (tree, index, input);
  Expander expander = !sw_tree_outline_has_children (outline, index) ? EXPANDER_NONE
                      : sw_tree_outline_is_expanded (outline, index) ? EXPANDER_EXPANDED
                                                                     : EXPANDER_COLLAPSED;

  if (g_strcmp0 (line, self->line) == 0 && expander == self->expander && node->depth == self->depth
      && memcmp (&look, &self->look, sizeof look) == 0)
    return;
  clear_words (self);
  self->line = g_steal_pointer (&line);
  self->name = sw_parse_node_dup_name (tree, node);
  self->text = sw_node_dup_text (tree, index, input, TEXT_KEYS);
  self->marks = sw_node_dup_marks (tree, index);
  self->name_ink = node->kind == SW_PARSE_CAPTURE    ? SW_INK_ACTION
                   : node->kind == SW_PARSE_INSTANCE ? SW_INK_JUMP
                                                     : SW_INK_TEXT;
  self->marks_ink = node->is_ambiguous || node->is_open ? SW_INK_WARNING : SW_INK_FAINT;
  self->depth = node->depth;
  self->expander = expander;
  self->look = look;
  tell_screen_reader (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

gboolean
sw_tree_row_has_expander_at (SwTreeRow *self, double x)
{
  return self->expander != EXPANDER_NONE && x < self->look.indent + SW_TREE_EXPANDER_WIDTH;
}

static GdkRGBA
get_color (SwTreeRow *self, SwInk ink)
{
  return sw_appearance_get_color (ink, self->look.is_ahead ? AHEAD_ALPHA : 1);
}

static void
paint_background (SwTreeRow *self, GtkSnapshot *snapshot)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GskRoundedRect all = GSK_ROUNDED_RECT_INIT (0, 0, (float) gtk_widget_get_width (widget),
                                              (float) gtk_widget_get_height (widget));
  GdkRGBA fill = self->look.is_pointed ? sw_appearance_get_color (SW_INK_LIT, 0.45F)
                                       : sw_appearance_get_color (SW_INK_CURRENT, 0.18F);
  GdkRGBA blue = sw_appearance_get_color (SW_INK_CURRENT, 1);

  if (self->look.is_current || self->look.is_pointed)
    gtk_snapshot_append_color (snapshot, &fill, &all.bounds);
  if (self->look.is_around)
    gtk_snapshot_append_color (snapshot, &blue,
                               &GRAPHENE_RECT_INIT (0, 0, 3, all.bounds.size.height));
  if (self->look.has_focus)
    gtk_snapshot_append_border (snapshot, &all, (float[]){ 2, 2, 2, 2 },
                                (GdkRGBA[]){ blue, blue, blue, blue });
}

/* Two sides of a square that stands on a corner. */
static void
paint_expander (SwTreeRow *self, GtkSnapshot *snapshot)
{
  GdkRGBA color = get_color (self, SW_INK_FAINT);

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (
      snapshot, &GRAPHENE_POINT_INIT ((float) self->look.indent + SW_TREE_EXPANDER_WIDTH / 2.0F,
                                      (float) gtk_widget_get_height (GTK_WIDGET (self)) / 2));
  gtk_snapshot_rotate (snapshot, self->expander == EXPANDER_EXPANDED ? 45 : -45);
  gtk_snapshot_append_color (snapshot, &color, &GRAPHENE_RECT_INIT (-4, 1, 6.5F, 1.5F));
  gtk_snapshot_append_color (snapshot, &color, &GRAPHENE_RECT_INIT (1, -4, 1.5F, 5));
  gtk_snapshot_restore (snapshot);
}

/* In at most this much room. */
static PangoLayout *
lay_out (SwTreeRow *self, const char *text, int room)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);

  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_width (layout, MAX (room, 1) * PANGO_SCALE);
  return layout;
}

static int
get_width (PangoLayout *layout)
{
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  return width;
}

static void
paint_text (SwTreeRow *self, GtkSnapshot *snapshot, PangoLayout *layout, int x, SwInk ink)
{
  GdkRGBA color = get_color (self, ink);
  int height;

  pango_layout_get_pixel_size (layout, NULL, &height);

  int y = (gtk_widget_get_height (GTK_WIDGET (self)) - height + 1) / 2;
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (x, y));
  gtk_snapshot_append_layout (snapshot, layout, &color);
  gtk_snapshot_restore (snapshot);
}

/* Returns where they begin. */
static int
paint_marks (SwTreeRow *self, GtkSnapshot *snapshot, int left, int right)
{
  g_autoptr (PangoLayout) marks = lay_out (self, self->marks, (right - left) * 2 / 3);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_family_new ("sans-serif"));
  pango_attr_list_insert (attributes, pango_attr_scale_new (MARK_SCALE));
  pango_layout_set_attributes (marks, attributes);
  paint_text (self, snapshot, marks, right - get_width (marks), self->marks_ink);
  return right - get_width (marks);
}

static void
sw_tree_row_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  SwTreeRow *self = SW_TREE_ROW (widget);
  int left = self->look.indent + SW_TREE_EXPANDER_WIDTH;
  int right = gtk_widget_get_width (widget) - PADDING;

  if (self->line == NULL)
    return;
  paint_background (self, snapshot);
  if (self->expander != EXPANDER_NONE)
    paint_expander (self, snapshot);
  if (*self->marks != '\0')
    right = paint_marks (self, snapshot, left, right) - GAP;

  /* A long name leaves some room for the text. */
  g_autoptr (PangoLayout) name = lay_out (self, self->name, right - left - GAP - MIN_TEXT_WIDTH);
  paint_text (self, snapshot, name, left, self->name_ink);
  left += get_width (name) + GAP;

  g_autoptr (PangoLayout) text = lay_out (self, self->text, right - left);
  paint_text (self, snapshot, text, left, SW_INK_GOOD);
}

static void
sw_tree_row_measure (GtkWidget *widget, GtkOrientation orientation, G_GNUC_UNUSED int for_size,
                     int *minimum, int *natural, G_GNUC_UNUSED int *minimum_baseline,
                     G_GNUC_UNUSED int *natural_baseline)
{
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    return;

  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, "0");
  pango_layout_get_pixel_size (layout, NULL, natural);
  *natural += 2 * PADDING;
  *minimum = *natural;
}

SwTreeRow *
sw_tree_row_new (void)
{
  return g_object_new (SW_TYPE_TREE_ROW, NULL);
}

static void
sw_tree_row_finalize (GObject *object)
{
  clear_words (SW_TREE_ROW (object));
  G_OBJECT_CLASS (sw_tree_row_parent_class)->finalize (object);
}

static void
sw_tree_row_class_init (SwTreeRowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = sw_tree_row_finalize;
  widget_class->measure = sw_tree_row_measure;
  widget_class->snapshot = sw_tree_row_snapshot;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_TREE_ITEM);
}

static void
sw_tree_row_init (SwTreeRow *self)
{
  gtk_widget_set_direction (GTK_WIDGET (self), GTK_TEXT_DIR_LTR);
  sw_appearance_watch (self, G_CALLBACK (gtk_widget_queue_draw));
}
