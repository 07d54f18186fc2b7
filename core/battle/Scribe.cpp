// How actions become entries of a battle's log, and how a roll already entered is corrected.

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Battle.h"
#include "core/battle/Muster.h"
#include "core/battle/Referee.h"
#include "core/battle/Wording.h"

#include <set>

namespace warledger {

class Scribe {
public:
    explicit Scribe(Battle& battle, bool reworksRolls = true) : m_battle(battle), m_reworksRolls(reworksRolls) {}

    Status act(const Action& action) {
        WL_TRY(checkPositions(action, m_battle.forces()));
        if (std::ssize(m_battle.entries()) >= limits::logEntries)
            return fail(fill(Text::tr("A battle's log can have at most %1 entries."), limits::logEntries));
        return std::visit(Overloaded{
                              [&](const action::Roll& roll) { return enterRoll(roll); },
                              [&](const action::TakeBack& taken) { return takeBack(taken.key); },
                              [&](const action::ChooseDeed& choice) { return chooseDeed(choice); },
                              [&](const action::Reinforce& arrival) { return reinforce(arrival); },
                              [&](const action::AddModifier&) { return enterBeneathRolls(action); },
                              [&](const action::EndModifier&) { return enterBeneathRolls(action); },
                              [&](const action::AwardPlans&) { return enterBeneathRolls(action); },
                              [&](const action::Withdraw&) { return enterBeneathRolls(action); },
                              [&](const auto&) { return enter(action); },
                          },
                          action);
    }

private:
    Status enter(const Action& action, std::optional<Ask> ask = {}) {
        Entry entry{m_battle.round(), m_battle.phase(), action, std::move(ask)};
        WL_TRY(
            std::visit([&](auto& state) { return referee(m_battle, state, entry.events, action); }, m_battle.m_state));
        const Entry& kept = append(std::move(entry));
        m_battle.m_entries.push_back(&kept);
        m_battle.fold(kept);
        return {};
    }

    const Entry& append(Entry entry) {
        m_battle.m_steps.resize(static_cast<std::size_t>(m_battle.m_cursor++));
        Step step;
        step.entries.push_back(std::move(entry));
        return m_battle.m_steps.emplace_back(std::make_shared<const Step>(std::move(step)))->entries.front();
    }

    /// The entries of the step in hand, oldest first.
    std::vector<Entry> openEntries() const {
        const std::vector<const Entry*>& all = m_battle.entries();
        auto first = all.end();
        while (first != all.begin() && (*(first - 1))->round == m_battle.round() &&
               (*(first - 1))->phase == m_battle.phase())
            --first;
        std::vector<Entry> open;
        std::transform(first, all.end(), std::back_inserter(open), [](const Entry* entry) { return *entry; });
        return open;
    }

    /// Whether something entered later builds on a hero's roll, so that only undo can reach it.
    static bool buildsOn(const Event& later, const RollKey& key) {
        if (!key.isByHero())
            return false;
        const auto* shot = std::get_if<event::ShotTaken>(&later);
        const auto* changed = std::get_if<event::HpChanged>(&later);
        const auto* met = std::get_if<event::FoeMet>(&later);
        return (shot && shot->hero == key.hero() && key.kind != RollKind::Damage) ||
               (changed && changed->hero == key.hero() && key.kind != RollKind::Deed) ||
               (met && (met->hero == key.hero() || met->foe == key.hero()));
    }

    bool usesUpASidesModifier(const Event& event) const {
        const auto* ended = std::get_if<event::ModifierEnded>(&event);
        return ended && !m_battle.progress().modifiers[static_cast<std::size_t>(ended->modifier)].hero;
    }

    static bool isFor(const Entry& entry, const RollKey& key) {
        const auto* deed = std::get_if<action::ChooseDeed>(&entry.action);
        return (entry.ask && entry.ask->key == key) ||
               (deed && key == RollKey{RollKind::Deed, entry.round, deed->hero.value});
    }

    Status mayTakeBack(const RollKey& key) const {
        const std::vector<Entry> open = openEntries();
        const auto found = std::ranges::find_if(open, [&](const Entry& entry) { return isFor(entry, key); });
        const bool inAnyOrder = m_battle.system() == System::Tokens || m_battle.phase() == Phase::Recovery;
        if (found == open.end() || !inAnyOrder)
            return fail(Text::tr("The rules do not call for that roll now."));
        // A modifier for one roll went to the first that it covered, which must stay the first.
        std::set<std::pair<RollKind, Side>> hadFirstClaim;
        for (auto later = found; later != open.end(); ++later) {
            const auto has = [&](const auto& test) { return std::ranges::any_of(later->events, test); };
            bool isInTheWay = later != found && has([&](const Event& event) { return buildsOn(event, key); });
            if (const std::optional<Ask>& ask = later->ask) {
                isInTheWay = isInTheWay || hadFirstClaim.contains({ask->key.kind, ask->side});
                const bool goes = later == found || (key.kind == RollKind::Attack && ask->key.who == key.who);
                if (goes && has([&](const Event& event) { return usesUpASidesModifier(event); }))
                    hadFirstClaim.insert({ask->key.kind, ask->side});
            }
            if (isInTheWay)
                return fail(Text::tr("Something entered since builds on that roll. Undo that first."));
        }
        qsizetype takeBacks = 0;
        for (int step = 0; step < m_battle.cursor(); ++step) {
            for (const Entry& entry : m_battle.steps()[static_cast<std::size_t>(step)]->entries)
                takeBacks += std::holds_alternative<action::TakeBack>(entry.action) ? 1 : 0;
        }
        if (std::max<qsizetype>(takeBacks, open.end() - found) >= takeBackLimit)
            return fail(Text::tr("This roll can no longer be corrected in place. Use undo."));
        return {};
    }

    Status takeBack(const RollKey& key) {
        WL_TRY(mayTakeBack(key));
        append({m_battle.round(), m_battle.phase(), action::TakeBack{key}});
        m_battle.refold();
        return {};
    }

    Status enterRoll(const action::Roll& roll) {
        const std::optional<Ask> ask = m_battle.askFor(roll.key);
        if (!ask) {
            return m_battle.together([&](Battle&) -> Status {
                const std::vector<Entry> before = openEntries();
                WL_TRY(takeBack(roll.key));
                WL_TRY(enterRoll(roll));
                restoreSequels(before, roll.key);
                return {};
            });
        }
        if (roll.value < ask->dice.lowest() || roll.value > ask->dice.highest()) {
            return fail(fill(Text::tr("%1 is not a roll of %2, which shows %3 to %4."), roll.value,
                             ask->dice.toString(), ask->dice.lowest(), ask->dice.highest()));
        }
        return enter(roll, ask);
    }

    /// After an attack is entered again, its damage and deed stand if they still fit it.
    void restoreSequels(const std::vector<Entry>& before, const RollKey& attack) {
        if (attack.kind != RollKind::Attack)
            return;
        const int bonus = m_battle.tokenState()->heroes[attack.hero()].now.bonus;
        for (const Entry& entry : before) {
            for (const RollKind kind : {RollKind::Damage, RollKind::Deed}) {
                const RollKey key{kind, attack.round, attack.who};
                const std::optional<Ask> ask = isFor(entry, key) ? m_battle.askFor(key) : std::nullopt;
                if (!ask)
                    continue;
                const auto* deed = entry.events.empty() ? nullptr : std::get_if<event::DeedDone>(&entry.events.front());
                if (deed ? deed->bonus == bonus : entry.ask && entry.ask->dice == ask->dice)
                    std::ignore = enter(entry.action, entry.ask ? ask : std::nullopt);
            }
        }
    }

    Status chooseDeed(const action::ChooseDeed& choice) {
        const tokens::State* state = m_battle.tokenState();
        if (!state || state->phase != Phase::Attack || state->heroes[choice.hero].now.deed == 0)
            return enter(choice);
        return m_battle.together([&](Battle&) -> Status {
            WL_TRY(takeBack({RollKind::Deed, state->round, choice.hero.value}));
            return enter(choice);
        });
    }

    /// The roll as it would be asked if it had not been made.
    std::optional<Ask> askAgain(const RollKey& key) const {
        Battle trial = m_battle;
        return Scribe(trial).takeBack(key) ? trial.askFor(key) : std::nullopt;
    }

    /// A modifier that the GM remembers after the die has fallen still counts: the open step's rolls whose sums
    /// it changes are entered again, with the same dice.
    Status enterBeneathRolls(const Action& action) {
        if (!m_reworksRolls || m_battle.phase() == Phase::Turns)
            return enter(action);
        return m_battle.together([&](Battle&) -> Status {
            const std::vector<Entry> before = openEntries();
            WL_TRY(enter(action));
            for (const Entry& entry : before) {
                const Entry* standing = entry.ask ? m_battle.entryFor(entry.ask->key) : nullptr;
                if (!standing || !standing->ask)
                    continue;
                if (const std::optional<Ask> now = askAgain(standing->ask->key); now && now != standing->ask)
                    WL_TRY(enterRoll(action::Roll(std::get<action::Roll>(standing->action))));
            }
            return {};
        });
    }

    Status reinforce(action::Reinforce arrival) {
        WL_TRY(notEnded(m_battle));
        Forces& more = arrival.forces;
        std::set<Side> sides;
        for (const BattleTroop& troop : more.troops)
            sides.insert(troop.side);
        for (const BattleHero& hero : more.heroes)
            sides.insert(hero.side);
        for (const BattleUnit& unit : more.units)
            sides.insert(unit.side);
        if (sides.size() != 1)
            return fail(Text::tr("Reinforcements need troops or a hero, all of one side."));
        if (m_battle.system() == System::Tokens) {
            more.units.clear();
        } else if (more.units.empty()) {
            QStringList taken;
            for (const BattleUnit& unit : m_battle.forces().units)
                taken << unit.name;
            addUnitsFor(more, scaleOf(m_battle.setup()), taken, m_battle.setup().sides);
        }
        Forces all = m_battle.forces();
        appendForces(all, more);
        WL_TRY(validate(all));
        return enter(arrival);
    }

    Battle& m_battle;
    bool m_reworksRolls;
};

Status actInPlace(Battle& battle, const Action& action) {
    return Scribe(battle, false).act(action);
}

Status Battle::act(const Action& action) {
    return Scribe(*this).act(action);
}

Status Battle::act(const std::vector<Action>& actions) {
    return together([&](Battle& battle) -> Status {
        for (const Action& action : actions)
            WL_TRY(battle.act(action));
        return {};
    });
}

Status Battle::check(const Action& action) const {
    Battle trial = *this;
    return trial.act(action);
}

Status Battle::together(const std::function<Status(Battle&)>& body) {
    Steps before = m_steps;
    const int start = m_cursor;
    if (Status done = body(*this); !done) {
        m_steps = std::move(before);
        seek(start);
        return done;
    }
    if (m_cursor > start + 1) {
        Step merged;
        for (int step = start; step < m_cursor; ++step) {
            const std::vector<Entry>& entries = m_steps[static_cast<std::size_t>(step)]->entries;
            merged.entries.insert(merged.entries.end(), entries.begin(), entries.end());
        }
        m_steps.resize(static_cast<std::size_t>(start));
        m_steps.push_back(std::make_shared<const Step>(std::move(merged)));
        seek(start + 1);
    }
    return {};
}

} // namespace warledger
