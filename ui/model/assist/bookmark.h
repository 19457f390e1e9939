/* A place in a file that the user can go to. It moves with the text while that is edited. */
#pragma once

#include "ui/model/source/project.h"

#define SW_TYPE_BOOKMARK (sw_bookmark_get_type ())
G_DECLARE_FINAL_TYPE (SwBookmark, sw_bookmark, SW, BOOKMARK, GObject)

/* Signal: "moved". */
struct _SwBookmark
{
  GObject parent_instance;

  SwSpan span; /* holds a reference on its source */
  /* Only an item of an outline has these. */
  char *name; /* printable */
  const char *kind;
  guint depth;
};

/* A GListStore of SwBookmark that keeps them up to date with a project's documents. */
GListStore *sw_bookmarks_new (SwProject *project);
void sw_bookmarks_append (GListStore *places, SwSpan span);
/* Each replaces all, from an array of SwSpan, or from those of SwOutlineItem. */
void sw_bookmarks_set_spans (GListStore *places, const GArray *spans);
void sw_bookmarks_set_outline (GListStore *places, const GArray *items);
/* The position of the last that starts in a span's file and not after it; or else 0. */
guint sw_bookmarks_find (GListModel *places, SwSpan span);

/* The line of a place in three printable parts, of which the second is the place itself. The first
 * is short, so that this shows in a narrow list. The caller frees them. */
GStrv sw_bookmark_dup_line (const SwBookmark *self);

/* The document of a source's file, under whichever name it is open. If there is none it adds one,
 * which can be edited. */
SwDocument *sw_project_open_source (SwProject *project, SwSource *source);
/* Where a span of an earlier text is in this one. It is empty if its own text has changed. */
SwSpan sw_span_follow (SwSpan span, SwSource *source);
