#pragma once

// What circumstances do to a battle, and how they are checked and worded.

#include "core/battle/Events.h"
#include "core/battle/RuleField.h"
#include "core/battle/Setup.h"

namespace warledger {

struct CircumstanceModifier {
    QString label;
    event::ModifierAdded added;
};
/// The modifiers that the battle opens with. What affects both sides counts once, even if both have it.
std::vector<CircumstanceModifier> circumstanceModifiers(const BattleSetup& setup);

Status validateCircumstance(const QString& name, const std::vector<CircumstanceEffect>& effects);
Status validateCircumstances(const BattleSetup& setup);

/// "battle roll +1; the foe's morale −1 in round 1". It is empty if none of them is of that system.
QString effectsText(const std::vector<CircumstanceEffect>& effects, System system);

/// Describes the table of a circumstance's effects under one system.
RuleField effectsTable(System system);
/// The effects of that system as the table's value, which is how a battle file has them too.
QJsonValue effectsToJson(const std::vector<CircumstanceEffect>& effects, System system);
/// Reads that value. It throws as codec::Node does.
std::vector<CircumstanceEffect> readEffects(const codec::Node& list, System system);

} // namespace warledger
