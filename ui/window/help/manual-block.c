#include "ui/window/help/manual-block.h"

#include "ui/window/widgets/widgets.h"

#define INDENT 26
/* A cell of up to this many characters stays on one line, and a longer one is at least as wide. */
#define SHORT_CELL 14

static gboolean
on_link (GtkWidget *label, const char *uri)
{
  return gtk_widget_activate_action (label, "manual.go", "s", uri);
}

static GtkWidget *
new_text (const char *markup, const char *style)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "yalign", 0.0, "selectable", TRUE,
                                   "focusable", FALSE, NULL);

  sw_label_wrap_anywhere (GTK_LABEL (label));
  gtk_label_set_markup (GTK_LABEL (label), markup);
  sw_widget_set_style (label, style);
  g_signal_connect (label, "activate-link", G_CALLBACK (on_link), NULL);
  return label;
}

static GtkWidget *
new_code (const char *markup)
{
  GtkWidget *label = new_text (markup, "monospace");
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", label, "vscrollbar-policy",
                                      GTK_POLICY_NEVER, "focusable", FALSE, NULL);

  gtk_label_set_wrap (GTK_LABEL (label), FALSE);
  gtk_widget_add_css_class (scroller, "code");
  return scroller;
}

static GtkWidget *
new_table (const SwManualBlock *block)
{
  GtkWidget *grid = gtk_grid_new ();

  for (guint i = 0; i < block->texts->len; i++)
    {
      GtkLabel *cell =
          GTK_LABEL (new_text (block->texts->pdata[i], i < block->n_columns ? "heading" : NULL));

      if (g_utf8_strlen (gtk_label_get_text (cell), -1) <= SHORT_CELL)
        gtk_label_set_wrap (cell, FALSE);
      else
        gtk_label_set_width_chars (cell, SHORT_CELL);
      gtk_widget_set_hexpand (GTK_WIDGET (cell), (i + 1) % block->n_columns == 0);
      gtk_grid_attach (GTK_GRID (grid), GTK_WIDGET (cell), (int) (i % block->n_columns),
                       (int) (i / block->n_columns), 1, 1);
    }
  return grid;
}

static GtkWidget *
new_picture (const SwManualBlock *block)
{
  GtkWidget *picture = gtk_picture_new_for_filename (block->target);

  gtk_picture_set_alternative_text (GTK_PICTURE (picture), block->texts->pdata[0]);
  gtk_picture_set_content_fit (GTK_PICTURE (picture), GTK_CONTENT_FIT_SCALE_DOWN);
  return picture;
}

static GtkWidget *
new_content (const SwManualBlock *block)
{
  static const char *const titles[] = { "title-1", "title-3", "heading" };

  switch (block->kind)
    {
    case SW_MANUAL_HEADING:
      return new_text (block->texts->pdata[0],
                       titles[MIN (block->level, G_N_ELEMENTS (titles)) - 1]);
    case SW_MANUAL_CODE:
      return new_code (block->texts->pdata[0]);
    case SW_MANUAL_TABLE:
      return new_table (block);
    case SW_MANUAL_PICTURE:
      return new_picture (block);
    case SW_MANUAL_PARAGRAPH:
    default:
      return new_text (block->texts->pdata[0], NULL);
    }
}

GtkWidget *
sw_manual_block_new (const SwManualBlock *block)
{
  GtkWidget *content = new_content (block);
  if (block->kind == SW_MANUAL_HEADING || block->level == 0)
    return content;

  GtkWidget *item = g_object_new (GTK_TYPE_BOX, "margin-start", (block->level - 1) * INDENT, NULL);
  gtk_box_append (GTK_BOX (item), g_object_new (GTK_TYPE_LABEL, "label", block->bullet, "yalign",
                                                0.0, "width-request", INDENT, NULL));
  gtk_box_append (GTK_BOX (item), content);
  gtk_widget_set_hexpand (content, TRUE);
  gtk_widget_add_css_class (item, "item");
  return item;
}
