#pragma once

#include "core/battle/RuleSystem.h"
#include "core/systems/rated/Rules.h"

namespace warledger::rated {

/// The kinds of Aftereffect that a rated battle leaves.
namespace effect {
constexpr QLatin1String serious("seriousFatigue");
constexpr QLatin1String moderate("moderateFatigue");
constexpr QLatin1String spared("spared");
} // namespace effect

/// Campaign.cpp has the functions for a campaign, RuleText.cpp the rule book, and System.cpp the rest.
class RatedSystem : public RuleSystem {
public:
    RatedSystem();

    std::unique_ptr<BattleState> emptyState(const BattleSetup& setup) const override {
        return rated::emptyState(setup);
    }
    std::vector<RuleSection> ruleBook(const HouseRules& rules) const override;
    Status validateOptions(const BattleSetup& setup) const override;
    Status canFight(const BattleSetup& setup, Side side) const override;
    QString formReinforcements(const BattleSetup& setup, const Forces& present, Forces& more) const override;
    std::vector<Advantage> advantages(const BattleSetup& setup, Side side) const override;
    std::vector<SetupChange> causes(const BattleSetup& setup, Side favourite) const override;
    bool followsRecoveryRules() const override { return false; }
    bool defends(const BattleSide& side) const override;
    ActionTraits traitsOf(const Action& action, const BattleSetup& setup, int round) const override;
    std::vector<SideChoice> choices(const Battle& battle) const override;
    bool buildsOn(const Event& later, const RollKey& /*key*/) const override { return later.is<event::TotalsTied>(); }
    bool stillMeans(const Battle& now, const Entry& choice) const override;
    void meet(BattleSetup& setup, const Situation& situation) const override;
    void readCampaign(BattleSetup& setup, const Campaign& campaign, qint64 day) const override;
    void writeCampaign(Campaign& campaign, BattleSetup& setup) const override;
    void proposeTerms(SideTerms& terms, const Battle& battle, Side side, const Calendar& calendar,
                      qint64 day) const override;
    QStringList termsWorking(const Battle& battle, Side side) const override;
};

const RuleSystem& ruleSystem();
std::vector<RuleField> houseRuleFields();
const SystemFile& battleFile();
const SystemView& systemView();

} // namespace warledger::rated
