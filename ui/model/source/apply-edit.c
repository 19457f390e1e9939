#include "ui/model/source/apply-edit.h"

gboolean
sw_project_change_documents (SwProject *project, const SwEdit *edit)
{
  g_autoptr (GPtrArray) sources = sw_edit_list_sources (edit);
  SwDocument *document;

  for (guint i = 0; i < sources->len; i++)
    if ((document = sw_project_find_document (project, sources->pdata[i])) == NULL
        || sw_document_is_read_only (document)
        || !sw_sources_have_same_bytes (sources->pdata[i], sw_document_get_source (document)))
      return FALSE;
  for (guint i = 0; i < sources->len; i++)
    {
      g_autoptr (SwSource) edited = sw_edit_apply (edit, sources->pdata[i]);

      sw_document_set_bytes (sw_project_find_document (project, sources->pdata[i]), edited->text,
                             edited->length);
    }
  return TRUE;
}

gboolean
sw_project_apply_edit (SwProject *project, const SwEdit *edit)
{
  SwSpan first = sw_edit_get_replacement (edit, 0)->span;
  SwDocument *document = sw_project_find_document (project, first.source);

  if (!sw_project_change_documents (project, edit))
    return FALSE;
  sw_project_reveal (project,
                     (SwSpan){ sw_document_get_source (document), first.start, first.start });
  return TRUE;
}
