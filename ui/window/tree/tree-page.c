#include "ui/window/tree/tree-page.h"

#include "engine/base/escape.h"
#include "ui/window/tree/tree-gestures.h"
#include "ui/window/widgets/empty-state.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

struct _SwTreePage
{
  GtkBox parent_instance;

  SwWorkspace *workspace;
  AdwStatusPage *status;
  GtkWidget *partial_note;
  GtkWidget *question_note;
  GtkBox *rows;
};

G_DEFINE_FINAL_TYPE (SwTreePage, sw_tree_page, GTK_TYPE_BOX)

static void
set_status (SwTreePage *self, const char *title, const char *description)
{
  g_autofree char *printable = sw_printable (description, -1);
  g_autofree char *markup = g_markup_escape_text (printable, -1);

  adw_status_page_set_title (self->status, title);
  adw_status_page_set_description (self->status, markup);
}

static void
show_status (SwTreePage *self, const char *title, const char *description)
{
  set_status (self, title, description);
  sw_widget_show_if_slow (self->status, FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self->status), TRUE);
}

static gboolean
has_no_input (SwRunner *runner)
{
  return sw_input_get_length (sw_timeline_get_setup (sw_runner_get_timeline (runner))->input) == 0;
}

static void
update (SwTreePage *self)
{
  SwRunner *runner = self->workspace->runner;
  SwRunParser *run_parser = self->workspace->run_parser;
  const SwCompilation *compilation = sw_runner_get_compilation (runner);
  SwParse *parse = sw_run_parser_get_parse (run_parser);
  const GError *error = sw_run_parser_get_error (run_parser);
  const SwResult *result = sw_runner_get_result (runner);

  if (compilation == NULL)
    return;
  gtk_widget_set_visible (self->partial_note,
                          parse != NULL && sw_parse_get_tree (parse)->is_partial);
  gtk_widget_set_visible (self->question_note, parse != NULL && result != NULL
                                                   && result->stop == SW_STOP_CHOICE
                                                   && !has_no_input (runner));
  if (!compilation->has.grammar)
    show_status (self, _ ("No Rules to Show"),
                 _ ("A parse tree needs a grammar, and this machine has only states and "
                    "transitions. The Trace page lists its steps."));
  else if (compilation->uses == NULL)
    show_status (self, _ ("No Tree"), _ ("The grammar uses its rules too many times."));
  else if (has_no_input (runner))
    show_status (self, _ ("No Input"),
                 _ ("Type or open an input to see each rule with the text that it matches."));
  else if (parse != NULL)
    sw_widget_show_if_slow (self->status, FALSE);
  else if (error != NULL)
    show_status (self, _ ("No Tree"), error->message);
  else if (sw_run_parser_is_working (run_parser) || sw_runner_is_scanning (runner))
    {
      set_status (self, _ ("Making the Tree…"), "");
      sw_widget_show_if_slow (self->status, TRUE);
    }
  else
    show_status (self, _ ("No Tree"),
                 _ ("The run was stopped before its end. Press End to go on."));
}

GtkWidget *
sw_tree_page_new (SwWorkspace *workspace)
{
  SwTreePage *self = g_object_new (SW_TYPE_TREE_PAGE, NULL);
  SwTreeList *list = sw_tree_list_new (workspace);

  self->workspace = workspace;
  gtk_box_append (self->rows, GTK_WIDGET (list));
  gtk_box_append (self->rows,
                  gtk_scrollbar_new (GTK_ORIENTATION_VERTICAL, sw_tree_list_get_adjustment (list)));
  sw_tree_gestures_attach (list, workspace);
  sw_fade_without_input (GTK_WIDGET (self->rows), workspace->runner);
  sw_listen (workspace->run_parser, "changed", update, self);
  sw_listen (workspace->runner, "scanned", update, self);
  return GTK_WIDGET (self);
}

static void
sw_tree_page_class_init (SwTreePageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class, SW_RESOURCE ("tree/tree-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwTreePage, status);
  gtk_widget_class_bind_template_child (widget_class, SwTreePage, partial_note);
  gtk_widget_class_bind_template_child (widget_class, SwTreePage, question_note);
  gtk_widget_class_bind_template_child (widget_class, SwTreePage, rows);
}

static void
sw_tree_page_init (SwTreePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
