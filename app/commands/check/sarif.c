#include "app/commands/check/sarif.h"

#include "app/cli/json-line.h"
#include "app/commands/check/print-finding.h"
#include "app/commands/check/web-places.h"
#include "config.h"

#include <string.h>

#define SCHEMA                                                                                     \
  "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
#define CHECKOUT_ID "%SRCROOT%"

struct SwSarif
{
  const char *checkout;
  gboolean has_baseline;
  GString *log;           /* up to the last result so far */
  GString *notifications; /* the items of that array */
};

/* In a message, a brace starts a placeholder, and "[text](target)" is a link. */
static void
add_message (GString *json, const char *name, const char *text)
{
  g_autoptr (GString) escaped = g_string_new (text);

  g_string_replace (escaped, "{", "{{", 0);
  g_string_replace (escaped, "}", "}}", 0);
  if (strstr (text, "](") != NULL)
    {
      g_string_replace (escaped, "[", "\\[", 0);
      g_string_replace (escaped, "]", "\\]", 0);
    }
  sw_json_begin_object (json, name);
  sw_json_add_string (json, "text", escaped->str);
  sw_json_end_object (json);
}

static void
add_uri (GString *json, const char *path)
{
  g_autofree char *escaped = g_uri_escape_string (path, "/", FALSE);
  g_autofree char *uri = g_strconcat (g_path_is_absolute (path) ? "file://" : "", escaped, NULL);

  sw_json_add_string (json, "uri", uri);
}

static void
add_artifact (const SwSarif *sarif, GString *json, const SwSource *source)
{
  g_autofree char *path = sw_dup_checkout_path (sarif->checkout, source);

  sw_json_begin_object (json, "artifactLocation");
  add_uri (json, path);
  if (!g_path_is_absolute (path))
    sw_json_add_string (json, "uriBaseId", CHECKOUT_ID);
  sw_json_end_object (json);
}

static void
add_region (GString *json, const char *name, SwSpan span)
{
  SwPosition start = sw_get_text_position (span.source, span.start, SW_COLUMNS_UTF16);
  SwPosition end = sw_get_text_position (span.source, span.end, SW_COLUMNS_UTF16);

  sw_json_begin_object (json, name);
  sw_json_add_int (json, "startLine", start.line);
  sw_json_add_int (json, "startColumn", start.column);
  sw_json_add_int (json, "endLine", end.line);
  sw_json_add_int (json, "endColumn", end.column);
  sw_json_end_object (json);
}

static void
add_physical_location (const SwSarif *sarif, GString *json, SwSpan span)
{
  if (span.source == NULL)
    return;
  sw_json_begin_object (json, "physicalLocation");
  add_artifact (sarif, json, span.source);
  add_region (json, "region", span);
  sw_json_end_object (json);
}

static void
add_locations (const SwSarif *sarif, GString *json, SwSpan span)
{
  if (span.source == NULL)
    return;
  sw_json_begin_array (json, "locations");
  sw_json_begin_object (json, NULL);
  add_physical_location (sarif, json, span);
  sw_json_end_object (json);
  sw_json_end_array (json);
}

static void
add_rule (GString *json, SwFindingKind kind)
{
  const char *name = sw_finding_kind_get_name (kind);
  g_autofree char *help = g_strdup_printf (
      "See “%s” in the page Findings of Statewalk’s manual. To silence one finding, put a "
      "comment that says “statewalk: ignore %s” at the end of its line.",
      name, name);

  sw_json_begin_object (json, NULL);
  sw_json_add_string (json, "id", name);
  add_message (json, "shortDescription", sw_finding_kind_get_title (kind));
  add_message (json, "help", help);
  sw_json_end_object (json);
}

static void
add_tool (GString *json)
{
  sw_json_begin_object (json, "tool");
  sw_json_begin_object (json, "driver");
  sw_json_add_string (json, "name", "Statewalk");
  sw_json_add_string (json, "version", SW_VERSION);
  sw_json_begin_array (json, "rules");
  for (SwFindingKind kind = 0; kind < SW_N_FINDING_KINDS; kind++)
    add_rule (json, kind);
  sw_json_end_array (json);
  sw_json_end_object (json);
  sw_json_end_object (json);
}

SwSarif *
sw_sarif_new (const char *checkout, gboolean has_baseline)
{
  SwSarif *sarif = g_new (SwSarif, 1);
  GString *log = g_string_new (NULL);
  g_autofree char *folder = g_build_filename (checkout, "/", NULL);

  *sarif = (SwSarif){ checkout, has_baseline, log, g_string_new (NULL) };
  sw_json_begin_object (log, NULL);
  sw_json_add_string (log, "$schema", SCHEMA);
  sw_json_add_string (log, "version", "2.1.0");
  sw_json_begin_array (log, "runs");
  sw_json_begin_object (log, NULL);
  add_tool (log);
  sw_json_add_string (log, "columnKind", "utf16CodeUnits");
  sw_json_begin_object (log, "originalUriBaseIds");
  sw_json_begin_object (log, CHECKOUT_ID);
  add_uri (log, folder);
  sw_json_end_object (log);
  sw_json_end_object (log);
  sw_json_begin_array (log, "results");
  return sarif;
}

void
sw_sarif_free (SwSarif *sarif)
{
  g_string_free (sarif->log, TRUE);
  g_string_free (sarif->notifications, TRUE);
  g_free (sarif);
}

static void
add_related_locations (const SwSarif *sarif, const GArray *places)
{
  sw_json_begin_array (sarif->log, "relatedLocations");
  for (guint i = 0; i < places->len; i++)
    {
      const SwRelatedPlace *place = &g_array_index (places, SwRelatedPlace, i);

      sw_json_begin_object (sarif->log, NULL);
      sw_json_add_int (sarif->log, "id", i + 1);
      add_physical_location (sarif, sarif->log, place->span);
      add_message (sarif->log, "message", place->label);
      sw_json_end_object (sarif->log);
    }
  sw_json_end_array (sarif->log);
}

/* Text that is not UTF-8 can be given only as bytes. */
static void
add_replacement (GString *json, const SwReplacement *replacement)
{
  const char *text = replacement->text;
  g_autofree char *bytes =
      g_utf8_validate (text, -1, NULL) ? NULL : g_base64_encode ((guchar *) text, strlen (text));

  sw_json_begin_object (json, NULL);
  add_region (json, "deletedRegion", replacement->span);
  sw_json_begin_object (json, "insertedContent");
  sw_json_add_string (json, bytes != NULL ? "binary" : "text", bytes != NULL ? bytes : text);
  sw_json_end_object (json);
  sw_json_end_object (json);
}

static void
add_fix (const SwSarif *sarif, const SwEdit *edit)
{
  GString *json = sarif->log;
  g_autoptr (GPtrArray) sources = sw_edit_list_sources (edit);
  g_autofree char *description = g_strdup_printf ("%s: %s", edit->title, edit->effect_text);

  sw_json_begin_object (json, NULL);
  add_message (json, "description", description);
  sw_json_begin_array (json, "artifactChanges");
  for (guint s = 0; s < sources->len; s++)
    {
      sw_json_begin_object (json, NULL);
      add_artifact (sarif, json, sources->pdata[s]);
      sw_json_begin_array (json, "replacements");
      for (guint i = 0; i < edit->replacements->len; i++)
        if (g_array_index (edit->replacements, SwReplacement, i).span.source == sources->pdata[s])
          add_replacement (json, &g_array_index (edit->replacements, SwReplacement, i));
      sw_json_end_array (json);
      sw_json_end_object (json);
    }
  sw_json_end_array (json);
  sw_json_end_object (json);
}

void
sw_sarif_add_finding (SwSarif *sarif, const SwFinding *finding, const SwCompilation *compilation)
{
  GString *json = sarif->log;
  g_autofree char *message = sw_finding_dup_paragraph (finding, compilation);

  sw_json_begin_object (json, NULL);
  sw_json_add_string (json, "ruleId", sw_finding_kind_get_name (finding->kind));
  sw_json_add_int (json, "ruleIndex", finding->kind);
  sw_json_add_string (json, "level", sw_severity_get_name (finding->severity));
  add_message (json, "message", message);
  add_locations (sarif, json, finding->span);
  if (finding->places->len > 0)
    add_related_locations (sarif, finding->places);
  sw_json_begin_object (json, "partialFingerprints");
  sw_json_add_string (json, "statewalkId/v1", finding->id);
  sw_json_end_object (json);
  if (sarif->has_baseline)
    sw_json_add_string (json, "baselineState", finding->is_known ? "unchanged" : "new");
  if (finding->edits->len > 0)
    {
      sw_json_begin_array (json, "fixes");
      for (guint i = 0; i < finding->edits->len; i++)
        add_fix (sarif, finding->edits->pdata[i]);
      sw_json_end_array (json);
    }
  sw_json_end_object (json);
}

void
sw_sarif_add_diagnostic (SwSarif *sarif, const SwDiagnostic *diagnostic)
{
  GString *json = sarif->notifications;

  sw_json_begin_object (json, NULL);
  sw_json_add_string (json, "level", sw_severity_get_name (diagnostic->severity));
  add_message (json, "message", diagnostic->message);
  add_locations (sarif, json, diagnostic->span);
  sw_json_end_object (json);
}

void
sw_sarif_print (SwSarif *sarif, gboolean is_complete)
{
  GString *json = sarif->log;

  sw_json_end_array (json);
  sw_json_begin_array (json, "invocations");
  sw_json_begin_object (json, NULL);
  sw_json_add_boolean (json, "executionSuccessful", is_complete);
  sw_json_begin_array (json, "toolExecutionNotifications");
  g_string_append (json, sarif->notifications->str);
  sw_json_end_array (json);
  sw_json_end_object (json);
  sw_json_end_array (json);
  sw_json_end_object (json);
  sw_json_end_array (json);
  sw_json_print (json);
}
