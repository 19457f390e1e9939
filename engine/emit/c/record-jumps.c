#include "engine/emit/c/record-jumps.h"

#include "engine/emit/host-uses.h"
#include "engine/emit/owner/text.h"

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

static guint
get_flags (const SwHostJumps *jumps, const SwLexeme *label)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (jumps->labels, label->text));
}

static void
note_labels (SwHostJumps *jumps, SwSpan code, LabelFlags defined, LabelFlags used)
{
  g_auto (SwLexedText) text = sw_lex_text (code, SW_HOST_C);

  for (const SwLexeme *at = text.all.first; at < text.all.end; at++)
    {
      guint flags = sw_c_is_goto_target (text.all, at) ? used
                    : sw_c_is_label (text.all, at)     ? defined
                                                       : 0;

      if (flags != 0)
        g_hash_table_insert (jumps->labels, g_strdup (at->text),
                             GUINT_TO_POINTER (flags | get_flags (jumps, at)));
    }
}

static gboolean
is_way_in (guint flags)
{
  return (flags & DEFINED_INSIDE) != 0 && (flags & USED_OUTSIDE) != 0;
}

static SwHostJumps *
find_jumps (const SwExec *exec, const SwHostFile *file)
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
  for (guint i = 0; i < file->n_segments; i++)
    if (file->segments[i].command == NULL)
      note_labels (jumps, file->segments[i].span, DEFINED_OUTSIDE, USED_OUTSIDE);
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
                           && sw_recorder_scope_has_local (file->scope, jumps->names->pdata[i]);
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

/* Whether a goto may come into the machine, or an action may go on in another buffer. */
static gboolean
may_enter (const SwHostJumps *jumps)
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

/* What makes it unsafe to add a record in the middle of one action. */
typedef struct
{
  gboolean has_functions; /* a return may be a lambda's, or a macro's that is used elsewhere */
  gboolean hides_names;   /* it shadows p, pe, cs or the owner */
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

/* Writes the record as a prefix to the goto or return, so that the two are still one statement. */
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

static void
write_text (const SwHostJumps *jumps, SwExec *exec, SwSpan text, const Hazards *hazards)
{
  g_auto (SwLexedText) lexed = sw_lex_text (text, SW_HOST_C);

  for (const SwLexeme *at = lexed.all.first; at < lexed.all.end; at++)
    {
      guint target = sw_lexeme_is (at, "goto") ? get_flags (jumps, at + 1) : 0;
      gboolean enters = sw_c_is_label (lexed.all, at) && !sw_c_is_body (lexed.all, at)
                        && is_way_in (get_flags (jumps, at)) && !hazards->hides_names;
      gboolean leaves = sw_lexeme_is (at, "return") || is_way_in (target)
                        || (target & (DEFINED_INSIDE | DEFINED_OUTSIDE)) == DEFINED_OUTSIDE;

      if (!enters && (!leaves || hazards->has_functions))
        continue;
      sw_writer_add_span (exec->writer, (SwSpan){ text.source, text.start, at->span.start });
      text.start = enters ? at[1].span.end : at->span.start;
      /* Only a goto comes through the label. */
      if (enters)
        sw_writer_add (exec->writer, "if ((0)) { %s: $record_enter }", at->text);
      else
        write_leaving (exec, hazards);
    }
  sw_writer_add_span (exec->writer, text);
}

static void
write_action_body (SwExec *exec, const SwActionSite *site, const SwCode *code)
{
  const SwHostJumps *jumps = exec->user_data;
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

SwHostJumps *
sw_c_record_host_jumps (SwExec *exec, const SwHostFile *file)
{
  SwHostJumps *jumps = find_jumps (exec, file);

  exec->user_data = jumps;
  exec->write_action_body = write_action_body;
  sw_writer_set_template (exec->writer, "buffer_end",
                          exec->has_no_end ? "_sw_call.sw_pe" : "$end_position");
  /* A goto to _resume or to a macro's label has no record, so the next event must begin the call.
   */
  if (may_enter (jumps))
    exec->record_late_enter =
        "if (!statewalk_goes_on (&_sw_call, $event_state, $position, $buffer_end)) {\n"
        "  statewalk_enter (&_sw_call, $fingerprint, $owner, $event_state, $position, "
        "$end_position);\n"
        "}\n";
  return jumps;
}
