#include "engine/emit/recorder.h"

#include "engine/emit/host-uses.h"
#include "engine/machine/recording-format.h"

/* What a recording keeps of the input after a failure. A program that tries a machine at every
 * offset would otherwise write its whole buffer each time. */
#define KEYS_AFTER_FAILURE 1024

void
sw_recorder_set_constants (SwWriter *writer)
{
  static const struct
  {
    const char *name;
    int value;
  } constants[] = {
    { "plain_version", SW_RECORDING_PLAIN_VERSION },
    { "version", SW_RECORDING_VERSION },
    { "size_at", SW_HEADER_SIZE_AT },
    { "length_at", SW_HEADER_LENGTH_AT },
    { "before_at", SW_HEADER_BEFORE_AT },
    { "process_at", SW_HEADER_PROCESS_AT },
    { "call_at", SW_HEADER_CALL_AT },
    { "header_length", SW_HEADER_END },
    { "fingerprint_length", SW_RECORDING_FINGERPRINT_LENGTH },
    { "keys_after_failure", KEYS_AFTER_FAILURE },
    { "block_init", SW_BLOCK_INIT },
    { "block_enter", SW_BLOCK_ENTER },
    { "block_events", SW_BLOCK_EVENTS },
    { "tag_step", SW_RECORD_STEP },
    { "tag_eof", SW_RECORD_EOF },
    { "tag_false", SW_RECORD_FALSE },
    { "tag_true", SW_RECORD_TRUE },
    { "tag_break", SW_RECORD_BREAK },
    { "tag_exit", SW_RECORD_EXIT },
    { "tag_keys", SW_RECORD_KEYS },
    { "tag_short_step", SW_RECORD_SHORT_STEP },
  };

  sw_writer_set (writer, "variable", "%s", SW_RECORDING_VARIABLE);
  sw_writer_set (writer, "magic", "%s", SW_RECORDING_MAGIC);
  for (guint i = 0; i < G_N_ELEMENTS (constants); i++)
    sw_writer_set (writer, constants[i].name, "%d", constants[i].value);
}

/* Words in the recorder's headers that a header of the program's may well have made macros. */
static const char *const members[] = { "flags",    "l_len", "l_pid", "l_start", "l_type",
                                       "l_whence", "pid",   "stat",  "type",    "val" };
/* What those headers declare and the recorder does without, so that a program can have its own. */
static const char *const functions[] = { "creat",     "flock",  "lockf", "mkdir", "open",
                                         "readahead", "splice", "tee",   "umask" };

/* Other macros are the system's, stand in for the system's, or choose its features. */
static gboolean
may_be_hidden (const char *macro)
{
  return *macro != '_' && !g_str_equal (macro, "errno") && strpbrk (macro, G_CSET_a_2_z) != NULL;
}

static void
write_each (SwWriter *writer, const GPtrArray *names, const char *format)
{
  for (guint i = 0; i < names->len; i++)
    {
      sw_writer_set (writer, "name", "%s", (const char *) names->pdata[i]);
      sw_writer_add_template (writer, format);
    }
}

void
sw_c_write_recorder (SwWriter *writer, const GArray *code)
{
  g_autoptr (GPtrArray) macros = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) renamed = g_ptr_array_new ();
  gsize start;

  for (guint i = 0; i < code->len; i++)
    sw_c_list_macros (g_array_index (code, SwSpan, i), may_be_hidden, macros);
  for (guint i = 0; i < G_N_ELEMENTS (members); i++)
    g_ptr_array_add (macros, g_strdup (members[i]));
  /* If the program means the system's function, it has included that header already. */
  for (guint i = 0; i < G_N_ELEMENTS (functions); i++)
    {
      g_ptr_array_add (macros, g_strdup (functions[i]));
      for (guint j = 0; j < code->len; j++)
        if (sw_c_mentions (g_array_index (code, SwSpan, j), functions[i]))
          {
            g_ptr_array_add (renamed, (gpointer) functions[i]);
            break;
          }
    }

  sw_writer_leave_source (writer);
  start = sw_writer_get_length (writer);
  write_each (writer, macros, "#pragma push_macro (\"$name\")\n#undef $name\n");
  write_each (writer, renamed, "#define $name statewalk_hidden_$name\n");
  sw_writer_capture (writer, "hide_names", start);
  write_each (writer, renamed, "#undef $name\n");
  sw_writer_capture (writer, "show_names", start);
  write_each (writer, macros, "#pragma pop_macro (\"$name\")\n");
  sw_writer_capture (writer, "restore_macros", start);
  sw_writer_add_file (writer, "record-file.c.in");
  sw_writer_add_file (writer, "record-events.c.in");
}
