#include "core/exchange/roster/RowReader.h"

#include "core/base/Cut.h"
#include "core/base/Limits.h"

#include <QRegularExpression>

#include <algorithm>

namespace warledger {
namespace {

using Field = ImportField;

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
    case Field::Level: return Field::FighterLevel;
    default: return field;
    }
}

constexpr Field scannedFields[] = {Field::Ac, Field::Hd, Field::Thac0, Field::Morale, Field::Appearing};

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
    QString name = m_source.cells.value(m_context.column(Field::Name));
    (m_row.isHero ? m_row.hero.name : m_row.troop.name) =
        m_guessing ? name.simplified().normalized(QString::NormalizationForm_C) : name;
    if (!m_source.problem.isEmpty()) {
        report(Field::Ignored, CellMark::Error, place() + ": " + m_source.problem + '.', m_source.problem);
        return std::move(m_row);
    }
    readFigures();
    m_row.army = m_source.cells.value(m_context.column(Field::Army));
    if (const Status named = validateName(m_row.name()); !named)
        report(Field::Name, CellMark::Error, place(Field::Name) + ": " + named.error().message, named.error().message);
    for (const auto& [field, how] : m_source.workings)
        if (m_context.has(field))
            mark(field, CellMark::Guess, how);
    for (const auto& [field, why] : m_source.doubts)
        doubt(field, why);
    for (const Field field : scannedFields)
        if (const QString read = cell(field); !read.isEmpty() && read != m_source.cells.value(m_context.column(field)))
            doubt(field, fill(Text::tr("has letters for digits, as a scan may, and is read as %1"), read));
    if (!m_source.leftOver.isEmpty()) {
        const QString why = fill(Text::tr("\"%1\" is not understood, and is left out."), cutTo(m_source.leftOver, 120));
        report(Field::Name, CellMark::Doubt, place() + ": " + why, why);
    }
    return std::move(m_row);
}

QString RowReader::place(Field field) const {
    QString text = m_context.sheet.place(m_source);
    if (!m_row.name().isEmpty())
        text += " (" + cutTo(m_row.name(), 60) + ')';
    if (field != Field::Ignored && m_context.has(field))
        text += fill(m_context.part->sideways ? Text::tr(", row %1") : Text::tr(", column %1"),
                     m_context.sheet.headings[m_context.column(field)]);
    return text;
}

void RowReader::mark(Field field, CellMark::Kind kind, const QString& why) {
    m_row.marks.push_back({shownAs(field), kind, *m_context.reasons.insert(why)});
}

void RowReader::report(Field field, CellMark::Kind kind, const QString& message, const QString& why) {
    mark(field, kind, why);
    m_context.result.messages.push_back({kind == CellMark::Error ? Severity::Error : Severity::Warning, message,
                                         static_cast<int>(m_context.result.rows.size())});
}

void RowReader::complain(Field field, CellMark::Kind kind, const QString& cause) {
    const QString why =
        fill("\"%1\" %2.", cutTo(m_source.cells.value(m_context.column(field)), 60).simplified(), cause);
    report(field, kind, place(field) + ": " + why, why);
}

void RowReader::doubt(Field field, const QString& cause) {
    if (!cause.isEmpty())
        complain(field, CellMark::Doubt, cause);
}

void RowReader::refuse(Field field, const QString& cause) {
    complain(field, CellMark::Error, cause);
}

std::optional<int> RowReader::asModifier(Field field, std::optional<int> value) {
    return within(field, value, -limits::modifier, limits::modifier);
}

std::optional<int> RowReader::whole(Field field, int least, int most) {
    if (cell(field).isEmpty())
        return std::nullopt;
    const auto value = strictly<Count>(field, values::readCount(cell(field), m_context.mark), least, most);
    return value ? std::optional(static_cast<int>(*value)) : std::nullopt;
}

std::optional<bool> RowReader::flag(Field field) {
    const auto value = values::readFlag(cell(field));
    if (!value && !cell(field).isEmpty())
        doubt(field, Text::tr("is neither yes nor no, and is passed over"));
    return value;
}

std::optional<int> RowReader::readAttack(const std::optional<values::HitDice>& dice) {
    // Of a creature in several sizes the weakest is taken, and it must not get the strongest's attack.
    const bool weakest = dice && dice->several;
    if (const auto bonus = values::readAttackBonus(cell(Field::Attack), weakest)) {
        // Old-school sheets often head their THAC0 column "Attack" or "To hit".
        if (*bonus > 14 && m_guessing && !m_source.fifthEdition && cell(Field::Attack).toInt() == *bonus &&
            !cell(Field::Attack).startsWith('+'))
            doubt(Field::Attack,
                  Text::tr("is read as a bonus. If it is the roll needed, give the column the meaning THAC0"));
        return asModifier(Field::Attack, bonus);
    }
    if (const auto bonus = values::readThac0(cell(Field::Thac0), m_context.options.armourBase, weakest)) {
        static const QRegularExpression brokenBracket(R"(\[(?! ?[+−–-]?\d+ ?\]))");
        if (cell(Field::Thac0).contains(brokenBracket))
            doubt(Field::Thac0, Text::tr("has no bonus in its square brackets"));
        return asModifier(Field::Thac0, bonus);
    }
    if (dice && dice->attack)
        return asModifier(Field::Hd, dice->attack);
    if (const auto bonus = values::highestToHit(cell(Field::Weapons)))
        return asModifier(Field::Weapons, bonus);
    // Where monsters have levels, "1 club +1 (1d4)" is a bonus to hit. Beside HD it is a magic weapon.
    if (const auto bonus = values::readAttackBonus(cell(Field::Weapons));
        bonus && cell(Field::Hd).isEmpty() && cell(Field::Weapons).contains('+'))
        return asModifier(Field::Weapons, bonus);
    for (const Field field : {Field::Attack, Field::Thac0})
        if (!cell(field).isEmpty())
            doubt(field, dice ? Text::tr("holds no attack bonus, so it comes from the HD")
                              : Text::tr("holds no attack bonus, so it is +0"));
    if (!dice || !m_guessing)
        return std::nullopt;
    m_context.found.attackFromFifthHd += m_source.fifthEdition && !m_row.isHero ? 1 : 0;
    mark(Field::Attack, CellMark::Guess, Text::tr("From its HD, by the old-school progression."));
    return values::attackFromHitDice(*dice);
}

} // namespace warledger
