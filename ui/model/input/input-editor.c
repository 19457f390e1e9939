#include "ui/model/input/input-editor.h"

#include "engine/base/escape.h"
#include "ui/model/base/signals.h"
#include "ui/model/bytes/hex-form.h"
#include "ui/model/input/input-limit.h"

struct _SwInputEditor
{
  GObject parent_instance;

  SwRunner *runner;
  SwDebugger *debugger;
  SwInputForm choice;
  SwInputForm form;
  gboolean uses_crlf;
  gboolean is_editing; /* the runner's new input comes from the text on show */

  GBytes *bytes; /* the input's; NULL if it is not typed text, or cannot be read */
  SwLineEnds line_ends;
  char *texts[SW_N_FORMS]; /* each as it was last on show, so hex keeps the user's layout */
  SwByteText reading;
  GError *too_long;
};

G_DEFINE_FINAL_TYPE (SwInputEditor, sw_input_editor, G_TYPE_OBJECT)

static const char *const form_ids[SW_N_FORMS] = { "escapes", "lines", "hex" };

const char *
sw_input_form_get_id (SwInputForm form)
{
  return form_ids[form];
}

SwInputForm
sw_input_form_from_id (const char *id)
{
  for (SwInputForm form = 0; form < SW_N_FORMS; form++)
    if (g_strcmp0 (id, form_ids[form]) == 0)
      return form;
  return SW_FORM_ESCAPES;
}

static SwByteText
read_form (SwInputForm form, const char *text)
{
  return form == SW_FORM_HEX ? sw_hex_read (text) : sw_lines_read (text);
}

/* NULL past the limit. */
static char *
write_form (SwInputForm form, GBytes *bytes, GError **error)
{
  if (!sw_input_limit_check_size (g_bytes_get_size (bytes), error))
    return NULL;

  g_autofree char *text = form == SW_FORM_HEX ? sw_hex_write (bytes) : sw_lines_write (bytes);
  return sw_input_limit_check_lines (text, error) ? g_steal_pointer (&text) : NULL;
}

/* Takes the text. */
static void
show_text (SwInputEditor *self, SwInputForm form, char *text)
{
  g_free (self->texts[form]);
  self->texts[form] = text;
  self->form = form;
  sw_byte_text_clear (&self->reading);
  self->reading = read_form (form, text);
}

static gboolean
says (SwInputForm form, const char *text, GBytes *bytes)
{
  g_auto (SwByteText) reading = read_form (form, text);
  g_autoptr (GBytes) said = sw_byte_text_dup_bytes (&reading);

  return reading.error == NULL && g_bytes_equal (said, bytes);
}

static void
show_choice (SwInputEditor *self)
{
  const SwInputSource *source = sw_runner_get_source (self->runner);
  const char *earlier = self->texts[self->choice];
  char *text;

  g_clear_error (&self->too_long);
  self->form = SW_FORM_ESCAPES;
  if (source->kind == SW_INPUT_HEX)
    show_text (self, self->choice = SW_FORM_HEX, g_strdup (source->text));
  else if (self->bytes == NULL || self->choice == SW_FORM_ESCAPES)
    return;
  else if (earlier != NULL && says (self->choice, earlier, self->bytes))
    show_text (self, self->choice, g_strdup (earlier));
  else if ((text = write_form (self->choice, self->bytes, &self->too_long)) != NULL)
    show_text (self, self->choice, text);
}

static void
on_input_changed (SwInputEditor *self)
{
  const SwInputSource *source = sw_runner_get_source (self->runner);

  g_clear_pointer (&self->bytes, g_bytes_unref);
  if (source->kind == SW_INPUT_TEXT)
    self->bytes = sw_unescape (source->text, NULL);
  self->line_ends = self->bytes != NULL ? sw_line_ends_find (self->bytes) : SW_LINE_ENDS_NONE;
  if (self->line_ends == SW_LINE_ENDS_LF || self->line_ends == SW_LINE_ENDS_CRLF)
    self->uses_crlf = self->line_ends == SW_LINE_ENDS_CRLF;
  if (!self->is_editing)
    show_choice (self);
  g_signal_emit_by_name (self, "changed");
}

static void
set_bytes (SwInputEditor *self, GBytes *bytes)
{
  g_autofree char *escaped = sw_lines_escape (bytes);

  sw_debugger_type (self->debugger, SW_INPUT_TEXT, escaped);
}

void
sw_input_editor_set_text (SwInputEditor *self, const char *text)
{
  if (self->form == SW_FORM_ESCAPES)
    {
      /* The field must not give way to another form between two keys. */
      if (sw_input_editor_has_forms (self))
        self->choice = SW_FORM_ESCAPES;
      sw_debugger_type (self->debugger, sw_runner_get_source (self->runner)->kind, text);
      return;
    }
  show_text (self, self->form, g_strdup (text));

  g_autoptr (GBytes) bytes = sw_byte_text_dup_bytes (&self->reading);

  self->is_editing = TRUE;
  if (self->reading.error != NULL)
    sw_debugger_type (self->debugger, SW_INPUT_HEX, text);
  else
    set_bytes (self, bytes);
  self->is_editing = FALSE;
}

/* The bytes that a form would show. */
static GBytes *
dup_bytes_for (SwInputEditor *self, SwInputForm form, GError **error)
{
  const SwInputSource *source = sw_runner_get_source (self->runner);

  if (self->bytes != NULL)
    return g_bytes_ref (self->bytes);
  if (source->kind == SW_INPUT_TEXT)
    return form == SW_FORM_HEX ? sw_unescape (source->text, error)
                               : g_bytes_new (source->text, strlen (source->text));
  if (self->reading.error == NULL)
    return sw_byte_text_dup_bytes (&self->reading);
  g_propagate_error (error, g_error_copy (self->reading.error));
  return NULL;
}

gboolean
sw_input_editor_choose (SwInputEditor *self, SwInputForm form, GError **error)
{
  g_return_val_if_fail (sw_input_editor_has_forms (self), FALSE);

  if (form != self->form)
    {
      g_autoptr (GBytes) bytes = dup_bytes_for (self, form, error);
      g_autofree char *text = NULL;

      if (bytes == NULL
          || (form != SW_FORM_ESCAPES && (text = write_form (form, bytes, error)) == NULL))
        return FALSE;
      if (self->bytes == NULL)
        set_bytes (self, bytes);
    }
  sw_input_editor_prefer (self, form);
  return TRUE;
}

void
sw_input_editor_prefer (SwInputEditor *self, SwInputForm form)
{
  sw_input_editor_restore (self, form, self->uses_crlf);
  g_signal_emit_by_name (self, "chosen");
}

void
sw_input_editor_restore (SwInputEditor *self, SwInputForm choice, gboolean uses_crlf)
{
  self->choice = choice;
  self->uses_crlf = uses_crlf;
  on_input_changed (self);
}

void
sw_input_editor_set_line_ends (SwInputEditor *self, SwLineEnds ends)
{
  self->uses_crlf = ends == SW_LINE_ENDS_CRLF;
  if (self->line_ends == SW_LINE_ENDS_NONE || self->line_ends == ends)
    {
      g_signal_emit_by_name (self, "changed");
      return;
    }

  g_autoptr (GBytes) converted = sw_line_ends_convert (self->bytes, ends);
  set_bytes (self, converted);
}

gboolean
sw_input_editor_has_forms (SwInputEditor *self)
{
  return sw_runner_get_source (self->runner)->kind <= SW_INPUT_HEX;
}

SwInputForm
sw_input_editor_get_form (SwInputEditor *self)
{
  return self->form;
}

SwInputForm
sw_input_editor_get_choice (SwInputEditor *self)
{
  return self->choice;
}

const char *
sw_input_editor_get_notice (SwInputEditor *self)
{
  return self->too_long != NULL ? self->too_long->message : NULL;
}

const char *
sw_input_editor_get_text (SwInputEditor *self)
{
  return self->texts[self->form];
}

char *
sw_input_editor_dup_lines (SwInputEditor *self)
{
  return self->bytes != NULL ? write_form (SW_FORM_LINES, self->bytes, NULL) : NULL;
}

const SwByteText *
sw_input_editor_get_reading (SwInputEditor *self)
{
  return &self->reading;
}

SwLineEnds
sw_input_editor_get_line_ends (SwInputEditor *self)
{
  return self->line_ends;
}

gboolean
sw_input_editor_uses_crlf (SwInputEditor *self)
{
  return self->uses_crlf;
}

SwInputEditor *
sw_input_editor_new (SwRunner *runner, SwDebugger *debugger)
{
  SwInputEditor *self = g_object_new (SW_TYPE_INPUT_EDITOR, NULL);

  self->runner = g_object_ref (runner);
  self->debugger = g_object_ref (debugger);
  sw_listen (runner, "input-changed", on_input_changed, self);
  on_input_changed (self);
  return self;
}

static void
sw_input_editor_finalize (GObject *object)
{
  SwInputEditor *self = SW_INPUT_EDITOR (object);

  for (SwInputForm form = 0; form < SW_N_FORMS; form++)
    g_free (self->texts[form]);
  g_clear_pointer (&self->bytes, g_bytes_unref);
  sw_byte_text_clear (&self->reading);
  g_clear_error (&self->too_long);
  g_object_unref (self->debugger);
  g_object_unref (self->runner);
  G_OBJECT_CLASS (sw_input_editor_parent_class)->finalize (object);
}

static void
sw_input_editor_class_init (SwInputEditorClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_input_editor_finalize;
  sw_signal_new (class, "changed");
  sw_signal_new (class, "chosen");
}

static void
sw_input_editor_init (G_GNUC_UNUSED SwInputEditor *self)
{
}
