#include "ui/battles/ForcesForm.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Muster.h"
#include "core/battle/Wording.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/Ledger.h"
#include "ui/battles/Fields.h"
#include "ui/battles/Sheet.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Labels.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLocale>
#include <QMenu>

#include <algorithm>

namespace warledger {

namespace {

enum TroopColumn { TroopName, TakePart, Available, Worth, Strength };
enum HeroColumn { HeroName, Hp, Attack, Level };

bool takesPart(const BattleSetup& setup, HeroId hero) {
    return std::ranges::count(setup.forces.heroes, hero, &BattleHero::origin) > 0;
}

QString hpText(const BattleHero& hero) {
    return hero.stats.tracked ? fill("%1/%2", hero.supplies.hp, hero.stats.maxHp) : QString("–");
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
    : QWidget(parent), m_plan(plan), m_side(side), m_armies(new QGridLayout),
      m_addAlly(makeMenuButton(tr("Ally"), sideKey("addAlly", side), [this](QMenu& menu) { offerAllies(menu); })),
      m_addHero(makeMenuButton(tr("Hero"), sideKey("addHero", side), [this](QMenu& menu) { offerHeroes(menu); })),
      m_troops(named(new Sheet({tr("Troops"), tr("Take part"), tr("Of"), tr("Worth"), tr("Strength")}),
                     sideKey("troops", side), tr("Troops who take part"))),
      m_heroes(named(new Sheet({tr("Heroes"), tr("hp"), tr("Attack"), tr("Engagement")}), sideKey("heroes", side),
                     tr("Heroes who take part"))),
      m_error(new ErrorLine) {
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

    connect(m_troops, &Sheet::typed, this, [this](int row, int, const QString& text) { typeCount(row, text); });
    connect(m_troops, &Sheet::ticked, this,
            [this](int row, int, bool on) { setCount(row, on ? m_troopRows[row].available : 0); });
    connect(m_heroes, &Sheet::ticked, this, [this](int row, int, bool on) { tickHero(row, on); });
}

void ForcesForm::refresh() {
    m_error->dismiss();
    showArmies();
    showTroops();
    showHeroes();
}

std::vector<const Army*> ForcesForm::freeArmies() const {
    const auto& [first, second] = m_plan.setup().sides;
    std::vector<const Army*> armies;
    for (const Army& army : m_plan.campaign().armies())
        if (!army.retired && !std::ranges::count(first.armies, army.id) && !std::ranges::count(second.armies, army.id))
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
        connect(box, &QComboBox::activated, this,
                [this, box, position] { chooseArmy(position, {box->currentData().toLongLong()}); });
        m_armies->addWidget(box, static_cast<int>(position), 0);
        // A new widget joins the end of the tab order: it belongs just before the buttons.
        setTabOrder(m_addAlly->previousInFocusChain(), box);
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

void ForcesForm::showTroops() {
    const BattleSetup& setup = m_plan.setup();
    const bool allied = setup.sides[m_side].armies.size() > 1;
    m_troopRows.clear();
    std::vector<Sheet::Row> rows;
    for (TroopIx position; position < setup.forces.troops.size(); ++position) {
        const BattleTroop& troop = setup.forces.troops[position];
        if (troop.side != m_side)
            continue;
        const Count available = troop.origin ? countOn(m_plan.campaign(), troop.origin, m_plan.day()) : troop.count;
        const QString name = allied && !troop.army.isEmpty() ? fill("%1 (%2)", troop.name, troop.army) : troop.name;
        const bool out = troop.count == 0;
        m_troopRows.push_back({position, available});
        rows.push_back({{.text = name, .ticked = !out, .muted = out, .tip = name},
                        {.text = toText(troop.count), .editable = true, .tip = tr("Type how many take part.")},
                        {.text = toText(available), .muted = true},
                        {.text = toText(troop.stats.worth), .muted = true},
                        {.text = toText(troop.stats.worth * troop.count), .muted = out}});
    }
    m_troops->setRows(rows);
    m_troops->setVisible(!rows.empty());
    for (const int column : {Worth, Strength})
        m_troops->setColumnHidden(column, setup.system != System::Tokens);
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
    std::ranges::sort(m_heroRows, {}, [](const HeroRow& row) { return std::pair(row.hero.origin, row.hero.name); });

    std::vector<Sheet::Row> rows;
    for (const auto& [hero, position] : m_heroRows) {
        const QString name = hero.stats.pc ? fill(tr("%1 (PC)"), hero.name) : hero.name;
        rows.push_back({{.text = name, .ticked = position.has_value(), .muted = !position, .tip = name},
                        {.text = hpText(hero), .muted = !position},
                        {.text = signedText(hero.stats.attack), .muted = !position}});
    }
    m_heroes->setRows(rows);
    m_heroes->setVisible(!rows.empty());
    m_heroes->setColumnHidden(Level, setup.system != System::Tokens);

    for (int row = 0; row < m_heroes->rowCount(); ++row) {
        auto* box = qobject_cast<QComboBox*>(m_heroes->cellWidget(row, Level));
        if (!box) {
            box = makeChoice(sideKey("engagement", m_side) + '.' + toText(row + 1), {});
            box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
            for (const Engagement level : {Engagement::Reserves, Engagement::Engaged, Engagement::Thick}) {
                box->addItem(label(level));
                box->setItemData(box->count() - 1, engagementEffect(level), Qt::ToolTipRole);
            }
            connect(box, &QComboBox::activated, this, [this, row](int level) {
                settle(m_plan.set(tr("Change engagement"), [&](BattleSetup& changed) {
                    changed.forces.heroes[*m_heroRows[row].position].engagement = static_cast<Engagement>(level);
                }));
            });
            m_heroes->setCellWidget(row, Level, box);
        }
        box->setAccessibleName(fill(tr("Engagement of %1"), m_heroRows[row].hero.name));
        box->setCurrentIndex(static_cast<int>(m_heroRows[row].hero.engagement));
        box->setEnabled(m_heroRows[row].position.has_value());
        m_heroes->setColumnWidth(Level, box->sizeHint().width());
    }
}

void ForcesForm::offerAllies(QMenu& menu) {
    for (const Army* army : freeArmies())
        menu.addAction(swatchIcon(QColor(army->colour)), menuText(army->name), this,
                       [this, id = army->id] { chooseArmy(m_plan.setup().sides[m_side].armies.size(), id); });
}

void ForcesForm::offerHeroes(QMenu& menu) {
    const Campaign& campaign = m_plan.campaign();
    for (const Hero& hero : campaign.heroes()) {
        if (hero.retired || takesPart(m_plan.setup(), hero.id) ||
            conditionOf(campaign, hero.id, m_plan.day()).status != HeroStatus::Active)
            continue;
        const QString text = hero.army ? fill("%1 (%2)", hero.name, campaign.nameOf(hero.army)) : hero.name;
        menu.addAction(menuText(text), this,
                       [this, id = hero.id] { enlist(battleHeroOf(m_plan.campaign(), id, m_side, m_plan.day())); });
    }
    if (menu.isEmpty())
        menu.addAction(tr("Nobody else is free. Add heroes on the Heroes page."))->setEnabled(false);
}

void ForcesForm::chooseArmy(std::size_t position, ArmyId army) {
    settle(m_plan.set(tr("Change the armies"), [&](BattleSetup& setup) {
        std::vector<ArmyId> ours = setup.sides[m_side].armies;
        std::vector<ArmyId> theirs = setup.sides[foeOf(m_side)].armies;
        ours.resize(std::max(ours.size(), position + 1));
        if (ours[position] == army)
            return;
        // Picking one of the foe's armies makes the two change sides.
        std::ranges::replace(theirs, army, ours[position]);
        ours[position] = army;
        std::erase(ours, ArmyId());
        std::erase(theirs, ArmyId());
        if (theirs != setup.sides[foeOf(m_side)].armies) {
            std::vector<ArmyId> staying = ours;
            std::erase(staying, army);
            setArmies(m_plan.campaign(), setup, m_side, staying, m_plan.day());
            setArmies(m_plan.campaign(), setup, foeOf(m_side), theirs, m_plan.day());
        }
        setArmies(m_plan.campaign(), setup, m_side, ours, m_plan.day());
    }));
}

void ForcesForm::typeCount(int row, const QString& text) {
    bool whole = false;
    const Count count = QLocale().toLongLong(text, &whole);
    const auto [position, available] = m_troopRows[row];
    const BattleTroop& troop = m_plan.setup().forces.troops[position];
    const Count most = troop.origin ? available : limits::count;
    if (whole && count >= 0 && count <= most)
        setCount(row, count);
    else
        settle(fail(fill(tr("%1: type a whole number from 0 to %2, not “%3”."), troop.name, most, text.left(40))));
}

void ForcesForm::setCount(int row, Count count) {
    const TroopIx troop = m_troopRows[row].troop;
    settle(m_plan.set(tr("Change who takes part"), [&](BattleSetup& setup) {
        setup.forces.troops[troop].limited = count < m_troopRows[row].available;
        setTroopCount(setup, troop, count);
    }));
}

void ForcesForm::enlist(BattleHero hero) {
    settle(m_plan.set(tr("Add a hero to the battle"), [&](BattleSetup& setup) {
        QStringList taken;
        for (const BattleHero& other : setup.forces.heroes)
            taken << other.name;
        hero.name = unusedName(hero.name, taken);
        const Hero* roster = m_plan.campaign().find(hero.origin);
        if (roster && roster->general && !setup.sides[m_side].general)
            setup.sides[m_side].general = HeroIx(setup.forces.heroes.size());
        setup.forces.heroes.push_back(hero);
    }));
}

void ForcesForm::tickHero(int row, bool on) {
    const HeroRow chosen = m_heroRows[row];
    if (on)
        enlist(chosen.hero);
    else if (chosen.position)
        settle(m_plan.set(tr("Leave a hero out"), [&](BattleSetup& setup) { removeHero(setup, *chosen.position); }));
}

void ForcesForm::settle(const Status& status) {
    refresh();
    m_error->check(status);
}

} // namespace warledger
