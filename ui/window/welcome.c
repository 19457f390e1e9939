#include "ui/window/welcome.h"

#include "ui/model/storage/bundle.h"
#include "ui/window/files/recent.h"
#include "ui/window/widgets/widgets.h"

struct _SwWelcome
{
  AdwBin parent_instance;

  GtkWidget *recent_group;
  GtkListBox *recent;
  GtkFlowBox *examples;
};

G_DEFINE_FINAL_TYPE (SwWelcome, sw_welcome, ADW_TYPE_BIN)

static void
add_label (GtkWidget *box, const char *text, const char *style)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                   "max-width-chars", 24, NULL);
  gtk_widget_add_css_class (label, style);
  gtk_box_append (GTK_BOX (box), label);
}

static GtkWidget *
new_example (gpointer item, G_GNUC_UNUSED gpointer data)
{
  const char *file = gtk_string_object_get_string (item);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "child", box, "action-target", g_variant_new_string (file),
                    "action-name", "win.open-example", NULL);

  add_label (box, sw_bundle_get_title (SW_BUNDLE_EXAMPLES, file), "heading");
  add_label (box, sw_bundle_get_summary (SW_BUNDLE_EXAMPLES, file), "dim-label");
  gtk_widget_add_css_class (button, "card");
  gtk_widget_add_css_class (button, "example");
  sw_widget_set_name (button, sw_bundle_get_title (SW_BUNDLE_EXAMPLES, file));
  return g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "child", button, "focusable", FALSE, NULL);
}

static void
sw_welcome_class_init (SwWelcomeClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class, SW_RESOURCE ("welcome.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwWelcome, recent_group);
  gtk_widget_class_bind_template_child (widget_class, SwWelcome, recent);
  gtk_widget_class_bind_template_child (widget_class, SwWelcome, examples);
}

static void
sw_welcome_init (SwWelcome *self)
{
  g_auto (GStrv) files = sw_bundle_list (SW_BUNDLE_EXAMPLES);
  g_autoptr (GListModel) examples =
      G_LIST_MODEL (gtk_string_list_new ((const char *const *) files));

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_flow_box_bind_model (self->examples, examples, new_example, NULL, NULL);
  sw_recent_fill_list (self->recent, self->recent_group);
}
