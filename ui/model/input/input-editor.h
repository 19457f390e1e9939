/* A typed input in three forms: one line with escapes, lines of raw text, and hex.
 *
 * The runner holds the input, always with escapes, and the other two forms are views of its bytes.
 * So cases, witnesses and stored state need not know them, and a change of form changes no input.
 * Only hex that cannot be read goes to the runner as it is, which then has no verdict.
 *
 * Signals:
 *   "changed"  the runner's input, the form or the line ends
 *   "chosen"   after that, if the user asked for a form */
#pragma once

#include "ui/model/bytes/lines-form.h"
#include "ui/model/run/debugger.h"

typedef enum
{
  SW_FORM_ESCAPES,
  SW_FORM_LINES,
  SW_FORM_HEX,
  SW_N_FORMS
} SwInputForm;

const char *sw_input_form_get_id (SwInputForm form);
/* SW_FORM_ESCAPES for NULL, or for an unknown one. */
SwInputForm sw_input_form_from_id (const char *id);

#define SW_TYPE_INPUT_EDITOR (sw_input_editor_get_type ())
G_DECLARE_FINAL_TYPE (SwInputEditor, sw_input_editor, SW, INPUT_EDITOR, GObject)

SwInputEditor *sw_input_editor_new (SwRunner *runner, SwDebugger *debugger);

/* FALSE for a list of keys, a file or a recording. */
gboolean sw_input_editor_has_forms (SwInputEditor *self);
/* The form on show. It is SW_FORM_ESCAPES for as long as the chosen one cannot hold the input. */
SwInputForm sw_input_editor_get_form (SwInputEditor *self);
SwInputForm sw_input_editor_get_choice (SwInputEditor *self);
/* Fails if the input is too long, or cannot be read. But a line with a wrong escape, such as
 * C:\dir, goes to SW_FORM_LINES as raw text. */
gboolean sw_input_editor_choose (SwInputEditor *self, SwInputForm form, GError **error);
/* Never fails: the form shows once it can hold the input. */
void sw_input_editor_prefer (SwInputEditor *self, SwInputForm form);
/* Sets what was remembered, and changes no input. */
void sw_input_editor_restore (SwInputEditor *self, SwInputForm choice, gboolean uses_crlf);
/* Says so if the input is too long for the chosen form; or NULL. */
const char *sw_input_editor_get_notice (SwInputEditor *self);

/* The text of the form on show, and what it says. Neither is for SW_FORM_ESCAPES. */
const char *sw_input_editor_get_text (SwInputEditor *self);
const SwByteText *sw_input_editor_get_reading (SwInputEditor *self);
/* The input as lines, whichever form is on show; NULL if they cannot hold it. The caller frees it.
 */
char *sw_input_editor_dup_lines (SwInputEditor *self);
/* The user has edited the form on show, whichever it is. */
void sw_input_editor_set_text (SwInputEditor *self, const char *text);

SwLineEnds sw_input_editor_get_line_ends (SwInputEditor *self);
/* For new lines. It follows the input whenever all its lines end alike. */
gboolean sw_input_editor_uses_crlf (SwInputEditor *self);
/* Also converts the lines that are there. */
void sw_input_editor_set_line_ends (SwInputEditor *self, SwLineEnds ends);
