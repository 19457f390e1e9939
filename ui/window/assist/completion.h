/* Offers the source view the names that may stand at its cursor. */
#pragma once

#include "ui/model/assist/assistant.h"
#include "ui/window/source/source-view.h"

void sw_completion_provider_attach (SwSourceView *view, SwAssistant *assistant);
