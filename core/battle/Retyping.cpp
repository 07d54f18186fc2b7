// How a roll of the open step is replaced, and how a late modifier gets beneath the rolls already made.

#include "core/base/Text.h"
#include "core/battle/BattleLogWriter.h"
#include "core/battle/Referee.h"

#include <set>

namespace warledger {

/// The entries of the step in hand, oldest first.
std::vector<Entry> BattleLogWriter::openEntries() const {
    const std::vector<const Entry*>& all = m_battle.entries();
    auto first = all.end();
    while (first != all.begin() && (*(first - 1))->round == m_battle.round() &&
           (*(first - 1))->phase == m_battle.phase())
        --first;
    std::vector<Entry> open;
    std::transform(first, all.end(), std::back_inserter(open), [](const Entry* entry) { return *entry; });
    return open;
}

bool BattleLogWriter::usesUpASidesModifier(const Event& event) const {
    const auto* ended = event.as<event::ModifierEnded>();
    return ended && !m_battle.progress().modifiers[static_cast<std::size_t>(ended->modifier)].hero;
}

Status BattleLogWriter::mayTakeBack(const RollKey& key) const {
    const std::vector<Entry> open = openEntries();
    const auto found = std::ranges::find_if(open, [&](const Entry& entry) { return m_battle.rollOf(entry) == key; });
    if (found == open.end() || !isRetypable())
        return fail(Text::tr("The rules do not call for that roll now."));
    // A modifier for one roll went to the first that it covered, which must stay the first.
    std::set<std::pair<int, Side>> hadFirstClaim;
    for (auto later = found; later != open.end(); ++later) {
        const auto has = [&](const auto& test) { return std::ranges::any_of(later->events, test); };
        bool isInTheWay =
            later != found && has([&](const Event& event) { return m_battle.rules().buildsOn(event, key); });
        if (const std::optional<PendingRoll>& pending = later->awaited) {
            isInTheWay = isInTheWay || hadFirstClaim.contains({pending->key.kind, pending->side});
            const bool goes = later == found || Battle::followsFrom(pending->key, key);
            if (goes && has([&](const Event& event) { return usesUpASidesModifier(event); }))
                hadFirstClaim.insert({pending->key.kind, pending->side});
        }
        if (isInTheWay)
            return fail(Text::tr("Something entered since builds on that roll. Undo that first."));
    }
    qsizetype takeBacks = 0;
    for (int step = 0; step < m_battle.cursor(); ++step) {
        for (const Entry& entry : m_battle.steps()[static_cast<std::size_t>(step)]->entries)
            takeBacks += entry.action.is<action::TakeBack>() ? 1 : 0;
    }
    if (std::max<qsizetype>(takeBacks, open.end() - found) >= takeBackLimit)
        return fail(Text::tr("This roll can no longer be corrected in place. Use undo."));
    return {};
}

Status BattleLogWriter::takeBack(const RollKey& key) {
    WL_TRY(mayTakeBack(key));
    append({m_battle.round(), m_battle.phase(), action::TakeBack{key}});
    m_battle.refold();
    return {};
}

/// The roll as it would be asked if it had not been made.
std::optional<PendingRoll> BattleLogWriter::pendingAgain(const RollKey& key) const {
    Battle trial = m_battle;
    return BattleLogWriter(trial).takeBack(key) ? trial.pendingRoll(key) : std::nullopt;
}

/// A modifier that the GM remembers after the die has fallen still counts: the open step's rolls whose sums
/// it changes are entered again, with the same dice.
Status BattleLogWriter::enterBeneathRolls(const Action& action) {
    if (!m_reworksRolls || !isRetypable())
        return enter(action);
    return m_battle.together([&](Battle&) -> Status {
        const std::vector<Entry> before = openEntries();
        WL_TRY(enter(action));
        for (const Entry& entry : before) {
            const Entry* standing = entry.awaited ? m_battle.entryFor(entry.awaited->key) : nullptr;
            if (!standing || !standing->awaited)
                continue;
            if (const std::optional<PendingRoll> now = pendingAgain(standing->awaited->key);
                now && now != standing->awaited)
                WL_TRY(enterRoll(action::Roll(*standing->action.as<action::Roll>())));
        }
        return {};
    });
}

/// What followed from the old roll stands, if it fits the new one.
Status BattleLogWriter::retype(const action::Roll& roll) {
    return m_battle.together([&](Battle&) -> Status {
        const std::vector<Entry> before = openEntries();
        WL_TRY(takeBack(roll.key));
        WL_TRY(enterRoll(roll));
        for (const Entry& entry : before) {
            const std::optional<RollKey> key = m_battle.rollOf(entry);
            const std::optional<PendingRoll> pending =
                key && Battle::followsFrom(*key, roll.key) ? m_battle.pendingRoll(*key) : std::nullopt;
            if (pending && (!entry.awaited || entry.awaited->dice == pending->dice) &&
                m_battle.rules().stillMeans(m_battle, entry))
                std::ignore = enter(entry.action, entry.awaited ? pending : std::nullopt);
        }
        return {};
    });
}

/// A choice in place of a roll replaces an earlier answer, of either kind.
Status BattleLogWriter::enterChoice(const Action& action, const RollKey& key) {
    const auto answers = [&](const Entry& entry) { return m_battle.rollOf(entry) == key; };
    if (std::ranges::none_of(openEntries(), answers))
        return enter(action);
    return m_battle.together([&](Battle&) -> Status {
        WL_TRY(takeBack(key));
        return enter(action);
    });
}

} // namespace warledger
