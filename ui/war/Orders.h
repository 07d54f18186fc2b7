#pragma once

// What the GM does between battles. Each form makes its change before it closes, as one step of undo.

#include "core/campaign/war/Due.h"
#include "core/campaign/war/Lives.h"
#include "ui/workspace/Workspace.h"

class QMenu;

namespace warledger {

struct WarEvent;

struct MarchRequest {
    ArmyId army;
    PlaceId goal;
    std::optional<Day> departs; ///< otherwise today, or when the present march ends
    bool turns = false;
    OrderId replaces;
    BattleId retreatsFrom;
};
void askToMarch(Workspace& workspace, const MarchRequest& request);
/// Puts it at a place at once.
void askToPlaceArmy(Workspace& workspace, ArmyId army);
/// Today, without asking.
void haltArmy(Workspace& workspace, ArmyId army);

/// `aspect` is the map's height over its width.
void askForScale(Workspace& workspace, QPointF from, QPointF to, double aspect);

/// With an entry, it corrects that one.
void askForFood(Workspace& workspace, const Account& account = {}, AccountEntryId entry = {});
void askForCoin(Workspace& workspace, const QString& faction = {}, AccountEntryId entry = {});
/// With an order, it corrects that one.
void askForSupply(Workspace& workspace, ArmyId army = {}, SupplyOrderId corrected = {});
void editHardshipRules(Workspace& workspace);

// These open a sheet at that row.
inline void editWages(Workspace& workspace, ArmyId army = {}) {
    workspace.go({.army = army, .sheet = WarSheet::Wages});
}
inline void editPlace(Workspace& workspace, PlaceId place = {}, std::optional<Day> day = {}) {
    workspace.go({.sheet = WarSheet::Places, .place = place, .day = day});
}
/// With a place that is on the map, a route is begun there.
inline void editRoutes(Workspace& workspace, PlaceId from = {}) {
    workspace.go({.sheet = WarSheet::Routes, .place = from});
}

void editFaction(Workspace& workspace, const QString& faction = {});
void editMeasures(Workspace& workspace);
/// A place where anything has happened goes through the preview of a correction.
void askToRemovePlaces(Workspace& workspace, const std::vector<PlaceId>& places);
/// For a change of sides, of home or of walls, a retirement or a return.
void askToRedate(Workspace& workspace, const WarEvent& event);

void askToBesiege(Workspace& workspace, PlaceId place = {}, ArmyId besieger = {}, SiegeId corrected = {});
void askToEndSiege(Workspace& workspace, SiegeId siege, SiegeEnd outcome = SiegeEnd::Lifted,
                   std::optional<Day> day = {});
void askForPact(Workspace& workspace, PactId corrected = {});
void askForReminder(Workspace& workspace, ReminderId corrected = {});
void askForSighting(Workspace& workspace, ArmyId army = {}, SightingId corrected = {}, HeroId hearer = {});
void askForLetter(Workspace& workspace, HeroId sender = {}, LetterId corrected = {});
/// Who the players' commanders are, how far armies see, and how fast word travels.
void editCommanders(Workspace& workspace);

void askToHoldCaptive(Workspace& workspace, HeroId hero);
void askToFreeCaptive(Workspace& workspace, HeroId hero);
void askToRecordDeath(Workspace& workspace, HeroId hero);
void askToChangeArmy(Workspace& workspace, HeroId hero);
/// For a PC with an army that is not the players': whether its faction is theirs after all, or the PC is undercover.
void askWhoseSide(Workspace& workspace, HeroId hero);
void askForLevel(Workspace& workspace, HeroId hero);
void askToRedate(Workspace& workspace, HeroId hero, const LifeEvent& event);

/// Halts the armies, plans their battle and opens it.
void planMeeting(Workspace& workspace, const Meeting& meeting);
void planSiegeBattle(Workspace& workspace, SiegeId siege, bool sally);

/// An item that may outlive its menu, as a form may be open while the menu is rebuilt.
void addOrder(QMenu* menu, Workspace& workspace, const QString& text, const QString& name,
              const std::function<void()>& run);
// These add what applies today, and nothing else.
void addArmyOrders(QMenu* menu, Workspace& workspace, ArmyId army);
void addPlaceOrders(QMenu* menu, Workspace& workspace, PlaceId place);
void addLifeOrders(QMenu* menu, Workspace& workspace, HeroId hero);
void addLifeCorrections(QMenu* menu, Workspace& workspace, HeroId hero, const LifeEvent& event);

/// What the GM can do about it, the likeliest first.
struct Answer {
    QString text;
    std::function<void()> run;
    bool hasButton = false; ///< as the first has
};
std::vector<Answer> answersTo(Workspace& workspace, const Due& due);

} // namespace warledger
