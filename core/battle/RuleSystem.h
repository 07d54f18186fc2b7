#pragma once

#include "core/base/SystemValue.h"
#include "core/battle/Sum.h"

namespace warledger {

struct ArmyOptions;
class Conduct;
class Mustering;
class RuleText;
class SystemAftermath;
class SystemFile;
class SystemOdds;
class SystemPaper;
class SystemView;

struct SystemNames {
    QString key;        ///< as stored
    QString battle;     ///< "token battle"
    QString battles;    ///< "token battles"
    QString houseRules; ///< "Token house rules"
    QString goodFor;    ///< a line for a GM who is choosing
};

/// What a system adds to the language in which battles are stored.
struct SystemWords {
    std::vector<PhaseMeaning> phases;
    std::vector<RollMeaning> rolls;
    std::vector<ReasonMeaning> reasons;
    std::vector<ModifiedMeaning> modified;
    std::vector<Kind> actions;
    std::vector<Kind> events;
    Kind houseRules;
    // Its Options in the shared structs
    std::optional<Kind> setup;
    std::optional<Kind> side;
    std::optional<Kind> troop;
    std::optional<Kind> hero;
    std::optional<Kind> army; ///< what an army keeps from battle to battle
};

/// All that shared code knows of a rule system. Each part's interface is in the layer that uses it.
struct RuleSystem {
    System id;
    SystemNames names;
    SystemWords words;
    const Mustering& mustering; ///< core/battle/Mustering.h
    const Conduct& conduct;     ///< core/battle/Conduct.h
    const RuleText& book;       ///< core/battle/RuleBook.h
    const SystemOdds& odds;     ///< core/forecast/SystemOdds.h
    const SystemFile& file;     ///< core/exchange/battlefile/SystemFile.h
    const SystemView& view;     ///< core/view/SystemView.h
    const SystemPaper& paper;   ///< core/report/SystemPaper.h
    const SystemAftermath* aftermath =
        nullptr; ///< core/campaign/SystemAftermath.h; null leaves it to the campaign's rules
};

/// Hands shared code its systems, once, before anything else runs: see installRuleSystems().
void install(const std::vector<const RuleSystem*>& all);
/// In the registry's order.
const std::vector<System>& systems();

} // namespace warledger
