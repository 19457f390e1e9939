/* The statements of a PlantUML state diagram. */
#pragma once

#include "engine/read/diagram/sketch.h"
#include "engine/read/plantuml/body.h"

extern const SwDialect sw_plantuml_dialect;

void sw_plantuml_parse (SwSketch *sketch, const SwPlantumlBody *body);
