#include "engine/emit/recorder-jumps.h"

#include "engine/base/host-text.h"
#include "engine/emit/recorder-text.h"

#include <string.h>

/* Where a label is defined, and where a goto to it stands. */
typedef enum
{
  DEFINED_INSIDE = 1 << 0, /* an action */
  DEFINED_OUTSIDE = 1 << 1,
  USED_INSIDE = 1 << 2,
  USED_OUTSIDE = 1 << 3,
} LabelFlags;

struct SwHostJumps
{
  GHashTable *labels; /* to their LabelFlags */
  GPtrArray *names;   /* the words in the host's code for p, pe, cs and the owner */
  gboolean sets_pe;
  gboolean are_locals; /* p, pe and cs are the function's own, so no action can free them */
};

static SwSpan
get_token (const GArray *tokens, guint index)
{
  return index < tokens->len ? g_array_index (tokens, SwSpan, index) : (SwSpan){ 0 };
}

static gboolean
is_token (const GArray *tokens, guint index, const char *text)
{
  return index < tokens->len && sw_span_is (get_token (tokens, index), text);
}

/* Whether a statement here is the whole body of an if, an else or a loop. */
static gboolean
is_body (const GArray *tokens, guint index)
{
  return is_token (tokens, index - 1, ")") || is_token (tokens, index - 1, "else")
         || is_token (tokens, index - 1, "do");
}

static gboolean
is_label (const GArray *tokens, guint index)
{
  static const char *const ends[] = { ";", "{", "}", ":", "" };
  gboolean begins_statement = index == 0 || is_body (tokens, index);

  for (guint i = 0; i < G_N_ELEMENTS (ends); i++)
    begins_statement |= is_token (tokens, index - 1, ends[i]);
  return begins_statement && is_token (tokens, index + 1, ":")
         && !is_token (tokens, index + 2, ":");
}

static guint
get_flags (const SwHostJumps *jumps, SwSpan label)
{
  g_autofree char *name = sw_span_dup_text (label);

  return GPOINTER_TO_UINT (g_hash_table_lookup (jumps->labels, name));
}

static void
note_labels (SwHostJumps *jumps, SwSpan code, LabelFlags defined, LabelFlags used)
{
  g_autoptr (GArray) tokens = sw_list_tokens (code, SW_HOST_C);

  for (guint i = 0; i < tokens->len; i++)
    {
      SwSpan token = get_token (tokens, i);
      guint flags = is_token (tokens, i - 1, "goto") ? used : is_label (tokens, i) ? defined : 0;

      if (flags != 0)
        g_hash_table_insert (jumps->labels, sw_span_dup_text (token),
                             GUINT_TO_POINTER (flags | get_flags (jumps, token)));
    }
}

static gboolean
is_way_in (guint flags)
{
  return (flags & DEFINED_INSIDE) != 0 && (flags & USED_OUTSIDE) != 0;
}

SwHostJumps *
sw_host_jumps_new (const SwExec *exec, const SwScope *scope, const SwSegment *segments,
                   guint n_segments)
{
  static const char *const variables[] = { "p", "pe", "cs" };
  const SwMachine *machine = exec->machine;
  SwHostJumps *jumps = g_new0 (SwHostJumps, 1);
  g_autoptr (GString) actions = g_string_new (NULL);
  g_autofree char *pe = sw_text_dup_last (sw_writer_get (exec->writer, "pe"), NULL, "\\w+");
  char *owner = sw_text_dup_last (sw_writer_get (exec->writer, "owner"), NULL, "^\\w+ [(*]+(\\w+)");

  jumps->labels = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  jumps->names = g_ptr_array_new_with_free_func (g_free);
  jumps->are_locals = TRUE;
  for (guint i = 0; i < n_segments; i++)
    if (segments[i].command == NULL)
      note_labels (jumps, segments[i].span, DEFINED_OUTSIDE, USED_OUTSIDE);
  for (guint32 i = 0; i < machine->n_actions; i++)
    if (machine->actions[i].is_used && machine->actions[i].code != NULL)
      {
        note_labels (jumps, machine->actions[i].code->span, DEFINED_INSIDE, USED_INSIDE);
        sw_append_compact (actions, machine->actions[i].code->span, SW_HOST_C);
      }
  jumps->sets_pe = pe != NULL && sw_text_has (actions->str, "\\b%s=(?!=)", pe);
  if (owner != NULL)
    g_ptr_array_add (jumps->names, owner);
  for (guint i = 0; i < G_N_ELEMENTS (variables); i++)
    {
      const char *code = sw_writer_get (exec->writer, variables[i]);

      g_ptr_array_add (jumps->names, sw_text_dup_last (code, NULL, "^\\W*(\\w*)"));
      jumps->are_locals &= sw_text_has (code, "^[(\\s]*\\w+[\\s)]*$")
                           && sw_scope_has_local (scope, jumps->names->pdata[i]);
    }
  return jumps;
}

void
sw_host_jumps_free (SwHostJumps *jumps)
{
  g_hash_table_unref (jumps->labels);
  g_ptr_array_unref (jumps->names);
  g_free (jumps);
}

gboolean
sw_host_jumps_may_enter (const SwHostJumps *jumps)
{
  GHashTableIter iter;
  gpointer flags;

  g_hash_table_iter_init (&iter, jumps->labels);
  while (g_hash_table_iter_next (&iter, NULL, &flags))
    if (is_way_in (GPOINTER_TO_UINT (flags))
        || (GPOINTER_TO_UINT (flags) & (USED_OUTSIDE | DEFINED_OUTSIDE)) == USED_OUTSIDE)
      return TRUE;
  return jumps->sets_pe;
}

/* What the recorder may do in the middle of one action. */
typedef struct
{
  gboolean has_functions; /* a return may be a lambda's, or a macro's that is used elsewhere */
  gboolean hides_names;   /* it declares one of those names again */
  gboolean may_free;      /* the parser or its input */
} Hazards;

static Hazards
find_hazards (const SwHostJumps *jumps, const SwCode *code)
{
  g_autoptr (GString) text = g_string_new (NULL);
  Hazards hazards = { 0 };

  sw_append_compact (text, code->span, SW_HOST_C);
  hazards.has_functions =
      sw_text_has (text->str, "\\][({]|\\^[\\w *]*[({]|#define|\\b(?:struct|class)\\b[^;=(]*\\{"
                              "|[;{}](?!else|do)\\w+[ *]+\\w+\\([^;]*\\)\\{");
  for (guint i = 0; i < jumps->names->len; i++)
    hazards.hides_names |= sw_c_declares (text->str, jumps->names->pdata[i]);
  hazards.may_free =
      sw_text_has (text->str, "(?i)free|delete|unmap|close|destroy|release|realloc")
      || (!jumps->are_locals && sw_text_has (text->str, "\\b(?!(?:if|switch|return)\\()\\w+\\("));
  return hazards;
}

/* A prefix that leaves the statement one statement. */
static void
write_leaving (SwExec *exec, const Hazards *hazards)
{
  gsize start = sw_writer_get_length (exec->writer);
  g_autofree char *event = NULL;

  if (hazards->hides_names || hazards->may_free)
    sw_writer_add (exec->writer, "$record%d, 0, 0, 0);", SW_RECORD_LEAVE_UNSEEN);
  else
    sw_exec_write_event (exec, SW_RECORD_LEAVE, "$cs", FALSE);
  sw_writer_capture (exec->writer, "event", start);
  event = g_strdup (sw_writer_get (exec->writer, "event"));
  sw_writer_add (exec->writer, "for (__extension__ ({ %s });;) ", g_strdelimit (event, "\n", ' '));
}

/* Only a goto comes through the label. */
static void
write_way_in (SwExec *exec, SwSpan label)
{
  g_autofree char *name = sw_span_dup_text (label);

  sw_writer_add (exec->writer, "if ((0)) { %s: $record_enter }", name);
}

static void
write_text (const SwHostJumps *jumps, SwExec *exec, SwSpan text, const Hazards *hazards)
{
  g_autoptr (GArray) tokens = sw_list_tokens (text, SW_HOST_C);

  for (guint i = 0; i < tokens->len; i++)
    {
      SwSpan token = get_token (tokens, i);
      gboolean is_goto = is_token (tokens, i, "goto") && i + 1 < tokens->len;
      guint target = is_goto ? get_flags (jumps, get_token (tokens, i + 1)) : 0;
      gboolean enters = is_label (tokens, i) && !is_body (tokens, i)
                        && is_way_in (get_flags (jumps, token)) && !hazards->hides_names;
      gboolean leaves = is_token (tokens, i, "return") || is_way_in (target)
                        || (target & (DEFINED_INSIDE | DEFINED_OUTSIDE)) == DEFINED_OUTSIDE;

      if (!enters && (!leaves || hazards->has_functions))
        continue;
      sw_writer_add_span (exec->writer, (SwSpan){ text.source, text.start, token.start });
      text.start = enters ? get_token (tokens, i + 1).end : token.start;
      if (enters)
        write_way_in (exec, token);
      else
        write_leaving (exec, hazards);
    }
  sw_writer_add_span (exec->writer, text);
}

void
sw_host_jumps_write_action (const SwHostJumps *jumps, SwExec *exec, const SwSite *site,
                            const SwCode *code)
{
  g_autofree char *text = sw_span_dup_text (code->span);
  gboolean may_jump = strstr (text, "goto") != NULL || strstr (text, "return") != NULL
                      || strchr (text, ':') != NULL;
  Hazards hazards = may_jump ? find_hazards (jumps, code) : (Hazards){ 0 };

  for (guint i = 0; i < code->n_pieces; i++)
    if (may_jump && code->pieces[i].kind == SW_PIECE_TEXT)
      write_text (jumps, exec, code->pieces[i].span, &hazards);
    else
      sw_exec_write_piece (exec, site, &code->pieces[i]);
}
