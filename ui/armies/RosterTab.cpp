#include "ui/armies/ArmyTabs.h"

#include "core/campaign/Rosters.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Retirements.h"
#include "ui/armies/TroopSheet.h"
#include "ui/herosheet/HeroSheet.h"
#include "ui/import/Exchange.h"
#include "ui/war/NameUsageForm.h"
#include "ui/widgets/DateField.h"
#include "ui/widgets/Panels.h"
#include "ui/widgets/SheetView.h"
#include "ui/widgets/Splitters.h"
#include "ui/workspace/Removal.h"

#include <QBoxLayout>
#include <QMenu>
#include <QScrollArea>

#include <algorithm>

namespace warledger {
RosterTab::RosterTab(Workspace& workspace)
    : ArmyTab(workspace), m_troopSheet(new TroopSheet(document())), m_heroSheet(new HeroSheet(document())),
      m_troops(named(new SheetView(m_troopSheet, TableUse::Editing), "troops", tr("Troops"))),
      m_heroes(makeHeroView(m_heroSheet, workspace)), m_date(named(new DateField, "rosterDate", tr("Roster as of"))),
      m_today(makeButton(tr("Back to today"), "rosterToday")),
      m_lineMenu(makeButton(tr("Selected troops"), "lineMenu")),
      m_legend(new ElidingLabel({}, TextRole::Small, Tone::Muted)) {
    m_heroes->hideColumn(HeroSheet::Serves);
    addTroopActions();
    auto* career = new QAction(theme::icon("heroes"), tr("Show the career"), m_heroes);
    m_heroes->insertAction(m_heroes->actions().first(), career);
    connect(career, &QAction::triggered, this, [this] { this->workspace().showHero({m_heroes->currentId()}); });

    auto* bar = new QHBoxLayout;
    bar->addWidget(m_lineMenu);
    QPushButton* bringIn = makeButton(tr("Import…"), "importIntoArmy", "import");
    bar->addWidget(bringIn);
    bar->addSpacing(theme::em(0.5));
    bar->addWidget(m_legend, 1);
    bar->addWidget(m_today);
    bar->addWidget(new PlainLabel(tr("As of"), TextRole::Body, Tone::Muted));
    bar->addWidget(m_date);
    for (SheetView* sheet : {m_troops, m_heroes})
        sheet->setMinimumHeight(theme::em(9.5));
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(withErrorLine(m_troops));
    splitter->addWidget(withErrorLine(m_heroes));
    rememberSplitter(splitter, "roster", {56, 44});
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, theme::em(0.7), 0, 0);
    column->addLayout(bar);
    column->addWidget(makeScrolling(splitter), 1);

    connect(bringIn, &QPushButton::clicked, this, [this] { importRoster(this->workspace(), armyId()); });
    connect(m_troops, &SheetView::tablePasted, this, [this] { pasteRoster(this->workspace()); });
    connect(m_date, &DateField::dayEdited, this, &RosterTab::setDay);
    connect(m_today, &QPushButton::clicked, this, [this] { setDay(campaign().today()); });
    connect(m_troops, &SheetView::currentIdChanged, this, &RosterTab::enableTroopActions);
}

void RosterTab::addTroopActions() {
    auto* menu = new QMenu(this);
    const auto add = [&](const QString& text, const QString& name, auto run) {
        QAction* action = menu->addAction(text, this, run);
        action->setObjectName(name);
        m_troops->addAction(action);
        return action;
    };
    const auto addMove = [&](TroopMove move, const QString& text, const QString& name) {
        m_moves[move] = add(text, name, [this, move] { askToMoveTroops(workspace(), {m_troops->currentId()}, move); });
    };
    addMove(TroopMove::Reinforce, tr("&Reinforce…"), "reinforce");
    addMove(TroopMove::Desert, tr("Record &desertion…"), "desert");
    addMove(TroopMove::Promote, tr("&Promote…"), "promote");
    addMove(TroopMove::Transfer, tr("&Transfer to another army…"), "transfer");
    addMove(TroopMove::BringBack, tr("&Bring back those away…"), "bringBack");
    add(nameUsageText(), "troopNameUsage", [this] {
        if (const TroopId troop{m_troops->currentId()})
            editNameUsage(workspace(), campaign().nameOf(troop));
    });
    m_troops->addAction(menu->addSeparator());
    m_lineActions = {add(tr("&Abilities…"), "troopAbilities",
                         [this] { m_troopSheet->askForAbilities({m_troops->currentId()}, this); }),
                     add(tr("Take the &catalogue's abilities"), "catalogueAbilities",
                         [this] { m_troopSheet->takeCatalogueAbilities(); })};
    m_troops->addAction(menu->addSeparator());
    const qsizetype own = m_troops->actions().size();
    m_troopSheet->equip(m_troops);
    menu->addActions(m_troops->actions().mid(own));
    m_troops->addAction(menu->addSeparator());
    m_remove = add(tr("Remo&ve the line"), "removeTroop", [this] {
        const TroopId troop{m_troops->currentId()};
        removeWithNotice(workspace(), campaign().nameOf(troop), hasHistory(campaign(), troop),
                         [troop](Campaign& changed) { return removeTroop(changed, troop); });
    });
    connect(m_troops, &SheetView::removalRequested, m_remove, &QAction::trigger);
    m_lineMenu->setMenu(menu);
    m_lineMenu->setToolTip(tr("Reinforce, promote, transfer, duplicate, move or remove the selected line"));
}

void RosterTab::enableTroopActions() {
    const bool possible = m_editable && m_troops->currentId() != 0;
    const QModelIndex away = m_troops->currentIndex().siblingAtColumn(TroopSheet::Away);
    for (const auto& [move, action] : m_moves)
        action->setEnabled(possible && (move != TroopMove::Transfer || hasOtherArmy(campaign(), armyId())) &&
                           (move != TroopMove::BringBack || !away.data().toString().isEmpty()));
    for (QAction* action : m_lineActions)
        action->setEnabled(possible);
    m_remove->setEnabled(possible);
    m_lineMenu->setEnabled(possible);
}

void RosterTab::setDay(Day day) {
    m_day = day == campaign().today() ? std::nullopt : std::optional(day);
    invalidate();
}

void RosterTab::startTyping() {
    setDay(campaign().today());
    m_troops->startNewEntry();
}

void RosterTab::showArmy(const Army& army) {
    if (m_day == campaign().today())
        m_day.reset();
    const Day day = m_day.value_or(campaign().today());
    m_editable = !m_day && !isRetired(campaign(), army.id);
    m_date->setCalendar(campaign().settings().calendar);
    m_date->setDay(day);
    m_today->setVisible(m_day.has_value());

    const ArmyRoster roster = rosterOn(campaign(), army.id, day);
    const bool isAnother = m_troopSheet->army() != army.id;
    m_troopSheet->showRoster(army.id, roster, m_editable);
    if (isAnother)
        m_troops->setCurrentIndex(m_troopSheet->index(0, 0));
    m_troops->setColumnHidden(TroopSheet::Away,
                              std::all_of(roster.lines.begin(), roster.lines.end(),
                                          [](const RosterLine& line) { return awayText(line.away).isEmpty(); }));
    m_troops->setColumnHidden(TroopSheet::Tricks, std::ranges::all_of(roster.lines, [](const RosterLine& line) {
                                  return line.troop.stats.abilities.empty();
                              }));
    std::vector<const Hero*> heroes;
    for (const Hero& hero : heroesOn(campaign(), army.id, day)) {
        if (!hero.retired)
            heroes.push_back(campaign().find(hero.id));
    }
    m_heroSheet->showHeroes(heroes, army.id, day, m_editable);
    m_troops->fit();
    m_heroes->fit();
    enableTroopActions();

    theme::setTone(m_legend, m_day ? Tone::Warning : Tone::Muted);
    if (m_day)
        m_legend->setText(fill(tr("On that day: headcount %1, strength %2. Only today’s roster can be edited."),
                               roster.headcount, roster.strength));
    else
        m_legend->setText(tr("Token battles need only count and worth. Italics are defaults."));
}

} // namespace warledger
