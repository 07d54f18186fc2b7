#include "ui/armies/ArmyPanel.h"
#include "ui/report/Reports.h"

#include "core/base/Limits.h"
#include "core/campaign/Rosters.h"
#include "core/campaign/War.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Players.h"
#include "core/campaign/war/Retirements.h"
#include "core/report/SituationReport.h"
#include "core/view/Words.h"
#include "ui/armies/CopyArmy.h"
#include "ui/arms/EmblemButton.h"
#include "ui/import/Exchange.h"
#include "ui/war/NameUsageForm.h"
#include "ui/war/Orders.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/FlowLayout.h"
#include "ui/widgets/Inputs.h"
#include "ui/workspace/Removal.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QCompleter>
#include <QMenu>
#include <QSignalBlocker>
#include <QSpinBox>
#include <QStringListModel>
#include <QTabWidget>

namespace warledger {
namespace {

/// The choices of what players see, in their order.
enum Secrecy { Open, Rough, Secret };

QWidget* captioned(QWidget* field, const QString& caption, const QString& tip) {
    field->setToolTip(toolTipText(tip));
    auto* both = new QWidget;
    auto* column = new QVBoxLayout(both);
    column->setContentsMargins({});
    column->setSpacing(theme::em(0.1));
    column->addWidget(field);
    column->addWidget(new PlainLabel(caption, TextRole::Small, Tone::Muted));
    return both;
}

} // namespace

ArmyPanel::ArmyPanel(Workspace& workspace)
    : ArmyTab(workspace), m_arms(new ArmsButton(workspace)),
      m_colour(named(new ColourButton, "armyColour", tr("Army’s colour"))),
      m_name(named(new TextField, "armyName", tr("Army’s name"))),
      m_headcount(new Statistic(tr("Headcount"), "headcount")), m_strength(new Statistic(tr("Strength"), "strength")),
      m_record(new Statistic(tr("Won–drawn–lost"), "record")),
      m_faction(named(new TextField, "faction", tr("Faction"))), m_factions(new QStringListModel(this)),
      m_morale(makeSpinBox(-limits::modifier, limits::modifier, "armyMorale", tr("Morale"))),
      m_secrecy(named(new QComboBox, "secrecy", tr("What players see"))), m_fight(makePrimaryButton({}, "toBattle")),
      m_whereabouts(named(new ElidingLabel({}, TextRole::Body, Tone::Muted), "whereabouts", tr("Where it is"))),
      m_error(new ErrorLine), m_retired(new Notice), m_tabs(makeTabs("armyTabs", tr("Views of the army"))),
      m_roster(new RosterTab(workspace)) {
    m_tabs->addTab(m_roster, tr("Roster"));
    m_tabs->addTab(new LedgerTab(workspace), tr("Ledger"));
    m_tabs->addTab(new HonoursTab(workspace), tr("Honours and notes"));
    m_retired->setClosable(false);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(makeTitleRow());
    column->addLayout(makeFactsRow());
    column->addWidget(m_whereabouts);
    column->addWidget(m_error);
    column->addWidget(m_retired);
    column->addWidget(m_tabs, 1);
}

QLayout* ArmyPanel::makeTitleRow() {
    m_name->setQuiet();
    theme::setTextRole(m_name, TextRole::Title);
    connect(m_name, &TextField::committed, this,
            [this](const QString& name) { change(m_name, [&](Army& army) { army.name = name; }); });
    connect(m_colour, &ColourButton::colourChosen, this,
            [this](const QColor& colour) { change(m_colour, [&](Army& army) { army.colour = colour.name(); }); });
    connect(m_fight, &QPushButton::clicked, this, [this] {
        if (hasOtherArmy(campaign(), armyId()))
            workspace().newBattle(armyId());
        else
            emit secondArmyWanted();
    });

    auto* row = new QHBoxLayout;
    row->addWidget(m_arms);
    row->addWidget(m_colour);
    row->addWidget(m_name, 1);
    row->addWidget(makeMenu());
    row->addWidget(m_fight);
    return row;
}

QPushButton* ArmyPanel::makeMenu() {
    auto* menu = new QMenu(this);
    const auto add = [&](const QString& text, const QString& name, auto run) {
        QAction* action = menu->addAction(text, this, run);
        action->setObjectName(name);
        return action;
    };
    QMenu* orders = menu->addMenu(tr("&Orders"));
    orders->setObjectName("armyOrders");
    connect(orders, &QMenu::aboutToShow, this, [this, orders] {
        orders->clear();
        addArmyOrders(orders, workspace(), armyId());
    });
    m_orders = orders->menuAction();
    m_split = add(tr("&Split…"), "splitArmy", [this] { askToSplitArmy(workspace(), armyId()); });
    m_merge = add(tr("&Merge into another army…"), "mergeArmy", [this] { askToMergeArmy(workspace(), armyId()); });
    add(nameUsageText(), "armyNameUsage", [this] { editNameUsage(workspace(), campaign().nameOf(armyId())); });
    add(tr("&Duplicate"), "duplicateArmy", [this] { duplicateArmy(workspace(), armyId()); });
    add(tr("&Copy armies from another campaign…"), "copyArmies", [this] { askToCopyArmies(workspace()); });
    menu->addSeparator();
    add(tr("Muster sheet…"), "musterSheet",
        [this] { showReport(workspace(), {.kind = ReportKind::Muster, .army = armyId()}); });
    add(tr("Export the &troops as CSV…"), "exportTroops", [this] { exportTroops(workspace(), armyId()); });
    add(tr("Export the &heroes as CSV…"), "exportArmyHeroes", [this] { exportHeroes(workspace(), armyId()); });
    add(tr("Export the &ledger as CSV…"), "exportLedger", [this] { exportLedger(workspace(), armyId()); });
    menu->addSeparator();
    m_remove = add({}, "removeArmy", [this] { remove(); });
    QPushButton* button = makeButton(tr("Army"), "armyMenu");
    button->setMenu(menu);
    return button;
}

QLayout* ArmyPanel::makeFactsRow() {
    auto* completer = new QCompleter(m_factions, this);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    m_faction->setCompleter(completer);
    m_faction->setPlaceholderText(tr("None"));
    m_secrecy->addItems({tr("Exact strength"), tr("Rough strength"), tr("Nothing: it is hidden")});
    connect(m_faction, &TextField::committed, this, &ArmyPanel::changeFaction);
    connect(m_morale, &QSpinBox::valueChanged, this,
            [this](int morale) { change(m_morale, [&](Army& army) { army.morale = morale; }); });
    connect(m_secrecy, &QComboBox::activated, this, [this](int choice) {
        change(m_secrecy, [choice](Army& army) {
            army.hidden = choice == Secret;
            army.roughStrength = choice == Rough;
        });
    });

    auto* row = new FlowLayout;
    row->setSpacing(theme::em(0.8));
    for (Statistic* figure : {m_headcount, m_strength, m_record})
        row->addWidget(figure);
    row->addWidget(
        captioned(m_morale, tr("Morale"), tr("In a token battle, the army holds on a morale roll at or under this")));
    QWidget* faction = captioned(m_faction, tr("Faction"),
                                 tr("Armies of one faction share a treasury, places and a line in the war’s score"));
    m_factionCaption = named(faction->findChild<PlainLabel*>(), "factionCaption", {});
    row->addWidget(faction);
    row->addWidget(captioned(m_secrecy, tr("What players see"),
                             tr("On the player screen and in handouts. Rough strength reads “about a hundred”.")));
    return row;
}

void ArmyPanel::change(QWidget* field, const std::function<void(Army&)>& edit) {
    const Army* stored = campaign().find(armyId());
    if (stored == nullptr)
        return;
    Army army = *stored;
    edit(army);
    m_error->check(document().change(fill(tr("Change %1"), campaign().nameOf(stored->id)),
                                     [&](Campaign& changed) { return putArmy(changed, army); }),
                   field);
}

void ArmyPanel::changeFaction(const QString& faction) {
    const ArmyId army = armyId();
    const Day today = campaign().today();
    const QString step = fill(tr("Change %1"), campaign().nameOf(army));
    const Status changed =
        document().change(step, [&](Campaign& war) { return setFaction(war, army, faction, today); });
    if (!m_error->check(changed, m_faction) ||
        factionOf(campaign(), army, today) == factionOf(campaign(), army, today - 1))
        return;
    Workspace& at = workspace();
    at.notify(fill(tr("%1 changes sides today. Its earlier battles still count for %2."), campaign().nameOf(army),
                   campaign().nameOf(factionOf(campaign(), army, today - 1))),
              NoticeKind::Information, tr("Date it from the start"), [&at, step, army, today] {
                  at.check(
                      at.document().correct(step, [&](Campaign& war) { return backdateFaction(war, army, today); }));
              });
}

void ArmyPanel::remove() {
    const ArmyId army = armyId();
    if (isRetired(campaign(), army)) {
        m_error->check(document().change(fill(tr("Return %1"), campaign().nameOf(army)), [army](Campaign& changed) {
            return returnArmy(changed, army, changed.today());
        }));
        return;
    }
    removeWithNotice(workspace(), campaign().nameOf(army), hasHistory(campaign(), army),
                     [army](Campaign& changed) { return removeArmy(changed, army); });
}

void ArmyPanel::startTyping() {
    m_tabs->setCurrentWidget(m_roster);
    m_roster->startTyping();
}

void ArmyPanel::showArmy(const Army& army) {
    m_error->dismiss();
    for (ArmyTab* tab : m_tabs->findChildren<ArmyTab*>())
        tab->setArmy(army.id);

    m_arms->showArmy(army);
    const ArmyRoster roster = rosterOn(campaign(), army.id, campaign().today());
    std::map<BattleResult, int> results;
    for (const Honour& honour : honoursOf(campaign(), army.id))
        ++results[honour.result];
    m_headcount->setFigure(countText(roster.headcount));
    m_strength->setFigure(toText(roster.strength));
    m_record->setVisible(!results.empty());
    m_record->setFigure(
        fill("%1–%2–%3", results[BattleResult::Won], results[BattleResult::Drawn], results[BattleResult::Lost]));

    const std::optional<ArmySituation> now = situationOf(campaign(), army.id);
    m_whereabouts->setText(now ? dotted({now->where, reserveText(now->food)}) : QString());
    m_whereabouts->setVisible(!m_whereabouts->text().isEmpty());

    m_factions->setStringList(factionNames(campaign()));
    m_factionCaption->setText(isPlayersArmy(campaign(), army.id) ? tr("Faction: the players’") : tr("Faction"));

    const QSignalBlocker quiet(m_morale);
    m_colour->setColour(QColor(army.colour));
    m_name->showValue(army.name);
    m_faction->showValue(factionText(campaign(), army.id, campaign().today()));
    m_morale->setValue(army.morale);
    m_secrecy->setCurrentIndex(army.hidden ? Secret : army.roughStrength ? Rough : Open);

    const bool retired = isRetired(campaign(), army.id);
    const bool hasFoe = hasOtherArmy(campaign(), army.id);
    m_fight->setEnabled(!retired);
    m_fight->setText(hasFoe ? tr("Set up a battle") : tr("Add a second army"));
    m_fight->setIcon(theme::icon(hasFoe ? "battles" : "add", Tone::OnAccent));
    m_orders->setEnabled(!retired);
    m_split->setEnabled(!retired);
    m_merge->setEnabled(!retired && hasFoe);
    m_remove->setText(retired                           ? tr("&Return to the field")
                      : hasHistory(campaign(), army.id) ? tr("&Retire")
                                                        : tr("&Remove"));
    m_retired->showNotice(retired ? tr("This army is retired. Its ledger and honours are kept.") : QString(),
                          NoticeKind::Information, tr("Return to the field"), [this] { remove(); });
}

} // namespace warledger
