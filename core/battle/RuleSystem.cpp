#include "core/battle/RuleSystem.h"

#include "core/base/Kinds.h"
#include "core/base/Text.h"
#include "core/battle/Log.h"

namespace warledger {
namespace {

std::vector<System>& installed() {
    static std::vector<System> all;
    return all;
}

SystemWords sharedWords() {
    return {.phases = {{Phase::Recovery, "recovery", Text::tr("Recovery"), true},
                       {Phase::Over, "over", Text::tr("Over"), true}},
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

void install(const std::vector<const RuleSystem*>& all) {
    enterWords(sharedWords());
    for (const RuleSystem* system : all) {
        installed().push_back(system->id);
        const QString label = system->names.battle.first(1).toUpper() + system->names.battle.sliced(1);
        dictionary<System>().push_back({system->id, system->names.key, label, system});
        enterWords(system->words);
        kindsOf<HouseRules>().push_back(system->words.houseRules);
    }
}

const std::vector<System>& systems() {
    if (installed().empty())
        qFatal("installRuleSystems() has not been called.");
    return installed();
}

} // namespace warledger
