#include "core/campaign/Campaign.h"

namespace warledger {

std::optional<Side> BattleRecord::sideOf(ArmyId army) const {
    for (const Side side : bothSides) {
        if (std::ranges::find(sides[side].armies, army) != sides[side].armies.end())
            return side;
    }
    return std::nullopt;
}

BattleLog logOf(const Battle& battle) {
    return {battle.setup(), battle.steps(), battle.cursor()};
}

Campaign::Campaign() {
    put(Settings());
}

// Out of line, so that the code for a dozen tables is compiled once.
Campaign::Campaign(const Campaign& other) = default;
Campaign::Campaign(Campaign&& other) noexcept = default;
Campaign& Campaign::operator=(const Campaign& other) = default;
Campaign& Campaign::operator=(Campaign&& other) noexcept = default;
Campaign::~Campaign() = default;

void Campaign::putInto(const void* table, void* movedRow) {
    const auto putIfMeant = [&]<class Row>(Table<Row>& one) {
        if (&one == table)
            one.put(std::move(*static_cast<Row*>(movedRow)));
    };
    std::apply([&](auto&... tables) { (putIfMeant(tables), ...); }, m_tables);
}

void Campaign::eraseFrom(const void* table, qint64 id) {
    std::apply([&](auto&... tables) { ((&tables == table ? tables.erase({id}) : void()), ...); }, m_tables);
}

void Campaign::attachLog(BattleId battle, BattleLog log) {
    m_logs[battle] = std::make_shared<const BattleLog>(std::move(log));
}

bool ChangeSet::isEmpty() const {
    bool empty = logs.empty() && removedLogs.empty();
    forEachTable([&](const auto& change) { empty = empty && change.isEmpty(); });
    return empty;
}

ChangeSet changesBetween(const Campaign& before, const Campaign& after) {
    ChangeSet changes;
    after.forEachTable([&]<class Row>(const Table<Row>& table) {
        std::get<TableChange<Row>>(changes.tables) = table.changesSince(before.table<Row>());
    });
    const auto hasLog = [](const Campaign& campaign, BattleId id) {
        const BattleRecord* record = campaign.find(id);
        return record && record->hasLog();
    };
    for (const auto& [id, log] : after.attachedLogs()) {
        const auto old = before.attachedLogs().find(id);
        if (hasLog(after, id) && (old == before.attachedLogs().end() || old->second != log))
            changes.logs.emplace(id, log);
    }
    for (const BattleId id : changes.of<BattleRecord>().removed) {
        if (hasLog(before, id))
            changes.removedLogs.push_back(id);
    }
    for (const BattleRecord& record : changes.of<BattleRecord>().written) {
        if (!record.hasLog() && hasLog(before, record.id))
            changes.removedLogs.push_back(record.id);
    }
    return changes;
}

ChangeSet everythingIn(const Campaign& campaign) {
    ChangeSet changes = changesBetween(Campaign(), campaign);
    std::get<TableChange<Settings>>(changes.tables).written = {campaign.settings()};
    return changes;
}

} // namespace warledger
