/* The values that the user gives to variables and calls. */
#include "engine/host/eval/evaluator-private.h"
#include "engine/host/syntax/parser.h"

/* One spelling for a.b, a->b, @b, self.b and this->b, with no white space. */
static char *
dup_plain (const char *name)
{
  static const char *const replacements[][2] = {
    { " ", "" }, { "->", "." }, { "@", "" }, { "()", "" }
  };
  GString *plain = g_string_new (name);

  for (gsize i = 0; i < G_N_ELEMENTS (replacements); i++)
    g_string_replace (plain, replacements[i][0], replacements[i][1], 0);
  if (g_str_has_prefix (plain->str, "self.") || g_str_has_prefix (plain->str, "this."))
    g_string_erase (plain, 0, 5);
  return g_string_free (plain, FALSE);
}

/* The last parts of a path are enough, and a function's name stands for every call of it. */
static gboolean
has_name (const SwHostCell *cell, const char *name, SwHost host)
{
  g_autoptr (GString) own = g_string_new (NULL);
  g_autofree char *wanted = dup_plain (name);
  g_autofree char *plain = NULL;
  gsize length = strlen (wanted);

  sw_host_cell_describe (own, cell, host);
  plain = dup_plain (own->str);
  if (cell->kind == SW_CELL_CALL && strchr (wanted, '(') == NULL && g_str_has_suffix (plain, ")"))
    plain[strcspn (plain, "(")] = '\0';
  return length > 0 && g_str_has_suffix (plain, wanted)
         && (strlen (plain) == length || plain[strlen (plain) - length - 1] == '.');
}

gboolean
sw_evaluator_knows_name (SwEvaluator *self, const char *name)
{
  g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&self->program->lock);
  g_autofree char *plain = dup_plain (name);
  g_autofree char *field = NULL;
  const char *last;

  plain[strcspn (plain, "([")] = '\0';
  last = plain + strlen (plain);
  while (last > plain && strchr (".:*", last[-1]) == NULL)
    last--;
  field = g_strconcat ("@", last, NULL);
  return g_hash_table_contains (self->program->strings.texts, last)
         || g_hash_table_contains (self->program->strings.texts, field);
}

static SwValue
parse_value (SwEvaluator *self, const char *text)
{
  g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&self->program->lock);
  g_auto (SwLexemeVector) lexemes = { 0 };
  SwHostParser parser = { self->program, self->host, .function = self->program->exec.function };
  SwSource *source;
  SwHostNode *node;

  if (sw_word_is (text, "true yes false no"))
    return sw_value_boolean (sw_word_is (text, "true yes"));
  if (sw_word_is (text, "nil null NULL nullptr"))
    return sw_value_nil ();
  g_ptr_array_add (self->program->texts, source = sw_source_new ("", text, strlen (text)));
  sw_lex (&self->program->strings, self->host, &(SwCode){ .span = { source, 0, source->length } },
          &lexemes);
  if (lexemes.length == 0)
    return sw_value_unknown (NULL);
  node = sw_host_parse_whole_expression (&parser, sw_lexemes_keep (self->program->arena, &lexemes));
  return sw_host_node_is_pure (node) ? sw_evaluate_constant (self, node) : sw_value_unknown (NULL);
}

gboolean
sw_evaluator_set (SwEvaluator *self, const char *name, const char *text)
{
  SwValue value = parse_value (self, text);

  if (value.kind == SW_VALUE_UNKNOWN)
    return FALSE;
  if (self->settings == NULL)
    {
      self->settings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
      self->cell_settings = g_hash_table_new (NULL, NULL);
    }
  g_hash_table_remove_all (self->cell_settings);
  g_hash_table_insert (self->settings, g_strdup (name), g_memdup2 (&value, sizeof value));
  return TRUE;
}

/* Of several names that fit, the longest. */
static const SwValue *
find_setting (SwEvaluator *self, SwHostCell *cell)
{
  gpointer found = NULL, name, value;
  GHashTableIter iter;
  gsize longest = 0;

  if (g_hash_table_lookup_extended (self->cell_settings, cell, NULL, &found))
    return found;
  g_hash_table_iter_init (&iter, self->settings);
  while ((cell->kind == SW_CELL_CALL || sw_runtime_is_shown (self->runtime, cell))
         && g_hash_table_iter_next (&iter, &name, &value))
    if (strlen (name) > longest && has_name (cell, name, self->host))
      found = value, longest = strlen (name);
  g_hash_table_insert (self->cell_settings, cell, found);
  return found;
}

gboolean
sw_eval_apply_setting (SwEvaluator *self, SwHostCell *cell, SwValue *value)
{
  const SwValue *setting = self->settings != NULL ? find_setting (self, cell) : NULL;
  gboolean is_pointer = cell->type != NULL && cell->type->kind >= SW_TYPE_POINTER;

  if (setting == NULL)
    return FALSE;
  self->has_used_setting = TRUE;
  *value = *setting;
  /* Of a pointer, a number says only whether it is null. */
  if (is_pointer && (value->kind == SW_VALUE_INTEGER || value->kind == SW_VALUE_BOOLEAN))
    *value = value->number == 0
                 ? sw_value_nil ()
                 : sw_eval_follow (self, &(SwValue){ SW_VALUE_UNKNOWN, SW_VALUE_IS_COPY, cell->type,
                                                     .cell = cell });
  else if (cell->type != NULL)
    *value = sw_eval_cast (self, *value, cell->type);
  return TRUE;
}

static gboolean
is_not_set (SwHostCell *cell, SwValue *value, gpointer user_data)
{
  if (value->kind != SW_VALUE_ZERO && find_setting (user_data, cell) != NULL)
    *value = sw_value_unknown (NULL);
  return TRUE;
}

SwVariables *
sw_evaluator_start (SwEvaluator *self)
{
  SwVariables *variables;

  if (self->settings == NULL)
    return sw_variables_ref (self->runtime->start);
  variables = sw_evaluate_prologue (self);
  sw_eval_drop_machine (self, &variables);
  return variables;
}

void
sw_eval_open_settings (SwEvaluator *self, SwVariables **variables)
{
  if (self->settings != NULL)
    sw_variables_filter (variables, is_not_set, self);
}

gboolean
sw_evaluator_take_has_used_setting (SwEvaluator *self)
{
  gboolean has_used = self->has_used_setting;

  self->has_used_setting = FALSE;
  return has_used;
}
