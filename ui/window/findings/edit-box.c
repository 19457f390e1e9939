#include "ui/window/findings/edit-box.h"

#include "engine/check/report/preview.h"
#include "ui/window/findings/sentence.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static void
on_apply (GtkWidget *button, SwProject *project)
{
  /* There, Ctrl+Z takes it back. */
  if (sw_project_apply_edit (project, g_object_get_data (G_OBJECT (button), "edit")))
    gtk_widget_activate_action (button, "win.focus-source", NULL);
  else
    gtk_widget_error_bell (button);
}

static GtkWidget *
new_sentence (const char *text)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, "hexpand", TRUE, NULL);

  sw_label_wrap_anywhere (GTK_LABEL (label));
  sw_label_show_sentence (GTK_LABEL (label), text);
  return label;
}

static GtkWidget *
new_line (const SwPreviewLine *line)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *code = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, "hexpand", TRUE, NULL);
  g_autofree char *before = g_strndup (line->text, line->start);
  g_autofree char *changed = g_strndup (line->text + line->start, line->end - line->start);
  g_autofree char *markup =
      g_markup_printf_escaped (strcmp (changed, line->text) == 0 ? "%s%s%s" : "%s<b>%s</b>%s",
                               before, changed, line->text + line->end);

  sw_label_wrap_anywhere (GTK_LABEL (code));
  gtk_label_set_markup (GTK_LABEL (code), markup);
  gtk_box_append (
      GTK_BOX (box),
      g_object_new (GTK_TYPE_LABEL, "label", line->sign == '-' ? "−" : "+", "yalign", 0.0F, NULL));
  gtk_box_append (GTK_BOX (box), code);
  gtk_widget_add_css_class (box, line->sign == '-' ? "removed" : "added");
  return box;
}

static GtkWidget *
new_preview (const SwEdit *edit)
{
  g_autoptr (GArray) lines = sw_edit_preview (edit);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  for (guint i = 0; i < lines->len; i++)
    gtk_box_append (GTK_BOX (box), new_line (&g_array_index (lines, SwPreviewLine, i)));
  gtk_widget_set_overflow (box, GTK_OVERFLOW_HIDDEN);
  gtk_widget_set_direction (box, GTK_TEXT_DIR_LTR);
  gtk_widget_add_css_class (box, "edit-preview");
  return box;
}

static GtkWidget *
new_button (SwProject *project, const SwEdit *edit)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", _ ("Apply"), "halign", GTK_ALIGN_END, "valign",
                    GTK_ALIGN_END, "hexpand", edit->effect_text == NULL, NULL);

  g_object_set_data (G_OBJECT (button), "edit", (gpointer) edit);
  g_signal_connect (button, "clicked", G_CALLBACK (on_apply), project);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  edit->title, -1);
  return button;
}

GtkWidget *
sw_edit_box_new (SwProject *project, const SwEdit *edit)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  GtkWidget *foot = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 9);

  gtk_box_append (GTK_BOX (foot), new_sentence (edit->effect_text));
  if (project != NULL)
    gtk_box_append (GTK_BOX (foot), new_button (project, edit));
  gtk_widget_set_visible (foot, project != NULL || edit->effect_text != NULL);
  gtk_box_append (GTK_BOX (box), new_sentence (edit->title));
  gtk_box_append (GTK_BOX (box), new_preview (edit));
  gtk_box_append (GTK_BOX (box), foot);
  gtk_widget_add_css_class (box, "fix");
  return box;
}
