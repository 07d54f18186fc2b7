#include "core/exchange/roster/TypedLine.h"

#include "core/exchange/roster/sources/Sources.h"

namespace warledger {
namespace {

/// Takes a hero's figures off a line, word by word. The name is whatever stands before the first of them.
class HeroLine {
public:
    explicit HeroLine(const QString& line) : m_text(line.simplified().replace(QChar(0x2212), '-').left(1000)) {
        m_record.row.hero = true;
    }

    SourceRecord read() {
        static const Pattern gap("[^,;: ]");
        static const Pattern word("[^,; ]+");
        qsizetype nameEnd = m_text.size();
        QStringList leftOver;
        for (m_at = m_text.indexOf(gap, word.match(m_text).capturedEnd()); m_at > 0; m_at = m_text.indexOf(gap, m_at)) {
            const qsizetype start = m_at;
            if (takeLabelled() || takeBare() || takeFlag()) {
                nameEnd = std::min(nameEnd, start);
                continue;
            }
            const auto other = word.match(m_text, m_at);
            m_at = other.capturedEnd();
            if (start > nameEnd)
                leftOver.append(other.captured());
        }
        static const Pattern tail("[,;: ]+$");
        m_record.cells[Field::Name] = m_text.left(nameEnd).remove(tail);
        m_record.row.leftOver = (m_needless + leftOver).join(' ');
        return m_record;
    }

private:
    static Pattern token(const char* pattern) { return Pattern(fill("(?:%1)(?=$|[,; ])", QString(pattern)), anyCase); }

    /// Takes the pattern if it stands here and its meaning is still free. Its last group is the value.
    bool take(const Pattern& pattern, Field field, const QString& value = {}) {
        const auto match = pattern.match(m_text, m_at, Pattern::NormalMatch, Pattern::AnchorAtOffsetMatchOption);
        if (!match.hasMatch() || m_record.cells.contains(field))
            return false;
        m_record.cells[field] = value.isEmpty() ? match.captured(match.lastCapturedIndex()) : value;
        m_at = match.capturedEnd();
        return true;
    }

    bool takeLabelled() {
        static const std::pair<Field, Pattern> labelled[] = {
            {Field::Thac0, token(R"(thac[0o][:= ]*(-?\d+))")},
            {Field::Attack,
             token(R"((?:attack(?: bonus)?|atk|att|ab|bab|to[- ]hit)[:= ]*([+-]?\d+)|([+-]\d+) to hit)")},
            {Field::Hp,
             token(
                 R"((?:hp|hit points)[:= ]*(\d+(?: ?(?:/|of) ?\d+)?)|(\d+(?:/\d+)?) ?(?:hp|hit points)(?![:= ]+\d+(?:$|[,; ])(?!potion)))")},
            {Field::CasterLevel, token(R"((?:caster(?: level)?|cl)[:= ]*(\d+))")},
            {Field::Level, token(R"((?:level|lvl?)[:=. ]*(\d+)|(\d+)(?:st|nd|rd|th)[- ]level)")},
            {Field::Int, token(R"(int(?:elligence)?[:= ]*([+-]?\d+))")},
            {Field::Wis, token(R"(wis(?:dom)?[:= ]*([+-]?\d+))")},
            {Field::Cha, token(R"(cha(?:risma)?[:= ]*([+-]?\d+))")},
            {Field::Potions, token(R"(potions?[:= ]*(\d+)|(\d+) potions?(?![:= ]+\d+$))")},
            {Field::Slots, token(R"((?:spell )?slots[:= ]*(\d+(?:/\d+)*))")}};
        static const Pattern needless = token(R"((?:ac|ml|morale|hd|str|dex|con|xp)[:= ]*[+-]?\d+)");
        for (const auto& [field, pattern] : labelled)
            if (take(pattern, field))
                return true;
        // "AC 16" must not leave its 16 to be taken for hp.
        if (!take(needless, Field::Ignored))
            return false;
        m_needless.append(m_record.cells.extract(Field::Ignored).mapped());
        return true;
    }

    /// A bonus needs its sign unless hp follow, so that "Guard 2" stays a name.
    bool takeBare() {
        static const Pattern bonus = token(R"([+-]\d+|\d+(?=[, ]+(?:hp ?)?\d))");
        static const Pattern hp = token(R"(\d+(?:/\d+)?)");
        const bool hasAttack = m_record.cells.contains(Field::Attack) || m_record.cells.contains(Field::Thac0);
        return hasAttack ? take(hp, Field::Hp) : take(bonus, Field::Attack);
    }

    /// Before any figure, a word with a capital is still part of the name, as in "The Old General".
    bool takeFlag() {
        static const Pattern pc = token("n?pc");
        static const Pattern general = token("general|commander");
        static const Pattern hidden = token("hidden|secret");
        static const Pattern trade = token(
            R"((?:fighter|warrior|paladin|ranger|barbarian|wizard|magic-user|mage|sorcerer|warlock|cleric|druid|bard|)"
            R"(thief|rogue|monk)(?: \d{1,2}(?! ?hp(?![:= ]*\d)))?)");
        if (take(pc, Field::Pc))
            return true;
        if (m_record.cells.empty() && m_needless.isEmpty() &&
            (m_text[m_at].isUpper() || m_text.first(m_at).endsWith("the ", Qt::CaseInsensitive)))
            return false;
        return take(general, Field::General, "yes") || take(hidden, Field::Hidden, "yes") || take(trade, Field::Class);
    }

    QString m_text;
    qsizetype m_at = 0;
    SourceRecord m_record;
    QStringList m_needless;
};

Result<TypedLine> understand(SourceRecord record, const Catalogue& catalogue, TypedArmour armour) {
    ImportOptions options{.armourBase = armour.base};
    // No AC descends from above 10.
    if (const auto ac = record.cells.find(Field::Ac);
        armour.descending && ac != record.cells.end() && values::firstInteger(ac->second) <= 10)
        options.armour = ArmourScale::Descending;
    RosterImport read = interpret(sheetOf(ImportFormat::TypedLine, {std::move(record)}), options, catalogue);
    TypedLine line{std::move(read.rows.at(0))};
    for (const CellMark& mark : line.row.marks) {
        if (mark.kind == CellMark::Error)
            return fail(fill("%1: %2", label(mark.field), mark.why));
        if (mark.kind == CellMark::Doubt)
            line.warnings.append(mark.field == Field::Name ? mark.why : fill("%1: %2", label(mark.field), mark.why));
    }
    return line;
}

} // namespace

TypedArmour typedArmourOf(const Settings& settings) {
    return {settings.descendingAc, armourBase(settings.houseRules)};
}

Result<TypedLine> readTypedTroop(const QString& text, const Catalogue& catalogue, TypedArmour armour) {
    if (text.trimmed().isEmpty())
        return fail(Text::tr("Type a count and a name, such as \"40 militia\"."));
    // Abilities may follow a semicolon, but so may figures.
    const QString line = text.left(1000);
    const QString after = line.section(';', 1);
    static const Pattern figures(R"(^\s*(?:ac|hd|ml|morale|thac0|attack|worth)\b)", anyCase);
    const bool hasAbilities = !after.contains(figures) && (after.contains(':') || readAbilities(after));
    SourceRecord record = readListLine(hasAbilities ? line.section(';', 0, 0) : line);
    if (hasAbilities)
        record.cells[Field::Abilities] += after;
    return understand(std::move(record), catalogue, armour);
}

Result<TypedLine> readTypedHero(const QString& text, TypedArmour armour) {
    static const Catalogue builtIn;
    if (text.trimmed().isEmpty())
        return fail(Text::tr("Type a name, an attack bonus and hp, such as \"Leif +4 24\"."));
    return understand(HeroLine(text).read(), builtIn, armour);
}

QString summaryOf(const TypedLine& line, TypedArmour armour) {
    const ImportRow& row = line.row;
    QStringList parts{row.isHero ? row.name() : fill("%1 × %2", row.troop.count, row.name())};
    const auto add = [&](Field field, const QString& pattern, const QString& value = {}) {
        if (row.gives(field))
            parts.append(fill(pattern, value.isEmpty() ? row.text(field) : value));
    };
    const auto addIf = [&](bool holds, const QString& words) {
        if (holds)
            parts.append(words);
    };
    const auto addAttack = [&](int bonus) {
        if (armour.descending)
            add(Field::Attack, Text::tr("THAC0 %1"), toText(flipArmourScale(bonus, armour.base)));
        else
            add(Field::Attack, Text::tr("attack %1"));
    };
    if (const HeroStats& stats = row.hero.stats; row.isHero) {
        const int hp = row.condition.supplies.hp;
        addAttack(stats.attack);
        parts.append(fill(Text::tr("hp %1"), stats.tracked && hp == stats.maxHp ? toText(hp) : row.text(Field::Hp)));
        add(Field::Pc, "%1");
        addIf(row.hero.general, Text::tr("general"));
        addIf(stats.fighterLevel > 0, fill(Text::tr("level %1"), stats.fighterLevel));
        addIf(stats.casterLevel > 0, fill(Text::tr("caster level %1"), stats.casterLevel));
        for (const Field field : {Field::Int, Field::Wis, Field::Cha})
            add(field, label(field) + " %1");
        add(Field::Potions, Text::tr("potions %1"), toText(row.condition.supplies.potions));
        add(Field::Slots, Text::tr("slots %1"), values::slotsText(stats.maxSlots, '/'));
        addIf(row.hero.hidden, Text::tr("hidden"));
    } else {
        const Creature creature = row.troop.stats.creature();
        addIf(!row.nearestType.isEmpty(), fill(Text::tr("as the catalogue's %1"), row.nearestType));
        parts.append(fill(Text::tr("worth %1"), row.text(Field::Worth)));
        add(Field::Kind, "%1");
        const int shownAc = armour.descending ? flipArmourScale(creature.ac, armour.base) : creature.ac;
        add(Field::Ac, Text::tr("AC %1"), toText(shownAc));
        add(Field::Hd, Text::tr("HD %1"));
        addAttack(creature.attack);
        add(Field::Morale, creature.mindless ? QString("%1") : Text::tr("morale %1"));
        add(Field::UnitSize, Text::tr("units of %1"));
        addIf(row.troop.stats.ranged.value_or(false), Text::tr("ranged"));
        addIf(!creature.abilities.empty(), abilityNames(creature.abilities));
        addIf(row.troop.hidden, Text::tr("hidden"));
        addIf(row.gives(Field::Hd) && !row.gives(Field::Ac), fill(Text::tr("an ordinary soldier's AC %1"), shownAc));
        addIf(!row.gives(Field::Hd),
              row.gives(Field::Ac) ? fill(Text::tr("not in the catalogue, so an ordinary soldier's HD %1"), creature.hd)
                                   : fill(Text::tr("not in the catalogue, so an ordinary soldier's AC %1 and HD %2"),
                                          shownAc, creature.hd));
    }
    return parts.join(" · ");
}

} // namespace warledger
