#pragma once

// A campaign with one of everything, from which the fixture of a new format version is made.

#include "core/battle/Muster.h"
#include "core/battle/TrackerActions.h"
#include "core/campaign/Copies.h"
#include "core/campaign/Pictures.h"
#include "core/campaign/Places.h"
#include "core/campaign/War.h"
#include "core/campaign/war/Factions.h"
#include "core/systems/custom/Library.h"
#include "core/systems/rated/Tables.h"
#include "tests/core/storage/Scratch.h"
#include "tests/support/Systems.h"

#include <QBuffer>

namespace warledger::test {

class Everything {
public:
    static Campaign make() {
        Everything maker;
        maker.change([&](Campaign& campaign) { maker.muster(campaign); });
        maker.fightWithTokens();
        maker.fightWithUnits();
        maker.fightRated();
        maker.fightAtTheWall();
        maker.fightUnderRuleSet();
        maker.fightToDeadlock();
        maker.change([&](Campaign& campaign) { maker.carryOn(campaign); });
        return must(maker.m_document->withLogs());
    }

private:
    template <class Edit>
    void change(const Edit& edit) {
        must(m_document->change({}, [&](Campaign& campaign) {
            edit(campaign);
            return Status();
        }));
    }
    static HouseRules houseRules() {
        HouseRules rules;
        rules.edit<TokenRules>() = {.heroBonusCap = 4};
        rules.edit<TokenRules>().levels.push_back({"Forlorn hope", 9, 3, 6});
        for (DeedRow& deed : rules.edit<TokenRules>().deeds)
            deed.told = deed.bonus == 2 ? "won renown" : "";
        rules.edit<rated::RatedRules>().routedWeeks = {twoD6};
        rules.edit<UnitRules>() = {.meleeLock = true, .unitRecovery = true};
        return rules;
    }
    Battle battle() const { return must(m_document->battle(m_battle)); }
    void act(const Action& action) {
        if (const Status done = m_document->play(m_battle, [&](Battle& battle) { return battle.act(action); }); !done) {
            const QString kind = action.kind()->key;
            throw std::runtime_error((kind + ": " + done.error().message).toStdString());
        }
    }
    void play(Reach reach) { must(playOn(*m_document, m_battle, reach)); }
    /// Answers the first roll of that kind that is asked for.
    RollKey roll(RollKind kind, int value) {
        for (const PendingRoll& pending : battle().pendingRolls()) {
            if (pending.key.kind == kind) {
                act(action::Roll{pending.key, value});
                return pending.key;
            }
        }
        throw std::runtime_error("no roll is asked for: " + enumKey(kind).toStdString());
    }
    void proceedTo(Phase phase) {
        while (battle().phase() != phase)
            act(action::Proceed{});
    }

    BattleSetup setupOf(const QString& name, System system) const {
        const Campaign& campaign = m_document->campaign();
        BattleSetup setup = newSetup(campaign, name, system, {{{m_north}, {m_south}}}, campaign.today());
        setup.seed = 0xfedcba9876543210;
        setup.circumstances = {
            {"Fog", SecondSide, {{units::id, Modified::Recovery, -1, Affected::Both, UnitKind::Flyer, 2}}}};
        return setup;
    }
    void begin(const BattleSetup& setup) {
        change([&](Campaign& campaign) {
            m_battle = must(planBattle(campaign, setup, campaign.today(), m_ford));
            must(beginBattle(campaign, m_battle));
        });
    }

    void muster(Campaign& campaign) {
        campaign.put(
            Settings{.title = "The <b>R&D</b> war %1",
                     .calendar = {.kind = CalendarKind::Custom,
                                  .start = {412, 1, 3},
                                  .months = {{"Thaw", 30}, {"Midsummer", 1, true}, {"Frost", 28, false, 1, {{7, 3}}}},
                                  .era = "AR",
                                  .leapExceptions = {{100, 0, false}}},
                     .houseRules = houseRules(),
                     .descendingAc = true,
                     .recovery = {{30, 7}, {20, {}}, {10, 2}, 2, true},
                     .playersSeeStatistics = true,
                     .playersSeeOdds = true});
        QImage map(4, 3, QImage::Format_RGB32);
        map.fill(0x336699);
        QBuffer png;
        map.save(&png, "PNG");
        must(setMap(campaign, png.data()));
        m_ford = campaign.put(Place{.name = "Þórr's Ford", .onMap = true, .x = 0.1, .y = 2.0 / 3, .hidden = true});

        m_north = must(addArmy(campaign, {.name = "North", .colour = "#204a87", .morale = 9, .notes = "北"}, "Crown"));
        m_south =
            must(addArmy(campaign, {.name = "South", .colour = "#a40000", .hidden = true, .roughStrength = true}, {}));
        m_spears = must(addTroop(campaign, m_north, {"Spears", 200}));
        const TroopStats bows{
            Decimal::fromScaled(3333), UnitKind::Archer, 12, 1, Decimal::whole(2), 8, false, true, 10};
        must(addTroop(campaign, m_north, {"Bows", 30, bows}));
        must(addTroop(campaign, m_south, {"Axes", 120}));
        must(addTroop(campaign, m_south, {"Clubs", 80}));
        const HeroStats stats{5, 60, true, false, 4, 1, 2, 3, 9, {4, 4, 4, 4, 4}};
        must(addHero(campaign, {.army = m_north, .name = "Leif", .stats = stats, .general = true, .notes = "Bold"}));
        must(addHero(campaign, {.army = m_north, .name = "Jon", .stats = {.attack = 3, .maxHp = 50, .pc = true}},
                     HeroSupplies{40, 2}));
        must(addHero(campaign, {.army = m_south, .name = "Hrolf", .stats = {.maxHp = 70}, .general = true}));
        must(moveArmy(campaign, m_north, m_ford, 1));
        campaign.put(JournalNote{.place = m_ford, .text = "Two\nlines", .secret = true});
        wageWar(campaign);
    }

    void wageWar(Campaign& campaign) const {
        const PlaceId keep = campaign.put(Place{.name = "Keep", .population = 2'500'000});
        const FactionId crown = findFaction(campaign, "Crown");
        const FactionId south = findFaction(campaign, "South");
        const Decimal third = Decimal::fromScaled(3333);
        Army north = *campaign.find(m_north);
        north.pace = Decimal::fromScaled(125'000);

        campaign.put(north);
        campaign.put(Home{{}, m_north, always, keep});
        campaign.put(Walls{{}, keep, 3});
        campaign.put(CampaignCircumstance{
            {}, "Crags", {{units::id, Modified::Attack, -2, Affected::Foe, UnitKind::Archer, 2}}, {keep}});
        campaign.put(Allegiance{{}, m_south, 95, crown});
        campaign.put(Retirement{{}, m_south, 96, 98, m_north});
        campaign.put(Rivalry{{}, crown, south});
        campaign.put(NameForm{{}, NameKind::Force, "Gueux de mer", "les", "the Beggars", true});
        campaign.put(NameForm{{}, NameKind::Place, "The Hague", ""});
        for (const NameKind kind : allOf<NameKind>())
            campaign.put(NameForm{.kind = kind, .name = "Nobody", .plural = false});
        campaign.put(Dismissal{{}, 7, {{{m_north}, {m_south}}}});
        campaign.put(Pact{{}, crown, south, -9, -2});
        campaign.put(Route{{}, m_ford, keep, third, Decimal::whole(2)});
        campaign.put(Route{{}, m_ford, campaign.put(Junction{{}, 0.5, 0.25}), {}, {}, 2, {{0.25, 0.125}}});
        campaign.put(MarchOrder{{}, m_north, 90, {{keep, 93, {{0.5, 0.75}}}}, 0, {}, true, true});
        campaign.put(MarchOrder{.army = m_north, .day = 92, .early = 0.25, .shortOf = keep});
        Settings settings = campaign.settings();
        settings.war.routeKinds.push_back({"Canal", 100, true, third});
        settings.war.crossingsFrom = 7;
        campaign.put(settings);
        campaign.put(Holding{{}, keep, 1, crown});
        campaign.put(Siege{{}, keep, 2, south, crown, 5, SiegeEnd::Lifted});
        campaign.put(Rate{{}, RateKind::Wage, 1, m_spears, {}, crown, third, 30});
        campaign.put(AccountEntry{.amount = Decimal::whole(9'000), .toFaction = crown, .note = "The chest"});
        campaign.put(SupplyOrder{{}, m_north, 91, keep, true});
        campaign.put(Hardship{{}, m_north, 95, Want::Unpaid, 1, campaign.nextSequence()});
        campaign.put(Reminder{{}, 4, "Market", Repeat::Days, 7, 60});
        campaign.put(Sighting{{}, m_south, 1, keep, crown});
        const Hero leif = *campaign.heroes().begin();
        const HeroId jon = std::next(campaign.heroes().begin())->id;
        campaign.put(Sighting{{}, m_south, 2, keep, {}, jon, 900});
        campaign.put(PostRules{.sight = third, .byRoutes = true, .rumourPace = Decimal::whole(20)});
        campaign.put(Commander{jon, "Rain"});
        campaign.put(Letter{{}, leif.id, jon, 3, 5, "Come", true, false, {}, keep});
        campaign.put(MissedSighting{{}, m_north, m_south, 2, 4});
        campaign.put(SentDispatch{{}, jon, 2, "All quiet", "0123456789ab"});
        campaign.put(HeroPast{{}, leif.id, 0, m_south, leif.stats, true, crown});
    }

    void fightWithTokens() {
        const HeroIx leif(0);
        const HeroIx jon(1);
        const HeroIx hrolf(2);
        BattleSetup setup = setupOf("Tokens", tokens::id);
        setup.sides[FirstSide].deputy = jon;
        setup.sides[FirstSide].options.edit<TokenSide>().tokens = 12;
        setup.sides[SecondSide].options.edit<TokenSide>().obstacle = true;
        for (BattleSide& side : setup.sides)
            side.morale = 18;
        setup.notes = "At dawn";
        begin(setup);
        act(action::Engage{jon, Engagement::Thick});
        act(action::AwardPlans{FirstSide, 2});
        act(action::AddModifier{.label = "Blessed", .what = Modified::Attack, .hero = jon, .value = 1, .rounds = 2});
        act(action::AddModifier{.label = "Fog", .what = TokenModified::BattleRoll, .side = SecondSide, .value = -1});
        act(action::EndModifier{1});
        act(action::SetHp{leif, 55});
        act(action::SetPotions{jon, 3});
        act(action::SetTokens{SecondSide, 11});
        act(action::Note{"A traitor watches", true});
        act(action::Reinforce{{.troops = {{.name = "Farmers", .side = SecondSide, .count = 25}}}});
        proceedTo(TokenPhase::Attack);
        act(action::TakeBack{roll(TokenRoll::Attack, 2)});
        roll(TokenRoll::Attack, 3);
        roll(TokenRoll::Attack, 20);
        act(action::ChooseDeed{jon, 4});
        act(action::ShootGeneral{jon, 5});
        play(Reach::AllRolls);
        proceedTo(TokenPhase::Duels);
        play(Reach::AllRolls);
        act(action::MeetFoe{jon, hrolf, true});
        act(action::SettleDuel{DuelResult::Fought, {9, 0}});
        proceedTo(TokenPhase::Calm);
        act(action::Heal{jon, 6, Remedy::Potion});
        play(Reach::Round);
        act(action::Withdraw{SecondSide});
        play(Reach::Battle);
        must(applyLosses(*m_document, m_battle));
        change([](Campaign& campaign) { must(advanceTo(campaign, 40)); });
    }

    void fightInTracker(UnitIx unit) {
        const HeroIx jon(1);
        act(action::Lead{unit, jon});
        act(action::JoinFight{{jon}, {{"Ogre", SecondSide, 9, 14, true, true}}});
        act(action::SetFighter{{}, "Ogre", 12, 15, false});
        act(action::MarkCondition{jon, {}, "blessed", 2});
        act(action::GiveTurn{jon});
        act(action::ChangeHp{{}, "Ogre", -9, {}, jon});
        act(action::LeaveFight{{}, "Ogre"});
    }

    void fightWithUnits() {
        const UnitIx spears(0);
        const UnitIx bows(1);
        const UnitIx axes(2);
        const UnitIx clubs(3);
        BattleSetup setup = setupOf("Units", units::id);
        setup.mission = {"Burn the bridge", FirstSide};
        rescaleUnits(setup, Sizing::ByCreature, 1);
        setLeader(setup.forces, spears, "Leif");
        begin(setup);
        fightInTracker(bows);
        act(action::AddModifier{.label = "Shields", .what = UnitModified::Armour, .unit = spears, .value = 1});
        for (const int value : {3, 3, 1, 6})
            roll(UnitRoll::Initiative, value);
        act(action::Activate{axes});
        act(action::Aim{spears});
        roll(UnitRoll::Attack, 20);
        roll(UnitRoll::Morale, 2);
        act(action::Cast{"Terror", HeroIx(0), 3, clubs, action::SpellEffect::Disarray, 1, Modified::Morale, 1, true});
        act(action::Activate{spears});
        act(action::Aim{clubs});
        roll(UnitRoll::BreakOff, 12);
        roll(UnitRoll::Attack, 1);
        act(action::Activate{clubs});
        roll(UnitRoll::Rally, 2);
        act(action::Activate{bows});
        act(action::Pass{});
        act(action::SetCommander{FirstSide, CommanderStatus::Left});
        act(action::SetUnit{axes, 1, UnitCondition::Steady});
        act(action::HideUnit{axes, true});
        act(action::MarkMission{MissionStatus::Won});
        act(action::Surrender{SecondSide});
        play(Reach::Battle);
        change([&](Campaign& campaign) {
            Aftermath aftermath = proposeAftermath(campaign, m_battle, battle());
            captureSurvivors(aftermath, SecondSide, false, campaign.settings().recovery);
            aftermath.heroes.at(0).fate = HeroFate::Captured;
            must(applyAftermath(campaign, aftermath, battle()));
        });
    }

    void fightUnderRuleSet() {
        const QString text = R"(name: Ours
sides: {values: {luck: 0}}
heroes: {values: {luck: 0}}
troops: {values: {luck: 0}, tracks: {hits: {start: 20, from: 0, to: 20}}, pairs: {engaged: mutual}}
before: {step: Parley, each: side, do: {ask: Hostages, from: 0, to: 2, default: 0}}
round:
  step: Turns
  each: unit
  do:
    choose:
      action: Strike
      target: enemy units
      do:
        - {roll: Blow, dice: 2d6 keep highest, add: luck + 1, against: target.luck + 3}
        - engaged(target) = yes
        - target.hits -= 1
        - say: <name> struck <target>.
after: {step: Rest, each: side, do: {roll: Rest, dice: d6}}
losses: 1 - hits / 20
)";
        change([&](Campaign& campaign) { custom::chooseRuleSet(campaign, text); });
        BattleSetup setup = setupOf("Rule set", custom::id);
        setup.houseRules.edit<custom::CustomRules>().ruleSet = text;
        const ruleset::RuleSetValues lucky{{{"Ours", "luck", "1"}}};
        setup.sides[FirstSide].options.edit<ruleset::RuleSetValues>() = lucky;
        setup.forces.troops.front().stats.options.edit<ruleset::RuleSetValues>() = lucky;
        setup.forces.heroes.front().stats.options.edit<ruleset::RuleSetValues>() = lucky;
        begin(setup);
        act(action::GiveAnswer{2});
        act(action::Proceed{});
        act(action::AddModifier{.label = "Mud", .what = Modified::Attack, .value = -1});
        act(action::TakeAction{"Strike", custom::Party{.unit = UnitIx(1)}, custom::Party{.unit = UnitIx(2)}});
        play(Reach::AllRolls);
        act(action::SetTrack{{.unit = UnitIx(1)}, "engaged", "no", UnitIx(2)});
        act(action::SetTrack{{.hero = HeroIx(0)}, "out", "no"});
        act(action::Withdraw{SecondSide});
        play(Reach::Battle);
        must(applyLosses(*m_document, m_battle));
    }

    void fightRated() {
        change([&](Campaign& campaign) {
            Army north = *campaign.find(m_north);
            north.options.bySystem.edit<rated::Drill>() = {.trainingWeeks = 9, .weapons = rated::Weapons::Good};
            campaign.put(north);
        });
        BattleSetup setup = setupOf("Rated", rated::id);
        refreshSetup(m_document->campaign(), setup, m_document->campaign().today());
        setup.forces.troops.front().stats.options.edit<rated::RatedTroop>().traits = {rated::Trait::Magical};
        setup.forces.heroes.front().stats.options.edit<rated::RatedHero>().level = 12;
        setup.sides[SecondSide].options.edit<rated::RatedSide>().modifiers = {{"Omens", -5}};
        begin(setup);
        act(action::SetExploits{FirstSide, {rated::Exploit::SomeScouting}});
        act(action::Proceed{});
        act(action::RevealTactics{{rated::Tactic::Attack, rated::Tactic::Attack}});
        // The South makes up the difference, for a tie.
        const std::vector<PendingRoll> allPending = battle().pendingRolls();
        act(action::AddModifier{.label = "Fate",
                                .what = rated::RatedModified::Total,
                                .side = SecondSide,
                                .value = allPending[0].bonus.total - allPending[1].bonus.total});
        for (const auto& [first, second] : {std::pair(50, 50), std::pair(70, 50)}) {
            roll(rated::hundred, first);
            roll(rated::hundred, second);
            act(action::Proceed{});
        }
        act(action::ShowMercy{});
        act(action::SetLosses{FirstSide, 1});
        play(Reach::Battle);
        must(applyLosses(*m_document, m_battle));
    }

    /// It stays under way, with a step undone.
    void fightAtTheWall() {
        BattleSetup setup = setupOf("Wall", units::id);
        rescaleUnits(setup, Sizing::ByCreature, 1);
        setup.sides[FirstSide].options.edit<UnitSide>().surprise = true;
        setup.sides[SecondSide].options.edit<UnitSide>() = {.walls = true, .night = true, .highGround = true};
        setup.forces.heroes[0].stats.spells =
            must(readAbilities("Bless: +1 AC for 2 rounds, level 2", AbilityOwner::Hero));
        setup.forces.units[0].creature.abilities =
            must(readAbilities("Shout: -1 attack to 2 foes against foot for 2 rounds, 2 uses, every 2 rounds, free"));
        setup.forces.units[1].creature.kind = UnitKind::Siege;
        begin(setup);
        act(action::Activate{UnitIx(1)});
        act(action::Batter{});
        roll(UnitRoll::Attack, 20);
        act(action::SetWall{SecondSide, 0});
        act(action::Activate{UnitIx(0)});
        act(action::UseAbility{"Shout", {UnitIx(2)}, true});
        act(action::Aim{UnitIx(2), false, true});
    }

    void fightToDeadlock() {
        BattleSetup setup = setupOf("Deadlock", units::id);
        rescaleUnits(setup, Sizing::OneSize, 20);
        must(typeOverHd(setup, UnitIx(3), 4));
        setup.houseRules.edit<UnitRules>().breakPoint = 1;
        setup.forces.heroes[0].arrives = 2;
        // The South's foot cannot reach riders, who will never rally.
        for (BattleUnit& unit : setup.forces.units) {
            if (unit.side == FirstSide)
                unit.creature = {.kind = UnitKind::Cavalry, .hd = Decimal::whole(5), .morale = 2};
        }
        setup.sides[FirstSide].general.reset();
        begin(setup);
        for (const UnitIx riders : {UnitIx(0), UnitIx(1)})
            act(action::SetUnit{riders, 1, UnitCondition::Disarray});
        while (battle().phase() != UnitPhase::Deadlock) {
            if (battle().phase() == UnitPhase::ArmyMorale)
                roll(UnitRoll::ArmyMorale, 2);
            else
                play(Reach::Turn);
        }
        act(action::FightOn{});
        act(action::Appoint{HeroIx(1)});
        act(action::Declare{{Fate::Withdrew, Fate::Held}, "Rain"});
        must(m_document->play(m_battle, [](Battle& battle) {
            battle.undo();
            return Status();
        }));
    }

    void carryOn(Campaign& campaign) {
        must(reorder(campaign, {must(addTroop(campaign, m_north, {"Scouts", 5})), m_spears}));
        must(planBattle(campaign, setupOf("Planned", tokens::id), 90));
        const BattleId told = must(planBattle(campaign, setupOf("Told", tokens::id), 40));
        must(applyResult(campaign, proposeResult(campaign, told, {Fate::Held, Fate::Routed})));
        must(reinforce(campaign, {m_spears, 15, 41, "From the hills"}));
        must(desert(campaign, {m_spears, 3, 42}));
        must(promote(campaign, {m_spears, 10, 43}, "Veterans"));
        const ArmyId scouts = must(splitArmy(campaign, m_north, "Scouts", {{m_spears, 20}}, {}, 44));
        must(mergeArmies(campaign, m_north, scouts, 45));
        must(setArms(campaign, m_north, Arms{Tincture::Red, Division::Bend, Tincture::Black, Charge::Wolf},
                     "a picture"));
        must(setPortrait(campaign, campaign.heroes().begin()->id, "a portrait"));
        BattleRecord retold = *campaign.find(told);
        retold.tale = RewrittenTale{"As it was.", "As they heard it.", "0123456789abcdef"};
        retold.acceptedFlags = {{m_spears, 3}, {.hero = campaign.heroes().begin()->id, .status = HeroStatus::Captured}};
        campaign.put(retold);
        must(advanceTo(campaign, 50));
    }

    std::unique_ptr<Document> m_document = Document::inMemory();
    ArmyId m_north;
    ArmyId m_south;
    TroopId m_spears;
    PlaceId m_ford;
    BattleId m_battle;
};

} // namespace warledger::test
