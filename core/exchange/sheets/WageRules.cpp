#include "core/base/Cut.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/Ledger.h"
#include "core/campaign/war/Retirements.h"
#include "core/exchange/sheets/CellText.h"

#include <QRegularExpression>

namespace warledger {
namespace {

Rate rateOfTroop(TroopId troop, int column, Day day) {
    if (column == wageColumn::Wage)
        return {.kind = RateKind::Wage, .day = day, .troop = troop, .period = 30};
    return {.kind = RateKind::Ration, .day = day, .troop = troop, .amount = Decimal::whole(1)};
}

class WageRules : public SheetRules {
public:
    std::vector<Column> columns(const Campaign& campaign) const override {
        const WarRules& war = campaign.settings().war;
        return {{Text::tr("Troops"),
                 {},
                 {"name", "troop", "unit", "line", "type", "trooptype"},
                 Content::Words,
                 true,
                 false},
                {Text::tr("Army"), {}, {"force"}, Content::Words, true, false},
                {Text::tr("Count"), {}, {"number"}, Content::Figure, false, false},
                {Text::tr("Wage"),
                 fill(Text::tr("For each soldier, in %1: “3 a month”, “1 a week”"), war.coinUnit),
                 {"wages", "pay", "cost", "upkeep"},
                 Content::Rate},
                {Text::tr("Eats"),
                 fill(Text::tr("Each soldier, in %1"), war.foodUnit),
                 {"ration", "rations", "food"},
                 Content::Rate}};
    }

    QString prompt() const override {
        return Text::tr("Set a wage: type “militia 3 a month”, or an army’s name for all its troops");
    }

    Ids rows(const Campaign& campaign, Day day) const override {
        Ids ids;
        for (const Army& army : campaign.armies()) {
            for (const Troop* troop :
                 isRetired(campaign, army.id, day) ? std::vector<const Troop*>() : campaign.troops().of(army.id))
                ids.push_back(troop->id.value);
        }
        return ids;
    }

    Value valueOf(const Campaign& campaign, Day day, qint64 row, int column) const override {
        const Troop& troop = *campaign.find(TroopId{row});
        switch (column) {
        case wageColumn::Troops: return {troop.name};
        case wageColumn::OfArmy:
            return {.text = campaign.nameOf(troop.army), .colour = campaign.find(troop.army)->colour};
        case wageColumn::Number: {
            const Count count = countOn(campaign, troop.id, day);
            return {toText(count), static_cast<double>(count)};
        }
        default: return cells::rateValue(campaign, rateOfTroop(troop.id, column, day));
        }
    }

    Result<Cells> readLine(const Campaign& campaign, const QString& line) const override {
        static const QRegularExpression figure(R"(:?\s(?=[\d.½]))");
        QStringList parts = cells::partsOf(line);
        // A name may have a number in it, so the wage begins at the first figure that follows a known name.
        const QString first = parts.value(0);
        if (linesNamed(campaign, campaign.today(), first, {}).empty()) {
            for (const QRegularExpressionMatch& found : figure.globalMatch(first)) {
                const QString name = first.first(found.capturedStart());
                if (parts.front() == first || !linesNamed(campaign, campaign.today(), name, {}).empty())
                    parts = QStringList{name, first.sliced(found.capturedEnd())} + cells::partsOf(line).mid(1);
            }
        }
        Cells read{{wageColumn::Troops, parts.value(0)}};
        for (const QString& part : parts.mid(1)) {
            const int unheaded = part.front().isLetter()           ? wageColumn::OfArmy
                                 : read.contains(wageColumn::Wage) ? wageColumn::Eats
                                                                   : wageColumn::Wage;
            const auto [column, text] = cells::headedPart(columns(campaign), part).value_or(std::pair(unheaded, part));
            read[column] = text;
        }
        if (!read.contains(wageColumn::Wage) && !read.contains(wageColumn::Eats))
            return fail(Text::tr("Give a wage or a ration, as in “militia 3 a month, eats 2”."));
        return read;
    }

    Result<Ids> rowsFor(SheetEdit& edit, const Cells& cells) const override {
        const QString& name = cells.at(wageColumn::Troops);
        const QString army = cells.contains(wageColumn::OfArmy) ? cells.at(wageColumn::OfArmy) : QString();
        Ids ids = linesNamed(edit.campaign, edit.day, name, army);
        if (ids.empty())
            return fail(army.isEmpty() ? fill(Text::tr("No army has troops called %1."), cutTo(name, 40))
                                       : fill(Text::tr("No army called %1 has troops called %2."), cutTo(army, 40),
                                              cutTo(name, 40)));
        return ids;
    }

    Status set(SheetEdit& edit, qint64 row, int column, const QString& text) const override {
        const WarRules war = edit.campaign.settings().war;
        return cells::setRateFrom(edit, rateOfTroop({row}, column, edit.day), text,
                                  column == wageColumn::Wage ? war.coinUnit : war.foodUnit);
    }

private:
    /// The only armies that linesNamed() need look at, so that a pasted table does not try every army for every row.
    static std::set<ArmyId> armiesMeant(const Campaign& campaign, const QString& name, const QString& army) {
        std::set<ArmyId> armies;
        const auto addNamed = [&](const QString& text) {
            for (const Army* one : campaign.armies().of(hashOfName(text))) {
                if (isSameName(one->name, text))
                    armies.insert(one->id);
            }
        };
        addNamed(army.isEmpty() ? name : army);
        if (!army.isEmpty())
            return armies;
        for (qsizetype gap = name.indexOf(' '); gap >= 0 && gap <= qsizetype{2} * limits::nameLength;
             gap = name.indexOf(' ', gap + 1))
            addNamed(name.sliced(gap + 1));
        for (const Troop& troop : campaign.troops()) {
            if (isSameName(troop.name, name))
                armies.insert(troop.army);
        }
        return armies;
    }

    /// By a line's name, by "Militia of Town", or else by an army's name.
    static Ids linesNamed(const Campaign& campaign, Day day, const QString& name, const QString& army) {
        Ids named;
        Ids ofArmy;
        for (const ArmyId id : armiesMeant(campaign, name, army)) {
            if (isRetired(campaign, id, day))
                continue;
            const QString& armyName = campaign.find(id)->name;
            for (const Troop* troop : campaign.troops().of(id)) {
                if (isSameName(troop->name, name) ||
                    isSameName(fillExactly(Text::tr("%1 of %2"), troop->name, armyName), name))
                    named.push_back(troop->id.value);
                if (isSameName(armyName, name))
                    ofArmy.push_back(troop->id.value);
            }
        }
        return named.empty() ? ofArmy : named;
    }
};

} // namespace

const SheetRules& wageRules() {
    static const WageRules rules;
    return rules;
}

} // namespace warledger
