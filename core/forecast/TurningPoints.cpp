#include "core/forecast/TurningPoints.h"

#include "core/battle/RuleSystem.h"
#include "core/battle/Wording.h"
#include "core/forecast/Forecast.h"

#include <cmath>

namespace warledger {
namespace {

// What may be spent on each of the three passes, in runs of a small battle.
constexpr qint64 roundsBudget = 60'000;
constexpr qint64 siftingBudget = 40'000;
constexpr qint64 finalBudget = 40'000;
constexpr std::size_t mostCandidates = 48;
constexpr std::size_t finalists = 3;

double balanceOf(const Chances& chances) {
    return chances.win[FirstSide] - chances.win[SecondSide];
}

/// Whether a roll, an arrival, a spell or an overruling could have moved the odds much.
bool isCandidate(const Battle& battle, const Entry& entry) {

    if (entry.phase == Phase::Recovery || entry.phase == Phase::Over)
        return false;
    if (const auto* roll = entry.action.as<action::Roll>(); roll && entry.awaited)
        return !entry.awaited->optional &&
               (!meaningOf(roll->key.kind).failureIsMinor || entry.awaited->succeeds(roll->value));
    if (const auto* changed = entry.find<event::HpChanged>(); changed && changed->hp == 0)
        return true;
    return entry.action.is<action::Reinforce, action::Surrender>() || isOverruling(battle, entry.action) ||
           battle.traitsOf(entry.action, entry.round).isDecisive;
}

/// A swing turns a battle if it helps the winner, who was not well on the way already, by a fair amount.
bool isTurn(const TurningPoints::Swing& swing, std::optional<Side> winner) {
    constexpr double leastSwing = 0.2;
    constexpr double foregone = 0.75;
    return std::abs(balanceOf(swing.after) - balanceOf(swing.before)) >= leastSwing &&
           swing.before.win[swing.favours] < foregone && swing.favours == winner.value_or(swing.favours);
}

class Historian {
public:
    Historian(const Battle& battle, const std::function<bool()>& cancelled, const AsKnown& asKnown)
        : m_battle(battle), m_opening((asKnown ? asKnown(battle.upTo(1)) : battle.upTo(1)).state()),
          m_cancelled(cancelled), m_asKnown(asKnown) {}

    /// The chances after each of these numbers of entries, which ascend. All share their dice.
    std::vector<Chances> chancesAfter(const std::vector<std::size_t>& counts, qint64 budget) const {
        const qint64 runs =
            std::clamp<qint64>(affordableRuns(m_opening, budget) / std::max<qint64>(1, std::ssize(counts)), 64, 20'000);
        std::vector<Chances> chances;
        Battle::State state = m_opening;
        std::size_t folded = 1;
        for (const std::size_t count : counts) {
            if (m_asKnown)
                state = m_asKnown(m_battle.upTo(count)).state();
            for (; folded < count && !m_asKnown; ++folded) {
                for (const Event& event : m_battle.entries()[folded]->events)
                    state->apply(event);
            }
            const bool isDecided = state->progress().ending.has_value();
            chances.push_back(
                forecast(state, m_battle.forces(), {.runs = isDecided ? 1 : runs, .cancelled = m_cancelled}).chances());
        }
        return chances;
    }

    /// These rolls, those that moved the odds most first.
    std::vector<TurningPoints::Swing> rank(std::vector<std::size_t> entries, qint64 budget) const {
        std::ranges::sort(entries);
        std::vector<std::size_t> counts;
        for (const std::size_t entry : entries) {
            if (counts.empty() || counts.back() != entry)
                counts.push_back(entry);
            counts.push_back(entry + 1);
        }
        const std::vector<Chances> chances = chancesAfter(counts, budget);
        std::vector<TurningPoints::Swing> swings;
        for (const std::size_t entry : entries) {
            const auto before = static_cast<std::size_t>(std::ranges::find(counts, entry) - counts.begin());
            const bool rose = balanceOf(chances[before + 1]) > balanceOf(chances[before]);
            swings.push_back({entry, rose ? FirstSide : SecondSide, chances[before], chances[before + 1]});
        }
        std::ranges::sort(swings, {},
                          [](const TurningPoints::Swing& swing) { return std::pair(-sizeOf(swing), swing.entry); });
        return swings;
    }

    static double sizeOf(const TurningPoints::Swing& swing) {
        return std::abs(balanceOf(swing.after) - balanceOf(swing.before));
    }

private:
    const Battle& m_battle;
    Battle::State m_opening;
    const std::function<bool()>& m_cancelled;
    const AsKnown& m_asKnown;
};

} // namespace

TurningPoints turningPoints(const Battle& battle, const std::function<bool()>& cancelled, const AsKnown& asKnown) {
    const std::vector<const Entry*>& entries = battle.entries();
    const Historian historian(battle, cancelled, asKnown);
    std::vector<std::size_t> roundEnds{1};
    std::vector<std::size_t> candidates;
    for (std::size_t position = 1; position < entries.size(); ++position) {
        const auto closesRound = [](const Event& event) {
            return event.is<event::RoundBegan>() || event.is<event::BattleEnded>();
        };
        if (std::ranges::any_of(entries[position]->events, closesRound))
            roundEnds.push_back(position + 1);
        if (isCandidate(battle, *entries[position]))
            candidates.push_back(position);
    }
    TurningPoints points{.byRound = historian.chancesAfter(roundEnds, roundsBudget)};

    // In a long battle, only the rolls of the rounds in which the odds moved most are looked into.
    const auto movement = [&](std::size_t position) {
        const auto round = static_cast<std::size_t>(entries[position]->round);
        return round < points.byRound.size()
                   ? std::abs(balanceOf(points.byRound[round]) - balanceOf(points.byRound[round - 1]))
                   : 2.0;
    };
    std::ranges::sort(candidates, {}, [&](std::size_t position) {
        return std::tuple(entries[position]->awaited.has_value(), -movement(position), position);
    });
    candidates.resize(std::min(candidates.size(), mostCandidates));

    const std::optional<Side> winner = battle.progress().ending ? winnerOf(battle.progress().fates) : std::nullopt;
    const auto turnsAmong = [&](qint64 budget) {
        std::vector<TurningPoints::Swing> swings = historian.rank(candidates, budget);
        std::erase_if(swings, [&](const TurningPoints::Swing& swing) { return !isTurn(swing, winner); });
        return swings;
    };
    const std::vector<TurningPoints::Swing> sifted = turnsAmong(siftingBudget);
    candidates.clear();
    for (std::size_t place = 0; place < std::min(finalists, sifted.size()); ++place)
        candidates.push_back(sifted[place].entry);
    const std::vector<TurningPoints::Swing> best = turnsAmong(finalBudget);
    if (!best.empty())
        points.swing = best.front();
    return points;
}

} // namespace warledger
