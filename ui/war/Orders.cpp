#include "ui/war/Orders.h"

#include "core/base/Text.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/war/Battlefield.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Players.h"
#include "core/campaign/war/Sieges.h"
#include "ui/war/NameUsageForm.h"
#include "ui/workspace/Removal.h"

#include <QMenu>

namespace warledger {
namespace {

template <class Plan>
void planAndShow(Workspace& workspace, const Plan& plan) {
    if (const Result<BattleId> battle = workspace.document().make(Text::tr("New battle"), plan);
        workspace.check(battle))
        workspace.showBattle(*battle);
}

/// Whether the army could lay siege to where it stands.
bool couldBesiege(const ArmyPositions& positions, ArmyId army, Day day) {
    const PlaceId place = positions.positionOn(army, day).place();
    const FactionId holder = holderOf(positions.campaign(), place, day);
    return place && !siegeAt(positions.campaign(), place, day) &&
           positions.areHostile(positions.factionOf(army, day), holder, day);
}

void takePlace(Workspace& workspace, ArmyId army, PlaceId place, Day day) {
    workspace.check(
        workspace.document().change(fill(Text::tr("Take %1"), workspace.campaign().nameOf(place)), [&](Campaign& war) {
            return setHolder(war, place, factionOf(war, army, day), day);
        }));
}

void letPass(Workspace& workspace, const Meeting& meeting) {
    const auto dismiss = [&](Campaign& war) { return dismissMeeting(war, meeting); };
    if (workspace.check(workspace.document().change(Text::tr("Dismiss the meeting"), dismiss)))
        workspace.notify(Text::tr("They do not fight. If they part and come together again, that is a new meeting."),
                         NoticeKind::Information, Text::tr("Undo"),
                         [&workspace] { workspace.check(workspace.document().undo()); });
}

std::vector<Answer> answersToWant(Workspace& workspace, const Due& due) {
    const Campaign& campaign = workspace.campaign();
    const Account account = due.account;
    std::vector<Answer> answers;
    if (account.faction)
        answers.push_back(
            {Text::tr("Enter coin…"), [&workspace, name = nameOf(campaign, account)] { askForCoin(workspace, name); }});
    else
        answers.push_back({Text::tr("Enter food…"), [&workspace, account] { askForFood(workspace, account); }});
    if (const Siege* siege = siegeAt(campaign, account.place, campaign.today()))
        answers.push_back({Text::tr("End the siege…"),
                           [&workspace, id = siege->id] { askToEndSiege(workspace, id, SiegeEnd::Surrender); }});
    if (account.army) {
        answers.push_back(
            {Text::tr("Standing order…"), [&workspace, account] { askForSupply(workspace, account.army); }});
        answers.push_back(
            {Text::tr("Change the rations…"), [&workspace, account] { editWages(workspace, account.army); }});
        answers.push_back({Text::tr("Open the army"), [&workspace, account] { workspace.showArmy(account.army); }});
    }
    if (due.kind != DueKind::Delivery && !account.place)
        answers.push_back({Text::tr("Hunger and unpaid wages…"), [&workspace] { editHardshipRules(workspace); }});
    return answers;
}

std::vector<Answer> answersToHardship(Workspace& workspace, const Due& due) {
    std::vector<Answer> answers = answersToWant(workspace, due);
    if (due.day > workspace.campaign().today())
        return answers;
    const auto answer = [&](const QString& text, const QString& label,
                            Status (*settle)(Campaign&, const Consequence&)) {
        return Answer{text,
                      [&workspace, label, settle, consequence = *due.consequence] {
                          workspace.check(workspace.document().change(
                              label, [&](Campaign& war) { return settle(war, consequence); }));
                      },
                      true};
    };
    answers.insert(answers.begin(),
                   {answer(Text::tr("Apply"), Text::tr("Apply the cost of hunger or unpaid wages"), suffer),
                    answer(Text::tr("Ignore"), Text::tr("Ignore the cost of hunger or unpaid wages"), waveAway)});
    return answers;
}

std::vector<Answer> answersToLapse(Workspace& workspace, const Due& due) {
    const Siege* siege = siegeAt(workspace.campaign(), due.account.place, due.day);
    if (!siege)
        return {};
    const bool isTaken = holderOf(workspace.campaign(), siege->place, due.day) == siege->besieger;
    const auto end = [&workspace, id = siege->id, day = due.day, isTaken] {
        askToEndSiege(workspace, id, isTaken ? SiegeEnd::Surrender : SiegeEnd::Lifted, day);
    };
    return {{Text::tr("End the siege…"), end},
            {Text::tr("Change the siege…"), [&workspace, id = siege->id] { askToBesiege(workspace, {}, {}, id); }}};
}

} // namespace

void addOrder(QMenu* menu, Workspace& workspace, const QString& text, const QString& name,
              const std::function<void()>& run) {
    QAction* action = menu->addAction(text);
    action->setObjectName(name);
    QObject::connect(action, &QAction::triggered, &workspace, [run] { std::function<void()>{run}(); });
}

void planMeeting(Workspace& workspace, const Meeting& meeting) {
    planAndShow(workspace, [&](Campaign& war) { return planBattleOf(war, meeting); });
}

void planSiegeBattle(Workspace& workspace, SiegeId siege, bool sally) {
    planAndShow(workspace,
                [&](Campaign& war) { return planBattleOf(war, siege, sally ? Clash::Sally : Clash::Assault); });
}

void addArmyOrders(QMenu* menu, Workspace& workspace, ArmyId army) {
    const Campaign& campaign = workspace.campaign();
    const ArmyPositions positions(campaign);
    const Day today = campaign.today();
    const auto add = [&](const QString& text, const QString& name, const std::function<void()>& run) {
        addOrder(menu, workspace, text, name, run);
    };
    if (const MarchOrder* order = positions.marchOn(army, today)) {
        add(Text::tr("Change course…"), "turnArmy",
            [&workspace, army] { askToMarch(workspace, {.army = army, .turns = true}); });
        add(Text::tr("Halt today"), "haltArmy", [&workspace, army] { haltArmy(workspace, army); });
        add(Text::tr("Correct the march…"), "correctMarch",
            [&workspace, id = order->id] { askToMarch(workspace, {.replaces = id}); });
        add(Text::tr("March on afterwards…"), "marchArmy", [&workspace, army] { askToMarch(workspace, {army}); });
    } else {
        add(Text::tr("March…"), "marchArmy", [&workspace, army] { askToMarch(workspace, {army}); });
    }
    add(Text::tr("Put it at a place…"), "placeArmy", [&workspace, army] { askToPlaceArmy(workspace, army); });
    if (const PlaceId place = positions.positionOn(army, today).place(); couldBesiege(positions, army, today)) {
        const QString name = menuText(campaign.nameOf(place).inSentence());
        add(fill(Text::tr("Lay siege to %1…"), name), "besiegeHere",
            [&workspace, place, army] { askToBesiege(workspace, place, army); });
        add(fill(Text::tr("Take %1"), name), "takePlace",
            [&workspace, place, army, today] { takePlace(workspace, army, place, today); });
    }
    add(Text::tr("Food…"), "armyFood", [&workspace, army] { askForFood(workspace, {.army = army}); });
    add(Text::tr("Standing order for food…"), "armySupply", [&workspace, army] { askForSupply(workspace, army); });
    add(Text::tr("Wages and rations…"), "armyWages", [&workspace, army] { editWages(workspace, army); });
    add(Text::tr("Tell the players where it is…"), "armySighting",
        [&workspace, army] { askForSighting(workspace, army); });
}

void addPlaceOrders(QMenu* menu, Workspace& workspace, PlaceId place) {
    const auto add = [&](const QString& text, const QString& name, const std::function<void()>& run) {
        addOrder(menu, workspace, text, name, run);
    };
    if (const Siege* under = siegeAt(workspace.campaign(), place, workspace.campaign().today())) {
        const SiegeId siege = under->id;
        add(Text::tr("Plan an assault"), "planAssault",
            [&workspace, siege] { planSiegeBattle(workspace, siege, false); });
        add(Text::tr("Plan a sally"), "planSally", [&workspace, siege] { planSiegeBattle(workspace, siege, true); });
        add(Text::tr("End the siege…"), "endSiege", [&workspace, siege] { askToEndSiege(workspace, siege); });
    } else {
        add(Text::tr("Lay siege…"), "besiegePlace", [&workspace, place] { askToBesiege(workspace, place); });
    }
    add(Text::tr("Holder, walls and yield…"), "editPlace", [&workspace, place] { editPlace(workspace, place); });
    add(nameUsageText(), "placeNameUsage",
        [&workspace, place] { editNameUsage(workspace, workspace.campaign().nameOf(place)); });
    add(Text::tr("Food…"), "placeFood", [&workspace, place] { askForFood(workspace, {.place = place}); });
    add(Text::tr("Route from here…"), "placeRoute", [&workspace, place] { editRoutes(workspace, place); });
}

void addLifeOrders(QMenu* menu, Workspace& workspace, HeroId hero) {
    const auto add = [&](const QString& text, const QString& name, void (*ask)(Workspace&, HeroId)) {
        addOrder(menu, workspace, text, name, [&workspace, hero, ask] { ask(workspace, hero); });
    };
    const HeroStatus status = conditionOf(workspace.campaign(), hero, workspace.campaign().today()).status;
    add(Text::tr("Gains a level…"), "gainLevel", askForLevel);
    add(Text::tr("Changes army…"), "changeArmy", askToChangeArmy);
    const Hero now = heroOn(workspace.campaign(), hero, workspace.campaign().today());
    if (now.undercoverFor || (now.stats.pc && now.army && !isPlayersArmy(workspace.campaign(), now.army)))
        add(Text::tr("Is undercover, or not…"), "whoseSide", askWhoseSide);
    if (status == HeroStatus::Captured) {
        add(Text::tr("Captor, prison and ransom…"), "holdCaptive", askToHoldCaptive);
        add(Text::tr("Is ransomed, escapes or is freed…"), "freeCaptive", askToFreeCaptive);
    } else if (status == HeroStatus::Active) {
        add(Text::tr("Is captured…"), "holdCaptive", askToHoldCaptive);
    }
    if (status != HeroStatus::Dead)
        add(Text::tr("Dies…"), "recordDeath", askToRecordDeath);
    add(nameUsageText(), "heroNameUsage",
        [](Workspace& where, HeroId who) { editNameUsage(where, where.campaign().nameOf(who)); });
}

void addLifeCorrections(QMenu* menu, Workspace& workspace, HeroId hero, const LifeEvent& event) {
    addOrder(menu, workspace, Text::tr("Change its date…"), "redateLifeEvent",
             [&workspace, hero, event] { askToRedate(workspace, hero, event); });
    addOrder(menu, workspace, event.entry ? Text::tr("Take it back") : Text::tr("Date it from the start"),
             "removeLifeEvent", [&workspace, hero, event] {
                 removeWithNotice(workspace, Text::tr("the event"), false,
                                  [&](Campaign& war) { return removeLifeEvent(war, hero, event); });
             });
}

std::vector<Answer> answersTo(Workspace& workspace, const Due& due) {
    const Campaign& campaign = workspace.campaign();
    const ArmyId army = due.army;
    const Day day = std::max(due.day, campaign.today());
    std::vector<Answer> answers;
    const auto offerPlace = [&] {
        const ArmyPositions positions(campaign);
        const PlaceId place = positions.positionOn(army, day).place();
        if (day > campaign.today() || !couldBesiege(positions, army, day))
            return;
        answers.push_back(
            {Text::tr("Lay siege…"), [&workspace, place, army] { askToBesiege(workspace, place, army); }});
        if (due.kind == DueKind::Arrival)
            answers.push_back({fill(Text::tr("Take %1"), campaign.nameOf(place)),
                               [&workspace, place, army, day] { takePlace(workspace, army, place, day); }});
    };
    switch (due.kind) {
    case DueKind::Battle:
        return {{Text::tr("Open the battle"), [&workspace, id = due.battle] { workspace.showBattle(id); }}};
    case DueKind::Meeting:
        answers.push_back(
            {Text::tr("Plan the battle"), [&workspace, meeting = *due.meeting] { planMeeting(workspace, meeting); }});
        offerPlace();
        answers.push_back(
            {Text::tr("They do not fight"), [&workspace, meeting = *due.meeting] { letPass(workspace, meeting); }});
        answers.push_back({Text::tr("Make a truce…"), [&workspace] { askForPact(workspace); }});
        return answers;
    case DueKind::Arrival:
        answers.push_back({Text::tr("March on…"),
                           [&workspace, army, day] { askToMarch(workspace, {.army = army, .departs = day}); }});
        offerPlace();
        break;
    case DueKind::Hardship: return answersToHardship(workspace, due);
    case DueKind::SupplyCut:
        answers.push_back({Text::tr("Standing order…"), [&workspace, army] { askForSupply(workspace, army); }});
        answers.push_back({Text::tr("Enter food…"), [&workspace, army] { askForFood(workspace, {.army = army}); }});
        break;
    case DueKind::Stores:
    case DueKind::Treasury:
    case DueKind::Delivery: return answersToWant(workspace, due);
    case DueKind::Letter:
        return {{Text::tr("Change the letter…"), [&workspace, id = due.letter] { askForLetter(workspace, {}, id); }}};
    case DueKind::Ransom:
        return {{Text::tr("Ransom or free…"), [&workspace, hero = due.hero] { askToFreeCaptive(workspace, hero); }},
                {Text::tr("Change the terms…"), [&workspace, hero = due.hero] { askToHoldCaptive(workspace, hero); }}};
    case DueKind::Reminder:
        return {{Text::tr("Change the reminder…"), [&workspace, id = due.reminder] { askForReminder(workspace, id); }},
                {Text::tr("Remove the reminder"), [&workspace, id = due.reminder] {
                     removeWithNotice(workspace, Text::tr("the reminder"), false, [id](Campaign& war) {
                         war.erase<Reminder>(id);
                         return Status();
                     });
                 }}};
    case DueKind::SiegeEnd: return answersToLapse(workspace, due);
    case DueKind::Truce: return {{Text::tr("Make a truce…"), [&workspace] { askForPact(workspace); }}};
    default: break;
    }
    if (army)
        answers.push_back({Text::tr("Open the army"), [&workspace, army] { workspace.showArmy(army); }});
    return answers;
}

} // namespace warledger
