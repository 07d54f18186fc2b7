#pragma once

#include "core/battle/HouseRules.h"
#include "core/battle/Vocabulary.h"

namespace warledger {

/// Hands the rule systems to shared code. Every program calls it first; a second call does nothing.
void installRuleSystems();

/// The system that plays rule sets, and the house rules that give it the one with this text.
std::pair<System, HouseRules> systemPlaying(const QString& ruleSet);

} // namespace warledger
