#include "core/battle/Outcome.h"
#include "core/campaign/Aftermath.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/NameForms.h"
#include "core/campaign/Places.h"
#include "core/campaign/Rosters.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Sieges.h"
#include "core/view/CampaignView.h"
#include "core/view/Words.h"
#include "core/view/knowledge/Knowledge.h"
#include "core/view/tale/Cast.h"
#include "core/view/tale/Phrases.h"
#include "core/view/tale/Rewriting.h"
#include "core/view/tale/TaleFacts.h"
#include "tests/core/report/Skirmishes.h"
#include "tests/core/report/TaleClaims.h"
#include "tests/support/BattleSupport.h"
#include "tests/support/WarSupport.h"

#include <QJsonArray>

using namespace warledger;
using namespace warledger::test;

namespace {

using namespace taleTruth;
constexpr quint32 battlesOfEachSystem = 120;

/// Whether the text gives the side's loss as a share, and rightly.
bool tellsShare(const QString& text, const SideView& side) {
    static const QRegularExpression told(
        "(nearly |more than )?(a fifth|a quarter|a third|half|two thirds|three quarters)( of)? (its|their) number");
    static const QHash<QString, double> shares{{"a fifth", 0.2}, {"a quarter", 0.25},   {"a third", 0.333},
                                               {"half", 0.5},    {"two thirds", 0.667}, {"three quarters", 0.75}};
    const QRegularExpressionMatch match = told.match(text);
    const double ratio = static_cast<double>(side.casualties.value) / static_cast<double>(side.headcount.value) /
                         shares.value(match.captured(2), 9);
    return std::abs(ratio - 1) < 0.1 && (match.captured(1) != "nearly " || ratio < 1) &&
           (match.captured(1) != "more than " || ratio > 1);
}

bool isTrue(const TaleSentence& said, const Battle& battle, const BattleView& view) {
    const auto tells = [&said](const QString& words) { return said.text.contains(words, Qt::CaseInsensitive); };
    const auto tellsNumber = [&tells](Headcount count) {
        return tells(tale::roundedWords(count)) || tells(tale::asFew(tale::roundedWords(count)));
    };
    const auto surprised = [&battle](Side by) {
        return std::ranges::any_of(battle.entries(), [by](const Entry* entry) {
            return has<event::Surprised>(*entry, [by](const auto& fact) { return fact.side != by; });
        });
    };
    const SideView& side = view.sides[said.side];
    // Beasts are counted apart from the soldiers, or else all are fighters. The opening leaves out latecomers.
    const auto soldiersIn = [&](Headcount TroopView::* figure) {
        Headcount soldiers = figure == &TroopView::lost ? side.casualties : side.headcount;
        for (const TroopView& line : side.troops) {
            const auto isIt = [&line](const BattleTroop& troop) { return troop.name == line.name; };
            if ((said.topic == Topic::Force && std::ranges::none_of(battle.setup().forces.troops, isIt)) ||
                (line.name.contains(QRegularExpression("^(Troll|Ogres|Harpies)$")) && !tells("fighter")))
                soldiers.value -= (line.*figure).value;
        }
        return soldiers;
    };
    switch (said.topic) {
    case Topic::Moment:
        return std::ranges::all_of(said.moments, [&](const Moment& moment) { return happened(battle, moment); });
    case Topic::Force:
        return soldiersIn(&TroopView::count).value < 2 || tellsNumber(soldiersIn(&TroopView::count)) ||
               tells("much the same number");
    case Topic::Party:
        return std::ranges::all_of(said.heroes, [&](HeroIx hero) {
            return battle.forces().heroes[hero].stats.pc && battle.forces().heroes[hero].side == said.side;
        });
    case Topic::Meeting: {
        const auto& options = battle.setup().sides[foeOf(said.side)].options;
        const auto is = [&](rated::Circumstance which) {
            return rated::has(options.get<rated::RatedSide>().circumstances, which);
        };
        const TokenSide ground = battle.system() == tokens::id ? options.get<TokenSide>()
                                                               : TokenSide{is(rated::Circumstance::Stronghold),
                                                                           is(rated::Circumstance::Homeland)};
        return tells(view.sides[FirstSide].name) && tells(view.sides[SecondSide].name) &&
               (options.get<UnitSide>().walls || !tells("walls")) &&
               (ground.obstacle || !(tells("defences") || tells("strong position"))) &&
               (ground.homes || !tells("homes")) && (surprised(said.side) || !(tells("surprise") || tells("warning")));
    }
    case Topic::Night:
        return std::ranges::any_of(battle.setup().sides,
                                   [](const BattleSide& each) { return each.options.get<UnitSide>().night; });
    case Topic::Surprise: return surprised(said.side);
    case Topic::Defeat: return view.winner == foeOf(said.side);
    case Topic::Tide: return battle.system() != rated::id; // its words are claims
    case Topic::Ending:
        return view.winner ? view.winner == said.side && tells(side.name) : tells("nobody") || tells("before either");
    case Topic::Fell:
        return std::ranges::all_of(said.heroes, [&](HeroIx hero) {
            return everFell(battle, hero) && battle.forces().heroes[hero].side == said.side;
        });
    case Topic::Cost:
        return soldiersIn(&TroopView::lost).value < 2 || side.left.value == 0 ||
               tells(tale::roundedWords(soldiersIn(&TroopView::lost))) || (!view.winner && tells("fighter")) ||
               tellsShare(said.text, side);
    default: return false; // it would take a campaign
    }
}

/// Empty if every hero who is said to fall is accounted for, and every PC is named.
QString forgottenHeroIn(const Battle& battle, const BattleView& view) {
    for (const SideView& side : view.sides) {
        for (const HeroView& hero : side.heroes) {
            bool isToldFallen = false;
            bool isLeftLying = false;
            for (const TaleSentence& said : view.tale.sentences) {
                isToldFallen =
                    isToldFallen || (said.topic == Topic::Fell && std::ranges::count(said.heroes, hero.index) > 0);
                for (const Moment& moment : said.moments) {
                    if (std::ranges::count(moment.fallen(), hero.index) > 0) {
                        isToldFallen = true;
                        isLeftLying = std::ranges::count(moment.risen, hero.index) == 0;
                    }
                }
            }
            const bool isNamed =
                view.tale.paragraphs.join(' ').contains(hero.name, Qt::CaseInsensitive) || side.troops.empty();
            if ((isLeftLying && !hero.down) ||
                (hero.pc && (!isNamed || (everFell(battle, hero.index) && !isToldFallen))))
                return hero.name;
        }
    }
    return {};
}

/// Empty if each hero's side is said where the hero is first named, and no hero opens two sentences running.
QString strangerIn(const BattleView& view) {
    static const QRegularExpression role("the (attackers|defenders)|to hold them off",
                                         QRegularExpression::CaseInsensitiveOption);
    const std::vector<TaleSentence>& all = view.tale.sentences;
    for (const SideView& side : view.sides) {
        for (const HeroView& hero : side.heroes) {
            const auto names = [](const TaleSentence& said, const QString& name) {
                return !name.isEmpty() && said.text.contains(name, Qt::CaseInsensitive);
            };
            const auto first =
                std::ranges::find_if(all, [&](const TaleSentence& said) { return names(said, hero.name); });
            if (first != all.end() && !names(*first, side.name) && !names(*first, side.name.shortForm()) &&
                !first->text.contains(role) &&

                first->topic != Topic::Party)
                return first->text;
            const auto opens = [&](const TaleSentence& said) { return said.text.startsWith(hero.name + ' '); };
            const auto twice = std::ranges::adjacent_find(all, [&](const TaleSentence& one, const TaleSentence& next) {
                return one.topic == Topic::Moment && next.topic == Topic::Moment && opens(one) && opens(next);
            });
            if (twice != all.end())
                return twice->text + ' ' + (twice + 1)->text;
        }
    }
    return {};
}

/// Empty if the tale keeps every rule.
QString faultIn(const Battle& battle, const BattleView& view) {
    static const QRegularExpression gameTerms(
        R"(\b(tokens?|HD|hp|hit points?|dice|die|roll(s|ed)?|initiative|rounds?|morale|bonus|modifier|units?|GM|PCs?|mission)\b|\d|[{}|%])",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression gendered(R"(\b(he|she|him|her|his|hers|himself|herself|man|men|woman)\b)",
                                             QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression slips(
        R"(\b[Tt]he ([Tt]he|an?|Les|al-\w+)\b|[a-z,;] The |  | [,.]|,[,.]|^[^A-ZÅ]|[^.]$|\bnone (to|against|lost)\b)"
        R"(|troops lost|as many|came later|\btheir\b[^,]*\bits homes)");
    static const QRegularExpression disagreement(
        R"((?<!of the )(?<!of )\b(Marchers|goblins|tribes|defenders|attackers|raiders|Les Gueux de mer) (was|\w+ its)\b)"
        R"(|(^|, )([Tt]he )?(Court|Guard|Lonely Wood) were\b|\b[Tt]hey was\b|\b[Ii]t were\b)");
    const QString whole = view.tale.paragraphs.join(' ');
    if (whole.count(' ') >= limits::mostTaleWords || (whole.count(' ') < 39 && view.audience == Audience::Gm))
        return "it is too long or too short: " + whole;
    for (const QRegularExpression& banned : {gameTerms, gendered, disagreement}) {
        if (const auto match = banned.match(whole + ' ' + view.tale.brief); match.hasMatch())
            return "it says " + match.captured();
    }
    if (view.audience == Audience::Players && (whole + view.tale.brief).contains("Zz"))
        return "it tells a secret";
    const Record truth(battle, view);
    QStringList sentences;
    for (const TaleSentence& said : view.tale.sentences) {
        if (sentences.contains(said.text) || said.text.contains(slips) || !isTrue(said, battle, view))
            return "wrong or repeated: " + said.text;
        if (const QString claim = falseClaimIn(said, truth); !claim.isEmpty())
            return fill("nothing bears out “%1”: %2", claim, said.text);
        sentences << said.text;
    }
    if (sentences.join(' ') != whole ||
        std::ranges::count(view.tale.sentences, Topic::Ending, &TaleSentence::topic) != 1)
        return "its sentences are not its text, or it has no ending";
    if (const QString hero = forgottenHeroIn(battle, view); !hero.isEmpty())
        return "it forgets " + hero + ": " + whole;
    if (const QString sentence = strangerIn(view); !sentence.isEmpty())
        return "it brings in a hero badly: " + sentence;
    static const QRegularExpression leansOnTheCourse("^But |\\. But |And yet|With that|rose again");
    if (view.tale.brief.contains(leansOnTheCourse) ||
        view.tale.brief.contains("decided the battle") != view.tale.brief.contains("a bid by"))
        return "its brief does not stand alone: " + view.tale.brief;
    for (const RoundView& round : view.rounds) {
        static const QRegularExpression midSentence("[a-z,;] The |^the |\\. the ");
        if (const QString story = round.story.join(' '); story.contains(midSentence))
            return "its log misplaces an article: " + story;
    }
    return {};
}

/// Two armies who meet at Otter Ford as often as they are asked to.
struct Feud {
    std::unique_ptr<Document> document;
    ArmyId ours;
    ArmyId theirs;
    HeroId leif;
    HeroId jon;
    PlaceId ford;

    Feud() {
        Campaign war;
        ours = musterArmy(war, "Marchers", {"7000 Pikemen"});
        theirs = musterArmy(war, "Elk tribe", {"7000 Raiders"});
        leif = must(addHero(war, {.army = ours, .name = "Leif", .stats = {.maxHp = 900, .pc = true}, .general = true}));
        jon = must(addHero(war, {.army = ours, .name = "Jon", .stats = {.maxHp = 900, .pc = true}}));
        must(addHero(war,
                     {.army = theirs, .name = "Zzmaster", .stats = {.maxHp = 900}, .general = true, .hidden = true}));
        ford = war.put(Place{.name = "Otter Ford"});
        document = Document::inMemory(war);
    }
    const Campaign& campaign() const { return document->campaign(); }
    void change(const Document::Edit& edit) const { must(document->change("Change", edit)); }

    BattleId fight(HeroId general = {}) const {
        const Day day = campaign().today() + 3;
        change([this](Campaign& war) -> Status {
            for (const ArmyId army : {ours, theirs})
                WL_TRY(reinforce(war, {war.troops().of(army).front()->id,
                                       7010 - rosterOn(war, army, war.today()).headcount + war.today(), war.today()}));
            return {};
        });
        BattleSetup setup = newSetup(campaign(), "The ford", tokens::id, {std::vector{theirs}, {ours}}, day);
        setup.seed = static_cast<quint64>(day);
        setup.houseRules.edit<TokenRules>().maxRounds = 2;
        for (HeroIx hero; hero < setup.forces.heroes.size(); ++hero) {
            if (setup.forces.heroes[hero].origin == general)
                setup.sides[SecondSide].general = hero;
        }
        const BattleId id = must(fightBattle(*document, setup, day));
        BattleRecord record = *campaign().find(id);
        record.place = ford;
        must(document->put("Place", record));
        return id;
    }
    Tale tale(BattleId id, Audience audience = Audience::Gm) const {
        return viewOf(campaign(), id, must(document->battle(id)), audience).tale;
    }
    QString on(BattleId id, Topic topic, Audience audience = Audience::Gm) const {
        const Tale told = tale(id, audience);
        const auto found = std::ranges::find(told.sentences, topic, &TaleSentence::topic);
        return found == told.sentences.end() ? QString() : found->text;
    }
    void settle(BattleId id, HeroFate fateOfLeif) const {
        const Battle battle = must(document->battle(id));
        change([&](Campaign& war) -> Status {
            WL_TRY(reopenBattle(war, id));
            Aftermath aftermath = proposeAftermath(war, id, battle);
            aftermath.heroes[heroNamed(battle, "Leif")].fate = fateOfLeif;
            return applyAftermath(war, aftermath, battle);
        });
    }
};

} // namespace

class TaleTest : public QObject {
    Q_OBJECT

private slots:
    void everyTaleKeepsTheRules() {
        QSet<int> plotsTold;
        QStringList faults;
        for (const System system : {tokens::id, units::id, rated::id}) {
            for (quint32 seed = 1; seed <= battlesOfEachSystem; ++seed) {
                const Battle battle = Skirmishes(seed).fight(system);
                const BattleView view = viewOf(battle, seed % 3 == 0 ? Audience::Players : Audience::Gm);
                if (const QString fault = faultIn(battle, view); !fault.isEmpty())
                    faults << fill("%1, seed %2: %3", system->names.key, seed, fault);
                plotsTold << static_cast<int>(view.tale.plot);
                if (seed <= static_cast<quint32>(qEnvironmentVariableIntValue("WARLEDGER_SHOW_TALES")))
                    qInfo().noquote() << view.tale.paragraphs.join('\n') + '\n';
            }
        }
        QVERIFY2(faults.isEmpty(), qUtf8Printable(faults.mid(0, 12).join('\n')));
        QVERIFY(plotsTold.size() >= static_cast<int>(Plot::Draw));
    }

    void aVictoryThatNearlyRuinsTheWinnerIsANearThing() {
        TaleFacts facts{.standings = {{1, 1, {0.2, 0.1}}, {2, 2, {0.6, 0.7}}}};
        for (const Side side : bothSides)
            facts.sides[side] = {.name = Name(NameKind::Force, side == FirstSide ? "Dale" : "Horde"),
                                 .count = {60},
                                 .lost = {30},
                                 .fate = side == FirstSide ? Fate::Held : Fate::Routed};
        QCOMPARE(tell(facts).plot, Plot::NearThing);
        VERIFY_CONTAINS(tell(facts).paragraphs.join(' '), "badly mauled");
        facts.standings.back().suffered[FirstSide] = 0.3;
        QCOMPARE(tell(facts).plot, Plot::Reversal);
        facts.standings.front().suffered = {1.0 / 17, 0};
        QCOMPARE(tell(facts).plot, Plot::Plain);
    }

    void anEarlyBlowIsNoRally() {
        TaleFacts facts{.standings = {{1, 1, {0.1, 0.1}}}};
        for (int round = 2; round <= 6; ++round)
            facts.standings.push_back({static_cast<std::size_t>(round), round, {0.25, 0.2 + 0.1 * round}});
        for (const Side side : bothSides) {
            facts.sides[side] = {.name = Name(NameKind::Force, side == FirstSide ? "Dale" : "Sparta"),
                                 .fate = side == FirstSide ? Fate::Held : Fate::Routed};
            facts.heroes.push_back(
                {HeroIx(facts.heroes.size()), Name(NameKind::Hero, side == FirstSide ? "Leif" : "Gorm"), side, true});
        }
        facts.moments = {{.kind = Moment::Kind::DuelWon,
                          .side = SecondSide,
                          .who = HeroIx(1),
                          .whom = HeroIx(0),
                          .entry = 1,
                          .round = 1}};
        VERIFY_CONTAINS(tell(facts).paragraphs.join(' '), "held on for a long while. Early on, Gorm");
    }

    void eachSideHasItsOwnDead() {
        TaleFacts facts;
        for (const Side side : bothSides) {
            facts.sides[side] = {.name = Name(NameKind::Force, side == FirstSide ? "Dale" : "Sparta"),
                                 .fate = side == FirstSide ? Fate::Held : Fate::Routed};
            facts.heroes.push_back({.index = HeroIx(facts.heroes.size()),
                                    .name = Name(NameKind::Hero, side == FirstSide ? "Leif" : "Gorm"),
                                    .side = side,
                                    .fate = HeroFate::Dead});
        }
        const QString told = tell(facts).brief;
        VERIFY_CONTAINS(told, "Leif died fighting for Dale");
        VERIFY_CONTAINS(told, "Gorm died fighting for Sparta");
    }

    void severalHeroesTakeAPluralVerb() {
        for (int day = 0; day < 20; ++day) {
            TaleFacts facts{.context = {.date = toText(day)}};
            facts.sides = {{{.name = Name(NameKind::Force, "Dale")},
                            {.name = Name(NameKind::Force, "Sparta"), .fate = Fate::Routed}}};
            for (const char* name : {"Leif", "Jon"}) {
                const HeroIx hero(facts.heroes.size());
                facts.heroes.push_back(
                    {hero, Name(NameKind::Hero, name), FirstSide, true, true, true, true, HeroFate::Lives});
                facts.moments.push_back({.kind = Moment::Kind::Fall, .who = hero, .whoName = facts.heroes.back().name});
            }
            VERIFY_CONTAINS(tell(facts).sentences.back().text, "Leif and Jon were");
        }
    }

    void namesAreSaidSoThatTheEarFollows() {
        const auto hero = [](const char* name) { return Name(NameKind::Hero, name); };
        QCOMPARE(tale::spokenList({hero("Mbeki"), hero("Orc warlord"), hero("Fen")}).inSentence(),
                 "Mbeki, Fen and the Orc warlord");
        QCOMPARE(tale::spokenList({hero("The Widow"), hero("Orc warlord"), hero("Fen")}).inSentence(),
                 "the Widow, the Orc warlord and Fen");
        const auto before = [](const char* place) { return tale::prepositionFor(Name(NameKind::Place, place)); };
        QCOMPARE(before("the north road"), "on");
        QCOMPARE(before("Howling Moors"), "on");
        QCOMPARE(before("Vale of the Long Road"), "in");
        QCOMPARE(before("Cambridge"), "at");
    }

    void aTaleReadsTheSameWhenItsBattleIsReopened() {
        for (const System system : systems()) {
            const Battle battle = Skirmishes(1).fight(system);
            const Battle resumed = must(Battle::resume(battle.setup(), battle.steps(), battle.cursor()));
            QCOMPARE(viewOf(resumed, Audience::Gm, 1000).tale.paragraphs, viewOf(battle, Audience::Gm).tale.paragraphs);
        }
    }

    void tenBattlesInARowDoNotSoundAlike() {
        const Feud feud;
        QStringList sentences;
        QSet<QString> openings;
        for (int battle = 0; battle < 10; ++battle) {
            const Tale tale = feud.tale(feud.fight());
            openings << tale.sentences.front().text;
            for (const TaleSentence& said : tale.sentences)
                sentences << said.text;
        }
        QVERIFY2(openings.size() >= 4, qPrintable(toText(openings.size())));
        const qsizetype all = sentences.size();
        QVERIFY2(sentences.removeDuplicates() * 5 < all * 2,
                 qPrintable(fill("%1 of %2 differ", sentences.size(), all)));
    }

    void numbersAreRoundedAndHaveTheirNouns() {
        QCOMPARE(tale::soldiersText({1}), "a single soldier");
        QCOMPARE(tale::soldiersText({99}), "ninety-nine soldiers");
        QCOMPARE(tale::soldiersText({1243}, "Pikemen"), "over twelve hundred Pikemen");
        QCOMPARE(tale::soldiersText({6'840}), "nearly seven thousand soldiers");
        QCOMPARE(tale::soldiersText(Headcount::of(6, true)), "a handful of soldiers");
        QCOMPARE(tale::roundedWords({2'517}), "about " + inWords(2'500));
        for (Count count = 101; count < 30'000; count += 1 + count / 50) {
            const QString figure = tale::roundedWords({count}).remove(QRegularExpression("^(about|nearly|over) "));
            bool isNear = false;
            for (Count round = (count * 9 / 100 + 1) * 10; !isNear && round * 10 <= count * 11; round += 10)
                isNear = inWords(round) == figure;
            QVERIFY2(isNear, qUtf8Printable(fill("%1 is told as %2", count, figure)));
        }
        QCOMPARE(inWords(65), "sixty-five");
        QCOMPARE(inWords(102), "a hundred and two");
        QCOMPARE(inWords(1500), "fifteen hundred");
        QCOMPARE(inWords(2500), "twenty-five hundred");
        QCOMPARE(inWords(21'340), "twenty-one thousand three hundred and forty");
    }

    void itUsesWhatTheCampaignKnows() {
        const Feud feud;
        const BattleId first = feud.fight();
        VERIFY_CONTAINS(feud.tale(first).sentences.front().text, "Otter Ford");
        QCOMPARE(feud.on(first, Topic::Rematch), "");
        const BattleId second = feud.fight(feud.jon);
        VERIFY_CONTAINS(feud.on(second, Topic::Rematch), "on this same ground");
        VERIFY_CONTAINS(feud.on(second, Topic::FirstCommand), "Jon");
        const BattleId third = feud.fight(feud.jon);
        QCOMPARE(feud.on(third, Topic::FirstCommand), "");

        feud.change([&](Campaign& war) -> Status {
            const Siege siege{.place = feud.ford,
                              .day = war.find(third)->day - 2,
                              .besieger = must(factionNamed(war, "Elk tribe")),
                              .defender = must(factionNamed(war, "Marchers"))};
            must(putSiege(war, siege));
            BattleRecord hidden = *war.find(first);
            hidden.hidden = true;
            war.put(hidden);
            return {};
        });
        VERIFY_CONTAINS(feud.on(third, Topic::Siege), "two days");
        QVERIFY(!feud.on(second, Topic::Rematch).isEmpty());
        QCOMPARE(feud.on(second, Topic::Rematch, Audience::Players), "");
        feud.settle(third, HeroFate::Captured);
        VERIFY_CONTAINS(feud.on(third, Topic::Captured), "Leif");
    }

    void itQuotesThePublicNoteOnThePlace() {
        const Feud feud;
        feud.change([&](Campaign& war) {
            war.put(JournalNote{{}, 1, feud.ford, "The Elk tribe has crossed the river.\nAsk Jon about boats."});
            war.put(JournalNote{{}, 1, feud.ford, "The ferryman is a spy.", true});
            return Status();
        });
        QCOMPARE(feud.on(feud.fight(), Topic::Note),
                 "Word had come before the battle: “The Elk tribe has crossed the river.”");
        QCOMPARE(feud.on(feud.fight(), Topic::Note), "");
        feud.change([&](Campaign& war) {
            war.put(JournalNote{{}, war.today() + 1, feud.ford, "The harvest is in."});
            return Status();
        });
        QCOMPARE(feud.on(feud.fight(), Topic::Note), "");
    }

    void eachEditionNamesThingsAsTheGmSaid() {
        const Feud feud;
        const BattleId id = feud.fight();
        feud.change([](Campaign& war) {
            setNameUsage(war, NameKind::Place, "Otter Ford", {"the old"});
            setNameUsage(war, NameKind::Force, "Elk tribe", {"yon", "the folk of Zzmaster", true});
            setNameUsage(war, NameKind::Hero, "Zzmaster", {"the"});
            return Status();
        });
        VERIFY_CONTAINS(feud.tale(id).paragraphs.join(' '), "he folk of Zzmaster");
        const QString told = feud.tale(id, Audience::Players).paragraphs.join(' ');
        VERIFY_CONTAINS(told, "at the old Otter Ford");
        QVERIFY2(!told.contains("folk of"), qUtf8Printable(told));
        const Knowledge known = knowledgeOf(feud.campaign(), Audience::Players);
        QCOMPARE(known.campaign().nameOf(feud.theirs).usage(), (NameUsage{"yon", {}, true}));
        QCOMPARE(known.campaign().table<NameForm>().size(), 2);
    }

    void aBattleKnownByItsResultHasATale() {
        const Feud feud;
        BattleId id;
        feud.change([&](Campaign& war) {
            id = must(
                planBattle(war, newSetup(war, "Hearsay", tokens::id, {std::vector{feud.theirs}, {feud.ours}}, 1), 1));
            return applyResult(war, proposeResult(war, id, {Fate::Routed, Fate::Held}));
        });
        const QString told = BattleViewer(feud.campaign(), Audience::Players).tale(id, nullptr).paragraphs.join(' ');
        QVERIFY2(!told.contains("Zz"), qUtf8Printable(told));
        VERIFY_CONTAINS(told, "seven thousand");
    }

    void theGmsWordsAreKeptAndFlagged() {
        const Feud feud;
        const BattleId id = feud.fight();
        const Battle battle = must(feud.document->battle(id));
        const QStringList told = feud.tale(id, Audience::Players).paragraphs;
        feud.change([&](Campaign& war) { return rewriteTale(war, id, &battle, "Zzmaster came.\n\n\nLeif ran.", {}); });
        QCOMPARE(feud.tale(id).paragraphs, QStringList({"Zzmaster came.", "Leif ran."}));
        QVERIFY(!feud.tale(id).outdated);
        QCOMPARE(feud.tale(id, Audience::Players).paragraphs, told);

        feud.change([&](Campaign& war) { return rewriteTale(war, id, &battle, "Mine.", "Zzmaster came."); });
        QCOMPARE(feud.tale(id, Audience::Players).paragraphs, QStringList{"[unknown] came."});
        feud.settle(id, HeroFate::Lives);
        QVERIFY(!feud.tale(id).outdated);
        feud.settle(id, HeroFate::Dead);
        QVERIFY(feud.tale(id).outdated && !feud.tale(id, Audience::Players).outdated);
        QCOMPARE(feud.tale(id).paragraphs, QStringList{"Mine."});
        feud.change([&](Campaign& war) { return rewriteTale(war, id, &battle, " ", {}); });
        VERIFY_CONTAINS(feud.on(id, Topic::Died), "Leif");
    }

    void playGivesTheTale() {
        const QJsonArray tale = runCli({"play", dataPath("lonely-wood.json"), "--json"}).json().value("tale").toArray();
        QCOMPARE(tale, QJsonArray::fromStringList(
                           viewOf(must(battleFrom(readObject("lonely-wood.json"))), Audience::Gm).tale.paragraphs));
        VERIFY_CONTAINS(tale.first().toString(), "sixty Warriors and Veterans");
        VERIFY_CONTAINS(tale.last().toString(), "he Bear and Wolf tribes");
    }
};

QTEST_MAIN(TaleTest)
#include "TaleTest.moc"
