#include "core/view/SituationView.h"
#include "tests/support/WarSupport.h"
#include "tests/ui/support/Desk.h"

#include <QComboBox>
#include <QDialog>
#include <QLabel>

using namespace warledger;
using namespace warledger::test;

class NameUsageTest : public QObject {
    Q_OBJECT

private slots:
    void theGmSaysHowAnArmyIsNamed() {
        Campaign war;
        const ArmyId army = musterArmy(war, "Gueux de mer", {"60 Pikemen"});
        war.put(March{{}, army, 1, war.put(Place{.name = "Brill"})});
        Desk desk(war);
        const auto told = [&desk] { return happeningsOf(desk.campaign(), Audience::Gm, 1).back().text; };
        QCOMPARE(told(), "Gueux de mer stood at Brill.");
        desk.workspace().showSection(Section::Armies);
        inDialog([&] { desk.trigger("armyNameUsage"); },
                 [](QDialog* form) {
                     find<QComboBox>(form, "article")->setCurrentText("les");
                     typeInto(find(form, "shortForm"), "the Beggars");
                     find<QComboBox>(form, "number")->setCurrentIndex(2);
                     QCOMPARE(find<QLabel>(form, "example")->text(),
                              "Les Gueux de mer are on the march. Word has come of the Beggars.");
                     form->accept();
                 });
        must(desk.document().undo());
        QCOMPARE(told(), "Gueux de mer stood at Brill.");
        must(desk.document().redo());
        desk.restart();
        QCOMPARE(told(), "Les Gueux de mer stood at Brill.");
    }
};

QTEST_MAIN(NameUsageTest)
#include "NameUsageTest.moc"
