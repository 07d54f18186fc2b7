#include "ui/setup/SideRules.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Muster.h"
#include "core/campaign/Battles.h"
#include "core/systems/units/Stacks.h"
#include "core/systems/units/Wording.h"
#include "core/view/Words.h"
#include "ui/setup/FormParts.h"
#include "ui/setup/FormSheet.h"
#include "ui/systems/units/SystemUi.h"
#include "ui/systems/units/UnitText.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Inputs.h"
#include "ui/widgets/Labels.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QMenu>
#include <QSpinBox>

namespace warledger {

namespace {

/// The commander, and the stacks with their splits and merges.
class UnitSideRules : public SideRules {
    Q_DECLARE_TR_FUNCTIONS(UnitSideRules)

public:
    UnitSideRules(Plan& plan, Side side);

private:
    void showPlan();
    const std::vector<BattleUnit>& units() const { return plan().setup().forces.units; }
    std::optional<UnitIx> current() const;
    /// The stacks that the rules let it absorb.
    std::vector<UnitIx> partnersOf(UnitIx unit) const;
    FormSheet* makeStacks();
    void showCurrent();
    void offerSplits(QMenu& menu);
    void offerMerges(QMenu& menu);
    void offerLeaders(QMenu& menu);
    Status editUnit(const QString& label, UnitIx unit, const std::function<void(BattleUnit&)>& edit);

    QComboBox* m_commander = makePost(&BattleSide::general, "commander", tr("Commander"));
    QSpinBox* m_charisma = makeFigure(option(&UnitSide::commanderCha), -limits::modifier, limits::modifier,
                                      "commanderCha", tr("Commander's Charisma modifier"));
    QComboBox* m_deputy = makePost(&BattleSide::deputy, "successor", tr("Deputy"));
    QWidget* m_deputyRow = new QWidget;
    FormSheet* m_stacks = named(makeStacks(), sideKey("stacks", side()), tr("Units"));
    QPushButton* m_split = makeButton(tr("Split"), sideKey("split", side()));
    QPushButton* m_merge = makeButton(tr("Merge"), sideKey("merge", side()));
    QPushButton* m_lead = makeButton(tr("Leader"), sideKey("unitLeader", side()));
    QCheckBox* m_hidden =
        named(new QCheckBox(tr("Hidden")), sideKey("hideUnit", side()), tr("Hide this unit from the players"));
    PlainLabel* m_working = new PlainLabel({}, TextRole::Small, Tone::Muted);
    std::vector<UnitIx> m_rows;
};

UnitSideRules::UnitSideRules(Plan& plan, Side side) : SideRules(warledger::units::id, plan, side) {
    onRefresh([this] { showPlan(); });
    m_charisma->setToolTip(tr("Adds to every unit's morale while the commander is on the field."));
    m_split->setToolTip(tr("Divide the selected unit into stacks, each with an attack of its own."));
    m_merge->setToolTip(tr("Join the selected unit to another with the same statistics."));
    m_lead->setToolTip(tr("Our ruling: a hero can lead the selected unit. Its morale uses the better of the leader's "
                          "and the commander's Cha, and its deeds go into the leader's career."));
    m_working->setWordWrap(true);
    m_working->setObjectName(sideKey("stackWorking", side));
    m_stacks->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_stacks->setErrorLine(errorLine());
    for (const auto& [button, offer] :
         {std::pair(m_split, &UnitSideRules::offerSplits), std::pair(m_merge, &UnitSideRules::offerMerges),
          std::pair(m_lead, &UnitSideRules::offerLeaders)}) {
        auto* menu = new QMenu(button);
        button->setMenu(menu);
        connect(menu, &QMenu::aboutToShow, this, [this, menu, fillMenu = offer] {
            menu->clear();
            (this->*fillMenu)(*menu);
        });
    }

    auto* command = new QHBoxLayout;
    command->addWidget(makeCaption(tr("Commander"), m_commander));
    command->addWidget(m_commander, 1);
    command->addWidget(makeCaption(tr("Cha"), m_charisma));
    command->addWidget(m_charisma);
    m_deputy->setToolTip(tr("Takes command when the commander falls or leaves the field."));
    auto* succession = new QHBoxLayout(m_deputyRow);
    succession->setContentsMargins({});
    succession->addWidget(makeCaption(tr("Deputy"), m_deputy));
    succession->addWidget(m_deputy, 1);
    auto* tools = new QHBoxLayout;
    tools->addWidget(m_split);
    tools->addWidget(m_merge);
    tools->addWidget(m_lead);
    tools->addWidget(m_hidden, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(command);
    column->addWidget(m_deputyRow);
    column->addWidget(m_stacks);
    column->addWidget(errorLine());
    column->addWidget(m_working);
    column->addLayout(tools);

    connect(m_stacks, &FormSheet::currentIdChanged, this, &UnitSideRules::showCurrent);
    connect(m_hidden, &QCheckBox::clicked, this, [this](bool on) {
        if (const std::optional<UnitIx> chosen = current())
            settle(this->plan().set(tr("Hide or show a unit"),
                                    [&](BattleSetup& setup) { setUnitHidden(setup.forces, *chosen, on); }));
    });
}

FormSheet* UnitSideRules::makeStacks() {
    const auto edit = [this](int row, int column, const QVariant& value) -> Status {
        const QString text = value.toString().trimmed();
        if (column == 0)
            return editUnit(tr("Rename a unit"), m_rows[row], [&](BattleUnit& unit) { unit.name = text; });
        const Result<std::optional<int>> hd = readWhole(text, tr("HD"));
        WL_TRY(hd);
        return plan().edit(tr("Change a stack's HD"),
                           [&](BattleSetup& setup) { return typeOverHd(setup, m_rows[row], *hd); });
    };
    return new FormSheet(
        {{.title = tr("Units"), .editable = true},
         {.title = tr("Kind")},
         {.title = tr("Count"), .alignment = Qt::AlignRight},
         {tr("HD"), tr("Type over them, or empty the cell to have them worked out again."), Qt::AlignRight, true}},
        0, edit);
}

void UnitSideRules::showPlan() {
    const BattleSetup& setup = plan().setup();
    showPost(m_commander, ours().general, tr("No hero"));
    showPost(m_deputy, ours().deputy, tr("Nobody"));
    m_deputyRow->setVisible(std::ranges::count(setup.forces.heroes, side(), &BattleHero::side) >
                            (ours().general ? 1 : 0));
    m_charisma->setEnabled(!ours().general);
    showValue(m_charisma, ours().general ? setup.forces.heroes[*ours().general].stats.charisma
                                         : ours().options.get<UnitSide>().commanderCha);

    m_rows.clear();
    int hitDice = 0;
    std::vector<std::vector<SheetCell>> rows;
    for (UnitIx position; position < units().size(); ++position) {
        const BattleUnit& unit = units()[position];
        if (unit.side != side())
            continue;
        m_rows.push_back(position);
        hitDice += unit.startHd();
        const bool hidden = unit.hidden || rosterHides(plan().campaign(), setup.forces, position);
        const QString title = unit.leader ? fill(tr("%1, led by %2"), unit.name, *unit.leader) : unit.name;
        rows.push_back({{.text = title, .value = unit.name, .icon = hidden ? "hidden" : "", .tip = title},
                        {.text = label(unit.creature.kind), .tone = Tone::Muted},
                        {.text = toText(unit.count())},
                        {.text = toText(unit.startHd()),
                         .icon = unit.typedOver ? "edit" : "",
                         .tip = stackWorking(setup, position)}});
    }
    setFigure(fill(tr("%1 HD"), hitDice));
    m_stacks->showRows(rows);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_split, m_merge, m_hidden, m_working})
        widget->setVisible(!rows.empty());
    m_lead->setVisible(!rows.empty() && std::ranges::count(setup.forces.heroes, side(), &BattleHero::side) > 0);
    if (!rows.empty() && !current())
        m_stacks->setCurrentId(1);
    showCurrent();
}

std::optional<UnitIx> UnitSideRules::current() const {
    const int row = m_stacks->currentIndex().row();
    return row >= 0 && row < std::ssize(m_rows) ? std::optional(m_rows[row]) : std::nullopt;
}

std::vector<UnitIx> UnitSideRules::partnersOf(UnitIx unit) const {
    std::vector<UnitIx> partners;
    for (const UnitIx other : m_rows) {
        BattleSetup trial = plan().setup();
        if (other != unit && mergeUnits(trial, unit, other))
            partners.push_back(other);
    }
    return partners;
}

void UnitSideRules::showCurrent() {
    const std::optional<UnitIx> chosen = current();
    if (!chosen)
        return;
    const BattleSetup& setup = plan().setup();
    const BattleUnit& unit = units()[*chosen];
    m_working->setText(fill("%1: %2\n%3", unit.name, stackWorking(setup, *chosen),
                            dotted({statisticsText(unit.creature, setup, plan().campaign().settings().descendingAc),
                                    abilityNames(unit.creature.abilities)})));
    const bool byRoster = rosterHides(plan().campaign(), setup.forces, *chosen);
    m_hidden->setChecked(unit.hidden || byRoster);
    m_hidden->setEnabled(!byRoster);
    m_hidden->setToolTip(byRoster ? tr("Its troops are hidden on the Armies page.")
                                  : tr("Keeps the selected unit off the player screen and the players' handouts."));
    m_split->setEnabled(unit.count() > 1);
}

void UnitSideRules::offerSplits(QMenu& menu) {
    const std::optional<UnitIx> unit = current();
    constexpr Count mostParts = 10;
    for (int parts = 2; unit && parts <= std::min(mostParts, units()[*unit].count()); ++parts)
        menu.addAction(fill(tr("Into %1 stacks"), parts), this, [this, unit, parts] {
            settle(
                plan().edit(tr("Split a stack"), [&](BattleSetup& setup) { return splitUnit(setup, *unit, parts); }));
        });
}

void UnitSideRules::offerMerges(QMenu& menu) {
    const std::optional<UnitIx> unit = current();
    for (const UnitIx other : unit ? partnersOf(*unit) : std::vector<UnitIx>())
        menu.addAction(menuText(fill(tr("With %1"), units()[other].name)), this, [this, unit, other] {
            settle(
                plan().edit(tr("Merge stacks"), [&](BattleSetup& setup) { return mergeUnits(setup, *unit, other); }));
        });
    if (menu.isEmpty())
        menu.addAction(tr("No other stack has the same statistics"))->setEnabled(false);
}

void UnitSideRules::offerLeaders(QMenu& menu) {
    const std::optional<UnitIx> unit = current();
    if (!unit)
        return;
    const auto offer = [&](const QString& text, const std::optional<QString>& hero) {
        QAction* choice = menu.addAction(menuText(text), this, [this, led = *unit, hero] {
            settle(plan().set(tr("Change a unit's leader"),
                              [&](BattleSetup& setup) { setLeader(setup.forces, led, hero); }));
        });
        choice->setCheckable(true);
        choice->setChecked(units()[*unit].leader == hero);
    };
    offer(tr("Nobody"), std::nullopt);
    for (const BattleHero& hero : plan().setup().forces.heroes) {
        if (hero.side == side())
            offer(fill(tr("%1 (Cha %2)"), hero.name, signedText(hero.stats.charisma)), hero.name);
    }
}

Status UnitSideRules::editUnit(const QString& label, UnitIx unit, const std::function<void(BattleUnit&)>& edit) {
    return plan().set(label, [&](BattleSetup& setup) { edit(setup.forces.units[unit]); });
}

} // namespace

SideRules* units::makeSideRules(Plan& plan, Side side) {
    return new UnitSideRules(plan, side);
}

} // namespace warledger
