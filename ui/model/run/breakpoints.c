#include "ui/model/run/breakpoints.h"

#include "engine/parse/origins.h"
#include "ui/model/base/signals.h"

struct _SwBreakpoints
{
  GObject parent_instance;

  GPtrArray *ids;
};

G_DEFINE_FINAL_TYPE (SwBreakpoints, sw_breakpoints, G_TYPE_OBJECT)

const char *const *
sw_breakpoints_get_ids (SwBreakpoints *self)
{
  return (const char *const *) self->ids->pdata;
}

gboolean
sw_breakpoints_has (SwBreakpoints *self, const char *id)
{
  return g_ptr_array_find_with_equal_func (self->ids, id, g_str_equal, NULL);
}

void
sw_breakpoints_set (SwBreakpoints *self, const char *id, gboolean is_set)
{
  guint index;

  if (g_ptr_array_find_with_equal_func (self->ids, id, g_str_equal, &index) == is_set)
    return;
  if (is_set)
    g_ptr_array_add (self->ids, g_strdup (id));
  else
    g_ptr_array_remove_index (self->ids, index);
  g_signal_emit_by_name (self, "changed");
}

void
sw_breakpoints_toggle (SwBreakpoints *self, const char *id)
{
  sw_breakpoints_set (self, id, !sw_breakpoints_has (self, id));
}

void
sw_breakpoints_clear (SwBreakpoints *self)
{
  g_ptr_array_set_size (self->ids, 0);
  g_signal_emit_by_name (self, "changed");
}

GArray *
sw_breakpoints_resolve (SwBreakpoints *self, const SwMachine *machine,
                        const SwCompilation *compilation)
{
  GArray *resolved = g_array_new (FALSE, FALSE, sizeof (SwBreakpoint));
  SwSubject subject;

  for (guint i = 0; i < self->ids->len; i++)
    {
      if (!sw_subject_from_id (self->ids->pdata[i], machine, compilation, &subject))
        continue;
      if (subject.kind == SW_BREAK_USE)
        {
          SwOriginRange range = sw_origins_find_range (compilation->uses, machine, subject.index);
          subject = sw_breakpoint_on_origins (range.first, range.end);
        }
      g_array_append_val (resolved, subject);
    }
  return resolved;
}

static void
sw_breakpoints_finalize (GObject *object)
{
  g_ptr_array_unref (SW_BREAKPOINTS (object)->ids);
  G_OBJECT_CLASS (sw_breakpoints_parent_class)->finalize (object);
}

static void
sw_breakpoints_class_init (SwBreakpointsClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_breakpoints_finalize;
  sw_signal_new (class, "changed");
}

static void
sw_breakpoints_init (SwBreakpoints *self)
{
  self->ids = g_ptr_array_new_null_terminated (1, g_free, TRUE);
}
