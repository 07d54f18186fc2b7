#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/exchange/roster/Sources.h"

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

Result<SourceSheet> readFlat(const QJsonArray& records) {
    SourceSheet sheet{.format = ImportFormat::Json, .likelyMark = values::DecimalMark::Point};
    QHash<QString, qsizetype> columns;
    for (const QJsonValue record : records) {
        SourceRow row{.number = static_cast<int>(sheet.rows.size()) + 1};
        if (!record.isObject())
            row.problem = Text::tr("it is not an object with keys and values");
        const QJsonObject object = record.toObject();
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

/// The records of a list, of a wrapper such as {"results": [...]}, or of a single creature.
Result<QJsonArray> recordsOf(const QJsonValue& root) {
    if (root.isArray())
        return root.toArray();
    const QJsonObject object = root.toObject();
    if (object["format"].toString().startsWith("warledger-"))
        return fail(
            Text::tr("This is one of Warledger's own battle or campaign files, not a roster. Import a battle file "
                     "on the Battles page."));
    if (isFoundryActor(object) || isSrdMonster(object))
        return QJsonArray{object};
    QStringList lists;
    for (auto member = object.begin(); member != object.end(); ++member)
        if (member->toArray().at(0).isObject())
            lists.append(member.key());
    const QStringList keys = object.keys();
    const auto isStatistic = [](const QString& key) {
        return QList{Field::Ac, Field::Hd, Field::Hp}.contains(fieldOfHeading(key));
    };
    if (lists.isEmpty() || std::ranges::any_of(keys, isStatistic))
        return QJsonArray{object};
    if (lists.size() > 1)
        return fail(fill(Text::tr("The file holds several lists (%1). Save one of them as a file of its own."),
                         lists.join(", ").left(200)));
    return object[lists.first()].toArray();
}

} // namespace

bool looksLikeJson(const QString& text) {
    static const QRegularExpression opening(R"(^\s*(?:\{\s*["'}/]|\[\s*[\[{\]"/]))");
    return opening.match(text.left(1000)).hasMatch();
}

Result<SourceSheet> readJson(const QString& text) {
    const auto records = parseDocuments(text.toUtf8()).and_then(recordsOf);
    WL_TRY(records);
    WL_TRY(checkSize(records->size(), 1));
    const auto any = [&](bool (*test)(const QJsonObject&)) {
        return std::any_of(records->begin(), records->end(),
                           [&](const QJsonValue& value) { return test(value.toObject()); });
    };
    const bool isFoundry = any(isFoundryActor);
    if (!isFoundry && !any(isSrdMonster))
        return readFlat(*records);
    std::vector<SourceRecord> read;
    for (const QJsonValue value : *records) {
        read.push_back(isFoundry ? readFoundryActor(value.toObject()) : readSrdMonster(value.toObject()));
        read.back().row.number = static_cast<int>(read.size());
    }
    SourceSheet sheet = sheetOf(isFoundry ? ImportFormat::Foundry : ImportFormat::Srd, std::move(read));
    sheet.likelyMark = values::DecimalMark::Point;
    return sheet;
}

} // namespace warledger
