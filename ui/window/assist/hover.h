/* Explains what is under the pointer or at the cursor: its marks, and its name or operator. */
#pragma once

#include "ui/model/assist/assistant.h"
#include "ui/window/source/source-pane.h"

#define SW_TYPE_HOVER_PROVIDER (sw_hover_provider_get_type ())
G_DECLARE_FINAL_TYPE (SwHoverProvider, sw_hover_provider, SW, HOVER_PROVIDER, GObject)

/* The pane's view keeps it. */
SwHoverProvider *sw_hover_provider_attach (SwSourcePane *pane, SwAssistant *assistant);
void sw_hover_provider_explain_cursor (SwHoverProvider *self);
