#include "engine/base/escape.h"
#include "engine/run/answers-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static void
answer_free (gpointer data)
{
  SwAnswer *answer = data;

  g_free (answer->id);
  g_ptr_array_unref (answer->items);
  g_free (answer);
}

SwAnswers *
sw_answers_new (void)
{
  SwAnswers *answers = g_new0 (SwAnswers, 1);

  answers->list = g_ptr_array_new_with_free_func (answer_free);
  answers->values = g_ptr_array_new_with_free_func (g_free);
  return answers;
}

void
sw_answers_free (SwAnswers *answers)
{
  if (answers == NULL)
    return;
  g_ptr_array_unref (answers->list);
  g_ptr_array_unref (answers->values);
  g_free (answers);
}

SwAnswer *
sw_answers_find (const SwAnswers *answers, const char *id)
{
  for (guint i = 0; answers != NULL && i < answers->list->len; i++)
    if (g_str_equal (((SwAnswer *) answers->list->pdata[i])->id, id))
      return answers->list->pdata[i];
  return NULL;
}

static SwAnswer *
add (SwAnswers *answers, const char *id)
{
  SwAnswer *answer = g_new (SwAnswer, 1);

  answer->id = g_strdup (id);
  answer->items = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (answers->list, answer);
  return answer;
}

const char *
sw_answer_get_item (const SwAnswer *answer, guint asking)
{
  return answer->items->pdata[MIN (asking, answer->items->len - 1)];
}

SwAnswers *
sw_answers_copy (const SwAnswers *answers)
{
  SwAnswers *copy = sw_answers_new ();

  for (guint i = 0; answers != NULL && i < answers->list->len; i++)
    {
      const SwAnswer *answer = answers->list->pdata[i];
      GPtrArray *items = add (copy, answer->id)->items;

      for (guint j = 0; j < answer->items->len; j++)
        g_ptr_array_add (items, g_strdup (sw_answer_get_item (answer, j)));
    }
  for (guint i = 0; answers != NULL && i < answers->values->len; i++)
    g_ptr_array_add (copy->values, g_strdup (answers->values->pdata[i]));
  copy->assumes_ok = sw_answers_get_assume_ok (answers);
  return copy;
}

void
sw_answers_remove (SwAnswers *answers, const char *id)
{
  g_ptr_array_remove (answers->list, sw_answers_find (answers, id));
}

gboolean
sw_answers_assume (SwAnswers *answers, const char *assumption, GError **error)
{
  const char *equals = strrchr (assumption, '=');
  g_autofree char *id = g_strndup (assumption, equals != NULL ? (gsize) (equals - assumption) : 0);
  g_auto (GStrv) items = g_strsplit (equals != NULL ? equals + 1 : "", ",", -1);
  gboolean is_whole = *g_strstrip (id) != '\0' && items[0] != NULL;
  SwAnswer *answer;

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
  g_autofree char *copy = g_strdup (text != NULL ? text : SW_ANSWER_OPEN);
  SwAnswer *answer = sw_answers_find (answers, id);
  GPtrArray *items;

  if (answer == NULL)
    {
      answer = add (answers, id);
      g_ptr_array_add (answer->items, g_strdup (SW_ANSWER_OPEN));
    }
  items = answer->items;
  while (items->len < asking + 2)
    g_ptr_array_add (items, g_strdup (sw_answer_get_item (answer, asking + 1)));
  g_free (items->pdata[asking]);
  items->pdata[asking] = g_steal_pointer (&copy);
  if (always)
    g_ptr_array_set_size (items, (int) asking + 1);
  while (items->len > 1
         && g_str_equal (sw_answer_get_item (answer, items->len - 1),
                         sw_answer_get_item (answer, items->len - 2)))
    g_ptr_array_set_size (items, (int) items->len - 1);
  if (items->len == 1 && g_str_equal (sw_answer_get_item (answer, 0), SW_ANSWER_OPEN))
    g_ptr_array_remove (answers->list, answer);
}

GStrv
sw_answers_list (const SwAnswers *answers)
{
  guint length = answers != NULL ? answers->list->len : 0;
  GStrv list = g_new0 (char *, length + 1);

  for (guint i = 0; i < length; i++)
    {
      const SwAnswer *answer = answers->list->pdata[i];
      GString *text = g_string_new (answer->id);

      for (guint j = 0; j < answer->items->len; j++)
        g_string_append_printf (text, "%c%s", j == 0 ? '=' : ',', sw_answer_get_item (answer, j));
      list[i] = g_string_free (text, FALSE);
    }
  return list;
}

void
sw_answers_remove_value (SwAnswers *answers, const char *name)
{
  g_autofree char *prefix = g_strconcat (name, "=", NULL);

  for (guint i = answers->values->len; i-- > 0;)
    if (g_str_has_prefix (answers->values->pdata[i], prefix))
      g_ptr_array_remove_index (answers->values, i);
}

gboolean
sw_answers_set_value (SwAnswers *answers, const char *setting, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (setting, "=", 2);

  if (g_strv_length (parts) < 2 || *g_strstrip (parts[0]) == '\0' || *g_strstrip (parts[1]) == '\0')
    {
      g_autofree char *printable = sw_printable (setting, -1);

      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                   _ ("“%s” does not have the form NAME=VALUE"), printable);
      return FALSE;
    }
  sw_answers_remove_value (answers, parts[0]);
  g_ptr_array_add (answers->values, g_strjoinv ("=", parts));
  return TRUE;
}

GStrv
sw_answers_list_values (const SwAnswers *answers)
{
  guint length = answers != NULL ? answers->values->len : 0;
  GStrv list = g_new0 (char *, length + 1);

  for (guint i = 0; i < length; i++)
    list[i] = g_strdup (answers->values->pdata[i]);
  return list;
}

void
sw_answers_set_assume_ok (SwAnswers *answers, gboolean assumes_ok)
{
  answers->assumes_ok = assumes_ok;
}

gboolean
sw_answers_get_assume_ok (const SwAnswers *answers)
{
  return answers != NULL && answers->assumes_ok;
}

gboolean
sw_answers_add (SwAnswers *answers, const char *const *assumptions, const char *const *settings,
                GError **error)
{
  for (guint i = 0; assumptions != NULL && assumptions[i] != NULL; i++)
    if (!sw_answers_assume (answers, assumptions[i], error))
      return FALSE;
  for (guint i = 0; settings != NULL && settings[i] != NULL; i++)
    if (!sw_answers_set_value (answers, settings[i], error))
      return FALSE;
  return TRUE;
}
