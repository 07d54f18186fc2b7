// Paper that is used at the table: the rules sheets, the worksheets and the cards.

#include "core/base/Text.h"
#include "core/battle/RuleBook.h"
#include "core/battle/RuleSystem.h"
#include "core/example/Example.h"
#include "core/forecast/Forecast.h"
#include "core/report/Compose.h"
#include "core/report/Contents.h"
#include "core/report/Export.h"
#include "core/report/Markup.h"
#include "core/report/pages/Pages.h"
#include "tests/support/Support.h"
#include "tests/support/Systems.h"

#include <QJsonArray>
#include <QTemporaryDir>

using namespace warledger;
using namespace warledger::test;

namespace {

/// Without the list of the table's own house rules, and without the marks that say which those are.
QString sheetOf(System system, const HouseRules& rules) {
    return must(markdownOf(rulesReference(system, rules, Audience::Gm), "p"))
        .text.section("House rules at this table", 0, 0)
        .remove("**◆** ")
        .section(QRegularExpression("\n\n(#+ |\\*GM's edition\\*\n)$"), 0, 0);
}

using Variants = std::map<QString, QList<QJsonValue>>;

/// For each figure, switch and die in the value, by its path: the whole value with that one changed, in a few ways.
Variants variantsOf(const QJsonValue& value) {
    Variants variants;
    if (value.isDouble())
        variants[value.toDouble() == 0 ? "=0" : ""] = {value.toDouble() + 1, value.toDouble() - 1, value.toDouble() + 5,
                                                       value.toDouble() - 5};
    else if (value.isBool())
        variants[{}] = {!value.toBool()};
    else if (value.toString().contains(QRegularExpression(R"(^\d*d\d+$)")))
        variants[{}] = {"d12", "2d8"};
    const auto addWithin = [&](auto whole, const auto& key, const QString& name) {
        for (const auto& [path, parts] : variantsOf(whole[key])) {
            for (const QJsonValue& part : parts) {
                whole[key] = part;
                variants['.' + name + path] << whole;
            }
        }
    };
    for (qsizetype at = 0; at < value.toArray().size(); ++at)
        addWithin(value.toArray(), at, toText(at));
    for (const QString& key : value.toObject().keys())
        addWithin(value.toObject(), key, key);
    return variants;
}

} // namespace

class HandoutsTest : public QObject {
    Q_OBJECT

    const std::unique_ptr<Document> m_example = Document::inMemory(must(exampleCampaign()));

    BattleId battleNamed(const QString& name) const {
        return std::ranges::find(m_example->campaign().battles(), name, &BattleRecord::name)->id;
    }

private slots:
    /// The engine reads every term from the house rules. So a sheet lacks none if it changes with each of them.
    void noTermIsMissingFromARulesSheet() {
        QStringList missing;
        int tried = 0;
        for (const System system : {tokens::id, units::id, rated::id}) {
            HouseRules usual;
            // Recovery counts, and is printed, only where it is switched on.
            if (system == units::id)
                must(setHouseRule(usual, system, "unitRecovery", true));
            const QString published = sheetOf(system, usual);
            for (const RuleField& field : houseRuleList(system, usual)) {
                for (const auto& [path, values] : variantsOf(field.value)) {
                    HouseRules rules;
                    if (std::ranges::none_of(values, [&](const QJsonValue& value) {
                            return setHouseRule(rules = usual, system, field.key, value).has_value();
                        }))
                        continue;
                    ++tried;
                    if (sheetOf(system, rules) == published)
                        missing << enumKey(system) + '.' + field.key + path;
                }
            }
        }
        // These are no terms. The lowest band or margin has no lower end, a side that does not move has no distance,
        // and where both sides hold or withdraw there is no battle.
        static const QRegularExpression idle(R"(\.0\.from|\.distance=0|(\.(hold|withdraw)){2})");
        missing.removeIf([](const QString& term) { return term.contains(idle); });
        QVERIFY2(missing.isEmpty(), qUtf8Printable(missing.join(' ')));
        QVERIFY(tried > 200);
    }

    void aRulesSheetBreaksNoWord() {
        const QTemporaryDir folder;
        const auto wordsOf = [](const QString& text) {
            return text.split(QRegularExpression("[^A-Za-z]+"), Qt::SkipEmptyParts);
        };
        for (const System system : {tokens::id, units::id, rated::id}) {
            for (const Paper paper : {Paper::A4, Paper::Letter}) {
                const Report sheet = rulesReference(system, {}, Audience::Gm);
                const QStringList written = wordsOf(must(markdownOf(sheet, "p")).text + " Page of");
                must(savePdf(sheet, folder.filePath("rules.pdf"), paper));
                for (const QString& word : wordsOf(pdfText(folder.filePath("rules.pdf"))))
                    QVERIFY2(written.contains(word), qUtf8Printable(word));
            }
        }
    }

    void aWorksheetHasRoomForTheBattleAndFillsItsPage() {
        const BattleId field = battleNamed("Barrow Field");
        const Report sheet = must(compose(*m_example, {.kind = ReportKind::Worksheet, .battle = field}));
        std::size_t rounds = 0;
        pages::Strips strips;
        const pages::Room room{507 * pages::point, 750 * pages::point};
        for (const Block& part : sheet.blocks) {
            if (const auto* form = std::get_if<block::Table>(&part); form && form->form)
                rounds += form->columns.size() - 1;
            pages::append(strips, pages::stripsOf(part, room));
        }
        QVERIFY(static_cast<double>(rounds) >=
                forecast(must(m_example->battle(field)).upTo(1), {.runs = 500}).meanRounds());
        QVERIFY(pages::brokenAt(room.height, strips).front().height > 0.9 * room.height);
        VERIFY_CONTAINS(must(markdownOf(sheet, "p")).text, "| Ysolde the Grey (");

        const QString tokens =
            must(markdownOf(
                     must(compose(*m_example, {.kind = ReportKind::Worksheet, .battle = battleNamed("Lonely Wood")})),
                     "p"))
                .text;
        for (const char* part : {"Leif · General · PC", "| 2 | Strikes at the supporting troops | Swears vengeance |",
                                 "gives a duel this round"})
            VERIFY_CONTAINS(tokens, part);
    }

    void cardsAreOfOneHeight() {
        const block::Cards cards{
            {{.title = "A"}, {.title = "B"}, {.title = "C", .text = QString("Long. ").repeated(90), .boxes = 45}}};
        const pages::Strips rows = pages::cardStrips(cards, {507 * pages::point, 750 * pages::point});
        QCOMPARE(rows.size(), 2U);
        QCOMPARE(rows[0].height, rows[1].height);
    }
};

QTEST_MAIN(HandoutsTest)
#include "HandoutsTest.moc"
