/* What an editor can be told of a regular expression. */
#pragma once

#include "engine/syntax/reader.h"

extern const SwEditorSupport sw_regex_editor_support;
