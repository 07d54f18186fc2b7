// What the players may not know makes no difference to what they get.

#include "core/base/Text.h"
#include "core/battle/AutoPlay.h"
#include "core/battle/Muster.h"
#include "core/battle/RuleSystem.h"
#include "core/campaign/Aftermath.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Heroes.h"
#include "core/campaign/Pictures.h"
#include "core/campaign/Places.h"
#include "core/campaign/Rosters.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Factions.h"
#include "core/report/Compose.h"
#include "core/report/Markup.h"
#include "core/view/Censor.h"
#include "core/view/ForPlayers.h"
#include "core/view/MapView.h"
#include "tests/support/Support.h"
#include "tests/support/Systems.h"
#include "tests/support/WarSupport.h"

#include <QBuffer>
#include <QRandomGenerator>

using namespace warledger;
using namespace warledger::test;

static_assert(!std::is_constructible_v<PlayersBattle, BattleView> && !std::is_default_constructible_v<PlayersBattle>);
static_assert(!std::is_constructible_v<ForPlayers<CampaignView>, CampaignView> &&
              !std::is_constructible_v<ForPlayers<MapView>, MapView>);
static_assert(!std::is_assignable_v<decltype(*std::declval<PlayersBattle&>()), BattleView>);

namespace {

/// A war whose open part comes from one seed, and whose secrets come from another.
class TwinWar {
public:
    TwinWar(quint32 openSeed, quint32 secretSeed) : m_open(openSeed), m_secret(secretSeed) {
        Campaign war;
        muster(war);
        document = Document::inMemory(war);
        for (const System system : systems()) {
            // A battle may have left nobody for the next.
            must(document->change("Recruit", [this](Campaign& campaign) -> Status {
                for (const ArmyId army : {ours, theirs})
                    WL_TRY(recruit(campaign, {campaign.troops().of(army).front()->id, 500, campaign.today()}, {}));
                return {};
            }));
            // The enemy's statistics decide a unit battle's dice, so there they differ too and the dice are forced.
            BattleSetup setup =
                setupOf(system, m_open.bounded(2) == 0 ? std::vector{theirs, ghosts} : std::vector{theirs});
            battles.push_back(fight(setup, system == units::id));
        }
        must(document->change("Plot", [this](Campaign& campaign) { return plot(campaign); }));
    }

    std::unique_ptr<Document> document;
    ArmyId ours;
    ArmyId theirs;
    ArmyId ghosts;
    std::vector<BattleId> battles;

private:
    /// Of two words, so that a note can write it in several ways.
    QString secretName() {
        QString name = "Zz'";
        for (int letters = m_secret.bounded(3, 12); letters > 0; --letters)
            name += QChar('a' + m_secret.bounded(26));
        return name + " the " + QChar('A' + m_secret.bounded(26)) + "ix";
    }
    QString mangled(QString name) {
        const QStringList spaces{" ", "  ", "\n", QString(QChar::Nbsp), "-"};
        return name.replace(' ', spaces[m_secret.bounded(5)]).replace('\'', m_secret.bounded(2) == 0 ? "’" : "'");
    }
    QByteArray secretPicture() {
        QImage image(8, 8, QImage::Format_RGB32);
        image.fill(m_secret.generate());
        QBuffer buffer;
        image.save(&buffer, "PNG");
        return buffer.data();
    }
    template <class Key, class Edit>
    static void edit(Campaign& campaign, Key id, const Edit& change) {
        auto row = *campaign.find(id);
        change(row);
        campaign.put(row);
    }

    void muster(Campaign& war) {
        const auto some = [this](const QString& name) { return fill("%1 %2", m_open.bounded(900, 1500), name); };
        ours = musterArmy(war, "Marchers", {some("Pikemen"), some("Bowmen")});
        theirs = musterArmy(war, "Reaver host", {some("Reavers"), some("Wraiths")});
        ghosts = musterArmy(war, secretName(), {some("Knights")});
        m_reserve = musterArmy(war, secretName(), {fill("%1 Lurkers", m_secret.bounded(50, 5000))});
        m_farOff = musterArmy(war, "Hill clans", {fill("%1 Hillfolk", m_secret.bounded(860, 940))});
        for (const ArmyId army : {ghosts, m_reserve}) {
            edit(war, army, [this](Army& row) {
                row.hidden = true;

                row.arms = Arms{.charge = static_cast<Charge>(m_secret.bounded(10))};
                row.picture = secretPicture();
            });
            must(setFaction(war, army, secretName(), always));
            edit(war, war.troops().of(army).front()->id, [this](Troop& troop) { troop.name = secretName(); });
        }
        edit(war, m_farOff, [this](Army& army) {
            army.roughStrength = true;
            army.morale = m_secret.bounded(5, 12);
        });
        edit(war, theirs, [this](Army& army) {
            army.roughStrength = m_open.bounded(2) == 0;
            army.notes = secretName();
            army.arms = Arms{.charge = Charge::Wolf};
        });
        edit(war, lineNamed(war, theirs, "Wraiths"), [this](Troop& troop) {
            troop.hidden = true;
            troop.name = secretName();
        });
        const HeroStats stats{.attack = 4, .maxHp = 400, .fighterLevel = 5};
        must(addHero(war, {.army = ours,
                           .name = "Åsa",
                           .stats = {.attack = 4, .maxHp = 400, .pc = true},
                           .general = true,
                           .notes = secretName()}));
        must(addHero(war, {.army = theirs, .name = "Gorm", .stats = stats}));
        m_master =
            must(addHero(war, {.army = theirs, .name = secretName(), .stats = stats, .general = true, .hidden = true}));
        must(setPortrait(war, m_master, secretPicture()));
        must(addHero(war, {.army = m_reserve, .name = secretName(), .stats = {.attack = m_secret.bounded(9)}}));
        must(setMap(war, mapBytes()));
        m_ford = war.put(Place{.name = "Fordham", .onMap = true, .x = 0.3, .y = 0.3});
        m_lair = war.put(
            Place{.name = secretName(), .onMap = true, .x = m_secret.generateDouble(), .y = 0.7, .hidden = true});
        must(moveArmy(war, ours, m_ford, 1));
        must(moveArmy(war, m_reserve, m_secret.bounded(2) == 0 ? m_ford : m_lair, 1));
    }

    static QByteArray mapBytes() {
        QImage image(60, 40, QImage::Format_RGB32);
        image.fill(Qt::white);
        QBuffer buffer;
        image.save(&buffer, "PNG");
        return buffer.data();
    }

    BattleSetup setupOf(System system, const std::vector<ArmyId>& foes) {
        const Campaign& war = document->campaign();
        BattleSetup setup =
            newSetup(war, fill("Clash %1", battles.size()), system, {std::vector{ours}, foes}, war.today() + 3);
        setup.seed = m_open.generate();
        setup.notes = secretName();
        setup.houseRules.edit<TokenRules>().maxRounds = setup.houseRules.edit<UnitRules>().maxRounds = 2;
        for (BattleUnit& unit : setup.forces.units) {
            if (unit.side == SecondSide) {
                unit.creature.ac = m_secret.bounded(11, 18);
                unit.creature.attack = m_secret.bounded(5);
                unit.creature.morale = m_secret.bounded(9, 12);
            }
        }
        return setup;
    }

    Status playForced(Battle& battle) {
        while (!battle.progress().ending) {
            Battle ahead = battle;
            WL_TRY(autoPlay(ahead, Reach::Turn));
            const Entry& next = *ahead.entries()[battle.entries().size()];
            const bool sure = next.awaited && next.awaited->test != Test::Table;
            WL_TRY(
                battle.act(sure ? action::Roll{next.awaited->key, m_open.bounded(2) == 0 ? next.awaited->dice.lowest()
                                                                                         : next.awaited->dice.highest()}
                                : next.action));
        }
        return {};
    }

    BattleId fight(const BattleSetup& setup, bool forced) {
        const Campaign& war = document->campaign();
        const QString rumour =
            fill("They say %1 is near %2.", mangled(war.nameOf(m_master)), mangled(war.nameOf(m_lair)));
        const BattleId id = must(document->make(
            "Plan", [&](Campaign& campaign) { return planBattle(campaign, setup, campaign.today() + 3, m_ford); }));
        must(document->change("Begin", [id](Campaign& campaign) { return beginBattle(campaign, id); }));
        must(document->play(id, [&](Battle& battle) -> Status {
            WL_TRY(battle.act({action::Note{secretName(), true}, action::Note{rumour, false}}));
            if (forced)
                WL_TRY(playForced(battle));
            return autoPlay(battle, Reach::Battle);
        }));
        const Battle battle = must(document->battle(id));
        must(document->change("Apply", [&](Campaign& campaign) {
            return applyAftermath(campaign, proposeAftermath(campaign, id, battle), battle);
        }));
        return id;
    }

    Status plot(Campaign& war) {
        war.put(JournalNote{.day = 2, .text = fill("Nobody has seen %1.", mangled(war.nameOf(m_reserve)))});
        for (int notes = m_secret.bounded(4); notes > 0; --notes) {
            war.put(JournalNote{.day = m_secret.bounded(1, 6), .text = secretName(), .secret = true});
            war.put(JournalNote{.day = war.today() + m_secret.bounded(1, 60), .text = secretName()});
            WL_TRY(planBattle(war,
                              newSetup(war, secretName(), tokens::id, {std::vector{ours}, {m_reserve}}, war.today()),
                              war.today() + notes));
        }
        edit(war, lineNamed(war, theirs, "Reavers"),
             [this](Troop& troop) { troop.stats.ac = m_secret.bounded(10, 20); });
        edit(war, battles.front(),
             [this](BattleRecord& battle) { battle.tale = RewrittenTale{secretName(), {}, secretName()}; });
        return {};
    }

    QRandomGenerator m_open;
    QRandomGenerator m_secret;
    ArmyId m_reserve;
    ArmyId m_farOff;
    HeroId m_master;
    PlaceId m_ford;
    PlaceId m_lair;
};

/// Every report as a web page, pictures and all, and then all that each battle says at each of its entries.
QStringList outputsOf(const TwinWar& war, Audience audience) {
    std::vector<ReportOrder> orders{
        {.kind = ReportKind::Chronicle, .rolls = true}, {ReportKind::Previously}, {ReportKind::Situation}};
    for (const ArmyId army : {war.ours, war.theirs})
        orders.push_back({.kind = ReportKind::Muster, .army = army});
    for (const BattleId battle : war.battles) {
        for (const ReportKind kind : {ReportKind::Battle, ReportKind::Cards, ReportKind::Worksheet})
            orders.push_back({.kind = kind, .battle = battle});
    }
    QStringList lines;
    for (ReportOrder order : orders) {
        order.audience = audience;
        lines << must(htmlOf(must(compose(*war.document, order)))).split('\n');
    }
    const BattleViewer viewer(war.document->campaign(), audience);
    for (const BattleId id : war.battles) {
        const Battle battle = must(war.document->battle(id));
        for (std::size_t count = 1; count <= battle.entries().size(); ++count) {
            const BattleView view = viewer(id, battle.upTo(count), battle.entries()[count - 1]->round);
            for (const RollPrompt& prompt : view.prompts)
                lines << QStringList{prompt.who, prompt.what, prompt.dice, prompt.needed}.join(" | ");
            for (const LogLine& line : view.latest(3))
                lines << line.text + line.sum;
        }
    }
    return lines;
}

} // namespace

class SecretsTest : public QObject {
    Q_OBJECT

private slots:
    void warsThatDifferOnlyInSecretsLookTheSame() {
        for (quint32 seed = 1; seed <= 6; ++seed) {
            const QStringList one = outputsOf(TwinWar(seed, 2 * seed), Audience::Players);
            const QStringList other = outputsOf(TwinWar(seed, 2 * seed + 1), Audience::Players);
            for (qsizetype line = 0; line < std::max(one.size(), other.size()); ++line)
                QVERIFY2(one.value(line) == other.value(line),
                         qUtf8Printable(
                             fill("seed %1:\n%2\n%3", seed, one.value(line).left(300), other.value(line).left(300))));
            VERIFY_CONTAINS(one.join('\n'), "They say [unknown] is near [unknown].");
            QVERIFY(!one.filter("| Attack on ").isEmpty());
        }
    }

    void theTwinsDoDifferForTheGm() {
        const auto situationOf = [](const TwinWar& war) {
            return must(htmlOf(must(compose(*war.document, {ReportKind::Situation}))));
        };
        QVERIFY(situationOf(TwinWar(1, 2)) != situationOf(TwinWar(1, 3)));
    }

    void aNameIsFoundHoweverItIsWritten() {
        Censor censor;
        censor.hideName("Åsa d'Or");
        for (const QString& written : QStringList{"Åsa  d'Or", "Åsa\nd'Or", "Åsa\r\n d'Or", "Åsa\u00a0d'Or", "Åsa d’Or",
                                                  "ÅSA-D`OR", "A\u030asa d'Or", "Å\u200bsa d'O\u00adr", "Åsa ｄ'Ｏｒ"})
            QCOMPARE(censor("Beware  " + written + "’s hand.\n"), "Beware  [unknown]’s hand.\n");
        QCOMPARE(censor("Åsalind d'Orsay"), "Åsalind d'Orsay");
    }

    void roughFiguresAddUpAndAreWords() {
        static const QRegularExpression digit(R"(\d)");
        QRandomGenerator random(7);
        for (int tried = 0; tried < 5000; ++tried) {
            std::vector<Toll> lines;
            for (int count = random.bounded(1, 4); count > 0; --count) {
                const int fought = random.bounded(1, random.bounded(2) == 0 ? 40 : 30'000);
                const int lost = random.bounded(fought + 1);
                const Toll& toll = lines.emplace_back(Toll::of(fought, lost, count == 1 || random.bounded(2) == 0));
                QVERIFY((toll.lost.value == 0) == (lost == 0) && (toll.left.value == 0) == (lost == fought));
            }
            for (const Toll& toll : {lines.back(), Toll::sum(lines)}) {
                QCOMPARE(toll.lost.value + toll.left.value, toll.fought.value);
                for (const Headcount& figure : {toll.fought, toll.lost, toll.left})
                    QVERIFY2(figure.value == 0 || !figure.text().contains(digit),
                             qPrintable(fill("%1 of %2", figure.text(), toll.fought.text())));
            }
        }
        const Toll toll = Toll::of(110, 18, true);
        QCOMPARE(QStringList({toll.fought.text(), toll.lost.text(), toll.left.text()}),
                 QStringList({"about a hundred", "about twenty", "about eighty"}));
    }

    void anExactArmyStaysExactBesideARoughAlly() {
        Campaign war;
        const ArmyId exact = musterArmy(war, "Marchers", {"637 Pikemen"});
        Army rough = *war.find(musterArmy(war, "Hill clans", {"937 Hillfolk"}));
        rough.roughStrength = true;
        war.put(rough);
        const ArmyId foe = musterArmy(war, "Reavers", {"1500 Reavers"});
        const auto document = Document::inMemory(war);
        BattleSetup setup = newSetup(war, "Clash", tokens::id, {std::vector{exact, rough.id}, {foe}}, 1);
        setup.seed = 5;
        const BattleId id = must(fightBattle(*document, setup, 1));
        const SideView side =
            viewOf(document->campaign(), id, must(document->battle(id)), Audience::Players).sides[FirstSide];
        QCOMPARE(side.troops[0].count.text(), "637");
        QCOMPARE(side.troops[1].count.text(), "about nine hundred");
        QCOMPARE(side.headcount.text(), "about fifteen hundred");
    }
};

QTEST_MAIN(SecretsTest)
#include "SecretsTest.moc"
