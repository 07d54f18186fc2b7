// The aftermath is a stored fact, and everything that tells of a battle reads it.

#include "core/base/Text.h"
#include "core/campaign/Corrections.h"
#include "core/campaign/Decisions.h"
#include "core/campaign/Flags.h"
#include "core/campaign/War.h"
#include "core/example/Example.h"
#include "core/exchange/battlefile/BattleFile.h"
#include "core/report/Compose.h"
#include "core/report/Markup.h"
#include "tests/core/storage/Scratch.h"

#include <rapidcheck.h>

using namespace warledger;
using namespace warledger::test;

namespace {

HeroAftermath& heroIn(Aftermath& aftermath, const QString& name) {
    return aftermath.heroes.at(static_cast<std::size_t>(
        std::ranges::find(aftermath.heroes, name, [](const HeroAftermath& one) { return one.hero.name; }) -
        aftermath.heroes.begin()));
}

/// One battle of a campaign, to be decided and decided again.
struct Field {
    Field(const Campaign& campaign, const QString& name)
        : document(Document::inMemory(campaign)), id(battleNamed(campaign, name)) {}

    const Campaign& campaign() const { return document->campaign(); }
    Battle battle() const { return must(document->battle(id)); }
    Aftermath proposed() const { return proposeAftermath(campaign(), id, battle()); }
    void reopen() const {
        must(document->change("Reopen", [this](Campaign& war) { return reopenBattle(war, id); }));
    }
    void apply(const Aftermath& aftermath) const {
        must(document->change("Apply", [&](Campaign& war) { return applyAftermath(war, aftermath, battle()); }));
    }
    /// In place of all its dice.
    void endWith(const Action& ending) const {
        must(document->play(id, [&](Battle& fought) -> Status {
            fought.seek(1);
            WL_TRY(fought.act(ending));
            return autoPlay(fought, Reach::Battle);
        }));
    }
    /// The words of a report, and those in its pictures.
    QString report(ReportOrder order) const {
        order.battle = id;
        const Markdown markdown = must(markdownOf(must(compose(*document, order)), "pictures"));
        QString words = QString(markdown.text).remove('\\');
        for (const auto& picture : markdown.pictures)
            words += QString::fromUtf8(picture.second);
        return words;
    }

    std::unique_ptr<Document> document;
    BattleId id;
};

/// The published battle, over but not applied. The village has lost 37.
Field lonelyWood() {
    Campaign campaign;
    const BattleId id = must(recordBattle(campaign, must(loadBattleFile(dataPath("lonely-wood.json"))), false));
    return {campaign, campaign.nameOf(id)};
}

TroopIx militiaIn(const Aftermath& aftermath) {
    return TroopIx(static_cast<std::size_t>(
        std::ranges::find(aftermath.troops, "Militia", [](const TroopAftermath& line) { return line.troop.name; }) -
        aftermath.troops.begin()));
}

} // namespace

class AftermathTest : public QObject {
    Q_OBJECT

    Campaign m_example;

private slots:
    void initTestCase() { m_example = must(exampleCampaign()); }

    void sharesAreSpreadOverTheSide() {
        const std::vector<Losses> small = divideLosses(std::vector<Count>(6, 1), {.wounded = {50}});
        QCOMPARE(std::ranges::count(small, Losses{.wounded = 1}), 3);
        QVERIFY((divideLosses({1, 3, 2}, {.wounded = {30}}) == std::vector<Losses>{{1}, {2, 1}, {2}}));

        QVERIFY(rc::check([] {
            const auto upTo = [](int most) { return *rc::gen::resize(100, rc::gen::inRange(0, most + 1)); };
            RecoveryRules rules{{upTo(100)}};
            rules.captured.percent = upTo(100 - rules.wounded.percent);
            const int rest = 100 - rules.wounded.percent - rules.captured.percent;
            rules.scattered.percent = upTo(1) == 0 ? rest : upTo(rest);
            const auto casualties = *rc::gen::container<std::vector<Count>>(rc::gen::inRange<Count>(0, 12));
            const std::vector<Losses> lines = divideLosses(casualties, rules);
            Losses sum;
            for (std::size_t line = 0; line < lines.size(); ++line) {
                RC_ASSERT(lines[line].total() == casualties[line] && lines[line].dead >= 0);
                RC_ASSERT(lines[line].wounded >= casualties[line] * rules.wounded.percent / 100);
                sum += lines[line];
            }
            RC_ASSERT(sum == divideLosses(sum.total(), rules));
        }));
    }

    void lossesTypedLineByLineAreSpreadToo() {
        Aftermath aftermath{.troops = std::vector<TroopAftermath>(6, {{.count = 2}})};
        for (TroopIx troop; troop < aftermath.troops.size(); ++troop)
            setLost(aftermath, troop, 1, {.wounded = {50}});
        QCOMPARE(lossesOf(aftermath, FirstSide), (Losses{3, 3}));
    }

    void everyReportTellsWhatTheGmDecided() {
        const Field field = lonelyWood();
        Aftermath aftermath = field.proposed();
        QCOMPARE(lossesOf(aftermath, SecondSide).total(), 37);
        setLost(aftermath, militiaIn(aftermath), 20, {});
        heroIn(aftermath, "Leif").fate = HeroFate::Dead;
        heroIn(aftermath, "Jon").fate = HeroFate::Captured;
        heroIn(aftermath, "Kiernan").fate = HeroFate::Fled;
        heroIn(aftermath, "Sister Maren").after.hp = 3;
        heroIn(aftermath, "Sister Maren").fate = HeroFate::Lives;
        must(field.document->change("Draft", [&](Campaign& war) { return keepDraft(war, aftermath); }));
        VERIFY_CONTAINS(field.report({.kind = ReportKind::Battle}), "34 casualties out of 65");
        QVERIFY(!field.report({.kind = ReportKind::Battle, .audience = Audience::Players}).contains("Leif dead"));

        field.apply(field.proposed());
        QCOMPARE(field.campaign().find(field.id)->sides[SecondSide].casualties, 34);
        for (const Audience audience : {Audience::Gm, Audience::Players}) {
            for (const ReportKind kind : {ReportKind::Battle, ReportKind::Chronicle}) {
                const QString words = field.report({.kind = kind, .audience = audience, .rolls = true});
                for (const QString told : {"34 casualties out of 65", "34 lost", "Leif dead", "Jon captured",
                                           "Kiernan fled", "Sister Maren 3 of"})
                    VERIFY_CONTAINS(words, told);
                QVERIFY(!words.contains("37 lost") && !words.contains("37 casualties"));
            }
        }
        VERIFY_CONTAINS(field.report({.kind = ReportKind::Battle}), "The GM made it 34.");
        for (const QString career : {"was killed.", "was taken captive.", "Kiernan fled."})
            VERIFY_CONTAINS(field.report({.kind = ReportKind::Chronicle}), career);
        QCOMPARE(audit(must(field.document->withLogs())).errors, QStringList());
    }

    void aUnitBattlesStacksAddUpToTheCorrectedLines() {
        const Field field(m_example, "Barrow Field");
        for (const Count share : {0, 1, 3}) {
            Aftermath aftermath = appliedAftermath(field.campaign(), field.id, field.battle().forces());
            for (TroopAftermath& line : aftermath.troops)
                line.losses = {.dead = line.troop.count * share / 3};
            const Battle battle = field.battle();
            const Outcome outcome = outcomeOf(battle, aftermath);
            PerSide<Count> sums{};
            for (UnitIx unit; unit < battle.forces().units.size(); ++unit) {
                QVERIFY(outcome.unitCasualties[unit] >= 0 &&
                        outcome.unitCasualties[unit] <= battle.forces().units[unit].count());
                sums[battle.forces().units[unit].side] += outcome.unitCasualties[unit];
            }
            QVERIFY(sums == outcome.totalCasualties);
        }
    }

    void reopeningAndApplyingAgainChangesNothing() {
        const Field field(m_example, "Otter Ford");
        field.reopen();
        Aftermath edited = field.proposed();
        QCOMPARE(heroIn(edited, "Grim Half-hand").fate, HeroFate::Dead);
        edited.troops[0].losses = {2, 1, 4, 0};
        edited.sides[FirstSide].returns = {.wounded = 3};
        heroIn(edited, "Jon").after.hp = 1;
        field.apply(edited);
        const TroopId raiders = edited.troops[0].troop.origin;
        must(field.document->change("Ransom", [&](Campaign& war) {
            Settings settings = war.settings();
            settings.recovery = {};
            war.put(settings);
            return bringBack(war, {raiders, 3, 8, "Ransomed"}, TroopChange::Released);
        }));
        const auto before = Campaign(field.campaign());

        field.reopen();
        QCOMPARE(field.proposed().lapsed, QStringList());
        field.apply(field.proposed());
        for (const Troop& troop : before.troops()) {
            for (Day day = 1; day <= before.today(); ++day)
                QCOMPARE(countOn(field.campaign(), troop.id, day), countOn(before, troop.id, day));
        }
        for (const Hero& hero : before.heroes())
            QVERIFY(conditionOf(field.campaign(), hero.id, 6) == conditionOf(before, hero.id, 6));

        field.reopen();
        field.endWith(action::Declare{{Fate::Withdrew, Fate::Held}});
        Aftermath other = field.proposed();
        const QString lapsed = other.lapsed.join('\n');
        VERIFY_CONTAINS(lapsed, "you had “2 dead, 1 wounded, 4 captured”, but the battle now costs them 0");
        VERIFY_CONTAINS(lapsed, "Grim Half-hand: you had “dead”, but they no longer fall.");
        VERIFY_CONTAINS(lapsed, "3 released on");
        QCOMPARE(heroIn(other, "Grim Half-hand").fate, HeroFate::Lives);
        QCOMPARE(other.sides[FirstSide].returns.wounded, 3);
        QCOMPARE(lossesOf(other, FirstSide).total(), 0);
    }

    void aResultWithoutDiceKeepsItsFiguresToo() {
        const Field field(m_example, "The fall of Greywatch");
        const Aftermath was = appliedAftermath(m_example, field.id, m_example.find(field.id)->draft->forces);
        field.reopen();
        const Aftermath now =
            proposeResult(field.campaign(), field.id, storedFates(field.campaign(), field.id).value());
        QVERIFY(lossesOf(was, SecondSide).total() > 0);
        QVERIFY(now.troops == was.troops && now.sides == was.sides);
        must(field.document->change("Delete", [&](Campaign& war) { return deleteBattle(war, field.id); }));
        QVERIFY(!field.campaign().aftermaths().find(field.id));
    }

    void aHeroWhoFightsOnAfterDeathIsFlagged() {
        const Field field(m_example, "Otter Ford");
        QVERIFY(flagsIn(m_example).empty());
        field.reopen();
        Aftermath aftermath = field.proposed();
        heroIn(aftermath, "Leif").fate = HeroFate::Dead;
        const Consequences told = must(
            preview(field.campaign(), [&](Campaign& war) { return applyAftermath(war, aftermath, field.battle()); }));
        const QString flag = "Leif fought here, but had been dead since Otter Ford.";
        QCOMPARE(told.warnings,
                 (QStringList{"Barrow Field will be flagged. " + flag, "Tarn Keep will be flagged. " + flag}));
        field.apply(aftermath);
        QCOMPARE(audit(field.campaign()).warnings,
                 (QStringList{"Barrow Field is flagged. " + flag, "Tarn Keep is flagged. " + flag}));

        // Deciding the later battle again does not raise him.
        const Field later(must(field.document->withLogs()), "Barrow Field");
        later.reopen();
        later.apply(later.proposed());
        QCOMPARE(flagsOf(later.campaign(), later.id), QStringList{flag});
    }

    void aSideDeclaredDestroyedHasLostEverybody() {
        const Field field = lonelyWood();
        field.endWith(action::Declare{{Fate::Destroyed, Fate::Held}});
        const Aftermath aftermath = field.proposed();
        QCOMPARE(lossesOf(aftermath, FirstSide).total(), field.battle().forces().headcount(FirstSide));
        QCOMPARE(lossesOf(aftermath, SecondSide).total(), 0);
        const QString all = toText(field.battle().forces().headcount(FirstSide));
        VERIFY_CONTAINS(field.report({.kind = ReportKind::Battle}), all + " casualties out of " + all);

        const Aftermath told = proposeResult(m_example, lonelyWoodIn(m_example), {Fate::Held, Fate::Destroyed});
        QCOMPARE(lossesOf(told, SecondSide).total(), 65);
    }

    void theFirstFormatGetsTheTruthFromItsLedgers() {
        const Campaign old = must(restoreCampaign(readData("formats/v1-example.json")));
        QCOMPARE(old.aftermaths().size(), std::ranges::count_if(old.battles(), &BattleRecord::isDecided));
        const Field field(old, "Otter Ford");
        VERIFY_CONTAINS(field.report({.kind = ReportKind::Battle}), "Grim Half-hand dead");
        field.reopen();
        Aftermath again = field.proposed();
        QCOMPARE(heroIn(again, "Grim Half-hand").fate, HeroFate::Dead);
        field.apply(again);
        for (const Troop& troop : old.troops()) {
            for (Day day = 1; day <= old.today(); ++day)
                QCOMPARE(countOn(field.campaign(), troop.id, day), countOn(old, troop.id, day));
        }

        // There the GM set free those who had surrendered, and had Leif captured.
        const Field units(must(restoreCampaign(readData("formats/v1.json"))), "Units");
        units.reopen();
        Aftermath edited = units.proposed();
        QCOMPARE(heroIn(edited, "Leif").fate, HeroFate::Captured);
        QCOMPARE(heroIn(edited, "Hrolf").fate, HeroFate::Lives);
        QVERIFY(!survivorsAreCaptive(edited, SecondSide));
    }

    void anAftermathThatDisagreesWithTheLedgersIsFound() {
        const BattleId id = battleNamed(m_example, "Otter Ford");
        const std::vector<std::function<void(Decisions&)>> edits{
            [](Decisions& stored) { ++stored.troops[0].losses.wounded; },
            [](Decisions& stored) { stored.heroes[0].fate = HeroFate::Fled; },
            [](Decisions& stored) { stored.sides[FirstSide].fate = Fate::Surrendered; }};
        for (const auto& edit : edits) {
            Campaign campaign = m_example;
            Decisions stored = decisionsFor(campaign, id).value();
            edit(stored);
            putDecisions(campaign, id, stored);
            VERIFY_CONTAINS(audit(campaign).errors.join('\n'), "Otter Ford: Its aftermath and the ledgers differ");
        }
        Campaign campaign = m_example;
        campaign.put(AftermathRecord{id, {R"({"troops": 3})"}});
        VERIFY_CONTAINS(audit(campaign).errors.join('\n'), "Its aftermath is damaged");
        VERIFY_CONTAINS(Field(campaign, "Otter Ford").report({.kind = ReportKind::Battle}), "Grim Half-hand dead");
    }
};

QTEST_MAIN(AftermathTest)
#include "AftermathTest.moc"
