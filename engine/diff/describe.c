/* The result of a comparison, in words. */
#include "engine/base/escape.h"
#include "engine/diff/diff.h"

#include <glib/gi18n-lib.h>

static char *
describe_verdicts (const SwDiff *diff, const char *const names[2])
{
  guint side = diff->verdicts[1] < diff->verdicts[0];
  SwVerdict own = diff->verdicts[side];
  SwVerdict other = diff->verdicts[1 - side];
  const char *input = diff->spelling.text;

  if (own == other)
    return g_strdup_printf (_ ("%s rejects “%s” at p = %lld, but %s at p = %lld."), names[0], input,
                            (long long) diff->ends[0], names[1], (long long) diff->ends[1]);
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
describe_actions (const SwDiff *diff, const char *const names[2])
{
  const char *input = diff->spelling.text;

  if (diff->token_starts[0] != diff->token_starts[1])
    return g_strdup_printf (
        _ ("On “%s”, the action at p = %u gets a token that starts at %lld in %s, but at %lld in "
           "%s."),
        input, diff->parts_at, (long long) diff->token_starts[0], names[0],
        (long long) diff->token_starts[1], names[1]);
  if (diff->verdicts[0] == SW_VERDICT_ACCEPTED)
    return g_strdup_printf (_ ("%s and %s both accept “%s”, but their actions differ at p = %u."),
                            names[0], names[1], input, diff->parts_at);
  if (diff->verdicts[0] == SW_VERDICT_REJECTED)
    return g_strdup_printf (_ ("%s and %s both reject “%s”, but their actions differ at p = %u."),
                            names[0], names[1], input, diff->parts_at);
  return g_strdup_printf (_ ("Neither %s nor %s accepts “%s”, but their actions differ at p = %u."),
                          names[0], names[1], input, diff->parts_at);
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
describe_kind (const SwDiff *diff, const char *const names[2])
{
  switch (diff->kind)
    {
    case SW_DIFF_VERDICT:
      return describe_verdicts (diff, names);
    case SW_DIFF_ACTIONS:
      return describe_actions (diff, names);
    case SW_DIFF_CODE:
      return describe_code (&diff->change, names);
    case SW_DIFF_EQUAL:
      return g_strdup_printf (_ ("%s and %s accept the same inputs, with the same actions."),
                              names[0], names[1]);
    default:
      return g_strdup_printf (
          _ ("No difference between %s and %s was found, but there may be one."), names[0],
          names[1]);
    }
}

static char *
describe_start (const SwDiff *diff)
{
  if (!diff->entries[0])
    return NULL;
  /* No entry point's name starts with a digit. */
  if (g_ascii_isdigit (*diff->entries[0]))
    return g_strdup_printf (_ ("The runs start in states %s and %s, where host code can leave the "
                               "machines and enter them again."),
                            diff->entries[0], diff->entries[1]);
  return g_strdup_printf (_ ("The runs start at the entry point “%s”."), diff->entries[0]);
}

char *
sw_diff_describe (const SwDiff *diff, const char *first_name, const char *second_name)
{
  g_autofree char *kind = describe_kind (diff, (const char *const[]){ first_name, second_name });
  g_autofree char *start = describe_start (diff);
  g_autoptr (GString) text = g_string_new (kind);

  if (start)
    g_string_append_printf (text, " %s", start);
  if (diff->witnesses[0] && diff->resumes)
    g_string_append_printf (text, " %s", _ ("The runs go on after each fbreak."));
  return sw_printable (text->str, -1);
}
