// XML as records: Fight Club's compendiums and campaigns, and any file whose elements have a name and statistics.

#include "core/exchange/roster/XmlCursor.h"
#include "core/exchange/roster/structured/Structured.h"

namespace warledger {
namespace {

/// Fills in what Fight Club and Game Master leave unsaid of a creature.
QJsonObject completed(QJsonObject creature, bool isPlayers) {
    const auto supply = [&](const char* key, const QJsonValue& value) {
        if (!creature.contains(key))
            creature[key] = value;
    };
    supply(isPlayers ? "player" : "enemy", isPlayers ? "player" : "0");
    supply("action", QJsonObject());
    if (isPlayers)
        supply("level", 1);
    if (creature.contains("hpMax") || creature.contains("abilities"))
        supply("ac", 10);
    if (creature.value("hpCurrent").toString().startsWith('-'))
        creature["hpCurrent"] = 0;
    if (const auto size = values::readCount(creature.value("size").toString()).value; size >= 0 && size < 6)
        creature["size"] = QString("TSMLHG").sliced(*size, 1);
    // Beside a label, a player's "name" is the race and class, as in "Dwarf, Hill Cleric 5".
    if (const QString label = creature.take("label").toString(); !label.isEmpty()) {
        supply("class", creature.value("name").toString().section(',', -1));
        creature["name"] = label;
    }
    return creature;
}

class XmlTree {
public:
    explicit XmlTree(const QString& text) : m_xml(text) {}

    Result<SourceSheet> read() {
        m_xml.nextWithin(0);
        WL_TRY(m_xml.status());
        const QString root = m_xml.reader().name().toString();
        if (root == "Workbook" || root == "document")
            return fail(
                Text::tr("This seems to be a spreadsheet or document saved as plain XML. Save it as .xlsx or .ods."));
        m_isFightClub = QStringList{"compendium", "campaign", "data", "pc", "characters"}.contains(root);
        const QJsonValue tree = element();
        while (m_values <= limits::importValues && m_xml.next()) {
        }
        if (m_values > limits::importValues)
            return fail(
                fill(Text::tr("The XML has more than the limit of %1 values. Split the file."), limits::importValues));
        WL_TRY(m_xml.status());
        QStringList others;
        for (const auto& [name, count] : m_others)
            others.append(fill("%1 × %2", count, name));
        const bool isFightClub = m_isFightClub && (!m_creatures.isEmpty() || root == "compendium");
        if (isFightClub && m_creatures.isEmpty())
            return fail(fill(Text::tr("This is a Fight Club compendium with no monsters in it. It holds %1."),
                             others.isEmpty() ? Text::tr("nothing") : listOfSome(others)));
        auto sheet = isFightClub ? records::readDocument(m_creatures, Text::tr("Fight Club XML"))
                                 : records::readDocument(tree, "XML");
        if (sheet && isFightClub && !others.isEmpty())
            sheet->say(Severity::Note,
                       fill(Text::tr("These are no creatures, and are passed over: %1."), listOfSome(others)));
        return sheet;
    }

private:
    /// Its text, or else its attributes and children as members. Children that share a name make a list.
    QJsonValue element() {
        const auto line = static_cast<int>(m_xml.reader().lineNumber());
        std::map<QString, QJsonArray> members;
        for (const QXmlStreamAttribute& attribute : m_xml.reader().attributes())
            members[attribute.name().toString()].append(attribute.value().toString());
        QString text;
        bool hasChildren = false;
        for (const int depth = m_xml.depth();
             m_xml.depth() >= depth && m_values <= limits::importValues && m_xml.next();) {
            if (m_xml.reader().isCharacters()) {
                text += m_xml.reader().text();
            } else if (m_xml.reader().isStartElement()) {
                ++m_values;
                hasChildren = true;
                child(members);
            }
        }
        text = text.trimmed();
        const bool isCounted =
            std::ranges::any_of(members, [](const auto& member) { return isFigure(fieldOfHeading(member.first)); });
        if (members.empty() || (!text.isEmpty() && !hasChildren && !isCounted))
            return text;
        // <troop count="40">Militia</troop>
        if (!text.isEmpty() && !hasChildren)
            members.try_emplace("name", QJsonArray{text});
        QJsonObject object{{records::lineKey, line}};
        for (const auto& [name, values] : members) {
            // One <troop> is a list of one, and not its parent's name.
            const bool isList = values.size() > 1 || (values.at(0).isObject() && fieldOfHeading(name) == Field::Name);
            object.insert(name, isList ? QJsonValue(values) : values.at(0));
        }
        return object;
    }

    void child(std::map<QString, QJsonArray>& members) {
        static const QStringList creatures{"monster", "npc", "pc", "character"};
        static const QStringList wrappers{"campaign", "adventure", "encounter", "combatant"};
        const QString name = m_xml.reader().name().toString();
        if (m_isFightClub && m_inside == 0 && creatures.contains(name)) {
            ++m_inside;
            QJsonObject creature = element().toObject();
            --m_inside;
            if (creature.contains("name") || creature.contains("label"))
                m_creatures.append(completed(std::move(creature), name == "pc" || name == "character"));
            return;
        }
        if (m_isFightClub && m_inside == 0 && m_xml.depth() == 2 && !wrappers.contains(name))
            ++m_others[name];
        if (m_isFightClub && m_inside == 0 &&
            QStringList{"item", "spell", "class", "race", "feat", "background"}.contains(name))
            m_xml.skip();
        else
            members[name].append(element());
    }

    XmlCursor m_xml;
    bool m_isFightClub = false;
    int m_inside = 0;
    qint64 m_values = 0;
    QJsonArray m_creatures;
    std::map<QString, int> m_others;
};

} // namespace

bool looksLikeXml(const QString& text) {
    // "<b>Orcs</b>, 40" and a Markdown note that opens with a comment are not.
    static const Pattern opening(
        R"(^\s*(?:<!--.*?-->\s*)*(?:<\?xml|<!DOCTYPE|<(?!(?:[biu]|em|strong|span)>)[\w:.-]+(?:\s[^<>]*)?>\s*<[\w!]))",
        anyCase | Pattern::DotMatchesEverythingOption);
    return opening.match(text.left(4000)).hasMatch();
}

Result<SourceSheet> readXml(const QString& text) {
    static const Pattern page(R"(<(?:!DOCTYPE html|html|body|div|table|p)[\s>])", anyCase);
    if (const QString start = text.left(300); start.contains(page) && !start.contains("<compendium"))
        return fail(
            Text::tr("This seems to be a web page. Open it in a browser, then copy the table or the stat blocks "
                     "and paste them."));
    // A declaration must come first, so spaces before it go. Lines keep their numbers unless it has one.
    return XmlTree(QStringView(text).trimmed().startsWith(u"<?xml") ? text.trimmed() : text).read();
}

} // namespace warledger
