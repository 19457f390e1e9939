/* The actions that answer choices and set values. An answer names a choice by its id, and by its
 * `asking`: which of the times that the run meets the choice.
 *
 * An answer to a question holds only where the code does not decide, so that it stays harmless when
 * the input changes. To override the code is a command of its own. */
#include "ui/model/actions/actions.h"
#include "ui/model/base/action-map.h"

static SwAnswers *
copy_answers (SwWorkspace *workspace)
{
  return sw_answers_copy (sw_runner_get_answers (workspace->runner));
}

/* Tells the user if they do not fit the machine. */
static gboolean
check (SwWorkspace *workspace, const SwAnswers *answers)
{
  g_autoptr (GError) error = NULL;

  if (sw_answers_check (answers, sw_runner_get_effects (workspace->runner), &error))
    return TRUE;
  sw_workspace_show_message (workspace, "%s", error->message);
  return FALSE;
}

static gboolean
set_answer (SwWorkspace *workspace, const char *id, guint asking, const char *text,
            gboolean overrides, gboolean always)
{
  g_autoptr (SwAnswers) answers = copy_answers (workspace);
  g_autoptr (SwAnswers) alone = sw_answers_new ();
  g_autofree char *item = g_strconcat (overrides ? "" : SW_WHERE_UNKNOWN, text, NULL);

  sw_answers_set (alone, id, 0, text, TRUE);
  if (!check (workspace, alone))
    return FALSE;
  sw_answers_set (answers, id, asking, item, always);
  sw_runner_set_answers (workspace->runner, answers);
  return TRUE;
}

/* The parameter holds the choice's id, the asking, the answer, and whether it holds always. */
static void
answer (SwWorkspace *workspace, GVariant *parameter)
{
  const char *id;
  const char *text;
  guint asking;
  gboolean always;

  g_variant_get (parameter, "(&su&sb)", &id, &asking, &text, &always);
  if (set_answer (workspace, id, asking, text, FALSE, always))
    sw_debugger_proceed (workspace->debugger);
}

/* The same for a step that has been taken. The last item says whether it overrides the code. */
static void
change_answer (SwWorkspace *workspace, GVariant *parameter)
{
  const char *id;
  const char *text;
  guint asking;
  gboolean overrides;

  g_variant_get (parameter, "(&su&sb)", &id, &asking, &text, &overrides);
  set_answer (workspace, id, asking, text, overrides, FALSE);
}

/* The parameter holds the choice's id and the asking. */
static void
ask_again (SwWorkspace *workspace, GVariant *parameter)
{
  g_autoptr (SwAnswers) answers = copy_answers (workspace);
  const char *id;
  guint asking;

  g_variant_get (parameter, "(&su)", &id, &asking);
  sw_answers_set (answers, id, asking, NULL, FALSE);
  sw_runner_set_answers (workspace->runner, answers);
}

static void
forget_answer (SwWorkspace *workspace, GVariant *id)
{
  g_autoptr (SwAnswers) answers = copy_answers (workspace);

  sw_answers_remove (answers, g_variant_get_string (id, NULL));
  sw_runner_set_answers (workspace->runner, answers);
}

static void
assume (SwWorkspace *workspace, GVariant *assumption)
{
  SwDebugger *debugger = workspace->debugger;
  gboolean was_at_end = sw_debugger_is_at_end (debugger);
  g_autoptr (SwAnswers) answers = copy_answers (workspace);
  g_autoptr (GError) error = NULL;

  if (!sw_answers_assume (answers, g_variant_get_string (assumption, NULL), &error))
    {
      sw_workspace_show_message (workspace, "%s", error->message);
      return;
    }
  sw_runner_set_answers (workspace->runner, answers);
  if (was_at_end)
    sw_debugger_seek (debugger, SW_END_POSITION);
}

/* Whether the input can pass is seen at the end of the run. */
static void
assume_ok (SwWorkspace *workspace, GVariant *state)
{
  g_autoptr (SwAnswers) answers = copy_answers (workspace);

  sw_answers_set_assume_ok (answers, g_variant_get_boolean (state));
  sw_runner_set_answers (workspace->runner, answers);
  sw_debugger_seek (workspace->debugger, SW_END_POSITION);
}

/* The parameter holds the name, the value, and whether a step is waiting for it. */
static void
set_value (SwWorkspace *workspace, GVariant *parameter)
{
  g_autoptr (SwAnswers) answers = copy_answers (workspace);
  g_autoptr (SwAnswers) alone = sw_answers_new ();
  g_autoptr (GError) error = NULL;
  const char *name;
  const char *text;
  gboolean goes_on;

  g_variant_get (parameter, "(&s&sb)", &name, &text, &goes_on);

  g_autofree char *setting = g_strconcat (name, "=", text, NULL);
  if (!sw_answers_set_value (alone, setting, &error))
    sw_workspace_show_message (workspace, "%s", error->message);
  if (error != NULL || !check (workspace, alone))
    return;
  sw_answers_set_value (answers, setting, NULL);
  sw_runner_set_answers (workspace->runner, answers);
  if (goes_on)
    sw_debugger_proceed (workspace->debugger);
}

static void
forget_value (SwWorkspace *workspace, GVariant *name)
{
  g_autoptr (SwAnswers) answers = copy_answers (workspace);

  sw_answers_remove_value (answers, g_variant_get_string (name, NULL));
  sw_runner_set_answers (workspace->runner, answers);
}

void
sw_answer_actions_add (GActionMap *map, SwWorkspace *workspace)
{
  static const SwActionEntry entries[] = {
    { SW_ACTION ("answer", answer), .parameter_type = "(susb)" },
    { SW_ACTION ("change-answer", change_answer), .parameter_type = "(susb)" },
    { SW_ACTION ("ask-again", ask_again), .parameter_type = "(su)" },
    { SW_ACTION ("forget-answer", forget_answer), .parameter_type = "s" },
    { SW_ACTION ("assume", assume), .parameter_type = "s" },
    { SW_ACTION ("assume-ok", assume_ok), .state = "false" },
    { SW_ACTION ("set-value", set_value), .parameter_type = "(ssb)" },
    { SW_ACTION ("forget-value", forget_value), .parameter_type = "s" },
  };

  sw_actions_add (map, entries, G_N_ELEMENTS (entries), workspace);
}
