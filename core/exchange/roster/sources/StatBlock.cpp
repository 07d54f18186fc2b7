#include "core/exchange/roster/sources/StatText.h"

namespace warledger::stats {
namespace {

/// Games since the third edition give dice with the hp, and attacks in prose or on lines of their own.
void readD20Attacks(Block& block) {
    static const Pattern firstAction(R"(([^\n.]{1,40})\. (?:Melee|Ranged)[^:\n]{0,30}Attack)");
    static const Pattern attackLine(R"(^(?:Melee|Ranged):? (.*))", Pattern::MultilineOption);
    auto& cells = block.record.cells;
    std::optional<int> best = values::highestToHit(block.prose);
    QString weapon = firstAction.match(block.prose).captured(1);
    if (!best) {
        for (const auto& line : attackLine.globalMatch(block.prose)) {
            best = std::max(best, values::highestBonus(line.captured(1)));
            weapon = weapon.isEmpty() ? line.captured(1) : weapon;
        }
    }
    if (best) {
        cells[Field::Attack] = signedText(*best);
        cells[Field::Weapons] = weapon;
    }
}

/// "13 15 17" or "1 (4hp) 2* 4+1". Empty unless it is figures throughout.
QStringList figuresOf(const QString& value) {
    static const Pattern figure(R"(\G([-–+]?[\d½][\dd/+*½'’x×–-]*(?: ?[\[(][^\])]*[\])])*\**|[-–—])(?: |$))");
    QStringList figures;
    qsizetype end = 0;
    for (const auto& match : figure.globalMatch(value)) {
        figures.append(match.captured(1));
        end = match.capturedEnd();
    }
    return end == value.size() ? figures : QStringList();
}

/// A table whose tabs were lost in copying has its creatures' figures side by side, under a line of their names.
std::vector<SourceRecord> splitColumns(const Block& block) {
    constexpr qsizetype mostColumns = 12;
    const auto valueOf = [&](Field field) { return block.has(field) ? block.record.cells.at(field) : QString(); };
    const qsizetype armours = figuresOf(valueOf(Field::Ac)).size();
    const qsizetype dice = figuresOf(valueOf(Field::Hd)).size();
    const qsizetype width = std::max(armours, dice);
    QString family = block.rival;
    QStringList names = valueOf(Field::Name).split(' ');
    if (names.size() != width && family.split(' ').size() == width)
        names = std::exchange(family, valueOf(Field::Name)).split(' ');
    const bool isNamed = names.size() == width;
    if (width < 2 || width > mostColumns || block.isInline || valueOf(Field::Ac).contains(u'–') ||
        (armours != dice && (!isNamed || width == 2 || std::min(armours, dice) != 1)))
        return {};
    std::vector<SourceRecord> records(width, block.record);
    for (qsizetype column = 0; column < width; ++column) {
        SourceRecord& record = records[column];
        for (auto& [field, value] : record.cells) {
            const QStringList figures = figuresOf(value);
            const qsizetype filled = figures.size() - figures.count("–") - figures.count("-") - figures.count("—");
            // "– 9 –" is one figure, drawn across the columns.
            if (figures.size() == width && filled > 1)
                value = figures[column];
            else if (figures.size() != 1 && filled != 1 &&
                     (field == Field::Morale || field == Field::Appearing || field == Field::Thac0))
                record.row.doubts[field] =
                    Text::tr("cannot be shared out among the creatures' columns, so it holds for each");
        }
        QString& name = record.cells[Field::Name];
        if (isNamed) {
            name = family.isEmpty() ? names[column] : family + ", " + names[column];
        } else {
            record.row.doubts[Field::Name] =
                Text::tr("is numbered, as the names over the columns cannot be told apart");
            name = fillExactly("%1 %2", family.isEmpty() ? name : family, column + 1);
        }
    }
    return records;
}

} // namespace

bool Block::isCreature() const {
    return has(Field::Ac) || has(Field::AscendingAc) || has(Field::Hd) || has(Field::Hp);
}

void Block::addProse(const QString& line) {
    if (prose.size() < 10 * longestRun)
        prose += line + '\n';
}

std::vector<SourceRecord> creaturesOf(Block block) {
    static const Pattern near(R"(^(?:(?:double|triple|half) )?(?:near|close)\b)", anyCase);
    auto& [row, cells] = block.record;
    if (const QString dice = values::diceIn(cells[Field::Hp]);
        !dice.isEmpty() && cells[Field::Hp].contains('(' + dice.left(1)) && !block.has(Field::Hd)) {
        cells[Field::Hd] = dice;
        row.fifthEdition = true;
    }
    if (row.fifthEdition)
        readD20Attacks(block);
    // Only Shadowdark moves "near", and its AC ascends.
    if (block.has(Field::Ac) && block.has(Field::Movement) && cells[Field::Movement].contains(near))
        cells[Field::AscendingAc] = cells.extract(Field::Ac).mapped();
    if (std::vector<SourceRecord> columns = splitColumns(block); !columns.empty())
        return columns;
    // "Beetle, Giant" over "Bombardier" is one name that was wrapped.
    if (QString& name = cells[Field::Name]; block.rival.contains(", ") && !name.contains(',') && !name.contains(' ')) {
        name.prepend(block.rival + ' ');
        row.doubts[Field::Name] = Text::tr("is put together from two lines");
    } else if (!block.rival.isEmpty())
        row.doubts[Field::Name] = fill(Text::tr("is taken for the name, and not \"%1\" beside it"), block.rival);
    return {std::move(block.record)};
}

} // namespace warledger::stats
