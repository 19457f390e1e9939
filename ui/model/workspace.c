#include "ui/model/workspace.h"

#include "engine/base/escape.h"
#include "ui/model/base/signals.h"

G_DEFINE_FINAL_TYPE (SwWorkspace, sw_workspace, G_TYPE_OBJECT)

/* A machine that fetches named keys from the host's own structures reads tokens, and not text. */
static void
choose_input_kind (SwWorkspace *self, const SwMachine *machine)
{
  const SwInputSource *source = sw_runner_get_source (self->runner);

  if (source->kind == SW_INPUT_TEXT && *source->text == '\0' && machine->n_key_names > 0
      && machine->interface.getkey != NULL)
    sw_runner_set_input (self->runner, SW_INPUT_KEYS, "");
}

static void
on_machine_changed (SwWorkspace *self)
{
  SwCompilation *compilation = sw_project_get_compilation (self->project);
  SwCursor *cursor = sw_debugger_get_cursor (self->debugger);

  if (self->overlay == NULL)
    choose_input_kind (self, compilation->machine);
  g_clear_pointer (&self->overlay, sw_overlay_free);
  self->overlay = sw_overlay_new (compilation->machine);
  sw_scenes_set_machine (self->scenes, compilation,
                         cursor != NULL ? sw_cursor_get_config (cursor)->cs : compilation->start);
}

SwWorkspace *
sw_workspace_new (const SwLimits *limits)
{
  SwWorkspace *self = g_object_new (SW_TYPE_WORKSPACE, NULL);

  self->project = sw_project_new (limits);
  sw_listen (self->project, "machine-changed", on_machine_changed, self);
  self->assistant = sw_assistant_new (self->project);
  self->runner = sw_runner_new (self->project);
  self->host_files = sw_host_files_new (self->project, self->runner);
  self->breakpoints = g_object_new (SW_TYPE_BREAKPOINTS, NULL);
  self->debugger = sw_debugger_new (self->runner, self->breakpoints);
  self->input_editor = sw_input_editor_new (self->runner, self->debugger);
  self->run_parser = sw_run_parser_new (self->runner, limits);
  self->scenes = sw_scenes_new (limits);
  self->selection = sw_selection_new (self->project);
  self->pointed_node = sw_pointed_node_new (self->project, self->run_parser, self->selection);
  self->source_marks = g_object_new (SW_TYPE_SOURCE_MARKS, NULL);
  return self;
}

void
sw_workspace_open (SwWorkspace *self, SwDocument *document)
{
  sw_project_open (self->project, document);
  g_signal_emit_by_name (self, "opened");
}

void
sw_workspace_overlay_changed (SwWorkspace *self)
{
  g_signal_emit_by_name (self, "overlay-changed");
}

gboolean
sw_workspace_is_run_current (SwWorkspace *self)
{
  SwCompilation *compilation = sw_runner_get_compilation (self->runner);
  return compilation != NULL && compilation == sw_project_get_compilation (self->project);
}

gboolean
sw_workspace_is_idle (SwWorkspace *self)
{
  return !sw_project_is_working (self->project) && !sw_runner_is_opening (self->runner)
         && !sw_runner_is_scanning (self->runner) && !sw_debugger_is_running (self->debugger)
         && !sw_run_parser_is_working (self->run_parser) && !sw_scenes_is_busy (self->scenes)
         && !sw_selection_is_searching (self->selection) && !sw_assistant_is_busy (self->assistant);
}

void
sw_workspace_load_witness (SwWorkspace *self, const SwWitness *witness, guint64 position)
{
  SwSpelling spelling =
      sw_spell_keys (sw_project_get_machine (self->project), witness->keys, witness->length);
  g_autoptr (SwAnswers) answers = sw_answers_new ();
  SwInputSource source = {
    .kind = spelling.is_key_list ? SW_INPUT_KEYS : SW_INPUT_TEXT,
    .text = spelling.text,
    .encoding = spelling.encoding,
  };

  for (guint i = 0; witness->assumptions[i] != NULL; i++)
    sw_answers_assume (answers, witness->assumptions[i], NULL);
  sw_runner_set_temporary_input (self->runner, &source, answers);
  sw_debugger_seek (self->debugger, position);
  g_free (spelling.text);
}

void
sw_workspace_point_at (SwWorkspace *self, SwSpan span)
{
  g_autoptr (GArray) marks = sw_source_mark_list_new ();

  sw_source_mark_list_add (marks, span, SW_MARK_STYLE_SELECTED, NULL);
  sw_source_marks_set (self->source_marks, SW_LAYER_SELECTION, marks);
  sw_project_reveal (self->project, span);
}

void
sw_workspace_show_message (SwWorkspace *self, const char *format, ...)
{
  va_list values;

  va_start (values, format);
  g_autofree char *message = g_strdup_vprintf (format, values);
  va_end (values);

  g_autofree char *shown = sw_printable (message, -1);
  g_signal_emit_by_name (self, "message", shown);
}

static void
sw_workspace_dispose (GObject *object)
{
  SwWorkspace *self = SW_WORKSPACE (object);

  g_clear_pointer (&self->host_files, sw_host_files_free);
  g_object_run_dispose (G_OBJECT (self->project));
  g_object_run_dispose (G_OBJECT (self->assistant));
  g_object_run_dispose (G_OBJECT (self->runner));
  g_object_run_dispose (G_OBJECT (self->debugger));
  g_object_run_dispose (G_OBJECT (self->run_parser));
  g_object_run_dispose (G_OBJECT (self->scenes));
  g_object_run_dispose (G_OBJECT (self->selection));
  G_OBJECT_CLASS (sw_workspace_parent_class)->dispose (object);
}

static void
sw_workspace_finalize (GObject *object)
{
  SwWorkspace *self = SW_WORKSPACE (object);

  g_clear_pointer (&self->overlay, sw_overlay_free);
  g_object_unref (self->source_marks);
  g_object_unref (self->pointed_node);
  g_object_unref (self->selection);
  g_object_unref (self->scenes);
  g_object_unref (self->run_parser);
  g_object_unref (self->debugger);
  g_object_unref (self->breakpoints);
  g_object_unref (self->input_editor);
  g_object_unref (self->runner);
  g_object_unref (self->assistant);
  g_object_unref (self->project);
  G_OBJECT_CLASS (sw_workspace_parent_class)->finalize (object);
}

static void
sw_workspace_class_init (SwWorkspaceClass *class)
{
  G_OBJECT_CLASS (class)->dispose = sw_workspace_dispose;
  G_OBJECT_CLASS (class)->finalize = sw_workspace_finalize;
  sw_signal_new (class, "opened");
  sw_signal_new (class, "overlay-changed");
  sw_signal_new_with_value (class, "message", G_TYPE_STRING);
}

static void
sw_workspace_init (G_GNUC_UNUSED SwWorkspace *self)
{
}
