/* One case, and its fields as text. */
#include "engine/base/escape.h"
#include "engine/cases/cases-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static const char *const field_names[SW_N_FIELDS + 1] = {
  [SW_FIELD_INPUT] = "input",
  [SW_FIELD_KEYS] = "keys",
  [SW_FIELD_INPUT_FILE] = "input-file",
  [SW_FIELD_RECORDING] = "recording",
  [SW_FIELD_INSTANCE] = "instance",
  [SW_FIELD_LOG] = "log",
  [SW_FIELD_HOST] = "host",
  [SW_FIELD_SPEC] = "spec",
  [SW_FIELD_ENTRY] = "entry",
  [SW_FIELD_UNMATCHED] = "unmatched",
  [SW_FIELD_ENCODING] = "encoding",
  [SW_FIELD_NO_EOF] = "no-eof",
  [SW_FIELD_RESUME] = "resume",
  [SW_FIELD_SET] = "set",
  [SW_FIELD_ASSUME] = "assume",
  [SW_FIELD_ASSUME_OK] = "assume-ok",
  [SW_FIELD_VERDICT] = "verdict",
  [SW_FIELD_P] = "p",
  [SW_FIELD_ACTIONS] = "actions",
};

void
sw_case_free (SwCase *a_case)
{
  if (!a_case)
    return;
  g_free (a_case->name);
  g_free (a_case->input);
  g_free (a_case->log);
  g_free (a_case->host);
  g_free (a_case->spec);
  g_free (a_case->entry);
  g_strfreev (a_case->assumptions);
  g_strfreev (a_case->settings);
  g_free (a_case->actions);
  g_free (a_case);
}

gboolean
sw_case_add_answers (const SwCase *a_case, SwAnswers *answers, GError **error)
{
  if (a_case->assumes_ok)
    sw_answers_set_assume_ok (answers, TRUE);
  return sw_answers_add (answers, (const char *const *) a_case->assumptions,
                         (const char *const *) a_case->settings, error);
}

void
sw_case_spell_input (SwCase *a_case, const SwMachine *machine, const SwKey *keys, gsize n_keys)
{
  SwSpelling spelling = sw_spell_keys (machine, keys, n_keys);

  g_free (a_case->input);
  a_case->input = spelling.text;
  a_case->input_kind = spelling.is_key_list ? SW_CASE_KEYS : SW_CASE_TEXT;
  a_case->encoding = spelling.encoding;
}

guint
sw_case_find_field (SwSpan name, GError **error)
{
  g_autofree char *text = sw_span_dup_text (name);
  g_autofree char *spelled = g_strdelimit (g_ascii_strdown (text, -1), "_", '-');
  g_autofree char *names = NULL;

  for (guint field = 0; field < SW_N_FIELDS; field++)
    if (g_str_equal (spelled, field_names[field]))
      return field;
  names = g_strjoinv (", ", (char **) field_names);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
               _ ("a case has no key “%s”; its keys are %s"), text, names);
  return SW_N_FIELDS;
}

static gboolean
refuse (guint field, const char *choices, const char *value, GError **error)
{
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("%s takes one of %s, not “%s”"),
               field_names[field], choices, value);
  return FALSE;
}

static gboolean
read_boolean (guint field, const char *word, gboolean *flag, GError **error)
{
  *flag = g_str_equal (word, "true") || g_str_equal (word, "yes") || g_str_equal (word, "1");
  return *flag || g_str_equal (word, "false") || g_str_equal (word, "no") || g_str_equal (word, "0")
         || refuse (field, "true, false", word, error);
}

/* For the fields that take one of a few words, in any letter case. */
static gboolean
set_word (SwCase *a_case, guint field, const char *value, GError **error)
{
  g_autofree char *word = g_ascii_strdown (value, -1);

  switch (field)
    {
    case SW_FIELD_HOST:
      a_case->host = g_strdup (word);
      return sw_host_from_id (word) != SW_HOST_UNKNOWN
             || refuse (field, "c, d, go, java, ruby, csharp, ocaml", value, error);
    case SW_FIELD_UNMATCHED:
      a_case->reject_unmatched = g_str_equal (word, "reject");
      a_case->skip_unmatched = g_str_equal (word, "skip");
      return a_case->reject_unmatched || a_case->skip_unmatched
             || refuse (field, "skip, reject", value, error);
    case SW_FIELD_ENCODING:
      return sw_encoding_parse (word, &a_case->encoding, error);
    case SW_FIELD_NO_EOF:
      return read_boolean (field, word, &a_case->no_eof, error);
    case SW_FIELD_RESUME:
      return read_boolean (field, word, &a_case->resume, error);
    case SW_FIELD_ASSUME_OK:
      return read_boolean (field, word, &a_case->assumes_ok, error);
    default:
      return sw_verdict_parse (word, &a_case->verdict)
             || refuse (field, "accepted, rejected, incomplete, stuck, undecided", value, error);
    }
}

/* A ';' ends an item, unless it is in a literal such as ';'. */
static GStrv
split_list (const char *value)
{
  g_auto (GStrv) items =
      g_regex_split_simple ("(?:'(?:\\\\.|[^'\\\\])*'|\"(?:\\\\.|[^\"\\\\])*\")(*SKIP)(*FAIL)|;",
                            value, G_REGEX_RAW, G_REGEX_MATCH_DEFAULT);
  g_autoptr (GStrvBuilder) list = g_strv_builder_new ();

  for (guint i = 0; items[i]; i++)
    if (*g_strstrip (items[i]) != '\0')
      g_strv_builder_add (list, items[i]);
  return g_strv_builder_end (list);
}

static gboolean
set_answers (SwCase *a_case, GStrv *list, const char *value, GError **error)
{
  g_autoptr (SwAnswers) answers = sw_answers_new ();

  *list = split_list (value);
  return sw_case_add_answers (a_case, answers, error);
}

static gboolean
set_input (SwCase *a_case, SwCaseInput kind, const char *value, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;

  if (a_case->input)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                   _ ("this case already has its input, in “%s”"), field_names[a_case->input_kind]);
      return FALSE;
    }
  a_case->input_kind = kind;
  a_case->input = g_strdup (value);
  if (kind != SW_CASE_TEXT)
    return TRUE;
  bytes = sw_unescape (value, error);
  return bytes != NULL;
}

static gboolean
set_instance (SwCase *a_case, const char *value, GError **error)
{
  guint64 number = 0;
  gboolean is_valid = g_ascii_string_to_unsigned (value, 10, 1, G_MAXINT, &number, error);

  a_case->instance = (guint) number;
  return is_valid;
}

gboolean
sw_case_set_field (SwCase *a_case, guint field, const char *value, GError **error)
{
  switch (field)
    {
    case SW_FIELD_INPUT:
    case SW_FIELD_KEYS:
    case SW_FIELD_INPUT_FILE:
    case SW_FIELD_RECORDING:
      return set_input (a_case, (SwCaseInput) field, value, error);
    case SW_FIELD_INSTANCE:
      return set_instance (a_case, value, error);
    case SW_FIELD_LOG:
      a_case->log = g_strdup (value);
      return TRUE;
    case SW_FIELD_SPEC:
      a_case->spec = g_strdup (value);
      return TRUE;
    case SW_FIELD_ENTRY:
      a_case->entry = g_strdup (value);
      return TRUE;
    case SW_FIELD_ASSUME:
      return set_answers (a_case, &a_case->assumptions, value, error);
    case SW_FIELD_SET:
      return set_answers (a_case, &a_case->settings, value, error);
    case SW_FIELD_P:
      a_case->has_p = TRUE;
      return g_ascii_string_to_signed (value, 10, G_MININT64, G_MAXINT64, &a_case->p, error);
    case SW_FIELD_ACTIONS:
      a_case->actions = g_strdup (value);
      return TRUE;
    default:
      return set_word (a_case, field, value, error);
    }
}

static char *
join_list (GStrv list)
{
  return list && list[0] ? g_strjoinv (";", list) : NULL;
}

/* NULL for a default. */
static char *
dup_value (const SwCase *a_case, guint field)
{
  switch (field)
    {
    case SW_FIELD_INSTANCE:
      return a_case->instance > 0 ? g_strdup_printf ("%u", a_case->instance) : NULL;
    case SW_FIELD_LOG:
      return g_strdup (a_case->log);
    case SW_FIELD_HOST:
      return g_strdup (a_case->host);
    case SW_FIELD_SPEC:
      return g_strdup (a_case->spec);
    case SW_FIELD_ENTRY:
      return g_strdup (a_case->entry);
    case SW_FIELD_UNMATCHED:
      return g_strdup (a_case->reject_unmatched ? "reject"
                       : a_case->skip_unmatched ? "skip"
                                                : NULL);
    case SW_FIELD_ENCODING:
      return g_strdup (sw_encoding_get_id (a_case->encoding));
    case SW_FIELD_NO_EOF:
      return a_case->no_eof ? g_strdup ("true") : NULL;
    case SW_FIELD_RESUME:
      return a_case->resume ? g_strdup ("true") : NULL;
    case SW_FIELD_ASSUME:
      return join_list (a_case->assumptions);
    case SW_FIELD_SET:
      return join_list (a_case->settings);
    case SW_FIELD_ASSUME_OK:
      return a_case->assumes_ok ? g_strdup ("true") : NULL;
    case SW_FIELD_VERDICT:
      return g_strdup (sw_verdict_get_id (a_case->verdict));
    case SW_FIELD_P:
      return a_case->has_p ? g_strdup_printf ("%" G_GINT64_FORMAT, a_case->p) : NULL;
    case SW_FIELD_ACTIONS:
      return g_strdup (a_case->actions);
    default:
      return field == a_case->input_kind ? g_strdup (a_case->input ? a_case->input : "") : NULL;
    }
}

/* Reading drops white space at either end of a value. */
static void
append_input (GString *out, const char *text)
{
  g_autofree char *printable = sw_printable (text, -1);

  for (const char *at = printable; *at != '\0'; at++)
    if (*at == ' ' && (at == printable || at[1] == '\0'))
      g_string_append (out, "\\x20");
    else
      g_string_append_c (out, *at);
}

void
sw_case_write_field (GString *out, const SwCase *a_case, guint field, const char *line_end)
{
  g_autofree char *value = dup_value (a_case, field);

  if (!value)
    return;
  g_string_append (out, field_names[field]);
  g_string_append_c (out, '=');
  if (field == SW_FIELD_INPUT)
    append_input (out, value);
  else
    sw_append_printable (out, value, -1);
  g_string_append (out, line_end);
}

void
sw_case_write_lines (GString *out, const SwCase *a_case, const char *line_end)
{
  g_string_append_printf (out, "[%s]%s", a_case->name, line_end);
  if (a_case->overrides_code)
    g_string_append_printf (out, "# %s%s", _ ("These answers override what the host code gives."),
                            line_end);
  for (guint field = 0; field < SW_N_FIELDS; field++)
    sw_case_write_field (out, a_case, field, line_end);
}

void
sw_case_write (GString *out, const SwCase *a_case)
{
  sw_case_write_lines (out, a_case, "\n");
}
