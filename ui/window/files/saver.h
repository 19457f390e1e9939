/* Saves a project's documents, and asks wherever something could be lost. */
#pragma once

#include "ui/window/source/source-view.h"

typedef struct SwSaver SwSaver;

/* The window holds the view, and frees the saver with g_free() when it is finalised. */
SwSaver *sw_saver_new (GtkWindow *window, SwProject *project, SwSourceView *view);

/* Each document that has unsaved edits, and the main one if it has no file. */
void sw_saver_save (SwSaver *self);
/* The document on show, or the main one if that is read-only, under a name that the user chooses.
 */
void sw_saver_save_as (SwSaver *self);
/* If closing would lose text, asks what to do about it, and returns TRUE. */
gboolean sw_saver_ask_before_closing (SwSaver *self);
