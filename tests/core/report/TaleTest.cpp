#include "core/battle/Outcome.h"
#include "core/campaign/Aftermath.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/Places.h"
#include "core/campaign/Rosters.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Sieges.h"
#include "core/view/CampaignView.h"
#include "core/view/Words.h"
#include "core/view/tale/Names.h"
#include "core/view/tale/Rewriting.h"
#include "core/view/tale/TaleFacts.h"
#include "tests/core/report/Skirmishes.h"
#include "tests/support/BattleSupport.h"
#include "tests/support/WarSupport.h"

#include <QJsonArray>

using namespace warledger;
using namespace warledger::test;

namespace {

using Topic = TaleSentence::Topic;
constexpr quint32 battlesOfEachSystem = 150;

template <class Fact, class Test>
bool has(const Entry& entry, const Test& test) {
    return std::ranges::any_of(entry.events,
                               [&](const Event& event) { return event.is<Fact>() && test(*event.as<Fact>()); });
}

bool fellIn(const Entry& entry, HeroIx hero) {
    const auto atNoHp = [hero](const auto& fact) { return fact.hero == hero && fact.hp == 0; };
    return has<event::HpChanged>(entry, atNoHp) || has<event::HeroHurt>(entry, atNoHp) ||
           has<event::DuelSettled>(entry, [hero](const auto& duel) {
               return duel.result == DuelResult::Fought &&
                      ((duel.hero == hero && duel.hp[0] == 0) || (duel.foe == hero && duel.hp[1] == 0));
           });
}

bool everFell(const Battle& battle, HeroIx hero) {
    return std::ranges::any_of(battle.entries(), [hero](const Entry* entry) { return fellIn(*entry, hero); });
}

/// Whether the entry that a moment cites holds the event that it tells of. Whoever is hidden may be anybody.
bool happened(const Battle& battle, const Moment& moment) {
    using enum Moment::Kind;
    const Entry& entry = *battle.entries().at(moment.entry);
    const auto is = [](const Actor& told, const Actor& real) { return told == Actor() || told == real; };
    const auto duelled = [&](DuelResult result, bool whoFell, bool whomFell) {
        return has<event::DuelSettled>(entry, [&](const auto& duel) {
            const auto fits = [&](HeroIx who, HeroIx whom, int whoHp, int whomHp) {
                return is(moment.who, who) && is(moment.whom, whom) && (whoHp == 0) == whoFell &&
                       (whomHp == 0) == whomFell;
            };
            return duel.result == result &&
                   (fits(duel.hero, duel.foe, duel.hp[0], duel.hp[1]) ||
                    (moment.kind == Moment::Kind::DuelWon && fits(duel.foe, duel.hero, duel.hp[1], duel.hp[0])));
        });
    };
    const auto became = [&](UnitCondition condition) {
        return has<event::ConditionChanged>(
                   entry, [&](const auto& fact) { return moment.whom == fact.unit && fact.condition == condition; }) &&
               (!moment.who.unit || std::ranges::any_of(battle.entries(), [&](const Entry* blow) {
                   return blow->round == entry.round && has<event::UnitAttacked>(*blow, [&](const auto& fact) {
                              return fact.hit && moment.who == fact.unit && moment.whom == fact.target;
                          });
               }));
    };
    const auto commander = [&](CommanderStatus status) {
        return has<event::CommanderChanged>(
            entry, [&](const auto& fact) { return fact.side == moment.side && fact.status == status; });
    };
    switch (moment.kind) {
    case Deed:
        return has<event::DeedDone>(entry, [&](const auto& done) {
            return moment.who == done.hero && moment.deed == warledger::Deed{done.bonus, done.deed};
        });
    case Shot:
        return has<event::ShotTaken>(entry, [&](const auto& shot) {
            return is(moment.who, shot.hero) && is(moment.whom, shot.general) && shot.damage > 0;
        });
    case DuelWon: return duelled(DuelResult::Fought, false, true);
    case DuelDrawn: return duelled(DuelResult::Fought, false, false);
    case DuelFatal: return duelled(DuelResult::Fought, true, true);
    case DuelRefused: return duelled(DuelResult::Refused, false, false);
    case Fall: return moment.who.hero ? fellIn(entry, *moment.who.hero) : commander(CommanderStatus::Fallen);
    case Left: return commander(CommanderStatus::Left);
    case Spell: return entry.action.is<action::Cast>() && is(moment.whom, entry.action.as<action::Cast>()->target);
    case Drove: return became(UnitCondition::Routed);
    case Slew: return became(UnitCondition::Wiped);
    case Rallied:
        return has<event::RallyTried>(entry, [&](const auto& fact) { return fact.passed && moment.who == fact.unit; });
    case Stood:
        return has<event::MoraleChecked>(
                   entry,
                   [&](const auto& fact) { return fact.side == moment.side && fact.verdict == Verdict::Holds; }) ||
               has<event::ArmyChecked>(entry,
                                       [&](const auto& fact) { return fact.side == moment.side && fact.passed; });
    case FellBack:
    case CalledOff:
        return has<event::WithdrawalBegan>(entry, [&](const auto& fact) {
            return fact.side == moment.side && fact.ordered == (moment.kind == Moment::Kind::CalledOff);
        });
    case Arrival:
        return entry.action.is<action::Reinforce>() &&
               entry.action.as<action::Reinforce>()->forces.troops.front().side == moment.side;
    case TaskDone: return unitState(battle)->mission == MissionStatus::Won;
    case TaskFailed: return unitState(battle)->mission == MissionStatus::Lost;
    case BattleConsequences:
        return has<event::MercyShown>(entry, [&](const auto& mercy) { return mercy.shown && mercy.by == moment.side; });
    default:
        return has<event::ExploitsDone>(
                   entry, [&](const auto& done) { return done.side == moment.side && !done.exploits.empty(); }) ||
               has<event::MarginRead>(entry, [&](const auto& read) { return read.winner == moment.side; }) ||
               entry.find<event::TacticsMet>() || entry.find<event::TotalsTied>() ||
               (moment.kind == Setting &&
                !battle.setup().sides[moment.side].options.get<rated::RatedSide>().circumstances.empty());
    }
}

/// Who had suffered less by the end of a round, worked out from the battle's state and not from the tale's own sums.
std::optional<Side> aheadAfter(const Battle& whole, int round) {
    const auto later =
        std::ranges::find_if(whole.entries(), [round](const Entry* entry) { return entry->round > round; });
    const Battle battle = whole.upTo(static_cast<std::size_t>(later - whole.entries().begin()));
    PerSide<double> suffered{};
    PerSide<double> of{};
    if (const tokens::State* state = tokenState(battle)) {
        for (const Side side : bothSides) {
            suffered[side] = state->sides[side].tokensLost();
            of[side] = state->sides[side].startTokens;
        }
    } else {
        for (const units::UnitState& unit : unitState(battle)->units) {
            suffered[unit.side] += !unit.isOnField() ? 1
                                                     : 0.1 * std::min(unit.hits, 4) +
                                                           (unit.condition == UnitCondition::Disarray ? 0.2 : 0);
            ++of[unit.side];
        }
    }
    const double lead = suffered[SecondSide] / of[SecondSide] - suffered[FirstSide] / of[FirstSide];
    return std::abs(lead) < 0.0401 ? std::nullopt : std::optional(lead > 0 ? FirstSide : SecondSide);
}

bool isTrue(const TaleSentence& said, const Battle& battle, const BattleView& view) {
    const auto tells = [&said](const QString& words) { return said.text.contains(words, Qt::CaseInsensitive); };
    const SideView& side = view.sides[said.side];
    const auto arrives = [](const Entry* entry) { return entry->action.is<action::Reinforce>(); };
    // Arrivals change the measure between a round's blows and its end, and the players measure only what they see.
    const bool measurable = view.audience == Audience::Gm && std::ranges::none_of(battle.entries(), arrives);
    switch (said.topic) {
    case Topic::Moment:
        return happened(battle, *said.moment) &&
               (tells(said.moment->whoName) || said.moment->kind == Moment::Kind::Spell);
    case Topic::Numbers: return side.troops.empty() || tells(side.headcount.words());
    case Topic::Ground: {
        const auto& options = battle.setup().sides[said.side].options;
        const auto is = [&](rated::Circumstance which) {
            return rated::has(options.get<rated::RatedSide>().circumstances, which);
        };
        const TokenSide ground = battle.system() == tokens::id ? options.get<TokenSide>()
                                                               : TokenSide{is(rated::Circumstance::Stronghold),
                                                                           is(rated::Circumstance::Homeland)};
        return (tells("defences") || tells("shelter")) == ground.obstacle && tells("home") == ground.homes;
    }
    case Topic::Leaders: return !side.commander.isEmpty() && tells(side.commander);
    case Topic::Troops:
        return std::ranges::any_of(side.troops, [&](const TroopView& troop) { return tells(troop.name); });
    case Topic::Level: return !measurable || !aheadAfter(battle, said.round);
    case Topic::Ahead: return !measurable || aheadAfter(battle, said.round) == said.side;
    case Topic::Turn:
    case Topic::AllTheWay:
        return !measurable ||
               (aheadAfter(battle, said.round) == said.side && aheadAfter(battle, view.round) == said.side &&
                (said.round == 1 || aheadAfter(battle, said.round - 1) != said.side) && view.winner == said.side);
    case Topic::Brief: return view.round <= 2; // a second may have begun, without a blow
    case Topic::Long: return view.round >= 6;
    case Topic::Ending:
        return (!view.winner || view.winner == said.side) &&
               (view.ending == Ending::Nightfall ||
                !(tells("night came") || tells("the dark") || tells("light failed"))) &&
               (!tells("laid down arms") || std::ranges::count(battle.progress().fates, Fate::Surrendered) > 0) &&
               (!tells(" fled") || std::ranges::count(battle.progress().fates, Fate::Routed) > 0);
    case Topic::Fell:
        return std::ranges::all_of(said.heroes, [&](HeroIx hero) {
            return everFell(battle, hero) && tells(battle.forces().heroes[hero].name);
        });
    case Topic::NoneFell:
        return std::ranges::none_of(view.sides, [](const SideView& each) {
            return std::ranges::count(each.heroes, true, &HeroView::down) > 0;
        });
    case Topic::Cost: return side.casualties.value == 0 || side.left.value == 0 || tells(side.casualties.words());
    case Topic::Meeting: return tells(view.sides[FirstSide].name) && tells(view.sides[SecondSide].name);
    case Topic::Unrecorded: return true;
    default: return false; // it would take a campaign
    }
}

/// Empty if the tale keeps every rule.
QString faultIn(const Battle& battle, Audience audience) {
    static const QRegularExpression gameTerms(
        R"(\b(tokens?|HD|hp|hit points?|dice|die|roll(s|ed)?|initiative|rounds?|morale|bonus|modifier|units?|GM|PCs?|mission)\b|\d|[{}|%])",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression gendered(R"(\b(he|she|him|her|his|hers|himself|herself|man|men|woman)\b)",
                                             QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression slips(
        R"(\b[Tt]he [Tt]he\b|\b[Tt]he an? |  | [,.]|^[^A-ZÅ]|[^.]$|\bnone (to|against|lost)\b)");
    const BattleView view = viewOf(battle, audience);
    const QString whole = view.tale.paragraphs.join(' ');
    if (const qsizetype words = whole.count(' ') + 1; words < limits::fewestTaleWords || words > limits::mostTaleWords)
        return fill("%1 words", words);
    for (const QRegularExpression& banned : {gameTerms, gendered}) {
        if (const auto match = banned.match(whole); match.hasMatch())
            return "it says " + match.captured();
    }
    if (audience == Audience::Players && whole.contains("Zz"))
        return "it tells a secret";
    QStringList sentences;
    for (const TaleSentence& said : view.tale.sentences) {
        for (const SideView& side : view.sides) {
            if (said.text.contains(QRegularExpression(QRegularExpression::escape(side.name) + " (was|were)\\b")) &&
                !said.text.contains(" of "))
                return "it guesses at a side's number: " + said.text;
        }
        if (sentences.contains(said.text) || said.text.contains(slips) || !isTrue(said, battle, view))
            return "wrong or repeated: " + said.text;
        sentences << said.text;
    }
    if (sentences.join(' ') != whole)
        return "its sentences are not its text";
    for (const Topic needed : {Topic::Meeting, Topic::Ending, Topic::Cost}) {
        if (std::ranges::count(view.tale.sentences, needed, &TaleSentence::topic) == 0)
            return "it lacks its meeting, ending or cost";
    }
    for (HeroIx hero; hero < battle.forces().heroes.size(); ++hero) {
        const auto tellsFall = [hero](const TaleSentence& said) {
            using enum Moment::Kind;
            const Moment moment = said.moment.value_or(Moment());
            return std::ranges::count(said.heroes, hero) > 0 ||
                   (moment.who == hero && (moment.kind == Fall || moment.kind == DuelFatal)) ||
                   (moment.whom == hero && (moment.kind == DuelWon || moment.kind == DuelFatal));
        };
        if (battle.forces().heroes[hero].stats.pc && everFell(battle, hero) &&
            std::ranges::none_of(view.tale.sentences, tellsFall))
            return "it forgets the fall of " + battle.forces().heroes[hero].name;
    }
    const Battle resumed = must(Battle::resume(battle.setup(), battle.steps(), battle.cursor()));
    return viewOf(resumed, audience, 1000).tale.paragraphs == view.tale.paragraphs ? QString()
                                                                                   : "it reads differently again";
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
        QSet<int> kindsTold;
        QStringList faults;
        for (const System system : systems()) {
            for (quint32 seed = 1; seed <= battlesOfEachSystem; ++seed) {
                const Battle battle = Skirmishes(seed).fight(system);
                for (const Audience audience : {Audience::Gm, Audience::Players}) {
                    if (const QString fault = faultIn(battle, audience); !fault.isEmpty())
                        faults << fill("%1, seed %2: %3", system->names.key, seed, fault);
                }
                const Tale tale = viewOf(battle, Audience::Gm, 1000).tale;
                for (const TaleSentence& said : tale.sentences)
                    kindsTold << static_cast<int>(said.moment.value_or(Moment()).kind);
                if (seed <= static_cast<quint32>(qEnvironmentVariableIntValue("WARLEDGER_SHOW_TALES")))
                    qInfo().noquote() << tale.paragraphs.join('\n') + '\n';
            }
        }
        QVERIFY2(faults.isEmpty(), qUtf8Printable(faults.mid(0, 12).join('\n')));
        for (int kind = 0; kind <= static_cast<int>(Moment::Kind::BattleConsequences); ++kind)
            QVERIFY2(kindsTold.contains(kind), qPrintable(fill("no battle had a moment of kind %1", kind)));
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
        QVERIFY2(openings.size() >= 5, qPrintable(toText(openings.size())));
        const qsizetype all = sentences.size();
        QVERIFY2(sentences.removeDuplicates() * 5 < all * 2,
                 qPrintable(fill("%1 of %2 differ", sentences.size(), all)));
    }

    void namesFitASentence() {
        for (const auto& [typed, told] :
             QList<std::pair<QString, QString>>{{"Lonely Wood", "Lonely Wood"},
                                                {"Bear and Wolf tribes", "the Bear and Wolf tribes"},
                                                {"The Rime Court", "the Rime Court"},
                                                {"Harrowmere Guard", "the Harrowmere Guard"},
                                                {"Hrolf’s raiders", "Hrolf’s raiders"},
                                                {"Knights of the Vale", "the Knights of the Vale"},
                                                {"Cyprus", "Cyprus"},
                                                {"goblins", "the goblins"},
                                                {"Unknown force", "an unknown force"}})
            QCOMPARE(tale::sideName(typed), told);
        QCOMPARE(tale::heroName("Wolf shaman"), "the Wolf shaman");
        QCOMPARE(tale::heroName("Jon the bold"), "Jon the bold");
        QCOMPARE(tale::unitName("Troll"), "the Troll");
        QCOMPARE(tale::unitName("Archers 2"), "a company of the Archers");
        QCOMPARE(tale::unitName("Warriors (Elk tribe)"), "the Warriors of the Elk tribe");
        QCOMPARE(inWords(65), "sixty-five");
        QCOMPARE(inWords(102), "a hundred and two");
        QCOMPARE(inWords(1500), "fifteen hundred");
        QCOMPARE(inWords(21'340), "twenty-one thousand three hundred and forty");
    }

    void itUsesWhatTheCampaignKnows() {
        const Feud feud;
        const BattleId first = feud.fight();
        VERIFY_CONTAINS(feud.on(first, Topic::Meeting), "Otter Ford");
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

    void aBattleKnownByItsResultHasATale() {
        const Feud feud;
        BattleId id;
        feud.change([&](Campaign& war) {
            id = must(
                planBattle(war, newSetup(war, "Hearsay", tokens::id, {std::vector{feud.theirs}, {feud.ours}}, 1), 1));
            return applyResult(war, proposeResult(war, id, {Fate::Routed, Fate::Held}));
        });
        const QString told = BattleViewer(feud.campaign(), Audience::Players).tale(id, nullptr).paragraphs.join(' ');
        QVERIFY2(told.count(' ') >= limits::fewestTaleWords && !told.contains("Zz"), qUtf8Printable(told));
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
        VERIFY_CONTAINS(tale.first().toString(), "sixty-five");
    }
};

QTEST_MAIN(TaleTest)
#include "TaleTest.moc"
