#include "core/systems/custom/System.h"

#include "core/base/Kinds.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/AutoPlay.h"
#include "core/battle/Muster.h"
#include "core/ruleset/Caps.h"
#include "core/systems/custom/Asking.h"
#include "core/systems/custom/Library.h"

namespace warledger::custom {
namespace {

using ruleset::RuleSetValues;

std::vector<RollMeaning> rollMeanings() {
    std::vector<RollMeaning> all;
    const auto add = [&](Roller roller, ruleset::Purpose purpose, const char* key) {
        all.push_back({.word = ruleset::rollKindOf(roller, purpose),
                       .key = key,
                       .label = Text::tr("Roll"),
                       .modifiedBy = ruleset::modifiedBy(roller, purpose),
                       .isTelling = true});
    };
    using enum ruleset::Purpose;
    add(Roller::Hero, Other, "ruleSetHero");
    add(Roller::Side, Attack, "ruleSetSideAttack");
    add(Roller::Side, Morale, "ruleSetSideMorale");
    add(Roller::Side, Other, "ruleSetSide");
    add(Roller::Unit, Attack, "ruleSetUnitAttack");
    add(Roller::Unit, Morale, "ruleSetUnitMorale");
    add(Roller::Unit, Other, "ruleSetUnit");
    return all;
}

SystemDescription description() {
    using ruleset::RuleSetModified;
    const Kind values = codec::kindOf<RuleSetValues>("custom");
    SystemDescription made{
        .id = id,
        .names = {.key = "custom",
                  .battle = Text::tr("rule-set battle"),
                  .battles = Text::tr("rule-set battles"),
                  .goodFor = Text::tr("Another game’s mass combat, or your own."),
                  .pieces = Text::tr("Strength"),
                  .leader = Text::tr("Commander"),
                  .oddsAssume = Text::tr("Every choice is the one that the rule set makes by itself."),
                  .oddsStep = Text::tr("The odds move in steps under these rules")},
        .words = {.phases = {{RuleSetPhase::Steps, "ruleSetSteps", Text::tr("Fighting"),
                              PhaseMeaning::HasTurns | PhaseMeaning::Retypable}},
                  .rolls = rollMeanings(),
                  .reasons = {{RuleSetReason::Modifiers, "ruleSetModifiers", Text::tr("modifiers")}},
                  .modified = {{RuleSetModified::HeroRolls, "heroRolls", Text::tr("Heroes’ rolls")},
                               {RuleSetModified::OtherRolls, "otherRolls", Text::tr("Other rolls")}},
                  .actions = codec::kindsIn(OwnActions()),
                  .events = codec::kindsIn(OwnEvents()),
                  .houseRules = codec::kindOf<CustomRules>("custom"),
                  .side = values,
                  .troop = values,
                  .hero = values},
        .modifiable = {{Modified::Attack, Roller::Unit},
                       {Modified::Morale, Roller::Unit},
                       {RuleSetModified::HeroRolls, Roller::Hero},
                       {RuleSetModified::OtherRolls, Roller::Unit}},
        .view = &systemView(),
        .file = &systemFile()};
    made.usesHeroStatistics = false;
    return made;
}

void addMisfits(QStringList& lines, const RuleSet& rules, Roller kind, const QString& owner,
                const RuleSetValues& given) {
    for (const ruleset::Quantity& value : rules.sheets[kind].values) {
        const std::optional<QString> text = given.find(rules, value.key);
        if (const Result<double> read = text ? value.read(*text) : 0.0; !read)
            lines << fill(Text::tr("%1: %2 The default is used."), owner, read.error().message);
    }
}

class CustomSystem : public RuleSystem {
public:
    CustomSystem() : RuleSystem(description()) {}

    std::unique_ptr<BattleState> emptyState(const BattleSetup& setup) const override { return makeState(setup); }
    std::vector<RuleSection> ruleBook(const HouseRules& rules) const override { return ruleBookOf(*ruleSetOf(rules)); }
    QString nameOfRules(const HouseRules& rules) const override { return ruleSetOf(rules)->name; }

    Status validateOptions(const BattleSetup& setup) const override {
        if (setup.system != id)
            return {};
        const auto rules = ruleset::load(ruleSetText(setup.houseRules)).result();
        return rules ? Status() : about(Text::tr("The rule set"), fail(rules.error().message));
    }

    Status canFight(const BattleSetup& setup, Side side) const override {
        WL_TRY(RuleSystem::canFight(setup, side));
        const std::shared_ptr<const RuleSet> rules = ruleSetOf(setup.houseRules);
        WL_TRY(checkSize(*rules, setup.forces));
        Machine machine(*rules, ruleset::Field(*rules));
        if (!rules->refusals.empty())
            machine.muster(setup);
        for (const auto& [when, because] : rules->refusals) {
            if (machine.evaluate(when, side) != 0)
                return fail(fill("%1 %2", setup.sides[side].name, because));
        }
        return {};
    }

    QStringList warnings(const BattleSetup& setup) const override {
        const std::shared_ptr<const RuleSet> rules = ruleSetOf(setup.houseRules);
        QStringList lines;
        for (const BattleSide& side : setup.sides)
            addMisfits(lines, *rules, Roller::Side, side.name, side.options.get<RuleSetValues>());
        for (const BattleTroop& troop : setup.forces.troops)
            addMisfits(lines, *rules, Roller::Unit, troop.name, troop.stats.options.get<RuleSetValues>());
        for (const BattleHero& hero : setup.forces.heroes)
            addMisfits(lines, *rules, Roller::Hero, hero.name, hero.stats.options.get<RuleSetValues>());
        return lines;
    }

    void setTroops(BattleSetup& setup, std::vector<BattleTroop> troops, bool /*keepScale*/) const override {
        setup.forces.troops = std::move(troops);
        formUnits(setup.forces);
    }

    QString formReinforcements(const BattleSetup& /*setup*/, const Forces& present, Forces& more) const override {
        QStringList taken;
        for (const BattleUnit& unit : present.units)
            taken << unit.name;
        formUnits(more, taken);
        return Text::tr("They join with the values that their roster has for this rule set.");
    }

    std::vector<Advantage> advantages(const BattleSetup& setup, Side side) const override {
        const std::shared_ptr<const RuleSet> rules = ruleSetOf(setup.houseRules);
        std::vector<Advantage> all;
        for (const ruleset::Quantity& value : rules->sheets[Roller::Side].values) {
            all.push_back({value.title, [rules, side, key = value.key](BattleSetup& changed) {
                               changed.sides[side].options.edit<RuleSetValues>().set(*rules, key, {});
                           }});
        }
        for (HeroIx hero; rules->heroesAct && hero < setup.forces.heroes.size(); ++hero) {
            if (setup.forces.heroes[hero].side == side)
                all.push_back(heroAdvantage(setup, hero));
        }
        return all;
    }

    ActionTraits traitsOf(const Action& action, const BattleSetup& /*setup*/, int /*round*/) const override {
        const auto* taken = action.as<action::TakeAction>();
        return {.overrules = action.is<action::SetTrack>() || (taken && taken->anyway),
                .isDecisive = action.is<action::GiveAnswer>()};
    }

    Status playChoices(AutoPlayer& player) const override {
        Battle& battle = player.battle();
        const int round = battle.round();
        const Wait* wait = stateOf(battle).waiting();
        if (!wait || wait->what != Wait::For::Roll || battle.pendingRolls().empty())
            WL_TRY(battle.act(action::Proceed{}));
        return battle.round() == round ? player.rollAwaited() : Status();
    }

    /// Each entry holds the changes since the one before it.
    bool buildsOn(const Event& /*later*/, const RollKey& /*key*/) const override { return true; }

    QString nameOfRoll(const Battle& battle, const RollKey& key) const override {
        return stateOf(battle).rules->rollNames.value(ruleset::rollNameOf(key), Text::tr("Roll"));
    }

    std::optional<OwnSteps> ownSteps(const Battle& battle) const override {
        const State& state = stateOf(battle);
        if (battle.isOver())
            return std::nullopt;
        const std::vector<ruleset::StepCode>& all = state.rules->steps;
        const auto now = state.waiting()
                             ? all.begin() + state.waiting()->step
                             : std::ranges::find(all, ruleset::StepCode::Part::Round, &ruleset::StepCode::part);
        OwnSteps steps{.rule = ruleOfStep(*state.rules, now - all.begin())};
        for (auto step = all.begin(); step != all.end(); ++step) {
            if (step == now)
                steps.current = steps.names.size();
            if (step == now || (step->part == now->part && !(step->needsHeroes && state.heroes.empty())))
                steps.names << step->name;
        }
        return steps;
    }

    void readCampaign(BattleSetup& setup, const Campaign& campaign, qint64 /*day*/) const override {
        if (!setup.houseRules.get<CustomRules>().ruleSet.isEmpty())
            return;
        const std::shared_ptr<const RuleSet> latest = latestRuleSet(campaign);
        setup.houseRules.edit<CustomRules>().ruleSet = latest ? latest->text : ruleSetText({});
    }

    void writeCampaign(Campaign& campaign, BattleSetup& setup) const override {
        readCampaign(setup, campaign, 0);
        chooseRuleSet(campaign, ruleSetText(setup.houseRules));
    }
};

} // namespace

const RuleSystem& ruleSystem() {
    static const CustomSystem system;
    return system;
}

Status checkSize(const RuleSet& rules, const Forces& forces) {
    if (std::ssize(forces.troops) > limits::units)
        return fail(fill(Text::tr("A rule-set battle can have at most %1 troop lines."), limits::units));
    if (rules.workFor(forces.troops.size(), forces.heroes.size()) > ruleset::caps::work)
        return fail(fill(Text::tr("These rules take too long for %1 troop lines and %2 heroes. Merge some lines."),
                         forces.troops.size(), forces.heroes.size()));
    // A battle with other units would begin, and its log could never be read again.
    if (forces.units.size() != forces.troops.size())
        return fail(Text::tr("Under a rule set, each troop line is one unit."));
    return {};
}

void formUnits(Forces& forces, QStringList taken) {
    forces.units.clear();
    for (TroopIx line; line < std::min<std::size_t>(forces.troops.size(), limits::units); ++line) {
        const BattleTroop& troop = forces.troops[line];
        taken << unusedName(troop.name, taken);
        forces.units.push_back({.name = taken.last(),
                                .side = troop.side,
                                .creature = troop.stats.creature(),
                                .shares = {{line, troop.count}}});
    }
}

} // namespace warledger::custom
