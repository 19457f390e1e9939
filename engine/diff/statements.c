/* What shapes a generated program but does not show in a run: how it reaches its variables and
 * keys, what it offers the code around it, and the function that runs it. */
#include "engine/diff/diff-private.h"
#include "engine/machine/lexer.h"

/* Takes the name. */
static gboolean
report (SwCodeChange *change, char *name)
{
  change->subject = SW_SUBJECT_STATEMENT;
  change->name = name;
  return TRUE;
}

/* Takes the codes, either of which may be NULL. */
static gboolean
compare_and_free (const char *name, SwDiffCode *first_code, SwDiffCode *second_code,
                  SwCodeChange *change)
{
  g_autoptr (SwDiffCode) first = first_code;
  g_autoptr (SwDiffCode) second = second_code;

  if (g_strcmp0 (first ? first->digest : NULL, second ? second->digest : NULL) == 0)
    return FALSE;
  if (first && second)
    change->definition = g_strdup (sw_diff_code_find_change (first, second, change->places));
  else
    change->places[first ? 0 : 1] = (first ? first : second)->text->span;
  return report (change, g_strdup (name));
}

static gboolean
compare_code (const SwDiffPair *pair, const char *name, const SwCode *first, const SwCode *second,
              SwCodeChange *change)
{
  return compare_and_free (name, first ? sw_diff_code_new (pair->scopes[0], first) : NULL,
                           second ? sw_diff_code_new (pair->scopes[1], second) : NULL, change);
}

static gboolean
compare_interfaces (const SwDiffPair *pair, SwCodeChange *change)
{
  const SwInterface *first = &pair->machines[0]->interface;
  const SwInterface *second = &pair->machines[1]->interface;

  for (guint i = 0; i < SW_N_VARIABLES; i++)
    {
      g_autofree char *name = g_strconcat ("variable ", sw_variable_get_name (i), NULL);

      if (compare_code (pair, name, first->variables[i], second->variables[i], change))
        return TRUE;
    }
  return compare_code (pair, "getkey", first->getkey, second->getkey, change)
         || compare_code (pair, "prepush", first->prepush, second->prepush, change)
         || compare_code (pair, "postpop", first->postpop, second->postpop, change)
         || compare_code (pair, "access", first->access, second->access, change);
}

/* The runs gave both the same bytes, but a program's p has a type of its own. The sign of a byte
 * does not matter if no key above 126 is named and no condition widens the keys. */
static gboolean
compare_alphabets (const SwDiffPair *pair, SwCodeChange *change)
{
  const SwAlphabet *first = &pair->machines[0]->alphabet;
  const SwAlphabet *second = &pair->machines[1]->alphabet;
  gboolean matters = first->size != 1 || second->size != 1;

  for (guint side = 0; side < 2; side++)
    matters |= pair->compilations[side]->spec->names_outer_keys
               || pair->machines[side]->n_condition_sets > 0;
  return matters && pair->machines[0]->host == pair->machines[1]->host
         && (first->min != second->min || first->max != second->max)
         && report (change, g_strdup ("alphtype"));
}

static gboolean
compare_exports (const SwDiffPair *pair, guint side, SwCodeChange *change)
{
  const SwMachine *own = pair->machines[side];
  const SwMachine *other = pair->machines[1 - side];
  g_autoptr (GHashTable) matches = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint32 i = 0; i < other->n_key_names; i++)
    if (other->key_names[i].is_exported)
      g_hash_table_insert (matches, (gpointer) other->key_names[i].name,
                           (gpointer) &other->key_names[i]);
  for (guint32 i = 0; i < own->n_key_names; i++)
    {
      const SwKeyName *key = &own->key_names[i];
      const SwKeyName *match = g_hash_table_lookup (matches, key->name);

      if (!key->is_exported || (match && match->key == key->key))
        continue;
      for (guint each = 0; each < 2; each++)
        {
          const SwDefinition *definition =
              sw_spec_find_definition (pair->compilations[each]->spec, key->name);

          change->places[each] = definition ? definition->name_span : (SwSpan){ 0 };
        }
      return report (change, g_strconcat ("export ", key->name, NULL));
    }
  return FALSE;
}

/* Of SwSegment: the write statements that run. The others only declare constants. */
static GPtrArray *
list_writes (const SwCompilation *compilation)
{
  const SwFile *file = compilation->file;
  GPtrArray *writes = g_ptr_array_new ();

  for (const SwSegment *segment = file->segments; segment < file->segments + file->n_segments;
       segment++)
    if (segment->command && file->specs[segment->spec] == compilation->spec
        && (g_str_equal (segment->command, "init") || g_str_equal (segment->command, "exec")))
      g_ptr_array_add (writes, (gpointer) segment);
  return writes;
}

/* Each of the two has one option: nocs and noend. A file with neither is a grammar alone. */
static gboolean
compare_writes (const SwDiffPair *pair, SwCodeChange *change)
{
  g_autoptr (GPtrArray) firsts = list_writes (pair->compilations[0]);
  g_autoptr (GPtrArray) seconds = list_writes (pair->compilations[1]);

  for (guint i = 0; firsts->len > 0 && seconds->len > 0 && i < MAX (firsts->len, seconds->len); i++)
    {
      const SwSegment *first = i < firsts->len ? firsts->pdata[i] : NULL;
      const SwSegment *second = i < seconds->len ? seconds->pdata[i] : NULL;

      if (first && second && g_str_equal (first->command, second->command)
          && g_strcmp0 (first->n_options > 0 ? first->options[0] : NULL,
                        second->n_options > 0 ? second->options[0] : NULL)
                 == 0)
        continue;
      change->places[0] = first ? first->span : (SwSpan){ 0 };
      change->places[1] = second ? second->span : (SwSpan){ 0 };
      return report (change, g_strdup ("write"));
    }
  return FALSE;
}

static gboolean
freezes_literals (const SwMachine *machine)
{
  const SwSource *own = machine->sources->pdata[0];

  return machine->host == SW_HOST_RUBY
         && g_regex_match_simple (
             "\\A(?:\\xEF\\xBB\\xBF)?(?:\\s*+#.*+)*?\\s*+#.*frozen[-_]string[-_]literal:\\s*true",
             own->text, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

/* Compares what two lexers run before each action, or else at each call. */
static gboolean
compare_lexers (const SwDiffPair *pair, gboolean is_user_action, SwCodeChange *change)
{
  SwDiffCode *codes[2];
  guint32 action;

  if (pair->machines[0]->lexer == NULL || pair->machines[1]->lexer == NULL)
    return FALSE;
  for (guint side = 0; side < 2; side++)
    {
      const SwLexer *lexer = pair->machines[side]->lexer;

      action = is_user_action ? lexer->user_action : lexer->prologue_action;
      codes[side] = sw_diff_code_new_for_lexer (pair->scopes[side], action);
    }
  return compare_and_free (pair->machines[1]->actions[action].name, codes[0], codes[1], change);
}

gboolean
sw_diff_compare_statements (const SwDiffPair *pair, SwCodeChange *change)
{
  return pair->scopes[0]
         && (compare_interfaces (pair, change) || compare_alphabets (pair, change)
             || compare_exports (pair, 0, change) || compare_exports (pair, 1, change)
             || compare_writes (pair, change) || compare_lexers (pair, TRUE, change)
             || (pair->machines[0]->host == pair->machines[1]->host
                 && freezes_literals (pair->machines[0]) != freezes_literals (pair->machines[1])
                 && report (change, g_strdup ("frozen_string_literal"))));
}

/* Compares the functions that hold `write exec`. Machines of other names, or for other hosts, are
 * parts of other programs. */
gboolean
sw_diff_compare_callers (const SwDiffPair *pair, SwCodeChange *change)
{
  const GPtrArray *firsts = pair->scopes[0]->definitions->drivers;
  const GPtrArray *seconds = pair->scopes[1]->definitions->drivers;

  if (compare_lexers (pair, FALSE, change))
    {
      change->subject = SW_SUBJECT_FUNCTION;
      return TRUE;
    }
  if (pair->machines[0]->host != pair->machines[1]->host
      || !g_str_equal (pair->machines[0]->name, pair->machines[1]->name))
    return FALSE;
  for (guint i = 0; i < MIN (firsts->len, seconds->len); i++)
    {
      const char *name = ((const SwHostDefinition *) firsts->pdata[i])->name;

      if (!compare_and_free (name, sw_diff_code_new_for_use (pair->scopes[0], firsts->pdata[i]),
                             sw_diff_code_new_for_use (pair->scopes[1], seconds->pdata[i]), change))
        continue;
      change->subject = SW_SUBJECT_FUNCTION;
      if (g_strcmp0 (change->definition, name) == 0)
        g_clear_pointer (&change->definition, g_free);
      return TRUE;
    }
  return FALSE;
}

gboolean
sw_diff_is_lone_entry (const SwDiffPair *pair, guint side, guint32 entry, SwCodeChange *change)
{
  const SwEntry *own = &pair->machines[side]->entries[entry];

  if (sw_machine_find_entry (pair->machines[1 - side], own->name))
    return FALSE;
  *change = (SwCodeChange){ SW_SUBJECT_ENTRY, g_strdup (own->name), .owner = side };
  change->places[side] = own->span;
  return TRUE;
}
