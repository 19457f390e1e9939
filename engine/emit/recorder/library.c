/* The functions that code generated with --record calls. */
#include "engine/emit/recorder/recorder.h"

#include "engine/emit/host-uses.h"

/* What a recording keeps of the input after a failure. A program that tries a machine at every
 * offset would otherwise write its whole buffer each time. */
#define KEYS_AFTER_FAILURE 1024
/* How long a program waits for the reader of a pipe, in seconds. */
#define PATIENCE 2
/* Odd, and spreads small numbers over 32 bits. */
#define RUN_FACTOR 1640531527

void
sw_recorder_set_constants (SwWriter *writer)
{
  static const struct
  {
    const char *name;
    int value;
  } constants[] = {
    { "version", SW_RECORDING_VERSION },
    { "fingerprint_length", SW_RECORDING_FINGERPRINT_LENGTH },
    { "keys_after_failure", KEYS_AFTER_FAILURE },
    { "patience", PATIENCE },
    { "run_factor", RUN_FACTOR },
    { "block_finish", SW_BLOCK_FINISH },
    { "block_init", SW_BLOCK_INIT },
    { "block_enter", SW_BLOCK_ENTER },
    { "block_events", SW_BLOCK_EVENTS },
    { "tag_step", SW_RECORD_STEP },
    { "tag_keys", SW_RECORD_KEYS },
    { "tag_short_step", SW_RECORD_SHORT_STEP },
    { "tag_exit", SW_RECORD_EXIT },
    { "tag_leave", SW_RECORD_LEAVE },
    { "tag_raise", SW_RECORD_RAISE },
    { "tags_with_move", SW_TAGS_WITH_MOVE },
    { "tags_with_state", SW_TAGS_WITH_STATE },
    { "tags_that_end", SW_TAGS_THAT_END },
  };

  sw_writer_set (writer, "variable", "%s", SW_RECORDING_VARIABLE);
  sw_writer_set (writer, "magic", "%s", SW_RECORDING_MAGIC);
  sw_writer_set (writer, "not_a_recording", "it is not a recording");
  sw_writer_set (writer, "no_reader", "nothing reads the pipe");
  sw_writer_set (writer, "dollar", "%s", "$");
  for (guint i = 0; i < G_N_ELEMENTS (constants); i++)
    sw_writer_set (writer, constants[i].name, "%d", constants[i].value);
}

/* Words in the recorder's headers that a header of the program's may well have made macros. */
#define MEMBERS "flags l_len l_pid l_start l_type l_whence pid stat type val"
/* What those headers declare and the recorder does without, so that a program can have its own. */
#define FUNCTIONS                                                                                  \
  "access acct alarm asctime brk chdir chown clock clone close creat crypt ctime daemon daylight " \
  "difftime dup environ flock fork getopt gmtime isatty kill link localtime lockf lseek mkdir "    \
  "mktime nice optarg optind pause pipe pread pwrite raise read readahead revoke rmdir select "    \
  "signal sleep splice swab symlink sync syscall tee time timezone truncate umask unlink write"
/* These too, but other headers or the recorder may need them, so only a sign in the file counts. */
#define SHARED_NAMES "open sig_t stack_t"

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

/* If the program means the system's name, it has included that header already. Names from its own
 * headers do not show here, so all are renamed unless another file includes this one and goes on.
 */
static void
write_renaming (SwWriter *writer, const GArray *code, const char *names, gboolean needs_mention,
                const char *format)
{
  g_auto (GStrv) list = g_strsplit (names, " ", -1);
  g_autoptr (GPtrArray) mentioned = g_ptr_array_new ();
  g_autoptr (GPtrArray) others = g_ptr_array_new ();

  for (char **name = list; *name != NULL; name++)
    {
      gboolean is_mentioned = FALSE;

      for (guint i = 0; i < code->len && !is_mentioned; i++)
        is_mentioned = sw_c_mentions (g_array_index (code, SwSpan, i), *name);
      g_ptr_array_add (is_mentioned ? mentioned : others, *name);
    }
  write_each (writer, mentioned, format);
  if (needs_mention)
    return;
  sw_writer_add (writer, "#if __INCLUDE_LEVEL__ == 0\n");
  write_each (writer, others, format);
  sw_writer_add (writer, "#endif\n");
}

void
sw_c_write_recorder (SwWriter *writer, const GArray *code)
{
  const char *rename = "#define $name statewalk_hidden_$name\n";
  g_auto (GStrv) words = g_strsplit (MEMBERS " " FUNCTIONS " " SHARED_NAMES, " ", -1);
  g_autoptr (GPtrArray) macros = g_ptr_array_new_with_free_func (g_free);
  gsize start;

  for (guint i = 0; i < code->len; i++)
    sw_c_list_macros (g_array_index (code, SwSpan, i), may_be_hidden, macros);
  for (char **word = words; *word != NULL; word++)
    g_ptr_array_add (macros, g_strdup (*word));

  sw_writer_leave_source (writer);
  start = sw_writer_get_length (writer);
  write_each (writer, macros, "#pragma push_macro (\"$name\")\n#undef $name\n");
  write_renaming (writer, code, FUNCTIONS, FALSE, rename);
  write_renaming (writer, code, SHARED_NAMES, TRUE, rename);
  sw_writer_capture (writer, "hide_names", start);
  write_renaming (writer, code, SHARED_NAMES, TRUE, "#undef $name\n");
  sw_writer_capture (writer, "show_names", start);
  write_each (writer, macros, "#undef $name\n#pragma pop_macro (\"$name\")\n");
  sw_writer_capture (writer, "restore_macros", start);
  sw_writer_add_file (writer, "record-file.c.in");
  sw_writer_add_file (writer, "record-events.c.in");
}
