#include "engine/base/escape.h"
#include "engine/machine/describe.h"
#include "engine/run/answers-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define OPEN "?"
#define EVERY "*"
#define MAX_IDS_SHOWN 12
/* Larger than any input, and small enough to add to. */
#define MAX_OFFSET (G_GINT64_CONSTANT (1) << 38)

typedef struct
{
  char *id;
  GPtrArray *items; /* never empty */
} Answer;

struct SwAnswers
{
  GPtrArray *list; /* of Answer */
};

static void
answer_free (gpointer data)
{
  Answer *answer = data;

  g_free (answer->id);
  g_ptr_array_unref (answer->items);
  g_free (answer);
}

SwAnswers *
sw_answers_new (void)
{
  SwAnswers *answers = g_new (SwAnswers, 1);

  answers->list = g_ptr_array_new_with_free_func (answer_free);
  return answers;
}

void
sw_answers_free (SwAnswers *answers)
{
  if (answers != NULL)
    g_ptr_array_unref (answers->list);
  g_free (answers);
}

static Answer *
find (const SwAnswers *answers, const char *id)
{
  for (guint i = 0; answers != NULL && i < answers->list->len; i++)
    if (g_str_equal (((Answer *) answers->list->pdata[i])->id, id))
      return answers->list->pdata[i];
  return NULL;
}

static Answer *
add (SwAnswers *answers, const char *id)
{
  Answer *answer = g_new (Answer, 1);

  answer->id = g_strdup (id);
  answer->items = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (answers->list, answer);
  return answer;
}

static const char *
get_item (const Answer *answer, guint asking)
{
  return answer->items->pdata[MIN (asking, answer->items->len - 1)];
}

SwAnswers *
sw_answers_copy (const SwAnswers *answers)
{
  SwAnswers *copy = sw_answers_new ();

  for (guint i = 0; answers != NULL && i < answers->list->len; i++)
    {
      const Answer *answer = answers->list->pdata[i];
      GPtrArray *items = add (copy, answer->id)->items;

      for (guint j = 0; j < answer->items->len; j++)
        g_ptr_array_add (items, g_strdup (get_item (answer, j)));
    }
  return copy;
}

void
sw_answers_remove (SwAnswers *answers, const char *id)
{
  g_ptr_array_remove (answers->list, find (answers, id));
}

gboolean
sw_answers_assume (SwAnswers *answers, const char *assumption, GError **error)
{
  const char *equals = strrchr (assumption, '=');
  g_autofree char *id = g_strndup (assumption, equals != NULL ? (gsize) (equals - assumption) : 0);
  g_auto (GStrv) items = g_strsplit (equals != NULL ? equals + 1 : "", ",", -1);
  gboolean is_whole = *g_strstrip (id) != '\0' && items[0] != NULL;
  Answer *answer;

  for (guint i = 0; items[i] != NULL; i++)
    is_whole &= *g_strstrip (items[i]) != '\0';
  if (!is_whole)
    {
      g_autofree char *printable = sw_printable (assumption, -1);

      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                   _ ("“%s” does not have the form ID=ANSWER or ID=ANSWER,ANSWER"), printable);
      return FALSE;
    }
  sw_answers_remove (answers, id);
  answer = add (answers, id);
  for (guint i = 0; items[i] != NULL; i++)
    g_ptr_array_add (answer->items, g_strdup (items[i]));
  return TRUE;
}

void
sw_answers_set (SwAnswers *answers, const char *id, guint asking, const char *text, gboolean always)
{
  g_autofree char *copy = g_strdup (text != NULL ? text : OPEN);
  Answer *answer = find (answers, id);
  GPtrArray *items;

  if (answer == NULL)
    {
      answer = add (answers, id);
      g_ptr_array_add (answer->items, g_strdup (OPEN));
    }
  items = answer->items;
  while (items->len < asking + 2)
    g_ptr_array_add (items, g_strdup (get_item (answer, asking + 1)));
  g_free (items->pdata[asking]);
  items->pdata[asking] = g_steal_pointer (&copy);
  if (always)
    g_ptr_array_set_size (items, (int) asking + 1);
  while (items->len > 1
         && g_str_equal (get_item (answer, items->len - 1), get_item (answer, items->len - 2)))
    g_ptr_array_set_size (items, (int) items->len - 1);
  if (items->len == 1 && g_str_equal (get_item (answer, 0), OPEN))
    g_ptr_array_remove (answers->list, answer);
}

GStrv
sw_answers_list (const SwAnswers *answers)
{
  guint length = answers != NULL ? answers->list->len : 0;
  GStrv list = g_new0 (char *, length + 1);

  for (guint i = 0; i < length; i++)
    {
      const Answer *answer = answers->list->pdata[i];
      GString *text = g_string_new (answer->id);

      for (guint j = 0; j < answer->items->len; j++)
        g_string_append_printf (text, "%c%s", j == 0 ? '=' : ',', get_item (answer, j));
      list[i] = g_string_free (text, FALSE);
    }
  return list;
}

/* An answer that does not fit leaves the choice open. */
static SwReply
parse_reply (const SwMachine *machine, const SwChoice *choice, const char *text)
{
  const SwEntry *entry;
  SwReply reply = { SW_REPLY_OPEN, 0 };

  if (sw_choice_is_yes_or_no (choice))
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
  GString *id = g_string_new (NULL);

  if (choice->action != SW_NONE)
    sw_describe_action_id (id, effects->machine, choice->action);
  return g_string_free (id, FALSE);
}

GArray *
sw_answers_resolve (const SwAnswers *answers, const SwEffects *effects, guint32 index)
{
  const SwChoice *choice = &effects->choices[index];
  g_autofree char *action = dup_action_id (effects, choice);
  const Answer *found[] = { find (answers, choice->id), find (answers, action),
                            find (answers, EVERY) };
  GArray *replies = g_array_new (FALSE, FALSE, sizeof (SwReply));
  guint length = 1;

  for (gsize i = 0; i < G_N_ELEMENTS (found); i++)
    length = MAX (length, found[i] != NULL ? found[i]->items->len : 0);
  for (guint asking = 0; asking < length; asking++)
    {
      SwReply reply = { SW_REPLY_OPEN, 0 };

      for (gsize i = 0; i < G_N_ELEMENTS (found) && reply.kind == SW_REPLY_OPEN; i++)
        if (found[i] != NULL)
          reply = parse_reply (effects->machine, choice, get_item (found[i], asking));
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
    if (!choice->is_fallback && n_ids++ <= MAX_IDS_SHOWN)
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

static gboolean
fail_misfit (const SwChoice *choice, const char *item, GError **error)
{
  g_autofree char *printable = sw_printable (item, -1);

  if (choice->kind == SW_CHOICE_STATE)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                 _ ("the answer to %s is a state or an entry point, not “%s”"), choice->id,
                 printable);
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
check_answer (const Answer *answer, const SwEffects *effects, GError **error)
{
  static const SwChoice every = { .kind = SW_CHOICE_BRANCH, .id = EVERY };
  g_autoptr (GPtrArray) meant = g_ptr_array_new ();

  if (g_str_equal (answer->id, EVERY))
    g_ptr_array_add (meant, (gpointer) &every);
  for (const SwChoice *choice = effects->choices; choice->kind != SW_CHOICE_ENCODING; choice++)
    {
      g_autofree char *action = dup_action_id (effects, choice);

      if (g_str_equal (answer->id, choice->id) || g_str_equal (answer->id, action))
        g_ptr_array_add (meant, (gpointer) choice);
    }
  if (meant->len == 0)
    return fail_unknown_id (effects, answer->id, error);
  for (guint i = 0; i < answer->items->len; i++)
    {
      const char *item = get_item (answer, i);
      gboolean fits = g_str_equal (item, OPEN);

      for (guint j = 0; j < meant->len && !fits; j++)
        fits = parse_reply (effects->machine, meant->pdata[j], item).kind != SW_REPLY_OPEN;
      if (!fits)
        return fail_misfit (meant->pdata[0], item, error);
    }
  return TRUE;
}

gboolean
sw_answers_check (const SwAnswers *answers, const SwEffects *effects, GError **error)
{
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
  if (effects->choices[choice].kind == SW_CHOICE_STATE && value == (guint32) value)
    name = sw_machine_find_entry_name (effects->machine, (guint32) value);
  return name != NULL ? g_strdup (name) : g_strdup_printf ("%" G_GINT64_FORMAT, value);
}
