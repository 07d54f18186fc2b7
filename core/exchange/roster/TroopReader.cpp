#include "core/base/Limits.h"
#include "core/dice/DiceExpression.h"
#include "core/exchange/roster/Guesses.h"
#include "core/exchange/roster/RowReader.h"
#include "core/exchange/roster/sources/Sources.h"

namespace warledger {
namespace {

class TroopReader : public RowReader {
public:
    using RowReader::RowReader;

private:
    void readFigures() override {
        ImportedTroop& troop = m_row.troop;
        TroopStats& stats = troop.stats;
        readCount();
        stats.ac = readAc();
        const auto dice = readHitDice();
        stats.hd = dice ? std::optional(dice->hd) : std::nullopt;
        stats.attack = readAttack(dice);
        stats.morale = readMorale();
        stats.unitSize = readUnitSize();
        stats.ranged = flag(Field::Ranged);
        troop.hidden = flag(Field::Hidden).value_or(false);
        const auto mindless =
            cell(Field::Morale).contains("mindless", Qt::CaseInsensitive) ? true : flag(Field::Mindless);
        stats.mindless = mindless.value_or(false);
        if (!cell(Field::Kind).isEmpty() && !(stats.kind = values::readKind(cell(Field::Kind))))
            doubt(Field::Kind,
                  Text::tr("is not foot, big, archer, flyer, cavalry, fast or siege, so the kind is guessed"));

        const bool hasStatistics = stats.ac || stats.hd || stats.attack;
        const TroopType* known = m_guessing && !hasStatistics ? m_context.catalogue.find(troop.name) : nullptr;
        if (known)
            takeFrom(*known, mindless.has_value());
        else if (m_guessing)
            guessNature(mindless.has_value());
        readWorth(known);

        if (m_guessing && hasStatistics && !stats.mindless && cell(Field::Morale).isEmpty())
            ++m_context.withoutMorale;
        const std::pair<Field, bool> given[] = {{Field::Kind, stats.kind.has_value()},
                                                {Field::Ac, stats.ac.has_value()},
                                                {Field::Hd, stats.hd.has_value()},
                                                {Field::Attack, stats.attack.has_value()},
                                                {Field::Morale, stats.morale || stats.mindless},
                                                {Field::UnitSize, stats.unitSize.has_value()}};
        const QString ordinary = Text::tr("Not given: an ordinary soldier's value.");
        for (const auto& [field, isGiven] : given)
            if (!isGiven)
                mark(field, CellMark::Default, ordinary);
    }

    void readCount() {
        ImportedTroop& troop = m_row.troop;
        if (m_context.has(Field::Change))
            return readLedgerEntry();
        QString text = m_source.cells.value(m_context.column(Field::Count));
        if (!m_context.has(Field::Count) && !troop.name.isEmpty() && troop.name.front().isDigit()) {
            SourceRecord split = splitCount(troop.name);
            if (const auto count = values::readCount(split.cells[Field::Count]);
                count.value && *count.value <= limits::count) {
                troop.name = split.cells[Field::Name];
                troop.count = *count.value;
                return mark(Field::Count, CellMark::Guess, Text::tr("The number before the name."));
            }
        }
        if (!text.isEmpty()) {
            troop.count =
                strictly<Count>(Field::Count, values::readCount(text, m_context.mark), 0, limits::count).value_or(0);
        } else if (m_context.has(Field::Count) && m_context.sheet.format != ImportFormat::StatBlocks) {
            const QString why = Text::tr("There is no count, so it is taken as 1.");
            report(Field::Count, CellMark::Doubt, place(Field::Count) + ": " + why, why);
        } else {
            mark(Field::Count, CellMark::Default, Text::tr("Not given. Type how many there are."));
        }
    }

    void readLedgerEntry() {
        PastEntry entry{.day = whole(Field::Day, earliestDay, latestDay).value_or(1),
                        .note = m_source.cells.value(m_context.column(Field::Notes)),
                        .order = m_row.source};
        entry.change = strictly<Count>(Field::Change, values::readCount(cell(Field::Change), m_context.mark),
                                       -limits::count, limits::count)
                           .value_or(0);
        // Losses, returns and transfers refer to battles and lines that the file does not hold, so they keep their
        // words and become adjustments.
        const auto kind = enumFromKey<TroopChange>(cell(Field::Reason).toLower());
        if (kind && *kind <= TroopChange::Disbanded)
            entry.kind = *kind;
        else
            entry.note = entry.note.isEmpty() ? cell(Field::Reason) : cell(Field::Reason) + ": " + entry.note;
        m_row.troop.count = entry.change;
        m_row.troop.history.push_back(entry);
    }

    std::optional<int> readAc() {
        for (const Field field : {Field::AscendingAc, Field::Ac, Field::DescendingAc}) {
            if (cell(field).isEmpty())
                continue;
            const auto [armour, why] = values::readArmour(cell(field));
            doubt(field, armour ? why : fill(Text::tr("%1, so the AC is an ordinary soldier's"), why));
            if (!armour || !asModifier(field, armour->ac))
                return std::nullopt;
            if (armour->bracketed || field == Field::AscendingAc)
                return armour->ac;
            const bool descending = field == Field::DescendingAc || scaleOf(armour->ac) == ArmourScale::Descending;
            return asModifier(field,
                              descending ? flipArmourScale(armour->ac, m_context.options.armourBase) : armour->ac);
        }
        return std::nullopt;
    }

    ArmourScale scaleOf(int ac) {
        const bool besideThac0 = !cell(Field::Thac0).isEmpty();
        const ArmourScale scale = m_context.options.armour.value_or(besideThac0             ? ArmourScale::Descending
                                                                    : m_source.fifthEdition ? ArmourScale::Ascending
                                                                                            : m_context.armour);
        if (!m_context.result.armour || !besideThac0)
            m_context.result.armour = scale;
        if (scale == ArmourScale::Descending && ac > 10)
            doubt(Field::Ac, Text::tr("is read as descending, which makes it worse than no armour"));
        else if (scale == ArmourScale::Ascending && ac < 5)
            doubt(Field::Ac, Text::tr("is read as ascending, which makes it far worse than no armour"));
        else if (!m_context.options.armour && !m_source.fifthEdition)
            mark(Field::Ac, CellMark::Guess,
                 scale == ArmourScale::Ascending ? Text::tr("Read as ascending, like the rest of the file.")
                 : besideThac0                   ? Text::tr("Read as descending, since it stands beside a THAC0.")
                                                 : Text::tr("Read as descending, like the rest of the file."));
        return scale;
    }

    std::optional<values::HitDice> readHitDice() {
        const Field field = cell(Field::Hd).isEmpty() ? Field::Level : Field::Hd;
        if (cell(field).isEmpty())
            return hitDiceFromHp();
        auto [dice, why] = values::readHitDice(cell(field), m_source.fifthEdition);
        if (const auto exact = values::readNumber(cell(field), m_context.mark).value;
            exact && (!m_guessing || *exact < Decimal()))
            dice = values::HitDice{*exact};
        if (dice && !within(field, std::optional(dice->hd), Decimal(), limits::hitDice))
            return std::nullopt;
        if (field == Field::Level && dice)
            mark(Field::Hd, CellMark::Guess, Text::tr("Its level."));
        doubt(field, dice ? why : fill(Text::tr("%1, so it has 1 HD"), why));
        if (dice && dice->hd == Decimal())
            dice->hd = Decimal::fromScaled(Decimal::scale / 2);
        return dice;
    }

    std::optional<values::HitDice> hitDiceFromHp() {
        const Field field = cell(Field::MaxHp).isEmpty() ? Field::Hp : Field::MaxHp;
        const auto dice = values::hitDiceFromHp(cell(field), m_source.fifthEdition);
        if (!dice || !within(field, std::optional(dice->hd), Decimal(), limits::hitDice))
            return std::nullopt;
        mark(Field::Hd, CellMark::Guess, Text::tr("The dice of its hp, or else one for every 4½ hp."));
        return dice;
    }

    std::optional<int> readMorale() {
        const QString text = m_source.cells.value(m_context.column(Field::Morale));
        if (text.isEmpty() || text.contains("mindless", Qt::CaseInsensitive))
            return std::nullopt;
        if (!m_guessing)
            return whole(Field::Morale, -limits::modifier, limits::modifier);
        const auto morale = asModifier(Field::Morale, values::readMorale(text));
        if (!morale && !m_row.mark(Field::Morale) && !cell(Field::Morale).isEmpty())
            doubt(Field::Morale, Text::tr("is not a morale score, so it is 7"));
        else if (morale > 12)
            doubt(Field::Morale, Text::tr("is more than 2d6 can roll"));
        return morale;
    }

    std::optional<int> readUnitSize() {
        if (!cell(Field::UnitSize).isEmpty())
            return whole(Field::UnitSize, 1, limits::unitSize);
        if (cell(Field::Appearing).isEmpty())
            return std::nullopt;
        const auto most = DiceExpression::highestIn(cell(Field::Appearing).left(200));
        if (most > 0 && most <= limits::unitSize && !values::isDate(cell(Field::Appearing)))
            return static_cast<int>(*most);
        doubt(Field::Appearing, fill(Text::tr("gives no usable number, so a unit is %1"), defaultUnitSize));
        return std::nullopt;
    }

    void takeFrom(const TroopType& known, bool mindlessIsGiven) {
        TroopStats& stats = m_row.troop.stats;
        const QString why = fill(Text::tr("From the catalogue's %1."), known.name);
        const auto take = [&](Field field, auto& own, const auto& theirs) {
            if (!own && theirs) {
                own = theirs;
                mark(field, CellMark::Guess, why);
            }
        };
        if (!mindlessIsGiven && !stats.morale)
            stats.mindless = known.stats.mindless;
        take(Field::Kind, stats.kind, known.stats.kind);
        take(Field::Ac, stats.ac, known.stats.ac);
        take(Field::Hd, stats.hd, known.stats.hd);
        take(Field::Attack, stats.attack, known.stats.attack);
        take(Field::Morale, stats.morale, known.stats.morale);
        take(Field::UnitSize, stats.unitSize, known.stats.unitSize);
        take(Field::Ranged, stats.ranged, known.stats.ranged);
    }

    void guessNature(bool mindlessIsGiven) {
        TroopStats& stats = m_row.troop.stats;
        const QString weapons = cell(Field::Weapons).isEmpty() ? cell(Field::Attack) : cell(Field::Weapons);
        // Many hp make a captain no giant.
        const auto hd = cell(Field::Hd).isEmpty() ? std::nullopt : stats.hd;
        const CreatureClues clues{
            m_row.troop.name, cell(Field::CreatureType), cell(Field::Size), cell(Field::Movement), weapons, hd,
            stats.morale,     m_source.fifthEdition};
        if (const auto guess = stats.kind ? std::nullopt : guessKind(clues)) {
            stats.kind = guess->kind;
            mark(Field::Kind, CellMark::Guess, guess->why);
        }
        if (!mindlessIsGiven && seemsMindless(clues)) {
            stats.mindless = true;
            mark(Field::Morale, CellMark::Guess, Text::tr("Mindless, by its name or type."));
        }
    }

    void readWorth(const TroopType* known) {
        TroopStats& stats = m_row.troop.stats;
        if (!cell(Field::Worth).isEmpty()) {
            const auto worth = values::readNumber(cell(Field::Worth), m_context.mark);
            stats.worth = strictly(Field::Worth, worth, Decimal(), limits::worth).value_or(stats.worth);
        } else if (known) {
            stats.worth = known->stats.worth;
            mark(Field::Worth, CellMark::Guess, fill(Text::tr("From the catalogue's %1."), known->name));
        } else if (stats.hd) {
            stats.worth = *stats.hd;
            mark(Field::Worth, CellMark::Guess, Text::tr("One for each hit die."));
        } else {
            mark(Field::Worth, CellMark::Default, Text::tr("Not given: an ordinary soldier's value."));
        }
    }
};

} // namespace

ImportRow readTroopRow(SheetContext& context, int source) {
    return TroopReader(context, source).read();
}

} // namespace warledger
