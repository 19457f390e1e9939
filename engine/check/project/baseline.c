#include "engine/check/project/baseline.h"

#include "engine/base/escape.h"
#include "engine/base/paths.h"
#include "engine/base/write-file.h"

#include <glib/gi18n-lib.h>
#include <json-glib/json-glib.h>
#include <string.h>

#define VERSION 1
#define VERSION_MEMBER "statewalk_baseline"
/* json-glib recurses on nesting, and a baseline has three levels. */
#define MAX_DEPTH 16

/* The members of an entry, in the order in which they are written and sorted. */
typedef enum
{
  MEMBER_FILE, /* with URI escapes for '%' and for bytes that are not UTF-8 */
  MEMBER_AT,
  MEMBER_KIND,
  MEMBER_SEVERITY,
  MEMBER_ID,
  N_MEMBERS
} Member;

static const char *const member_names[N_MEMBERS] = { "file", "at", "kind", "severity", "id" };

/* An entry is a GStrv of its members. A table of them is keyed by dup_key(). */
struct SwBaseline
{
  char *path;
  char *folder; /* the real one */
  GHashTable *loaded;
  GHashTable *homeless; /* from an id to a loaded entry whose file is gone */
  GHashTable *noted;
};

static GHashTable *
entries_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_strfreev);
}

static char *
dup_key (const char *file, const char *id)
{
  return g_strconcat (id, " ", file, NULL);
}

static SwSeverity
get_severity (GStrv entry)
{
  SwSeverity severity = SW_SEVERITY_ERROR;

  while (severity > SW_SEVERITY_NOTE
         && !g_str_equal (entry[MEMBER_SEVERITY], sw_severity_get_name (severity)))
    severity--;
  return severity;
}

/* Takes the entry, unless the table has a graver one for its finding. */
static void
add_entry (GHashTable *entries, GStrv entry)
{
  g_autofree char *key = dup_key (entry[MEMBER_FILE], entry[MEMBER_ID]);
  GStrv earlier = g_hash_table_lookup (entries, key);

  if (earlier != NULL && get_severity (earlier) >= get_severity (entry))
    g_strfreev (entry);
  else
    g_hash_table_insert (entries, g_steal_pointer (&key), entry);
}

static char *
dup_file (const SwBaseline *baseline, const SwFinding *finding)
{
  if (finding->span.source == NULL)
    return g_strdup ("");

  g_autofree char *real = sw_path_dup_real (finding->span.source->path);
  g_autofree char *relative = sw_path_dup_relative (baseline->folder, real);

  return g_uri_escape_string (relative, G_URI_RESERVED_CHARS_ALLOWED_IN_PATH " ", TRUE);
}

static char *
dup_real_path (const SwBaseline *baseline, GStrv entry)
{
  g_autofree char *relative = g_uri_unescape_string (entry[MEMBER_FILE], NULL);

  return g_canonicalize_filename (relative != NULL ? relative : entry[MEMBER_FILE],
                                  baseline->folder);
}

void
sw_baseline_free (SwBaseline *baseline)
{
  g_hash_table_unref (baseline->noted);
  g_hash_table_unref (baseline->homeless);
  g_hash_table_unref (baseline->loaded);
  g_free (baseline->folder);
  g_free (baseline->path);
  g_free (baseline);
}

/* NULL if there is no such member, or it is of another type. */
static JsonNode *
get_member (JsonNode *node, const char *name, GType type)
{
  JsonNode *member = node != NULL && JSON_NODE_HOLDS_OBJECT (node)
                         ? json_object_get_member (json_node_get_object (node), name)
                         : NULL;

  return member != NULL && json_node_get_value_type (member) == type ? member : NULL;
}

static gboolean
read_entries (SwBaseline *baseline, JsonArray *findings, GError **error)
{
  for (guint i = 0; i < json_array_get_length (findings); i++)
    {
      g_auto (GStrv) entry = g_new0 (char *, N_MEMBERS + 1);

      for (Member m = 0; m < N_MEMBERS; m++)
        {
          JsonNode *member =
              get_member (json_array_get_element (findings, i), member_names[m], G_TYPE_STRING);

          if (member == NULL)
            {
              g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                           _ ("finding %u of the baseline %s has no “%s”"), i + 1, baseline->path,
                           member_names[m]);
              return FALSE;
            }
          entry[m] = json_node_dup_string (member);
        }
      add_entry (baseline->loaded, g_steal_pointer (&entry));
    }
  return TRUE;
}

static gboolean
is_nested_deeply (const char *text)
{
  gboolean is_in_string = FALSE;
  int depth = 0;

  for (; *text != '\0' && depth <= MAX_DEPTH; text++)
    if (is_in_string && *text == '\\' && text[1] != '\0')
      text++;
    else if (*text == '"')
      is_in_string = !is_in_string;
    else if (!is_in_string)
      depth = MAX (depth + (*text == '[' || *text == '{') - (*text == ']' || *text == '}'), 0);
  return depth > MAX_DEPTH;
}

static gboolean
parse (SwBaseline *baseline, const SwSource *source, GError **error)
{
  const char *text = source->text + sw_source_get_start (source);
  const char *conflict = strstr (text, "\n<<<<<<<");
  g_autoptr (GError) reason = NULL;
  g_autoptr (JsonNode) root = is_nested_deeply (text) ? NULL : json_from_string (text, &reason);
  JsonNode *version = get_member (root, VERSION_MEMBER, G_TYPE_INT64);
  JsonNode *findings = get_member (root, "findings", JSON_TYPE_ARRAY);

  if (strstr (text, VERSION_MEMBER) != NULL && conflict != NULL)
    g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                 _ ("the baseline %s has a merge conflict on line %u; keep either side, then run "
                    "--update-baseline"),
                 baseline->path,
                 sw_source_get_position (source, (guint32) (conflict + 1 - source->text)).line);
  else if (strstr (text, VERSION_MEMBER) != NULL && reason != NULL)
    g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                 _ ("the baseline %s is not valid JSON: %s"), baseline->path,
                 reason->message + (g_str_has_prefix (reason->message, "<data>:") ? 7 : 0));
  else if (version != NULL && json_node_get_int (version) != VERSION)
    g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                 _ ("the baseline %s was written by a Statewalk of another version; use that one, "
                    "or delete the file and run --update-baseline"),
                 baseline->path);
  else if (version == NULL || findings == NULL)
    g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                 _ ("%s is not a baseline in UTF-8, as --update-baseline writes one; name another "
                    "file, or delete this one"),
                 baseline->path);
  else
    return read_entries (baseline, json_node_get_array (findings), error);
  return FALSE;
}

static void
find_homeless (SwBaseline *baseline)
{
  GHashTableIter iter;
  GStrv entry;

  g_hash_table_iter_init (&iter, baseline->loaded);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &entry))
    {
      g_autofree char *path = dup_real_path (baseline, entry);

      if (!g_file_test (path, G_FILE_TEST_EXISTS))
        g_hash_table_insert (baseline->homeless, entry[MEMBER_ID], entry);
    }
}

SwBaseline *
sw_baseline_load (const char *path, gboolean may_be_new, const SwLimits *limits, GError **error)
{
  g_autoptr (SwBaseline) baseline = g_new (SwBaseline, 1);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (SwSource) source = NULL;

  *baseline = (SwBaseline){ g_strdup (path), sw_path_dup_real (folder), entries_new (),
                            g_hash_table_new (g_str_hash, g_str_equal), entries_new () };
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    {
      if (may_be_new)
        return g_steal_pointer (&baseline);
      g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_NOENT,
                   _ ("there is no baseline %s; --update-baseline writes one"), path);
      return NULL;
    }
  if ((source = sw_source_load (path, limits, error)) == NULL
      || ((source->length > 0 || !may_be_new) && !parse (baseline, source, error)))
    return NULL;
  find_homeless (baseline);
  return g_steal_pointer (&baseline);
}

gboolean
sw_baseline_has (const SwFinding *finding, gconstpointer data)
{
  const SwBaseline *baseline = data;
  g_autofree char *file = dup_file (baseline, finding);
  g_autofree char *key = dup_key (file, finding->id);
  GStrv entry = g_hash_table_lookup (baseline->loaded, key);

  if (entry == NULL)
    entry = g_hash_table_lookup (baseline->homeless, finding->id);
  return entry != NULL && get_severity (entry) >= finding->severity;
}

void
sw_baseline_add_report (SwBaseline *baseline, const SwReport *report)
{
  for (guint i = 0; i < report->findings->len; i++)
    {
      const SwFinding *finding = report->findings->pdata[i];
      GStrv entry = g_new0 (char *, N_MEMBERS + 1);

      entry[MEMBER_FILE] = dup_file (baseline, finding);
      entry[MEMBER_AT] = sw_printable (finding->subject, -1);
      entry[MEMBER_KIND] = g_strdup (sw_finding_kind_get_name (finding->kind));
      entry[MEMBER_SEVERITY] = g_strdup (sw_severity_get_name (finding->severity));
      entry[MEMBER_ID] = g_strdup (finding->id);
      add_entry (baseline->noted, entry);
    }
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  int order = 0;

  for (Member m = 0; m < N_MEMBERS && order == 0; m++)
    order = strcmp ((*(const GStrv *) a)[m], (*(const GStrv *) b)[m]);
  return order;
}

static GString *
format_entries (GHashTable *entries)
{
  g_autoptr (GPtrArray) list = g_ptr_array_new ();
  GString *text = g_string_new ("{\n  \"" VERSION_MEMBER "\": " G_STRINGIFY (VERSION) ",\n");
  GHashTableIter iter;
  gpointer entry;

  g_hash_table_iter_init (&iter, entries);
  while (g_hash_table_iter_next (&iter, NULL, &entry))
    g_ptr_array_add (list, entry);
  g_ptr_array_sort (list, compare_entries);
  g_string_append (text, "  \"findings\": [");
  for (guint i = 0; i < list->len; i++)
    {
      g_string_append (text, i > 0 ? ",\n    {" : "\n    {");
      for (Member m = 0; m < N_MEMBERS; m++)
        {
          g_autoptr (JsonNode) value =
              json_node_init_string (json_node_alloc (), ((GStrv) list->pdata[i])[m]);
          g_autofree char *quoted = json_to_string (value, FALSE);

          g_string_append_printf (text, "%s\"%s\": %s", m > 0 ? ", " : "", member_names[m], quoted);
        }
      g_string_append_c (text, '}');
    }
  return g_string_append (text, "\n  ]\n}\n");
}

gboolean
sw_baseline_save (SwBaseline *baseline, GHashTable *whole_files, guint ignored_kinds,
                  SwBaselineChange *change, GError **error)
{
  g_autoptr (GString) text = NULL;
  GHashTableIter iter;
  char *key;
  GStrv entry;

  *change = (SwBaselineChange){ 0 };
  g_hash_table_iter_init (&iter, baseline->loaded);
  while (g_hash_table_iter_next (&iter, (gpointer *) &key, (gpointer *) &entry))
    {
      g_autofree char *path = dup_real_path (baseline, entry);
      gboolean is_ignored = ignored_kinds >> sw_finding_kind_from_name (entry[MEMBER_KIND]) & 1;

      if (g_file_test (path, G_FILE_TEST_EXISTS)
          && (is_ignored || !g_hash_table_contains (whole_files, path)))
        add_entry (baseline->noted, g_strdupv (entry));
      change->n_removed += !g_hash_table_contains (baseline->noted, key);
    }
  change->n_findings = g_hash_table_size (baseline->noted);
  change->n_added = change->n_findings + change->n_removed - g_hash_table_size (baseline->loaded);
  text = format_entries (baseline->noted);
  return sw_save_file (baseline->path, text->str, text->len, error);
}
