#include "core/exchange/roster/structured/Structured.h"

#include "core/exchange/roster/sources/Sources.h"
#include "core/exchange/roster/structured/Foundry.h"

namespace warledger::records {
namespace {

bool hasKeyOf(const QJsonObject& object, std::initializer_list<Field> fields) {
    for (auto member = object.begin(); member != object.end(); ++member)
        if (std::ranges::count(fields, fieldOfHeading(member.key())) > 0)
            return true;
    return false;
}

bool hasStatistics(const QJsonObject& object) {
    return hasKeyOf(object,
                    {Field::Count, Field::Units, Field::Ac, Field::AscendingAc, Field::Hd, Field::Hp, Field::MaxHp});
}

/// {"name": "Orc", "stats": {"ac": 13}} is {"name": "Orc", "ac": 13}.
QJsonObject flattened(const QJsonObject& record) {
    QJsonObject flat = record;
    for (auto member = record.begin(); member != record.end(); ++member) {
        const QJsonObject inner = member->toObject();
        if (inner.isEmpty() || inner.size() > limits::importColumns || fieldOfHeading(member.key()) != Field::Ignored ||
            !(hasStatistics(inner) || (headingKey(member.key()) != "saves" && hasKeyOf(inner, {Field::Int}) &&
                                       hasKeyOf(inner, {Field::Con}) && hasKeyOf(inner, {Field::Cha}))))
            continue;
        flat.remove(member.key());
        for (auto nested = inner.begin(); nested != inner.end(); ++nested)
            if (nested.key() != lineKey)
                flat.insert(flat.contains(nested.key()) ? member.key() + '.' + nested.key() : nested.key(), *nested);
    }
    return flat;
}

bool isNamedWithFigure(const QJsonObject& object) {
    return hasKeyOf(object, {Field::Name}) && std::ranges::any_of(object.keys(), isFigure, fieldOfHeading);
}

bool isRecord(const QJsonObject& object) {
    return foundry::isActor(object) || object.contains("_copy") ||
           (object.size() <= limits::importColumns && hasStatistics(flattened(object)));
}

/// Records that stand together, with what their surroundings say of them all.
struct RecordList {
    QJsonArray items;
    QString army;
    bool heroes = false;
};

/// Looks for records: in a list, under a wrapper such as {"results": [...]}, under their names as keys, or in armies
/// that each have a list. It keeps the keys that it passes over.
class Finder {
public:
    void search(const QJsonValue& value, const QString& key, const QString& army, int depth) {
        constexpr int deepest = 5;
        if (depth <= deepest && value.isArray())
            searchList(value.toArray(), key, army, depth);
        else if (depth <= deepest && value.isObject())
            searchObject(value.toObject(), key, army, depth);
        else if (key != lineKey && !key.isEmpty())
            (value.isArray() || value.isObject() ? passedOver : plainKeys).append(key);
    }

    std::vector<RecordList> lists;
    QStringList passedOver; ///< lists and objects
    QStringList plainKeys;

private:
    static bool namesHeroes(const QString& key) {
        return QStringList{"heroes", "characters", "pcs", "pc", "party", "players", "character"}.contains(
            headingKey(key));
    }
    static bool namesTroops(const QString& key) {
        return QStringList{"troops", "units", "roster", "forces", "monsters", "creatures"}.contains(headingKey(key));
    }

    /// An army has no statistics of its own, but a list whose items do.
    static bool isWrapper(const QJsonObject& object) {
        if (foundry::isActor(object) || object.contains("_copy") ||
            hasKeyOf(object, {Field::Ac, Field::AscendingAc, Field::Hd, Field::Hp}))
            return false;
        const bool isTroop = isNamedWithFigure(object); // whose lists are of weapons and the like
        for (auto member = object.begin(); member != object.end(); ++member) {
            const QJsonArray items = member->toArray();
            if (isTroop && !namesTroops(member.key()) && !namesHeroes(member.key()))
                continue;
            const QJsonObject inner = items.isEmpty() ? member->toObject() : items.at(0).toObject();
            if (isRecord(items.at(0).toObject()) || (!inner.isEmpty() && isWrapper(inner)) ||
                (namesTroops(member.key()) && (!items.isEmpty() || member->isObject())))
                return true;
        }
        return false;
    }

    void searchList(const QJsonArray& items, const QString& key, const QString& army, int depth) {
        const auto any = [&](auto test) {
            return std::any_of(items.begin(), items.end(),
                               [&](const QJsonValue& item) { return test(item.toObject()); });
        };
        if (items.size() <= limits::importRows && isWrapper(items.at(0).toObject())) {
            for (const QJsonValue item : items)
                search(item, key, army, depth + 1);
        } else if (!items.isEmpty() && (depth == 0 || items.size() > limits::importRows || any(isRecord) ||
                                        namesTroops(key) || (namesHeroes(key) && items.first().isObject()))) {
            lists.push_back({items, army, namesHeroes(key)});
        } else {
            passedOver.append(key);
        }
    }

    void searchObject(const QJsonObject& object, const QString& key, QString army, int depth) {
        if (isKeyed(object, key))
            return addKeyed(object, key, army);
        if (depth == 0 && !isWrapper(object) && isNamedWithFigure(object))
            return lists.push_back({{object}});
        // Beside the troops, statistics with no name are defaults or a template.
        if (!isWrapper(object) && isRecord(object) &&
            (depth == 0 || hasKeyOf(flattened(object), {Field::Name, Field::CreatureType})))
            return lists.push_back({{object}, army, namesHeroes(key)});
        QString armyKey;
        for (auto member = object.begin(); member != object.end(); ++member) {
            const Field field = fieldOfHeading(member.key());
            if (member->isString() &&
                (field == Field::Army || (field == Field::Name && depth > 0 && armyKey.isEmpty()))) {
                army = member->toString();
                armyKey = member.key();
            }
        }
        const std::size_t before = lists.size();
        const qsizetype passedBefore = passedOver.size();
        const qsizetype plainBefore = plainKeys.size();
        for (auto member = object.begin(); member != object.end(); ++member)
            if (member.key() != armyKey)
                search(*member, member.key(), army, depth + 1);
        if (lists.size() == before && depth > 0) {
            passedOver.resize(passedBefore);
            plainKeys.resize(plainBefore);
            passedOver.append(key);
        }
    }

    /// Most of its members are creatures, or under "troops" bare counts.
    static bool isKeyed(const QJsonObject& object, const QString& key) {
        qsizetype members = 0;
        qsizetype creatures = 0;
        for (auto member = object.begin(); member != object.end(); ++member) {
            if (member.key() == lineKey)
                continue;
            ++members;
            const QJsonObject inner = member->toObject();
            const bool isCount =
                member->isDouble() && (key.isEmpty() || namesTroops(key)) && !isFigure(fieldOfHeading(member.key()));
            creatures +=
                isCount || (!isWrapper(inner) && isRecord(inner) && !namesTroops(member.key()) && !holdsRecords(inner))
                    ? 1
                    : 0;
        }
        return 2 * creatures > members && !foundry::isActor(object);
    }

    /// {"Orc": {...}, "Elf": {...}} is no record, though flattening makes it look like one.
    static bool holdsRecords(const QJsonObject& object) {
        return !hasStatistics(object) && !foundry::isActor(object) && !hasKeyOf(object, {Field::Name}) &&
               std::count_if(object.begin(), object.end(),
                             [](const QJsonValue& value) { return hasStatistics(value.toObject()); }) > 1;
    }

    void addKeyed(const QJsonObject& object, const QString& key, const QString& army) {
        std::multimap<int, QJsonObject> byLine;
        for (auto member = object.begin(); member != object.end(); ++member) {
            QJsonObject record = member->isDouble() ? QJsonObject{{"count", *member}} : member->toObject();
            if (record.isEmpty()) {
                search(*member, member.key(), army, 1);
                continue;
            }
            if (!hasKeyOf(record, {Field::Name}))
                record["name"] = member.key();
            byLine.emplace(record.value(lineKey).toInt(), record);
        }
        lists.push_back({{}, army, namesHeroes(key)});
        for (const auto& [line, record] : byLine)
            lists.back().items.append(record);
    }
};

/// Reads lists one after another into one sheet.
class ListReader {
public:
    Status add(const RecordList& list) {
        WL_TRY(checkSize(m_seen + list.items.size(), 1));
        auto section = read(list.items);
        WL_TRY(section);
        m_seen += list.items.size();
        for (SourceRow& row : section->rows)
            row.hero = row.hero || list.heroes;
        if (!list.army.isEmpty() && section->column(Field::Army) < 0) {
            for (SourceRow& row : section->rows) {
                row.cells.resize(section->headings.size());
                row.cells.append(list.army);
            }
            section->headings.append(label(Field::Army));
            section->fields.push_back(Field::Army);
        }
        if (m_sheet.headings.isEmpty() && m_sheet.messages.empty())
            m_sheet = std::move(*section);
        else
            appendSection(m_sheet, std::move(*section));
        return checkSize(std::ssize(m_sheet.rows), m_sheet.headings.size());
    }

    SourceSheet finish(const QString& language) {
        m_kinds.removeDuplicates();
        m_sheet.source() = {.format = ImportFormat::Records,
                            .description = fill(Text::tr("%1 in %2"), listOfSome(m_kinds, 3), language),
                            .likelyMark = values::DecimalMark::Point,
                            .byLine = m_byLine};
        if (!m_strangers.isEmpty())
            m_sheet.warn(Text::tr("These are not creatures or characters of Foundry's dnd5e or OSE system, and are "
                                  "left out: %1."),
                         listOfSome(m_strangers));
        QStringList unused = m_unused.values();
        unused.sort(Qt::CaseInsensitive);
        if (!unused.isEmpty())
            m_sheet.say(Severity::Note, fill(Text::tr("These keys are not used: %1."), listOfSome(unused, 60)));
        return std::move(m_sheet);
    }

private:
    int numberOf(const QJsonValue& item, qsizetype at) {
        const int line = item[lineKey].toInt();
        m_byLine = m_byLine || line > 0;
        return line > 0 ? line : static_cast<int>(m_seen + at + 1);
    }

    Result<SourceSheet> read(const QJsonArray& items) {
        QString dialect;
        bool isFoundry = false;
        for (const QJsonValue item : items) {
            isFoundry = foundry::isActor(item.toObject());
            dialect = isFoundry ? Text::tr("Foundry VTT actors") : creatureDialect(item.toObject());
            if (!dialect.isEmpty())
                break;
        }
        if (dialect.isEmpty())
            return items.first().isArray() || items.first().isString() ? readRows(items) : readFlat(items);
        m_kinds.append(dialect);
        std::vector<SourceRecord> read;
        for (qsizetype at = 0; at < items.size(); ++at) {
            const QJsonObject object = items[at].toObject();
            WL_TRY(checkSize(1, object.size()));
            auto record = isFoundry ? foundry::readActor(object) : readCreature(flattened(object), m_unused);
            if (record) {
                record->row.number = numberOf(object, at);
                read.push_back(std::move(*record));
            } else {
                m_strangers.append(textOf(object["name"]));
            }
        }
        return sheetOf(ImportFormat::Records, std::move(read));
    }

    Result<SourceSheet> readFlat(const QJsonArray& items) {
        m_kinds.append(Text::tr("records"));
        SourceSheet sheet;
        QHash<QString, qsizetype> columns;
        for (qsizetype at = 0; at < items.size(); ++at) {
            SourceRow row{.number = numberOf(items[at], at)};
            if (!items[at].isObject())
                row.problem = Text::tr("it is not an object with keys and values");
            WL_TRY(checkSize(1, items[at].toObject().size()));
            const QJsonObject object = flattened(items[at].toObject());
            for (auto member = object.begin(); member != object.end(); ++member) {
                if (member.key() == lineKey)
                    continue;
                if (fieldOfHeading(member.key()) == Field::Name && (*member).toArray().at(0).isObject())
                    row.problem = fill(Text::tr("it has statistics of its own and also a list under \"%1\""),
                                       cutTo(member.key(), 40));
                // "AC" in one record and "ac" in the next are one column, unless a record has both.
                QString key = member.key().toLower();
                key = columns.contains(key) && !row.cells.value(columns[key]).isEmpty() ? member.key() + ' ' : key;
                if (!columns.contains(key)) {
                    columns.insert(key, sheet.headings.size());
                    sheet.headings.append(member.key());
                    WL_TRY(checkSize(items.size(), sheet.headings.size()));
                }
                row.cells.resize(sheet.headings.size());
                row.cells[columns[key]] = textOf(*member);
            }
            sheet.rows.push_back(std::move(row));
        }
        guessFields(sheet);
        mergeSynonyms(sheet);
        return sheet;
    }

    /// Records may spell one key in several ways, as "count" and "qty". A rival fills the gaps if it never clashes.
    static void mergeSynonyms(SourceSheet& sheet) {
        for (qsizetype at = sheet.headings.size() - 1; at >= 0; --at) {
            const Field field = fieldOfHeading(sheet.headings[at]);
            const qsizetype into = sheet.column(field);
            const auto clashes = [&](const SourceRow& row) {
                return !row.cells.value(at).isEmpty() && !row.cells.value(into).isEmpty();
            };
            if (sheet.fields[at] != Field::Ignored || field == Field::Ignored || into < 0 ||
                std::ranges::any_of(sheet.rows, clashes))
                continue;
            for (SourceRow& row : sheet.rows) {
                row.cells.resize(sheet.headings.size());
                row.cells[into] += row.cells[at];
                row.cells.removeAt(at);
            }
            sheet.headings.removeAt(at);
            sheet.fields.erase(sheet.fields.begin() + at);
        }
    }

    /// Reads ["40 militia", "5 veterans"], or [["Name", "Count"], ["Orcs", 20]].
    Result<SourceSheet> readRows(const QJsonArray& items) {
        m_kinds.append(items.first().isArray() ? Text::tr("a table") : Text::tr("a list"));
        std::vector<SourceRow> grid;
        for (qsizetype at = 0; at < items.size(); ++at) {
            SourceRow row{static_cast<int>(m_seen + at) + 1};
            WL_TRY(checkSize(items.size(), items[at].toArray().size()));
            for (const QJsonValue cell : listOf(items[at]))
                row.cells.append(textOf(cell).simplified());
            if (row.trim())
                grid.push_back(std::move(row));
        }
        return readGrid(grid);
    }

    SourceSheet m_sheet;
    qsizetype m_seen = 0;
    bool m_byLine = false;
    QStringList m_kinds;
    QStringList m_strangers;
    QSet<QString> m_unused;
};

} // namespace

QJsonArray listOf(const QJsonValue& value) {
    return value.isArray() ? value.toArray() : value.isUndefined() ? QJsonArray() : QJsonArray{value};
}

QString textOf(const QJsonValue& value) {
    constexpr qsizetype longest = 2000;
    if (value.isDouble())
        return values::numberText(value.toDouble());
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
        if (const QString inner = textOf(*member);
            !inner.isEmpty() && inner != "0" && inner != "no" && member.key() != lineKey)
            add(member.key() + ' ' + inner);
    return text;
}

Result<SourceSheet> readDocument(const QJsonValue& root, const QString& language) {
    if (root["format"].toString().startsWith("warledger-"))
        return fail(
            Text::tr("This is one of Warledger's own battle or campaign files, not a roster. Import a battle file "
                     "on the Battles page."));
    WL_TRY(checkSize(root.toObject().size(), 1));
    Finder finder;
    finder.search(root, {}, {}, 0);
    finder.passedOver.removeAll(QString());
    finder.passedOver.removeDuplicates();
    if (finder.lists.empty()) {
        // One list of unknown keys can still be given meanings by the GM.
        const QJsonObject object = root.toObject();
        const auto list =
            std::find_if(object.begin(), object.end(), [](const QJsonValue& value) { return value[0].isObject(); });
        if (list == object.end())
            return fail(fill(Text::tr("This is %1, but nothing in it has a count, AC, HD or hp."), language) + ' ' +
                        (object.isEmpty() ? Text::tr("It is empty.")
                                          : fill(Text::tr("Its keys are %1."),
                                                 listOfSome(finder.plainKeys + finder.passedOver, 12))));
        finder.lists.push_back({list->toArray()});
        finder.passedOver.removeAll(list.key());
    }
    ListReader reader;
    for (const RecordList& list : finder.lists)
        if (!list.items.isEmpty())
            WL_TRY(reader.add(list));
    SourceSheet sheet = reader.finish(language);
    if (!finder.passedOver.isEmpty())
        sheet.warn(Text::tr("These parts hold no troops or heroes, and are left out: %1."),
                   listOfSome(finder.passedOver));
    finder.plainKeys.removeDuplicates();
    if (!finder.plainKeys.isEmpty())
        sheet.say(Severity::Note, fill(Text::tr("These keys are not used: %1."), listOfSome(finder.plainKeys)));
    return sheet;
}

} // namespace warledger::records
