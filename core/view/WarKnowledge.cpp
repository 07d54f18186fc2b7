#include "core/view/WarKnowledge.h"

#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Factions.h"

namespace warledger {
namespace {

template <class Row, class IsSecret>
void eraseSecrets(Campaign& campaign, const IsSecret& isSecret) {
    const Table<Row> rows = campaign.table<Row>();
    for (const Row& row : rows) {
        if (isSecret(row))
            campaign.erase<Row>(row.id);
    }
}

Campaign warKnownTo(const Knowledge& known) {
    Campaign war = known.countable();
    if (known.isGm())
        return war;
    const Day today = war.today();
    const auto isToCome = [today](const auto& row) { return row.day > today; };
    eraseSecrets<Holding>(war, isToCome);
    eraseSecrets<Siege>(war, isToCome);
    eraseSecrets<Pact>(war, isToCome);
    eraseSecrets<Rate>(war, isToCome);
    eraseSecrets<AccountEntry>(war, isToCome);
    eraseSecrets<Reminder>(war, [](const Reminder& reminder) { return reminder.secret; });
    for (const Siege& siege : known.campaign().table<Siege>()) {
        if (siege.day <= today && siege.ends > today)
            war.put(Siege{siege.id, siege.place, siege.day, siege.besieger, siege.defender});
    }
    return war;
}

} // namespace

WarKnowledge::WarKnowledge(const Knowledge& known)
    : m_known(known), m_positions(warKnownTo(known)), m_supplies(m_positions) {
    if (known.isGm())
        return;
    const Campaign& whole = known.campaign();
    m_ownArmies = playersArmies(whole);
    std::erase_if(m_ownArmies, [&](ArmyId army) { return !known.knows(army); });
    for (const Army& army : whole.armies()) {
        if (army.hidden)
            m_unknownFactions.insert(factionOf(whole, army.id));
    }
    for (const Army& army : whole.armies()) {
        if (!army.hidden)
            m_unknownFactions.erase(m_positions.factionOf(army.id));
    }
    m_unknownFactions.erase(FactionId());
    m_ownFactions = playersFactions(whole);
    std::erase_if(m_ownFactions, [this](FactionId faction) { return !knows(faction); });
}

bool WarKnowledge::knows(const Siege& siege) const {
    return m_known.knows(siege.place) && knows(siege.besieger) && knows(siege.defender);
}

bool WarKnowledge::commands(const Account& account) const {
    if (account.place)
        return m_known.knows(account.place) && commands(holderOn(account.place, campaign().today()));
    return account.army ? commands(account.army) : commands(account.faction);
}

bool WarKnowledge::follows(ArmyId army) const {
    return commands(army) || (campaign().settings().war.openMap && m_known.knows(army));
}

std::map<ArmyId, LastSeen> WarKnowledge::lastSeenOn(Day day) const {
    if (m_known.isGm())
        return {};
    std::map<ArmyId, LastSeen> seen = lastSeenBy(m_positions, m_ownArmies, m_ownFactions, day);
    std::erase_if(seen, [&](const auto& one) {
        const Army& army = *campaign().find(one.first);
        return army.hidden || follows(army.id) || (army.retired && !m_positions.stretchOn(army.id, day));
    });
    return seen;
}

FactionId WarKnowledge::holderOn(PlaceId place, Day day) const {
    const FactionId holder = holderOf(campaign(), place, day);
    return knows(holder) ? holder : FactionId();
}

void addWarHistory(const WarKnowledge& war, CampaignView& view) {
    const Campaign& campaign = war.campaign();
    for (const Account& account : war.supplies().accounts()) {
        const Balance& balance = *war.supplies().balanceOf(account);
        const Army* army = campaign.find(account.army);
        if (!war.commands(account) || balance.opens() > view.today || (army && army->retired) ||
            war.known().isRough(account.army))
            continue;
        const Faction* faction =
            campaign.find(account.place ? war.holderOn(account.place, view.today) : account.faction);
        ArmyView line{.id = army ? army->id : ArmyId{-account.place.value - account.faction.value},
                      .name = war.known().clean(nameOf(campaign, account)),
                      .colour = QColor(army ? army->colour : (faction ? faction->colour : "#56657a"))};
        std::vector<Day> days = balance.turningDays();
        std::erase_if(days, [&](Day day) { return day >= view.today; });
        days.push_back(view.today);
        for (const Day day : days) {
            const double held = balance.on(day).value().toDouble();
            line.history.push_back({day, qRound64(held), held});
        }
        line.headcount.value = line.history.back().headcount;
        view.first = std::min(view.first, days.front());
        (account.faction ? view.treasuries : view.stores).push_back(std::move(line));
    }
    for (const Siege& siege : campaign.table<Siege>()) {
        if (!war.knows(siege) || siege.day > view.today)
            continue;
        view.sieges.push_back({war.known().placeName(siege.place), siege.day,
                               std::min(view.today, siege.ends.value_or(never)),
                               QColor(campaign.find(siege.besieger)->colour)});
        view.first = std::min(view.first, siege.day);
    }
}

} // namespace warledger
