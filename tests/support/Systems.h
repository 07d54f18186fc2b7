#pragma once

// For a test that names a rule system.

#include "core/systems/rated/Rules.h"
#include "core/systems/tokens/Choices.h"
#include "core/systems/tokens/Deal.h"
#include "core/systems/tokens/View.h"
#include "core/systems/tokens/Wording.h"
#include "core/systems/units/Choices.h"
#include "core/systems/units/Stacks.h"
#include "core/systems/units/View.h"
#include "core/systems/units/Wording.h"
