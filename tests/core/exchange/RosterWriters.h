#pragma once

// Writes a roster in each dialect that Warledger reads, with the clutter that real files have around it.

#include "core/base/Text.h"
#include "tests/core/exchange/Workbooks.h"

#include <functional>

namespace warledger::test {

/// Its figures are text, so that one of them can be spoilt. AC is ascending.
struct Soldier {
    QString name;
    QString count;
    QString ac;
    QString hd;
    QString attack; ///< without its plus sign
    QString morale;
};
using Soldiers = QList<Soldier>;

/// The dialect's choice among so many.
using Chooser = std::function<int(int choices)>;

struct RosterWriter {
    const char* name;
    QString carries; ///< of count, AC, HD, attack and morale: "cahtm"
    std::function<QByteArray(const Soldiers&, const Chooser&)> write;
};

inline QString oneOf(const Chooser& choose, const QStringList& choices) {
    return choices[choose(static_cast<int>(choices.size()))];
}

inline TextRows tableOf(const Soldiers& soldiers, const Chooser& choose) {
    TextRows table{{oneOf(choose, {"Name", "Troop", "UNIT"}), oneOf(choose, {"Count", "Qty", "Men"}),
                    oneOf(choose, {"AC", "Armour Class"}), oneOf(choose, {"HD", "Hit dice"}),
                    oneOf(choose, {"To hit", "Attack bonus"}), oneOf(choose, {"ML", "Morale"}), "Banner"}};
    qint64 sum = 0;
    for (const Soldier& each : soldiers) {
        table.append({each.name, each.count, each.ac, each.hd, each.attack, each.morale, "red"});
        sum += each.count.toInt();
    }
    if (choose(2) == 0)
        table.append({oneOf(choose, {"Total", "Subtotal vanguard"}), toText(sum), "", "", "", "", ""});
    const int turn = choose(3);
    for (QStringList& row : table)
        row.move(0, turn);
    if (choose(2) == 0)
        table = TextRows{{"The spring muster"}, {""}} + table;
    return table;
}

/// As some editor would save it.
inline QByteArray saved(QString text, const Chooser& choose) {
    text += QString(choose(3), '\n');
    if (choose(2) == 0)
        text.replace("\n", "\r\n");
    if (choose(4) == 0)
        text.prepend(QChar::ByteOrderMark);
    if (text.startsWith(QChar::ByteOrderMark) && choose(2) == 0)
        return {reinterpret_cast<const char*>(text.utf16()), 2 * text.size()};
    return text.toUtf8();
}

inline RosterWriter delimited(const char* name, const QString& delimiter, const QString& edge = {}) {
    return {name, "cahtm", [=](const Soldiers& soldiers, const Chooser& choose) {
                QStringList lines;
                for (QStringList row : tableOf(soldiers, choose)) {
                    for (QString& cell : row)
                        cell = delimiter == "," && cell.contains(',') ? '"' + cell + '"' : cell;
                    lines.append(row.size() > 1 ? edge + row.join(delimiter) + edge : row.first());
                }
                return saved(lines.join('\n'), choose);
            }};
}

/// In a pattern, $n $c $a $h $t and $m are a soldier's figures, and $p is a remark or nothing.
inline RosterWriter patterned(const char* name, const QStringList& patterns, const QString& joint,
                              const QString& around = "$all") {
    QString carries;
    for (const QChar figure : QString("cahtm"))
        if (patterns.first().contains('$' + QString(figure)))
            carries += figure;
    return {name, carries, [=](const Soldiers& soldiers, const Chooser& choose) {
                QStringList parts;
                for (const Soldier& each : soldiers) {
                    const QString remark = oneOf(
                        choose, {"", "They keep to the high ground, and come down in lean years.",
                                 "Some say that they were men once, and that the\nsalt marsh made them what they are.",
                                 "Young ones have AC, HD and morale as their parents."});
                    QString part = oneOf(choose, patterns);
                    parts.append(part.replace("$c", each.count)
                                     .replace("$a", each.ac)
                                     .replace("$h", each.hd)
                                     .replace("$t", each.attack)
                                     .replace("$m", each.morale)
                                     .replace("$p", remark)
                                     .replace("$n", each.name));
                }
                return saved(QString(around).replace("$all", parts.join(joint)), choose);
            }};
}

inline std::vector<RosterWriter> rosterWriters() {
    const QString toHit = "Melee Weapon Attack: +$t to hit, reach 5 ft.";
    return {
        delimited("CSV", ","),
        delimited("semicolons", ";"),
        delimited("copied cells", "\t"),
        delimited("Markdown table", " | ", "|"),
        delimited("lined up", "    "),
        {"xlsx", "cahtm",
         [](const Soldiers& soldiers, const Chooser& choose) {
             return zipped(xlsxParts(
                 {{"Read me", xlsxRows({{"See the next sheet."}})}, {"Host", xlsxRows(tableOf(soldiers, choose))}}));
         }},
        {"ods", "cahtm",
         [](const Soldiers& soldiers, const Chooser& choose) {
             return zipped(odsParts(odsRows(tableOf(soldiers, choose))));
         }},
        patterned("list", {"$c $n", "- $c [[$n]]", "$n: $c men", "$n x$c", "* $c $n (led by old Ulf)"}, "\n",
                  "Garrison:\n$all"),
        patterned("sentence", {"$c $n"}, ", ", "Garrison: $all."),
        patterned("one-line blocks",
                  {"$c $n: AC $a, HD $h, AB +$t, ML $m", "$n ($c): AC $a, HD $h*, AB +$t, Dam\n1d6, ML $m"}, "\n"),
        patterned("labelled blocks",
                  {"$n\nArmor Class: $a\nHit Dice: $h (+$t)\nMorale: $m\n\n$p",
                   "$n\n(Old Night Walker)\nFrequency: Rare\nArmor Class: $a\nHit Dice: $h (+$t)\nMorale: $m\nXP "
                   "Value: 65\n\n$p"},
                  "\n\n"),
        patterned(
            "Markdown pages",
            {"## $n\n\n$p\n\n| Armour Class | 5 [$a] |\n| --- | --- |\n| Hit Dice | $h (9hp) |\n| THAC0 | 17 [+$t] |\n"
             "| Saving Throws | By **HD** |\n| Morale | $m |\n\n- **Shapes:** **MV** 90’. AC, HD, morale as above."},
            "\n\n", "# Marsh Monster\n\n$all"),
        patterned(
            "fifth edition",
            {"$n\nMedium humanoid, neutral\nArmor Class $a\nHit Points 22 ($hd8 + 4)\nSpeed 30 ft.\nActions\nSpear. " +
             toHit + "\n$p"},
            "\n\n"),
        patterned(
            "Pathfinder",
            {"$n CR 1\nXP 400\nNE Medium humanoid\nDEFENSE\nAC $a, touch 11\nhp 11 ($hd8+2)\nOFFENSE\nSpeed 30 ft.\n"
             "Melee spear +$t (1d8+9/x3)\nSTATISTICS\nBase Atk +19; CMB +3\n$p"},
            "\n\n"),
        patterned("Shadowdark", {"$n\n$p\nAC $a, HP 9, ATK 1 club +$t (1d4), MV near, S +1, AL C, LV $h"}, "\n\n"),
        patterned("JSON",
                  {R"({"name": "$n", "count": "$c", "ac": "$a", "hd": "$h", "to hit": "$t", "morale": "$m"})",
                   R"({"Name": "$n", "qty": "$c", "stats": {"AC": "$a", "HD": "$h", "to hit": "$t", "ML": "$m"}})"},
                  ",\n", R"({"title": "Host", "troops": [$all]})"),
        patterned("keyed JSON", {R"("$n": {"Armor Class": "$a", "Hit Dice": "$h", "Morale": "– $m –"})"}, ",\n",
                  R"({"About": {"text": "Of monsters.", "hd": ""}, $all})"),
        patterned("SRD",
                  {R"({"name": "$n", "armor_class": [{"type": "dex", "value": "$a"}, {"type": "spell", "value": 25}],)"
                   R"("hit_dice": "$hd8", "actions": [{"desc": ")" +
                   toHit + "\"}]}"},
                  ",", "[$all]"),
        patterned("Improved Initiative",
                  {R"({"Name": "$n", "AC": {"Value": "$a"}, "HP": {"Value": 9, "Notes": "$hd8+3"}, "Player": "",)"
                   R"("Actions": [{"Content": ")" +
                   toHit + "\"}]}"},
                  ",", "[$all]"),
        patterned("Foundry",
                  {R"({"name": "$n", "type": "npc", "system": {"abilities": {"str": {"value": 10}}, "attributes": {)"
                   R"("ac": {"calc": "natural", "flat": "$a"}, "hp": {"formula": "$hd8"}}}})"},
                  "\n"),
        patterned("YAML",
                  {"  - name: $n\n    count: $c\n    ac: $a # mail\n    hd: $h\n    ab: +$t\n    morale: $m",
                   "  - {name: \"$n\", count: \"$c\", ac: \"$a\", hd: \"$h\", ab: \"$t\", ml: \"$m\"}"},
                  "\n", "---\narmy: North\ntroops:\n$all"),
        patterned(
            "note",
            {"$p\n\n```statblock\nname: $n\nac: $a\nhp: 9\nhit_dice: $hd8\nactions:\n  - desc: \"" + toHit + "\"\n```"},
            "\n\n", "---\ntags: [monster]\n---\n# Marsh\n\n$all"),
        patterned("Fight Club",
                  {"<monster><name>$n</name><ac>$a (hide)</ac><hp>9 "
                   "($hd8)</hp><action><attack>Spear|+$t|1d6+9</attack></action></monster>"},
                  "<spell><name>Bog light</name></spell>", "<?xml version=\"1.0\"?>\n<compendium>$all</compendium>"),
    };
}

} // namespace warledger::test
