#include "ui/systems/tokens/TokenPanel.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/systems/tokens/Figures.h"
#include "core/systems/tokens/Wording.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/fight/overrule/OverruleDialog.h"
#include "ui/fight/tracker/FighterList.h"
#include "ui/systems/tokens/StepView.h"

#include <QApplication>
#include <QComboBox>
#include <QMenu>
#include <QSpinBox>
#include <QVBoxLayout>

namespace warledger {

QString tokenCount(int tokens) {
    return tokens == 1 ? Text::tr("1 token") : fill(Text::tr("%1 tokens"), tokens);
}

TokenPanel::TokenPanel(BattleSession& session, QWidget* parent) : BattlePanel(session, parent) {
    setObjectName("tokenPanel");
    setFocusPolicy(Qt::ClickFocus);
    (new QVBoxLayout(this))->setContentsMargins({});
}

void TokenPanel::refresh() {
    const Scene scene{state().round, state().phase, state().heroes.size(),
                      state().meeting ? std::optional(state().meeting->hero) : std::nullopt};
    if (std::exchange(m_scene, scene) == scene) {
        if (m_view)
            m_view->refresh();
        return;
    }
    if (StepView* old = std::exchange(m_view, nullptr)) {
        retire(*old, session());
        layout()->removeWidget(old);
    }
    m_view = makeView();
    if (!m_view)
        return;
    layout()->addWidget(m_view);
    m_view->refresh();
    m_view->show();
    tabThrough(*this);
}

StepView* TokenPanel::makeView() const {
    if (state().meeting && !state().ending)
        return makeDuelCard(session());
    switch (state().phase) {
    case TokenPhase::Engage: return makeEngagementGrid(session());
    case TokenPhase::Attack: return makeAttackGrid(session());
    case TokenPhase::Duels: return makeDuelGrid(session());
    case TokenPhase::Calm: return makeCalmGrid(session());
    case TokenPhase::BattleRoll: return makeBattleRollCards(session());
    case TokenPhase::Morale: return makeMoraleCards(session());
    default: return nullptr;
    }
}

std::vector<Action> TokenPanel::deedRolls() const {
    std::vector<Action> rolls;
    for (const PendingRoll& pending : battle().pendingRolls()) {
        if (pending.key.kind == TokenRoll::Deed)
            rolls.emplace_back(battle().appRoll(pending));
    }
    return rolls;
}

std::vector<BattlePanel::Command> TokenPanel::commands() {
    return {{"rollDeeds", tr("Roll deeds"), Qt::Key_D,
             [this] { return session().change([rolls = deedRolls()](Battle& battle) { return battle.act(rolls); }); },
             [this] { return !deedRolls().empty(); }}};
}

QString TokenPanel::nextText() const {
    if (state().meeting)
        return tr("Record the fight");
    Battle after = battle();
    if (!after.act(action::Proceed{}))
        return {};
    if (state().phase == TokenPhase::BattleRoll)
        return tr("Take the losses");
    if (after.progress().ending)
        return tr("End the battle");
    if (after.round() > state().round)
        return fill(tr("To round %1"), after.round());
    switch (after.phase()) {
    case TokenPhase::Attack: return tr("To the attacks");
    case TokenPhase::Duels: return tr("To the duels");
    case TokenPhase::Calm: return tr("To the calm");
    case TokenPhase::BattleRoll: return tr("To the battle rolls");
    default: return tr("Next");
    }
}

Status TokenPanel::next() {
    if (!state().meeting)
        return BattlePanel::next();
    // What is refused has been said already.
    if (auto* duellists = m_view->findChild<FighterList*>(); duellists && !duellists->finishTyping())
        return {};
    return session().act(duelAsFought(battle()));
}

QWidget* TokenPanel::wantedFocus() const {
    return m_view ? m_view->wantedFocus() : nullptr;
}

void TokenPanel::addOverrulings(QMenu& menu) {
    addOverruling(menu, tr("Set a side's &tokens…"), "setTokens", [this] { askForTokens(); });
    addOverruling(menu, tr("Award good &plans…"), "awardPlans", [this] {
        askForPlans();
    })->setEnabled(state().phase < TokenPhase::Morale);
    addOverruling(menu, tr("Change a hero's &engagement…"), "changeEngagement", [this] {
        askForEngagement();
    })->setEnabled(state().phase == TokenPhase::Attack);
    addOverruling(menu, tr("Start a d&uel…"), "startDuel", [this] {
        askForDuel();
    })->setEnabled(state().phase == TokenPhase::Duels && !state().meeting);
    addOverruling(menu, tr("Order a &withdrawal…"), "withdraw", [this] {
        auto* dialog = new OverruleDialog(tr("Order a withdrawal"), tr("Withdraw"), session(), this);
        dialog->addHint(tr("The side leaves its obstacle, and one last round is fought as it retreats."));
        QComboBox* side = dialog->addSides();
        dialog->ask([side] { return action::Withdraw{sideIn(side)}; });
    });
}

void TokenPanel::askForTokens() {
    auto* dialog = new OverruleDialog(tr("Set a side's tokens"), tr("Set tokens"), session(), this);
    QComboBox* side = dialog->addSides();
    QSpinBox* tokens = dialog->addNumber(tr("Tokens"), "tokens", 0, limits::tokens);
    dialog->follow(side, [this, side, tokens] { tokens->setValue(state().sides[sideIn(side)].tokens); });
    dialog->ask([side, tokens] { return action::SetTokens{sideIn(side), tokens->value()}; });
}

void TokenPanel::askForPlans() {
    auto* dialog = new OverruleDialog(tr("Award good plans"), tr("Award"), session(), this);
    dialog->addHint(
        fill(tr("Good plans or actions add up to %1 to this round's battle roll."), state().rules->mostPlans));
    QComboBox* side = dialog->addSides();
    QSpinBox* plans = dialog->addNumber(tr("Bonus"), "plans", 0, state().rules->mostPlans);
    dialog->follow(side, [this, side, plans] { plans->setValue(state().sides[sideIn(side)].now.plans); });
    dialog->ask([side, plans] { return action::AwardPlans{sideIn(side), plans->value()}; });
}

void TokenPanel::askForEngagement() {
    auto* dialog = new OverruleDialog(tr("Change a hero's engagement"), tr("Change"), session(), this);
    QComboBox* hero = dialog->addHeroes(tr("Hero"), "hero");
    QComboBox* level = dialog->addChoice(tr("Engagement"), "level");
    for (const EngagementLevel& each : state().rules->levels)
        level->addItem(each.name);
    dialog->follow(hero, [this, hero, level] {
        level->setCurrentIndex(static_cast<int>(state().heroes[heroIn(hero)].engagement));
    });
    dialog->ask([hero, level] { return action::Engage{heroIn(hero), static_cast<Engagement>(level->currentIndex())}; });
}

void TokenPanel::askForDuel() {
    auto* dialog = new OverruleDialog(tr("Start a duel"), tr("Start the duel"), session(), this);
    dialog->addHint(tr("Any two standing enemies can meet, with no roll for it."));
    QComboBox* hero = dialog->addHeroes(tr("Challenger"), "hero");
    QComboBox* foe = dialog->addHeroes(tr("Foe"), "foe");
    hero->setCurrentIndex(hero->count() - 1);
    dialog->ask([hero, foe] { return action::MeetFoe{heroIn(hero), heroIn(foe), true}; });
}

} // namespace warledger
