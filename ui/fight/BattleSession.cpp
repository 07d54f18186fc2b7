#include "ui/fight/BattleSession.h"

#include "core/campaign/Document.h"

namespace warledger {

BattleSession::BattleSession(Document& document, BattleId id, const Battle& battle, QObject* parent)
    : QObject(parent), m_document(document), m_id(id), m_battle(battle) {
    connect(&document, &Document::battleChanged, this, [this](BattleId which) {
        if (which == m_id)
            follow();
    });
}

Status BattleSession::act(const Action& action) {
    return m_document.play(m_id, [&](Battle& battle) { return battle.act(action); });
}

Status BattleSession::change(const std::function<Status(Battle&)>& body) {
    return m_document.play(m_id, [&](Battle& battle) { return battle.together(body); });
}

Status BattleSession::play(Reach reach) {
    return m_document.play(m_id, [reach](Battle& battle) { return autoPlay(battle, reach); });
}

Status BattleSession::roll(const action::Roll& roll) {
    return m_document.play(m_id, [&](Battle& battle) {
        const Entry* answered = battle.entryFor(roll.key);
        const std::vector<Entry>& latest = battle.steps()[static_cast<std::size_t>(battle.cursor() - 1)]->entries;
        if (answered && latest.size() == 1 && answered == &latest.front())
            battle.undo();
        return battle.act(roll);
    });
}

Status BattleSession::stepBack() {
    return m_document.stepBack(m_id);
}

Status BattleSession::stepForward() {
    return m_document.stepForward(m_id);
}

bool BattleSession::tell(const Status& status) {
    if (!status)
        emit refused(status.error().message);
    return status.has_value();
}

void BattleSession::follow() {
    // A battle that was deleted or planned again keeps its last picture until the page takes the screen away.
    Result<Battle> battle = m_document.battle(m_id);
    if (!battle)
        return;
    const bool same = battle->steps().front() == m_battle.steps().front() || battle->setup() == m_battle.setup();
    if (!same)
        return;
    m_battle = std::move(*battle);
    emit changed();
    emit settled();
}

} // namespace warledger
