#include "ui/window/tree/tree-list.h"

#include "ui/window/tree/tree-row.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define FOLLOW_MARGIN 2 /* rows */
#define LEFT_MARGIN 2
#define INDENT 11.0
#define MAX_INDENT_SHARE 0.3 /* of the width */

struct _SwTreeList
{
  GtkWidget parent_instance;

  SwWorkspace *workspace;
  GtkAdjustment *rows;
  double page;            /* how many rows fit */
  int width;              /* for which the rows are indented */
  SwTreeOutline *outline; /* of the last tree that was on show */
  guint32 current;        /* nodes */
  guint32 focus;
  gboolean follows;     /* the position, at the next update */
  gboolean is_own_move; /* the user chose a row, which must stay where it is */
};

G_DEFINE_FINAL_TYPE (SwTreeList, sw_tree_list, GTK_TYPE_WIDGET)

static const SwParseNode *
get_nodes (SwTreeList *self)
{
  return sw_parse_get_tree (sw_tree_outline_get_parse (self->outline))->nodes;
}

static gint64
get_p (SwTreeList *self)
{
  return sw_cursor_get_config (sw_debugger_get_cursor (self->workspace->debugger))->p;
}

GtkAdjustment *
sw_tree_list_get_adjustment (SwTreeList *self)
{
  return self->rows;
}

double
sw_tree_list_get_row_height (SwTreeList *self)
{
  int height;

  gtk_widget_measure (gtk_widget_get_first_child (GTK_WIDGET (self)), GTK_ORIENTATION_VERTICAL, -1,
                      &height, NULL, NULL, NULL);
  return MAX (height, 1);
}

SwTreeOutline *
sw_tree_list_get_outline (SwTreeList *self)
{
  SwParse *parse = sw_run_parser_get_parse (self->workspace->run_parser);

  if (parse == NULL)
    return NULL;
  if (self->outline == NULL || sw_tree_outline_get_parse (self->outline) != parse)
    {
      g_autoptr (SwTreeOutline) before = self->outline;

      self->outline = sw_tree_outline_new (parse, before);
      self->current = SW_NONE;
      self->focus = sw_tree_outline_get_node (self->outline, 0);
      self->follows = TRUE;
      self->is_own_move = FALSE;
    }
  return self->outline;
}

static void
scroll_to (SwTreeList *self, double first)
{
  double n_rows = sw_tree_outline_count_rows (self->outline);

  gtk_adjustment_configure (self->rows, CLAMP (first, 0, MAX (n_rows - self->page, 0)), 0,
                            MAX (n_rows, self->page), 1, self->page, self->page);
}

/* A page at a time, so that most steps move the highlight and not the rows. */
static void
follow_run (SwTreeList *self)
{
  double first = gtk_adjustment_get_value (self->rows);
  double margin = MIN (FOLLOW_MARGIN, self->page / 4);

  self->current = sw_tree_outline_follow (self->outline, get_p (self) - 1);
  if (self->is_own_move || (self->current == SW_NONE && get_p (self) > 0))
    return;

  guint32 row =
      self->current != SW_NONE ? sw_tree_outline_find_row (self->outline, self->current) : 0;
  self->focus = sw_tree_outline_get_node (self->outline, row);
  if (row < first + margin || row + 1 > first + self->page - margin)
    scroll_to (self, floor (row - self->page / 2));
}

typedef struct
{
  guint least; /* the depth that is not indented */
  double step;
} Indent;

/* Where the tree is too deep for the width, the rows in view are shifted left and then squeezed. */
static Indent
choose_indent (SwTreeList *self, guint32 first, guint32 end)
{
  double room = MAX (self->width * MAX_INDENT_SHARE, INDENT);
  guint least = G_MAXUINT;
  guint most = 0;

  for (guint32 row = first; row < end; row++)
    {
      guint depth = get_nodes (self)[sw_tree_outline_get_node (self->outline, row)].depth;

      least = MIN (least, depth);
      most = MAX (most, depth);
    }
  least = MIN (least, most - MIN (most, (guint) (room / INDENT)));
  return (Indent){ least, MIN (INDENT, room / MAX (most - least, 1)) };
}

static void
fill_row (SwTreeList *self, SwTreeRow *row, guint32 index, Indent indent)
{
  SwWorkspace *workspace = self->workspace;
  const SwParseNode *node = &get_nodes (self)[index];
  gint64 p = get_p (self);
  SwTreeRowLook look = {
    .indent = LEFT_MARGIN + (int) ((node->depth - indent.least) * indent.step),
    .is_ahead = node->start >= p && !sw_debugger_is_at_end (workspace->debugger),
    .is_around = node->start < p && p <= node->end && node->kind != SW_PARSE_CAPTURE,
    .is_current = index == self->current,
    .is_pointed = node == sw_pointed_node_get (workspace->pointed_node),
    .has_focus = index == self->focus && gtk_widget_has_visible_focus (GTK_WIDGET (self)),
  };

  sw_tree_row_show_node (row, self->outline, index,
                         sw_timeline_get_setup (sw_runner_get_timeline (workspace->runner))->input,
                         look);
  gtk_widget_set_child_visible (GTK_WIDGET (row), TRUE);
}

/* The first child is always there, since it gives the height of a row. */
static void
fill_rows (SwTreeList *self, guint32 first, guint32 end)
{
  GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self));
  Indent indent = choose_indent (self, first, end);

  for (guint32 i = first; i < end; i++, row = gtk_widget_get_next_sibling (row))
    {
      if (row == NULL)
        {
          row = GTK_WIDGET (sw_tree_row_new ());
          gtk_widget_set_parent (row, GTK_WIDGET (self));
        }
      gtk_widget_set_visible (row, TRUE);
      fill_row (self, SW_TREE_ROW (row), sw_tree_outline_get_node (self->outline, i), indent);
    }
  for (; row != NULL; row = gtk_widget_get_next_sibling (row))
    {
      gtk_widget_set_child_visible (row, FALSE);
      gtk_widget_set_visible (row, gtk_widget_get_prev_sibling (row) == NULL);
    }
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static gboolean
update (gpointer data)
{
  SwTreeList *self = data;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return G_SOURCE_REMOVE;
  if (sw_tree_list_get_outline (self) == NULL)
    {
      fill_rows (self, 0, 0);
      return G_SOURCE_REMOVE;
    }
  if (self->follows)
    follow_run (self);
  self->follows = self->is_own_move = FALSE;
  scroll_to (self, gtk_adjustment_get_value (self->rows));

  double top = gtk_adjustment_get_value (self->rows);
  fill_rows (self, (guint32) top,
             MIN ((guint32) ceil (top + self->page), sw_tree_outline_count_rows (self->outline)));
  return G_SOURCE_REMOVE;
}

static void
update_soon (SwTreeList *self)
{
  sw_widget_update_soon (self, update);
}

static void
follow (SwTreeList *self)
{
  self->follows = TRUE;
  update_soon (self);
}

guint32
sw_tree_list_pick (SwTreeList *self, double y)
{
  double row = gtk_adjustment_get_value (self->rows) + y / sw_tree_list_get_row_height (self);

  return sw_tree_list_get_outline (self) != NULL && y >= 0
             ? sw_tree_outline_get_node (self->outline, (guint32) row)
             : SW_NONE;
}

gboolean
sw_tree_list_has_expander_at (SwTreeList *self, double x, double y)
{
  GtkWidget *row = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);

  return SW_IS_TREE_ROW (row) && sw_tree_row_has_expander_at (SW_TREE_ROW (row), x);
}

guint32
sw_tree_list_get_focus (SwTreeList *self)
{
  return sw_tree_list_get_outline (self) != NULL ? self->focus : SW_NONE;
}

void
sw_tree_list_set_focus (SwTreeList *self, guint32 node)
{
  double row = sw_tree_outline_find_row (self->outline, node);
  double first = gtk_adjustment_get_value (self->rows);

  self->focus = node;
  scroll_to (self, CLAMP (first, row + 1 - self->page, row));
  update_soon (self);
}

void
sw_tree_list_set_expanded (SwTreeList *self, guint32 node, gboolean is_expanded)
{
  sw_tree_outline_set_expanded (self->outline, node, is_expanded);
  self->focus = node;
  self->is_own_move = TRUE;
  follow (self);
}

/* To just after its first key, where its box is lit. A capture is made by the step after its text.
 */
void
sw_tree_list_activate (SwTreeList *self, guint32 index)
{
  SwParseNode node = get_nodes (self)[index];

  self->focus = index;
  self->is_own_move = TRUE;
  sw_debugger_seek_offset (self->workspace->debugger, node.kind == SW_PARSE_CAPTURE
                                                          ? (gint64) node.end + 1
                                                          : node.start + (node.start < node.end));
}

static void
sw_tree_list_size_allocate (GtkWidget *widget, int width, int height, G_GNUC_UNUSED int baseline)
{
  SwTreeList *self = SW_TREE_LIST (widget);
  int row_height = (int) sw_tree_list_get_row_height (self);
  double page = MAX ((double) height / row_height, 1);
  int y = (int) -round (fmod (gtk_adjustment_get_value (self->rows), 1) * row_height);

  if (page != self->page)
    follow (self);
  else if (width != self->width)
    update_soon (self);
  self->page = page;
  self->width = width;
  for (GtkWidget *row = gtk_widget_get_first_child (widget);
       row != NULL && gtk_widget_get_child_visible (row); row = gtk_widget_get_next_sibling (row))
    {
      gtk_widget_measure (row, GTK_ORIENTATION_VERTICAL, -1, &row_height, NULL, NULL, NULL);
      gtk_widget_size_allocate (row, &(GtkAllocation){ 0, y, width, row_height }, -1);
      y += row_height;
    }
}

SwTreeList *
sw_tree_list_new (SwWorkspace *workspace)
{
  SwTreeList *self = g_object_new (SW_TYPE_TREE_LIST, "focusable", TRUE, "hexpand", TRUE,
                                   "overflow", GTK_OVERFLOW_HIDDEN, NULL);

  self->workspace = workspace;
  sw_listen (workspace->debugger, "moved", follow, self);
  sw_listen (workspace->run_parser, "changed", update_soon, self);
  sw_listen (workspace->pointed_node, "changed", update_soon, self);
  return self;
}

static void
sw_tree_list_dispose (GObject *object)
{
  GtkWidget *row;

  while ((row = gtk_widget_get_first_child (GTK_WIDGET (object))) != NULL)
    gtk_widget_unparent (row);
  g_clear_pointer (&SW_TREE_LIST (object)->outline, sw_tree_outline_free);
  g_clear_object (&SW_TREE_LIST (object)->rows);
  G_OBJECT_CLASS (sw_tree_list_parent_class)->dispose (object);
}

static void
sw_tree_list_class_init (SwTreeListClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = sw_tree_list_dispose;
  widget_class->size_allocate = sw_tree_list_size_allocate;
  gtk_widget_class_set_css_name (widget_class, "treelist");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_TREE);
}

static void
sw_tree_list_init (SwTreeList *self)
{
  self->rows = g_object_ref_sink (gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  self->page = 1;
  gtk_widget_set_parent (GTK_WIDGET (sw_tree_row_new ()), GTK_WIDGET (self));
  sw_listen (self->rows, "value-changed", update_soon, self);
  g_signal_connect (self, "map", G_CALLBACK (follow), NULL);
  g_signal_connect (self, "state-flags-changed", G_CALLBACK (update_soon), NULL);
  sw_widget_set_name (self, _ ("Parse tree"));
}
