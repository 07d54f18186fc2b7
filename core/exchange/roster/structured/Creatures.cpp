// Creatures as programs for the fifth edition and its kin keep them: the SRD's data, Open5e, 5etools, Improved
// Initiative, Fight Club, Fantasy Statblocks and Shadowdark. They share their ideas and differ in spelling and nesting.

#include "core/exchange/roster/sources/StatText.h"
#include "core/exchange/roster/structured/Structured.h"

namespace warledger::records {
namespace {

/// An object's members by their keys without case or punctuation. It remembers which were asked for.
class Members {
public:
    explicit Members(const QJsonValue& value) : m_object(value.toObject()) {
        for (auto member = m_object.constBegin(); member != m_object.constEnd(); ++member)
            if (member.key() != lineKey && !member->isNull() && *member != QJsonValue(""))
                m_left.insert(headingKey(member.key()), member.key());
        m_keys = m_left;
    }

    bool has(const char* keys) const {
        return std::ranges::any_of(QString(keys).split(' '), [&](const QString& key) { return m_keys.contains(key); });
    }

    /// The first of these keys that is there.
    QJsonValue take(const char* keys) {
        for (const QString& key : QString(keys).split(' ')) {
            if (const auto found = m_keys.constFind(key); found != m_keys.constEnd()) {
                m_left.remove(key);
                return m_object.value(*found);
            }
        }
        return QJsonValue::Undefined;
    }
    QString text(const char* keys) { return textOf(take(keys)); }

    QStringList keysLeft() const { return m_left.values(); }

private:
    QJsonObject m_object;
    QHash<QString, QString> m_keys;
    QHash<QString, QString> m_left;
};

constexpr const char* armourKeys = "ac armorclass armourclass";
constexpr const char* actionKeys = "actions action";
constexpr const char* challengeKeys = "cr challenge challengerating";

/// Of several, the best that is always there: armour and shield, and not a spell's or a condition's.
QString wornArmour(const QJsonValue& value) {
    QString first;
    std::optional<int> worn;
    for (const QJsonValue entry : listOf(value)) {
        Members members(entry);
        const QString text = entry.isObject() ? members.text("value ac base total special") : textOf(entry);
        const QString type = members.text("type");
        const bool isPassing = type == "spell" || type == "condition" || members.has("condition spell");
        // A shapechanger's other forms come after the first, each with a description.
        if (first.isEmpty() || (type == "armor" && !members.has("desc")) || !worn)
            if (const auto armour = values::readArmour(text).value; armour && !isPassing)
                worn = std::max(worn, std::optional(armour->ac));
        first = first.isEmpty() ? text : first;
    }
    return worn && value.isArray() ? toText(*worn) : first;
}

bool isShadowdark(Members& members) {
    static const Pattern near(R"(\b(?:near|close)\b)", anyCase);
    return members.has("level lv") && members.text("movement move mv speed").contains(near);
}

bool isPathfinder(Members members) {
    return members.text("layout").contains("Pathfinder") || members.text("level").startsWith("Creature");
}

class CreatureReader {
public:
    explicit CreatureReader(const QJsonObject& object) : m_members(object) {}

    SourceRecord read(QSet<QString>& unused) {
        m_cells[Field::Name] = stats::withoutLinks(m_members.text("name title title1"));
        if (m_cells[Field::Name].isEmpty())
            m_cells[Field::Name] = m_record.row.markNameless();
        const bool shadowdark = isShadowdark(m_members);
        m_cells[Field::Movement] = m_members.text("speed speeds movement move mv");
        readBody();
        readHp();
        const bool hasScores = readAbilities();
        const bool hasToHit = readAttacks();
        readOriginal();
        m_record.row.fifthEdition =
            !shadowdark && !m_members.has("thac0 thaco") &&
            (hasScores || m_members.has("copy enemy") || isPathfinder(m_members) || hasToHit ||
             m_members.has(challengeKeys) || (m_members.has("armorclass") && !m_members.has("morale ml")));
        m_cells[m_record.row.fifthEdition || shadowdark ? Field::AscendingAc : Field::Ac] =
            wornArmour(m_members.take(armourKeys));
        if (shadowdark)
            m_cells[Field::Hd] = m_members.text("level lv");
        readHero();
        for (const QString& key : m_members.keysLeft())
            if (!readPlain(key) && unused.size() < 1000)
                unused.insert(key);
        return std::move(m_record);
    }

private:
    /// 5etools writes a variant as the name of its original and what differs.
    void readOriginal() {
        const QJsonValue copy = m_members.take("copy");
        m_record.row.book = m_members.text("source");
        m_record.row.copyOf = {copy["name"].toString(), copy["source"].toString()};
        if (copy["_templates"].isArray() || textOf(copy["_mod"]["action"]).contains("{@hit"))
            m_record.row.doubts[Field::Name] =
                Text::tr("is a copy whose templates and changed attacks are not applied");
    }

    void readBody() {
        m_cells[Field::Size] = m_members.text("size");
        const QJsonValue type = m_members.take("type creaturetype");
        QString& words = m_cells[Field::CreatureType] =
            type.isObject() ? Members(type).text("type name value") : textOf(type);
        // "Medium humanoid, neutral"
        if (m_cells[Field::Size].isEmpty() && words.indexOf(' ') > 1 && values::hitDieOfSize(words))
            m_cells[Field::Size] = words.section(' ', 0, 0);
    }

    void readHp() {
        const QJsonValue hp = m_members.take("hp hitpoints hpmax maxhp");
        Members parts(hp);
        m_cells[Field::Hp] = hp.isObject() ? parts.text("value average hp max special") : textOf(hp);
        if (parts.has("current"))
            m_cells[Field::MaxHp] = std::exchange(m_cells[Field::Hp], parts.text("current"));
        m_cells[Field::Hd] = m_members.text("hitdice hd hitpointsroll");
        if (m_cells[Field::Hd].isEmpty())
            m_cells[Field::Hd] = values::diceIn(hp.isObject() ? parts.text("formula notes long dice") : textOf(hp));
    }

    bool readAbilities() {
        const std::tuple<Field, const char*, int> abilities[] = {{Field::Con, "con constitution", 2},
                                                                 {Field::Int, "int intelligence", 3},
                                                                 {Field::Wis, "wis wisdom", 4},
                                                                 {Field::Cha, "cha charisma", 5}};
        const QJsonValue all = m_members.take("stats abilities abilityscores");
        QStringList inOrder = all.isObject() ? QStringList() : textOf(all).remove(' ').split(',', Qt::SkipEmptyParts);
        Members nested(all);
        for (const auto& [field, keys, place] : abilities)
            m_cells[field] = inOrder.size() == 6 ? inOrder[place] : (all.isObject() ? nested : m_members).text(keys);
        return !m_cells[Field::Con].isEmpty();
    }

    /// Whether any was in the fifth edition's words.
    bool readAttacks() {
        std::optional<int> best;
        QStringList weapons;
        const auto offer = [&](std::optional<int> bonus, const QString& name) {
            best = std::max(best, bonus);
            if (bonus)
                weapons.append(name);
        };
        for (const QJsonValue action : listOf(m_members.take(actionKeys))) {
            Members parts(action);
            std::optional<int> bonus = values::highestToHit(
                action.isObject() ? parts.text("desc description content text entries") : textOf(action));
            for (const QJsonValue roll : listOf(parts.take("attack attacks")))
                bonus =
                    std::max(bonus, roll.isObject() ? values::readAttackBonus(Members(roll).text("tohitmod atk")).value
                                    : bonus         ? bonus
                                                    : values::highestToHit(textOf(roll)));
            // Some editions of the data put a bonus of 0 on every action that is no attack.
            const auto stated = values::readAttackBonus(parts.text("attackbonus")).value;
            offer(stated.value_or(0) != 0 ? stated : bonus, parts.text("name"));
        }
        for (const QJsonValue strike : Members(m_members).take("attacks").toArray()) {
            Members parts(strike);
            const QString name = parts.text("name");
            if (parts.has("bonus"))
                offer(values::readAttackBonus(parts.text("bonus")).value, name);
            else if (name.contains("Melee") || name.contains("Ranged"))
                offer(values::highestBonus(parts.text("desc").section("Damage", 0, 0)), name);
        }
        const bool hasToHit = best.has_value();
        for (const char* keys : {"attack attacks atk", "melee", "ranged"}) {
            const QJsonValue value = m_members.take(keys);
            const QString text = textOf(value);
            if (value.isBool())
                m_cells[Field::Ranged] = text;
            if (hasToHit || value.isUndefined() || value.isBool())
                continue;
            weapons.append(text);
            // Beside a THAC0, "1 sword +1" is a magic weapon; and a bare number under "attacks" counts them.
            if (!m_members.has("thac0 thaco") && (text.contains('+') || text.contains('-') || m_members.has("attack")))
                best = std::max(best, std::max(values::readAttackBonus(text).value, values::highestBonus(text)));
        }
        m_cells[Field::Attack] = best                           ? signedText(*best)
                                 : m_members.has("thac0 thaco") ? QString()
                                                                : m_members.text("attack");
        m_cells[Field::Weapons] = weapons.join(", ");
        return hasToHit;
    }

    void readHero() {
        const QString player = m_members.text("player");
        m_record.row.hero = player == "player" || (m_members.has("hpmax class") && !m_members.has(challengeKeys) &&
                                                   !m_members.has("count qty enemy"));
        if (!m_record.row.hero)
            return;
        m_cells[Field::Pc] = m_members.has("pc") ? m_members.text("pc") : m_members.has("hpmax") ? "yes" : player;
        if (m_members.has("hpcurrent currenthp"))
            m_cells[Field::MaxHp] = std::exchange(m_cells[Field::Hp], m_members.text("hpcurrent currenthp"));
        QStringList classes;
        readSlots(m_members);
        for (const QJsonValue each : listOf(m_members.take("class"))) {
            Members parts(each);
            classes.append(each.isObject() ? parts.text("name") + ' ' + parts.text("level") : textOf(each));
            readSlots(parts);
        }
        m_cells[Field::Class] = classes.join(" / ");
        if (m_cells[Field::Attack].isEmpty() && !m_members.has("attackbonus tohit ab thac0"))
            m_record.row.doubts[Field::Name] = Text::tr("has no attack bonus in the file");
    }

    /// Fight Club and Game Master list ten figures, of which the first is for cantrips.
    void readSlots(Members& members) {
        for (const auto& [field, key] : {std::pair(Field::MaxSlots, "slots"), std::pair(Field::Slots, "slotscurrent")})
            if (const QStringList all = members.text(key).split(',', Qt::SkipEmptyParts);
                !all.isEmpty() && values::readSlots(m_cells[field]).value.value_or(SpellSlots{}) == SpellSlots{})
                m_cells[field] = all.mid(all.size() == 10 ? 1 : 0).join(' ');
    }

    /// A key that a GM may have added to any of these, such as a count.
    bool readPlain(const QString& key) {
        constexpr Field meanings[] = {Field::Count,  Field::Worth,    Field::Kind,   Field::Attack,   Field::Thac0,
                                      Field::Morale, Field::Mindless, Field::Ranged, Field::UnitSize, Field::Appearing,
                                      Field::Units,  Field::Level,    Field::Fly,    Field::Army,     Field::Faction};
        const Field field = fieldOfHeading(key);
        const QString word = headingKey(key);
        if (std::ranges::count(meanings, field) == 0 || !m_cells[field].isEmpty() ||
            QStringList{"value", "points", "no", "n", "side"}.contains(word))
            return false;
        m_cells[field] = m_members.text(word.toUtf8().constData());
        return true;
    }

    Members m_members;
    SourceRecord m_record;
    std::map<Field, QString>& m_cells = m_record.cells;
};

} // namespace

QString creatureDialect(const QJsonObject& object) {
    if (object.size() > limits::importColumns)
        return {};
    Members members(object);
    if (members.has("hpmax") && members.has("abilities") && !members.has("enemy"))
        return Text::tr("characters");
    if (!members.has(armourKeys) && !object.contains("_copy"))
        return {};
    const QJsonValue armour = members.take(armourKeys);
    const QJsonValue actions = members.take(actionKeys);
    if (armour.toObject().contains("Value"))
        return Text::tr("Improved Initiative creatures");
    if (isShadowdark(members))
        return Text::tr("Shadowdark monsters");
    const bool isNested = armour.isArray() || armour.isObject() || actions.isObject() || actions[0].isObject() ||
                          members.take("hp hitpoints").isObject() || members.take("stats").isArray() ||
                          members.has("layout statblock copy") || isPathfinder(members);
    return isNested ? Text::tr("stat blocks") : QString();
}

SourceRecord readCreature(const QJsonObject& object, QSet<QString>& unused) {
    return CreatureReader(object).read(unused);
}

} // namespace warledger::records
