#pragma once

// What a campaign stores. Each struct with a tableName is one table, and its members are the columns.

#include "core/base/Name.h"
#include "core/battle/Deeds.h"
#include "core/battle/Setup.h"
#include "core/campaign/Arms.h"
#include "core/campaign/Calendar.h"

#include <QByteArray>

namespace warledger {

using SingleId = Id<struct SingleTag>; ///< of a table with one row at most: always 1
using TroopEntryId = Id<struct TroopEntryTag>;
using HeroEntryId = Id<struct HeroEntryTag>;
using ServiceId = Id<struct ServiceTag>;
using PlaceId = Id<struct PlaceTag>;
using MarchId = Id<struct MarchTag>;
using NoteId = Id<struct NoteTag>;
using FactionId = Id<struct FactionTag>;
using NameFormId = Id<struct NameFormTag>;

namespace limits {
constexpr int armies = 1'000;
constexpr int campaignHeroes = 10'000;
constexpr int battles = 20'000;
constexpr int places = 5'000;
constexpr int rows = 2'000'000; ///< of any other table
constexpr qint64 mapBytes = 20'000'000;
constexpr int mapSide = 8'000; ///< pixels
} // namespace limits

/// One way of being lost to an army that need not be for good.
struct LossRule {
    int percent = 0;
    std::optional<int> days; ///< until they return; none for not until the GM says so
    WL_FIELDS(LossRule, percent, days)
};

/// What happens between battles. The defaults invent nothing: losses that no rule takes are dead, and nobody heals.
struct RecoveryRules {
    LossRule wounded;
    LossRule captured;
    LossRule scattered;
    int hpPerDay = 0;
    bool slotsReturn = false; ///< casters have all their slots again after a night
    WL_FIELDS(RecoveryRules, wounded, captured, scattered, hpPerDay, slotsReturn)
};

/// Road, trail, river, sea, or a kind of the GM's own.
struct RouteKind {
    QString name;
    int percent = 100;           ///< of the army's own pace, or on water of the campaign's usual one
    bool water = false;          ///< only an army that is ordered by water takes it
    std::optional<Decimal> pace; ///< a day for every army, in place of the percentage
    WL_FIELDS(RouteKind, name, percent, water, pace)
};

/// The GM's own measures for the war between battles.
struct WarRules {
    QString distanceUnit = "miles";
    QString foodUnit = "rations";
    QString coinUnit = "gp";
    Decimal pace = Decimal::whole(12); ///< a day, of an army that has none of its own
    double mapWidth = 0;               ///< as a distance; 0 while the map has no scale
    double mapHeight = 0;
    bool openMap = false; ///< players see where every army is, and not only where it was last seen
    std::vector<RouteKind> routeKinds{{"Road"}, {"Trail", 75}, {"River", 200, true}, {"Sea", 400, true}};
    /// Ways that crossed before this day raise no meeting. It is set for a war that was waged without that rule.
    std::optional<Day> crossingsFrom;
    WL_FIELDS(WarRules, distanceUnit, foodUnit, coinUnit, pace, mapWidth, mapHeight, openMap, routeKinds, crossingsFrom)
};

/// What an army suffers for each stretch of so many days in want. One that costs nothing is no rule.
struct HardshipRule {
    int percent = 0; ///< of its soldiers, who desert
    int morale = 0;  ///< that it loses until the want is over
    int days = 7;
    WL_FIELDS(HardshipRule, percent, morale, days)
    explicit operator bool() const { return percent > 0 || morale > 0; }
};

struct HardshipRules {
    HardshipRule hunger;
    HardshipRule unpaid;
    WL_FIELDS(HardshipRules, hunger, unpaid)
};

struct Settings {
    static constexpr std::string_view tableName = "settings";
    SingleId id{1};
    QString title;
    Calendar calendar;
    Day today = 1;
    HouseRules houseRules; ///< what a new battle starts with
    bool descendingAc = false;
    RecoveryRules recovery;
    bool playersSeeStatistics = false; ///< the enemy's
    bool playersSeeOdds = false;
    WarRules war;
    HardshipRules hardship;
    WL_FIELDS(Settings, id, title, calendar, today, houseRules, descendingAc, recovery, playersSeeStatistics,
              playersSeeOdds, war, hardship)
};

/// The same for names that differ only in case or in the spaces round them, and seldom for others.
using NameHash = Id<struct NameHashTag>;
NameHash hashOfName(const QString& name);

/// What the GM has said of a name: see NameUsage. It holds for everything of that kind and name, in past battles too.
struct NameForm {
    static constexpr std::string_view tableName = "nameForms";
    NameFormId id;
    NameKind kind = NameKind::Force;
    QString name;
    std::optional<QString> article;
    QString shortForm;
    std::optional<bool> plural;
    WL_FIELDS(NameForm, id, kind, name, article, shortForm, plural)
    NameHash owner() const { return hashOfName(name); }
};

/// What each rule system has an army keep from battle to battle.
struct ArmyOptions {
    Options<ArmyOptions> bySystem;
    WL_FIELDS(ArmyOptions, bySystem)
};

/// Its faction, its home and its retirements are dated rows: see WarRows.h.
struct Army {
    static constexpr std::string_view tableName = "armies";
    ArmyId id;
    QString name;   ///< no two armies share one, unless one of them is retired for good
    QString colour; ///< "#rrggbb"
    int morale = 7;
    QString notes;
    bool hidden = false;
    bool roughStrength = false;  ///< players see "about a hundred"
    std::optional<Decimal> pace; ///< distance a day
    ArmyOptions options;
    std::optional<Arms> arms;
    std::optional<QByteArray> picture; ///< shown in place of the arms: see Pictures.h
    WL_FIELDS(Army, id, name, colour, morale, notes, hidden, roughStrength, pace, options, arms, picture)
    NameHash owner() const { return hashOfName(name); }
};

/// A troop line. Its headcount is the sum of its ledger, and it belongs to one army for good.
struct Troop {
    static constexpr std::string_view tableName = "troops";
    TroopId id;
    ArmyId army;
    QString name;
    TroopStats stats;
    bool hidden = false;
    bool retired = false;
    TroopId mergedInto; ///< from (mergedOn, sequence) on, whoever is in this line or returns to it goes there
    Day mergedOn = 0;
    qint64 sequence = 0;
    qint64 position = 0; ///< in its roster, if the GM has moved it
    WL_FIELDS(Troop, id, army, name, stats, hidden, retired, mergedInto, mergedOn, sequence, position)
    /// A line that is merged stays open until the day of the merger.
    bool isClosedOn(Day day) const { return retired && (!mergedInto || mergedOn <= day); }
    std::pair<qint64, qint64> rank() const { return {position != 0 ? position : id.value, id.value}; }
    ArmyId owner() const { return army; }
};

/// Hit points, potions, slots and whether the hero lives are in the hero's ledger: see conditionOf().
/// The army, the statistics, `retired` and `undercoverFor` are the latest. heroOn() gives those of any day.
struct Hero {
    static constexpr std::string_view tableName = "heroes";
    HeroId id;
    ArmyId army; ///< or none
    QString name;
    HeroStats stats;
    bool general = false; ///< takes command of the army's side unless the GM picks another
    QString notes;
    bool hidden = false;
    bool retired = false;
    std::optional<Day> joined; ///< none for one who was always there
    qint64 position = 0;
    std::optional<QByteArray> portrait;
    FactionId undercoverFor; ///< the faction for which the hero spies on the army, or none
    WL_FIELDS(Hero, id, army, name, stats, general, notes, hidden, retired, joined, position, portrait, undercoverFor)
    std::pair<qint64, qint64> rank() const { return {position != 0 ? position : id.value, id.value}; }
    ArmyId owner() const { return army; }
};

// Recovered, Released and Regrouped are the returns of the Wounded, Captured and Scattered. Promoted, Transferred and
// Merged come in pairs that add up to nothing. Merged and Shortfall entries follow from the rest: see settleLedger().
WL_ENUM(TroopChange, Mustered, Reinforced, Adjusted, Deserted, Disbanded, Promoted, Transferred, Merged, Dead, Wounded,
        Captured, Scattered, Recovered, Released, Regrouped, Shortfall);

/// Ledgers are ordered by (day, sequence). Entries that were made together share a sequence.
struct TroopEntry {
    static constexpr std::string_view tableName = "troopLedger";
    TroopEntryId id;
    TroopId troop;
    Day day = 1;
    qint64 sequence = 0;
    TroopChange kind = TroopChange::Mustered;
    Count change = 0;
    /// Dead, which every line in a battle has: how many took the field. Shortfall: how many were missing, of whom
    /// `change` had to be made up to keep the line from going below zero.
    Count involved = 0;
    BattleId battle;
    TroopId other; ///< the line of a pair's other half
    QString note;
    WL_FIELDS(TroopEntry, id, troop, day, sequence, kind, change, involved, battle, other, note)
    TroopId owner() const { return troop; }
};

WL_ENUM(HeroStatus, Active, Captured, Dead);
WL_ENUM(HeroChange, Adjusted, Fought, Rested, Held, Ransomed, Escaped, Freed, Raised);

/// The terms on which a hero is held. Any of them may be unknown.
struct Captivity {
    FactionId captor;
    PlaceId place;
    Decimal ransom;
    std::optional<Day> due;
    WL_FIELDS(Captivity, captor, place, ransom, due)
};

/// Changes, not totals. A hero starts with full hp and slots and no potions, and each sum stays within its bounds.
struct HeroEntry {
    static constexpr std::string_view tableName = "heroLedger";
    HeroEntryId id;
    HeroId hero;
    Day day = 1;
    qint64 sequence = 0;
    HeroChange kind = HeroChange::Adjusted;
    int hp = 0;
    int potions = 0;
    std::optional<SpellSlots> spellSlots;
    std::optional<HeroStatus> status;
    BattleId battle;
    std::optional<Captivity> captivity; ///< Held: the terms from now on. Ransomed: what was paid
    WL_FIELDS(HeroEntry, id, hero, day, sequence, kind, hp, potions, spellSlots, status, battle, captivity)
    HeroId owner() const { return hero; }
    /// The dead stay dead unless the GM raises them or a battle gives them another fate. So an old ransom does not
    /// revive a hero whom a correction has killed.
    HeroStatus statusAfter(HeroStatus before) const {
        return before == HeroStatus::Dead && kind != HeroChange::Raised && !battle ? before : status.value_or(before);
    }
};

// A battle stays UnderWay after its last die, until its aftermath is applied.
WL_ENUM(BattleStatus, Planned, UnderWay, Applied, ResultOnly);

struct RecordSide {
    QString name;
    QString colour; ///< "#rrggbb"
    std::vector<ArmyId> armies;
    Count headcount = 0;
    Count casualties = 0;   ///< once decided; without those who only surrendered
    Fate fate = Fate::Held; ///< once decided
    WL_FIELDS(RecordSide, name, colour, armies, headcount, casualties, fate)
};

/// What makes a battle impossible: a troop line that was `missing` soldiers short, or a hero who had that `status`.
struct FlagCause {
    TroopId troop;
    Count missing = 0;
    HeroId hero;
    HeroStatus status = HeroStatus::Active;
    WL_FIELDS(FlagCause, troop, missing, hero, status)
};

/// All that lists and charts need of a battle. From its beginning on, its set-up and dice are in its BattleLog,
/// which is loaded only on demand: see Document::battle().
struct BattleRecord {
    static constexpr std::string_view tableName = "battles";
    BattleId id;
    QString name;
    System system;
    BattleStatus status = BattleStatus::Planned;
    Day day = 1;
    qint64 sequence = 0; ///< 0 until it is first decided
    PlaceId place;
    bool hidden = false;
    PerSide<RecordSide> sides;
    std::optional<Ending> ending; ///< once decided
    int rounds = 0;
    std::optional<BattleSetup> draft; ///< exactly when it has no log
    std::optional<RewrittenTale> tale;
    std::vector<FlagCause> acceptedFlags; ///< the GM lets these stand: see Flags.h
    WL_FIELDS(BattleRecord, id, name, system, status, day, sequence, place, hidden, sides, ending, rounds, draft, tale,
              acceptedFlags)

    bool hasLog() const { return status == BattleStatus::UnderWay || status == BattleStatus::Applied; }
    bool isDecided() const { return status == BattleStatus::Applied || status == BattleStatus::ResultOnly; }
    std::optional<Side> winner() const {
        return isDecided() ? winnerOf({sides[FirstSide].fate, sides[SecondSide].fate}) : std::nullopt;
    }
    std::optional<Side> sideOf(ArmyId army) const;
};

/// A value kept as its JSON text until it is wanted, as decoding one for every battle would slow a campaign's opening.
template <class T>
struct Packed {
    using value_type = T;
    QByteArray json;
    bool operator==(const Packed&) const = default;
};

/// What the GM has made of a battle's end: a draft until the battle is decided, and one again if it is reopened.
struct AftermathRecord {
    static constexpr std::string_view tableName = "aftermaths";
    BattleId id;
    Packed<struct Decisions> decisions; ///< see Decisions.h
    WL_FIELDS(AftermathRecord, id, decisions)
};

struct Duel {
    HeroId foe; ///< may be none
    DuelOutcome outcome = DuelOutcome::Drawn;
    WL_FIELDS(Duel, foe, outcome)
};

/// What a hero's unit did, or whom the hero felled: see Feats.h.
struct Feat {
    FeatKind kind = FeatKind::Led;
    QString name;        ///< of the unit or the enemy, as it was in the battle
    TroopId troop;       ///< the unit's line, if it has one
    HeroId hero;         ///< the enemy, if that is a hero
    bool secret = false; ///< the battle itself hid them from the players
    WL_FIELDS(Feat, kind, name, troop, hero, secret)
};

// A hero who has fled is free, like one who lives.
WL_ENUM(HeroFate, Lives, Fled, Captured, Dead);

/// One hero's part in one decided battle.
struct Service {
    static constexpr std::string_view tableName = "service";
    ServiceId id;
    HeroId hero;
    BattleId battle;
    Side side = FirstSide;
    bool commanded = false;
    int wounds = 0; ///< hp lost, before healing
    bool fell = false;
    int spells = 0;
    std::vector<Deed> deeds;
    std::vector<Duel> duels;
    HeroFate fate = HeroFate::Lives; ///< from the aftermath, like its entries in the ledgers
    QString mission;                 ///< a PC's, once it was won or lost
    bool missionWon = false;
    std::vector<Feat> feats;
    WL_FIELDS(Service, id, hero, battle, side, commanded, wounds, fell, spells, deeds, duels, fate, mission, missionWon,
              feats)
    HeroId owner() const { return hero; }
};

struct Place {
    static constexpr std::string_view tableName = "places";
    PlaceId id;
    QString name;
    bool onMap = false;
    double x = 0; ///< 0 to 1 across the map
    double y = 0;
    bool hidden = false;
    qint64 population = 0;   ///< or any other figure of its importance: the map names the greatest first
    bool highGround = false; ///< whoever defends it stands higher than the foe
    WL_FIELDS(Place, id, name, onMap, x, y, hidden, population, highGround)
    NameHash owner() const { return hashOfName(name); }
};

/// One of the GM's own boxes, which every set-up offers. A battle keeps its own copy: see Circumstance.h.
struct CampaignCircumstance {
    static constexpr std::string_view tableName = "circumstances";
    CircumstanceId id;
    QString name; ///< no two share one
    std::vector<CircumstanceEffect> effects;
    std::vector<PlaceId> places; ///< at these it is proposed for the side that defends
    WL_FIELDS(CampaignCircumstance, id, name, effects, places)
};

/// The GM has put the army at the place, from that day on. For a march that takes days, see MarchOrder.
struct March {
    static constexpr std::string_view tableName = "marches";
    MarchId id;
    ArmyId army;
    Day day = 1;
    PlaceId place;
    WL_FIELDS(March, id, army, day, place)
    ArmyId owner() const { return army; }
};

struct JournalNote {
    static constexpr std::string_view tableName = "journal";
    NoteId id;
    Day day = 1;
    PlaceId place; ///< or none
    QString text;
    bool secret = false;
    WL_FIELDS(JournalNote, id, day, place, text, secret)
};

/// A rule set that the campaign has used, or that the GM has written. A battle has a copy of its own.
struct KeptRuleSet {
    static constexpr std::string_view tableName = "ruleSets";
    Id<struct RuleSetTag> id;
    QString text;
    qint64 sequence = 0; ///< of when it was last chosen
    WL_FIELDS(KeptRuleSet, id, text, sequence)
};

/// The image file as the GM gave it: see decodeMap().
struct MapImage {
    static constexpr std::string_view tableName = "map";
    SingleId id{1};
    QByteArray bytes;
    WL_FIELDS(MapImage, id, bytes)
};

} // namespace warledger
