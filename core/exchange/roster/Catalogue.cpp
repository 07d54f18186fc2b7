#include "core/exchange/roster/Catalogue.h"

#include "core/base/Codec.h"
#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/battle/Setup.h"
#include "core/exchange/roster/Guesses.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonDocument>
#include <QSet>
#include <QStandardPaths>

#include <QRegularExpression>
#include <algorithm>

namespace warledger {
namespace {

constexpr qint64 mostFileBytes = 30'000'000;

struct CatalogueFile {
    QString format = "warledger-catalogue";
    int version = 1;
    std::vector<TroopType> types;
    WL_FIELDS(CatalogueFile, format, version, types)
};

QString nameKey(const QString& name) {
    return name.simplified().toCaseFolded();
}

Status validateTypes(const std::vector<TroopType>& types) {
    if (types.size() > Catalogue::mostOwnTypes)
        return fail(fill(Text::tr("The catalogue holds at most %1 troop types."), Catalogue::mostOwnTypes));
    for (const TroopType& type : types) {
        WL_TRY(validateName(type.name));
        if (const Status status = validate(type.stats); !status)
            return fail(type.name + ": " + status.error().message);
    }
    return {};
}

Result<std::vector<TroopType>> readTypes(const QString& path) {
    const auto json = readFile(path, mostFileBytes).and_then(parseJson);
    WL_TRY(json);
    auto file = codec::decode<CatalogueFile>(*json);
    WL_TRY(file);
    if (file->format != CatalogueFile().format || file->version != CatalogueFile().version)
        return fail(Text::tr("This version of Warledger does not know the file's format."));
    WL_TRY(validateTypes(file->types));
    return std::move(file->types);
}

Result<std::vector<TroopType>> readOwnTypes() {
    const QString path = Catalogue::storagePath();
    if (!QFileInfo::exists(path))
        return {};
    return readTypes(path).map_error([&](const Error& error) {
        return Error{fill(Text::tr("Your catalogue, %1, cannot be used until it is mended or removed. %2"),
                          QDir::toNativeSeparators(path), error.message)};
    });
}

Catalogue& sharedCatalogue() {
    static Catalogue catalogue = Catalogue::load().value_or(Catalogue());
    return catalogue;
}

} // namespace

Catalogue::Catalogue(std::vector<TroopType> own) : m_types(std::move(own)), m_ownCount(m_types.size()) {
    static const std::vector<TroopType> builtIn = readTypes(":/catalogue/troops.json").value();
    const auto index = [this](std::size_t position) {
        m_byName.insert(nameKey(m_types[position].name), position);
        m_bySingular.insert(singularKey(m_types[position].name), position);
    };
    for (std::size_t position = 0; position < m_ownCount; ++position)
        index(position);
    const auto isFree = [this](const TroopType& type) { return !m_byName.contains(nameKey(type.name)); };
    std::ranges::copy_if(builtIn, std::back_inserter(m_types), isFree);
    for (std::size_t position = m_ownCount; position < m_types.size(); ++position)
        index(position);
}

const Catalogue& Catalogue::current() {
    return sharedCatalogue();
}

Result<Catalogue> Catalogue::load() {
    return readOwnTypes().map([](std::vector<TroopType> own) { return Catalogue(std::move(own)); });
}

QString Catalogue::storagePath() {
    return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/catalogue.json";
}

Status Catalogue::store(const std::vector<TroopType>& added, const QStringList& removed) {
    auto own = readOwnTypes();
    WL_TRY(own);
    QSet<QString> gone;
    for (const QString& name : removed)
        gone.insert(nameKey(name));
    std::erase_if(*own, [&](const TroopType& type) { return gone.contains(nameKey(type.name)); });

    QHash<QString, std::size_t> positions;
    for (std::size_t position = 0; position < own->size(); ++position)
        positions.insert(nameKey((*own)[position].name), position);
    for (const TroopType& type : added) {
        const std::size_t position = positions.value(nameKey(type.name), own->size());
        positions.insert(nameKey(type.name), position);
        own->resize(std::max(own->size(), position + 1));
        (*own)[position] = type;
    }
    WL_TRY(validateTypes(*own));

    QDir().mkpath(QFileInfo(storagePath()).path());
    WL_TRY(writeFile(storagePath(), QJsonDocument(codec::encode(CatalogueFile{.types = *own}).toObject()).toJson()));
    sharedCatalogue() = Catalogue(std::move(*own));
    return {};
}

const TroopType* Catalogue::find(const QString& name) const {
    const std::size_t position = m_byName.value(nameKey(name), m_bySingular.value(singularKey(name), m_types.size()));
    return position < m_types.size() ? &m_types[position] : nullptr;
}

const TroopType* Catalogue::nearest(const QString& name) const {
    if (const TroopType* same = find(name))
        return same;
    constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression aside(R"(\s+(?:of|with|from|in|on|at|under|who|that)\s.*|\s*[(,#].*|\s+\d+$)",
                                          anyCase);
    static const QRegularExpression plural(R"((?:[^s'’]s|men)$)", anyCase);
    QStringList words = name.simplified().remove(aside).split(' ', Qt::SkipEmptyParts);
    // In "trolls attack", what follows the plural of a known type says no more of what they are.
    if (words.size() > 1 && !words.last().contains(plural) && words[words.size() - 2].contains(plural))
        words.removeLast();
    if (words.isEmpty())
        return nullptr;
    constexpr qsizetype mostBefore = 4;
    const QString head = words.takeLast();
    words = words.mid(std::max<qsizetype>(0, words.size() - mostBefore));

    const TroopType* best = nullptr;
    qsizetype mostWords = 0;
    for (unsigned picked = 0; picked < 1U << words.size(); ++picked) {
        QStringList some;
        for (qsizetype word = 0; word < words.size(); ++word) {
            if ((picked >> word & 1U) != 0)
                some << words[word];
        }
        some << head;
        if (const TroopType* type = some.size() > mostWords ? find(some.join(' ')) : nullptr) {
            best = type;
            mostWords = some.size();
        }
    }
    return best;
}

std::vector<const TroopType*> Catalogue::suggest(const QString& typed, std::size_t most) const {
    const QString wanted = typed.simplified();
    std::vector<const TroopType*> found;
    for (const bool atStart : {true, false})
        for (const TroopType& type : m_types)
            if (const qsizetype at = type.name.indexOf(wanted, 0, Qt::CaseInsensitive); atStart ? at == 0 : at > 0)
                found.push_back(&type);
    found.resize(std::min(found.size(), most));
    return found;
}

QString summaryOf(const TroopStats& stats) {
    const Creature creature = stats.creature();
    return fill(Text::tr("worth %1 · AC %2 · HD %3 · attack %4 · %5"), stats.worth, creature.ac, creature.hd,
                signedText(creature.attack),
                creature.mindless ? Text::tr("mindless") : fill(Text::tr("morale %1"), creature.morale));
}

} // namespace warledger
