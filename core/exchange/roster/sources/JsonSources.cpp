#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/exchange/roster/sources/Sources.h"

#include <QHash>
#include <QJsonArray>
#include <QRegularExpression>

#include <algorithm>

namespace warledger {
namespace {

using Field = ImportField;

/// Lists and objects become words, which is all that the guesses need of them.
QString textOf(const QJsonValue& value) {
    constexpr qsizetype longest = 2000;
    if (value.isDouble())
        return QString::number(value.toDouble(), 'g', 15);
    if (value.isBool())
        return value.toBool() ? "yes" : "no";
    QString text = value.toString().trimmed();
    const auto add = [&](const QString& part) {
        if (text.size() < longest && !part.isEmpty())
            text += (text.isEmpty() ? "" : ", ") + part.left(longest);
    };
    for (const QJsonValue item : value.toArray())
        add(textOf(item));
    const QJsonObject object = value.toObject();
    for (auto member = object.begin(); member != object.end(); ++member)
        if (const QString inner = textOf(*member); !inner.isEmpty() && inner != "0" && inner != "no")
            add(member.key() + ' ' + inner);
    return text;
}

bool hasStatistics(const QJsonObject& object) {
    return std::ranges::any_of(object.keys(), [](const QString& key) {
        return QList{Field::Count, Field::Ac, Field::Hd, Field::Hp}.contains(fieldOfHeading(key));
    });
}

bool isSrdMonster(const QJsonObject& object) {
    return object.contains("armor_class") && (object["actions"].isArray() || object["armor_class"].isArray());
}

SourceRecord readSrdMonster(const QJsonObject& monster) {
    QStringList armours;
    for (const QJsonValue armour : monster["armor_class"].toArray())
        armours.append(textOf(armour.isObject() ? armour["value"] : armour));
    QString ac = armours.isEmpty() ? textOf(monster["armor_class"]) : armours.takeFirst();
    if (!armours.isEmpty())
        ac += " (" + armours.join(", ") + ')';

    std::optional<int> best;
    QStringList weapons;
    for (const QJsonValue action : monster["actions"].toArray()) {
        // Some editions of the data put a bonus of 0 on every action that is no attack.
        std::optional<int> bonus = values::highestToHit(action["desc"].toString());
        if (action["attack_bonus"].toInt() != 0)
            bonus = action["attack_bonus"].toInt();
        if (!bonus)
            continue;
        best = std::max(best.value_or(*bonus), *bonus);
        weapons.append(action["name"].toString());
    }
    return {{.fifthEdition = true},
            {{Field::Name, textOf(monster["name"])},
             {Field::Count, textOf(monster["count"])},
             {Field::Worth, textOf(monster["worth"])},
             {Field::Morale, textOf(monster["morale"])},
             {Field::AscendingAc, ac},
             {Field::Hd, textOf(monster[monster.contains("hit_dice") ? "hit_dice" : "hit_points_roll"])},
             {Field::Attack, best ? signedText(*best) : QString()},
             {Field::Hp, textOf(monster["hit_points"])},
             {Field::Int, textOf(monster["intelligence"])},
             {Field::Wis, textOf(monster["wisdom"])},
             {Field::Cha, textOf(monster["charisma"])},
             {Field::Movement, textOf(monster["speed"])},
             {Field::Size, textOf(monster["size"])},
             {Field::CreatureType, textOf(monster["type"])},
             {Field::Weapons, weapons.join(", ")}}};
}

/// {"name": "Orc", "stats": {"ac": 13}} is {"name": "Orc", "ac": 13}.
QJsonObject flattened(const QJsonObject& record) {
    QJsonObject flat = record;
    for (auto member = record.begin(); member != record.end(); ++member) {
        const QJsonObject inner = member->toObject();
        if (inner.size() > limits::importColumns || !hasStatistics(inner) ||
            fieldOfHeading(member.key()) != Field::Ignored)
            continue;
        flat.remove(member.key());
        for (auto nested = inner.begin(); nested != inner.end(); ++nested)
            flat.insert(flat.contains(nested.key()) ? member.key() + '.' + nested.key() : nested.key(), *nested);
    }
    return flat;
}

Result<SourceSheet> readFlat(const QJsonArray& records) {
    SourceSheet sheet{.format = ImportFormat::Json, .likelyMark = values::DecimalMark::Point};
    QHash<QString, qsizetype> columns;
    for (const QJsonValue record : records) {
        SourceRow row{.number = static_cast<int>(sheet.rows.size()) + 1};
        if (!record.isObject())
            row.problem = Text::tr("it is not an object with keys and values");
        WL_TRY(checkSize(1, record.toObject().size()));
        const QJsonObject object = flattened(record.toObject());
        for (auto member = object.begin(); member != object.end(); ++member) {
            if (!columns.contains(member.key())) {
                columns.insert(member.key(), sheet.headings.size());
                sheet.headings.append(member.key());
                WL_TRY(checkSize(records.size(), sheet.headings.size()));
            }
            row.cells.resize(sheet.headings.size());
            row.cells[columns[member.key()]] = textOf(*member);
        }
        sheet.rows.push_back(std::move(row));
    }
    guessFields(sheet);
    return sheet;
}

/// One document, or one a line as in Foundry's older packs.
Result<QJsonValue> parseDocuments(const QByteArray& bytes) {
    const QByteArray first = bytes.left(bytes.indexOf('\n')).trimmed();
    if (first.size() == bytes.trimmed().size() || !first.startsWith('{') || !first.endsWith('}') || !parseJson(first))
        return parseJson(bytes);
    WL_TRY(checkSize(bytes.count('\n') - 1, 1));
    QJsonArray documents;
    int number = 0;
    for (const QByteArray& line : bytes.split('\n')) {
        ++number;
        if (line.trimmed().isEmpty())
            continue;
        const auto document = parseJson(line);
        if (!document)
            return fail(fill(Text::tr("Line %1: %2"), number, document.error().message));
        documents.append(*document);
    }
    return documents;
}

/// The lists of records in a document: itself, those in a wrapper such as {"results": [...]}, creatures under their
/// names as keys, or a single creature.
Result<std::vector<QJsonArray>> listsOf(const QJsonValue& root) {
    using Lists = std::vector<QJsonArray>;
    if (root.isArray())
        return Lists{root.toArray()};
    const QJsonObject object = root.toObject();
    if (object["format"].toString().startsWith("warledger-"))
        return fail(
            Text::tr("This is one of Warledger's own battle or campaign files, not a roster. Import a battle file "
                     "on the Battles page."));
    WL_TRY(checkSize(object.size(), 1));
    const auto isStatistic = [](const QString& key) {
        return QList{Field::Ac, Field::Hd, Field::Hp}.contains(fieldOfHeading(key));
    };
    Lists lists;
    QJsonArray keyed;
    for (auto member = object.begin(); member != object.end(); ++member) {
        if (member->toArray().at(0).isObject())
            lists.push_back(member->toArray());
        if (QJsonObject record = member->toObject(); hasStatistics(record)) {
            if (std::ranges::count(record.keys(), Field::Name, fieldOfHeading) == 0)
                record["name"] = member.key();
            keyed.append(record);
        }
    }
    if (!keyed.isEmpty() && keyed.size() == object.size())
        return Lists{keyed};
    if (lists.empty() || isFoundryActor(object) || isSrdMonster(object) ||
        std::ranges::any_of(object.keys(), isStatistic))
        return Lists{QJsonArray{object}};
    return lists;
}

/// ["40 militia", "5 veterans"] is a list, and [["Name", "Count"], ["Orcs", 20]] is a table.
std::optional<QString> asPlainText(const QJsonArray& items) {
    const bool isTable = items.at(0).isArray();
    QStringList lines;
    for (const QJsonValue item : items) {
        if (isTable ? !item.isArray() : !item.isString())
            return std::nullopt;
        QStringList cells;
        for (const QJsonValue cell : isTable ? item.toArray() : QJsonArray{item})
            cells.append(textOf(cell).simplified());
        lines.append(cells.join('\t'));
    }
    return lines.isEmpty() ? std::nullopt : std::optional(lines.join('\n'));
}

Result<SourceSheet> readRecords(const QJsonArray& records) {
    WL_TRY(checkSize(records.size(), 1));
    const auto any = [&](bool (*test)(const QJsonObject&)) {
        return std::any_of(records.begin(), records.end(),
                           [&](const QJsonValue& value) { return test(value.toObject()); });
    };
    const bool isFoundry = any(isFoundryActor);
    if (!isFoundry && !any(isSrdMonster))
        return readFlat(records);
    std::vector<SourceRecord> read;
    for (const QJsonValue value : records) {
        read.push_back(isFoundry ? readFoundryActor(value.toObject()) : readSrdMonster(value.toObject()));
        read.back().row.number = static_cast<int>(read.size());
    }
    SourceSheet sheet = sheetOf(isFoundry ? ImportFormat::Foundry : ImportFormat::Srd, std::move(read));
    sheet.likelyMark = values::DecimalMark::Point;
    return sheet;
}

} // namespace

bool looksLikeJson(const QString& text) {
    static const QRegularExpression opening(R"(^\s*(?://.*\n\s*){0,9}(?:\{\s*["'}/]|\[\s*[\[{\]"/]))");
    return opening.match(text.left(1000)).hasMatch();
}

Result<SourceSheet> readJson(const QString& text) {
    const auto lists = parseDocuments(text.toUtf8()).and_then(listsOf);
    WL_TRY(lists);
    WL_TRY(checkSize(lists->front().size(), 1));
    if (const auto plain = asPlainText(lists->front()))
        return readPlainText(*plain);
    if (lists->size() == 1)
        return readRecords(lists->front());
    // Such as troops and heroes. A list of anything else has no statistics.
    SourceSheet sheet{.format = ImportFormat::Json, .likelyMark = values::DecimalMark::Point};
    for (const QJsonArray& list : *lists) {
        if (const QJsonObject first = list.at(0).toObject();
            !hasStatistics(flattened(first)) && !isFoundryActor(first)) {
            sheet.messages.push_back(
                {Severity::Warning,
                 fill(Text::tr("A list of records with no count, AC, HD or hp is left out. Its keys are: %1."),
                      first.keys().join(", ").left(200))});
            continue;
        }
        auto section = readRecords(list);
        WL_TRY(section);
        for (SourceRow& row : section->rows)
            row.number += static_cast<int>(sheet.rows.size());
        appendSection(sheet, std::move(*section));
        WL_TRY(checkSize(std::ssize(sheet.rows), sheet.headings.size()));
    }
    return sheet;
}

} // namespace warledger
