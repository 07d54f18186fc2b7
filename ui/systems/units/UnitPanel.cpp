// What the field shows. UnitPanelInput.cpp has its keys and clicks.

#include "ui/systems/units/UnitPanel.h"

#include "core/base/Text.h"
#include "core/battle/Casualties.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Document.h"
#include "core/systems/units/Wording.h"
#include "core/view/Words.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/fight/DieField.h"
#include "ui/fight/MissionChoices.h"
#include "ui/systems/units/Adviser.h"
#include "ui/systems/units/FieldView.h"
#include "ui/systems/units/TrickButtons.h"
#include "ui/systems/units/UnitForms.h"
#include "ui/systems/units/UnitText.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Panels.h"

#include <QBoxLayout>
#include <QMenu>

#include <algorithm>

namespace warledger {

namespace {

constexpr std::size_t mostDiceShown = 3;

/// The sum after a roll, with what came of it first.
QString describeRoll(const Battle& battle, const PendingRoll& pending, std::optional<int> roll) {
    if (!roll)
        return neededText(pending);
    const QString sum = sumText(pending, *roll, battle.modifierLabels());
    if (pending.test == Test::Table)
        return pending.bonus.terms.empty() ? neededText(pending) : sum;
    const bool good = pending.succeeds(*roll);
    const QString outcome = pending.key.kind == UnitRoll::Attack ? (good ? Text::tr("Hit") : Text::tr("Miss"))
                                                                 : (good ? Text::tr("Passed") : Text::tr("Failed"));
    return fill("%1: %2", outcome, sum);
}

/// "Attack · Pikemen", or where a PC leads them, "Attack · Leif rolls for Pikemen".
QString captionOf(const Battle& battle, const RollKey& key) {
    QString roller = rollerName(battle, key);
    if (key.isByUnit() && isLedByPc(battle, key.unit())) {
        const HeroIx leader = unitState(battle)->units[key.unit()].leader.value_or(HeroIx());
        roller = fill(Text::tr("%1 rolls for %2"), battle.nameOf(leader), roller);
    }
    return fill("%1 · %2", label(key.kind), roller);
}

QPushButton* makeMenuChip(const QString& name, const std::function<void(QMenu&)>& offer) {
    QPushButton* chip = makeButton({}, name);
    chip->setFlat(true);
    chip->setMinimumWidth(theme::em(4));
    theme::setTextRole(chip, TextRole::Small);
    auto* menu = new QMenu(chip);
    chip->setMenu(menu);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, offer] {
        menu->clear();
        offer(*menu);
    });
    return chip;
}

void showChip(QPushButton* chip, const QString& text, Qt::TextElideMode elision, int width) {
    chip->setText(menuText(chip->fontMetrics().elidedText(text, elision, width - theme::em(3))));
    chip->setAccessibleName(text);
    chip->setToolTip(toolTipText(text));
}

/// A die's box, with a caption and a note beside it.
QWidget* makeDieHolder(QWidget* box, QWidget* caption, QWidget* note) {
    auto* holder = new QWidget;
    auto* grid = new QGridLayout(holder);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(theme::em(0.3));
    grid->setVerticalSpacing(0);
    grid->addWidget(box, 0, 0, 2, 1);
    grid->addWidget(caption, 0, 1);
    grid->addWidget(note, 1, 1);
    grid->setColumnStretch(1, 1);
    holder->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return holder;
}

} // namespace

UnitPanel::UnitPanel(BattleSession& session, QWidget* parent)
    : BattlePanel(session, parent), m_field(new FieldView), m_adviser(new TargetAdviser(this)) {
    setObjectName("unitPanel");
    setFocusPolicy(Qt::ClickFocus);
    m_field->setMinimumHeight(theme::em(7));
    m_field->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    connect(m_adviser, &TargetAdviser::changed, this, &UnitPanel::showTurn, Qt::QueuedConnection);
    connect(m_field, &FieldView::cardClicked, this, &UnitPanel::clickCard);
    connect(m_field, &FieldView::cardMenuWanted, this, &UnitPanel::showCardMenu);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(theme::em(0.25));
    column->addLayout(makeCommandRow());
    column->addWidget(m_field, 1);
    column->addWidget(makeTurnBar());
}

QLayout* UnitPanel::makeCommandRow() {
    for (const Side side : bothSides)
        m_commanders[side] = makeMenuChip("commander" + toText(side + 1),
                                          [this, side](QMenu& menu) { addCommanderChoices(menu, session(), side); });
    m_mission = makeMenuChip("mission", [this](QMenu& menu) { addMissionChoices(menu, session()); });
    auto* row = new QHBoxLayout;
    row->addWidget(m_commanders[FirstSide]);
    row->addStretch();
    row->addWidget(m_ground = named(new PlainLabel({}, TextRole::Small, Tone::Accent), "ground", {}));
    row->addWidget(m_mission);
    row->addStretch();
    row->addWidget(m_commanders[SecondSide]);
    return row;
}

QWidget* UnitPanel::makeTurnBar() {
    m_prompt = new ElidingLabel({}, TextRole::Strong);
    m_prompt->setObjectName("turnPrompt");
    m_detail = makeNote();
    m_detail->setObjectName("turnDetail");
    m_overrule = makeKeyButton(tr("Attack anyway (A)"), "overruleTarget", Qt::Key_A, [this] { return commit(true); });
    m_overrule->setToolTip(tr("Overrule the rules on targets and melee lock. The log says so."));
    m_pass = makeKeyButton(tr("Pass (P)"), "pass", Qt::Key_P, [this] {
        return session().change([turn = m_turn](Battle& changed) { return turn.pass(changed); });
    });
    m_fightOn =
        makeKeyButton(tr("Fight on (G)"), "fightOn", Qt::Key_G, [this] { return session().act(action::FightOn{}); });

    m_giveUp = makeKeyButton(tr("Withdraw (W)"), "giveUp", Qt::Key_W, [this] {
        const std::optional<Side> side = helplessSide(battle());
        return side ? session().act(action::Withdraw{*side}) : Status();
    });
    auto* bar = new Card;
    bar->layout()->setContentsMargins(theme::em(0.6), theme::em(0.3), theme::em(0.4), theme::em(0.3));
    bar->body()->setSpacing(theme::em(0.15));
    auto* words = new QVBoxLayout;
    words->setSpacing(0);
    words->addWidget(m_prompt);
    words->addWidget(m_detail);
    auto* top = new QHBoxLayout;
    top->setSpacing(theme::em(0.4));
    top->addLayout(words, 1);
    top->addWidget(m_tricks = new TrickButtons(session()));
    for (QPushButton* button : {m_giveUp, m_overrule, m_pass, m_fightOn})
        top->addWidget(button);
    auto* dice = new QHBoxLayout;
    dice->setSpacing(theme::em(0.6));
    bar->body()->addLayout(top);
    bar->body()->addLayout(dice);

    m_coming = named(new NumberBox, "comingDie", tr("The next die"));
    m_coming->setMaxLength(0);
    theme::setTextRole(m_coming, TextRole::Figure);
    m_coming->installEventFilter(this);
    m_comingCaption = new ElidingLabel({}, TextRole::Small);
    m_comingNote = makeNote();
    dice->addWidget(makeDieHolder(m_coming, m_comingCaption, m_comingNote), 1);

    const auto addSlot = [&](RollKind kind, Side side) {
        DieSlot slot{kind, side, nullptr, new ElidingLabel({}, TextRole::Small), new DieField(session())};
        slot.field->setDescribe([this](const PendingRoll& pending, std::optional<int> roll) {
            return describeRoll(battle(), pending, roll);
        });
        theme::setTextRole(slot.field->box(), TextRole::Figure);
        slot.holder = makeDieHolder(slot.field, slot.caption, slot.field->note());
        dice->addWidget(slot.holder, 1);
        m_dice.push_back(slot);
    };
    for (const RollKind kind : {UnitRoll::Rally, UnitRoll::BreakOff, UnitRoll::Attack, UnitRoll::Morale})
        addSlot(kind, FirstSide);
    for (const RollKind kind : {UnitRoll::ArmyMorale, UnitRoll::Initiative}) {
        for (const Side side : bothSides)
            addSlot(kind, side);
    }
    return bar;
}

void UnitPanel::refresh() {
    m_turn.follow(battle());
    askAdvice();
    showCommand();
    showTurn();
    showDice();
    revealPicks();
}

void UnitPanel::resizeEvent(QResizeEvent* event) {
    BattlePanel::resizeEvent(event);
    showCommand();
}

void UnitPanel::showCommand() {
    const std::optional<Mission>& mission = battle().setup().mission;
    for (const Side side : bothSides)
        showChip(m_commanders[side], commanderText(battle(), side), Qt::ElideMiddle, width() * (mission ? 3 : 5) / 11);
    m_ground->setText(groundText(battle()));
    m_ground->setVisible(!m_ground->text().isEmpty());
    m_mission->setVisible(mission.has_value());
    if (!mission)
        return;
    const QString pattern = state().mission == MissionStatus::Won    ? tr("Mission won: %1")
                            : state().mission == MissionStatus::Lost ? tr("Mission lost: %1")
                                                                     : tr("Mission: %1");
    showChip(m_mission, fill(pattern, mission->name), Qt::ElideRight, width() * 5 / 11);
}

void UnitPanel::askAdvice() {
    m_adviser->setChoice(battle(), m_turn.isChoosing() && m_turn.target() ? m_turn.unit() : std::nullopt);
}

void UnitPanel::showTurn() {
    std::vector<CardFace> faces;
    for (UnitIx unit; unit < state().units.size(); ++unit)
        faces.push_back(faceOf(unit));
    m_field->setFaces(faces);
    m_tricks->showTurn(m_turn);
    m_prompt->setText(promptText());
    m_detail->setText(detailText());
    m_coming->setAccessibleDescription(m_prompt->text() + ". " + m_detail->text());
    showComingRoll();

    const Turn::Move move = m_turn.move();
    m_overrule->setVisible(move == Turn::Move::BarredAttack ||
                           (move == Turn::Move::Attack && m_turn.target()->breakOff));
    m_pass->setVisible(move == Turn::Move::Attack || move == Turn::Move::BarredAttack);
    m_fightOn->setVisible(state().phase == UnitPhase::Deadlock);
    m_giveUp->setVisible(helplessSide(battle()).has_value());
    theme::setTone(m_detail, m_giveUp->isHidden() ? Tone::Muted : Tone::Warning);
}

CardFace UnitPanel::faceOf(UnitIx unit) const {
    const BattleUnit& roster = battle().forces().units[unit];
    const units::UnitState& now = state().units[unit];
    const Campaign& campaign = session().document().campaign();
    const bool descending = campaign.settings().descendingAc;
    CardFace face{.name = roster.name,
                  .colour = sideColour(battle(), roster.side),
                  .unit = now,
                  .statistics = statisticsText(roster.creature, battle().setup(), descending),
                  .yetToAct = now.isOnField() && !now.acted && state().phase < UnitPhase::Deadlock,
                  .hidden = roster.hidden || rosterHides(campaign, battle().forces(), unit)};
    const Count left = roster.count() - units::lostShare(now).of(roster.count());
    face.people = dotted({now.leader ? fill(tr("led by %1"), battle().nameOf(*now.leader)) : QString(),
                          roster.count() == 1      ? QString()
                          : left == roster.count() ? fill(tr("%1 strong"), left)
                                                   : fill(tr("%1 of %2 left"), left, roster.count())});
    if (!now.isOnField())
        return face;
    face.abilities = abilityNames(abilitiesInPlay(battle(), unit));
    face.isSurprised = units::surprisedSide(state()) == now.side;
    face.notes = abilityNotes(battle(), unit) + modifierNotes(battle(), unit);
    if (now.attacker && !now.acted)
        face.notes << fill(tr("Locked in melee with %1"), nameOf(*now.attacker));
    if (now.condition == UnitCondition::Disarray) {
        const PendingRoll rally = pendingRally(battle(), unit);
        face.remark = rally.isHopeless() ? tr("Rally is hopeless") : fill(tr("Rallies on %1"), neededText(rally));
        face.brief = face.remark;
    }

    if (unit == m_turn.unit()) {
        face.role = CardRole::Acting;
    } else if (const TargetOption* option = m_turn.optionFor(unit)) {
        const bool chosen = option == m_turn.target();
        if (option->legal || (chosen && !m_turn.isChoosing())) {
            face.role = chosen ? CardRole::Target : CardRole::Legal;
            face.badge = fill("%1+", option->attack.needed());
            face.helpsMost = m_adviser->best() == unit;
            if (const QString advice = m_adviser->text(unit); !advice.isEmpty()) {
                face.advice = fill(tr("As a target: %1"), advice);
                face.brief = advice;
            }
        } else {
            face.role = chosen ? CardRole::BarredTarget : CardRole::Barred;
            face.remark = option->whyNot;
            face.brief = option->briefWhyNot;
        }
    }
    return face;
}

QString UnitPanel::promptText() const {
    if (state().checking)
        return fill(tr("%1: hit, and checking morale"), nameOf(*state().checking));
    if (state().phase == UnitPhase::Initiative)
        return state().initiativeTies > 0 ? tr("A tie: roll initiative again") : tr("Roll initiative");
    if (state().phase == UnitPhase::ArmyMorale)
        return tr("Heavy losses: roll for army morale");
    if (state().phase == UnitPhase::Deadlock)
        return tr("Deadlock: no unit that can still fight has a target");
    if (!m_turn.unit())
        return {};
    const Name unit = nameOf(*m_turn.unit());
    if (state().units[*m_turn.unit()].condition == UnitCondition::Disarray) {
        const PendingRoll rally = pendingRally(battle(), *m_turn.unit());
        return rally.isHopeless() ? fill(tr("%1: in disarray, and rally is hopeless"), unit)
                                  : fill(tr("%1: in disarray, to rally on %2"), unit, neededText(rally));
    }
    const TargetOption* target = m_turn.target();
    if (state().manner == units::Manner::AtWall && state().stage == units::TurnStage::Attack)
        return fill(tr("%1 → the wall: hit on %2"), unit, neededText(battle().pendingRolls().front()));
    if (!target)
        return fill(tr("%1: nobody to attack"), unit);
    if (m_turn.move() == Turn::Move::BarredAttack)
        return fill(tr("%1 cannot attack %2"), unit, nameOf(target->target));
    return fill(state().manner == units::Manner::Flank ? tr("%1 → the flank of %2: hit on %3")
                                                       : tr("%1 → %2: hit on %3"),
                unit, nameOf(target->target), neededText(target->attack));
}

QString UnitPanel::detailText() const {
    const TargetOption* target = m_turn.target();
    if (state().checking)
        return state().units[*state().checking].hdLeft() == 0 ? tr("A last stand: a failure wipes the unit out.")
                                                              : tr("A failure is disarray.");
    if (state().phase == UnitPhase::Deadlock)
        return tr("End it as a draw, fight on for a spell or reinforcements, or declare a result under Overrule.");
    if (state().phase == UnitPhase::ArmyMorale)
        return tr("On a failure the side breaks off, and loses the battle.");
    if (const std::optional<Side> side = helplessSide(battle()))
        return fill(tr("No enemy left is within reach of %1. Press W to have them withdraw."),
                    sideName(battle(), *side));
    if (state().stage == units::TurnStage::BreakOff)
        return tr("Locked in melee: on a failure it attacks its attacker instead.");
    if (const QString hint = m_tricks->hint(); !hint.isEmpty())
        return hint;
    switch (m_turn.move()) {
    case Turn::Move::None:
        return isAimOnly(battle()) ? tr("Type the die, or Space for the app's. Esc chooses again.")
                                   : tr("Type the dice, or Space for the app's.");
    case Turn::Move::BarredAttack: return target->whyNot;
    case Turn::Move::Rally:
        return fill(tr("Type the %1, or Space for the app's. ↑ ↓ pick another unit."),
                    unitState(battle())->rules.moraleDice.toString());
    case Turn::Move::HopelessRally: return tr("No roll can pass. Enter uses up its turn. ↑ ↓ pick another unit.");
    case Turn::Move::NoTarget: return tr("Enter passes. ← → show why each enemy is out of reach.");
    case Turn::Move::Attack: break;
    }
    if (target->breakOff)
        return fill(tr("Locked in melee: it must first break away, on %1: %2."), target->breakOff->dice.toString(),
                    neededText(*target->breakOff));
    if (const std::optional<UnitIx> best = m_adviser->best())
        return fill(tr("Attacking %1 helps most. ↑ ↓ pick the unit, ← → the target."), nameOf(*best));
    return fill(tr("Type the %1, or Space for the app's. ↑ ↓ pick the unit, ← → the target."),
                unitState(battle())->rules.attackDice.toString());
}

std::optional<PendingRoll> UnitPanel::comingRoll() const {
    if (m_turn.move() == Turn::Move::Rally)
        return pendingRally(battle(), *m_turn.unit());
    if (m_turn.move() == Turn::Move::Attack)
        return m_turn.target()->breakOff.value_or(m_turn.target()->attack);
    return m_turn.move() == Turn::Move::BarredAttack ? std::optional(m_turn.target()->attack) : std::nullopt;
}

std::optional<RollKey> UnitPanel::rollToCome() const {
    if (!m_turn.isChoosing() || !m_turn.unit())
        return std::nullopt;
    const bool isSteady = state().units[*m_turn.unit()].condition == UnitCondition::Steady;
    return RollKey{isSteady ? UnitRoll::Attack : UnitRoll::Rally, state().round, m_turn.unit()->value};
}

void UnitPanel::showComingRoll() {
    const std::optional<PendingRoll> pending = comingRoll();
    m_coming->setHint(pending ? pending->dice.toString() : QString("–"));
    m_comingCaption->setText(pending ? captionOf(battle(), pending->key) : tr("No die to roll"));
    const QString needed = pending ? neededText(*pending) : QString();
    m_comingNote->setText(m_turn.move() == Turn::Move::BarredAttack ? fill(tr("%1, if you overrule"), needed) : needed);
    m_coming->parentWidget()->setVisible(m_turn.isChoosing());
}

std::vector<RollKey> UnitPanel::rollsInHand() const {
    std::vector<RollKey> keys;
    if (state().phase >= Phase::Recovery)
        return keys;
    for (const PendingRoll& pending : battle().pendingRolls())
        keys.push_back(pending.key);
    const std::vector<const Entry*>& entries = battle().entries();
    bool initiativeRolled = false;
    const std::size_t room = mostDiceShown - (m_turn.isChoosing() ? 1 : 0);
    for (auto entry = entries.rbegin(); entry != entries.rend() && keys.size() < room; ++entry) {
        const Action& said = (*entry)->action;
        if (said.is<action::Activate>() || said.is<action::Cast>())
            break;
        const auto* roll = said.as<action::Roll>();
        if (!roll)
            continue;
        // Once initiative is being rolled, the last round's dice have been seen.
        if (initiativeRolled && (roll->key.kind != UnitRoll::Initiative || roll->key.round != keys.back().round))
            break;
        initiativeRolled = roll->key.kind == UnitRoll::Initiative;
        keys.push_back(roll->key);
    }
    return keys;
}

void UnitPanel::showDice() {
    const std::vector<RollKey> keys = rollsInHand();
    bool any = m_turn.isChoosing();
    for (const DieSlot& slot : m_dice) {
        const auto key = std::ranges::find_if(keys, [&](const RollKey& each) {
            return each.kind == slot.kind && (each.isByUnit() || each.side() == slot.side);
        });
        const bool shown = key != keys.end();
        slot.field->setKey(shown ? std::optional(*key) : std::nullopt);
        slot.caption->setText(shown ? captionOf(battle(), *key) : QString());
        theme::setTone(slot.caption, shown && battle().pendingRoll(*key) ? Tone::Ink : Tone::Muted);
        // One empty holder stays when there are no dice, so that the field does not jump.
        any = any || shown;
        slot.holder->setVisible(shown || (!any && &slot == &m_dice.back()));
    }
}

} // namespace warledger
