#include "core/example/Example.h"

#include "core/battle/AutoPlay.h"
#include "core/battle/Muster.h"
#include "core/campaign/Aftermath.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Places.h"
#include "core/campaign/Rosters.h"
#include "core/campaign/War.h"
#include "core/example/ExampleWar.h"
#include "core/example/NightAssault.h"
#include "core/exchange/roster/Catalogue.h"
#include "core/systems/rated/Rules.h"
#include "core/systems/tokens/Choices.h"
#include "core/systems/units/Choices.h"
#include "core/systems/units/Stacks.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgRenderer>

namespace warledger {
namespace {

constexpr const char* warTitle = "The War of the Long Thaw";
constexpr const char* lonelyWood = "Lonely Wood";
constexpr const char* towns = "The Lake Towns";
constexpr const char* north = "The Northern Host";
constexpr QSize mapSize(1600, 1000);

/// The story below is told without a check on each line: the first error ends it.
template <class T>
T sure(Result<T> result) {
    if (!result)
        throw Error(result.error());
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

Decimal decimal(double value) {
    return Decimal::fromDouble(value).value_or(Decimal());
}

TroopStats creature(double worth, UnitKind kind, int ac, int attack, double hd, int morale, int unitSize = 20) {
    return {.worth = decimal(worth),
            .kind = kind,
            .ac = ac,
            .attack = attack,
            .hd = decimal(hd),
            .morale = morale,
            .unitSize = unitSize};
}

HeroIx heroIn(const Forces& forces, const QString& name) {
    return HeroIx(std::ranges::find(forces.heroes, name, &BattleHero::name) - forces.heroes.begin());
}

UnitIx unitIn(const Forces& forces, const QString& name) {
    return UnitIx(std::ranges::find(forces.units, name, &BattleUnit::name) - forces.units.begin());
}

QByteArray drawMap() {
    QImage image(mapSize, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    QSvgRenderer(QStringLiteral(":/example/map.svg")).render(&painter);
    painter.end();
    QBuffer png;
    image.save(&png, "png");
    return png.data();
}

/// A PC who meets a foe challenges. The one with more hp wins, at a price, and a foe who is badly hurt refuses.
void fightDuels(Battle& battle) {
    for (HeroIx hero; hero < battle.forces().heroes.size(); ++hero) {
        const std::optional<HeroIx> foe = mayDuel(battle, hero) ? randomFoe(battle, hero) : std::nullopt;
        if (!foe)
            continue;
        const int own = battle.suppliesOf(hero).hp;
        const int other = battle.suppliesOf(*foe).hp;
        action::SettleDuel duel{DuelResult::Passed};
        if (other * 2 < battle.forces().heroes[*foe].stats.maxHp)
            duel = {DuelResult::Refused};
        else if (own + 6 > other)
            duel = {DuelResult::Fought, {std::max(1, own - other / 2), 0}};
        sure(battle.act(action::MeetFoe{hero, *foe}));
        sure(battle.act(duel));
    }
}

/// Plays a token battle as a table would, with deeds and duels.
void playTokens(Battle& battle) {
    while (!battle.isOver()) {
        sure(autoPlay(battle, Reach::AllRolls));
        for (const PendingRoll& pending : battle.pendingRolls()) {
            if (pending.key.kind == TokenRoll::Deed)
                sure(battle.act(battle.appRoll(pending)));
        }
        if (battle.phase() == TokenPhase::Duels)
            fightDuels(battle);
        if (!battle.isOver())
            sure(battle.act(action::Proceed{}));
    }
}

class Story {
public:
    Campaign tell() {
        setScene();
        musterTheTowns();
        musterTheNorth();
        otterFord();
        greywatch();
        barrowField();
        gullSands();
        stonebridge();
        tarnKeep();
        eveOfLonelyWood();
        return m_war;
    }

private:
    void setScene();
    void musterTheTowns();
    void musterTheNorth();
    void otterFord();
    void greywatch();
    void barrowField();
    void gullSands();
    void stonebridge();
    void tarnKeep();
    void eveOfLonelyWood();

    PlaceId place(const QString& name) { return sure(placeNamed(m_war, name)); }
    void note(const QString& where, const QString& text, bool secret = false) {
        m_war.put(JournalNote{{}, m_war.today(), place(where), text, secret});
    }
    void march(ArmyId army, const QString& where, int daysAhead = 0) {
        sure(moveArmy(m_war, army, place(where), m_war.today() + daysAhead));
    }
    ArmyId muster(const QString& faction, const Army& army, const QString& where,
                  const std::vector<TroopDraft>& troops) {
        const ArmyId id = sure(addArmy(m_war, army, faction));
        for (const TroopDraft& troop : troops)
            sure(addTroop(m_war, id, troop));
        march(id, where);
        return id;
    }
    void enlist(const Hero& hero, int potions = 0) {
        m_heroes[hero.name] = sure(addHero(m_war, hero, HeroSupplies{hero.stats.maxHp, potions, hero.stats.maxSlots}));
    }
    Movement some(Count count, const QString& name, ArmyId army, const QString& why) const {
        const auto lines = m_war.troops().of(army);
        return {(*std::ranges::find(lines, name, &Troop::name))->id, count, m_war.today(), why};
    }
    BattleSetup meet(const QString& name, System system, const PerSide<std::vector<ArmyId>>& armies,
                     quint64 seed) const {
        BattleSetup setup = newSetup(m_war, name, system, armies, m_war.today());
        setup.seed = seed;
        return setup;
    }
    /// A hero of another army, who has ridden over for the day.
    void invite(BattleSetup& setup, const QString& name, Engagement engagement) const {
        setup.forces.heroes.push_back(battleHeroOf(m_war, m_heroes.at(name), SecondSide, m_war.today()));
        setup.forces.heroes.back().engagement = engagement;
    }
    /// Those of `doomed` who are down at the end have died.
    void fight(const BattleSetup& setup, const QString& where, const std::function<void(Battle&)>& play,
               const QStringList& doomed = {}) {
        const BattleId id = sure(planBattle(m_war, setup, m_war.today(), place(where)));
        sure(beginBattle(m_war, id));
        Battle battle = sure(Battle::begin(setup));
        play(battle);
        m_war.attachLog(id, logOf(battle));
        Aftermath aftermath = proposeAftermath(m_war, id, battle);
        for (HeroAftermath& one : aftermath.heroes) {
            if (one.isDown() && doomed.contains(one.hero.name))
                one.fate = HeroFate::Dead;
        }
        sure(applyAftermath(m_war, aftermath, battle));
    }

    Campaign m_war;
    std::map<QString, HeroId> m_heroes;
    ArmyId m_village, m_guard, m_riders, m_tribes, m_raiders, m_rime;
};

void Story::setScene() {
    Settings settings = m_war.settings();
    settings.title = warTitle;
    settings.calendar = {CalendarKind::Custom,
                         {412, 2, 8},
                         {{"Deepfrost", 45},
                          {"Thaw", 45},
                          {"Lamb's Eve", 1, true},
                          {"Seedtime", 45},
                          {"Highsun", 45},
                          {"Midsummer", 1, true},
                          {"Haymonth", 45},
                          {"Reaping", 45},
                          {"Leaffall", 45},
                          {"Longnight", 45},
                          {"Year's Turning", 3, true}}};
    settings.recovery = {
        .wounded = {30, 14}, .captured = {10, {}}, .scattered = {20, 5}, .hpPerDay = 2, .slotsReturn = true};
    m_war.put(settings);
    sure(setMap(m_war, drawMap()));
    const auto mark = [&](const QString& name, double x, double y, bool hidden = false) {
        m_war.put(Place{{}, name, true, x / mapSize.width(), y / mapSize.height(), hidden});
    };
    mark("Rimegate", 420, 190);
    mark("Antler Camp", 1150, 170);
    mark("Otter Ford", 560, 400);
    mark("Greywatch", 270, 480);
    mark("Barrow Field", 880, 330);
    mark(lonelyWood, 1270, 460);
    mark("Harrowmere", 770, 745);
    mark("Stonebridge", 1150, 740);
    mark("Heron Fen", 380, 790, true);
    note("Harrowmere",
         "The pass at Rimegate has opened a month early. Trappers speak of fires on the far side, too many "
         "to count, and the Lake Towns call out their musters.");
}

void Story::musterTheTowns() {
    m_village = muster(towns,
                       {.name = lonelyWood,
                        .colour = "#3f7d47",
                        .notes = "Woodcutters and their families, behind a palisade. The party's home."},
                       lonelyWood, {{"Warriors", 20}, {"Militia", 40, {decimal(0.5)}}, {"Veterans", 5, {decimal(2)}}});
    enlist({.army = m_village,
            .name = "Leif",
            .stats = {.attack = 4, .maxHp = 24, .pc = true, .fighterLevel = 4},
            .general = true});
    enlist({.army = m_village, .name = "Jon", .stats = {.attack = 5, .maxHp = 28, .pc = true}});
    enlist({.army = m_village, .name = "Kiernan", .stats = {.attack = 1, .maxHp = 11, .pc = true}});
    enlist({.army = m_village, .name = "Sister Maren", .stats = {.attack = 2, .maxHp = 19}});

    m_guard = muster(towns, {.name = "Harrowmere Guard", .colour = "#2f6aa3", .morale = 8}, "Harrowmere",
                     {{"Spearmen", 80, creature(1, UnitKind::Foot, 14, 1, 1, 8)},
                      {"Town levy", 60, creature(0.5, UnitKind::Foot, 11, 0, 1, 6)},
                      {"Longbowmen", 40, creature(1, UnitKind::Archer, 12, 2, 1, 7)},
                      {"Ballista crews", 8, creature(2, UnitKind::Siege, 12, 3, 1, 7, 4)}});
    enlist({.army = m_guard,
            .name = "Marshal Oda Brandt",
            .stats = {.attack = 6, .maxHp = 42, .fighterLevel = 6, .wisdom = 1, .charisma = 1},
            .general = true},
           2);
    enlist({.army = m_guard,
            .name = "Ysolde the Grey",
            .stats = {.attack = 2, .maxHp = 26, .intelligence = 2, .casterLevel = 9, .maxSlots = {4, 4, 4, 2, 1}}});

    m_riders = muster(towns, {.name = "Stonebridge Riders", .colour = "#1f8a8a", .morale = 8}, "Stonebridge",
                      {{"Lancers", 30, creature(2, UnitKind::Cavalry, 15, 2, 1, 9, 10)},
                       {"Griffon riders", 4, creature(5, UnitKind::Flyer, 14, 4, 2, 9, 4)}});
    enlist({.army = m_riders,
            .name = "Sir Tancred",
            .stats = {.attack = 5, .maxHp = 33, .fighterLevel = 5, .charisma = 1},
            .general = true},
           1);
}

void Story::musterTheNorth() {
    m_tribes = muster(north, {.name = "Bear and Wolf tribes", .colour = "#b23a2e"}, "Antler Camp",
                      {{"Warriors", 50}, {"Veterans", 10, {decimal(2)}}});
    enlist(
        {.army = m_tribes, .name = "Hrolf", .stats = {.attack = 6, .maxHp = 38, .fighterLevel = 4}, .general = true});
    enlist({.army = m_tribes, .name = "War bear", .stats = {.attack = 5, .maxHp = 34}});
    enlist({.army = m_tribes, .name = "Ulla", .stats = {.attack = 3, .maxHp = 18}});
    enlist({.army = m_tribes, .name = "Wolf shaman", .stats = {.attack = 2, .maxHp = 16}});

    m_raiders = muster(north, {.name = "Elk tribe", .colour = "#c07f1b"}, "Rimegate",
                       {{"Raiders", 110, creature(1, UnitKind::Foot, 12, 1, 1, 7)},
                        {"Slingers", 40, creature(0.5, UnitKind::Archer, 11, 0, 1, 6)},
                        {"Housecarls", 20, creature(2, UnitKind::Foot, 15, 2, 2, 9)}});
    enlist({.army = m_raiders,
            .name = "Jarl Sigrun",
            .stats = {.attack = 6, .maxHp = 40, .fighterLevel = 6, .charisma = 1},
            .general = true});
    enlist({.army = m_raiders, .name = "Grim Half-hand", .stats = {.attack = 5, .maxHp = 22}});
    enlist({.army = m_raiders, .name = "Eyvind the Skald", .stats = {.attack = 3, .maxHp = 20}});

    TroopStats dead = creature(0.5, UnitKind::Foot, 12, 0, 1, 12);
    dead.mindless = true;
    m_rime =
        muster(north, {.name = "The Rime Court", .colour = "#7a4b9c", .morale = 9, .roughStrength = true}, "Rimegate",
               {{"Barrow dead", 120, dead},
                {"Frost giants", 4, creature(10, UnitKind::Big, 15, 6, 4, 10, 4)},
                {"Winter wolves", 16, creature(2, UnitKind::Fast, 14, 3, 2, 9, 8)},
                {"Snow goblins", 40, creature(0.5, UnitKind::Archer, 12, 1, 1, 7)},
                {"Ice harpies", 18, creature(1.5, UnitKind::Flyer, 14, 2, 1, 8, 6)}});
    enlist({.army = m_rime,
            .name = "The Winter Queen",
            .stats = {.attack = 4,
                      .maxHp = 45,
                      .intelligence = 2,
                      .charisma = 2,
                      .casterLevel = 11,
                      .maxSlots = {4, 4, 4, 3, 2}},
            .general = true});
}

void Story::otterFord() {
    sure(advanceTo(m_war, 6));
    BattleSetup setup = meet("Otter Ford", tokens::id, {{{m_raiders}, {m_guard}}}, 0);
    setup.sides[SecondSide].options.edit<TokenSide>().obstacle = true;
    setup.notes = "The Guard holds the south bank, with the river in spate.";
    setup.forces.heroes[heroIn(setup.forces, "Ysolde the Grey")].engagement = Engagement::Reserves;
    setup.forces.heroes[heroIn(setup.forces, "Grim Half-hand")].engagement = Engagement::Thick;
    invite(setup, "Leif", Engagement::Engaged);
    invite(setup, "Jon", Engagement::Thick);
    fight(setup, "Otter Ford", playTokens, {"Grim Half-hand"});
    note("Otter Ford", "The Elk tribe tried the ford at dawn and was thrown back. By nightfall Leif's duel in the "
                       "shallows was already a song.");
    march(m_raiders, "Rimegate", 2);
    sure(advanceTo(m_war, 10));
    sure(promote(m_war, some(15, "Town levy", m_guard, "They stood at the ford"), "Spearmen"));
    sure(reinforce(m_war, some(45, "Raiders", m_raiders, "The hill clans come in")));
}

void Story::greywatch() {
    sure(advanceTo(m_war, 12));
    const ArmyId garrison =
        sure(splitArmy(m_war, m_guard, "Greywatch garrison",
                       {{some(0, "Spearmen", m_guard, {}).troop, 20}, {some(0, "Town levy", m_guard, {}).troop, 15}},
                       {}, m_war.today()));
    Army army = *m_war.find(garrison);
    army.colour = "#56657a";
    m_war.put(army);
    march(garrison, "Greywatch", 1);
    sure(advanceTo(m_war, 17));
    const BattleSetup setup = meet("The fall of Greywatch", tokens::id, {{{m_raiders}, {garrison}}}, 1);
    const BattleId id = sure(planBattle(m_war, setup, m_war.today(), place("Greywatch")));
    Aftermath result = proposeResult(m_war, id, {Fate::Held, Fate::Routed});
    for (TroopAftermath& line : result.troops)
        line.losses =
            divideLosses(line.troop.count * (line.troop.side == FirstSide ? 1 : 7) / 10, m_war.settings().recovery);
    sure(applyResult(m_war, result));
    note("Greywatch", "A rider brings word that Greywatch has fallen. Somebody opened the postern in the night.");
    note("Greywatch",
         "It was Aldous Crane, the reeve of Harrowmere, who sold the postern key. He means to do it again.", true);
    sure(advanceTo(m_war, 20));
    sure(mergeArmies(m_war, m_guard, garrison, m_war.today()));
}

void Story::barrowField() {
    sure(advanceTo(m_war, 26));
    BattleSetup setup = meet("Barrow Field", units::id, {{{m_rime}, {m_guard, m_riders}}}, 5);
    rescaleUnits(setup, Sizing::ByCreature, std::nullopt);
    setup.mission = {"Break the Queen's horn, which wakes the dead", SecondSide};
    for (const char* name : {"Leif", "Jon", "Kiernan"})
        invite(setup, name, Engagement::Engaged);
    fight(setup, "Barrow Field", [](Battle& battle) {
        const Forces forces = battle.forces();
        const auto cast = [&](action::Cast spell, const QString& caster) {
            spell.caster = heroIn(forces, caster);
            sure(battle.act(spell));
        };
        cast({.name = "Blinding sleet",
              .level = 2,
              .target = unitIn(forces, "Longbowmen"),
              .effect = action::SpellEffect::Modifier,
              .amount = -2,
              .rounds = 2},
             "The Winter Queen");
        cast({.name = "Fireball", .level = 3, .target = unitIn(forces, "Frost giants"), .amount = 1},
             "Ysolde the Grey");
        while (battle.round() < 5 && !battle.progress().ending)
            sure(autoPlay(battle, Reach::Round));
        if (!battle.progress().ending)
            sure(battle.act(action::MarkMission{MissionStatus::Won, true}));
        sure(autoPlay(battle, Reach::Battle));
    });
    note("Barrow Field", "Kiernan crept into the great barrow and broke the horn. The Queen has gone back to Rimegate, "
                         "but nobody thinks that she is finished.");
    march(m_rime, "Rimegate", 3);
    march(m_guard, "Harrowmere", 4);
    march(m_riders, "Stonebridge", 3);
    sure(advanceTo(m_war, 31));
    sure(desert(m_war, some(6, "Town levy", m_guard, "Gone home for the lambing")));
    sure(reinforce(m_war, some(30, "Spearmen", m_guard, "Hired from the coast")));
    march(m_raiders, "Barrow Field");
}

void Story::gullSands() {
    sure(advanceTo(m_war, 34));
    const auto host = [&](const QString& faction, Army army, const rated::Drill& drill,
                          const std::vector<TroopDraft>& troops) {
        army.options.bySystem.edit<rated::Drill>() = drill;
        const ArmyId id = sure(addArmy(m_war, army, faction));
        for (const TroopDraft& troop : troops)
            sure(addTroop(m_war, id, troop));
        return id;
    };
    const ArmyId reavers = host(north, {.name = "Whale Isle reavers", .colour = "#8c3b62"},
                                {.forceClass = rated::ForceClass::BelowAverage},
                                {{"Reavers", 420, creature(1, UnitKind::Foot, 13, 1, 1, 8)}});
    const ArmyId coast = host(towns, {.name = "The coast muster", .colour = "#4f7f9a"},
                              {.officerLevel = decimal(2.5),
                               .trainingWeeks = 8,
                               .weeksWithGeneral = 4,
                               .monthsTogether = 2,
                               .secondWeapon = true},
                              {{"Pikemen", 190, creature(1, UnitKind::Foot, 13, 1, 1, 7)},
                               {"Crossbowmen", 80, creature(1, UnitKind::Archer, 12, 1, 1, 7)}});
    enlist({.army = coast,
            .name = "Dame Isaut",
            .stats = {.attack = 7, .maxHp = 48, .fighterLevel = 9, .wisdom = 1},
            .general = true});
    BattleSetup setup = meet("Gull Sands", rated::id, {{{reavers}, {coast}}}, 3);
    invite(setup, "Kiernan", Engagement::Engaged);
    refreshSetup(m_war, setup, m_war.today());
    setup.sides[SecondSide].options.edit<rated::RatedSide>().circumstances = {rated::Circumstance::Homeland,
                                                                              rated::Circumstance::Holding};
    fight(setup, "Gull Sands", [](Battle& battle) {
        sure(battle.act(action::SetExploits{SecondSide, {rated::Exploit::ThoroughScouting}}));
        sure(battle.act(action::Proceed{}));
        sure(battle.act(action::RevealTactics{{rated::Tactic::Overrun, rated::Tactic::Trap}}));
        sure(battle.act(action::Roll{{rated::hundred, 1, FirstSide}, 62}));
        sure(battle.act(action::Roll{{rated::hundred, 1, SecondSide}, 41}));
        sure(autoPlay(battle, Reach::Battle));
    });
    note("Gull Sands", "Kiernan counted the longships from the dunes, and Dame Isaut's pikes were waiting when the "
                       "tide turned. Now the coast can spare men for the lakes.");
    march(reavers, "Whale Isle", 3);
}

void Story::stonebridge() {
    sure(advanceTo(m_war, 37));
    sure(transfer(m_war, some(25, "Spearmen", m_guard, "To hold the bridge"), m_riders));
    sure(advanceTo(m_war, 39));
    BattleSetup setup = meet("The raid on Stonebridge", tokens::id, {{{m_raiders}, {m_riders}}}, 20);
    setup.sides[SecondSide].options.edit<TokenSide>().homes = true;
    invite(setup, "Jon", Engagement::Engaged);
    invite(setup, "Sister Maren", Engagement::Reserves);
    fight(setup, "Stonebridge", playTokens, {"Sir Tancred"});
    note("Stonebridge",
         "Stonebridge burned on Lamb's Eve. The road to Lonely Wood is cut, and the village must look to itself.");
    march(m_riders, "Harrowmere", 2);
}

void Story::tarnKeep() {
    sure(advanceTo(m_war, 43));
    const Catalogue catalogue;
    const auto host = [&](const QString& faction, const Army& army,
                          const std::vector<std::pair<QString, Count>>& lines) {
        const ArmyId id = sure(addArmy(m_war, army, faction));
        for (const auto& [name, count] : lines)
            sure(addTroop(m_war, id, {name, count, catalogue.find(name)->stats}));
        return id;
    };
    const ArmyId warband = host(north, {.name = "Trollfell warband", .colour = "#5f7a2b"},
                                {{"Trolls", 3}, {"Orcs", 120}, {"Wolf riders", 20}, {"Young dragon", 1}});
    enlist({.army = warband,
            .name = "Skarn Trollkin",
            .stats = {.attack = 7, .maxHp = 40, .fighterLevel = 7, .charisma = 2},
            .general = true});
    const ArmyId watch = host(
        towns, {.name = "Tarn Keep watch", .colour = "#3d5a99", .morale = 8},
        {{"Pikemen", 180}, {"Dwarf shieldwall", 100}, {"Elf archers", 160}, {"Crossbowmen", 120}, {"Ballistae", 4}});
    enlist({.army = watch,
            .name = "Castellan Bere",
            .stats = {.attack = 4, .maxHp = 30, .fighterLevel = 5, .charisma = 1},
            .general = true});
    enlist({.army = watch, .name = "Sergeant Holt", .stats = {.attack = 3, .maxHp = 18, .charisma = 2}});
    enlist({.army = watch, .name = "Wren", .stats = {.attack = 2, .maxHp = 16, .pc = true}});

    BattleSetup setup = meet("Tarn Keep", units::id, {{{warband}, {watch}}}, 1);
    rescaleUnits(setup, Sizing::ByCreature, std::nullopt);
    setup.sides[FirstSide].options.edit<UnitSide>().night = true;
    setup.sides[SecondSide].options.edit<UnitSide>().walls = true;
    setup.mission = {"Cut down Skarn before the wall is lost", SecondSide};
    for (const char* name : {"Leif", "Jon", "Kiernan"})
        invite(setup, name, Engagement::Engaged);
    setLeader(setup.forces, unitIn(setup.forces, "Pikemen"), "Sergeant Holt");
    fight(setup, "Tarn Keep", [](Battle& battle) { sure(playNightAssault(battle)); }, {"Skarn Trollkin"});
    note("Tarn Keep",
         "The trolls came over the tarn's ice by night, with a dragon above them. Wren led the party out by "
         "the water gate, and the warband did not outlast its chief.");
    march(warband, "Trollfell", 2);
}

void Story::eveOfLonelyWood() {
    sure(advanceTo(m_war, 45));
    sure(reinforce(m_war, some(20, "Barrow dead", m_rime, "Raised from the ford")));
    muster(north,
           {.name = "Crane's cutthroats",
            .colour = "#6f5a3c",
            .morale = 6,
            .notes = "They wait for the reeve's lantern.",
            .hidden = true},
           "Heron Fen", {{"Cutthroats", 30, creature(1, UnitKind::Foot, 12, 1, 1, 6)}});
    sure(advanceTo(m_war, 48));
    sure(reinforce(m_war, some(40, "Longbowmen", m_guard, "The coast towns send their bows")));
    sure(reinforce(m_war, some(30, "Lancers", m_riders, "Sir Tancred's kin ride in")));
    sure(reinforce(m_war, some(1, "Griffon riders", m_riders, "Down from the eyrie")));
    sure(reinforce(m_war, some(48, "Town levy", m_guard, "One from every door")));
    sure(advanceTo(m_war, 51));
    note(lonelyWood, "Drums in the forest. Hrolf has brought the Bear and Wolf tribes down from Antler Camp, and Leif "
                     "mans the palisade.");
    march(m_tribes, lonelyWood);
    // The published figures have everybody fresh.
    for (const Hero* hero : m_war.heroes().of(m_village))
        sure(setCondition(m_war, hero->id, {{hero->stats.maxHp}}));

    BattleSetup setup = meet(lonelyWood, tokens::id, {{{m_tribes}, {m_village}}}, 412);
    setup.sides[SecondSide].options.edit<TokenSide>().obstacle = true;
    setup.sides[SecondSide].options.edit<TokenSide>().homes = true;
    setup.sides[SecondSide].options.edit<TokenSide>().magicRounds = 1;
    setup.forces.heroes[heroIn(setup.forces, "War bear")].engagement = Engagement::Thick;
    setup.forces.heroes[heroIn(setup.forces, "Jon")].engagement = Engagement::Thick;
    setup.forces.heroes[heroIn(setup.forces, "Kiernan")].engagement = Engagement::Reserves;
    sure(planBattle(m_war, setup, m_war.today(), place(lonelyWood)));

    const Day siege = m_war.today() + 8;
    setup = newSetup(m_war, "The siege of Harrowmere", units::id, {{{m_rime, m_raiders}, {m_guard, m_riders}}}, siege);
    setup.seed = 413;
    setup.mission = {"Unmask the traitor before the gate is opened", SecondSide};
    sure(planBattle(m_war, setup, siege, place("Harrowmere")));
}

void grantArms(Campaign& war) {
    using enum Tincture;
    const std::map<QString, Arms> all{
        {lonelyWood, {Green, Division::Chief, Silver, Charge::Tree, Gold}},
        {"Harrowmere Guard", {Blue, Division::Border, Gold, Charge::Fish, Silver}},
        {"Stonebridge Riders", {Blue, Division::Bend, Green, Charge::Horse, Silver}},
        {"Greywatch garrison", {Blue, Division::Chevron, Black, Charge::Tower, Silver}},
        {"Bear and Wolf tribes", {Red, Division::Pale, Black, Charge::Wolf, Silver}},
        {"Whale Isle reavers", {Black, Division::Fess, Purple, Charge::Axe, Silver}},
        {"The coast muster", {Silver, Division::Chief, Blue, Charge::Eagle, Black}},
        {"Trollfell warband", {Green, Division::Bend, Black, Charge::Dragon, Gold}},
        {"Tarn Keep watch", {Blue, Division::Fess, Silver, Charge::Moon, Gold}},
        {"Elk tribe", {Gold, Division::Plain, Red, Charge::Stag, Black}},
        {"The Rime Court", {Purple, Division::Saltire, Black, Charge::Snowflake, Silver}}};
    const Campaign bare = war;
    for (Army army : bare.armies()) {
        if (const auto arms = all.find(army.name); arms != all.end()) {
            army.arms = arms->second;
            war.put(army);
        }
    }
}

} // namespace

Result<Campaign> exampleCampaign() {
    try {
        Campaign war = Story().tell();
        sure(addWarBetweenBattles(war));
        grantArms(war);
        return war;
    } catch (const Error& error) {
        return fail(error.message);
    }
}

BattleId lonelyWoodIn(const Campaign& campaign) {
    const auto battle = std::ranges::find(campaign.battles(), QString(lonelyWood), &BattleRecord::name);
    return battle == campaign.battles().end() ? BattleId() : battle->id;
}

} // namespace warledger
