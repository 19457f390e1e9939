#include "ui/window/header/picker.h"

#include "engine/base/escape.h"
#include "ui/model/source/starts.h"
#include "ui/window/widgets/subject-rows.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define MAX_ROWS 60

typedef void (*FillFunc) (SwSection *section, SwWorkspace *workspace, const char *text);

struct _SwPicker
{
  GtkPopover parent_instance;

  SwWorkspace *workspace;
  FillFunc fill;
  GtkEditable *entry;
  SwSection *section;
};

G_DEFINE_FINAL_TYPE (SwPicker, sw_picker, GTK_TYPE_POPOVER)

static void
fill_search (SwSection *section, SwWorkspace *workspace, const char *text)
{
  const SwMachine *machine = sw_project_get_machine (workspace->project);
  const SwCompilation *compilation = sw_project_get_compilation (workspace->project);
  if (machine == NULL || *text == '\0')
    return;

  g_autoptr (GArray) found = sw_subject_search (machine, text, MAX_ROWS);
  for (guint i = 0; i < found->len; i++)
    {
      SwSubject subject = g_array_index (found, SwSubject, i);
      g_autofree char *title = sw_subject_dup_title (subject, machine, compilation);
      g_autofree char *place = sw_subject_dup_place (subject, machine, compilation);
      g_autofree char *lines = g_strjoin ("\n", title, place, NULL);
      sw_section_add_subject (section, workspace, subject,
                              (SwSectionRow){ .text = lines, .tooltip = place });
    }
  if (found->len == 0)
    sw_section_add (section, &(SwSectionRow){ .text = _ ("Nothing matches"), .style = "remark" });
}

static void
add_name (SwSection *section, const char *name, const char *kind, gboolean is_current,
          const char *action, const char *target)
{
  g_autofree char *text = sw_printable (name, -1);
  GVariant *value = g_variant_new_take_string (g_utf8_make_valid (target, -1));

  sw_section_add (section, &(SwSectionRow){ .text = text,
                                            .detail = kind,
                                            .style = is_current ? "emphasised" : NULL,
                                            .command = { action, value } });
}

static void
add_charts (SwSection *section, const SwCompilation *compilation, const char *spec,
            const char *text)
{
  g_auto (GStrv) names = sw_compilation_dup_chart_names (compilation);

  for (guint i = 0; i < MAX_ROWS && names[i] != NULL; i++)
    if (strcasestr (names[i], text) != NULL)
      add_name (section, names[i], _ ("specification"),
                spec != NULL
                    && (g_str_equal (spec, names[i]) || g_ascii_strtoull (spec, NULL, 10) == i + 1),
                "machine.spec", names[i]);
}

static void
fill_starts (SwSection *section, SwWorkspace *workspace, const char *text)
{
  static const char *const kinds[] = {
    [SW_START_DEFAULT] = NC_ ("kind of start", "start"),
    [SW_START_ENTRY] = NC_ ("kind of start", "entry point"),
    [SW_START_DEFINITION] = NC_ ("kind of start", "definition"),
    [SW_START_STATE] = NC_ ("kind of start", "state"),
  };
  SwProject *project = workspace->project;
  const SwCompilation *compilation = sw_project_get_latest (project);

  if (compilation != NULL)
    add_charts (section, compilation, sw_project_get_options (project)->spec, text);
  if (compilation != NULL && compilation->file == NULL && compilation->machine == NULL)
    compilation = sw_project_get_compilation (project);
  if (compilation == NULL)
    return;

  const SwFile *file = compilation->file;
  for (guint i = 0; file != NULL && file->n_specs > 1 && i < MIN (file->n_specs, MAX_ROWS); i++)
    if (strcasestr (file->specs[i]->name, text) != NULL)
      add_name (section, file->specs[i]->name, _ ("specification"),
                file->specs[i] == compilation->spec, "machine.spec", file->specs[i]->name);

  /* The empty name leaves the start to the host program, so it may not lead to the default. */
  gboolean is_programs_choice = sw_runner_program_may_start_elsewhere (workspace->runner);
  g_autofree char *entry = sw_runner_dup_start (workspace->runner);
  const char *current = sw_starts_get_name (compilation, entry);
  g_autoptr (GArray) starts = sw_starts_list (compilation, text);
  for (guint i = 0; i < MIN (starts->len, MAX_ROWS); i++)
    {
      SwStart start = g_array_index (starts, SwStart, i);
      add_name (section, start.name, g_dpgettext2 (NULL, "kind of start", kinds[start.kind]),
                g_strcmp0 (start.name, current) == 0, "machine.entry",
                start.kind == SW_START_DEFAULT && !is_programs_choice ? "" : start.name);
    }
  sw_section_add_rest (section, starts->len - MIN (starts->len, MAX_ROWS));
  if (is_programs_choice && sw_project_get_options (project)->entry != NULL)
    sw_section_add (section,
                    &(SwSectionRow){ .text = _ ("Use the Default Start"),
                                     .style = "link",
                                     .command = { "machine.entry", g_variant_new_string ("") } });
}

static void
refill (SwPicker *self)
{
  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return;
  sw_section_begin (self->section, NULL);
  self->fill (self->section, self->workspace, gtk_editable_get_text (self->entry));
  sw_section_end (self->section);
  gtk_widget_set_visible (
      gtk_widget_get_ancestor (GTK_WIDGET (self->section), GTK_TYPE_SCROLLED_WINDOW),
      gtk_widget_get_visible (GTK_WIDGET (self->section)));
}

static void
on_map (SwPicker *self)
{
  gtk_editable_set_text (self->entry, "");
  refill (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
}

/* What the user does next is to step. */
static void
on_activated (SwPicker *self)
{
  gtk_popover_popdown (GTK_POPOVER (self));
  gtk_widget_activate_action (GTK_WIDGET (self), "win.focus-tape", NULL);
}

static GtkWidget *
new_picker (SwWorkspace *workspace, const char *hint, FillFunc fill)
{
  SwPicker *self = g_object_new (SW_TYPE_PICKER, NULL);

  self->workspace = workspace;
  self->fill = fill;
  g_object_set (self->entry, "placeholder-text", hint, NULL);
  sw_widget_set_name (self->entry, hint);
  sw_listen (self, "map", on_map, self);
  sw_listen (self->entry, "changed", refill, self);
  sw_listen (self->entry, "activate", sw_section_activate_first, self->section);
  sw_listen (self->entry, "stop-search", gtk_popover_popdown, self);
  sw_listen (self->section, "activated", on_activated, self);
  sw_listen (workspace->breakpoints, "changed", refill, self);
  sw_listen (workspace->project, "compiled", refill, self);
  sw_listen (workspace->project, "origins-changed", refill, self);
  sw_listen (workspace->runner, "replaced", refill, self);
  return GTK_WIDGET (self);
}

GtkWidget *
sw_picker_new_search (SwWorkspace *workspace)
{
  return new_picker (workspace, _ ("State, rule, action or offset"), fill_search);
}

GtkWidget *
sw_picker_new_starts (SwWorkspace *workspace)
{
  return new_picker (workspace, _ ("Entry point or definition"), fill_starts);
}

static void
sw_picker_class_init (SwPickerClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  g_type_ensure (SW_TYPE_SECTION);
  gtk_widget_class_set_template_from_resource (widget_class, SW_RESOURCE ("header/picker.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwPicker, entry);
  gtk_widget_class_bind_template_child (widget_class, SwPicker, section);
}

static void
sw_picker_init (SwPicker *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
