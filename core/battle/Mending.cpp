#include "core/battle/Mending.h"

#include "core/base/Text.h"
#include "core/battle/AutoPlay.h"
#include "core/battle/Referee.h"
#include "core/battle/RuleSystem.h"
#include "core/battle/TrackerActions.h"
#include "core/battle/Wording.h"

#include <limits>
#include <map>
#include <set>
#include <tuple>

namespace warledger {
namespace {

/// A modifier for that roll and no other, yet to be given its label and its value.
std::optional<action::AddModifier> modifierFor(const Battle& battle, const PendingRoll& pending) {
    const std::vector<Modifiable>& all = battle.rules().modifiable;
    const RollMeaning& meaning = meaningOf(pending.key.kind);
    const auto found = std::ranges::find(all, meaning.modifiedBy, &Modifiable::what);
    if (found == all.end() || meaning.isUnmodified)
        return std::nullopt;
    action::AddModifier modifier{.what = found->what, .side = pending.side, .once = true};
    if (found->alone == Roller::Hero && pending.key.isByHero())
        modifier.hero = pending.key.hero();
    if (found->alone == Roller::Unit && pending.key.isByUnit())
        modifier.unit = pending.key.unit();
    return modifier;
}

/// Orders the steps of all rounds. What follows the fighting belongs to no round.
using Moment = std::pair<int, int>;
constexpr int afterTheFighting = std::numeric_limits<int>::max();
Moment momentOf(int round, Phase phase) {
    return {phase >= Phase::Recovery ? afterTheFighting : round, phase};
}

using Key = std::tuple<int, int, int, int>;
Key keyOf(const RollKey& key) {
    return {key.kind, key.round, key.who, key.nth};
}

/// The battle at the last step before that entry which nothing since has altered.
Battle before(const Battle& battle, std::size_t entry) {
    const Entry* const wanted = battle.entries()[entry];
    int step = battle.cursor() - 1;
    const auto holdsIt = [&](const Step& one) {
        return std::ranges::any_of(one.entries, [&](const Entry& other) { return &other == wanted; });
    };
    while (step > 1 && !holdsIt(*battle.steps()[static_cast<std::size_t>(step)]))
        --step;
    Battle earlier = battle;
    for (earlier.seek(step); earlier.canUndo(); earlier.undo()) {
        if (std::ranges::mismatch(earlier.entries(), battle.entries()).in1 == earlier.entries().end())
            break;
    }
    return earlier;
}

class Replay {
public:
    Replay(const Battle& old, const Mend& change)
        : m_old(old), m_change(change), m_battle(before(old, change.entry)), m_first(m_battle.entries().size()) {
        for (std::size_t position = m_first; position < m_old.entries().size(); ++position) {
            if (const Entry& entry = at(position); entry.awaited && entry.action.is<action::Roll>())
                m_dice[keyOf(entry.awaited->key)] = &entry;
        }
        for (int step = 0; step < m_old.cursor(); ++step) {
            for (const Entry& entry : m_old.steps()[static_cast<std::size_t>(step)]->entries)
                m_stepOf[&entry] = step;
        }
        for (int modifier = 0; modifier < std::ssize(m_battle.progress().modifiers); ++modifier)
            m_modifiers.emplace_back(modifier);
    }

    Result<Mended> run() {
        // What was one step of undo stays one.
        for (std::size_t position = m_first; position < m_old.entries().size();) {
            const int step = m_stepOf[&at(position)];
            WL_TRY(m_battle.together([&](Battle&) -> Status {
                for (; position < m_old.entries().size() && m_stepOf[&at(position)] == step; ++position)
                    WL_TRY(enter(position));
                return {};
            }));
        }
        return summary();
    }

private:
    const Entry& at(std::size_t position) const { return *m_old.entries()[position]; }
    Moment now() const { return momentOf(m_battle.round(), m_battle.phase()); }

    /// Only the mend itself can be refused.
    Status enter(std::size_t position) {
        const Entry& entry = at(position);
        if (position == m_change.entry)
            return enterMend(entry);
        WL_TRY(catchUp(entry));
        const std::size_t given = m_battle.progress().modifiers.size();
        const bool kept = entry.awaited ? enterRoll(entry) : enterChoice(entry);
        // A roll may still be wanted at a later turn, and the end of a step is no loss.
        if (!kept && !entry.awaited && !entry.action.is<action::Proceed>())
            m_dropped.push_back(position);
        for (std::size_t next = given; const Event& event : entry.events) {
            if (event.is<event::ModifierAdded>())
                m_modifiers.push_back(kept ? std::optional(static_cast<int>(next++)) : std::nullopt);
        }
        return {};
    }

    Status enterMend(const Entry& entry) {
        if (m_change.modifier != 0) {
            std::optional<action::AddModifier> modifier = modifierFor(m_old, *entry.awaited);
            if (!modifier)
                return fail(Text::tr("No modifier applies to that roll."));
            modifier->label = m_change.label;
            modifier->value = m_change.modifier;
            WL_TRY(actInPlace(m_battle, *modifier));
        }
        action::Roll roll = *entry.action.as<action::Roll>();
        roll.byApp = roll.byApp && roll.value == m_change.value;
        roll.value = m_change.value;
        return m_battle.act(roll);
    }

    action::Roll dieFor(const PendingRoll& pending) const {
        if (const auto old = m_dice.find(keyOf(pending.key));
            old != m_dice.end() && old->second->awaited->dice == pending.dice)
            return *old->second->action.as<action::Roll>();
        const auto given = std::ranges::find(m_change.dice, pending.key, &action::Roll::key);
        const bool fits = given != m_change.dice.end() && given->value >= pending.dice.lowest() &&
                          given->value <= pending.dice.highest();
        return fits ? *given : m_battle.appRoll(pending);
    }

    AutoPlayer playerOf(Battle& battle) const {
        return {battle, [this](const PendingRoll& pending) { return dieFor(pending); }};
    }

    /// Plays what the old battle passed over. A battle that no longer ends is not played to its end.
    Status catchUp(const Entry& entry) {
        const Moment then = momentOf(entry.round, entry.phase);
        if (then.first == afterTheFighting || now() >= then)
            return {};
        m_filledIn = true;
        return playerOf(m_battle).advanceWhile([&] { return now() < then; });
    }

    bool enterRoll(const Entry& entry) {
        const std::optional<PendingRoll> pending = m_battle.pendingRoll(entry.awaited->key);
        return pending && pending->dice == entry.awaited->dice && m_battle.act(entry.action);
    }

    bool enterChoice(const Entry& entry) {
        Action action = entry.action;
        if (const auto* lifted = action.as<action::EndModifier>()) {
            const auto position = static_cast<std::size_t>(lifted->modifier);
            if (position >= m_modifiers.size() || !m_modifiers[position])
                return false;
            action = action::EndModifier{*m_modifiers[position]};
        }
        const Moment then = momentOf(entry.round, entry.phase);
        if (action.is<action::Note>() || isForTracker(action))
            return m_battle.act(action).has_value();
        if (now() != then || !m_battle.rules().stillMeans(m_battle, entry))
            return false;
        if (actInPlace(m_battle, action))
            return true;
        // A roll may be wanted that was not before. Or, where a step has turns, somebody's turn has come between.
        if (tryAfter(action, [](AutoPlayer& player) { return player.rollAwaited(); }))
            return true;
        const auto takeTurn = [](AutoPlayer& player) { return player.takeTurn(); };
        if (action.is<action::Proceed>() || !tryAfter(action, takeTurn))
            return false;
        m_filledIn = true;
        return true;
    }

    /// Both, within the step in hand, or neither.
    bool tryAfter(const Action& action, const std::function<Status(AutoPlayer&)>& first) {
        Battle trial = m_battle;
        AutoPlayer player = playerOf(trial);
        if (!first(player))
            return false;
        // Some steps end with their last die.
        if (momentOf(trial.round(), trial.phase()) == now() ? !actInPlace(trial, action)
                                                            : !action.is<action::Proceed>())
            return false;
        m_battle = std::move(trial);
        return true;
    }

    Mended summary() {
        Mended mended{m_battle, m_dropped, {}, m_filledIn};
        std::set<const Entry*> used;
        for (std::size_t position = m_first; position < m_battle.entries().size(); ++position) {
            const std::optional<PendingRoll>& pending = m_battle.entries()[position]->awaited;
            if (!pending)
                continue;
            if (const auto old = m_dice.find(keyOf(pending->key));
                old != m_dice.end() && old->second->awaited->dice == pending->dice)
                used.insert(old->second);
            else
                mended.added.push_back(position);
        }
        for (std::size_t position = m_first; position < m_old.entries().size(); ++position) {
            if (at(position).awaited && !used.contains(&at(position)))
                mended.dropped.push_back(position);
        }
        std::ranges::sort(mended.dropped);
        return mended;
    }

    const Battle& m_old;
    const Mend& m_change;
    Battle m_battle;
    std::size_t m_first; ///< the first of the old entries that is played again
    std::map<Key, const Entry*> m_dice;
    std::map<const Entry*, int> m_stepOf;
    std::vector<std::optional<int>> m_modifiers; ///< where each of the old battle's stands now
    std::vector<std::size_t> m_dropped;
    bool m_filledIn = false;
};

} // namespace

bool takesModifier(const Battle& battle, const PendingRoll& pending) {
    return modifierFor(battle, pending).has_value();
}

QString describeRoll(const Battle& battle, const Entry& entry) {
    if (!entry.awaited)
        return {};
    const QString roll = fill("%1: %2 (%3)", rollerName(battle, entry.awaited->key),
                              rollName(battle, entry.awaited->key).toLower(), entry.awaited->dice.toString());
    return entry.phase == Phase::Recovery ? roll : fill(Text::tr("Round %1 · %2"), entry.round, roll);
}

Result<Mended> mend(const Battle& battle, const Mend& change) {
    const std::vector<const Entry*>& entries = battle.entries();
    if (change.entry >= entries.size() || !entries[change.entry]->awaited ||
        !entries[change.entry]->action.is<action::Roll>())
        return fail(Text::tr("That is not a die of this battle."));
    return Replay(battle, change).run();
}

} // namespace warledger
