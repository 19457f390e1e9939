/* The result of a comparison, in words. */
#include "engine/base/escape.h"
#include "engine/diff/diff.h"

#include <glib/gi18n-lib.h>

static char *
describe_verdicts (const SwChange *change, const char *const names[2])
{
  guint side = change->runs[1].verdict < change->runs[0].verdict;
  SwVerdict own = change->runs[side].verdict;
  SwVerdict other = change->runs[1 - side].verdict;
  const char *input = change->spelling.text;

  if (own == other)
    return g_strdup_printf (_ ("%s rejects “%s” at p = %lld, but %s at p = %lld."), names[0], input,
                            (long long) change->runs[0].end, names[1],
                            (long long) change->runs[1].end);
  if (other == SW_VERDICT_REJECTED)
    return g_strdup_printf (_ ("%s accepts “%s”, but %s rejects it."), names[side], input,
                            names[1 - side]);
  if (other == SW_VERDICT_INCOMPLETE)
    return g_strdup_printf (own == SW_VERDICT_ACCEPTED
                                ? _ ("%s accepts “%s”, but %s needs more input.")
                                : _ ("%s rejects “%s”, but %s needs more input."),
                            names[side], input, names[1 - side]);
  return g_strdup_printf (
      own == SW_VERDICT_ACCEPTED   ? _ ("%s accepts “%s”, but %s gets stuck on it.")
      : own == SW_VERDICT_REJECTED ? _ ("%s rejects “%s”, but %s gets stuck on it.")
                                   : _ ("%s needs more input after “%s”, but %s gets stuck on it."),
      names[side], input, names[1 - side]);
}

static char *
describe_actions (const SwChange *change, const char *const names[2])
{
  const char *input = change->spelling.text;

  if (change->runs[0].token_start != change->runs[1].token_start)
    return g_strdup_printf (
        _ ("On “%s”, the action at p = %u gets a token that starts at %lld in %s, but at %lld in "
           "%s."),
        input, change->parts_at, (long long) change->runs[0].token_start, names[0],
        (long long) change->runs[1].token_start, names[1]);
  if (change->runs[0].verdict == SW_VERDICT_ACCEPTED)
    return g_strdup_printf (_ ("%s and %s both accept “%s”, but their actions differ at p = %u."),
                            names[0], names[1], input, change->parts_at);
  if (change->runs[0].verdict == SW_VERDICT_REJECTED)
    return g_strdup_printf (_ ("%s and %s both reject “%s”, but their actions differ at p = %u."),
                            names[0], names[1], input, change->parts_at);
  return g_strdup_printf (_ ("Neither %s nor %s accepts “%s”, but their actions differ at p = %u."),
                          names[0], names[1], input, change->parts_at);
}

static char *
describe_code (const SwCodeChange *change, const char *const names[2])
{
  if (change->subject == SW_SUBJECT_ENTRY)
    return g_strdup_printf (_ ("%s has the entry point “%s”, but %s does not."),
                            names[change->owner], change->name, names[1 - change->owner]);
  if (change->definition)
    return g_strdup_printf (_ ("%s and %s differ in the definition of “%s”, which “%s” uses."),
                            names[0], names[1], change->definition, change->name);
  if (change->subject == SW_SUBJECT_FUNCTION)
    return g_strdup_printf (_ ("%s and %s differ in the function “%s”, which runs the machine."),
                            names[0], names[1], change->name);
  if (change->subject == SW_SUBJECT_ACTION)
    return g_strdup_printf (_ ("%s and %s differ in the code of the action “%s”."), names[0],
                            names[1], change->name);
  if (change->subject == SW_SUBJECT_CONDITION)
    return g_strdup_printf (_ ("%s and %s differ in the code of the condition “%s”."), names[0],
                            names[1], change->name);
  return g_strdup_printf (_ ("%s and %s differ in the statement “%s”."), names[0], names[1],
                          change->name);
}

static char *
describe_start (const SwChange *change)
{
  if (!change->runs[0].entry)
    return NULL;
  /* No entry point's name starts with a digit. */
  if (g_ascii_isdigit (*change->runs[0].entry))
    return g_strdup_printf (_ ("The runs start in states %s and %s, where host code can leave the "
                               "machines and enter them again."),
                            change->runs[0].entry, change->runs[1].entry);
  return g_strdup_printf (_ ("The runs start at the entry point “%s”."), change->runs[0].entry);
}

char *
sw_change_describe (const SwChange *change, const char *first_name, const char *second_name)
{
  const char *const names[] = { first_name, second_name };
  g_autofree char *kind = change->kind == SW_CHANGE_CODE      ? describe_code (&change->code, names)
                          : change->kind == SW_CHANGE_ACTIONS ? describe_actions (change, names)
                                                              : describe_verdicts (change, names);
  g_autofree char *start = describe_start (change);
  g_autoptr (GString) text = g_string_new (kind);

  for (guint side = 0; side < 2; side++)
    if (change->runs[side].recovery && change->runs[side].verdict == SW_VERDICT_ACCEPTED)
      {
        g_string_append_c (text, ' ');
        g_string_append_printf (text, _ ("%s meets an error on the way: %s."), names[side],
                                change->runs[side].recovery);
      }
  if (start)
    g_string_append_printf (text, " %s", start);
  if (change->resumes)
    g_string_append_printf (text, " %s", _ ("The runs go on after each fbreak."));
  return sw_printable (text->str, -1);
}

char *
sw_diff_describe (const SwDiff *diff, const char *first_name, const char *second_name)
{
  g_autofree char *text = NULL;

  if (diff->changes->len > 0)
    return sw_change_describe (diff->changes->pdata[0], first_name, second_name);
  text = g_strdup_printf (
      diff->kind != SW_DIFF_EQUAL
          ? _ ("No difference between %s and %s was found, but there may be one.")
      : diff->is_of_acceptance ? _ ("%s and %s accept the same inputs.")
                               : _ ("%s and %s accept the same inputs, with the same actions."),
      first_name, second_name);
  return sw_printable (text, -1);
}

char *
sw_change_dup_culprit (const SwChange *change)
{
  const SwCodeChange *code = &change->code;
  g_autofree char *text = NULL;

  if (!code->name && !change->rule)
    return NULL;
  if (!code->name)
    text = g_strdup_printf (change->exprs[0] || change->exprs[1] ? _ ("the rule “%s”")
                                                                 : _ ("the state “%s”"),
                            change->rule);
  else if (code->name[0] == '{' && g_str_has_suffix (code->name, "…}") && !code->definition)
    text = g_strdup (_ ("an action’s code"));
  else if (code->definition && code->n_others > 0)
    text = g_strdup_printf (ngettext ("“%s”, which “%s” and %u other action use",
                                      "“%s”, which “%s” and %u other actions use", code->n_others),
                            code->definition, code->name, code->n_others);
  else if (code->definition)
    text = g_strdup_printf (_ ("“%s”, which “%s” uses"), code->definition, code->name);
  else
    text = g_strdup_printf (code->subject == SW_SUBJECT_ACTION      ? _ ("the action “%s”")
                            : code->subject == SW_SUBJECT_CONDITION ? _ ("the condition “%s”")
                            : code->subject == SW_SUBJECT_STATEMENT ? _ ("the statement “%s”")
                            : code->subject == SW_SUBJECT_ENTRY
                                ? _ ("the entry point “%s”")
                                : _ ("the function “%s”, which runs the machine"),
                            code->name);
  return sw_printable (text, -1);
}

/* A run that an error action took on is never called accepted without a word about that. */
static char *
dup_heading_of_runs (const SwChange *change)
{
  const SwChangeRun *runs = change->runs;
  const char *input = change->spelling.text;

  if (change->kind == SW_CHANGE_NOW_ACCEPTED)
    return g_strdup_printf (runs[1].recovery ? _ ("Now accepted, but only after an error: “%s”")
                                             : _ ("Now accepted: “%s”"),
                            input);
  if (change->kind == SW_CHANGE_NOW_REJECTED)
    return g_strdup_printf (runs[0].recovery ? _ ("No longer accepted after an error: “%s”")
                            : runs[1].verdict == SW_VERDICT_REJECTED
                                ? _ ("Now rejected: “%s”")
                                : _ ("No longer accepted: “%s”"),
                            input);
  if (change->kind == SW_CHANGE_FAILURE)
    return g_strdup_printf (_ ("Fails in another way: “%s”"), input);
  if (change->kind == SW_CHANGE_CODE)
    return g_strdup_printf (_ ("Other code runs on “%s”"), input);
  if (runs[0].verdict == SW_VERDICT_ACCEPTED && !runs[0].recovery != !runs[1].recovery)
    return g_strdup_printf (
        runs[0].recovery ? _ ("No longer an error: “%s”") : _ ("Now an error: “%s”"), input);
  return g_strdup_printf (_ ("Other actions on “%s”"), input);
}

char *
sw_change_dup_heading (const SwChange *change)
{
  g_autofree char *text = NULL;

  if (change->runs[0].witness)
    text = dup_heading_of_runs (change);
  else if (change->code.subject == SW_SUBJECT_ENTRY)
    text = g_strdup (change->code.owner == 0 ? _ ("Removed") : _ ("Added"));
  else
    text = g_strdup (_ ("Other code"));
  return sw_printable (text, -1);
}

char *
sw_change_dup_title (const SwChange *change)
{
  g_autofree char *heading = sw_change_dup_heading (change);
  g_autofree char *culprit = sw_change_dup_culprit (change);

  if (!culprit)
    return g_steal_pointer (&heading);
  if (change->code.subject == SW_SUBJECT_ENTRY)
    return g_strdup_printf (_ ("%s: %s"), heading, culprit);
  /* Translators: as in: Now rejected: “11x”, in the rule “cut” */
  return g_strdup_printf (_ ("%s, in %s"), heading, culprit);
}
