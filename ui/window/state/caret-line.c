#include "ui/window/state/caret-line.h"

#include "ui/model/run/wording.h"
#include "ui/window/widgets/widgets.h"

struct _SwCaretLine
{
  GtkBox parent_instance;

  GtkLabel *place;
  GtkWidget *text;
  GtkLabel *before;
  GtkLabel *at;
  GtkLabel *after;
};

G_DEFINE_FINAL_TYPE (SwCaretLine, sw_caret_line, GTK_TYPE_BOX)

void
sw_caret_line_show (SwCaretLine *self, const SwInputLine *line)
{
  gtk_widget_set_visible (GTK_WIDGET (self), line != NULL);
  if (line == NULL)
    return;

  g_autofree char *place = sw_dup_line_and_column (line);
  sw_label_show_text (self->place, place);
  sw_label_show_text (self->before, line->before);
  sw_label_show_text (self->at, *line->at != '\0' ? line->at : " ");
  sw_label_show_text (self->after, line->after);
}

static void
sw_caret_line_class_init (SwCaretLineClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class, SW_RESOURCE ("state/caret-line.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwCaretLine, place);
  gtk_widget_class_bind_template_child (widget_class, SwCaretLine, text);
  gtk_widget_class_bind_template_child (widget_class, SwCaretLine, before);
  gtk_widget_class_bind_template_child (widget_class, SwCaretLine, at);
  gtk_widget_class_bind_template_child (widget_class, SwCaretLine, after);
}

static void
sw_caret_line_init (SwCaretLine *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_direction (self->text, GTK_TEXT_DIR_LTR);
}
