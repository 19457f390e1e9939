#include "engine/emit/c/standalone-states.h"

#include "engine/base/escape.h"
#include "engine/emit/c/names.h"
#include "engine/machine/flattening.h"

#define NUMBERS_PER_LINE 16

/* Authors may name states in any script, so those that C cannot tell apart get their numbers. */
static void
define (SwWriter *writer, GHashTable *taken, const char *name, guint32 number)
{
  g_autofree char *identifier = sw_c_dup_identifier (name);
  GString *unique = g_string_new (identifier);

  while (g_hash_table_contains (taken, unique->str))
    g_string_append_printf (unique, "_%u", number);
  sw_writer_add (writer, "#define ${NAME}_STATE_%s %u\n", unique->str, number);
  g_hash_table_add (taken, g_string_free (unique, FALSE));
}

static gboolean
is_nested (const SwMachine *machine)
{
  for (guint32 i = 0; sw_machine_has_moves (machine) && i < machine->n_states; i++)
    if (machine->flattening->active[i].length > 1 || machine->states[i].is_transient)
      return TRUE;
  return FALSE;
}

static void
declare_constants (const SwMachine *machine, gboolean by_vertex, SwWriter *writer)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gsize start = sw_writer_get_length (writer);

  for (guint32 i = 1; by_vertex && i < machine->flattening->n_vertices; i++)
    {
      const SwFlatVertex *vertex = &machine->flattening->vertices[i];

      if (!vertex->is_default && !vertex->is_unnamed_region)
        define (writer, taken, vertex->name, i);
    }
  for (guint32 i = 0; !by_vertex && i < machine->n_states; i++)
    if (i != machine->error)
      define (writer, taken, machine->states[i].name, i);
  sw_writer_capture (writer, "state_constants", start);
}

static void
declare_names (const SwMachine *machine, SwWriter *writer)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint32 i = 0; i < machine->n_states; i++)
    {
      if (i == machine->error)
        g_string_append_c (names, '0');
      else
        sw_append_c_string (names, machine->states[i].name);
      g_string_append (names, ",\n    ");
    }
  sw_writer_set (writer, "state_names", "%s", names->str);
}

static void
set_numbers (SwWriter *writer, const char *name, const SwIndices *numbers)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint32 i = 0; i < numbers->length; i++)
    g_string_append_printf (text, "%s%u",
                            i == 0                      ? ""
                            : i % NUMBERS_PER_LINE == 0 ? ",\n    "
                                                        : ", ",
                            numbers->items[i]);
  sw_writer_set (writer, name, "%s", text->str);
}

static void
declare_nesting (const SwMachine *machine, SwWriter *writer)
{
  g_auto (SwIndices) starts = { 0 };
  g_auto (SwIndices) active = { 0 };
  g_auto (SwIndices) transient = { 0 };
  gboolean has_transient = FALSE;

  for (guint32 i = 0; i < machine->n_states; i++)
    {
      SwList vertices = machine->flattening->active[i];

      sw_vector_push (&starts, active.length);
      sw_indices_append (&active, vertices.items, vertices.length);
      sw_vector_push (&transient, machine->states[i].is_transient != FALSE);
      has_transient |= machine->states[i].is_transient;
    }
  sw_vector_push (&starts, active.length);
  sw_vector_push (&active, 0); /* C has no empty array */
  set_numbers (writer, "active_starts", &starts);
  set_numbers (writer, "active_states", &active);
  if (has_transient)
    set_numbers (writer, "transient_states", &transient);
}

void
sw_parser_states_declare (const SwMachine *machine, SwWriter *writer)
{
  if (!machine->has.state_names)
    return;

  gboolean by_vertex = is_nested (machine);
  declare_constants (machine, by_vertex, writer);
  declare_names (machine, writer);
  if (by_vertex)
    declare_nesting (machine, writer);
}
