#include "ui/setup/ForcesForm.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Arrivals.h"
#include "core/battle/Muster.h"
#include "core/battle/RuleSystem.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/war/Retirements.h"
#include "ui/setup/FormParts.h"
#include "ui/setup/FormSheet.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Labels.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLocale>
#include <QMenu>

#include <QRegularExpression>
#include <algorithm>

namespace warledger {

namespace {

enum TroopColumn { TroopTick, TroopName, TakePart, OwnTroopColumns };
enum HeroColumn { HeroTick, HeroName, OwnHeroColumns };

template <class Member>
using OwnColumns = std::vector<std::pair<System, ForcesColumn<Member>>>;

template <class Member>
OwnColumns<Member> ownColumns(std::vector<ForcesColumn<Member>> SystemUi::* list) {
    OwnColumns<Member> all;
    for (const System system : systems()) {
        for (const ForcesColumn<Member>& column : uiOf(system).*list)
            all.emplace_back(system, column);
    }
    return all;
}

template <class Member>
std::vector<SheetColumn> followedBy(std::vector<SheetColumn> columns, const OwnColumns<Member>& more) {
    for (const auto& [system, own] : more)
        columns.push_back(own.column);
    columns.push_back(
        {Text::tr("Arrives"), Text::tr("The round in which they come as reinforcements"), Qt::AlignRight, true});
    return columns;
}

template <class Member>
void showOnlyThoseOf(System system, const OwnColumns<Member>& columns, int first, FormSheet& sheet) {
    for (const auto& column : columns)
        sheet.setColumnHidden(first++, column.first != system);
}

std::vector<SheetColumn> troopColumns() {
    return {{.tip = Text::tr("Takes part"), .editable = true},
            {.title = Text::tr("Troops")},
            {Text::tr("Take part"), Text::tr("Type how many take part."), Qt::AlignRight, true}};
}

std::vector<SheetColumn> heroColumns() {
    return {{.tip = Text::tr("Takes part"), .editable = true}, {.title = Text::tr("Heroes")}};
}

/// It comes after every system's own.
int arrivalColumn(const FormSheet& sheet) {
    return sheet.sheet()->columnCount() - 1;
}

SheetCell arrivalCell(std::optional<int> round) {
    return {.text = round ? fill(Text::tr("round %1"), *round) : Text::tr("at once"),
            .isDefault = !round,
            .value = round ? toText(*round) : QString()};
}

/// "3", "round 3", or nothing for the start.
Status readArrival(const QVariant& value, std::optional<int>& arrives) {
    static const QRegularExpression pattern(R"(^\s*(?:(?:r|round)?\s*([0-9]{1,4}))?\s*$)",
                                            QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = pattern.match(value.toString());
    if (!match.hasMatch())
        return fail(Text::tr("Type the round in which they arrive, such as 3, or nothing for the start."));
    const int round = match.captured(1).toInt();
    arrives = round < earliestArrival ? std::nullopt : std::optional(round);
    return {};
}

bool takesPart(const BattleSetup& setup, HeroId hero) {
    return std::ranges::count(setup.forces.heroes, hero, &BattleHero::origin) > 0;
}

QString heroText(const BattleHero& hero) {
    const QString name = hero.stats.pc ? fill(Text::tr("%1 (PC)"), hero.name) : hero.name;
    const bool hurt = hero.stats.tracked && hero.supplies.hp < hero.stats.maxHp;
    return hurt ? fill(Text::tr("%1 · %2/%3 hp"), name, hero.supplies.hp, hero.stats.maxHp) : name;
}

QPushButton* makeMenuButton(const QString& text, const QString& objectName, const std::function<void(QMenu&)>& offer) {
    QPushButton* button = makeButton(text, objectName, "add");
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, offer] {
        menu->clear();
        offer(*menu);
    });
    return button;
}

} // namespace

ForcesForm::ForcesForm(Plan& plan, Side side, QWidget* parent)
    : QWidget(parent), m_plan(plan), m_side(side), m_troopColumns(ownColumns(&SystemUi::troopColumns)),
      m_heroColumns(ownColumns(&SystemUi::heroColumns)), m_armies(new QGridLayout),
      m_addAlly(makeMenuButton(tr("Ally"), sideKey("addAlly", side), [this](QMenu& menu) { offerAllies(menu); })),
      m_addHero(makeMenuButton(tr("Hero"), sideKey("addHero", side), [this](QMenu& menu) { offerHeroes(menu); })),
      m_troops(named(new FormSheet(followedBy(troopColumns(), m_troopColumns), TroopName,
                                   std::bind_front(&ForcesForm::editTroop, this)),
                     sideKey("troops", side), tr("Troops who take part"))),
      m_heroes(named(new FormSheet(followedBy(heroColumns(), m_heroColumns), HeroName,
                                   std::bind_front(&ForcesForm::editHero, this)),
                     sideKey("heroes", side), tr("Heroes who take part"))),
      m_error(new ErrorLine), m_planHelp(makeButton(tr("Some arrive later…"), sideKey("planHelp", side))) {
    m_planHelp->setFlat(true);
    m_planHelp->setToolTip(tr("Plan reinforcements: give a troop line or a hero the round in which it arrives."));
    theme::setTextRole(m_planHelp, TextRole::Small);
    connect(m_planHelp, &QPushButton::clicked, this, [this] {
        m_plansHelp = true;
        m_troops->setFocus();
        refresh();
        m_troops->setCurrentId(m_troops->sheet()->entryCount(), arrivalColumn(*m_troops));
    });
    m_addAlly->setAccessibleName(tr("Add an allied army"));
    m_addHero->setAccessibleName(tr("Add a hero"));
    m_error->setObjectName(sideKey("forcesError", side));
    m_armies->setColumnStretch(0, 1);
    m_armies->addWidget(m_addAlly, 0, 1);
    m_armies->addWidget(m_addHero, 0, 2);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(m_armies);
    column->addWidget(m_troops);
    column->addWidget(m_error);
    column->addWidget(m_heroes);
    column->addWidget(m_planHelp, 0, Qt::AlignRight);
    m_troops->setErrorLine(m_error);
    m_heroes->setErrorLine(m_error);
}

void ForcesForm::refresh() {
    m_error->dismiss();
    showArmies();
    showArrivals();
    showTroops();
    showHeroes();
}

std::vector<const Army*> ForcesForm::freeArmies() const {
    const auto& [first, second] = m_plan.setup().sides;
    std::vector<const Army*> armies;
    for (const Army& army : m_plan.campaign().armies())
        if (!isRetired(m_plan.campaign(), army.id, m_plan.day()) && !std::ranges::count(first.armies, army.id) &&
            !std::ranges::count(second.armies, army.id))
            armies.push_back(&army);
    return armies;
}

void ForcesForm::showArmies() {
    const std::vector<ArmyId>& armies = m_plan.setup().sides[m_side].armies;
    const std::size_t shown = std::max<std::size_t>(armies.size(), 1);
    while (m_armyBoxes.size() < shown) {
        const std::size_t position = m_armyBoxes.size();
        QComboBox* box = makeChoice(sideKey("army", m_side) + '.' + toText(position + 1),
                                    position == 0 ? tr("Army") : tr("Allied army"));
        connect(box, &QComboBox::activated, this, [this, box, position] {
            settle(m_plan.chooseArmy(m_side, position, {box->currentData().toLongLong()}));
        });
        m_armies->addWidget(box, static_cast<int>(position), 0);
        // A new widget joins the end of the tab order: it belongs just before the buttons.
        setTabOrder(m_addAlly, box);
        setTabOrder(box, m_addAlly);
        m_armyBoxes.push_back(box);
    }
    std::vector<const Army*> others = freeArmies();
    m_addAlly->setEnabled(!others.empty() && !armies.empty());
    for (const ArmyId foe : m_plan.setup().sides[foeOf(m_side)].armies)
        others.push_back(m_plan.campaign().find(foe));
    for (std::size_t position = 0; position < m_armyBoxes.size(); ++position) {
        QComboBox* box = m_armyBoxes[position];
        box->setVisible(position < shown);
        box->clear();
        const auto add = [box](const Army* army) {
            if (army)
                box->addItem(swatchIcon(QColor(army->colour)), army->name, army->id.value);
        };
        if (position < armies.size())
            add(m_plan.campaign().find(armies[position]));
        else
            box->addItem(tr("Choose an army"), 0);
        std::ranges::for_each(others, add);
        if (armies.size() > 1)
            box->addItem(theme::icon("close"), tr("Take this army out"), 0);
    }
}

void ForcesForm::showArrivals() {
    const BattleSetup& setup = m_plan.setup();
    const auto isLate = [this](const auto& member) { return member.side == m_side && member.arrives; };
    m_plansHelp = m_plansHelp || std::ranges::any_of(setup.forces.troops, isLate) ||
                  std::ranges::any_of(setup.forces.heroes, isLate);
    const bool possible = setup.system->hasRounds && setup.forces.headcount(m_side) > 0;
    m_planHelp->setVisible(possible && !m_plansHelp);
    for (FormSheet* sheet : {m_troops, m_heroes})
        sheet->setColumnHidden(arrivalColumn(*sheet), !possible || !m_plansHelp);
}

void ForcesForm::showTroops() {
    const BattleSetup& setup = m_plan.setup();
    const bool allied = setup.sides[m_side].armies.size() > 1;
    m_troopRows.clear();
    std::vector<std::vector<SheetCell>> rows;
    for (TroopIx position; position < setup.forces.troops.size(); ++position) {
        const BattleTroop& troop = setup.forces.troops[position];
        if (troop.side != m_side)
            continue;
        const Count available = m_plan.available(position);
        // An ally's line has its army's colour, and its army's name too where that tells two lines apart.
        const Troop* line = allied ? m_plan.campaign().find(troop.origin) : nullptr;
        const QString full = line ? fill("%1 (%2)", troop.name, troop.army) : troop.name;
        const bool alone = std::ranges::count_if(setup.forces.troops, [&](const BattleTroop& other) {
                               return other.side == m_side && other.name == troop.name;
                           }) == 1;
        const bool hidden = troop.hidden || rosterHides(m_plan.campaign(), troop);
        const QString count =
            troop.count < available ? fill(tr("%1 of %2"), troop.count, available) : toText(troop.count);
        const Tone tone = troop.count > 0 ? Tone::Ink : Tone::Muted;
        m_troopRows.push_back(position);
        rows.push_back({{.checked = troop.count > 0, .tip = full},
                        {.text = alone ? troop.name : full,
                         .tone = tone,
                         .swatch = line && !hidden ? QColor(m_plan.campaign().find(line->army)->colour) : QColor(),
                         .icon = hidden ? "hidden" : "",
                         .tip = full},
                        {.text = count, .tone = tone, .value = toText(troop.count)}});
        for (const auto& [system, own] : m_troopColumns)
            rows.back().push_back(system == setup.system ? own.cell(troop) : SheetCell());
        rows.back().push_back(arrivalCell(troop.arrives));
    }
    showOnlyThoseOf(setup.system, m_troopColumns, OwnTroopColumns, *m_troops);
    m_troops->showRows(std::move(rows));
}

void ForcesForm::showHeroes() {
    const BattleSetup& setup = m_plan.setup();
    m_heroRows.clear();
    for (HeroIx position; position < setup.forces.heroes.size(); ++position)
        if (setup.forces.heroes[position].side == m_side)
            m_heroRows.push_back({setup.forces.heroes[position], position});
    for (const ArmyId army : setup.sides[m_side].armies)
        for (const BattleHero& hero : forcesOf(m_plan.campaign(), army, m_side, m_plan.day()).heroes)
            if (!takesPart(setup, hero.origin))
                m_heroRows.push_back({hero, {}});
    // In the roster's order, so that a row stays put when it is ticked.
    std::ranges::sort(m_heroRows, {}, [this](const HeroRow& row) {
        const Hero* who = m_plan.campaign().find(row.hero.origin);
        return std::pair(who ? who->rank().first : 0, row.hero.name);
    });
    for (auto& [system, own] : m_heroColumns) {
        if (!own.choices)
            continue;
        own.column.choices.clear();
        for (const SheetCell& choice : own.choices(setup))
            own.column.choices << choice.text;
    }
    m_heroes->sheet()->setColumns(followedBy(heroColumns(), m_heroColumns));
    std::vector<std::vector<SheetCell>> rows;
    for (const auto& [hero, position] : m_heroRows) {
        const QString tip = fill(tr("%1, attack %2"), heroText(hero), signedText(hero.stats.attack));
        rows.push_back({{.checked = position.has_value(), .tip = hero.name},
                        {.text = heroText(hero), .tone = position ? Tone::Ink : Tone::Muted, .tip = tip}});
        for (const auto& [system, own] : m_heroColumns) {
            SheetCell& cell = rows.back().emplace_back(own.cell(hero));
            if (const std::vector<SheetCell> choices = own.choices ? own.choices(setup) : std::vector<SheetCell>();
                !choices.empty())
                cell = choices[std::min<std::size_t>(cell.value.value_or(0).toUInt(), choices.size() - 1)];
            if (!position)
                cell.text.clear();
        }
        rows.back().push_back(position ? arrivalCell(hero.arrives) : SheetCell());
    }
    showOnlyThoseOf(setup.system, m_heroColumns, OwnHeroColumns, *m_heroes);
    m_heroes->showRows(std::move(rows));
}

void ForcesForm::offerAllies(QMenu& menu) {
    for (const Army* army : freeArmies())
        menu.addAction(swatchIcon(QColor(army->colour)), menuText(army->name), this, [this, id = army->id] {
            settle(m_plan.chooseArmy(m_side, m_plan.setup().sides[m_side].armies.size(), id));
        });
}

void ForcesForm::offerHeroes(QMenu& menu) {
    const Campaign& campaign = m_plan.campaign();
    for (const Hero& hero : campaign.heroes()) {
        if (hero.retired || takesPart(m_plan.setup(), hero.id) ||
            conditionOf(campaign, hero.id, m_plan.day()).status != HeroStatus::Active)
            continue;
        const QString text = hero.army ? fill("%1 (%2)", hero.name, campaign.nameOf(hero.army)) : hero.name;
        menu.addAction(menuText(text), this, [this, id = hero.id] {
            settle(m_plan.enlist(battleHeroOf(m_plan.campaign(), id, m_side, m_plan.day())));
        });
    }
    if (menu.isEmpty())
        menu.addAction(tr("Nobody else is free. Add heroes on the Heroes page."))->setEnabled(false);
}

Status ForcesForm::editTroop(int row, int column, const QVariant& value) {
    const TroopIx position = m_troopRows[row];
    if (column == TroopTick)
        return m_plan.setCount(position, value.toBool() ? m_plan.available(position) : 0);
    if (column == arrivalColumn(*m_troops)) {
        std::vector<BattleTroop> troops = m_plan.setup().forces.troops;
        WL_TRY(readArrival(value, troops[position].arrives));
        return m_plan.set(tr("Plan reinforcements"), [&](BattleSetup& setup) { setTroops(setup, troops); });
    }
    if (column >= OwnTroopColumns) {
        const ForcesColumn<BattleTroop>& own = m_troopColumns[column - OwnTroopColumns].second;
        BattleTroop changed = m_plan.setup().forces.troops[position];
        WL_TRY(own.edit(changed, value));
        return m_plan.setStats(own.editLabel, position, changed.stats);
    }
    const QString text = value.toString().trimmed();
    const BattleTroop& troop = m_plan.setup().forces.troops[position];
    const Count most = troop.origin ? m_plan.available(position) : limits::count;
    bool whole = text.isEmpty();
    const Count count = whole ? 0 : QLocale().toLongLong(text, &whole);
    if (!whole || count < 0 || count > most)
        return fail(fill(tr("%1: type a whole number from 0 to %2, not “%3”."), troop.name, most, text.left(40)));
    return m_plan.setCount(position, count);
}

Status ForcesForm::editHero(int row, int column, const QVariant& value) {
    HeroRow chosen = m_heroRows[row];
    if (column == arrivalColumn(*m_heroes)) {
        WL_TRY(readArrival(value, chosen.hero.arrives));
        if (!chosen.position)
            return m_plan.enlist(chosen.hero);
        return m_plan.set(tr("Plan reinforcements"),
                          [&](BattleSetup& setup) { setup.forces.heroes[*chosen.position] = chosen.hero; });
    }
    const ForcesColumn<BattleHero>* own =
        column >= OwnHeroColumns ? &m_heroColumns[column - OwnHeroColumns].second : nullptr;
    if (own)
        WL_TRY(own->edit(chosen.hero, value));
    if (!chosen.position)
        return m_plan.enlist(chosen.hero);
    if (!own)
        return m_plan.set(tr("Leave a hero out"), [&](BattleSetup& setup) { removeHero(setup, *chosen.position); });
    return m_plan.set(own->editLabel, [&](BattleSetup& setup) { setup.forces.heroes[*chosen.position] = chosen.hero; });
}

void ForcesForm::settle(const Status& status) {
    refresh();
    m_error->check(status);
}

} // namespace warledger
