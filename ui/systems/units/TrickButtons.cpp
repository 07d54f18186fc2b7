#include "ui/systems/units/TrickButtons.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/view/Words.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/fight/overrule/OverruleDialog.h"
#include "ui/systems/units/Turn.h"
#include "ui/systems/units/UnitText.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Labels.h"

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QListWidget>
#include <QSpinBox>

namespace warledger {
namespace {

/// Of a unit's first four actions. Any others have only their buttons.
constexpr std::array actionKeys{Qt::Key_B, Qt::Key_X, Qt::Key_Z, Qt::Key_Y};

QString targetNames(const Battle& battle, const ActionOption& option) {
    constexpr std::size_t mostNamed = 3;
    if (option.targets.size() > mostNamed)
        return fill(Text::tr("%1 units"), option.targets.size());
    QStringList names;
    for (const UnitIx target : option.targets)
        names << battle.forces().units[target].name;
    return listed(names);
}

/// The aim that no die has followed yet, if there is one.
const action::Aim* standingAim(const Battle& battle) {
    return isAimOnly(battle) ? battle.entries().back()->action.as<action::Aim>() : nullptr;
}

bool hasWalls(const Battle& battle, Side side) {
    return battle.setup().sides[side].options.get<UnitSide>().walls || unitState(battle)->sides[side].wall > 0;
}

} // namespace

TrickButtons::TrickButtons(BattleSession& session, QWidget* parent) : QWidget(parent), m_session(session) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(theme::em(0.4));
    for (std::size_t nth = 0; nth < limits::abilities; ++nth) {
        QList<QKeySequence> keys;
        if (nth < actionKeys.size())
            keys = {QKeySequence(actionKeys[nth]), QKeySequence(Qt::SHIFT | actionKeys[nth])};
        m_actions.push_back(
            addButton(fill("ability%1", nth + 1), keys, [this, nth](bool shifted) { use(nth, shifted); }));
    }
    m_batter = addButton("batter", {Qt::Key_D}, [this](bool) { m_session.tell(play(action::Batter{})); });
    m_batter->setText(withKey(tr("Batter the wall"), Qt::Key_D));
    m_flank = addButton("flank", {Qt::Key_K}, [this](bool) { m_session.tell(play(m_flankAim)); });
}

QPushButton* TrickButtons::addButton(const QString& name, const QList<QKeySequence>& keys,
                                     const std::function<void(bool)>& run) {
    QPushButton* button = makeButton({}, name);
    button->setFocusPolicy(Qt::TabFocus);
    layout()->addWidget(button);
    button->hide();
    connect(button, &QPushButton::clicked, this,
            [run] { run(QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier)); });
    for (const QKeySequence& key : keys) {
        QAction* shortcut = button->addAction(QString(), key);
        shortcut->setAutoRepeat(false);
        connect(shortcut, &QAction::triggered, this, [run, shifted = key != keys.first()] { run(shifted); });
    }
    return button;
}

void TrickButtons::showTurn(const Turn& turn) {
    const Battle& battle = m_session.battle();
    const units::State& state = *unitState(battle);
    const bool isOpen = turn.unit() &&
                        (turn.isChoosing() || (isAimOnly(battle) && state.stage != units::TurnStage::Rally)) &&
                        state.units[*turn.unit()].condition == UnitCondition::Steady;
    const TargetOption* target = isOpen ? turn.target() : nullptr;
    m_unit = turn.unit().value_or(UnitIx());
    m_options = isOpen ? actionOptions(battle, m_unit, target ? std::optional(target->target) : std::nullopt)
                       : std::vector<ActionOption>();
    for (std::size_t nth = 0; nth < m_actions.size(); ++nth) {
        QPushButton* button = m_actions[nth];
        button->setVisible(nth < m_options.size());
        if (nth >= m_options.size())
            continue;
        const ActionOption& option = m_options[nth];
        const QString name = fontMetrics().elidedText(option.ability.name, Qt::ElideRight, theme::em(7));
        const QString text = option.state.isEmpty() ? name : fill("%1, %2", name, option.state);
        button->setText(menuText(nth < actionKeys.size() ? withKey(text, actionKeys[nth]) : text));
        button->setAccessibleName(option.ability.name);
        button->setFlat(!option.isReady || option.targets.empty());
        button->setToolTip(toolTipText(shortForm(option.ability) + '\n' + tr("With Shift, you pick the targets.")));
    }
    m_batter->setVisible(isOpen && units::mayBatter(state, m_unit) && state.manner != units::Manner::AtWall);

    const action::Aim* aimed = standingAim(battle);
    m_flank->setVisible(target && (target->legal || aimed));
    if (target)
        m_flankAim = {target->target, aimed && aimed->overrule, !aimed || !aimed->flank};
    m_flank->setText(withKey(m_flankAim.flank ? tr("Flank") : tr("No flank"), Qt::Key_K));
    m_flank->setToolTip(
        toolTipText(fill(tr("This attack comes from the flank, for %1."), signedText(state.rules.flankAttack))));
    for (QPushButton* button : {m_flank, m_batter})
        button->setAccessibleName(button->text());
    setVisible(isOpen);
}

QString TrickButtons::hint() const {
    QStringList parts;
    for (std::size_t nth = 0; nth < std::min(m_options.size(), actionKeys.size()); ++nth) {
        if (const ActionOption& option = m_options[nth]; option.isReady && !option.targets.empty())
            parts << fill(tr("%1: %2 on %3."), QKeySequence(actionKeys[nth]).toString(), option.ability.name,
                          targetNames(m_session.battle(), option));
    }
    return parts.join(' ');
}

Status TrickButtons::play(const Action& choice) {
    const UnitIx unit = m_unit;
    if (isAimOnly(m_session.battle()))
        WL_TRY(m_session.stepBack());
    return m_session.change([&](Battle& battle) -> Status {
        if (unitState(battle)->stage == units::TurnStage::ChooseUnit)
            WL_TRY(battle.act(action::Activate{unit}));
        return battle.act(choice);
    });
}

void TrickButtons::use(std::size_t nth, bool asksFirst) {
    const ActionOption option = m_options.at(nth);
    if ((asksFirst || !option.isReady) && !option.targets.empty())
        return askForTargets(option);
    m_session.tell(play(action::UseAbility{option.ability.name, option.targets}));
}

void TrickButtons::askForTargets(const ActionOption& option) {
    const Battle& battle = m_session.battle();
    const units::State& state = *unitState(battle);
    auto* dialog = new OverruleDialog(tr("Use an ability"), option.isReady ? tr("Use") : tr("Use it anyway"), m_session,
                                      parentWidget());
    dialog->addHint(shortForm(option.ability));
    if (!option.isReady)
        dialog->addHint(fill(tr("It is %1. The log will mark its use as an overruling."), option.state));
    auto* list = named(new QListWidget, "abilityTargets", tr("Targets"));
    dialog->form()->addRow(new PlainLabel(tr("Targets")), list);
    const units::Power& power = units::powersOf(state, m_unit)[static_cast<std::size_t>(option.position)];
    for (UnitIx each; each < state.units.size(); ++each) {
        if (!units::suits(state, power, each))
            continue;
        auto* item = new QListWidgetItem(
            fill("%1 (%2)", battle.forces().units[each].name, hitDiceText(state.units[each])), list);
        item->setData(Qt::UserRole, uint{each.value});
        item->setCheckState(std::ranges::count(option.targets, each) > 0 ? Qt::Checked : Qt::Unchecked);
    }
    list->setCurrentRow(0);
    // With one target, a tick moves.
    connect(list, &QListWidget::itemChanged, list, [list, isSingle = power.targets == 1](const QListWidgetItem* item) {
        for (int row = 0; isSingle && item->checkState() == Qt::Checked && row < list->count(); ++row) {
            if (list->item(row) != item)
                list->item(row)->setCheckState(Qt::Unchecked);
        }
    });
    dialog->askToRun([this, list, option]() -> Status {
        action::UseAbility use{option.ability.name, {}, !option.isReady};
        for (int row = 0; row < list->count(); ++row) {
            if (list->item(row)->checkState() == Qt::Checked)
                use.targets.emplace_back(list->item(row)->data(Qt::UserRole).toUInt());
        }
        return use.targets.empty() ? fail(tr("Tick a target.")) : play(use);
    });
}

QString groundText(const Battle& battle) {
    const units::State& state = *unitState(battle);
    QStringList parts{state.isNight ? Text::tr("Night") : QString()};
    if (units::surprisedSide(state))
        parts << Text::tr("Surprise round");
    for (const Side side : bothSides) {
        if (const int left = state.sides[side].wall; hasWalls(battle, side))
            parts << (left > 0 ? counted(left, Text::tr("Wall: 1 hit left"), Text::tr("Wall: %1 hits left"))
                               : Text::tr("Wall breached"));
    }
    return dotted(parts);
}

void addWallOverruling(QMenu& menu, BattleSession& session, QWidget* parent) {
    if (!hasWalls(session.battle(), FirstSide) && !hasWalls(session.battle(), SecondSide))
        return;
    addOverruling(menu, Text::tr("&Breach or mend a wall…"), "setWall", [&session, parent] {
        auto* dialog = new OverruleDialog(Text::tr("Breach or mend a wall"), Text::tr("Set"), session, parent);
        dialog->addHint(Text::tr("At 0 the wall is breached, as when the PCs open the gate."));
        QSpinBox* left = dialog->addNumber(Text::tr("Hits left"), "wallLeft", 0, limits::modifier);
        QComboBox* side = dialog->addSides();
        side->setCurrentIndex(hasWalls(session.battle(), SecondSide) ? SecondSide : FirstSide);
        dialog->ask([=] { return action::SetWall{sideIn(side), left->value()}; });
    });
}

} // namespace warledger
