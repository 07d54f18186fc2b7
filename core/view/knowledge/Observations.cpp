#include "core/view/knowledge/Observations.h"

#include "core/campaign/Heroes.h"
#include "core/campaign/Ledger.h"
#include "core/campaign/war/Letters.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Marches.h"
#include "core/campaign/war/Sorting.h"

namespace warledger {

namespace {

/// Adds the days to the army's last presence if they follow on from it. The list grows day by day.
void addDays(std::vector<Observations::Presence>& list, std::unordered_map<qint64, std::size_t>& latest, ArmyId army,
             DaySpan days) {
    if (const auto found = latest.find(army.value);
        found != latest.end() && list[found->second].days.ends >= days.begins) {
        list[found->second].days.ends = days.ends;
    } else {
        latest[army.value] = list.size();
        list.push_back({army, days});
    }
}

} // namespace

/// One army on the days that are being scanned, and where its latest sightings are in its lists.
struct Observations::Spot {
    ArmyId army;
    std::vector<Presence>* scouted = nullptr;
    std::vector<Presence>* marchedWith = nullptr;
    std::unordered_map<qint64, std::size_t> latestScouted;
    std::unordered_map<qint64, std::size_t> latestMarchedWith;
    Position position;
    Watchfulness watch;
};

std::shared_ptr<Observations> Observations::of(const Campaign& campaign) {
    thread_local std::shared_ptr<Observations> last;
    if (last) {
        // Neither a battle's dice nor a dispatch changes what anybody sees.
        ChangeSet changes = changesBetween(last->m_campaign, campaign);
        std::get<TableChange<SentDispatch>>(changes.tables) = {};
        std::get<TableChange<Commander>>(changes.tables) = {};
        changes.logs.clear();
        if (changes.isEmpty())
            return last;
    }
    return last = std::make_shared<Observations>(campaign);
}

Observations::Observations(const Campaign& campaign)
    : m_positions(campaign), m_campaign(m_positions.campaign()), m_rules(postRulesOf(campaign)),
      m_distances(m_campaign) {
    const DaySpan soFar{always, m_campaign.today() + 1};
    for (const auto& [army, track] : m_positions.tracks()) {
        for (const Stretch& stay : track) {
            const Stretch* next = &stay == &track.back() ? nullptr : std::next(&stay);
            const bool marchesOff = next && next->moving && next->begins == stay.ends;
            const DaySpan days = overlapOf({stay.begins, stay.ends + (marchesOff ? 1 : 0)}, soFar);
            if (!stay.moving && stay.start.place() && days.begins < days.ends)
                m_stays[stay.start.place()].push_back({army, days, stay.start.place()});
        }
    }
    for (auto& [place, stays] : m_stays) {
        sortStably(stays, [](const Presence& stay) { return stay.days.begins; });
        for (auto one = stays.begin(); one != stays.end(); ++one) {
            for (auto other = one + 1; other != stays.end() && other->days.begins < one->days.ends; ++other) {
                if (other->army == one->army)
                    continue;
                m_company[one->army].push_back({other->army, overlapOf(one->days, other->days), place});
                m_company[other->army].push_back({one->army, overlapOf(one->days, other->days), place});
            }
        }
    }
    for (const Letter& letter : m_campaign.table<Letter>()) {
        if (letter.carriesNews)
            m_letters[letter.reader()].push_back(&letter);
    }
}

const SupplyAccounts& Observations::supplies() {
    return m_supplies ? *m_supplies : m_supplies.emplace(m_positions);
}

const std::vector<Observations::Presence>& Observations::companyOf(ArmyId army) {
    scanDays();
    return m_company[army];
}

const std::vector<Observations::Presence>& Observations::scoutedBy(ArmyId army) {
    scanDays();
    return m_scouted[army];
}

Observations::Watchfulness Observations::watchfulnessOn(ArmyId army, Day day) {
    const auto [found, isNew] = m_watchfulness.try_emplace(army);
    std::vector<Watchfulness>& steps = found->second;
    if (isNew) {
        std::map<Day, std::array<Count, 3>> changes{{always, {}}}; // of all its soldiers, its riders and its flyers
        for (const Troop* troop : m_campaign.troops().of(army)) {
            const UnitKind kind = troop->stats.creature().kind;
            for (const TroopEntry* entry :
                 troop->hidden ? std::vector<const TroopEntry*>() : m_campaign.troopLedger().of(troop->id)) {
                changes[entry->day][0] += entry->change;
                changes[entry->day][1] += kind == UnitKind::Cavalry || kind == UnitKind::Fast ? entry->change : 0;
                changes[entry->day][2] += kind == UnitKind::Flyer ? entry->change : 0;
            }
        }
        std::array<Count, 3> counts{};
        for (const auto& [since, change] : changes) {
            std::ranges::transform(counts, change, counts.begin(), std::plus());
            const Decimal range = std::max({m_rules.sight, counts[1] > 0 ? m_rules.ridersSight : Decimal(),
                                            counts[2] > 0 ? m_rules.flyersSight : Decimal()});
            if (steps.empty() || steps.back().range != range.toDouble() || steps.back().isManned != (counts[0] > 0))
                steps.push_back({since, range.toDouble(), counts[0] > 0});
        }
    }
    return *std::prev(std::ranges::upper_bound(steps, day, {}, &Watchfulness::day));
}

void Observations::scanDays() {
    if (std::exchange(m_hasScanned, true))
        return;
    // Only the days on which somebody moves or starts to see differently need a look of their own.
    std::set<Day> changes{m_campaign.today() + 1};
    std::vector<Spot> spots;
    for (const auto& [army, track] : m_positions.tracks()) {
        spots.push_back({army, &m_scouted[army], &m_marchedWith[army]});
        watchfulnessOn(army, always);
        for (const Watchfulness& step : m_watchfulness[army])
            changes.insert(step.day);
        for (const Stretch& stretch : track) {
            changes.insert({stretch.begins, stretch.ends});
            for (Day day = stretch.begins; stretch.moving && day < std::min(stretch.ends, m_campaign.today() + 1);
                 ++day)
                changes.insert(day);
        }
    }
    for (auto day = changes.begin(); *day <= m_campaign.today(); ++day) {
        for (Spot& spot : spots) {
            spot.position = m_positions.positionOn(spot.army, *day);
            spot.watch = watchfulnessOn(spot.army, *day);
        }
        scanSpots(spots, {*day, *std::next(day)});
    }
    for (const auto& [army, company] : m_marchedWith)
        std::ranges::copy(company, std::back_inserter(m_company[army]));
    for (const MissedSighting& missed : m_campaign.table<MissedSighting>()) {
        std::vector<Presence> kept;
        for (const Presence& seen : m_scouted[missed.observer]) {
            if (seen.army != missed.army)
                kept.push_back(seen);
            for (const DaySpan rest :
                 {overlapOf(seen.days, {always, missed.day}), overlapOf(seen.days, {missed.last + 1, never})}) {
                if (seen.army == missed.army && rest.begins < rest.ends)
                    kept.push_back({seen.army, rest});
            }
        }
        m_scouted[missed.observer] = std::move(kept);
    }
}

void Observations::scanSpots(std::vector<Spot>& spots, DaySpan days) {
    const WarRules& map = m_campaign.settings().war;
    const bool byRoutes = m_rules.byRoutes || map.mapWidth <= 0;
    std::vector<std::pair<PlaceId, Spot*>> byEnd;
    std::vector<std::pair<double, Spot*>> byX;
    for (Spot& spot : spots) {
        if (!spot.position)
            continue;
        byEnd.emplace_back(spot.position.to, &spot);
        if (byRoutes && !spot.position.place())
            byEnd.emplace_back(spot.position.from, &spot);
        if (!byRoutes && spot.position.point)
            byX.emplace_back(spot.position.point->x() * map.mapWidth, &spot);
    }
    std::ranges::sort(byEnd);
    std::ranges::sort(byX);
    const auto near = [&](PlaceId end) {
        return std::ranges::equal_range(byEnd, end, {}, &std::pair<PlaceId, Spot*>::first);
    };

    for (Spot& spot : spots) {
        const Position& here = spot.position;
        for (const auto& [end, other] : near(here.place() ? PlaceId() : here.to)) {
            if (other != &spot && here.from && other->position.from == here.from && other->position.to == here.to &&
                std::abs(other->position.share - here.share) < 1e-6)
                addDays(*spot.marchedWith, spot.latestMarchedWith, other->army, days);
        }
        const double range = here ? spot.watch.range : 0;
        const auto see = [&](const Spot& other, std::optional<double> distance) {
            if (&other != &spot && other.watch.isManned && distance && *distance <= range + 1e-6)
                addDays(*spot.scouted, spot.latestScouted, other.army, days);
        };
        if (range > 0 && byRoutes) {
            for (const PlaceId place : m_distances.reachedFrom(here, range)) {
                for (const auto& [end, other] : near(place))
                    see(*other, m_distances.alongRoutes(here, other->position, range + 1e-6));
            }
        } else if (range > 0 && here.point) {
            const double x = here.point->x() * map.mapWidth;
            for (auto other = std::ranges::lower_bound(byX, x - range - 1e-6, {}, &std::pair<double, Spot*>::first);
                 other != byX.end() && other->first <= x + range + 1e-6; ++other) {
                const double down = (other->second->position.point->y() - here.point->y()) * map.mapHeight;
                if (std::abs(down) <= range + 1e-6)
                    see(*other->second, std::hypot(other->first - x, down));
            }
        }
    }
}

void Observations::findPostings() {
    if (std::exchange(m_hasPostings, true))
        return;
    for (const Hero& row : m_campaign.heroes()) {
        std::set<Day> changes{row.joined.value_or(always), m_campaign.today() + 1};
        for (const HeroPast* past : m_campaign.table<HeroPast>().of(row.id))
            changes.insert(past->day);
        for (const HeroEntry* entry : m_campaign.heroLedger().of(row.id)) {
            // One who falls or is taken has still seen that day.
            if (entry->status)
                changes.insert({entry->day, entry->day + 1});
        }
        for (auto day = changes.find(row.joined.value_or(always)); day != changes.end() && *day <= m_campaign.today();
             ++day) {
            const Hero hero = heroOn(m_campaign, row.id, *day);
            const auto isFree = [&](Day when) {
                return conditionOf(m_campaign, row.id, when).status == HeroStatus::Active;
            };
            if (!hero.army || hero.retired || (!isFree(*day) && !isFree(*day - 1)))
                continue;
            const Posting posting{row.id, hero.army, {*day, *std::next(day)}, static_cast<bool>(hero.undercoverFor)};
            m_postingsOf[row.id].push_back(posting);
            m_postingsIn[hero.army].push_back(posting);
        }
    }
}

const std::vector<Observations::Posting>& Observations::postingsOf(HeroId hero) {
    findPostings();
    return m_postingsOf[hero];
}

const std::vector<Observations::Posting>& Observations::postingsIn(ArmyId army) {
    findPostings();
    return m_postingsIn[army];
}

bool Observations::isWithinEarshot(const Position& where, int days, const Position& listener, double sight) {
    const std::optional<double> distance =
        listener ? m_distances.between(where, listener, m_rules.byRoutes) : std::nullopt;
    return distance && *distance <= std::max(sight, m_rules.rumourPace.value_or(Decimal()).toDouble() * days) + 1e-6;
}

bool Observations::hasReached(const Position& where, Day day, PlaceId place, Day by) {
    return by >= day && isWithinEarshot(where, by - day, positionOf(m_campaign, place), 0);
}

bool Observations::hasReached(const Position& where, Day day, ArmyId army, Day by) {
    const auto hearsOn = [&](Day when) {
        return isWithinEarshot(where, when - day, m_positions.positionOn(army, when), watchfulnessOn(army, when).range);
    };
    if (by < day)
        return false;
    if (hearsOn(by))
        return true;
    // It may have heard earlier, and then have outrun the rumour.
    const auto [first, isNew] = m_firstHeard.try_emplace({where.from, where.to, where.share, day, army}, never);
    const Track& track = m_positions.trackOf(army);
    for (auto stretch = std::ranges::upper_bound(track, day, {}, &Stretch::ends);
         isNew && stretch != track.end() && first->second == never; ++stretch) {
        const Day last = std::min(stretch->ends - 1, m_campaign.today());
        // The rumour gains on an army that stands still, so there its last day decides.
        const bool mayHear = stretch->moving || (last >= day && hearsOn(last));
        for (Day when = std::max(day, stretch->begins); mayHear && when <= last && first->second == never; ++when)
            first->second = hearsOn(when) ? when : never;
    }
    return first->second <= by;
}

} // namespace warledger
