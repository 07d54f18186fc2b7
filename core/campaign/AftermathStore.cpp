// Keeping the GM's decisions on an aftermath, and recalling those that still apply.

#include "core/base/Text.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/Decisions.h"

#include <numeric>

namespace warledger {
namespace {

/// Lays stored decisions over a fresh proposal.
class Recall {
public:
    Recall(const Campaign& campaign, const Decisions& stored, Aftermath& aftermath)
        : m_campaign(campaign), m_stored(stored), m_aftermath(aftermath) {}

    void run() {
        for (const Side side : bothSides) {
            const SideAftermath& was = m_stored.sides[side];
            for (const Absence& absence : absences) {
                if (m_stored.confirmed || was.returns.*absence.days != was.proposed.*absence.days)
                    m_aftermath.sides[side].returns.*absence.days = was.returns.*absence.days;
            }
            for (Aftereffect& effect : m_aftermath.sides[side].terms.effects) {
                const auto old = std::ranges::find(was.terms.effects, effect.kind, &Aftereffect::kind);
                if (old != was.terms.effects.end() && old->days != old->proposed)
                    effect.days = old->days;
            }
        }
        recallEach(m_stored.troops, m_aftermath.troops);
        recallEach(m_stored.heroes, m_aftermath.heroes);
        for (const LaterReturn& later : m_stored.laterReturns)
            recall(later);
    }

private:
    // Somebody who is on no roster, or was not then, is known by name.
    static bool isSame(const LineDecision& was, const TroopAftermath& now) {
        const BattleTroop& troop = now.troop;
        return was.side == troop.side &&
               (was.troop && troop.origin ? was.troop == troop.origin : was.name == troop.name);
    }
    static bool isSame(const HeroDecision& was, const HeroAftermath& now) {
        const BattleHero& hero = now.hero;
        return was.side == hero.side && (was.hero && hero.origin ? was.hero == hero.origin : was.name == hero.name);
    }

    template <class Was, class Now>
    void recallEach(const std::vector<Was>& stored, std::vector<Now>& members) {
        std::vector<Now*> waiting;
        waiting.reserve(members.size());
        for (Now& member : members)
            waiting.push_back(&member);
        for (const Was& was : stored) {
            const auto found = std::ranges::find_if(waiting, [&](const Now* now) { return isSame(was, *now); });
            if (found == waiting.end()) {
                lapse(was, Text::tr("they are no longer in the battle"));
                continue;
            }
            if ((*found)->joins && (!was.joins || m_campaign.find(was.joins)))
                (*found)->joins = was.joins;
            recall(was, **found);
            waiting.erase(found);
        }
    }

    /// A surrender, or its end, or other terms, change what every figure of the side means.
    std::optional<QString> changeOfTerms(Side side) const {
        const bool surrenders = m_aftermath.sides[side].fate == Fate::Surrendered;
        const SideTerms& was = m_stored.sides[side].terms;
        const SideTerms& now = m_aftermath.sides[side].terms;
        if (was.survivorsScatter != now.survivorsScatter ||
            (was.rules && now.rules && was.rules->wounded.percent != now.rules->wounded.percent))
            return Text::tr("the side's losses are now of another kind");
        if (surrenders == (m_stored.sides[side].fate == Fate::Surrendered))
            return std::nullopt;
        return surrenders ? Text::tr("the side now surrenders") : Text::tr("the side no longer surrenders");
    }

    void recall(const LineDecision& was, TroopAftermath& now) {
        if (const std::optional<QString> change = changeOfTerms(was.side))
            lapse(was, *change);
        else if (was.casualties != now.casualties)
            lapse(was, fill(Text::tr("the battle now costs them %1 and not %2"), now.casualties, was.casualties));
        else if (was.count != now.troop.count && was.losses.total() > now.troop.count)
            lapse(was, fill(Text::tr("only %1 now take the field"), now.troop.count));
        else if (m_stored.confirmed || was.losses != was.proposed)
            now.losses = was.losses;
    }

    void recall(const HeroDecision& was, HeroAftermath& now) {
        const bool wasDown = was.left.hp == 0;
        std::optional<QString> change = changeOfTerms(was.side);
        // Death and capture are as good a fate for a hero who now falls.
        if (wasDown && !now.isDown())
            change = Text::tr("they no longer fall");
        else if (!wasDown && now.isDown() && was.fate != HeroFate::Dead && was.fate != HeroFate::Captured)
            change = Text::tr("they now fall");
        else if (was.fate == HeroFate::Dead)
            change.reset();
        if (was.fate && was.fate != was.proposed && !change)
            now.fate = was.fate;
        else if (was.fate && was.fate != was.proposed && was.fate != now.fate)
            lapse(was.name, label(*was.fate).toLower(), *change);

        for (const auto& [supply, pattern] :
             {std::pair(&HeroSupplies::hp, Text::tr("%1 hp")),
              std::pair(&HeroSupplies::potions,
                        was.after.potions == 1 ? Text::tr("%1 potion") : Text::tr("%1 potions"))}) {
            if (was.left.*supply == now.left.*supply)
                now.after.*supply = was.after.*supply;
            else if (was.after.*supply != was.left.*supply)
                lapse(was.name, fill(pattern, was.after.*supply),
                      fill(Text::tr("the battle now leaves them %1 and not %2"), now.left.*supply, was.left.*supply));
        }
    }

    void recall(LaterReturn later) {
        const Absence& absence = *std::ranges::find(absences, later.kind, &Absence::back);
        Count away = 0;
        for (const TroopAftermath& line : m_aftermath.troops) {
            const bool mayBeTheLine = line.troop.origin ? line.troop.origin == later.troop : bool(line.joins);
            away += mayBeTheLine ? line.losses.*absence.count : 0;
        }
        for (const LaterReturn& earlier : m_aftermath.laterReturns)
            away -= earlier.troop == later.troop && earlier.kind == later.kind ? earlier.count : 0;
        if (away < later.count)
            lapse(m_campaign.nameOf(later.troop),
                  fill(Text::tr("%1 %2 on %3"), later.count, label(later.kind).toLower(),
                       m_campaign.dateText(
                           std::clamp(m_campaign.find(m_aftermath.battle)->day + later.days, earliestDay, latestDay))),
                  fill(Text::tr("only %1 are now away"), away));
        later.count = std::min(later.count, away);
        if (later.count > 0)
            m_aftermath.laterReturns.push_back(std::move(later));
    }

    void lapse(const LineDecision& was, const QString& reason) {
        const QStringList parts = partsOf(was.losses, [](Count count) { return toText(count); });
        if (was.losses != was.proposed)
            lapse(was.name, parts.isEmpty() ? Text::tr("no losses") : parts.join(", "), reason);
    }
    void lapse(const HeroDecision& was, const QString& reason) {
        if (was.fate && was.fate != was.proposed)
            lapse(was.name, label(*was.fate).toLower(), reason);
    }
    void lapse(const QString& name, const QString& decision, const QString& reason) {
        m_aftermath.lapsed << fill(Text::tr("%1: you had “%2”, but %3."), name, decision, reason);
    }

    const Campaign& m_campaign;
    const Decisions& m_stored;
    Aftermath& m_aftermath;
};

Aftermath withDecisions(const Campaign& campaign, Aftermath aftermath) {
    if (const std::optional<Decisions> stored = decisionsFor(campaign, aftermath.battle))
        Recall(campaign, *stored, aftermath).run();
    return aftermath;
}

/// Puts the decisions that were made for these very forces in place of all the figures.
bool restore(Aftermath& aftermath, const Decisions& stored) {
    if (stored.troops.size() != aftermath.troops.size() || stored.heroes.size() != aftermath.heroes.size())
        return false;
    aftermath.sides = stored.sides;
    for (std::size_t line = 0; line < stored.troops.size(); ++line) {
        const LineDecision& was = stored.troops[line];
        aftermath.troops[line] = {aftermath.troops[line].troop, was.casualties, was.proposed, was.losses, was.joins};
    }
    for (std::size_t hero = 0; hero < stored.heroes.size(); ++hero) {
        const HeroDecision& was = stored.heroes[hero];
        aftermath.heroes[hero] = {aftermath.heroes[hero].hero, was.left, was.after, was.proposed, was.fate, was.joins};
    }
    return true;
}

/// Moves the losses of a line's parts, which have these counts, to a new sum.
std::vector<Count> rescaled(const std::vector<Count>& lost, const std::vector<Count>& counts, Count sum) {
    const Count was = std::accumulate(lost.begin(), lost.end(), Count{0});
    if (sum <= was)
        return apportion(lost, sum, was);
    std::vector<Count> left(counts.size());
    std::ranges::transform(counts, lost, left.begin(), std::minus());
    const Count standing = std::accumulate(left.begin(), left.end(), Count{0});
    std::vector<Count> more = apportion(left, std::min(sum - was, standing), standing);
    std::ranges::transform(more, lost, more.begin(), std::plus());
    return more;
}

} // namespace

Aftermath proposeAftermath(const Campaign& campaign, BattleId id, const Battle& battle) {
    return withDecisions(campaign, freshAftermath(campaign, id, battle));
}

Aftermath proposeResult(const Campaign& campaign, BattleId id, PerSide<Fate> fates) {
    const BattleRecord* record = campaign.find(id);
    if (!record || !record->draft)
        return {};
    return withDecisions(campaign, freshResult(campaign, id, record->draft->forces, fates));
}

std::optional<PerSide<Fate>> storedFates(const Campaign& campaign, BattleId id) {
    const std::optional<Decisions> stored = decisionsFor(campaign, id);
    if (!stored)
        return std::nullopt;
    return PerSide<Fate>{stored->sides[FirstSide].fate, stored->sides[SecondSide].fate};
}

Status keepDraft(Campaign& campaign, const Aftermath& aftermath) {
    const BattleRecord* record = campaign.find(aftermath.battle);
    if (!record)
        return noLongerThere();
    if (record->isDecided())
        return fail(Text::tr("This battle's aftermath has been applied. Reopen the battle to change it."));
    putDecisions(campaign, record->id, decisionsOf(aftermath));
    WL_TRY(unpack(campaign.aftermaths().find(aftermath.battle)->decisions));
    return {};
}

Aftermath appliedAftermath(const Campaign& campaign, BattleId id, const Forces& forces) {
    const BattleRecord* record = campaign.find(id);
    if (!record)
        return {};
    const Aftermath fresh =
        freshResult(campaign, id, forces, {record->sides[FirstSide].fate, record->sides[SecondSide].fate});
    Aftermath applied = fresh;
    const std::optional<Decisions> stored = decisionsFor(campaign, id);
    // A record that is damaged does not hide what the ledgers know.
    if (!stored || !restore(applied, *stored) || !validate(campaign, applied))
        restore(applied, decisionsInLedgers(campaign, fresh));
    return applied;
}

std::optional<Aftermath> standingAftermath(const Campaign& campaign, BattleId id, const Battle& battle) {
    const BattleRecord* record = campaign.find(id);
    if (!record || !battle.isOver())
        return std::nullopt;
    if (record->isDecided())
        return appliedAftermath(campaign, id, battle.forces());
    Aftermath draft = proposeAftermath(campaign, id, battle);
    return validate(campaign, draft) ? std::move(draft) : freshAftermath(campaign, id, battle);
}

Outcome outcomeOf(const Battle& battle, const Aftermath& aftermath) {
    Outcome outcome = outcomeOf(battle);
    // Each line's parts in the units, with what the dice cost them.
    struct Parts {
        std::vector<std::size_t> units;
        std::vector<Count> counts;
        std::vector<Count> lost;
    };
    std::vector<Parts> lines(aftermath.troops.size());
    for (std::size_t unit = 0; unit < outcome.unitCasualties.size(); ++unit) {
        const BattleUnit& stack = battle.forces().units[unit];
        std::vector<Count> counts;
        for (const UnitShare& share : stack.shares)
            counts.push_back(share.count);
        const std::vector<Count> lost = apportion(counts, outcome.unitCasualties[unit], stack.count());
        for (std::size_t share = 0; share < counts.size(); ++share) {
            Parts& parts = lines[stack.shares[share].troop];
            parts.units.push_back(unit);
            parts.counts.push_back(counts[share]);
            parts.lost.push_back(lost[share]);
        }
    }
    for (std::size_t line = 0; line < lines.size(); ++line) {
        const Count lost =
            casualtiesIn(aftermath.troops[line].losses, aftermath.sides[aftermath.troops[line].troop.side]);
        if (std::exchange(outcome.casualties[line], lost) == lost)
            continue;
        const Parts& parts = lines[line];
        const std::vector<Count> now = rescaled(parts.lost, parts.counts, lost);
        for (std::size_t part = 0; part < now.size(); ++part)
            outcome.unitCasualties[parts.units[part]] += now[part] - parts.lost[part];
    }
    for (const Side side : bothSides)
        outcome.totalCasualties[side] = casualtiesIn(lossesOf(aftermath, side), aftermath.sides[side]);
    for (std::size_t hero = 0; hero < aftermath.heroes.size(); ++hero)
        outcome.heroes[hero] = aftermath.heroes[hero].after;
    return outcome;
}

} // namespace warledger
