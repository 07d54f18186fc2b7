#include "tests/support/WarSupport.h"

#include "core/battle/AutoPlay.h"
#include "core/campaign/Aftermath.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Rosters.h"
#include "tests/support/Support.h"

namespace warledger::test {

ArmyId musterArmy(Campaign& campaign, const QString& name, const QStringList& lines) {
    const ArmyId army = must(addArmy(campaign, name));
    for (const QString& line : lines)
        must(addTroop(campaign, army, must(parseTroopLine(line))));
    return army;
}

TroopId lineNamed(const Campaign& campaign, ArmyId army, const QString& name) {
    for (const Troop* troop : campaign.troops().of(army)) {
        if (troop->name == name)
            return troop->id;
    }
    throw std::runtime_error("no troop line is named " + name.toStdString());
}

Result<BattleId> fightBattle(Document& document, const BattleSetup& setup, Day day) {
    const Result<BattleId> id =
        document.make("Plan", [&](Campaign& campaign) { return planBattle(campaign, setup, day); });
    WL_TRY(id);
    WL_TRY(document.change("Begin", [&](Campaign& campaign) { return beginBattle(campaign, *id); }));
    must(document.play(*id, [](Battle& battle) { return autoPlay(battle, Reach::Battle); }));
    const Battle battle = must(document.battle(*id));
    must(document.change("Apply", [&](Campaign& campaign) {
        return applyAftermath(campaign, proposeAftermath(campaign, *id, battle), battle);
    }));
    return id;
}

} // namespace warledger::test
