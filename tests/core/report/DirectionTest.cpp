// Names in right-to-left scripts, among figures.

#include "core/view/SituationView.h"
#include "core/view/Words.h"
#include "tests/core/campaign/SmallWar.h"

#include <QTextLayout>

using namespace warledger;
using namespace warledger::test;

namespace {

const QString hebrew = "צבא הצפון";
const QString arabic = "جيش الشمال";

/// The parts, in the order in which Qt draws them from left to right.
QStringList asDrawn(const QString& text, QStringList parts) {
    QTextLayout layout(text);
    layout.beginLayout();
    const QTextLine line = layout.createLine();
    layout.endLayout();
    std::ranges::sort(parts, {},
                      [&](const QString& part) { return line.cursorToX(static_cast<int>(text.indexOf(part)) + 1); });
    return parts;
}

} // namespace

class DirectionTest : public QObject {
    Q_OBJECT

private slots:
    void figuresStayBesideTheirNames() {
        for (const QString& name : {hebrew, arabic, hebrew + " 77", QChar(0x202e) + QString("Elk")}) {
            const QStringList parts{name, "120", "45", "rations"};
            QVERIFY(asDrawn(name + " (120) · 45 rations", parts) != parts);
            QCOMPARE(asDrawn(dotted({fill("%1 (%2)", name, 120), "45 rations"}), parts), parts);
            QCOMPARE(asDrawn(fill("%1: %2 and 45 rations", fill("At %1", name), 120), parts), parts);
        }
        const QStringList troops{"12 ", hebrew, "34 ", arabic, "56 "};
        QCOMPARE(asDrawn(listed({"12 " + hebrew, "34 " + arabic, "56 orcs"}), troops), troops);
    }

    void whatFallsDueKeepsItsOrder() {
        SmallWar w;
        const ArmyId army = w.muster(hebrew, "Crown", "10 " + arabic, w.keep);
        must(reinforce(w.war, {w.lineOf(army), 25, 4}));
        const QStringList parts{hebrew, "25", arabic, "join"};
        QCOMPARE(asDrawn(dueBy(w.war).at(0).text, parts), parts);
    }

    void noMarkIsAddedWhereNoneIsNeeded() {
        QCOMPARE(fill("Battle of %1", hebrew), "Battle of " + hebrew);
        QCOMPARE(fill("%1 against %2", hebrew, arabic), hebrew + " against " + arabic);
        QCOMPARE(fill("%1 (%2)", "東軍 🐺", 12), "東軍 🐺 (12)");
        QCOMPARE(fillExactly("%1 %2", hebrew, 2), hebrew + " 2");
    }
};

QTEST_MAIN(DirectionTest)
#include "DirectionTest.moc"
