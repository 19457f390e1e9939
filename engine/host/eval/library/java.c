/* What is known of Java's standard library, and of C#'s where it is alike. */
#include "engine/host/eval/evaluator-private.h"

static gboolean
call_method (SwEvaluator *self, const SwCall *call, SwValue *result)
{
  const SwValue *receiver = &call->receiver.value;
  gboolean is_string =
      receiver->kind == SW_VALUE_SLICE && sw_host_type_is (receiver->type, SW_TYPE_STRING);

  if (sw_eval_call_container (self, call, result))
    return TRUE;
  if (is_string && call->n_arguments == 1 && g_str_equal (call->name, "charAt"))
    {
      SwValue address = sw_eval_locate_item (self, &call->receiver, call->arguments[0].value);

      *result = sw_eval_cast (self, sw_eval_load (self, &address), sw_host_type_integer (16, TRUE));
    }
  else if (is_string && call->n_arguments == 1 && g_str_equal (call->name, "equals"))
    *result = sw_eval_slices_equal (self, receiver, &call->arguments[0].value);
  else
    return is_string || sw_word_is (call->name, "print println printf toString");
  return TRUE;
}

/* For a printable character of ASCII. */
static gboolean
classify (const char *method, char c, SwValue *result)
{
  static const struct
  {
    const char *name;
    guint16 mask;
  } classes[] = {
    { "isDigit", G_ASCII_DIGIT },         { "isLetter", G_ASCII_ALPHA },
    { "isLetterOrDigit", G_ASCII_ALNUM }, { "isLowerCase", G_ASCII_LOWER },
    { "isUpperCase", G_ASCII_UPPER },     { "isWhitespace", G_ASCII_SPACE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (classes); i++)
    if (g_str_equal (method, classes[i].name))
      {
        *result = sw_value_boolean ((g_ascii_table[(guchar) c] & classes[i].mask) != 0);
        return TRUE;
      }
  return FALSE;
}

gboolean
sw_eval_call_java_library (SwEvaluator *self, const SwCall *call, SwValue *result)
{
  const SwValue *first = &call->arguments[0].value;

  *result = sw_value_unknown (NULL);
  if (call->n_arguments > 2 && sw_word_is (call->name, "System.arraycopy getChars"))
    {
      sw_eval_write_input (self, &call->arguments[2].value);
      return FALSE;
    }
  if (call->n_arguments > 0 && sw_word_is (call->name, "Arrays.fill Arrays.sort"))
    sw_eval_write_input (self, first);
  if (call->receiver.node != NULL)
    return call_method (self, call, result);
  if (sw_word_is (call->name, "System.exit Environment.Exit"))
    sw_eval_throw (self, FALSE);
  else if (call->n_arguments == 2 && sw_word_is (call->name, "Math.min Math.max Math.Min Math.Max"))
    *result = sw_eval_choose_extreme (self, *first, call->arguments[1].value,
                                      g_str_has_suffix (call->name, "x"));
  else if (call->n_arguments == 1 && g_str_has_prefix (call->name, "Character.")
           && sw_value_is_number (first) && first->number >= ' ' && first->number <= '~')
    return classify (call->name + strlen ("Character."), (char) first->number, result);
  else if (call->n_arguments == 1 && sw_word_is (call->name, "Math.abs Math.Abs"))
    *result = sw_eval_choose_extreme (
        self, *first, sw_value_negate (self->host, SW_OPERATOR_SUBTRACT, *first), TRUE);
  else
    return FALSE;
  return TRUE;
}
