#pragma once

// A small war for the tests of the Battles page, and ways to work its forms.

#include "core/campaign/Battles.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/Rosters.h"
#include "tests/ui/support/Desk.h"

#include <QAction>
#include <QComboBox>
#include <QMenu>
#include <QPushButton>
#include <QTableView>

namespace warledger::test {

/// The Dale (strength 90) against the Horde (140), with the Abbey (20) to spare.
struct Marches {
    Campaign campaign;
    ArmyId dale = must(addArmy(campaign, "Dale"));
    ArmyId horde = must(addArmy(campaign, "Horde"));
    ArmyId abbey = must(addArmy(campaign, "Abbey"));
    TroopId spears = must(addTroop(campaign, dale, {"Spears", 60, {.ac = 14, .attack = 1, .morale = 8}}));
    TroopId bows = must(addTroop(campaign, dale, {"Bows", 30, {.kind = UnitKind::Archer}}));
    TroopId orcs = must(addTroop(campaign, horde, {"Orcs", 100, {.ac = 13, .morale = 6}}));
    TroopId riders = must(addTroop(campaign, horde, {"Riders", 40, {.kind = UnitKind::Cavalry, .ac = 15}}));
    TroopId monks = must(addTroop(campaign, abbey, {"Monks", 20, {}}));
    HeroId brand = must(addHero(campaign, {.army = dale,
                                           .name = "Brand",
                                           .stats = {.attack = 4, .maxHp = 30, .fighterLevel = 6, .charisma = 2},
                                           .general = true}));
    HeroId mira = must(addHero(
        campaign, {.army = dale, .name = "Mira", .stats = {.maxHp = 20, .casterLevel = 9, .maxSlots = {0, 0, 6}}}));

    BattleSetup setup(System system) const { return newSetup(campaign, "The ford", system, {{{dale}, {horde}}}, 1); }
    BattleId begin(const BattleSetup& setup) {
        const BattleId id = must(planBattle(campaign, setup, 1));
        must(beginBattle(campaign, id));
        return id;
    }
};

/// Picks the item that begins with `text`, as a click on it would.
inline void choose(QComboBox* box, const QString& text) {
    const int item = box->findText(text, Qt::MatchStartsWith);
    if (item < 0)
        throw std::runtime_error("there is no choice " + text.toStdString());
    box->setCurrentIndex(item);
    emit box->activated(item);
    settle();
}

/// Opens a button's menu, and picks the item that begins with `text`.
inline void chooseFromMenu(const Desk& desk, const QString& button, const QString& text) {
    QMenu* menu = desk.find<QPushButton>(button)->menu();
    emit menu->aboutToShow();
    for (QAction* action : menu->actions()) {
        if (action->text().startsWith(text) && action->isEnabled()) {
            action->trigger();
            settle();
            return;
        }
    }
    throw std::runtime_error("the menu has no " + text.toStdString());
}

} // namespace warledger::test
