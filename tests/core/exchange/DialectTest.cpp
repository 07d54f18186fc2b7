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
    const bool isRefused = !read || read->rows.empty();
    if (isRefused || wanted["refused"].toBool())
        return isRefused && wanted["refused"].toBool();
    const QJsonArray troops = wanted["troops"].toArray();
    Count soldiers = 0;
    for (const ImportRow& row : read->rows)
        soldiers += row.troop.count;
    if (!complaintsOf(*read).contains(wanted["message"].toString()) ||
        soldiers != wanted["soldiers"].toInteger(soldiers) ||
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
    void eachSampleGivesItsValues_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QJsonValue>("wanted");
        for (const QString folder : {"rosters/dialects/", "rosters/cells/"}) {
            const QJsonObject expected = QJsonDocument::fromJson(readData(folder + "expected.json")).object();
            QVERIFY(expected.size() > 15);
            for (const QString& name : expected.keys())
                QTest::newRow(qPrintable(name)) << dataPath(folder + name) << expected[name];
        }
    }
    void eachSampleGivesItsValues() {
        QFETCH(QString, path);
        QFETCH(QJsonValue, wanted);
        QVERIFY(meets(wanted,
                      readFiles({path}).map([](const SourceSheet& sheet) { return interpret(sheet, {}, builtIn()); })));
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

    void foundryFormulasAndVersions() {
        const auto read = [](const QString& actor) { return interpret(must(readSheetText(actor))).rows.at(0); };
        const QString sorcerer =
            R"("items": [{"type": "class", "name": "Sorcerer", "system": {"levels": 3}}], "effects": [{"changes": [)"
            R"({"key": "system.attributes.hp.max", "mode": 2, "value": "2 * @classes.sorcerer.levels + 1"}]}])";
        QCOMPARE(read(foundryActor("character", R"("hp": {"max": 10})", sorcerer)).text(F::Hp), "17/17");
        const QString cat =
            R"({"name": "Cat", "type": "npc", "_stats": {"systemVersion": "%1"}, "system": {"attributes": {"hp": {}},)"
            R"("abilities": {"str": {"value": 6}, "dex": {"value": 16}}}, "items": [{"type": "weapon", "system": {)"
            R"("type": {"value": "natural"}, "activities": {"a": {"type": "attack"}}}}]})";
        QCOMPARE(read(cat.arg("5.0.4")).text(F::Attack), "+0");
        QCOMPARE(read(cat.arg("5.1.0")).text(F::Attack), "+5");
    }

    void spellSlotsOfOtherPrograms() {
        const auto read = [](const QString& text) { return interpret(must(readSheetText(text))).rows.at(0); };
        const ImportRow ose =
            read(R"({"name": "Ketil", "type": "character", "system": {"thac0": {}, "hp": {"max": 9},)"
                 R"("spells": {"enabled": true, "1": {"max": 2}, "2": {"max": 1}, "3": {"max": 0}}}})");
        QCOMPARE(ose.hero.stats.maxSlots, (SpellSlots{2, 1}));
        const ImportRow wizard =
            read("<pc><character><name>Mira</name><abilities>8,10,14,16,14,12,</abilities><hpMax>8</hpMax>"
                 "<slots>0,0,0,0,0,0,0,0,0,0,</slots><class><name>Wizard</name><slots>3,2,0,0,0,0,0,0,0,0,</slots>"
                 "<slotsCurrent>3,1,0,0,0,0,0,0,0,0,</slotsCurrent></class></character></pc>");
        QCOMPARE(wizard.hero.stats.casterLevel, 1);
        QCOMPARE(wizard.hero.stats.maxSlots, SpellSlots{2});
        QCOMPARE(wizard.condition.supplies.spellSlots, SpellSlots{1});
    }

    void theColumnsOfARefusedSourceCanBeMapped() {
        const SourceSheet sheet = must(readSheetText("Name,Armor,HD,Men\nBandit,Light,d6 Wild,4"));
        QVERIFY(interpret(sheet).rows.empty());
        QCOMPARE(rowsLike(interpret(sheet, {.fields = {F::Name, F::Ac, F::Hd, F::Count}}), "x: count"),
                 "Bandit: count 4");
    }

    /// Junk before, inside or after a good cell leaves its value right, or else the cell is quoted in a message.
    void aCellIsReadWholeOrQuoted() {
        struct Column {
            const char* heading;
            F shown;
            QStringList cells;
            bool isHeros = false;
        };
        static const Column columns[] = {
            {"Count", F::Count, {"40", "1,200", "30 men", "1.5k"}},
            {"Worth", F::Worth, {"0.5", "1/2", "12", "1½"}},
            {"AC", F::Ac, {"14", "6 [13]", "15 (11)", "−2 [21]"}},
            {"HD", F::Hd, {"12", "2*", "4+1", "1-1", "1/2", "12d8+2", "10* (+9)", "1 hit point"}},
            {"HD", F::Attack, {"10* (+7)"}},
            {"To hit", F::Attack, {"+3", "12", "−1", "15 [+4]", "+3/+5", "bite +14 (1d6+2), claw +2"}},
            {"THAC0", F::Attack, {"17", "15 [+4]", "17 [+2] or 15 [+4]"}},
            {"Morale", F::Morale, {"8", "10", "11 (12 with king)", "Steady (11-12)"}},
            {"Unit size", F::UnitSize, {"120"}},
            {"No. appearing", F::UnitSize, {"2d4", "12", "2-18", "1d6 × 10", "2d4, Lair 10d6", "1d8 (3d10)"}},
            {"hp", F::Hd, {"31", "14d8", "22 (4d8+4)"}},
            {"hp", F::Hp, {"24", "18/24"}, true},
            {"Level", F::FighterLevel, {"12", "4th"}, true},
            {"Cha", F::Cha, {"+1", "16", "16 (+3)"}, true}};
        static const QStringList junk{"#DIV/0!", "#N/A", "Err:502", "-Mar", "févr.", "月",     "\\minus ", "<b>",
                                      "&nbsp;",  "?",    "%",       "$",    "q",     " lots ", "=",        "2026-01-02",
                                      "/1/2026", "(",    "]",       "{{",   "~~",    "..",     ":30"};
        QVERIFY(rc::check([] {
            for (int round = 0; round < 30; ++round) {
                const Column& column = columns[below(std::size(columns))];
                const QString good = oneOf(below, column.cells);
                const QString bad =
                    QString(good).insert(below(static_cast<int>(good.size()) + 1), oneOf(below, junk)).simplified();
                const auto read = [&](const QString& cell) {
                    SourceRecord record{{.hero = column.isHeros},
                                        {{F::Name, "Thing"}, {fieldOfHeading(column.heading), cell}}};
                    return interpret(sheetOf(ImportFormat::Table, {record}));
                };
                const RosterImport clean = read(good);
                const RosterImport spoilt = read(bad);

                RC_ASSERT(!complaintsOf(clean).contains('"' + good + '"'));
                if (!complaintsOf(spoilt).contains('"' + bad + '"') &&
                    spoilt.rows.at(0).text(column.shown) != clean.rows.at(0).text(column.shown))
                    RC_FAIL(fill("%1 \"%2\" is misread in silence", QString(column.heading), bad).toStdString());
            }
        }));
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
