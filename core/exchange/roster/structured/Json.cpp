#include "core/base/Files.h"
#include "core/exchange/roster/structured/Structured.h"

namespace warledger {
namespace {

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

/// Improved Initiative's backup has each creature under a key of its own, often as JSON inside a string.
Result<QJsonValue> unpackBackup(const QJsonValue& root) {
    static const Pattern stored(R"(^(?:ImprovedInitiative\.)?(Creatures|PersistentCharacters|PlayerCharacters)\.)");
    const QJsonObject backup = root.toObject();
    QJsonArray creatures;
    QJsonObject rest;
    for (auto member = backup.begin(); member != backup.end(); ++member) {
        const auto match = stored.match(member.key());
        if (!match.hasMatch()) {
            if (rest.size() < limits::importColumns)
                rest.insert(member.key().section('.', 0, 1), true);
            continue;
        }
        const auto inner = member->isString() ? parseJson(member->toString().toUtf8()) : QJsonValue(*member);
        if (!inner)
            return fail(cutTo(member.key(), 80) + ": " + inner.error().message);
        QJsonObject creature = (*inner)["StatBlock"].toObject(inner->toObject());
        if (match.captured(1) != "Creatures") {
            creature["Player"] = "player";
            creature["CurrentHP"] = (*inner)["CurrentHP"];
        }
        creatures.append(creature);
    }
    if (creatures.isEmpty())
        return root;
    rest["creatures"] = creatures;
    return rest;
}

} // namespace

bool looksLikeJson(const QString& text) {
    static const Pattern opening(R"(^\s*(?://.*\n\s*){0,9}(?:\{\s*["'}/]|\[\s*(?:[{\]"/]|\[\s*[\["\]{\d])))");
    return opening.match(text.left(1000)).hasMatch();
}

Result<SourceSheet> readJson(const QString& text) {
    return parseDocuments(text.toUtf8()).and_then(unpackBackup).and_then([](const QJsonValue& root) {
        return records::readDocument(root, "JSON");
    });
}

} // namespace warledger
