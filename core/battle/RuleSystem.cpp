#include "core/battle/RuleSystem.h"

#include "core/base/Kinds.h"
#include "core/base/Text.h"
#include "core/battle/Log.h"
#include "core/battle/TrackerActions.h"

namespace warledger {
namespace {

std::vector<System>& installed() {
    static std::vector<System> all;
    return all;
}

SystemWords sharedWords() {
    return {
        .phases = {{Phase::Recovery, "recovery", Text::tr("Recovery"), PhaseMeaning::Pauses | PhaseMeaning::Retypable},
                   {Phase::Over, "over", Text::tr("Over"), PhaseMeaning::Pauses}},
        .reasons = {{Reason::Rule, "rule", Text::tr("by the rule")},
                    {Reason::Gm, "gm", Text::tr("GM")},
                    {Reason::AttackBonus, "attackBonus", Text::tr("attack bonus")},
                    {.word = Reason::BaseMorale, .key = "baseMorale", .label = Text::tr("morale"), .isBase = true}},
        .modified = {{Modified::Attack, "attack", Text::tr("Attack")},
                     {Modified::Morale, "morale", Text::tr("Morale")},
                     {Modified::Recovery, "recovery", Text::tr("Recovery")}},
        .actions = codec::kindsIn(SharedActions()),
        .events = codec::kindsIn(SharedEvents())};
}

template <class Item>
void addTo(std::vector<Item>& list, const std::vector<Item>& more) {
    list.insert(list.end(), more.begin(), more.end());
}

template <class Owner>
void enterOptions(const std::optional<Kind>& kind) {
    if (kind)
        kindsOf<Owner>().push_back(*kind);
}

void enterWords(const SystemWords& words) {
    addTo(dictionary<Phase>(), words.phases);
    addTo(dictionary<RollKind>(), words.rolls);
    addTo(dictionary<Reason>(), words.reasons);
    addTo(dictionary<Modified>(), words.modified);
    addTo(kindsOf<action::Family*>(), words.actions);
    addTo(kindsOf<event::Family*>(), words.events);
    enterOptions<BattleSetup>(words.setup);
    enterOptions<BattleSide>(words.side);
    enterOptions<TroopStats>(words.troop);
    enterOptions<HeroStats>(words.hero);
    enterOptions<ArmyOptions>(words.army);
}

} // namespace

System::System() {
    m_number = installed().empty() ? 0 : int{installed().front()};
}

void scaleTroops(BattleSetup& setup, Side side, double share) {
    std::vector<BattleTroop> troops = setup.forces.troops;
    for (BattleTroop& troop : troops) {
        if (troop.side == side && troop.count > 0)
            troop.count = std::max<Count>(1, qRound64(static_cast<double>(troop.count) * share));
    }
    setup.system->setTroops(setup, std::move(troops), true);
}

std::vector<SetupChange> RuleSystem::causes(const BattleSetup& setup, Side favourite) const {
    const Decimal ours = setup.forces.strength(favourite);
    const Decimal theirs = setup.forces.strength(foeOf(favourite));
    if (ours <= theirs)
        return {};
    return {{fillClause(Text::tr("%1 has a strength of %2 against %3"), forceName(setup, favourite), ours, theirs),
             [=](BattleSetup& changed) { scaleTroops(changed, favourite, theirs.toDouble() / ours.toDouble()); }}};
}

Advantage heroAdvantage(const BattleSetup& setup, HeroIx hero) {
    // A hero who is down does nothing, and leaves the others their places, and so their dice.
    return {setup.forces.heroes[hero].name,
            [hero](BattleSetup& changed) { changed.forces.heroes[hero].supplies.hp = 0; }};
}

bool RuleSystem::hasRollsBy(Roller roller) const {
    return std::ranges::any_of(words.rolls, [roller](const RollMeaning& roll) { return roll.word.roller == roller; });
}

Status RuleSystem::canFight(const BattleSetup& setup, Side side) const {
    if (setup.forces.headcount(side) == 0)
        return fail(
            fill(Text::tr("%1 has no troops, and so cannot fight."), Name(NameKind::Force, setup.sides[side].name)));
    return {};
}

void RuleSystem::setTroops(BattleSetup& setup, std::vector<BattleTroop> troops, bool /*keepScale*/) const {
    setup.forces.troops = std::move(troops);
    setup.forces.units.clear();
}

QString RuleSystem::formReinforcements(const BattleSetup& /*setup*/, const Forces& /*present*/, Forces& more) const {
    more.units.clear();
    return Text::tr("Those who arrive share in their side's casualties.");
}

std::vector<Advantage> RuleSystem::advantages(const BattleSetup& /*setup*/, Side side) const {
    std::vector<Advantage> all;
    for (const RuleField& field : sideFields) {
        all.push_back({field.title, [this, side, &field](BattleSetup& changed) {
                           std::ignore = setSideField(changed.sides[side], id, field.key, sideField({}, id, field.key));
                       }});
    }
    return all;
}

void install(const RuleSystem& system) {
    if (installed().empty()) {
        enterWords(sharedWords());
        addTo(kindsOf<action::Family*>(), codec::kindsIn(TrackerActions()));
    }
    installed().push_back(system.id);
    const QString label = system.names.battle.first(1).toUpper() + system.names.battle.sliced(1);
    dictionary<System>().push_back({system.id, system.names.key, label, &system});
    enterWords(system.words);
    kindsOf<HouseRules>().push_back(system.words.houseRules);
}

std::vector<System> systemsWithOwnRules() {
    std::vector<System> all = systems();
    std::erase_if(all, [](System system) { return system->houseRules.empty(); });
    return all;
}

const std::vector<System>& systems() {
    if (installed().empty())
        qFatal("installRuleSystems() has not been called.");
    return installed();
}

} // namespace warledger
