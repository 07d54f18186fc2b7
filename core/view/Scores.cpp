#include "core/view/CampaignView.h"

#include "core/campaign/Bookkeeping.h"
#include "core/campaign/War.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Retirements.h"
#include "core/view/knowledge/Knowledge.h"

namespace warledger {

namespace {

/// The wounded, captured and scattered who are not back today, those of closed lines included.
Count awayFrom(const Campaign& campaign, ArmyId army) {
    Count away = 0;
    for (const Troop* troop : campaign.troops().of(army)) {
        for (const TroopEntry* entry : campaign.troopLedger().of(troop->id)) {
            if (entry->day <= campaign.today() && entry->kind != TroopChange::Dead &&
                (isLoss(entry->kind) || isReturn(entry->kind)))
                away -= entry->change;
        }
    }
    return away;
}

/// Makes the figures the sums of those that the audience gets for each army, so that the score agrees with the rosters.
void countAsKnown(const Knowledge& known, const Score& score, ScoreView& shown) {
    const Campaign& campaign = known.campaign();
    const auto hasChangedSides = [&](ArmyId army) { return campaign.table<Allegiance>().of(army).size() > 1; };
    std::vector<Headcount> soldiers;
    std::vector<Headcount> away;
    std::vector<Headcount> dead;
    Count otherDead = score.dead;
    for (const ArmyId army : score.armies) {
        const ArmySize size = known.sizeOf(army, campaign.today());
        soldiers.push_back(isRetired(campaign, army) ? Headcount() : size.total);
        Count otherAway = awayFrom(campaign, army);
        for (const RosterLine& line : size.roster.lines) {
            if (known.isInside(army) && known.isRough(army)) {
                away.push_back(Headcount::of(line.away.total() - line.away.dead, true));
                otherAway -= line.away.total() - line.away.dead;
            }
            if (known.isRough(army) && !hasChangedSides(army)) {
                dead.push_back(Headcount::of(line.away.dead, true));
                otherDead -= line.away.dead;
            }
        }
        if (known.isInside(army) && otherAway > 0)
            away.push_back(Headcount::of(otherAway, known.isRough(army)));
    }
    const auto isRoughTurncoat = [&](const Allegiance& row) {
        return row.faction == score.faction && known.isRough(row.army) && hasChangedSides(row.army);
    };
    dead.push_back(Headcount::of(otherDead, std::ranges::any_of(campaign.table<Allegiance>(), isRoughTurncoat)));
    std::erase(soldiers, Headcount());
    shown.headcount = soldiers.size() == 1 ? soldiers.front() : Headcount::sum(soldiers);
    shown.away = Headcount::sum(away);
    shown.dead = Headcount::sum(dead);
    for (const Place& place : campaign.places()) {
        if (place.hidden && holderOf(campaign, place.id, campaign.today()) == score.faction)
            --shown.places;
    }
}

} // namespace

std::vector<ScoreView> scoresOf(const Knowledge& known) {
    std::vector<ScoreView> scores;
    for (const Score& score : warScore(known.campaign())) {
        if (!known.knows(score.faction))
            continue;
        scores.push_back({known.campaign().nameOf(score.faction),
                          score.won,
                          score.drawn,
                          score.lost,
                          {score.headcount},
                          {score.away},
                          {score.dead},
                          score.places,
                          score.faction,
                          score.armies});
        if (!known.isGm())
            countAsKnown(known, score, scores.back());
    }
    return scores;
}

} // namespace warledger
