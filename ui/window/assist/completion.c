#include "ui/window/assist/completion.h"

#include "ui/model/assist/words.h"
#include "ui/model/base/signals.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define PAGE_SIZE 8
#define ALL_KEY "all"

G_DECLARE_FINAL_TYPE (SwProposal, sw_proposal, SW, PROPOSAL, GObject)

struct _SwProposal
{
  GObject parent_instance;

  char *word;
  const char *kind;
  char *detail; /* or NULL */
};

G_DEFINE_FINAL_TYPE_WITH_CODE (SwProposal, sw_proposal, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (GTK_SOURCE_TYPE_COMPLETION_PROPOSAL, NULL))

static SwProposal *
sw_proposal_new (const SwCompletion *completion)
{
  SwProposal *self = g_object_new (sw_proposal_get_type (), NULL);

  self->word = g_strdup (completion->word);
  self->detail = g_strdup (completion->detail);
  self->kind = completion->is_keyword   ? C_ ("kind of name", "keyword")
               : completion->is_builtin ? C_ ("kind of name", "built in")
                                        : sw_symbol_kind_get_title (completion->kind);
  return self;
}

static void
sw_proposal_finalize (GObject *object)
{
  g_free (SW_PROPOSAL (object)->word);
  g_free (SW_PROPOSAL (object)->detail);
  G_OBJECT_CLASS (sw_proposal_parent_class)->finalize (object);
}

static void
sw_proposal_class_init (SwProposalClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_proposal_finalize;
}

static void
sw_proposal_init (G_GNUC_UNUSED SwProposal *self)
{
}

G_DECLARE_FINAL_TYPE (SwCompletionProvider, sw_completion_provider, SW, COMPLETION_PROVIDER,
                      GObject)

struct _SwCompletionProvider
{
  GObject parent_instance;

  SwAssistant *assistant;
  GTask *task; /* waits for a result, with the context as its data; or NULL */
};

static void provider_init (GtkSourceCompletionProviderInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE (SwCompletionProvider, sw_completion_provider, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (GTK_SOURCE_TYPE_COMPLETION_PROVIDER,
                                                      provider_init))

static void
refilter (G_GNUC_UNUSED GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
          GListModel *shown)
{
  g_autofree char *typed = gtk_source_completion_context_get_word (context);

  sw_words_narrow (g_object_get_data (G_OBJECT (shown), ALL_KEY),
                   G_STRUCT_OFFSET (SwProposal, word), typed,
                   gtk_source_completion_context_get_activation (context)
                       == GTK_SOURCE_COMPLETION_ACTIVATION_USER_REQUESTED,
                   G_LIST_STORE (shown));
}

/* A stale result will do, since all that has been typed since is more of the same word. */
static void
on_query_finished (SwCompletionProvider *self, const SwQueryResult *result)
{
  if (result->query != SW_QUERY_COMPLETIONS || self->task == NULL)
    return;

  g_autoptr (GTask) task = g_steal_pointer (&self->task);
  GListStore *all = g_list_store_new (sw_proposal_get_type ());
  GListStore *shown = g_list_store_new (sw_proposal_get_type ());

  for (guint i = 0; i < result->items->len; i++)
    {
      g_autoptr (SwProposal) proposal =
          sw_proposal_new (&g_array_index (result->items, SwCompletion, i));

      g_list_store_append (all, proposal);
    }
  g_object_set_data_full (G_OBJECT (shown), ALL_KEY, all, g_object_unref);
  refilter (NULL, g_task_get_task_data (task), G_LIST_MODEL (shown));
  g_task_return_pointer (task, shown, g_object_unref);
}

static void
give_up (SwCompletionProvider *self)
{
  g_autoptr (GTask) task = g_steal_pointer (&self->task);

  if (task != NULL)
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_CANCELLED, "no longer wanted");
}

static void
populate_async (GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
                GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
  SwCompletionProvider *self = SW_COMPLETION_PROVIDER (provider);
  SwSourceBuffer *buffer = SW_SOURCE_BUFFER (gtk_source_completion_context_get_buffer (context));

  give_up (self);
  self->task = g_task_new (self, cancellable, callback, data);
  g_task_set_task_data (self->task, g_object_ref (context), g_object_unref);
  if (sw_document_is_read_only (sw_source_buffer_get_document (buffer)))
    give_up (self);
  else
    sw_assistant_ask (self->assistant, SW_QUERY_COMPLETIONS,
                      sw_source_buffer_get_selection (buffer), NULL);
}

static GListModel *
populate_finish (G_GNUC_UNUSED GtkSourceCompletionProvider *provider, GAsyncResult *result,
                 GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static void
show_word (GtkSourceCompletionCell *cell, const char *word, GtkSourceCompletionContext *context)
{
  g_autofree char *typed = gtk_source_completion_context_get_word (context);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  gsize offset;

  if (sw_word_match (word, typed, &offset) != SW_MATCH_NONE)
    {
      PangoAttribute *bold = pango_attr_weight_new (PANGO_WEIGHT_BOLD);

      bold->start_index = offset;
      bold->end_index = offset + strlen (typed);
      pango_attr_list_insert (attributes, bold);
    }
  gtk_source_completion_cell_set_text_with_attributes (cell, word, attributes);
}

static void
display (G_GNUC_UNUSED GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
         GtkSourceCompletionProposal *item, GtkSourceCompletionCell *cell)
{
  const SwProposal *proposal = SW_PROPOSAL (item);
  GtkSourceCompletionColumn column = gtk_source_completion_cell_get_column (cell);

  if (column == GTK_SOURCE_COMPLETION_COLUMN_TYPED_TEXT)
    show_word (cell, proposal->word, context);
  else
    gtk_source_completion_cell_set_text (
        cell, column == GTK_SOURCE_COMPLETION_COLUMN_AFTER     ? proposal->kind
              : column == GTK_SOURCE_COMPLETION_COLUMN_COMMENT ? proposal->detail
                                                               : NULL);
}

/* The part of a name after the cursor goes too, if the new one ends with it. */
static void
activate (G_GNUC_UNUSED GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
          GtkSourceCompletionProposal *item)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (gtk_source_completion_context_get_buffer (context));
  g_autofree char *word = g_strdup (SW_PROPOSAL (item)->word);
  GtkTextIter start;
  GtkTextIter end;

  gtk_source_completion_context_get_bounds (context, &start, &end);

  GtkTextIter word_end = end;
  while (g_unichar_isalnum (gtk_text_iter_get_char (&word_end))
         || gtk_text_iter_get_char (&word_end) == '_')
    gtk_text_iter_forward_char (&word_end);

  g_autofree char *rest = gtk_text_iter_get_text (&end, &word_end);
  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_delete (buffer, &start, g_str_has_suffix (word, rest) ? &word_end : &end);
  gtk_text_buffer_insert (buffer, &start, word, -1);
  gtk_text_buffer_end_user_action (buffer);
}

static void
provider_init (GtkSourceCompletionProviderInterface *interface)
{
  interface->populate_async = populate_async;
  interface->populate_finish = populate_finish;
  interface->refilter = refilter;
  interface->display = display;
  interface->activate = activate;
}

void
sw_completion_provider_attach (SwSourceView *view, SwAssistant *assistant)
{
  g_autoptr (SwCompletionProvider) self = g_object_new (sw_completion_provider_get_type (), NULL);
  GtkSourceCompletion *completion = gtk_source_view_get_completion (GTK_SOURCE_VIEW (view));

  self->assistant = assistant;
  g_object_set (completion, "select-on-show", TRUE, "show-icons", FALSE, "page-size", PAGE_SIZE,
                NULL);
  gtk_source_completion_add_provider (completion, GTK_SOURCE_COMPLETION_PROVIDER (self));
  sw_listen (assistant, "query-finished", on_query_finished, self);
  sw_listen (view, "unmap", give_up, self);
}

static void
sw_completion_provider_class_init (G_GNUC_UNUSED SwCompletionProviderClass *class)
{
}

static void
sw_completion_provider_init (G_GNUC_UNUSED SwCompletionProvider *self)
{
}
