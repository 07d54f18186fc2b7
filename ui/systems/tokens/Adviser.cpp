#include "ui/systems/tokens/Adviser.h"

#include "core/base/Text.h"
#include "core/systems/tokens/Choices.h"
#include "ui/preferences/Preferences.h"

namespace warledger {

EngagementAdviser::EngagementAdviser(QObject* parent) : QObject(parent) {
    followPreference(this, [this] { restart(); });
}

void EngagementAdviser::setBattle(const Battle& battle) {
    if (m_battle && m_battle->state() == battle.state())
        return;
    m_battle = battle;
    restart();
}

void EngagementAdviser::restart() {
    m_background.cancel();
    if (!std::exchange(m_advice, {}).empty())
        emit changed();
    if (!m_battle || m_battle->phase() != TokenPhase::Engage || !Preferences::instance().showOdds())
        return;
    m_background.start([battle = *m_battle](QPromise<std::vector<EngagementAdvice>>& promise) {
        const qint64 runs = adviceRunsFor(battle, 2 * battle.forces().heroes.size());
        promise.addResult(adviseEngagement(battle, {.runs = runs, .cancelled = cancellerOf(promise)}));
    });
}

const EngagementAdvice* EngagementAdviser::find(HeroIx hero, Engagement level) const {
    const auto found = std::ranges::find_if(
        m_advice, [&](const EngagementAdvice& each) { return each.hero == hero && each.level == level; });
    return found == m_advice.end() ? nullptr : &*found;
}

QString EngagementAdviser::text(HeroIx hero, Engagement level) const {
    const EngagementAdvice* advice = find(hero, level);
    if (!advice || !m_battle)
        return {};
    const tokens::HeroState& who = tokenState(*m_battle)->heroes[hero];
    QStringList parts;
    if (who.engagement != level)
        parts << fill(tr("win %1"), advice->win.toString());
    if (who.tracked)
        parts << fill(tr("falls %1"), percentText(advice->fallChance));
    return parts.join(" · ");
}

QString EngagementAdviser::explanation(HeroIx hero, Engagement level) const {
    const EngagementAdvice* advice = find(hero, level);
    if (!advice || !m_battle)
        return {};
    const BattleHero& who = m_battle->forces().heroes[hero];
    QStringList sentences;
    if (tokenState(*m_battle)->heroes[hero].engagement != level) {
        const Name side = m_battle->nameOf(who.side);
        sentences << (advice->win.isNone()
                          ? fill(tr("This makes no measurable difference to the chance of victory for %1."), side)
                          : fill(tr("This changes the chance of victory for %1 by %2 percentage points."), side,
                                 advice->win.toString()));
    }
    if (who.stats.tracked)
        sentences << fill(tr("Staying this near the front, %1 falls in %2 of battles."),
                          m_battle->names()(NameKind::Hero, who.name), percentText(advice->fallChance));
    return sentences.join(' ');
}

} // namespace warledger
