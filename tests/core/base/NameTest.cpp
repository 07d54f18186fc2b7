#include "core/base/Text.h"

#include <QTest>

using namespace warledger;

namespace {

/// Each case is "as typed|in a sentence|short form|s or p".
void verifyGuesses(NameKind kind, const QStringList& cases) {
    for (const QString& expected : cases) {
        const Name name(kind, expected.section('|', 0, 0));
        QCOMPARE(QStringList({name, name.inSentence(), name.shortForm(), name.isPlural() ? "p" : "s"}).join('|'),
                 expected);
    }
}

Name force(const QString& typed) {
    return {NameKind::Force, typed};
}

} // namespace

class NameTest : public QObject {
    Q_OBJECT

private slots:
    void forcesAreGuessedWithCare() {
        verifyGuesses(NameKind::Force, {"Lonely Wood|Lonely Wood||s",
                                        "Ten Towns|Ten Towns||s",
                                        "The Lake Towns|the Lake Towns||p",
                                        "Cyprus|Cyprus||s",
                                        "Flanders|Flanders||s",
                                        "Red Turbans|the Red Turbans||p",
                                        "The Unbroken|the Unbroken||p",
                                        "The Unquiet|the Unquiet||p",
                                        "Elk tribe|the Elk tribe|the tribe|s",
                                        "Bear and Wolf tribes|the Bear and Wolf tribes|the tribes|p",
                                        "The Rime Court|the Rime Court|the Court|s",
                                        "The coast muster|the coast muster|the muster|s",
                                        "Army of the North|the Army of the North|the Army|s",
                                        "Knights of the Vale|the Knights of the Vale|the Knights|p",
                                        "Hrolf’s raiders|Hrolf’s raiders|the raiders|p",
                                        "goblins|the goblins||p",
                                        "Marchers|the Marchers||p",
                                        "3rd Legion|the 3rd Legion|the Legion|s",
                                        "House Varn|House Varn||s",
                                        "Les Gueux de mer|Les Gueux de mer||p",
                                        "La Grande Armée|La Grande Armée||s",
                                        "Compagnia della Rosa|the Compagnia della Rosa|the Compagnia|s",
                                        "Régiment de Picardie|the Régiment de Picardie|the Régiment|s",
                                        "Brigade de Fer|the Brigade de Fer|the Brigade|s",
                                        "Clan Douglas|Clan Douglas|the clan|s",
                                        "Hird av Nidaros|Hird av Nidaros||s",
                                        "Дружина|Дружина||s",
                                        "Unknown force|an unknown force|the strangers|s"});
    }

    void otherNamesAreGuessedWithCare() {
        verifyGuesses(NameKind::Hero,
                      {"al-Malik al-Zahir|al-Malik al-Zahir||s", "Wolf shaman|the Wolf shaman||s",
                       "Marshal Oda Brandt|Marshal Oda Brandt|Brandt|s", "Åsa the Red|Åsa the Red|Åsa|s",
                       "An Lushan|An Lushan||s", "King of Ash|the King of Ash||s", "Jon de la mer|Jon de la mer||s",
                       "The Pale Rider|the Pale Rider||s", "Sister Maren|Sister Maren||s"});
        verifyGuesses(NameKind::Place, {"Gorge of Echoes|the Gorge of Echoes||s"});
        verifyGuesses(NameKind::Troops,
                      {"Dwarf shieldwall|the Dwarf shieldwall||s", "Slingers|the Slingers||p", "Troll|the Troll||s",
                       "Smaug|Smaug||s", "Archers 2|Archers 2||p", "Heavy cavalry|the Heavy cavalry||p",
                       "Men-at-arms|the Men-at-arms||p", "Pikes (Elk tribe)|the Pikes (Elk tribe)||p"});
        verifyGuesses(NameKind::Place,
                      {"Otter Ford|Otter Ford||s", "The Barrows|the Barrows||p", "A Coruña|A Coruña||s",
                       "Vale of Tears|the Vale of Tears||s", "Athens|Athens||s"});
        verifyGuesses(NameKind::Battle,
                      {"The raid on Stonebridge|the raid on Stonebridge||s", "Otter Ford|Otter Ford||s",
                       "Second Battle of Rye|the Second Battle of Rye||s"});
    }

    void theGmHasTheLastWord() {
        QCOMPARE(fill("%1 is at sea.", Name(NameKind::Force, "Gueux de mer", {"les", {}, true})),
                 "Les Gueux de mer are at sea.");
        QCOMPARE(fill("to %1", Name(NameKind::Place, "The Hague", {""})), "to The Hague");
        QCOMPARE(fill("to %1", Name(NameKind::Place, "The Hague", {"the"})), "to the Hague");
        QCOMPARE(fill("for %1", Name(NameKind::Force, "Ost royal", {"l’"})), "for l’Ost royal");
        QCOMPARE(Name(NameKind::Hero, "Oda Brandt", {.shortForm = "Oda"}).shortForm(), "Oda");
    }

    void aSentenceFitsItsNames() {
        const Name marchers = force("Marchers");
        const Name tribe = force("Elk tribe");
        QCOMPARE(fill("%1 has lost its way, and is late. %2 has not.", marchers, tribe),
                 "The Marchers have lost their way, and are late. The Elk tribe has not.");
        QCOMPARE(fill("The supply of %1 was cut", marchers), "The supply of the Marchers was cut");
        QCOMPARE(fill("%1 changes sides. Its battles stand.", marchers),
                 "The Marchers change sides. Their battles stand.");
        QCOMPARE(fill("Why is %1 here?", marchers), "Why are the Marchers here?");
        QCOMPARE(fill("%2 reaches %1", tribe, marchers), "The Marchers reach the Elk tribe");
        QCOMPARE(fill("%1’s camp", marchers), "The Marchers’ camp");
        QCOMPARE(fill("Victory for %1", force("The coast muster")), "Victory for the coast muster");
        QCOMPARE(fillClause("%1 withdrew", tribe), "the Elk tribe withdrew");
        QCOMPARE(fill("%1 was at war", Name::listOf({tribe, force("Rye")})), "The Elk tribe and Rye were at war");
        QCOMPARE(fill("%1 came to %2", force("Greywatch garrison"), Name(NameKind::Place, "Greywatch")),
                 "The garrison came to Greywatch");
        QCOMPARE(fill("%1 met %2", force("50% %2"), tribe), "50% %2 met the Elk tribe");
    }

    void aLabelKeepsTheTypedName() {
        const Name court = force("The Rime Court");
        const Name tribe = force("Elk tribe");
        QCOMPARE(fill("%1: %2 days.", tribe, 3), "Elk tribe: 3 days.");
        QCOMPARE(fill("%1 (%2)", tribe, court), "Elk tribe (The Rime Court)");
        QCOMPARE(fill("Delete “%1” or one called %2?", court, tribe),
                 "Delete “The Rime Court” or one called Elk tribe?");
    }

    void aCountAgreesWithItsTroops() {
        const Name slingers(NameKind::Troops, "Slingers");
        QCOMPARE(fill("%1 recovers", slingers.counted(1)), "1 of the Slingers recovers");
        QCOMPARE(fill("%1 recovers", slingers.counted(1200)), "1,200 Slingers recover");
        QCOMPARE(fill("%1 recovers", Name(NameKind::Troops, "Troll").counted(1)), "1 Troll recovers");
        QCOMPARE(fill("%1 recovers", Name(NameKind::Troops, "The Old Guard").counted(3)), "3 of the Old Guard recover");
    }
};

QTEST_MAIN(NameTest)
#include "NameTest.moc"
