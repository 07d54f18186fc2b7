// Recognises a file, and holds what its readers share.

#include "core/base/Cut.h"
#include "core/base/Files.h"
#include "core/base/Limits.h"
#include "core/exchange/roster/Roster.h"
#include "core/exchange/world/WorldReaders.h"

#include <QFileInfo>
#include <QJsonDocument>
#include <QRegularExpression>

#include <cmath>

namespace warledger {
namespace worlds {
namespace {

constexpr const char* wantedFiles = QT_TRANSLATE_NOOP(
    "Text", "Warledger reads the Minimal or Full JSON and the burgs and regiments CSVs of Azgaar's Fantasy Map "
            "Generator, and the JSON of Fantasy-Calendar.com and Simple Calendar.");

template <class Named>
int tellApart(std::vector<Named>& all) {
    QHash<QString, std::set<QString>> statesByName;
    for (const Named& one : all)
        statesByName[one.name.toCaseFolded()].insert(one.state);
    UniqueNames names;
    int renamed = 0;
    for (Named& one : all) {
        const bool isShared = statesByName[one.name.toCaseFolded()].size() > 1 && !one.state.isEmpty();
        const QString name = names.take(isShared ? fillExactly("%1 (%2)", one.name, one.state) : one.name);
        renamed += std::exchange(one.name, name) != name ? 1 : 0;
    }
    return renamed;
}

World readJsonWorld(const QByteArray& bytes) {
    // Qt's parser takes the half emoji that JavaScript may write. The strict one reads other encodings, and names
    // faults.
    Result<QJsonValue> json = QJsonValue(QJsonDocument::fromJson(bytes).object());
    if (json->toObject().isEmpty())
        json = parseJson(bytes);
    if (!json)
        throw Error{json.error()};
    const QJsonObject object = json->toObject();
    const Node root(object);
    if (object.contains("static_data"))
        return readFantasyCalendar(root);
    if (object.contains("month_len") && object.contains("months"))
        return readFirstFantasyCalendar(root);
    if (object["calendar"].isObject() || object["calendars"].isArray() || object.contains("monthSettings"))
        return readSimpleCalendar(root);
    if (object["info"].isObject() &&
        (object.contains("pack") || object.contains("cells") || object.contains("gridCells")))
        return readAzgaarJson(root);
    if (object["type"] == "FeatureCollection")
        throw Error{
            Text::tr("This is GeoJSON, which has no towns, states or regiments. Export the map as Minimal JSON.")};
    throw Error{Text::tr("This JSON is no world or calendar that Warledger knows.") + ' ' + Text::tr(wantedFiles)};
}

Status refuseOtherFiles(const QByteArray& bytes) {
    if (bytes.startsWith("\x89PNG") || bytes.startsWith("\xff\xd8\xff"))
        return fail(Text::tr("This is a picture. Give it as the map, together with the world's JSON."));
    if (bytes.startsWith("\x1f\x8b") || bytes.left(200).contains("|File can be loaded in azgaar"))
        return fail(Text::tr("This is a saved map or another packed file. Load it in Azgaar's Fantasy Map Generator, "
                             "and choose Export, then Minimal JSON."));
    if (bytes.startsWith("SQLite format") || bytes.startsWith("%PDF") || bytes.startsWith("PK\x03\x04"))
        return fail(Text::tr("This is a database, a PDF or a workbook.") + ' ' + Text::tr(wantedFiles));
    return {};
}

tl::unexpected<Error> worldTooLarge() {
    return fail(fill(Text::tr("The file is larger than the limit of %1 MB. A Minimal JSON is much smaller than a Full "
                              "one, and has all that Warledger uses."),
                     limits::importBytes / 1'000'000));
}

} // namespace

double numberIn(const Node& node, double least, double most) {
    bool isNumber = node.value().isDouble();
    const double number = isNumber ? node.value().toDouble() : node.value().toString().toDouble(&isNumber);
    if (!isNumber || !(number >= least && number <= most))
        node.refuse(fill(Text::tr("this must be a number from %1 to %2."), QString::number(least, 'g', 13),
                         QString::number(most, 'g', 13)));
    return number;
}

int wholeIn(const Node& node, int least, int most, std::optional<int> usual) {
    if (usual && node.isAbsent())
        return *usual;
    const double number = numberIn(node, least, most);
    if (number != std::floor(number))
        node.refuse(Text::tr("this must be a whole number."));
    return static_cast<int>(number);
}

bool isSet(const Node& node) {
    const QJsonValue& value = node.value();
    return value.toBool() || value.toDouble() != 0 || value.toString().toDouble() != 0 || value == "true";
}

std::vector<Node> itemsIn(const Node& node) {
    return node.isAbsent() ? std::vector<Node>() : node.items();
}

QString tidyName(const QString& name, const QString& usual) {
    constexpr int longest = limits::nameLength / 2 - 10;
    static const QRegularExpression control(R"(\p{Cc})");
    // UTF-8 has no place for half a character, so the round trip replaces it.
    const QString tidy =
        cutTo(QString::fromUtf8(name.left(limits::notesLength).toUtf8()).replace(control, " ").simplified(), longest)
            .trimmed();
    return tidy.isEmpty() ? usual : tidy;
}

QString nameIn(const Node& node, const QString& usual) {
    if (node.value().isDouble())
        return QString::number(node.value().toDouble());
    return node.isAbsent() ? usual : tidyName(node.toString(), usual);
}

QString UniqueNames::take(const QString& name) {
    QString unique = name;
    while (m_lastNumbers.contains(unique.toCaseFolded()))
        unique = fillExactly("%1 %2", name, ++m_lastNumbers[name.toCaseFolded()]);
    m_lastNumbers.insert(unique.toCaseFolded(), 1);
    return unique;
}

void tellNamesApart(World& world) {
    if (std::ssize(world.states) > limits::worldStates)
        throw Error{fill(Text::tr("A world can have %1 states at most."), limits::worldStates)};
    if (const int renamed = tellApart(world.towns) + tellApart(world.regiments); renamed > 0)
        world.warnings << fill(Text::tr("Names that repeat are told apart by their state or a number: %1 in all."),
                               renamed);
}

std::optional<TroopStats> statsOfUnit(const QString& type, double power) {
    static const std::map<QString, UnitKind> kinds{{"ranged", UnitKind::Archer},   {"magical", UnitKind::Archer},
                                                   {"mounted", UnitKind::Cavalry}, {"machinery", UnitKind::Siege},
                                                   {"armored", UnitKind::Big},     {"aviation", UnitKind::Flyer}};
    if (type == "naval")
        return std::nullopt;
    const auto kind = kinds.find(type);
    return TroopStats{.worth = Decimal::fromScaled(std::max<qint64>(1, std::llround(power * Decimal::scale))),
                      .kind = kind == kinds.end() ? UnitKind::Foot : kind->second};
}

namespace {

/// The type and power of each unit that the generator starts with.
const std::map<QString, std::pair<QString, double>>& usualUnits() {
    static const std::map<QString, std::pair<QString, double>> units{{"infantry", {"melee", 1}},
                                                                     {"archers", {"ranged", 1}},
                                                                     {"cavalry", {"mounted", 2}},
                                                                     {"artillery", {"machinery", 12}},
                                                                     {"fleet", {"naval", 50}}};
    return units;
}

} // namespace

bool isUsualUnit(const QString& name) {
    return usualUnits().contains(name.toLower());
}

std::optional<TroopStats> statsOfUnitNamed(const QString& name) {
    static const QRegularExpression ships(R"((?:fleets?|ships?|boats?|galleys?|navy)$)",
                                          QRegularExpression::CaseInsensitiveOption);
    if (const auto unit = usualUnits().find(name.toLower()); unit != usualUnits().end())
        return statsOfUnit(unit->second.first, unit->second.second);
    return name.contains(ships) ? std::nullopt : std::optional(TroopStats());
}

QString fleetsText(int fleets, Count ships) {
    return fill(Text::tr("fleets (%1) and ships (%2), which are not soldiers"), fleets, ships);
}

} // namespace worlds

Result<World> readWorld(const QByteArray& bytes) {
    using namespace worlds;
    if (bytes.size() > limits::importBytes)
        return worldTooLarge();
    WL_TRY(refuseOtherFiles(bytes));
    // Past a byte-order mark, and the zero bytes of UTF-16.
    const auto first = std::ranges::find_if(bytes, [](char byte) { return byte > ' ' && byte < '\x7f'; });
    if (first == bytes.end())
        return fail(Text::tr("The file is empty."));
    if (*first == '{' || *first == '[')
        return codec::guarded([&] { return readJsonWorld(bytes); });
    const Result<QString> text = decodeSource(bytes, "UTF-8");
    if (!text)
        return fail(Text::tr("This is not text in UTF-8. Export it afresh, or save it again as “CSV UTF-8”."));
    Result<std::optional<World>> world = codec::guarded([&] { return readAzgaarCsv(*text); });
    WL_TRY(world);
    if (!*world)
        return fail(Text::tr("This has neither the columns Burg, State and Population, nor State, Id and Name.") + ' ' +
                    Text::tr(wantedFiles));
    return std::move(**world);
}

Result<World> readWorldFile(const QString& path) {
    if (QFileInfo(path).size() > limits::importBytes)
        return worlds::worldTooLarge();
    return readFile(path, limits::importBytes).and_then(readWorld);
}

bool looksLikeWorld(const QByteArray& opening) {
    static const QRegularExpression marks(
        R"re(Azgaar's Fantasy Map Generator|\|File can be loaded in azgaar|"static_data"|"month_len"|"currentDate"|"exportVersion"|^\W?Id,Burg,|^\W?State,Id,(?:Icon,)?Name,)re");
    return QString::fromUtf8(opening).contains(marks);
}

} // namespace warledger
