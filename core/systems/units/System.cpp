#include "core/systems/units/System.h"

#include "core/base/Kinds.h"
#include "core/base/Text.h"
#include "core/battle/AutoPlay.h"
#include "core/battle/Referee.h"
#include "core/battle/ServiceRecord.h"
#include "core/systems/units/AbilityChoices.h"
#include "core/systems/units/Causes.h"
#include "core/systems/units/Choices.h"
#include "core/systems/units/Ground.h"
#include "core/systems/units/Leaders.h"
#include "core/systems/units/Rules.h"
#include "core/systems/units/Stacks.h"

namespace warledger {
namespace units {
namespace {

QString initiativeNeeds(const PendingRoll& /*pending*/) {
    return Text::tr("the higher goes first");
}

int attackRollNeeds(const PendingRoll& pending) {
    return attackNeeds(pending.bonus.total, pending.target.total, pending.dice);
}

int checkRollNeeds(const PendingRoll& pending) {
    return checkNeeds(pending.bonus.total, pending.target.total, pending.dice);
}

SystemWords words() {
    using enum PhaseMeaning::Trait;
    return {.phases = {{UnitPhase::Initiative, "initiative", Text::tr("Initiative"), 0, Text::tr("Who moves first?")},
                       {UnitPhase::Turns, "turns", Text::tr("Turns"), HasTurns},
                       {UnitPhase::ArmyMorale, "armyMorale", Text::tr("Army morale"), Rare},
                       {UnitPhase::Deadlock, "deadlock", Text::tr("Deadlock"), Rare | Pauses}},
            .rolls = {{UnitRoll::Initiative, "initiative", Text::tr("Initiative"), UnitModified::Initiative, true,
                       nullptr, initiativeNeeds},
                      {.word = UnitRoll::Attack,
                       .key = "unitAttack",
                       .label = Text::tr("Attack"),
                       .modifiedBy = Modified::Attack,
                       .isTelling = true,
                       .needs = attackRollNeeds,
                       .addsOwnFigures = true,
                       .failureIsMinor = true},
                      {UnitRoll::Morale, "unitMorale", Text::tr("Morale"), Modified::Morale, false, checkRollNeeds},
                      {UnitRoll::Rally, "rally", Text::tr("Rally"), Modified::Morale, false, checkRollNeeds},
                      {UnitRoll::BreakOff, "breakOff", Text::tr("Break away"), Modified::Morale, false, checkRollNeeds},
                      {UnitRoll::ArmyMorale, "armyMorale", Text::tr("Army morale"), Modified::Morale, false,
                       checkRollNeeds},
                      {UnitRoll::Recovery, "unitRecovery", Text::tr("Recovery"), Modified::Recovery}},
            .reasons = {{UnitReason::Hits, "hits", Text::tr("hits"), Text::tr("hit")},
                        {UnitReason::Commander, "commander", Text::tr("commander")},
                        {UnitReason::OwnAbility, "ownAbility", Text::tr("own ability")},
                        {UnitReason::FriendsAbility, "friendsAbility", Text::tr("friend's ability")},
                        {UnitReason::FoesAbility, "foesAbility", Text::tr("foe's ability")},
                        {UnitReason::Walls, "walls", Text::tr("walls")},
                        {UnitReason::Night, "night", Text::tr("night")},
                        {UnitReason::HighGround, "highGround", Text::tr("high ground")},
                        {UnitReason::Flank, "flank", Text::tr("flank")},
                        {UnitReason::ArmourClass, "armourClass", Text::tr("AC"), {}, true, true},
                        {UnitReason::Leader, "unitLeader", Text::tr("leader")}},
            .modified = {{UnitModified::Initiative, "initiative", Text::tr("Initiative")},
                         {UnitModified::Armour, "armour", Text::tr("Armour class")}},
            .actions = codec::kindsIn(OwnActions()),
            .events = codec::kindsIn(OwnEvents()),
            .houseRules = codec::kindOf<UnitRules>("units"),
            .setup = codec::kindOf<UnitSetup>("units"),
            .side = codec::kindOf<UnitSide>("units")};
}

SystemDescription description() {
    return {
        .id = id,
        .names = {.key = "units",
                  .battle = Text::tr("unit battle"),
                  .battles = Text::tr("unit battles"),
                  .houseRules = Text::tr("Unit house rules"),
                  .goodFor = Text::tr("For a great battle: stacks of troops fight with ordinary monster statistics."),
                  .pieces = Text::tr("HD"),
                  .leader = Text::tr("Commander"),
                  .deputy = Text::tr("Deputy"),
                  .oddsAssume = Text::tr(
                      "Units act in roster order, use each ability as soon as they can, and attack the weakest legal "
                      "target, one in disarray first. "
                      "No spells are cast, nobody is flanked, no commander falls, and the mission is left out."),
                  .oddsStep = Text::tr("The odds move a hit die at a time"),
                  .recovered = Text::tr("%1 of %2 HD regained")},
        .words = words(),
        .modifiable = {{Modified::Attack, Roller::Unit, true},
                       {UnitModified::Armour, Roller::Unit, true},
                       {Modified::Morale, Roller::Unit, true},
                       {UnitModified::Initiative},
                       {Modified::Recovery, Roller::Unit, true}},
        .houseRules = withGroundRules(houseRuleFields()),
        .sideFields = {{.key = "commanderCha",
                        .title = Text::tr("The commander's Cha"),
                        .least = -limits::modifier,
                        .most = limits::modifier}},
        .circumstances = grounds(),
        .hasCombatRounds = true,
        .view = &systemView(),
        .file = &battleFile()};
}

Status playTurn(AutoPlayer& player) {
    Battle& battle = player.battle();
    const auto state = [&]() -> const State& { return *unitState(battle); };
    if (state().stage == TurnStage::ChooseUnit && !state().checking)
        WL_TRY(battle.act(action::Activate{nextUnit(state(), state().turn).value_or(UnitIx())}));
    WL_TRY(player.rollAwaited());
    while (state().stage == TurnStage::ChooseTarget) {
        const Action choice = automaticChoice(battle, state().active);
        const int round = battle.round();
        WL_TRY(battle.act(choice));
        // After a pass, or an action that called for no check, any roll that is awaited belongs to the next round.
        if (!choice.is<action::Pass>() && battle.round() == round && battle.phase() == UnitPhase::Turns)
            WL_TRY(player.rollAwaited());
    }
    // Only a log that was edited by hand can be left with a turn that nothing ends.
    return state().stage == TurnStage::Done ? battle.act(action::Proceed{}) : Status();
}

class UnitSystem : public RuleSystem {
public:
    using RuleSystem::RuleSystem;

    std::unique_ptr<BattleState> emptyState(const BattleSetup& setup) const override {
        return units::emptyState(setup);
    }
    std::vector<RuleSection> ruleBook(const HouseRules& rules) const override {
        return withTrickSections(ruleSections(rules.get<UnitRules>()), rules.get<UnitRules>());
    }

    Status validateOptions(const BattleSetup& setup) const override {
        const auto& own = setup.options.get<UnitSetup>();
        WL_TRY(validateLeaders(setup));
        WL_TRY(figureWithin(Text::tr("The unit size"), own.unitSize.value_or(1), 1, limits::unitSize));
        return figureWithin(Text::tr("The scale"), own.scale.value_or(1), 1, limits::unitSize);
    }

    Status canFight(const BattleSetup& setup, Side side) const override {
        if (std::ranges::count(setup.forces.units, side, &BattleUnit::side) == 0)
            return fail(
                fill(Text::tr("%1 has no units, and so cannot fight."), Name(NameKind::Force, setup.sides[side].name)));
        for (const BattleUnit& unit : setup.forces.units) {
            if (unit.side == side)
                WL_TRY(about(unit.name,
                             figureWithin(Text::tr("The stack's HD"), unit.startHd(), 1, limits::stackHitDice)));
        }
        return {};
    }

    QStringList warnings(const BattleSetup& setup) const override { return unitWarnings(setup); }

    void setTroops(BattleSetup& setup, std::vector<BattleTroop> troops, bool keepScale) const override {
        if (setup.forces.units.empty() && setup.forces.troops == troops)
            return formUnits(setup);
        const Scale scale = scaleOf(setup);
        carryStacks(setup, std::move(troops));
        if (keepScale && scaleOf(setup) != scale)
            rescaleUnits(setup, scale.sizing, scale.figure);
    }

    QString formReinforcements(const BattleSetup& setup, const Forces& present, Forces& more) const override {
        QStringList taken;
        for (const BattleUnit& unit : present.units)
            taken << unit.name;
        if (more.units.empty())
            addUnitsFor(more, scaleOf(setup), taken, setup.sides);
        return Text::tr("They form stacks at the battle's scale.");
    }

    std::vector<Advantage> advantages(const BattleSetup& setup, Side side) const override {
        return advantagesOf(setup, side);
    }
    std::vector<SetupChange> causes(const BattleSetup& setup, Side favourite) const override {
        return causesOf(setup, favourite);
    }
    std::vector<SetupChange> remedies(const BattleSetup& setup) const override { return remediesOf(setup); }
    bool defends(const BattleSide& side) const override { return side.options.get<UnitSide>().walls; }

    void meet(BattleSetup& setup, const Situation& situation) const override {
        for (const Side side : bothSides) {
            auto& own = setup.sides[side].options.edit<UnitSide>();
            own.walls = situation[side].behindWalls;
            own.highGround = situation[side].onHighGround;
        }
    }
    bool hasHighGround(const BattleSide& side) const override { return side.options.get<UnitSide>().highGround; }

    ActionTraits traitsOf(const Action& action, const BattleSetup& /*setup*/, int /*round*/) const override {
        if (const auto* use = action.as<action::UseAbility>())
            return {.overrules = use->overrule,
                    .isDecisive = true,
                    .modifierLabels =
                        QStringList(use->targets.empty() ? limits::units : std::ssize(use->targets), use->name)};
        const auto* aim = action.as<action::Aim>();
        const auto* spell = action.as<action::Cast>();
        return {.overrules = (aim && aim->overrule) || (spell && spell->overrule) ||
                             action.is<action::SetUnit, action::FightOn, action::SetWall>(),
                .isDecisive = action.is<action::Cast, action::MarkMission, action::SetCommander>(),
                .modifierLabels = spell ? QStringList{spell->name} : QStringList()};
    }

    Status playChoices(AutoPlayer& player) const override {
        return player.battle().phase() == UnitPhase::Turns ? playTurn(player) : Status();
    }

    std::optional<Action> missionAction(MissionStatus status, bool endsBattle) const override {
        return action::MarkMission{status, endsBattle};
    }

    std::optional<Action> commanderAction(const Battle& battle, Side side, bool falls) const override {
        const SideState& own = unitState(battle)->sides[side];
        const CommanderStatus status = falls ? CommanderStatus::Fallen : CommanderStatus::OnField;
        if (own.commander || own.commanderStatus == status || battle.progress().ending)
            return {};
        return action::SetCommander{side, status};
    }

    std::optional<HeroIx> leaderOf(const Battle& battle, UnitIx unit) const override {
        return unitState(battle)->units[unit].leader;
    }
    std::vector<HeroFeat> featsOfLeaders(const Battle& battle) const override { return units::featsOfLeaders(battle); }

    void credit(const Entry& entry, ServiceRecord& record) const override {
        if (const auto* spell = entry.action.as<action::Cast>(); spell && spell->caster)
            ++record.of(*spell->caster).spells;
        if (const auto* marked = entry.find<event::MissionMarked>())
            record.setMission(marked->status);
        for (const Event& event : entry.events) {
            if (const auto* appointed = event.as<event::CommanderAppointed>(); appointed && appointed->hero)
                record.of(*appointed->hero).commanded = true;
        }
    }
};

} // namespace

const RuleSystem& ruleSystem() {
    static const UnitSystem system(description());
    return system;
}

} // namespace units

Status autoPlayUnit(Battle& battle, UnitIx unit) {
    const units::State* state = unitState(battle);
    if (!state)
        return wrongSystem(battle);
    const bool isInHand = state->stage != units::TurnStage::ChooseUnit && state->active == unit;
    return battle.together([&](Battle&) -> Status {
        if (!isInHand)
            WL_TRY(battle.act(action::Activate{unit}));
        AutoPlayer player(battle, battle.setup().seed);
        return units::playTurn(player);
    });
}

Status autoPlaySide(Battle& battle, Side side) {
    if (!unitState(battle))
        return wrongSystem(battle);
    return battle.together([&](Battle&) -> Status {
        AutoPlayer player(battle, battle.setup().seed);
        WL_TRY(player.rollAll([&](const PendingRoll& pending) { return pending.side == side; }));
        while (battle.phase() == UnitPhase::Turns && unitState(battle)->turn == side) {
            if (const units::State& state = *unitState(battle);
                state.stage == units::TurnStage::ChooseUnit && !state.checking) {
                const std::vector<UnitIx> ready = readyUnits(battle);
                const auto next = std::ranges::find_if_not(ready, std::bind_front(isLedByPc, std::cref(battle)));
                if (next == ready.end())
                    break;
                WL_TRY(battle.act(action::Activate{*next}));
            }
            WL_TRY(units::playTurn(player));
        }
        return {};
    });
}

} // namespace warledger
