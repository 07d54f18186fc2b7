#include "ui/fight/aftermath/RecoveryView.h"

#include "core/base/Text.h"
#include "core/battle/Outcome.h"
#include "core/battle/RuleSystem.h"
#include "core/battle/Wording.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/fight/DieField.h"
#include "ui/widgets/FlowLayout.h"
#include "ui/widgets/Panels.h"

#include <QBoxLayout>

namespace warledger {

namespace {

/// Past this many, nobody types them, and the window would take seconds to build their boxes.
constexpr std::size_t mostDiceShown = 300;
constexpr std::size_t mostLargeDice = 20;

/// Those rolled and those still to roll, by roller and then by die.
std::vector<PendingRoll> recoveryDice(const Battle& battle) {
    std::vector<PendingRoll> allPending = battle.pendingRolls();
    for (const Entry* entry : battle.entries()) {
        if (entry->phase == Phase::Recovery && entry->awaited)
            allPending.push_back(*entry->awaited);
    }
    std::sort(allPending.begin(), allPending.end(), [](const PendingRoll& a, const PendingRoll& b) {
        return std::pair(a.key.who, a.key.nth) < std::pair(b.key.who, b.key.nth);
    });
    return allPending;
}

/// How the recovery dice of that roller have gone so far.
QString recoveryTally(const Battle& battle, const std::vector<PendingRoll>& dice, const RollKey& key) {
    const auto isBack = [&key](const Entry* entry) {
        const auto* roll = entry->action.as<action::Roll>();
        return roll && roll->key.kind == key.kind && roll->key.who == key.who && entry->awaited->succeeds(roll->value);
    };
    const QString tally = fill(battle.rules().names.recovered, std::ranges::count_if(battle.entries(), isBack),
                               std::ranges::count(dice, key.who, [](const PendingRoll& die) { return die.key.who; }));
    return key.kind.roller == Roller::Side ? tally : fill("%1: %2", rollerName(battle, key), tally);
}

} // namespace

RecoveryView::RecoveryView(BattleSession& session, QWidget* parent) : QWidget(parent), m_session(session) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    const std::vector<PendingRoll> allPending = recoveryDice(session.battle());
    for (const Side side : bothSides)
        row->addWidget(makeSide(side, allPending), 1);
    connect(&session, &BattleSession::changed, this, &RecoveryView::refresh);
    refresh();
}

QWidget* RecoveryView::makeSide(Side side, const std::vector<PendingRoll>& allPending) {
    const Battle& battle = m_session.battle();
    auto* card = new Card(sideName(battle, side));
    card->addHeaderWidget(new PlainLabel(label(battle.progress().fates[side]), TextRole::Strong, Tone::Muted));
    card->setStripe(sideColour(battle, side));
    auto* error = new ErrorLine;
    connect(&m_session, &BattleSession::changed, error, &ErrorLine::dismiss);

    FlowLayout* dice = nullptr;
    std::size_t count = 0;
    int roller = -1;
    for (const PendingRoll& pending : allPending) {
        if (pending.side != side || ++count > mostDiceShown)
            continue;
        if (std::exchange(roller, pending.key.who) != pending.key.who) {
            m_groups.push_back({.tally = new PlainLabel});
            m_groups.back().tally->setObjectName(fill("recovered.%1", roller));
            m_groups.back().tally->setWordWrap(true);
            card->body()->addWidget(m_groups.back().tally);
            dice = new FlowLayout;
            card->body()->addLayout(dice);
        }
        auto* die = new DieField(m_session);
        die->stackNote();
        if (allPending.size() <= mostLargeDice)
            theme::setTextRole(die->box(), TextRole::Figure);
        die->setDescribe([](const PendingRoll& asked, std::optional<int> roll) {
            return !roll ? fill("%1+", asked.needed()) : asked.succeeds(*roll) ? tr("back") : tr("lost");
        });
        die->setErrorLine(error);
        die->setKey(pending.key);
        dice->addWidget(die);
        m_groups.back().dice.push_back(die);
    }
    if (count == 0)
        card->body()->addWidget(makeHint(tr("Nothing was lost, so there is nothing to recover.")));
    if (count > mostDiceShown)
        card->body()->addWidget(makeHint(fill(tr("And %1 more. Press R to roll them."), count - mostDiceShown)));
    card->body()->addWidget(error);
    card->body()->addStretch();
    m_costs[side] = makeHint({});
    m_costs[side]->setObjectName(fill("cost.%1", +side));
    card->body()->addWidget(m_costs[side]);
    return card;
}

void RecoveryView::refresh() {
    const Battle& battle = m_session.battle();
    // With units, the working is a line for each, and too long to stand here.
    for (const Side side : bothSides) {
        const QStringList working = !battle.rules().hasRollsBy(Roller::Unit) && battle.progress().ending
                                        ? casualtyWorking(battle, side)
                                        : QStringList();
        m_costs[side]->setText(working.isEmpty() ? QString() : fill(tr("Casualties so far: %1"), working.join("; ")));
    }
    const std::vector<PendingRoll> dice = recoveryDice(battle);
    for (const Group& group : m_groups)
        group.tally->setText(recoveryTally(battle, dice, group.dice.front()->key().value()));
}

} // namespace warledger
