/* Saves a window's documents, and asks wherever something could be lost. */
#pragma once

#include "ui/window/window.h"

/* Each document that has unsaved edits, and the one on show if it has no file. */
void sw_saving_save (SwWindow *window);
/* The document on show, under a name that the user chooses. */
void sw_saving_save_as (SwWindow *window);
/* If closing would lose text, asks what to do about it, and returns TRUE. */
gboolean sw_saving_ask_before_closing (SwWindow *window);
