#include "core/exchange/roster/RowReader.h"

#include "core/base/Limits.h"

namespace warledger {
namespace {

/// The cell of the preview that a column feeds.
Field shownAs(Field field) {
    switch (field) {
    case Field::AscendingAc:
    case Field::DescendingAc: return Field::Ac;
    case Field::Thac0: return Field::Attack;
    case Field::Appearing: return Field::UnitSize;
    case Field::MaxHp: return Field::Hp;
    case Field::Units:
    case Field::Change: return Field::Count;
    case Field::Class:
    case Field::Level: return Field::FighterLevel;
    default: return field;
    }
}

constexpr Field scannedFields[] = {Field::Ac, Field::Hd, Field::Thac0, Field::Morale, Field::Appearing};

QString formulaDoubt() {
    return Text::tr("is a formula with no stored value. Open the file in a spreadsheet and save it again");
}

} // namespace

QString SheetContext::cell(const SourceRow& row, ImportField field) const {
    const QString text = row.cells.value(column(field));
    if (text.isEmpty() || values::isBlank(text))
        return {};
    return std::ranges::count(scannedFields, field) > 0 ? values::mendScan(text) : text;
}

RowReader::RowReader(SheetContext& context, int source)
    : m_context(context), m_source(context.sheet.rows[source]), m_guessing(!context.part->ownExport) {
    m_row.source = source;
    m_row.isHero = context.isHero(m_source);
}

ImportRow RowReader::read() {
    const QString name = written(Field::Name);
    (m_row.isHero ? m_row.hero.name : m_row.troop.name) =
        m_guessing ? name.simplified().normalized(QString::NormalizationForm_C) : name;
    if (!m_source.problem.isEmpty()) {
        report(Field::Ignored, CellMark::Error, m_source.problem + '.');
        return std::move(m_row);
    }
    readFigures();
    m_row.army = written(Field::Army);
    m_row.faction = cell(Field::Faction);
    if (const Status named = validateName(m_row.name()); !named)
        report(Field::Name, CellMark::Error, named.error().message);
    if (m_guessing && name.startsWith('='))
        doubt(Field::Name, formulaDoubt());
    for (const auto& [field, how] : m_source.workings)
        if (m_context.has(field))
            mark(field, CellMark::Guess, how);
    for (const auto& [field, why] : m_source.doubts)
        doubt(field, why);
    for (const Field field : scannedFields)
        if (const QString read = cell(field); !read.isEmpty() && read != written(field))
            doubt(field, fill(Text::tr("has letters for digits, as a scan may, and is read as %1"), read));
    if (!m_source.leftOver.isEmpty())
        report(Field::Name, CellMark::Doubt,
               fill(Text::tr("\"%1\" is not understood, and is left out."), cutTo(m_source.leftOver, 120)));
    return std::move(m_row);
}

void RowReader::mark(Field field, CellMark::Kind kind, const QString& why) {
    m_row.marks.push_back({shownAs(field), kind, *m_context.reasons.insert(why)});
}

void RowReader::markDefaults(std::initializer_list<std::pair<Field, bool>> given, const QString& why) {
    for (const auto& [field, isGiven] : given)
        if (!isGiven)
            mark(field, CellMark::Default, why);
}

void RowReader::report(Field field, CellMark::Kind kind, const QString& why) {
    mark(field, kind, why);
    QString place = m_context.sheet.place(m_source);
    if (!m_row.name().isEmpty())
        place += " (" + cutTo(m_row.name(), 60) + ')';
    if (m_context.has(field) && (field != Field::Name || kind == CellMark::Error))
        place += fill(m_context.part->sideways ? Text::tr(", row %1") : Text::tr(", column %1"),
                      m_context.sheet.headings[m_context.column(field)]);
    m_context.result.messages.push_back({kind == CellMark::Error ? Severity::Error : Severity::Warning,
                                         place + ": " + why, static_cast<int>(m_context.result.rows.size())});
}

void RowReader::complain(Field field, CellMark::Kind kind, const QString& cause) {
    report(field, kind, fill("\"%1\" %2.", cutTo(written(field), 60).simplified(), cause));
}

void RowReader::account(Field field, bool isRead, const QString& cause) {
    const bool isCount = shownAs(field) == Field::Count || field == Field::Day;
    if (isCount ? written(field).isEmpty() : cell(field).isEmpty())
        return;
    ++m_context.figures;
    if (isRead)
        return doubt(field, cause);
    // A number that is ambiguous or too large says so itself, and no default may stand in for it.
    if (!cause.isEmpty() && (isCount || field == Field::Worth))
        return refuse(field, cause);
    const bool isFormula = cell(field).startsWith('=');
    if (!isFormula)
        m_context.unread.append(fill("%1 \"%2\"", m_context.sheet.headings[m_context.column(field)],
                                     cutTo(written(field), 40).simplified()));
    complain(field, isCount ? CellMark::Error : CellMark::Doubt,
             isFormula ? formulaDoubt()
             : isCount ? Text::tr("is not a number")
                       : fill(Text::tr("cannot be read as %1, so the default is used"), label(field)));
}

void RowReader::doubt(Field field, const QString& cause) {
    if (!cause.isEmpty())
        complain(field, CellMark::Doubt, cause);
}

std::optional<int> RowReader::asModifier(Field field, std::optional<int> value) {
    return within(field, value, -limits::modifier, limits::modifier);
}

std::optional<Count> RowReader::count(Field field, Count least, Count most) {
    return within(field, take(field, values::readCount(cell(field), m_context.mark)), least, most);
}

std::optional<int> RowReader::whole(Field field, int least, int most) {
    const auto value = count(field, least, most);
    return value ? std::optional(static_cast<int>(*value)) : std::nullopt;
}

std::optional<bool> RowReader::flag(Field field) {
    const auto value = values::readFlag(cell(field));
    if (!value && !cell(field).isEmpty())
        doubt(field, Text::tr("is neither yes nor no, and is passed over"));
    return value;
}

Abilities RowReader::abilities(Field field, AbilityOwner owner) {
    if (cell(field).isEmpty())
        return {};
    Result<Abilities> read = readAbilities(cell(field), owner);
    if (!read)
        report(field, CellMark::Doubt, fill(Text::tr("%1 The cell is left out."), read.error().message));
    return std::move(read).value_or(Abilities());
}

std::optional<int> RowReader::readAttack(const std::optional<values::HitDice>& dice) {
    // Of a creature in several sizes the weakest is taken, and it must not get the strongest's attack.
    const bool weakest = dice && dice->several;
    if (const auto bonus = take(Field::Attack, values::readAttackBonus(cell(Field::Attack), weakest))) {
        // Old-school sheets often head their THAC0 column "Attack" or "To hit".
        if (*bonus > 14 && m_guessing && !m_source.fifthEdition && cell(Field::Attack).toInt() == *bonus &&
            !cell(Field::Attack).startsWith('+'))
            doubt(Field::Attack,
                  Text::tr("is read as a bonus. If it is the roll needed, give the column the meaning THAC0"));
        return asModifier(Field::Attack, bonus);
    }
    if (const auto bonus =
            take(Field::Thac0, values::readThac0(cell(Field::Thac0), m_context.options.armourBase, weakest)))
        return asModifier(Field::Thac0, bonus);
    if (dice && dice->attack)
        return asModifier(Field::Hd, dice->attack);
    // Where monsters have levels, "1 club +1 (1d4)" is a bonus to hit. Beside HD it is a magic weapon.
    const QString weapons = cell(Field::Weapons);
    if (const auto bonus = cell(Field::Hd).isEmpty() && weapons.contains('+') ? values::highestBonus(weapons)
                                                                              : values::highestToHit(weapons))
        return asModifier(Field::Weapons, bonus);
    if (!dice || !m_guessing)
        return std::nullopt;
    m_context.found.attackFromFifthHd += m_source.fifthEdition && !m_row.isHero ? 1 : 0;
    mark(Field::Attack, CellMark::Guess, Text::tr("From its HD, by the old-school progression."));
    return values::attackFromHitDice(*dice);
}

} // namespace warledger
