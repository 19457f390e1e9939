/* What the user's answers mean for the choices of one machine. */
#include "engine/base/escape.h"
#include "engine/machine/describe.h"
#include "engine/run/answers-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define EVERY "*"
#define MAX_IDS_SHOWN 12
/* Larger than any input, and small enough to add to. */
#define MAX_OFFSET (G_GINT64_CONSTANT (1) << 38)

/* A comma separates answers, so a label that has one is given without it. */
static char *
dup_option (const char *option)
{
  GString *text = g_string_new (option);

  g_string_replace (text, "','", "'\\x2c'", 0);
  g_string_replace (text, "'='", "'\\x3d'", 0);
  return g_strdelimit (g_string_free (text, FALSE), ",=", '_');
}

/* An answer that does not fit leaves the choice open. */
static SwReply
parse_reply (const SwMachine *machine, const SwChoice *choice, const char *text)
{
  const SwEntry *entry;
  SwReply reply = { SW_REPLY_OPEN, .is_where_unknown = g_str_has_prefix (text, SW_WHERE_UNKNOWN) };

  text += reply.is_where_unknown ? strlen (SW_WHERE_UNKNOWN) : 0;
  if (choice->kind == SW_CHOICE_CASE)
    for (; choice->options[reply.value] != NULL; reply.value++)
      {
        g_autofree char *option = dup_option (choice->options[reply.value]);

        if (g_str_equal (text, option))
          return (SwReply){ SW_REPLY_VALUE, reply.value, reply.is_where_unknown };
      }
  else if (sw_choice_is_yes_or_no (choice))
    {
      reply.value = g_ascii_strcasecmp (text, "yes") == 0;
      if (reply.value || g_ascii_strcasecmp (text, "no") == 0)
        reply.kind = SW_REPLY_VALUE;
    }
  else if (choice->kind == SW_CHOICE_STATE)
    {
      entry = sw_machine_find_entry (machine, text);
      reply.value = entry != NULL ? entry->state : sw_machine_find_state (machine, text);
      if (reply.value != SW_NONE)
        reply.kind = SW_REPLY_VALUE;
    }
  else if (choice->kind == SW_CHOICE_OFFSET
           && g_ascii_string_to_signed (text, 10, -MAX_OFFSET, MAX_OFFSET, &reply.value, NULL))
    reply.kind = g_ascii_isdigit (text[0]) ? SW_REPLY_VALUE : SW_REPLY_RELATIVE;
  return reply;
}

static char *
dup_action_id (const SwEffects *effects, const SwChoice *choice)
{
  return choice->action != SW_NONE
             ? sw_dup_description (sw_describe_action_id, effects->machine, choice->action)
             : g_strdup ("");
}

typedef enum
{
  BY_ID,
  BY_ALIAS,
  BY_ACTION,
  BY_EVERY,
  N_SOURCES
} Source;

/* What an answer means for a choice, by the id that it was given under. An action's id and "*" say
 * whether control statements run. Of the extra choices, which only a run asks, they answer just the
 * yes-or-no ones, only with no, and only where the code does not decide. */
static SwReply
interpret (const SwChoice *choice, Source source, SwReply reply)
{
  if (reply.kind == SW_REPLY_OPEN || source == BY_ID)
    return reply;
  if (source == BY_ALIAS ? choice->alias_kind == SW_ALIAS_OPPOSITE : choice->is_inverted)
    reply.value = !reply.value;
  else if (source == BY_ALIAS && choice->alias_kind == SW_ALIAS_NO)
    reply.value = FALSE;
  if (source > BY_ALIAS && choice->is_extra && !choice->is_override)
    return (SwReply){ choice->kind == SW_CHOICE_BRANCH && !reply.value ? reply.kind : SW_REPLY_OPEN,
                      .is_where_unknown = TRUE };
  return reply;
}

GArray *
sw_answers_resolve (const SwAnswers *answers, const SwEffects *effects, guint32 index)
{
  const SwChoice *choice = &effects->choices[index];
  g_autofree char *action = dup_action_id (effects, choice);
  const SwAnswer *found[N_SOURCES] = {
    sw_answers_find (answers, choice->id),
    choice->alias != NULL ? sw_answers_find (answers, choice->alias) : NULL,
    sw_answers_find (answers, action),
    sw_answers_find (answers, EVERY),
  };
  GArray *replies = g_array_new (FALSE, FALSE, sizeof (SwReply));
  guint length = 1;

  for (Source source = 0; source < N_SOURCES; source++)
    length = MAX (length, found[source] != NULL ? found[source]->items->len : 0);
  for (guint asking = 0; asking < length; asking++)
    {
      SwReply reply = { .kind = SW_REPLY_OPEN };

      for (Source source = 0; source < N_SOURCES && reply.kind == SW_REPLY_OPEN; source++)
        if (found[source] != NULL)
          reply = interpret (
              choice, source,
              parse_reply (effects->machine, choice, sw_answer_get_item (found[source], asking)));
      g_array_append_val (replies, reply);
    }
  return replies;
}

static gboolean
fail_unknown_id (const SwEffects *effects, const char *id, GError **error)
{
  g_autofree char *printable = sw_printable (id, -1);
  g_autoptr (GString) ids = g_string_new (NULL);
  guint n_ids = 0;

  for (const SwChoice *choice = effects->choices; choice->kind != SW_CHOICE_ENCODING; choice++)
    if ((!choice->is_fallback
         || (choice->is_extra && !choice->is_override && choice->action != SW_NONE))
        && n_ids++ <= MAX_IDS_SHOWN)
      g_string_append_printf (ids, "%s%s", n_ids > 1 ? ", " : "",
                              n_ids > MAX_IDS_SHOWN ? "…" : choice->id);
  if (n_ids == 0)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                 _ ("there is no choice “%s”; this machine has none"), printable);
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                 _ ("there is no choice “%s”; the choices are %s"), printable, ids->str);
  return FALSE;
}

char *
sw_choice_dup_options (const SwChoice *choice)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; choice->options[i] != NULL; i++)
    {
      g_autofree char *option = dup_option (choice->options[i]);

      g_string_append_printf (list, "%s%s", i > 0 ? ", " : "", option);
    }
  return g_string_free (list, FALSE);
}

static gboolean
fail_misfit (const SwChoice *choice, const char *item, GError **error)
{
  g_autofree char *printable = sw_printable (item, -1);

  if (choice->kind == SW_CHOICE_STATE)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                 _ ("the answer to %s is a state or an entry point, not “%s”"), choice->id,
                 printable);
  else if (choice->kind == SW_CHOICE_CASE)
    {
      g_autofree char *options = sw_choice_dup_options (choice);

      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                   _ ("the answer to %s is one of %s, not “%s”"), choice->id, options, printable);
    }
  else if (choice->kind == SW_CHOICE_OFFSET)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                 _ ("the answer to %s is an offset such as 12 or +3, not “%s”"), choice->id,
                 printable);
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                 _ ("the answer to %s is yes or no, not “%s”"), choice->id, printable);
  return FALSE;
}

/* Each item must fit one of the choices that the id stands for. */
static gboolean
check_answer (const SwAnswer *answer, const SwEffects *effects, GError **error)
{
  static const SwChoice every = { .kind = SW_CHOICE_BRANCH, .id = EVERY };
  g_autoptr (GPtrArray) meant = g_ptr_array_new ();

  if (g_str_equal (answer->id, EVERY))
    g_ptr_array_add (meant, (gpointer) &every);
  for (const SwChoice *choice = effects->choices; choice->kind != SW_CHOICE_ENCODING; choice++)
    {
      g_autofree char *action = dup_action_id (effects, choice);

      if (g_str_equal (answer->id, choice->id) || g_str_equal (answer->id, action)
          || g_strcmp0 (answer->id, choice->alias) == 0)
        g_ptr_array_add (meant, (gpointer) choice);
    }
  if (meant->len == 0)
    return fail_unknown_id (effects, answer->id, error);
  for (guint i = 0; i < answer->items->len; i++)
    {
      const char *item = sw_answer_get_item (answer, i);
      gboolean fits = g_str_equal (item, SW_ANSWER_OPEN);

      for (guint j = 0; j < meant->len && !fits; j++)
        fits = parse_reply (effects->machine, meant->pdata[j], item).kind != SW_REPLY_OPEN;
      if (!fits)
        return fail_misfit (meant->pdata[0], item, error);
    }
  return TRUE;
}

gboolean
sw_answers_apply_values (const SwAnswers *answers, SwEvaluator *evaluator, GError **error)
{
  gboolean is_whole = TRUE;

  for (guint i = 0; answers != NULL && i < answers->values->len; i++)
    {
      g_auto (GStrv) parts = g_strsplit (answers->values->pdata[i], "=", 2);
      g_autofree char *name = sw_printable (parts[0], -1);
      g_autofree char *value = sw_printable (parts[1], -1);
      gboolean is_named = evaluator != NULL && sw_evaluator_knows_name (evaluator, parts[0]);

      if (is_named && sw_evaluator_set (evaluator, parts[0], parts[1]))
        continue;
      if (is_whole && is_named)
        g_set_error (
            error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
            _ ("the value of %s is a number, a literal, true, false, nil or a constant, not “%s”"),
            name, value);
      else if (is_whole)
        g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                     _ ("the host code has no variable or call “%s”"), name);
      is_whole = FALSE;
    }
  return is_whole;
}

gboolean
sw_answers_check (const SwAnswers *answers, const SwEffects *effects, GError **error)
{
  g_autoptr (SwEvaluator) evaluator =
      effects->runtime != NULL ? sw_evaluator_new (effects->runtime) : NULL;

  if (!sw_answers_apply_values (answers, evaluator, error))
    return FALSE;
  for (guint i = 0; answers != NULL && i < answers->list->len; i++)
    if (!check_answer (answers->list->pdata[i], effects, error))
      return FALSE;
  return TRUE;
}

char *
sw_answer_to_string (const SwEffects *effects, guint32 choice, gint64 value)
{
  const char *name = NULL;

  if (sw_choice_is_yes_or_no (&effects->choices[choice]))
    return g_strdup (value ? "yes" : "no");
  if (effects->choices[choice].kind == SW_CHOICE_CASE)
    return dup_option (effects->choices[choice].options[value]);
  if (effects->choices[choice].kind == SW_CHOICE_STATE && value == (guint32) value)
    name = sw_machine_find_entry_name (effects->machine, (guint32) value);
  return name != NULL ? g_strdup (name) : g_strdup_printf ("%" G_GINT64_FORMAT, value);
}
