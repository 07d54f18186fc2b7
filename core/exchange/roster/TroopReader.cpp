#include "core/base/Limits.h"
#include "core/exchange/roster/Guesses.h"
#include "core/exchange/roster/RowReader.h"
#include "core/exchange/roster/sources/Sources.h"

#include <cmath>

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
        stats.unitSize = cell(Field::UnitSize).isEmpty()
                             ? take(Field::Appearing, values::readAppearing(cell(Field::Appearing)))
                             : whole(Field::UnitSize, 1, limits::unitSize);
        multiplyUnits();
        stats.ranged = flag(Field::Ranged);
        troop.hidden = flag(Field::Hidden).value_or(false);
        const auto mindless =
            cell(Field::Morale).contains("mindless", Qt::CaseInsensitive) ? true : flag(Field::Mindless);
        stats.mindless = mindless.value_or(false);
        if (!cell(Field::Kind).isEmpty() && !(stats.kind = values::readKind(cell(Field::Kind))))
            doubt(Field::Kind,
                  Text::tr("is not foot, big, archer, flyer, cavalry, fast or siege, so the kind is guessed"));

        const bool hasStatistics = stats.ac || stats.hd || stats.attack;
        stats.abilities = abilities(Field::Abilities, AbilityOwner::Troops);
        const TroopType* known = m_guessing ? typeFor(hasStatistics) : nullptr;
        if (known)
            takeFrom(*known, mindless.has_value());
        else if (m_guessing)
            guessNature(mindless.has_value());
        readWorth(known);

        const bool isBare = m_guessing && !hasStatistics && !known;
        const bool isLabel = isBare && isStatisticName(troop.name);
        if (isLabel)
            doubt(Field::Name, Text::tr("seems to be a statistic, and not the name of troops"));
        if (isLabel || (isBare && (troop.count <= 20 || troop.name.size() < 3) && !soundsLikeTroops(troop.name)))
            m_context.labels.append(troop.name);
        if (m_guessing)
            noteGaps(hasStatistics);
        markDefaults({{Field::Kind, stats.kind.has_value()},
                      {Field::Ac, stats.ac.has_value()},
                      {Field::Hd, stats.hd.has_value()},
                      {Field::Attack, stats.attack.has_value()},
                      {Field::Morale, stats.morale || stats.mindless},
                      {Field::UnitSize, stats.unitSize.has_value()}},
                     Text::tr("Not given: an ordinary soldier's value."));
    }

    /// A table is taken at its word. What a GM types or lists is read more freely: "1 young red dragon AC 18" is a
    /// young dragon in all but its AC.
    const TroopType* typeFor(bool hasStatistics) const {
        const ImportFormat format = m_context.part->format;
        if (format == ImportFormat::TypedLine ? !m_row.troop.stats.hd : format == ImportFormat::List && !hasStatistics)
            return m_context.catalogue.nearest(m_row.troop.name);
        return hasStatistics ? nullptr : m_context.catalogue.find(m_row.troop.name);
    }

    void noteGuess(const QString& pattern) { m_context.found.guesses[pattern].append(m_row.troop.name); }

    void noteGaps(bool hasStatistics) {
        const TroopStats& stats = m_row.troop.stats;
        Findings& found = m_context.found;
        ++found.troops;
        found.withStatistics += hasStatistics ? 1 : 0;
        const auto note = [&](Field field, bool hasValue, bool isStated) {
            const CellMark* said = m_row.mark(field);
            found.without[field] += hasValue ? 0 : 1;
            if (hasStatistics && !isStated && (!said || said->kind < CellMark::Doubt))
                found.lacking[field].append(m_row.name());
        };
        note(Field::Ac, stats.ac.has_value(), stats.ac.has_value());
        note(Field::Hd, stats.hd.has_value(), stats.hd.has_value());
        note(Field::Attack, stats.attack.has_value(), stats.attack && !m_row.mark(Field::Attack));
        note(Field::Morale, true, stats.mindless || !cell(Field::Morale).isEmpty());
    }

    void readCount() {
        ImportedTroop& troop = m_row.troop;
        if (m_context.has(Field::Change))
            return readLedgerEntry();
        if (written(Field::Count).isEmpty() && !cell(Field::Units).isEmpty())
            return;
        if (!m_context.has(Field::Count) && !troop.name.isEmpty() && troop.name.front().isDigit()) {
            SourceRecord split = splitCount(troop.name);
            if (const auto before = values::readCount(split.cells[Field::Count]).value;
                before && *before <= limits::count) {
                noteGuess(
                    Text::tr("No column has counts, so the number before each of these names is taken for one: %1."));
                troop.name = split.cells[Field::Name];
                troop.count = *before;
                return mark(Field::Count, CellMark::Guess, Text::tr("The number before the name."));
            }
        }
        if (!written(Field::Count).isEmpty()) {
            troop.count = count(Field::Count, 0, limits::count).value_or(0);
        } else if ((m_context.has(Field::Count) || m_context.has(Field::Units)) &&
                   m_context.part->format != ImportFormat::StatBlocks) {
            report(Field::Count, CellMark::Doubt, Text::tr("There is no count, so it is taken as 1."));
        } else {
            static const Pattern vague(R"((?:^|\()(?:lots|some|several|many|a few|\?+)[ )])", anyCase);
            if (m_guessing && troop.name.contains(vague))
                doubt(Field::Name, Text::tr("does not say how many, so it is taken as 1"));
            mark(Field::Count, CellMark::Default, Text::tr("Not given. Type how many there are."));
        }
    }

    void multiplyUnits() {
        if (cell(Field::Units).isEmpty())
            return;
        ImportedTroop& troop = m_row.troop;
        const bool hasTotal = !written(Field::Count).isEmpty();
        // Half a company is a fair count, though half a soldier is not.
        const auto [number, why] = values::readCount(cell(Field::Units), m_context.mark);
        const auto reading = number && std::abs(*number) <= limits::count
                                 ? values::Reading<Decimal>{Decimal::whole(*number), why}
                                 : values::readNumber(cell(Field::Units), m_context.mark);
        const auto units = within(Field::Units, take(Field::Units, reading), Decimal(), Decimal::whole(limits::count));
        if (units && !troop.stats.unitSize && !hasTotal)
            refuse(Field::Units, Text::tr("counts units, but the row does not say how many make one"));
        if (!units || !troop.stats.unitSize)
            return;
        const Count product = std::llround(units->toDouble() * *troop.stats.unitSize);
        const QString sum = fill(Text::tr("%1 units of %2"), *units, *troop.stats.unitSize);
        if (hasTotal && product != troop.count)
            doubt(Field::Count, fill(Text::tr("is taken for the count, though %1 make %2"), sum, product));
        if (hasTotal)
            return;
        troop.count = within<Count>(Field::Units, product, 0, limits::count).value_or(0);
        mark(Field::Count, CellMark::Guess, sum + '.');
    }

    void readLedgerEntry() {
        PastEntry entry{.day = whole(Field::Day, earliestDay, latestDay).value_or(1),
                        .change = count(Field::Change, -limits::count, limits::count).value_or(0),
                        .note = written(Field::Notes),
                        .order = m_row.source};
        if (written(Field::Change).isEmpty())
            refuse(Field::Change, Text::tr("is not a number"));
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
            const auto armour = take(field, values::readArmour(cell(field)));
            if (!armour || !asModifier(field, armour->ac))
                continue;
            const ArmourScale scale = armour->bracketed || field == Field::AscendingAc ? ArmourScale::Ascending
                                      : field == Field::DescendingAc                   ? ArmourScale::Descending
                                                                                       : scaleOf(armour->ac);
            return asModifier(field, scale == ArmourScale::Descending
                                         ? flipArmourScale(armour->ac, m_context.options.armourBase)
                                         : armour->ac + (scale == ArmourScale::FromZero ? 10 : 0));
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
        if (!m_source.fifthEdition && (!besideThac0 || m_context.found.ascending == 0))
            ++(scale == ArmourScale::Ascending ? m_context.found.ascending : m_context.found.descending);
        m_context.found.mayCountFromZero |= !m_source.fifthEdition && !besideThac0 && ac >= 0 && ac < 10;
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
        auto reading = values::readHitDice(cell(field), m_source.fifthEdition);
        // Pathfinder's levels begin at −1.
        if (const auto level =
                field == Field::Level && !reading.value ? values::readLevel(cell(field)) : values::Reading<int>();
            level.value >= -1)
            reading = {values::readHitDice(toText(std::max(*level.value, 0))).value, level.doubt};
        else if (const auto exact = values::readNumber(cell(field), m_context.mark).value;
                 exact && (*exact < Decimal() || (!m_guessing && *exact > Decimal())))
            reading = {values::HitDice{*exact}};
        const auto dice = take(field, reading);
        if (!dice)
            return hitDiceFromHp();
        if (field == Field::Level)
            mark(Field::Hd, CellMark::Guess, Text::tr("Its level."));
        return within(field, std::optional(dice->hd), Decimal(), limits::hitDice) ? dice : std::nullopt;
    }

    std::optional<values::HitDice> hitDiceFromHp() {
        const Field field = cell(Field::MaxHp).isEmpty() ? Field::Hp : Field::MaxHp;
        auto dice = values::readHitDice(values::diceIn(cell(field)), m_source.fifthEdition).value;
        QString how = Text::tr("The dice of its hp.");
        if (const auto hp = dice ? std::nullopt : take(field, values::readHp(cell(field)));
            hp && hp->full.value_or(hp->now) > 0) {
            const auto con = values::readAbility(m_source.fifthEdition ? cell(Field::Con) : QString()).value;
            const auto die = values::hitDieOfSize(m_source.fifthEdition ? cell(Field::Size) : QString());
            const int bonus = !con ? 0 : con->isSigned ? con->figure : values::fifthEditionModifier(con->figure);
            const int full = hp->full.value_or(hp->now);
            const double rolls = full / std::max((die.value_or(8) + 1) / 2.0 + bonus, 1.0);
            dice =
                values::readHitDice(full < 4 && rolls < 0.8 ? "1/2" : QString::number(std::max(std::lround(rolls), 1L)))
                    .value;
            noteGuess(die && con ? Text::tr("The source gives no HD for %1. They are worked out from hp, size and Con, "
                                            "as in the fifth edition.")
                                 : Text::tr("The source gives no HD for %1. They are guessed from hp, and can be far "
                                            "out: give the dice, as in 22 (4d8+4), or both size and Con."));
            how = fill(Text::tr("Its hp, at d%1%2 for each hit die."), die.value_or(8),
                       bonus == 0 ? QString() : signedText(bonus));
        }
        if (!dice || !within(field, std::optional(dice->hd), Decimal(), limits::hitDice))
            return std::nullopt;
        mark(Field::Hd, CellMark::Guess, how);
        return dice;
    }

    std::optional<int> readMorale() {
        const Field field = Field::Morale;
        if (cell(field).contains("mindless", Qt::CaseInsensitive))
            return std::nullopt;
        if (!m_guessing)
            return whole(field, -limits::modifier, limits::modifier);
        const auto morale = take(field, values::readMorale(cell(field)));
        if (!morale || !asModifier(field, morale->score))
            return std::nullopt;
        if (morale->isModifier || (m_context.moraleIsModifier && morale->score <= 4)) {
            doubt(field, Text::tr("is a modifier and not a morale score, so the morale is 7"));
            return std::nullopt;
        }
        const MoraleScale scale =
            m_context.options.morale.value_or(morale->isWorded ? MoraleScale::On2d10 : m_context.morale);
        if (morale->score > 12 || morale->isWorded || scale == MoraleScale::On2d10)
            m_context.result.morale = scale;
        if (morale->score <= 20 && scale == MoraleScale::On2d10) {
            m_context.found.hasMoraleOn2d10 = true;
            mark(field, CellMark::Guess, fill(Text::tr("As likely on 2d6 as %1 is on 2d10."), cutTo(cell(field), 40)));
            return morale->on2d6;
        }
        if (morale->score > 12)
            doubt(field, Text::tr("is more than 2d6 can roll"));
        return morale->score;
    }

    void takeFrom(const TroopType& known, bool mindlessIsGiven) {
        TroopStats& stats = m_row.troop.stats;
        const QString why = fill(Text::tr("From the catalogue's %1."), known.name);
        const auto adopt = [&](Field field, auto& own, const auto& theirs) {
            if (!own && theirs) {
                own = theirs;
                mark(field, CellMark::Guess, why);
            }
        };
        if (!mindlessIsGiven && !stats.morale)
            stats.mindless = known.stats.mindless;
        adopt(Field::Kind, stats.kind, known.stats.kind);
        adopt(Field::Ac, stats.ac, known.stats.ac);
        adopt(Field::Hd, stats.hd, known.stats.hd);
        adopt(Field::Attack, stats.attack, known.stats.attack);
        adopt(Field::Morale, stats.morale, known.stats.morale);
        adopt(Field::UnitSize, stats.unitSize, known.stats.unitSize);
        adopt(Field::Ranged, stats.ranged, known.stats.ranged);
        if (Abilities all = mergedAbilities(known.stats.abilities, stats.abilities);
            validate(all, AbilityOwner::Troops))
            stats.abilities = std::move(all);
        if (&known == m_context.catalogue.find(m_row.troop.name))
            return;
        m_row.nearestType = known.name;
        m_context.found.guesses[Text::tr("These take the figures of the nearest type in the catalogue: %1.")].append(
            fill("%1 (%2)", m_row.troop.name, known.name));
    }

    void guessNature(bool mindlessIsGiven) {
        TroopStats& stats = m_row.troop.stats;
        const QString weapons = cell(Field::Weapons).isEmpty() ? cell(Field::Attack) : cell(Field::Weapons);
        // Many hp make a captain no giant.
        const auto hd = cell(Field::Hd).isEmpty() ? std::nullopt : stats.hd;
        const QString fly = cell(Field::Fly);
        const bool flies =
            values::readFlag(fly).value_or(values::firstInteger(fly) > 0 || fly.contains("fly", Qt::CaseInsensitive));
        const CreatureClues clues{m_row.troop.name,  cell(Field::CreatureType),
                                  cell(Field::Size), flies ? "fly" : cell(Field::Movement),
                                  weapons,           hd,
                                  stats.morale,      m_source.fifthEdition};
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
        if (const auto worth = take(Field::Worth, values::readNumber(cell(Field::Worth), m_context.mark))) {
            stats.worth = within(Field::Worth, worth, Decimal(), limits::worth).value_or(stats.worth);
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
