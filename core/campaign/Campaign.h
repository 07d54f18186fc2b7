#pragma once

#include "core/battle/Battle.h"
#include "core/campaign/Rows.h"
#include "core/campaign/Table.h"
#include "core/campaign/war/PostRows.h"

#include <map>

namespace warledger {

/// One of something for each table. A table refers only to itself and to those before it.
template <template <class> class Each>
using PerTable =
    std::tuple<Each<Settings>, Each<MapImage>, Each<NameForm>, Each<Place>, Each<CampaignCircumstance>, Each<Faction>,
               Each<Army>, Each<Troop>, Each<Hero>, Each<BattleRecord>, Each<TroopEntry>, Each<HeroEntry>,
               Each<Service>, Each<March>, Each<JournalNote>, Each<AftermathRecord>, Each<Pact>, Each<Junction>,
               Each<Route>, Each<MarchOrder>, Each<Holding>, Each<Siege>, Each<Rate>, Each<AccountEntry>,
               Each<Reminder>, Each<Sighting>, Each<HeroPast>, Each<Allegiance>, Each<Home>, Each<Walls>,
               Each<Retirement>, Each<SupplyOrder>, Each<Hardship>, Each<KeptRuleSet>, Each<Rivalry>, Each<Dismissal>,
               Each<PostRules>, Each<Commander>, Each<Letter>, Each<MissedSighting>, Each<SentDispatch>>;

/// The stored form of a battle that has begun.
struct BattleLog {
    BattleSetup setup;
    Battle::Steps steps;
    int cursor = 1;
};
BattleLog logOf(const Battle& battle);
using BattleLogs = std::map<BattleId, std::shared_ptr<const BattleLog>>;

template <class Key>
constexpr NameKind kindOfName(Key /*id*/) {
    using enum NameKind;
    return std::is_same_v<Key, HeroId>     ? Hero
           : std::is_same_v<Key, TroopId>  ? Troops
           : std::is_same_v<Key, PlaceId>  ? Place
           : std::is_same_v<Key, BattleId> ? Battle
                                           : Force;
}

/// A whole war as a value that costs next to nothing to copy, and a copy may be read on another thread.
/// Plain rows (settings, places, notes, names and statistics) are edited with put(). Ledgers and battles are
/// changed through Rosters.h, Heroes.h, Battles.h and Aftermath.h, which keep them consistent.
class Campaign {
public:
    Campaign();
    Campaign(const Campaign& other);
    Campaign(Campaign&& other) noexcept;
    Campaign& operator=(const Campaign& other);
    Campaign& operator=(Campaign&& other) noexcept;
    ~Campaign();

    template <class Row>
    const Table<Row>& table() const {
        return std::get<Table<Row>>(m_tables);
    }
    /// Calls `visit(const Table<Row>&)` for every table, in the order of PerTable.
    template <class Visit>
    void forEachTable(Visit&& visit) const {
        std::apply([&](const auto&... tables) { (visit(tables), ...); }, m_tables);
    }

    const Settings& settings() const { return *table<Settings>().begin(); }
    Day today() const { return settings().today; }
    QString dateText(Day day) const { return settings().calendar.format(day); }
    /// Null without a map.
    const MapImage* map() const { return table<MapImage>().find({1}); }
    const Table<Place>& places() const { return table<Place>(); }
    const Table<Army>& armies() const { return table<Army>(); }
    const Table<Troop>& troops() const { return table<Troop>(); }
    const Table<Hero>& heroes() const { return table<Hero>(); }
    const Table<BattleRecord>& battles() const { return table<BattleRecord>(); }
    const Table<AftermathRecord>& aftermaths() const { return table<AftermathRecord>(); }
    const Table<TroopEntry>& troopLedger() const { return table<TroopEntry>(); }
    const Table<HeroEntry>& heroLedger() const { return table<HeroEntry>(); }
    const Table<Service>& service() const { return table<Service>(); }
    const Table<March>& marches() const { return table<March>(); }
    const Table<JournalNote>& journal() const { return table<JournalNote>(); }

    // Null where there is none.
    const Place* find(PlaceId id) const { return places().find(id); }
    const Faction* find(FactionId id) const { return table<Faction>().find(id); }
    const Army* find(ArmyId id) const { return armies().find(id); }
    const Troop* find(TroopId id) const { return troops().find(id); }
    const Hero* find(HeroId id) const { return heroes().find(id); }
    const BattleRecord* find(BattleId id) const { return battles().find(id); }
    const JournalNote* find(NoteId id) const { return journal().find(id); }
    /// Ready for fill(). Empty where there is none.
    template <class Key>
    Name nameOf(Key id) const {
        const auto* row = find(id);
        return row ? nameOf(kindOfName(id), row->name) : Name();
    }
    /// For a name that has no row, such as a side's.
    Name nameOf(NameKind kind, const QString& typed) const;
    /// The same as a function that outlives this campaign.
    NameBook names() const;

    /// Replaces the row of that id, or adds it. A row without an id gets a new one.
    template <class Row>
    decltype(Row::id) put(Row row) {
        if (!row.id)
            row.id.value = nextSequence();
        const auto id = row.id;
        m_lastNumber = std::max(m_lastNumber, id.value);
        if constexpr (requires { row.sequence; })
            m_lastNumber = std::max(m_lastNumber, row.sequence);
        putInto(&table<Row>(), &row);
        return id;
    }
    /// `campaign.erase<JournalNote>(id)`. It does nothing about rows that refer to this one.
    template <class Row>
    void erase(decltype(Row::id) id) {
        static_assert(!std::is_same_v<Row, Settings>);
        eraseFrom(&table<Row>(), id.value);
    }
    /// Replaces one whole table with that of another campaign.
    template <class Row>
    void takeTable(Campaign other) {
        std::get<Table<Row>>(m_tables) = other.table<Row>();
        m_lastNumber = std::max(m_lastNumber, other.m_lastNumber);
    }
    /// Greater than every id and sequence so far.
    qint64 nextSequence() { return ++m_lastNumber; }

    /// Logs that travel with this value on their way into a store or out of one. A Document's campaign has none.
    const BattleLogs& attachedLogs() const { return m_logs; }
    void attachLog(BattleId battle, BattleLog log);
    void setAttachedLogs(BattleLogs logs) { m_logs = std::move(logs); }

private:
    // These two take any of the tables, so that the code which edits a table is compiled once and not for each caller.
    void putInto(const void* table, void* movedRow);
    void eraseFrom(const void* table, qint64 id);

    PerTable<Table> m_tables;
    BattleLogs m_logs;
    qint64 m_lastNumber = 0;
};

/// What one transaction writes.
struct ChangeSet {
    PerTable<TableChange> tables;
    BattleLogs logs;                   ///< each replaces the battle's whole log, if it has one
    std::vector<BattleId> removedLogs; ///< of battles that are deleted, or planned again

    template <class Row>
    const TableChange<Row>& of() const {
        return std::get<TableChange<Row>>(tables);
    }
    template <class... Rows>
    bool touches() const {
        return (!of<Rows>().isEmpty() || ...);
    }
    /// Calls `visit(const TableChange<Row>&)` for every table, in the order of PerTable.
    template <class Visit>
    void forEachTable(Visit&& visit) const {
        std::apply([&](const auto&... changes) { (visit(changes), ...); }, tables);
    }
    bool isEmpty() const;
};

/// The logs are those attached to `after`.
ChangeSet changesBetween(const Campaign& before, const Campaign& after);
/// Every row and attached log, for an empty store.
ChangeSet everythingIn(const Campaign& campaign);

} // namespace warledger
