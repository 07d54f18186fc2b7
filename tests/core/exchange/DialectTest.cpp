#include "core/exchange/roster/Roster.h"
#include "tests/core/exchange/RosterWriters.h"
#include "tests/support/Support.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <rapidcheck.h>

using namespace warledger;
using namespace warledger::test;

namespace {

using F = ImportField;

const Catalogue& builtIn() {
    static const Catalogue catalogue;
    return catalogue;
}

QString complaintsOf(const RosterImport& roster) {
    return (roster.texts(Severity::Error) + roster.texts(Severity::Warning)).join('\n');
}

/// "Orcs: count 6, ac 14; Elves: ac 12", with those cells that the pattern asks for in each row.
QString rowsLike(const RosterImport& roster, const QString& pattern) {
    QStringList rows;
    for (const ImportRow& row : roster.rows) {
        QStringList cells;
        for (const QString& wanted :
             pattern.split("; ").value(rows.size()).section(": ", 1).split(", ", Qt::SkipEmptyParts)) {
            const QString key = wanted.section(' ', 0, 0);
            cells.append(key + ' ' + row.text(enumFromKey<F>(key).value()));
        }
        rows.append(row.name() + ": " + cells.join(", "));
    }
    return rows.join("; ");
}

bool meets(const QJsonValue& wanted, const Result<RosterImport>& read) {
    if (const QJsonArray choices = wanted["either"].toArray(); !choices.isEmpty())
        return std::any_of(choices.begin(), choices.end(), [&](const QJsonValue& each) { return meets(each, read); });
    if (!read || wanted["refused"].toBool())
        return !read && wanted["refused"].toBool();
    const QJsonArray troops = wanted["troops"].toArray();
    if (!complaintsOf(*read).contains(wanted["message"].toString()) ||
        (!troops.isEmpty() && troops.size() != std::ssize(read->rows)))
        return false;
    for (qsizetype at = 0; at < troops.size(); ++at) {
        const ImportRow& row = read->rows[at];
        const Creature creature = row.troop.stats.creature();
        const QJsonObject found{{"name", row.name()},
                                {"count", row.troop.count},
                                {"ac", creature.ac},
                                {"hd", creature.hd.toDouble()},
                                {"attack", creature.attack},
                                {"morale", creature.morale},
                                {"kind", enumKey(creature.kind)},
                                {"unitSize", row.troop.stats.individualsPerUnit()}};
        for (const QString& key : troops[at].toObject().keys())
            if (row.isHero || row.isFaulty() || found[key] != troops[at][key])
                return false;
    }
    return true;
}

int below(int choices) {
    return *rc::gen::resize(100, rc::gen::inRange(0, choices));
}

/// In the order of the alphabet, as JSON that is keyed by name keeps no other.
Soldiers anySoldiers() {
    static const QStringList names{"Barrow Wights", "Cliff Harriers",      "Drowned Men", "Fen Monster",
                                   "Jägers",        "Keepers of the Ford", "Mire Folk",   "Reed-cutters",
                                   "Toll Guard",    "Ulf's Reavers"};
    Soldiers soldiers;
    for (const QString& name : names)
        if (below(3) == 0 || (soldiers.size() < 2 && &name >= &names[names.size() - 2]))
            soldiers.append({name, toText(2 + below(998)), toText(11 + below(10)), toText(1 + below(12)),
                             toText(below(13)), toText(2 + below(11))});
    return soldiers;
}

/// Empty if the row has every figure that the dialect carries.
QString difference(const ImportRow& row, const Soldier& soldier, const QString& carries) {
    const std::tuple<char, F, QString> figures[] = {{'c', F::Count, soldier.count},
                                                    {'a', F::Ac, soldier.ac},
                                                    {'h', F::Hd, soldier.hd},
                                                    {'m', F::Morale, soldier.morale},
                                                    {'t', F::Attack, '+' + soldier.attack}};
    for (const auto& [letter, field, text] : figures)
        if (carries.contains(letter) && row.text(field) != text)
            return fill("%1 has %2 %3, not %4", soldier.name, label(field), row.text(field), text);
    return row.isHero || row.isFaulty() ? soldier.name + " is no good troop" : QString();
}

QString foundryActor(const QString& type, const QString& attributes, const QString& rest) {
    return R"({"name": "Una", "type": ")" + type +
           R"(", "system": {"abilities": {"str": {"value": 14}, "dex": {"value": 14}, "con": {"value": 12}},)"
           R"("spells": {"spell1": {"value": 1}, "pact": {"value": 1}}, "attributes": {)" +
           attributes + "}}, " + rest + '}';
}

} // namespace

class DialectTest : public QObject {
    Q_OBJECT

private slots:
    void eachSampleGivesItsValues() {
        const QJsonObject expected = QJsonDocument::fromJson(readData("rosters/dialects/expected.json")).object();
        QVERIFY(expected.size() > 30);
        for (const QString& name : expected.keys()) {
            const auto read = readFiles({dataPath("rosters/dialects/" + name)}).map([](const SourceSheet& sheet) {
                return interpret(sheet, {}, builtIn());
            });
            QVERIFY2(meets(expected[name], read), qPrintable(name));
        }
    }

    void kinds_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("rows");
        QTest::addColumn<QString>("warning");
        // Each case is a title, its rows, a part of a warning or nothing, and then its source.
        for (const QString& each : QString::fromUtf8(readData("rosters/kinds.txt")).split("==== ", Qt::SkipEmptyParts))
            QTest::newRow(qPrintable(each.section('\n', 0, 0)))
                << each.section('\n', 3) << each.section('\n', 1, 1) << each.section('\n', 2, 2);
    }
    void kinds() {
        QFETCH(QString, text);
        QFETCH(QString, rows);
        QFETCH(QString, warning);
        const auto sheet = readSheetText(text);
        const RosterImport roster = sheet ? interpret(*sheet, {}, builtIn()) : RosterImport();
        QCOMPARE(roster.rows.empty() ? QString("refused") : rowsLike(roster, rows), rows);
        VERIFY_CONTAINS(sheet ? complaintsOf(roster) : sheet.error().message, warning);
    }

    void everyPartIsAccountedFor() {
        const auto notes = [](const QString& name) {
            return interpret(must(readFiles({dataPath("rosters/dialects/" + name)}))).texts(Severity::Note).join('\n');
        };
        VERIFY_CONTAINS(notes("labels-in-prose.md"), "titles and descriptions: 3, 21–22.");
        VERIFY_CONTAINS(notes("fight-club.xml"), "1 × item");
        VERIFY_CONTAINS(notes("shadowdark.json"), "not used: alignment, description");
        VERIFY_CONTAINS(notes("muster.ods"), "not read: Read me");
        VERIFY_CONTAINS(notes("monsters-as-heroes.csv"), "no use for these columns: INT, WIS, CHA");
    }

    void moraleScaleCanBeChosen() {
        const SourceSheet sheet = must(readSheetText("Name,HD,Morale\nGuards,1,Steady (11-12)\nLevy,1,9"));
        const QString pattern = "x: morale; x: morale";
        QCOMPARE(rowsLike(interpret(sheet), pattern), "Guards: morale 7; Levy: morale 6");
        QCOMPARE(rowsLike(interpret(sheet, {.morale = MoraleScale::On2d6}), pattern),
                 "Guards: morale 11; Levy: morale 9");
    }

    void foundryArmour() {
        const auto acOf = [](const QString& ac, const QString& rest) {
            return interpret(must(readSheetText(foundryActor("npc", R"("hp": {"formula": "2d8"}, "ac": )" + ac, rest))))
                .rows.at(0)
                .text(F::Ac);
        };
        const auto effect = [](const QString& changes) {
            return R"("effects": [{"system": {"changes": [)" + changes + "]}}]";
        };
        const QString mail =
            R"("items": [{"_id": "m", "type": "equipment", "system": {"equipped": true, "type": {"value": "heavy"},)"
            R"("armor": {"value": 16}}, "effects": [{"type": "enchantment", "transfer": true, "origin": "%1",)"
            R"("changes": [{"key": "system.armor.magicalBonus", "mode": 4, "value": "2"}]}]}])";
        QCOMPARE(acOf(R"({"calc": "default"})", mail.arg("Actor.a.Item.spell")), "18");
        QCOMPARE(acOf(R"({"calc": "default"})", mail.arg("Actor.a.Item.m")), "16");
        QCOMPARE(acOf(R"({"calc": "default"})",
                      effect(R"({"key": "system.attributes.ac.min", "type": "upgrade", "value": 17})")),
                 "17");
        QCOMPARE(acOf(R"({"calc": "default"})",
                      effect(R"({"key": "system.attributes.ac.calc", "type": "override", "value": "mage"},)"
                             R"({"key": "system.attributes.ac.bonus", "type": "subtract", "value": 1})")),
                 "14");
        QCOMPARE(acOf(R"({"calc": "flat", "flat": 11})",
                      effect(R"({"key": "system.attributes.ac.bonus", "type": "add", "value": 2})")),
                 "11");
        QCOMPARE(acOf(R"({"calc": "custom", "formula": "@attributes.ac.armor + @abilities.con.mod"})", mail.arg("")),
                 "17");
        QCOMPARE(acOf(R"({"calcs": ["unarmored", "armored", "unarmoredBarb"]})", "\"items\": []"), "13");
        QCOMPARE(acOf(R"({"calcs": ["unarmored"], "override": 19})", "\"items\": []"), "19");
    }

    void foundryCharacters() {
        const auto read = [](const QString& hp, const QString& items) {
            return interpret(
                       must(readSheetText(foundryActor("character", "\"hp\": " + hp, "\"items\": [" + items + ']'))))
                .rows.at(0);
        };
        QCOMPARE(read(R"({"value": 25, "max": 20, "tempmax": 5})", "").text(F::Hp), "25/25");
        QCOMPARE(read(R"({"value": 20, "max": 20, "tempmax": -6})", "").text(F::Hp), "14/14");
        QCOMPARE(read(R"({"value": null, "max": null, "formula": "4d8 + 4"})", "").text(F::Hp), "22/22");
        const QString caster =
            R"({"type": "class", "name": "%1", "system": {"levels": %2, "spellcasting": {"progression": "%3"}}})";
        const ImportRow mixed = read(R"({"max": 9})", fill(caster, QString("Paladin"), 5, QString("half")) + ',' +
                                                          fill(caster, QString("Warlock"), 3, QString("pact")));
        QCOMPARE(mixed.hero.stats.maxSlots, (SpellSlots{4, 4}));
        QCOMPARE(mixed.condition.supplies.spellSlots, (SpellSlots{1, 1}));
        const ImportRow armed = read(
            R"({"max": 9})",
            R"({"type": "weapon", "system": {"proficient": 1, "activities": {"a": {"type": "attack"}}},)"
            R"("effects": [{"type": "enchantment", "origin": "x", "system": {"changes": [{"key": "system.magicalBonus", "type": "upgrade", "value": 1},)"
            R"({"key": "activities[attack].attack.bonus", "type": "add", "value": "2"}]}}]})");
        QCOMPARE(armed.text(F::Attack), "+7");
    }

    void randomRostersComeBackRightOrWithAMessage_data() {
        QTest::addColumn<int>("dialect");
        int dialect = 0;
        for (const RosterWriter& writer : rosterWriters())
            QTest::newRow(writer.name) << dialect++;
    }
    /// Clutter changes nothing. A spoilt figure changes only its own troop, and never in silence.
    void randomRostersComeBackRightOrWithAMessage() {
        QFETCH(int, dialect);
        const RosterWriter writer = rosterWriters().at(dialect);
        const bool holds = rc::check([&] {
            const Soldiers soldiers = anySoldiers();
            Soldiers written = soldiers;
            const int spoilt = below(2) == 0 ? below(static_cast<int>(soldiers.size())) : -1;
            if (spoilt >= 0) {
                Soldier& soldier = written[spoilt];
                QString* figures[] = {&soldier.count, &soldier.ac, &soldier.hd, &soldier.attack, &soldier.morale};
                *figures[QString("cahtm").indexOf(writer.carries[below(static_cast<int>(writer.carries.size()))])] =
                    oneOf(below, {"lots", "??", "several"});
            }
            const QByteArray bytes = writer.write(written, below);
            RC_LOG() << bytes.toStdString() << '\n';
            const auto sheet = readSheet(bytes);
            if (!sheet && spoilt >= 0)
                return RC_ASSERT(!sheet.error().message.isEmpty());
            const RosterImport roster = interpret(must(sheet), {}, builtIn());
            RC_LOG() << complaintsOf(roster).toStdString();
            RC_ASSERT(std::ssize(roster.rows) <= soldiers.size());
            for (qsizetype at = 0; at < soldiers.size(); ++at) {
                const auto row = std::ranges::find(roster.rows, soldiers[at].name, &ImportRow::name);
                const QString wrong = row == roster.rows.end() ? soldiers[at].name + " is missing"
                                                               : difference(*row, soldiers[at], writer.carries);
                if (at != spoilt || !complaintsOf(roster).contains(soldiers[at].name))
                    RC_ASSERT(wrong.toStdString() == "");
            }
        });
        QVERIFY(holds);
    }
};

QTEST_GUILESS_MAIN(DialectTest)
#include "DialectTest.moc"
